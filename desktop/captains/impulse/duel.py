"""The admiral's look-ahead: the coming impulses of a duel, with the enemy making its best reply to everything."""

from math import inf
from operator import itemgetter
from typing import Literal, NamedTuple

from desktop.captains.impulse.duellist import Condition, Duellist
from desktop.captains.impulse.outlook import terrain_risks
from desktop.captains.impulse.pilot import may_turn_hard
from desktop.captains.impulse.tracks import (
    FROM_BOW,
    FROM_THEIR_BOW,
    OFF_BOW,
    OVERHEAD,
    Lookup,
    geometry,
    sight,
    spot_of,
)
from desktop.rules.impulse.movement import Helm, move_rank, move_start, moves_at
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Manoeuvre, Ship, World

# Harm to the enemy counts for a little more than harm to oneself, and each hex of range for a little less,
# or two careful admirals would never meet.
BOLDNESS, A_HEX = 1.1, 0.002
# A volley is thought about from this share of its best, and is fired without more thought from this one.
WORTH_A_THOUGHT, PLAINLY_BEST = 0.4, 0.99
_FIRST = itemgetter(0)


class Ply(NamedTuple):
    impulse: int
    turn_of: Literal["own", "foe", "guns"]


class Position(NamedTuple):
    here: int
    attitude: int
    own: Condition
    there: int
    their_attitude: int
    theirs: Condition
    # The map bearing of the foe. In one place, it is that of the moment before.
    way: int


# A step, after a high energy turn to a facing or none.
Choice = tuple[int | None, Manoeuvre]
# How the two lie: the range, each one's facing, the map bearing of the foe, and whether a body is between.
Lie = tuple[int, int, int, int, bool | None]


