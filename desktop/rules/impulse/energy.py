"""Checking a whole energy form, and what filing it does."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from desktop.battle.copying import replace
from desktop.rules.impulse.form_lines import (
    MOST_LENT,
    MOST_WARP_SPEED,
    PHOTON_TURNS,
    form_lines,
    het_cost,
    life_support,
    photon_upkeep,
    produced,
    sensor_lines,
    sensors,
    specific_line,
    tube_line,
)
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import (
    START_SPEED,
    accelerates_from,
    braking_cost,
    change_problems,
    speed_limit,
    speed_plot,
    turns_round,
    with_turbos,
)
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


def best_speed(book: Rulebook, ship: Ship) -> int:
    """The highest forward speed that the unit's engines can pay for, after life support and any braking."""
    if not ship.has_form:
        return speed_limit(ship)
    braking = braking_cost(ship) * ship.flight.reverse
    energy, warp = (
        produced(ship) + ship.secrets.batteries - life_support(book, ship) - braking,
        ship.sheet.warp - braking,
    )
    if min(energy, warp) < 0:
        return 0
    cost = ship.design.movement_cost

    def on_warp(spare: Fraction) -> int:
        return min(MOST_WARP_SPEED, int(min(spare, warp) / cost))

    with_impulse = on_warp(energy - 1) + 1 if ship.sheet.left(System.IMPULSE) and energy >= 1 else 0
    return min(speed_limit(ship), max(on_warp(energy), with_impulse))


def warp_to_disengage(ship: Ship) -> int:
    return min(15, ceil(ship.sheet.original_warp / 2))


def paid_speed(ship: Ship, form: Form) -> int:
    """The speed at which the turn starts, before turbos."""
    return speed_plot(ship, form)[0].speed


def resulting_speed(ship: Ship, form: Form) -> int:
    return with_turbos(ship, paid_speed(ship, form), bool(form.get("turbos")))


def warp_spending(book: Rulebook, ship: Ship, form: Form) -> dict[str, Fraction]:
    """The part of each line that only warp engines can pay: moving, turning hard, arming photons."""
    spending = {line: form.get(line, NONE) for line in ("movement", "het", "braking", "warp tacs")}
    for mount in ship.sheet.weapons:
        weapon, tube = book.weapon(mount), ship.secrets.tubes.get(mount.id, Tube())
        if weapon.family == "photon":
            holding = photon_upkeep(weapon, tube) if tube.turns_armed == PHOTON_TURNS else NONE
            spending[tube_line(mount)] = form.get(tube_line(mount), NONE) - holding
    return {line: amount for line, amount in spending.items() if amount is not NONE and amount > 0}


def review(book: Rulebook, ship: Ship, form: Form, known_lines: tuple[Line, ...] = ()) -> Review:
    """The balance, the speed and every problem of a form, all at once. Pass the unit's lines to try many forms."""
    lines = {line.id: line for line in known_lines or form_lines(book, ship)}
    problems = {name: f"{ship.name} has no line “{name}”." for name in form if name not in lines and form[name]}
    problems |= {name: line.rule for name, line in lines.items() if form.get(name, NONE) not in line.allowed}
    available = produced(ship) + form.get("batteries", NONE)
    spent = _total(amount for name, amount in form.items() if name in lines and lines[name].kind == "energy")
    for name, problem in _problems_between_lines(book, ship, form):
        problems.setdefault(name, problem)
    if spent > available:
        problems[TOTAL] = f"The form spends {write_energy(spent)}, but only {write_energy(available)} is available."
    return Review(available, spent, resulting_speed(ship, form), problems)


def _total(amounts: Iterable[Fraction]) -> Fraction:
    """Adding fractions one to another is slow, and a captain tries many forms."""
    top, bottom = 0, 1
    for numerator, denominator in (amount.as_integer_ratio() for amount in amounts):
        top, bottom = top * denominator + numerator * bottom, bottom * denominator
    return Fraction(top, bottom)


