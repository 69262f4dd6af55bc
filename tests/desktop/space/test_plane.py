from math import cos, dist, radians, sin

from hypothesis import given
from hypothesis import strategies as st

from desktop.space.plane import SINE_SCALE, Pose, direction, in_sector, range_between

HUNDREDTHS = st.integers(-5000, 5000).map(lambda n: n / 100)
POSES = st.builds(Pose, HUNDREDTHS, HUNDREDTHS, st.integers(-25, 25), st.integers(0, 3599).map(lambda n: n / 10))


def test_no_platforms_sine_could_round_the_table_otherwise():
    # A last-place error in a sine is 1e-7 of a step here.
    assert min(abs(sin(radians(n / 10)) * SINE_SCALE % 1 - 0.5) for n in range(901)) > 1e-5


def test_directions_go_clockwise_from_straight_up():
    for n in range(-3600, 3600, 7):
        assert dist(direction(n / 10), (sin(radians(n / 10)), -cos(radians(n / 10)))) < 1e-8


@given(POSES, POSES)
def test_range_is_symmetric_and_the_four_arcs_leave_no_gap(one, other):
    assert range_between(one, other) == range_between(other, one)
    assert abs(range_between(one, other) - dist(one[:3], other[:3])) <= 0.5 + 1e-9
    assert any(in_sector(one, other, middle, 90) for middle in (0, 90, 180, 270))
