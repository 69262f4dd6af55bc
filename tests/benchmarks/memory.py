"""Peak memory while the real window plays a whole duel, with animation on."""

from tempfile import TemporaryDirectory

from tests.benchmarks.child import run

DUEL = """
import resource, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from ui.main_window import MainWindow
application = QApplication([])
window = MainWindow()
window.show()
def look():
    if window.ready and not window.combat:
        from desktop.play.game import Game
        setup = window.library.setup(sys.argv[1])
        window.show_game(Game.start(window.library.battles, setup, {"Blue": "captain", "Gold": "captain"}, 1))
    elif window.combat and window.combat.table.battle.outcome:
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
        window.close()
timer = QTimer(interval=100, timeout=look)
timer.start()
application.exec()
"""


def main():
    for scenario in ("cruiser-duel", "fighter-duel"):
        with TemporaryDirectory() as folder:
            print(f"{scenario}  {run(DUEL, folder, scenario)[0]:.0f} MB (target 300)")
