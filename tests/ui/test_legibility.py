"""On every battle's screen: contrast, players' text as it was typed, and clicks that land on what is drawn."""

import os
import re
from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPalette, QTextDocumentFragment
from PySide6.QtWidgets import QComboBox, QPushButton, QTreeWidget, QWidget

from desktop.captains.levels import Captain
from desktop.play.companion import start_companion
from desktop.rules.impulse.companion.forces import Muster, Recruit
from tests.campaigns import GUNBOAT, ship, war
from tests.support import DESIGNS, MERIDIAN, stock
from tests.ui.admiral import Admiral
from tests.ui.lettering import THOROUGH, lettering, pixels, ratio
from tests.ui.pilot import Pilot, shared_window
from ui.help.desk import desk_of
from ui.home.screen import HomeScreen
from ui.shipyard_tables.editor import TableEditor
from ui.theme import THEMES, Theme, legible, over, theme

# Each with the number of orders that brings it to the thick of things.
BATTLES = {"cruiser-clash": 2, "mirror-dogfight": 3, "mirror-chase": 1, "even-match": 2, "boarding-party": 1}
ODD = '=é<b>&z"/星'


@pytest.fixture(scope="module")
def window(qapp, stocked_file, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # A change of theme would restyle them all.
        patch.setattr(HomeScreen, "_build_cards", lambda *_: None)
        yield from shared_window(qapp, stocked_file, tmp_path_factory.mktemp("legibility"))


@pytest.fixture
def pilot(window, qtbot):
    return Pilot.at(window, qtbot)


def sit_down(pilot, name):
    """Every side and unit has an awkward name."""
    if name == "companion":
        ships = (Recruit.of(f"{ODD}{n}", DESIGNS[MERIDIAN], f"{ODD}{n}", 10) for n in range(2))
        pilot.window.show_game(start_companion(pilot.window.library, Muster(tuple(ships)), False, seed=1))
        pilot.settle()
        pilot.take_the_screen()
        return
    setup = stock(name)
    sides = tuple(
        replace(side, name=f"{ODD}{n}", units=tuple(replace(u, name=f"{ODD}{n}{m}") for m, u in enumerate(side.units)))
        for n, side in enumerate(setup.scenario.sides)
    )
    pilot.sit_down_at(replace(setup, scenario=replace(setup.scenario, sides=sides)), "human", "cadet")
    for _ in range(BATTLES[name]):
        asked = pilot.table.decision
        pilot.table.give(Captain("cadet").choose(pilot.table.battle.view(asked.side), asked), asked.side)
        pilot.settle()


def tooltips(window):
    tips = [each.toolTip() for each in window.findChildren(QWidget)]
    for tree in window.findChildren(QTreeWidget):
        cells = product(map(tree.topLevelItem, range(tree.topLevelItemCount())), range(tree.columnCount()))
        tips += [item.toolTip(column) for item, column in cells]
    return [QTextDocumentFragment.fromHtml(tip).toPlainText() if re.search("<[a-z]", tip) else tip for tip in tips]


def show_theme(pilot, look):
    pilot.window.light_action.setChecked(look == "light")
    pilot.settle()


def faint(written):
    return [each for each in written if each.ratio < 4.5]


SCREENS = [*BATTLES, "companion"]
SOME = [("light" if n < 3 else "dark", name) for n, name in enumerate(SCREENS)]


@pytest.mark.parametrize(("look", "name"), list(product(THEMES, SCREENS)) if THOROUGH else SOME)
def test_all_that_is_written_can_be_read_and_is_as_it_was_typed(pilot, look, name):
    show_theme(pilot, look)
    sit_down(pilot, name)
    written = list(lettering(pilot.window))
    assert len(written) > 80 and faint(written) == []
    # A name is painted in runs, and may be cut short.
    lists = (box.itemText(n) for box in pilot.combat.findChildren(QComboBox) for n in range(box.count()))
    words = ["".join(each.text for each in written), pilot.combat.log.toPlainText(), *tooltips(pilot.combat), *lists]
    names = [found for text in words for found in re.findall("=é.{0,5}", text)]
    assert len(names) > 5 and {name for name in names if not ODD.startswith(name.partition("…")[0])} == set()


def campaign(player):
    admiral = Admiral(player)
    admiral.start(war([ship("x", GUNBOAT, "c")], [ship("y", GUNBOAT, "d")]), "Blue")
    for page in admiral.screen.pages:
        admiral.turn_to(page)
        yield player.window
    admiral.push("History")
    yield player.window


def designers(player):
    for design in (MERIDIAN, "d6-viper", "zenith-cruiser", "marine"):
        player.window.go_home()
        player.window.commands.show_shipyard([design])
        player.settle()
        yield player.window
        player.click(next(each for each in player.window.findChildren(QPushButton) if is_shown(each, "Edit")))
        yield player.window


def is_shown(button, text):
    return button.isVisible() and button.text().replace("&", "") == text


def elsewhere(player):
    window, commands = player.window, player.window.commands
    editors = [partial(commands.edit, name) for name in ("siege", "boarding-party", "run-for-the-jump")]
    editors += [partial(commands.campaigns.edit, name) for name in ("crucible-war", "long-road")]
    for go in (window.go_home, *editors, commands.show_lab):
        window.go_home()
        go()
        player.settle()
        yield window
    yield from designers(player)
    yield from campaign(player)
    player.window.go_home()
    starts = partial(commands.play, "derelict"), partial(commands.campaigns.start, "crucible-war")
    for go in (commands.quick_battle, commands.new_companion, window.safekeeping.show_backups, *starts):
        go()
        player.settle()
        player.qtbot.waitUntil(lambda: player.dialog is not None)
        yield player.dialog
        player.dialog.close()
    commands.show_tables()
    player.settle()
    yield (tables := window.findChild(TableEditor))
    tables.close()
    commands.tutorial()
    player.settle()
    yield player.window
    player.press(Qt.Key.Key_F1)
    yield desk_of(player.window).rules_window


@pytest.mark.parametrize("look", THEMES if THOROUGH else ["light"])
def test_the_other_screens_can_be_read_and_fit_a_small_display(player, look):
    show_theme(player, look)
    for screen in elsewhere(player):
        assert faint(lettering(screen)) == []
        assert player.window.size().toTuple() == (1366, 740)


@pytest.mark.parametrize("name", THEMES)
def test_the_colours_that_come_and_go_have_contrast_too(qapp, name):
    def rgb(colour):
        return colour.getRgb()[:3]

    look, role = Theme(name), QPalette.ColorRole
    palette = look.palette()
    roles = ("text", "muted", "accent", "danger", "warning", "override")
    inks = [*map(look.colour, roles), *map(look.side, range(6))]
    pairs = list(product(inks, map(look.colour, ("window", "panel", "raised", "space"))))
    # Selections, a pressed button, the boxes of a sheet, and patches in a colour.
    pairs += product(map(look.colour, ("text", "muted")), [look.colour("selection")])
    pairs += [(look.colour("text"), look.colour("border")), (look.colour("on_accent"), look.colour("accent"))]
    pairs += [
        (look.colour("text"), look.box(kind)) for kind in ("shield", "weapon", "power", "control", "hull", "track")
    ]
    pairs += [(look.colour("danger"), over(look.colour("danger", 0.16), look.colour("panel")))]
    for group in (QPalette.ColorGroup.Active, QPalette.ColorGroup.Inactive, QPalette.ColorGroup.Disabled):
        texts = role.Text, role.WindowText, role.ButtonText, role.PlaceholderText, role.Link, role.LinkVisited
        used = [*product(texts, (role.Base, role.AlternateBase, role.Window, role.Button))]
        used += [(role.HighlightedText, role.Highlight), (role.ToolTipText, role.ToolTipBase)]
        pairs += [(palette.color(group, ink), palette.color(group, ground)) for ink, ground in used]
    # A name's patch lets a little of the brightest star or the darkest space through.
    patch = look.colour("space", 0.85)
    pairs += [(legible(ink, patch), over(patch, QColor(beneath))) for ink in inks for beneath in ("white", "black")]
    assert [(a.name(), b.name()) for a, b in pairs if ratio(rgb(a), rgb(b)) < 4.5] == []


@pytest.mark.parametrize("name", BATTLES if THOROUGH or "QT_SCALE_FACTOR" in os.environ else ["mirror-chase"])
def test_clicks(pilot, name):
    """On a counter, where it is drawn. test_combat.py runs this at other scales; other tests click at 1."""
    pilot.sit_down_at(stock(name), "human", "human")
    chase = name == "mirror-chase"
    pilot.take_the_screen()
    chart = pilot.cockpit.tracks.viewport() if chase else pilot.map
    sides = pilot.table.battle.setup.scenario.sides
    units = [(n, unit.id) for n, side in enumerate(sides) for unit in side.units if unit.id != pilot.bridge.selected]
    # On a deck, a click on an enemy is an order.
    side, unit = (
        units[0] if name != "boarding-party" else next(u for u in units if sides[u[0]].name == pilot.bridge.focus.side)
    )
    if not chase:
        chart.show_whole_map()
        chart.zoom(2, chart.counters()[unit])
    at = pilot.cockpit.tracks.pixel(unit) if chase else chart.counters()[unit]
    x, y = (at * chart.devicePixelRatioF()).toPoint().toTuple()
    assert abs(pixels(chart)[y, x] - theme().side(side).getRgb()[:3]).max() < 30
    pilot.qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=(at + QPointF(4, 4)).toPoint())
    assert pilot.bridge.selected == unit
