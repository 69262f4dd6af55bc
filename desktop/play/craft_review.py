"""What the shipyard says of a D6 craft: who can play it, what is probably unmeant, and its chances with each weapon."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from desktop.database.library import Library
from desktop.play.design_review import points_doubt, sentence
from desktop.rules.chase import deployment as chase_deployment
from desktop.rules.chase import rulebook as chase_rulebook
from desktop.rules.chase import world as chase_world
from desktop.rules.chase.crew import stations
from desktop.rules.chase.odds import shot_odds
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import deployment, gunnery, preview
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.validation import Problem
from desktop.space.grid import Grid
from desktop.space.plane import Pose
from ship_sheets.craft import Craft
from ship_sheets.craft_points import estimate_points

CRAFT_RULES = {"dogfight": deployment.craft_problems, "chase": chase_deployment.craft_problems}
_CRUISING = 2


class CraftBooks:
    """The stock tables of both D6 rule sets."""

    def __init__(self, library: Library) -> None:
        self.tables = {rules: library.tables(rules) for rules in CRAFT_RULES}
        plane = Map(grid=Grid("square"), floating=True)
        setups = {rules: Setup(Scenario("", "", rules, plane, (), 1), {}, self.tables[rules]) for rules in CRAFT_RULES}
        self.dogfight, self.chase = Rulebook(setups["dogfight"]), chase_rulebook.Rulebook(setups["chase"])


def why_not(rules: str, craft: Craft) -> str:
    """Why a rule set cannot play a craft; empty if it can."""
    return " ".join(map(sentence, CRAFT_RULES[rules](craft)))


def playable_by(craft: Craft) -> list[str]:
    return [rules for rules in CRAFT_RULES if not why_not(rules, craft)]


def verdicts(craft: Craft) -> list[str]:
    reasons = {rules.capitalize(): why_not(rules, craft) for rules in CRAFT_RULES}
    return [f"✕ {name}: {reason}" if reason else f"✓ {name}: It can be played." for name, reason in reasons.items()]


def review(craft: Craft) -> list[Problem]:
    """Faults in each edition that it is meant for, and then warnings."""
    meant = {"dogfight": craft.space is not None, "chase": craft.speed is not None}
    faults = [f"For a {rules}: {why}" for rules in CRAFT_RULES if meant[rules] and (why := why_not(rules, craft))]
    faults += ["It is of neither edition, so no rule set can play it."] * (not any(meant.values()))
    return [*map(Problem, faults), *(Problem(doubt, warning=True) for doubt in _doubts(craft))]


def _doubts(craft: Craft) -> Iterator[str]:
    turrets = any("turret" in weapon.arcs for weapon in craft.weapons)
    for doubtful, words in (
        (not craft.name.strip(), "It has no name."),
        (not craft.hull, "It has no hull dice, so every hit tells."),
        (craft.space == 0, "With Space 0 it cannot move in a dogfight."),
        (turrets and len(craft.characters) == 1, "It has a turret, and nobody but the pilot to fire it."),
    ):
        if doubtful:
            yield words
    yield from points_doubt(craft.points, estimate_points(craft))
    yield from (f"{weapon.name} does no damage." for weapon in craft.weapons if not weapon.damage)


class Chances(NamedTuple):
    """Of one shot, at each range from 1 in a dogfight, or at short, medium and long in a chase."""

    name: str
    hit: list[float]
    # That it hits and has any effect.
    damage: list[float]


def chances(books: CraftBooks, rules: str, craft: Craft, target: Craft, evades: bool) -> list[Chances]:
    """For each weapon. The target's shields are down; if it `evades`, its pilot reacts to the shot."""
    by_range = _in_a_dogfight if rules == "dogfight" else _in_a_chase
    found = []
    for number, weapon in enumerate(craft.weapons, 1):
        if not weapon.fires:
            continue
        pairs = list(by_range(books, craft, str(number), target, evades))
        found.append(Chances(weapon.name, [float(hit) for hit, _ in pairs], [float(harm) for _, harm in pairs]))
    return found


def best_of(name: str, weapons: list[Chances]) -> Chances:
    """At each range, whichever weapon is likeliest to do damage."""
    ranges = range(max((len(each.hit) for each in weapons), default=0))
    best = [max((each.damage[n], each.hit[n]) for each in weapons if n < len(each.hit)) for n in ranges]
    return Chances(name, [hit for _, hit in best], [harm for harm, _ in best])


def _in_a_dogfight(
    books: CraftBooks, craft: Craft, weapon: str, target: Craft, evades: bool
) -> Iterator[tuple[Fraction, Fraction]]:
    book, gun = books.dogfight, craft.guns.get(weapon) or craft.guns[f"{weapon}.1"]
    ship, other = (
        Ship("", "", "", each, Pose(0, 0), _CRUISING, book.full_distance(each, _CRUISING), Status.ACTIVE)
        for each in (craft, target)
    )
    hands = [n for n in range(len(craft.characters)) if n != craft.pilot] or [craft.pilot]
    gunner = max(hands, key=lambda n: craft.characters[n].gunnery.average)
    by_difficulty: dict[int, tuple[Fraction, Fraction]] = {}
    for distance in range(1, gun.weapon.range[-1] + 1) if gun.weapon.range else ():
        solution = gunnery.solve(book, ship, gun, gunner, replace(other, pose=Pose(0, -distance)))
        assert solution is not None
        if solution.difficulty not in by_difficulty:
            hit = gunnery.hit_chance_if_dodged(book, solution, gun, other) if evades else gunnery.hit_chance(solution)
            by_difficulty[solution.difficulty] = hit, hit * (1 - preview.damage_chances(book, solution, gun, other)[0])
        yield by_difficulty[solution.difficulty]


def _in_a_chase(
    books: CraftBooks, craft: Craft, weapon: str, target: Craft, evades: bool
) -> Iterator[tuple[Fraction, Fraction]]:
    ship, other = (chase_world.Ship("", "", "", each, Status.ACTIVE) for each in (craft, target))
    station = weapon if weapon in stations(craft) else f"{weapon}.1"
    for band in chase_world.BANDS:
        odds = shot_odds(books.chase, ship, station, other, band, evades, shields=False)
        yield odds.hit, odds.hit - odds.results["no effect"]
