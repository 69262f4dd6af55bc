"""Forces that fit a rule set, for a war whose rules or number of factions have changed."""

from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement
from statistics import median_low
from typing import Any

from desktop.campaign.depot import Depot
from desktop.campaign.plan import Plan
from desktop.errors import Refusal
from desktop.play.drafts import SIDE_NAMES
from desktop.play.plan_editing import (
    enlisted,
    homes_in,
    new_faction,
    new_ship,
    with_faction,
    with_sector,
    without_faction,
)
from desktop.scenario.maps import Map

_STARTING_SHIPS = 3
_MOST_CLASSES = 12
_FAR_OFF = 1.5
# The figures that are in points, and the most that they can be.
_SUMS, _MOST_SCALED = ("trade", "officer_price", "troop_price"), 1000
# Each of two factions has about half of the income before a shot is fired.
_SHARE_FOR_TWO = 75


def refitted(plan: Plan, depot: Depot) -> Plan:
    """Every faction keeps its name, and gets a fleet of the depot's designs. Funds make up for a cheaper fleet."""
    plan = replace(
        plan,
        factions=tuple(replace(each, ships=(), may_buy=(), description="") for each in plan.factions),
        must_keep=(),
    )
    usual = median_low(depot.class_of(design).price for design in _warships(depot))
    for index in range(len(plan.factions)):
        plan = _outfitted(plan, depot, index, _STARTING_SHIPS * usual, usual)
    return _repriced(plan, usual)


def _repriced(plan: Plan, usual: int) -> Plan:
    """A home should pay for about one ship a turn. Where ships cost far more or less, every sum is scaled to suit."""
    homes = [system.income for system in plan.sector.systems if system.home] if plan.sector else []
    if not (plan.sector and usual and any(homes)) or 1 / _FAR_OFF < (scale := usual / max(homes)) < _FAR_OFF:
        return plan

    def scaled(points: int) -> int:
        return points and min(_MOST_SCALED, max(1, round(points * scale)))

    systems = tuple(replace(system, income=scaled(system.income)) for system in plan.sector.systems)
    sums: dict[str, Any] = {name: scaled(getattr(plan.figures, name)) for name in _SUMS}
    return replace(plan, sector=replace(plan.sector, systems=systems), figures=replace(plan.figures, **sums))


def with_another_faction(plan: Plan, depot: Depot) -> Plan:
    """Its fleet and funds together are worth what the first faction's are."""
    first, index = plan.factions[0], len(plan.factions)
    worth = sum(depot.class_of(ship.design).price for ship in first.ships if ship.design in depot.designs)
    plan = replace(plan, factions=(*plan.factions, new_faction(plan, SIDE_NAMES[index:] + SIDE_NAMES)))
    return _outfitted(plan, depot, index, worth, first.treasury)


def on_sector(plan: Plan, depot: Depot, sector: Map) -> Plan:
    """The war on another sector, with a faction for each of its homes. Every ship starts at home."""
    if len(plan.factions) > homes_in(sector) == 2:
        plan = replace(plan, winning_share=max(plan.winning_share, _SHARE_FOR_TWO))
    while len(plan.factions) > homes_in(sector):
        plan = without_faction(plan, len(plan.factions) - 1)
    while len(plan.factions) < homes_in(sector):
        plan = with_another_faction(plan, depot)
    return with_sector(with_sector(plan, replace(sector, systems=(), lanes=())), sector)


def _warships(depot: Depot) -> list[str]:
    if not (found := [design for design in depot.designs if depot.class_of(design).role == "warship"]):
        raise Refusal("The library has no warship that these rules and tables can play.")
    return found


def _outfitted(plan: Plan, depot: Depot, index: int, worth: int, funds: int) -> Plan:
    """From the navy that the other factions use least, or from every design if no navy has two warships."""
    warships, fleet_of = _warships(depot), {name: design.fleet for name, design in depot.designs.items()}
    navies = [fleet for fleet, count in Counter(map(fleet_of.get, warships)).items() if fleet and count > 1]
    used = Counter(fleet_of.get(ship.design) for faction in plan.factions for ship in faction.ships[:1])
    navy = min(navies, key=used.__getitem__, default=None)
    sold = [name for name in depot.designs if navy in (None, fleet_of[name]) or depot.class_of(name).role == "merchant"]
    prices = {name: depot.class_of(name).price for name in sold if name in warships}
    classes = sorted(prices, key=lambda name: abs(prices[name] * _STARTING_SHIPS - worth))[:_MOST_CLASSES]

    def short(fleet: tuple[str, ...]) -> int:
        return worth - sum(map(prices.__getitem__, fleet))

    def oddness(fleet: tuple[str, ...]) -> float:
        """Three ships of different classes show a navy best."""
        return abs(len(fleet) - _STARTING_SHIPS) + (len(fleet) - len(set(fleet))) / 2

    fleets = (each for size in range(1, 2 * _STARTING_SHIPS) for each in combinations_with_replacement(classes, size))
    chosen = min(fleets, key=lambda fleet: (short(fleet) < 0, abs(short(fleet)) + worth // 8 * oddness(fleet)))
    plan = with_faction(plan, index, may_buy=tuple(sold), treasury=max(0, funds + short(chosen)))
    for design in sorted(chosen, key=prices.__getitem__, reverse=True):
        plan = enlisted(plan, index, new_ship(plan, index, depot, design))
    return plan
