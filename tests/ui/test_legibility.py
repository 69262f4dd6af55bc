"""On every battle's screen: contrast, players' text as it was typed, and clicks that land on what is drawn."""

import re
from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPalette, QTextDocumentFragment
from PySide6.QtWidgets import QComboBox, QTreeWidget, QWidget

from desktop.captains.levels import Captain
from desktop.play.companion import start_companion
from desktop.rules.impulse.companion.forces import Muster, Recruit
from tests.support import DESIGNS, MERIDIAN, stock
from tests.ui.lettering import lettering, pixels, ratio
from tests.ui.pilot import Pilot, shared_window
from ui.home.screen import HomeScreen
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


@pytest.mark.parametrize("name", [*BATTLES, "companion"])
def test_all_that_is_written_can_be_read_and_is_as_it_was_typed(pilot, name):
    sit_down(pilot, name)
    for look in THEMES:
        written = list(lettering(pilot.window))
        assert len(written) > 80 and [each for each in written if each.ratio < 4.5] == []
        if look == THEMES[0]:
            pilot.window.light_action.toggle()
            pilot.settle()
    # A name is painted in runs, and may be cut short.
    lists = (box.itemText(n) for box in pilot.combat.findChildren(QComboBox) for n in range(box.count()))
    words = ["".join(each.text for each in written), pilot.combat.log.toPlainText(), *tooltips(pilot.combat), *lists]
    names = [found for text in words for found in re.findall("=é.{0,5}", text)]
    assert len(names) > 5 and {name for name in names if not ODD.startswith(name.partition("…")[0])} == set()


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


@pytest.mark.parametrize("name", BATTLES)
def test_clicks(pilot, name):
    """On a counter, where it is drawn. This is run again at other scales of the screen."""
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
