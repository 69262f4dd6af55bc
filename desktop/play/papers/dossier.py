"""All that papers and reports say of some forces, in terms that hold under any rule set."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from desktop.battle.battle import Battle
from desktop.battle.records import Event, Time
from desktop.database.design_search import Summary
from desktop.errors import Refusal
from desktop.play.papers.card import Card
from desktop.play.papers.craft_sheet import CraftCard
from desktop.rules.common.fates import Status
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import RULE_FACTS, facts_of
from desktop.scenario.scenario import Placement, Scenario, Setup
from desktop.scenario.tables import Table
from desktop.space.grid import Point
from ship_sheets.any_design import FAMILIES, AnyDesign, family_of
from ship_sheets.condition import Condition
from ship_sheets.craft import Craft
from ship_sheets.craft_record import Record
from ship_sheets.design import Design
from ship_sheets.energy import write_energy
from ship_sheets.layout import Layout
from ship_sheets.sheet import Sheet

Outline = tuple[tuple[int, int], ...]
# The rule sets that have a module of their name in this package, which holds `CLERK`.
_CLERKS = ("impulse", "companion", "dogfight", "chase", "power", "boarding")


class Ticks(NamedTuple):
    """A row of tick boxes, such as the rounds in a rack."""

    label: str
    boxes: int
    used: int = 0


@dataclass(frozen=True)
class FormRow:
    label: str
    group: str
    # The amounts that the line can take, in a few characters.
    takes: str = ""
    # By turn. A switch that is on is "yes".
    cells: Mapping[int, Fraction | str] = field(default_factory=dict)
    rare: bool = False
    # Whether it sums other rows up.
    total: bool = False

    def written(self, turn: int) -> str:
        cell = self.cells.get(turn, "")
        return cell if isinstance(cell, str) else write_energy(cell)


@dataclass(frozen=True)
class Unit:
    name: str
    # None for a design that is in no scenario.
    side: str | None
    design: AnyDesign
    # How it enters a scenario, or how it stands in a battle.
    start: str = ""
    fate: str = ""
    # None for a unit that needs only a counter.
    sheet: Sheet | None = None
    layout: Layout | None = None
    facts: tuple[tuple[str, str], ...] = ()
    weapons: tuple[tuple[str, str, str], ...] = ()
    ticks: tuple[Ticks, ...] = ()
    turn_modes: Table | None = None
    charts: tuple[Table, ...] = ()
    blank_form: tuple[FormRow, ...] = ()
    # Empty if it has filed none, or the reader may not know them.
    filed_forms: tuple[FormRow, ...] = ()
    # A counter for each thing that it can launch or lay.
    ordnance: tuple[tuple[str, Outline], ...] = ()
    # Every family but the impulse designs has this in place of a sheet and its layout.
    card: Card | None = None

    @property
    def small(self) -> bool:
        if isinstance(self.design, Craft):
            return self.design.scale != "capital"
        return isinstance(self.design, Design) and self.design.small_craft

    @property
    def turns_filed(self) -> int:
        return max((turn for row in self.filed_forms for turn in row.cells), default=0)


@dataclass(frozen=True)
class Course:
    # Both are None for a seeker.
    name: str | None
    side: str | None
    points: tuple[Point, ...]
    # Where it was as each turn after its first began.
    turns: Mapping[int, Point]
    # Degrees clockwise from straight up, at the end.
    heading: float
    destroyed: bool = False


class Clerk(Protocol):
    """What a rule set adds to papers and reports. The world and events are only those that the reader may know."""

    def before_battle(self, setup: Setup, spare: Sequence[Any]) -> list[Unit]:
        """The units of a scenario that may be half made, and then one for each spare design of its family."""

    def in_battle(self, setup: Setup, world: Any, events: Sequence[Event]) -> list[Unit]: ...

    def courses(self, setup: Setup, world: Any, events: Sequence[Event]) -> list[Course]: ...


def _clerk(rules: str) -> Clerk | None:
    clerk: Clerk | None = import_module(f"{__package__}.{rules}").CLERK if rules in _CLERKS else None
    return clerk


@dataclass(frozen=True)
class Dossier:
    title: str
    setup: Setup
    units: Sequence[Unit]
    # The rest is for a battle.
    time: Time | None = None
    # The side whose secrets it holds. None for an onlooker, and once the battle is over.
    reader: str | None = None
    events: Sequence[Event] = ()
    courses: Sequence[Course] = ()

    @classmethod
    def of_designs(
        cls, designs: Sequence[AnyDesign], tables: Mapping[str, Table], rules: str = "", title: str = ""
    ) -> "Dossier":
        """The tables are those of the rule set, which is `rules_for` the designs unless it is given."""
        rules = rules or rules_for(designs)
        title = designs[0].name if len(designs) == 1 else title
        return cls.of_forces(Setup(Scenario("", title, rules, Map(), (), 1), {}, tables), designs)

    @classmethod
    def of_forces(cls, setup: Setup, spare: Sequence[AnyDesign] = ()) -> "Dossier":
        """A scenario's units, the designs that its sides may buy, and any others."""
        scenario = setup.scenario
        placed = {unit.design for _, unit in scenario.placements()}
        for_sale = [design for name, design in setup.designs.items() if name not in placed]
        clerk, others = _clerk(scenario.rules), [*for_sale, *spare]
        own = [each for each in others if family_of(each.kind) == facts_of(scenario.rules).family]
        units = clerk.before_battle(setup, own) if clerk else []
        units += [
            Unit(each.name, None, each, card=CraftCard(Record(each))) for each in others if isinstance(each, Craft)
        ]
        return cls(scenario.name, setup, units)

    @classmethod
    def of_battle(cls, battle: Battle, side: str | None, title: str = "") -> "Dossier":
        """What a side may know, or with no side an onlooker. Once the battle is over, that is everything."""
        setup, clerk = battle.setup, _clerk(battle.setup.scenario.rules)
        if battle.outcome:
            side, world, events = None, battle.state.world, list(battle.events)
        else:
            world, events = battle.view(side).world, battle.log(side)
        units, courses = (
            (clerk.in_battle(setup, world, events), clerk.courses(setup, world, events)) if clerk else ([], [])
        )
        return cls(title or setup.scenario.name, setup, units, battle.time, side, events, courses)

    @property
    def map(self) -> Map:
        return self.setup.scenario.map

    @property
    def rules(self) -> str:
        return self.setup.scenario.rules

    @property
    def in_rounds(self) -> bool:
        """Whether it is played under D6 rules, which have rounds in place of turns and impulses."""
        return facts_of(self.rules).family == "craft"

    @property
    def now(self) -> str:
        """A battle's time, in the players' words."""
        return facts_of(self.rules).when(*self.time or Time())

    def side_index(self, side: str | None) -> int:
        return 0 if side is None else self.setup.scenario.colour_index(side)


