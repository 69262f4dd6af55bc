"""Landing the damage that the players enter."""

from dataclasses import dataclass, replace

from desktop.battle.records import IllegalOrder
from desktop.battle.referee import Step
from desktop.rules.impulse.companion.records import BlewUp, Strike
from desktop.rules.impulse.companion.referee import TableReferee
from desktop.rules.impulse.damage import Volley
from desktop.rules.impulse.damage_steps import LandVolley, RollInternal
from desktop.rules.impulse.events import VolleyLanded
from desktop.rules.impulse.world import Hit
from ship_sheets.design import SHIELDS

MOST_DAMAGE = 999
# Bearings go round in steps of 15 degrees.
BEARINGS_A_SIDE = 4


def check_strike(referee: TableReferee, strike: Strike) -> None:
    ship = referee.ship_in_play(strike.unit)
    if not 1 <= strike.damage <= MOST_DAMAGE:
        raise IllegalOrder(f"A volley is 1 to {MOST_DAMAGE} points, not {strike.damage}.")
    if strike.shield is not None and not 1 <= strike.shield <= SHIELDS:
        raise IllegalOrder(f"Shields run from 1 to {SHIELDS}: there is no shield {strike.shield}.")
    if strike.shield is None and not strike.internal and any(ship.design.shields):
        examples = f"“{strike.damage} on 2”, or “{strike.damage} internals”"
        raise IllegalOrder(f"Which shield of {ship.name} is struck? Type {examples}.")


@dataclass(frozen=True)
class LandStrike(Step):
    strike: Strike

    def run(self, referee: TableReferee) -> None:
        unit, damage, shield, internal = self.strike
        ship = referee.ship(unit)
        # The middle of a shield is the edge of two arcs, so every weapon that fires through that shield bears.
        bearing = None if shield is None else BEARINGS_A_SIDE * (shield - 1)
        if not internal or ship.scale == "small":
            referee.then(LandVolley(unit, shield or 1, (Hit(None, unit, damage, shield, bearing),)), TellOfBlasts())
        elif ship.active:
            referee.report(VolleyLanded(unit, None, damage, 0, 0, 0, 0, damage))
            referee.then(RollInternal(Volley(unit, damage, (bearing,))), TellOfBlasts())


@dataclass(frozen=True)
class TellOfBlasts(Step):
    """Only the players can see who is near enough to be caught."""

    def run(self, referee: TableReferee) -> None:
        for unit in referee.world.exploding:
            referee.report(BlewUp(unit, referee.ship(unit).design.explosion))
        referee.world = replace(referee.world, exploding=())
