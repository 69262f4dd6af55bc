"""How good a place would be for one ship. A cadet looks to its own guns, and a captain to the enemy's as well."""

from copy import copy
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from desktop.battle.copying import replace
from desktop.captains.dogfight.approach import Approaches, approaches, chance_of
from desktop.captains.dogfight.course import Course, facing, gap, screened
from desktop.captains.dogfight.firepower import (
    OVERHEAD,
    SECTOR,
    Arm,
    Battery,
    Guard,
    Hands,
    Line,
    arms_of,
    batteries,
    goes_before,
    guard_of,
    hands_left,
    hands_of,
    line_between,
    strength,
    volley_harm,
)
from desktop.captains.dogfight.missions import mission_for, priorities
from desktop.captains.levels import Level
from desktop.rules.dogfight import crew, movement, terrain
from desktop.rules.dogfight.round_steps import refreshed
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from desktop.space.plane import Pose, travel
from ship_sheets.dice_code import DiceCode

# The range of an enemy that a body hides.
HIDDEN = 999
BEST_RANGE = 5
# In the measure of harm, where a kill is 1.
ON_ITS_TAIL, IN_ITS_SIGHTS = 0.12, 0.06
# How much harm taken counts against harm done: for a hunter, and for a ship with other business.
BOLD, WARY = 0.8, 1.5
# What a shot in a later action counts for, as its target may have left the arc.
LATER = 0.8
ASTERN = range(120 // SECTOR, 240 // SECTOR)


class Foe(NamedTuple):
    ship: Ship
    # What harm to it is worth, and how much of its fire this ship can expect to draw.
    weight: float
    share: float
    guard: Guard
    arms: tuple[Arm, ...]
    hands: Hands
    may_move: bool


class Outlook:
    """A cadet's: it points at the nearest enemy and closes, or makes for its goal."""

    level: ClassVar[Level] = "cadet"
    # How many of the nearest enemies it has an eye on, besides its quarry.
    watches: ClassVar[int] = 1
    # What it is worth to point at its quarry, and to be a unit nearer to the best range.
    pull: ClassVar[tuple[float, float]] = 0.2, 0.008

    def __init__(self, book: Rulebook, world: World, ship: Ship) -> None:
        self.book, self.world, self.ship = book, world, ship
        self.mission, self._weights = mission_for(book, world, ship), priorities(book, world, ship.side, self.level)
        enemies = sorted(world.enemies(book.scenario, ship.side), key=ship.remoteness)
        self.quarry = max(enemies, key=self._appeal, default=None)
        watched = [enemy for n, enemy in enumerate(enemies) if n < self.watches or enemy is self.quarry]
        self.foes, self.course = [self._foe(enemy) for enemy in watched], Course(book, ship, self.mission, watched)
        self._has_cover = any(book.terrain.get(area.kind, (0, 0))[1] for area in book.map.areas)
        self._lines: dict[Pose, list[Line]] = {}
        self._promises: dict[tuple[Pose, int], float] = {}
        self._replies: dict[str, tuple[Approaches, DiceCode]] = {}
        self._take_stock()

    def planned(self, ship: Ship) -> Self:
        """The same outlook with another plan declared. What is known of the places is shared."""
        other = copy(self)
        other.ship, other.world = ship, self.world.with_ship(ship)
        other._take_stock()
        return other

    def _take_stock(self) -> None:
        self.hands = hands_of(self.ship, self.world.action, self.ship.round.acted)
        self._arms = arms_of(self.book, self.ship)
        self._ours: dict[int, list[tuple[Battery, ...]]] = {}
        self._theirs: dict[tuple[bool, int, int], list[tuple[Battery, ...]]] = {}
        self._later = LATER * sum(self.hands.shares[1:])
        self.here = self.volley(self.lines(self.ship.pose))

    def _appeal(self, enemy: Ship) -> float:
        return self._weights[enemy.id] / (20 + gap(self.ship.pose, enemy.pose))

    def _foe(self, enemy: Ship) -> Foe:
        book, world = self.book, self.world
        first = world.action + goes_before(world, enemy.side, self.ship.side)
        hands = hands_left(world, enemy, self.ship.side)
        may_move = movement.can_move(enemy, first)
        reach = movement.longest_range(enemy) + may_move * (enemy.craft.space or 0)
        friends = (each for each in world.active(self.ship.side) if each.id != self.ship.id)
        # Its fire is shared with the friends that are in its reach and open to it.
        marks = sum(strength(f) for f in friends if gap(f.pose, enemy.pose) <= reach and not f.round.plan.full_dodge)
        share = 1 / (1 + marks) if self.mission.hunts else 1
        guard, arms = guard_of(book, enemy), arms_of(book, enemy)
        return Foe(enemy, self._weights[enemy.id], share, guard, arms, hands, may_move)

    def lines(self, pose: Pose) -> list[Line]:
        """To each enemy that is watched."""
        if (lines := self._lines.get(pose)) is None:
            lines = self._lines[pose] = [line_between(pose, foe.ship.pose) for foe in self.foes]
            for n, foe in enumerate(self.foes if self._has_cover or self.book.map.bodies else ()):
                if screened(self.book, pose, foe.ship.pose):
                    lines[n] = lines[n]._replace(range=HIDDEN)
                elif self._has_cover:
                    lines[n] = lines[n]._replace(cover=terrain.cover(self.book, pose, foe.ship.pose))
        return lines

    def ours(self, cover: int) -> list[tuple[Battery, ...]]:
        if (guns := self._ours.get(cover)) is None:
            guns = self._ours[cover] = [batteries(self.book, self._arms, foe.guard, cover) for foe in self.foes]
        return guns

    def theirs(self, speed: int, flown: int, cover: int) -> list[tuple[Battery, ...]]:
        """All that matters of a move is whether it leaves way on to dodge with, and what a missile has to catch."""
        if (guns := self._theirs.get(key := (speed > 0, self.book.missiles[flown], cover))) is None:
            guard = guard_of(self.book, replace(self.ship, speed=speed, flown=flown))
            guns = self._theirs[key] = [batteries(self.book, foe.arms, guard, cover) for foe in self.foes]
        return guns

    def volley(self, lines: list[Line]) -> float:
        """What one action's fire at the best target is worth."""
        best, hands = 0.0, self.hands.most
        for n, (apart, out, back, cover) in enumerate(lines if hands else ()):
            worth = volley_harm(self.ours(cover)[n], apart, out, back, hands) * self.foes[n].weight
            best = max(worth, best)
        return best

    def offence(self, lines: list[Line], rolls: bool) -> float:
        """For the rest of the round. This action's shots can be taken before the move or after it."""
        there, now = self.volley(lines), self.hands.shares[0] - self.hands.for_a_roll * rolls
        return now * max(there, self.here) + self._later * there

    def danger(self, lines: list[Line], speed: int, flown: int) -> float:
        """From enemy fire in the rest of the round."""
        return 0

    def point_blank(self) -> set[int]:
        """The lengths of move that are worth trying besides a speed level's least and greatest."""
        return set()

    def promise(self, end: Pose, speed: int) -> float:
        """What the place holds for the rounds to come."""
        if (value := self._promises.get((end, speed))) is None:
            hunts = self.mission.hunts and self.quarry
            value = self._promises[end, speed] = self._hunt(end, speed) if hunts else self.course.progress(end, speed)
        return value

    @cached_property
    def _mark(self) -> Pose:
        assert self.quarry is not None
        return self.quarry.pose

    def _hunt(self, end: Pose, speed: int) -> float:
        pointing, a_unit_nearer = self.pull
        return pointing * facing(end, self._mark) - a_unit_nearer * abs(gap(end, self._mark) - BEST_RANGE)


class WaryOutlook(Outlook):
    """A captain's: it also picks its quarry, leads it, gets on its tail, and keeps out of the enemy's arcs."""

    level: ClassVar[Level] = "captain"
    watches = 4

    def _appeal(self, enemy: Ship) -> float:
        """Of what it could hurt at close range, the ship prefers what matters and what is near."""
        guns = batteries(self.book, arms_of(self.book, self.ship), guard_of(self.book, refreshed(enemy)))
        return (volley_harm(guns, 3, OVERHEAD, OVERHEAD, 1) + 0.01) * super()._appeal(enemy)

    @property
    def caution(self) -> float:
        return BOLD if self.mission.hunts else WARY

    def danger(self, lines: list[Line], speed: int, flown: int) -> float:
        total = 0.0
        for n, foe in enumerate(self.foes):
            if foe.hands.most:
                line = lines[n]
                total += foe.share * self._reply(foe, self.theirs(speed, flown, line.cover)[n], line)
        return total * self.caution

    def first_blow(self) -> float:
        """At the start of a round, from the enemies that fire before this ship can stir."""
        ship, total = self.ship, 0.0
        for n, (foe, line) in enumerate(zip(self.foes, self.lines(ship.pose), strict=True)):
            if goes_before(self.world, foe.ship.side, ship.side):
                hands = hands_of(foe.ship, 1, foe.ship.round.acted)
                hands = hands._replace(shares=hands.shares[:1])
                opening = foe._replace(hands=hands, may_move=movement.can_move(foe.ship, 1))
                total += foe.share * self._reply(opening, self.theirs(ship.speed, ship.flown, line.cover)[n], line)
        return total * self.caution

    def _reply(self, foe: Foe, guns: tuple[Battery, ...], line: Line) -> float:
        """The best of firing from where it is, after a free move, and after a move that takes the pilot's action."""
        ship, hands = foe.ship, foe.hands
        volleys = sum(hands.shares)
        harm = volleys * volley_harm(guns, line.range, line.back, line.out, hands.most)
        if not (foe.may_move and guns):
            return harm
        if ship.id not in self._replies:
            self._replies[ship.id] = approaches(self.book, ship, guns[0], ship.speed), crew.piloting(ship)
        ways, piloting = self._replies[ship.id]
        if (way := ways[line.back, line.range]) is None:
            return harm
        if way.difficulty:
            volleys = (volleys - hands.for_a_roll) * chance_of(piloting, way.difficulty)
        return max(harm, volleys * volley_harm(guns, way.range, OVERHEAD, line.out, hands.most))

    @cached_property
    def _mark(self) -> Pose:
        assert self.quarry is not None
        lead = self.quarry.flown * (0.3 if self.quarry.round.moved else 0.6) * (not movement.adrift(self.quarry))
        return terrain.on_the_map(self.book, travel(self.quarry.pose, 0, 0, lead))

    def _hunt(self, end: Pose, speed: int) -> float:
        tail = threat = 0.0
        for n, (apart, out, back, _) in enumerate(self.lines(end)):
            foe = self.foes[n]
            if back in ASTERN and volley_harm(self.ours(0)[n], apart, out, back, 1):
                tail = max(tail, min(1, foe.weight))
            elif out in ASTERN and volley_harm(self.theirs(1, 0, 0)[n], apart, back, out, 1):
                threat += foe.share
        return super()._hunt(end, speed) + ON_ITS_TAIL * tail - IN_ITS_SIGHTS * threat
