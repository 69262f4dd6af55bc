"""What the window is told about a roll agrees with what the referee rolls."""

from fractions import Fraction
from random import Random

import pytest

from desktop.battle.battle import Battle
from desktop.dice import odds
from desktop.rules.dogfight import crew, gunnery, modifiers, orders, preview
from desktop.rules.dogfight.reach import reach
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Path, Plan
from ship_sheets.dice_code import DiceCode
from tests.desktop.rules.dogfight.flying import CRUISING, HIGH, craft, duel, free_map, furball, patch


def added(terms):
    gained = sum((term.code for term in terms if not term.lost), DiceCode())
    return gained.less(sum(term.code.dice for term in terms if term.lost))


@pytest.mark.parametrize("seed", range(3))
def test_the_named_terms_add_up_to_the_dice_that_are_rolled(seed):
    battle, random, shots = Battle.start(furball(), seed), Random(seed), 0
    book = Rulebook.of(battle.setup)
    while decision := battle.pending():
        world = battle.state.world
        for ship in world.active(decision.side):
            assert added(modifiers.piloting_terms(ship)) == crew.piloting(ship)
            for shot in gunnery.open_shots(book, world, ship):
                gun, target, shots = ship.craft.guns[shot.gun], world.ships[shot.target], shots + 1
                solution = gunnery.solve(book, ship, gun, 0, target)
                arc = None if gun.weapon.type == "ion" else solution.arcs[0]
                hull = modifiers.hull_terms(book, target, gun, solution.arcs[0])
                assert added(modifiers.gunnery_terms(book, ship, 0, gun, target)) == solution.code
                assert added(modifiers.damage_terms(book, ship, gun, target)) == solution.damage
                assert added(hull) == gunnery.resistance(book, target, gun.scale, arc)
        battle.apply(battle.rules.sample(battle.view(decision.side), decision, random))
    assert shots


@pytest.mark.parametrize("plan", [Plan(), Plan(full_dodge=True)])
def test_every_end_of_the_fan_is_a_legal_move_with_that_chance(plan):
    fight = duel().declare(blue=plan)
    book, world, blue = fight.book, fight.world, fight["blue"]
    ends = {}
    for angle, radius in [
        (0, 0),
        *((angle, radius) for angle in range(-180, 181, 3) for radius in book.chart if angle),
    ]:
        seen = preview.preview_move(book, world, orders.Move("blue", CRUISING, Path(8, angle, radius)))
        if not seen.refusal:
            ends[complex(seen.end.x - 50, seen.end.y - 50)] = float(seen.chance), seen.free
    rays = reach(book, world, blue, CRUISING)
    assert len(rays) >= len(ends) > 20
    for ray in rays:
        assert (ray.chance, ray.free) in [odds for end, odds in ends.items() if abs(end - complex(*ray.far)) < 0.02]


def test_the_fan_is_harder_from_where_a_path_enters_asteroids():
    # Blue is at 50, 50 and heads up, with the asteroids on its right and the nebula 6 ahead.
    fight = duel(plan=free_map(areas=(patch("asteroids", 52, 30, 70, 50), patch("nebula", 45, 30, 52, 44)))).declare()
    rays = reach(fight.book, fight.world, fight["blue"], CRUISING)
    ahead = [(ray.near[1], ray.far[1], ray.free) for ray in rays if ray.near[0] == ray.far[0] == 0 > ray.far[1]]
    assert ahead == [(-4, -6, True), (-7, -8, False)]
    # A quarter turn of radius 2 takes 4 and adds 13, and the asteroids add 10 more.
    left, right = (next(ray for ray in rays if ray.far == pytest.approx((x, -2))) for x in (-6, 6))
    assert (left.chance, right.chance) == (odds.probability(DiceCode(4), 13), odds.probability(DiceCode(4), 23))


def test_a_drag_takes_an_angle_off_the_chart_only_in_the_chart_s_gaps():
    fight = duel(speed=HIGH).declare()
    assert preview.move_towards(fight.book, fight["blue"], (57.2, 42.7), HIGH, between=True).path == Path(12, 90, 7)
    assert 0 < preview.move_towards(fight.book, fight["blue"], (52.5, 34), HIGH, between=True).path.angle < 45


def test_the_chance_of_a_hit_past_a_dodge_and_its_points():
    fight = duel(blue=craft("poor")).declare(blue=Plan(pilot=4))
    shot = orders.Shot("blue", "1", "gold")
    # One wild die needs a 6 and then 3 or more against a dodge of 9.
    assert preview.hit_past_dodge(fight.book, fight.world, shot, 9, 0) == Fraction(1, 6) * Fraction(4, 6)

    def reaches(total):
        sixes, rest = divmod(total - 1, 6)
        return Fraction(6 - rest, 6 ** (sixes + 1))

    by_hand = sum(reaches(9 + 6 * n + face) / 6 ** (n + 1) for n in range(12) for face in range(1, 6))
    assert float(preview.hit_past_dodge(fight.book, fight.world, shot, 9, 1)) == pytest.approx(float(by_hand))


def test_no_point_is_spent_against_a_spin_that_turbos_falling_short_would_not_cause():
    fight = duel(blue=craft("hero", points=3, turbos=True), speed=CRUISING).habits(
        "Blue", character_points="when it helps"
    )
    fight.declare().move("blue", 4, 32, dice="1122")
    assert not fight["blue"].condition.spent
