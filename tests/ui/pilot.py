"""A player at the controls of a dogfight."""

import shutil

from PySide6.QtCore import QPointF, QSettings, Qt

from desktop.battle.table_orders import OverrideDice
from desktop.rules.dogfight import orders
from desktop.scenario.scenario import Side
from tests.desktop.rules.dogfight.flying import CRUISING, DULL, PLAIN, ship, skirmish
from tests.ui.player import Key, Player
from ui.main_window import MainWindow
from ui.preferences import settings


def pair(blue=PLAIN, gold=DULL, at=(50, 40), speed=CRUISING, gold_speed=CRUISING, heading=0, **more):
    """Blue is at 50, 50 and heads up the map. By default Gold is 10 ahead of it, with its tail turned."""
    blues, golds = (ship("blue", blue, 50, 50, 0, speed),), (ship("gold", gold, *at, heading, gold_speed),)
    designs = [design for design in (blue, gold) if not isinstance(design, str)]
    return skirmish(Side("Blue", blues), Side("Gold", golds), designs=designs, **more)


def shared_window(qapp, stocked_file, folder):
    """For a module whose tests each open their own battle: a window costs more than most of them do."""
    qapp.setStyle("Fusion")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    window = MainWindow(shutil.copy(stocked_file, folder))
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 740)
    window.show()
    yield window
    window.close()
    window.deleteLater()


class Pilot:
    @classmethod
    def at(cls, window, qtbot):
        settings().setValue("animate", False)
        player = Player(qtbot, None)
        player.window = window
        qtbot.waitUntil(lambda: hasattr(window, "tasks") and not window.tasks.busy, timeout=30000)
        return cls(player)

    def __init__(self, player):
        self.player = player

    def __getattr__(self, name):
        return getattr(self.player, name)

    @property
    def map(self):
        return self.cockpit.map

    @property
    def bridge(self):
        return self.cockpit.bridge

    @property
    def log(self):
        return self.combat.log.toPlainText()

    def open(self, setup, **options):
        """In hot seat, as far as Blue's declaration."""
        self.sit_down_at(setup, "human", "human", **options)
        if isinstance(self.table.decision, orders.InitiativeDecision):
            self.click(self.cockpit.choice_page.yes_button)
        return self

    def declare(self):
        while isinstance(self.table.decision, orders.PlanDecision):
            self.click(self.cockpit.plan_page.declare_button)
        return self

    def load_dice(self, faces):
        self.table.give(OverrideDice(tuple(int(face) for face in faces if face.isdigit())))
        self.settle()

    def pixel(self, x, y):
        return self.map.camera.to_screen(QPointF(x, y))

    def drag_ghost(self, x, y):
        self.player.clicks += 1
        self.qtbot.mousePress(self.map, Qt.MouseButton.LeftButton, pos=self.map.ghost().toPoint())
        self.qtbot.mouseMove(self.map, self.pixel(x, y).toPoint())
        self.qtbot.mouseRelease(self.map, Qt.MouseButton.LeftButton, pos=self.pixel(x, y).toPoint())
        self.settle()

    def play_on(self, suggested=False, until=lambda: False):
        """With the space bar alone, or after asking for each suggestion."""
        while self.table.decision and not until():
            if suggested and isinstance(self.table.decision, orders.PlanDecision | orders.ActDecision):
                self.press("g")
            before = len(self.table.game.journal.entries), self.bridge.acting
            self.press(Key.Key_Space)
            assert (len(self.table.game.journal.entries), self.bridge.acting) != before, self.combat.instruction.text()
