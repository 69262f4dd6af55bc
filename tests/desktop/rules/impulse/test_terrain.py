from dataclasses import replace
from itertools import pairwise, product

import pytest

from desktop.battle.table_orders import EnterDice, RollDecision, UseOwnDice
from desktop.rules.common.hex_space import asteroids_between
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.course import plot_course, track
from desktop.rules.impulse.movement import Helm
from desktop.rules.impulse.narration import explain
from desktop.rules.impulse.solutions import solution
from desktop.rules.impulse.terrain import asteroid_damage
from desktop.rules.impulse.world import Breaks, Flight, Manoeuvre, Status
from desktop.scenario.maps import Map, Mine
from desktop.space.altitude import Place
from desktop.space.grid import Grid
from desktop.space.hexes import Hex
from desktop.space.line_of_fire import stretches
from tests.desktop.rules.impulse.painting import area
from tests.support import MERIDIAN, POWERED, Fight, arena, spot, unit

AHEAD = Manoeuvre.AHEAD
FULL = (28, 24, 20, 18, 20, 24)


def flying(*areas, mines=(), design=MERIDIAN, speed=16, at="2020", others=(), lines=POWERED, grid=None):
    """Blue's `a` flies up the map, far from Gold's `b`."""
    hex_map = Map(areas=areas, mines=tuple(mines), grid=grid or Grid())
    blue = [unit("a", design, at, speed=speed), *others]
    fight = Fight(arena(blue, unit("b", MERIDIAN, "4002"), ("altitude",), hex_map=hex_map))
    forms = {other.id: POWERED for other in others if other.design == MERIDIAN}
    own = (lines if design == MERIDIAN else {}) | {"movement": speed * fight["a"].design.movement_cost}
    return fight.allocate(a=own, **forms)


def step(fight, *dice, manoeuvre=AHEAD):
    fight.until_move("a")
    if dice:
        fight.dice(*dice)
    fight.move("a", manoeuvre)
    return fight


def log(fight):
    return fight.log().replace(" (set by the game master)", "")


def landed(fight):
    return [(event.unit, event.shield, event.damage) for event in fight.events(events.VolleyLanded)]


def mine(at, size="small", id="mine"):
    return Mine(id, spot(at), size)


@pytest.mark.parametrize(
    ("speeds", "row"),
    [
        ((1, 6), (0, 0, 0, 0, 0, 0)),
        ((7, 14), (0, 0, 0, 2, 6, 10)),
        ((15, 25), (0, 0, 3, 6, 10, 15)),
        ((26, 31), (0, 5, 10, 15, 20, 30)),
    ],
)
def test_the_asteroid_table_and_one_off_the_die_if_nimble(speeds, row):
    fight = flying(area("asteroids", "0101"), others=[unit("v", "viper", "1010")])
    for speed in speeds:
        assert asteroid_damage(fight.book, fight["a"], speed) == row
        assert asteroid_damage(fight.book, fight["v"], speed) == (0, *row[:5])


def test_each_asteroid_hex_entered_strikes_the_leading_shield():
    fight = flying(area("asteroids", "2018-2020"))
    for face in (5, 3, 6):
        step(fight, face)
    assert landed(fight) == [("a", 1, 10), ("a", 1, 3)]
    assert "a meets asteroids in 2019 at speed 16: rolls 5, struck on 3 or more: 10 damage." in log(fight)


def test_the_log_names_the_nimble_modifier_and_the_hex_as_the_map_does():
    fight = flying(area("asteroids", "2019"), design="viper", speed=12, grid=Grid(numbering="letter and row"))
    assert "in T19 at speed 12: rolls 4 (-1 nimble), struck on 4 or more: no damage." in log(step(fight, 4))


@pytest.mark.parametrize(("at", "speed", "rolls"), [("2020@2", 16, 1), ("2020@3", 16, 0), ("2020", 6, 0)])
def test_asteroids_are_rolled_for_only_within_their_span_and_above_speed_6(at, speed, rolls):
    fight = step(flying(area("asteroids", "2019", low=-2, high=2), at=at, speed=speed))
    assert len(fight.events(events.AsteroidsRolled)) == rolls


