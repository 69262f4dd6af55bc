"""Tables that are accepted can be played; those that cannot be say where and why."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop.battle.battle import Battle, setup_problems
from desktop.captains.levels import Captain
from desktop.errors import Refusal
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.table_checks import layouts, table_problems
from desktop.rules.impulse.table_rules import TABLE_RULES
from desktop.scenario.maps import Map, Mine
from desktop.scenario.table_editing import with_cells, without
from tests.desktop.rules.impulse.painting import area
from tests.support import HARROW, MERIDIAN, TABLES, arena, spot, unit

STOCK = TABLES["impulse"]
# The edges of every limit, and what lies just past them.
TEXTS = [
    *map(str, (-1, 0, 1, 2, 3, 6, 7, 10, 11, 12, 13, 20, 24, 31, 32, 33, 40, 50, 99, 200, 201, 999, 9999, 10**9)),
    *("", "-", "0.5", "1/3", "1/12", "0-1", "1-32", "8-2", "1+", "30+", "13-200", "0-999999999", "x"),
    *("phaser", "laser", "photon", "disruptor", "phaser-1", "rocket", "missile-8", "mines", "large", "laser 1"),
    *("Any", "Any*", "Excess", "Excess*", "Crew", "Weapon", "Torp", "Control", "Hull*", "overload feedback"),
]


def changed(table, y, x, text):
    return STOCK | {table: with_cells(STOCK[table], {(y, x)}, text)}


def brawl(tables, scale="large"):
    """Every stock family of weapon at close quarters, among asteroids and mines."""
    terrain = Map(areas=(area("asteroids", "1008-1209"), area("nebula", "1410-1512")), mines=(Mine("m", spot("1011")),))
    blue = [unit("a", MERIDIAN, "1013", readiness="armed"), unit("b", "viper", "1113")]
    gold = [unit("c", HARROW, "1007", "D"), unit("d", "raider", "1107", "D")]
    setup = arena(blue, gold, hex_map=terrain, turn_limit=1)
    return replace(setup, tables=tables, scenario=replace(setup.scenario, table_set="mine", scale=scale))


def play_out(setup, seed):
    battle, random = Battle.start(setup, seed), Random(seed)
    for _ in range(1500):
        if not (decision := battle.pending()):
            break
        view = battle.view(decision.side)
        by_chance = random.random() < 0.3
        battle.apply(battle.rules.sample(view, decision, random) if by_chance else Captain().choose(view, decision))
    assert battle.outcome
    assert not list(battle.rules.broken_invariants(setup, battle.state.world))
    assert all(battle.describe(event) for event in battle.events)


def test_every_stock_table_is_checked_and_passes():
    assert set(layouts(STOCK)) == set(STOCK)
    assert table_problems(STOCK) == []


@pytest.mark.parametrize(
    ("table", "y", "x", "text", "words"),
    [
        ("phaser-1", 2, 7, "-3", "Phaser-1, row 2, column “6-8”: “-3” is not a whole number from 0 to 200"),
        ("phaser-1", 0, 7, "8-6", "Phaser-1, headings, column 8: “8-6” runs backwards"),
        ("phaser-1", 0, 7, "5-8", "“5-8” overlaps the one before it"),
        ("phaser-1", 0, 7, "7-8", "leaves a gap"),
        ("phaser-1", 0, 11, "51-999999999", "not within 0 to 200"),
        ("phaser-1", 0, 11, "51+", "needs an end"),
        ("phaser-1", 0, 7, "08-Jun", "looks like a date"),
        ("phaser-1", 6, 0, "5", "it needs a row for “6”"),
        ("disruptor", 1, 2, "13", "at most 12"),
        ("weapons", 1, 3, "0", "column “Energy”: “0” is not an amount from ½"),
        ("weapons", 1, 3, "⅓", "in halves"),
        ("weapons", 1, 2, "laser", "Phaser-1: it needs a row for “standard hit”"),
        ("weapons", 3, 0, "phaser-4", "it needs the phaser “phaser-3”"),
        ("weapons", 1, 0, "phaser-9", "there is no chart with the id “phaser-9”"),
        ("missiles", 1, 0, "laser", "another weapon has the id “laser”"),
        ("rockets", 1, 0, "mines", "another table has the id “mines”"),
        ("counters", 2, 3, "spoon", "no phaser has the id “spoon”"),
        ("turn-modes", 0, 1, "Seekers", "it needs a column for Seeker"),
        ("turn-modes", 3, 2, "24-30", "the last must reach 32"),
        ("size-classes", 3, 3, "2", "must cost less than full"),
        ("damage-chart", 1, 1, "Galley", "“Galley” is not one of the boxes"),
        ("fighter-flight", 9, 1, "9", "range 0-1 needs a row for a die of 8"),
        ("asteroids", 2, 0, "8-14", "leaves a gap"),
        ("victory-levels", 2, 0, "600", "must fall"),
    ],
)
def test_a_fault_is_named_and_stops_the_battle(table, y, x, text, words):
    setup = brawl(changed(table, y, x, text))
    assert any(words in problem.text for problem in setup_problems(setup))
    with pytest.raises(Refusal, match="Rule tables: "):
        Battle.start(setup, 1)


@st.composite
def accepted_tables(draw):
    """Many changes, each kept only if the checks pass it, so that one battle tries them all."""
    random, tables = draw(st.randoms(use_true_random=True)), dict(STOCK)
    for _ in range(120):
        table = tables[random.choice(list(STOCK))]
        y, x = random.randrange(len(table.grid)), random.randrange(len(table.columns))
        layout, action = layouts(tables).get(table.id), random.random()
        if layout is None or action < 0.25:
            after = without(table, rows={y} - {0}) if action < 0.15 else without(table, columns={x} - {0, 1})
        else:
            cells = {(y, x)} if action < 0.7 else {(y, n) for n in range(1, len(table.columns))}
            tries = (layout.tidied(with_cells(table, cells, text)) for text in random.sample(TEXTS, 8))
            after = next((each for each in tries if not layout.problems(each)), table)
        # Changes that the table's own layout refuses need no look at the rest.
        if after != table and not (layout and layout.problems(after)):
            trial = tables | {table.id: after}
            tables = tables if setup_problems_stop(trial) else trial
    return tables


def setup_problems_stop(tables):
    return any(not problem.warning for problem in setup_problems(brawl(tables)))


@settings(max_examples=6)
@given(accepted_tables(), st.sampled_from(["large", "small", "mixed"]), st.integers(0, 999))
def test_tables_that_are_accepted_play_to_the_end(tables, scale, seed):
    assert tables != STOCK
    play_out(brawl(tables, scale), seed)


@pytest.mark.parametrize("like", ["phaser-2", "disruptor", "photon", "laser", "missile-12", "rocket", "large-mine"])
def test_a_new_weapon_has_the_figures_of_its_model(like):
    tables = STOCK | {table.id: table for table in TABLE_RULES.new_weapon(STOCK, "Épée 2", like)}
    assert table_problems(tables) == []
    weapons = Rulebook.of(brawl(tables)).weapons
    new, model = weapons["epee-2"], weapons[like]
    assert new.name == "Épée 2"
    assert [(w.family, w.energy, w.rounds, w.missile, w.mine, w.chart.rows) for w in (new,)] == [
        (model.family, model.energy, model.rounds, model.missile, model.mine, model.chart.rows)
    ]


def test_a_new_weapon_takes_no_name_or_id_that_is_in_use():
    with pytest.raises(Refusal, match="already"):
        TABLE_RULES.new_weapon(STOCK, "PHOTON", "laser")
    assert TABLE_RULES.new_weapon(STOCK, "Mines", "laser")[-1].id == "mines-2"