def _problems_between_lines(book: Rulebook, ship: Ship, form: Form) -> Iterator[tuple[str, str]]:
    yield from _movement_problems(book, ship, form)
    if not ship.has_form:
        return
    if form.get("impulse", NONE) + form.get("impulse tac", NONE) > ship.sheet.left(System.IMPULSE):
        yield "impulse tac", "The one impulse box left cannot both move the ship and turn it."
    for power, *lent in map(sensor_lines, sensors(ship)):
        if any(map(form.get, lent)) and not form.get(power):
            yield power, "A special sensor needs 1 energy of its own before it can lend."
        if sum(form.get(line, NONE) for line in lent) > MOST_LENT:
            yield from ((line, f"A special sensor lends at most {MOST_LENT} points in all.") for line in lent)
    warp = warp_spending(book, ship, form)
    # All of a small craft's energy comes from its engines, so the total says this already.
    if _total(warp.values()) > ship.sheet.warp and produced(ship) + ship.secrets.batteries > ship.sheet.warp:
        total = write_energy(sum(warp.values(), NONE))
        problem = f"Movement, manoeuvres and photon arming need {total} warp energy; there is {ship.sheet.warp}."
        yield from ((line, problem) for line in warp)
    if form.get("ecm", NONE) + form.get("eccm", NONE) > (rating := ship.sheet.rating(System.SENSOR)):
        problem = f"ECM and ECCM together may not exceed the sensor rating, {rating}."
        yield from ((line, problem) for line in ("ecm", "eccm") if form.get(line))
    if not form.get("shields"):
        reinforced = filter(form.get, ("general", *map(specific_line, range(1, SHIELDS + 1))))
        yield from ((line, "Only a shield that is up can be reinforced: pay for shields.") for line in reinforced)


def _movement_problems(book: Rulebook, ship: Ship, form: Form) -> Iterator[tuple[str, str]]:
    plot, reverse = speed_plot(ship, form), bool(form.get("reverse"))
    speed, limit, moves = plot[0].speed, speed_limit(ship, reverse), any(leg.speed for leg in plot)
    if ship.has_form and speed > limit:
        slowest = accelerates_from(ship, reverse)
        why = "its top speed" if limit == ship.design.top_speed else f"accelerating from {slowest}"
        yield START_SPEED if plot[1:] else "movement", f"Speed {speed} is too fast: the limit is {limit}, {why}."
    yield from change_problems(ship, form)
    braking = braking_cost(ship) if moves and turns_round(ship, reverse) else NONE
    if braking and not form.get("braking"):
        way = "fly in reverse" if reverse else "fly forward again"
        yield "braking", f"To {way}, first pay {write_energy(braking)} for braking from speed {ship.paid_speed}."
    if reverse and form.get("turbos"):
        yield "turbos", "Turbos push forward only."
    if form.get("erratic") and not moves:
        yield "erratic", "A unit must be moving to fly erratically."
    if form.get("erratic") and not ship.has_form and speed >= limit:
        yield "speed", f"Erratic manoeuvres cost a point of speed: the limit is {limit - 1}."
    if form.get("disengage"):
        if reverse or plot[1:]:
            yield "disengage", "A unit that disengages flies forward at one speed."
        elif ship.sheet.warp < warp_to_disengage(ship):
            yield ("disengage", f"Disengaging needs {warp_to_disengage(ship)} warp boxes; {ship.sheet.warp} are left.")
        elif speed < (best := best_speed(book, ship)) or not best:
            yield "disengage", f"A unit that disengages must fly at its best speed, {max(best, 1)}."


def cautions(book: Rulebook, ship: Ship, form: Form) -> Iterator[str]:
    """What is legal on a form, but probably not meant."""
    if any(book.weapon(mount).family in ("laser", "flight") for mount in ship.weapons):
        if form.get("turbos") and not book.fire_under_turbos:
            yield "Note: under turbos the lasers cannot fire."
        elif ship.has_form and not form.get("capacitor"):
            yield "Note: the lasers have no energy."
    if (form.get("warp tacs") or form.get("impulse tac")) and all(leg.speed for leg in speed_plot(ship, form)):
        yield "Note: tactical manoeuvres need speed 0."
    if form.get("braking") and not turns_round(ship, bool(form.get("reverse"))):
        yield "Note: braking is needed only to change direction."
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
        hets_paid=int(form.get("het", NONE) / het_cost(ship)) if ship.has_form else 1,
        wants_erratic=ship.erratic
        and bool(form.get("erratic") and paid_speed(ship, form))
        and not form.get("fly straight"),
        warp_tacs=int(form.get("warp tacs", NONE) / ship.design.movement_cost),
        impulse_tac=bool(form.get("impulse tac")),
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
    # Announced even at speed 0, or it would give away a change of speed to come.
    reverse = bool(form.get("reverse"))
    runs_on = speed and not turns_round(ship, reverse)
    return replace(
        raise_shields(book, ship, powered_shields(book, ship)),
        speed=speed,
        paid_speed=paid_speed(ship, form),
        flight=ship.flight if runs_on else ship.flight._replace(straight=0, reverse=reverse),
        earlier_speeds=(),
        loans=(),
        lent_ecm=0,
        lent_eccm=0,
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
        course=() if ship.secrets.plotted else ship.secrets.course,
        plotted=False,
        hard_turns=(),
        erratic_from_reserve=False,
        tac=0,
        warp_tacs=0,
        tac_banked=False,
        impulse_tac=False,
    )
