"""Skill and hull rolls, and Character Points. The result is left in `world.throw` for the step that follows."""

from dataclasses import dataclass, replace
from fractions import Fraction

from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question
from desktop.dice import odds
from desktop.dice.wild import roll_code, roll_point
from desktop.rules.dogfight.events import PointSpent, Rolled
from desktop.rules.dogfight.movement import total
from desktop.rules.dogfight.orders import PointDecision, SpendPoint
from desktop.rules.dogfight.referee import DogfightReferee, ShipStep
from desktop.rules.dogfight.world import Part, Ship, Skill, Throw
from ship_sheets.dice_code import DiceCode

MOST_POINTS, MOST_DODGE_POINTS = 2, 5


def worth_a_point(rolled: int, aims: tuple[int, ...], points: int) -> bool:
    """Whether the points that may be spent are likelier than not to reach a total that matters."""
    return any(aim > rolled and odds.points_reach(aim - rolled, points) >= Fraction(1, 2) for aim in aims)


@dataclass(frozen=True)
class Attempt(ShipStep):
    character: int
    skill: Skill
    code: DiceCode
    parts: tuple[Part, ...] = ()
    # Totals besides the difficulty that a standing order will spend points to reach.
    aims: tuple[int, ...] = ()
    # For a roll with no difficulty, the total beyond which points could do no good.
    enough: int | None = None

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        roll = roll_code(referee, self.code, ship.side, f"{self.skill} {self.code} for {ship.name}")
        referee.world = replace(referee.world, throw=Throw(roll.total, roll.mishap))
        referee.report(Rolled(ship.id, self.character, self.skill, roll, self.parts))
        if self.skill != "hull" or referee.book.points_on_hull:
            most = MOST_DODGE_POINTS if self.skill == "dodge" else MOST_POINTS
            enough, aims = (total(self.parts), (total(self.parts),)) if self.parts else (self.enough, ())
            referee.then(OfferPoint(ship.id, self.character, self.skill, most, enough, (*aims, *self.aims)))


@dataclass(frozen=True)
class OfferPoint(Question):
    unit: str
    character: int
    skill: Skill
    most: int
    enough: int | None
    aims: tuple[int, ...]

    def _points(self, referee: DogfightReferee) -> int:
        ship = referee.ship(self.unit)
        if not ship.active or (self.enough is not None and referee.world.throw.total >= self.enough):
            return 0
        return min(self.most, ship.condition.points_left(ship.craft, self.character))

    def _spend(self, referee: DogfightReferee) -> None:
        referee.then(AddPoint(self.unit, self.character), replace(self, most=self.most - 1))

    def decision(self, referee: DogfightReferee) -> Decision | None:
        side, world = referee.ship(self.unit).side, referee.world
        if world.habits[side].character_points != "ask" or not (points := self._points(referee)):
            return None
        return PointDecision(side, self.unit, self.character, self.skill, world.throw.total, self.enough, points)

    def answer(self, referee: DogfightReferee, side: str, order: Order) -> None:
        if not isinstance(order, SpendPoint):
            raise IllegalOrder("The referee is waiting to hear whether a Character Point is spent.")
        if order.spend:
            self._spend(referee)

    def run(self, referee: DogfightReferee) -> None:
        habit, points = referee.world.habits[referee.ship(self.unit).side].character_points, self._points(referee)
        if habit == "when it helps" and points and worth_a_point(referee.world.throw.total, self.aims, points):
            self._spend(referee)


@dataclass(frozen=True)
class AddPoint(ShipStep):
    character: int

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        if not ship.condition.points_left(ship.craft, self.character):
            return
        roll, spent = roll_point(referee, ship.side, f"a Character Point for {ship.name}"), ship.condition.spent
        referee.put(ship.with_condition(spent={**spent, self.character: spent.get(self.character, 0) + 1}))
        throw = replace(referee.world.throw, total=referee.world.throw.total + roll.total)
        referee.world = replace(referee.world, throw=throw)
        referee.report(PointSpent(ship.id, self.character, roll, throw.total))
