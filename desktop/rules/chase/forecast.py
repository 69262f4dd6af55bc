"""The odds of a round that is yet to be played, with actions and reactions counted in the referee's order.

They are exact for the declarations given, as long as no earlier shot of the round has done damage. A reaction that
is left to be asked about, as an enemy's all seem to be, is taken to be used.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from desktop.battle.copying import replace
from desktop.rules.chase import codes, odds
from desktop.rules.chase.crew import Station, declaring, reacting, shield_operator, stations
from desktop.rules.chase.dogfights import dogfights, with_range
from desktop.rules.chase.fire import can_angle_shields, can_evade, shots_in
from desktop.rules.chase.orders import EvadeDecision, ShieldDecision
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.speed import course_towards, opposed, range_after, unopposed_course
from desktop.rules.chase.world import MOST_SHOTS, Attack, Declaration, Habit, Ship, World
from desktop.scenario.scenario import Band
from ship_sheets.dice_code import NO_DICE, DiceCode


@dataclass(frozen=True)
class Forecast:
    """One shot, with both ships as they will stand when gunnery is rolled."""

    book: Rulebook
    attack: Attack
    segment: int
    ship: Ship
    target: Ship
    # The target's evasion, if that is still to be rolled, and the chance that its shields are angled.
    dodge: DiceCode = NO_DICE
    angled: Fraction = Fraction(0)

    @property
    def station(self) -> Station:
        return stations(self.ship.craft)[self.attack.gun]

    @property
    def gunnery(self) -> DiceCode:
        return codes.gunnery_pool(self.ship, self.station)

    @cached_property
    def odds(self) -> odds.ShotOdds:
        ship, target, band = self.ship, self.target, self.attack.range
        return odds.attack_odds(self.book, ship, self.station, target, band, self.dodge, target.evasion, self.angled)


def declared(world: World, declarations: Mapping[str, Declaration]) -> World:
    ships = {unit: declaring(world.ships[unit], declaration) for unit, declaration in declarations.items()}
    return replace(world, ships={**world.ships, **ships})


def range_chances(book: Rulebook, world: World, unit: str, enemy: str) -> dict[Band | None, Fraction]:
    """Where the speed segment may leave two ships. None is past long range."""
    courses = {unit: course_towards(world, unit, enemy), enemy: course_towards(world, enemy, unit)}
    ways = [(unopposed_course(*courses.values()), Fraction(1))]
    if opposed(*courses.values()):
        race = odds.speed_odds(world.ships[unit], world.ships[enemy])
        ways = [("hold", race.tie), (courses[unit], race.win), (courses[enemy], race.lose)]
    chances: dict[Band | None, Fraction] = {}
    for course, chance in (way for way in ways if way[1]):
        band = range_after(book.scenario, world, courses, course)
        chances[band] = chances.get(band, 0) + chance
    return chances


def at_likeliest_ranges(book: Rulebook, world: World, unit: str, band: Band | None = None) -> World:
    """A ship's dogfight alone, at the likeliest ranges short of escape, or with the ship's own all at `band`."""
    fight = next(fight for fight in dogfights(world) if unit in (fight.lone, *fight.enemies))
    after = replace(world, pairings=tuple(p for p in world.pairings if fight.lone in (p.one, p.other)))
    for enemy in fight.enemies:
        chances = range_chances(book, world, fight.lone, enemy)
        likeliest = max(filter(None, chances), key=chances.__getitem__, default=None)
        if unit in (fight.lone, enemy):
            likeliest = band or likeliest or "long"
        after = with_range(after, fight.lone, enemy, likeliest)
    return after


def shot_forecasts(book: Rulebook, world: World, unit: str) -> list[Forecast]:
    """For each shot that a ship has declared, in that order, all at enemies still in range.

    For a capital ship, it is the first broadside.
    """
    ships = {name: replace(ship, evasion=0) for name, ship in world.ships.items()}
    own, found = ships[unit], {}
    for segment in range(1, MOST_SHOTS + 1):
        attacks = _attacks(world, segment)
        fired = {forecast.attack: forecast for forecast in _segment(book, ships, _made(ships, attacks), segment)}
        for attack in (attack for attack in attacks if attack.unit == unit):
            lapsed = Forecast(book, attack, segment, ships[unit], ships[attack.target])
            found[segment, attack.gun] = fired.get(attack, lapsed)
    forecasts, taken = [], Counter[int]()
    for shot in own.declaration.shots if own.declaration else ():
        taken[gunner := stations(own.craft)[shot.gun].gunner] += 1
        forecasts.append(found[1 if own.capital else taken[gunner], shot.gun])
    return forecasts


def later_forecasts(book: Rulebook, world: World, first: int = 1) -> Iterator[list[Forecast]]:
    """Every ship's shots, a fire segment at a time from the `first`."""
    ships = {name: replace(ship, evasion=0) if ship.evasion else ship for name, ship in world.ships.items()}
    for segment in range(first, MOST_SHOTS + 1):
        if not (attacks := _attacks(world, segment)):
            return
        yield _segment(book, ships, _made(ships, attacks), segment)


