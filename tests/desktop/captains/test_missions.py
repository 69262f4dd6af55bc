from dataclasses import replace
from types import SimpleNamespace

import pytest

from desktop.battle.table_orders import FellBack
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.rules.impulse import events
from desktop.rules.impulse.goals import progress
from desktop.scenario.maps import EDGES, Celestial, Map, Mine
from desktop.scenario.scenario import Goal, Side
from desktop.space.grid import Grid
from tests.desktop.rules.impulse.painting import area, melee, zone
from tests.support import HARROW, MERIDIAN, Fight, arena, spot, unit

GRIDS = [Grid(shape, stagger) for shape in ("flat", "pointy") for stagger in ("odd", "even")]
BYSTANDER = unit("b", "hts-shuttle", "4002", speed=0)
on_every_grid = pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: f"{grid.shape} {grid.stagger}")


def played(setup, captains=("Blue",), seed=1):
    """The sides that have no captain sit still."""
    game = Fight(setup, seed)
    idle = SimpleNamespace(choose=game.battle.rules.safe_order)
    for _ in fight(game.battle, {s.name: Captain() if s.name in captains else idle for s in setup.scenario.sides}):
        pass
    assert not game.events(FellBack)
    assert not [event for event in game.events(events.LeftPlay) if "crashes" in event.cause]
    return game


def achieved(game, side="Blue"):
    return {state for _, state in progress(game.book, game.world, side)} == {"met"}


@on_every_grid
def test_it_takes_a_convoy_round_a_planet_and_a_mine_to_its_zone(grid):
    hex_map = Map(
        grid=grid,
        areas=(zone("3014-3216"),),
        bodies=(Celestial("planet", "planet", spot("1515")),),
        mines=(Mine("mine", spot("2415")),),
    )
    convoy = unit("a", "hts-shuttle", "0815", "E", speed=4)
    game = played(arena(convoy, BYSTANDER, hex_map=hex_map, goals=(Goal("escort", zone="zone", turn=7),)))
    assert achieved(game)
    assert not game.events(events.MineTried)


def test_it_climbs_to_a_zone_above():
    hex_map = Map(areas=(zone("2010-2111", low=6, high=7),))
    goals = (Goal("escort", zone="zone", turn=2),)
    assert achieved(played(arena(unit("a", "viper", "2020"), BYSTANDER, ("altitude",), hex_map=hex_map, goals=goals)))


def test_a_guard_stays_with_the_convoy_while_the_enemy_is_far():
    blue = [unit("a", "hts-shuttle", "0528", "B", speed=4), unit("guard", "viper", "0526", "B")]
    goals = (Goal("escort", units=("a",), zone="zone"),)
    game = played(arena(blue, BYSTANDER, hex_map=Map(areas=(zone("2526-2729"),)), goals=goals))
    assert achieved(game)
    assert game.book.range(game["a"].place, game["guard"].place) <= 6


def test_a_guard_goes_for_the_enemy_that_threatens_the_convoy():
    blue = [unit("a", "hts-shuttle", "0528", "B", speed=4), unit("guard", "viper", "1515")]
    gold = [unit("far", "shuttle", "2005", speed=0), unit("near", "shuttle", "1128", speed=0)]
    goals = (Goal("escort", units=("a",), zone="zone", turn=3),)
    game = played(arena(blue, gold, hex_map=Map(areas=(zone("2526-2729"),)), turn_limit=3, goals=goals))
    assert next(e.shot.target for e in game.events(events.Fired) if e.shot.unit == "guard") == "near"


@pytest.mark.parametrize(("grid", "edge"), [(grid, edge) for grid in GRIDS for edge in EDGES])
def test_it_escapes_by_the_allowed_edge(grid, edge):
    blue = Side("Blue", (unit("a", MERIDIAN, "1020"),), (Goal("escape", turn=4),), exit_edges=(edge,))
    game = played(melee(blue, Side("Gold", (replace(BYSTANDER, arrives=10),)), hex_map=Map(grid=grid)))
    assert achieved(game)
    assert f"a leaves by the {edge} edge" in game.log()


@pytest.mark.parametrize(
    ("hex_map", "zone_id"),
    [
        (Map(floating=True), None),
        (Map(areas=(zone("2029-2230"),)), "zone"),
        (Map(areas=(zone("2012-2416"),)), "zone"),
        (Map(floating=True, areas=(zone("2012-2416"),)), "zone"),
    ],
    ids=["floating", "from a zone on the edge", "from a zone inland", "from a zone on a floating map"],
)
@pytest.mark.parametrize("design", ["viper", MERIDIAN])
def test_it_escapes_from_where_it_must(hex_map, zone_id, design):
    goals = (Goal("escape", zone=zone_id, turn=5),)
    assert achieved(played(arena(unit("a", design, "0810"), BYSTANDER, hex_map=hex_map, goals=goals)))


@on_every_grid
@pytest.mark.parametrize("design", ["viper", MERIDIAN])
def test_it_goes_to_a_single_hex_and_stays(grid, design):
    hex_map, goals = Map(grid=grid, areas=(zone("2520"),)), (Goal("hold", zone="zone", turn=4),)
    game = played(arena(unit("a", design, "0810"), BYSTANDER, hex_map=hex_map, goals=goals))
    assert achieved(game)
    assert game.events(events.Moved)[-1].time.turn < 4


