"""A test flight: one design against a few of another, on an empty map."""

from collections.abc import Sequence
from dataclasses import replace

from desktop.battle.rule_set import RULE_SETS
from desktop.database.design_search import Query, Summary
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.play.asides import TEST_FLIGHT
from desktop.play.drafts import SIDE_NAMES
from desktop.scenario import editing
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Goal, Scenario, Setup, Side
from desktop.space.grid import Grid
from ship_sheets.any_design import AnyDesign, Family, family_of

MOST_OPPONENTS = 6
_MOST_OFFERED = 200
_TURNS = 15
_HEXES = Map(name="Proving ground")
_GROUNDS: dict[Family, Map] = {
    "boxed": _HEXES,
    "power": _HEXES,
    "craft": replace(_HEXES, columns=120, rows=80, grid=Grid("square"), millimetres=10),
    "character": replace(_HEXES, columns=50, rows=30, grid=Grid("square"), unit="m", grid_spacing=1),
}
# How far apart the sides start, and the units of one side: in hexes, or in a free map's units.
_APART = {"hex": (16, 2), "free": (30, 4)}


def rules_that_play(design: AnyDesign) -> list[str]:
    return [rules for rules in RULE_SETS if facts_of(rules).plays(design)]


def opponents(library: Library, design: AnyDesign, rules: str) -> list[Summary]:
    """The nearest in points first, and the design's own twin last."""
    facts = facts_of(rules)
    pages = (Query(family=facts.family, moves_by=facts.moves_by, stock=stock) for stock in (True, False))
    found = [each for query in pages for each in library.designs.page(query, size=_MOST_OFFERED).designs]
    return sorted(found, key=lambda each: (each.id == design.id, abs(each.points - design.points)))


def even_match(points: int, opponent_points: int) -> int:
    """
    >>> even_match(100, 30), even_match(10, 30), even_match(100, 0)
    (3, 1, 6)
    """
    return max(1, min(MOST_OPPONENTS, round(points / max(1, opponent_points))))


def proving_setup(
    library: Library, design: AnyDesign, rules: str, opponent_id: str, count: int, table_set: str | None = None
) -> Setup:
    """The design is flown as it is given, whether or not it is stored."""
    if (opponent := library.designs.find([opponent_id]).get(opponent_id)) is None:
        raise Refusal(f"The design “{opponent_id}” is no longer in the library.")
    # A copy that has not been changed yet still has the id of its original.
    design = replace(design, id=f"{design.id}-on-test")
    plan = _GROUNDS[family_of(design.kind)]
    sides = tuple(Side(name, goals=(Goal("destroy"),)) for name in SIDE_NAMES[:2])
    options = ("altitude",) * (rules == "impulse")
    name = f"Test of {design.name.strip() or 'an unnamed design'}{TEST_FLIGHT}"
    scenario = Scenario("test-flight", name, rules, plan, sides, _TURNS, options, table_set=table_set)
    for index, force in enumerate(([design], [opponent] * count)):
        scenario = _lined_up(scenario, index, force)
    return library.setup_of(scenario, [design, opponent])


def _lined_up(scenario: Scenario, side: int, force: Sequence[AnyDesign]) -> Scenario:
    plan, (between, abreast) = scenario.map, _APART[scenario.map.kind]
    (width, height), way = plan.size, side - 0.5
    for n, design in enumerate(force):
        at = plan.spot_at((width / 2 + between * way, height / 2 + abreast * (n - (len(force) - 1) / 2)))
        unit = editing.new_unit(scenario, design, at)
        scenario = editing.with_things(scenario, [unit], {unit.id: side})
    return scenario
