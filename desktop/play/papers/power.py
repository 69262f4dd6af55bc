"""What the power rules add to papers and reports: sheets, allocation forms and courses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from desktop.battle.records import Event
from desktop.errors import Refusal
from desktop.play.papers.dossier import Course, FormRow, Unit, amounts_taken
from desktop.play.papers.power_sheet import PowerCard
from desktop.rules.common.fates import Status
from desktop.rules.power.allocation import form_lines, points_in_phase
from desktop.rules.power.deployment import design_problems
from desktop.rules.power.events import Moved, OrderSet
from desktop.rules.power.preview import past_forms
from desktop.rules.power.rulebook import Rulebook
from desktop.rules.power.world import PHASES, SHIELD_NUMBERS, Flight, Ship, World
from desktop.scenario.scenario import GRADES, Placement, Setup
from desktop.space.grid import Point
from desktop.space.hexes import FACINGS, Hex
from ship_sheets.power_ship import PowerDamage, PowerShip

_TOTALS = "Totals"
_USED, _POINTS, _BY_PHASE = "Power used", "Movement points", "By phase"


class PowerClerk:
    def before_battle(self, setup: Setup, spare: Sequence[PowerShip]) -> list[Unit]:
        book = Rulebook(setup.tables)
        placed = [
            replace(
                _fresh(book, unit.name, setup.powered[unit.design], unit), side=side.name, start=_start(setup, unit)
            )
            for side, unit in setup.scenario.placements()
            if unit.design in setup.powered
        ]
        return placed + [_fresh(book, design.name, design) for design in spare]

    def in_battle(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Unit]:
        book = Rulebook(setup.tables)
        speeds = {event.time.turn: dict(event.points) for event in events if isinstance(event, OrderSet)}
        return [
            Unit(
                ship.name,
                ship.side,
                ship.design,
                fate=_fate(ship),
                # A sheet on paper lies open on the table. The secrets are on the form.
                card=card_of(book, world, ship.concealed),
                blank_form=tuple(_blank(ship.design)),
                filed_forms=tuple(_filed(ship, past_forms(events, ship.id), speeds)),
            )
            for ship in world.ships.values()
        ]

    def courses(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Course]:
        grid, moves = setup.scenario.map.grid, [event for event in events if isinstance(event, Moved)]

        def point(flight: Flight) -> Point:
            return grid.centre(grid.cell(flight.hex))

        courses = []
        for ship in (ship for ship in world.ships.values() if ship.status is not Status.WAITING):
            own = [move for move in moves if move.unit == ship.id]
            points = tuple(map(point, (*(flight for move in own for flight in move.flights), ship.flight)))
            turns = {m.time.turn: point(m.flights[0]) for m in reversed(own) if m.time.turn > own[0].time.turn}
            heading, destroyed = grid.bow + 60 * ship.flight.facing, ship.status is Status.DESTROYED
            courses.append(Course(ship.name, ship.side, points, turns, heading, destroyed))
        return courses


def card_of(book: Rulebook, world: World, ship: Ship) -> PowerCard:
    """A ship's sheet as it stands. It shows the allocation only if the world that it is from has it."""
    notes = tuple(_notes(world, ship)) if ship.active else ()
    card = PowerCard(ship.design, book.charts, ship.damage, fired=ship.fired if ship.active else (), notes=notes)
    if not (ship.active and ship.secrets.allocation):
        return card
    return replace(
        card,
        allocated=[ship.shield_set(n) for n in SHIELD_NUMBERS],
        standing=[ship.shield_left(n, world.now) for n in SHIELD_NUMBERS],
        armed=dict(enumerate(ship.secrets.allocation.weapons, 1)),
    )


def _notes(world: World, ship: Ship) -> Iterator[str]:
    if ship.points:
        yield f"Movement {ship.points}: {_by_phase(ship.points)} by phase"
    if world.now <= ship.shaken_until:
        yield "Bridge hit: no sensors or fire"
    if world.now <= ship.shields_down_until:
        yield "Engineering hit: shields down"
    yield from _crew(ship.skill)


def _crew(skill: int) -> tuple[str, ...]:
    return (f"{GRADES[skill].capitalize()} crew",) if skill else ()


def _by_phase(points: int) -> str:
    """With no slash or dash, which a spreadsheet would read as a date."""
    return "·".join(str(points_in_phase(points, phase)) for phase in range(1, PHASES + 1))


def _fresh(book: Rulebook, name: str, design: PowerShip, unit: Placement | None = None) -> Unit:
    damage = (unit and unit.power_damage) or PowerDamage()
    for problem in (*design_problems(design, book), *damage.problems(design)):
        raise Refusal(f"{name} cannot be printed: {problem}.")
    card = PowerCard(design, book.charts, damage, notes=_crew(unit.skill if unit else 0))
    return Unit(name, None, design, card=card, blank_form=tuple(_blank(design)))


def _start(setup: Setup, unit: Placement) -> str:
    when = f"Enters on turn {unit.arrives}" if unit.arrives > 1 else "Starts"
    return f"{when} at {setup.scenario.map.spot_name(unit.at)} facing {FACINGS[unit.facing]}"


def _fate(ship: Ship) -> str:
    if ship.status is Status.DESTROYED:
        return "Destroyed"
    state = "crippled" if ship.crippled else "unharmed" if ship.damage == PowerDamage() else "damaged"
    return f"{ship.status.value.capitalize()}, {state}"


def _lines(design: PowerShip) -> dict[str, FormRow]:
    """The lines as the ship was built."""
    lines = form_lines(Ship("", design.name, "", design, Flight(Hex(0, 0), 0, 0)))
    return {line.id: FormRow(line.label, line.group, amounts_taken(line.allowed)) for line in lines}


def _blank(design: PowerShip) -> Iterator[FormRow]:
    yield FormRow("Power available", _TOTALS, str(design.power), total=True)
    yield from _lines(design).values()
    yield from (FormRow(label, _TOTALS, total=True) for label in (_USED, _POINTS, _BY_PHASE))


def _filed(
    ship: Ship, forms: Mapping[int, Mapping[str, Fraction]], speeds: Mapping[int, Mapping[str, int]]
) -> Iterator[FormRow]:
    if not forms:
        return
    for line, row in _lines(ship.design).items():
        yield replace(row, takes="", cells={turn: form[line] for turn, form in forms.items() if form.get(line)})
    points = {turn: speeds[turn].get(ship.id, 0) for turn in forms if turn in speeds}
    yield FormRow(_USED, _TOTALS, cells={t: sum(form.values(), Fraction()) for t, form in forms.items()}, total=True)
    yield FormRow(_POINTS, _TOTALS, cells={turn: Fraction(each) for turn, each in points.items()}, total=True)
    yield FormRow(_BY_PHASE, _TOTALS, cells={turn: _by_phase(each) for turn, each in points.items()}, total=True)


CLERK = PowerClerk()
