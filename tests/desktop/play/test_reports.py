import csv
import io
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from desktop.battle.table_orders import Concede
from desktop.errors import Refusal
from desktop.play.match import play_out
from desktop.play.papers.diagram import BOX_INK
from desktop.play.papers.dossier import Dossier
from desktop.play.papers.forms_csv import forms_csv
from desktop.play.papers.report import report
from desktop.rules.impulse.events import Moved
from ship_sheets.design import Mount
from ship_sheets.systems import System
from tests.support import DESIGNS, MERIDIAN, POWERED, Fight, arena, stock, unit

HOSTILE = '=cmd|"<script>&é宇"</td>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text.append(data)


def duel(secret):
    """Gold's speed, EW and shields are the same each time. The rest of its form is not."""
    fight = Fight(arena(unit("A", MERIDIAN, "0505", "D"), unit("B", MERIDIAN, "2525")))
    for _ in range(2):
        fight.allocate(A=POWERED | {"movement": 4, "general": "3/2"}, B=POWERED | {"movement": 6} | secret)
        fight.until_move("A")
    return fight.battle


def exports(battle, side):
    return report(battle, side, "Duel", {}), forms_csv(Dossier.of_battle(battle, side))


def rows_of(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_one_sides_secrets_never_change_the_others_exports_until_the_end():
    one, other = duel({"general": 4}), duel({"tube_A": 2, "shield_2": 3, "het": 5})
    assert exports(one, "Blue") == exports(other, "Blue")
    assert report(one, None, "", {}) == report(other, None, "", {})
    assert all(map(lambda a, b: a != b, exports(one, "Gold"), exports(other, "Gold")))
    other.apply(Concede(), "Gold")
    assert exports(other, "Blue") == exports(other, "Gold")
    assert ["Gold", "B", "Shields", "Reinforce shield 2", "3", "3"] in rows_of(exports(other, "Blue")[1])


def test_the_csv_has_a_row_a_line_and_a_column_a_turn():
    head, *rows = rows_of(exports(duel({}), "Blue")[1])
    assert head == ["Side", "Unit", "Group", "Line", "Turn 1", "Turn 2"]
    cells = {row[3]: row[4:] for row in rows}
    assert {tuple(row[:2]) for row in rows} == {("Blue", "A")}
    assert (cells["General reinforcement"], cells["ECM"], cells["Speed"]) == (["1.5"] * 2, [""] * 2, ["4"] * 2)
    assert cells["Energy used"] == [str(1 + 1 + 2 + 4 + 1.5)] * 2
    with pytest.raises(Refusal, match="no energy forms"):
        forms_csv(Dossier.of_battle(duel({}), None))


def test_players_text_stays_text():
    design = replace(DESIGNS["viper"], id="odd", name=HOSTILE)
    setup = arena(unit(HOSTILE, "odd", "0505"), unit("B", "viper", "0909"), designs=[design], turn_limit=1)
    blue, gold = setup.scenario.sides
    setup = replace(
        setup, scenario=replace(setup.scenario, name=HOSTILE, sides=(replace(blue, name=f"@{HOSTILE}"), gold))
    )
    battle = play_out(setup, 1, ["captain"] * 2).journal.battle_after()
    html, sheet = report(battle, None, "", {}), forms_csv(Dossier.of_battle(battle, None))
    assert "<script" not in html and '"</td>' not in html
    assert Page(html).text.count(HOSTILE) >= 4
    assert rows_of(sheet)[1][:2] == [f"'@{HOSTILE}", f"'{HOSTILE}"]


def test_a_finished_battles_report_is_whole_and_stands_alone():
    battle = play_out(stock("cruiser-duel"), 3, ["captain"] * 2).journal.battle_after()
    page, ships = Page(report(battle, None, "Duel", {})), battle.state.world.ships.values()
    assert battle.outcome.headline in page.text
    assert all(str(score.points) in page.text for score in battle.outcome.scores)
    assert all(line.text in page.text for line in map(battle.describe, battle.events) if not line.tally)
    assert all(value.startswith("#") for _, tag in page.tags for name, value in tag.items() if name in ("href", "src"))
    designs = [ship.design for ship in ships if ship.id in battle.setup.unit_names]
    boxes = sum(sum((*d.boxes.values(), *map(len, d.tracks.values()), *d.shields, len(d.weapons))) for d in designs)
    assert sum(tag.get("stroke") == BOX_INK for _, tag in page.tags) >= boxes > 300
    lines = {len(tag["points"].split()) for name, tag in page.tags if name == "polyline"}
    for unit_id in (placed.id for _, placed in battle.setup.scenario.placements()):
        assert 1 + sum(isinstance(event, Moved) and event.unit == unit_id for event in battle.events) in lines


def test_rounds_and_shuttles_are_crossed_off_on_their_ships_sheet():
    design = replace(
        DESIGNS[MERIDIAN], id="armed", weapons=(Mount("M", "missile-8", "360"),), shuttles=1, hts_shuttles=1
    )
    fight = Fight(arena(unit("A", "armed", "0505"), unit("B", "viper", "2525"), designs=[design]))
    fight.change("A", rounds_used={"M": 3})
    fight.change("A/shuttle 2", sheet=fight["A/shuttle 2"].sheet.hit(System.HULL, 5))
    ship, shuttle, *_ = Dossier.of_battle(fight.battle, "Gold").units
    assert ship.ticks == (("Missile-8 M", 4, 3), ("Shuttle 1", 6, 0), ("HTS shuttle 2", 12, 5))
    assert (shuttle.name, shuttle.sheet, shuttle.blank_form) == ("A shuttle 1", None, ())


@pytest.mark.parametrize("scale", ["small", "mixed"])
def test_fighters_with_no_energy_get_the_flight_table_and_no_form(scale):
    setup = stock("fighter-duel")
    fighter = Dossier.of_forces(replace(setup, scenario=replace(setup.scenario, scale=scale))).units[0]
    assert ([chart.title for chart in fighter.charts], fighter.blank_form) == (["Fighter Flight table"], ())
    assert (("Damage taken", "×7") in fighter.facts) == (scale == "mixed")
