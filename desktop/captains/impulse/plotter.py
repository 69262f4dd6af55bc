"""Writing a turn's path in advance: the pilot flies the turn in its head, against enemies that go straight on."""

from dataclasses import replace
from itertools import islice
from random import Random

from desktop.captains.impulse.pilot import Flying, fly_well, steer
from desktop.rules.impulse.movement import Helm, fly, moves_at
from desktop.rules.impulse.orders import Move, MoveDecision
from desktop.rules.impulse.plotting import trace
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Form, Manoeuvre, Ship, World, time_at


def plot(
    book: Rulebook, world: World, ship: Ship, form: Form, random: Random, flying: Flying = fly_well
) -> tuple[Manoeuvre, ...]:
    course: tuple[Manoeuvre, ...] = ()
    if next_waypoint(book, ship) or ship.secrets.landing_on:
        return course
    imagined = world
    while move := next(islice(trace(book, world, ship, form, course, ()), len(course), None), None):
        # With nothing set aside for them, the pilot thinks of no hard turn or erratic manoeuvre.
        pilot = replace(move.ship, lock_on=True).with_secrets(hets_paid=0, form=None)
        others = {other.id: _flown_on(book, imagined, other, move.at) for other in imagined.active()}
        imagined = replace(world, time=time_at(move.at), ships={**world.ships, **others, ship.id: pilot})
        options = Helm(book, imagined, pilot).options(pilot.flight)
        order = steer(book, imagined, MoveDecision(ship.side, ship.id, options), random, flying)
        course += (order.manoeuvre if isinstance(order, Move) else move.step,)
    return course


def _flown_on(book: Rulebook, world: World, ship: Ship, until: int) -> Ship:
    flight = ship.flight
    for at in range(world.now + 1, until + 1):
        if moves_at(ship, at) and not book.map.edge_crossed((ahead := fly(flight, Manoeuvre.AHEAD)).hex):
            flight = ahead
    return replace(ship, flight=flight)
