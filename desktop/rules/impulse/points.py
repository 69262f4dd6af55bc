"""What a design is worth, by a house formula. Weapons are priced from their tables, so a player's own are too."""

from collections.abc import Iterator
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

from desktop.rules.impulse.events import Solution
from desktop.rules.impulse.form_lines import MOST_OVERLOAD, MOST_WARP_SPEED, PHOTON_TURNS
from desktop.rules.impulse.gunnery import shot_odds
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import effective_range
from desktop.rules.impulse.weapons import Weapon
from desktop.rules.impulse.world import Mode
from ship_sheets.arcs import BEARINGS
from ship_sheets.design import Design, Mount
from ship_sheets.systems import INTERIOR, WARP, System

POWER = (*WARP, System.IMPULSE, System.REACTOR)
_RANGES = (1, 3, 5, 8, 15, 25)
_FULL_RACK = 4
_TURNING_SPEED = 12
# The share of a ship's price that each kind pays. A craft's boxes are smaller, and a shuttle seldom gets a shot.
_BOX_SHARE = {"ship": 1, "fighter": 0.2, "shuttle": 0.2}
_WEAPON_SHARE = {"ship": 1, "fighter": 0.8, "shuttle": 0.25}
# One large ship beats two of half its size, since its shields and its volleys are not divided.
_CRUISER, _SIZE_POWER = 128, 0.35


class Charge(NamedTuple):
    what: str
    points: float


class Estimate(NamedTuple):
    charges: tuple[Charge, ...]

    @property
    def points(self) -> int:
        return max(1, round(sum(charge.points for charge in self.charges)))


def expected_damage(weapon: Weapon, distance: int, overloads: bool, scanner: int = 0) -> Fraction:
    """The mean damage of one shot in its best mode, with lock-on and no electronic warfare."""
    if not weapon.direct:
        return Fraction(0)
    found = Solution(distance, True, scanner, effective_range(distance, True, scanner), (), 0, 0, ())
    modes: tuple[Mode, ...] = ("standard", "proximity", "overload") if overloads else ("standard", "proximity")
    every = (shot_odds(weapon, mode, found, Fraction(MOST_OVERLOAD)) for mode in modes)
    return max((odds.expected for odds in every if odds), default=Fraction(0))


def best_speed(design: Design) -> int:
    """With every engine given to movement, and no turbos."""
    warp = min(MOST_WARP_SPEED, int(sum(map(design.count, WARP)) / design.movement_cost))
    return min(design.top_speed, warp + bool(design.count(System.IMPULSE)))


def estimate(book: Rulebook, design: Design) -> Estimate:
    """Weapons that the tables do not have count for nothing."""
    weapons: dict[str, list[float]] = {}
    for mount in design.weapons:
        if mount.weapon in book.weapons:
            price = _weapon(book, mount) * _WEAPON_SHARE[design.kind]
            weapons.setdefault(mount.weapon, []).append(price)
    charges = [Charge(f"{len(prices)} × {book.weapons[name].name}", sum(prices)) for name, prices in weapons.items()]
    charges += [Charge(what, price * _BOX_SHARE[design.kind]) for what, price in _boxes(design)]
    charges.append(Charge("Speed and handling", _handling(book, design)))
    charges.append(Charge("Dogfight rating", 0.25 * design.dogfight_rating * (design.kind == "fighter")))
    if not design.small_craft:
        parts = sum(charge.points for charge in charges)
        charges.append(Charge("Size", parts * ((parts / _CRUISER) ** _SIZE_POWER - 1)))
    return Estimate(tuple(charge for charge in charges if charge.points))


def _weapon(book: Rulebook, mount: Mount) -> float:
    weapon, rounds = book.weapon(mount), book.rounds(mount)
    if weapon.mine:
        return 0.06 * book.mine_damage[weapon.mine] * rounds
    supply: float = (rounds / _FULL_RACK) ** 0.5 if rounds else 1
    if missile := weapon.missile:
        staying_power: float = (missile.killed_by / 4 * missile.turns / 3) ** 0.25
        return missile.warhead * (0.15 + missile.speed / 80) * staying_power * supply
    damage = fmean(expected_damage(weapon, distance, overloads=True) for distance in _RANGES)
    # A photon fires every second turn. A rocket also kills any small craft outright.
    rate = {"photon": 1 / PHOTON_TURNS, "rocket": 2}.get(weapon.family, 1)
    cover = fmean(map(mount.covers, range(1, BEARINGS, 2)))
    return damage * rate * supply * (0.95 + 0.5 * cover)


def _boxes(design: Design) -> Iterator[Charge]:
    count = design.count
    priced_apart = (*POWER, System.BATTERY, System.SPECIAL_SENSOR, System.SHUTTLE, System.CARGO)
    sensor, scanner, repair = (
        design.tracks.get(track, (0,))[0] for track in (System.SENSOR, System.SCANNER, System.DAMAGE_CONTROL)
    )
    others = sum(count(system) for system in (*INTERIOR, System.ARMOUR, System.EXCESS) if system not in priced_apart)
    bays = 2 * (design.bays - 1) + 0.5 * count(System.SHUTTLE) + design.shuttles + design.hts_shuttles
    yield Charge("Power", sum(map(count, POWER)) + 0.5 * count(System.BATTERY))
    yield Charge("Shields", 0.17 * sum(design.shields))
    yield Charge("Hull and systems", 0.4 * others + 0.5 * count(System.CARGO))
    yield Charge("Sensors and repair", max(0, 0.6 * sensor - 0.5 * scanner) + 0.4 * repair)
    yield Charge("Special sensors", 6 * count(System.SPECIAL_SENSOR))
    yield Charge("Bays and shuttles", bays if count(System.SHUTTLE) else 0)


def _handling(book: Rulebook, design: Design) -> float:
    straight = book.turn_modes.get(design.turn_category, {}).get(_TURNING_SPEED, 3)
    turbos = bool(design.count(System.TURBO))
    return best_speed(design) * (0.1 + 0.1 / max(1, straight) + 0.05 * design.nimble + 0.05 * turbos)
