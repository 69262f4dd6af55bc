from dataclasses import replace

import pytest

from desktop.battle.battle import setup_problems
from desktop.scenario.maps import Map, Mine
from desktop.scenario.scenario import Goal
from tests.desktop.rules.impulse.painting import area, zone
from tests.support import arena, map_with, spot, unit

BUYING = {"budget": 20, "zone": "zone", "may_buy": ("viper",)}


@pytest.mark.parametrize(
    ("hex_map", "blue", "thing", "warning", "words"),
    [
        (Map(mines=(Mine("m", spot("1010@2")),)), {}, "m", False, "no altitude"),
        (Map(mines=(Mine("m", spot("0506")),)), {}, "a", True, "zone of a mine"),
        (Map(areas=(area("nebula", "1010", low=1),)), {}, "nebula", True, "level 0"),
        (Map(areas=(zone("1010", low=1),)), {"goals": (Goal("hold", zone="zone"),)}, "zone", False, "level 0"),
        (replace(map_with("planet", "1010"), areas=(zone("1010"),)), BUYING, "zone", False, "no hex"),
    ],
)
def test_problems_name_their_cause(hex_map, blue, thing, warning, words):
    (problem,) = setup_problems(arena(unit("a", "viper", "0505"), unit("b", "viper", "3030"), hex_map=hex_map, **blue))
    assert (problem.thing, problem.warning, words in problem.text) == (thing, warning, True)


def test_a_start_so_far_off_that_it_is_disengaging_is_a_warning():
    setup = arena(unit("a", "viper", "0101"), unit("b", "viper", "0152"), hex_map=Map(rows=60), may_disengage=False)
    assert [(problem.thing, problem.warning) for problem in setup_problems(setup)] == [("b", True)]
