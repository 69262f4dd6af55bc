"""Fire and melee: the questions, and the rolls from the hit to the wound."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.boarding import events, orders
from desktop.rules.boarding.attacks import Scene, bearing, chance_of, firing_time, melee_weapons, weapon_of
from desktop.rules.boarding.bodies import WHOLE_BODY, Location
from desktop.rules.boarding.referee import BoardingReferee, Judge
from desktop.rules.boarding.targeting import best_attacks
from desktop.rules.boarding.world import COVERING, Attack, Fighter, Part
from desktop.rules.common.units import unit_named
from ship_sheets.personal.gear import NEVER, PersonalWeapon
from ship_sheets.personal.wounds import Injuries, Wound


def _attackers(scene: Scene, side: str) -> tuple[str, ...]:
    return tuple(unit.id for unit in scene.world.active(side) if any(scene.targets(unit)))


def _check(scene: Scene, side: str, attacks: tuple[Attack, ...]) -> None:
    seen = set()
    for attack in attacks:
        unit = unit_named(scene.world.units, attack.unit, side)
        if refusal := scene.refusal(attack):
            raise IllegalOrder(refusal)
        if unit.id in seen:
            raise IllegalOrder(f"{unit.name} can make only one attack at a time.")
        seen.add(unit.id)


@dataclass(frozen=True)
class AskFire(Question):
    side: str

    def decision(self, referee: BoardingReferee) -> Decision | None:
        units = _attackers(referee.scene, self.side) if referee.world.habits[self.side].fire == "ask" else ()
        return orders.FireDecision(self.side, units, referee.world.phase in COVERING) if units else None

    def answer(self, referee: BoardingReferee, side: str, order: Order) -> None:
        if not isinstance(order, orders.Fire):
            raise IllegalOrder(f"The referee is waiting for {side} to fire, or to hold its fire.")
        _check(scene := referee.scene, side, order.shots)
        if order.shots:
            referee.report(events.PhaseBegan())
            referee.then(*(Shoot(shot, scene.parts(shot)) for shot in order.shots), Judge())

    def run(self, referee: BoardingReferee) -> None:
        if referee.world.habits[self.side].fire == "at will":
            units = [unit.id for unit in referee.world.active(self.side)]
            self.answer(referee, self.side, orders.Fire(best_attacks(referee.scene, units)))


@dataclass(frozen=True)
class Shoot(Step):
    """A side's shots are simultaneous, so each keeps the chance that it was ordered at."""

    attack: Attack
    parts: tuple[Part, ...]

    def run(self, referee: BoardingReferee) -> None:
        unit, target = referee.world.units[self.attack.unit], referee.world.units[self.attack.target]
        gun = unit.trooper.weapon(self.attack.weapon)
        if not (unit.able and gun):
            return
        if not target.active:
            referee.report(events.Lapsed(self.attack))
            return
        spent = min(referee.book.budget, unit.turn.spent + firing_time(referee.book, unit, target.at))
        used = {**unit.used, gun.name: unit.used.get(gun.name, 0) + 1} if gun.rounds else unit.used
        referee.put(replace(unit.with_turn(spent=spent, fired=True), heading=bearing(unit.at, target.at), used=used))
        for _ in range(gun.shots):
            if referee.world.units[target.id].active:
                _attack(referee, self.attack, gun, self.parts)


@dataclass(frozen=True)
class AskBlows(Question):
    side: str

    def decision(self, referee: BoardingReferee) -> Decision | None:
        units = _attackers(referee.scene, self.side) if referee.world.habits[self.side].melee == "ask" else ()
        return orders.MeleeDecision(self.side, units) if units else None

    def answer(self, referee: BoardingReferee, side: str, order: Order) -> None:
        if not isinstance(order, orders.Strike):
            raise IllegalOrder(f"The referee is waiting for {side} to choose its blows.")
        _check(scene := referee.scene, side, order.blows)
        named = {blow.unit for blow in order.blows}
        rest = best_attacks(scene, (unit.id for unit in referee.world.active(side) if unit.id not in named))
        referee.world = replace(referee.world, blows=(*referee.world.blows, *order.blows, *rest))

    def run(self, referee: BoardingReferee) -> None:
        self.answer(referee, self.side, orders.Strike())


