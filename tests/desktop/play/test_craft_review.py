from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from desktop.battle.rule_set import RULE_SETS
from desktop.database.design_search import Query
from desktop.exchange.library_files import write_designs
from desktop.play.craft_review import Chances, CraftBooks, best_of, chances, playable_by, review
from desktop.play.shipyard import new_draft
from desktop.play.stat_block_files import stat_blocks_in
from desktop.play.table_sets import export_tables
from desktop.scenario.tables import TableSet
from ship_sheets import craft_refit as refit
from ship_sheets.craft import Character, Craft, Weapon
from ship_sheets.craft_points import estimate_points
from ship_sheets.craft_record import SPEED_LEVELS, TOP_SPEEDS
from ship_sheets.craft_templates import CRAFT_TEMPLATES, TARGETS, WEAPONS
from ship_sheets.dice_code import DiceCode

D = DiceCode.read
GUN = Weapon("Gun", D("2D"), range=(1, 3, 12, 25))
HULK = Craft("hulk", "Hulk", 1, space=0, speed=D("0D"), hull=D("1D"))


def shooter(gunnery):
    return replace(HULK, weapons=(GUN,), crew=(Character(gunnery=D(gunnery)),))


@pytest.mark.parametrize("name", CRAFT_TEMPLATES)
def test_every_template_is_ready_for_both_rule_sets(library, name):
    craft = new_draft(library, CRAFT_TEMPLATES[name]).design
    assert (review(craft), playable_by(craft)) == ([], ["dogfight", "chase"])


def test_faults_are_for_the_editions_that_it_is_meant_for():
    def faults(**changes):
        return [problem.text for problem in review(replace(HULK, **changes)) if not problem.warning]

    unranged = (replace(GUN, range=None),)
    assert faults(weapons=unranged) == ["For a dogfight: Gun has no range."]
    assert faults(weapons=unranged, space=None) == []
    assert "neither edition" in faults(space=None, speed=None)[0]


def test_the_chances_in_a_dogfight(library):
    (line,) = chances(CraftBooks(library), "dogfight", shooter("1D"), HULK, False)
    # A lone wild die makes 6 with a six, and 20 with three sixes and then a two or more.
    assert (len(line.hit), line.hit[0], line.hit[-1]) == (25, 1 / 6, float(Fraction(5, 6**4)))
    assert all(0 < harm < hit for harm, hit in zip(line.damage, line.hit, strict=True))


def test_the_chances_in_a_chase(library):
    (line,) = chances(CraftBooks(library), "chase", shooter("3D"), replace(HULK, hull=D("1D+2")), False)
    rolls = list(product(range(1, 7), repeat=3))
    hit = [sum(sum(roll) >= need for roll in rolls) / 216 for need in (10, 15, 20)]
    tells = sum(2 * (a + b) >= hull + 2 for a, b, hull in rolls) / 216
    assert line.hit == pytest.approx(hit) and line.damage[0] == pytest.approx(hit[0] * tells)


@pytest.mark.parametrize("rules", ["dogfight", "chase"])
def test_every_weapon_has_a_curve_that_evasion_never_raises_at_short_range(library, rules):
    books, craft = CraftBooks(library), replace(HULK, weapons=tuple(WEAPONS.values()))
    still, evading = (chances(books, rules, craft, TARGETS["Starfighter"], evades) for evades in (False, True))
    assert len(still) == len(WEAPONS) and all(b.hit[0] < a.hit[0] for a, b in zip(still, evading, strict=True))


def test_the_best_weapon_is_chosen_range_by_range():
    lines = [Chances("a", [0.9, 0.8], [0.1, 0.1]), Chances("b", [0.5], [0.4])]
    assert best_of("both", lines) == ("both", [0.5, 0.8], [0.4, 0.1])


def test_a_sheet_away_from_a_battle_has_the_stock_speeds(library):
    book = CraftBooks(library).dogfight
    assert (tuple(book.levels), book.top_speeds) == (SPEED_LEVELS, TOP_SPEEDS)


def test_craft_are_found_by_edition_and_scale(library):
    old = [replace(HULK, id=f"a{n}", name=f"A {n}", space=None, fleet="Test") for n in range(110)]
    both = replace(HULK, id="both", name="Zed", fleet="Test", speed=D("2D"), scale="starfighter")
    blind = replace(both, id="blind", name="Zee", weapons=(replace(GUN, range=None),))
    library.documents.save(designs=[*old, replace(HULK, fleet="Test", scale="capital"), both, blind])

    def found(**filters):
        return [each.id for each in library.designs.page(Query(fleet="Test", **filters)).designs]

    assert found(moves_by="space") == ["hulk", "both"] and found(moves_by="speed", text="z") == ["both", "blind"]
    assert found(moves_by="space", scale="capital") == ["hulk"] and found(text="space") == []
    library.designs.update(replace(both, scale="capital"))
    assert found(moves_by="space", scale="capital") == ["hulk", "both"]


def test_refits_keep_a_craft_whole():
    battery = replace(HULK, weapons=(WEAPONS["Broadside"],))
    assert refit.with_weapon_changed(battery, 0, count=7).weapons[0].spread == (4, 3)
    assert refit.with_weapon_changed(battery, 0, arcs=("turret",)).weapons[0].spread == ()
    old = replace(HULK, space=None, speed=D("4D"), weapons=(replace(GUN, range=None),))
    assert playable_by(refit.with_edition(old, first=False, played=True)) == ["dogfight", "chase"]
    with pytest.raises(ValueError, match="somebody must fly"):
        refit.with_character_changed(HULK, 0, seat="gunner")
    assert [each.name for each in refit.with_character(HULK, Character()).crew] == ["Pilot", "Pilot 2"]


def test_only_text_with_a_ship_is_taken_for_stat_blocks(library, tmp_path):
    write_designs(tmp_path / "craft.txt", [replace(HULK, description="Hull: 4D, Space: 8")])
    (tmp_path / "letter.txt").write_text("Dear diary")
    for rules in RULE_SETS:
        tables = library.tables(rules)
        export_tables(library, TableSet("own", "Own", rules, tuple(tables.values())), tmp_path / f"{rules}.csv")
    others = ("craft.txt", "letter.txt", "missing.txt", *(f"{rules}.csv" for rules in RULE_SETS))
    assert [name for name in others if stat_blocks_in(library, tmp_path / name)] == []
    (tmp_path / "ships.csv").write_text(text := "Name,Hull,Space\nWren,3D or 4D,8\n")
    assert stat_blocks_in(library, tmp_path / "ships.csv") == text


def test_the_estimate_is_near_the_points_of_every_stock_craft(library):
    stock = [each for each in library.designs.search() if isinstance(each, Craft)]
    assert len(stock) > 10
    assert [each.id for each in stock if abs(each.points / estimate_points(each) - 1) > 0.25] == []


def test_the_estimate_counts_the_crew():
    # 10 for the hull and 10 for the speed. Then 15% for each die of skill over 4D, and a half for a Character Point.
    bare = Craft("bare", "Bare", 0, space=20, hull=D("5D"))
    ace = replace(bare, crew=(Character(piloting=D("7D"), gunnery=D("5D"), character_points=4),))
    assert (estimate_points(bare), estimate_points(ace)) == (20, 28)
