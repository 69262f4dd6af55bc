"""Filling in the energy form: a list of wishes, each granted as far as the referee allows."""

from fractions import Fraction
from random import Random

from desktop.captains.impulse.estimates import quarry
from desktop.captains.impulse.missions import KeepClear, Voyage, mission_of
from desktop.captains.impulse.navigator import Passage, helm_for, plan_passage, prudent_speed
from desktop.captains.impulse.pilot import SAFE_RANGE
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.energy import best_speed, resulting_speed, review, speed_limit
from desktop.rules.impulse.form_lines import (
    HALF,
    MENDING_COST,
    MOST_OVERLOAD,
    form_lines,
    het_cost,
    life_support,
    photon_upkeep,
    specific_line,
    tube_line,
)
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.movement import breaks_down
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Form, Ship, Tube, World
from desktop.space.hexes import sides_facing
from ship_sheets.energy import NONE
from ship_sheets.systems import System

OVERLOAD_RANGE = 8
ALL = 999


class _Draft:
    """A form that is legal after every change."""

    def __init__(self, book: Rulebook, world: World, ship: Ship, voyage: Voyage | None) -> None:
        self.book, self.ship = book, ship
        self._world, self._voyage = world, voyage
        self.fastest = ALL
        self._lines = form_lines(book, ship)
        self._allowed = {line.id: line.allowed for line in self._lines}
        self.form: dict[str, Fraction] = {"life support": life_support(book, ship)}
        self.balance = review(book, ship, self.form, self._lines).balance

    def wish(self, line: str, amount: Fraction | int) -> None:
        """Raise a line to this amount, or as near it as is legal."""
        now = self.form.get(line, NONE)
        for each in reversed(self._allowed.get(line, ())):
            free = line in ("batteries", "turbos", "disengage", "fly straight")
            if now < each <= amount and (free or each - now <= self.balance):
                checked = review(self.book, self.ship, self.form | {line: each}, self._lines)
                if not checked.problems and self._can_steer(line, self.form | {line: each}):
                    self.form[line], self.balance = each, checked.balance
                    return

    def add(self, line: str, amount: Fraction | int) -> None:
        self.wish(line, self.form.get(line, NONE) + amount)

    def speed(self, speed: int) -> None:
        self.wish("movement", speed * self.ship.design.movement_cost)
        if self.form.get("movement", NONE) < speed * self.ship.design.movement_cost:
            self.wish("impulse", 1)

    def _can_steer(self, line: str, form: Form) -> bool:
        """No speed is worth a crash."""
        if line not in ("movement", "impulse", "turbos"):
            return True
        speed = resulting_speed(self.ship, form)
        helm = helm_for(self.book, self._world, self.ship, self._voyage, speed)
        return speed <= self.fastest and can_stay_clear(helm, self.ship.flight)


def allocate(book: Rulebook, world: World, ship: Ship, random: Random) -> Form:
    mission, enemy = mission_of(book, world, ship), quarry(book, world, ship)
    draft = _Draft(book, world, ship, mission if isinstance(mission, Voyage) else None)
    if isinstance(mission, Voyage):
        _set_out(draft, plan_passage(book, world, ship, mission), enemy)
    else:
        # A unit that runs is not bound for the enemy, so only the asteroids about it count.
        bound_for = enemy.place if enemy and ship.sheet.weapons and not mission else ship.place
        draft.fastest = prudent_speed(book, world, ship, bound_for) or ALL
    if isinstance(mission, KeepClear):
        chased = book.range(ship.place, mission.enemy.place) <= SAFE_RANGE
        _set_out(draft, Passage(min(draft.fastest, best_speed(book, ship), ALL if chased else 8)), enemy)
    if mission and not (enemy and ship.sheet.weapons):
        _defend(draft)
    elif enemy is None or not ship.sheet.weapons:
        _run(draft)
    elif ship.design.small_craft:
        _allocate_craft(draft, enemy, random)
    else:
        _allocate_ship(draft, enemy, random)
    return {line: amount for line, amount in draft.form.items() if amount}


def _set_out(draft: _Draft, passage: Passage, enemy: Ship | None) -> None:
    """The mission has the first call on energy, after shields if the enemy is near and time allows."""
    draft.fastest = passage.speed
    if passage.urgent:
        draft.wish("batteries", ALL)
    elif enemy and enemy.active and draft.book.range(draft.ship.place, enemy.place) <= SAFE_RANGE + passage.speed:
        draft.wish("shields", ALL)
    draft.speed(passage.speed)
    if passage.disengage:
        draft.wish("disengage", 1)


