"""A fire segment: every evasion, then every shield roll, then all gunnery, then all damage."""

from collections.abc import Iterator
from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order, Time
from desktop.battle.referee import Question, Step
from desktop.rules.chase import codes, events
from desktop.rules.chase.crew import reacting, shield_operator, skill_code, stations, volleys
from desktop.rules.chase.damage import RollDamage
from desktop.rules.chase.dogfights import dogfights
from desktop.rules.chase.orders import EvadeDecision, React, ShieldDecision
from desktop.rules.chase.referee import ChaseReferee
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import MOST_SHOTS, Attack, Ship, Shot, World
from desktop.scenario.scenario import Band


def shots_in(world: World, segment: int) -> Iterator[tuple[Ship, Shot]]:
    """What is declared for a fire segment. A capital ship fires in each one that its dogfight has."""
    for fight in dogfights(world):
        ships = [world.ships[unit] for unit in (fight.lone, *fight.enemies)]
        declared = [volleys(ship) for ship in ships]
        for ship, own in zip(ships, declared, strict=True):
            fires = own * max(map(len, declared)) if ship.capital else own
            yield from ((ship, shot) for volley in fires[segment - 1 : segment] for shot in volley)


def can_evade(ship: Ship) -> bool:
    """Whether the pilot has any piloting left to add. With none, the reaction would only cost a die."""
    pilot = ship.craft.pilot
    return not codes.why_no_evasion(ship) and bool(skill_code(reacting(ship, pilot), pilot, "piloting"))


def can_angle_shields(book: Rulebook, ship: Ship, band: Band) -> bool:
    """Whether it has shields, and dice enough left to make the roll at all."""
    pool = codes.shield_pool(ship)
    return bool(codes.shield_code(ship)) and 6 * pool.dice + pool.pips >= book.ranges[band].shields


@dataclass(frozen=True)
class FireSegment(Step):
    number: int = 1

    def run(self, referee: ChaseReferee) -> None:
        ships = {unit: replace(ship, evasion=0) if ship.evasion else ship for unit, ship in referee.world.ships.items()}
        referee.world = world = replace(referee.world, ships=ships, attacks=())
        if referee.finish_if_over() or self.number > MOST_SHOTS or not (shots := list(shots_in(world, self.number))):
            return
        referee.world = replace(referee.world, segment="fire", time=Time(world.time.turn, self.number))
        referee.report(events.SegmentBegan())
        attacks = tuple(attack for ship, shot in shots if (attack := _launch(referee, referee.ship(ship.id), shot)))
        referee.world = replace(referee.world, attacks=attacks)
        referee.then(
            *(AskEvade(target) for target in dict.fromkeys(attack.target for attack in attacks)),
            *(step(n) for step in (AskShields, RollGunnery, RollDamage) for n in range(len(attacks))),
            FireSegment(self.number + 1),
        )


def _launch(referee: ChaseReferee, ship: Ship, shot: Shot) -> Attack | None:
    station, band = stations(ship.craft)[shot.gun], referee.world.opponents(ship.id).get(shot.target)
    why = codes.why_no_fire(ship, station, band) if band else f"{referee.ship(shot.target).name} is gone"
    if why or band is None:
        referee.report(events.ShotLapsed(ship.id, shot.gun, why or ""))
        return None
    if station.weapon.rounds:
        referee.put(replace(ship, rounds_used={**ship.rounds_used, shot.gun: ship.rounds_used.get(shot.gun, 0) + 1}))
    return Attack(ship.id, shot.gun, shot.target, band)


def _reaction(order: Order, ship: Ship, what: str) -> bool:
    if not isinstance(order, React) or order.unit != ship.id:
        raise IllegalOrder(f"{ship.name} must first say whether it {what}.")
    return order.use


