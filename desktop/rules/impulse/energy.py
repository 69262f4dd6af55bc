"""Checking a whole energy form, and what filing it does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from desktop.rules.impulse.form_lines import (
    MOST_WARP_SPEED,
    PHOTON_TURNS,
    form_lines,
    het_cost,
    life_support,
    photon_upkeep,
    produced,
    specific_line,
    tube_line,
)
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.terrain import MINIMUM_SHIELD, raise_shields
from desktop.rules.impulse.world import Form, Ship, Tube
from ship_sheets.design import SHIELDS
from ship_sheets.energy import NONE, Line, write_energy
from ship_sheets.systems import System

# Problems that belong to no one line are listed under this.
TOTAL = "total"


@dataclass(frozen=True)
class Review:
    available: Fraction
    spent: Fraction
    speed: int
    # The reason for each bad line, by its id.
    problems: Mapping[str, str]

    @property
    def balance(self) -> Fraction:
        return self.available - self.spent


def speed_limit(ship: Ship) -> int:
    """The highest speed that the unit may pay for, given last turn's."""
    design, old = ship.design, ship.paid_speed
    gain = design.top_speed // 2 if design.small_craft else max(old, 10)
    return min(design.top_speed, old + (gain if design.acceleration is None else design.acceleration))


def best_speed(book: Rulebook, ship: Ship) -> int:
    """The highest speed that the unit's engines can pay for, after life support."""
    energy = produced(ship) + ship.secrets.batteries - life_support(book, ship)
    cost = ship.design.movement_cost

    def on_warp(spare: Fraction) -> int:
        return min(MOST_WARP_SPEED, int(min(spare, Fraction(ship.sheet.warp)) / cost))

    with_impulse = on_warp(energy - 1) + 1 if ship.sheet.left(System.IMPULSE) and energy >= 1 else 0
    return min(speed_limit(ship), max(on_warp(energy), with_impulse))


def warp_to_disengage(ship: Ship) -> int:
    return min(15, ceil(ship.sheet.original_warp / 2))


def paid_speed(ship: Ship, form: Form) -> int:
    return int(form.get("movement", NONE) / ship.design.movement_cost) + bool(form.get("impulse"))


def resulting_speed(ship: Ship, form: Form) -> int:
    paid = paid_speed(ship, form)
    return max(paid, min(2 * paid, ship.design.turbo_speed)) if form.get("turbos") else paid


def warp_spending(book: Rulebook, ship: Ship, form: Form) -> dict[str, Fraction]:
    """The part of each line that only warp engines can pay: moving, turning hard, arming photons."""
    spending = {line: form.get(line, NONE) for line in ("movement", "het")}
    for mount in ship.sheet.weapons:
        weapon, tube = book.weapon(mount), ship.secrets.tubes.get(mount.id, Tube())
        if weapon.family == "photon":
            holding = photon_upkeep(weapon, tube) if tube.turns_armed == PHOTON_TURNS else NONE
            spending[tube_line(mount)] = form.get(tube_line(mount), NONE) - holding
    return {line: amount for line, amount in spending.items() if amount > 0}


def review(book: Rulebook, ship: Ship, form: Form, known_lines: tuple[Line, ...] = ()) -> Review:
    """The balance, the speed and every problem of a form, all at once. Pass the unit's lines to try many forms."""
    lines = {line.id: line for line in known_lines or form_lines(book, ship)}
    problems = {name: f"{ship.name} has no line “{name}”." for name in form if name not in lines}
    problems |= {name: line.rule for name, line in lines.items() if form.get(name, NONE) not in line.allowed}
    available = produced(ship) + form.get("batteries", NONE)
    spent = sum((form.get(name, NONE) for name, line in lines.items() if line.kind == "energy"), NONE)
    for name, problem in _problems_between_lines(book, ship, form):
        problems.setdefault(name, problem)
    if spent > available:
        problems[TOTAL] = f"The form spends {write_energy(spent)}, but only {write_energy(available)} is available."
    return Review(available, spent, resulting_speed(ship, form), problems)