class Duel:
    """Two units, each with its secrets known or guessed, and nothing else but the map."""

    def __init__(self, book: Rulebook, world: World, ship: Ship, foe: Ship) -> None:
        self._book, self._world = book, world
        helm, their_helm = Helm(book, world, ship), Helm(book, world, foe)
        self.own, self.foe = Duellist(helm, world, ship, foe), Duellist(their_helm, world, foe, ship)
        self._ranges, self._hidden = geometry(book), sight(book)
        self._risks = terrain_risks(helm, ship), terrain_risks(their_helm, foe)
        self._judged = Lookup(self._table)
        self._plies: list[Ply] = []
        self._widths: list[int] = []
        start, at = move_start(ship, world.now), max(2, world.now + 1)
        here, there = spot_of(start), spot_of(foe.flight)
        before = (ship.came_from or ship.flight.hex).bearing(foe.came_from or foe.flight.hex)
        self.start = Position(
            here,
            self.own.tracks.attitude(start),
            self.own.start._replace(hard_turn=may_turn_hard(ship, at)),
            there,
            self.foe.tracks.attitude(foe.flight),
            self.foe.start._replace(hard_turn=may_turn_hard(foe, at)),
            before if here == there and before is not None else self._ranges[there - here][1],
        )
        # Against a far stronger enemy, what little can be done to it must count for more, or nothing would be tried.
        ours, theirs = self._best_volley(self.own, self.foe), self._best_volley(self.foe, self.own)
        self._boldness = BOLDNESS * max(1.0, theirs / max(2 * ours, 0.02))

    @staticmethod
    def _best_volley(firer: Duellist, target: Duellist) -> float:
        return min(1.0, firer.power.at(firer.power.armament.all, 1, 0) / target.whole)

    def look(self, first: list[Ply], widths: tuple[int, ...]) -> None:
        """Look at these plies of the present impulse, and on to the turn's end or for a move for each width.

        A width is how many of a move's steps are followed up.
        """
        ship, foe, (_, impulse), now = self.own.ship, self.foe.ship, self._world.time, self._world.now
        order: list[tuple[Literal["own", "foe"], Ship]] = [("own", ship), ("foe", foe)]
        order.sort(key=lambda mover: move_rank(self._book, mover[1]))
        plies, moves = list(first), sum(ply.turn_of != "guns" for ply in first)
        for later in range(impulse + 1, IMPULSES + 1):
            if moves >= len(widths):
                break
            movers = [Ply(later, who) for who, unit in order if moves_at(unit, now + later - impulse)]
            readied = any(side.ready[later] != side.ready[later - 1] for side in (self.own, self.foe))
            if movers or readied or later in (1, IMPULSES):
                plies += (*movers, Ply(later, "guns"))
                moves += len(movers)
        spare = iter(widths)
        self._plies = plies
        self._widths = [0 if ply.turn_of == "guns" else next(spare, 1) for ply in plies]

    def worth_of_steps(self, allowed: list[Manoeuvre]) -> list[tuple[float, Choice]]:
        """For a look that begins with the unit's own move. Only the best figure is exact; the rest are at most so."""
        found, best = [], -inf
        for _, choice, after, risk in self._steps(self.start, 0, ours=True):
            if choice[0] is not None or choice[1] in allowed:
                worth = self._value(after, 1, best + risk - 0.005, inf) - risk
                found.append((worth, choice))
                best = max(best, worth)
        return found

    def best_volley(self, volleys: list[int]) -> int:
        """For a look that begins with the guns: which of these sets of guns to fire."""
        best, chosen = -inf, 0
        for guns in volleys:
            if (worth := self._after_volley(self.start, 0, guns, best, inf)) > best:
                best, chosen = worth, guns
        return chosen

    def _value(self, position: Position, ply: int, low: float, high: float) -> float:
        if ply == len(self._plies):
            return self._judge(position, self._plies[-1].impulse)
        impulse, turn_of = self._plies[ply]
        if turn_of == "guns":
            for guns in self._volleys(position, impulse, ours=True):
                low = max(low, self._after_volley(position, ply, guns, low, high))
                if low >= high:
                    break
            return low
        ours = turn_of == "own"
        steps = self._steps(position, ply, ours)[: self._widths[ply]]
        if not steps:
            # It is about to crash, or to leave the map.
            return self._judge(position, impulse) + (-0.5 if ours else 0.2)
        for _, _, after, risk in steps:
            if ours:
                low = max(low, self._value(after, ply + 1, low + risk, high + risk) - risk)
            else:
                high = min(high, self._value(after, ply + 1, low - risk, high - risk) + risk)
            if low >= high:
                break
        return low if ours else high

    def _steps(self, position: Position, ply: int, ours: bool) -> list[tuple[float, Choice, Position, float]]:
        """A side's steps, the likeliest first, each with where it leads and the harm from terrain."""
        here, attitude, own, there, their_attitude, theirs, way = position
        side, impulse = self.own if ours else self.foe, self._plies[ply].impulse
        spot, facing, condition = (here, attitude, own) if ours else (there, their_attitude, theirs)
        tracks, ranges, risks = side.tracks, self._ranges, self._risks[not ours]
        starts: list[tuple[int | None, int, Condition]] = [(None, facing, condition)]
        if condition.hard_turn and condition.loaded and impulse > 1 and way != OVERHEAD:
            toward = way if ours else way + 12
            if OFF_BOW[FROM_BOW[facing % 6][toward % 24]] > 4:
                turned = condition._replace(hard_turn=False)
                for each in {(toward + 1) // 4 % 6, (toward + 2) // 4 % 6}:
                    starts.append((each, tracks.after_hard_turn(facing, each), turned))
        found, barred, hidden = [], tracks.barred, self._hidden
        for turn, start, condition in starts:
            judged = self._judged[(condition, theirs, impulse) if ours else (own, condition, impulse)]
            for step, offset, after in tracks.steps[start]:
                if barred[end := spot + offset]:
                    continue
                gap = there - end if ours else end - here
                distance, seen, _ = ranges[gap]
                seen = seen if gap else way
                if ours:
                    moved = _position(Position, (end, after, condition, there, their_attitude, theirs, seen))
                    worth = judged[distance, after % 6, their_attitude % 6, seen, hidden and hidden(end, there)]
                else:
                    moved = _position(Position, (here, attitude, own, end, after, condition, seen))
                    worth = judged[distance, attitude % 6, after % 6, seen, hidden and hidden(here, end)]
                risk = 0.0 if risks is None else risks[end] / 4
                found.append((risk - worth if ours else risk + worth, (turn, step), moved, risk))
        found.sort(key=_FIRST)
        return found

    def _volleys(self, position: Position, impulse: int, ours: bool) -> tuple[int, ...]:
        """What a side may sensibly fire: nothing, or all that bears."""
        side, condition = (self.own, position.own) if ours else (self.foe, position.theirs)
        bearing = (FROM_BOW[position.attitude % 6] if ours else FROM_THEIR_BOW[position.their_attitude % 6])[
            position.way
        ]
        if not (guns := condition.loaded & side.ready[impulse] & side.bearing[bearing]):
            return (0,)
        distance = self._ranges[position.there - position.here][0]
        guns &= side.power.reaching[distance]
        mean = side.power.mean[guns]
        if not guns or (mean[distance] < WORTH_A_THOUGHT * mean[1] and impulse < IMPULSES):
            return (0,)
        if self._hidden and self._hidden(position.here, position.there):
            return (0,)
        return (guns,) if guns == condition.loaded and mean[distance] >= PLAINLY_BEST * mean[1] else (guns, 0)

    def _after_volley(self, position: Position, ply: int, guns: int, low: float, high: float) -> float:
        """The foe fires at the same moment or holds, whichever is worse."""
        impulse = self._plies[ply].impulse
        for reply in self._volleys(position, impulse, ours=False):
            after = self._exchange(position, impulse, guns, reply) if guns or reply else position
            high = min(high, self._value(after, ply + 1, low, high))
            if low >= high:
                break
        return high

    def _exchange(self, position: Position, impulse: int, guns: int, reply: int) -> Position:
        here, attitude, own, there, their_attitude, theirs, way = position
        distance = self._ranges[there - here][0]

        def land(
            firer: Duellist, was: Condition, fired: int, target: Duellist, its: Condition, bearing: int
        ) -> Condition:
            power = firer.power_at_dodger if target.is_dodging(its) and not (guns and reply) else firer.power
            mean, spread = power.mean[fired][distance] * was.strength, power.spread(fired, distance) * was.strength
            return target.struck(its, bearing, mean, spread)

        ours = land(self.foe, theirs, reply, self.own, own, FROM_BOW[attitude % 6][way]) if reply else own
        foes = land(self.own, own, guns, self.foe, theirs, FROM_THEIR_BOW[their_attitude % 6][way]) if guns else theirs
        ours = ours._replace(loaded=own.loaded & ~guns, fired_on=impulse) if guns else ours
        foes = foes._replace(loaded=theirs.loaded & ~reply, fired_on=impulse) if reply else foes
        return Position(here, attitude, ours, there, their_attitude, foes, way)

    def _judge(self, position: Position, impulse: int) -> float:
        here, attitude, own, there, their_attitude, theirs, way = position
        hidden = self._hidden and self._hidden(here, there)
        lie = self._ranges[there - here][0], attitude % 6, their_attitude % 6, way, hidden
        return self._judged[own, theirs, impulse][lie]

    def _table(self, key: tuple[Condition, Condition, int]) -> Lookup[Lie, float]:
        """The harm done each way, and the harm that each side's place promises."""
        own, theirs, impulse = key
        gains, losses = (
            self.own.promise(own, self.foe, theirs, impulse),
            self.foe.promise(theirs, self.own, own, impulse),
        )
        boldness, done = self._boldness, self._boldness * theirs.toll - own.toll

        def worth(lie: Lie) -> float:
            distance, facing, their_facing, way, hidden = lie
            bearing, seen = FROM_BOW[facing][way], FROM_THEIR_BOW[their_facing][way]
            promised = boldness * gains(distance, bearing, seen) - losses(distance, seen, bearing)
            return done + (promised / 2 if hidden else promised) - A_HEX * distance

        return Lookup(worth)


# The named tuple's own constructor would be a tenth of the whole search.
_position = tuple.__new__
