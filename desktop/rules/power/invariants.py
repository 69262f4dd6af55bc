"""What can never be true of a power battle."""

from collections.abc import Iterator

from desktop.rules.common.fates import Status
from desktop.rules.power.allocation import MOST_POINTS
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import PHASES, SHIELD_NUMBERS, Ship, World
from desktop.scenario.scenario import GRADES, Setup


def broken_invariants(setup: Setup, world: World) -> Iterator[str]:
    book, scenario, ships = BattleBook.of(setup), setup.scenario, world.ships
    goals = {side.name: len(side.goals) for side in scenario.sides}
    listed = [(unit.id, unit.id, side.name, setup.designs[unit.design]) for side, unit in scenario.placements()]
    same_sides = set(world.routines) == set(goals) >= set(world.conceded)
    if [(key, ship.id, ship.side, ship.design) for key, ship in ships.items()] != listed or not same_sides:
        yield "the units and sides are not the scenario's"
        return
    if not (0 <= world.time.impulse <= PHASES and 0 <= world.time.turn <= scenario.turn_limit):
        yield f"the time {world.time} is outside the battle"
    if any(len(standings) != goals.get(side) for side, standings in world.goals.items()):
        yield "the goals are not the scenario's"
    if sorted(world.order) != sorted(ship.id for ship in ships.values() if ship.points):
        yield "the order of moving is not of the ships that move"
    if not set(world.spent_mines) <= {mine.id for mine in scenario.map.mines}:
        yield "the spent mines are not the map's"
    for hit in world.hits:
        if (
            hit.target not in ships
            or hit.by not in (None, *ships)
            or hit.shield not in SHIELD_NUMBERS
            or hit.damage < 1
        ):
            yield "a hit is by or on something that is not in the battle"
    for ship in ships.values():
        yield from (f"{ship.name} {fault}" for fault, found in _checks(book, world, ship).items() if found)


def _checks(book: BattleBook, world: World, ship: Ship) -> dict[str, object]:
    design, allocation, weapons = ship.design, ship.secrets.allocation, set(range(1, len(ship.design.weapons) + 1))
    return {
        "has impossible damage": any(ship.damage.problems(design)) or ship.overkill < 0,
        # Wrecks are counted once all of a phase's hits have landed.
        "is destroyed and is not": ship.wrecked != (ship.status is Status.DESTROYED) and not world.hits,
        "is off the map": book.map.edge_crossed(book.last_on_map(ship.flight).hex),
        "is inside a body": book.map.body_at(ship.place),
        "is past the last level": abs(ship.flight.level) > book.highest,
        "has no facing": ship.flight.facing not in range(6),
        "has an impossible crew": ship.skill not in GRADES,
        "has impossible movement": not 0 <= ship.points <= MOST_POINTS,
        "has filed and has not": ship.filed != (allocation is not None),
        "has an impossible allocation": allocation is not None
        and (
            (len(allocation.shields), len(allocation.weapons)) != (len(SHIELD_NUMBERS), len(weapons))
            or min(allocation.movement, *allocation.shields, *allocation.weapons) < 0
            or allocation.total > design.power
            or any(power > weapon.power for power, weapon in zip(allocation.weapons, design.weapons, strict=True))
        ),
        "has stopped more than its shields can": len(ship.absorbed) != len(SHIELD_NUMBERS)
        or any(not 0 <= stopped <= cap for stopped, cap in zip(ship.absorbed, design.shields, strict=True)),
        "has fired a weapon twice, or one that it lacks": len(weapons & set(ship.fired)) < len(ship.fired),
        "declares an impossible shot": any(
            shot.unit != ship.id or shot.weapon not in weapons or shot.target not in world.ships
            for shot in ship.secrets.shots
        ),
        "has an impossible reading": any(
            query.target not in world.ships or (query.topic == "shield" and len(answer) != 1)
            for query, answer in ship.secrets.readings
        ),
        "is past its last waypoint": not 0 <= ship.waypoint <= len(book.routes[ship.id]),
        "was harmed by no side of the battle": not set(ship.harmed_by) <= set(world.routines),
    }
