"""How an impulse battle is acted out: counters glide, beams flash and ships blow up."""

from collections.abc import Sequence

from desktop.battle.records import Event
from desktop.rules.impulse import activity_events, events
from desktop.rules.impulse.world import Seeker, Status
from ui.combat.hexes.poses import Pose
from ui.combat.impulse.bridge import Bridge
from ui.combat.stage import Stage

_MILLISECONDS = {"move": 95, "fire": 520, "damage": 620, "blast": 650, "": 0}


def _kind(event: Event) -> str:
    match event:
        case events.Moved():
            return "move"
        case events.Fired():
            return "fire"
        case events.VolleyLanded() | events.ShieldFound() | events.BoxHit() | events.Crippled() | events.TurbosLost():
            return "damage"
        case activity_events.SeekerHit():
            return "damage"
        case events.LeftPlay(status=Status.DESTROYED) | events.Exploded() | events.MineExploded():
            return "blast"
    return ""


class ImpulseStage(Stage):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.table)
        self._bridge, self._grid = bridge, bridge.book.map.grid
        self._poses: dict[str, Pose | None] = {}
        # Moves acted since the view was last brought up to date.
        self.moves: list[events.Moved] = []
        self._launched: dict[str, Seeker] = {}

    def poses(self) -> dict[str, Pose]:
        """Where each unit and missile on the map appears now."""
        world = self._bridge.world
        poses: dict[str, Pose | None] = {ship.id: Pose.of(self._grid, ship.flight) for ship in world.active()}
        poses |= {name: Pose.of(self._grid, seeker.flight) for name, seeker in world.seekers.items()} | self._poses
        for event in self.beat:
            if isinstance(event, events.Moved):
                poses[event.unit] = Pose.of(self._grid, event.start).towards(
                    Pose.of(self._grid, event.end), self.progress
                )
        return {unit: pose for unit, pose in poses.items() if pose}

    def seeker(self, name: str) -> Seeker | None:
        return self._launched.get(name) or self._bridge.world.seekers.get(name)

    def kind(self, event: Event) -> str:
        return _kind(event)

    def milliseconds(self, beat: Sequence[Event]) -> int:
        # Typed-in dice bring damage a box at a time, and nobody wants to wait for each.
        lands = any(isinstance(event, events.VolleyLanded | activity_events.SeekerHit) for event in beat)
        return _MILLISECONDS[_kind(beat[0])] if lands or _kind(beat[0]) != "damage" else 0

    def forget(self) -> None:
        self._poses, self.moves, self._launched = {}, [], {}

    def complete(self, event: Event) -> None:
        match event:
            case events.Moved():
                self._poses[event.unit] = Pose.of(self._grid, event.end)
                self.moves.append(event)
            case events.Arrived() | activity_events.CraftLaunched() | events.TurnedInPlace():
                self._poses[event.unit] = Pose.of(self._grid, event.flight)
            case activity_events.SeekerLaunched(seeker=seeker):
                self._poses[seeker.id], self._launched[seeker.id] = Pose.of(self._grid, seeker.flight), seeker
            case events.LeftPlay() | activity_events.CraftLanded() | activity_events.SeekerHit(points_left=0):
                self._poses[event.unit] = None
            case activity_events.SeekerLost() | activity_events.SeekerStruck():
                self._poses[event.unit] = None
