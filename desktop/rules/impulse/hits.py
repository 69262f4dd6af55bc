"""Turning a weapon's or a blast's damage into hits, which wait until the step's damage lands together."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.impulse.events import DamageRolled, ShieldFound
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import Hit, Ship, Target
from desktop.space.altitude import Place
from desktop.space.hexes import sides_facing


def add_hit(referee: ImpulseReferee, hit: Hit) -> None:
    referee.world = replace(referee.world, hits=(*referee.world.hits, hit))


def harm(referee: ImpulseReferee, target: Target, cause: str, damage: int) -> tuple[int, str]:
    """The damage that a weapon of some family does to this target, and the family if it destroys it outright."""
    if not (isinstance(target, Ship) and target.design.small_craft):
        return damage, ""
    book, row = referee.book, f"{cause} {damage}" if cause == "laser" else cause
    if book.rolls_damage and target.has_form and row in book.random_damage:
        dice, plus = book.random_damage[row]
        roll = referee.roll(dice, target.side, f"the damage of the {cause} to {target.name}")
        referee.report(DamageRolled(target.id, row, roll, plus))
        return roll.total + plus, ""
    return damage, cause if cause in ("rocket", "mine") else ""


def shield_towards(referee: ImpulseReferee, ship: Ship, bearing: int | None) -> int:
    """The shield on a bearing. With none, a die picks it."""
    if bearing is not None or not any(ship.design.shields):
        return sides_facing(bearing or 0)[0]
    roll = referee.roll(1, ship.side, f"which shield of {ship.name} is struck from above or below")
    referee.report(ShieldFound(ship.id, roll.total, roll))
    return roll.total


def caught_in(referee: ImpulseReferee, zone: list[Place]) -> tuple[str, ...]:
    targets: tuple[Target, ...] = (*referee.world.active(), *referee.world.seekers.values())
    return tuple(target.id for target in targets if target.place in zone)


@dataclass(frozen=True)
class Blast(Step):
    """A mine or an exploding ship strikes one target."""

    target: str
    centre: Place
    damage: int
    cause: str
    side: str | None = None

    def run(self, referee: ImpulseReferee) -> None:
        target = referee.world.target(self.target)
        if not isinstance(target, Ship):
            add_hit(referee, Hit(None, self.target, self.damage))
            return
        # As between two units: on top of the blast, judge from where the unit came.
        here = (target.came_from or target.flight.hex) if target.place == self.centre else target.flight.hex
        bearing = here.bearing(self.centre.hex, target.flight.facing)
        shield = shield_towards(referee, target, bearing)
        damage, fatal = harm(referee, target, self.cause, self.damage)
        add_hit(referee, Hit(None, target.id, damage, shield, bearing, fatal, self.side))
