"""The sensors that open a phase, and the repairs that close it."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.power import sensors
from desktop.rules.power.damage import repair_number, repairable, repaired
from desktop.rules.power.events import LockTried, RepairTried, Sensed
from desktop.rules.power.orders import Repair, RepairDecision, Scan, SensorDecision
from desktop.rules.power.referee import PowerReferee, ShipStep
from desktop.rules.power.world import Query, Ship


@dataclass(frozen=True)
class AskSensors(Question):
    side: str

    def decision(self, referee: PowerReferee) -> Decision | None:
        book, world = referee.book, referee.world
        if not (world.routines[self.side].ask_sensors and (ships := world.active(self.side))):
            return None
        enemies = book.enemies(world, ships[0])
        units = tuple(ship.id for ship in ships if any(sensors.lockable(book, world, ship, enemies)))
        return SensorDecision(self.side, units) if units else None

    def answer(self, referee: PowerReferee, side: str, order: Order) -> None:
        if not isinstance(order, Scan):
            raise IllegalOrder(f"{side} must use its sensors first, or pass.")
        asking: set[str] = set()
        for query in order.queries:
            ship, target = referee.ship_in_play(query.unit, side), referee.ship_in_play(query.target)
            if ship.id in asking:
                raise IllegalOrder(f"{ship.name} may ask only one thing in a phase.")
            if refusal := sensors.query_refusal(referee.book, referee.world, ship, target, query):
                raise IllegalOrder(refusal)
            asking.add(ship.id)
        referee.then(*(TryLock(query.unit, query) for query in order.queries))

    def run(self, referee: PowerReferee) -> None:
        queries = sensors.usual_queries(referee.book, referee.world, self.side)
        referee.then(*(TryLock(query.unit, query) for query in queries))


@dataclass(frozen=True)
class TryLock(ShipStep):
    query: Query

    def play(self, referee: PowerReferee, ship: Ship) -> None:
        # Several ships may put one question, to be surer of an answer. Those after the first to get it do not roll.
        if any(known.query[1:] == self.query[1:] for known in sensors.readings_of(referee.world, ship.side)):
            return
        target, needed = referee.ship(self.query.target), sensors.lock_number(referee.book, ship)
        roll = referee.d10(ship, f"{ship.name} locks on to {target.name} on {needed} or under")
        referee.report(LockTried(ship.id, target.id, roll, needed, sensors.skill_modifiers(referee.book, ship)))
        if roll.total <= needed:
            reading = sensors.read(self.query, target)
            referee.put(replace(ship, secrets=replace(ship.secrets, readings=(*ship.secrets.readings, reading))))
            referee.report(Sensed(reading, secret_of=ship.side))


@dataclass(frozen=True)
class BeginRepairs(Step):
    def run(self, referee: PowerReferee) -> None:
        sides = dict.fromkeys(ship.side for ship in referee.world.active() if ship.damage.out)
        referee.then(*map(AskRepairs, sides))


@dataclass(frozen=True)
class AskRepairs(Question):
    side: str

    def decision(self, referee: PowerReferee) -> Decision | None:
        units = tuple(ship.id for ship in referee.world.active(self.side) if repairable(referee.book, ship)[1:])
        return RepairDecision(self.side, units) if units and referee.world.routines[self.side].ask_repairs else None

    def answer(self, referee: PowerReferee, side: str, order: Order) -> None:
        if not isinstance(order, Repair):
            raise IllegalOrder(f"{side} must choose what to repair first.")
        for unit, system in order.jobs.items():
            ship = referee.ship_in_play(unit, side)
            if system not in ship.design.systems:
                raise IllegalOrder(f"{ship.name} has no system “{system}”.")
            if system not in repairable(referee.book, ship):
                state = "past mending" if system in ship.damage.out else "in no need of repair"
                raise IllegalOrder(f"{ship.design.systems[system]} of {ship.name}: {state}.")
        self._begin(referee, order)

    def run(self, referee: PowerReferee) -> None:
        self._begin(referee, Repair())

    def _begin(self, referee: PowerReferee, order: Repair) -> None:
        jobs = ((ship.id, repairable(referee.book, ship)) for ship in referee.world.active(self.side))
        referee.then(*(TryRepair(unit, order.jobs.get(unit, systems[0])) for unit, systems in jobs if systems))


@dataclass(frozen=True)
class TryRepair(ShipStep):
    system: str

    def play(self, referee: PowerReferee, ship: Ship) -> None:
        if self.system not in ship.damage.out:
            return
        needed, what = repair_number(referee.book, ship, self.system), ship.design.systems[self.system]
        roll = referee.d10(ship, f"{ship.name} repairs {what} on {needed} or under")
        referee.report(RepairTried(ship.id, self.system, roll, needed, sensors.skill_modifiers(referee.book, ship)))
        if roll.total <= needed:
            referee.put(replace(ship, damage=repaired(ship.damage, self.system)))
