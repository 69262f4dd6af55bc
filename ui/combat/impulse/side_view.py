"""The battle seen from the side, along the line from the commanded unit to its target."""

from ui.combat.hexes.side_view import HexSideView, Seen
from ui.combat.impulse.bridge import Bridge


class SideView(HexSideView):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.book.scenario.map, bridge.book.round_up, bridge.changed)
        self._bridge = bridge

    def scene(self) -> list[Seen] | str:
        bridge = self._bridge
        ship, target = bridge.commanded, bridge.enemy
        if target is None or not ship.active:
            return "No enemy is on the map." if ship.active else f"{ship.name} is {ship.status}."
        others = (each for each in bridge.world.active() if each.id not in (ship.id, target.id))
        return [Seen(each.name, each.place, bridge.side_index(each)) for each in (ship, target, *others)]
