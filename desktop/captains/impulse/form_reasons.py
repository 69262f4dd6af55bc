"""An energy form in one line: what it pays for, and the fact that it turns on."""

from collections import Counter
from collections.abc import Iterator

from desktop.captains.impulse.estimates import quarry
from desktop.captains.impulse.missions import KeepClear, Voyage, mission_of
from desktop.captains.impulse.wording import destination
from desktop.phrases import counted, listed
from desktop.rules.impulse.energy import file_form, resulting_speed
from desktop.rules.impulse.form_lines import PHOTON_TURNS, specific_line
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import speed_plot
from desktop.rules.impulse.world import Form, Ship, World

# The longest range of an overload, and about the longest at which a laser is worth firing.
_STRIKING_RANGE = 8


def form_reason(book: Rulebook, world: World, ship: Ship, form: Form) -> str:
    speed = f"speed {resulting_speed(ship, form)}" + " on turbos" * bool(form.get("turbos"))
    speed += " in reverse" * bool(form.get("reverse"))
    speed += "".join(f" then {leg.speed}" for leg in speed_plot(ship, form)[1:])
    items = listed([speed, *_arming(book, ship, form), *_defences(form)])
    return f"{'Disengage at' if form.get('disengage') else 'Pay for'} {items}: {_why(book, world, ship, form)}"


def _arming(book: Rulebook, ship: Ship, form: Form) -> Iterator[str]:
    tubes: Counter[str] = Counter()
    for mount in ship.sheet.weapons if ship.has_form else ():
        if tube := file_form(book, ship, form).secrets.tubes.get(mount.id):
            family = book.weapon(mount).family
            half = family == "photon" and tube.turns_armed < PHOTON_TURNS
            tubes["half-armed " * half + "overloaded " * bool(tube.overload and not half) + family] += 1
    yield from (counted(count, kind) for kind, count in tubes.items())
    if form.get("capacitor"):
        yield "the lasers" if any(book.weapon(mount).family == "laser" for mount in ship.weapons) else "the phasers"


def _defences(form: Form) -> Iterator[str]:
    yield from (f"{form[line]} {line.upper()}" for line in ("ecm", "eccm") if form.get(line))
    yield from (f"{form[line]} on {line}" for line in map(specific_line, range(1, 7)) if form.get(line))
    yield from ["a high energy turn"] * bool(form.get("het")) + ["erratic manoeuvres"] * bool(form.get("erratic"))


def _why(book: Rulebook, world: World, ship: Ship, form: Form) -> str:
    mission, enemy = mission_of(book, world, ship), quarry(book, world, ship)
    if isinstance(mission, Voyage):
        hexes = counted(book.range(ship.place, mission.place), "hex", "hexes")
        return f"it is {hexes} to {destination(book, mission)}"
    if form.get("disengage"):
        sheet = ship.sheet
        return f"with {sheet.interior} of {sheet.original_interior} boxes left, to stay would give away more points"
    enemy = mission.enemy if isinstance(mission, KeepClear) else enemy
    if enemy is None or not enemy.active:
        return "no enemy is on the map"
    distance = book.range(ship.place, enemy.place)
    where = f"{enemy.name} is at range {distance}"
    if mission or not ship.sheet.weapons:
        return f"{where}, and you must keep clear of it"
    if form.get("turbos") and not book.fire_under_turbos:
        return f"{where}, so speed is worth more this turn than the lasers"
    tubes = file_form(book, ship, form).secrets.tubes if ship.has_form else {}
    photons = [tubes[mount.id] for mount in ship.weapons if mount.id in tubes and book.weapon(mount).family == "photon"]
    if photons and all(tube.turns_armed < PHOTON_TURNS for tube in photons):
        return f"{where}, and the photons cannot fire until next turn"
    if distance - resulting_speed(ship, form) - enemy.speed > _STRIKING_RANGE:
        return f"{where}, too far for a good shot this turn"
    return f"{where}, near enough for an exchange of fire this turn"
