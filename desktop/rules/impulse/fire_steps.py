"""The fire step: chosen in secret, revealed, and rolled in full before any of it lands."""

from dataclasses import dataclass

from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse.damage_steps import LandHits
from desktop.rules.impulse.events import Fired, FireHeld
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import aim, by_unit, check_shots, discharge
from desktop.rules.impulse.hits import add_hit, harm, shield_towards
from desktop.rules.impulse.onlooker import might_fire
from desktop.rules.impulse.orders import Fire, FireDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import Hit, Seeker, Shot
from ship_sheets.design import weapon_label


def seal_shots(referee: ImpulseReferee, side: str, shots: tuple[Shot, ...], delegated: bool = False) -> None:
    check_shots(referee.book, referee.world, side, shots, delegated)
    for unit, volley in by_unit(shots).items():
        referee.put(referee.ship(unit).with_secrets(chosen_shots=volley))


@dataclass(frozen=True)
class AskFire(Question):
    side: str
    delegated: bool = False

    def decision(self, referee: ImpulseReferee) -> FireDecision | None:
        asked = might_fire(referee.book, referee.world, self.side, self.delegated)
        return FireDecision(self.side, delegated=self.delegated) if asked else None

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        if not isinstance(order, Fire):
            raise IllegalOrder(f"This is the fire step: {side} must fire or hold fire.")
        seal_shots(referee, side, order.shots, self.delegated)


@dataclass(frozen=True)
class RevealFire(Step):
    def run(self, referee: ImpulseReferee) -> None:
        shots: list[Shot] = []
        for ship in referee.world.ships.values():
            if ship.secrets.chosen_shots:
                shots += ship.secrets.chosen_shots
                referee.put(ship.with_secrets(chosen_shots=()))
        if shots:
            referee.then(*map(RollShot, shots), LandHits())
        elif referee.world.fire_called:
            referee.report(FireHeld())


@dataclass(frozen=True)
class RollShot(Step):
    shot: Shot

    def run(self, referee: ImpulseReferee) -> None:
        shot = self.shot
        try:
            aimed = aim(referee.book, referee.world, shot)
        except IllegalOrder:
            # A game master's override or a concession has taken the shot away since it was chosen.
            return
        firer, target, weapon = referee.ship(shot.unit), referee.world.target(shot.target), aimed.weapon
        assert target is not None
        purpose = f"{weapon_label(weapon.name, shot.mount)} of {firer.name} at {target.name}"
        if aimed.odds.needed is not None:
            purpose += f", {aimed.odds.needed - aimed.solution.die_modifier} or under"
        roll = referee.roll(1, firer.side, purpose)
        damage = aimed.odds.by_face[roll.total - 1]
        feedback = aimed.feedback if damage else 0
        referee.put(discharge(referee.book, referee.world.now, firer, shot))
        referee.report(
            Fired(shot, weapon.name, weapon.family, aimed.solution, roll, aimed.odds.needed, damage, feedback)
        )
        if damage:
            damage, fatal = harm(referee, target, weapon.family, damage)
            add_hit(referee, Hit(firer.id, target.id, damage, fatal=fatal))
        if feedback and isinstance(target, Seeker):
            bearing = bearing_of(target, firer)
            add_hit(referee, Hit(None, firer.id, feedback, shield_towards(referee, firer, bearing), bearing))
        elif feedback:
            add_hit(referee, Hit(target.id, firer.id, feedback))
