"""The impulse rules, as the referee loop sees them."""

from collections.abc import Iterator
from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Event, LogLine, Order
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import RuleSet, View
from desktop.rules.impulse import deployment, invariants, narration, sampling
from desktop.rules.impulse.orders import SetBreaks
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rulebook import OPTIONS, Rulebook
from desktop.rules.impulse.standing_orders import take_standing_order
from desktop.rules.impulse.turn_steps import BeginTurn
from desktop.rules.impulse.world import Breaks, World
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem


class ImpulseRules(RuleSet[World]):
    world_type = World
    map_kinds = ("hex",)
    options = OPTIONS

    def problems(self, setup: Setup) -> Iterator[Problem]:
        return deployment.setup_problems(setup)

    def deploy(self, setup: Setup) -> tuple[World, Step]:
        return deployment.deploy(setup), BeginTurn()

    def referee(self, setup: Setup, state: State[World]) -> ImpulseReferee:
        return ImpulseReferee(setup, state)

    def take_standing_order(self, referee: ImpulseReferee, side: str, order: Order) -> bool:
        return take_standing_order(referee, side, order)

    def seating_order(self) -> Order:
        return SetBreaks(Breaks())

    def conceal(self, world: World, side: str | None) -> World:
        ships = {unit: s if s.side == side else s.concealed for unit, s in world.ships.items()}
        return replace(world, ships=ships)

    def sample(self, view: View[World], decision: Decision, random: Random) -> Order:
        return sampling.random_order(Rulebook.of(view.setup), view.world, decision, random)

    def safe_order(self, view: View[World], decision: Decision) -> Order:
        return sampling.safe_order(Rulebook.of(view.setup), view.world, decision)

    def describe(self, setup: Setup, event: Event) -> LogLine:
        return narration.describe(setup, event)

    def broken_invariants(self, setup: Setup, world: World) -> Iterator[str]:
        return invariants.broken_invariants(setup, world)


RULES = ImpulseRules()
