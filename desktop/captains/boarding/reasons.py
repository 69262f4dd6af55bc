"""One line on why an order is a good one, for a player who asked for a hint."""

import re
from collections import Counter
from math import dist

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.boarding.captain import in_sight
from desktop.captains.boarding.missions import Mission, Missions
from desktop.captains.boarding.planner import foresee
from desktop.rules.boarding import orders, preview
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.referee import zones_at
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import STANCES, Attack, Fighter, World
from desktop.scenario.maps import Area

_STANCES = {"standing": "stand up", "kneeling": "kneel", "prone": "lie prone"}


def reason(view: View[World], decision: Decision, order: Order) -> str:
    scene = Scene(Book.of(view.setup), view.world)
    match order:
        case orders.ChooseRole(True):
            seen = in_sight(scene, decision.side)
            return f"Be the mover: {seen} of yours can see an enemy, and fire first by standing still."
        case orders.ChooseRole():
            return "Be the counter-mover: you see the enemy's move, and fire first at whoever comes into sight."
        case orders.Advance(moves) if moves:
            more = f" {len(moves) - 1} more {'have' if moves[2:] else 'has'} orders." * (len(moves) > 1)
            return _move(scene, moves) + more
        case orders.Advance():
            return _standing_fast(scene, decision.side)
        case orders.Fire(attacks) | orders.Strike(attacks) if attacks:
            return _attacks(scene, attacks, "Fire at" if isinstance(order, orders.Fire) else "Strike")
    return "Hold your fire: those who do may still fire later in the turn."


def _attacks(scene: Scene, attacks: tuple[Attack, ...], verb: str) -> str:
    units = scene.world.units
    target, count = Counter(attack.target for attack in attacks).most_common(1)[0]
    first = next(attack for attack in attacks if attack.target == target)
    seen = preview.attack_preview(scene.book, scene.world, first)
    aim = f", aiming at the {first.aim}," * bool(first.aim)
    wound = f" and {float(seen.odds.any_wound):.0%} to wound" if seen.odds else ""
    several = seen.odds is not None and seen.odds.shots > 1
    return (
        f"{verb} {units[target].name}{f' with {count}' * (count > 1)}: it has {units[target].left} points left, "
        f"and {units[first.unit].name}{aim} has {seen.chance}% to hit{' with each shot' * several}{wound}."
    )


def _standing_fast(scene: Scene, side: str) -> str:
    units, book = list(scene.world.active(side)), scene.book
    if any(map(scene.contacts, units)):
        return "Stand fast: you are in melee, and breaking off would take most of the turn."
    if any(unit.guns and not unit.turn.fired and any(scene.in_sight(unit)) for unit in units):
        return "Stand fast: nobody has a better place within reach, and moving would spoil your aim."
    if ambush := _ambush(scene, units):
        return f"Stand fast: {ambush}."
    missions = Missions(scene, side)
    if zone := next((book.map.area(each.zone) for each in map(missions.of, units) if each.kind == "guard"), None):
        return f"Stand fast: you are in {_called(zone)}, and the enemy must come to you."
    return "Stand fast: no place within reach is worth the fire that it would draw."


def _ambush(scene: Scene, units: list[Fighter]) -> str | None:
    """Whom one of these would see come on."""
    ahead = Scene(scene.book, foresee(scene, units[0].side))
    for unit in (unit for unit in units if unit.guns):
        for foe in ahead.in_sight(unit):
            if foe.at != scene.world.units[foe.id].at:
                return f"{foe.name} is likely to come into sight, and {unit.name} then fires first"
    return None


def _called(zone: Area) -> str:
    return re.sub("^The ", "the ", zone.name) or "the objective"


def _move(scene: Scene, moves: tuple[orders.Move, ...]) -> str:
    """The first that goes anywhere, as things will stand once all have moved."""
    move = next((each for each in moves if each.path or each.withdraw), moves[0])
    unit = scene.world.units[move.unit]
    missions = Missions(scene, unit.side)
    if (mission := missions.of(unit)).kind == "leave" and (move.path or move.stance == "standing" or move.withdraw):
        why = f"you have {missions.odds:.0%} of the enemy's strength" if missions.beaten else "escape is your goal"
        return f"Withdraw {unit.name}: {why}."
    then = Scene(scene.book, preview.after_moves(scene.book, scene.world, moves))
    after = then.world.units[unit.id]
    going = f"{move.gait} {max(1, preview.length_of((unit.at, *move.path))):.0f} m"
    going += f" and {_STANCES[move.stance]}" if move.stance and move.gait != "crawl" else ""
    return f"Have {unit.name} {going if move.path else _STANCES[after.stance]}: {_gain(then, unit, after, mission)}."


def _gain(then: Scene, unit: Fighter, after: Fighter, mission: Mission) -> str:
    if contacts := then.contacts(after):
        own, theirs = (then.book.capability(each.trooper) for each in (unit, contacts[0]))
        return f"that fights {contacts[0].name} hand to hand, with capability {own} against {theirs}"
    zone = then.book.map.area(mission.zone)
    inside = zone is not None and zone.id in zones_at(then.book, after.at)
    if zone and inside and zone.id not in zones_at(then.book, unit.at):
        return f"that ends in {_called(zone)}"
    if seen := next(then.in_sight(after), None):
        metres, cover = dist(seen.at, after.at), then.deck.cover(seen.at, after.at)
        if cover != "none":
            return f"that has {cover} cover against {seen.name}, {metres:.0f} m off"
        if after.pace == "fast" and after.at != unit.at:
            return f"that makes a fast target, and ends {metres:.0f} m from {seen.name}"
        low = ", and one who is low fires better and is harder to hit" * (after.stance != "standing")
        return f"{seen.name} is then in sight at {metres:.0f} m{low}"
    if watcher := next(then.in_sight(unit), None):
        return f"that gets out of the sight of {watcher.name}"
    if ambush := _ambush(then, [after]):
        return ambush
    if after.at == unit.at:
        rises = STANCES.index(after.stance) < STANCES.index(unit.stance)
        return "that saves time on the next move" if rises else "it is safer to wait low"
    if zone and inside:
        return f"that keeps out of sight in {_called(zone)}"
    goal = _called(zone) if zone and mission.kind != "hunt" else "the enemy"
    return f"that ends out of sight, {dist(after.at, mission.goal):.0f} m from {goal}"
