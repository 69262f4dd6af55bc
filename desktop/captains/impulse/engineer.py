"""Filling in the energy form: the errand comes first, and then the plan for the fight."""

from random import Random

from desktop.captains.impulse.doctrine import plan_well
from desktop.captains.impulse.draft import ALL, Draft
from desktop.captains.impulse.estimates import (
    CARRIER_RANGE,
    air_wing,
    is_spent,
    quarry,
)
from desktop.captains.impulse.missions import KeepClear, Voyage, mission_of
from desktop.captains.impulse.navigator import Passage, plan_passage, prudent_speed
from desktop.captains.impulse.outlook import SAFE_RANGE
from desktop.captains.impulse.plans import Planning, pay_for
from desktop.rules.impulse.energy import best_speed
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Form, Ship, World

# Slow enough for fighters to get ahead of their carrier, and to land on it again.
CARRIER_SPEED = 8


def allocate(book: Rulebook, world: World, ship: Ship, random: Random, planning: Planning = plan_well) -> Form:
    mission, enemy = mission_of(book, world, ship), quarry(book, world, ship)
    draft = Draft(book, world, ship, mission if isinstance(mission, Voyage) else None)
    if isinstance(mission, Voyage):
        _set_out(draft, plan_passage(book, world, ship, mission), enemy)
    else:
        # A unit that runs is not bound for the enemy, so only the asteroids about it count.
        bound_for = enemy.place if enemy and ship.sheet.weapons and not mission else ship.place
        draft.fastest = prudent_speed(book, world, ship, bound_for) or ALL
        if enemy and _tends_wing(book, world, ship, enemy):
            draft.fastest = min(draft.fastest, CARRIER_SPEED)
    if isinstance(mission, KeepClear):
        chased = book.range(ship.place, mission.enemy.place) <= SAFE_RANGE
        _set_out(draft, Passage(min(draft.fastest, best_speed(book, ship), ALL if chased else 8)), enemy)
    if mission and not (enemy and ship.sheet.weapons):
        _defend(draft)
    elif enemy is None or not ship.sheet.weapons:
        _run(draft)
    else:
        pay_for(draft, planning(draft, enemy, random), enemy)
    draft.wish("reserve shields", 1)
    return draft.written


def _tends_wing(book: Rulebook, world: World, ship: Ship, enemy: Ship) -> bool:
    """A carrier goes slowly while the enemy is far off, or fighters are coming home."""
    wing = air_wing(world, ship)
    homing = any(craft.active and (craft.secrets.landing_on == ship.id or is_spent(book, craft)) for craft in wing)
    return homing or bool(wing and book.range(ship.place, enemy.place) > CARRIER_RANGE)


def _set_out(draft: Draft, passage: Passage, enemy: Ship | None) -> None:
    """The mission has the first call on energy, after shields if the enemy is near and time allows."""
    draft.fastest = passage.speed
    if passage.urgent:
        draft.wish("batteries", ALL)
    elif enemy and enemy.active and draft.book.range(draft.ship.place, enemy.place) <= SAFE_RANGE + passage.speed:
        draft.wish("shields", ALL)
    draft.speed(passage.speed)
    if passage.disengage:
        draft.wish("disengage", 1)


def _defend(draft: Draft) -> None:
    for line in ("shields", "ecm", "general"):
        draft.wish(line, ALL)


def _run(draft: Draft) -> None:
    ship = draft.ship
    draft.speed(best_speed(draft.book, ship))
    draft.wish("turbos", 1)
    # A craft built without weapons has some other errand, and stays.
    if ship.design.weapons:
        draft.wish("disengage", 1)
    for line in ("shields", "ecm", "erratic", "general"):
        draft.wish(line, ALL)
