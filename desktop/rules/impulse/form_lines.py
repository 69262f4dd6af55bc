"""The lines of a unit's energy form, and the amounts that each can take by itself."""

from collections.abc import Iterator
from fractions import Fraction

from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.weapons import Weapon
from desktop.rules.impulse.world import Ship, Tube
from ship_sheets.design import SHIELDS, Mount, weapon_label
from ship_sheets.energy import NONE, Line, write_energy
from ship_sheets.systems import System

HALF, ONE = Fraction(1, 2), Fraction(1)
MOST_WARP_SPEED = 30
HET_HEXES = 5
PHOTON_TURNS = 2
MOST_OVERLOAD = 4
MENDING_COST = 2


def tube_line(mount: Mount) -> str:
    return f"tube {mount.id}"


def specific_line(shield: int) -> str:
    return f"shield {shield}"


def produced(ship: Ship) -> int:
    return ship.sheet.warp + ship.sheet.left(System.IMPULSE, System.REACTOR)


def capacity(book: Rulebook, ship: Ship) -> Fraction:
    """One shot for each phaser or laser."""
    weapons = map(book.weapon, ship.sheet.weapons)
    return sum((weapon.energy for weapon in weapons if weapon.family in ("phaser", "laser")), NONE)


def life_support(book: Rulebook, ship: Ship) -> Fraction:
    return NONE if ship.sheet.crippled else min(book.life_support(ship.design), Fraction(produced(ship)))


def het_cost(ship: Ship) -> Fraction:
    return HET_HEXES * ship.design.movement_cost


def erratic_cost(ship: Ship) -> Fraction:
    return (3 if ship.nimble else 6) * ship.design.movement_cost


def photon_upkeep(weapon: Weapon, tube: Tube) -> Fraction:
    """What a photon needs this turn before any new overload: arming, or holding."""
    if tube.turns_armed < PHOTON_TURNS:
        return weapon.energy
    return Fraction(2 if tube.overload else 1)


def form_lines(book: Rulebook, ship: Ship) -> tuple[Line, ...]:
    """A line appears if the design was built with the system, so that the form keeps its shape all battle."""
    return (*_running(book, ship), *_moving(book, ship), *_arming(book, ship), *_defending(book, ship))


def _up_to(most: Fraction | int, step: Fraction = ONE) -> tuple[Fraction, ...]:
    return tuple(step * count for count in range(int(most / step) + 1))


def _running(book: Rulebook, ship: Ship) -> Iterator[Line]:
    group = "Power"
    if ship.design.count(System.BATTERY):
        stored, room = ship.secrets.batteries, ship.sheet.left(System.BATTERY) - ship.secrets.batteries
        rule = f"The batteries hold {write_energy(stored)}, drawn in halves."
        yield Line("batteries", "Draw on batteries", group, _up_to(stored, HALF), rule, "source")
        rule = f"The batteries have room for {write_energy(room)}, added in halves."
        yield Line("recharge", "Recharge batteries", group, _up_to(room, HALF), rule)
    cost = life_support(book, ship)
    rule = f"Life support is compulsory and costs {write_energy(cost)}." if cost else "Life support is free."
    yield Line("life support", "Life support", group, (cost,), rule)
    if not ship.design.small_craft:
        rule = "Fire control costs 1. Without it there is no lock-on and no fire."
        yield Line("fire control", "Fire control", group, (NONE, ONE), rule)


def _moving(book: Rulebook, ship: Ship) -> Iterator[Line]:
    group, design, sheet = "Movement", ship.design, ship.sheet
    cost, top = design.movement_cost, min(MOST_WARP_SPEED, design.top_speed)
    rule = f"Each point of speed costs {write_energy(cost)}, up to speed {top}."
    yield Line("movement", "Movement" if design.small_craft else "Warp movement", group, _up_to(top * cost, cost), rule)
    if design.count(System.IMPULSE):
        left = sheet.left(System.IMPULSE)
        rule = "One point of impulse energy adds 1 to the speed." if left else "The impulse engines are destroyed."
        yield Line("impulse", "Impulse movement", group, _up_to(min(1, left)), rule)
    if design.count(System.TURBO):
        left = sheet.left(System.TURBO)
        lasers = "fire at +2" if book.fire_under_turbos else "may not fire"
        rule = f"Turbos double the speed, to at most {design.turbo_speed}. Lasers {lasers} that turn."
        yield Line("turbos", "Turbos", group, _up_to(min(1, left)), rule if left else "The turbos are lost.", "switch")
    most, limit = (1, "once") if design.small_craft else (4, "up to four times")
    rule = f"A high energy turn costs {write_energy(het_cost(ship))}, {limit} a turn."
    yield Line("het", "High energy turn", group, _up_to(most * het_cost(ship), het_cost(ship)), rule)
    rule = f"Erratic manoeuvres cost {write_energy(erratic_cost(ship))}: 4 ECM against all fire, your own too."
    yield Line("erratic", "Erratic manoeuvres", group, (NONE, erratic_cost(ship)), rule)
    if ship.short_handed:
        rule = "With one crew left: fly straight and fire normally, or manoeuvre and fire at +2."
        yield Line("fly straight", "Fly straight", group, (NONE, ONE), rule, "switch")
    if book.scenario.may_fly_off(ship.side):
        rule = "Leave the battle at the end of this turn, which must be flown at best speed. This is announced."
        yield Line("disengage", "Disengage", group, (NONE, ONE), rule, "switch")


