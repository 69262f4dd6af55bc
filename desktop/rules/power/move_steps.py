"""One ship's move in a phase, and the asteroids and mines on its way."""

from dataclasses import dataclass
from itertools import pairwise

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.common.fates import Status
from desktop.rules.common.hex_space import mine_zone, reaches
from desktop.rules.power.allocation import points_in_phase
from desktop.rules.power.damage_steps import LandHits, add_hits, find_shield
from desktop.rules.power.events import AsteroidsRolled, MineTried, Moved
from desktop.rules.power.gunnery import shields_towards
from desktop.rules.power.movement import check_move, has_left, hazards
from desktop.rules.power.orders import Move, MoveDecision
from desktop.rules.power.referee import PowerReferee, ShipStep
from desktop.rules.power.world import BOW, Flight, Hit, Ship


@dataclass(frozen=True)
class AskMove(Question):
    unit: str

    def decision(self, referee: PowerReferee) -> Decision | None:
        ship = referee.ship(self.unit)
        points = points_in_phase(ship.points, referee.world.time.impulse)
        return MoveDecision(ship.side, ship.id, points) if ship.active else None

    def answer(self, referee: PowerReferee, side: str, order: Order) -> None:
        book, world, ship = referee.book, referee.world, referee.ship(self.unit)
        if not isinstance(order, Move) or order.unit != ship.id:
            raise IllegalOrder(f"It is for {ship.name} to move.")
        flights = check_move(book, ship, order.path, points_in_phase(ship.points, world.time.impulse))
        waypoint, route = ship.waypoint, book.routes[ship.id]
        for flight in flights:
            waypoint += waypoint < len(route) and reaches(flight.place, route[waypoint])
        referee.world = replace(world, moved=world.order.index(ship.id) + 1)
        referee.put(replace(ship, flight=flights[-1], waypoint=waypoint))
        referee.report(Moved(ship.id, order.path, flights))
        entered = (after for before, after in pairwise(flights) if after.place != before.place)
        steps: list[Step] = [Enter(ship.id, at) for at in entered if any(hazards(book, world, ship.points, at.place))]
        steps += [LandHits()] * bool(steps) + [Leave(ship.id)] * has_left(book, flights[-1])
        referee.then(*steps)


@dataclass(frozen=True)
class Enter(ShipStep):
    """The rolls for one place on a ship's path. What they do lands at the end of the move."""

    flight: Flight

    def play(self, referee: PowerReferee, ship: Ship) -> None:
        book, here = referee.book, self.flight.place
        for (needed, damage), mine in list(hazards(book, referee.world, ship.points, here)):
            if mine is None:
                roll = referee.d10(ship, f"asteroids at {book.map.name(here)} strike {ship.name} on {needed} or under")
                referee.report(AsteroidsRolled(ship.id, here, roll, needed))
                if roll.total <= needed and damage:
                    add_hits(referee, Hit(ship.id, BOW, damage, "asteroids"))
                continue
            at = book.map.plan.place(mine.at)
            roll = referee.d10(ship, f"{ship.name} sets off the mine at {book.map.name(at)} on {needed} or under")
            referee.report(MineTried(ship.id, mine.id, at, roll, needed))
            if roll.total <= needed:
                referee.world = replace(referee.world, spent_mines=(*referee.world.spent_mines, mine.id))
                for other in referee.world.active():
                    flight = self.flight if other.id == ship.id else other.flight
                    if damage and flight.place in mine_zone(at):
                        shield = find_shield(referee, other, shields_towards(flight, at.hex))
                        add_hits(referee, Hit(other.id, shield, damage, "a mine"))


@dataclass(frozen=True)
class Leave(ShipStep):
    def play(self, referee: PowerReferee, ship: Ship) -> None:
        if edge := referee.book.map.edge_crossed(ship.flight.hex):
            referee.remove(ship, Status.DISENGAGED, f"leaves by the {edge} edge")
