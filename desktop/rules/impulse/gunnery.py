"""Direct fire: who may shoot, and what each face of the die would do."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder
from desktop.rules.impulse.events import Solution
from desktop.rules.impulse.form_lines import MOST_OVERLOAD, PHOTON_TURNS
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import for_weapon, solution
from desktop.rules.impulse.weapons import FLIGHT_GUNS, Weapon
from desktop.rules.impulse.world import Mode, Ship, Shot, Target, Tube, World, time_at
from desktop.space.sight import blocker
from ship_sheets.design import Mount
from ship_sheets.energy import NONE, write_energy

FIRING_DELAY = 8
# How long a craft that has been launched must wait to fire, and to launch missiles of its own.
LAUNCH_SILENCE, LAUNCH_SILENCE_FOR_SEEKERS = 8, 16
LOW_POWER_PHASER = "phaser-3"
FACES = (1, 2, 3, 4, 5, 6)
MODES: dict[str, tuple[Mode, ...]] = {
    "phaser": ("standard",),
    "laser": ("standard",),
    "flight": ("standard",),
    "rocket": ("standard",),
    "missile": (),
    "mine": (),
    "disruptor": ("standard", "overload"),
    "photon": ("standard", "proximity", "overload"),
}


@dataclass(frozen=True)
class Odds:
    # The damage for each face of the die, with every modifier counted.
    by_face: tuple[int, ...]
    # The chart's number to hit, before modifiers; None for a phaser.
    needed: int | None = None

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(damage > 0 for damage in self.by_face), 6)

    @property
    def expected(self) -> Fraction:
        return Fraction(sum(self.by_face), 6)


@dataclass(frozen=True)
class Aim:
    """A legal shot."""

    shot: Shot
    weapon: Weapon
    solution: Solution
    odds: Odds
    feedback: int
    # Whether a hit destroys the target outright, unless damage is rolled.
    fatal: bool = False


def phaser_reading(face: int, modifier: int) -> tuple[int, int]:
    """The die to read, and how many columns to move right."""
    return min(6, face + modifier), max(0, face + modifier - 6)


def warhead(weapon: Weapon, overload: Fraction) -> int:
    return int(2 * (PHOTON_TURNS * weapon.energy + overload))


def shot_odds(weapon: Weapon, mode: Mode, found: Solution, overload: Fraction = NONE) -> Odds | None:
    """What a weapon would do; None where its chart has no entry."""
    damage = warhead(weapon, overload) if weapon.family == "photon" and mode == "overload" else None
    return _odds(weapon, mode, found.range, found.effective_range, found.die_modifier, damage)


@lru_cache(maxsize=8192)
def _odds(weapon: Weapon, mode: Mode, true: int, effective: int, modifier: int, damage: int | None) -> Odds | None:
    chart = weapon.chart
    if weapon.family == "flight":
        if chart.figure("1", effective) is None:
            return None
        return Odds(tuple(chart.figure(str(max(0, face + modifier)), effective) or 0 for face in FACES))
    if weapon.family == "phaser":
        if chart.figure("1", effective) is None:
            return None
        readings = (phaser_reading(face, modifier) for face in FACES)
        return Odds(tuple(chart.figure(str(die), effective, right) or 0 for die, right in readings))
    needed, damage = chart.figure(f"{mode} hit", effective), damage or chart.figure(f"{mode} damage", true)
    # A bad lock makes a target seem further off, but a weapon that is too close to use is still too close.
    if needed is None or damage is None or chart.figure(f"{mode} hit", true) is None:
        return None
    return Odds(tuple(damage if face + modifier <= needed else 0 for face in FACES), needed)


def unit_refusal(now: int, ship: Ship) -> str | None:
    """Why no weapon of a unit may fire, from public facts."""
    if not ship.fire_control:
        return "Fire control has no energy this turn."
    if now < ship.silent_until:
        return f"After its breakdown the ship may not fire until {time_at(ship.silent_until)}."
    return None


def mount_refusal(book: Rulebook, now: int, ship: Ship, mount: Mount) -> str | None:
    """Why one weapon may not fire at anything, from public facts."""
    if mount.id in ship.sheet.damage.weapons or (mount.weapon == FLIGHT_GUNS and mount not in ship.weapons):
        return "It is destroyed."
    family = book.weapon(mount).family
    if rounds_left(book, ship, mount) == 0:
        return "It is empty."
    wait = LAUNCH_SILENCE_FOR_SEEKERS if family == "missile" else LAUNCH_SILENCE
    if ship.launched_at is not None and now < ship.launched_at + wait:
        return f"After its launch the craft may not use it until {time_at(ship.launched_at + wait)}."
    if family in ("laser", "flight") and ship.turbos and not book.fire_under_turbos:
        return "Lasers may not fire in a turn with turbos."
    if (last := ship.last_fired.get(mount.id)) is not None:
        turns_since = time_at(now).turn - time_at(last).turn
        if not turns_since:
            return "It has fired this turn."
        if family == "photon" and turns_since < PHOTON_TURNS:
            return "It takes two turns to arm."
        if now - last < FIRING_DELAY:
            return f"Shots must be {FIRING_DELAY} impulses apart: ready on {time_at(last + FIRING_DELAY)}."
    return None if family == "mine" and now >= ship.silent_until else unit_refusal(now, ship)


def rounds_left(book: Rulebook, ship: Ship, mount: Mount) -> int | None:
    """None for a weapon that needs no rounds."""
    return full - ship.rounds_used.get(mount.id, 0) if (full := book.rounds(mount)) else None


def armed_modes(book: Rulebook, ship: Ship, mount: Mount) -> tuple[Mode, ...]:
    """The ways in which a weapon has the energy to fire. Only its own side can tell."""
    weapon, tube = book.weapon(mount), ship.secrets.tubes.get(mount.id, Tube())
    if not (weapon.energy and ship.has_form):
        return MODES[weapon.family][:1]
    if weapon.family in ("phaser", "laser"):
        larger = weapon.family == "phaser" and weapon.energy > book.weapons[LOW_POWER_PHASER].energy
        modes: tuple[Mode, ...] = ("standard", "low power") if larger else ("standard",)
        return tuple(mode for mode in modes if draw(book, ship, mount, mode) <= ship.secrets.capacitor)
    if tube.turns_armed < (PHOTON_TURNS if weapon.family == "photon" else 1):
        return ()
    return ("overload",) if tube.overload else MODES[weapon.family][:-1]


def fired_as(book: Rulebook, mount: Mount, mode: Mode) -> Weapon:
    return book.weapons[LOW_POWER_PHASER] if mode == "low power" else book.weapon(mount)


def draw(book: Rulebook, ship: Ship, mount: Mount, mode: Mode) -> Fraction:
    """What a shot takes from the capacitor."""
    weapon = fired_as(book, mount, mode)
    return weapon.energy if weapon.family in ("phaser", "laser") and ship.has_form else NONE


def aim(book: Rulebook, world: World, shot: Shot) -> Aim:
    """Work a shot out, or raise `IllegalOrder` with the rule that stops it."""
    firer, target = world.ships.get(shot.unit), world.target(shot.target)
    if not (firer and firer.active and (mount := firer.mount(shot.mount))):
        raise IllegalOrder(f"No unit “{shot.unit}” with a weapon “{shot.mount}” is in play.")
    if not (target and book.scenario.hostile(firer.side, target.side)):
        raise IllegalOrder("The target must be an enemy in play.")
    if not book.weapon(mount).direct:
        raise IllegalOrder("It is used in the activity step, not fired.")
    if refusal := mount_refusal(book, world.now, firer, mount):
        raise IllegalOrder(refusal)
    if shot.mode not in (modes := armed_modes(book, firer, mount)):
        raise IllegalOrder(f"It is not armed for {shot.mode} fire." if modes else "It is not armed.")
    if body := blocker(firer.place, target.place, book.map.bodies):
        raise IllegalOrder(f"Sight is blocked by {body.label}.")
    if not mount.covers(bearing_of(target, firer)):
        raise IllegalOrder(f"The target is outside its {mount.arcs} arc.")
    weapon = fired_as(book, mount, shot.mode)
    found = for_weapon(solution(book, firer, target), weapon, firer, target)
    overload = firer.secrets.tubes.get(mount.id, Tube()).overload
    odds = shot_odds(weapon, shot.mode, found, overload)
    if odds is None:
        too_close = weapon.chart.figure(f"{shot.mode} hit", found.effective_range) is not None
        distance = found.range if too_close else found.effective_range
        raise IllegalOrder(f"It has no {shot.mode} shot at range {distance}.")
    feedback = weapon.chart.figure(f"{shot.mode} feedback", found.range) or 0
    if weapon.family == "photon" and overload and found.range <= 1:
        feedback = book.feedback.get(warhead(weapon, overload), 0)
    fatal = weapon.family == "rocket" and isinstance(target, Ship) and target.design.small_craft
    return Aim(shot, weapon, found, odds, feedback, fatal)


def by_unit(shots: Iterable[Shot]) -> dict[str, tuple[Shot, ...]]:
    volleys: dict[str, tuple[Shot, ...]] = {}
    for shot in shots:
        volleys[shot.unit] = (*volleys.get(shot.unit, ()), shot)
    return volleys


def check_shots(book: Rulebook, world: World, side: str, shots: tuple[Shot, ...], delegated: bool = False) -> None:
    """Refuse a side's fire for one impulse unless all of it is legal together."""
    for unit, volley in by_unit(shots).items():
        ship = world.ships.get(unit)
        if ship is None or ship.side != side:
            raise IllegalOrder(f"{side} has no unit “{unit}”.")
        if ship.delegated != delegated:
            raise IllegalOrder(f"{ship.name} is in the hands of {'the computer' if ship.delegated else 'its player'}.")
        aims = []
        for shot in volley:
            try:
                aims.append(aim(book, world, shot))
            except IllegalOrder as refusal:
                raise IllegalOrder(f"{ship.name}, weapon {shot.mount}: {refusal}") from None
        if len({aimed.shot.mount for aimed in aims}) < len(aims):
            raise IllegalOrder(f"{ship.name}: each weapon fires once a turn.")
        if len({aimed.shot.target for aimed in aims if aimed.weapon.family == "laser"}) > 1:
            raise IllegalOrder(f"{ship.name}: lasers fired on one impulse share a target.")
        needed = sum((a.weapon.energy for a in aims if a.weapon.family in ("phaser", "laser")), NONE)
        if ship.has_form and needed > ship.secrets.capacitor:
            held = write_energy(ship.secrets.capacitor)
            raise IllegalOrder(f"{ship.name}: these shots need {write_energy(needed)} energy, and {held} is charged.")


