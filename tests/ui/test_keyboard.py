"""Battles from the keyboard alone. After every key, the focus must be on something that can be seen, and ringed."""

from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication

from desktop.battle.table_orders import RollDecision
from desktop.rules.impulse import orders
from desktop.rules.impulse.course import track
from desktop.rules.impulse.world import Manoeuvre
from desktop.scenario.maps import Map
from desktop.space.hexes import Hex
from tests.desktop.rules.chase import chasing
from tests.support import DESIGNS, MERIDIAN, arena, lost, stock, unit
from tests.ui.lettering import THOROUGH
from tests.ui.pilot import Pilot, pair, shared_window
from ui.combat.keys import keys_of
from ui.focus import FocusRing
from ui.home.commands import Shelves
from ui.theme import theme


@pytest.fixture(scope="module")
def window(qapp, stocked_file, tmp_path_factory):
    def few(library, every=Shelves.of):
        """Home takes a second to build every stock scenario's card."""
        shelves = every(library)
        scenarios = [*shelves.scenarios[:4], *(each for each in shelves.scenarios if each.id.startswith("keys"))]
        return replace(shelves, scenarios=scenarios)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Shelves, "of", few)
        yield from shared_window(qapp, stocked_file, tmp_path_factory.mktemp("keyboard"))


class Typist(Pilot):
    @property
    def focus(self):
        return QApplication.focusWidget()

    def keys(self, keys):
        for name in keys.split():
            assert self.focus, f"nothing has the keyboard before {name}"
            chord = QKeySequence(name)[0]
            self.qtbot.keyClick(self.focus, chord.key(), chord.keyboardModifiers())
            self.settle()
            self.qtbot.waitUntil(lambda: self.focus is not None)
            assert self.focus.isVisible() and self.focus.isEnabled(), name
            assert any(ring.isVisible() for ring in self.focus.findChildren(FocusRing)), name

    def tab_to(self, words):
        for _ in range(60):
            text = self.focus.text() if isinstance(self.focus, QAbstractButton) else ""
            if text.startswith(words) or self.focus.accessibleName().startswith(words):
                return
            self.keys("Tab")
        pytest.fail(f"Tab never comes to “{words}”")

    def start_from_home(self, setup, hot_seat=False):
        """The scenario is put in the library first, and its card then found with Tab and the arrows."""
        scenario = replace(setup.scenario, id=f"keys-{setup.scenario.rules}", name=f"Keys {setup.scenario.rules}")
        scenario = replace(scenario, map=replace(scenario.map, id=scenario.id, name=scenario.name))
        self.window.library.documents.save([scenario.map], [scenario])
        self.window.go_home()
        self.settle()
        card = next(card for card in self.window.home.scenario_cards if card.document_id == scenario.id)
        self.settle()
        self.tab_to("Viper against Raiders")
        for _ in range(30):
            if self.focus is card:
                break
            gap = card.pos() - self.focus.pos()
            self.keys(("Down" if gap.y() > 0 else "Up") if gap.y() else "Right" if gap.x() > 0 else "Left")
        assert self.focus is card, (self.focus.accessibleName(), self.focus.geometry(), card.geometry())
        assert card.visibleRegion().boundingRect() == card.rect()
        self.keys("Return")
        if hot_seat:
            self.tab_to(f"Player of {scenario.sides[1].name}")
            self.keys("Home")
        self.keys("Alt+S 3 Return")

    def play_to_the_end(self, keys_for):
        for _ in range(300):
            if self.table.battle.outcome:
                break
            self.keys("Return" if self.table.handover_to else keys_for(self.table.decision))
        assert self.focus is self.combat.result_page
        self.keys("Space")
        assert not self.dialog
        self.tab_to("Home")
        self.keys("Return")
        assert self.combat is None


@pytest.fixture
def typist(window, qtbot):
    return Typist.at(window, qtbot)


def cruisers(typist, gold="human", damage=None, **options):
    """Two hexes apart and face to face."""
    ships = unit("a", MERIDIAN, "2020"), unit("b", MERIDIAN, "2018", "D", damage=damage or lost())
    typist.sit_down_at(arena(*ships), "human", gold, **options)


def test_an_impulse_battle_is_bought_deployed_and_fought(typist):
    zoned = stock("hundred-points").scenario
    buyer = zoned.sides[0]
    plan = Map(areas=(zoned.map.area(buyer.zone),))
    purse = {"budget": DESIGNS["viper"].points, "may_buy": ("viper",), "zone": buyer.zone}
    typist.start_from_home(arena([], unit("b", "viper", "2015"), ("altitude",), hex_map=plan, turn_limit=1, **purse))
    typist.tab_to("Map")
    column, row = plan.areas[0].cells.middle
    typist.keys("Down Return Ctrl+Return")
    bought = next(ship for ship in typist.ships.values() if ship.side == "Blue")
    assert bought.flight.hex == Hex.at(column, row + 1)
    typist.play_to_the_end(lambda asked: "Alt+S Ctrl+Return" if isinstance(asked, orders.EnergyDecision) else "F T")


def test_a_dogfight_from_home_to_the_end(typist):
    setup = stock("mirror-dogfight")
    typist.start_from_home(replace(setup, scenario=replace(setup.scenario, turn_limit=1)), hot_seat=True)
    typist.play_to_the_end(lambda _: "G Space")


def test_a_chase_from_home_to_the_end(typist):
    setup = stock("mirror-chase")
    typist.start_from_home(replace(setup, scenario=replace(setup.scenario, turn_limit=2)), hot_seat=True)
    typist.play_to_the_end(lambda _: "S Return")


