from dataclasses import replace
from random import Random

import pytest

from desktop.battle.battle import setup_problems
from desktop.battle.table_rules import table_rules
from desktop.play.importing import import_file
from desktop.play.match import play_out
from desktop.play.table_sets import export_tables
from desktop.scenario.tables import TableSet
from tests.desktop.rules.chase.chasing import rout
from tests.desktop.rules.dogfight.flying import furball
from tests.support import TABLES, stock

SETUPS = {"dogfight": furball, "chase": rout}
ODD_CELLS = "0", "1", "4", "6", "20", "-20", "99", "-99", "200", "1/3", "0.01", "9.99", "180° left", "999"


def changed(tables, name, row, column, text):
    grid = [list(each) for each in tables[name].grid]
    grid[row][column] = text
    return tables | {name: tables[name].with_grid(grid)}


def shaken(rules, random):
    """The stock, with every odd change that the checks accept."""
    checks, tables = table_rules(rules), TABLES[rules]
    for name in list(tables) * 25:
        layout, grid = checks.layouts(tables)[name], tables[name].grid
        row, column = random.randrange(len(grid)), random.randrange(len(grid[0]))
        text = random.choice((*ODD_CELLS, *(each[column] for each in grid)))
        trial = changed(tables, name, row, column, layout.spelled(row, column, text))
        if random.random() < 0.05:
            trial = tables | {name: tables[name].with_grid(grid[: max(1, row)])}
        tables = tables if layout.problems(trial[name]) else trial
    return tables


@pytest.mark.parametrize("rules", SETUPS)
def test_the_stock_passes_and_is_spelled_properly(rules):
    checks, tables = table_rules(rules), TABLES[rules]
    assert checks.problems(tables) == [] and set(checks.layouts(tables)) == set(tables)
    assert checks.tidied(tables, tables) == tables


@pytest.mark.parametrize(
    ("scenario", "cell", "cause"),
    [
        ("three-on-one", ("ranges", 5, 0, "6"), "leaves a gap"),
        ("three-on-one", ("speed-levels", 3, 2, "1/4"), "must be faster"),
        ("three-on-one", ("turn-chart", 0, 2, "50° difficulty"), "45° needs a column"),
        ("three-on-one", ("scales", 2, 1, "90D"), "0D to 20D"),
        ("three-on-one", ("damage-results", 1, 1, "Sparks"), "is not one of"),
        ("run-for-the-jump", ("broadsides", 5, 0, "30-40"), "must reach 999"),
        ("run-for-the-jump", ("damage", 3, 1, "1/2"), "“severe” cannot take less than “heavy”"),
        ("run-for-the-jump", ("damage", 1, 1, "1/0"), "is not a number"),
    ],
)
def test_a_faulty_table_stops_the_battle_and_says_why(scenario, cell, cause):
    setup = stock(scenario)
    own = replace(setup.scenario, table_set="own")
    problems = setup_problems(replace(setup, scenario=own, tables=changed(setup.tables, *cell)))
    assert any(cause in problem.text and not problem.warning for problem in problems)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", SETUPS)
def test_tables_that_pass_can_be_played(rules, seed):
    setup = SETUPS[rules]()
    setup = replace(setup, tables=shaken(rules, Random(seed)), scenario=replace(setup.scenario, turn_limit=6))
    assert setup.tables != TABLES[rules]
    levels = ["captain", *["random"] * (len(setup.scenario.sides) - 1)]
    battle = play_out(setup, seed, levels).journal.battle_after()
    assert battle.outcome and not list(battle.rules.broken_invariants(battle.setup, battle.state.world))
    assert all(battle.describe(event).text for event in battle.events)


@pytest.mark.parametrize("ending", [".csv", ".json"])
@pytest.mark.parametrize("rules", SETUPS)
def test_a_set_comes_back_from_its_file(library, tmp_path, rules, ending):
    tables = shaken(rules, Random(9))
    export_tables(library, TableSet("odd", "Odd", rules, tuple(tables.values())), tmp_path / f"odd{ending}")
    (found,) = import_file(library, tmp_path / f"odd{ending}").tables
    assert found.rules == rules
    assert [each.grid for each in library.tables(rules, found.id).values()] == [each.grid for each in tables.values()]
