"""A turn: its nine phases, the initiative, movement and recovery from shock."""

from dataclasses import dataclass
from typing import ClassVar

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order, Time
from desktop.battle.referee import Question, Step
from desktop.rules.boarding import events, movement, orders
from desktop.rules.boarding.attack_steps import AskBlows, AskFire, Melee
from desktop.rules.boarding.preview import around
from desktop.rules.boarding.referee import BoardingReferee, Judge
from desktop.rules.boarding.world import Fighter, Phase, Turn
from desktop.rules.common.fates import Status
from desktop.rules.common.units import unit_named

# However tough a character is, a 20 leaves it in shock.
SUREST_RECOVERY = 19


@dataclass(frozen=True)
class BeginTurn(Step):
    leads_on: ClassVar[bool] = True

    def run(self, referee: BoardingReferee) -> None:
        number = referee.world.time.turn + 1
        referee.put(*(replace(unit, turn=Turn()) for unit in referee.world.active() if unit.turn != Turn()))
        referee.world = replace(referee.world, time=Time(number, Phase.INITIATIVE.value), driven={})
        referee.report(events.TurnBegan())
        for _, placed in referee.book.scenario.placements():
            if placed.arrives == number and (unit := referee.world.units[placed.id]).status is Status.WAITING:
                referee.put(unit := brought_on(referee, unit))
                if number > 1:
                    referee.report(events.Arrived(unit.id, unit.at))
        referee.then(Judge(), Initiative(), BeginPhase(Phase.MOVER_MOVES.value))


def brought_on(referee: BoardingReferee, unit: Fighter) -> Fighter:
    """In play, at its place or, if that is taken, the nearest in sight of it."""
    book, world, deck = referee.book, referee.world, referee.book.deck(referee.world)
    free = (
        spot
        for spot in around(unit.at, movement.SPACE + 0.1, 6)
        if movement.on_the_map(book, spot) and not movement.in_the_way(world, spot, unit.id)
        if not deck.obstacle_at(spot) and (deck.sees(unit.at, spot) or deck.obstacle_at(unit.at))
    )
    return replace(unit, status=Status.ACTIVE, at=next(free, unit.at), left_on_turn=None)


@dataclass(frozen=True)
class Initiative(Step):
    """Each side rolls 2d6. A tie for the highest is rolled again."""

    def run(self, referee: BoardingReferee) -> None:
        sides = [side for side in referee.book.teams if any(referee.world.active(side))]
        referee.world = replace(referee.world, movers=tuple(sides), counter_movers=())
        if len({referee.book.teams[side] for side in sides}) < 2:
            return
        totals = {}
        for side in sides:
            referee.report(events.InitiativeRolled(side, roll := referee.roll(2, side, "the initiative")))
            totals[side] = roll.total
        first, second, *rest = sorted(sides, key=lambda side: -totals[side])
        referee.then(self if totals[first] == totals[second] else AskRole((first, second, *rest)))


@dataclass(frozen=True)
class AskRole(Question):
    # From the highest roll down. The first chooses for itself and its allies, and the rest take the other role.
    sides: tuple[str, ...]

    def decision(self, referee: BoardingReferee) -> Decision | None:
        asked = referee.world.habits[side := self.sides[0]].initiative == "ask" and any(referee.world.active(side))
        return orders.InitiativeDecision(side) if asked else None

    def answer(self, referee: BoardingReferee, side: str, order: Order) -> None:
        if not isinstance(order, orders.ChooseRole):
            raise IllegalOrder(f"The referee is waiting for {side} to choose to be mover or counter-mover.")
        teams = referee.book.teams
        movers = tuple(each for each in self.sides if (teams[each] == teams[side]) == order.mover)
        others = tuple(each for each in self.sides if each not in movers)
        referee.world = replace(referee.world, movers=movers, counter_movers=others)
        referee.report(events.RolesChosen(side, order.mover))

    def run(self, referee: BoardingReferee) -> None:
        side = self.sides[0]
        self.answer(referee, side, orders.ChooseRole(referee.world.habits[side].initiative != "counter-mover"))


