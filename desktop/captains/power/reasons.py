"""One line for a player who asked for a hint: the order, and the figures of the position that speak for it."""

from collections import Counter

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.power.contacts import Plot
from desktop.captains.power.gunner import aims
from desktop.captains.power.pilot import stalks
from desktop.captains.power.situation import Situation
from desktop.rules.power import orders
from desktop.rules.power.allocation import read_form
from desktop.rules.power.damage import repair_number, repairable
from desktop.rules.power.gunnery import legal_shots, shields_towards, solution
from desktop.rules.power.movement import has_left, trace
from desktop.rules.power.narration import path_text
from desktop.rules.power.preview import bought, shields_known
from desktop.rules.power.sensors import lock_number
from desktop.rules.power.world import PHASES, Flight, Path, Query, Ship, Shot, World
from ship_sheets.power_ship import SENSORS

_TASKS = {
    "route": "it follows its route",
    "reach": "it makes for the goal zone",
    "hold": "it must be in the goal zone",
    "escape": "its goal is to get away",
    "withdraw": "it is beaten, and must get clear",
}


def reason(view: View[World], decision: Decision, order: Order) -> str:
    plot, world = Plot.of(view.setup), view.world
    match order:
        case orders.Allocate(unit, form):
            return _allocation(Situation(plot, world, world.ships[unit]), form)
        case orders.Scan(queries):
            return _scan(plot, world, queries)
        case orders.Move(unit, path):
            return _move(Situation(plot, world, world.ships[unit]), path)
        case orders.Fire(shots):
            return _fire(plot, world, shots) if shots else _holding(plot, world, decision.side)
        case orders.Repair(jobs):
            ship = next(ship for ship in world.active(decision.side) if repairable(plot.book, ship)[1:])
            system = jobs.get(ship.id, repairable(plot.book, ship)[0])
            why = "it cannot fire without them" if system == SENSORS else "it is the most urgent"
            number = repair_number(plot.book, ship, system)
            return f"Repair {ship.design.systems[system]} on {ship.name}: {why}, and {number} or under will do it."
    raise ValueError(f"no captain gives {order}")


def _allocation(situation: Situation, form: orders.Form) -> str:
    ship, got = situation.ship, bought(situation.ship, form)
    shields = ", ".join(f"#{n} at {points}" for n, points in enumerate(got.shields, 1) if points) or "none"
    arms = sum(read_form(ship, form).weapons)
    plan = f"Give {ship.name} {got.points} movement, {arms} power in weapons, and shields {shields}"
    if why := _TASKS.get(situation.mission.task):
        return f"{plan}: {why}."
    if not situation.enemies:
        return f"{plan}: no enemy is on the map yet."
    enemy = situation.enemies[0].ship
    distance = situation.book.range(ship.place, enemy.place)
    pace = f", and had {enemy.points_last_turn} movement last turn" * (situation.world.time.turn > 1)
    return f"{plan}: {enemy.name} is at range {distance} off {_facing(ship.flight, enemy.flight)}{pace}."


def _facing(flight: Flight, other: Flight) -> str:
    shields = shields_towards(flight, other.hex)
    return "any shield" if shields[2:] else "shield " + " or ".join(f"#{n}" for n in shields)


def _scan(plot: Plot, world: World, queries: tuple[Query, ...]) -> str:
    if not queries:
        return "Pass: your sensors have nothing new to learn this turn."
    unit, target, topic, shield = queries[0]
    ship, enemy = world.ships[unit], world.ships[target].name
    what = {
        "shield": f"shield #{shield} of {enemy}, which faces it",
        "shields": f"which shields {enemy} has up, to find a bare one",
        "weapons": f"which weapons {enemy} has armed, to keep out of their arcs",
    }
    rest = f", and {len(queries) - 1} more likewise" * (len(queries) > 1)
    return f"Have {ship.name} ask about {what[topic]}{rest}: it locks on {lock_number(plot.book, ship)} or under."


def _move(situation: Situation, path: Path) -> str:
    book, ship = situation.book, situation.ship
    end, does = trace(book, ship, path)[-1], path_text(path).capitalize()
    if why := _TASKS.get(situation.mission.task):
        return f"{does}: {why}" + ", and this takes it off the map" * has_left(book, end) + "."
    if not situation.enemies:
        return f"{does}: no enemy is on the map yet."
    enemy = situation.enemies[0].ship
    if body := book.blocker(end.place, enemy.place):
        return f"{does}: it puts {body.label} between you and {enemy.name}."
    distance = book.range(end.place, enemy.place)
    if stalks(ship, enemy) and end.level != ship.flight.level and abs(end.level - enemy.flight.level) > 1:
        return f"{does}: {abs(end.level - enemy.flight.level)} levels from {enemy.name}, you are at range {distance}."
    own = min(ship.shield_left(n, situation.world.now) for n in shields_towards(end, enemy.flight.hex))
    return (
        f"{does}: it puts your {_facing(end, enemy.flight)} ({own} points) towards {enemy.name} at range {distance}, "
        f"facing its {_facing(enemy.flight, end)}."
    )


def _fire(plot: Plot, world: World, shots: tuple[Shot, ...]) -> str:
    target = world.ships[Counter(shot.target for shot in shots).most_common(1)[0][0]]
    at_it = [solution(plot.book, world.ships[s.unit], s.weapon, target) for s in shots if s.target == target.id]
    known = shields_known(world, world.ships[shots[0].unit].side, target)
    struck = {n for aim in at_it for n in aim.shields}
    against = (
        f" against its shield #{n} of {known[n]}" if len(struck) == 1 and known[n := min(struck)] is not None else ""
    )
    rest = f", and {len(shots) - len(at_it)} elsewhere" * (len(shots) > len(at_it))
    return (
        f"Fire {len(at_it)} weapon{'s' * (len(at_it) > 1)} at {target.name}{rest}: "
        f"together they average {sum(aim.expected for aim in at_it):.1f} damage{against}."
    )


def _holding(plot: Plot, world: World, side: str) -> str:
    def best(ship: Ship) -> float:
        targets = {shot.target for shot in legal_shots(plot.book, world, ship)}
        return max((sum(aim.expected for aim in aims(plot, world, ship, world.ships[t])) for t in targets), default=0)

    if not (most := max(map(best, world.active(side)))):
        return "Hold fire: no weapon that has power bears."
    later = ", and each weapon fires only once a turn" * (world.time.impulse < PHASES)
    return f"Hold fire: the best volley now averages {most:.1f} damage before shields{later}."
