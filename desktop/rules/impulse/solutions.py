"""What bears on the aim of one unit at a target: range, electronic warfare and penalties."""

from math import isqrt

from desktop.battle.copying import replace
from desktop.rules.impulse.crews import crew_eccm
from desktop.rules.impulse.events import Modifier, Solution
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.terrain import terrain_ecm
from desktop.rules.impulse.weapons import Weapon
from desktop.rules.impulse.world import Seeker, Ship, Target
from desktop.space.altitude import Place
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


def target_ecm(
    book: Rulebook, seen_from: Place, target: Target, true_range: int, effective: int
) -> tuple[Modifier, ...]:
    """All that hides a target, whoever aims at it. Some of it may be 0."""
    row = _small_target_row(target)
    small = Modifier("small target", 2 * sum(effective >= start for start in book.small_targets[row]) if row else 0)
    terrain = terrain_ecm(book, seen_from, target.place, true_range)
    if isinstance(target, Seeker):
        return (small, *terrain)
    dodging = Modifier("target is erratic", ERRATIC_ECM) if target.erratic else small
    return (Modifier("target's ECM", target.ecm), Modifier("lent ECM", target.lent_ecm), dodging, *terrain)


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
    scanner, eccm = firer.sheet.rating(System.SCANNER), firer.eccm + firer.lent_eccm + crew_eccm(firer.skill)
    effective = effective_range(true_range, firer.lock_on, scanner)
    ecm = (
        *target_ecm(book, firer.place, target, true_range, effective),
        Modifier("own erratic manoeuvres", ERRATIC_ECM * firer.erratic),
    )
    penalties = (
        Modifier("under turbos", 2 * firer.turbos),
        Modifier("lone crew manoeuvring", 2 * (firer.lone_crew == "manoeuvring")),
    )
    return Solution(
        range=true_range,
        lock_on=firer.lock_on,
        scanner=scanner,
        effective_range=effective,
        ecm=tuple(modifier for modifier in ecm if modifier.amount),
        eccm=eccm,
        shift=ecm_shift(sum(modifier.amount for modifier in ecm), eccm),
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
