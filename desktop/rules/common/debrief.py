"""How each unit came out of a battle, whatever its rules. Each rule set has a `debrief` module of its own."""

from importlib import import_module
from typing import Any, NamedTuple

from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Setup
from desktop.space.grid import Point


class Debrief(NamedTuple):
    id: str
    name: str
    side: str
    status: Status
    # The share of it that is lost, from 0 to 1.
    damage: float
    # Where it is, or was last, on the map's plane. None under rules with no map.
    at: Point | None = None
    # When it left the battle, which stands in for the place where there is no map.
    left_on_turn: int | None = None


def debrief_of(setup: Setup, world: Any) -> tuple[Debrief, ...]:
    """The scenario's own units, without the likes of a ship's shuttles. One that is destroyed is wholly lost."""
    units = import_module(f"desktop.rules.{setup.scenario.rules}.debrief").debrief(setup, world)
    return tuple(
        unit._replace(damage=1.0) if unit.status is Status.DESTROYED else unit
        for unit in units
        if unit.id in setup.unit_names
    )


# For a D6 craft, which has steps of damage and no boxes to count.
DAMAGE_SHARES = {"undamaged": 0.0, "light": 0.25, "heavy": 0.5, "severe": 0.75, "dead in space": 0.9, "destroyed": 1.0}
