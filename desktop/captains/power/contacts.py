"""Ships as a captain weighs them: what each could do to another, from what it knows and what it must guess."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from desktop.rules.power.gunnery import SHIELDS_ON, Solution, crew_modifiers, terrain_modifiers, unfired
from desktop.rules.power.preview import damage_ways
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.sensors import knowledge
from desktop.rules.power.world import DIE, SHIELD_NUMBERS, Flight, Reading, Ship, World
from desktop.scenario.scenario import Setup
from desktop.space.altitude import Place
from desktop.space.sight import Body
from ship_sheets.arcs import BEARINGS
from ship_sheets.power_ship import PowerShip

# How likely each of an enemy's shields is to be up, when it has the power for about half of them.
_HABIT = (0.6, 0.9, 0.6, 0.35, 0.2, 0.35)
# About two points of damage in three reach the superstructure.
_TOUGHNESS = 1.5
_MOST_KEPT = 30_000

# The chance that a shield is up, and its strength if it is.
Cover = tuple[float, int]


class Sightline(NamedTuple):
    range: int
    # From facing A. None within one hex.
    bearing: int | None
    # What terrain does to a shot along it, and to one back.
    out: int
    back: int


class Battery:
    """Some of a ship's weapons with some power in each. It keeps what it has worked out."""

    def __init__(self, book: BattleBook, design: PowerShip, powers: tuple[int, ...], modifier: int) -> None:
        self.powers, self._modifier = powers, modifier
        armed = zip(design.weapons, powers, strict=True)
        self._guns = [(weapon, book.charts[weapon.chart], power) for weapon, power in armed if power]
        self.reach = max((chart.reach for _, chart, _ in self._guns), default=-1)
        # Bearings on which the same weapons bear are worked out once.
        covers = {b: [weapon.covers(b) for weapon, _, _ in self._guns] for b in (None, *range(BEARINGS))}
        self._like = {b: next(first for first in covers if covers[first] == covers[b]) for b in covers}
        self._totals: dict[tuple[int | None, int, int], list[tuple[int, float]]] = {}
        self._inside: dict[tuple[int | None, int, int, int], float] = {}

    def inside(self, bearing: int | None, distance: int, shield: int = 0, terrain: int = 0) -> float:
        """The damage to expect past a shield of this strength."""
        if distance > self.reach:
            return 0.0
        key = self._like[bearing], distance, terrain, shield
        if (found := self._inside.get(key)) is None:
            found = self._inside[key] = sum((n - shield) * p for n, p in self._odds(*key[:3]) if n > shield)
        return found

    def _odds(self, bearing: int | None, distance: int, terrain: int) -> list[tuple[int, float]]:
        if (key := (bearing, distance, terrain)) not in self._totals:
            shots = [
                Solution(0, distance, needed, (), power, weapon.damage_at(distance, power), ())
                for weapon, chart, power in self._guns
                if weapon.covers(bearing) and (needed := chart.needed(distance, self._modifier + terrain))
            ]
            self._totals[key] = [(total, ways / DIE ** len(shots)) for total, ways in damage_ways(shots).items()]
        return self._totals[key]


class Contact(NamedTuple):
    ship: Ship
    flight: Flight
    battery: Battery
    covers: tuple[Cover, ...]
    # The victory points that a point of damage to it is worth, and the most damage that is worth doing.
    worth: float
    toughness: float


