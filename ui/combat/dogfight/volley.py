"""The shots that a ship is about to take at one target. It has no widget."""

from desktop.captains.dogfight.gunner import volley
from desktop.rules.dogfight import gunnery
from desktop.rules.dogfight.orders import Shot
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World


class Volley:
    def __init__(self, book: Rulebook, world: World, ship: Ship, wanted: str | None = None) -> None:
        """It is aimed at the enemy that is `wanted` if there is a shot at that, or else where the captain would aim."""
        self.book, self.world, self.ship = book, world, ship
        self.enemies = sorted(world.enemies(book.scenario, ship.side), key=ship.remoteness)
        self.open = list(gunnery.open_shots(book, world, ship))
        self.ticked: list[str] = []
        # Who fires a gun, where the player has said.
        self.gunners: dict[str, int | None] = {}
        # The gun whose odds are on show.
        self.gun = next(iter(ship.craft.guns), "")
        targets = [shot.target for shot in (*volley(book, world, ship.id), *self.open)]
        targets = targets or [enemy.id for enemy in self.enemies]
        self.target = wanted if wanted in targets else next(iter(targets), None)
        if self.target:
            self.aim_at(self.target)

    def aim_at(self, target: str) -> None:
        """Tick the best guns that there are hands for."""
        self.target, self.gunners = target, {}
        shots = volley(self.book, self.world, self.ship.id, at=target)
        # A pilot with a move to make keeps the action for it, unless nobody else can fire.
        flies = not self.ship.round.moved
        self.ticked = [s.gun for s in shots if not (flies and s.gunner == self.ship.pilot)] or [s.gun for s in shots]
        self.gun = next(iter([*self.ticked, *(s.gun for s in self.open if s.target == target)]), self.gun)

    def adopt(self, shots: tuple[Shot, ...]) -> None:
        """Those of the shots that are at the first one's target."""
        self.target, self.gun = shots[0].target, shots[0].gun
        self.ticked, self.gunners = [shot.gun for shot in shots if shot.target == self.target], {}

    def tick(self, gun: str, on: bool) -> None:
        """With too few hands for one more gun, the one that was ticked first gives way."""
        self.gun, self.ticked = gun, [each for each in self.ticked if each != gun] + [gun] * on
        while on and self.ticked[1:] and len(self.shots()) < len(self.ticked):
            del self.ticked[0]

    def assign(self, gunner: int | None) -> None:
        self.gunners[self.gun] = gunner
        self.tick(self.gun, True)

    def shot(self, gun: str) -> Shot:
        """With the gunner that it has in this volley, if it is ticked."""
        asked = Shot(self.ship.id, gun, self.target or "", self.gunners.get(gun))
        return next((shot for shot in self.shots() if shot.gun == gun), asked)

    def shots(self) -> tuple[Shot, ...]:
        world, shots = self.world, []
        # Those with a named gunner go first, so that nobody else is given that gunner.
        for gun in sorted(self.ticked, key=lambda gun: self.gunners.get(gun) is None):
            shot = Shot(self.ship.id, gun, self.target or "", self.gunners.get(gun))
            if not gunnery.shot_refusal(self.book, world, shot):
                world, shot = gunnery.after_firing(self.book, world, shot)
                shots.append(shot)
        return tuple(shots)

    def refusal(self) -> str | None:
        if not self.gun or not self.target:
            return "No enemy is on the map." if self.gun else f"{self.ship.name} has no guns."
        if self.shots():
            return None
        return gunnery.shot_refusal(self.book, self.world, self.shot(self.gun)) or "Tick a gun to fire."