def test_terrain_damage_lands_after_all_movement_and_as_one_volley():
    fight = flying(area("asteroids", "2019"), mines=[mine("2018")], others=[unit("v", "viper", "1010")])
    fight.change("v", speed=16)
    step(fight, 4).move("v", AHEAD)
    kinds = [type(event) for event in fight.battle.events if event.time.impulse == 2]
    assert kinds[1:4] == [events.Moved, events.Moved, events.AsteroidsRolled]
    assert landed(fight) == [("a", 1, 6 + 10)]


@pytest.mark.parametrize(
    ("start", "end", "blocks", "span", "count"),
    [
        ("2020", "2010", ["2013-2015"], {}, 3),
        ("2020", "2010", ["2020", "2010", "2009", "2115"], {}, 2),
        ("2020", "2020", ["2020"], {}, 1),
        ("0102", "0302", ["0201"], {}, 1),
        ("0102", "0302", ["0201", "0202"], {}, 1),
        ("2020@3", "2010@3", ["2013-2015"], {"low": -2, "high": 2}, 0),
        # Climbing a level a hex, the line is at level 5 in 2015 and only touches it in the hexes on either side.
        ("2020", "2010@10", ["2010-2020"], {"low": 5, "high": 5}, 1),
        ("2020@-4", "2020@4", ["2020"], {"low": 0, "high": 1}, 1),
    ],
)
def test_asteroid_hexes_on_the_line_of_fire(start, end, blocks, span, count):
    book, ends = flying(area("asteroids", *blocks, **span)).book, (Place.named(start), Place.named(end))
    assert asteroids_between(book.map, *ends) == asteroids_between(book.map, *ends[::-1]) == count


def test_the_line_is_unbroken_and_the_same_from_either_end():
    start = Place(Hex(0, 0), 1)
    for q, r, level in product(range(-6, 7), range(-6, 7), (1, 4)):
        line = list(stretches(start, end := Place(Hex(q, r), level)))
        assert line == list(stretches(end, start))[::-1]
        assert (line[0].hexes, line[-1].hexes) == ((start.hex,), (end.hex,))
        assert all(a.hexes[0].distance(b.hexes[0]) == 1 for a, b in pairwise(line))


def test_asteroids_and_a_nebula_are_named_ecm():
    fight = flying(area("asteroids", "4004-4006"), area("nebula", "4002"), at="4010")
    there, back = solution(fight.book, fight["a"], fight["b"]), solution(fight.book, fight["b"], fight["a"])
    assert explain(there)[1] == "3 asteroids + 9 nebula against 0 ECCM: +3 on the die"
    assert (back.ecm, back.shift) == ((("asteroids", 3),), 1)


def test_a_nebula_holds_shields_at_minimum_until_the_ship_leaves():
    fight = step(flying(area("nebula", "2017-2019"), area("asteroids", "2018")))
    assert fight["a"].shields_up == (5,) * 6
    assert step(step(fight, 3))["a"].shields_up == (2, 5, 5, 5, 5, 5)
    assert step(fight)["a"].shields_up == (25, *FULL[1:])
    assert [event.inside for event in fight.events(events.NebulaCrossed)] == [True, False]


@pytest.mark.parametrize(
    ("at", "paid", "inside", "outside"),
    [
        ("2020", 2, (5,) * 6, FULL),
        ("2020", 1, (5,) * 6, (5,) * 6),
        ("2020", 0, (0,) * 6, (0,) * 6),
        ("2020@2", 2, FULL, FULL),
    ],
)
def test_a_turn_that_starts_in_a_nebula(at, paid, inside, outside):
    fight = flying(area("nebula", "2020", low=-1, high=1), at=at, lines={"shields": paid})
    assert fight["a"].shields_up == inside
    assert step(fight)["a"].shields_up == outside


def test_the_game_master_can_put_a_ship_in_a_nebula():
    fight = flying(area("nebula", "1010"))
    fight.battle.apply(orders.OverridePosition("a", Place.named("1010"), 0))
    assert fight["a"].shields_up == (5,) * 6


@pytest.mark.parametrize(
    ("speed", "face", "set_off"),
    [(4, 3, True), (4, 4, False), (1, 1, True), (1, 2, False), (6, 6, False), (7, 6, True)],
)
def test_a_mine_goes_off_under_the_speed_or_on_a_1(speed, face, set_off):
    fight = step(flying(mines=[mine("2018")], speed=speed), face)
    assert (fight.world.spent_mines, landed(fight)) == ((("mine",), [("a", 1, 10)]) if set_off else ((), []))


