"""An admiral's outlook: a move further ahead, to who could fire first next round."""

from functools import cached_property
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.captains.dogfight.approach import Approach, Approaches, approaches, chance_of
from desktop.captains.dogfight.firepower import OVERHEAD, Battery, arms_of, batteries, guard_of, volley_harm
from desktop.captains.dogfight.outlook import ASTERN, Outlook, WaryOutlook
from desktop.rules.dogfight import crew
from desktop.rules.dogfight.round_steps import refreshed
from desktop.rules.dogfight.world import ALL_OUT, Ship
from desktop.space.plane import Pose
from ship_sheets.dice_code import DiceCode

# What next round's fire counts for against this round's.
NEXT_ROUND = 0.7
# What a shot that must wait for a rolled turn counts for, and the same for a ship that has yet to move.
AFTER_A_ROLL, WITH_TWO_MOVES = 0.35, 0.8


class _Striker(NamedTuple):
    """One ship's guns on another at the start of next round."""

    guns: tuple[Battery, ...]
    hands: int
    piloting: DiceCode

    def strike(self, way: Approach | None, struck: int, after_a_roll: float = AFTER_A_ROLL) -> float:
        if way is None:
            return 0
        harm = volley_harm(self.guns, way.range, OVERHEAD, struck, self.hands)
        return harm * after_a_roll * chance_of(self.piloting, way.difficulty) if way.difficulty else harm


class Foresight(WaryOutlook):
    level = "admiral"
    # Next round's shots say better than these rules of thumb which way to point.
    pull = 0.05, 0.004

    def point_blank(self) -> set[int]:
        """Those that stop just short of an enemy ahead, where even a full dodge can be beaten."""
        lines = self.lines(self.ship.pose) if self.hands.most else ()
        return {line.range - short for line in lines if line.out not in ASTERN for short in (1, 2)}

    def _striker(self, ship: Ship, target: Ship) -> _Striker:
        guns = batteries(self.book, arms_of(self.book, ship) if ship.under_control else (), guard_of(self.book, target))
        return _Striker(guns, len(ship.craft.characters), crew.piloting(ship).less(1))

    @cached_property
    def _next_round(self) -> list[list[tuple[_Striker, Approaches | None, _Striker, Approaches | None]]]:
        """For each speed level and each enemy: this ship's guns and ways to bear, and then the enemy's."""
        book, ship = self.book, refreshed(self.ship)
        enemies = [refreshed(foe.ship) for foe in self.foes]
        ours = [self._striker(ship, enemy) for enemy in enemies]
        stopped, under_way = ([self._striker(e, replace(ship, speed=speed)) for e in enemies] for speed in (0, 1))
        their_ways = [
            approaches(book, enemy, each.guns[0], enemy.speed) if each.guns else None
            for enemy, each in zip(enemies, under_way, strict=True)
        ]
        return [
            [
                (own, approaches(book, ship, own.guns[0], speed) if own.guns else None, theirs, ways)
                for own, theirs, ways in zip(ours, under_way if speed else stopped, their_ways, strict=True)
            ]
            for speed in range(ALL_OUT + 1)
        ]

    def _hunt(self, end: Pose, speed: int) -> float:
        best = threat = 0.0
        for foe, (apart, out, back, _), (ours, our_ways, theirs, their_ways) in zip(
            self.foes, self.lines(end), self._next_round[speed], strict=True
        ):
            if our_ways is not None:
                best = max(best, foe.weight * ours.strike(our_ways[out, apart], back))
            if their_ways is not None:
                turning = WITH_TWO_MOVES if foe.may_move else AFTER_A_ROLL
                threat += foe.share * theirs.strike(their_ways[back, apart], out, turning)
        return NEXT_ROUND * (best - threat) + Outlook._hunt(self, end, speed)
