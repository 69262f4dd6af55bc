"""What the panels say about a ship, from what their viewer knows of it."""

from collections.abc import Sequence
from fractions import Fraction

from desktop.dice.words import percent
from desktop.rules.common.fates import Status
from desktop.rules.power.gunnery import Solution
from desktop.rules.power.preview import shields_known, volley_odds
from desktop.rules.power.sensors import knowledge, readings_of
from desktop.rules.power.world import DIE, Ship, World
from ship_sheets.power_ship import SHIELD_NAMES


def chance(needed: int) -> str:
    """
    >>> chance(1), chance(6)
    ('1 (10%)', '1–6 (60%)')
    """
    return f"{'1–' * (needed > 1)}{needed} ({percent(Fraction(needed, DIE))})"


def state(ship: Ship) -> str:
    if not ship.active:
        return "due" if ship.status is Status.WAITING else ship.status.value
    return "crippled" if ship.crippled else f"{100 * ship.superstructure // ship.design.superstructure}%"


def shields_struck(world: World, viewer: str | None, target: Ship, shields: Sequence[int]) -> str:
    """Such as “#2 bow (8 points)”."""
    if shields[2:]:
        return "any shield, by a die"
    known = shields_known(world, viewer, target)

    def strength(shield: int) -> str:
        cap = target.design.shields[shield - 1]
        return f"unknown, up to {cap}" if known[shield] is None else f"at {known[shield]}" if known[shield] else "down"

    if shields[1:]:
        return " or ".join(f"#{n} ({strength(n)})" for n in shields) + ", by a die"
    return f"#{shields[0]} {SHIELD_NAMES[shields[0] - 1]} ({strength(shields[0])})"


def salvo_odds(world: World, viewer: str | None, target: Ship, aims: Sequence[Solution]) -> str:
    """A shield whose strength is not known is taken to be full."""
    known = shields_known(world, viewer, target)
    struck = [(known[n], target.design.shields[n - 1]) for n in aims[0].shields]
    odds = volley_odds(aims, [cap if points is None else points for points, cap in struck])
    full = " a full shield" * any(points is None for points, _ in struck)
    return f"{float(odds.expected):.1f} expected, {percent(odds.pierces)} to pierce{full}"


def intelligence(world: World, viewer: str | None, ship: Ship) -> list[str]:
    """What sensors and hits have told of another side's ship this turn."""
    if ship.side == viewer or not ship.active:
        return []
    known, caps = knowledge(ship, readings_of(world, viewer)), ship.design.shields
    shields = ", ".join(f"#{n} at {points}" for n, points in sorted(known.shields.items()) if caps[n - 1])
    unmeasured = ", ".join(f"#{n}" for n in known.raised or () if n not in known.shields)
    lines = [f"Known shields: {shields}"] * bool(shields) + [f"Also up: {unmeasured}"] * bool(unmeasured)
    if known.armed is not None:
        ready = ", ".join(f"#{n}" for n in known.armed if n not in ship.fired)
        lines.append(f"Weapons ready: {ready or 'none'}")
    return lines
