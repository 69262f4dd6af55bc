"""Flying in formation. Each follower keeps its offset from the leader on the map, so all turn together."""

from itertools import count

from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.movement import Helm, fly, move_start
from desktop.rules.impulse.navigation import step_towards
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Flight, Manoeuvre, Ship, Station, World
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.hexes import Hex

# A follower that is out of place makes for where its place will be this many moves on.
_LEAD = 3


def station_on(leader: Ship, ship: Ship) -> Station:
    here, there = ship.flight, leader.flight
    return Station(leader.id, Hex(here.hex.q - there.hex.q, here.hex.r - there.hex.r), here.level - there.level)


def joining_station(world: World, leader: Ship, craft: Ship) -> Station:
    """Where a craft is now, or if that is taken, a place that sideslips will bring it to."""
    own = station_on(leader, craft)
    taken = {station_on(leader, leader), *(ship.station for ship in world.active(leader.side))}
    aside = (own.offset.neighbour(leader.flight.heading + way, slips) for slips in count() for way in (2, 4))
    return next(station for offset in aside if (station := own._replace(offset=offset)) not in taken)


def place_of(station: Station, leader: Place) -> Place:
    level = max(-HIGHEST_LEVEL, min(HIGHEST_LEVEL, leader.level + station.rise))
    return Place(Hex(leader.hex.q + station.offset.q, leader.hex.r + station.offset.r), level)


def formation_step(book: Rulebook, world: World, ship: Ship, station: Station) -> Manoeuvre | None:
    """The leader's own step if that keeps the unit in place, or else one that regains it. None if none is safe."""
    leader, helm, start = world.ships[station.leader], Helm(book, world, ship), move_start(ship, world.now)
    ahead, chosen = move_start(leader, world.now), leader.secrets.chosen_move
    ahead = fly(ahead, chosen) if chosen else ahead
    place = place_of(station, ahead.place)
    alongside = [(step, after) for step, after in helm.safe_steps(start) if after.heading == ahead.heading]
    in_place = [(step, after) for step, after in alongside if after.place == place]
    # A course for a place that moves on would put its sideslips off for ever, so they are made first.
    closing = [(step, after) for step, after in alongside if _off_line(after, place) < _off_line(start, place)]
    for step, after in in_place + closing * (start.heading == ahead.heading):
        if not helm.risk(after) and can_stay_clear(helm, after):
            return step
    goal = place_of(station, Place(ahead.hex.neighbour(ahead.heading, _LEAD * bool(leader.speed)), ahead.level))
    return step_towards(helm, start, goal, goal.__eq__)


def _off_line(flight: Flight, place: Place) -> int:
    """How many sideslips and changes of level would bring a place dead ahead or astern."""
    way = Hex(0, 0).neighbour(flight.heading)
    across = (place.hex.q - flight.hex.q) * way.r - (place.hex.r - flight.hex.r) * way.q
    return abs(across) + abs(place.level - flight.level)
