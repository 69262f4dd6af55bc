"""The fire step: chosen in secret, revealed, and rolled in full before any of it lands."""

from dataclasses import dataclass, replace

from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse.damage_steps import LandHits
from desktop.rules.impulse.events import Fired, FireHeld
from desktop.rules.impulse.gunnery import aim, check_shots, discharge, might_fire
from desktop.rules.impulse.orders import Fire, FireDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import Hit, Shot
from ship_sheets.design import weapon_label


def seal_shots(referee: ImpulseReferee, side: str, shots: tuple[Shot, ...]) -> None:
    check_shots(referee.book, referee.world, side, shots)
    for unit in dict.fromkeys(shot.unit for shot in shots):
        referee.put(referee.ship(unit).with_secrets(chosen_shots=tuple(s for s in shots if s.unit == unit)))


@dataclass(frozen=True)
class AskFire(Question):
    side: str

    def decision(self, referee: ImpulseReferee) -> FireDecision | None:
        return FireDecision(self.side) if might_fire(referee.book, referee.world, self.side) else None

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        if not isinstance(order, Fire):
            raise IllegalOrder(f"This is the fire step: {side} must fire or hold fire.")
        seal_shots(referee, side, order.shots)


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
        firer, target, weapon = referee.ship(shot.unit), referee.ship(shot.target), aimed.weapon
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
        hits = (Hit(firer.id, target.id, damage), Hit(target.id, firer.id, feedback))
        referee.world = replace(referee.world, hits=(*referee.world.hits, *(hit for hit in hits if hit.damage)))
