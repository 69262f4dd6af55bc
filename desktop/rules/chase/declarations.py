"""What a ship may declare."""

from collections import Counter
from collections.abc import Iterator

from desktop.rules.chase import codes
from desktop.rules.chase.crew import Station, stations
from desktop.rules.chase.world import COURSES, MOST_SHOTS, Declaration, Ship, World
from desktop.scenario.scenario import Band


def must_declare(world: World, ship: Ship) -> bool:
    """Whether the ship has any choice. This rests on public facts alone."""
    armed = any(not codes.why_no_fire(ship, station) for station in stations(ship.craft).values())
    return bool(world.opponents(ship.id)) and (armed or not codes.why_no_speed(ship))


def why_no_shot(ship: Ship, station: Station, band: Band) -> str | None:
    """Why a shot cannot be declared from a range. A torpedo can at medium, in the hope of closing."""
    return codes.why_no_fire(ship, station, "short" if band == "medium" else band)


def plain_declaration(world: World, ship: Ship) -> Declaration:
    """Holding the range and its fire, with a lone ship facing its nearest enemy."""
    enemies = world.opponents(ship.id)
    nearest = (enemy for band in ("short", "medium", "long") for enemy, at in enemies.items() if at == band)
    return Declaration(engage=next(nearest) if len(enemies) > 1 else None)


def declaration_problems(world: World, ship: Ship, declaration: Declaration) -> Iterator[str]:
    enemies, guns = world.opponents(ship.id), stations(ship.craft)
    if declaration.course not in COURSES:
        yield "A ship can close, hold or flee"
    if (declaration.course != "hold" or declaration.push) and (why := codes.why_no_speed(ship)):
        yield f"{why}, so it can only hold"
    elif declaration.push and declaration.course == "hold":
        yield "A ship that holds makes no Speed roll to add piloting to"
    if declaration.engage is None and len(enemies) > 1 and declaration.course != "flee":
        yield f"{ship.name} must engage one enemy, or flee from them all"
    for unit in dict.fromkeys((declaration.engage, *(shot.target for shot in declaration.shots))):
        if unit is not None and unit not in enemies:
            name = world.ships[unit].name if unit in world.ships else f"“{unit}”"
            yield f"{name} is no enemy in the dogfight of {ship.name}"
    shots = Counter(shot.gun for shot in declaration.shots)
    if unknown := [gun for gun in shots if gun not in guns]:
        yield f"{ship.name} has no weapon “{unknown[0]}”"
        return
    whys = (why_no_shot(ship, guns[shot.gun], enemies.get(shot.target, "short")) for shot in declaration.shots)
    yield from dict.fromkeys(filter(None, whys))
    for gun, count in shots.items():
        if ship.capital and count > 1:
            yield f"{guns[gun].name} is declared once, and then fires in every fire segment"
        elif (left := codes.rounds_left(ship, guns[gun])) and count > left:
            yield f"{guns[gun].name} has only {left} left to fire"
    for gunner, count in Counter(guns[shot.gun].gunner for shot in declaration.shots).items():
        if count > MOST_SHOTS and not ship.capital:
            yield f"{ship.craft.characters[gunner].name} can take at most {MOST_SHOTS} shots in a round"
