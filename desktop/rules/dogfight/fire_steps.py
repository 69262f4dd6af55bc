"""Taking a shot, and the dodges and shields that meet it."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.dice.wild import roll_code
from desktop.rules.dogfight import crew, events, gunnery
from desktop.rules.dogfight.damage import TakeDamage
from desktop.rules.dogfight.gunnery import Solution
from desktop.rules.dogfight.movement import longest_range
from desktop.rules.dogfight.orders import DodgeDecision, ReactionDodge, Shot
from desktop.rules.dogfight.referee import DogfightReferee, ShipStep
from desktop.rules.dogfight.roll_steps import Attempt
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Dodge, Part, Ship, World
from desktop.space.plane import within
from ship_sheets.dice_code import DiceCode

# A standing order dodges when that takes this much off the chance of being hit.
WORTH_DODGING = Fraction(1, 10)


def solution_for(book: Rulebook, world: World, shot: Shot) -> Solution | None:
    """For a shot that has been fired. None if the game master or a concession has since spoiled it."""
    ship, target = world.ships[shot.unit], world.ships[shot.target]
    if not (ship.active and target.active):
        return None
    return gunnery.solve(book, ship, ship.craft.guns[shot.gun], gunnery.gunner_for(book, world, shot), target)


def worth_dodging(book: Rulebook, world: World, shot: Shot) -> bool:
    if (solution := solution_for(book, world, shot)) is None:
        return False
    gun, target = world.ships[shot.unit].craft.guns[shot.gun], world.ships[shot.target]
    return gunnery.hit_chance(solution) - gunnery.hit_chance_if_dodged(book, solution, gun, target) >= WORTH_DODGING


@dataclass(frozen=True)
class Shoot(Step):
    shot: Shot

    def run(self, referee: DogfightReferee) -> None:
        if gunnery.shot_refusal(referee.book, referee.world, self.shot):
            return
        referee.world, shot = gunnery.after_firing(referee.book, referee.world, self.shot)
        distance = gunnery.shot_range(referee.book, referee.ship(shot.unit).pose, referee.ship(shot.target).pose)
        referee.report(events.Fired(shot.unit, shot.gun, shot.target, distance))
        referee.then(OfferDodge(shot), Aim(shot))


@dataclass(frozen=True)
class OfferDodge(Question):
    shot: Shot

    def _habit(self, referee: DogfightReferee) -> str:
        target = referee.ship(self.shot.target)
        possible = gunnery.can_react(target) and solution_for(referee.book, referee.world, self.shot)
        return referee.world.habits[target.side].reaction_dodges if possible else "never"

    def _dodge(self, referee: DogfightReferee) -> None:
        target = referee.ship(self.shot.target).with_round(reacted=True)
        solution = solution_for(referee.book, referee.world, self.shot)
        assert solution is not None
        referee.put(target)
        aim = ceil(solution.code.average) + 1 - (solution.difficulty - solution.parts[0].amount)
        attempt = Attempt(
            target.id, target.pilot, "dodge", crew.piloting(target), aims=(Part("spoil the shot", aim),), shot=self.shot
        )
        referee.then(attempt, SetDodge(target.id, full=False))

    def decision(self, referee: DogfightReferee) -> Decision | None:
        return DodgeDecision(referee.ship(self.shot.target).side, self.shot) if self._habit(referee) == "ask" else None

    def answer(self, referee: DogfightReferee, side: str, order: Order) -> None:
        if not isinstance(order, ReactionDodge):
            raise IllegalOrder("The referee is waiting to hear whether the target dodges.")
        if order.dodge:
            self._dodge(referee)

    def run(self, referee: DogfightReferee) -> None:
        if self._habit(referee) == "when it helps" and worth_dodging(referee.book, referee.world, self.shot):
            self._dodge(referee)


@dataclass(frozen=True)
class FullDodge(ShipStep):
    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        referee.then(Attempt(ship.id, ship.pilot, "dodge", crew.piloting(ship)), SetDodge(ship.id, full=True))


@dataclass(frozen=True)
class SetDodge(ShipStep):
    """A dodge stands for the rest of the round. The dice for scale are rolled now if an enemy has a larger gun."""

    full: bool

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        book, total, roll = referee.book, referee.world.throw.total, None
        scales = {gun.scale for e in referee.world.enemies(book.scenario, ship.side) for gun in e.craft.guns.values()}
        if dice := max((gunnery.scale_edge(book, scale, ship.craft.scale) for scale in scales), default=0):
            roll = roll_code(referee, DiceCode(dice), ship.side, f"{ship.name} dodging larger guns", wild=False)
        referee.put(ship.with_round(dodge=Dodge(total, self.full, roll.total if roll else 0)))
        referee.report(events.Dodged(ship.id, total, self.full, roll))


@dataclass(frozen=True)
class Aim(Step):
    shot: Shot

    def run(self, referee: DogfightReferee) -> None:
        if solution := solution_for(referee.book, referee.world, self.shot):
            gunner = gunnery.gunner_for(referee.book, referee.world, self.shot)
            attempt = Attempt(self.shot.unit, gunner, "gunnery", solution.code, solution.parts)
            referee.then(attempt, Strike(self.shot.unit, self.shot, solution))


@dataclass(frozen=True)
class Strike(ShipStep):
    shot: Shot
    solution: Solution

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        target, gun, arcs = referee.ship(self.shot.target), ship.craft.guns[self.shot.gun], self.solution.arcs
        if not target.active:
            return
        if referee.world.throw.total < self.solution.difficulty:
            referee.report(events.Missed(ship.id, target.id))
            return
        roll = referee.roll(1, ship.side, f"which arc of {target.name} is struck") if arcs[1:] else None
        arc, ion = arcs[roll.total - 1 if roll else 0], gun.weapon.type == "ion"
        referee.report(events.Hit(ship.id, target.id, arc, roll))
        hull = gunnery.resistance(referee.book, target, gun.scale, None if ion else arc)
        referee.then(TakeDamage(target.id, self.solution.damage, hull, ion, ship.side))


@dataclass(frozen=True)
class RaiseShields(ShipStep):
    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        arcs = len(ship.round.plan.shields)
        part = Part(f"{arcs} arc{'s' * (arcs > 1)}", referee.book.shield_difficulty[arcs])
        operator, enemies = crew.shield_operator(ship), referee.world.enemies(referee.book.scenario, ship.side)
        # A pilot has better uses for points, and so has anybody while no enemy is in range.
        in_range = any(within(enemy.pose, ship.pose, longest_range(enemy)) for enemy in enemies)
        stakes = (part.amount,) * (in_range and operator != ship.pilot)
        attempt = Attempt(ship.id, operator, "shields", crew.shielding(ship), (part,), stakes=stakes)
        referee.then(attempt, SetShields(ship.id, part.amount))


@dataclass(frozen=True)
class SetShields(ShipStep):
    difficulty: int

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        up = referee.world.throw.total >= self.difficulty
        referee.put(ship.with_round(shields_up=up))
        referee.report(events.ShieldsSet(ship.id, ship.round.plan.shields if up else {}))
