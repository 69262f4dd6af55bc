"""Fire is chosen in secret, and every shot is rolled before any damage lands."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.power.damage_steps import LandHits, add_hits, find_shield
from desktop.rules.power.events import Fired, FireRevealed, ShotResult
from desktop.rules.power.gunnery import bearing_shots, shot_refusal, solution
from desktop.rules.power.orders import Fire, FireDecision
from desktop.rules.power.referee import Judge, PowerReferee, ShipStep
from desktop.rules.power.world import Hit, Ship, Shot


@dataclass(frozen=True)
class BeginFire(Step):
    def run(self, referee: PowerReferee) -> None:
        asks = [AskFire(side.name) for side in referee.book.scenario.sides]
        if any(ask.decision(referee) for ask in asks):
            referee.then(*asks, RevealFire())


@dataclass(frozen=True)
class AskFire(Question):
    side: str

    def decision(self, referee: PowerReferee) -> Decision | None:
        book, world = referee.book, referee.world
        ships = [ship for ship in world.active(self.side) if ship.filed]
        enemies = book.enemies(world, ships[0]) if ships else []
        units = tuple(ship.id for ship in ships if any(bearing_shots(book, world, ship, enemies)))
        return FireDecision(self.side, units) if units else None

    def answer(self, referee: PowerReferee, side: str, order: Order) -> None:
        if not isinstance(order, Fire):
            raise IllegalOrder(f"{side} must fire first, or hold its fire.")
        chosen: dict[str, dict[int, Shot]] = {}
        for shot in order.shots:
            ship, target = referee.ship_in_play(shot.unit, side), referee.ship_in_play(shot.target)
            if refusal := shot_refusal(referee.book, referee.world, ship, shot.weapon, target):
                raise IllegalOrder(refusal)
            if shot.weapon in chosen.setdefault(ship.id, {}):
                raise IllegalOrder(f"{ship.design.weapon_label(shot.weapon)} of {ship.name} fires only once a turn.")
            chosen[ship.id][shot.weapon] = shot
        referee.put(*(_with_shots(referee.ship(unit), tuple(shots.values())) for unit, shots in chosen.items()))


def _with_shots(ship: Ship, shots: tuple[Shot, ...]) -> Ship:
    return replace(ship, secrets=replace(ship.secrets, shots=shots))


@dataclass(frozen=True)
class RevealFire(Step):
    def run(self, referee: PowerReferee) -> None:
        volleys: dict[tuple[str, str], list[int]] = {}
        firing = [ship for ship in referee.world.ships.values() if ship.secrets.shots]
        for shot in (shot for ship in firing for shot in ship.secrets.shots):
            volleys.setdefault((shot.unit, shot.target), []).append(shot.weapon)
        referee.put(*(_with_shots(ship, ()) for ship in firing))
        referee.report(FireRevealed(sum(map(len, volleys.values()))))
        if volleys:
            steps = (Volley(unit, target, tuple(weapons)) for (unit, target), weapons in volleys.items())
            referee.then(*steps, LandHits(), Judge())


@dataclass(frozen=True)
class Volley(ShipStep):
    """One ship's weapons at one target. They all strike the same shield, in the order given."""

    target: str
    weapons: tuple[int, ...]

    def play(self, referee: PowerReferee, ship: Ship) -> None:
        if not (target := referee.ship(self.target)).active:
            return
        aims, label = (
            [solution(referee.book, ship, weapon, target) for weapon in self.weapons],
            ship.design.weapon_label,
        )
        numbers = ", ".join(f"{label(aim.weapon)} on {aim.needed}" for aim in aims)
        roll = referee.d10(ship, f"{ship.name} hits {target.name} with {numbers}, or under", len(aims))
        results = tuple(
            ShotResult(aim.weapon, aim.power, aim.needed, aim.damage * (face <= aim.needed))
            for aim, face in zip(aims, roll.faces, strict=True)
        )
        referee.put(replace(ship, fired=ship.fired + self.weapons))
        referee.report(Fired(ship.id, target.id, aims[0].range, aims[0].modifiers, roll, results))
        if hits := [result for result in results if result.damage]:
            shield = find_shield(referee, target, aims[0].shields)
            add_hits(referee, *(Hit(target.id, shield, hit.damage, label(hit.weapon), ship.id) for hit in hits))
