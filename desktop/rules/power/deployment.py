"""Putting a scenario's ships on the map, and what these rules require of a scenario."""

from collections.abc import Iterator

from desktop.battle.records import Time
from desktop.rules.common.hex_space import deployment_spots, off_the_plane
from desktop.rules.power.rulebook import BattleBook, Rulebook
from desktop.rules.power.world import Flight, Routine, Ship, World
from desktop.scenario.scenario import Placement, Setup
from desktop.scenario.validation import Problem
from ship_sheets.any_design import FAMILIES, family_of
from ship_sheets.power_ship import PowerDamage, PowerShip


def deploy(setup: Setup) -> World:
    scenario = setup.scenario
    ships = {unit.id: _ship(setup, side.name, unit) for side, unit in scenario.placements()}
    return World(Time(), ships, {side.name: Routine() for side in scenario.sides})


def _ship(setup: Setup, side: str, unit: Placement) -> Ship:
    flight, damage = Flight(*setup.scenario.map.place(unit.at), unit.facing), unit.power_damage or PowerDamage()
    return Ship(unit.id, unit.name, side, setup.powered[unit.design], flight, damage, unit.skill)


def design_problems(ship: PowerShip, book: Rulebook) -> Iterator[str]:
    """Why a design cannot be played, each as words that follow its name."""
    for number, weapon in enumerate(ship.weapons, 1):
        if weapon.chart not in book.charts:
            known = ", ".join(book.charts)
            yield f"{ship.weapon_label(number)} uses chart “{weapon.chart}”, and these tables have only {known}"


def setup_problems(setup: Setup) -> Iterator[Problem]:
    book, scenario = BattleBook.of(setup), setup.scenario
    for name, design in setup.designs.items():
        if name in setup.powered:
            yield from (Problem(f"{design.name}: {fault}.") for fault in design_problems(setup.powered[name], book))
        else:
            yield Problem(
                f"{design.name}: it is {FAMILIES[family_of(design.kind)].one}, and no ship of the power rules."
            )
    for _, unit in scenario.placements():
        if unit.aboard is not None:
            yield Problem(f"{unit.name}: under the power rules no ship starts aboard another.", unit.id)
        if book.altitude and any(abs(spot.level) > book.highest for spot in (unit.at, *unit.waypoints)):
            yield Problem(f"{unit.name} or its route is beyond level ±{book.highest}.", unit.id)
        if scenario.map.place(unit.at) in book.mine_zones:
            yield Problem(f"{unit.name} starts in the zone of a mine.", unit.id, warning=True)
    for index, side in enumerate(scenario.sides):
        if side.budget > 0 and scenario.map.area(side.zone) and not any(deployment_spots(book.map, side, book.highest)):
            yield Problem(f"The zone of {side.name} has no hex that a ship could start in.", side.zone, index)
    if not book.altitude:
        yield from off_the_plane(scenario)
