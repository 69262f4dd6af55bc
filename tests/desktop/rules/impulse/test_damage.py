from dataclasses import replace
from statistics import mean

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.damage import Volley
from desktop.rules.impulse.damage_steps import RollInternal
from desktop.rules.impulse.solutions import solution
from desktop.rules.impulse.world import Manoeuvre, Status
from ship_sheets.systems import System
from tests.support import DESIGNS, HARROW, MERIDIAN, POWERED, Fight, arena, lost, unit

AHEAD, ASTERN = 0, 12


def target(design=MERIDIAN, damage=None, seed=1, designs=()):
    ship = unit("ship", design, "2020", damage=damage or lost(), readiness="armed")
    return Fight(arena(ship, unit("far", "shuttle", "4002", speed=0), designs=designs), seed)


def strike(fight, *rolls, bearing=AHEAD, points=None):
    """One volley of internal damage with these chart rolls. Gives what each took."""
    small = fight["ship"].design.small_craft
    if rolls:
        fight.dice(*(face for roll in rolls for face in ((roll,) if small else (roll // 2, roll - roll // 2))))
    referee = fight.battle.rules.referee(fight.battle.setup, fight.battle.state)
    referee.then(RollInternal(Volley("ship", points or len(rolls), (bearing,))))
    referee.run()
    fight.battle.state = referee.state
    return [event.box for event in referee.events if isinstance(event, events.BoxHit)]


def test_reinforcement_then_shield_then_armour_then_internals():
    armoured = replace(DESIGNS[MERIDIAN], id="armoured", boxes={**DESIGNS[MERIDIAN].boxes, System.ARMOUR: 2})
    b = unit("b", "armoured", "2019", "D", damage=lost(shields=(24, 0, 0, 0, 0, 0)))
    fight = Fight(arena(unit("a", MERIDIAN, "2020"), b, designs=[armoured]))
    fight.allocate(a=POWERED, b=POWERED | {"general": 5, "shield_1": 3, "shield_2": 9})
    fight.fire("a", "b", "1", "2", dice=(1, 1))
    (volley,) = fight.events(events.VolleyLanded)
    assert (volley.damage, volley.general, volley.specific, volley.boxes, volley.armour, volley.internals) == (
        16,
        2,
        3,
        4,
        2,
        5,
    )
    assert len(fight.events(events.BoxHit)) == 5


def test_two_ships_firing_on_one_shield_make_one_volley():
    firers = [unit("a", MERIDIAN, "2020"), unit("c", MERIDIAN, "2021"), unit("d", MERIDIAN, "2016", "D")]
    fight = Fight(arena(firers, unit("b", MERIDIAN, "2018", "D"))).allocate(a=POWERED, b=POWERED, c=POWERED, d=POWERED)
    fight.dice(1, 1, 1)
    fight.battle.apply(orders.Fire(tuple(orders.Shot(name, "1", "b") for name in "acd")))
    fight.battle.apply(orders.Fire())
    assert [(event.shield, event.damage) for event in fight.events(events.VolleyLanded)] == [(1, 7 + 6), (4, 7)]


def test_a_starred_cell_scores_once_a_volley_and_what_is_lacking_is_passed_over():
    fight = target()
    # This design has no flag bridge.
    assert strike(fight, 2, 2, 2, 2, 2, 2) == [
        "bridge",
        "sensor",
        "damage control",
        "aft hull",
        "left warp",
        "left warp",
    ]
    assert strike(fight, 2) == ["bridge"]


def test_centre_hull_takes_either_kind_of_hull_hit():
    assert strike(target(HARROW, lost(forward_hull=5, aft_hull=6)), 6, 8) == ["centre hull"] * 2


def test_a_phaser_hit_takes_one_that_bears():
    assert strike(target(), 4, bearing=ASTERN) == ["Phaser-3 #8 (RX)"]
    assert strike(target(damage=lost(weapons="4589")), 4, bearing=ASTERN) == ["transporter"]


def test_the_third_phaser_hit_of_a_volley_takes_the_best():
    fight = target(HARROW)
    assert [box[:8] for box in strike(fight, 4, 10, 3)] == ["Phaser-2", "Phaser-2", "Phaser-1"]


def test_the_third_torpedo_hit_of_a_battle_takes_the_best():
    mixed = replace(DESIGNS[HARROW], id="mixed")
    mixed = replace(mixed, weapons=(replace(mixed.weapons[0], weapon="photon"), *mixed.weapons[1:]))
    fight = target("mixed", designs=[mixed])
    assert [strike(fight, 11)[0].split()[0] for _ in range(3)] == ["Disruptor", "Disruptor", "Photon"]


def test_a_track_keeps_its_last_box():
    assert strike(target(damage=lost(bridge=2, sensor=5)), 2) == ["damage control"]


def test_energy_stored_in_a_lost_box_goes_with_it():
    fight = target(damage=lost(forward_hull=9))
    strike(fight, 7, 4, 11)
    secrets = fight["ship"].secrets
    assert (secrets.batteries, secrets.capacitor, len(secrets.tubes)) == (2, 7, 2)


def test_a_hit_with_no_excess_damage_box_left_destroys_the_ship():
    design = DESIGNS[MERIDIAN]
    gutted = {system.value: count for system, count in design.boxes.items() if system is not System.EXCESS}
    fight = target(damage=lost(weapons=[mount.id for mount in design.weapons], **gutted))
    assert strike(fight, *[7] * 6) == ["excess damage"] * 6
    assert fight["ship"].active
    assert strike(fight, 7, 7) == [None]
    assert fight["ship"].status is Status.DESTROYED


def test_a_player_who_asks_picks_among_the_legal_boxes():
    fight = target()
    fight.battle.apply(orders.PickOwnDamage(True))
    assert strike(fight, 6, 11) == ["forward hull"]
    assert fight.battle.pending() == orders.BoxDecision("Blue", "ship", "Torp", ("A", "B", "C"), 1)
    with pytest.raises(IllegalOrder, match="must take one of: Photon A"):
        fight.battle.apply(orders.PickBox("1"))
    fight.battle.apply(orders.PickBox("C"))
    assert fight["ship"].sheet.damage.weapons == ("C",)


def test_the_fighter_chart_takes_hull_first():
    assert strike(target("viper"), 1, 2, 3, 4, 5, 6, 4, 5, 2, 2) == [
        *["hull"] * 6,
        *("landing gear", "sensor", "engine", "Turbo laser L1 (FA)"),
    ]


def test_a_fighter_with_no_crew_is_out():
    fight = target("viper", lost(hull=6))
    assert strike(fight, 1, 1, 1, 1) == ["engine", "engine", "crew"]
    assert fight["ship"].status is Status.DESTROYED


def test_a_destroyed_turbo_box_ends_the_turbos_at_once():
    fight = target("viper", lost(hull=6, landing_gear=1)).allocate(ship={"movement": 5, "turbos": 1})
    assert strike(fight, 4) == ["turbo"]
    assert fight["ship"].speed == 10


@pytest.mark.parametrize(
    ("crew_lost", "straight", "penalty", "may_turn"), [(1, 0, 0, True), (2, 0, 2, True), (2, 1, 0, False)]
)
def test_the_last_of_three_crew_flies_straight_or_fires_at_plus_two(crew_lost, straight, penalty, may_turn):
    fight = target("raider", lost(crew=crew_lost)).allocate(
        ship={"movement": 5} | ({"fly_straight": 1} if straight else {})
    )
    assert solution(fight.book, fight["ship"], fight["far"]).die_modifier == penalty
    assert (Manoeuvre.TURN_LEFT in fight.until_move("ship").options) is may_turn


@pytest.mark.parametrize("design", [d.id for d in DESIGNS.values() if d.kind == "fighter"])
def test_a_fighter_dies_at_about_21_points_and_two_close_hits_cripple_it(design):
    totals = []
    for seed in range(30):
        fight = target(design, seed=seed)
        points = len(strike(fight, points=20))
        assert fight["ship"].sheet.crippled or not fight["ship"].active
        while fight["ship"].active:
            points += len(strike(fight, points=10))
        totals.append(points)
    assert 17 <= mean(totals) <= 25
