"""Sensor locks, and what a side knows of another ship's allocation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop.rules.power.gunnery import crew_name, shields_towards, unfired
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import DIE, SHIELD_NUMBERS, Modifier, Query, Reading, Ship, World


class Knowledge(NamedTuple):
    # The points allocated to each shield, where they are known.
    shields: dict[int, int]
    # The shields and the weapons that have any power; None where that is not known.
    raised: tuple[int, ...] | None = None
    armed: tuple[int, ...] | None = None


def skill_modifiers(book: BattleBook, ship: Ship) -> tuple[Modifier, ...]:
    """For sensors and repairs alike."""
    amount = book.skills[ship.skill].sensors_and_repairs
    return (Modifier(crew_name(ship), amount),) * bool(amount)


def lock_number(book: BattleBook, ship: Ship) -> int:
    return max(0, min(DIE, book.figures["sensor lock"] + book.skills[ship.skill].sensors_and_repairs))


def lock_refusal(book: BattleBook, world: World, ship: Ship, target: Ship) -> str | None:
    if not book.hostile(ship, target):
        return f"{target.name} is not an enemy."
    if blindness := ship.blindness(world.now):
        return f"{ship.name} {blindness}, and cannot lock on."
    if (distance := book.range(ship.place, target.place)) > (reach := book.figures["sensor range"]):
        return f"{target.name} is at range {distance}, and sensors reach {reach}."
    if body := book.blocker(ship.place, target.place):
        return f"{target.name} is hidden by {body.label}."
    if "nebula" in book.painted and book.map.painted("nebula", target.place):
        return f"{target.name} is hidden by a nebula."
    return None


def query_refusal(book: BattleBook, world: World, ship: Ship, target: Ship, query: Query) -> str | None:
    if query.topic == "shield" and query.shield not in SHIELD_NUMBERS:
        return "Say which shield to ask about, from 1 to 6."
    return lock_refusal(book, world, ship, target)


def lockable(book: BattleBook, world: World, ship: Ship, enemies: list[Ship]) -> Iterator[Ship]:
    return (enemy for enemy in enemies if not lock_refusal(book, world, ship, enemy))


def read(query: Query, target: Ship) -> Reading:
    if query.topic == "shield":
        return Reading(query, (target.shield_set(query.shield),))
    if query.topic == "shields":
        return Reading(query, tuple(n for n in SHIELD_NUMBERS if target.shield_set(n)))
    return Reading(query, tuple(n for n in unfired(target) if target.weapon_power(n)))


def readings_of(world: World, side: str | None) -> list[Reading]:
    """A side's ships share what they learn."""
    return [reading for ship in world.ships.values() if ship.side == side for reading in ship.secrets.readings]


def knowledge(ship: Ship, readings: Sequence[Reading]) -> Knowledge:
    """What is known of a ship this turn, from these readings and from the hits that all have seen."""
    shields = {n: 0 for n, cap in enumerate(ship.design.shields, 1) if not cap} | dict(ship.breached)
    raised = armed = None
    for query, answer in (reading for reading in readings if reading.query.target == ship.id):
        if query.topic == "shield":
            shields[query.shield] = answer[0]
        elif query.topic == "shields":
            raised = answer
            shields |= {n: 0 for n in SHIELD_NUMBERS if n not in answer}
        else:
            armed = answer
    return Knowledge(shields, raised, armed)


def usual_queries(book: BattleBook, world: World, side: str) -> tuple[Query, ...]:
    """What crews ask if left to it: the strength of the nearest enemy's facing shield, then what else is not known."""
    queries: list[Query] = []
    ships, readings = world.active(side), readings_of(world, side)
    enemies = book.enemies(world, ships[0]) if ships else []
    asked: set[tuple[str, str, int]] = set()
    for ship in ships:
        nearest = sorted(enemies, key=lambda enemy: ship.flight.hex.distance(enemy.flight.hex))
        if target := next(lockable(book, world, ship, nearest), None):
            known, facing = knowledge(target, readings), shields_towards(target.flight, ship.flight.hex)
            wanted = [Query(ship.id, target.id, "shield", n) for n in facing[:2] if n not in known.shields]
            wanted += [Query(ship.id, target.id, "shields")] * (known.raised is None)
            wanted += [Query(ship.id, target.id, "weapons")] * (known.armed is None and bool(unfired(target)))
            if query := next((each for each in wanted if each[1:] not in asked), next(iter(wanted), None)):
                queries.append(query)
                asked.add(query[1:])
    return tuple(queries)
