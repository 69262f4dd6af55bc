"""The battle seen from the side, along the line from the commanded unit to its target."""

from PySide6.QtCore import QTimer

from desktop.rules.impulse.world import Ship
from desktop.scenario.maps import Spot
from ui.combat.impulse.bridge import Bridge
from ui.map.sight_view import Marker, SightView
from ui.theme import faded, theme


class SideView(SightView):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._drawn: object = None
        # Drawn a moment late, so that the rest of the window does not wait for the plot.
        self._timer = QTimer(self, singleShot=True, interval=30)
        self._timer.timeout.connect(self.redraw)
        bridge.changed.connect(self._timer.start)

    def redraw(self) -> None:
        bridge = self._bridge
        ship, target = bridge.commanded, bridge.enemy
        state = ship.id, target and target.id, [(s.id, s.place) for s in bridge.world.active()], theme().name
        if state == self._drawn:
            return
        self._drawn = state
        if target is None or not ship.active:
            self.clear("No enemy is on the map." if ship.active else f"{ship.name} is {ship.status}.")
            return
        others = [
            self._marker(each, named=False) for each in bridge.world.active() if each.id not in (ship.id, target.id)
        ]
        self.show_line(bridge.book.scenario.map, self._marker(ship), self._marker(target), others, bridge.book.round_up)

    def _marker(self, ship: Ship, named: bool = True) -> Marker:
        side, at = (
            self._bridge.side_index(ship),
            Spot(*self._bridge.book.map.grid.cell(ship.flight.hex), ship.flight.level),
        )
        return Marker(at, faded(theme().side(side), 1 if named else 0.5), ship.name * named, side)
