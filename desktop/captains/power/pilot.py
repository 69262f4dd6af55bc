"""Where to end a move: where the ship hits hardest, is hit least, and is well placed for what comes next."""

from collections.abc import Sequence
from math import ceil

from desktop.captains.power.contacts import Contact, Plot
from desktop.captains.power.missions import OUTCLASSED, Mission
from desktop.rules.power.gunnery import shields_towards
from desktop.rules.power.movement import has_left, legal_steps
from desktop.rules.power.preview import Route, reach
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import Flight, Manoeuvre, Path, Ship, World
from desktop.space.altitude import Place
from desktop.space.hexes import Hex

# The most steps of a move that are searched. Any before them just make for the goal.
SEARCHED = 4
# Damage taken counts for a little less than damage done, or two like ships would never close.
NERVE = 0.8
CLOSE_RANGE = 2
# A gunboat crosses this far over a capital ship, and comes down this far astern. Going higher wastes the attack.
PERCH, ASTERN = 3, 3
_RUN_IN = 6
_FORE = frozenset((1, 2, 3))
_OUT_OF_IT = 1000.0


def off_the_bow(flight: Flight, hex: Hex) -> float:
    """In turns of 60 degrees."""
    bearing = flight.hex.bearing(hex, flight.facing)
    return 0.0 if bearing is None else abs((bearing + 12) % 24 - 12) / 4


def steps_to(flight: Flight, goal: Place) -> float:
    """Roughly the movement points to a place."""
    return flight.hex.distance(goal.hex) + abs(flight.level - goal.level) + max(0, off_the_bow(flight, goal.hex) - 0.5)


def round_bodies(book: BattleBook, start: Place, goal: Place) -> Place:
    """The goal, or a place beside the body that is in the way of it."""
    if (body := book.blocker(start, goal)) is None:
        return goal
    beside = (Place(body.place.hex.neighbour(side, ceil(body.radius) + 1), start.level) for side in range(6))
    clear = [p for p in beside if start.hex.distance(p.hex) > 1 and not book.blocker(start, p)]
    return min(clear, key=lambda p: start.hex.distance(p.hex) + 1.5 * p.hex.distance(goal.hex), default=goal)


def head_for(book: BattleBook, side: str, flight: Flight, goal: Place, points: int) -> tuple[Path, Flight]:
    """Step by step towards a place, without leaving the map."""
    path: list[Manoeuvre] = []
    for _ in range(points):
        steps = (each for each in legal_steps(book, side, flight).items() if not has_left(book, each[1]))
        step, flight = min(steps, key=lambda each: steps_to(each[1], goal))
        path.append(step)
    return tuple(path), flight


def sits(ship: Ship) -> bool:
    return max(ship.points, ship.points_last_turn) < 2


def stalks(ship: Ship, quarry: Ship) -> bool:
    """Whether it is a gunboat to this enemy, and must keep from under its bow."""
    return quarry.design.points >= OUTCLASSED * ship.design.points


