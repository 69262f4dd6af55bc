"""What a crew may declare, and what it declares when left to itself."""

from desktop.battle.copying import replace
from desktop.rules.dogfight import crew, movement
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import MOST_ACTIONS, Plan, Ship, World
from ship_sheets.craft import ARCS


def has_choices(ship: Ship) -> bool:
    hulk = movement.adrift(ship) and not movement.longest_range(ship) and not ship.shields.dice
    return ship.under_control and (not hulk or overloaded(ship))


def overloaded(ship: Ship) -> bool:
    return ship.doom is not None and ship.doom.cause == "explodes"


def with_plan(ship: Ship, plan: Plan) -> Ship:
    """A full dodge and the shields each take somebody's first action."""
    ship = ship.with_round(plan=plan)
    busy = [ship.pilot] * plan.full_dodge + [crew.shield_operator(ship)] * bool(plan.shields)
    return ship.with_round(acted=tuple(busy))


def plan_refusal(book: Rulebook, ship: Ship, plan: Plan) -> str | None:
    characters = ship.craft.characters
    if not (1 <= plan.pilot <= MOST_ACTIONS and 1 <= plan.gunners <= MOST_ACTIONS):
        return f"A character declares 1 to {MOST_ACTIONS} actions."
    if plan.gunners > 1 and len(characters) == 1:
        return f"{ship.name} has nobody aboard but its pilot."
    if plan.helm is not None and (plan.helm not in range(len(characters)) or characters[plan.helm].seat == "gunner"):
        return "Only a spare member of the crew can take the pilot's seat."
    if plan.shut_down and not overloaded(ship):
        return f"{ship.name} has no overload to shut down."
    if plan.shut_down and (plan.full_dodge or plan.shields):
        return "A ship that shuts down can neither dodge nor raise shields."
    if not set(plan.shields) <= set(ARCS) or min(plan.shields.values(), default=1) < 1:
        return "Each arc that is covered, of front, left, right and back, needs a shield die or more."
    if sum(plan.shields.values()) > ship.shields.dice:
        return f"{ship.name} has {ship.shields.dice} shield dice to share."
    planned = with_plan(ship, plan)
    if plan.full_dodge and (plan.pilot > 1 or planned.round.acted.count(planned.pilot) > 1):
        return "A full dodge is the pilot's only action."
    if plan.full_dodge and movement.adrift(ship):
        return f"{ship.name} is adrift, and cannot dodge."
    if movement.move_is_due(planned, 1) and planned.pilot in planned.round.acted:
        return None if movement.free_move(book, planned) else f"The pilot of {ship.name} needs an action to fly."
    return None


def usual_plan(book: Rulebook, world: World, ship: Ship) -> Plan:
    """Last round's if it is still legal. Otherwise an action to fly, and one more for whoever must also shoot."""
    if ship.doom and overloaded(ship) and ship.doom.round <= world.time.turn:
        return Plan(shut_down=True)
    if ship.last_plan and not plan_refusal(book, ship, ship.last_plan):
        return ship.last_plan
    plan = Plan(pilot=1 + (len(ship.craft.characters) == 1 and movement.longest_range(ship) > 0))
    if ship.shields.dice and crew.shield_operator(ship) != ship.pilot:
        # A lone crewmate needs a second action, or the shields would leave nobody to fire.
        also_fires = len(ship.craft.characters) == 2 and movement.longest_range(ship) > 0
        return replace(plan, gunners=1 + also_fires, shields={"front": ship.shields.dice})
    return plan
