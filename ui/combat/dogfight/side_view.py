"""The dogfight seen from the side, along the line from a ship, or its ghost, to its target."""

from PySide6.QtCore import QTimer

from desktop.rules.dogfight.terrain import spot_at
from desktop.rules.dogfight.world import Ship
from desktop.space.plane import Pose
from ui.combat.dogfight.bridge import Bridge
from ui.map.sight_view import Marker, SightView
from ui.theme import faded, theme


class SideView(SightView):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._drawn: object = None
        # It waits for a pause in a drag, so that the ghost never waits for the plot.
        self._timer = QTimer(self, singleShot=True, interval=120)
        self._timer.timeout.connect(self.redraw)
        bridge.changed.connect(self._timer.start)
        bridge.drafted.connect(self._timer.start)

    def redraw(self) -> None:
        bridge = self._bridge
        ship, target, draft = bridge.focus, bridge.enemy, bridge.draft if bridge.intent == "fly" else None
        if target is None or not ship.active:
            self._drawn = None
            self.clear("No enemy is on the map." if ship.active else f"{ship.name} is {ship.status}.")
            return
        start = (
            self._marker(ship, draft.forecast.flight.end, "Ghost")
            if draft
            else self._marker(ship, ship.pose, ship.name)
        )
        end = self._marker(target, target.pose, target.name)
        others = [self._marker(each, each.pose) for each in bridge.world.active() if each.id != target.id]
        if (start, end, others) != self._drawn:
            self._drawn = start, end, others
            self.show_line(bridge.book.map, start, end, others, bridge.book.round_up and start.at.level != end.at.level)

    def _marker(self, ship: Ship, pose: Pose, name: str = "") -> Marker:
        side = self._bridge.side_index(ship)
        return Marker(spot_at(pose), faded(theme().side(side), 1 if name else 0.5), name, side)
