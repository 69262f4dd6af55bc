"""An enemy with its secrets guessed at, from what it has announced and fired."""

from fractions import Fraction

from desktop.battle.copying import replace
from desktop.rules.impulse.form_lines import (
    MOST_OVERLOAD,
    PHOTON_TURNS,
    capacity,
    erratic_cost,
    het_cost,
    life_support,
    produced,
)
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Secrets, Ship, Tube, time_at
from ship_sheets.design import SHIELDS
from ship_sheets.systems import System


def turns_armed(book: Rulebook, turn: int, enemy: Ship, mount: str) -> int:
    """How far a photon has got by the end of a turn's allocation, if it has been paid for at every chance."""
    if (fired := enemy.last_fired.get(mount)) is not None:
        return max(0, min(PHOTON_TURNS, turn - time_at(fired).turn))
    placed = book.scenario.placement(enemy.id)
    start = {"part armed": 1, "armed": PHOTON_TURNS}.get(placed.readiness, 0) if placed else 0
    return max(0, min(PHOTON_TURNS, start + turn - (max(1, placed.arrives) if placed else 1) + 1))


def between_turns(book: Rulebook, turn: int, enemy: Ship) -> Ship:
    """The enemy as it comes to fill in this turn's form."""
    photons = (mount.id for mount in enemy.sheet.weapons if book.weapon(mount).family == "photon")
    tubes = {mount: turns_armed(book, turn - 1, enemy, mount) for mount in photons} if enemy.has_form else {}
    phasers = ((mount, book.weapon(mount)) for mount in enemy.sheet.weapons if enemy.has_form)
    unfired = (w.energy for m, w in phasers if w.family == "phaser" and not _fired_on(enemy, m.id, turn - 1))
    secrets = Secrets(
        capacitor=sum(unfired, Fraction(0)),
        batteries=Fraction(enemy.sheet.left(System.BATTERY) // (2 if enemy.last_fired else 1)),
        tubes={mount: Tube(turns, Fraction(MOST_OVERLOAD, 2)) for mount, turns in tubes.items() if turns},
    )
    return replace(enemy, secrets=secrets)


def _fired_on(enemy: Ship, mount: str, turn: int) -> bool:
    return mount in enemy.last_fired and time_at(enemy.last_fired[mount]).turn == turn


def in_mid_turn(book: Rulebook, now: int, enemy: Ship) -> Ship:
    """The enemy as it is now: all armed that can be, and whatever energy is not accounted for put to use."""
    turn = (now - 1) // IMPULSES + 1
    hard_turn_left = enemy.last_het is None or time_at(enemy.last_het).turn < turn
    if not enemy.has_form:
        return replace(enemy, secrets=Secrets(hets_paid=hard_turn_left))
    tubes, arming = {}, Fraction(0)
    for mount in enemy.sheet.weapons:
        weapon = book.weapon(mount)
        if weapon.family == "disruptor":
            tubes[mount.id], arming = Tube(1, weapon.energy), arming + 2 * weapon.energy
        elif weapon.family == "photon":
            overload = Fraction(MOST_OVERLOAD)
            tubes[mount.id] = Tube(turns_armed(book, turn, enemy, mount.id), overload)
            arming += weapon.energy + overload / 2
    design, charge = enemy.design, capacity(book, enemy)
    running = life_support(book, enemy) + (0 if design.small_craft else 1 + book.shield_costs(design)[0])
    announced = enemy.paid_speed * design.movement_cost + enemy.ecm + enemy.eccm
    spare = produced(enemy) - running - announced - arming - (charge if design.small_craft else charge / 2)
    secrets = Secrets(
        form={"erratic": erratic_cost(enemy)}
        if enemy.erratic or (enemy.nimble and spare >= erratic_cost(enemy))
        else None,
        capacitor=charge,
        tubes=tubes,
        # Nobody can tell which shield has it.
        specific=(max(0, int(spare / 2)) * any(enemy.shields_up),) * SHIELDS,
        hets_paid=design.small_craft and hard_turn_left and spare >= het_cost(enemy),
    )
    return replace(enemy, secrets=secrets)
