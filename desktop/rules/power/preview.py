"""What an order would do, for the window and the captains. Nothing here rolls a die or needs another side's secrets."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from desktop.battle.records import Event
from desktop.rules.power.allocation import movement_points, points_in_phase, read_form, write_form
from desktop.rules.power.events import Allocated
from desktop.rules.power.gunnery import Solution
from desktop.rules.power.movement import has_left, hazards, legal_steps, trace
from desktop.rules.power.orders import Form
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.sensors import knowledge, readings_of
from desktop.rules.power.world import DIE, PHASES, SHIELD_NUMBERS, Flight, Manoeuvre, Path, Ship, World


class Bought(NamedTuple):
    """What a form comes to."""

    points: int
    by_phase: tuple[int, ...]
    shields: tuple[int, ...]
    # Below zero if it is overspent.
    unspent: Fraction


class Route(NamedTuple):
    path: Path
    # The damage to expect from asteroids and mines on the way, before shields.
    risk: float = 0.0


class Odds(NamedTuple):
    any_hit: Fraction
    expected: Fraction
    # The chance that anything passes the shield, and how much does on average.
    pierces: Fraction
    expected_inside: Fraction


def bought(ship: Ship, form: Form) -> Bought:
    allocation = read_form(ship, form)
    points = movement_points(ship, allocation.movement)
    return Bought(
        points,
        tuple(points_in_phase(points, phase) for phase in range(1, PHASES + 1)),
        tuple(ship.design.shield_for(n, power) for n, power in enumerate(allocation.shields, 1)),
        Fraction(ship.power) - sum(form.values()),
    )


def past_forms(log: Iterable[Event], unit: str) -> dict[int, Form]:
    """By turn, from its own side's log."""
    return {e.time.turn: write_form(e.allocation) for e in log if isinstance(e, Allocated) and e.unit == unit}


def step_risk(book: BattleBook, world: World, ship: Ship, before: Flight, after: Flight) -> float:
    if before[:2] == after[:2]:
        return 0.0
    return sum(on * damage / DIE for (on, damage), _ in hazards(book, world, ship.points, after.place))


def reach(book: BattleBook, world: World, ship: Ship, points: int, start: Flight | None = None) -> dict[Flight, Route]:
    """Every way that a move can end, each by its safest path. One that ends beyond the edge leaves the battle."""
    dangerous = "asteroids" in book.painted or bool(book.mine_zones)
    ends: dict[Flight, Route] = {}
    routes = {start or ship.flight: Route(())}
    for _ in range(points):
        onward: dict[Flight, Route] = {}
        for flight, (path, risk) in routes.items():
            if not (steps := legal_steps(book, ship.side, flight)):
                ends.setdefault(flight, Route(path, risk))
            for step, after in steps.items():
                if dangerous:
                    total = risk + step_risk(book, world, ship, flight, after)
                    if after not in onward or total < onward[after].risk:
                        onward[after] = Route((*path, step), total)
                elif after not in onward:
                    onward[after] = Route((*path, step))
        routes = onward
    return routes | ends


def straight_on(book: BattleBook, ship: Ship, points: int, begun: Path = ()) -> Path:
    """A move finished by flying ahead, and turning away from a body or the edge."""
    path, flight = list(begun), trace(book, ship, begun)[-1]
    while len(path) < points and (steps := legal_steps(book, ship.side, flight)):
        clear = Manoeuvre.AHEAD in steps and not has_left(book, steps[Manoeuvre.AHEAD])
        path.append(Manoeuvre.AHEAD if clear else Manoeuvre.TURN_STARBOARD)
        flight = steps[path[-1]]
    return tuple(path)


def shields_known(world: World, side: str | None, ship: Ship) -> dict[int, int | None]:
    """What each shield of a ship can still stop in this phase, as far as a side knows."""
    if ship.side == side:
        return {n: ship.shield_left(n, world.now) for n in SHIELD_NUMBERS}
    known = knowledge(ship, readings_of(world, side)).shields
    left = {n: max(0, points - ship.absorbed[n - 1]) for n, points in known.items()}
    return {n: 0 if ship.shield_out(n, world.now) else left.get(n) for n in SHIELD_NUMBERS}


def damage_ways(shots: Iterable[Solution]) -> dict[int, int]:
    """For each total of damage, how many of the ways that the dice can fall give it."""
    ways = {0: 1}
    for shot in shots:
        after = {total: count * (DIE - shot.needed) for total, count in ways.items()}
        for total, count in ways.items():
            after[total + shot.damage] = after.get(total + shot.damage, 0) + count * shot.needed
        ways = after
    return ways


def damage_odds(shots: Iterable[Solution]) -> dict[int, Fraction]:
    """The exact chance of each total of damage."""
    ways = damage_ways(shots)
    outcomes = sum(ways.values())
    return {total: Fraction(count, outcomes) for total, count in sorted(ways.items()) if count}


def volley_odds(shots: Iterable[Solution], shields: Sequence[int]) -> Odds:
    """For shots that strike one shield, which is as likely to have any of these strengths.

    A generator or engineering hit part-way through would let more in, and is not counted.
    """
    totals, none = damage_odds(shots).items(), Fraction(0)
    inside = [(total - shield, chance / len(shields)) for total, chance in totals for shield in shields]
    return Odds(
        sum((chance for total, chance in totals if total), none),
        sum((total * chance for total, chance in totals), none),
        sum((chance for past, chance in inside if past > 0), none),
        sum((past * chance for past, chance in inside if past > 0), none),
    )
