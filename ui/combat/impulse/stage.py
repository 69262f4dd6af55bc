"""Acting events out: counters glide, beams flash and ships blow up, while the referee waits at the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QObject, QPointF, QVariantAnimation, Signal

from desktop.battle.records import Event, Time
from desktop.rules.impulse import activity_events, events
from desktop.rules.impulse.world import Flight, Seeker, Status
from desktop.space.grid import Grid
from ui.combat.impulse.bridge import Bridge
from ui.preferences import is_on
from ui.render.camera import centre_of

_MILLISECONDS = {"move": 95, "fire": 520, "damage": 620, "blast": 650, "": 0}


@dataclass(frozen=True)
class Pose:
    point: QPointF
    degrees: float
    level: int

    @classmethod
    def of(cls, grid: Grid, flight: Flight) -> "Pose":
        return cls(centre_of(grid, flight.hex), grid.bow + flight.facing * 60, flight.level)

    def towards(self, other: "Pose", share: float) -> "Pose":
        turn = (other.degrees - self.degrees + 180) % 360 - 180
        point = self.point + (other.point - self.point) * share
        return Pose(point, self.degrees + turn * min(1, 2 * share), other.level if share > 0.5 else self.level)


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


class Stage(QObject):
    advanced = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge, self._table = bridge, bridge.table
        self._grid = bridge.book.map.grid
        self._beats: list[list[Event]] = []
        self._poses: dict[str, Pose | None] = {}
        # The events being acted now, and how far through them the acting is.
        self.beat: list[Event] = []
        self.progress = 0.0
        # Moves acted since the view was last brought up to date.
        self.moves: list[events.Moved] = []
        self._launched: dict[str, Seeker] = {}
        self._clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._clock.valueChanged.connect(self._tick)
        self._clock.finished.connect(self._next_beat)
        self._table.happened.connect(self._act)
        self._table.hurried.connect(self.skip)
        self._table.rewound.connect(self.stop)

    @property
    def time(self) -> Time:
        return self.beat[0].time if self.beat else self._bridge.world.time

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

    def skip(self) -> None:
        if self.beat:
            rest = [event for beat in self._beats for event in beat]
            self._finish(rest)

    def stop(self) -> None:
        self._clock.stop()
        self._beats, self.beat, self._poses, self.moves, self._launched = [], [], {}, [], {}

    def _act(self, happened: Sequence[Event]) -> None:
        if is_on("animate"):
            self._beats = [list(beat) for _, beat in groupby(happened, lambda event: (event.time, _kind(event)))]
            self._next_beat()
        else:
            self._finish(happened)

    def _finish(self, unshown: Sequence[Event]) -> None:
        self.stop()
        self._table.shown.emit(list(unshown))
        self._table.acted()

    def _tick(self, progress: float) -> None:
        self.progress = progress
        self.advanced.emit()

    def _next_beat(self) -> None:
        while True:
            for event in self.beat:
                self._complete(event)
            if not self._beats:
                self._finish(())
                return
            self.beat, self.progress = self._beats.pop(0), 0.0
            self._table.shown.emit(self.beat)
            # Typed-in dice bring damage a box at a time, and nobody wants to wait for each.
            lands = _kind(self.beat[0]) != "damage" or any(
                isinstance(e, events.VolleyLanded | activity_events.SeekerHit) for e in self.beat
            )
            if lands and (milliseconds := _MILLISECONDS[_kind(self.beat[0])]):
                self._clock.setDuration(milliseconds)
                self._clock.start()
                return

    def _complete(self, event: Event) -> None:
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
