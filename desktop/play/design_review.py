"""What the shipyard says of an impulse design: its faults, what is probably unmeant, and its firepower."""

from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import pairwise

from desktop.rules.impulse.deployment import design_problems
from desktop.rules.impulse.points import POWER, best_speed, estimate, expected_damage
from desktop.rules.impulse.rulebook import Rulebook
from desktop.scenario.validation import Problem
from ship_sheets.arcs import BEARINGS
from ship_sheets.design import Design
from ship_sheets.energy import NONE, write_energy
from ship_sheets.systems import CONTROL, System

# How far the points may be from the estimate before it is worth a word.
_POINTS_LEEWAY = 0.25


def sentence(words: object) -> str:
    text = str(words)
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def review(book: Rulebook, design: Design) -> list[Problem]:
    """Faults, which keep a design out of play, and then warnings."""
    faults = [Problem(sentence(fault)) for fault in design_problems(book, design)]
    # Running costs cannot be looked up for a design that the tables do not fit.
    doubts = (*_doubts(design), *(() if faults else _costs(book, design)))
    return faults + [Problem(doubt, warning=True) for doubt in doubts]


def _doubts(design: Design) -> Iterator[str]:
    count, small = design.count, design.small_craft
    sensor, scanner, repair = (design.tracks.get(t, ()) for t in (System.SENSOR, System.SCANNER, System.DAMAGE_CONTROL))
    backwards = any(a < b for track in (sensor, scanner[::-1], repair) for a, b in pairwise(track))
    for doubtful, words in (
        (not design.name.strip(), "It has no name."),
        (not small and not any(map(count, CONTROL)), "It has no control box, such as a bridge."),
        (small and not count(System.CREW), "It has no crew."),
        (not count(System.EXCESS), "It has no excess damage box, so the first such hit destroys it."),
        (not any(sensor[:1]), "It has no sensor rating, so it never locks on."),
        (backwards, "A track gets better as it is damaged. List the best rating first."),
        (not small and not any(design.shields), "It has no shields."),
        (any(design.shields) and not all(design.shields), "One of its shields has no boxes."),
        (design.top_speed and not best_speed(design), "Its engines cannot move it. A base has a top speed of 0."),
        (count(System.TURBO) and design.turbo_speed < best_speed(design), "Its turbos would slow it down."),
        (design.bays > max(1, count(System.SHUTTLE)), "It has more bays than shuttle bay boxes."),
        (design.dogfight_rating and design.kind != "fighter", "Only a fighter uses its dogfight rating."),
    ):
        if doubtful:
            yield words


def _costs(book: Rulebook, design: Design) -> Iterator[str]:
    made, running, arming = power(design), running_cost(book, design), arming_cost(book, design)
    if made < running:
        yield f"It makes {made} energy, and needs {write_energy(running)} before it moves or fires."
    elif made < running + arming:
        yield f"It makes {made} energy, and needs {write_energy(running + arming)} to arm every weapon at rest."
    yield from points_doubt(design.points, estimate(book, design).points)


def points_doubt(points: int, worth: int) -> Iterator[str]:
    if abs(points - worth) > max(1, _POINTS_LEEWAY * worth):
        yield f"It costs {points} points, and the estimate is {worth}."


def power(design: Design) -> int:
    return sum(map(design.count, POWER))


def running_cost(book: Rulebook, design: Design) -> Fraction:
    """Life support, fire control and full shields."""
    shields = book.shield_costs(design)[0] if any(design.shields) else NONE
    return book.life_support(design) + (not design.small_craft) + shields


def arming_cost(book: Rulebook, design: Design) -> Fraction:
    return sum((book.weapon(mount).energy for mount in design.weapons), NONE)


def fighting_speed(book: Rulebook, design: Design) -> int | None:
    """The speed that is left with everything running and armed; None for a design that cannot be played."""
    if any(design_problems(book, design)):
        return None
    spare = power(design) - running_cost(book, design) - arming_cost(book, design)
    return max(0, min(best_speed(design), int(spare / design.movement_cost)))


def volley(book: Rulebook, design: Design, distance: int, bearing: int, overloads: bool) -> float:
    """The mean damage of all the direct fire that bears."""
    return _best_volley(book, design, distance, [_bearing_on(book, design, bearing)], overloads)


def _bearing_on(book: Rulebook, design: Design, bearing: int) -> tuple[str, ...]:
    return tuple(mount.weapon for mount in design.weapons if mount.weapon in book.weapons and mount.covers(bearing))


def _best_volley(
    book: Rulebook, design: Design, distance: int, volleys: Collection[tuple[str, ...]], overloads: bool
) -> float:
    scanner, kinds = design.tracks.get(System.SCANNER, (0,))[0], {kind for each in volleys for kind in each}
    damage = {kind: expected_damage(book.weapons[kind], distance, overloads, scanner) for kind in kinds}
    return float(max(sum(damage[kind] * count for kind, count in Counter(each).items()) for each in volleys))


def damage_by_range(book: Rulebook, design: Design, farthest: int, overloads: bool) -> list[float]:
    """From range 0 on, at whichever bearing is best for each. A line between two arcs is in both."""
    volleys = {_bearing_on(book, design, bearing) for bearing in range(BEARINGS)}
    return [_best_volley(book, design, at, volleys, overloads) for at in range(farthest + 1)]


def damage_by_bearing(book: Rulebook, design: Design, distance: int, overloads: bool) -> list[float]:
    """In each of twelve wedges, clockwise from the bow."""
    return [volley(book, design, distance, bearing, overloads) for bearing in range(1, BEARINGS, 2)]
