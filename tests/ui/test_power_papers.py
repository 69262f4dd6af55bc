"""The sheet of a power ship, and the papers of a power battle."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from desktop.battle.battle import Battle
from desktop.errors import Refusal
from desktop.play.papers.card import card_sheet
from desktop.play.papers.craft_marks import TOKEN_PEN
from desktop.play.papers.dossier import Dossier, cannot_share_papers
from desktop.play.papers.forms_csv import forms_csv
from desktop.play.papers.job import FOR_UNITS, Part, PrintJob
from desktop.play.papers.marks import WHITE, Shape, Words
from desktop.play.papers.power import card_of
from desktop.play.papers.power_sheet import PowerCard
from desktop.play.papers.report import report
from desktop.rules.power.orders import Allocate
from desktop.rules.power.rulebook import Rulebook
from ship_sheets.power_ship import PowerDamage, PowerShip, PowerWeapon
from tests.support import DESIGNS, TABLES, setup_of, stock
from tests.ui.test_craft_view import flat
from tests.ui.test_printing import HOSTILE, PAPERS, printed  # noqa: F401
from ui.printing.output import compose
from ui.render.pages import paper_size

pytestmark = pytest.mark.usefixtures("qapp")
BOOK = Rulebook(TABLES["power"])
LANCE = PowerWeapon("Lance", "A", power=4)
SHIP = PowerShip("s", "Ship", engines=(10, 10, 2), shields=(8, 9, 8, 0, 6, 6), superstructure=12, weapons=(LANCE,) * 2)
GIANT = replace(
    SHIP,
    name=HOSTILE,
    engines=(60, 60, 60),
    shields=(40,) * 6,
    superstructure=99,
    weapons=tuple(PowerWeapon(f"Gun{n}x", "ABCDEFGH"[n % 8], bonus=(10, 20, 30)) for n in range(24)),
)
SQUARE, HEXAGON = 4, 6


def boxes(*blocks):
    """How many of each shape, by its corners, are empty and marked."""
    marks = (mark for block in blocks for mark, _, _ in flat(block.marks))
    return Counter((len(m.points), m.fill != WHITE) for m in marks if isinstance(m, Shape) and m.pen == TOKEN_PEN)


def words(card):
    return [mark.text for mark, _, _ in flat(card_sheet(card, 300).marks) if isinstance(mark, Words)]


def allocated(bow):
    """Both cruisers have allocated, and the second has put this much into its bow shield."""
    setup = stock("even-match")
    ids = {unit.design: "s" for _, unit in setup.scenario.placements()}
    sides = [replace(s, units=(replace(s.units[0], design=ids[s.units[0].design]),)) for s in setup.scenario.sides]
    battle = Battle.start(setup_of(replace(setup.scenario, sides=tuple(sides)), [SHIP]), seed=1)
    for side, power in zip(sides, (1, bow), strict=True):
        form = {"movement": 15, "shield:2": power, "weapon:1": power}
        battle.apply(Allocate(side.units[0].id, {line: Fraction(amount) for line, amount in form.items()}))
    return battle, *(side.name for side in sides)


def test_the_sheet_crosses_off_what_is_lost():
    damage = PowerDamage((3, 0, 2), 4, 30, ("sensors", "weapon:2"))
    card = PowerCard(SHIP, BOOK.charts, damage, allocated=(8, 9, None, 0, 0, 0), standing=(8, 2, None, 0, 0, 0))
    # 22 power and 12 superstructure; the sensors, five generators and two weapons.
    assert boxes(card_sheet(card, 300)) == {
        (SQUARE, True): 9,
        (SQUARE, False): 25,
        (HEXAGON, True): 2,
        (HEXAGON, False): 6,
    }
    assert {"17 of 22", "5 of 7", "70 of 100", "2/9", "?/8", "0/6"} <= set(words(card))
    assert "30" in words(PowerCard(replace(SHIP, movement_ratio=(1, 12))))


@pytest.mark.parametrize("paper", PAPERS)
def test_the_largest_ship_prints_every_box_inside_the_margins(printed, paper):  # noqa: F811
    dossier = Dossier.of_designs([GIANT], TABLES["power"])
    pages = compose(PrintJob(dossier, (Part.SHEETS,)), paper_size(paper))
    assert boxes(*pages) == {(SQUARE, False): 180 + 99, (HEXAGON, False): 1 + 6 + 24}
    pdf = printed(dossier, *FOR_UNITS, Part.PHASE_CHART, paper=paper)
    assert pdf.least_margin() >= 10 and HOSTILE in pdf.text and all(pdf.text.count(f"Gun{n}x") == 2 for n in range(24))
    # The rules' examples: 4 points are 1/2/1, and 5 are 2/1/2.
    phases = [line.split()[5:7] for line in pdf.pages[-1].splitlines() if line.strip().startswith("Phase ")]
    assert phases == [["1", "2"], ["2", "1"], ["1", "2"]]


def test_papers_hold_the_readers_forms_and_none_of_the_enemys_secrets():
    (battle, own, enemy), (other, _, _) = allocated(bow=2), allocated(bow=3)
    assert report(battle, own, "x", {}) == report(other, own, "x", {})
    assert report(battle, enemy, "x", {}) != report(other, enemy, "x", {})
    rows = forms_csv(Dossier.of_battle(battle, enemy)).decode("utf-8-sig").splitlines()[1:]
    filled = {row.split(",")[3]: row.split(",")[4] for row in rows if row.startswith(enemy) and not row.endswith(",")}
    assert len(rows) == 11
    assert filled == {
        "Movement": "15",
        "Shield #2 bow": "2",
        "Lance #1": "2",
        "Power used": "19",
        "Movement points": "5",
        "By phase": "2·1·2",
    }
    # Sheets of both sides share a page, so not even the reader's own shows its shields.
    assert all(unit.card.allocated is None for unit in Dossier.of_battle(battle, enemy).units)
    world = battle.view(enemy).world
    assert [card_of(BOOK, world, ship).standing for ship in world.ships.values()] == [None, [0, 4, 0, 0, 0, 0]]


def test_what_cannot_be_printed_says_why():
    odd = replace(SHIP, weapons=(replace(LANCE, chart="Z"),))
    with pytest.raises(Refusal, match="Ship cannot be printed: Lance #1 uses chart “Z”"):
        Dossier.of_designs([odd], TABLES["power"])
    assert cannot_share_papers([DESIGNS["viper"], SHIP]) == "Print impulse designs and power ships separately."
    assert cannot_share_papers([DESIGNS["viper"], DESIGNS["d6-viper"]]) is None
