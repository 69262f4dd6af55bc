"""A round, and its piloting segment."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order, Time
from desktop.battle.referee import Question, Step
from desktop.rules.chase import codes, events
from desktop.rules.chase.crew import declaring
from desktop.rules.chase.declarations import declaration_problems, must_declare
from desktop.rules.chase.dogfights import joinable, unengaged
from desktop.rules.chase.fire import FireSegment
from desktop.rules.chase.orders import Declare, DeclareDecision, Join, JoinDecision, Leave
from desktop.rules.chase.referee import ChaseReferee
from desktop.rules.chase.speed import SpeedSegment
from desktop.rules.common.fates import Status


@dataclass(frozen=True)
class BeginRound(Step):
    def run(self, referee: ChaseReferee) -> None:
        scenario, turn = referee.book.scenario, referee.world.time.turn + 1
        referee.world = replace(referee.world, time=Time(turn), segment="piloting")
        referee.report(events.RoundBegan())
        for ship in referee.world.active():
            damage = replace(ship.damage, ionized=ship.damage.ionized_next, ionized_next=False)
            referee.put(replace(ship, damage=damage, declaration=None, skill_uses=()))
        for pairing in referee.world.pairings if turn == 1 else ():
            referee.report(events.Joined(pairing.other, pairing.one, pairing.range))
        due = [u for _, u in scenario.placements() if u.arrives == turn and referee.ship(u.id).status is Status.WAITING]
        for unit in due:
            referee.put(replace(referee.ship(unit.id), status=Status.ACTIVE))
            referee.report(events.Arrived(unit.id))
        for unit in due:
            if unit.against and referee.ship(unit.against).active and not referee.world.opponents(unit.id):
                referee.join(unit.id, unit.against, unit.range)
        referee.then(
            NextJoin(),
            *(AskDeclarations(side.name) for side in scenario.sides),
            Reveal(),
            SpeedSegment(),
            FireSegment(),
            EndRound(),
        )


@dataclass(frozen=True)
class NextJoin(Step):
    """Ships in no dogfight choose openly, one by one, so that all know the dogfights when they declare."""

    asked: tuple[str, ...] = ()

    def run(self, referee: ChaseReferee) -> None:
        waiting = [ship.id for ship in unengaged(referee.world) if ship.id not in self.asked]
        if not referee.finish_if_over() and waiting:
            referee.then(AskJoin(waiting[0]), NextJoin((*self.asked, waiting[0])))


@dataclass(frozen=True)
class AskJoin(Question):
    unit: str

    def decision(self, referee: ChaseReferee) -> JoinDecision | None:
        ship, scenario = referee.ship(self.unit), referee.book.scenario
        targets, may_leave = joinable(scenario, referee.world, ship), scenario.side(ship.side).may_disengage
        free = ship.active and not referee.world.opponents(ship.id) and not codes.why_no_speed(ship)
        return JoinDecision(ship.side, ship.id, tuple(targets), may_leave) if free and (targets or may_leave) else None

    def answer(self, referee: ChaseReferee, side: str, order: Order) -> None:
        ship, asked = referee.ship(self.unit), self.decision(referee)
        if not isinstance(order, Join | Leave) or order.unit != ship.id or asked is None:
            raise IllegalOrder(f"{ship.name} must first join a dogfight, stand by or leave.")
        if isinstance(order, Leave):
            if not asked.may_leave:
                raise IllegalOrder(f"{side} may not leave this battle.")
            referee.remove(ship, Status.DISENGAGED, "leaves the battle")
        elif order.target is None:
            referee.report(events.StoodBy(ship.id))
        elif order.target in asked.targets:
            referee.join(ship.id, order.target, "long")
        else:
            why = "has outrun" if order.target in ship.outrun_by else "is no enemy of"
            raise IllegalOrder(f"{referee.ship_in_play(order.target).name} {why} {ship.name}.")


@dataclass(frozen=True)
class AskDeclarations(Question):
    side: str

    def decision(self, referee: ChaseReferee) -> Decision | None:
        units = self._undeclared(referee)
        return DeclareDecision(self.side, units) if units else None

    def answer(self, referee: ChaseReferee, side: str, order: Order) -> None:
        units = self._undeclared(referee)
        if not isinstance(order, Declare) or order.unit not in units:
            raise IllegalOrder(f"A declaration is needed for {', '.join(referee.ship(unit).name for unit in units)}.")
        ship = referee.ship(order.unit)
        if problems := list(declaration_problems(referee.world, ship, order.declaration)):
            raise IllegalOrder(" ".join(f"{problem}." for problem in problems))
        referee.put(replace(ship, declaration=order.declaration))
        referee.report(events.DeclaredInSecret(ship.id, secret_of=side))
        referee.then(self)

    def _undeclared(self, referee: ChaseReferee) -> tuple[str, ...]:
        own = (ship for ship in referee.world.active() if ship.side == self.side and ship.declaration is None)
        return tuple(ship.id for ship in own if must_declare(referee.world, ship))


@dataclass(frozen=True)
class Reveal(Step):
    def run(self, referee: ChaseReferee) -> None:
        ships = referee.world.active()
        # The game master may have drawn in a ship whose side had finished declaring.
        if late := [s.side for s in ships if s.declaration is None and must_declare(referee.world, s)]:
            referee.then(AskDeclarations(late[0]), self)
            return
        referee.world = replace(referee.world, segment="speed")
        for ship in ships:
            if ship.declaration:
                referee.put(declaring(ship, ship.declaration))
                referee.report(events.Declared(ship.id, ship.declaration))
            elif codes.why_no_speed(ship):
                referee.report(events.Idled(ship.id, ship.damage))


@dataclass(frozen=True)
class EndRound(Step):
    def run(self, referee: ChaseReferee) -> None:
        if not referee.finish_if_over(round_over=True):
            referee.then(BeginRound())
