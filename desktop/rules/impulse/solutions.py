"""What bears on the aim of one unit at a target: range, electronic warfare and penalties."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.rules.impulse.crews import crew_eccm
from desktop.rules.impulse.events import Modifier, Solution
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.terrain import terrain_ecm
from desktop.rules.impulse.weapons import Weapon
from desktop.rules.impulse.world import Seeker, Ship, Target
from ship_sheets.systems import System

ERRATIC_ECM = 4
# What photons and disruptors meet against a missile.
SEEKER_ECM = 4


def effective_range(true_range: int, lock_on: bool, scanner: int) -> int:
    """
    >>> effective_range(3, lock_on=False, scanner=3)
    9
    """
    return true_range * (1 if lock_on else 2) + scanner


def ecm_shift(ecm: int, eccm: int) -> int:
    return isqrt(max(0, ecm - eccm))


class Conditions(NamedTuple):
    """All that bears on a shot but its range. The same few come up again and again, so solutions are kept by them."""

    lock_on: bool
    scanner: int
    eccm: int
    firer_erratic: bool
    turbos: bool
    lone_crew_manoeuvring: bool
    target_ecm: int
    lent_ecm: int
    target_erratic: bool
    # The effective ranges from which the target is hard to see for its size.
    small_from: tuple[int, ...]
    terrain: tuple[Modifier, ...]


def conditions(book: Rulebook, firer: Ship, target: Target, true_range: int | None = None) -> Conditions:
    """A supposed range matters only to the asteroids that can lie on the line of fire."""
    terrain: tuple[Modifier, ...] = ()
    if book.painted:
        distance = book.range(firer.place, target.place) if true_range is None else true_range
        terrain = terrain_ecm(book, firer.place, target.place, distance)
    row = _small_target_row(target)
    return Conditions(
        firer.lock_on,
        firer.sheet.rating(System.SCANNER),
        firer.eccm + firer.lent_eccm + crew_eccm(firer.skill),
        firer.erratic,
        firer.turbos,
        firer.lone_crew == "manoeuvring",
        *((target.ecm, target.lent_ecm, target.erratic) if isinstance(target, Ship) else (0, 0, False)),
        book.small_targets[row] if row else (),
        terrain,
    )


def _small_target_row(target: Target) -> str | None:
    if isinstance(target, Seeker):
        return "seeker"
    if target.design.small_craft:
        return None if target.has_form else target.design.kind
    return "nimble ship" if target.nimble else None


def solution(book: Rulebook, firer: Ship, target: Target, true_range: int | None = None) -> Solution:
    """The range and modifiers, at the units' present range or a supposed one."""
    if true_range is None:
        true_range = book.range(firer.place, target.place)
    return solve(conditions(book, firer, target, true_range), true_range)


@lru_cache(maxsize=4096)
def solve(given: Conditions, true_range: int) -> Solution:
    effective = effective_range(true_range, given.lock_on, given.scanner)
    small = Modifier("small target", 2 * sum(effective >= start for start in given.small_from))
    ecm = (
        Modifier("target's ECM", given.target_ecm),
        Modifier("lent ECM", given.lent_ecm),
        Modifier("target is erratic", ERRATIC_ECM) if given.target_erratic else small,
        *given.terrain,
        Modifier("own erratic manoeuvres", ERRATIC_ECM * given.firer_erratic),
    )
    penalties = (
        Modifier("under turbos", 2 * given.turbos),
        Modifier("lone crew manoeuvring", 2 * given.lone_crew_manoeuvring),
    )
    return Solution(
        range=true_range,
        lock_on=given.lock_on,
        scanner=given.scanner,
        effective_range=effective,
        ecm=tuple(modifier for modifier in ecm if modifier.amount),
        eccm=given.eccm,
        shift=ecm_shift(sum(modifier.amount for modifier in ecm), given.eccm),
        penalties=tuple(modifier for modifier in penalties if modifier.amount),
    )


def for_weapon(found: Solution, weapon: Weapon, firer: Ship, target: Target) -> Solution:
    """A solution with what bears on one kind of weapon only."""
    if weapon.family in ("photon", "disruptor") and isinstance(target, Seeker):
        ecm = (*found.ecm, Modifier("heavy weapon at a missile", SEEKER_ECM))
        return replace(found, ecm=ecm, shift=ecm_shift(sum(modifier.amount for modifier in ecm), found.eccm))
    if weapon.family != "flight":
        return found
    dogfighting = isinstance(target, Ship) and target.design.kind == "fighter" and not found.range
    penalties = (
        Modifier("crippled", 2 * firer.lamed),
        Modifier("a laser lost", 2 * any(laser in firer.sheet.damage.weapons for laser in firer.lasers)),
        Modifier("dogfight ratings", _rating(target) - _rating(firer) if dogfighting else 0),
    )
    extra = tuple(modifier for modifier in penalties if modifier.amount)
    return replace(found, penalties=found.penalties + extra) if extra else found


def _rating(fighter: Target) -> int:
    return fighter.design.dogfight_rating + fighter.skill if isinstance(fighter, Ship) and not fighter.lamed else 0
