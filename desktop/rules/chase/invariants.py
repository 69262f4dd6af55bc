"""What can never be true of a chase."""

from collections.abc import Iterator

from desktop.rules.chase.crew import stations
from desktop.rules.chase.damage import damage_problems
from desktop.rules.chase.dogfights import well_split
from desktop.rules.chase.world import MOST_SHOTS, Ship, World
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Scenario


def broken_invariants(scenario: Scenario, world: World) -> Iterator[str]:
    ships, goals = world.ships, {side.name: len(side.goals) for side in scenario.sides}
    listed = [(unit.id, unit.id, side.name) for side, unit in scenario.placements()]
    if [(key, ship.id, ship.side) for key, ship in ships.items()] != listed or not {*world.conceded} <= {*goals}:
        yield "the units and sides are not the scenario's"
        return
    if not (0 <= world.time.impulse <= MOST_SHOTS and 0 <= world.time.turn <= scenario.turn_limit):
        yield f"the time {world.time} is outside the battle"
    if any(len(standings) != goals.get(side) for side, standings in world.goals.items()):
        yield "the goals are not the scenario's"
    for pairing in world.pairings:
        pair = [ships[unit] for unit in (pairing.one, pairing.other) if unit in ships and ships[unit].active]
        if len(pair) < 2 or not scenario.hostile(pair[0].side, pair[1].side):
            yield f"{pairing.one} and {pairing.other} have a range, but are not enemies in play"
    if len({frozenset((p.one, p.other)) for p in world.pairings}) < len(world.pairings) or not well_split(world):
        yield "a dogfight is not one ship against the rest"
    for attack in world.attacks:
        if not (attack.unit in ships and attack.target in ships and attack.gun in stations(ships[attack.unit].craft)):
            yield "an attack is by or on something that is not in the battle"
    for ship in ships.values():
        yield from (f"{ship.name} {fault}" for fault, found in _checks(world, ship, set(goals)).items() if found)


def _checks(world: World, ship: Ship, sides: set[str]) -> dict[str, bool]:
    guns, shots = stations(ship.craft), ship.declaration.shots if ship.declaration else ()
    loads = {gun: station.weapon.rounds or 0 for gun, station in guns.items()}
    return {
        "has impossible damage": any(damage_problems(ship.craft, ship.damage)),
        "is destroyed and is not": (ship.damage.level == "destroyed") != (ship.status is Status.DESTROYED),
        "has used rounds that it never had": any(not 0 <= n <= loads.get(g, 0) for g, n in ship.rounds_used.items()),
        "declares an impossible shot": any(shot.gun not in guns or shot.target not in world.ships for shot in shots),
        "has actions by nobody aboard": not set(ship.skill_uses) <= set(range(len(ship.craft.characters))),
        "has a negative evasion": ship.evasion < 0,
        "was harmed by no side of the battle": not set(ship.harmed_by) <= sides,
    }
