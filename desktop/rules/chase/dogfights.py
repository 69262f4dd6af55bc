"""Who fights whom. A battle is split into dogfights, each of one ship against one or more."""

from collections.abc import Mapping
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.rules.chase.world import Pairing, Ship, World
from desktop.scenario.scenario import Band, Scenario


class Dogfight(NamedTuple):
    """One range track: a ship, and each of its enemies at its range."""

    lone: str
    enemies: Mapping[str, Band]


def dogfights(world: World) -> list[Dogfight]:
    lone = {p.other if len(world.opponents(p.other)) > 1 else p.one for p in world.pairings}
    return [Dogfight(unit, world.opponents(unit)) for unit in world.ships if unit in lone]


def unengaged(world: World) -> list[Ship]:
    return [ship for ship in world.active() if not world.opponents(ship.id)]


def joinable(scenario: Scenario, world: World, ship: Ship) -> list[str]:
    enemies = (other.id for other in world.active() if scenario.hostile(ship.side, other.side))
    return [enemy for enemy in enemies if enemy not in ship.outrun_by]


def drawn_from(world: World, target: str) -> str | None:
    """The lone ship that a target would have to break off from, if another came against it."""
    return next((lone for lone in world.opponents(target) if len(world.opponents(lone)) > 1), None)


def joined(world: World, unit: str, target: str, band: Band) -> World:
    """The world with a ship that is in no dogfight set against a target."""
    if lone := drawn_from(world, target):
        world = with_range(world, target, lone, None)
    return replace(world, pairings=(*world.pairings, Pairing(target, unit, band)))


def with_range(world: World, one: str, other: str, band: Band | None) -> World:
    """The world with a pairing's range changed. None parts the two."""
    pair = {one, other}
    if band is None:
        return replace(world, pairings=tuple(p for p in world.pairings if {p.one, p.other} != pair))
    return replace(
        world, pairings=tuple(replace(p, range=band) if {p.one, p.other} == pair else p for p in world.pairings)
    )


def without(world: World, unit: str) -> World:
    return replace(world, pairings=tuple(p for p in world.pairings if unit not in (p.one, p.other)))


def well_split(world: World) -> bool:
    """Whether no dogfight has several ships on both sides."""
    return all(1 in (len(world.opponents(p.one)), len(world.opponents(p.other))) for p in world.pairings)
