"""The dogfight rules, as the referee loop sees them."""

from collections.abc import Iterator
from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Event, LogLine, Order
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import RuleSet, View
from desktop.rules.dogfight import deployment, movement, narration, sampling, terrain
from desktop.rules.dogfight.orders import SetHabits
from desktop.rules.dogfight.referee import DogfightReferee
from desktop.rules.dogfight.round_steps import BeginRound
from desktop.rules.dogfight.rulebook import OPTIONS, Rulebook
from desktop.rules.dogfight.standing_orders import take_standing_order
from desktop.rules.dogfight.world import MOST_ACTIONS, Habits, World
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem
from desktop.space.altitude import HIGHEST_LEVEL


class DogfightRules(RuleSet[World]):
    world_type = World
    map_kinds = ("free",)
    options = OPTIONS

    def problems(self, setup: Setup) -> Iterator[Problem]:
        return deployment.setup_problems(setup)

    def deploy(self, setup: Setup) -> tuple[World, Step]:
        return deployment.deploy(setup), BeginRound()

    def referee(self, setup: Setup, state: State[World]) -> DogfightReferee:
        return DogfightReferee(setup, state)

    def take_standing_order(self, referee: DogfightReferee, side: str, order: Order) -> bool:
        return take_standing_order(referee, side, order)

    def seating_order(self) -> Order:
        return SetHabits(Habits(character_points="ask if it matters"))

    def conceal(self, world: World, side: str | None) -> World:
        return replace(world, habits={name: own if name == side else Habits() for name, own in world.habits.items()})

    def sample(self, view: View[World], decision: Decision, random: Random) -> Order:
        return sampling.random_order(Rulebook.of(view.setup), view.world, decision, random)

    def safe_order(self, view: View[World], decision: Decision) -> Order:
        return sampling.safe_order(Rulebook.of(view.setup), view.world, decision)

    def describe(self, setup: Setup, event: Event) -> LogLine:
        return narration.describe(setup, event)

    def broken_invariants(self, setup: Setup, world: World) -> Iterator[str]:
        book, sides = Rulebook.of(setup), {side.name: side for side in setup.scenario.sides}
        if list(world.ships) != list(setup.unit_names) or set(world.habits) != set(sides) or {*world.order} - {*sides}:
            yield "the units and sides are not the scenario's"
        if not (0 <= world.action <= MOST_ACTIONS and world.time.turn <= setup.scenario.turn_limit):
            yield f"the time {world.time} is outside the battle"
        mines = world.spent_mines
        if not set(mines) <= {mine.id for mine in book.map.mines} or len(set(mines)) < len(mines):
            yield "the spent mines are not the map's"
        if any(side not in sides or len(each) != len(sides[side].goals) for side, each in world.goals.items()):
            yield "the goals are not the scenario's"
        for ship in world.active():
            now, plan = ship.round, ship.round.plan
            counters = ship.spin, ship.freeze, ship.flown, now.slip, now.next_slip, now.ions, now.old_ions
            if not all(abs(n) < 1e9 for n in ship.pose):
                yield f"{ship.name} is nowhere"
                continue
            checks = {
                "is off the map": terrain.edges_crossed(book, ship.pose),
                "is between steps": ship.pose != ship.pose.rounded(),
                "is inside a body": terrain.body_near(book, [ship.pose]),
                "is past the last level": abs(ship.pose.level) > HIGHEST_LEVEL * book.altitude,
                "is past its top speed": not 0 <= ship.speed <= movement.top_speed(book, ship),
                "has impossible damage": any(ship.condition.problems(ship.craft)),
                "flies though destroyed": ship.condition.level == "destroyed",
                "has an impossible count": not all(0 <= count < 1000 for count in counters),
                "has impossible actions": not all(1 <= n <= MOST_ACTIONS for n in (plan.pilot, plan.gunners)),
                "has no pilot": ship.pilot not in range(len(ship.craft.characters)),
                "has more shield up than it was built with": sum(plan.shields.values()) > ship.craft.shields.dice,
                "has fired a gun twice in one action": len(set(now.fired)) < len(now.fired),
                "is past its last waypoint": not 0 <= ship.waypoint <= len(book.routes.get(ship.id, ())),
            }
            yield from (f"{ship.name} {fault}" for fault, found in checks.items() if found)


RULES = DogfightRules()
