"""The impulse rules, as the referee loop sees them."""

from collections.abc import Iterator
from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Event, LogLine, Order
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import RuleSet, View
from desktop.rules.impulse import deployment, narration, sampling
from desktop.rules.impulse.form_lines import MOST_OVERLOAD, capacity
from desktop.rules.impulse.orders import SetBreaks
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rulebook import OPTIONS, Rulebook
from desktop.rules.impulse.standing_orders import take_standing_order
from desktop.rules.impulse.terrain import MINIMUM_SHIELD, in_nebula
from desktop.rules.impulse.turn_steps import BeginTurn
from desktop.rules.impulse.world import IMPULSES, Breaks, Status, World
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem
from desktop.space.altitude import HIGHEST_LEVEL
from ship_sheets.systems import System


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
        book = Rulebook.of(setup)
        if list(world.ships) != list(setup.derived(deployment.unit_names)) or set(world.pace) != {
            s.name for s in setup.scenario.sides
        }:
            yield "the units and sides are not the scenario's"
        if not (0 <= world.time.impulse <= IMPULSES and world.time.turn <= setup.scenario.turn_limit):
            yield f"the time {world.time} is outside the battle"
        if not set(world.spent_mines) <= set(book.mines) or len(set(world.spent_mines)) < len(world.spent_mines):
            yield "the spent mines are not the map's"
        for seeker in world.seekers.values():
            known = seeker.guide in world.ships and seeker.target in world.ships and seeker.side in world.pace
            if not (known and seeker.weapon in book.weapons and book.weapons[seeker.weapon].missile):
                yield f"{seeker.name} is not a missile of this battle"
        for ship in world.ships.values():
            named = (ship.aboard, ship.station and ship.station.leader, ship.secrets.landing_on)
            if not all(unit in world.ships for unit in named if unit) or (
                ship.status is Status.DOCKED and not ship.aboard
            ):
                yield f"{ship.name} is aboard or follows a unit that is not in the battle"
            elif len(world.aboard(ship.id)) > ship.sheet.left(System.SHUTTLE):
                yield f"{ship.name} carries more craft than it has boxes for"
        goals = {side.name: len(side.goals) for side in setup.scenario.sides}
        if any(len(standings) != goals.get(side) for side, standings in world.goals.items()):
            yield "the goals are not the scenario's"
        for ship in world.active():
            secrets, sheet = ship.secrets, ship.sheet
            checks = {
                "is off the map": book.map.edge_crossed(ship.flight.hex),
                "is inside a body": book.map.body_at(ship.place),
                "is past the last level": abs(ship.flight.level) > HIGHEST_LEVEL * book.altitude,
                "has no facing": ship.flight.facing not in range(6),
                "is past its top speed": not 0 <= ship.paid_speed <= ship.design.top_speed or ship.speed > 31,
                "has an impossible charge": not 0 <= secrets.capacitor <= capacity(book, ship),
                "has impossible batteries": not 0 <= secrets.batteries <= sheet.left(System.BATTERY),
                "has an impossible overload": any(tube.overload > MOST_OVERLOAD for tube in secrets.tubes.values()),
                "has negative reserves": min(secrets.general, secrets.hets_paid, *secrets.specific) < 0,
                "has more shield up than left": any(map(int.__gt__, ship.shields_up, sheet.shields)),
                "has full shields in a nebula": in_nebula(book, ship.place) and max(ship.shields_up) > MINIMUM_SHIELD,
                "is past its last waypoint": not 0 <= ship.waypoint <= len(book.routes.get(ship.id, ())),
                "has used rounds that it never had": any(
                    ship.rounds_used.get(mount.id, 0) > book.rounds(mount) for mount in ship.design.weapons
                ),
                "flies with no crew": ship.design.count(System.CREW) and not sheet.left(System.CREW),
            }
            yield from (f"{ship.name} {fault}" for fault, found in checks.items() if found)


RULES = ImpulseRules()
