"""The steps that take the place of those that need a map, and the referee who puts them in."""

from dataclasses import dataclass, replace

from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse import energy
from desktop.rules.impulse.activity_steps import ActivityStep
from desktop.rules.impulse.companion import records
from desktop.rules.impulse.companion.forces import reserves
from desktop.rules.impulse.companion.paper import with_call
from desktop.rules.impulse.companion.referee import TableReferee
from desktop.rules.impulse.companion.shots import spend_weapons
from desktop.rules.impulse.companion.volleys import LandStrike, check_strike
from desktop.rules.impulse.events import Announced, Arrived
from desktop.rules.impulse.halts import FireStep, HaltAfterFire, HaltToPlan
from desktop.rules.impulse.move_steps import MoveTogether
from desktop.rules.impulse.orders import Advance
from desktop.rules.impulse.seeker_steps import MoveSeekers
from desktop.rules.impulse.terrain_steps import TerrainStep
from desktop.rules.impulse.turn_steps import Announce, AskEnergy, LockOn
from desktop.rules.impulse.world import IMPULSES, Status


class MaplessReferee(TableReferee):
    def then(self, *steps: Step) -> None:
        super().then(*(each for step in steps for each in self._without_map(step)))

    def _without_map(self, step: Step) -> tuple[Step, ...]:
        match step:
            case AskEnergy():
                return (AskFormsHere(step.side, tuple(u for u in step.units if u not in self.world.on_paper)),)
            case Announce():
                return AskPaperSpeeds(), step
            case MoveTogether():
                return (CallMoves(step.units),)
            case HaltToPlan():
                return (AwaitEntry(),)
            case FireStep():
                return (PauseIfWanted(),)
            case MoveSeekers() | TerrainStep() | ActivityStep() | HaltAfterFire():
                return ()
        return (step,)


@dataclass(frozen=True)
class AskFormsHere(AskEnergy):
    def answer(self, referee: TableReferee, side: str, order: Order) -> None:  # type: ignore[override]
        if not isinstance(order, records.KeepOnPaper):
            super().answer(referee, side, order)
            return
        if not (order.on and order.units and set(order.units) <= set(self.units)):
            raise IllegalOrder(f"Name the ships of {side} that have yet to file a form.")
        referee.keep_on_paper(order.units)
        referee.report(records.FormsMoved(order.units, to_paper=True))
        referee.then(self)


@dataclass(frozen=True)
class AskPaperSpeeds(Question):
    def decision(self, referee: TableReferee) -> records.SpeedsDecision | None:
        ships = [ship for ship in referee.world.active() if ship.id in referee.world.on_paper]
        return records.SpeedsDecision(ships[0].side, tuple(ship.id for ship in ships)) if ships else None

    def answer(self, referee: TableReferee, side: str, order: Order) -> None:
        decision = self.decision(referee)
        assert decision is not None
        if isinstance(order, records.CallSpeeds) and sorted(c.unit for c in order.calls) == sorted(decision.units):
            for call in order.calls:
                referee.put(with_call(referee.book, referee.ship(call.unit), call))
        elif isinstance(order, records.KeepOnPaper) and not order.on and {*order.units} <= {*decision.units}:
            if not order.units:
                raise IllegalOrder("Name the ships whose forms are to be filled in here.")
            referee.keep_on_paper(order.units, on=False)
            referee.report(records.FormsMoved(order.units, to_paper=False))
            ships = [referee.ship(unit) for unit in decision.units if unit in order.units]
            forms = (AskEnergy(name, tuple(s.id for s in ships if s.side == name)) for name in referee.world.pace)
            referee.then(*forms, self)
        else:
            raise IllegalOrder("The turn begins with a speed for each ship whose form is on paper.")


@dataclass(frozen=True)
class CallMoves(Step):
    units: tuple[str, ...]

    def run(self, referee: TableReferee) -> None:
        referee.report(records.MovesDue(self.units))
        if referee.world.until == "needed":
            referee.world = replace(referee.world, until="next impulse")


@dataclass(frozen=True)
class PauseIfWanted(Step):
    """Going on to the next move also stops where a speed changes, and on the last impulse."""

    def run(self, referee: TableReferee) -> None:
        world, impulse = referee.world, referee.world.time.impulse
        changes = (ship.earlier_speeds[-1][0] for ship in world.active() if ship.earlier_speeds)
        notable = impulse == IMPULSES or impulse - 1 in changes
        if world.until == "next impulse" or (world.until == "needed" and notable):
            referee.then(AwaitEntry())


@dataclass(frozen=True)
class AwaitEntry(Question):
    def decision(self, referee: TableReferee) -> Decision:
        side = referee.setup.scenario.sides[0].name
        return records.EntryDecision(side, (), fire_step=referee.world.time.impulse > 0)

    def answer(self, referee: TableReferee, side: str, order: Order) -> None:
        if isinstance(order, Advance):
            referee.world = replace(referee.world, until=order.until)
            return
        referee.then(self)
        match order:
            case records.TakeVolleys(strikes) if strikes:
                for strike in strikes:
                    check_strike(referee, strike)
                referee.then(*map(LandStrike, strikes))
            case records.SpendWeapons():
                spend_weapons(referee, order)
            case records.BringIn(call):
                _bring_in(referee, call)
            case _:
                raise IllegalOrder("The impulses are under way: enter damage or fire, or go on.")


def _bring_in(referee: TableReferee, call: records.Call) -> None:
    ship, book = referee.unit_of(call.unit), referee.book
    if ship not in reserves(referee.world):
        raise IllegalOrder(f"{ship.name} cannot be brought in: it is {ship.status}.")
    launched_at = referee.world.now if ship.aboard else None
    ship = replace(ship, status=Status.ACTIVE, aboard=None, launched_at=launched_at)
    ship = energy.announce(book, with_call(book, ship, call))
    referee.put(ship)
    referee.keep_on_paper((ship.id,))
    referee.report(Arrived(ship.id, ship.flight))
    referee.report(Announced(ship.id, ship.speed, ship.turbos, ship.ecm, ship.eccm, ()))
    referee.then(LockOn(ship.id))
