"""The step between movement and fire: asteroids and mines are rolled for, and their damage lands together."""

from dataclasses import dataclass, replace

from desktop.battle.referee import Step
from desktop.rules.impulse import terrain
from desktop.rules.impulse.damage_steps import LandHits
from desktop.rules.impulse.events import AsteroidsRolled, MineExploded, MineTried, ShieldFound
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rulebook import mine_zone
from desktop.rules.impulse.world import Hit, Ship
from desktop.space.altitude import Place
from desktop.space.hexes import sides_facing


def _add_hit(referee: ImpulseReferee, hit: Hit) -> None:
    referee.world = replace(referee.world, hits=(*referee.world.hits, hit))


@dataclass(frozen=True)
class TerrainStep(Step):
    def run(self, referee: ImpulseReferee) -> None:
        book, world = referee.book, referee.world
        if not world.in_danger:
            return
        referee.world = replace(world, in_danger=())
        rolls: list[Step] = []
        for ship in map(referee.ship, world.in_danger):
            if terrain.in_asteroids(book, ship.place):
                rolls.append(RollAsteroids(ship.id))
            rolls += (TryMine(ship.id, mine.id) for mine in terrain.live_mines(book, ship.place, world.spent_mines))
        referee.then(*rolls, LandHits())


@dataclass(frozen=True)
class RollAsteroids(Step):
    unit: str

    def run(self, referee: ImpulseReferee) -> None:
        book, ship = referee.book, referee.ship(self.unit)
        by_face = terrain.asteroid_damage(book, ship, ship.speed)
        if not (ship.active and any(by_face)):
            return
        roll = referee.roll(1, ship.side, f"asteroids for {ship.name} at speed {ship.speed}")
        damage, modifiers = by_face[roll.total - 1], terrain.asteroid_modifiers(ship)
        needed = next(face for face, harm in enumerate(book.asteroid_damage[ship.speed], 1) if harm)
        referee.report(AsteroidsRolled(ship.id, ship.place, ship.speed, roll, modifiers, needed, damage))
        if damage:
            _add_hit(referee, Hit(None, ship.id, damage, terrain.LEADING_SHIELD, bearing=0))


@dataclass(frozen=True)
class TryMine(Step):
    unit: str
    mine: str

    def run(self, referee: ImpulseReferee) -> None:
        book, ship = referee.book, referee.ship(self.unit)
        mine = book.mines[self.mine]
        if not ship.active or mine not in terrain.live_mines(book, ship.place, referee.world.spent_mines):
            return
        place, needed = book.map.plan.place(mine.at), terrain.sets_mine_off(ship.speed, ship.erratic)
        purpose = f"the mine at {book.map.name(place)}, which {ship.name} sets off on {needed} or under"
        roll = referee.roll(1, ship.side, purpose) if needed < 6 else None
        set_off = roll is None or roll.total <= needed
        referee.report(MineTried(ship.id, mine.id, ship.speed, ship.erratic, roll, needed, set_off))
        if set_off:
            referee.world = replace(referee.world, spent_mines=(*referee.world.spent_mines, mine.id))
            zone = mine_zone(place)
            caught = tuple(other.id for other in referee.world.active() if other.place in zone)
            referee.report(MineExploded(mine.id, place, book.mine_damage[mine.size], caught))
            referee.then(*(MineStrikes(unit, mine.id) for unit in caught))


@dataclass(frozen=True)
class MineStrikes(Step):
    unit: str
    mine: str

    def run(self, referee: ImpulseReferee) -> None:
        book, ship = referee.book, referee.ship(self.unit)
        if not ship.active:
            return
        mine = book.mines[self.mine]
        bearing = _bearing_of_mine(book.map.plan.place(mine.at), ship)
        shield = sides_facing(bearing or 0)[0]
        if bearing is None and any(ship.design.shields):
            roll = referee.roll(1, ship.side, f"which shield of {ship.name} the mine strikes")
            shield = roll.total
            referee.report(ShieldFound(ship.id, shield, roll))
        _add_hit(referee, Hit(None, ship.id, book.mine_damage[mine.size], shield, bearing, ship.design.small_craft))


def _bearing_of_mine(mine: Place, ship: Ship) -> int | None:
    """As between two units: on top of the mine, judge from where the unit came. None leaves it to a die."""
    here = (ship.came_from or ship.flight.hex) if ship.place == mine else ship.flight.hex
    return here.bearing(mine.hex, ship.flight.facing)
