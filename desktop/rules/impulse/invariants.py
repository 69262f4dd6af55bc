"""What can never be so of a world. A stored battle that breaks any of it is refused before it is played."""

from collections.abc import Iterator

from desktop.rules.impulse.deployment import deploy
from desktop.rules.impulse.form_lines import MOST_OVERLOAD, PHOTON_TURNS, capacity
from desktop.rules.impulse.references import SHIELD_NUMBERS, is_sound
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import speed_plot
from desktop.rules.impulse.terrain import MINIMUM_SHIELD, in_nebula
from desktop.rules.impulse.world import IMPULSES, Ship, Status, World
from desktop.scenario.scenario import Setup
from desktop.space.altitude import HIGHEST_LEVEL
from ship_sheets.design import SHIELDS
from ship_sheets.systems import System


def broken_invariants(setup: Setup, world: World) -> Iterator[str]:
    """Each group of checks relies on those before it, so only the first that finds a fault is given."""
    book, deployed = Rulebook.of(setup), setup.derived(deploy)
    for faults in (_of_the_cast(deployed, world), _of_the_whole(book, world), _of_each_unit(book, world)):
        if found := list(faults):
            yield from found
            return


def _of_the_cast(deployed: World, world: World) -> Iterator[str]:
    def as_built(ship: Ship) -> tuple[object, ...]:
        return ship.id, ship.side, ship.design, ship.scale, ship.flight_guns, ship.lasers

    if list(world.ships) != list(deployed.ships) or set(world.pace) != set(deployed.pace):
        yield "the units and sides are not the scenario's"
        return
    for unit, ship in deployed.ships.items():
        if as_built(world.ships[unit]) != as_built(ship):
            yield f"{ship.name} is not the scenario's unit of that name"


def _of_the_whole(book: Rulebook, world: World) -> Iterator[str]:
    goals = {side.name: len(side.goals) for side in book.scenario.sides}
    counted = (unit for standings in world.goals.values() for standing in standings for unit in standing.counted)
    if not (0 <= world.time.impulse <= IMPULSES and 0 <= world.time.turn <= book.scenario.turn_limit):
        yield f"the time {world.time} is outside the battle"
    if not set(world.spent_mines) <= set(book.mines) or len(set(world.spent_mines)) < len(world.spent_mines):
        yield "the spent mines are not the map's"
    if any(len(standings) != goals.get(side) for side, standings in world.goals.items()):
        yield "the goals are not the scenario's"
    if not {*world.struck, *world.in_danger, *world.exploding, *counted} <= set(world.ships):
        yield "a record names a unit that is not in the battle"
    if not set(world.conceded) <= set(world.pace):
        yield "a side has conceded that is not in the battle"
    if not is_sound(book, world, (world.hits, world.laid_mines)):
        yield "a hit or a mine is not of this battle"
    for name, seeker in world.seekers.items():
        if name != seeker.id or not is_sound(book, world, seeker):
            yield f"{seeker.name} is not a missile of this battle"


def _of_each_unit(book: Rulebook, world: World) -> Iterator[str]:
    for ship in world.ships.values():
        faults = [fault for fault, found in _misrecorded(book, world, ship).items() if found]
        if not (faults or ship.gone):
            faults = [fault for fault, found in _impossible(book, world, ship).items() if found]
        yield from (f"{ship.name} {fault}" for fault in faults)


def _misrecorded(book: Rulebook, world: World, ship: Ship) -> dict[str, object]:
    secrets, leader = ship.secrets, ship.station.leader if ship.station else None
    named = {ship.aboard, leader, secrets.landing_on, *secrets.flight_mates, *(loan.to for loan in ship.loans)}
    rivals = {side for side in world.pace if book.scenario.hostile(side, ship.side)}
    weapons = {mount.id for mount in ship.design.weapons}
    facings = (ship.flight.facing, *(het.facing for het in (*secrets.hard_turns, secrets.het) if het))
    return {
        "names a unit that is not in the battle": not named - {None} <= set(world.ships),
        "is aboard nothing": ship.status is Status.DOCKED and ship.aboard in (None, ship.id),
        "was harmed by a side that is no enemy": not set(ship.harmed_by) <= rivals,
        "has taken negative damage": min(ship.harmed_by.values(), default=0) < 0,
        "has no facing": any(facing not in range(6) for facing in facings),
        "has not six shields": {len(ship.shields_up), len(ship.shields_held), len(secrets.specific)} != {SHIELDS},
        "names no shield": any(n and n not in SHIELD_NUMBERS for n in (secrets.stop_shield, secrets.paid("mend"))),
        "has charged a weapon that it lacks": not set(secrets.tubes) <= weapons,
        "has another unit's orders": any(shot.unit != ship.id for shot in (*secrets.launches, *secrets.chosen_shots)),
    }


def _impossible(book: Rulebook, world: World, ship: Ship) -> dict[str, object]:
    secrets, sheet, top = ship.secrets, ship.sheet, ship.design.top_speed
    speeds = (ship.paid_speed, *(leg.speed for leg in speed_plot(ship, secrets.form or {})))
    reserves = (secrets.general, secrets.hets_paid, *secrets.specific, *ship.shields_up, *ship.shields_held)
    return {
        "is off the map": ship.active and book.map.edge_crossed(ship.flight.hex),
        "is inside a body": ship.active and book.map.body_at(ship.place),
        "is past the last level": ship.active and abs(ship.flight.level) > HIGHEST_LEVEL * book.altitude,
        "is past its top speed": not all(0 <= speed <= top for speed in speeds) or not 0 <= ship.speed <= 31,
        "has an impossible charge": not 0 <= secrets.capacitor <= capacity(book, ship),
        "has impossible batteries": not 0 <= secrets.batteries <= sheet.left(System.BATTERY),
        "has an impossible tube": not all(
            0 <= tube.overload <= MOST_OVERLOAD and 0 <= tube.turns_armed <= PHOTON_TURNS
            for tube in secrets.tubes.values()
        ),
        "has negative reserves": min(reserves) < 0 or min((secrets.form or {}).values(), default=0) < 0,
        "has more shield up than left": any(map(int.__gt__, ship.shields_up, sheet.shields)),
        "has full shields in a nebula": ship.active
        and in_nebula(book, ship.place)
        and max(ship.shields_up) > MINIMUM_SHIELD,
        "is past its last waypoint": not 0 <= ship.waypoint <= len(book.routes.get(ship.id, ())),
        "has used rounds that it never had": any(
            not 0 <= ship.rounds_used.get(mount.id, 0) <= book.rounds(mount) for mount in ship.design.weapons
        ),
        "flies with no crew": ship.active and ship.design.count(System.CREW) and not sheet.left(System.CREW),
        "carries more craft than it has boxes for": len(world.aboard(ship.id)) > sheet.left(System.SHUTTLE),
    }