def _defend(draft: _Draft) -> None:
    for line in ("shields", "ecm", "general"):
        draft.wish(line, ALL)


def _run(draft: _Draft) -> None:
    ship = draft.ship
    draft.speed(best_speed(draft.book, ship))
    draft.wish("turbos", 1)
    # A craft built without weapons has some other errand, and stays.
    if ship.design.weapons:
        draft.wish("disengage", 1)
    for line in ("shields", "ecm", "erratic", "general"):
        draft.wish(line, ALL)


def _is_astern(other: Ship, ship: Ship) -> bool:
    return 7 <= (bearing_of(other, ship) or 0) <= 17


def _allocate_craft(draft: _Draft, enemy: Ship, random: Random) -> None:
    ship = draft.ship
    distance, top = draft.book.range(ship.place, enemy.place), speed_limit(ship)
    running = _is_astern(ship, enemy) and distance > 10
    if not enemy.active:
        draft.speed(min(top, 8))
        return
    if distance > top + (0 if running else enemy.paid_speed) + random.randint(2, 6):
        draft.speed(top)
        draft.wish("turbos", 1)
        draft.wish("erratic", ALL)
    if not draft.form.get("turbos") or draft.book.fire_under_turbos:
        draft.wish("capacitor", ALL)
        draft.speed(min(top, 6))
        draft.wish("eccm", max(1, min(3, enemy.ecm + random.randint(-1, 1))))
        if distance <= 6 and _is_astern(enemy, ship) and not breaks_down(ship, 6) and random.random() < 0.6:
            draft.wish("het", het_cost(ship))
        draft.speed(random.randint(min(top, 9), min(top, 12)))
    # Four points over the enemy's ECCM add 2 to its dice, and one point adds 1.
    draft.wish("ecm", enemy.eccm + (4 if draft.balance >= enemy.eccm + 4 else 1))
    draft.add("eccm", random.randint(0, 2))
    draft.speed(top)
    draft.wish("ecm", ALL)


def _allocate_ship(draft: _Draft, enemy: Ship, random: Random) -> None:
    book, ship = draft.book, draft.ship
    distance = book.range(ship.place, enemy.place)
    closing = 12 + (0 if _is_astern(ship, enemy) else enemy.speed) - 8 * _is_astern(enemy, ship)
    fight_now = enemy.active and distance - closing <= OVERLOAD_RANGE - 3
    if fight_now:
        draft.wish("batteries", ALL)
    draft.wish("fire control", 1)
    draft.wish("shields", ALL)
    draft.speed(4)
    draft.wish("capacitor", 4)
    overloads = {}
    for mount in ship.sheet.weapons:
        weapon, tube = book.weapon(mount), ship.secrets.tubes.get(mount.id, Tube())
        if weapon.family == "photon":
            draft.wish(tube_line(mount), photon_upkeep(weapon, tube))
            if fight_now and tube.turns_armed:
                overloads[tube_line(mount)] = Fraction(MOST_OVERLOAD, 2)
        elif weapon.family == "disruptor" and enemy.active and distance - closing <= 22:
            draft.wish(tube_line(mount), weapon.energy)
            if fight_now:
                overloads[tube_line(mount)] = weapon.energy
    draft.wish("capacitor", ALL)
    draft.speed(random.randint(8, 12))
    if fight_now:
        draft.wish("eccm", min(3, enemy.ecm + random.randint(0, 1)))
        for line, amount in overloads.items():
            if draft.form.get(line):
                draft.add(line, amount)
        draft.wish("ecm", enemy.eccm + random.randint(0, 1))
        for line in overloads:
            if draft.form.get(line):
                draft.wish(line, ALL)
    else:
        draft.wish("recharge", ALL)
    draft.speed(random.randint(12, 16) if fight_now else random.randint(18, 24))
    damaged = sum(ship.sheet.damage.shields)
    draft.wish("damage control", MENDING_COST * min(damaged, draft.balance // MENDING_COST, _most_mends(ship)))
    draft.wish(specific_line(sides_facing(bearing_of(enemy, ship) or 0)[0]), ALL)
    draft.wish("general", ALL)
    _return_unused_batteries(draft)


def _most_mends(ship: Ship) -> int:
    return ship.sheet.rating(System.DAMAGE_CONTROL) // MENDING_COST


def _return_unused_batteries(draft: _Draft) -> None:
    drawn = draft.form.get("batteries", NONE)
    draft.form["batteries"] = drawn - min(drawn, draft.balance // HALF * HALF)
