"""Seeded random clicks and keys. No error may escape, and what is on the screen must be what is stored."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QTabBar

from desktop.battle.table_orders import RollDecision
from desktop.play.game import Game
from desktop.rules.impulse import orders
from desktop.scenario.generator import Recipe, generate
from desktop.scenario.scenario import Side
from tests.support import HARROW, MERIDIAN, arena, setup_of, spot, unit
from tests.ui.designer import Designer
from tests.ui.player import Key

STEPS, SEEDS = 200, [0]
WAYS_OUT = ("Home", "Done", "▶ Play", "Choose…", "Play again", "High energy turn", "Branch…")


def anywhere(widget, random):
    return QPointF(random.uniform(1, widget.width() - 1), random.uniform(1, widget.height() - 1))


def fiddle(player, screen, random):
    """Work one control that is on show, or the dialog if one is up."""
    kinds = QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractItemView, QTabBar
    widgets = [
        w for kind in kinds for w in (player.dialog or screen).findChildren(kind) if w.isVisible() and w.isEnabled()
    ]
    widget = random.choice(
        [w for w in widgets if not w.objectName().startswith("qt_dock") and getattr(w, "text", str)() not in WAYS_OUT]
    )
    if isinstance(widget, QComboBox | QAbstractSpinBox):
        player.qtbot.keyClick(widget, random.choice([Key.Key_Up, Key.Key_Down]))
    elif isinstance(widget, QAbstractButton):
        widget.click()
    else:
        target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
        player.qtbot.mouseClick(target, Qt.MouseButton.LeftButton, pos=anywhere(target, random).toPoint())
    player.settle()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", ["New scenario", "New free map"])
def test_the_editor(player, start, seed):
    designer, random = Designer(player), Random(seed)
    designer.push(start)
    editor, first = designer.editor, designer.scenario
    for _ in range(STEPS):
        chance = random.random()
        if player.dialog or chance < 0.45:
            fiddle(player, editor, random)
        elif chance < 0.55:
            random.choice([each for each in editor.commands.actions if each.isEnabled()]).trigger()
        elif chance < 0.62 and start == "New scenario":
            designer.drop_ship("", random.choice(designer.scenario.sides).name, "1010")
        else:
            view = editor.canvas if chance < 0.93 else editor.elevation
            designer.drag_on(view, *(anywhere(view, random) for _ in range(random.randint(1, 3))))
    assert player.window.library.documents.map(designer.scenario.map.id) == designer.scenario.map
    designer.document.undo_stack.setIndex(0)
    assert designer.scenario == first


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "players", [("human", "captain", "random"), ("human", "human", "captain")], ids=["solo", "hot seat"]
)
def test_a_battle(player, players, seed):
    random = Random(seed)
    blue = [unit("a", MERIDIAN, "1815", "B"), unit("c", "shuttle", "1518", speed=4, waypoints=(spot("3018"),))]
    scenario = arena(blue, unit("b", HARROW, "2412@1", "E"), ("altitude", "slanted moves")).scenario
    sides = (*scenario.sides, Side("Green", (unit("d", "viper", "2020"), unit("e", "raider", "2208", arrives=2))))
    plan = generate(scenario.map, Recipe(seed, bodies=0, asteroids=15, nebula=10, mines=3))
    player.sit_down_at(setup_of(replace(scenario, sides=sides, map=plan)), *players, seed=seed)
    for _ in range(STEPS):
        if not player.dialog:
            player.take_the_screen()
        chance, decision = random.random(), player.table.decision
        if player.dialog or chance < 0.4:
            fiddle(player, player.combat, random)
        elif chance < 0.47:
            random.choice(
                [each for each in player.combat.battle_actions[:4] + player.combat.master_actions if each.isEnabled()]
            ).trigger()
            player.settle()
        elif chance < 0.6:
            player.click(player.cockpit.map, anywhere(player.cockpit.map, random))
        elif player.table.position is not None:
            player.combat.timeline_action.trigger()
            player.settle()
        elif isinstance(decision, orders.EnergyDecision):
            player.click(player.cockpit.energy_page.suggest_button)
            player.click(player.cockpit.energy_page.submit_button)
        elif isinstance(decision, RollDecision):
            player.combat.dice_page.faces.setFocus()
            player.type("3" * decision.count + "\n")
        else:
            player.cockpit.map.setFocus()
            player.press(random.choice("    ffnqweadzx"))
    assert Game(player.window.library.battles, player.table.game.id).battle.state == player.table.game.battle.state
