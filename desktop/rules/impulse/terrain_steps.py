"""The step between movement and activity: asteroids and mines are rolled for, and all such damage lands together."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.common.hex_space import mine_zone, reaches
from desktop.rules.impulse import terrain
from desktop.rules.impulse.activity_events import MineArmed
from desktop.rules.impulse.damage_steps import LandHits
from desktop.rules.impulse.events import AsteroidsRolled, MineExploded, MineTried
from desktop.rules.impulse.hits import Blast, add_hit, caught_in
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import Hit, LiveMine


@dataclass(frozen=True)
class TerrainStep(Step):
    def run(self, referee: ImpulseReferee) -> None:
        book, world = referee.book, referee.world
        rolls: list[Step] = []
        for ship in map(referee.ship, world.in_danger):
            if terrain.in_asteroids(book, ship.place):
                rolls.append(RollAsteroids(ship.id))
            rolls += (TryMine(ship.id, mine) for mine in terrain.live_mines(book, world, ship.place))
        if world.in_danger or not all(mine.armed for mine in world.laid_mines):
            referee.world = replace(world, in_danger=(), laid_mines=tuple(_arm(referee, m) for m in world.laid_mines))
        if rolls or world.hits or world.exploding:
            referee.then(*rolls, LandHits())


def _arm(referee: ImpulseReferee, mine: LiveMine) -> LiveMine:
    layer = referee.world.target(mine.layer or "")
    if mine.armed or (layer and reaches(layer.place, mine.place)):
        return mine
    referee.report(MineArmed(armed := replace(mine, armed=True)))
    return armed


@dataclass(frozen=True)
class RollAsteroids(Step):
    unit: str

    def run(self, referee: ImpulseReferee) -> None:
        book, unit = referee.book, referee.world.target(self.unit)
        if unit is None or not any(by_face := terrain.asteroid_damage(book, unit, unit.speed)):
            return
        roll = referee.roll(1, unit.side, f"asteroids for {unit.name} at speed {unit.speed}")
        damage, modifiers = by_face[roll.total - 1], terrain.asteroid_modifiers(unit)
        needed = next(face for face, harm in enumerate(book.asteroid_damage[unit.speed], 1) if harm)
        referee.report(AsteroidsRolled(unit.id, unit.place, unit.speed, roll, modifiers, needed, damage))
        if damage:
            leading_shield, bearing = (4, 12) if unit.flight.reverse else (1, 0)
            add_hit(referee, Hit(None, unit.id, damage, leading_shield, bearing))


@dataclass(frozen=True)
class TryMine(Step):
    unit: str
    mine: LiveMine

    def run(self, referee: ImpulseReferee) -> None:
        book, world, ship, mine = referee.book, referee.world, referee.ship(self.unit), self.mine
        if not ship.active or mine not in terrain.live_mines(book, world, ship.place):
            return
        needed = terrain.sets_mine_off(ship.speed, ship.erratic)
        purpose = f"the mine at {book.map.name(mine.place)}, which {ship.name} sets off on {needed} or under"
        roll = referee.roll(1, ship.side, purpose) if needed < 6 else None
        set_off = roll is None or roll.total <= needed
        referee.report(MineTried(ship.id, mine, ship.speed, ship.erratic, roll, needed, set_off))
        if not set_off:
            return
        if mine.layer is None:
            referee.world = replace(world, spent_mines=(*world.spent_mines, mine.id))
        else:
            referee.world = replace(world, laid_mines=tuple(other for other in world.laid_mines if other != mine))
        caught, damage = caught_in(referee, mine_zone(mine.place)), book.mine_damage[mine.size]
        referee.report(MineExploded(mine, damage, caught))
        side = None if mine.layer is None else referee.ship(mine.layer).side
        referee.then(*(Blast(unit, mine.place, damage, "mine", side) for unit in caught))
