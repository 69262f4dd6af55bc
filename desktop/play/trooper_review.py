"""What the shipyard says of a character: what is probably unmeant, and its chances with each weapon."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import cache

from desktop.play.craft_review import Chances
from desktop.play.design_review import points_doubt
from desktop.play.papers.boarding import fire_chance, melee_chance
from desktop.rules.boarding.attacks import band_of
from desktop.rules.boarding.odds import harms, odds_of
from desktop.rules.boarding.rulebook import Rulebook
from desktop.scenario.validation import Problem
from ship_sheets.personal.gear import ATTACKS, BARE, NEVER, Armour, PersonalWeapon
from ship_sheets.personal.points import estimate_points
from ship_sheets.personal.trooper import Trooper

# In metres: few decks are longer.
FARTHEST = 60


def lists_species(book: Rulebook, trooper: Trooper) -> bool:
    return trooper.species.strip().casefold() in book.species


def review(book: Rulebook, trooper: Trooper) -> list[Problem]:
    """The rules can play any character that can be made, so these are all warnings."""
    return [Problem(doubt, warning=True) for doubt in _doubts(book, trooper)]


def _doubts(book: Rulebook, trooper: Trooper) -> Iterator[str]:
    armour, guns = trooper.armour, any(weapon.ranged for weapon in trooper.weapons)
    protects = any(armour.against(attack) != BARE for attack in ATTACKS)
    for doubtful, words in (
        (not trooper.name.strip(), "It has no name."),
        (not lists_species(book, trooper), f"These tables have no species “{trooper.species}”, so it goes by “other”."),
        (not trooper.weapons, "It has no weapons, and can only fight unarmed."),
        (guns and not trooper.gun_expertise, "It has something to fire, and no gun expertise."),
        (protects and not armour.covers and trooper.body != "solid", f"{armour.name} covers nothing."),
    ):
        if doubtful:
            yield words
    yield from (f"{w.name} penetrates nothing, not even skin." for w in trooper.weapons if min(w.penetration) == NEVER)
    yield from points_doubt(trooper.points, estimate_points(trooper))


def capability_sum(book: Rulebook, trooper: Trooper) -> str:
    armsman, other = book.species.get(trooper.species.strip().casefold(), book.species["other"])
    traits, percent = " + ".join(map(str, astuple(trooper.traits))), armsman if trooper.armsman else other
    return (
        f"{percent}% of ({trooper.melee_expertise} + 2/5 × ({traits}) + 2) is {book.capability(trooper)}. "
        "It is added to the d20 that decides who strikes first."
    )


def chances(book: Rulebook, trooper: Trooper, stance: str, armour: Armour) -> list[Chances]:
    """For each weapon, by whole metres, against an untrained humanoid who stands still in the open.

    The first is for one roll to hit, and the second that any of its shots wounds.
    """
    return [_chances(book, trooper, weapon, stance, armour) for weapon in trooper.weapons or (book.unarmed,)]


def _chances(book: Rulebook, trooper: Trooper, weapon: PersonalWeapon, stance: str, armour: Armour) -> Chances:
    results = harms(book.anatomy, weapon, "humanoid", armour, None)

    @cache
    def wounds(percent: int) -> float:
        return float(odds_of(book.anatomy, results, percent, weapon.shots, left=1).any_wound)

    percents = [melee_chance(book, trooper)]
    if weapon.ranged:
        metres = range(1, min(FARTHEST, weapon.ranges[-1]) + 1)
        percents = [fire_chance(book, trooper, stance, band_of(weapon, each)) for each in metres]
    return Chances(weapon.name, [percent / 100 for percent in percents], list(map(wounds, percents)))
