"""The captains' battles, fought in a worker process while the window stays awake."""

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.errors import Refusal
from desktop.play.campaign_fights import FightProcess, Progress
from desktop.play.campaign_game import CampaignGame
from ui.tasks import Tasks


class Captains(QObject):
    """One battle at a time. After `fight`, exactly one of `settled` and `stopped` follows."""

    progressed = Signal()
    settled = Signal()
    # With the reason, which is blank if the players cancelled it.
    stopped = Signal(str)

    def __init__(self, game: CampaignGame, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self._game, self._tasks = game, tasks
        self.encounter: str | None = None
        self.progress: Progress | None = None
        self._process: FightProcess | None = None
        self._cancelled = self._closed = False
        self._timer = QTimer(self, interval=60)
        self._timer.timeout.connect(self._poll)

    def fight(self, encounter: str) -> None:
        self.encounter, self.progress, self._cancelled = encounter, None, False
        # Starting a process waits until it has read its job.
        self._tasks.run(lambda: FightProcess(self._game.fight_job(encounter)), self._started, self._stop)

    def cancel(self) -> None:
        self._cancelled = True
        if self._process:
            self._process.cancel()
            self._stop("")

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        self.cancel()

    def _started(self, process: FightProcess) -> None:
        self._process = process
        self.cancel() if self._cancelled else self._timer.start()

    def _poll(self) -> None:
        process = self._process
        assert process is not None
        try:
            entries = process.poll()
        except Refusal as refusal:
            self._stop(str(refusal))
            return
        if entries is not None:
            self._timer.stop()
            self._process = None
            self._tasks.run(lambda: self._game.settle_fought(process.job, entries), self._settle, self._stop)
        elif process.progress != self.progress:
            self.progress = process.progress
            self.progressed.emit()

    def _settle(self, _: None) -> None:
        self.encounter = None
        if not self._closed:
            self.settled.emit()

    def _stop(self, reason: str) -> None:
        self.encounter = self._process = None
        if not self._closed:
            self._timer.stop()
            self.stopped.emit(reason)