@dataclass(frozen=True)
class Melee(Step):
    """Highest first. A tie goes to the higher capability, and then to the blow declared first."""

    def run(self, referee: BoardingReferee) -> None:
        blows = [blow for blow in referee.world.blows if referee.world.units[blow.unit].able]
        referee.world = replace(referee.world, blows=())
        if not blows:
            return
        referee.report(events.PhaseBegan())
        ranks = {}
        for unit in (referee.world.units[blow.unit] for blow in blows):
            capability = referee.book.capability(unit.trooper)
            roll = referee.roll(1, unit.side, f"{unit.name}'s place in the melee", 20)
            referee.report(events.MeleeRolled(unit.id, roll, capability))
            ranks[unit.id] = -roll.total - capability, -capability
        referee.then(*map(Blow, sorted(blows, key=lambda blow: ranks[blow.unit])), Judge())


@dataclass(frozen=True)
class Blow(Step):
    attack: Attack

    def run(self, referee: BoardingReferee) -> None:
        attack, book, scene = self.attack, referee.book, referee.scene
        unit, target = referee.world.units[attack.unit], referee.world.units[attack.target]
        if not unit.able:
            return
        if (weapon := weapon_of(book, unit, attack.weapon)) is None or weapon not in melee_weapons(book, unit):
            weapon, attack = book.unarmed, replace(attack, weapon=book.unarmed.name)
        if scene.refusal(attack):
            referee.report(events.Lapsed(attack))
            return
        referee.put(replace(unit, heading=bearing(unit.at, target.at)))
        _attack(referee, attack, weapon, scene.parts(attack))


def _attack(referee: BoardingReferee, attack: Attack, weapon: PersonalWeapon, parts: tuple[Part, ...]) -> None:
    unit, target, chance = referee.world.units[attack.unit], referee.world.units[attack.target], chance_of(parts)
    roll = referee.roll(1, unit.side, f"{unit.name} to hit {target.name}, {chance} or less", 100)
    referee.report(attacked := events.Attacked(attack, not weapon.ranged, parts, chance, roll))
    if attacked.hit and (location := _penetrate(referee, unit, target, weapon, attack.aim)):
        _wound(referee, unit, target, weapon, location)


def _penetrate(
    referee: BoardingReferee, unit: Fighter, target: Fighter, weapon: PersonalWeapon, aim: str | None
) -> Location | None:
    """Where the hit went through, if it did."""
    anatomy, body, where = referee.book.anatomy, target.trooper.body, None
    if aim is None and anatomy.aims(body):
        where = referee.roll(1, unit.side, f"where {target.name} is hit", 100)
    location = anatomy.struck(body, where.total) if where else anatomy.locations[body][aim or WHOLE_BODY.name]
    armour = target.trooper.armour.against(weapon.attack, location.region)
    needs, roll = weapon.needs(armour), None
    if 1 < needs < NEVER:
        roll = referee.roll(1, unit.side, f"to penetrate class {armour}, {needs} or more", 10)
    through = roll.total >= needs if roll else needs == 1
    referee.report(events.Struck(target.id, location.name, where, armour, needs, roll, through))
    return location if through else None


def _wound(referee: BoardingReferee, unit: Fighter, target: Fighter, weapon: PersonalWeapon, where: Location) -> None:
    anatomy = referee.book.anatomy
    roll = referee.roll(1, unit.side, f"the wound to {target.name}", 20)
    level = anatomy.level(target.trooper.body, where, roll.total + weapon.wound_factor)
    dice, sides, plus = anatomy.points[level]
    points = referee.roll(dice, unit.side, f"the points of a {level} wound", sides)
    wound = Wound(where.name, level, points.total + plus, anatomy.effects(where, level))
    hurt = replace(
        target,
        injuries=Injuries((*target.injuries.wounds, wound)),
        shocked=target.shocked or "shock" in wound.effects,
        disarmed=target.disarmed or ("dropped weapon" in wound.effects and bool(target.trooper.weapons)),
        harmed_by={**target.harmed_by, unit.side: target.harmed_by.get(unit.side, 0) + wound.points},
    )
    referee.report(events.Wounded(target.id, wound, roll, weapon.wound_factor, points, hurt.left))
    referee.put_wounded(hurt)
