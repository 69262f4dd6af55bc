"""How a power battle is acted out: ships fly their paths, beams flash and wrecks blow up."""

from collections.abc import Sequence

from PySide6.QtGui import QColor

from desktop.battle.records import Event
from desktop.rules.common.fates import Status
from desktop.rules.power import events
from desktop.rules.power.world import World
from ui.combat.hexes.effects import Effects
from ui.combat.hexes.poses import Pose
from ui.combat.power.bridge import Bridge
from ui.combat.stage import Stage
from ui.render.camera import Camera

_MILLISECONDS = {"fire": 620, "damage": 750, "blast": 700, "repair": 450}
_A_STEP, _LONGEST_MOVE = 110, 440
_BEAM, _MISSILE = QColor("#ff9d3c"), QColor("#ff5ad1")


class PowerStage(Stage):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.table)
        self._bridge, self._grid = bridge, bridge.book.map.grid
        self._poses: dict[str, Pose | None] = {}
        # Moves acted since the view was last brought up to date.
        self.moves: list[events.Moved] = []

    def poses(self) -> dict[str, Pose]:
        """Where each ship on the map appears now."""
        poses: dict[str, Pose | None] = {s.id: Pose.of(self._grid, s.flight) for s in self._bridge.world.active()}
        poses |= self._poses
        for event in self.beat:
            if isinstance(event, events.Moved):
                step, share = self.place_in(event)
                start, end = (Pose.of(self._grid, flight) for flight in event.flights[step : step + 2])
                poses[event.unit] = start.towards(end, share)
        return {unit: pose for unit, pose in poses.items() if pose}

    def place_in(self, move: events.Moved) -> tuple[int, float]:
        """The step of a move that is being acted, and how far through it the ship is."""
        flown = self.progress * len(move.path)
        step = min(int(flown), len(move.path) - 1)
        return step, flown - step

    def kind(self, event: Event) -> str:
        match event:
            case events.LockTried() | events.Sensed():
                return "sensors"
            case events.Moved():
                return "move"
            case events.Fired() | events.ShieldFound():
                return "fire"
            case events.Struck() | events.Damaged():
                return "damage"
            case events.LeftPlay(status=Status.DESTROYED) | events.ExplosionRolled():
                return "blast"
            case events.RepairTried():
                return "repair"
        return ""

    def milliseconds(self, beat: Sequence[Event]) -> int:
        if steps := [len(event.path) for event in beat if isinstance(event, events.Moved)]:
            return min(_LONGEST_MOVE, _A_STEP * max(steps))
        seen = any(
            isinstance(event, events.Fired | events.Struck | events.LeftPlay) or _succeeds(event) for event in beat
        )
        return _MILLISECONDS.get(self.kind(beat[0]), 0) * seen

    def forget(self) -> None:
        self._poses, self.moves = {}, []

    def complete(self, event: Event) -> None:
        match event:
            case events.Moved():
                self._poses[event.unit] = Pose.of(self._grid, event.flights[-1])
                self.moves.append(event)
            case events.Arrived():
                self._poses[event.unit] = Pose.of(self._grid, self._bridge.world.ships[event.unit].flight)
            case events.LeftPlay():
                self._poses[event.unit] = None


def _succeeds(event: Event) -> bool:
    return isinstance(event, events.ExplosionRolled | events.RepairTried) and event.roll.total <= event.needed


def draw_effects(effects: Effects, beat: Sequence[Event], world: World, camera: Camera) -> None:
    inside: dict[str, int] = {}
    for event in beat:
        match event:
            case events.Fired():
                for shot in event.shots:
                    beam = world.ships[event.unit].design.weapons[shot.weapon - 1].beam
                    colour = _BEAM if beam else _MISSILE
                    effects.shot(event.unit, event.target, bool(shot.damage), "beam" if beam else "torpedo", colour)
            case events.Struck(hit, absorbed):
                inside[hit.target] = inside.get(hit.target, 0) + hit.damage - absorbed
            case events.LeftPlay(status=Status.DESTROYED):
                effects.loss(event.unit)
            case events.ExplosionRolled() if _succeeds(event):
                effects.explosion(camera.pixel(event.place.hex), 1.5 * camera.scale)
            case events.RepairTried() if _succeeds(event):
                effects.remark(event.unit, f"{world.ships[event.unit].design.systems[event.system]} repaired", "accent")
    for unit, points in inside.items():
        effects.damage(unit, points) if points else effects.remark(unit, "Shield holds", "accent")
