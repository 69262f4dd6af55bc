from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from ship_sheets.any_design import family_of
from ship_sheets.design import Mount
from ship_sheets.layout import lay_out
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System
from tests.support import DESIGNS, MERIDIAN, lost

CRUISER = DESIGNS[MERIDIAN]
GIANT = replace(
    CRUISER,
    id="giant",
    boxes=dict.fromkeys(CRUISER.boxes, 45),
    shields=(90,) * 6,
    weapons=tuple(Mount(str(n), "phaser-1", "360") for n in range(40)),
)


@pytest.mark.parametrize(
    ("damage", "crippled"),
    [
        (lost(left_warp=12, right_warp=12, centre_warp=2), False),
        (lost(left_warp=12, right_warp=12, centre_warp=3), True),  # 3 of 30 left
        (lost(excess_damage=1), True),
        (lost(bridge=2, auxiliary_control=2), False),
        (lost(bridge=2, auxiliary_control=2, emergency_bridge=1), True),
        (lost(weapons="ABC12345678"), False),
        (lost(weapons="ABC123456789"), True),
        # The sheet has 85 interior boxes.
        (lost(forward_hull=9, aft_hull=7, lab=4, left_warp=12, right_warp=10), False),
        (lost(forward_hull=9, aft_hull=7, lab=4, left_warp=12, right_warp=11), True),
    ],
)
def test_each_way_to_be_crippled(damage, crippled):
    assert Sheet(CRUISER, damage).crippled is crippled


def test_a_craft_built_without_weapons_or_a_bridge_is_not_crippled():
    assert not Sheet(DESIGNS["hts-shuttle"]).crippled


def test_a_track_loses_its_best_box_first_and_never_its_last():
    assert [Sheet(CRUISER, lost(sensor=n)).rating(System.SENSOR) for n in range(6)] == [6, 6, 5, 4, 2, 0]
    with pytest.raises(ValueError, match="0 to 5 sensor"):
        Sheet(CRUISER, lost(sensor=6))


@pytest.mark.parametrize(
    "design", [*(d for d in DESIGNS.values() if family_of(d.kind) == "boxed"), GIANT], ids=lambda design: design.id
)
def test_the_layout_has_every_box_once_inside_the_sheet_and_none_overlap(design):
    layout = lay_out(design, {})
    boxes = list(layout.boxes())
    expected = Counter(design.boxes) + Counter({track: len(values) for track, values in design.tracks.items()})
    expected += Counter(design.weapons) + Counter(dict(enumerate(design.shields, 1)))
    assert Counter(box.part for box in boxes) == expected
    assert all(-0.01 <= box.x <= layout.width - 0.99 and 0 <= box.y <= layout.height - 0.99 for box in boxes)
    assert not any(abs(a.x - b.x) < 0.99 and abs(a.y - b.y) < 0.99 for a, b in combinations(boxes, 2))


def test_a_negative_count_of_lost_boxes_is_refused():
    with pytest.raises(ValueError, match="not -1"):
        Sheet(DESIGNS["viper"], lost(hull=-1))
