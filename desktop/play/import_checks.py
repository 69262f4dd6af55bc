"""What a file must pass before any of it is stored, beyond being well formed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from desktop.battle.rule_set import RULE_SETS, rule_set
from desktop.battle.table_rules import table_rules
from desktop.campaign.plan import Plan
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.codec import Malformed
from desktop.exchange.images import check_picture
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign
from ship_sheets.design import Design

MOST_POINTS = 1_000_000
BOXED_RULES = [rules for rules in RULE_SETS if facts_of(rules).family == "boxed"]
_MOST_PROBLEMS = 50


def check_id(thing: AnyDesign | Map | Scenario | Plan, place: str) -> None:
    if not thing.id or thing.id != thing.id.strip() or not thing.id.isprintable():
        raise Malformed(f"{place}.id: an id is one line of text, not blank and with no spaces at its ends")


def check_map(plan: Map, place: str) -> None:
    check_id(plan, place)
    check_background(plan, place)


def check_background(plan: Map, place: str) -> None:
    if plan.background:
        try:
            check_picture(plan.background.image)
        except Refusal as refusal:
            raise Malformed(f"{place}.background.image: {refusal}") from None


def check_designs(
    library: Library, designs: Sequence[AnyDesign], tables: Sequence[tuple[str, Mapping[str, Table]]]
) -> None:
    """Refuse a design that can be played neither with any of these rules and tables, nor with a player's own set."""

    @cache
    def choices() -> list[tuple[str, Mapping[str, Table]]]:
        own = ((each.rules, each.over(library.tables(each.rules))) for each in library.table_sets.all())
        return [(rules, each) for rules, each in own if not table_rules(rules).problems(each)]

    def faults(design: AnyDesign, among: Sequence[tuple[str, Mapping[str, Table]]]) -> Iterator[str]:
        for rules, each in among:
            # With no sides and no terrain, all that the rules can find fault with is the design.
            setup = Setup(Scenario("", "", rules, Map(), (), 1), {design.id: design}, each)
            yield " ".join(problem.text for problem in rule_set(rules).problems(setup))

    for n, design in enumerate(designs):
        check_id(design, f"designs[{n}]")
        if design.points > MOST_POINTS:
            raise Malformed(f"designs[{n}].points: the limit is {MOST_POINTS:,}")
        # One of another family that cannot be played is kept, for other rules or tables, or the shipyard to finish.
        if isinstance(design, Design) and tables and all(faults(design, tables)) and all(faults(design, choices())):
            raise Malformed(f"designs[{n}]: {next(faults(design, tables))}")


def first_few(problems: list[str]) -> list[str]:
    more = len(problems) - _MOST_PROBLEMS
    return problems[:_MOST_PROBLEMS] + [f"There are {more:,} more problems, which the editor lists."] * (more > 0)


def check_pictures(plan: Plan, place: str) -> None:
    if plan.sector:
        check_background(plan.sector, f"{place}.sector")
    for n, chapter in enumerate(plan.chapters):
        check_background(chapter.scenario.map, f"{place}.chapters[{n}].scenario.map")
