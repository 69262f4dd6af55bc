"""What the shipyard says of a power ship: its faults, what is probably unmeant, where its power goes, its firepower."""

from collections.abc import Iterator

from desktop.play.design_review import sentence
from desktop.rules.power.allocation import MOST_POINTS
from desktop.rules.power.deployment import design_problems
from desktop.rules.power.rulebook import Rulebook
from desktop.rules.power.world import DIE
from desktop.scenario.validation import Problem
from ship_sheets.arcs import BEARINGS
from ship_sheets.power_ship import PowerShip, PowerWeapon


def review(book: Rulebook, ship: PowerShip) -> list[Problem]:
    """Faults, which keep a ship out of play, and then warnings."""
    faults = [Problem(sentence(fault)) for fault in design_problems(ship, book)]
    return faults + [Problem(doubt, warning=True) for doubt in _doubts(book, ship)]


def _doubts(book: Rulebook, ship: PowerShip) -> Iterator[str]:
    arming, speed = arming_cost(ship), ship.movement_for(ship.power)
    for doubtful, words in (
        (not ship.name.strip(), "It has no name."),
        (not ship.weapons, "It has no weapons."),
        (not any(ship.shields), "It has no shields."),
        (any(ship.shields) and not all(ship.shields), "One of its shields takes no points."),
        (not speed, f"It cannot move: one point takes {ship.power_to_move(1)} power, and it has {ship.power}."),
        (arming > ship.power, f"It has {ship.power} power, and needs {arming} to arm every weapon."),
    ):
        if doubtful:
            yield words
    for number, weapon in enumerate(ship.weapons, 1):
        name, chart = ship.weapon_label(number), book.charts.get(weapon.chart)
        if not weapon.beam and weapon.power > ship.power:
            yield f"{name} takes more power than the ship has, so it can never be armed."
        if chart and max(weapon.bonus) > chart.reach:
            yield f"{name} has a bonus out to {max(weapon.bonus)}, and chart {weapon.chart} reaches {chart.reach}."


def arming_cost(ship: PowerShip) -> int:
    return sum(weapon.power for weapon in ship.weapons)


def shielding_cost(ship: PowerShip, *shields: int) -> int:
    """To fill these of shields 1 to 6, or with none named all of them."""
    return sum(ship.power_to_shield(cap) for n, cap in enumerate(ship.shields, 1) if n in shields or not shields)


def speed_after(ship: PowerShip, spent: int) -> int | None:
    """The movement points that the rest of its power buys; None if it cannot spend so much."""
    return min(MOST_POINTS, ship.movement_for(ship.power - spent)) if spent <= ship.power else None


def power_plans(ship: PowerShip) -> list[tuple[str, int, int | None]]:
    """Some usual ways to spend its power: what for, how much, and the movement points left."""
    arming, forward = arming_cost(ship), shielding_cost(ship, 1, 2, 3)
    plans = (
        ("Running", 0),
        ("All weapons", arming),
        ("All shields", shielding_cost(ship)),
        ("Weapons, fore shields", arming + forward),
        ("Everything", arming + shielding_cost(ship)),
    )
    return [(name, spent, speed_after(ship, spent)) for name, spent in plans]


def volley(book: Rulebook, ship: PowerShip, distance: int, bearing: int, all_hit: bool) -> float:
    """The mean damage of all that bears. If power is short, it goes first to what does most for each point."""

    def mean(weapon: PowerWeapon, power: int) -> float:
        number = book.charts[weapon.chart].to_hit(distance)
        usable = power >= (1 if weapon.beam else weapon.power)
        return usable * weapon.damage_at(distance, power) * (bool(number) if all_hit else number / DIE)

    bear = [weapon for weapon in ship.weapons if weapon.chart in book.charts and weapon.covers(bearing)]
    total, left = 0.0, ship.power
    for weapon in sorted(bear, key=lambda each: -mean(each, each.power) / each.power):
        if damage := mean(weapon, power := min(left, weapon.power)):
            total, left = total + damage, left - power
    return total


def damage_by_range(book: Rulebook, ship: PowerShip, farthest: int, all_hit: bool) -> list[float]:
    """From range 0 on, at whichever bearing is best for each. A line between two arcs is in both."""
    distinct = {tuple(weapon.covers(bearing) for weapon in ship.weapons): bearing for bearing in range(BEARINGS)}
    within = min(farthest, reach(book, ship)) + 1
    best = [max(volley(book, ship, at, bearing, all_hit) for bearing in distinct.values()) for at in range(within)]
    return best + [0.0] * (farthest + 1 - within)


def damage_by_bearing(book: Rulebook, ship: PowerShip, distance: int, all_hit: bool) -> list[float]:
    """In each of twelve wedges, clockwise from the bow."""
    return [volley(book, ship, distance, bearing, all_hit) for bearing in range(1, BEARINGS, 2)]


def reach(book: Rulebook, ship: PowerShip) -> int:
    return max((book.charts[weapon.chart].reach for weapon in ship.weapons if weapon.chart in book.charts), default=0)
