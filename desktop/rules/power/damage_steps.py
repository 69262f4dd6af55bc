"""Hits land, wrecks leave play, and those that explode make more hits."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.common.fates import Status
from desktop.rules.power.damage import blast_damage, explodes_on, harm_done, with_harm
from desktop.rules.power.events import Damaged, ExplosionRolled, ShieldFound, Struck
from desktop.rules.power.gunnery import shields_towards
from desktop.rules.power.referee import PowerReferee, ShipStep
from desktop.rules.power.world import Hit, Ship


def add_hits(referee: PowerReferee, *hits: Hit) -> None:
    referee.world = replace(referee.world, hits=referee.world.hits + hits)


def find_shield(referee: PowerReferee, ship: Ship, among: tuple[int, ...]) -> int:
    """A d6 is the shield's number if it could be any. Of two, 1 to 3 is the first."""
    if len(among) == 1:
        return among[0]
    how = "its number" if among[2:] else f"1-3 is #{among[0]}, and 4-6 is #{among[1]}"
    roll = referee.roll(1, ship.side, f"which shield of {ship.name} is struck: {how}")
    shield = among[(roll.total - 1) * len(among) // 6]
    referee.report(ShieldFound(ship.id, among, roll, shield))
    return shield


@dataclass(frozen=True)
class LandHits(Step):
    def run(self, referee: PowerReferee) -> None:
        if hits := referee.world.hits:
            referee.then(*(Strike(hit.target, hit) for hit in hits), CountLosses())


@dataclass(frozen=True)
class Strike(ShipStep):
    hit: Hit

    def play(self, referee: PowerReferee, ship: Ship) -> None:
        hit, now = self.hit, referee.world.now
        stopped = min(hit.damage, ship.shield_left(hit.shield, now))
        absorbed = tuple(n + stopped * (shield == hit.shield) for shield, n in enumerate(ship.absorbed, 1))
        referee.report(Struck(hit, stopped))
        ship = replace(ship, absorbed=absorbed)
        referee.put(ship if stopped == hit.damage else self._pierce(referee, ship, hit.damage - stopped))

    def _pierce(self, referee: PowerReferee, ship: Ship, damage: int) -> Ship:
        book, shield, now = referee.book, self.hit.shield, referee.world.now
        roll = referee.d10(ship, f"where {damage} damage strikes {ship.name} behind shield #{shield}")
        harm = harm_done(book, ship, shield, book.locations[roll.total][shield - 1], damage)
        referee.report(Damaged(ship.id, shield, damage, roll, harm))
        if not ship.shield_out(shield, now):
            ship = replace(ship, breached={**ship.breached, shield: ship.shield_set(shield)})
        if self.hit.by and book.hostile(ship, by := referee.ship(self.hit.by)):
            ship = replace(ship, harmed_by={**ship.harmed_by, by.side: ship.harmed_by.get(by.side, 0) + damage})
        return replace(
            ship,
            damage=with_harm(ship, harm),
            overkill=ship.overkill + max(0, harm.superstructure - ship.superstructure),
            shaken_until=now + 1 if harm.location == "bridge" else ship.shaken_until,
            shields_down_until=now + 1 if harm.location == "engineering" else ship.shields_down_until,
        )


@dataclass(frozen=True)
class CountLosses(Step):
    def run(self, referee: PowerReferee) -> None:
        struck = dict.fromkeys(hit.target for hit in referee.world.hits)
        wrecks = [ship for ship in map(referee.ship, struck) if ship.active and ship.wrecked]
        referee.world = replace(referee.world, hits=())
        for ship in wrecks:
            referee.remove(ship, Status.DESTROYED, "has no crew left" if ship.superstructure else "is destroyed")
        if blasts := [TryExplosion(ship.id) for ship in wrecks if not ship.superstructure]:
            referee.then(*blasts, LandHits())


@dataclass(frozen=True)
class TryExplosion(Step):
    """No die is rolled where there is nobody near enough to be hurt."""

    unit: str

    def run(self, referee: PowerReferee) -> None:
        book, wreck = referee.book, referee.ship(self.unit)
        if not (caught := [(ship, n) for ship in referee.world.active() if (n := blast_damage(book, wreck, ship))]):
            return
        needed = explodes_on(book, wreck)
        roll = referee.d10(wreck, f"{wreck.name} explodes on {needed} or under")
        referee.report(ExplosionRolled(wreck.id, wreck.place, roll, needed))
        for ship, damage in caught if roll.total <= needed else ():
            shield = find_shield(referee, ship, shields_towards(ship.flight, wreck.flight.hex))
            add_hits(referee, Hit(ship.id, shield, damage, "the explosion", wreck.id))
