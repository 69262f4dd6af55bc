"""How a boarding action is acted out: a side's moves all at once, and its attacks one on the heels of another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from desktop.battle.records import Event
from desktop.rules.boarding import events, preview
from desktop.rules.boarding.attacks import bearing
from desktop.rules.boarding.movement import with_door
from desktop.rules.boarding.world import World
from desktop.rules.common.fates import Status
from desktop.scenario.maps import Spot
from ship_sheets.personal.wounds import Injuries
from ui.combat.boarding.bridge import Bridge
from ui.combat.stage import Stage

# An attack is on show for as long as this many take to start, and it lands this far through that time.
OVERLAP, LANDS = 3, 0.3
_KINDS = {
    "move": (events.Moved, events.DoorMoved),
    "attack": (events.Attacked, events.Struck, events.Wounded, events.Lapsed, events.MeleeRolled, events.LeftPlay),
    "call": (events.ShockRolled, events.Arrived),
}


@dataclass
class Blow:
    """One roll to hit with all that came of it. With typed-in dice, the roll may have been in an earlier beat."""

    attacked: events.Attacked | None
    results: list[Event]


def blows_in(beat: Sequence[Event]) -> list[Blow]:
    blows: list[Blow] = []
    for event in beat:
        if isinstance(event, events.Attacked):
            blows.append(Blow(event, []))
        elif isinstance(event, events.Struck | events.Wounded | events.LeftPlay):
            blows = blows or [Blow(None, [])]
            blows[-1].results.append(event)
    return blows


def _after(world: World, event: Event, share: float = 1.0) -> World:
    """As it looks once an event has happened, or so much of a move has."""
    match event:
        case events.Moved():
            path = event.path[0], *preview.cut(event.path, share * preview.length_of(event.path) + 1e-9)
            legs = [bearing(*leg) for leg in pairwise(path) if leg[0] != leg[1]]
            unit = world.units[event.unit]
            unit = replace(unit, at=path[-1], heading=legs[-1] if legs else unit.heading, riding=event.vehicle)
            unit = replace(
                unit, stance=("prone" if event.move.gait == "crawl" else "standing") if legs else unit.stance
            )
            vehicles = (
                replace(each, at=Spot(*unit.at), heading=unit.heading) if each.id == event.vehicle else each
                for each in world.vehicles
            )
            world = replace(world, vehicles=tuple(vehicles))
            if share == 1:
                unit = replace(unit, heading=event.heading, stance=event.stance)
            return world.with_units(unit, *(replace(world.units[each], at=unit.at) for each in event.passengers))
        case events.DoorMoved():
            return with_door(world, event.door, "open" if event.open else "shut")
        case events.Attacked(attack):
            unit = world.units[attack.unit]
            return world.with_units(replace(unit, heading=bearing(unit.at, world.units[attack.target].at)))
        case events.Wounded():
            unit = world.units[event.unit]
            return world.with_units(replace(unit, injuries=Injuries((*unit.injuries.wounds, event.wound))))
        case events.LeftPlay():
            return world.with_units(replace(world.units[event.unit], status=event.status))
        case events.Arrived():
            return world.with_units(replace(world.units[event.unit], status=Status.ACTIVE, at=event.at))
    return world


class BoardingStage(Stage):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.table)
        self._bridge = bridge
        # With what has been acted since the view was last brought up to date.
        self._acted: World | None = None

    def world(self) -> World:
        """As it appears now."""
        world = self._acted or self._bridge.world
        moves = [event for event in self.beat if isinstance(event, events.Moved)]
        for unit in dict.fromkeys(move.unit for move in moves):
            own = [move for move in moves if move.unit == unit]
            for number, move in enumerate(own):
                if (share := self.progress * len(own) - number) >= 0:
                    world = _after(world, move, min(1.0, share))
        for event in self.beat:
            if isinstance(event, events.Arrived) or (isinstance(event, events.DoorMoved) and event.open):
                world = _after(world, event)
        for blow, share in self.blows():
            for each in (*[blow.attacked] * (share > 0), *blow.results * (share > LANDS)):
                world = _after(world, each) if each else world
        return world

    def blows(self) -> list[tuple[Blow, float]]:
        """Each of the beat's, and how far through it the acting is: below 0 before it, and above 1 after."""
        blows = blows_in(self.beat)
        return [(blow, (self.progress * (len(blows) + OVERLAP - 1) - n) / OVERLAP) for n, blow in enumerate(blows)]

    def kind(self, event: Event) -> str:
        return next((kind for kind, types in _KINDS.items() if isinstance(event, types)), "")

    def milliseconds(self, beat: Sequence[Event]) -> int:
        if walks := [preview.length_of(event.path) for event in beat if isinstance(event, events.Moved)]:
            return round(min(900, 120 + 45 * max(walks)))
        if blows := blows_in(beat):
            return min(3500, 280 * (len(blows) + OVERLAP - 1))
        return 600 * (self.kind(beat[0]) == "call")

    def forget(self) -> None:
        self._acted = None

    def complete(self, event: Event) -> None:
        self._acted = _after(self._acted or self._bridge.world, event)