def rules_for(designs: Sequence[AnyDesign]) -> str:
    """The rule set whose tables go with some designs."""
    if not designs or any(isinstance(each, Design) for each in designs):
        return "impulse"
    if (family := family_of(designs[0].kind)) != "craft":
        return next(rules for rules, facts in RULE_FACTS.items() if facts.family == family)
    return "chase" if all(isinstance(each, Craft) and each.space is None for each in designs) else "dogfight"


def cannot_share_papers(designs: Iterable[AnyDesign | Summary]) -> str | None:
    """Each print job has one rule set's tables, and only a craft's sheet needs none."""
    families = list(dict.fromkeys(family_of(each.kind) for each in designs))
    if len(families) > 1 and set(families) != {"boxed", "craft"}:
        return f"Print {FAMILIES[families[0]].many} and {FAMILIES[families[-1]].many} separately."
    return None


def amounts_taken(amounts: Iterable[Fraction]) -> str:
    """What a line of a form can take besides nothing.

    >>> amounts_taken(map(Fraction, (0, 2))), amounts_taken(map(Fraction, (0, 1, 2, 3)))
    ('2', '1–3')
    """
    written = [write_energy(amount) for amount in sorted(set(amounts)) if amount]
    return " or ".join(written) if len(written) <= 2 else f"{written[0]}–{written[-1]}"


def craft_only(setup: Setup, mended: Callable[[Placement], Placement]) -> Setup:
    """A scenario that may be half made, with only the units that are craft, and those fit to deploy."""
    sides = (
        replace(side, units=tuple(mended(unit) for unit in side.units if unit.design in setup.craft))
        for side in setup.scenario.sides
    )
    return replace(setup, scenario=replace(setup.scenario, sides=tuple(sides)))


def craft_fate(status: Status, condition: Condition) -> str:
    if status is Status.DESTROYED:
        return "Destroyed"
    state = condition.level + " damage" * (condition.level in ("light", "heavy", "severe"))
    return f"{status.value.capitalize()}, {state}"


def side_named(setup: Setup, name: str) -> str:
    """A side's name as the scenario spells it."""
    names = [side.name for side in setup.scenario.sides]
    alike = [each for each in names if each.casefold() == name.strip().casefold()]
    if name not in names and len(alike) != 1:
        raise Refusal(f"There is no side “{name}” in this battle. The sides are: {', '.join(names)}.")
    return name if name in names else alike[0]