@dataclass(frozen=True)
class AskEvade(Question):
    unit: str

    def decision(self, referee: ChaseReferee) -> Decision | None:
        ship = referee.ship(self.unit)
        asked = ship.active and ship.reactions.evade == "ask" and can_evade(ship)
        return EvadeDecision(ship.side, ship.id) if asked else None

    def answer(self, referee: ChaseReferee, side: str, order: Order) -> None:
        referee.then(RollEvasion(self.unit, _reaction(order, referee.ship(self.unit), "adds piloting to its evasion")))

    def run(self, referee: ChaseReferee) -> None:
        ship = referee.ship(self.unit)
        referee.then(RollEvasion(self.unit, ship.reactions.evade == "always" and can_evade(ship)))


@dataclass(frozen=True)
class RollEvasion(Step):
    """Maneuverability costs nothing, so it is always rolled."""

    unit: str
    piloting: bool

    def run(self, referee: ChaseReferee) -> None:
        ship = referee.ship(self.unit)
        if not ship.active or codes.why_no_evasion(ship):
            return
        ship = reacting(ship, ship.craft.pilot) if self.piloting else ship
        if pool := codes.evasion_pool(ship, self.piloting):
            roll = referee.roll_for(ship, pool, "evasion")
            ship = replace(ship, evasion=roll.total)
            referee.report(events.Evaded(ship.id, roll, self.piloting))
        referee.put(ship)


@dataclass(frozen=True)
class AskShields(Question):
    attack: int

    def decision(self, referee: ChaseReferee) -> Decision | None:
        ship = _defender(referee, self.attack)
        return ShieldDecision(ship.side, ship.id, self.attack) if ship and ship.reactions.shields == "ask" else None

    def answer(self, referee: ChaseReferee, side: str, order: Order) -> None:
        if _reaction(order, referee.ship(referee.world.attacks[self.attack].target), "angles its shields"):
            referee.then(RollShields(self.attack))

    def run(self, referee: ChaseReferee) -> None:
        if (ship := _defender(referee, self.attack)) and ship.reactions.shields == "always":
            referee.then(RollShields(self.attack))


def _defender(referee: ChaseReferee, n: int) -> Ship | None:
    """An attack's target, if it can roll for its shields."""
    attack = referee.world.attacks[n]
    ship = referee.ship(attack.target)
    return ship if ship.active and can_angle_shields(referee.book, ship, attack.range) else None


def _record(referee: ChaseReferee, n: int, attack: Attack) -> Attack:
    attacks = referee.world.attacks
    referee.world = replace(referee.world, attacks=(*attacks[:n], attack, *attacks[n + 1 :]))
    return attack


@dataclass(frozen=True)
class RollShields(Step):
    attack: int

    def run(self, referee: ChaseReferee) -> None:
        if not (ship := _defender(referee, self.attack)):
            return
        attack = referee.world.attacks[self.attack]
        difficulty = referee.book.ranges[attack.range].shields
        roll = referee.roll_for(ship, codes.shield_pool(ship), f"shields against {referee.ship(attack.unit).name}")
        referee.put(reacting(ship, shield_operator(ship)))
        attack = _record(referee, self.attack, replace(attack, shielded=roll.total >= difficulty))
        referee.report(events.ShieldsRolled(attack, roll, difficulty))


@dataclass(frozen=True)
class RollGunnery(Step):
    attack: int

    def run(self, referee: ChaseReferee) -> None:
        attack = referee.world.attacks[self.attack]
        ship, target = referee.ship(attack.unit), referee.ship(attack.target)
        station, speed = stations(ship.craft)[attack.gun], None
        if not (ship.active and target.active):
            return
        if station.torpedo and attack.shielded:
            referee.report(events.TorpedoStopped(attack))
            return
        if station.torpedo and codes.speed_code(target):
            speed = referee.roll_for(target, codes.speed_code(target), f"Speed against {station.name}")
        roll = referee.roll_for(ship, codes.gunnery_pool(ship, station), f"{station.name} at {target.name}")
        fired = events.Fired(attack, roll, referee.book.ranges[attack.range].gunnery, target.evasion, speed)
        attack = _record(referee, self.attack, replace(attack, hit=roll.total >= fired.difficulty))
        referee.report(replace(fired, attack=attack))
