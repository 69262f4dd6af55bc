"""Legal orders: drawn at random, or risking little."""

from fractions import Fraction
from random import Random

from desktop.battle.records import Decision, Order
from desktop.rules.power import orders, sensors
from desktop.rules.power.allocation import form_lines
from desktop.rules.power.damage import repairable
from desktop.rules.power.gunnery import legal_shots
from desktop.rules.power.movement import has_left, legal_steps
from desktop.rules.power.preview import straight_on
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import SHIELD_NUMBERS, Manoeuvre, Path, Query, Ship, Topic, World

_TOPICS: tuple[Topic, ...] = ("shield", "shields", "weapons")


def random_order(book: BattleBook, world: World, decision: Decision, random: Random) -> Order:
    match decision:
        case orders.PowerDecision(_, units):
            ship = world.ships[units[0]]
            return orders.Allocate(ship.id, _random_form(ship, random))
        case orders.SensorDecision(_, units):
            return orders.Scan(tuple(_random_query(book, world, world.ships[unit], random) for unit in units))
        case orders.MoveDecision(_, unit, points):
            return orders.Move(unit, _random_path(book, world.ships[unit], points, random))
        case orders.FireDecision(_, units):
            shots = [shot for unit in units for shot in legal_shots(book, world, world.ships[unit])]
            random.shuffle(shots)
            return orders.Fire(tuple(s for s in {shot[:2]: shot for shot in shots}.values() if random.random() < 0.7))
        case orders.RepairDecision(_, units):
            return orders.Repair({unit: random.choice(repairable(book, world.ships[unit])) for unit in units})
    raise ValueError(f"the power rules do not ask {decision}")


def _random_form(ship: Ship, random: Random) -> orders.Form:
    form, left, lines = {}, Fraction(ship.power), form_lines(ship)
    for line in random.sample(lines, len(lines)):
        if amount := random.choice([amount for amount in line.allowed if amount <= left]):
            form[line.id] = amount
            left -= amount
    return form


def _random_query(book: BattleBook, world: World, ship: Ship, random: Random) -> Query:
    target = random.choice(list(sensors.lockable(book, world, ship, book.enemies(world, ship))))
    topic = random.choice(_TOPICS)
    return Query(ship.id, target.id, topic, random.choice(SHIELD_NUMBERS) * (topic == "shield"))


def _random_path(book: BattleBook, ship: Ship, points: int, random: Random) -> Path:
    path: list[Manoeuvre] = []
    flight = ship.flight
    while len(path) < points and not has_left(book, flight):
        step, flight = random.choice(list(legal_steps(book, ship.side, flight).items()))
        path.append(step)
    return tuple(path)


def safe_order(book: BattleBook, world: World, decision: Decision) -> Order:
    match decision:
        case orders.PowerDecision(_, units):
            return orders.Allocate(units[0], shields_all_round(world.ships[units[0]]))
        case orders.SensorDecision():
            return orders.Scan()
        case orders.MoveDecision(_, unit, points):
            return orders.Move(unit, straight_on(book, world.ships[unit], points))
        case orders.FireDecision():
            return orders.Fire()
        case orders.RepairDecision():
            return orders.Repair()
    raise ValueError(f"the power rules do not ask {decision}")


def shields_all_round(ship: Ship) -> orders.Form:
    lines = [line for line in form_lines(ship) if line.group == "Shields"]
    amounts = {line.id: max(n for n in line.allowed if n * len(lines) <= ship.power) for line in lines}
    return {line: amount for line, amount in amounts.items() if amount}
