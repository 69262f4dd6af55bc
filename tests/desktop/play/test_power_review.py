from dataclasses import replace

import pytest

from desktop.database.design_search import Query
from desktop.play import exporting, power_review, proving, shipyard
from desktop.play.importing import import_file
from desktop.rules.power.rulebook import Rulebook
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import Table, TableSet
from desktop.scenario.validation import scenario_problems
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import Injuries
from ship_sheets.power_ship import PowerDamage, PowerShip, PowerWeapon
from ship_sheets.power_templates import POWER_TEMPLATES
from tests.support import DESIGNS, SCENARIOS, TABLES

CHARTS = TABLES["power"]["firing_charts"]
# Hits on 10 out to range 1, and on 5 out to 3.
OWN = Table(CHARTS.id, "Charts", "house", CHARTS.columns, (*CHARTS.rows, ("Z", "1", *"----", "3", *"----")))
BOOK = Rulebook(TABLES["power"] | {OWN.id: OWN})
BEAM, MISSILE = PowerWeapon("Beam", "Z", power=4, bonus=(0, 1, 0)), PowerWeapon("Dart", "Z", "missile", ("aft",), 2, 9)
SHIP = PowerShip("ship", "Épée <b>", engines=(10, 10, 2), weapons=(BEAM, BEAM, MISSILE))


def test_firepower_follows_the_chart_the_arcs_and_the_power_there_is():
    assert power_review.damage_by_range(BOOK, SHIP, 4, False) == [12, 12, 4.5, 4.5, 0]
    assert power_review.damage_by_bearing(BOOK, SHIP, 2, True) == [8, 8, 0, 0, 9, 9, 9, 9, 0, 0, 8, 8]
    # Five power fills one beam, and leaves one point for the other.
    assert power_review.damage_by_range(BOOK, replace(SHIP, engines=(2, 2, 1)), 0, False) == [(4 + 2) + (1 + 2)]
    # Ten to arm, and four for each shield; three power a movement point.
    assert [plan[1:] for plan in power_review.power_plans(SHIP)] == [(0, 7), (10, 4), (24, None), (22, 0), (34, None)]


@pytest.mark.parametrize(
    ("changes", "words", "warning"),
    [
        ({"weapons": (replace(BEAM, chart="Q"),)}, "Beam #1 uses chart “Q”", False),
        ({"weapons": (replace(BEAM, bonus=(0, 0, 7)),)}, "chart Z reaches 3", True),
        ({"engines": (4, 4, 1)}, "It has 9 power, and needs 10", True),
        ({"engines": (5, 5, 1), "movement_ratio": (12, 1)}, "It cannot move", True),
    ],
)
def test_each_problem_has_its_reason(changes, words, warning):
    assert not power_review.review(BOOK, SHIP)
    (problem,) = power_review.review(BOOK, replace(SHIP, **changes))
    assert words in problem.text and problem.warning == warning


def test_the_templates_are_sound():
    assert [name for name, ship in POWER_TEMPLATES.items() if power_review.review(BOOK, ship)] == ["Bare hull"]


def test_new_families_are_stored_found_exported_and_flown(library, tmp_path):
    for design in (SHIP, Trooper("guard", "=Guard", 9, species="ursoid")):
        exporting.export_data(design, tmp_path / "out.json")
        assert list(import_file(library, tmp_path / "out.json").ships) == [design]
        assert library.designs.find([design.id]) == {design.id: design}
    for query, found in ((Query("epee", family="power", weapon="Power Dart"), "ship"), (Query("ursoid =g"), "guard")):
        assert [each.id for each in library.designs.page(query).designs] == [found]
    library.documents.save(table_sets=[TableSet("own", "Own", "power", (OWN,))])
    assert shipyard.Rulebooks(library).power.fitting(SHIP) == "own"
    for design, table_set in (
        (SHIP, "own"),
        *((DESIGNS[name], None) for name in ("viper", "d6-viper", "dray-freighter")),
    ):
        for rules in proving.rules_that_play(design):
            opponent = proving.opponents(library, design, rules)[0].id
            scenario = proving.proving_setup(library, design, rules, opponent, 6, table_set).scenario
            assert [len(side.units) for side in scenario.sides] == [1, 6] and opponent != design.id


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"power_damage": PowerDamage(superstructure=12)}, "it cannot start destroyed"),
        ({"power_damage": PowerDamage(out=("weapon:9",))}, "has no system “weapon:9”"),
        ({"injuries": Injuries()}, "only a character has injuries"),
    ],
)
def test_prior_damage_must_fit_the_design(changes, words):
    scenario = SCENARIOS["even-match"]
    sides = tuple(replace(side, units=(replace(side.units[0], design="ship", **changes),)) for side in scenario.sides)
    problems = scenario_problems(Setup(replace(scenario, sides=sides), {"ship": SHIP}, TABLES["power"]))
    assert [words in problem.text for problem in problems] == [True, True]
