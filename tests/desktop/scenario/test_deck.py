from dataclasses import replace
from itertools import combinations, pairwise, product
from math import cos, dist, inf, radians, sin
from random import Random

import pytest

from desktop.exchange.codec import Malformed, from_json, to_json
from desktop.scenario.deck import Deck
from desktop.scenario.deck_plan import BODY
from desktop.scenario.deck_routes import waypoints
from desktop.scenario.deck_things import Cover, Door, Vehicle, Wall
from desktop.scenario.maps import Map, Spot
from desktop.space.grid import Grid


def run(*points, stem="wall"):
    return tuple(Wall(f"{stem}-{n}", Spot(*a), Spot(*b)) for n, (a, b) in enumerate(pairwise(points)))


def plan(**things):
    return Map(columns=40, rows=30, grid=Grid("square"), unit="m", **things)


# Two rooms side by side, with a door in the middle of the wall between them.
ROOMS = plan(
    walls=(*run((0, 0), (20, 0), (20, 10), (0, 10), (0, 0)), *run((10, 0), (10, 10), stem="middle")),
    doors=(Door("door", Spot(10, 5), 90, 2),),
)


def test_a_door_cuts_its_wall_and_stops_sight_until_it_is_opened():
    shut = Deck.of(ROOMS)
    assert shut.screen((5, 5), (15, 5)).id == "door"
    assert shut.now({"door"}).sees((5, 5), (15, 5))
    assert shut.now({"door"}).screen((5, 2), (15, 2)).id == "middle-0"


def test_no_sight_or_route_leaves_a_room_through_a_joint():
    random = Random(1)
    for _ in range(20):
        turn = random.uniform(0, 72)
        ends = [
            (round(20 + 8 * cos(a), 2), round(15 + 8 * sin(a), 2)) for a in (radians(turn + 72 * n) for n in range(5))
        ]
        # The last wall stops a centimetre short, as rounding may leave it.
        deck = Deck.of(plan(walls=run(*ends, (ends[0][0] + 0.01, ends[0][1]))))
        for x, y in ends:
            assert not any(deck.sees((20, 15), (2 * x - 20 + n / 200, 2 * y - 15)) for n in range(-4, 5))
        assert deck.route((20, 15), (1, 1)) is None


def test_sight_is_symmetric_and_agrees_with_stepping_along_the_line():
    random = Random(2)

    def point():
        return round(random.uniform(0, 30), 2), round(random.uniform(0, 30), 2)

    walls = tuple(Wall(f"w{n}", Spot(*point()), Spot(*point())) for n in range(4))
    there, back = (Deck.of(plan(walls=walls), {name}) for name in ("one", "another"))
    dots = [
        (w.at.x + (w.to.x - w.at.x) * n / 300, w.at.y + (w.to.y - w.at.y) * n / 300) for w in walls for n in range(301)
    ]
    for _ in range(60):
        a, b = point(), point()
        line = complex(*b) - complex(*a)
        shares = ((complex(*dot) - complex(*a)) / line for dot in dots)
        least = min(abs(share - min(1, max(0, share.real))) for share in shares) * abs(line)
        assert there.sees(a, b) == back.sees(b, a)
        assert there.sees(a, b) == (least > 0.1) or 0.1 < least < 0.12


def test_cover_helps_only_the_one_close_behind_it():
    deck = Deck.of(plan(cover=(Cover("crate", Spot(10, 5), 90), Cover("tank", Spot(10, 15), 90, height="high"))))
    assert [deck.cover((1, 5), (x, 5)) for x in (9, 11, 12.4, 13)] == ["none", "low", "low", "none"]
    assert deck.cover((11, 5), (1, 5)) == "none"
    assert deck.cover((1, 15), (11, 15)) == "high"


def test_a_door_jamb_is_cover_but_a_wall_alongside_is_not():
    deck = Deck.of(ROOMS, {"door"})
    assert deck.cover((1, 4.3), (10.6, 4.3)) == "low"
    assert deck.cover((1, 5), (10.6, 5)) == "none"
    assert deck.cover((1, 0.4), (8, 0.4)) == "none"


