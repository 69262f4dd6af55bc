"""The three levels. A cadet goes by the book, a captain weighs the position, and an admiral plays the turn out."""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.levels import Level
from desktop.captains.power import engineer, gunner, lookahead
from desktop.captains.power.contacts import Plot
from desktop.captains.power.pilot import Helm
from desktop.captains.power.situation import Situation
from desktop.rules.power import orders
from desktop.rules.power.allocation import write_form
from desktop.rules.power.sensors import usual_queries
from desktop.rules.power.world import Allocation, Path, World


def choose(view: View[World], decision: Decision, random: Random, level: Level) -> Order:
    plot, world = Plot.of(view.setup), view.world
    match decision:
        case orders.PowerDecision(_, (unit, *_)):
            return orders.Allocate(unit, write_form(_allocation(Situation(plot, world, world.ships[unit]), level)))
        case orders.SensorDecision(side):
            return orders.Scan(usual_queries(plot.book, world, side))
        case orders.MoveDecision(_, unit, points):
            return orders.Move(unit, _path(Situation(plot, world, world.ships[unit]), points, level))
        case orders.FireDecision(_, units):
            if level == "cadet":
                return orders.Fire(tuple(gunner.plain_shots(plot, world, units)))
            later = lookahead.later_shot if level == "admiral" else gunner.closing_shot
            return orders.Fire(tuple(gunner.choose_shots(plot, world, units, later)))
        case orders.RepairDecision():
            return orders.Repair()
    raise ValueError(f"the power rules do not ask {decision}")


def _allocation(situation: Situation, level: Level) -> Allocation:
    if level == "cadet":
        return engineer.plain_plan(situation.ship, 1 / 3 if situation.mission.task == "fight" else engineer.DASHING)
    return lookahead.best_plan(situation) if level == "admiral" else engineer.plan(situation)


def _path(situation: Situation, points: int, level: Level) -> Path:
    if level == "admiral":
        return lookahead.best_path(situation, points)
    helm = situation.helm()
    if level == "cadet":
        helm = _ByTheBook(situation.plot, situation.me, situation.enemies, situation.mission)
    return helm.ranked(situation.world, points)[0][2].path


class _ByTheBook(Helm):
    """It closes with the bow on its quarry, or makes for its goal, and does not work out who could hit whom."""

    def fire(self, flight: object) -> tuple[float, float]:
        return 0.0, 0.0
