"""Acting events out a beat at a time, while the referee waits at the end. A rule set says what each looks like."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from desktop.battle.records import Event, Time
from ui.combat.table import Table
from ui.preferences import is_on


class Stage(QObject):
    advanced = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table
        self._beats: list[list[Event]] = []
        # The events being acted now, and how far through them the acting is.
        self.beat: list[Event] = []
        self.progress = 0.0
        self.clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.clock.valueChanged.connect(self._tick)
        self.clock.finished.connect(self.next_beat)
        table.happened.connect(self._act)
        table.hurried.connect(self.skip)
        table.rewound.connect(self.stop)

    def kind(self, event: Event) -> str:
        """Events of one kind and time that follow one another are acted together."""
        raise NotImplementedError

    def milliseconds(self, beat: Sequence[Event]) -> int:
        """0 for a beat with nothing to see."""
        raise NotImplementedError

    def complete(self, event: Event) -> None:
        """Note what an event has changed, as the view is not brought up to date until the acting ends."""

    def forget(self) -> None:
        """Drop those notes."""

    @property
    def time(self) -> Time:
        time: Time = self.beat[0].time if self.beat else self._table.view.world.time
        return time

    @property
    def under_way(self) -> bool:
        """Also between two scenes, while the computer thinks."""
        return self._table.busy

    def skip(self) -> None:
        if self.beat:
            self._finish([event for beat in self._beats for event in beat])

    def stop(self) -> None:
        self.clock.stop()
        self._beats, self.beat = [], []
        self.forget()

    def _act(self, happened: Sequence[Event]) -> None:
        if is_on("animate"):
            self._beats = [list(beat) for _, beat in groupby(happened, lambda event: (event.time, self.kind(event)))]
            self.next_beat()
        else:
            self._finish(happened)

    def _finish(self, unshown: Sequence[Event]) -> None:
        self.stop()
        self._table.shown.emit(list(unshown))
        self._table.acted()

    def _tick(self, progress: float) -> None:
        self.progress = progress
        self.advanced.emit()

    def next_beat(self) -> None:
        while True:
            for event in self.beat:
                self.complete(event)
            if not self._beats:
                self._finish(())
                return
            self.beat, self.progress = self._beats.pop(0), 0.0
            self._table.shown.emit(self.beat)
            if milliseconds := self.milliseconds(self.beat):
                self.clock.setDuration(milliseconds)
                self.clock.start()
                return