def test_it_clears_the_zone_that_it_must_hold():
    hex_map, goals = Map(areas=(zone("2014-2418"),)), (Goal("hold", zone="zone", turn=6),)
    gold = [BYSTANDER, unit("squatter", "shuttle", "2216", speed=0)]
    game = played(arena(unit("a", MERIDIAN, "0820", "B"), gold, hex_map=hex_map, goals=goals))
    assert achieved(game)
    assert game["squatter"].gone


@pytest.mark.parametrize("floating", [False, True])
def test_it_keeps_clear_to_survive_without_leaving(floating):
    blue = Side("Blue", (unit("a", "viper", "2015"),), (Goal("survive"),))
    gold = Side("Gold", (unit("b", "shuttle", "2005", "D", speed=6),), (Goal("destroy"),))
    game = played(melee(blue, gold, hex_map=Map(floating=floating), turn_limit=5), ("Blue", "Gold"))
    assert (game.battle.outcome.winner, game.battle.time) == ("Blue", (5, 32))
    assert not game["a"].sheet.internally_damaged


@pytest.mark.parametrize("goal", [Goal("destroy", units=("prize",)), Goal("points", 3, ("prize",))], ids=str)
def test_it_passes_a_near_enemy_for_the_one_that_counts(goal):
    gold = [unit("decoy", "hts-shuttle", "0512", speed=0), unit("prize", "hts-shuttle", "3020", speed=0)]
    game = played(arena(unit("a", MERIDIAN, "1028"), gold, goals=(goal,)))
    assert achieved(game)
    assert game["decoy"].active


def test_it_goes_for_the_enemys_convoy():
    ships = unit("decoy", "hts-shuttle", "0510", speed=0), unit("cargo", "hts-shuttle", "3020", speed=0)
    gold = Side("Gold", ships, (Goal("escort", units=("cargo",), zone="zone"),))
    blue = Side("Blue", (unit("a", "viper", "1022"),))
    game = played(melee(blue, gold, hex_map=Map(areas=(zone("4101"),)), turn_limit=3))
    assert game.events(events.Fired)[0].shot.target == "cargo"


def test_it_fights_first_when_it_must_destroy_and_then_escape():
    gold = [BYSTANDER, unit("prize", "hts-shuttle", "2015", speed=0)]
    goals = Goal("escape"), Goal("destroy", units=("prize",))
    assert achieved(played(arena(unit("a", MERIDIAN, "2029"), gold, goals=goals)))


def test_it_follows_waypoints_in_order():
    ship = unit("a", MERIDIAN, "0525", waypoints=tuple(map(spot, ("2025", "2010", "0202"))))
    game = played(arena(ship, replace(BYSTANDER, at=spot("4028")), turn_limit=7))
    assert [event.waypoint for event in game.events(events.WaypointReached)] == [0, 1, 2]


def test_it_goes_round_asteroids_to_the_enemy():
    hex_map = Map(areas=(area("asteroids", "1808-2222"),))
    game = played(arena(unit("a", MERIDIAN, "0515", "B"), unit("b", "shuttle", "3515", speed=0), hex_map=hex_map))
    assert game.battle.outcome.winner == "Blue"
    assert not game.events(events.AsteroidsRolled)


def test_it_slows_to_cross_asteroids_that_it_cannot_go_round():
    hex_map, goals = Map(areas=(area("asteroids", "1501-1930"), zone("2514-2616"))), (Goal("escort", zone="zone"),)
    game = played(arena(unit("a", "viper", "0815", "B"), BYSTANDER, hex_map=hex_map, goals=goals))
    assert achieved(game)
    assert not game.events(events.AsteroidsRolled)


@pytest.mark.parametrize("hex_map", [*(Map(grid=grid) for grid in GRIDS[1:]), Map(grid=GRIDS[2], floating=True)])
def test_captains_close_and_stay_on_any_map(hex_map):
    setup = arena(unit("a", HARROW, "0303", "F"), unit("b", MERIDIAN, "3927", "C"), hex_map=hex_map, turn_limit=4)
    game = played(setup, ("Blue", "Gold"))
    assert {event.shot.unit for event in game.events(events.Fired)} == {"a", "b"}
    assert all(game[event.unit].crippled for event in game.events(events.LeftPlay) if "edge" in event.cause)


def test_six_sides_in_three_alliances_fight_only_their_enemies():
    starts = ("1005", "1205", "3005", "3205", "2025", "2225")
    sides = [Side(f"S{n}", (unit(f"u{n}", "viper", at),), alliance=f"T{n // 2}") for n, at in enumerate(starts)]
    game = played(melee(*sides, turn_limit=3), [side.name for side in sides])
    shots = [(int(e.shot.unit[1]) // 2, int(e.shot.target[1]) // 2) for e in game.events(events.Fired)]
    assert shots and all(firer != target for firer, target in shots)
    assert [score.team for score in game.battle.outcome.scores] == ["T0", "T1", "T2"]