def _arming(book: Rulebook, ship: Ship) -> Iterator[Line]:
    group = "Weapons"
    families = {book.weapon(mount).family for mount in ship.design.weapons}
    full, charge = capacity(book, ship), ship.secrets.capacitor
    if "phaser" in families:
        rule = f"The capacitor holds {write_energy(charge)} of {write_energy(full)}, and charges in halves."
        yield Line("capacitor", "Phaser capacitor", group, _up_to(full - charge, HALF), rule)
    elif "laser" in families:
        rule = f"The lasers take up to {write_energy(full)}, in halves. Their energy is not held over."
        yield Line("capacitor", "Turbo lasers", group, _up_to(full, HALF), rule)
    for mount in ship.design.weapons:
        if (weapon := book.weapon(mount)).family in ("disruptor", "photon"):
            yield Line(tube_line(mount), weapon_label(weapon.name, mount.id), group, *_tube(ship, mount, weapon))


def _tube(ship: Ship, mount: Mount, weapon: Weapon) -> tuple[tuple[Fraction, ...], str]:
    if mount not in ship.sheet.weapons:
        return (NONE,), "This weapon is destroyed."
    if weapon.family == "disruptor":
        cost = weapon.energy
        rule = f"A disruptor takes {write_energy(cost)}, or {write_energy(2 * cost)} overloaded, and cannot be held."
        return (NONE, cost, 2 * cost), rule
    tube = ship.secrets.tubes.get(mount.id, Tube())
    upkeep, room = photon_upkeep(weapon, tube), MOST_OVERLOAD - tube.overload
    stage = ("Empty: the first of two turns of arming", "Half armed: the second turn", "Loaded: holding it")
    rule = f"{stage[tube.turns_armed]} takes {write_energy(upkeep)}."
    rule += f" Add up to {write_energy(room)}, in halves, to overload." if room else ""
    rule += " Left blank, the charge is lost." if tube.turns_armed else ""
    return (NONE, *(upkeep + extra for extra in _up_to(room, HALF))), rule


def _defending(book: Rulebook, ship: Ship) -> Iterator[Line]:
    sheet = ship.sheet
    rating = sheet.rating(System.SENSOR)
    rule = f"Whole points; ECM and ECCM together at most the sensor rating, {rating}."
    yield Line("ecm", "ECM", "Electronic warfare", _up_to(rating), rule)
    yield Line("eccm", "ECCM", "Electronic warfare", _up_to(rating), rule)
    if not any(ship.design.shields):
        return
    group, most = "Shields", produced(ship) + ship.secrets.batteries
    full, minimum = book.shield_costs(ship.design)
    rule = f"Full shields cost {write_energy(full)}; minimum shields, 5 boxes each, cost {write_energy(minimum)}."
    yield Line("shields", "Shields", group, (NONE, minimum, full), rule)
    rule = f"Every 2 energy stops a point from any direction. The ship has {write_energy(most)} in all."
    yield Line("general", "General reinforcement", group, _up_to(most, HALF), rule)
    for shield, boxes in enumerate(sheet.shields, 1):
        rule = f"Each whole point stops a point on shield {shield}." if boxes else f"Shield {shield} is down."
        yield Line(specific_line(shield), f"Reinforce shield {shield}", group, _up_to(most if boxes else 0), rule)
    if ship.design.count(System.DAMAGE_CONTROL):
        rating = sheet.rating(System.DAMAGE_CONTROL)
        rule = f"Whole points up to the rating, {rating}. Every {MENDING_COST} mend a shield box at turn end."
        yield Line("damage control", "Damage control", group, _up_to(rating), rule)
        rule = "The shield to mend first, 1 to 6. Left blank, the most damaged."
        yield Line("mend", "Shield to mend", group, _up_to(SHIELDS), rule, "number")
