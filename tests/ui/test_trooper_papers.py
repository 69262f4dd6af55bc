"""A character's sheet, and the papers of a boarding action."""

from dataclasses import replace

import pytest

from desktop.battle.battle import Battle
from desktop.play.papers.boarding import trooper_card
from desktop.play.papers.body_diagram import FIGURES, body_diagram, wound_mark
from desktop.play.papers.card import PAPER, card_sheet
from desktop.play.papers.dossier import Dossier
from desktop.play.papers.job import Part, PrintJob
from desktop.play.papers.report import report
from desktop.play.papers.wounds_csv import wounds_csv
from desktop.rules.boarding.rulebook import Rulebook
from ship_sheets.personal.gear import Armour, PersonalWeapon
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import WOUND_LEVELS, Injuries, Wound
from tests.support import TABLES, setup_of, stock
from tests.ui.test_power_papers import SQUARE, boxes, words
from tests.ui.test_printing import HOSTILE, PAPERS, printed  # noqa: F401
from ui.printing.output import compose
from ui.render.pages import paper_size

pytestmark = pytest.mark.usefixtures("qapp")
BOOK = Rulebook(TABLES["boarding"])
GUN = PersonalWeapon("Gun", "energy", (5,) * 11, ranges=(1, 2, 3, 4, 5), rounds=40)
GUARD = Trooper(
    "guard", "Guard", 9, armsman=True, gun_expertise=3, weapons=(GUN,), armour=Armour("Mail", "H", "H", "I")
)
HURT = Injuries((Wound("left arm", "light", 3), Wound("left arm", "serious", 9, ("shock", "dropped weapon"))))
SHELL = 5


def boarding_party(**changes):
    """With the first character replaced."""
    scenario = stock("boarding-party").scenario
    first, *others = scenario.sides
    first = replace(first, units=(replace(first.units[0], design="guard", **changes), *first.units[1:]))
    return setup_of(replace(scenario, sides=(first, *others)), [GUARD])


def test_every_body_is_drawn_with_its_tables_locations():
    assert {body: set(parts) for body, parts in FIGURES.items()} == {
        body: set(locations) for body, locations in BOOK.anatomy.locations.items()
    }
    assert len(FIGURES["humanoid"]) == 16


def test_wounds_differ_in_black_and_white():
    assert len({tuple(wound_mark(level, 0, 0, 10, PAPER).points) for level in WOUND_LEVELS}) == 5
    cases = [(name, "light") for name in FIGURES["humanoid"]] + [("chest", "serious"), ("renamed", "light")]
    assert len({repr(body_diagram("humanoid", {}, dict([case]), 100, PAPER)) for case in cases}) == len(cases)


def test_locations_that_a_table_adds_are_drawn_named_and_wounded():
    for count in (1, 6, 30):
        added = [f"tentacle {n}" for n in range(count)]
        armoured = dict.fromkeys([*FIGURES["serpentine"], *added], False)
        drawn = [repr(body_diagram("serpentine", armoured, {name: "light"}, 100, PAPER)) for name in ("none", *added)]
        assert all(repr(name) in drawn[0] for name in added)
        assert len(set(drawn)) == count + 1


def test_the_sheet_has_the_rules_figures():
    card = replace(trooper_card(BOOK, GUARD, HURT), fired={"Gun": 7})
    assert boxes(card_sheet(card, 300)) == {
        (SQUARE, True): 12,
        (SQUARE, False): 13,
        (SHELL, True): 7,
        (SHELL, False): 33,
    }
    # 110% of 1 + 2/5 × 50 + 2 is 25.3. Prone at medium is 60, and three levels add 6.
    assert (card.capability, card.to_hit["prone"][2], card.melee) == (25, 66, 40)
    assert {"13 of 25", "Left arm: serious, shock, dropped weapon"} <= set(words(card))


@pytest.mark.parametrize("paper", PAPERS)
def test_the_largest_character_prints_every_box_inside_the_margins(printed, paper):  # noqa: F811
    giant = replace(GUARD, name=HOSTILE, damage_factor=200, weapons=tuple(replace(GUN, name=f"G{n}") for n in range(6)))
    scratches = Injuries((Wound("chest", "very light", 1),) * 150)
    dossier = Dossier.of_designs([giant], TABLES["boarding"])
    dossier = replace(dossier, units=[replace(dossier.units[0], card=trooper_card(BOOK, giant, scratches))])
    pages = compose(PrintJob(dossier, (Part.SHEETS,)), paper_size(paper))
    assert boxes(*pages) == {(SQUARE, True): 150, (SQUARE, False): 50, (SHELL, False): 240}
    pdf = printed(dossier, *Part, paper=paper)
    assert pdf.least_margin() >= 10 and HOSTILE in pdf.text and pdf.text.count("Chest: very light") == 150
    assert "Metres covered" in pdf.text and "Energy form" not in pdf.text


def test_a_report_and_a_spreadsheet_show_the_wounds():
    setup = boarding_party(name="=Émile <b>", injuries=HURT)
    battle, side = Battle.start(setup, seed=1), setup.scenario.sides[0].name
    html = report(battle, side, "x", {})
    assert "=Émile &lt;b&gt;" in html and "serious wound to the left arm" in html and "turn 1, phase I" in html
    rows = wounds_csv(Dossier.of_battle(battle, side)).decode("utf-8-sig").splitlines()
    assert (
        rows[2] == f"""{side},'=Émile <b>,Guard,"In play, wounded",25,13,left arm,serious,9,"shock, dropped weapon\""""
    )
    assert len(rows) == 2 + len(setup.unit_names)
