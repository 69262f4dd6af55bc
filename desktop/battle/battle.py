"""A battle: one door for change (`apply`) and one filter for secrets (`view`). It does no I/O."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from desktop.battle.records import Decision, Event, IllegalOrder, LogLine, Order, Outcome, Time
from desktop.battle.referee import AskDice, Referee, State
from desktop.battle.rule_set import View, rule_set
from desktop.battle.table_orders import (
    Branched,
    FallBack,
    FellBack,
    Overridden,
    OverrideDice,
    Remark,
    Remarked,
    Reseed,
    UseOwnDice,
    check_faces,
    describe_table_event,
)
from desktop.battle.table_rules import table_rules
from desktop.dice.dice import Dice
from desktop.errors import Refusal
from desktop.scenario.maps import Map
from desktop.scenario.purchase import still_to_buy
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem, scenario_problems
from desktop.space.grid import Grid


@dataclass(frozen=True)
class Ruling:
    """What an order leads to."""

    state: State[Any]
    events: tuple[Event, ...]
    # Whether dice were rolled or secrets shown, so that the order cannot be taken back.
    final: bool


def setup_problems(setup: Setup) -> list[Problem]:
    """All that is wrong with a scenario, under any rules and under its own."""
    rules, kind = rule_set(setup.scenario.rules), setup.scenario.map.kind
    if not rules.map_kinds:
        # No position is wrong on an empty plane with no edges.
        setup = replace(setup, scenario=replace(setup.scenario, map=Map(grid=Grid("square"), floating=True)))
    problems = list(scenario_problems(setup))
    if rules.map_kinds and kind not in rules.map_kinds:
        return [Problem(f"The {setup.scenario.rules} rules cannot be played on a {kind} map."), *problems]
    unknown = [option for option in setup.scenario.options if option not in rules.options]
    problems += [
        Problem(f"There is no option “{name}”; the options are {', '.join(rules.options)}.") for name in unknown
    ]
    # The rules cannot so much as look at a scenario through tables that are at fault.
    return [*problems, *(_table_problems(setup) or rules.problems(setup))]


def _table_problems(setup: Setup) -> list[Problem]:
    scenario = setup.scenario
    if scenario.table_set is None:
        return []
    if not setup.tables:
        missing = f"Its rule tables, “{scenario.table_set}”, are not in the library. Import them, or choose others."
        return [Problem(missing)]
    return [Problem(f"Rule tables: {each.text}") for each in table_rules(scenario.rules).problems(setup.tables)]


def check_setup(setup: Setup) -> None:
    """Refuse a scenario that cannot be played, with all its problems at once."""
    if faults := [problem.text for problem in setup_problems(setup) if not problem.warning]:
        raise Refusal(f"“{setup.scenario.name}” cannot be played. " + " ".join(faults))


class Battle:
    def __init__(self, setup: Setup, state: State[Any], events: Iterable[Event] = ()) -> None:
        self.setup = setup
        self.rules = rule_set(setup.scenario.rules)
        self.state = state
        self.events = list(events)

    @classmethod
    def start(cls, setup: Setup, seed: int, own_dice: bool = False) -> "Battle":
        check_setup(setup)
        if buyers := still_to_buy(setup):
            raise Refusal(f"{' and '.join(buyers)} must buy and deploy before the battle starts.")
        rules = rule_set(setup.scenario.rules)
        world, first = rules.deploy(setup)
        referee = rules.referee(setup, State(world, (first,), Dice(seed, typed_in=own_dice)))
        referee.run()
        return cls(setup, referee.state, referee.events)

    @property
    def time(self) -> Time:
        time: Time = self.state.world.time
        return time

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def pending(self) -> Decision | None:
        """Who must choose, and among what. None once the battle is over."""
        return self.rules.referee(self.setup, self.state).pending()

    def view(self, side: str | None) -> View[Any]:
        return View(side, self.setup, self.rules.conceal(self.state.world, side), self.outcome)

    def log(self, side: str | None) -> list[Event]:
        return [event for event in self.events if event.known_to(side)]

    def describe(self, event: Event) -> LogLine:
        return describe_table_event(event) or self.rules.describe(self.setup, event)

    def apply(self, order: Order, side: str | None = None) -> tuple[Event, ...]:
        """Carry out an order from `side` (by default the one that is asked), or raise `IllegalOrder`."""
        ruling = self.rule_on(order, side)
        self.accept(ruling)
        return ruling.events

    def rule_on(self, order: Order, side: str | None = None) -> Ruling:
        """Work an order out without changing the battle, so that it can be stored before it counts."""
        referee = self.rules.referee(self.setup, self.state)
        decision, question = referee.pending(), referee.question
        if decision is None or question is None:
            raise IllegalOrder("The battle is over.")
        side = side or decision.side
        if all(side != known.name for known in self.setup.scenario.sides):
            raise IllegalOrder(f"There is no side “{side}” in this battle.")
        taken = _take_table_order(referee, side, order, max(self.rules.die_sides))
        if not taken and not self.rules.take_standing_order(referee, side, order):
            if side != decision.side and not decision.shared:
                raise IllegalOrder(f"The decision is for {decision.side}, not {side}.")
            referee.take_step()
            question.answer(referee, side, order)
        referee.run()
        final = referee.dice.rolled != self.state.dice.rolled or any(event.reveals for event in referee.events)
        # Asking for typed-in dice says what they are for, which can be a shot that was secret until now.
        asks_for_dice = isinstance(referee.question, AskDice) and referee.question != question
        final = final or asks_for_dice or referee.dice.given != self.state.dice.given
        return Ruling(referee.state, tuple(referee.events), final)

    def accept(self, ruling: Ruling) -> None:
        self.state = ruling.state
        self.events += ruling.events


def _take_table_order(referee: Referee[Any], side: str, order: Order, most_sides: int) -> bool:
    match order:
        case UseOwnDice(on):
            referee.dice = replace(referee.dice, typed_in=on)
            referee.report(Remarked("The players roll their own dice." if on else "The referee rolls the dice."))
        case OverrideDice(faces, serial):
            serial = referee.dice.rolled if serial is None else serial
            if serial < referee.dice.rolled:
                raise IllegalOrder("That roll has been made. Take it back first.")
            check_faces(faces, most_sides)
            referee.dice = referee.dice.give(serial, faces, "override")
            # The step asks again if it still needs to: a wild die that is no longer a 6 does not roll on.
            if isinstance(referee.question, AskDice):
                referee.take_step()
            referee.report(Overridden(f"a roll is set to {' '.join(map(str, faces))}."))
        case Reseed(seed, branch):
            referee.dice = replace(referee.dice, seed=seed, given=())
            referee.report(Branched(branch))
        case Remark(text):
            referee.report(Overridden(text))
        case FallBack(cause):
            referee.report(FellBack(side, cause))
        case _:
            return False
    return True