def test_forms_units_targets_a_course_its_height_and_undo(typist):
    blues = [unit("a", "viper", "2020"), unit("c", "viper", "2420")]
    golds = [unit("b", "viper", "2005", "D", 0), unit("d", "viper", "3005", "D", 0)]
    typist.sit_down_at(arena(blues, golds, ("altitude",)), "human", "cadet")
    bridge = typist.bridge
    typist.keys("Ctrl+PgDown")
    assert typist.cockpit.energy_page.form.ship.id == "c"
    typist.keys("4 Ctrl+Shift+Return U")
    assert typist.ships["a"].speed == typist.ships["c"].speed > 0
    first = bridge.commanded.id, bridge.target.id
    typist.keys("U R")
    assert {*first, bridge.commanded.id, bridge.target.id} == set("abcd")

    flier = bridge.commanded
    typist.keys("PgUp Shift+Up Up Return")
    end = track(flier.flight, typist.ships[flier.id].secrets.course)[-1]
    assert (end.hex, end.level) == (Hex.at(flier.flight.hex.column, 14), 1)
    typist.keys("Ctrl+Z")
    assert not typist.ships[flier.id].secrets.course
    typist.keys("Ctrl+Shift+A")
    assert set(bridge.group) == {"a", "c"}
    typist.keys("F")
    assert typist.combat.instruction.text().startswith("Fire comes after an impulse's movement")


def test_a_preplotted_path_is_written_beside_the_form(typist):
    ships = unit("a", "viper", "2020"), unit("b", "viper", "2005", "D")
    typist.sit_down_at(arena(*ships, ("preplotted movement",)), "human", "cadet")
    typist.keys("4 Shift+F6 Up Up Return Up Return Esc")
    assert typist.focus is typist.cockpit.energy_page.form.grid
    typist.keys("Ctrl+Return")
    filed = (entry.order for entry in typist.table.game.journal.entries if isinstance(entry.order, orders.Allocate))
    assert next(form for form in filed if form.unit == "a").course == (Manoeuvre.AHEAD,) * 3


def test_handover_ticks_own_dice_and_a_choice_of_box(typist):
    cruisers(typist, damage=lost(shields=(28, 0, 0, 0, 0, 0)), own_dice=True)
    typist.keys("Tab Shift+Tab F6")
    assert typist.focus is typist.combat.handover.ready_button
    typist.keys("Return Ctrl+Return Return Ctrl+Return N F Return 2 Space Down Space F Return 4")
    typist.tab_to("Let me pick")
    typist.keys("Space H")
    (volley,) = (e.order for e in typist.table.game.journal.entries if getattr(e.order, "shots", None))
    assert [shot.mount for shot in volley.shots] == list("1234567")
    while isinstance(asked := typist.table.decision, RollDecision):
        typist.keys("5 Return" if asked.count == 1 else "5 Space 6 Return")
    assert isinstance(asked, orders.BoxDecision)
    typist.keys("3")
    assert typist.ships["b"].sheet.damage.weapons == ("C",)


def test_missiles_and_craft_are_launched(typist):
    raider = replace(
        stock("sealed-orders").designs[stock("sealed-orders").scenario.sides[0].units[0].design], shuttles=1
    )
    typist.sit_down_at(
        arena(unit("a", raider.id, "2020"), unit("b", MERIDIAN, "2010"), designs=[raider]), "human", "cadet"
    )
    typist.keys("Ctrl+Return L")
    launches = typist.ships["a"].secrets.launches
    assert launches and {each.target for each in launches} == {"b"}
    typist.keys("3")
    typist.tab_to("Scramble")
    typist.keys("Return")
    assert isinstance(typist.table.game.journal.entries[-1].order, orders.LaunchCraft)
    assert typist.focus is typist.map


SETUPS = {
    "impulse": lambda: arena(unit("a", "viper", "2020"), unit("b", "viper", "2010")),
    "dogfight": pair,
    "chase": lambda: chasing.chase([chasing.unit("a")], [chasing.unit("b", against="a")]),
    "power": lambda: stock("even-match"),
    "boarding": lambda: stock("boarding-party"),
}


@pytest.mark.parametrize("rules", SETUPS if THOROUGH else ("impulse", "chase"))
def test_no_panel_traps_the_keyboard_and_no_key_has_two_meanings(typist, rules):
    typist.sit_down_at(SETUPS[rules](), "human", "random")
    home, seen = typist.focus, set()
    for key in ("F6", "Tab"):
        for _ in range(80):
            typist.keys(key)
            seen.add((key, typist.focus.accessibleName()))
            if typist.focus is home:
                break
        assert typist.focus is home and {(key, "Roster"), (key, "Battle log")} <= seen
    typist.keys("F6 F6 Esc")
    assert typist.focus is home

    menus = (each.menu() for each in typist.window.menuBar().actions())
    in_menus = [each.shortcut().toString() for menu in menus for each in menu.actions()]
    everywhere = [each for each in typist.combat.findChildren(QShortcut) if each.parent().isVisible()]
    on_pages = [each.key().toString() for each in everywhere if each.context() == Qt.ShortcutContext.WindowShortcut]
    assert [key for key, count in Counter(in_menus + on_pages).items() if key and count > 1] == []


def test_the_ring_and_the_keys_are_on_the_screen(typist):
    cruisers(typist, "random")
    assert typist.combat.key_line.text().startswith("Ctrl+Enter: submit")
    typist.keys("Ctrl+Return")
    assert typist.combat.key_line.text().startswith("Space: advance")
    assert typist.map.grab().toImage().pixelColor(0, 100) == theme().colour("accent")
    typist.keys("Ctrl+/")
    listed = typist.dialog.list.toPlainText()
    assert all(key in listed and does in listed for key, does in keys_of(typist.map)[1].items())
    typist.keys("Esc F6")
    assert typist.map.grab().toImage().pixelColor(0, 100) != theme().colour("accent")
