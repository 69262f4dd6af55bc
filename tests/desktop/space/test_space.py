from collections import deque
from math import atan2, degrees, hypot, sqrt

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from desktop.space.altitude import Place, slant_range
from desktop.space.hexes import Hex, sides_facing
from desktop.space.sight import Body, blocker, hex_products, plot_past
from ship_sheets.arcs import bearings_in

hexes = st.builds(Hex, st.integers(-7, 7), st.integers(-7, 7))
places = st.builds(Place, hexes, st.integers(-4, 4))
bodies = st.builds(Body, st.sampled_from(["moon", "planet", "gas giant"]), places)


def xy(hex):
    """From the printed column and row, with even columns half a hex lower."""
    return hex.column * sqrt(3) / 2, hex.row + 0.5 * (hex.column % 2 == 0)


def rotated(place):
    return Place(Hex(-place.hex.r, place.hex.q + place.hex.r), place.level)


def test_published_ranges():
    assert Hex.named("4203").distance(Hex.named("0730")) == 44
    assert Place.named("0101@6").range_to(Place.named("0109@2")) == 9
    assert Place.named("0101@+2").range_to(Place.named("0111@-15")) == 20


def test_slant_range_rounds_to_the_nearest_or_up():
    for flat in range(36):
        for levels in range(51):
            true = hypot(flat, levels)
            assert slant_range(flat, levels) == int(true + 0.5)
            assert slant_range(flat, levels, round_up=True) == -int(-true // 1)


def test_distance_is_the_fewest_steps():
    start = Hex.named("1010")
    steps, queue = {start: 0}, deque([start])
    while steps[queue[0]] < 8:
        hex = queue.popleft()
        for neighbour in map(hex.neighbour, range(6)):
            assert hypot(*(a - b for a, b in zip(xy(hex), xy(neighbour), strict=True))) == pytest.approx(1)
            if neighbour not in steps:
                steps[neighbour] = steps[hex] + 1
                queue.append(neighbour)
    assert all(start.distance(hex) == count for hex, count in steps.items())


@given(hexes, hexes, st.integers(0, 5))
def test_arcs_and_shields_agree_with_a_protractor(here, there, facing):
    assume(here != there)
    (x0, y0), (x1, y1) = xy(here), xy(there)
    angle = round(degrees(atan2(x1 - x0, y0 - y1)) - 60 * facing, 6) % 360

    def within(first, last):
        return (angle - first) % 360 <= last - first

    bearing = here.bearing(there, facing)
    spans = {"RF": (0, 60), "R": (60, 120), "RR": (120, 180), "LR": (180, 240), "L": (240, 300), "LF": (300, 360)}
    spans |= {"FA": (-60, 60), "FX": (-120, 120), "RA": (120, 240), "RX": (60, 300), "LS": (180, 360), "RS": (0, 180)}
    for arc, span in (spans | {"FH": (-90, 90), "RH": (90, 270)}).items():
        assert (bearing in bearings_in(arc)) == within(*span), arc
    assert set(sides_facing(bearing)) == {n + 1 for n in range(6) if within(60 * n - 30, 60 * n + 30)}


@pytest.mark.parametrize(
    ("start", "end", "kind", "at", "clear"),
    [
        ("0101", "0109", "moon", "0105", False),
        ("0101", "0109", "moon", "0205", True),  # 0.87 to one side
        ("0101", "0109", "planet", "0205", False),
        ("0101", "0109", "planet", "0305", True),  # 1.73 to one side
        ("0105", "0505", "moon", "0205", False),  # exactly touching
        ("0105", "0505", "planet", "0206", False),  # exactly touching
        ("0101", "0104", "moon", "0105", True),  # beyond the target
        ("0101@1", "0109@1", "moon", "0105", True),
        ("0101@1", "0109@1", "planet", "0105", False),
        ("0101@-2", "0109@-9", "planet", "0105", True),
        ("0101@4", "0109@-4", "moon", "0105", False),
        ("0101@6", "0109@-2", "moon", "0105", True),  # passes 1.41 above its centre
        ("0101@6", "0109@-2", "planet", "0105", False),
        ("0101@6", "0109@-2", "moon", "0105@2", False),
        ("0105@3", "0105@-3", "moon", "0105", False),
        ("0105@3", "0105@1", "moon", "0105", True),
    ],
)
def test_sight(start, end, kind, at, clear):
    assert (blocker(Place.named(start), Place.named(end), [Body(kind, Place.named(at))]) is None) is clear


@given(places, places, bodies)
def test_range_and_sight_are_symmetric_and_survive_rotation(a, b, body):
    blocked = blocker(a, b, [body]) is not None
    assert (blocker(b, a, [body]) is not None) == blocked
    assert (blocker(rotated(a), rotated(b), [Body(body.kind, rotated(body.place))]) is not None) == blocked
    assert a.range_to(b) == b.range_to(a) == rotated(a).range_to(rotated(b))


@given(places, places, bodies)
def test_the_plot_shown_is_the_one_that_decides(a, b, body):
    heights = a.level - body.place.level, b.level - body.place.level
    plots = list(filter(None, [plot_past(hex_products(a.hex, b.hex, body.place.hex), heights, body.radius)]))
    assert any(plot.blocked for plot in plots) == (blocker(a, b, [body]) is not None)
    for plot in plots:
        (x0, y0), (x1, y1) = plot.start, plot.end
        nearest = min(hypot(x0 + (x1 - x0) * n / 2000, y0 + (y1 - y0) * n / 2000) for n in range(2001))
        assert abs(nearest - body.radius) < 0.01 or plot.blocked == (nearest < body.radius)


def test_for_crashes_a_body_is_a_sphere():
    centre = Place.named("1010@2")
    assert list(Body("moon", centre).columns()) == [(centre.hex, 0)]
    # A neighbour one level up is 1.41 from the centre, and the next ring is 1.73.
    assert [height for _, height in Body("planet", centre).columns()] == [1] * 7
