"""Skill and hull rolls, and Character Points. The result is left in `world.throw` for the step that follows."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question
from desktop.dice import odds
from desktop.dice.wild import roll_code, roll_point
from desktop.rules.dogfight.events import PointSpent, Rolled
from desktop.rules.dogfight.movement import could_meet, longest_range, total
from desktop.rules.dogfight.orders import PointDecision, Shot, SpendPoint
from desktop.rules.dogfight.referee import DogfightReferee, ShipStep
from desktop.rules.dogfight.world import Part, Ship, Skill, Throw
from ship_sheets.dice_code import DiceCode

MOST_POINTS, MOST_DODGE_POINTS = 2, 5
# The chance with which points are spent unasked, and the least for which a player is troubled.
LIKELY, CONCEIVABLE = Fraction(1, 2), Fraction(1, 10)
_SUCCESS = {"gunnery": "hit", "shields": "raise the shields"}


def worth_a_point(rolled: int, totals: Iterable[int], points: int, chance: Fraction = LIKELY) -> bool:
    """Whether the points that may be spent have such a chance of reaching a total that matters."""
    return any(aim > rolled and odds.points_reach(aim - rolled, points) >= chance for aim in totals)


@dataclass(frozen=True)
class Attempt(ShipStep):
    character: int
    skill: Skill
    code: DiceCode
    parts: tuple[Part, ...] = ()
    # Totals besides the difficulty that would change something.
    aims: tuple[Part, ...] = ()
    # For a roll with no difficulty, the total beyond which points could do no good.
    enough: int | None = None
    # What a reaction dodge is against.
    shot: Shot | None = None
    # The totals that are worth points unasked, if not all of those are.
    stakes: tuple[int, ...] | None = None

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        against = f" against {total(self.parts)}" * bool(self.parts)
        roll = roll_code(referee, self.code, ship.side, f"{self.skill} {self.code} for {ship.name}{against}")
        referee.world = replace(referee.world, throw=Throw(roll.total, roll.mishap))
        referee.report(Rolled(ship.id, self.character, self.skill, roll, self.parts))
        if self.skill != "hull" or referee.book.points_on_hull:
            most = MOST_DODGE_POINTS if self.skill == "dodge" else MOST_POINTS
            success = Part(_SUCCESS.get(self.skill, "make the roll"), total(self.parts))
            enough, aims = (success.amount, (success, *self.aims)) if self.parts else (self.enough, self.aims)
            stakes = tuple(aim.amount for aim in aims) if self.stakes is None else self.stakes
            referee.then(OfferPoint(ship.id, self.character, self.skill, most, enough, aims, self.shot, stakes))


@dataclass(frozen=True)
class OfferPoint(Question):
    unit: str
    character: int
    skill: Skill
    most: int
    enough: int | None
    aims: tuple[Part, ...]
    shot: Shot | None = None
    stakes: tuple[int, ...] = ()

    def _points(self, referee: DogfightReferee) -> int:
        ship = referee.ship(self.unit)
        if not ship.active or (self.enough is not None and referee.world.throw.total >= self.enough):
            return 0
        return min(self.most, ship.condition.points_left(ship.craft, self.character))

    def _spend(self, referee: DogfightReferee) -> None:
        referee.then(AddPoint(self.unit, self.character), replace(self, most=self.most - 1))

    def decision(self, referee: DogfightReferee) -> Decision | None:
        side, world = referee.ship(self.unit).side, referee.world
        habit, rolled = world.habits[side].character_points, world.throw.total
        if habit not in ("ask", "ask if it matters") or not (points := self._points(referee)):
            return None
        if habit != "ask" and not self._matters(referee, points):
            return None
        who = side, self.unit, self.character
        return PointDecision(*who, self.skill, rolled, self.enough, points, self.aims, self.shot, self.stakes)

    def _matters(self, referee: DogfightReferee, points: int) -> bool:
        """A full dodge has no total to reach, and more is of use only with an armed enemy near."""
        if self.aims:
            return worth_a_point(referee.world.throw.total, (aim.amount for aim in self.aims), points, CONCEIVABLE)
        book, ship = referee.book, referee.ship(self.unit)
        enemies = (enemy for enemy in referee.world.enemies(book.scenario, ship.side) if longest_range(enemy))
        return any(could_meet(book, ship, enemy, longest_range(enemy)) for enemy in enemies)

    def answer(self, referee: DogfightReferee, side: str, order: Order) -> None:
        if not isinstance(order, SpendPoint):
            raise IllegalOrder("The referee is waiting to hear whether a Character Point is spent.")
        if order.spend:
            self._spend(referee)

    def run(self, referee: DogfightReferee) -> None:
        habit, points = referee.world.habits[referee.ship(self.unit).side].character_points, self._points(referee)
        if habit == "when it helps" and points and worth_a_point(referee.world.throw.total, self.stakes, points):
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
