"""How a dogfight is acted out: ships fly their arcs, spin, fire and blow up."""

from collections.abc import Sequence

from desktop.battle.records import Event
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import events, movement, terrain
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.space.plane import Pose
from ui.combat.dogfight.bridge import Bridge
from ui.combat.stage import Stage

_MILLISECONDS = {"move": 480, "shot": 520, "harm": 700, "blast": 750, "call": 520, "": 0}


def flown(book: Rulebook, move: events.Moved, progress: float = 1.0) -> list[Pose]:
    """The true line of a move, as far as it has got."""
    return [
        terrain.on_the_map(book, pose) for pose in movement.trail(book, move.start, move.path, move.share * progress)
    ]


def call_for(event: Event) -> str:
    """The word that appears over a ship, for an event with nothing else to see."""
    match event:
        case events.ControlLost(_, result):
            return f"{result.capitalize()}!"
        case events.Dodged(_, total, False):
            return f"Dodge {total}"
        case events.ShieldsSet(_, shares) if not shares:
            return "Shields fail"
        case events.FellShort():
            return "Speed change fails"
        case events.Overshot():
            return "Overshoot!"
        case events.Recovered(_, True):
            return "Back under control"
        case events.Arrived():
            return "Arrives"
        case events.LeftPlay(_, Status.DISENGAGED):
            return "Away"
    return ""


class DogfightStage(Stage):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.table)
        self._bridge = bridge
        # What has been acted since the view was last brought up to date.
        self._poses: dict[str, Pose | None] = {}
        self._spinning: set[str] = set()
        self._fired: events.Fired | None = None
        self.moves: list[events.Moved] = []

    def poses(self) -> dict[str, Pose]:
        """Where each ship on the map appears now."""
        poses: dict[str, Pose | None] = {ship.id: ship.pose for ship in self._bridge.world.active()}
        poses |= self._poses
        for event in self.beat:
            if isinstance(event, events.Moved):
                book = self._bridge.book
                pose = movement.pose_along(book, event.start, event.path, event.share * self.progress)
                tumble = 720 * self.progress * (event.unit in self._spinning)
                poses[event.unit] = terrain.on_the_map(book, pose)._replace(heading=pose.heading + tumble)
            elif isinstance(event, events.Arrived):
                poses[event.unit] = event.pose
        return {unit: pose for unit, pose in poses.items() if pose}

    def last_shot(self) -> events.Fired | None:
        """A shot lands some orders after it is fired, if anybody is asked for a dodge, a point or dice."""
        earlier = (event for event in reversed(self._bridge.table.battle.events) if isinstance(event, events.Fired))
        return self._fired or next(earlier, None)

    def kind(self, event: Event) -> str:
        match event:
            case events.Moved():
                return "move"
            case events.Hit() | events.Missed():
                return "shot"
            case events.Damaged():
                return "harm"
            case events.LeftPlay(status=Status.DESTROYED) | events.Collided() | events.MineStruck():
                return "blast"
        return "call" if call_for(event) else ""

    def milliseconds(self, beat: Sequence[Event]) -> int:
        if all(isinstance(event, events.Moved) and event.start == event.end for event in beat):
            return 0
        return _MILLISECONDS[self.kind(beat[0])]

    def forget(self) -> None:
        self._poses, self._spinning, self._fired, self.moves = {}, set(), None, []

    def complete(self, event: Event) -> None:
        match event:
            case events.Moved():
                self._poses[event.unit] = event.end
                self._spinning.discard(event.unit)
                self.moves.append(event)
            case events.Arrived():
                self._poses[event.unit] = event.pose
            case events.LeftPlay():
                self._poses[event.unit] = None
            case events.Drifted() | events.ControlLost(result="spin" | "collision"):
                self._spinning.add(event.unit)
            case events.Fired():
                self._fired = event
