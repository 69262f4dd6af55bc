from dataclasses import replace
from fractions import Fraction

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.geometry import shields_struck
from desktop.rules.impulse.gunnery import aim
from desktop.rules.impulse.solutions import solution
from desktop.rules.impulse.world import Manoeuvre, Shot, Status
from ship_sheets.sheet import Sheet
from tests.support import DESIGNS, HARROW, MERIDIAN, POWERED, Fight, arena, lost, map_with, unit


def facing_off(design, distance, lines=None, target=MERIDIAN, target_lines=None, **scenario):
    """`a` has `b` dead ahead, bow to bow. Both stand still, and `a` always has lock-on."""
    a = unit("a", design, "2030", readiness="armed", speed=6)
    b = unit("b", target, f"20{30 - distance:02}", "D", speed=6)
    fight = Fight(arena(a, b, **scenario))
    fight.dice(1)
    power = {name: POWERED if DESIGNS.get(name, DESIGNS[MERIDIAN]).kind == "ship" else {} for name in (design, target)}
    fight.allocate(a=power[design] | (lines or {}), b=power[target] | (target_lines or {}))
    fight.battle.state = replace(fight.battle.state, dice=replace(fight.battle.state.dice, given=()))
    return fight


def aimed(fight, mount, mode="standard"):
    return aim(fight.book, fight.world, Shot("a", mount, "b", mode))


def test_published_effective_range():
    design = replace(DESIGNS[MERIDIAN], id="worn", tracks={**DESIGNS[MERIDIAN].tracks, "scanner": (3, 5)})
    fight = facing_off("worn", 3, designs=[design])
    fight.change("a", lock_on=False)
    assert aimed(fight, "1").solution.effective_range == 9


def test_published_phaser_shift():
    fight = facing_off(MERIDIAN, 3, target_lines={"ecm": 5})
    fight.change("b", erratic=True)
    fight.fire("a", "b", "1", dice=(4,))
    assert fight.events(events.Fired)[0].damage == 2
    assert "5 target's ECM + 4 target is erratic against 0 ECCM: +3" in fight.log()
    assert "rolls 4 (set by the game master) + 3 = 7, read as 6 and 1 column right: 2 damage" in fight.log()


@pytest.mark.parametrize(
    ("design", "mount", "mode", "distance", "lines", "by_face"),
    [
        (MERIDIAN, "1", "standard", 1, {}, (8, 7, 5, 4, 4, 4)),
        (MERIDIAN, "1", "standard", 8, {}, (4, 3, 3, 2, 1, 0)),
        (MERIDIAN, "1", "standard", 26, {}, (1, 1, 0, 0, 0, 0)),
        (MERIDIAN, "1", "low power", 2, {}, (4, 4, 4, 3, 2, 1)),
        (HARROW, "3", "standard", 4, {}, (3, 2, 1, 1, 0, 0)),
        (HARROW, "A", "standard", 1, {"tube_A": 2}, (5, 5, 5, 5, 5, 0)),
        (HARROW, "A", "standard", 16, {"tube_A": 2}, (2, 2, 2, 0, 0, 0)),
        (HARROW, "A", "overload", 8, {"tube_A": 4}, (6, 6, 6, 6, 0, 0)),
        (MERIDIAN, "A", "standard", 2, {"tube_A": 1}, (8, 8, 8, 8, 8, 0)),
        (MERIDIAN, "A", "standard", 13, {"tube_A": 1}, (8, 0, 0, 0, 0, 0)),
        (MERIDIAN, "A", "proximity", 12, {"tube_A": 1}, (4, 4, 4, 4, 0, 0)),
        (MERIDIAN, "A", "overload", 5, {"tube_A": 1.5}, (9, 9, 9, 0, 0, 0)),
        (MERIDIAN, "A", "overload", 1, {"tube_A": 5}, (16,) * 6),
    ],
)
def test_the_weapon_charts(design, mount, mode, distance, lines, by_face):
    odds = aimed(facing_off(design, distance, lines), mount, mode).odds
    assert odds.by_face == by_face
    assert (odds.expected, odds.chance) == (Fraction(sum(by_face), 6), Fraction(6 - by_face.count(0), 6))


@pytest.mark.parametrize("face", range(1, 7))
def test_the_preview_is_what_the_die_then_does(face):
    fight = facing_off(MERIDIAN, 4, {"tube_A": 1}, target_lines={"ecm": 2})
    previews = [aimed(fight, mount).odds.by_face[face - 1] for mount in "A1"]
    assert fight.battle.state.dice.rolled == 0
    fight.fire("a", "b", "A", "1", dice=(face, face))
    assert [event.damage for event in fight.events(events.Fired)] == previews