def test_a_vehicle_hides_and_blocks_where_it_now_is_but_not_its_riders():
    cart = Vehicle("cart", Spot(10, 5))
    deck = Deck.of(plan(vehicles=(cart,)))
    assert deck.screen((5, 5), (15, 5)) == deck.passage([(5, 5), (15, 5)]).obstacle == deck.obstacle_at((10, 5)) == cart
    assert deck.sees((10, 5), (15, 5))
    assert deck.passage(deck.route((5, 5), (15, 5))).obstacle is None
    assert deck.passage([(10, 5), (15, 5)], 0.8, "cart").obstacle is None
    assert deck.now((), [replace(cart, at=Spot(10, 15))]).sees((5, 5), (15, 5))


def test_a_passage_lists_what_it_crosses_once_and_in_order():
    deck = Deck.of(replace(ROOMS, cover=(Cover("crate", Spot(14, 5), 90),)))
    passage = deck.passage([(5, 5), (10, 5), (14, 5), (18, 5)])
    assert (passage.length, passage.obstacle) == (13, None)
    assert [(c.thing.id, round(c.after, 1)) for c in (*passage.doors, *passage.cover)] == [
        ("door", 4.6),
        ("crate", 8.5),
    ]
    assert deck.passage([(5, 2), (15, 2)]).obstacle.id == "middle-0"


def test_a_route_goes_through_the_door_by_the_shortest_way():
    deck = Deck.of(ROOMS)
    passage = deck.passage(deck.route((5, 1), (15, 1)))
    assert passage.obstacle is None
    assert [crossing.thing.id for crossing in passage.doors] == ["door"]
    # Past the jamb at (10, 4), keeping 0.35 m from it.
    assert 2 * dist((5, 1), (10, 4.35)) <= passage.length <= 2 * dist((5, 1), (10, 4.35)) + 0.3
    assert deck.route((5, 1), (15, 1), barred=frozenset({"door"})) is None
    assert deck.route((5, 5), (15, 5), girth=1) is None


def test_low_cover_is_climbed_only_when_going_round_costs_more():
    deck = Deck.of(plan(cover=(Cover("rail", Spot(10, 10), 90, 8, 0.5),)))
    assert deck.route((7, 10), (13, 10), climb_toll=2) == ((7, 10), (13, 10))
    assert not deck.passage(deck.route((7, 10), (13, 10), climb_toll=8)).cover


def test_a_deck_is_read_back_whole_and_its_limits_are_checked():
    data = to_json(ROOMS)
    assert from_json(Map, data) == ROOMS
    for change, cause in (
        ({"vehicles": [{"id": "v", "at": [1, 1]}] * 51}, "at most 50 vehicles"),
        ({"grid": {"shape": "flat"}}, "need a free map"),
        ({"walls": [{"id": "w", "at": [1, 1], "to": [1, 1]}]}, "two different ends"),
        ({"doors": [{"id": "d", "at": [1, 1], "width": float("nan")}]}, "door's width"),
    ):
        with pytest.raises(Malformed, match=cause):
            from_json(Map, data | change)


def test_routes_among_scattered_walls_are_as_short_as_trying_every_pair_of_turning_points():
    random = Random(3)
    starts = [(random.randint(3, 70), random.randint(3, 70)) for _ in range(12)]
    walls = (Wall(f"w{x},{y}", Spot(x, y), Spot(x + random.randint(-25, 25), y + 20)) for x, y in starts)
    deck = Deck.of(replace(plan(walls=tuple(walls)), floating=True))
    ends = [(random.uniform(0, 80), random.uniform(0, 80)) for _ in range(6)]
    points = [*ends, *waypoints(deck.plan, (), BODY, None).points]
    far = [[inf if deck.passage((a, b)).obstacle else dist(a, b) for b in points] for a in points]
    for via, one, other in product(range(len(points)), repeat=3):
        far[one][other] = min(far[one][other], far[one][via] + far[via][other])
    for one, other in combinations(range(len(ends)), 2):
        route = deck.route(ends[one], ends[other])
        assert (deck.passage(route).length if route else inf) == pytest.approx(far[one][other], abs=0.05)