def _attacks(world: World, segment: int) -> list[Attack]:
    aimed = ((ship, shot, world.opponents(ship.id).get(shot.target)) for ship, shot in shots_in(world, segment))
    return [Attack(ship.id, shot.gun, shot.target, band) for ship, shot, band in aimed if band]


def _made(ships: dict[str, Ship], attacks: list[Attack]) -> list[Attack]:
    return [a for a in attacks if not codes.why_no_fire(ships[a.unit], stations(ships[a.unit].craft)[a.gun], a.range)]


def reaction_forecasts(
    book: Rulebook, world: World, asked: EvadeDecision | ShieldDecision, use: bool
) -> list[Forecast]:
    """The shots that a reaction is against, if it is used or if it is not."""
    forecasts = next(forecasts_after(book, world, asked, use))
    if isinstance(asked, EvadeDecision):
        return [forecast for forecast in forecasts if forecast.attack.target == asked.unit]
    return [forecasts[asked.attack]]


def forecasts_after(
    book: Rulebook, world: World, asked: EvadeDecision | ShieldDecision, use: bool
) -> Iterator[list[Forecast]]:
    """Every ship's shots in this fire segment and each later one, if a reaction is used now or if it is not."""
    ships, ship, attacks = dict(world.ships), world.ships[asked.unit], list(world.attacks)
    habit: Habit = "always" if use else "never"
    targets, segment = list(dict.fromkeys(attack.target for attack in attacks)), world.time.impulse
    if isinstance(asked, EvadeDecision):
        ships[ship.id] = replace(ship, reactions=replace(ship.reactions, evade=habit))
        yield _segment(book, ships, attacks, segment, targets.index(ship.id))
    else:
        ships[ship.id] = replace(ship, reactions=replace(ship.reactions, shields=habit))
        yield _segment(book, ships, attacks, segment, len(targets), asked.attack)
    ships[ship.id] = replace(ships[ship.id], reactions=ship.reactions)
    yield from later_forecasts(book, replace(world, ships=ships), segment + 1)


def _segment(
    book: Rulebook, ships: dict[str, Ship], attacks: list[Attack], segment: int, evaded: int = 0, angled: int = 0
) -> list[Forecast]:
    """Counts the segment's reactions into `ships`, past the evasions and shield rolls that are already made."""
    dodges = {}
    for unit in list(dict.fromkeys(attack.target for attack in attacks))[evaded:]:
        ship = ships[unit]
        piloting = ship.reactions.evade != "never" and can_evade(ship)
        ships[unit] = reacting(ship, ship.craft.pilot) if piloting else ship
        dodges[unit] = codes.evasion_pool(ships[unit], piloting)
    shields = [Fraction(attack.shielded) for attack in attacks[:angled]]
    for attack in attacks[angled:]:
        ship = ships[attack.target]
        tries = ship.reactions.shields != "never" and can_angle_shields(book, ship, attack.range)
        shields.append(odds.shield_chance(book, ship, attack.range) * tries)
        ships[ship.id] = reacting(ship, shield_operator(ship)) if tries else ship
    return [
        Forecast(book, each, segment, ships[each.unit], ships[each.target], dodges.get(each.target, NO_DICE), chance)
        for each, chance in zip(attacks, shields, strict=True)
    ]
