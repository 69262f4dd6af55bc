"""A player who works the real window with clicks and keys, and counts them."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog

from desktop.play.game import Game
from desktop.space.hexes import Hex
from ui.main_window import MainWindow

Key, Modifier = Qt.Key, Qt.KeyboardModifier


class Player:
    def __init__(self, qtbot, database):
        self.qtbot, self.database = qtbot, database
        self.clicks = self.handovers = 0

    def open_window(self, **options):
        self.window = MainWindow(self.database, **options)
        self.qtbot.addWidget(self.window)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 740)
        self.window.show()
        self.qtbot.waitUntil(lambda: hasattr(self.window, "tasks") and not self.window.tasks.busy, timeout=30000)
        self.settle()

    @property
    def combat(self):
        return self.window.combat

    @property
    def table(self):
        return self.combat.table

    @property
    def cockpit(self):
        return self.combat.cockpit

    @property
    def flight(self):
        return self.cockpit.flight_page

    @property
    def ships(self):
        return self.table.game.battle.state.world.ships

    @property
    def dialog(self):
        return next((each for each in self.window.findChildren(QDialog) if each.isVisible()), None)

    def settle(self):
        """Wait until the window wants something."""

        def idle():
            return not self.window.tasks.busy and not (
                self.combat and (self.table.busy or (self.table.game.computer_is_asked and not self.dialog))
            )

        self.qtbot.waitUntil(idle, timeout=60000)
        if not self.dialog and not self.window.isActiveWindow():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
        QApplication.processEvents()
        QApplication.processEvents()

    def click(self, widget, at=None, wait=True):
        assert widget.isVisible() and widget.isEnabled(), widget.toolTip()
        self.clicks += 1
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at.toPoint() if at else widget.rect().center())
        if wait:
            self.settle()

    def click_hex(self, name):
        pixel = self.cockpit.map.camera.pixel(Hex.named(name))
        assert self.cockpit.map.rect().contains(pixel.toPoint())
        self.click(self.cockpit.map, pixel)

    def press(self, *keys, modifier=Modifier.NoModifier):
        for key in keys:
            self.qtbot.keyClick(QApplication.focusWidget(), key, modifier)
            self.settle()

    def type(self, text):
        """Into whatever has the focus. A line break is the Enter key."""
        for character in text:
            if character.isascii():
                self.press(Key.Key_Return if character == "\n" else character)
            else:
                _send_text(QApplication.focusWidget(), character)

    def start(self, scenario, hot_seat=False, seed=1, own_dice=False):
        """From the home screen."""
        self.click(next(card for card in self.window.home.scenario_cards if card.document_id == scenario))
        dialog = self.dialog
        if hot_seat:
            self.qtbot.keyClick(list(dialog.players.values())[1], Key.Key_Home)
        if own_dice:
            self.qtbot.keyClick(dialog.own_dice, Key.Key_Space)
        self.qtbot.keyClicks(dialog.seed, str(seed))
        self.click(dialog.submit_button)

    def sit_down_at(self, setup, *players, seed=1, own_dice=False):
        """Open a battle that was set up by hand."""
        seats = {side.name: each for side, each in zip(setup.scenario.sides, players, strict=True)}
        self.window.show_game(Game.start(self.window.library.battles, setup, seats, seed, own_dice))
        self.settle()

    def take_the_screen(self):
        if self.table.handover_to:
            self.handovers += 1
            self.click(self.combat.handover.ready_button)

    def submit_form(self, typed=None):
        """Type from the movement line down, or take the suggestion."""
        self.take_the_screen()
        self.click(self.cockpit.energy_page.suggest_button) if typed is None else self.type(typed)
        self.press(Key.Key_Return, modifier=Modifier.ControlModifier)


def _send_text(widget, text):
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        QApplication.sendEvent(widget, QKeyEvent(kind, ord(text), Modifier.NoModifier, text))
