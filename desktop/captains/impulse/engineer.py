"""Filling in the energy form: a list of wishes, each granted as far as the referee allows."""

from fractions import Fraction
from random import Random

from desktop.captains.impulse.estimates import (
    CARRIER_RANGE,
    air_wing,
    is_astern,
    is_spent,
    loaded_racks,
    quarry,
    stand_off_range,
)
from desktop.captains.impulse.missions import KeepClear, Voyage, marked_enemies, mission_of
from desktop.captains.impulse.navigator import Passage, helm_for, plan_passage, prudent_speed
from desktop.captains.impulse.pilot import SAFE_RANGE
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.energy import best_speed, resulting_speed, review
from desktop.rules.impulse.form_lines import (
    HALF,
    MENDING_COST,
    MOST_OVERLOAD,
    form_lines,
    het_cost,
    life_support,
    photon_upkeep,
    sensor_lines,
    sensors,
    specific_line,
    tube_line,
)
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.lending import lending_refusal
from desktop.rules.impulse.movement import breaks_down
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import Leg, braking_cost, speed_limit, speed_plot, with_plot
from desktop.rules.impulse.world import Flight, Form, Ship, Tube, World
from desktop.space.hexes import sides_facing
from ship_sheets.energy import NONE
from ship_sheets.systems import System

OVERLOAD_RANGE = 8
ALL = 999
# Slow enough for fighters to get ahead of their carrier, and to land on it again.
CARRIER_SPEED = 8


class _Draft:
    """A form that is legal after every change."""

    def __init__(self, book: Rulebook, world: World, ship: Ship, voyage: Voyage | None) -> None:
        self.book, self.ship = book, ship
        self.world, self._voyage = world, voyage
        self.fastest = ALL
        self._lines = form_lines(book, ship)
        self._allowed = {line.id: line.allowed for line in self._lines}
        self._free = {line.id for line in self._lines if line.kind != "energy"}
        self.form: dict[str, Fraction] = {"life support": life_support(book, ship)}
        self.balance = review(book, ship, self.form, self._lines).balance

    def wish(self, line: str, amount: Fraction | int) -> None:
        """Raise a line to this amount, or as near it as is legal."""
        now = self.form.get(line, NONE)
        for each in reversed(self._allowed.get(line, ())):
            if now < each <= amount and (line in self._free or each - now <= self.balance):
                checked = review(self.book, self.ship, self.form | {line: each}, self._lines)
                if not checked.problems and self._can_steer(line, self.form | {line: each}):
                    self.form[line], self.balance = each, checked.balance
                    return

    def add(self, line: str, amount: Fraction | int) -> None:
        self.wish(line, self.form.get(line, NONE) + amount)

    def rewrite(self, form: Form) -> None:
        """Take another form whole, if it is legal and can be steered."""
        checked = review(self.book, self.ship, form, self._lines)
        if not checked.problems and self._can_steer("movement", form):
            self.form, self.balance = dict(form), checked.balance

    def speed(self, speed: int) -> None:
        if not self.ship.has_form:
            self.wish("speed", speed)
            return
        if speed and bool(self.form.get("reverse")) != self.ship.flight.reverse:
            self.wish("braking", braking_cost(self.ship))
        self.wish("movement", speed * self.ship.design.movement_cost)
        if self.form.get("movement", NONE) < speed * self.ship.design.movement_cost:
            self.wish("impulse", 1)

    def _can_steer(self, line: str, form: Form) -> bool:
        """No speed is worth a crash."""
        if line not in ("movement", "impulse", "turbos", "speed"):
            return True
        speed = resulting_speed(self.ship, form)
        helm = helm_for(self.book, self.world, self.ship, self._voyage, speed)
        return speed <= self.fastest and can_stay_clear(helm, _starting(self.ship, bool(form.get("reverse"))))


