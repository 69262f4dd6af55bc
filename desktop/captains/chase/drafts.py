"""Declarations for a player to start from. Each is legal, and none looks at the odds."""

from desktop.battle.copying import replace
from desktop.captains.chase.missions import running
from desktop.rules.chase import codes
from desktop.rules.chase.crew import stations
from desktop.rules.chase.declarations import declaration_problems, plain_declaration
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Declaration, Ship, Shot, World


def first_draft(book: Rulebook, world: World, ship: Ship) -> Declaration:
    """A ship with reason to run flees, and any other closes. In a chase all fly hard. Each gunner fires once."""
    runs = running(book, world, ship)
    chase = runs or any(running(book, world, world.ships[enemy]) for enemy in world.opponents(ship.id))
    return _armed(world, ship, fitted(world, ship, Declaration("flee" if runs else "close", push=chase)))


def fitted(world: World, ship: Ship, wish: Declaration) -> Declaration:
    """As much of a declaration as the ship can make now, with enemies that have gone changed for the nearest."""
    enemies = world.opponents(ship.id)
    nearest = plain_declaration(world, ship).engage or next(iter(enemies))
    course = "hold" if codes.why_no_speed(ship) else wish.course
    foe = wish.engage if wish.engage in enemies else nearest
    from_all = course == "flee" and wish.engage not in enemies
    made = Declaration(course, None if from_all or len(enemies) == 1 else foe, wish.push and course != "hold")
    for shot in wish.shots:
        more = replace(made, shots=(*made.shots, shot if shot.target in enemies else Shot(shot.gun, foe)))
        made = made if any(declaration_problems(world, ship, more)) else more
    return _armed(world, ship, made) if wish.shots and not made.shots else made


def copied(world: World, source: Ship, declaration: Declaration, ship: Ship) -> Declaration:
    """One ship's declaration for another. A craft of another design fires its own guns, if the first fires at all."""
    if ship.craft == source.craft:
        return fitted(world, ship, declaration)
    made = fitted(world, ship, replace(declaration, shots=()))
    return _armed(world, ship, made) if declaration.shots else made


def _armed(world: World, ship: Ship, declaration: Declaration) -> Declaration:
    """With a shot from each gunner's heaviest weapon that reaches, or from each battery of a capital ship."""
    enemies = world.opponents(ship.id)
    foe = declaration.engage or plain_declaration(world, ship).engage or next(iter(enemies))
    ready = (each for each in stations(ship.craft).values() if not codes.why_no_fire(ship, each, enemies[foe]))
    chosen: dict[object, str] = {}
    for each in sorted(ready, key=lambda each: -each.weapon.damage.average):
        chosen.setdefault(each.id if ship.capital else each.gunner, each.id)
    return replace(declaration, shots=tuple(Shot(gun, foe) for gun in stations(ship.craft) if gun in chosen.values()))
