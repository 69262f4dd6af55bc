"""Craft that start aboard a carrier stay right through every edit."""

from dataclasses import replace

import pytest

from desktop.scenario import editing
from desktop.scenario.validation import scenario_problems
from tests.support import HARROW, MERIDIAN, arena, spot, unit

CARRIER, CRAFT = unit("c", MERIDIAN, "0505"), unit("f", "viper", "0505", aboard="c")
SCENARIO = arena([CARRIER, CRAFT], unit("e", HARROW, "1010")).scenario


def where(scenario, unit_id="f"):
    found = editing.things(scenario)[unit_id]
    return found.aboard, found.at, editing.sides_of(scenario)[unit_id]


def test_a_craft_goes_where_its_carrier_goes():
    assert where(editing.with_things(SCENARIO, [replace(CARRIER, at=spot("0707"))])) == ("c", spot("0707"), 0)
    assert where(editing.with_things(SCENARIO, [], {"c": 1})) == ("c", spot("0505"), 1)


def test_a_craft_from_a_file_is_shown_at_its_carrier():
    scenario = arena([CARRIER, replace(CRAFT, at=spot("0101"))], unit("e", HARROW, "1010")).scenario
    assert editing.with_craft_stowed(scenario) == SCENARIO


def test_a_craft_that_parts_from_its_carrier_is_on_the_map():
    assert where(editing.without(SCENARIO, {"c"})) == (None, spot("0505"), 0)
    assert where(editing.with_things(SCENARIO, [], {"f": 1})) == (None, spot("0505"), 1)
    assert where(editing.with_things(SCENARIO, [replace(CRAFT, at=spot("0909"))])) == (None, spot("0909"), 0)


def test_a_copied_carrier_has_craft_of_its_own():
    scenario, (carrier, craft) = editing.pasted(SCENARIO, editing.clip(SCENARIO, {"c"}), spot("0808"))
    assert (where(scenario, craft), where(scenario)) == ((carrier, spot("0808"), 0), ("c", spot("0505"), 0))
    scenario, (alone,) = editing.pasted(SCENARIO, editing.clip(SCENARIO, {"f"}), spot("0808"))
    assert where(scenario, alone) == (None, spot("0808"), 0)


@pytest.mark.parametrize(
    ("design", "aboard", "words"),
    [("viper", "e", "no unit of Blue"), ("viper", "f", "has no shuttle bay"), (HARROW, "c", "only small craft")],
)
def test_a_craft_needs_a_bay_on_its_own_side(design, aboard, words):
    setup = arena([CARRIER, CRAFT, unit("x", design, "9999", aboard=aboard)], unit("e", HARROW, "1010"))
    (problem,) = scenario_problems(setup)
    assert (problem.thing, words in problem.text) == ("x", True)
