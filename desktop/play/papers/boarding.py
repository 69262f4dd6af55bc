"""What the boarding rules add to papers and reports: character sheets and the paths taken."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop.battle.records import Event
from desktop.play.papers.dossier import Course, Unit
from desktop.play.papers.trooper_sheet import TrooperCard
from desktop.rules.boarding.attacks import chance_of
from desktop.rules.boarding.events import Moved
from desktop.rules.boarding.rulebook import Rulebook
from desktop.rules.boarding.world import STANCES, Fighter, Part, World
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Placement, Setup
from ship_sheets.personal.gear import BANDS
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import Injuries


class BoardingClerk:
    def before_battle(self, setup: Setup, spare: Sequence[Trooper]) -> list[Unit]:
        book, units = Rulebook(setup.tables), []
        for side, unit in setup.scenario.placements():
            if trooper := setup.troopers.get(unit.design):
                card = trooper_card(book, trooper, unit.injuries)
                units.append(Unit(unit.name, side.name, trooper, _start(setup, unit), card=card))
        return units + [Unit(each.name, None, each, card=trooper_card(book, each)) for each in spare]

    def in_battle(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Unit]:
        book = Rulebook(setup.tables)
        return [Unit(u.name, u.side, u.trooper, fate=_fate(u), card=card_of(book, u)) for u in world.units.values()]

    def courses(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Course]:
        moves, courses = [event for event in events if isinstance(event, Moved)], []
        for unit in (unit for unit in world.units.values() if unit.status is not Status.WAITING):
            own = [move for move in moves if unit.id in (move.unit, *move.passengers)]
            points = (*(point for move in own for point in move.path), unit.at)
            turns = {move.time.turn: move.path[0] for move in reversed(own) if move.time.turn > own[0].time.turn}
            courses.append(Course(unit.name, unit.side, points, turns, unit.heading, unit.status is Status.DESTROYED))
        return courses


def fire_chance(book: Rulebook, trooper: Trooper, stance: str, band: int) -> int:
    """At a target that stands still in the open."""
    return chance_of((Part("", book.chance_to_hit(trooper, stance, band)),))


def melee_chance(book: Rulebook, trooper: Trooper) -> int:
    """Against a defender with no expertise."""
    return chance_of(
        (Part("", book.melee_base + book.modifiers["a level of melee expertise"] * trooper.melee_expertise),)
    )


def trooper_card(book: Rulebook, trooper: Trooper, injuries: Injuries | None = None) -> TrooperCard:
    to_hit: dict[str, Sequence[int]] = {
        stance: [book.chance_to_hit(trooper, stance, band) for band in range(len(BANDS))] for stance in STANCES
    }
    locations, melee = book.anatomy.locations[trooper.body], melee_chance(book, trooper)
    return TrooperCard(trooper, locations, book.capability(trooper), melee, to_hit, injuries or Injuries())


def card_of(book: Rulebook, unit: Fighter) -> TrooperCard:
    """A character's sheet as it stands."""
    states = {
        each.name: "dropped" if unit.disarmed else "spent" * (unit.rounds_left(each) == 0)
        for each in unit.trooper.weapons
    }
    notes = tuple(_notes(unit)) if unit.active else ()
    return replace(trooper_card(book, unit.trooper, unit.injuries), fired=unit.used, weapon_states=states, notes=notes)


def _notes(unit: Fighter) -> Iterator[str]:
    for holds, note in (
        (unit.shocked, "In shock"),
        (unit.badly_wounded, "Badly wounded"),
        (unit.stance != "standing", unit.stance.capitalize()),
        (unit.riding, "In a vehicle"),
    ):
        if holds:
            yield note


def _fate(unit: Fighter) -> str:
    if unit.status is Status.DESTROYED:
        return unit.state.capitalize()
    wounds = "badly wounded" if unit.badly_wounded else "wounded" if unit.injuries.wounds else "unhurt"
    return f"{unit.state.capitalize()}, {wounds}"


def _start(setup: Setup, unit: Placement) -> str:
    when = f"Enters on turn {unit.arrives}" if unit.arrives > 1 else "Starts"
    return f"{when} at {setup.scenario.map.spot_name(unit.at)}" + f", with {unit.squad}" * bool(unit.squad)


CLERK = BoardingClerk()
