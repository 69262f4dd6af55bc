"""Players that do not try, and stock battles fought to the end."""

from desktop.battle.battle import Battle
from desktop.captains.line_up import line_up
from desktop.captains.orders import fight
from desktop.rules.impulse import orders
from desktop.rules.impulse.energy import best_speed, review
from desktop.rules.impulse.form_lines import life_support
from desktop.rules.impulse.rulebook import Rulebook
from tests.support import form, stock


class Idle:
    def choose(self, view, decision):
        return Battle(view.setup, None).rules.safe_order(view, decision)


class Fleeing(Idle):
    """It disengages whatever can, and flies the rest straight on at their best speed."""

    def choose(self, view, decision):
        if isinstance(decision, orders.EnergyDecision):
            book, ship = Rulebook.of(view.setup), view.world.ships[decision.units[0]]
            speed = best_speed(book, ship)
            lines = form(life_support=life_support(book, ship), movement=min(speed, 30) * ship.design.movement_cost)
            lines = lines if ship.has_form else form(speed=speed)
            for tried in (lines | form(disengage=1), lines | form(disengage=1, impulse=1), lines):
                if not review(book, ship, tried).problems:
                    return orders.Allocate(ship.id, tried)
        return super().choose(view, decision)


def fought(scenario, seed, *players):
    battle, captains = line_up(stock(scenario), seed, players or ("captain", "captain"))
    for _ in fight(battle, captains):
        pass
    return battle


def happened(battle, kind):
    return [event for event in battle.events if isinstance(event, kind)]
