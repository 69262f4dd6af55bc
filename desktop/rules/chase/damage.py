"""What a hit does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.chase import codes
from desktop.rules.chase.crew import stations
from desktop.rules.chase.events import Struck, SystemLost
from desktop.rules.chase.referee import ChaseReferee
from desktop.rules.chase.rulebook import result_of
from desktop.rules.chase.world import RESULTS, SYSTEMS, Damage, Level, Result
from desktop.rules.common.fates import Status
from ship_sheets.craft import Craft
from ship_sheets.dice_code import DiceCode

# What a ship becomes when it takes heavy or severe damage. Any pair not listed destroys it.
_WORSENS: dict[tuple[Level, Result], Level] = {
    ("undamaged", "heavy"): "heavy",
    ("undamaged", "severe"): "severe",
    ("heavy", "heavy"): "severe",
    ("heavy", "severe"): "severe",
    ("severe", "heavy"): "dead in space",
}


def after_hit(damage: Damage, result: Result, shielded: bool) -> Damage:
    if result == "no effect":
        return damage
    if result == "light":
        return replace(damage, shields_lost=damage.shields_lost + 1) if shielded else replace(damage, ionized_next=True)
    return replace(damage, level=_WORSENS.get((damage.level, result), "destroyed"))


def damage_problems(craft: Craft, damage: Damage) -> Iterator[str]:
    if damage.level not in get_args(Level):
        yield f"There is no level of damage “{damage.level}”"
    if not 0 <= damage.shields_lost <= (most := craft.shields.dice + bool(craft.shields.pips)):
        yield f"{craft.name} can lose 0 to {most} dice of shields"
    yield from (f"There is no system “{system}”" for system in damage.systems_out if system not in SYSTEMS)
    yield from (f"{craft.name} has no weapon “{gun}”" for gun in damage.guns_out if gun not in stations(craft))


@dataclass(frozen=True)
class RollDamage(Step):
    attack: int

    def run(self, referee: ChaseReferee) -> None:
        attack = referee.world.attacks[self.attack]
        ship, target = referee.ship(attack.unit), referee.ship(attack.target)
        if not (attack.hit and target.active):
            return
        # An earlier hit of this segment may have blown the last of the shields.
        attack = replace(attack, shielded=attack.shielded and bool(codes.shield_code(target)))
        station = stations(ship.craft)[attack.gun]
        damage = referee.roll_for(
            ship, codes.damage_pool(referee.book, station, attack.range), f"{station.name} damage"
        )
        purpose = "hull and shields" if attack.shielded else "hull"
        hull = referee.roll_for(target, codes.hull_pool(target, attack.shielded), purpose)
        result = result_of(referee.book.floors, damage.total, hull.total)
        was, now = target.damage, after_hit(target.damage, result, attack.shielded)
        referee.report(Struck(attack, damage, hull, result, was, now))
        harm = {ship.side: target.harmed_by.get(ship.side, 0) + RESULTS.index(result)}
        referee.put(target := replace(target, damage=now, harmed_by={**target.harmed_by, **harm}))
        if now.level == "destroyed":
            referee.remove(target, Status.DESTROYED, "is destroyed")
        elif now.level == "severe" != was.level:
            referee.then(RollSystem(target.id))


@dataclass(frozen=True)
class RollSystem(Step):
    unit: str

    def run(self, referee: ChaseReferee) -> None:
        if not (ship := referee.ship(self.unit)).active:
            return
        roll = referee.roll_for(ship, DiceCode(1), "which system is out")
        system, damage, gun = referee.book.systems[roll.total], ship.damage, None
        if system == "a weapon":
            gun = next((gun for gun in stations(ship.craft) if gun not in damage.guns_out), None)
            damage = replace(damage, guns_out=(*damage.guns_out, gun)) if gun else damage
        elif system not in damage.systems_out:
            damage = replace(damage, systems_out=(*damage.systems_out, system))
        referee.put(replace(ship, damage=damage))
        referee.report(SystemLost(ship.id, roll, system, gun))