def _problems_between_lines(book: Rulebook, ship: Ship, form: Form) -> Iterator[tuple[str, str]]:
    speed, limit = paid_speed(ship, form), speed_limit(ship)
    if speed > limit:
        why = "its top speed" if limit == ship.design.top_speed else f"accelerating from {ship.paid_speed}"
        yield "movement", f"Speed {speed} is too fast: the limit is {limit}, {why}."
    warp = warp_spending(book, ship, form)
    # All of a small craft's energy comes from its engines, so the total says this already.
    if sum(warp.values()) > ship.sheet.warp and produced(ship) + ship.secrets.batteries > ship.sheet.warp:
        total = write_energy(sum(warp.values(), NONE))
        problem = f"Movement, high energy turns and photon arming need {total} warp energy; there is {ship.sheet.warp}."
        yield from ((line, problem) for line in warp)
    if form.get("ecm", NONE) + form.get("eccm", NONE) > (rating := ship.sheet.rating(System.SENSOR)):
        problem = f"ECM and ECCM together may not exceed the sensor rating, {rating}."
        yield from ((line, problem) for line in ("ecm", "eccm") if form.get(line))
    if not form.get("shields"):
        reinforced = filter(form.get, ("general", *map(specific_line, range(1, SHIELDS + 1))))
        yield from ((line, "Only a shield that is up can be reinforced: pay for shields.") for line in reinforced)
    if form.get("erratic") and not speed:
        yield "erratic", "A unit must be moving to fly erratically."
    if form.get("disengage"):
        if ship.sheet.warp < warp_to_disengage(ship):
            yield ("disengage", f"Disengaging needs {warp_to_disengage(ship)} warp boxes; {ship.sheet.warp} are left.")
        elif speed < (best := best_speed(book, ship)) or not best:
            yield "disengage", f"A unit that disengages must fly at its best speed, {max(best, 1)}."


def cautions(book: Rulebook, ship: Ship, form: Form) -> Iterator[str]:
    """What is legal on a form, but probably not meant."""
    if ship.design.small_craft and ship.sheet.weapons:
        if form.get("turbos") and not book.fire_under_turbos:
            yield "Note: under turbos the lasers cannot fire."
        elif not form.get("capacitor"):
            yield "Note: the lasers have no energy."
    dropped = [mount for mount in ship.secrets.tubes if not form.get(f"tube {mount}")]
    if dropped:
        yield f"Note: the charge in tube {', '.join(dropped)} will be lost."


def file_form(book: Rulebook, ship: Ship, form: Form) -> Ship:
    """Put a legal form's energy where it goes. Nothing that another side can see changes yet."""
    secrets = ship.secrets
    return ship.with_secrets(
        form=form,
        capacitor=secrets.capacitor + form.get("capacitor", NONE),
        batteries=secrets.batteries - form.get("batteries", NONE) + form.get("recharge", NONE),
        tubes=dict(_armed_tubes(book, ship, form)),
        general=form.get("general", NONE) // 2,
        specific=tuple(int(form.get(specific_line(shield), 0)) for shield in range(1, SHIELDS + 1)),
        hets_paid=int(form.get("het", NONE) / het_cost(ship)),
        wants_erratic=ship.erratic and bool(form.get("erratic")) and not form.get("fly straight"),
    )


def _armed_tubes(book: Rulebook, ship: Ship, form: Form) -> Iterator[tuple[str, Tube]]:
    for mount in ship.sheet.weapons:
        weapon, amount = book.weapon(mount), form.get(tube_line(mount))
        if amount and weapon.family == "disruptor":
            yield mount.id, Tube(1, amount - weapon.energy)
        elif amount:
            tube = ship.secrets.tubes.get(mount.id, Tube())
            overload = tube.overload + amount - photon_upkeep(weapon, tube)
            yield mount.id, Tube(min(tube.turns_armed + 1, PHOTON_TURNS), overload)


def announce(book: Rulebook, ship: Ship) -> Ship:
    """Make public the parts of the filed form that the rules make public."""
    form = ship.secrets.form or {}
    speed = resulting_speed(ship, form)
    return replace(
        raise_shields(book, ship, powered_shields(book, ship)),
        speed=speed,
        paid_speed=paid_speed(ship, form),
        flight=ship.flight if speed else ship.flight._replace(straight=0),
        turbos=bool(form.get("turbos")),
        disengaging=bool(form.get("disengage")),
        fire_control=ship.design.small_craft or bool(form.get("fire control")),
        lock_on=False,
        ecm=int(form.get("ecm", 0)),
        eccm=int(form.get("eccm", 0)),
        lone_crew=("straight" if form.get("fly straight") else "manoeuvring") if ship.short_handed else None,
        erratic=ship.secrets.wants_erratic,
    )


def powered_shields(book: Rulebook, ship: Ship) -> tuple[int, ...]:
    """The boxes of each shield that this turn's energy keeps up."""
    paid = ship.secrets.paid("shields")
    if not paid:
        return (0,) * SHIELDS
    if paid == book.shield_costs(ship.design)[0]:
        return ship.sheet.shields
    return tuple(min(boxes, MINIMUM_SHIELD) for boxes in ship.sheet.shields)


def spend_turn(book: Rulebook, ship: Ship) -> Ship:
    """Lose what lasts one turn only: laser energy, disruptor charges, reinforcement and unused turns."""
    families = {mount.id: book.weapon(mount).family for mount in ship.design.weapons}
    return ship.with_secrets(
        capacitor=ship.secrets.capacitor if "phaser" in families.values() else NONE,
        tubes={mount: tube for mount, tube in ship.secrets.tubes.items() if families[mount] == "photon"},
        general=0,
        specific=(0,) * SHIELDS,
        hets_paid=0,
        het=None,
        coasting=False,
    )
