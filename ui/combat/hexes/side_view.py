"""The battle seen from the side, along the line from one unit to another."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QTimer, SignalInstance

from desktop.scenario.maps import Map, Spot
from desktop.space.altitude import Place
from ui.map.sight_view import Marker, SightView
from ui.theme import faded, theme


class Seen(NamedTuple):
    name: str
    place: Place
    side: int


class HexSideView(SightView):
    def __init__(self, plan: Map, round_up: bool, *changes: SignalInstance) -> None:
        super().__init__()
        self._plan, self._round_up = plan, round_up
        self._drawn: object = None
        # Drawn a moment late, so that the rest of the window does not wait for the plot.
        self._timer = QTimer(self, singleShot=True, interval=30)
        self._timer.timeout.connect(self.redraw)
        for change in changes:
            change.connect(self._timer.start)

    def scene(self) -> Sequence[Seen] | str:
        """The unit that looks, its target and then the others; or why there is nothing to draw."""
        raise NotImplementedError

    def redraw(self) -> None:
        if (state := (scene := self.scene(), theme().name)) == self._drawn:
            return
        self._drawn = state
        if isinstance(scene, str):
            self.clear(scene)
        else:
            start, end, *others = (self._marker(each, named=n < 2) for n, each in enumerate(scene))
            self.show_line(self._plan, start, end, others, self._round_up)

    def _marker(self, seen: Seen, named: bool) -> Marker:
        at = Spot(*self._plan.grid.cell(seen.place.hex), seen.place.level)
        return Marker(at, faded(theme().side(seen.side), 1 if named else 0.5), seen.name * named, seen.side)
