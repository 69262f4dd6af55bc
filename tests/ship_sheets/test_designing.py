from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ship_sheets import refit
from ship_sheets.arc_names import SECTORS, mirrored, toggled, wedges
from ship_sheets.arcs import ARCS, bearings_in
from ship_sheets.design import Mount
from ship_sheets.layout import lay_out
from ship_sheets.systems import System
from ship_sheets.templates import TEMPLATES

CRUISER = TEMPLATES["Cruiser"]
KEYS = [*map(str, System), "weapon:photon", "weapon:phaser-1", "weapon2:phaser-1", "nonsense"]
FIGURES = st.floats(-12, 25) | st.floats(allow_nan=False, allow_infinity=False)


def assert_sound(design):
    layout = lay_out(design, {})
    expected = Counter(design.boxes) + Counter({track: len(values) for track, values in design.tracks.items()})
    expected += Counter(design.weapons) + Counter(dict(enumerate(design.shields, 1)))
    assert Counter(box.part for box in layout.boxes()) == expected
    areas = [group.area for group in layout.groups]
    assert all(-0.01 <= a.x <= layout.width - a.width + 0.01 and 0 <= a.y <= layout.height - a.height for a in areas)
    for a, b in combinations(areas, 2):
        assert a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y
    assert layout.height < 2 * lay_out(replace(design, places={}), {}).height + 30


@settings(max_examples=80)
@given(
    st.sampled_from(list(TEMPLATES.values())),
    st.dictionaries(st.sampled_from(KEYS), st.tuples(FIGURES, FIGURES)),
    st.dictionaries(st.sampled_from([System.CARGO, System.BRIDGE, System.LEFT_WARP]), st.integers(0, 200)),
    st.integers(0, 30),
)
def test_no_placing_and_no_later_count_makes_groups_overlap_or_lose_boxes(design, places, boxes, phasers):
    added = tuple(Mount(f"P{n}", "phaser-1", "FA") for n in range(phasers))
    assert_sound(replace(design, places=places, boxes={**design.boxes, **boxes}, weapons=design.weapons + added))


def test_a_moved_group_gets_its_place_and_only_those_in_its_way_move():
    before = lay_out(CRUISER, {})
    target = before.places()["bridge"]
    moved = refit.with_group_at(CRUISER, before, "tractor", target)
    after = lay_out(moved, {}).places()
    assert after["tractor"] == target
    assert {key for key, place in before.places().items() if after[key] != place} == {"tractor", "bridge"}
    assert_sound(moved)


@pytest.mark.parametrize("figure", ["nan", "inf"])
def test_a_place_that_is_no_number_is_refused(figure):
    with pytest.raises(ValueError, match="a place is two ordinary numbers"):
        replace(CRUISER, places={"bridge": (0, float(figure))})


def test_every_choice_of_sectors_has_a_name_that_covers_just_those():
    for size in range(1, 7):
        for first, *others in combinations(SECTORS, size):
            arcs = first
            for sector in others:
                arcs = toggled(arcs, sector)
            assert bearings_in(arcs) == bearings_in("+".join((first, *others)))
    with pytest.raises(ValueError, match="at least one sector"):
        toggled("R", "R")


@pytest.mark.parametrize("arcs", ARCS)
def test_any_named_arc_can_be_mirrored_and_have_any_sector_changed(arcs):
    assert bearings_in(mirrored(arcs)) == {-bearing % 24 for bearing in bearings_in(arcs)}
    for sector in set(SECTORS) - {arcs}:
        assert (wedges(sector) <= wedges(toggled(arcs, sector))) != (wedges(sector) <= wedges(arcs))


def test_mirroring_pairs_shields_engines_and_weapons():
    assert refit.with_shield(CRUISER, 2, 7, mirror=True).shields == (28, 7, 20, 20, 20, 7)
    assert refit.with_shield(CRUISER, 4, 7, mirror=True).shields == (28, 24, 20, 7, 20, 24)
    assert not refit.is_symmetric(refit.with_shield(CRUISER, 5, 7))
    assert refit.with_boxes(CRUISER, System.LEFT_WARP, 9, mirror=True).count(System.RIGHT_WARP) == 9
    copies = refit.with_copies(CRUISER, ["A", "3"], mirror=True).weapons[-2:]
    assert copies == (Mount("C", "photon", "FA"), Mount("6", "phaser-1", "RS"))


def test_shuttles_go_with_their_boxes():
    assert refit.with_boxes(replace(CRUISER, shuttles=1, hts_shuttles=1), System.SHUTTLE, 1).hts_shuttles == 0
