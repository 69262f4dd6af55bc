from dataclasses import replace

import pytest

from desktop.battle.battle import check_setup
from desktop.battle.rule_set import RULE_SETS
from desktop.errors import Refusal
from desktop.lab import keeping, matchups
from desktop.lab.balancing import Attempt, best, conclusion, dials, evened, search
from desktop.lab.forces import with_number
from desktop.lab.runs import Run
from desktop.lab.trials import Failure, Trial, fight_trial
from desktop.scenario.editing import with_map, with_side
from desktop.scenario.maps import Area, Map
from desktop.scenario.scenario import Goal
from desktop.space.cells import Cells
from tests.desktop.lab.stand_ins import by_numbers, rigged
from tests.support import DESIGNS, SCENARIOS, arena, setup_of, stock, unit

DUEL = SCENARIOS["fighter-duel"]


def tried(setup, dial, fight):
    steps = search(Run(setup, ("captain", "captain"), 20, 1), dial, fight)
    return [step for step in steps if isinstance(step, Attempt)]


def with_budget(budget):
    scenario = with_map(DUEL, areas=(Area("zone", "deployment", Cells.block(4, 4)),))
    return setup_of(with_side(scenario, 0, units=(), budget=budget, zone="zone", may_buy=("viper", "early-raider")))


def test_the_search_finds_the_number_that_makes_it_even_in_a_few_tries():
    setup = setup_of(replace(DUEL, lopsided="A lesson."))
    (dial,) = dials(setup, "Gold")
    attempts = tried(setup, dial, by_numbers(5))
    assert [each.value for each in attempts] == [1, 2, 4, 8, 6, 5]
    assert conclusion(dial, attempts).startswith("It is even at 5, in place of 1: Gold scores 50.0%")
    scenario = evened(best(attempts)).scenario
    assert (len(scenario.side("Gold").units), scenario.side("Blue"), scenario.lopsided) == (5, DUEL.sides[0], "")


@pytest.mark.parametrize("start", [20, 70, 300])
def test_a_budget_is_found_from_either_side(start):
    setup = with_budget(start)
    (dial,) = dials(setup, "Blue")
    attempts = tried(setup, dial, rigged(lambda setup: min(1, setup.scenario.sides[0].budget / 140)))
    assert 60 <= best(attempts).setup.scenario.sides[0].budget <= 80
    assert len(attempts) <= (1 if start == 70 else 7)


def test_a_budget_is_spent_before_each_battle():
    setup = with_budget(16)
    setup = replace(setup, scenario=replace(setup.scenario, turn_limit=1))
    bought = [each.name for each in fight_trial(setup, Trial(1, 3, ("random",) * 2)).units if each.side == "Blue"]
    assert len(bought) == 2, "two early Raiders at 8 spend more of it than one Viper at 14"


def test_the_search_says_when_nothing_helps_and_stops_where_the_map_is_full():
    setup = arena(unit("a", "viper", "0101"), unit("b", "viper", "0202"), hex_map=Map(columns=2, rows=2))
    (dial,) = dials(setup, "Blue")
    attempts = tried(setup, dial, rigged(lambda _: 0.1))
    assert [each.value for each in attempts] == [1, 2, 3]
    assert conclusion(dial, attempts).startswith("No value makes it even")


def test_a_failed_battle_ends_the_search_with_its_seed():
    setup = stock("fighter-duel")
    with pytest.raises(Refusal, match=r"Number of units 1: Battle 1 \(seed \d+\) failed: it died"):
        tried(setup, dials(setup, "Blue")[0], lambda _, trials: (Failure(each, "it died") for each in trials))


def test_units_that_goals_name_are_neither_taken_away_nor_copied():
    ships = [unit("escort", "viper", "0505"), unit("prize", "shuttle", "0507", speed=4), unit("wing", "viper", "0509")]
    setup = arena(ships, unit("b", "viper", "3007"), goals=(Goal("survive", units=("prize",)),))
    assert [(d.key, d.first, d.values[0]) for d in dials(setup, "Blue")] == [
        ("units", 3, 1),
        ("viper", 2, 0),
        ("shuttle", 1, 1),
    ]
    assert [each.id for each in with_number(setup, "Blue", None, 1).scenario.sides[0].units] == ["prize"]
    added = with_number(setup, "Blue", None, 5).scenario.sides[0].units[3:]
    assert [(each.name, each.design, each.at.x) for each in added] == [("escort 2", "viper", 5), ("wing 2", "viper", 5)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_under_every_rule_set_a_side_can_grow_and_a_design_can_meet_itself(rules, library):
    setup = setup_of(next(each for each in SCENARIOS.values() if each.rules == rules))
    side = setup.scenario.sides[1]
    grown = with_number(setup, side.name, None, len(side.units) + 2)
    check_setup(grown)
    assert len(set(grown.unit_names.values())) == len(setup.unit_names) + 2
    design = setup.designs[side.units[0].design]
    assert design.id in [each.id for each in matchups.opponents(library, rules)]
    halved = matchups.matchup(library, design, design.id, rules).at_price(design.points // 2)
    assert [len(each.units) for each in halved.scenario.sides] == [2, 1]


def test_a_price_is_read_off_from_the_numbers_that_make_an_even_fight(library):
    matchup = matchups.matchup(library, replace(DESIGNS["viper"], points=10), "early-raider", "impulse")
    unit_price = matchup.opponent.points
    assert [matchup.odds(price) for price in (unit_price, 3 * unit_price, 1.5 * unit_price)] == [(1, 1), (1, 3), (2, 3)]

    def price(fight):
        return matchups.suggested_price(tried(matchup.at_price(10), matchup.dial, fight))

    assert price(by_numbers(3)) == 3 * unit_price
    assert 3.3 * unit_price <= price(by_numbers(3.5)) <= 3.7 * unit_price
    assert price(rigged(lambda _: 0)) is None
    copy = keeping.repriced(library, "viper", 99)
    stored = library.designs.find([copy.id, "viper"])
    assert (stored[copy.id].points, stored["viper"].points) == (99, DESIGNS["viper"].points)
