"""One line that names an order and says why, for a player who asked for a hint."""

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.chase.estimates import expected
from desktop.captains.chase.missions import running
from desktop.dice.words import percent
from desktop.rules.chase import codes, odds, orders
from desktop.rules.chase.crew import declaring, reacting, shield_operator
from desktop.rules.chase.dogfights import drawn_from
from desktop.rules.chase.forecast import reaction_forecasts
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.speed import moved
from desktop.rules.chase.world import Declaration, Ship, World


def reason(view: View[World], decision: Decision, order: Order) -> str:
    book, world = Rulebook.of(view.setup), view.world
    match order, decision:
        case orders.Declare(unit, declaration), _:
            return _declaration(book, world, world.ships[unit], declaration)
        case orders.Leave(unit), _:
            return f"Leave with {world.ships[unit].name}: no enemy is on it, and it has no reason to stay."
        case orders.Join(unit, target), _:
            return _join(world, world.ships[unit], target)
        case orders.React(use=use), orders.EvadeDecision():
            return _evasion(book, world, decision, use)
        case orders.React(use=use), orders.ShieldDecision():
            return _shields(book, world, decision, use)
    raise TypeError(f"a {type(order).__name__} does not answer a {type(decision).__name__}")


def _join(world: World, ship: Ship, target: str | None) -> str:
    if target is None:
        return f"Stand by with {ship.name}: there is no dogfight in which it would do any good."
    enemy = world.ships[target]
    if lone := drawn_from(world, target):
        return f"Send {ship.name} against {enemy.name}: that draws it off {world.ships[lone].name}."
    odds_on = len(world.opponents(target)) + 1
    hull = f"its hull of {enemy.craft.hull}{f', {enemy.damage.level},' * (enemy.damage.level != 'undamaged')}"
    return f"Send {ship.name} against {enemy.name}: {hull} is the best mark, and that makes it {odds_on} to one."


def _declaration(book: Rulebook, world: World, ship: Ship, plan: Declaration) -> str:
    ranges, ship = world.opponents(ship.id), declaring(ship, plan)
    foe = world.ships[plan.engage or next(iter(ranges))]
    course = {"close": "Close on {}", "hold": "Hold the range to {}", "flee": "Flee from {}"}[plan.course]
    course = course.format(foe.name if plan.engage or len(ranges) == 1 else "them all")
    shots = "a broadside" if ship.capital else f"{len(plan.shots)} shot{'s' * (len(plan.shots) > 1)}"
    fire = f"fire {shots}" if plan.shots else "hold fire"
    whys = []
    if plan.course != "hold" and (plan.push or running(book, world, ship) or running(book, world, foe)):
        rival = declaring(foe, Declaration("close", push=True))
        race = percent(odds.speed_odds(ship, rival).win)
        whys.append(f"{codes.speed_pool(ship)} beats {foe.name} flying hard {race} of the time")
    if plan.shots:
        shot, band = plan.shots[0], ranges[plan.shots[0].target]
        band = moved(band, plan.course) or band if plan.engage in (None, shot.target) else band
        hit = odds.shot_odds(book, ship, shot.gun, expected(target := world.ships[shot.target]), band).hit
        whys.append(f"at {band} range the first shot hits {target.name} {percent(hit)} of the time")
    if not ship.capital and not codes.why_no_evasion(ship):
        whys.append(f"{codes.evasion_pool(reacting(ship, ship.craft.pilot), True)} is left to evade")
    what = f"{course} with {ship.name}{', flying hard' * plan.push}, and {fire}"
    return f"{what}: {', and '.join(whys[:2]) or f'{foe.name} is at {ranges[foe.id]} range'}."


def _evasion(book: Rulebook, world: World, asked: orders.EvadeDecision, use: bool) -> str:
    without, using = (reaction_forecasts(book, world, asked, each)[0] for each in (False, True))
    change = f"the chance that {using.ship.name} hits from {percent(without.odds.hit)} to {percent(using.odds.hit)}"
    if use:
        return f"Evade: {using.dodge} takes {change}."
    return f"Do not evade: it would cost the pilot's other rolls 1D, to take {change}."


def _shields(book: Rulebook, world: World, asked: orders.ShieldDecision, use: bool) -> str:
    ship, attack = world.ships[asked.unit], world.attacks[asked.attack]
    chance, operator = odds.shield_chance(book, ship, attack.range), ship.craft.characters[shield_operator(ship)]
    roll = f"{codes.shield_pool(ship)} makes the roll {percent(chance)} of the time"
    if use:
        return f"Angle the shields: {roll}, for {codes.shield_code(ship)} more against {world.ships[attack.unit].name}."
    return f"Leave the shields: {roll}, and costs {operator.name} 1D on later rolls."