class Plot:
    """One scenario's sums. They depend on nothing but their arguments, so keeping them is no memory of the battle."""

    def __init__(self, setup: Setup) -> None:
        self.book = BattleBook.of(setup)
        self._batteries: dict[object, Battery] = {}
        self._lines: dict[object, Sightline | None] = {}

    @classmethod
    def of(cls, setup: Setup) -> "Plot":
        return setup.derived(cls)

    def battery(self, ship: Ship, powers: Sequence[int]) -> Battery:
        modifier = sum(each.amount for each in crew_modifiers(self.book, ship))
        if (key := (ship.design.id, tuple(powers), modifier)) not in self._batteries:
            if len(self._batteries) > _MOST_KEPT // 100:
                self._batteries.clear()
            self._batteries[key] = Battery(self.book, ship.design, key[1], modifier)
        return self._batteries[key]

    def full_battery(self, ship: Ship) -> Battery:
        """As it could be armed in a turn to come."""
        return self.battery(ship, _affordable(ship, ship.power, working(ship)))

    def line(self, start: Flight, end: Flight) -> Sightline | None:
        """None where a body is in the way."""
        key = start[0], start[1], end[0], end[1]
        try:
            return self._lines[key]
        except KeyError:
            if len(self._lines) > _MOST_KEPT:
                self._lines.clear()
            line = self._lines[key] = self._line(start, end)
            return line

    def _line(self, start: Flight, end: Flight) -> Sightline | None:
        book, here, there = self.book, start.place, end.place
        if any(_near_line(body, here, there) for body in book.map.bodies) and book.blocker(here, there):
            return None
        out = back = 0
        if book.painted:
            out, back = (sum(m.amount for m in terrain_modifiers(book, *way)) for way in ((start, end), (end, start)))
        return Sightline(book.range(here, there), here.hex.bearing(there.hex), out, back)

    def own(self, ship: Ship, now: int) -> Contact:
        ready = () if ship.blindness(now) else unfired(ship)
        powers = [ship.weapon_power(n) * (n in ready) for n in range(1, len(ship.design.weapons) + 1)]
        covers = tuple((1.0, ship.shield_left(n, now)) for n in SHIELD_NUMBERS)
        return Contact(ship, ship.flight, self.battery(ship, powers), covers, *_value(ship))

    def guessed(self, ship: Ship, world: World, readings: Sequence[Reading] = ()) -> Contact:
        """A ship as its enemies see it, with what its speed leaves shared between weapons and shields."""
        design, known, now, started = ship.design, knowledge(ship, readings), world.now, world.time.impulse
        moving = design.power_to_move(ship.points) if ship.points or started else ship.power * 3 // 10
        left = max(0, ship.power - moving)
        powers = _affordable(ship, left * 3 // 5, working(ship))
        ready = () if ship.blindness(now) else [n for n in unfired(ship) if known.armed is None or n in known.armed]
        open_caps = {n: cap for n, cap in enumerate(design.shields, 1) if n not in known.shields}
        spare = left - sum(powers) - sum(map(design.power_to_shield, known.shields.values()))
        usual = sum(_HABIT[n - 1] * design.power_to_shield(cap) for n, cap in open_caps.items())
        covers: list[Cover] = []
        for n in SHIELD_NUMBERS:
            chance = 0.9 if known.raised else min(1.0, _HABIT[n - 1] * max(1, spare) / (usual or 1))
            cover = (chance, open_caps[n]) if n in open_caps else (1.0, known.shields[n])
            covers.append((1.0, 0) if ship.shield_out(n, now) else cover)
        battery = self.battery(ship, [power * (n in ready) for n, power in enumerate(powers, 1)])
        return Contact(ship, ship.flight, battery, tuple(covers), *_value(ship))

    def exchange(self, one: Contact, flight: Flight, other: Contact) -> tuple[float, float]:
        """The victory points to expect from the fire of a ship at `flight`, and from the other's reply."""
        if (line := self.line(flight, other.flight)) is None:
            return 0.0, 0.0
        distance, bearing, out, back = line
        there = here = None
        if bearing is not None:
            there, here = (bearing - 4 * flight[2]) % BEARINGS, (bearing + 12 - 4 * other.flight[2]) % BEARINGS
        return harm(one.battery, there, distance, out, other, here), harm(
            other.battery, here, distance, back, one, there
        )


def harm(
    battery: Battery, bearing: int | None, distance: int, terrain: int, target: Contact, seen: int | None
) -> float:
    """`bearing` is the target's from the firer, and `seen` the firer's from the target."""
    if distance > battery.reach or not (bare := battery.inside(bearing, distance, 0, terrain)):
        return 0.0
    shields, total = SHIELD_NUMBERS if seen is None else SHIELDS_ON[seen], 0.0
    for shield in shields:
        chance, strength = target.covers[shield - 1]
        total += bare + chance * (battery.inside(bearing, distance, strength, terrain) - bare)
    return min(total / len(shields), target.toughness) * target.worth


def working(ship: Ship) -> list[int]:
    return sorted({*unfired(ship), *ship.fired} - {int(key[7:]) for key in ship.damage.out if key[:7] == "weapon:"})


def _affordable(ship: Ship, power: int, numbers: Sequence[int]) -> list[int]:
    """Missiles first, and then the beams in the order listed."""
    weapons, powers = ship.design.weapons, [0] * len(ship.design.weapons)
    for n in sorted(numbers, key=lambda n: weapons[n - 1].beam):
        weapon = weapons[n - 1]
        powers[n - 1] = min(power, weapon.power) if weapon.beam else weapon.power * (power >= weapon.power)
        power -= powers[n - 1]
    return powers


def _value(ship: Ship) -> tuple[float, float]:
    """The nearer a ship is to breaking up, the more each point of damage is worth."""
    toughness = _TOUGHNESS * ship.superstructure
    return ship.design.points / (0.7 * _TOUGHNESS * ship.design.superstructure + 0.3 * toughness), 1.2 * toughness


def _near_line(body: Body, start: Place, end: Place) -> bool:
    """A rough test from above, which spares the exact one for nearly every line."""
    (x, y), (dx, dy) = (
        (to.q - start.hex.q + (to.r - start.hex.r) / 2, (to.r - start.hex.r) * sqrt(0.75))
        for to in (body.place.hex, end.hex)
    )
    along = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return (x - along * dx) ** 2 + (y - along * dy) ** 2 <= (float(body.radius) + 0.01) ** 2
