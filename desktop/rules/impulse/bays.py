"""Launching small craft, and landing them again."""

from fractions import Fraction

from desktop.battle.copying import replace
from desktop.rules.common.hex_space import reaches
from desktop.rules.impulse import energy
from desktop.rules.impulse.activity_events import CraftLanded, CraftLaunched, Rearmed
from desktop.rules.impulse.form_lines import capacity, life_support, produced
from desktop.rules.impulse.formation import joining_station
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import speed_limit
from desktop.rules.impulse.world import IMPULSES, Flight, Form, Secrets, Ship, Status, World
from ship_sheets.systems import System

BAY_DELAY = 2


def bay_refusal(now: int, carrier: Ship) -> str | None:
    """Why no bay of a ship can launch or land a craft at this moment."""
    if not carrier.active:
        return f"{carrier.name} is {carrier.status}."
    if carrier.erratic:
        return "A ship that flies erratically cannot launch or land craft."
    if sum(now - used < BAY_DELAY for used in carrier.bay_uses) >= carrier.design.bays:
        return f"A bay launches or lands one craft each {BAY_DELAY} impulses."
    return None


def room_aboard(world: World, carrier: Ship) -> int:
    return carrier.sheet.left(System.SHUTTLE) - len(world.aboard(carrier.id))


def berth_refusal(world: World, craft: Ship, carrier: Ship) -> str | None:
    """Why a craft should not even set out for a carrier."""
    if not craft.design.small_craft:
        return f"{craft.name} is too large for any bay."
    if not carrier.active or carrier.side != craft.side:
        return "A craft lands on a ship of its own side that is in play."
    return None if room_aboard(world, carrier) > 0 else f"{carrier.name} has no empty bay box."


def can_land(world: World, craft: Ship, carrier: Ship) -> bool:
    keeps_up = craft.speed_at(world.now) >= carrier.speed_at(world.now)
    near = reaches(craft.place, carrier.place) and keeps_up and not craft.erratic
    return near and not bay_refusal(world.now, carrier) and not berth_refusal(world, craft, carrier)


def launch_form(book: Rulebook, craft: Ship) -> Form:
    """A craft that starts in mid-turn charges its guns, and flies as fast as it can on the rest."""
    if not craft.has_form:
        return {"speed": Fraction(speed_limit(craft))}
    life, cost = life_support(book, craft), craft.design.movement_cost
    charge = min(capacity(book, craft), produced(craft) - life)
    speed = min(speed_limit(craft), int(min(Fraction(craft.sheet.warp), produced(craft) - life - charge) / cost))
    return {"life support": life, "capacitor": charge, "movement": speed * cost}


def launch(referee: ImpulseReferee, craft: Ship, carrier: Ship) -> None:
    book, now = referee.book, referee.world.now
    moves = referee.world.moves_made + 1
    referee.world = replace(referee.world, moves_made=moves)
    flight = Flight(*carrier.place, carrier.flight.heading)
    mates = map(referee.ship, craft.secrets.flight_mates)
    leader = next((mate for mate in mates if mate.active and not mate.station), None)
    craft = replace(craft, flight=flight, paid_speed=0, earlier_speeds=(), secrets=_stowed(craft))
    craft = energy.announce(book, energy.file_form(book, craft, launch_form(book, craft)))
    craft = replace(
        craft,
        status=Status.ACTIVE,
        aboard=None,
        launched_at=now,
        lock_on=carrier.lock_on or not craft.has_form,
        came_from=carrier.came_from,
        arrival=moves,
        station=joining_station(referee.world, leader, craft) if leader else None,
    )
    _use_bay(referee, carrier)
    referee.report(CraftLaunched(craft.id, carrier.id, flight, craft.speed))
    referee.put_moved(craft)


def land(referee: ImpulseReferee, craft: Ship, carrier: Ship) -> None:
    _use_bay(referee, carrier)
    referee.put(
        replace(
            craft,
            status=Status.DOCKED,
            aboard=carrier.id,
            landed_at=referee.world.now,
            speed=0,
            paid_speed=0,
            station=None,
            stopping_at=None,
            secrets=_stowed(craft),
        )
    )
    referee.leave_map(craft.id)
    referee.report(CraftLanded(craft.id, carrier.id))


def _stowed(craft: Ship) -> Secrets:
    """In a bay a craft loses its form and its orders, but not what its batteries hold."""
    return Secrets(batteries=craft.secrets.batteries)


def _use_bay(referee: ImpulseReferee, carrier: Ship) -> None:
    now = referee.world.now
    referee.put(replace(carrier, bay_uses=(*(used for used in carrier.bay_uses if now - used < BAY_DELAY), now)))


def rearm(referee: ImpulseReferee) -> None:
    """At the end of a turn, fill the racks of each craft that has been aboard for a turn's length."""
    for craft in referee.world.ships.values():
        if craft.status is Status.DOCKED and craft.rounds_used and referee.world.now - craft.landed_at >= IMPULSES:
            referee.put(replace(craft, rounds_used={}))
            referee.report(Rearmed(craft.id))
