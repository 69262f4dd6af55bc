"""A round's fire played through in the referee's order by its odds, for an admiral to plan a whole side's round."""

from collections.abc import Mapping
from typing import NamedTuple

from desktop.captains.dogfight.approach import approaches, chance_of
from desktop.captains.dogfight.firepower import (
    OVERHEAD,
    Arm,
    Guard,
    Hands,
    Line,
    arms_of,
    batteries,
    guard_of,
    hands_of,
    line_between,
    strength,
    volley_harm,
)
from desktop.captains.dogfight.missions import impatience, priorities
from desktop.rules.dogfight import crew, gunnery, movement, terrain
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import MOST_ACTIONS, Ship, World
from ship_sheets.dice_code import DiceCode

# A ship is taken to fire at one of so many of its nearest enemies.
TARGETS = 4
# Later shots may find their target gone from the arc.
STILL_BEARS = 0.9
# What a missed piloting roll costs besides the shots, as a share of them.
A_ROLL_TO_TURN = 0.5
# Its own losses count for more than the enemy's, since it can wait for a better round.
OWN = 1.25


class _Stance(NamedTuple):
    """A ship with a plan declared."""

    ship: Ship
    guard: Guard
    hands: Hands
    piloting: DiceCode
    # Before it has made a reaction dodge, and after.
    arms: tuple[tuple[Arm, ...], tuple[Arm, ...]]


class Exchange:
    """`options` holds, for each ship, the ship as it would be with each plan that is to be tried."""

    def __init__(self, book: Rulebook, world: World, side: str, options: Mapping[str, list[Ship]]) -> None:
        self.book = book
        self._ships = ships = [world.ships[unit] for unit in options]
        self._stances = [[self._stance(ship) for ship in each] for each in options.values()]
        weights = {name: priorities(book, world, name, "admiral") for name in {ship.side for ship in ships}}
        self._targets = [
            [(n, weights[ship.side][ships[n].id]) for n in self._nearest(ship, weights[ship.side])] for ship in ships
        ]
        own = {ship.id: -OWN * max(each.get(ship.id, strength(ship)) for each in weights.values()) for ship in ships}
        self._worth = [weights[side].get(ship.id, own[ship.id]) for ship in ships]
        self._dodges = [
            worth * impatience(book, world, ship.side) for worth, ship in zip(self._worth, ships, strict=True)
        ]
        self._fire: dict[tuple[str, ...], dict[tuple[int, int, bool, int, int], tuple[float, ...]]] = {}

    def _nearest(self, ship: Ship, enemies: Mapping[str, float]) -> list[int]:
        reach = movement.longest_range(ship)
        near = (n for n, each in enumerate(self._ships) if each.id in enemies and reach)
        return sorted(near, key=lambda n: ship.remoteness(self._ships[n]))[:TARGETS]

    def _stance(self, ship: Ship) -> _Stance:
        arms = arms_of(self.book, ship)
        shaken = arms_of(self.book, ship.with_round(reacted=True)) if gunnery.can_react(ship) else arms
        hands = hands_of(ship, 1, ship.round.acted)
        return _Stance(ship, guard_of(self.book, ship), hands, crew.piloting(ship), (arms, shaken))

    def _by_action(self, own: _Stance, pressed: bool, target: _Stance, first: bool) -> tuple[float, ...]:
        """The harm that one ship would do to another in each action, having made the easiest move that bears."""
        book, ship, hands, at = self.book, own.ship, own.hands, target.ship.pose
        cover = terrain.cover(book, ship.pose, at) if book.map.areas else 0
        if not hands.most or not (guns := batteries(book, own.arms[pressed], target.guard, cover)):
            return ()
        line = line_between(ship.pose, at)
        ways, shares = approaches(book, ship, guns[0], ship.speed), list(hands.shares)
        way = ways[line.out, line.range]
        nearer = self._closes_to(target, own, line.reversed) if way is None or way.difficulty else None
        if nearer and (met := ways[line.out, nearer]) and (way is None or met.difficulty < way.difficulty):
            # The target brings itself into range, but only once it has had its turn.
            way, shares[0] = met, shares[0] * (not first)
        if way is None or terrain.blocker(book, ship.pose, at):
            return ()
        harm = volley_harm(guns, way.range, OVERHEAD, line.back, hands.most)
        if way.difficulty:
            chance = chance_of(own.piloting, way.difficulty)
            harm *= 0 if ship.round.plan.full_dodge else chance * (1 - A_ROLL_TO_TURN * (1 - chance))
            shares[0] = max(0, shares[0] - hands.for_a_roll)
        return tuple(min(0.95, harm * share * (STILL_BEARS if n else 1)) for n, share in enumerate(shares))

    def _closes_to(self, own: _Stance, target: _Stance, line: Line) -> int | None:
        """The range from which a ship would fire, if it has a shot this round."""
        guns = batteries(self.book, own.arms[False], target.guard) if own.hands.most else ()
        way = approaches(self.book, own.ship, guns[0], own.ship.speed)[line.out, line.range] if guns else None
        return way.range if way and sum(own.hands.shares) > own.hands.for_a_roll * bool(way.difficulty) else None

    def result(self, order: tuple[str, ...], choices: list[int]) -> float:
        """Harm done less harm taken, if each ship declares the option chosen for it and fires where it does most."""
        stances = [each[choice] for each, choice in zip(self._stances, choices, strict=True)]
        left, pressed, known = [1.0] * len(stances), [False] * len(stances), self._fire.setdefault(order, {})
        turns = [n for side in order for n, ship in enumerate(self._ships) if ship.side == side]
        for action in range(MOST_ACTIONS):
            for n in (turns := [n for n in turns if action < len(stances[n].hands.shares)]):
                best, mark, blow = 0.0, n, 0.0
                for target, weight in self._targets[n]:
                    if (fire := known.get(key := (n, choices[n], pressed[n], target, choices[target]))) is None:
                        first = order.index(self._ships[n].side) < order.index(self._ships[target].side)
                        fire = known[key] = self._by_action(stances[n], pressed[n], stances[target], first)
                    if fire and (worth := fire[action] * left[target] * weight) > best:
                        best, mark, blow = worth, target, fire[action]
                if best:
                    left[mark] *= 1 - blow * left[n]
                    pressed[mark] = True
        dodges = sum(cost for cost, each in zip(self._dodges, stances, strict=True) if each.ship.round.plan.full_dodge)
        return sum(worth * (1 - share) for worth, share in zip(self._worth, left, strict=True)) + dodges
