"""The turn: allocation, the order of moving, three phases, and its end."""

from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order, Time
from desktop.battle.referee import Question, Step
from desktop.rules.common.fates import Status
from desktop.rules.power.allocation import form_problems, movement_points, points_in_phase, read_form
from desktop.rules.power.crew_steps import AskSensors, BeginRepairs
from desktop.rules.power.events import Allocated, Arrived, OrderSet, PhaseBegan, TieRolled, TurnBegan
from desktop.rules.power.fire_steps import BeginFire
from desktop.rules.power.gunnery import shields_towards
from desktop.rules.power.move_steps import AskMove
from desktop.rules.power.orders import Allocate, PowerDecision
from desktop.rules.power.referee import Judge, PowerReferee
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import BOW, DIE, NOTHING, PHASES, Secrets, Ship, World


@dataclass(frozen=True)
class BeginTurn(Step):
    leads_on: ClassVar[bool] = True

    def run(self, referee: PowerReferee) -> None:
        turn, scenario = referee.world.time.turn + 1, referee.book.scenario
        referee.world = replace(referee.world, time=Time(turn, 0), order=(), moved=0)
        referee.report(TurnBegan())
        for _, unit in scenario.placements():
            if unit.arrives == turn and (ship := referee.ship(unit.id)).status is Status.WAITING:
                referee.put(replace(ship, status=Status.ACTIVE))
                if turn > 1:
                    referee.report(Arrived(ship.id, ship.place))
        referee.put(*map(_fresh, referee.world.ships.values()))
        phases = (BeginPhase(phase) for phase in range(1, PHASES + 1))
        referee.then(*(AskPower(side.name) for side in scenario.sides), SetOrder(), *phases, EndTurn())


def _fresh(ship: Ship) -> Ship:
    ship = replace(ship, points_last_turn=ship.points)
    return replace(ship, filed=False, points=0, fired=(), breached={}, absorbed=NOTHING, secrets=Secrets())


@dataclass(frozen=True)
class AskPower(Question):
    side: str

    def decision(self, referee: PowerReferee) -> Decision | None:
        units = tuple(ship.id for ship in referee.world.active(self.side) if ship.power and not ship.filed)
        return PowerDecision(self.side, units) if units else None

    def answer(self, referee: PowerReferee, side: str, order: Order) -> None:
        if not isinstance(order, Allocate):
            raise IllegalOrder(f"{side} must allocate power first.")
        if (ship := referee.ship_in_play(order.unit, side)).filed:
            raise IllegalOrder(f"{ship.name} has allocated its power already.")
        if problems := form_problems(ship, order.form):
            raise IllegalOrder(" ".join(problems.values()))
        allocation = read_form(ship, order.form)
        referee.put(replace(ship, filed=True, secrets=Secrets(allocation)))
        referee.report(Allocated(ship.id, allocation, secret_of=side))
        referee.then(self)


@dataclass(frozen=True)
class SetOrder(Step):
    """The ship with more movement points moves later. Sides that have ships level roll once for all of them."""

    def run(self, referee: PowerReferee) -> None:
        ships = [
            replace(ship, points=movement_points(ship, ship.secrets.allocation.movement))
            for ship in referee.world.active()
            if ship.secrets.allocation
        ]
        referee.put(*ships)
        movers = sorted((ship for ship in ships if ship.points), key=lambda ship: ship.points)
        groups = ({ship.side for ship in group} for _, group in groupby(movers, lambda ship: ship.points))
        tied = {side for sides in groups if len(sides) > 1 for side in sides}
        ranked = _ranked(referee, [side.name for side in referee.book.scenario.sides if side.name in tied])
        movers.sort(key=lambda ship: (ship.points, ranked.index(ship.side) if ship.side in tied else 0))
        referee.world = replace(referee.world, order=tuple(ship.id for ship in movers))
        referee.report(OrderSet(tuple((ship.id, ship.points) for ship in movers)))


def _ranked(referee: PowerReferee, sides: list[str]) -> list[str]:
    """From the lowest roll up. Equal rolls are made again."""
    if len(sides) < 2:
        return sides
    faces = {}
    for side in sides:
        roll = referee.roll(1, side, f"{side} breaks the tie in movement; the higher moves later", DIE)
        referee.report(TieRolled(side, roll))
        faces[side] = roll.total
    equals = groupby(sorted(sides, key=faces.__getitem__), faces.__getitem__)
    return [side for _, group in equals for side in _ranked(referee, list(group))]


@dataclass(frozen=True)
class BeginPhase(Step):
    phase: int

    def run(self, referee: PowerReferee) -> None:
        world = referee.world = replace(referee.world, time=Time(referee.world.time.turn, self.phase), moved=0)
        referee.put(*(replace(ship, absorbed=NOTHING) for ship in world.active() if any(ship.absorbed)))
        referee.report(PhaseBegan())
        sensors = (AskSensors(side.name) for side in referee.book.scenario.sides)
        moves = (AskMove(unit) for unit in world.order if points_in_phase(world.ships[unit].points, self.phase))
        referee.then(*sensors, *moves, Judge(), BeginFire(), BeginRepairs())


@dataclass(frozen=True)
class EndTurn(Step):
    leads_on: ClassVar[bool] = True

    def run(self, referee: PowerReferee) -> None:
        for ship in [ship for ship in referee.world.active() if escapes(referee.book, referee.world, ship)]:
            referee.remove(ship, Status.DISENGAGED, "outruns the enemy")
        if not referee.finish_if_over(turn_over=True):
            referee.then(BeginTurn())


def escapes(book: BattleBook, world: World, ship: Ship) -> bool:
    """On a map with no edges, a ship gets away once it is moving with every enemy far off and abaft the beam."""
    if not (book.map.floating and ship.points and book.scenario.may_fly_off(ship.side)):
        return False
    enemies, fore = book.enemies(world, ship), {BOW - 1, BOW, BOW + 1}
    return bool(enemies) and all(
        book.range(ship.place, enemy.place) > book.figures["escape range"]
        and fore.isdisjoint(shields_towards(ship.flight, enemy.flight.hex))
        for enemy in enemies
    )