def discharge(book: Rulebook, now: int, ship: Ship, shot: Shot) -> Ship:
    mount = ship.mount(shot.mount)
    assert mount is not None
    if book.rounds(mount):
        ship = replace(ship, rounds_used={**ship.rounds_used, mount.id: ship.rounds_used.get(mount.id, 0) + 1})
    return replace(ship, last_fired={**ship.last_fired, mount.id: now}).with_secrets(
        capacitor=ship.secrets.capacitor - draw(book, ship, mount, shot.mode),
        tubes={name: tube for name, tube in ship.secrets.tubes.items() if name != mount.id},
    )


def best_possible(weapon: Weapon, found: Solution) -> int:
    """The damage over all six faces if the weapon is armed in the best way, which an onlooker must assume."""
    return _best_possible(weapon, found.range, found.effective_range, found.die_modifier)


@lru_cache(maxsize=8192)
def _best_possible(weapon: Weapon, true: int, effective: int, modifier: int) -> int:
    overloaded = warhead(weapon, Fraction(MOST_OVERLOAD)) if weapon.family == "photon" else None
    every = (
        _odds(weapon, m, true, effective, modifier, overloaded if m == "overload" else None)
        for m in MODES[weapon.family]
    )
    return max((sum(odds.by_face) for odds in every if odds), default=0)


