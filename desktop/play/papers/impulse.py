"""What the impulse rules add to papers and reports: sheets with their data, energy forms and courses."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from desktop.battle.records import Event
from desktop.errors import Refusal
from desktop.play.papers.dossier import Course, FormRow, Unit, amounts_taken
from desktop.play.papers.impulse_sheets import with_sheet
from desktop.rules.impulse.deployment import deploy, design_problems
from desktop.rules.impulse.events import Announced, FormFiled, Moved
from desktop.rules.impulse.form_lines import form_lines
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Flight, Form, Secrets, Ship, Status, World
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Placement, Setup, Side
from desktop.space.grid import Point
from desktop.space.hexes import FACINGS
from ship_sheets.design import Design
from ship_sheets.energy import NONE, Line
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System

_TOTALS = "Totals"


class ImpulseClerk:
    def before_battle(self, setup: Setup, spare: Sequence[Design]) -> list[Unit]:
        starts = {unit.id: _start(setup, unit) for _, unit in setup.scenario.placements()}
        units = [replace(u, start=starts.get(name, "")) for name, u in _deployed(setup, setup.scenario.sides).items()]
        for design in spare:
            side = Side("", (Placement("spare", design.name, design.id, Spot(1, 1)),))
            units.append(replace(_deployed(replace(setup, designs={design.id: design}), [side])["spare"], side=None))
        return units

    def in_battle(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Unit]:
        forms: dict[str, dict[int, Form]] = defaultdict(dict)
        speeds: dict[str, dict[int, int]] = defaultdict(dict)
        for event in events:
            if isinstance(event, FormFiled):
                forms[event.unit][event.time.turn] = event.form
            elif isinstance(event, Announced):
                speeds[event.unit][event.time.turn] = event.speed
        book = Rulebook.of(setup)
        return [
            replace(unit, fate=_fate(ship), filed_forms=tuple(_filed(book, ship, forms[ship.id], speeds[ship.id])))
            for ship, unit in zip(world.ships.values(), _units(setup, world), strict=True)
        ]

    def courses(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Course]:
        grid = setup.scenario.map.grid

        def point(flight: Flight) -> Point:
            return grid.centre(grid.cell(flight.hex))

        moves: dict[str, list[Moved]] = {ship.id: [] for ship in world.ships.values() if _has_flown(ship)}
        for event in events:
            if isinstance(event, Moved):
                moves.setdefault(event.unit, []).append(event)
        courses = []
        for unit, steps in moves.items():
            ship = world.ships.get(unit)
            last = ship.flight if ship and ship.status is not Status.DOCKED else steps[-1].end
            points = tuple(map(point, [steps[0].start, *(step.end for step in steps)] if steps else [last]))
            turns = {
                step.time.turn: point(step.start) for step in reversed(steps) if step.time.turn > steps[0].time.turn
            }
            name, side, destroyed = (
                (ship.name, ship.side, ship.status is Status.DESTROYED) if ship else (None, None, False)
            )
            courses.append(Course(name, side, points, turns, grid.bow + 60 * last.facing, destroyed))
        return courses


def _start(setup: Setup, unit: Placement) -> str:
    if unit.aboard:
        return f"Starts aboard {setup.unit_names.get(unit.aboard, unit.aboard)}"
    when = f"Enters on turn {unit.arrives}" if unit.arrives > 1 else "Starts"
    return f"{when} at {setup.scenario.map.spot_name(unit.at)} facing {FACINGS[unit.facing]}, last speed {unit.speed}"


def _deployed(setup: Setup, sides: Sequence[Side]) -> dict[str, Unit]:
    """Where units stand does not show on paper, so they are deployed on a map that can have no faults."""
    known = [replace(side, units=tuple(u for u in side.units if u.design in setup.boxed)) for side in sides]
    scenario = replace(setup.scenario, map=Map(floating=setup.scenario.map.floating), sides=tuple(known))
    setup = replace(setup, scenario=scenario)
    for _, unit in scenario.placements():
        design = setup.boxed[unit.design]
        try:
            Sheet(design, unit.damage)
            problem = next(design_problems(Rulebook.of(setup), design), None)
        except ValueError as error:
            problem = str(error)
        if problem:
            raise Refusal(f"{unit.name} cannot be printed: {problem}.")
    world = deploy(setup)
    return dict(zip(world.ships, _units(setup, world), strict=True))


def _units(setup: Setup, world: World) -> Iterator[Unit]:
    for ship in world.ships.values():
        unit = Unit(ship.name, ship.side, ship.design)
        if ship.has_form:
            unit = replace(unit, blank_form=tuple(_blank(Rulebook.of(setup), ship)))
        # A ship's own shuttle is only a row of boxes on that ship's sheet until it flies.
        yield unit if ship.tender and ship.launched_at is None else with_sheet(unit, setup, world, ship)


def _has_flown(ship: Ship) -> bool:
    return ship.active or (ship.gone and ship.aboard is None)


def _fate(ship: Ship) -> str:
    if ship.status is Status.DESTROYED:
        return "Destroyed"
    sheet = ship.sheet
    state = "crippled" if ship.crippled else "damaged" if sheet.internally_damaged else ""
    state = state or ("shields hit" if any(sheet.damage.shields) else "unharmed")
    return f"{ship.status.value.capitalize()}, {state}"


def _row(line: Line) -> FormRow:
    return FormRow(line.label, line.group, rare=line.rare)


def _blank(book: Rulebook, ship: Ship) -> Iterator[FormRow]:
    """The lines as the unit was built, with all that each can take whether its stores are empty or full."""
    empty = replace(ship, sheet=Sheet(ship.design), secrets=Secrets())
    full = empty.with_secrets(batteries=Fraction(ship.design.count(System.BATTERY)))
    allowed = {line.id: line.allowed for line in form_lines(book, empty)}
    if lines := form_lines(book, full):
        yield FormRow("Energy produced", _TOTALS, total=True)
        for line in lines:
            yield replace(_row(line), takes=_takes(line, sorted({*line.allowed, *allowed.get(line.id, ())} - {NONE})))
        yield from (FormRow(label, _TOTALS, total=True) for label in ("Energy used", "Speed"))


def _takes(line: Line, amounts: Sequence[Fraction]) -> str:
    return "tick" if line.kind == "switch" else amounts_taken(amounts)


def _filed(book: Rulebook, ship: Ship, forms: Mapping[int, Form], speeds: Mapping[int, int]) -> Iterator[FormRow]:
    if not forms or not ship.has_form:
        return
    lines = {line.id: line for line in form_lines(book, ship)}
    # A line that the form had only for a time.
    for name in (name for form in forms.values() for name in form if name not in lines):
        lines[name] = Line(name, name.capitalize(), "Other", (), "", "number")
    for line in lines.values():
        amounts = {turn: form[line.id] for turn, form in forms.items() if form.get(line.id)}
        yield replace(_row(line), cells=dict.fromkeys(amounts, "yes") if line.kind == "switch" else amounts)
    used = {
        turn: sum((amount for name, amount in form.items() if lines[name].kind == "energy"), NONE)
        for turn, form in forms.items()
    }
    yield FormRow("Energy used", _TOTALS, cells=used, total=True)
    yield FormRow("Speed", _TOTALS, cells={turn: Fraction(speed) for turn, speed in speeds.items()}, total=True)


CLERK = ImpulseClerk()
