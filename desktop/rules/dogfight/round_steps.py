"""A round: initiative, declarations, the actions in turn, and its end."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order, Time
from desktop.battle.referee import Question, Step
from desktop.dice.wild import roll_code
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import crew, events, gunnery, movement, orders, plans
from desktop.rules.dogfight.damage import powerless
from desktop.rules.dogfight.fire_steps import FullDodge, RaiseShields, Shoot
from desktop.rules.dogfight.move_steps import Coast, Steer, TryToRecover
from desktop.rules.dogfight.referee import DogfightReferee, Judge
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Plan, Round, Ship, World
from desktop.space.plane import range_between
from ship_sheets.craft import Craft

ROUNDS_TO_ESCAPE = 2


@dataclass(frozen=True)
class BeginRound(Step):
    def run(self, referee: DogfightReferee) -> None:
        number = referee.world.time.turn + 1
        ships = {unit: refreshed(ship) if ship.active else ship for unit, ship in referee.world.ships.items()}
        referee.world = replace(referee.world, time=Time(number, 0), ships=ships)
        referee.report(events.RoundBegan())
        for _, unit in referee.book.scenario.placements():
            if unit.arrives == number and (ship := ships[unit.id]).status is Status.WAITING:
                referee.put_damaged(replace(ship, status=Status.ACTIVE))
                if number > 1:
                    referee.report(events.Arrived(ship.id, ship.pose))
        recovering = [TryToRecover(s.id) for s in referee.world.active() if s.must_recover and not s.spin]
        referee.then(Judge(), *recovering, Initiative(), Declarations())


def refreshed(ship: Ship) -> Ship:
    """As it starts the next round."""
    fresh = Round(frozen=ship.freeze > 0, slip=ship.round.next_slip, old_ions=ship.round.ions)
    return replace(ship, round=fresh, spin=max(0, ship.spin - 1), freeze=max(0, ship.freeze - 1))


@dataclass(frozen=True)
class Initiative(Step):
    """Sides that tie for the best Perception roll it. If that ties too, they take turns from round to round."""

    def run(self, referee: DogfightReferee) -> None:
        world, sides = referee.world, [side.name for side in referee.book.scenario.sides]
        able = {side: [crew.perception(ship) for ship in world.active(side) if ship.under_control] for side in sides}
        codes = {side: max(each, key=lambda code: code.average) for side, each in able.items() if each}
        best = max((code.average for code in codes.values()), default=0)
        rolling = [side for side, code in codes.items() if referee.book.rolled_initiative or code.average == best]
        rolled = {}
        for side in rolling if rolling[1:] else ():
            roll = roll_code(referee, codes[side], side, f"Perception {codes[side]} for the initiative")
            referee.report(events.PerceptionRolled(side, roll))
            rolled[side] = roll.total

        def rank(side: str) -> tuple[float, ...]:
            its_turn = (sides.index(side) - world.time.turn + 1) % len(sides)
            return -rolled.get(side, -1), -codes[side].average if side in codes else 1, its_turn

        order = tuple(sorted((side for side in sides if any(world.active(side))), key=rank))
        referee.world = replace(world, order=order)
        if codes and order[1:]:
            referee.then(ChooseOrder(order[0]))
        elif order[1:]:
            referee.report(events.OrderSettled(None, order))


@dataclass(frozen=True)
class ChooseOrder(Question):
    side: str

    def decision(self, referee: DogfightReferee) -> Decision | None:
        asked = referee.world.habits[self.side].initiative == "ask" and any(referee.world.active(self.side))
        return orders.InitiativeDecision(self.side) if asked else None

    def answer(self, referee: DogfightReferee, side: str, order: Order) -> None:
        if not isinstance(order, orders.GoFirst):
            raise IllegalOrder(f"The referee is waiting for {side} to choose to go first or last.")
        self._settle(referee, order.first)

    def run(self, referee: DogfightReferee) -> None:
        self._settle(referee, referee.world.habits[self.side].initiative != "last")

    def _settle(self, referee: DogfightReferee, first: bool) -> None:
        others = tuple(side for side in referee.world.order if side != self.side)
        referee.world = replace(referee.world, order=(self.side, *others) if first else (*others, self.side))
        referee.report(events.OrderSettled(self.side, referee.world.order))


@dataclass(frozen=True)
class Declarations(Step):
    def run(self, referee: DogfightReferee) -> None:
        referee.then(*map(AskPlans, referee.world.order), Defences(), Action(1))


@dataclass(frozen=True)
class AskPlans(Question):
    side: str

    def _ships(self, referee: DogfightReferee) -> list[Ship]:
        return [ship for ship in referee.world.active(self.side) if plans.has_choices(ship)]

    def decision(self, referee: DogfightReferee) -> Decision | None:
        ships, world = self._ships(referee), referee.world
        repeats = world.habits[self.side].repeat_plans
        if not ships or (repeats and all(plans.usual_plan(referee.book, world, s) == s.last_plan for s in ships)):
            return None
        return orders.PlanDecision(self.side, tuple(ship.id for ship in ships))

    def answer(self, referee: DogfightReferee, side: str, order: Order) -> None:
        if not isinstance(order, orders.Declare):
            raise IllegalOrder(f"The referee is waiting for {side} to declare its actions.")
        for unit, plan in order.plans.items():
            if not plans.has_choices(ship := referee.ship_in_play(unit, side)):
                raise IllegalOrder(f"{ship.name} can take no action this round.")
            if refusal := plans.plan_refusal(referee.book, ship, plan):
                raise IllegalOrder(refusal)
        for ship in self._ships(referee):
            _declare(referee, ship, order.plans.get(ship.id) or plans.usual_plan(referee.book, referee.world, ship))

    def run(self, referee: DogfightReferee) -> None:
        self.answer(referee, self.side, orders.Declare())


def _declare(referee: DogfightReferee, ship: Ship, plan: Plan) -> None:
    ship = replace(plans.with_plan(ship, plan), last_plan=plan)
    referee.report(events.Declared(ship.id, plan))
    referee.put_damaged(replace(powerless(ship), doom=None) if plan.shut_down else ship)


@dataclass(frozen=True)
class Defences(Step):
    """Full dodges and shields are rolled before anybody acts, as they count for the whole round."""

    def run(self, referee: DogfightReferee) -> None:
        steps: list[Step] = []
        for ship in (ship for side in referee.world.order for ship in referee.world.active(side)):
            steps += [FullDodge(ship.id)] * ship.round.plan.full_dodge
            steps += [RaiseShields(ship.id)] * bool(ship.round.plan.shields)
        referee.then(*steps)


@dataclass(frozen=True)
class Action(Step):
    number: int

    def run(self, referee: DogfightReferee) -> None:
        world = referee.world
        declared = [max(s.round.plan.pilot, s.round.plan.gunners) for s in world.active() if s.under_control]
        if self.number > max(declared, default=1):
            referee.then(EndRound())
            return
        referee.world = replace(world, time=Time(world.time.turn, self.number))
        referee.report(events.ActionBegan())
        steps: list[Step] = []
        for side in world.order:
            for ship in world.active(side):
                if self.number > 1:
                    referee.put(ship.with_round(acted=(), fired=()))
                elif not ship.under_control:
                    steps += [Coast(ship.id), Judge()]
            steps.append(Act(side))
        referee.then(*steps, Action(self.number + 1))


@dataclass(frozen=True)
class Act(Question):
    side: str

    def decision(self, referee: DogfightReferee) -> Decision | None:
        world = referee.world
        ships = list(world.active(self.side))
        movers = tuple(ship.id for ship in ships if movement.can_move(ship, world.action))
        due = tuple(ship.id for ship in ships if movement.move_is_due(ship, world.action))
        shooters = tuple(ship.id for ship in ships if any(gunnery.open_shots(referee.book, world, ship)))
        return orders.ActDecision(self.side, movers, due, shooters) if movers or shooters else None

    def answer(self, referee: DogfightReferee, side: str, order: Order) -> None:
        book, world = referee.book, referee.world
        match order:
            case orders.Move():
                if refusal := movement.move_refusal(book, world, referee.ship_in_play(order.unit, side), order):
                    raise IllegalOrder(refusal)
                referee.then(Steer(order.unit, order), Judge(), self)
            case orders.Fire(shots):
                if not shots:
                    raise IllegalOrder("Name a shot, or pass.")
                for shot in shots:
                    referee.ship_in_play(shot.unit, side)
                    if refusal := gunnery.shot_refusal(book, world, shot):
                        raise IllegalOrder(refusal)
                    world, _ = gunnery.after_firing(book, world, shot)
                referee.then(*map(Shoot, shots), Judge(), self)
            case orders.Pass(fly_on):
                due = [ship for ship in world.active(side) if movement.move_is_due(ship, world.action)]
                if due and not fly_on:
                    raise IllegalOrder(f"{' and '.join(ship.name for ship in due)} must still move.")
                referee.then(*(Steer(ship.id, movement.straight_on(book, world, ship)) for ship in due), Judge())
            case _:
                raise IllegalOrder(f"The referee is waiting for {side} to move, fire or pass.")


def escape_range(craft: Craft) -> int:
    """Twice its longest range as built. An unarmed ship counts as having ordinary lasers."""
    ranges = (weapon.range[-1] for weapon in craft.weapons if weapon.range and weapon.fires)
    return 2 * max(ranges, default=gunnery.STANDARD_RANGE[-1])


def is_clear(book: Rulebook, world: World, ship: Ship) -> bool:
    """Whether ending the round here counts towards an escape."""
    enemies = world.enemies(book.scenario, ship.side)
    if not enemies or ship.round.has_fired or not book.scenario.may_fly_off(ship.side):
        return False
    return all(range_between(ship.pose, enemy.pose) > escape_range(enemy.craft) for enemy in enemies)


@dataclass(frozen=True)
class EndRound(Step):
    def run(self, referee: DogfightReferee) -> None:
        for ship in referee.world.active():
            if ship.doom and ship.doom.round <= referee.world.time.turn:
                referee.destroy(ship, ship.doom.cause)
        # Every ship is judged before any leaves, so that the order of the list favours nobody.
        world = referee.world
        for ship in world.active():
            clear = ship.rounds_clear + 1 if is_clear(referee.book, world, ship) else 0
            if clear >= ROUNDS_TO_ESCAPE:
                referee.remove(ship, Status.DISENGAGED, "escapes, far from every enemy")
            elif clear != ship.rounds_clear:
                referee.put(replace(ship, rounds_clear=clear))
        if not referee.finish_if_over(round_over=True):
            referee.then(BeginRound())
