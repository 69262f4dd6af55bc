"""How a chase is acted out: one thing at a time, at the narrator's pace if they wish."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal

from desktop.battle.records import Event
from desktop.rules.chase import dogfights, events
from desktop.rules.chase.story import aloud, moment
from desktop.rules.chase.world import World
from desktop.rules.common.fates import Status
from ui.combat.chase.bridge import Bridge
from ui.combat.stage import Stage
from ui.preferences import is_on

WAIT = "wait for the narrator"
_MILLISECONDS: dict[type[Event], int] = {
    events.Arrived: 700,
    events.Joined: 700,
    events.Declared: 900,
    events.RangeSettled: 1000,
    events.ShieldsRolled: 600,
    events.TorpedoStopped: 800,
    events.Fired: 700,
    events.Struck: 1000,
    events.SystemLost: 900,
    events.LeftPlay: 1100,
}


class ChaseStage(Stage):
    # Another beat has begun, or the acting has stopped to wait.
    turned = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.table)
        self._bridge = bridge
        self._world: World | None = None
        self._done: list[Event] = []
        self.waiting = False

    @property
    def world(self) -> World:
        """As far as the acting has got."""
        return self._world or self._bridge.world

    @property
    def past(self) -> list[Event]:
        """All that has happened, up to the beat that is being acted."""
        return [*self._bridge.table.battle.events, *self._done]

    def kind(self, event: Event) -> str:
        return moment(event)

    def milliseconds(self, beat: Sequence[Event]) -> int:
        return _MILLISECONDS.get(type(beat[0]), 0) if aloud(self._bridge.table.view.setup, beat) else 0

    def complete(self, event: Event) -> None:
        self._world = _after(self.world, event)
        self._done.append(event)

    def forget(self) -> None:
        self._world, self._done, self.waiting = None, [], False

    def go_on(self) -> None:
        """To the next beat, without waiting for this one to end."""
        if self.beat:
            self.clock.stop()
            self.waiting = False
            super().next_beat()
            self.turned.emit()

    def next_beat(self) -> None:
        table = self._bridge.table
        # Typed-in dice and the timeline set a pace of their own.
        paced = table.position is not None or table.battle.state.dice.typed_in
        self.waiting = bool(self.beat) and is_on(WAIT, False) and not paced
        if not self.waiting:
            super().next_beat()
        self.turned.emit()


def _after(world: World, event: Event) -> World:
    ships = world.ships
    match event:
        case events.RoundBegan():
            for ship in world.active():
                damage = replace(ship.damage, ionized=ship.damage.ionized_next, ionized_next=False)
                world = world.with_ship(replace(ship, damage=damage, declaration=None))
            return replace(world, time=event.time, segment="piloting", attacks=())
        case events.Arrived():
            return world.with_ship(replace(ships[event.unit], status=Status.ACTIVE))
        case events.Joined() if event.target not in world.opponents(event.unit):
            return dogfights.joined(world, event.unit, event.target, event.range)
        case events.Declared():
            return replace(world.with_ship(replace(ships[event.unit], declaration=event.declaration)), segment="speed")
        case events.RangeSettled():
            return replace(dogfights.with_range(world, event.unit, event.enemy, event.after), segment="speed")
        case events.SegmentBegan():
            return replace(world, time=event.time, segment="fire", attacks=())
        case events.Struck():
            return world.with_ship(replace(ships[event.attack.target], damage=event.now))
        case events.LeftPlay():
            gone = replace(ships[event.unit], status=event.status, declaration=None)
            return dogfights.without(world, event.unit).with_ship(gone)
    return world