@pytest.mark.parametrize(
    ("design", "mount", "mode", "distance", "lines", "reason"),
    [
        (MERIDIAN, "A", "standard", 1, {"tube_A": 1}, "no standard shot at range 1"),
        (MERIDIAN, "A", "proximity", 8, {"tube_A": 1}, "no proximity shot"),
        (MERIDIAN, "A", "overload", 9, {"tube_A": 2}, "no overload shot"),
        (MERIDIAN, "A", "standard", 4, {"tube_A": 2}, "not armed for standard"),
        (MERIDIAN, "A", "standard", 4, {}, "not armed"),
        (MERIDIAN, "8", "standard", 4, {}, "outside its RX arc"),
        (MERIDIAN, "1", "standard", 4, {"fire control": 0}, "Fire control"),
        ("viper", "L1", "standard", 2, {}, "not armed"),
        ("viper", "L1", "standard", 2, {"capacitor": 1, "turbos": 1}, "turbos"),
    ],
)
def test_shots_that_are_refused(design, mount, mode, distance, lines, reason):
    with pytest.raises(IllegalOrder, match=reason):
        aimed(facing_off(design, distance, lines), mount, mode)


@pytest.mark.parametrize(("ecm", "eccm", "shift"), [(0, 2, 0), (1, 0, 1), (3, 0, 1), (4, 0, 2), (6, 3, 1), (6, 6, 0)])
def test_ecm_shift(ecm, eccm, shift):
    fight = facing_off(HARROW, 2, {"tube_A": 2, "eccm": eccm}, target_lines={"ecm": ecm})
    assert aimed(fight, "A").odds.chance == Fraction(5 - shift, 6)


def test_small_targets_and_erratic_firers():
    nimble = replace(DESIGNS[HARROW], id="nimble", nimble=True)
    fight = facing_off(MERIDIAN, 5, target="nimble", designs=[nimble])

    def ecm(distance):
        return sum(source.amount for source in solution(fight.book, fight["a"], fight["b"], distance).ecm)

    assert [ecm(distance) for distance in (14, 15, 29, 30)] == [0, 2, 2, 4]
    fight.change("b", erratic=True)
    fight.change("a", erratic=True)
    assert ecm(30) == 8
    fight = facing_off(MERIDIAN, 25, target="viper")
    assert ecm(25) == 0


def test_a_disruptor_hits_by_effective_range_and_harms_by_true_range():
    fight = facing_off(HARROW, 2, {"tube_A": 2})
    fight.change("a", sheet=Sheet(DESIGNS[HARROW], lost(scanner=4)))  # Effective range 6.
    assert aimed(fight, "A").odds.by_face == (4, 4, 4, 4, 0, 0)


def test_lock_on_is_rolled_against_the_sensor_rating():
    for face, locked in ((4, True), (5, False)):
        fight = Fight(arena(unit("a", "raider", "2020"), unit("b", "viper", "2010")))
        fight.dice(face)
        assert fight.allocate(a={"movement": 1})["a"].lock_on is locked


@pytest.mark.parametrize(("energy", "feedback"), [(1.5, 1), (2, 1), (3, 2), (4, 3), (4.5, 4), (5, 4)])
def test_an_overloaded_photon_feeds_back_at_range_one(energy, feedback):
    fight = facing_off(MERIDIAN, 1, {"tube_A": energy})
    fight.fire("a", "b", "A", mode="overload")
    assert fight["a"].sheet.damage.shields == (feedback, 0, 0, 0, 0, 0)


def test_in_one_hex_the_later_arrival_is_judged_from_where_it_came():
    fight = facing_off(HARROW, 1, {"tube_A": 4, "tube_B": 2, "movement": 2})
    fight.move("a", Manoeuvre.AHEAD)
    with pytest.raises(IllegalOrder, match="no standard shot at range 0"):
        aimed(fight, "B")
    fight.fire("a", "b", "A", mode="overload", dice=(6,))
    assert (fight["b"].sheet.damage.shields[0], fight["a"].sheet.damage.shields[0]) == (10, 2)


def test_straight_above_every_weapon_bears_and_a_die_picks_the_shield():
    fight = Fight(arena(unit("a", MERIDIAN, "2020@2"), unit("b", MERIDIAN, "2020"), options=("altitude",)))
    fight.allocate(a=POWERED, b=POWERED).fire("a", "b", "1", "8", dice=(1, 1, 5))
    assert fight["b"].sheet.damage.shields == (0, 0, 0, 0, 7 + 4, 0)


def test_a_moon_blocks_fire():
    moon = map_with("moon", "2028")
    fight = facing_off(MERIDIAN, 4, {"movement": 1}, hex_map=moon)
    with pytest.raises(IllegalOrder, match="blocked by the moon"):
        aimed(fight, "1")


