"""Seeded random clicks and keys. No error may escape, and what is on the screen must be what is stored.

For a long run: MONKEY_STEPS=300 MONKEY_SEEDS=1-20 pytest tests/ui/test_monkey.py
"""

import os
from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QMenu,
    QPushButton,
    QTabBar,
)

from desktop.battle.table_orders import RollDecision
from desktop.play.game import Game
from desktop.rules.impulse import orders
from desktop.scenario.generator import Recipe, generate
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Side
from tests.support import HARROW, MERIDIAN, arena, setup_of, spot, stock, unit
from tests.ui.designer import Designer
from tests.ui.player import Key, Modifier
from ui.combat.impulse.gunners import Discipline

STEPS = int(os.environ.get("MONKEY_STEPS", "35"))
FIRST, _, LAST = os.environ.get("MONKEY_SEEDS", "0").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)
WAYS_OUT = ("Home", "Done", "▶ Play", "Choose…", "Play again", "Branch…")


def anywhere(widget, random):
    return QPointF(random.uniform(1, widget.width() - 1), random.uniform(1, widget.height() - 1))


def pick_from(menu, random):
    """Without opening it, which would wait for a hand."""
    menu.aboutToShow.emit()
    if choices := [each for each in menu.actions() if each.isEnabled()]:
        choice = random.choice(choices)
        below = next((each for each in menu.findChildren(QMenu) if each.menuAction() is choice), None)
        pick_from(below, random) if below else choice.trigger()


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
    elif isinstance(widget, QPushButton) and widget.menu():
        pick_from(widget.menu(), random)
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
    play_at_random(player, random, lambda: fiddle(player, player.combat, random))


def melee(scenario_id):
    """A stock battle with its forces in reach of one another from the start, and few enough to be quick."""
    setup = stock(scenario_id)
    sides = []
    for side, column in zip(setup.scenario.sides, (18, 24), strict=True):
        units = [each for each in side.units if not each.aboard][:3] + [each for each in side.units if each.aboard][::3]
        units = (replace(each, at=spot(f"{column}{12 + n % 3}"), waypoints=()) for n, each in enumerate(units))
        sides.append(Side(side.name, tuple(units)))
    return setup_of(replace(setup.scenario, sides=tuple(sides), map=Map()))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("other", ["captain", "human"], ids=["solo", "hot seat"])
def test_a_fleet(player, other, seed):
    random, scenarios = Random(seed), ("carrier-strike", "sealed-orders", "siege", "shuttle-escort", "minelayers-run")
    player.sit_down_at(melee(scenarios[(seed + (other == "human")) % len(scenarios)]), "human", other, seed=seed)
    cockpit, flight = player.cockpit, player.flight
    flight.discipline.setCurrentText(random.choice(list(Discipline)))

    def command():
        chance, units = random.random(), list(cockpit.map.counters().values())
        if chance < 0.2 and (able := [each for each in cockpit.fleet.menu_actions if each.isEnabled()]):
            random.choice(able).trigger()
        elif chance < 0.35 and units:
            keys = random.choice([Modifier.ControlModifier, Modifier.NoModifier])
            player.qtbot.mouseClick(cockpit.map, Qt.MouseButton.LeftButton, keys, random.choice(units).toPoint())
        elif chance < 0.85 and flight.isVisible() and flight.advance_button.isEnabled():
            flight.tabs.setCurrentIndex(random.choice((0, 1, 2, 2)))
            fiddle(player, flight, random)
        else:
            fiddle(player, player.combat, random)
        player.settle()

    play_at_random(player, random, command)


def play_at_random(player, random, work_a_control):
    for _ in range(STEPS):
        while player.cockpit.bridge.gunners.answer or player.table.busy:
            player.settle()
        if not player.dialog:
            player.take_the_screen()
        chance, decision = random.random(), player.table.decision
        if player.dialog:
            fiddle(player, player.combat, random)
        elif chance < 0.4:
            work_a_control()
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
            page = player.cockpit.energy_page
            player.click(page.rest_button if page.rest_button.isVisible() and chance < 0.85 else page.submit_button)
        elif isinstance(decision, RollDecision):
            player.combat.dice_page.faces.setFocus()
            player.type("3" * decision.count + "\n")
        else:
            player.cockpit.map.setFocus()
            player.press(random.choice("    ffnqweadzx"))
    player.cockpit.stop()
    assert Game(player.window.library.battles, player.table.game.id).battle.state == player.table.game.battle.state
