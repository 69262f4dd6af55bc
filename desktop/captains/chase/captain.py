"""The answer of each level to each kind of decision in a chase."""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.chase import foresight, planner
from desktop.captains.chase.drafts import first_draft
from desktop.captains.chase.estimates import expected, threat
from desktop.captains.chase.missions import running, wanted
from desktop.captains.levels import Level
from desktop.rules.chase import odds, orders
from desktop.rules.chase.crew import shield_operator
from desktop.rules.chase.dogfights import drawn_from
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Ship, World

_DECLARATIONS = {"cadet": first_draft, "captain": planner.declaration, "admiral": foresight.declaration}
# A busy operator pays for a shield roll on everything after it, so a captain wants this chance of making it.
_WORTH_A_DIE = 0.3


def choose(view: View[World], decision: Decision, random: Random, level: Level = "captain") -> Order:
    book, world = Rulebook.of(view.setup), view.world
    match decision:
        case orders.JoinDecision():
            return _join(book, world, world.ships[decision.unit], decision, level)
        case orders.DeclareDecision(units=(unit, *_)):
            return orders.Declare(unit, _DECLARATIONS[level](book, world, world.ships[unit]))
        case orders.EvadeDecision() | orders.ShieldDecision():
            return orders.React(decision.unit, _reacts(book, world, decision, level))
    raise TypeError(f"a captain cannot answer a {type(decision).__name__}")


def _reacts(book: Rulebook, world: World, asked: orders.EvadeDecision | orders.ShieldDecision, level: Level) -> bool:
    if level == "admiral":
        return foresight.reacts(book, world, asked)
    if level == "cadet" or isinstance(asked, orders.EvadeDecision):
        return True
    ship = world.ships[asked.unit]
    busy = shield_operator(ship) in ship.skill_uses
    return odds.shield_chance(book, ship, world.attacks[asked.attack].range) > _WORTH_A_DIE * busy


def _join(book: Rulebook, world: World, ship: Ship, decision: orders.JoinDecision, level: Level) -> Order:
    if running(book, world, ship) or not decision.targets:
        leaves = decision.may_leave and running(book, world, ship)
        return orders.Leave(ship.id) if leaves else orders.Join(ship.id, None)

    def appeal(unit: str) -> float:
        enemy = world.ships[unit]
        relief = bool(drawn_from(world, unit)) + wanted(book, world, ship.side, "destroy", unit)
        return threat(book, ship, expected(enemy), "short") * (1 + relief) - threat(book, enemy, ship, "short") / 2

    def outmatched(unit: str) -> bool:
        """Whether a fighter would be left to face a capital ship alone."""
        return world.ships[unit].capital and not ship.capital and bool(drawn_from(world, unit))

    if level == "cadet":
        # One of its own size, with the fewest on it already.
        def plainest(unit: str) -> tuple[bool, int]:
            return world.ships[unit].capital != ship.capital, len(world.opponents(unit))

        return orders.Join(ship.id, min(decision.targets, key=plainest))
    return orders.Join(ship.id, max(decision.targets, key=lambda unit: (not outmatched(unit), appeal(unit))))