def test_on_a_corner_the_next_to_move_is_imagined_a_hex_ahead():
    # 2119 lies on the corner between shields 1 and 2 of a ship in 2020 facing A.
    fight = Fight(arena(unit("a", MERIDIAN, "2119", "F"), unit("b", MERIDIAN, "2020")))
    for speeds, shields in (((20, 5), (1,)), ((5, 20), (2,)), ((0, 0), (1, 2))):
        fight.change("a", speed=speeds[0])
        fight.change("b", speed=speeds[1])
        assert shields_struck(fight.book, 1, fight["a"], fight["b"]) == shields


def test_a_tied_corner_is_the_targets_choice():
    for picks in (False, True):
        fight = Fight(arena(unit("a", MERIDIAN, "2119", "D"), unit("b", MERIDIAN, "2020")))
        fight.battle.apply(orders.PickOwnDamage(picks), "Gold")
        fight.allocate(a=POWERED, b=POWERED).fire("a", "b", "1", dice=(1,))
        if picks:
            assert fight.battle.pending() == orders.ShieldDecision("Gold", "b", (1, 2))
            fight.battle.apply(orders.PickShield(2))
        assert fight["b"].sheet.damage.shields[:2] == ((0, 7) if picks else (7, 0))


def test_a_weapon_fires_once_a_turn_and_eight_impulses_apart():
    fight = facing_off(MERIDIAN, 20)
    fight.until(lambda _: fight.world.time.impulse == 30)
    fight.fire("a", "b", "1")
    with pytest.raises(IllegalOrder, match="fired this turn"):
        aimed(fight, "1")
    fight.allocate(a=POWERED, b=POWERED).until(lambda _: fight.world.time.impulse == 5)
    with pytest.raises(IllegalOrder, match=r"ready on 2\.6"):
        aimed(fight, "1")
    fight.until(lambda _: fight.world.time.impulse == 6)
    assert aimed(fight, "1").odds.chance > 0


def test_shots_together_need_the_energy_and_lasers_share_a_target():
    enemies = [unit("b", "shuttle", "2018", speed=0), unit("c", "shuttle", "2017", speed=0)]
    for energy, targets, mounts, reason in (
        (0.5, "bb", ("L1", "L2"), "need 1 energy, and ½"),
        (1, "bc", ("L1", "L2"), "share a target"),
        (1, "bb", ("L1", "L1"), "once a turn"),
        (1, "ab", ("L1", "L2"), "must be an enemy"),
    ):
        fight = Fight(arena(unit("a", "viper", "2020"), enemies)).allocate(a={"capacitor": energy})
        with pytest.raises(IllegalOrder, match=reason):
            fight.battle.apply(orders.Fire(tuple(Shot("a", m, t) for m, t in zip(mounts, targets, strict=True))))


def test_fire_is_secret_until_all_have_chosen_and_then_simultaneous():
    fight = facing_off("viper", 1, {"capacitor": 1}, "viper", {"capacitor": 1})
    fight.dice(*[1] * 24)
    unseen = fight.battle.view("Gold")
    fight.battle.apply(orders.Fire((Shot("a", "L1", "b"), Shot("a", "L2", "b"))))
    assert fight.battle.view("Gold") == unseen
    fight.battle.apply(orders.Fire((Shot("b", "L1", "a"), Shot("b", "L2", "a"))))
    assert (fight["a"].status, fight["b"].status) == (Status.DESTROYED, Status.DESTROYED)
    assert fight.battle.outcome.winner is None


def test_the_option_to_fire_under_turbos_is_at_plus_two():
    fight = facing_off("viper", 1, {"capacitor": 1, "turbos": 1}, options=("fire under turbos",))
    assert aimed(fight, "L1").odds.chance == Fraction(5 - 2, 6)


def test_the_three_lasers_keep_to_the_articles_damage_values():
    weapons = facing_off("viper", 1).book.weapons
    lasers = [weapons[name] for name in ("early-laser", "laser", "heavy-laser")]
    assert [laser.energy for laser in lasers] == [0.5, 0.5, 1]
    assert {damage for laser in lasers for damage in laser.chart.rows["standard damage"]} == {7, 8, 9, 10, 16, 18, 20}
    for distance in range(7):
        means = [w.chart.figure("standard hit", distance) * w.chart.figure("standard damage", distance) for w in lasers]
        assert means[0] < means[1] < means[2]


@pytest.mark.parametrize(("mode", "distance"), [("standard", 1), ("proximity", 5)])
def test_losing_lock_on_does_not_open_a_shot_that_is_too_close(mode, distance):
    fight = facing_off(MERIDIAN, distance, {"tube_A": 1})
    fight.change("a", lock_on=False)
    with pytest.raises(IllegalOrder, match=f"no {mode} shot at range {distance}"):
        aimed(fight, "A", mode)
