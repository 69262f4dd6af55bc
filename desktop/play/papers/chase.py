"""What the chase rules add to papers and reports: record sheets, and the ranges. A chase has no courses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop.battle.records import Event
from desktop.play.papers.craft_sheet import CraftCard
from desktop.play.papers.dossier import Course, Unit, craft_fate, craft_only
from desktop.rules.chase.condition import condition_of
from desktop.rules.chase.deployment import deploy
from desktop.rules.chase.world import Ship, World
from desktop.scenario.scenario import Placement, Setup
from ship_sheets.craft_record import Record
from ship_sheets.design import Design


class ChaseClerk:
    def before_battle(self, setup: Setup, spare: Sequence[Design]) -> list[Unit]:
        starts = {unit.id: _start(setup, unit) for _, unit in setup.scenario.placements()}
        # Pairings that may be half made do not show on a sheet.
        ships = deploy(craft_only(setup, lambda unit: replace(unit, against=None))).ships
        return [Unit(s.name, s.side, s.craft, starts[s.id], card=CraftCard(record_of(s))) for s in ships.values()]

    def in_battle(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Unit]:
        records = ((ship, record_of(ship, list(_ranges(world, ship)))) for ship in world.ships.values())
        return [
            Unit(s.name, s.side, s.craft, "", craft_fate(s.status, r.condition), card=CraftCard(r)) for s, r in records
        ]

    def courses(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Course]:
        return []


def record_of(ship: Ship, notes: Sequence[str] = ()) -> Record:
    """A ship's sheet as it stands."""
    notes = (*["Ionized next round"] * ship.damage.ionized_next, *notes)
    return Record(ship.craft, condition_of(ship), int(ship.damage.ionized), notes, "chase")


def _ranges(world: World, ship: Ship) -> Iterator[str]:
    for enemy, band in world.opponents(ship.id).items():
        yield f"At {band} range from {world.ships[enemy].name}"


def _start(setup: Setup, unit: Placement) -> str:
    when = f"Enters in round {unit.arrives}" if unit.arrives > 1 else "Starts"
    enemy = setup.unit_names.get(unit.against or "")
    return f"{when} at {unit.range} range from {enemy}" if enemy else f"{when} against the least busy enemy"


CLERK = ChaseClerk()
