"""What a hit inside the shields does, what a wreck does to its neighbours, and what can be repaired."""

from dataclasses import replace

from desktop.rules.power.events import Harm
from desktop.rules.power.rulebook import BattleBook, Rulebook
from desktop.rules.power.world import BOW, DIE, ENGINES, Location, Ship
from ship_sheets.arcs import BEARINGS
from ship_sheets.power_ship import SENSORS, PowerDamage, generator_key, weapon_key


def harm_done(book: Rulebook, ship: Ship, shield: int, location: Location, damage: int) -> Harm:
    """What has nothing left to strike at its location strikes the superstructure."""
    power, system = 0, _system_at(ship, shield, location)
    effect = book.effects["superstructure"]
    if location in ENGINES:
        engine = ENGINES.index(location)
        power = min(damage, ship.design.engines[engine] - ship.damage.engines[engine])
    elif system or location in ("bridge", "engineering"):
        effect = book.effects[location]
    rest = damage - power
    casualties = min(ship.damage.crew_left(ship.design), -(-ship.design.crew * effect.crew_percent * rest // 100))
    return Harm(location, system, power, rest * effect.superstructure_percent // 100, casualties)


def _system_at(ship: Ship, shield: int, location: Location) -> str | None:
    """A weapon hit takes the first listed that faces the shield, or else the first of any that work."""
    keys = {"sensors": [SENSORS], "generator": [generator_key(shield)]}.get(location, [])
    if location == "weapon":
        bearing = 4 * (shield - BOW) % BEARINGS
        ranked = sorted(enumerate(ship.design.weapons, 1), key=lambda each: not each[1].covers(bearing))
        keys = [weapon_key(number) for number, _ in ranked]
    return next((key for key in keys if key in ship.design.systems and key not in ship.damage.out), None)


def with_harm(ship: Ship, harm: Harm) -> PowerDamage:
    old = ship.damage
    port, starboard, impulse = (
        lost + harm.power * (engine == harm.location) for engine, lost in zip(ENGINES, old.engines, strict=True)
    )
    return PowerDamage(
        (port, starboard, impulse),
        min(ship.design.superstructure, old.superstructure + harm.superstructure),
        old.casualties + harm.casualties,
        (*old.out, harm.system) if harm.system else old.out,
        old.repairs,
    )


def explodes_on(book: Rulebook, ship: Ship) -> int:
    return max(0, min(DIE, book.figures["wreck explodes on"] + ship.overkill))


def blast_damage(book: BattleBook, wreck: Ship, other: Ship) -> int:
    damage = wreck.power * book.explosions[book.range(wreck.place, other.place)] // 100
    return damage if damage and not book.blocker(wreck.place, other.place) else 0


def repair_number(book: Rulebook, ship: Ship, system: str) -> int:
    """0 for a system that is past mending, however good the crew."""
    number = book.repairs[ship.damage.repairs.get(system, 0)]
    return number and max(0, min(DIE, number + book.skills[ship.skill].sensors_and_repairs))


def repairable(book: Rulebook, ship: Ship) -> list[str]:
    """The most urgent first: sensors, then generators and weapons in the order that they were lost."""
    systems = (system for system in ship.damage.out if repair_number(book, ship, system))
    return sorted(systems, key=lambda system: (system != SENSORS, not system.startswith("shield")))


def repaired(damage: PowerDamage, system: str) -> PowerDamage:
    out = tuple(key for key in damage.out if key != system)
    return replace(damage, out=out, repairs={**damage.repairs, system: damage.repairs.get(system, 0) + 1})
