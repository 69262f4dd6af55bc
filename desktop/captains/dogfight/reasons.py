"""One line that names an order and says why, for a player who asked for a hint."""

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.dogfight.missions import distance, mission_for
from desktop.dice import odds
from desktop.dice.words import percent
from desktop.rules.dogfight import crew, gunnery, movement, orders, plans, preview, terrain
from desktop.rules.dogfight.arcs import in_arc
from desktop.rules.dogfight.narration import describe_plan
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Plan, Ship, World

# The line gives the reasons for no more plans than this.
PLANS_EXPLAINED = 3


def reason(view: View[World], decision: Decision, order: Order) -> str:
    book, world = Rulebook.of(view.setup), view.world
    match order, decision:
        case orders.GoFirst(first), _:
            return _initiative(book, world, decision.side, first)
        case orders.Declare(), orders.PlanDecision(units=units):
            return _declarations(book, world, [world.ships[unit] for unit in units], order)
        case orders.Move(), _:
            return _move(book, world, order)
        case orders.Fire(shots), _:
            return _fire(book, world, shots)
        case orders.Pass(), orders.ActDecision():
            return _wait(world, decision)
        case orders.ReactionDodge(dodge), orders.DodgeDecision(shot=shot):
            return _dodge(book, world, shot, dodge)
        case orders.SpendPoint(spend), orders.PointDecision():
            return _point(decision, spend)
    raise TypeError(f"a {type(order).__name__} does not answer a {type(decision).__name__}")


def _nearest(book: Rulebook, world: World, ship: Ship) -> Ship | None:
    return min(world.enemies(book.scenario, ship.side), key=ship.remoteness, default=None)


def _initiative(book: Rulebook, world: World, side: str, first: bool) -> str:
    pairs = [(ship, enemy) for ship in world.active(side) if (enemy := _nearest(book, world, ship))]
    if not pairs:
        return f"Go {'first' if first else 'last'}: no enemy is in play, so it changes nothing."
    ship, enemy = min(pairs, key=lambda pair: pair[0].remoteness(pair[1]))
    gap = f"{enemy.name} is {gunnery.shot_range(book, ship.pose, enemy.pose)} from {ship.name}"
    if first:
        return f"Go first: {gap}, and you act before it can."
    return f"Go last: {gap}, and you see what it declares and where it flies before you choose."


def _declarations(book: Rulebook, world: World, ships: list[Ship], order: orders.Declare) -> str:
    alike: dict[str, list[tuple[Ship, Plan]]] = {}
    for ship in ships:
        plan = order.plans.get(ship.id) or plans.usual_plan(book, world, ship)
        alike.setdefault(describe_plan(ship.craft, plan), []).append((ship, plan))
    parts = []
    for words, each in list(alike.items())[:PLANS_EXPLAINED]:
        others = f"{len(each) - 1} more" if each[2:] else each[-1][0].name
        who = each[0][0].name + f" and {others}" * bool(each[1:])
        parts.append(f"{who}, {words}: {_why_plan(book, world, *each[0])}")
    return f"Declare for {'; '.join(parts)}{'; and so on' * (len(alike) > PLANS_EXPLAINED)}."


def _why_plan(book: Rulebook, world: World, ship: Ship, plan: Plan) -> str:
    ship, enemy = plans.with_plan(ship, plan), _nearest(book, world, ship)
    if plan.shut_down:
        return "it would otherwise explode"
    if enemy is None or not movement.could_meet(book, ship, enemy, max(map(movement.longest_range, (ship, enemy)))):
        return f"no enemy can come in range, and it flies with {crew.piloting(ship)}"
    gap = f"{enemy.name} is {gunnery.shot_range(book, ship.pose, enemy.pose)} away"
    if plan.full_dodge:
        return f"{gap}, and {crew.piloting(ship)} is added to the difficulty of every shot at {ship.name}"
    guns = [gun for gun in ship.craft.guns.values() if not ship.condition.gun_fault(gun)]
    uses = [f"{crew.gunnery(book, ship, crew.best_gunner(ship), gun)} to shoot" for gun in guns[:1]]
    return f"{gap}, and that leaves {' and '.join([*uses, f'{gunnery.reaction_code(ship)} to dodge'])}"


def _move(book: Rulebook, world: World, move: orders.Move) -> str:
    ship, path, flight = world.ships[move.unit], move.path, preview.preview_move(book, world, move)
    way = f"{abs(path.angle)}° {'right' if path.angle > 0 else 'left'}" if path.angle else "straight"
    climb = f", {'climbing' if path.climb > 0 else 'diving'} {abs(path.climb)}" * bool(path.climb)
    what = f"Fly {ship.name} {way} for {path.distance} at {book.levels[move.speed].name}{climb}"
    if not path.distance:
        what = f"Stop {ship.name}" + f" and turn {way}" * bool(path.angle)
    roll = "no roll" if flight.free else f"{percent(flight.chance)} on {flight.code}"
    return f"{what} ({roll}): {_why_move(book, world, ship, flight)}."


