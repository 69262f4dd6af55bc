from dataclasses import replace
from math import dist, sqrt

import pytest

from desktop.battle.battle import Battle
from desktop.captains.levels import Captain
from desktop.play.papers.chase import record_of
from desktop.play.papers.dossier import Dossier
from desktop.play.papers.job import Part
from desktop.play.papers.report import report
from desktop.rules.chase import codes
from desktop.rules.chase.world import Damage, Ship
from desktop.rules.dogfight.events import Moved
from ship_sheets.craft import Character
from ship_sheets.craft_templates import CRAFT_TEMPLATES, WEAPONS
from tests.support import DESIGNS, SCENARIOS, TABLES, stock
from tests.ui.test_printing import HOSTILE, PAPERS, printed  # noqa: F401

pytestmark = pytest.mark.usefixtures("qapp")
CHASE = next(name for name in SCENARIOS if stock(name).scenario.rules == "chase")
BOMBER = CRAFT_TEMPLATES["Bomber"]
GIANT = replace(
    BOMBER,
    name=HOSTILE,
    weapons=tuple(replace(WEAPONS["Missiles"], name=f"Rack{n}", count=3) for n in range(50)),
    crew=(Character(), *(Character(f"Hand{n}x", "spare", character_points=2) for n in range(60))),
)


def played(scenario, rounds, seed=3):
    battle = Battle.start(stock(scenario), seed=seed)
    while (decision := battle.pending()) and battle.time.turn <= rounds:
        battle.apply(Captain().choose(battle.view(decision.side), decision))
    return battle


@pytest.mark.parametrize("paper", PAPERS)
def test_a_huge_craft_runs_over_pages_with_nothing_missing(printed, paper):  # noqa: F811
    pdf = printed(Dossier.of_designs([GIANT], TABLES["dogfight"]), Part.SHEETS, paper=paper)
    assert len(pdf.pages) > 1 and pdf.least_margin() >= 10 and HOSTILE in pdf.text
    assert all(f"Rack{n} " in pdf.text for n in range(50)) and all(f"Hand{n}x" in pdf.text for n in range(60))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("scenario", "own", "foreign"),
    [("three-on-one", "Turns to the left", "Range tracks"), (CHASE, "Gunnery 15", "Turns to")],
)
def test_a_scenario_prints_all_its_own_parts(printed, scenario, own, foreign, paper):  # noqa: F811
    setup = stock(scenario)
    pdf = printed(Dossier.of_forces(setup), *(part for part in Part if part is not Part.RANGE_CHART), paper=paper)
    assert all(words in pdf.text for words in (own, "20 mm", "Rule tables", *setup.unit_names.values()))
    assert foreign not in pdf.text and "Impulse" not in pdf.text and pdf.least_margin() >= 10


def test_turn_templates_are_at_the_maps_scale(printed):  # noqa: F811
    pdf = printed(Dossier.of_forces(stock("three-on-one")), Part.TURN_TEMPLATES)
    sizes = [size for _, _, size in pdf.paths(1)]
    # Half circles of 1 to 3 inches. The chart's 90° turn of radius 5 takes 9 and adds 10.
    assert all(min(dist(size, (50.8 * radius, 25.4 * radius)) for size in sizes) < 0.2 for radius in (1, 2, 3))
    assert "r5, 90°: 9, +10" in pdf.text


@pytest.mark.parametrize("scenario", ["three-on-one", CHASE])
def test_a_half_made_scenario_prints_the_craft_that_it_has(scenario):
    setup = stock(scenario)
    first, other = setup.scenario.sides
    odd = replace(other, units=(replace(other.units[0], speed=9, against="nobody"),))
    lost = replace(first, units=(replace(first.units[0], design="gone"),))
    dossier = Dossier.of_forces(replace(setup, scenario=replace(setup.scenario, sides=(lost, odd))))
    assert [unit.name for unit in dossier.units if unit.side] == [other.units[0].name]


def test_craft_that_a_side_may_buy_are_printed():
    setup = stock("three-on-one")
    first, other = setup.scenario.sides
    scenario = replace(setup.scenario, sides=(replace(first, budget=99, may_buy=(BOMBER.id,)), other))
    dossier = Dossier.of_forces(replace(setup, scenario=scenario, designs={**setup.designs, BOMBER.id: BOMBER}))
    assert [unit.card.record.craft for unit in dossier.units if not unit.side] == [BOMBER]


def test_ships_and_craft_print_together(printed):  # noqa: F811
    text = printed([DESIGNS["viper"], BOMBER], Part.SHEETS).text
    assert "Turn mode" in text and "Lost moves" in text


def test_a_dogfights_report_has_sheets_and_curved_courses():
    # The first in which all four craft fly a second round.
    battles = (played("three-on-one", 2, seed) for seed in range(40))
    battle = next(
        b for b in battles if len({e.unit for e in b.events if isinstance(e, Moved) and e.time.turn == 2}) == 4
    )
    page, dossier = report(battle, None, HOSTILE, {}), Dossier.of_battle(battle, None)
    assert page.count('<figure class="record">') == 4 and "<h3>Round 2</h3>" in page and "<b>&" not in page
    assert "impulse" not in page and "The courses flown" in page
    for course, ship in zip(dossier.courses, battle.state.world.ships.values(), strict=True):
        starts = [(e.start.x, e.start.y) for e in battle.events if isinstance(e, Moved) and e.unit == ship.id]
        assert (course.points[0], course.points[-1], course.turns[2]) == (starts[0], ship.pose[:2], starts[1])
        assert max(map(dist, course.points, course.points[1:])) < 2 * sqrt(2)


def test_a_chases_report_has_sheets_and_ranges():
    page = report(Battle.start(stock(CHASE), seed=3), None, "", {})
    assert "range from" in page and 'class="record"' in page and "Courses" not in page


@pytest.mark.parametrize(
    "damage",
    [
        Damage("heavy"),
        Damage(shields_lost=1, ionized=True),
        Damage("severe", 1, ("drives", "hyperdrive")),
        Damage("severe", 0, ("thrusters", "shields"), ("1",)),
        Damage("dead in space"),
    ],
)
def test_a_chases_sheet_shows_what_the_referee_would_roll(damage):
    ship = Ship("a", "A", "Blue", CRAFT_TEMPLATES["Light freighter"], damage=damage)
    now = {name: code.now for name, code in record_of(ship).codes().items()}
    rolled = codes.speed_code(ship), codes.maneuver_code(ship), codes.shield_code(ship)
    assert (now["Speed"], now["Maneuver"], now["Shields"]) == rolled
    assert record_of(ship).condition.disabled == damage.guns_out
