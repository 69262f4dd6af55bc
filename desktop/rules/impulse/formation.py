"""Flying in formation. Each follower keeps its offset from the leader on the map, so all turn together."""

from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.movement import Helm, fly, move_start
from desktop.rules.impulse.navigation import step_towards
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Manoeuvre, Ship, Station, World
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.hexes import Hex

# A follower that is out of place makes for where its place will be this many moves on.
_LEAD = 3


def station_on(leader: Ship, ship: Ship) -> Station:
    here, there = ship.flight, leader.flight
    return Station(leader.id, Hex(here.hex.q - there.hex.q, here.hex.r - there.hex.r), here.level - there.level)


def place_of(station: Station, leader: Place) -> Place:
    level = max(-HIGHEST_LEVEL, min(HIGHEST_LEVEL, leader.level + station.rise))
    return Place(Hex(leader.hex.q + station.offset.q, leader.hex.r + station.offset.r), level)


def formation_step(book: Rulebook, world: World, ship: Ship, station: Station) -> Manoeuvre | None:
    """The leader's own step if that keeps the unit in place, or else one that regains it. None if none is safe."""
    leader, helm, start = world.ships[station.leader], Helm(book, world, ship), move_start(ship, world.now)
    ahead, chosen = move_start(leader, world.now), leader.secrets.chosen_move
    ahead = fly(ahead, chosen) if chosen else ahead
    for step, after in helm.safe_steps(start):
        in_place = after.place == place_of(station, ahead.place) and after.heading == ahead.heading
        if in_place and not helm.risk(after) and can_stay_clear(helm, after):
            return step
    goal = place_of(station, Place(ahead.hex.neighbour(ahead.heading, _LEAD * bool(leader.speed)), ahead.level))
    return step_towards(helm, start, goal, goal.__eq__)
