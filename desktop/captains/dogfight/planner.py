"""Declaring a crew's actions, and choosing to go first or last."""

from collections.abc import Iterator
from math import inf

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.captains.dogfight.firepower import goes_before, working_guns
from desktop.captains.dogfight.missions import distance, impatience
from desktop.captains.dogfight.outlook import WaryOutlook
from desktop.captains.dogfight.pilot import best_move
from desktop.rules.dogfight import crew, movement, plans
from desktop.rules.dogfight.arcs import arcs_struck
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Plan, Ship, World
from ship_sheets.craft import Arc

# Of two plans that differ by less than this, the earlier and plainer is taken.
A_TIE = 1e-9
# A hunter fears fire that comes before its own the more, since next round it may be the one to strike first.
FIRST_BLOW = 2


def within_reach(book: Rulebook, world: World, side: str, moving: bool) -> bool:
    """Whether any of a side's ships has an enemy in range: from where it is, or after a move at cruising speed."""
    pairs = ((ship, enemy) for ship in world.active(side) for enemy in world.enemies(book.scenario, side))
    return any(
        distance(ship.pose, enemy.pose) <= reach + moving * (ship.craft.space or 0)
        for ship, enemy in pairs
        if (reach := movement.longest_range(ship))
    )


def near_enemies(book: Rulebook, world: World, ship: Ship) -> list[Ship]:
    """Those with which it might trade fire this round, the nearest first."""
    reach = movement.longest_range(ship)
    enemies = sorted(world.enemies(book.scenario, ship.side), key=ship.remoteness)
    return [e for e in enemies if movement.could_meet(book, ship, e, max(reach, movement.longest_range(e)))]


def plain_plan(book: Rulebook, world: World, ship: Ship) -> Plan:
    """A cadet's: with an enemy near, an action to fly and one to shoot, and a crew's shields to the front."""
    plan = plans.usual_plan(book, world, replace(ship, last_plan=None))
    return plan if plan.shut_down or near_enemies(book, world, ship) else Plan()


def declaring(ship: Ship, plan: Plan) -> Ship:
    """The ship with a plan declared, and its shields taken to be raised."""
    return plans.with_plan(ship, plan).with_round(shields_up=bool(plan.shields))


def as_expected(book: Rulebook, world: World, side: str) -> World:
    """The first action of the round, with a plain plan for each enemy that is yet to declare."""
    ships = dict(world.ships)
    for enemy in (enemy for enemy in world.enemies(book.scenario, side) if plans.has_choices(enemy)):
        declared = goes_before(world, enemy.side, side)
        ships[enemy.id] = declaring(enemy, enemy.round.plan if declared else plain_plan(book, world, enemy))
    return replace(world, ships=ships, time=Time(world.time.turn, 1))


def choose_plan(outlook: WaryOutlook) -> Plan:
    """The plan that allows the best move, with the shots that it would give and take."""
    ship = outlook.ship
    choices = options(outlook.book, outlook.world, ship)
    best, most = choices[0], -inf
    for plan in choices if choices[1:] else ():
        planned = outlook.planned(declaring(ship, plan))
        blow = planned.first_blow()
        if outlook.mission.hunts:
            blow = FIRST_BLOW * blow + plan.full_dodge * impatience(outlook.book, outlook.world, ship.side)
        if movement.can_move(planned.ship, 1):
            value = best_move(planned, True, most + blow).value - blow
        else:
            lines = planned.lines(ship.pose)
            value = planned.offence(lines, False) - planned.danger(lines, ship.speed, ship.flown) - blow
        if value > most + A_TIE:
            best, most = plan, value
    return best


def options(book: Rulebook, world: World, ship: Ship) -> list[Plan]:
    """The legal plans that are worth weighing, the plainest first."""
    usual = plans.usual_plan(book, world, ship)
    legal = [plan for plan in _options(book, world, ship) if not plans.plan_refusal(book, ship, plan)]
    return [usual] if usual.shut_down or not legal else legal


def _options(book: Rulebook, world: World, ship: Ship) -> Iterator[Plan]:
    if not (near := near_enemies(book, world, ship)):
        yield Plan()
        return
    armed = [enemy for enemy in near if any(gun.weapon.type != "ion" for gun in working_guns(enemy))]
    shields: dict[Arc, int] = {}
    if ship.shields.dice and armed:
        shields[arcs_struck(ship.pose, armed[0].pose)[0]] = ship.shields.dice
    others = len(ship.craft.characters) - 1
    by_pilot = bool(shields) and crew.shield_operator(ship) == ship.pilot
    base = Plan(shields={} if by_pilot else shields)
    yield base
    if by_pilot:
        yield Plan(pilot=2 + (not others), shields=shields)
    for actions in (2, 3) if movement.longest_range(ship) else ():
        yield replace(base, gunners=actions) if others else replace(base, pilot=actions)
    if any(map(movement.longest_range, near)):
        yield replace(base, full_dodge=True)
