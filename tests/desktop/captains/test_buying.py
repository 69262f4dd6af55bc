from itertools import combinations
from random import Random

import pytest

from desktop.captains.buying import buy, buy_for
from desktop.errors import Refusal
from desktop.play.match import play_out
from desktop.scenario.maps import Celestial, Map, Mine
from desktop.scenario.purchase import cost, still_to_buy, with_purchase
from desktop.scenario.scenario import Side
from tests.desktop.rules.impulse.painting import melee, zone
from tests.support import MERIDIAN, spot

ON_OFFER = (MERIDIAN, "viper", "raider", "hts-shuttle")


def market(budget=60, north=None, options=(), **things):
    areas = north or zone("1603-2408", id="Blue"), zone("1623-2428", id="Gold")
    sides = (Side(name, budget=budget, zone=name, may_buy=ON_OFFER) for name in ("Blue", "Gold"))
    return melee(*sides, hex_map=Map(areas=areas, **things), turn_limit=2, options=options)


@pytest.mark.parametrize("budget", [11, 60, 170])
def test_the_budget_is_spent_on_armed_units_spread_clear_of_harm_and_facing_the_enemy(budget):
    setup = market(budget, bodies=(Celestial("p", "planet", spot("1705")),), mines=(Mine("m", spot("2105")),))
    units, plan = buy(setup, "Blue", Random(budget)), setup.scenario.map
    with_purchase(setup, "Blue", units)
    assert budget - 11 < cost(setup, units) <= budget
    assert "hts-shuttle" not in {unit.design for unit in units}
    hexes = [plan.place(unit.at).hex for unit in units]
    assert all(one.distance(other) >= 2 for one, other in combinations([*hexes, plan.place(spot("2105")).hex], 2))
    assert all(unit.facing in (2, 3, 4) and unit.at.level == 0 for unit in units)


def test_a_small_zone_above_level_0_takes_the_whole_force():
    setup = market(north=zone("2005", id="Blue", low=3, high=5), options=("altitude",))
    units = buy(setup, "Blue", Random(1))
    assert len(units) > 1
    assert {unit.at for unit in units} == {spot("2005@3")}


def test_buying_for_both_sides_gives_unique_ids_and_names_and_depends_on_the_seed_alone():
    bought = buy_for(market(), ["Blue", "Gold"], 4)
    units = [unit for _, unit in bought.scenario.placements()]
    assert len({unit.id for unit in units}) == len({unit.name for unit in units}) == len(units)
    assert bought == buy_for(market(), ["Blue", "Gold"], 4)
    assert (still_to_buy(bought), still_to_buy(buy_for(market(), ["Gold"], 4))) == ([], ["Blue"])


def test_a_budget_that_buys_nothing_is_refused():
    with pytest.raises(Refusal, match="can buy nothing"):
        buy_for(market(3), ["Blue"], 1)


def test_a_match_buys_for_its_sides():
    assert play_out(market(25), 1, ["captain", "captain"]).journal.battle_after().outcome is not None
