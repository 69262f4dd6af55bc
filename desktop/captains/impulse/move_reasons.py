"""Why a step is a good one: the first thing that it does better than the other steps."""

from collections.abc import Callable, Iterator

from desktop.captains.impulse.estimates import quarry, ready_soon, stand_off_range, wave_at
from desktop.captains.impulse.missions import KeepClear, Voyage, mission_of
from desktop.captains.impulse.wording import destination, shield_words
from desktop.phrases import counted
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.gunnery import armed_modes
from desktop.rules.impulse.movement import Helm, fly, move_start
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Flight, Manoeuvre, Ship, Target, World
from desktop.space.hexes import sides_facing
from desktop.space.sight import blocker

# Beyond this range, arcs and shields will have changed before they matter.
FIGHTING_RANGE = 12


class _Choice:
    """A step, beside those that were passed over."""

    def __init__(self, book: Rulebook, ship: Ship, chosen: Flight, others: list[Flight]) -> None:
        self.book, self.ship, self.chosen, self.others = book, ship, chosen, others

    def beats_some(self, measure: Callable[[Flight], float]) -> bool:
        """Whether no other step is better by this measure, and one is worse."""
        own, theirs = measure(self.chosen), list(map(measure, self.others))
        return bool(theirs) and min(theirs) < own >= max(theirs)

    def range(self, flight: Flight, other: Target) -> int:
        return self.book.range(flight.place, other.place)

    def shield(self, flight: Flight, other: Target) -> int:
        sides = sides_facing(flight.hex.bearing(other.flight.hex, flight.facing) or 0)
        return max(sides, key=lambda side: self.ship.shields_up[side - 1])

    def shielding(self, other: Target) -> Iterator[str]:
        ship = self.ship
        if self.beats_some(lambda flight: ship.shields_up[self.shield(flight, other) - 1]):
            shown = shield_words(ship, self.shield(self.chosen, other))
            worst = min((self.shield(each, other) for each in self.others), key=lambda n: ship.shields_up[n - 1])
            yield f"it shows {other.name} your {shown}, not {shield_words(ship, worst)}"


def why_step(book: Rulebook, world: World, ship: Ship, step: Manoeuvre) -> str:
    helm, start = Helm(book, world, ship), move_start(ship, world.now)
    mission, chosen = mission_of(book, world, ship), fly(start, step)
    if len(helm.options(start)) == 1:
        return "no other step is legal"
    if isinstance(mission, Voyage):
        hexes = counted(book.range(chosen.place, mission.place), "hex", "hexes")
        return f"it is the way to {destination(book, mission)}, {hexes} off"
    others = [after for other, after in helm.safe_steps(start) if other is not step and can_stay_clear(helm, after)]
    if not others:
        return "any other step ends in a crash or off the map"
    enemy = mission.enemy if isinstance(mission, KeepClear) else quarry(book, world, ship)
    choice = _Choice(book, ship, chosen, others)
    if choice.beats_some(lambda flight: -helm.risk(flight)):
        worst = max(others, key=helm.risk)
        return (
            f"it keeps out of {helm.new_danger(chosen, worst) or 'harm'}, which would do about {helm.risk(worst):.0f}"
        )
    if enemy is None:
        return "no enemy is in play, and it is a safe step"
    return next(_in_the_fight(world, choice, enemy, keeps_clear=bool(mission) or not ship.sheet.weapons))


def why_facing(book: Rulebook, world: World, ship: Ship, facing: int) -> str:
    """For a turn on the spot, or a high energy turn."""
    if (enemy := quarry(book, world, ship)) is None:
        return "no enemy is in play"
    choice = _Choice(book, ship, ship.flight._replace(facing=facing), [ship.flight])
    return next(_in_the_fight(world, choice, enemy, keeps_clear=False))


def _in_the_fight(world: World, choice: _Choice, enemy: Ship, keeps_clear: bool) -> Iterator[str]:
    book, ship, chosen = choice.book, choice.ship, choice.chosen
    distance = choice.range(chosen, enemy)
    armed = [mount for mount in ready_soon(book, world, ship) if armed_modes(book, ship, mount)]
    theirs = ready_soon(book, world, enemy)

    def bearing(flight: Flight) -> int:
        return sum(mount.covers(flight.hex.bearing(enemy.flight.hex, flight.facing)) for mount in armed)

    def faced(flight: Flight) -> int:
        return sum(mount.covers(enemy.flight.hex.bearing(flight.hex, enemy.flight.facing)) for mount in theirs)

    def off_bow(flight: Flight) -> int:
        angle = flight.hex.bearing(enemy.flight.hex, flight.facing) or 0
        return min(angle, 24 - angle)

    if missile := next(iter(wave_at(book, world, ship)), None):
        yield from choice.shielding(missile)
        if choice.beats_some(lambda flight: choice.range(flight, missile)):
            yield f"it draws away from {missile.name}, to range {choice.range(chosen, missile)}"
    if theirs and (body := blocker(chosen.place, enemy.place, book.map.bodies)) and (keeps_clear or not armed):
        yield f"it puts {body.label} between you and {enemy.name}"
    if distance <= FIGHTING_RANGE:
        if choice.beats_some(bearing):
            yield f"it brings {counted(bearing(chosen), 'armed weapon')} to bear on {enemy.name}, at range {distance}"
        if choice.beats_some(lambda flight: -faced(flight)):
            most = max(map(faced, choice.others))
            yield f"{faced(chosen) or 'none'} of the ready weapons of {enemy.name} will bear on you there, not {most}"
        yield from choice.shielding(enemy) if theirs else ()
    if chosen.level != ship.flight.level:
        gap = abs(chosen.level - enemy.flight.level)
        way = "narrows" if gap < abs(ship.flight.level - enemy.flight.level) else "widens"
        yield f"it {way} the gap in height to {enemy.name}, to {counted(gap, 'level')}, for range {distance}"
    if keeps_clear or stand_off_range(book, world, ship):
        yield f"it keeps {enemy.name} at a distance, range {distance}"
    if not armed and distance <= FIGHTING_RANGE:
        yield f"no weapon is ready, so it works for next turn's shot at {enemy.name}, from range {distance}"
    if choice.beats_some(lambda flight: -off_bow(flight)):
        yield f"it brings your bow towards {enemy.name}, at range {distance}"
    if distance < choice.range(ship.flight, enemy):
        yield f"it closes on {enemy.name}, to range {distance}"
    yield f"it sets up a better pass at {enemy.name}, now at range {distance}"
