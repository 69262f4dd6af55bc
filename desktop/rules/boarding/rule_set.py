"""The boarding rules, as the referee loop sees them."""

from collections.abc import Iterator
from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Event, LogLine, Order
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import RuleSet, View
from desktop.rules.boarding import deployment, movement, narration, sampling
from desktop.rules.boarding.orders import SetHabits
from desktop.rules.boarding.referee import BoardingReferee
from desktop.rules.boarding.rulebook import OPTIONS, Book
from desktop.rules.boarding.standing_orders import take_standing_order
from desktop.rules.boarding.turn_steps import BeginTurn
from desktop.rules.boarding.world import Fighter, Habits, Phase, World
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem


class BoardingRules(RuleSet[World]):
    world_type = World
    map_kinds = ("free",)
    options = OPTIONS
    die_sides = (100, 20, 10, 6)

    def problems(self, setup: Setup) -> Iterator[Problem]:
        return deployment.setup_problems(setup)

    def deploy(self, setup: Setup) -> tuple[World, Step]:
        return deployment.deploy(setup), BeginTurn()

    def referee(self, setup: Setup, state: State[World]) -> BoardingReferee:
        return BoardingReferee(setup, state)

    def take_standing_order(self, referee: BoardingReferee, side: str, order: Order) -> bool:
        return take_standing_order(referee, side, order)

    def seating_order(self) -> Order:
        return SetHabits(Habits())

    def conceal(self, world: World, side: str | None) -> World:
        habits = {name: own if name == side else Habits() for name, own in world.habits.items()}
        # The sides are asked one after another for blows that are struck in one melee.
        return replace(world, habits=habits, blows=tuple(b for b in world.blows if world.units[b.unit].side == side))

    def sample(self, view: View[World], decision: Decision, random: Random) -> Order:
        return sampling.random_order(Book.of(view.setup), view.world, decision, random)

    def safe_order(self, view: View[World], decision: Decision) -> Order:
        return sampling.safe_order(decision)

    def describe(self, setup: Setup, event: Event) -> LogLine:
        return narration.describe(setup, event)

    def broken_invariants(self, setup: Setup, world: World) -> Iterator[str]:
        book, sides = Book.of(setup), {side.name: side for side in setup.scenario.sides}
        placed = [(unit.id, unit.id, side.name) for side, unit in setup.scenario.placements()]
        checks = {
            "the units are not the scenario's": [(key, u.id, u.side) for key, u in world.units.items()] != placed,
            "the sides are not the scenario's": set(world.habits) != set(sides)
            or {*world.movers, *world.counter_movers, *world.conceded} - {*sides},
            f"the time {world.time} is outside the battle": not (
                0 <= world.time.impulse <= Phase.WOUNDS and 0 <= world.time.turn <= setup.scenario.turn_limit
            ),
            "the doors are not the map's": {*world.open_doors, *world.locked_doors} - {*book.doors},
            "a door is both open and locked": {*world.open_doors} & {*world.locked_doors},
            "the vehicles are not the map's": [v.id for v in world.vehicles] != [v.id for v in book.map.vehicles],
            "a vehicle holds too many": any(len(world.riders(v.id)) > v.seats for v in world.vehicles),
            "a blow names a stranger": any({blow.unit, blow.target} - {*world.units} for blow in world.blows),
            "the goals are not the scenario's": any(
                side not in sides or len(each) != len(sides[side].goals) for side, each in world.goals.items()
            ),
        }
        yield from (fault for fault, found in checks.items() if found)
        for unit in world.active():
            yield from (f"{unit.name} {fault}" for fault in _faults(book, world, unit))


def _faults(book: Book, world: World, unit: Fighter) -> list[str]:
    if not movement.on_the_map(book, unit.at):
        return ["is off the map"]
    vehicle = world.vehicle(unit.riding)
    checks = {
        "is between steps": unit.at != movement.rounded(unit.at) or not 0 <= unit.heading < 360,
        "is inside something": not unit.riding and book.deck(world).obstacle_at(unit.at),
        "is not where its vehicle is": unit.riding and not (vehicle and movement.rounded(vehicle.at[:2]) == unit.at),
        "has spent more time than there is": not 0 <= unit.turn.spent <= book.budget,
        "fights on though out of action": unit.injuries.out_of_action(unit.trooper),
        "has a wound where it has no body": any(deployment.strange_wounds(book, unit.trooper, unit.injuries)),
        "has used more rounds than it had": any((unit.rounds_left(each) or 0) < 0 for each in unit.trooper.weapons),
    }
    return [fault for fault, found in checks.items() if found]


RULES = BoardingRules()