def test_an_erratic_unit_always_sets_a_mine_off():
    fight = flying(mines=[mine("2018")], speed=2, lines=POWERED | {"erratic": 6})
    fight.battle.apply(orders.SetErratic("a", True), "Blue")
    assert "small mine at 2018 flying erratically, which always sets it off" in step(fight, 6).log()


def test_each_move_in_the_zone_is_rolled_for_and_a_mine_goes_off_once():
    fight = flying(mines=[mine("2018")], speed=4)
    for face in (6, 1, 1):
        step(fight, face)
    assert [event.set_off for event in fight.events(events.MineTried)] == [False, True]
    assert landed(fight) == [("a", 1, 10)]
    assert "at speed 4: rolls 6, setting it off on 3 or under. It stays quiet." in log(fight)


@pytest.mark.parametrize(("level", "set_off"), [(-2, False), (-1, True), (1, True), (2, False)])
def test_the_zone_reaches_one_level_up_and_down(level, set_off):
    assert bool(step(flying(mines=[mine(f"2018@{level}")])).world.spent_mines) is set_off


def test_a_mine_strikes_all_in_its_zone_on_the_shield_facing_it():
    others = [unit(name, MERIDIAN, at) for name, at in (("beyond", "2017"), ("beside", "2119"), ("clear", "2016"))]
    fight = step(flying(mines=[mine("2018", "large")], others=others))
    assert landed(fight) == [("a", 1, 35), ("beyond", 4, 35), ("beside", 6, 35)]
    assert fight.events(events.VolleyLanded)[0].internals == 35 - 28


def test_a_mine_destroys_any_small_craft():
    fight = step(flying(mines=[mine("2018")], others=[unit("hts", "hts-shuttle", "2017", speed=0)]))
    assert fight["hts"].status is Status.DESTROYED
    assert ("hts", None, 10) in landed(fight)


def test_typed_in_dice_are_asked_for_one_at_a_time():
    fight = flying(area("asteroids", "2019"), mines=[mine("2019@1"), mine("2018", id="other")], speed=7)
    fight.until_move("a")
    fight.battle.apply(UseOwnDice(True))
    fight.move("a", AHEAD)
    for purpose, face in (("asteroids for a", 5), ("which shield of a", 3)):
        assert isinstance(decision := fight.battle.pending(), RollDecision)
        assert (decision.count, purpose in decision.purpose) == (1, True)
        fight.battle.apply(EnterDice((face,)))
    assert landed(fight) == [("a", 1, 6 + 10), ("a", 3, 10)]


def test_risk_is_the_damage_to_expect():
    fight = flying(area("asteroids", "1010"), mines=[mine("3010", "large")])

    def risk(at, speed, spent=()):
        return Helm(fight.book, replace(fight.world, spent_mines=spent), fight["a"], speed).risk(
            Flight(*Place.named(at), 0)
        )

    assert [risk("1010", speed) for speed in (6, 10, 20)] == [0, 18 / 6, 34 / 6]
    assert [risk("3011", 4), risk("3011", 20), risk("3012", 20), risk("3011", 20, ["mine"])] == [17.5, 35, 0, 0]


def test_a_plotted_course_goes_round_danger_but_through_it_if_it_must():
    for field, crosses in ((area("asteroids", "1813-2215"), False), (area("asteroids", "0113-4215"), True)):
        fight = flying(field, mines=[mine("2009")], at="2022")
        helm, start = Helm(fight.book, fight.world, fight["a"]), fight["a"].flight
        flown = track(start, plot_course(helm, start, Place.named("2004")))
        assert flown[-1].place == Place.named("2004")
        assert any(map(helm.risk, flown)) is crosses


def test_a_coasting_unit_is_asked_before_it_first_enters_each_danger():
    fight = flying(area("asteroids", "2013-2016"), mines=[mine("2012")], speed=10)
    fight.battle.apply(orders.SetBreaks(Breaks(None, None, False)), "Blue")
    fight.dice(1, 1, 1, 1)
    asked = []
    while not fight.world.spent_mines:
        if isinstance(decision := fight.battle.pending(), orders.MoveDecision):
            asked.append(fight["a"].flight.hex.name)
        fight.battle.apply(orders.Fire() if isinstance(decision, orders.FireDecision) else orders.Advance())
    assert asked == ["2020", "2017", "2014"]
