"""One line on why an order is a good one, for a player who asked for a hint."""

from collections import Counter
from math import dist

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.boarding.captain import in_sight
from desktop.captains.boarding.missions import Missions
from desktop.rules.boarding import orders, preview
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import Attack, World


def reason(view: View[World], decision: Decision, order: Order) -> str:
    scene = Scene(Book.of(view.setup), view.world)
    match order:
        case orders.ChooseRole(True):
            seen = in_sight(scene, decision.side)
            return f"Be the mover: {seen} of yours can see an enemy, and fire first by standing still."
        case orders.ChooseRole():
            return "Be the counter-mover: you see the enemy's move, and fire first at whoever comes into sight."
        case orders.Advance(moves) if moves:
            more = f" {len(moves) - 1} more {'move' if moves[2:] else 'moves'} too." * (len(moves) > 1)
            return _move(scene, moves[0]) + more
        case orders.Advance():
            return "Stand fast: nobody has a better place within reach, and moving would spoil your aim."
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
    return (
        f"{verb} {units[target].name}{f' with {count}' * (count > 1)}: it has {units[target].left} points left, "
        f"and {units[first.unit].name}{aim} has {seen.chance}% to hit{wound}."
    )


def _move(scene: Scene, move: orders.Move) -> str:
    unit = scene.world.units[move.unit]
    then = Scene(scene.book, preview.after_moves(scene.book, scene.world, [move]))
    after, missions = then.world.units[unit.id], Missions(scene, unit.side)
    mission, seen = missions.of(unit), next(then.in_sight(after), None)
    metres = preview.length_of((unit.at, *move.path))
    stances = {"standing": "Stand {} up", "kneeling": "Have {} kneel", "prone": "Have {} lie prone"}
    what = (
        f"{move.gait.capitalize()} {unit.name} {metres:.0f} m" if move.path else stances[after.stance].format(unit.name)
    )
    if mission.kind == "leave":
        why = f"you have {missions.odds:.0%} of the enemy's strength" if missions.beaten else "escape is your goal"
        return f"Withdraw {unit.name}: {why}."
    if contacts := then.contacts(after):
        own, theirs = (scene.book.capability(each.trooper) for each in (unit, contacts[0]))
        return f"{what}: that fights {contacts[0].name} hand to hand, with capability {own} against {theirs}."
    if seen and (cover := then.deck.cover(seen.at, after.at)) != "none":
        return f"{what}: that has {cover} cover against {seen.name}, {dist(seen.at, after.at):.0f} m off."
    if seen:
        return f"{what}: {seen.name} is then in sight at {dist(seen.at, after.at):.0f} m, with you {after.stance}."
    if not move.path:
        return f"{what}: that is the best stance in which to wait for the enemy."
    zone = scene.book.map.area(mission.zone)
    goal = (zone.name or "the objective") if zone else "the enemy"
    return f"{what}: that ends out of sight, {dist(after.at, mission.goal):.0f} m from {goal}."