def legal_aims(book: Rulebook, world: World, ship: Ship, mount: Mount, target: Target) -> list[Aim]:
    """Every way in which one weapon can fire at one target now, the most damaging first."""
    aims = []
    for mode in armed_modes(book, ship, mount):
        try:
            aims.append(aim(book, world, Shot(ship.id, mount.id, target.id, mode)))
        except IllegalOrder:
            continue
    return sorted(aims, key=lambda aimed: -sum(aimed.odds.by_face))


def full_volley(book: Rulebook, world: World, ship: Ship, target: Target) -> list[Aim]:
    """Every weapon that can harm a target now, each at its best, as far as the capacitor goes."""
    choices = [(mount, aims) for mount in ship.weapons if (aims := legal_aims(book, world, ship, mount, target))]
    charge, volley = ship.secrets.capacitor, []
    for mount, aims in sorted(choices, key=lambda choice: -sum(choice[1][0].odds.by_face)):
        paid_for = (aimed for aimed in aims if draw(book, ship, mount, aimed.shot.mode) <= charge)
        if (best := next(paid_for, None)) and any(best.odds.by_face):
            charge -= draw(book, ship, mount, best.shot.mode)
            volley.append(best)
    return sorted(volley, key=lambda aimed: [mount.id for mount in ship.weapons].index(aimed.shot.mount))