@dataclass(frozen=True)
class BeginPhase(Step):
    number: int
    leads_on: ClassVar[bool] = True

    def run(self, referee: BoardingReferee) -> None:
        world = referee.world = replace(referee.world, time=Time(referee.world.time.turn, self.number))
        movers, others = world.movers, world.counter_movers
        steps: list[Step]
        match world.phase:
            case Phase.MOVER_MOVES | Phase.COUNTER_MOVES:
                sides = movers if world.phase is Phase.MOVER_MOVES else others
                steps = [step for side in sides for step in (MakeReady(side), AskMoves(side))]
            case Phase.MOVER_FIRES | Phase.MOVER_COVERS:
                steps = [*map(AskFire, movers)]
            case Phase.COUNTER_COVERS | Phase.COUNTER_FIRES:
                steps = [*map(AskFire, others)]
            case Phase.MELEE:
                steps = [*map(AskBlows, (*movers, *others)), Melee()]
            case _:
                shocked = [Recover(unit.id) for unit in world.active() if unit.shocked]
                referee.report_all([events.PhaseBegan()] if shocked else [])
                referee.then(*shocked, EndTurn())
                return
        referee.then(*steps, BeginPhase(self.number + 1))


@dataclass(frozen=True)
class MakeReady(Step):
    """A side's movement starts: last turn's pace is forgotten, and dropped weapons are picked up."""

    side: str

    def run(self, referee: BoardingReferee) -> None:
        book, cost = referee.book, referee.book.costs["pick up a weapon"]
        referee.report_all([events.PhaseBegan()] if any(u.able for u in referee.world.active(self.side)) else [])
        for unit in referee.world.active(self.side):
            if unit.pace != "still" and not unit.turn.moved:
                referee.put(unit := replace(unit, pace="still"))
            if unit.disarmed and unit.able and cost <= movement.time_left(book, unit):
                referee.put(replace(unit.with_turn(spent=unit.turn.spent + cost), disarmed=False))
                referee.report(events.Rearmed(unit.id))


@dataclass(frozen=True)
class AskMoves(Question):
    side: str

    def decision(self, referee: BoardingReferee) -> Decision | None:
        book = referee.book
        units = tuple(u.id for u in referee.world.active(self.side) if u.able and movement.time_left(book, u) > 0)
        return orders.MoveDecision(self.side, units) if units else None

    def answer(self, referee: BoardingReferee, side: str, order: Order) -> None:
        if not isinstance(order, orders.Advance):
            raise IllegalOrder(f"The referee is waiting for {side} to move, or to stand fast.")
        if not order.moves and not order.done:
            raise IllegalOrder("Name a move, or end the phase.")
        for move in order.moves:
            unit_named(referee.world.units, move.unit, side)
            if (worked := movement.work_out(referee.book, referee.world, move)).refusal:
                raise IllegalOrder(worked.refusal)
            referee.world = worked.world
            referee.report_all(worked.events)
        referee.then(*[Judge()] * bool(order.moves), *[self] * (not order.done))


@dataclass(frozen=True)
class Recover(Step):
    """Shock passes on a d20 no higher than Constitution."""

    unit: str

    def run(self, referee: BoardingReferee) -> None:
        if (unit := referee.world.units[self.unit]).active and unit.shocked:
            needs = min(SUREST_RECOVERY, unit.trooper.traits.constitution)
            roll = referee.roll(1, unit.side, f"{unit.name} to recover from shock, {needs} or less", 20)
            referee.report(events.ShockRolled(unit.id, roll, needs))
            referee.put(replace(unit, shocked=roll.total > needs))


@dataclass(frozen=True)
class EndTurn(Step):
    leads_on: ClassVar[bool] = True

    def run(self, referee: BoardingReferee) -> None:
        if not referee.finish_if_over(turn_over=True):
            referee.then(BeginTurn())