def _starting(ship: Ship, reverse: bool) -> Flight:
    return ship.flight if reverse == ship.flight.reverse else ship.flight._replace(reverse=reverse, straight=0)


def allocate(book: Rulebook, world: World, ship: Ship, random: Random) -> Form:
    mission, enemy = mission_of(book, world, ship), quarry(book, world, ship)
    draft = _Draft(book, world, ship, mission if isinstance(mission, Voyage) else None)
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
    elif not ship.has_form:
        _allocate_counter(draft, enemy, random)
    elif ship.design.small_craft:
        _allocate_craft(draft, enemy, random)
    else:
        _allocate_ship(draft, enemy, random)
    draft.wish("reserve shields", 1)
    return {line: amount for line, amount in draft.form.items() if amount}


def _tends_wing(book: Rulebook, world: World, ship: Ship, enemy: Ship) -> bool:
    """A carrier goes slowly while the enemy is far off, or fighters are coming home."""
    wing = air_wing(world, ship)
    homing = any(craft.active and (craft.secrets.landing_on == ship.id or is_spent(book, craft)) for craft in wing)
    return homing or bool(wing and book.range(ship.place, enemy.place) > CARRIER_RANGE)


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


def _allocate_counter(draft: _Draft, enemy: Ship, random: Random) -> None:
    ship = draft.ship
    distance, top = draft.book.range(ship.place, enemy.place), speed_limit(ship)
    # Turbos silence its lasers, so they must not carry it into the enemy's guns.
    far = enemy.active and distance > 2 * top + enemy.paid_speed // 2 + random.randint(0, 4)
    homing = ship.secrets.landing_on or is_spent(draft.book, ship)
    # Speed 11 is the most at which a small craft turns every hex.
    draft.speed(top if far or distance > 8 or homing else random.randint(min(top, 9), top))
    if far:
        draft.wish("turbos", 1)
    elif (
        not (ship.crippled or homing or loaded_racks(draft.book, ship))
        and random.random() < 0.5
        and draft.form.get("speed") == top > 1
    ):
        draft.rewrite({**draft.form, "speed": Fraction(top - 1), "erratic": Fraction(1)})


def _power_sensors(draft: _Draft, enemy: Ship) -> None:
    """Four points of ECM put 2 on the enemy's dice, and one of ECCM often takes 1 off a friend's."""
    book, ship = draft.book, draft.ship
    friends = [f for f in draft.world.active(ship.side) if not f.tender and not lending_refusal(book, ship, f)]
    engaged = [friend for friend in friends if book.range(friend.place, enemy.place) <= SAFE_RANGE + enemy.speed]
    for power, ecm, eccm in map(sensor_lines, sensors(ship)[: len(engaged)]):
        if draft.balance >= 3:
            draft.wish(power, 1)
            draft.wish(ecm, 4)
            draft.wish(eccm, min(2, enemy.ecm))


def _backs_away(draft: _Draft, enemy: Ship) -> bool:
    """In reverse a slow ship keeps its bow to the enemy while it reloads, or gets out of a corner."""
    book, ship = draft.book, draft.ship
    if ship.paid_speed > 8 and not ship.flight.reverse:
        return False
    ahead = helm_for(book, draft.world, ship, None, 4)
    if not can_stay_clear(ahead, _starting(ship, reverse=False)):
        return True
    reloading = any(book.weapon(m).family == "photon" and m.id not in ship.secrets.tubes for m in ship.weapons)
    head_on = (bearing_of(enemy, ship) or 0) not in range(3, 22) and not is_astern(ship, enemy)
    keeps_off = reloading or stand_off_range(book, draft.world, ship) is not None
    return keeps_off and head_on and bool(enemy.design.top_speed) and 3 <= book.range(ship.place, enemy.place) <= 10


