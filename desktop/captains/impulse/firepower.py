"""The referee's odds, as tables of what a unit's guns would do. A set of guns is a number with a bit for each."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from desktop.captains.impulse.tracks import BEARINGS, OVERHEAD, Lookup
from desktop.rules.impulse.form_lines import MOST_OVERLOAD
from desktop.rules.impulse.gunnery import MODES, armed_modes, fired_as, shot_odds
from desktop.rules.impulse.onlooker import readiness
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import Conditions, conditions, solve
from desktop.rules.impulse.weapons import Weapon
from desktop.rules.impulse.world import Mode, Ship
from ship_sheets.design import Mount
from ship_sheets.energy import NONE

# Where most weapons are at their best, and so the yardstick for any other shot.
CLOSE_RANGE = 2
# The impulses within which a weapon counts as ready, to a pilot.
SOON = 4
_MISS = (0,) * 6


class Gun(NamedTuple):
    mount: Mount
    weapon: Weapon
    # The ways in which it can fire, or could if it were armed.
    modes: tuple[Mode, ...]
    overload: Fraction


class Armament:
    """A unit's direct-fire weapons as they are loaded. Like ones are one object, and share their tables."""

    def __init__(self, guns: tuple[Gun, ...]) -> None:
        self.guns = guns
        self._bits = {gun.mount.id: 1 << number for number, gun in enumerate(guns)}
        self.all = (1 << len(guns)) - 1
        self.bearing = tuple(self.among(gun.mount for gun in guns if gun.mount.covers(way)) for way in BEARINGS)
        self._ready: Lookup[tuple[str, ...], int] = Lookup(lambda ids: sum(map(self._bits.__getitem__, ids)))

    def among(self, mounts: Iterable[Mount]) -> int:
        return sum(self._bits.get(mount.id, 0) for mount in mounts)

    def of_family(self, *families: str) -> int:
        return self.among(gun.mount for gun in self.guns if gun.weapon.family in families)

    def mounts(self, guns: int) -> list[Mount]:
        return [gun.mount for number, gun in enumerate(self.guns) if guns >> number & 1]

    def ready(self, book: Rulebook, at: int, ship: Ship) -> int:
        """The guns that may fire at a time, as far as anyone can tell."""
        return self._ready[tuple([mount.id for mount, _ in readiness(book, at, ship).guns])]

    def ready_soon(self, book: Rulebook, now: int, ship: Ship) -> int:
        return self.ready(book, now, ship) | self.ready(book, now + SOON, ship)


class Loadout(NamedTuple):
    armament: Armament
    # The guns that have the energy to fire.
    armed: int


_armament = lru_cache(maxsize=256)(Armament)


def loadout(book: Rulebook, ship: Ship, known: bool = True) -> Loadout:
    """Where the unit's charges are not known, every gun is taken to be armed in the best way."""
    facts = ship.sheet.weapons, ship.flight_guns, ship.secrets.capacitor, ship.secrets.tubes
    kept: tuple[object, Loadout] | None = book.derived.get(key := (Loadout, ship.id, known))
    if kept is None or kept[0] != facts:
        kept = book.derived[key] = facts, _loadout(book, ship, known)
    return kept[1]


def _loadout(book: Rulebook, ship: Ship, known: bool) -> Loadout:
    guns, armed = [], []
    for mount in (mount for mount in ship.weapons if book.weapon(mount).direct):
        weapon = book.weapon(mount)
        modes, tube = armed_modes(book, ship, mount) if known else (), ship.secrets.tubes.get(mount.id)
        armed += [mount] * bool(modes or not known)
        if modes and (tube or modes[0] == "low power"):
            guns.append(Gun(mount, fired_as(book, mount, modes[0]), modes, tube.overload if tube else NONE))
        else:
            guns.append(Gun(mount, weapon, MODES[weapon.family], Fraction(MOST_OVERLOAD)))
    armament = _armament(tuple(guns))
    return Loadout(armament, armament.among(armed))


class Firepower:
    """The damage that an armament does under some conditions."""

    def __init__(self, armament: Armament, given: Conditions) -> None:
        self.armament, self._given = armament, given
        self._guns: Lookup[int, list[tuple[float, float]]] = Lookup(self._each_gun)
        # By range, the guns that can do any harm.
        self.reaching: Lookup[int, int] = Lookup(self._reaching)
        # By set of guns and then by range.
        self.mean: Lookup[int, Lookup[int, float]] = Lookup(self._means)

    def at(self, guns: int, distance: int, bearing: int | None = None) -> float:
        """The damage to expect from those of the guns that bear."""
        return self.mean[guns & self.armament.bearing[OVERHEAD if bearing is None else bearing]][distance]

    def spread(self, guns: int, distance: int) -> float:
        """The standard deviation of their damage."""
        return sqrt(sum(square for number, (_, square) in enumerate(self._guns[distance]) if guns >> number & 1))

    def _reaching(self, distance: int) -> int:
        return sum(1 << number for number, (mean, _) in enumerate(self._guns[distance]) if mean)

    def _means(self, guns: int) -> Lookup[int, float]:
        numbers = [number for number in range(guns.bit_length()) if guns >> number & 1]
        each = self._guns
        return Lookup(lambda distance: sum([each[distance][number][0] for number in numbers]))

    def _each_gun(self, distance: int) -> list[tuple[float, float]]:
        found = solve(self._given, distance)
        return [
            _moments(
                max(
                    (odds.by_face for mode in gun.modes if (odds := shot_odds(gun.weapon, mode, found, gun.overload))),
                    key=sum,
                    default=_MISS,
                )
            )
            for gun in self.armament.guns
        ]


@lru_cache(maxsize=1024)
def _moments(by_face: tuple[int, ...]) -> tuple[float, float]:
    mean = sum(by_face) / 6
    return mean, sum((damage - mean) ** 2 for damage in by_face) / 6


under = lru_cache(maxsize=512)(Firepower)


def firepower(book: Rulebook, firer: Ship, target: Ship, known: bool = True, steady: bool = False) -> Firepower:
    """`steady` supposes that a firer which is flying erratically has stopped."""
    given = conditions(book, firer, target)
    return under(
        loadout(book, firer, known).armament, given._replace(firer_erratic=False) if steady and firer.erratic else given
    )


def loaded(book: Rulebook, now: int, ship: Ship, known: bool = True) -> int:
    """The guns that are armed, and may fire now or soon."""
    armament, armed = loadout(book, ship, known)
    return armed and armed & armament.ready_soon(book, now, ship)
