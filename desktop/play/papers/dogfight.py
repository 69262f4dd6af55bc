"""What the dogfight rules add to papers and reports: record sheets and the courses flown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop.battle.records import Event
from desktop.play.papers.craft_sheet import CraftCard
from desktop.play.papers.dossier import Course, Unit, craft_fate, craft_only
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import movement
from desktop.rules.dogfight.deployment import deploy
from desktop.rules.dogfight.events import Moved
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import ALL_OUT, Ship, World
from desktop.scenario.scenario import Placement, Setup
from ship_sheets.craft_record import Record
from ship_sheets.design import Design


class DogfightClerk:
    def before_battle(self, setup: Setup, spare: Sequence[Design]) -> list[Unit]:
        setup = craft_only(setup, lambda unit: replace(unit, speed=min(max(unit.speed, 0), ALL_OUT)))
        book, ships = Rulebook.of(setup), deploy(setup).ships
        return [
            replace(_unit(book, ships[unit.id]), start=_start(book, unit)) for _, unit in setup.scenario.placements()
        ]

    def in_battle(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Unit]:
        book = Rulebook.of(setup)
        return [replace(_unit(book, s), fate=craft_fate(s.status, s.condition)) for s in world.ships.values()]

    def courses(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Course]:
        book, moves = Rulebook.of(setup), [event for event in events if isinstance(event, Moved)]
        courses = []
        for ship in (ship for ship in world.ships.values() if ship.status is not Status.WAITING):
            own = [move for move in moves if move.unit == ship.id]
            # A move that is held at the edge does not end where its path does.
            poses = [p for m in own for p in (*movement.trail(book, m.start, m.path, m.share)[:-1], m.end)]
            points = tuple((pose.x, pose.y) for pose in (*poses, ship.pose))
            turns = {m.time.turn: (m.start.x, m.start.y) for m in reversed(own) if m.time.turn > own[0].time.turn}
            destroyed = ship.status is Status.DESTROYED
            courses.append(Course(ship.name, ship.side, points, turns, ship.pose.heading, destroyed))
        return courses


def record_of(book: Rulebook, ship: Ship) -> Record:
    """A ship's sheet as it stands."""
    notes, speed = (tuple(_notes(ship)), ship.speed) if ship.active else ((), None)
    return Record(ship.craft, ship.condition, ship.ionizations, notes, "dogfight", book.levels, book.top_speeds, speed)


def _unit(book: Rulebook, ship: Ship) -> Unit:
    return Unit(ship.name, ship.side, ship.craft, card=CraftCard(record_of(book, ship)))


def _notes(ship: Ship) -> Iterator[str]:
    if ship.spinning:
        yield "Spinning"
    if ship.round.frozen or ship.freeze:
        yield "Controls frozen" if ship.round.frozen else "Controls freeze next round"
    if ship.round.slip:
        yield f"Slipping: −{ship.round.slip}D this round"
    if ship.doom:
        yield f"{ship.doom.cause.capitalize()} at the end of round {ship.doom.round}"


def _start(book: Rulebook, unit: Placement) -> str:
    when = f"Enters in round {unit.arrives}" if unit.arrives > 1 else "Starts"
    return f"{when} at {book.map.spot_name(unit.at)}, heading {unit.heading:g}°, at {book.levels[unit.speed].name}"


CLERK = DogfightClerk()
