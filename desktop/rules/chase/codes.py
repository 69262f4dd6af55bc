"""The dice that a ship rolls as it now stands. The referee, the odds and the captain all take them from here."""

from desktop.rules.chase.crew import Station, shield_operator, skill_code
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Ship, System
from desktop.scenario.scenario import Band
from ship_sheets.dice_code import NO_DICE, DiceCode


def why_helpless(ship: Ship) -> str | None:
    """Why a ship has no speed, manoeuvre or fire."""
    if ship.damage.level == "dead in space":
        return f"{ship.name} is dead in space"
    return f"{ship.name} is ionized" if ship.damage.ionized else None


def why_no_speed(ship: Ship) -> str | None:
    return why_helpless(ship) or _why_out(ship, "drives")


def why_no_evasion(ship: Ship) -> str | None:
    return why_helpless(ship) or _why_out(ship, "thrusters")


def why_no_fire(ship: Ship, station: Station, band: Band = "short") -> str | None:
    if station.id in ship.damage.guns_out:
        return f"{station.name} is out of action"
    if rounds_left(ship, station) == 0:
        return f"{station.name} has no rounds left"
    if station.torpedo and band != "short":
        return f"{station.name} can fire at short range only"
    return why_helpless(ship)


def rounds_left(ship: Ship, station: Station) -> int | None:
    rounds = station.weapon.rounds
    return None if rounds is None else rounds - ship.rounds_used.get(station.id, 0)


def speed_code(ship: Ship) -> DiceCode:
    return NO_DICE if why_no_speed(ship) else _worn(ship, ship.craft.speed or NO_DICE)


def maneuver_code(ship: Ship) -> DiceCode:
    return NO_DICE if why_no_evasion(ship) else _worn(ship, ship.craft.maneuver)


def shield_code(ship: Ship) -> DiceCode:
    down = ship.damage.level == "dead in space" or _why_out(ship, "shields")
    return NO_DICE if down else _worn(ship, ship.craft.shields.less(ship.damage.shields_lost))


def speed_pool(ship: Ship) -> DiceCode:
    """For the speed segment, with piloting if the ship has declared it."""
    pushes = ship.declaration and ship.declaration.push and not why_no_speed(ship)
    return speed_code(ship) + (skill_code(ship, ship.craft.pilot, "piloting") if pushes else NO_DICE)


def evasion_pool(ship: Ship, piloting: bool) -> DiceCode:
    """The reaction must have been counted already."""
    return maneuver_code(ship) + (skill_code(ship, ship.craft.pilot, "piloting") if piloting else NO_DICE)


def shield_pool(ship: Ship) -> DiceCode:
    """For the ship's next shield roll, which is not yet counted."""
    operator = shield_operator(ship)
    return ship.craft.characters[operator].shields.less(ship.skill_uses.count(operator))


def gunnery_pool(ship: Ship, station: Station) -> DiceCode:
    gunner = station.gunner
    skill = ship.craft.characters[gunner].gunnery if ship.capital else skill_code(ship, gunner, "gunnery")
    return skill + _worn(ship, station.weapon.fire_control)


def damage_pool(book: Rulebook, station: Station, band: Band) -> DiceCode:
    return station.weapon.damage.plus(book.broadsides[station.guns]).less(book.ranges[band].damage_lost)


def hull_pool(ship: Ship, shielded: bool) -> DiceCode:
    return ship.craft.hull + (shield_code(ship) if shielded else NO_DICE)


def _worn(ship: Ship, code: DiceCode) -> DiceCode:
    return code.less(ship.damage.level != "undamaged")


def _why_out(ship: Ship, system: System) -> str | None:
    return f"The {system} of {ship.name} are out" if system in ship.damage.systems_out else None