class Helm:
    """One ship's view of the places that it might move to. The first of the enemies is its quarry."""

    def __init__(
        self, plot: Plot, me: Contact, enemies: Sequence[Contact], mission: Mission, wariness: float = 1
    ) -> None:
        self.plot, self.me, self.enemies, self.mission = plot, me, enemies, mission
        self.fear = NERVE * mission.caution * wariness
        # Position is measured in hexes, and a hex is worth more to a dearer ship.
        self._hex_worth = me.ship.design.points / 100 * (1 if mission.task == "fight" else 6)
        self.stand_off = self._perch = 0
        # Where else the quarry may get to, if it has still to move.
        self.elsewhere: Sequence[Contact] = ()
        self.goal = mission.goal
        if self.goal is None and enemies and mission.task == "fight":
            self.goal, self.stand_off = self._station(enemies[0])
        if self.goal and (detour := round_bodies(plot.book, me.flight.place, self.goal)) != self.goal:
            self.goal, self.stand_off, self._perch = detour, 0, 0

    def _station(self, quarry: Contact) -> tuple[Place, int]:
        book, me, there = self.plot.book, self.me, quarry.flight
        if not stalks(me.ship, quarry.ship):
            return there.place, CLOSE_RANGE
        self._hex_worth *= 3
        astern = there.hex.neighbour(there.facing + 3, ASTERN)
        if _FORE.isdisjoint(shields_towards(there, me.flight.hex)) or me.flight.hex.distance(there.hex) <= ASTERN:
            return Place(astern, there.level), 1
        self._perch = min(book.highest, PERCH)
        if sits(quarry.ship) and me.flight.hex.distance(there.hex) > _RUN_IN:
            # This enemy is not coming, so to shy from its long shots is to hang back for ever.
            self.fear *= 0.3
        return Place(astern, there.level), 0

    def fire(self, flight: Flight) -> tuple[float, float]:
        """The most that it could do to one enemy from here, and what all of them could do to it."""
        dealt = taken = 0.0
        for enemy in self.enemies:
            out, back = self.plot.exchange(self.me, flight, enemy)
            if self.elsewhere and enemy is self.enemies[0]:
                outs, backs = zip(*(self.plot.exchange(self.me, flight, each) for each in self.elsewhere), strict=True)
                out, back = (out + sum(outs)) / (1 + len(outs)), (back + sum(backs)) / (1 + len(backs))
            dealt, taken = max(dealt, out), taken + back
        return dealt, taken

    def placing(self, flight: Flight) -> float:
        book, mission, goal = self.plot.book, self.mission, self.goal
        if goal is None:
            # A level is worth more than a hex, since it costs a big ship more to follow.
            gaps = (flight.hex.distance(e.flight.hex) + 1.5 * abs(flight.level - e.flight.level) for e in self.enemies)
            return self._hex_worth * min(gaps, default=0)
        if mission.zone and mission.task != "escape" and book.map.in_zone(mission.zone, flight.place):
            return self._hex_worth * 3
        if not self.stand_off:
            # A gunboat keeps its height while it is far from its station, and glides down as it gets there.
            height = min(self._perch, flight.hex.distance(goal.hex))
            level = goal.level + (height if flight.level >= goal.level else -height)
            return -self._hex_worth * steps_to(flight, Place(goal.hex, level) if height else goal)
        gap = flight.hex.distance(goal.hex) + abs(flight.level - goal.level)
        facing = off_the_bow(flight, self.enemies[0].flight.hex)
        return -self._hex_worth * (abs(gap - self.stand_off) + 2 * max(0, facing - 0.5))

    def score(self, flight: Flight) -> float:
        if has_left(self.plot.book, flight):
            return _OUT_OF_IT if self._may_leave(flight) else -_OUT_OF_IT
        dealt, taken = self.fire(flight)
        return dealt - self.fear * taken + self.placing(flight)

    def _may_leave(self, flight: Flight) -> bool:
        book, mission = self.plot.book, self.mission
        if not (mission.leaving and mission.goal and book.map.edge_crossed(mission.goal.hex)):
            return False
        return mission.zone is None or book.map.in_zone(mission.zone, book.last_on_map(flight))

    def best_end(self, world: World, points: int, searched: int) -> Flight:
        """Of those on the map."""
        return next(end for _, end, _ in self.ranked(world, points, searched) if not has_left(self.plot.book, end))

    def ranked(self, world: World, points: int, searched: int = SEARCHED) -> list[tuple[float, Flight, Route]]:
        """Every way to end the move, the best first."""
        book, me = self.plot.book, self.me
        away = Place(me.flight.hex.neighbour(me.flight.facing, points), me.flight.level)
        begun, flight = head_for(book, me.ship.side, me.flight, self.goal or away, max(0, points - searched))
        ends = reach(book, world, me.ship, points - len(begun), start=flight)
        scored = [
            (
                self.score(end) - route.risk * me.worth * 0.6,
                end,
                Route(begun + route.path, route.risk) if begun else route,
            )
            for end, route in ends.items()
        ]
        return sorted(scored, key=lambda each: -each[0])
