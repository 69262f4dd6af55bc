"""Battery power in the middle of a turn. It can do nothing that needs warp energy."""

from collections.abc import Iterator
from fractions import Fraction

from desktop.battle.copying import replace
from desktop.rules.impulse.form_lines import HALF, ONE, capacity, erratic_cost, specific_line, tube_line
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship, Tube, time_at
from ship_sheets.design import Mount, weapon_label
from ship_sheets.energy import Line, write_energy
from ship_sheets.sheet import add_to_shield
from ship_sheets.systems import System


def pays_for_erratic(ship: Ship) -> bool:
    return bool(ship.secrets.paid("erratic")) or ship.secrets.erratic_from_reserve


def reserve_lines(book: Rulebook, now: int, ship: Ship) -> tuple[Line, ...]:
    """What the batteries can pay for now, each with the amounts that it can take."""
    lines = (
        Line(line, label, "Reserve", tuple(a for a in amounts if 0 < a <= ship.secrets.batteries), rule)
        for line, label, amounts, rule in _uses(book, now, ship)
    )
    return tuple(line for line in lines if line.allowed)


def _uses(book: Rulebook, now: int, ship: Ship) -> Iterator[tuple[str, str, list[Fraction], str]]:
    def steps(step: Fraction, most: Fraction | int) -> list[Fraction]:
        return [step * count for count in range(1, int(min(most, stored) / step) + 1)]

    secrets, stored = ship.secrets, ship.secrets.batteries
    room = ship.sheet.rating(System.SENSOR) - ship.ecm - ship.eccm
    for line in ("ecm", "eccm"):
        yield (
            line,
            line.upper(),
            steps(ONE, room),
            "1 a point, announced; ECM and ECCM together at most the sensor rating.",
        )
    yield (
        "capacitor",
        "Phaser capacitor",
        steps(HALF, capacity(book, ship) - secrets.capacitor),
        "It charges in halves.",
    )
    for mount in ship.sheet.weapons:
        weapon, tube = book.weapon(mount), secrets.tubes.get(mount.id, Tube())
        if weapon.family == "disruptor" and not _has_fired(now, ship, mount):
            amounts = steps(weapon.energy, weapon.energy * (2 - tube.turns_armed) - tube.overload)
            rule = f"{write_energy(weapon.energy)} arms it, and as much again overloads it."
            yield tube_line(mount), weapon_label(weapon.name, mount.id), amounts, rule
    if ship.speed_at(now) and not pays_for_erratic(ship):
        yield "erratic", "Erratic manoeuvres", [erratic_cost(ship)], "They can then be started from the helm."
    if secrets.paid("shields"):
        yield "general", "General reinforcement", steps(2 * ONE, stored), "Every 2 stops a point from any direction."
        for shield in (number for number, boxes in enumerate(ship.shields_up, 1) if boxes):
            yield specific_line(shield), f"Reinforce shield {shield}", steps(ONE, stored), "1 a point."


def _has_fired(now: int, ship: Ship, mount: Mount) -> bool:
    """In this turn. The clock alone cannot tell a turn's last impulse from the halt before the next one's first."""
    discharged = ship.secrets.paid(tube_line(mount)) and mount.id not in ship.secrets.tubes
    last = ship.last_fired.get(mount.id)
    return bool(discharged) or (last is not None and time_at(last).turn == time_at(now + 1).turn)


def with_reserve(book: Rulebook, ship: Ship, line: str, amount: Fraction) -> Ship:
    """The unit after a use of its batteries that `reserve_lines` allows."""
    secrets = ship.secrets
    ship = ship.with_secrets(batteries=secrets.batteries - amount)
    match line.split(" ", 1):
        case ["ecm"]:
            return replace(ship, ecm=ship.ecm + int(amount))
        case ["eccm"]:
            return replace(ship, eccm=ship.eccm + int(amount))
        case ["capacitor"]:
            return ship.with_secrets(capacitor=secrets.capacitor + amount)
        case ["erratic"]:
            return ship.with_secrets(erratic_from_reserve=True)
        case ["general"]:
            return ship.with_secrets(general=secrets.general + amount // 2)
        case ["shield", number]:
            return ship.with_secrets(specific=add_to_shield(secrets.specific, int(number), int(amount)))
    mount = next(mount for mount in ship.sheet.weapons if tube_line(mount) == line)
    overload = amount - book.weapon(mount).energy * (mount.id not in secrets.tubes)
    return ship.with_secrets(tubes={**secrets.tubes, mount.id: Tube(1, overload)})


def stop_with_reserve(ship: Ship, shield: int, points: int) -> tuple[Fraction, int]:
    """The energy that a unit's standing order spends against a hit that is getting in, and the points stopped."""
    secrets = ship.secrets
    if not (secrets.paid("reserve shields") and secrets.paid("shields")):
        return Fraction(0), 0
    price = 1 if ship.shields_up[shield - 1] else 2
    stopped = min(points, int(secrets.batteries / price))
    return Fraction(stopped * price), stopped