def _dash_and_turn(draft: _Draft, random: Random) -> None:
    """The same energy, spent on closing fast and then slowing to turn tightly."""
    speed, change = speed_plot(draft.ship, draft.form)[0].speed, random.randint(12, 17)
    if speed >= 10 and not draft.form.get("reverse"):
        draft.rewrite(with_plot(draft.ship, draft.form, (Leg(1, speed + 3), Leg(change, speed - 3))))


def _allocate_craft(draft: _Draft, enemy: Ship, random: Random) -> None:
    ship = draft.ship
    distance, top = draft.book.range(ship.place, enemy.place), speed_limit(ship)
    running = is_astern(ship, enemy) and distance > 10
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
        _power_sensors(draft, enemy)
        draft.wish("eccm", max(1, min(3, enemy.ecm + random.randint(-1, 1))))
        if distance <= 6 and is_astern(enemy, ship) and not breaks_down(ship, 6) and random.random() < 0.6:
            draft.wish("het", het_cost(ship))
        draft.speed(random.randint(min(top, 9), min(top, 12)))
    # Four points over the enemy's ECCM add 2 to its dice, and one point adds 1.
    draft.wish("ecm", enemy.eccm + (4 if draft.balance >= enemy.eccm + 4 else 1))
    draft.add("eccm", random.randint(0, 2))
    draft.speed(top)
    draft.wish("ecm", ALL)


def _speed_to_catch(draft: _Draft, enemy: Ship) -> int:
    """The speed that comes before weapons: little, unless an enemy that a goal turns on is getting away."""
    book, ship = draft.book, draft.ship
    distance = book.range(ship.place, enemy.place)
    running = is_astern(ship, enemy) and enemy.paid_speed and not draft.form.get("reverse")
    if running and distance > 4 and enemy.id in marked_enemies(book, draft.world, ship.side):
        return min(enemy.paid_speed + distance, best_speed(book, ship) * 5 // 6)
    return 4


def _allocate_ship(draft: _Draft, enemy: Ship, random: Random) -> None:
    book, ship = draft.book, draft.ship
    distance = book.range(ship.place, enemy.place)
    closing = 12 + (0 if is_astern(ship, enemy) else enemy.speed) - 8 * is_astern(enemy, ship)
    fight_now = enemy.active and distance - closing <= OVERLOAD_RANGE - 3
    if fight_now:
        draft.wish("batteries", ALL)
    draft.wish("fire control", 1)
    draft.wish("shields", ALL)
    if ship.design.top_speed and _backs_away(draft, enemy):
        draft.wish("reverse", 1)
    draft.speed(_speed_to_catch(draft, enemy))
    draft.wish("capacitor", 4)
    if not draft.form.get("movement") and not draft.form.get("impulse"):
        draft.wish("impulse tac", 1)
        draft.wish("warp tacs", 3 * ship.design.movement_cost)
    _power_sensors(draft, enemy)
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
    if stand_off_range(book, draft.world, ship) and distance <= SAFE_RANGE:
        draft.wish("ecm", enemy.eccm + 4)
    draft.speed(random.randint(12, 16) if fight_now else random.randint(18, 24))
    damaged = sum(ship.sheet.damage.shields)
    draft.wish("damage control", MENDING_COST * min(damaged, draft.balance // MENDING_COST, _most_mends(ship)))
    if fight_now and random.random() < 0.3:
        _dash_and_turn(draft, random)
    # Energy left in the batteries reinforces whichever shield is struck, so none is drawn for a guess.
    _return_unused_batteries(draft)
    draft.wish(specific_line(sides_facing(bearing_of(enemy, ship) or 0)[0]), ALL)
    draft.wish("general", ALL)


def _most_mends(ship: Ship) -> int:
    return ship.sheet.rating(System.DAMAGE_CONTROL) // MENDING_COST


def _return_unused_batteries(draft: _Draft) -> None:
    drawn = draft.form.get("batteries", NONE)
    unused = min(drawn, draft.balance // HALF * HALF)
    draft.form["batteries"], draft.balance = drawn - unused, draft.balance - unused
