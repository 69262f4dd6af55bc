"""What a click, a drag or a button would have the chosen characters do, as the referee works it out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

from desktop.rules.boarding import movement, preview
from desktop.rules.boarding.attacks import REACH, Scene, bearing
from desktop.rules.boarding.orders import Move
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import Fighter, Gait, Part, World
from desktop.scenario.deck_things import Door, Vehicle
from desktop.space.grid import Point
from desktop.space.walls import gap, inside

# How near to a door a click is on it, in metres.
_ON_A_DOOR = 0.4


class Manner(NamedTuple):
    # None walks if that gets as far, and otherwise runs.
    gait: Gait | None = None
    keep_fire: bool = True
    # Those in a vehicle get out, and do not drive it.
    leave: bool = False


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    costs: dict[str, tuple[Part, ...]]
    # As the moves would leave it.
    world: World
    refusal: str | None
    goal: Point | None = None
    # What it comes to, where that is more than going somewhere.
    deed: str = ""


def plan_of(book: Book, world: World, moves: Iterable[Move], goal: Point | None = None, deed: str = "") -> Plan:
    """Those of the moves that are legal. It is refused only if none is."""
    kept, costs, refusals = [], dict[str, tuple[Part, ...]](), []
    for move in moves:
        if refusal := (worked := movement.work_out(book, world, move)).refusal:
            refusals.append(refusal)
        else:
            kept.append(move)
            costs[move.unit], world = (*costs.get(move.unit, ()), *worked.costs), worked.world
    return Plan(tuple(kept), costs, world, None if kept else next(iter(refusals), "Nobody is selected."), goal, deed)


def plan_for(book: Book, world: World, party: Sequence[Fighter], goal: Point, manner: Manner) -> Plan:
    """A door within reach is opened or shut, a vehicle is boarded, an enemy charged, and any other place gone to."""
    doors = book.deck(world).doors_near(goal, _ON_A_DOOR)
    if doors and not (working := door_plan(book, world, party, doors[0])).refusal:
        return working._replace(goal=goal)
    vehicle = next((each for each in world.vehicles if inside(goal, each.corners)), None)
    if vehicle and not any(unit.riding for unit in party):
        return boarding_plan(book, world, party, vehicle, manner)._replace(goal=goal)
    foe = next((unit for unit in Scene(book, world).foes(party[0]) if unit.at == goal), None) if party else None
    if foe and not any(unit.riding for unit in party) and (charge := charging_plan(book, world, party, foe, manner)):
        return charge
    riders = [unit for unit in party if unit.riding]
    on_foot = [unit.id for unit in party if not unit.riding]
    drivers = riders if manner.leave else list({unit.riding: unit for unit in reversed(riders)}.values())
    moves, after = [], world
    for unit in [unit.id for unit in drivers] + on_foot * (len(on_foot) == 1):
        riding = world.units[unit].riding
        move = preview.move_towards(
            book, after, unit, goal, manner.gait, manner.keep_fire, leave=manner.leave and bool(riding)
        )
        if move:
            moves.append(move)
            after = preview.after_moves(book, after, [move])
    if on_foot[1:]:
        moves += preview.squad_moves(book, after, on_foot, goal, manner.gait, manner.keep_fire)
    plan = plan_of(book, world, moves, goal)
    return plan if moves or not party else plan._replace(refusal=_why_not(book, world, party[0], goal, manner))


def charging_plan(book: Book, world: World, party: Sequence[Fighter], foe: Fighter, manner: Manner) -> Plan | None:
    """All who can come within reach do, and keep no time to fire. The rest follow. None if nobody gets there."""
    deck, moves, after, struck = book.deck(world), [], world, False

    def in_reach(point: Point) -> bool:
        return dist(point, foe.at) <= REACH and deck.sees(point, foe.at)

    ring = [point for point in preview.around(foe.at, 0.55, 2) if dist(point, foe.at) > 1 and in_reach(point)]
    for unit in sorted((unit for unit in party if not in_reach(unit.at)), key=lambda unit: dist(unit.at, foe.at)):
        others = [each.at for each in after.active() if each.id != unit.id]
        free = (p for p in ring if not deck.obstacle_at(p) and all(dist(p, at) >= movement.SPACE for at in others))
        place = min(free, key=lambda point: dist(point, unit.at), default=foe.at)
        move = preview.move_towards(book, after, unit.id, place, manner.gait, keep_fire=False)
        if move and move.path and in_reach(move.path[-1]):
            struck = True
        elif not (move := preview.move_towards(book, after, unit.id, place, manner.gait, manner.keep_fire)):
            continue
        moves.append(move)
        after = preview.after_moves(book, after, [move])
    return plan_of(book, world, moves, foe.at, f"Close with {foe.name}") if struck else None


def _why_not(book: Book, world: World, unit: Fighter, goal: Point, manner: Manner) -> str:
    if not preview.route_to(book, world, unit, goal, manner.leave):
        return "There is no way there."
    keeping = manner.keep_fire and unit.guns and not unit.turn.fired
    left = movement.seconds(movement.time_left(book, unit))
    return f"{unit.name} can get no nearer with {left} left" + (", and still have time to fire." if keeping else ".")


def door_plan(book: Book, world: World, party: Sequence[Fighter], door: Door | None = None) -> Plan:
    """The nearest of the party opens or shuts a door: this one, or else the nearest."""
    deck = book.deck(world)
    near = [(unit, each) for unit in party for each in deck.doors_near(unit.at, REACH) if door in (None, each)]
    if not near:
        return Plan((), {}, world, f"No door is within {REACH} m.")
    unit, door = min(near, key=lambda pair: gap(pair[0].at, *pair[1].ends))
    verb = "Shut" if door.id in world.open_doors else "Force" if door.id in world.locked_doors else "Open"
    return plan_of(book, world, [Move(unit.id, doors=(door.id,))], deed=f"{verb} {door.name or 'the door'}")


def boarding_plan(book: Book, world: World, party: Sequence[Fighter], vehicle: Vehicle, manner: Manner) -> Plan:
    """Each goes up to a vehicle, and gets in if there is time."""
    moves, after, seat = [], world, (vehicle.at.x, vehicle.at.y)
    for unit in sorted(party, key=lambda unit: dist(unit.at, seat)):
        beside = (p for p in preview.around(seat, 0.5, 24) if 0.5 < movement.from_hull(p, vehicle) < REACH - 0.2)
        goal = min(beside, key=lambda point: dist(point, unit.at), default=seat)
        there = preview.move_towards(book, after, unit.id, goal, manner.gait, keep_fire=False)
        tries = Move(unit.id, enter=vehicle.id), *((replace(there, enter=vehicle.id), there) if there else ())
        move = next((each for each in tries if not movement.work_out(book, after, each).refusal), tries[0])
        moves.append(move)
        after = preview.after_moves(book, after, [move])
    plan = plan_of(book, world, moves)
    return plan._replace(deed=f"Get into {vehicle.label}" if any(move.enter for move in plan.moves) else "")


def nearest_vehicle_plan(book: Book, world: World, party: Sequence[Fighter], manner: Manner) -> Plan:
    near = [each for each in world.vehicles for unit in party if movement.from_hull(unit.at, each) <= REACH]
    if not near:
        return Plan((), {}, world, f"No vehicle is within {REACH} m. Click one to go to it and get in.")
    return boarding_plan(book, world, party, near[0], manner)


def facing_plan(book: Book, world: World, party: Sequence[Fighter], point: Point) -> Plan:
    return plan_of(book, world, (Move(unit.id, face=bearing(unit.at, point)) for unit in party))
