"""The lines of a unit's energy form, and the amounts that each can take by itself."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import CHANGE_IMPULSES, CHANGE_LINES, START_SPEED, braking_cost, top_speed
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
MOST_WARP_TACS = 4
MOST_LENT = 6
_CHANGE_TIMES = (NONE, *map(Fraction, CHANGE_IMPULSES))


def tube_line(mount: Mount) -> str:
    return f"tube {mount.id}"


def specific_line(shield: int) -> str:
    return f"shield {shield}"


def sensor_lines(sensor: int) -> tuple[str, str, str]:
    """The lines that power a special sensor, and that give it ECM and ECCM to lend."""
    return f"sensor {sensor}", f"sensor {sensor} ecm", f"sensor {sensor} eccm"


def sensors(ship: Ship) -> range:
    """The numbers of the special sensors that are intact. The highest is lost first."""
    return range(1, 1 + ship.has_form * ship.sheet.left(System.SPECIAL_SENSOR))


def produced(ship: Ship) -> int:
    return ship.has_form * (ship.sheet.warp + ship.sheet.left(System.IMPULSE, System.REACTOR))


def capacity(book: Rulebook, ship: Ship) -> Fraction:
    """One shot for each phaser or laser."""
    weapons = map(book.weapon, ship.sheet.weapons if ship.has_form else ())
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
    if not ship.has_form:
        return (*_flying_free(book, ship), *_declaring(book, ship))
    moving = (*_moving(book, ship), *_declaring(book, ship), *_manoeuvring(ship))
    return (*_running(book, ship), *moving, *_arming(book, ship), *_jamming(ship), *_defending(book, ship))


def _up_to(most: Fraction | int, step: Fraction = ONE) -> tuple[Fraction, ...]:
    return _multiples(most // step, *step.as_integer_ratio())


@lru_cache(maxsize=1024)
def _multiples(most: int, numerator: int, denominator: int) -> tuple[Fraction, ...]:
    # A blank line is this very nought, and is then found among the amounts with no arithmetic.
    return tuple(Fraction(count * numerator, denominator) or NONE for count in range(most + 1))


def _running(book: Rulebook, ship: Ship) -> Iterator[Line]:
    group = "Power"
    if ship.design.count(System.BATTERY):
        stored, room = ship.secrets.batteries, ship.sheet.left(System.BATTERY) - ship.secrets.batteries
        rule = f"The batteries hold {write_energy(stored)}, drawn in halves."
        yield Line("batteries", "Draw on batteries", group, _up_to(stored, HALF), rule, "source")
        rule = f"The batteries have room for {write_energy(room)}, added in halves."
        yield Line("recharge", "Recharge batteries", group, _up_to(room, HALF), rule)
        if any(ship.design.shields):
            rule = "Spend what the batteries hold on reinforcement, whenever a hit would otherwise get inside."
            yield Line("reserve shields", "Batteries stop hits", group, (NONE, ONE), rule, "switch")
    cost = life_support(book, ship)
    rule = f"Life support is compulsory and costs {write_energy(cost)}." if cost else "Life support is free."
    yield Line("life support", "Life support", group, (cost,), rule)
    if not ship.design.small_craft:
        rule = "Fire control costs 1. Without it there is no lock-on and no fire."
        yield Line("fire control", "Fire control", group, (NONE, ONE), rule)


def _moving(book: Rulebook, ship: Ship) -> Iterator[Line]:
    group, design, sheet = "Movement", ship.design, ship.sheet
    if not design.top_speed:
        return
    cost, top = design.movement_cost, min(MOST_WARP_SPEED, design.top_speed)
    rule = f"Each point of speed costs {write_energy(cost)}, up to speed {top}."
    yield Line("movement", "Movement" if design.small_craft else "Warp movement", group, _up_to(top * cost, cost), rule)
    if design.count(System.IMPULSE):
        left = sheet.left(System.IMPULSE)
        rule = "One point of impulse energy adds 1 to the speed." if left else "The impulse engines are destroyed."
        yield Line("impulse", "Impulse movement", group, _up_to(min(1, left)), rule)
    yield from _turbos(book, ship)
    most, limit = (1, "once") if design.small_craft else (4, "up to four times")
    rule = f"A high energy turn costs {write_energy(het_cost(ship))}, {limit} a turn."
    yield Line("het", "High energy turn", group, _up_to(most * het_cost(ship), het_cost(ship)), rule)
    rule = f"Erratic manoeuvres cost {write_energy(erratic_cost(ship))}: 4 ECM against all fire, your own too."
    yield Line("erratic", "Erratic manoeuvres", group, (NONE, erratic_cost(ship)), rule)


def _flying_free(book: Rulebook, ship: Ship) -> Iterator[Line]:
    group, top = "Movement", top_speed(ship)
    yield Line("speed", "Speed", group, _up_to(top), f"Any whole speed up to {top}. Nothing needs energy.", "number")
    yield from _turbos(book, ship)
    rule = "Erratic manoeuvres cost a point of top speed: 4 ECM against all fire, your own too."
    yield Line("erratic", "Erratic manoeuvres", group, (NONE, ONE), rule, "switch")


def _turbos(book: Rulebook, ship: Ship) -> Iterator[Line]:
    if ship.design.count(System.TURBO):
        lasers = "fire at +2" if book.fire_under_turbos else "may not fire"
        rule = f"Turbos double the speed, to at most {ship.design.turbo_speed}. Lasers {lasers} that turn."
        rule = rule if ship.has_turbos else "The turbos are lost."
        yield Line("turbos", "Turbos", "Movement", _up_to(int(ship.has_turbos)), rule, "switch")


def _declaring(book: Rulebook, ship: Ship) -> Iterator[Line]:
    if ship.short_handed:
        rule = "With one crew left: fly straight and fire normally, or manoeuvre and fire at +2."
        yield Line("fly straight", "Fly straight", "Movement", (NONE, ONE), rule, "switch")
    if book.scenario.may_fly_off(ship.side) and ship.design.top_speed:
        rule = "Leave the battle at the end of this turn, which must be flown at best speed. This is announced."
        yield Line("disengage", "Disengage", "Movement", (NONE, ONE), rule, "switch")


def _manoeuvring(ship: Ship) -> Iterator[Line]:
    group, design, cost = "Movement", ship.design, ship.design.movement_cost
    moves = bool(design.top_speed)
    if design.count(System.IMPULSE):
        rule = "At speed 0, one point of impulse energy turns the ship 60 degrees, once."
        allowed = _up_to(min(1, ship.sheet.left(System.IMPULSE)))
        yield Line("impulse tac", "Impulse tactical", group, allowed, rule, rare=moves)
    if ship.sheet.original_warp:
        rule = f"At speed 0, each {write_energy(cost)} earns a 60-degree turn, on impulses 2, 8, 16 and 24."
        yield Line("warp tacs", "Warp tacticals", group, _up_to(MOST_WARP_TACS * cost, cost), rule, rare=moves)
    if not moves:
        return
    rule = "Fly stern first this turn. To change direction, pay for braking and accelerate from 0."
    yield Line("reverse", "In reverse", group, (NONE, ONE), rule, "switch", rare=True)
    rule = f"To change direction, first pay for last turn's speed: {write_energy(braking_cost(ship))}."
    yield Line("braking", "Braking", group, (NONE, braking_cost(ship)), rule, rare=True)
    group, speeds = "Speed changes", _up_to(design.top_speed)
    rule = f"The speed until the first change, up to {design.top_speed}. Movement then pays for the hexes moved."
    yield Line(START_SPEED, "Starting speed", group, speeds, rule, "number", rare=True)
    for number, (when, speed) in enumerate(CHANGE_LINES, 1):
        rule = f"The first impulse at the new speed, {CHANGE_IMPULSES[0]} to {CHANGE_IMPULSES[-1]}."
        yield Line(when, f"Change {number}: impulse", group, _CHANGE_TIMES, rule, "number", rare=True)
        rule = f"The new speed, up to {design.top_speed}. It stays secret until then."
        yield Line(speed, f"Change {number}: speed", group, speeds, rule, "number", rare=True)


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


def _jamming(ship: Ship) -> Iterator[Line]:
    group, rating = "Electronic warfare", ship.sheet.rating(System.SENSOR)
    rule = f"Whole points; ECM and ECCM together at most the sensor rating, {rating}."
    yield Line("ecm", "ECM", group, _up_to(rating), rule)
    yield Line("eccm", "ECCM", group, _up_to(rating), rule)
    built = ship.design.count(System.SPECIAL_SENSOR)
    for sensor in range(1, built + 1):
        (power, ecm, eccm), intact = sensor_lines(sensor), sensor in sensors(ship)
        number = f" {sensor}" * (built > 1)
        rule = f"For 1 energy it lends up to {MOST_LENT} points, at 1 each, to one friend within 15 hexes."
        rule = rule if intact else "This sensor is destroyed."
        yield Line(power, f"Special sensor{number}", group, _up_to(int(intact)), rule)
        yield Line(ecm, f"ECM to lend{number}", group, _up_to(MOST_LENT * intact), rule)
        yield Line(eccm, f"ECCM to lend{number}", group, _up_to(MOST_LENT * intact), rule)


def _defending(book: Rulebook, ship: Ship) -> Iterator[Line]:
    sheet = ship.sheet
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
