"""What the chase rules add to papers and reports: record sheets, and the ranges. A chase has no courses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop.battle.records import Event
from desktop.play.papers.dossier import Course, Unit, craft_fate, craft_only
from desktop.rules.chase.crew import stations
from desktop.rules.chase.deployment import deploy
from desktop.rules.chase.world import Ship, World
from desktop.scenario.scenario import Placement, Setup
from ship_sheets.condition import Condition
from ship_sheets.craft_record import Record
from ship_sheets.design import Design


class ChaseClerk:
    def before_battle(self, setup: Setup, spare: Sequence[Design]) -> list[Unit]:
        starts = {unit.id: _start(setup, unit) for _, unit in setup.scenario.placements()}
        # Pairings that may be half made do not show on a sheet.
        ships = deploy(craft_only(setup, lambda unit: replace(unit, against=None))).ships
        return [Unit(s.name, s.side, s.craft, starts[s.id], record=record_of(s)) for s in ships.values()]

    def in_battle(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Unit]:
        records = ((ship, record_of(ship, list(_ranges(world, ship)))) for ship in world.ships.values())
        return [Unit(s.name, s.side, s.craft, "", craft_fate(s.status, r.condition), record=r) for s, r in records]

    def courses(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Course]:
        return []


def record_of(ship: Ship, notes: Sequence[str] = ()) -> Record:
    """A ship's sheet as it stands."""
    damage, worn = ship.damage, int(ship.damage.level != "undamaged")
    out: list[str] = []
    fired: dict[str, int] = {}
    for station in stations(ship.craft).values():
        # A capital ship's station is a whole battery.
        guns = [gun for gun in ship.craft.guns if station.id in (gun, gun.partition(".")[0])]
        out += guns * (station.id in damage.guns_out)
        if station.weapon.rounds and (used := ship.rounds_used.get(station.id)):
            fired |= dict.fromkeys(guns, used)
    condition = Condition(
        damage.level,
        maneuver_lost=worn,
        shields_lost=worn + damage.shields_lost,
        speed_lost=worn,
        fire_control_lost=worn,
        destroyed=tuple(out),
        hyperdrive="out" if "hyperdrive" in damage.systems_out else "working",
        systems_out=tuple(s for s in damage.systems_out if s != "hyperdrive" and s != "a weapon"),
        fired=fired,
    )
    notes = (*["Ionized next round"] * damage.ionized_next, *notes)
    return Record(ship.craft, condition, int(damage.ionized), notes, "chase")


def _ranges(world: World, ship: Ship) -> Iterator[str]:
    for enemy, band in world.opponents(ship.id).items():
        yield f"At {band} range from {world.ships[enemy].name}"


def _start(setup: Setup, unit: Placement) -> str:
    when = f"Enters in round {unit.arrives}" if unit.arrives > 1 else "Starts"
    enemy = setup.unit_names.get(unit.against or "")
    return f"{when} at {unit.range} range from {enemy}" if enemy else f"{when} against the least busy enemy"


CLERK = ChaseClerk()
