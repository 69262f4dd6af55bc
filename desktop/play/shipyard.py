"""The shipyard's dealings with the library: drafts, copies, and the tables to design against."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from desktop.battle.table_rules import table_rules
from desktop.database.library import Library
from desktop.database.seen import Seen
from desktop.errors import Refusal
from desktop.play.craft_review import CraftBooks
from desktop.play.papers.dossier import rules_for
from desktop.play.trooper_review import lists_species
from desktop.rules.boarding.rulebook import Rulebook as BoardingRulebook
from desktop.rules.impulse.points import estimate
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.power.rulebook import Rulebook as PowerRulebook
from desktop.scenario.editing import numbered
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign
from ship_sheets.craft import Craft
from ship_sheets.craft_points import estimate_points
from ship_sheets.design import Design
from ship_sheets.personal import points as personal_points
from ship_sheets.personal.trooper import Trooper

B = TypeVar("B")
D = TypeVar("D", bound=AnyDesign)
_RULES = "impulse"


class Books(Generic[B]):
    """A rule set's stock tables, under None, and each of the player's sets that can be read, under its id."""

    def __init__(
        self, library: Library, rules: str, read: Callable[[dict[str, Table]], B], lacks: Callable[[B, Any], int]
    ) -> None:
        """`lacks` counts what a design needs and a rulebook does not have."""
        stock, self._lacks = library.tables(rules), lacks
        self.names: dict[str | None, str] = {None: "Stock"}
        self.tables: dict[str | None, dict[str, Table]] = {None: stock}
        for own in library.table_sets.all():
            # The table editor says what is wrong with a set that is left out.
            if own.rules == rules and not table_rules(rules).problems(tables := own.over(stock)):
                self.names[own.id], self.tables[own.id] = own.name, tables
        self.books = {table_set: read(tables) for table_set, tables in self.tables.items()}

    def fitting(self, *designs: AnyDesign) -> str | None:
        """The first set that lacks the least of what the designs need."""
        return min(self.books, key=lambda table_set: sum(self._lacks(self.books[table_set], d) for d in designs))

    def book_for(self, design: AnyDesign) -> B:
        return self.books[self.fitting(design)]


class Rulebooks(Books[Rulebook]):
    """Those of the impulse rules, with the other families' beside them."""

    def __init__(self, library: Library) -> None:
        scenario = Scenario("", "", _RULES, Map(), (), 1)
        super().__init__(
            library,
            _RULES,
            lambda tables: Rulebook(Setup(scenario, {}, tables)),
            lambda book, design: len({mount.weapon for mount in design.weapons} - book.weapons.keys()),
        )
        self.craft = CraftBooks(library)
        self.power = Books(
            library,
            "power",
            PowerRulebook,
            lambda book, ship: len({w.chart for w in ship.weapons} - book.charts.keys()),
        )
        self.boarding = Books(library, "boarding", BoardingRulebook, lambda book, who: not lists_species(book, who))

    def tables_to_print(self, designs: Sequence[AnyDesign]) -> dict[str, Table]:
        rules = rules_for(designs)
        by_rules: dict[str, Books[Any]] = {_RULES: self, "power": self.power, "boarding": self.boarding}
        if (books := by_rules.get(rules)) is None:
            return self.craft.tables[rules]
        return books.tables[books.fitting(*filter(facts_of(rules).plays, designs))]

    def estimate(self, design: AnyDesign) -> int:
        """A power ship's price needs no estimate."""
        if isinstance(design, Design):
            return estimate(self.book_for(design), design).points
        if isinstance(design, Trooper):
            return personal_points.estimate_points(design)
        return estimate_points(design) if isinstance(design, Craft) else design.points

    @property
    def weapon_names(self) -> dict[str, str]:
        return {key: weapon.name for book in reversed(self.books.values()) for key, weapon in book.weapons.items()}


@dataclass
class Draft(Generic[D]):
    """A design in the designer, and where it is stored."""

    library: Library
    design: D
    books: Rulebooks
    # Nothing refers to a new design yet, so its id can follow its name.
    is_new: bool
    stored: D | None
    # The ids that it must not take.
    reserved: Collection[str] = ()

    def store(self, design: D) -> None:
        designs, stored = self.library.designs, self.stored
        if stored is None or (self.is_new and design.name != stored.name):
            design = designs.add(design, stored.id if stored else None, self.reserved, Seen(stored) if stored else None)
        else:
            designs.update(design := replace(design, id=stored.id), Seen(stored))
        self.stored = design


def new_draft(library: Library, template: AnyDesign) -> Draft[Any]:
    books = Rulebooks(library)
    design = replace(template, name=_free_name(library, template.name))
    points = books.estimate(design)
    draft = Draft[Any](library, replace(design, points=points), books, True, None, _reserved_ids(library))
    draft.store(draft.design)
    return draft


def open_design(library: Library, design_id: str) -> Draft[Any]:
    """One that comes with Hexwake opens as a copy, which is first stored when it is first changed."""
    (design,) = load_designs(library, [design_id])
    if any(summary.stock for summary in library.designs.summaries([design_id])):
        return Draft[Any](library, _as_copy(library, design), Rulebooks(library), True, None, _reserved_ids(library))
    return Draft[Any](library, design, Rulebooks(library), False, design)


def load_designs(library: Library, ids: Collection[str]) -> list[AnyDesign]:
    found = library.designs.find(ids)
    if gone := [each for each in ids if each not in found]:
        raise Refusal(f"The design “{gone[0]}” is no longer in the library.")
    return [found[each] for each in ids]


def copy_designs(library: Library, ids: Collection[str]) -> list[str]:
    """The ids of the copies."""
    reserved = _reserved_ids(library)
    return [library.designs.add(_as_copy(library, each), avoid=reserved).id for each in load_designs(library, ids)]


def scenarios_using(library: Library, ids: Iterable[str]) -> list[str]:
    """The names of the scenarios that field or offer any of the designs."""
    wanted = set(ids)
    return [scenario.name for scenario in library.documents.scenarios() if wanted.intersection(scenario.design_ids)]


def _as_copy(library: Library, design: AnyDesign) -> AnyDesign:
    stem, copied, number = design.name.rpartition(" (copy)")
    name = stem if copied and (not number or number.strip().isdecimal()) else design.name
    return replace(design, name=_free_name(library, f"{name} (copy)"), origin="house")


def _free_name(library: Library, name: str) -> str:
    # “Wren 2” may become “Wren 3”, which does not begin with it.
    return numbered(name, set(library.designs.names(name.rstrip("0123456789").rstrip())))


def _reserved_ids(library: Library) -> set[str]:
    """A scenario that has lost a design must not be given a stranger of the same name."""
    documents = library.documents
    return documents.ids() | {each for scenario in documents.scenarios() for each in scenario.design_ids}
