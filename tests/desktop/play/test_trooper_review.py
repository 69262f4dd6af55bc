from dataclasses import replace

import pytest

from desktop.errors import Refusal
from desktop.exchange.library_files import designs_from_json
from desktop.play import proving, trooper_review
from desktop.play.trooper_templates import trooper_templates
from desktop.rules.boarding.rulebook import Rulebook
from ship_sheets import gear_refit
from ship_sheets.personal.gear import Armour, PersonalWeapon
from ship_sheets.personal.points import estimate_points
from tests.support import TABLES

BOOK = Rulebook(TABLES["boarding"])
MARINE = trooper_templates(TABLES["boarding"])["Marine"]
GUN = PersonalWeapon("Gun", "energy", (6,) * 11, ranges=(1, 2, 3, 4, 5), shots=2, rounds=9)


def test_chances_follow_the_bands_and_the_armour():
    (line,) = trooper_review.chances(BOOK, replace(MARINE, gun_expertise=0, weapons=(GUN,)), "prone", Armour())
    # 60% at medium, and half of the hits penetrate: two shots miss their chance 0.7 × 0.7 of the time.
    assert (len(line.hit), line.hit[2], line.damage[2]) == (5, 0.6, pytest.approx(0.51))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"species": "gorn"}, "no species “gorn”"),
        ({"gun_expertise": 0}, "no gun expertise"),
        ({"armour": Armour("Cape", "C", covers=())}, "Cape covers nothing"),
        ({"weapons": (replace(GUN, penetration=(11,) * 11),)}, "Gun penetrates nothing"),
    ],
)
def test_each_warning_has_its_reason(changes, words):
    changed = replace(MARINE, **changes)
    (problem,) = trooper_review.review(BOOK, replace(changed, points=estimate_points(changed)))
    assert words in problem.text and problem.warning


def test_a_weapon_keeps_its_figures_in_step():
    club = gear_refit.with_changes(replace(GUN, origin="published"), attack="melee")
    assert (club.ranges, club.shots, club.rounds, club.origin) == ((), 1, None, "house")
    assert gear_refit.with_changes(club, attack="missile").ranged
    with pytest.raises(ValueError, match="five whole numbers"):
        gear_refit.read_ranges("3/8/far")


def test_a_character_meets_a_squad_on_open_ground(library):
    scenario = proving.proving_setup(library, MARINE, "boarding", "crewman", 6).scenario
    assert [len(side.units) for side in scenario.sides] == [1, 6]


@pytest.mark.parametrize("kind", ["trooper", None, ["power"]])
def test_a_design_of_no_known_kind_is_told_the_kinds(kind):
    with pytest.raises(Refusal, match=r"^designs\[0\]: its “kind” is one of: ship, .*, power, character$"):
        designs_from_json({"designs": [{"id": "x", "name": "X", "points": 1, "kind": kind}]})
