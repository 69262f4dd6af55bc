"""A turn's speeds: the limit, reversing, and changes in mid-turn. These are speeds paid for, before turbos."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from desktop.rules.impulse.world import IMPULSES, Form, Ship
from ship_sheets.energy import NONE

MOST_CHANGES = 4
CHANGE_IMPULSES = range(4, 29)
START_SPEED = "start speed"


class Leg(NamedTuple):
    """A speed, from an impulse on."""

    impulse: int
    speed: int


def change_lines(number: int) -> tuple[str, str]:
    """The lines for a change's impulse and for its speed."""
    return f"change {number} impulse", f"change {number} speed"


CHANGE_LINES = tuple(change_lines(number) for number in range(1, MOST_CHANGES + 1))


def speed_plot(ship: Ship, form: Form) -> tuple[Leg, ...]:
    if not ship.has_form:
        return (Leg(1, int(form.get("speed", 0))),)
    if changes := [Leg(int(form[when]), int(form.get(speed, 0))) for when, speed in CHANGE_LINES if form.get(when)]:
        return (Leg(1, int(form.get(START_SPEED, 0))), *changes)
    return (Leg(1, hexes_paid(ship, form)),)


def hexes_paid(ship: Ship, form: Form) -> int:
    return int(form.get("movement", NONE) / ship.design.movement_cost) + bool(form.get("impulse"))


def hexes_moved(plot: tuple[Leg, ...], after: int = 0) -> int:
    """The moves that a plot makes in the turn, or after one of its impulses.

    >>> hexes_moved((Leg(1, 8), Leg(10, 18)))
    15
    """
    legs = ((leg.speed, max(leg.impulse - 1, after), max(end.impulse - 1, after)) for leg, end in _spans(plot))
    return sum(speed * last // IMPULSES - speed * first // IMPULSES for speed, first, last in legs)


def _spans(plot: tuple[Leg, ...]) -> Iterator[tuple[Leg, Leg]]:
    return pairwise((*plot, Leg(IMPULSES + 1, 0)))


def speed_on(plot: tuple[Leg, ...], impulse: int) -> int:
    return next(leg.speed for leg in reversed(plot) if leg.impulse <= max(1, impulse))


def with_turbos(ship: Ship, speed: int, turbos: bool) -> int:
    return max(speed, min(2 * speed, ship.design.turbo_speed)) if turbos else speed


def top_speed(ship: Ship) -> int:
    design = ship.design
    if ship.scale == "mixed":
        return min(design.top_speed, int(ship.sheet.warp / design.movement_cost))
    return design.top_speed * 2 // 3 if ship.lamed else design.top_speed


def turns_round(ship: Ship, reverse: bool) -> bool:
    return reverse != ship.flight.reverse


def braking_cost(ship: Ship) -> Fraction:
    return ship.paid_speed * ship.design.movement_cost


def speed_limit(ship: Ship, reverse: bool = False) -> int:
    """The highest speed at which the unit may start the turn."""
    return _limit_from(ship, accelerates_from(ship, reverse))


def accelerates_from(ship: Ship, reverse: bool, since: int = 1) -> int:
    """Last turn's lowest speed from an impulse on; 0 for a unit that changes direction."""
    if turns_round(ship, reverse):
        return 0
    return min([ship.paid_speed, *(speed for last, speed in ship.earlier_speeds if last >= since)])


def _limit_from(ship: Ship, old: int) -> int:
    design = ship.design
    if not ship.has_form:
        return top_speed(ship)
    gain = design.top_speed // 2 if design.small_craft else max(old, 10)
    return min(design.top_speed, old + (gain if design.acceleration is None else design.acceleration))


def largest_drop(speed: int) -> int:
    """
    >>> largest_drop(15), largest_drop(7)
    (8, 4)
    """
    return ceil(speed / 2) if speed >= 8 else 4


def change_problems(ship: Ship, form: Form) -> Iterator[tuple[str, str]]:
    """What is wrong with a form's changes of speed, each with its line."""
    plot, gap = speed_plot(ship, form), 6 if ship.nimble else 8
    for when, speed in CHANGE_LINES:
        if form.get(speed) and not form.get(when):
            yield when, "Give the impulse on which the speed changes."
    if len(plot) == 1:
        if form.get(START_SPEED):
            yield START_SPEED, "With no change of speed, the energy for movement sets the speed: leave this blank."
        return
    used = [lines for lines in CHANGE_LINES if form.get(lines[0])]
    for index, ((when, speed), (old, new)) in enumerate(zip(used, pairwise(plot), strict=True)):
        earlier = accelerates_from(ship, bool(form.get("reverse")), new.impulse)
        lowest = min(earlier, *(leg.speed for leg in plot[: index + 1]))
        if index and new.impulse - old.impulse < gap:
            yield when, f"Changes come in order, at least {gap} impulses apart."
        elif new.speed == old.speed:
            yield speed, f"The speed is {old.speed} already."
        elif old.speed - new.speed > largest_drop(old.speed):
            yield speed, f"From speed {old.speed} one change may drop at most {largest_drop(old.speed)}."
        elif new.speed > old.speed and new.speed > (limit := _limit_from(ship, lowest)):
            yield speed, f"The limit is {limit}: the lowest speed of the 32 impulses before is {lowest}."
    if max(leg.speed for leg in plot) > 30 and not form.get("impulse"):
        yield "impulse", "Speed 31 needs the point of impulse energy."
    if (needed := hexes_moved(plot)) != (paid := hexes_paid(ship, form)):
        yield "movement", f"These speeds move {needed} hexes, and the form pays for {paid}."


def with_plot(ship: Ship, form: Form, plot: tuple[Leg, ...]) -> Form:
    """The form with these speeds written in, and the hexes that they move paid for."""
    owned = {START_SPEED, "movement", *(line for lines in CHANGE_LINES for line in lines)}
    lines = {line: amount for line, amount in form.items() if line not in owned}
    if len(plot) > 1:
        lines[START_SPEED] = Fraction(plot[0].speed)
    for (when, speed), leg in zip(CHANGE_LINES, plot[1:], strict=False):
        lines |= {when: Fraction(leg.impulse), speed: Fraction(leg.speed)}
    lines["movement"] = max(0, hexes_moved(plot) - bool(form.get("impulse"))) * ship.design.movement_cost
    return {line: amount for line, amount in lines.items() if amount}
