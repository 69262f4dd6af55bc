"""Who can fire at whom, on what number, for how much, and at which shield."""

from collections.abc import Iterator
from typing import NamedTuple

from desktop.rules.common.hex_space import asteroids_between
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import DIE, SHIELD_NUMBERS, Flight, Modifier, Ship, Shot, World
from desktop.scenario.scenario import GRADES
from desktop.space.hexes import Hex, sides_facing
from ship_sheets.arcs import BEARINGS
from ship_sheets.power_ship import weapon_key

# Hex side 1 is forward, where shield 2 is.
SHIELDS_ON = [tuple(side % 6 + 1 for side in sides_facing(bearing)) for bearing in range(BEARINGS)]


class Solution(NamedTuple):
    """One weapon against one target."""

    weapon: int
    range: int
    # A d10 at or under this hits. It includes the modifiers.
    needed: int
    modifiers: tuple[Modifier, ...]
    power: int
    damage: int
    # The shield struck; or two or six, among which a die picks.
    shields: tuple[int, ...]

    @property
    def chance(self) -> float:
        return self.needed / DIE

    @property
    def expected(self) -> float:
        """Before any shield."""
        return self.chance * self.damage


def shields_towards(flight: Flight, source: Hex) -> tuple[int, ...]:
    """The shield that faces a hex: two on the line through a corner, and all six in the ship's own hex."""
    bearing = flight.hex.bearing(source, flight.facing)
    return SHIELD_NUMBERS if bearing is None else SHIELDS_ON[bearing]


def crew_modifiers(book: BattleBook, ship: Ship) -> tuple[Modifier, ...]:
    lost = 100 * ship.damage.casualties // ship.design.crew
    found = Modifier("casualties", book.casualties[lost]), Modifier(crew_name(ship), book.skills[ship.skill].to_hit)
    return tuple(modifier for modifier in found if modifier.amount)


def crew_name(ship: Ship) -> str:
    return f"{GRADES[ship.skill]} crew"


def terrain_modifiers(book: BattleBook, start: Flight, end: Flight) -> tuple[Modifier, ...]:
    if not book.painted:
        return ()
    rocks = asteroids_between(book.map, start.place, end.place) * book.figures["to hit for each asteroid hex"]
    gas = book.map.painted("nebula", end.place) * book.figures["to hit in a nebula"]
    return tuple(modifier for modifier in (Modifier("asteroids", rocks), Modifier("nebula", gas)) if modifier.amount)


def solution(book: BattleBook, ship: Ship, weapon: int, target: Ship, power: int | None = None) -> Solution:
    """With the power allocated, unless another amount is supposed. It does not ask whether the shot is legal."""
    mount, distance = ship.design.weapons[weapon - 1], book.range(ship.place, target.place)
    modifiers = crew_modifiers(book, ship) + terrain_modifiers(book, ship.flight, target.flight)
    needed = book.charts[mount.chart].needed(distance, sum(modifier.amount for modifier in modifiers))
    power = ship.weapon_power(weapon) if power is None else power
    shields = shields_towards(target.flight, ship.flight.hex)
    return Solution(weapon, distance, needed, modifiers, power, power and mount.damage_at(distance, power), shields)


def unfired(ship: Ship) -> list[int]:
    """The weapons that work and have not fired this turn, as all can see."""
    numbers = range(1, len(ship.design.weapons) + 1)
    return [n for n in numbers if n not in ship.fired and weapon_key(n) not in ship.damage.out]


def aim_refusal(book: BattleBook, ship: Ship, weapon: int, target: Ship) -> str | None:
    """Why a weapon cannot be brought to bear, from where the two ships are."""
    mount, label = ship.design.weapons[weapon - 1], ship.design.weapon_label(weapon)
    distance, reach = book.range(ship.place, target.place), book.charts[mount.chart].reach
    if distance > reach:
        return f"{target.name} is at range {distance}, and {label} reaches {reach}."
    if not mount.covers(ship.flight.hex.bearing(target.flight.hex, ship.flight.facing)):
        return f"{target.name} is outside the arcs of {label}: {', '.join(mount.arcs)}."
    if body := book.blocker(ship.place, target.place):
        return f"{target.name} is hidden by {body.label}."
    if not solution(book, ship, weapon, target).needed:
        return f"{label} cannot hit {target.name}: the modifiers leave no number to roll."
    return None


def shot_refusal(book: BattleBook, world: World, ship: Ship, weapon: int, target: Ship) -> str | None:
    if not 1 <= weapon <= len(ship.design.weapons):
        return f"{ship.name} has no weapon {weapon}."
    label = ship.design.weapon_label(weapon)
    if not book.hostile(ship, target):
        return f"{target.name} is not an enemy."
    if blindness := ship.blindness(world.now):
        return f"{ship.name} {blindness}, and cannot fire."
    if weapon not in unfired(ship):
        return f"{label} of {ship.name} {'has fired this turn' if weapon in ship.fired else 'is out'}."
    if not ship.weapon_power(weapon):
        return f"{label} of {ship.name} has no power this turn."
    return aim_refusal(book, ship, weapon, target)


def bearing_shots(book: BattleBook, world: World, ship: Ship, enemies: list[Ship]) -> Iterator[Shot]:
    """The shots that a ship could take if every weapon had power. This depends on no secret."""
    if ship.blindness(world.now) or not (weapons := unfired(ship)):
        return
    reach, here = max(book.charts[ship.design.weapons[n - 1].chart].reach for n in weapons), ship.flight.hex
    for target in (enemy for enemy in enemies if here.distance(enemy.flight.hex) <= reach):
        yield from (Shot(ship.id, n, target.id) for n in weapons if not aim_refusal(book, ship, n, target))


def legal_shots(book: BattleBook, world: World, ship: Ship) -> list[Shot]:
    shots = bearing_shots(book, world, ship, book.enemies(world, ship))
    return [shot for shot in shots if ship.weapon_power(shot.weapon)]