def _why_move(book: Rulebook, world: World, ship: Ship, flight: preview.MovePreview) -> str:
    mission, end, enemies = mission_for(book, world, ship), flight.end, world.enemies(book.scenario, ship.side)
    if terrain.exit_taken(book, ship.side, movement.pose_along(book, ship.pose, flight.move.path)):
        return "it leaves the battle"
    if flight.move.overshoot is not None and (behind := movement.pursuers(book, world, ship)):
        return f"it brakes hard, so that {behind[0].name} overshoots"
    if mission.zone and mission.zone in terrain.areas_at(book, end):
        return f"it ends in {mission.zone.name or 'its zone'}"
    if mission.destination and not (mission.leaves and book.map.floating and not mission.zone):
        goal = (mission.zone.name or "its zone") if mission.zone else "the edge" if mission.leaves else "its waypoint"
        return f"it ends {distance(end, mission.destination):.0f} from {goal}"
    if not enemies:
        return "no enemy is in play"
    moved = replace(ship, pose=end)
    if mission.hunts and (shots := preview.shots_from(book, world, ship, end)):
        target, apart, hit, dodged = shots[0]
        enemy = world.ships[target]
        place = "on the tail of" if in_arc(enemy.pose, end, "back") else "with its guns on"
        least = percent(hit if dodged is None else min(hit, dodged))
        chance = f", {least} to hit" * preview.may_fire_after(world, flight)
        return f"it ends {place} {enemy.name} at range {apart}{chance}"
    enemy = min(enemies, key=moved.remoteness)
    apart = gunnery.shot_range(book, end, enemy.pose)
    if body := terrain.blocker(book, end, enemy.pose):
        return f"it puts {body.label} between it and {enemy.name}"
    if apart <= movement.longest_range(enemy):
        if all(gunnery.line_refusal(book, enemy.pose, gun, moved) for gun in enemy.craft.guns.values()):
            return f"it ends {apart} from {enemy.name}, outside its arcs"
        if cover := terrain.cover(book, end, enemy.pose):
            return f"cover adds {cover} to the difficulty of shots from {enemy.name}"
    return f"the range to {enemy.name} goes from {gunnery.shot_range(book, ship.pose, enemy.pose)} to {apart}"


def _fire(book: Rulebook, world: World, shots: tuple[orders.Shot, ...]) -> str:
    ship, target = world.ships[shots[0].unit], world.ships[shots[0].target]
    seen, more = preview.preview_shot(book, world, shots[0]), len(shots) - 1
    assert seen.solution is not None
    gun = ship.craft.guns[shots[0].gun].name
    dodged = seen.hit_if_dodged is not None and seen.hit_if_dodged < seen.hit
    return (
        f"Fire {gun} of {ship.name} at {target.name}{f', and {more} more' * bool(more)}: "
        f"{percent(seen.hit)} to hit at range {seen.solution.range}"
        f"{f' ({percent(seen.hit_if_dodged or 0)} if it dodges)' * dodged}"
        f"{f', and it has {target.condition.level} damage' * (target.condition.level != 'undamaged')}."
    )


def _wait(world: World, decision: orders.ActDecision) -> str:
    if decision.movers:
        ship = world.ships[decision.movers[0]]
        return f"Wait: {ship.name} can keep its move until action {ship.round.plan.pilot}, and see what the enemy does."
    return f"Wait: no shot of {world.ships[decision.shooters[0]].name} is likely enough to be worth taking."


def _dodge(book: Rulebook, world: World, shot: orders.Shot, dodge: bool) -> str:
    seen, target = preview.preview_shot(book, world, shot), world.ships[shot.target]
    change = f"the chance that {world.ships[shot.unit].name} hits from {percent(seen.hit)}"
    change += f" to {percent(seen.hit if seen.hit_if_dodged is None else seen.hit_if_dodged)}"
    if dodge:
        return f"Dodge: {gunnery.reaction_code(target)} takes {change}."
    return f"Do not dodge: it would cost the pilot 1D, and take {change}."


def _point(asked: orders.PointDecision, spend: bool) -> str:
    verdict = "Spend a Character Point" if spend else "Keep your Character Points"
    aims = [aim for aim in asked.aims if aim.amount > asked.total]
    if not (aims := [aim for aim in aims if aim.amount in asked.stakes] or aims):
        return f"{verdict}: the roll of {asked.total} will do."
    aim = min(aims, key=lambda aim: aim.amount)
    chance = percent(odds.points_reach(aim.amount - asked.total, asked.points))
    short = f"it is {aim.amount - asked.total} short; up to {asked.points} would {aim.name} {chance} of the time"
    return f"{verdict}: {short}{', but little hangs on it' * (aim.amount not in asked.stakes)}."
