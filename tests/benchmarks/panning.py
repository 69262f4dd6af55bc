"""Panning the map of `fleet-action` while two admirals think, against panning it with the battle at rest."""

import tempfile
from pathlib import Path
from statistics import mean, median
from time import perf_counter, sleep

from tests.benchmarks import child

SEEDS, FRAMES = (1, 2, 3), 180
FRAME_SECONDS = 1 / 60


def frames(application, canvas):
    """For each frame of a drag, the seconds from when it is due until it is painted, waiting included."""
    from dataclasses import replace

    start, times = canvas.camera, []
    for frame in range(FRAMES):
        due = perf_counter() + FRAME_SECONDS
        while perf_counter() < due:
            application.processEvents()
            sleep(0.0005)
        canvas.look(replace(start, x=start.x + abs(frame % 40 - 20) / 10))
        canvas.repaint()
        times.append(perf_counter() - due)
    canvas.look(start)
    return times


def one_battle(application, game):
    """The frames with the battle paused in its second turn, and then with it running on from there."""
    from ui.combat.screen import CombatScreen

    screen = CombatScreen(game)
    screen.resize(1366, 740)
    screen.show()
    screen.begin()
    table, canvas = screen.table, screen.cockpit.map
    # Until the fleets have met, and the admirals have something to think about.
    while game.battle.time.turn < 2:
        application.processEvents()
        sleep(0.001)
    canvas.moved_by_hand()
    table.seek(len(game.journal.entries))
    # A thought that was given up is still finished by the worker.
    sleep(1)
    idle = frames(application, canvas)
    table.seek(None)
    thinking = frames(application, canvas)
    assert game.battle.outcome is None
    screen.leave()
    screen.close()
    return idle, thinking


def measure(database):
    from PySide6.QtWidgets import QApplication

    from desktop.database.library import Library
    from desktop.play.game import Game
    from ui.preferences import settings

    application = QApplication([])
    settings().setValue("animate", False)
    with Library(Path(database)) as library:
        setup = library.setup("fleet-action")
        admirals = {side.name: "admiral" for side in setup.scenario.sides}
        rounds = [one_battle(application, Game.start(library.battles, setup, admirals, seed)) for seed in SEEDS]
    for part in zip(*rounds, strict=True):
        times = sorted(time for each in part for time in each)
        print(median(times), mean(times), times[len(times) * 95 // 100])


def main():
    with tempfile.TemporaryDirectory() as folder:
        script = "import sys; from tests.benchmarks.panning import measure; measure(sys.argv[1])"
        figures = child.run(script, folder, Path(folder, "hexwake.sqlite"))
    for name, idle, thinking in zip(("median", "mean", "95th percentile"), figures[:3], figures[3:], strict=True):
        print(f"{name:16} idle {1000 * idle:5.1f} ms, thinking {1000 * thinking:5.1f} ms: {thinking / idle:.2f}x")
    print("The target is 2x.")
