"""Missiles move last, and strike before anybody fires."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.impulse import seekers
from desktop.rules.impulse.activity_events import SeekerLost, SeekerStruck
from desktop.rules.impulse.events import Moved
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.hits import add_hit, harm, shield_towards
from desktop.rules.impulse.movement import fly, moves_on
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.terrain import in_asteroids
from desktop.rules.impulse.terrain_steps import RollAsteroids
from desktop.rules.impulse.world import Hit, Seeker


@dataclass(frozen=True)
class MoveSeekers(Step):
    def run(self, referee: ImpulseReferee) -> None:
        book, world = referee.book, referee.world
        if not world.seekers:
            return
        moves, flying = world.moves_made + 1, {}
        later: list[Step] = []
        for seeker in world.seekers.values():
            target, cause = world.ships[seeker.target], seekers.lost_cause(book, world, seeker)
            if not cause and not seekers.has_struck(seeker, target) and moves_on(seeker.speed, world.time.impulse):
                if step := seekers.homing_step(book, seeker.flight, target.place):
                    start, end = seeker.flight, fly(seeker.flight, step)
                    seeker = replace(seeker, flight=end, came_from=start.hex, arrival=moves)
                    referee.report(Moved(seeker.id, step, start, end))
                    later += [RollAsteroids(seeker.id)] * (in_asteroids(book, end.place) and end.place != target.place)
                else:
                    cause = "has nowhere left to fly"
            if cause:
                referee.report(SeekerLost(seeker.id, cause))
            elif seekers.has_struck(seeker, target):
                later.append(SeekerStrikes(seeker))
            else:
                flying[seeker.id] = seeker
        referee.world = replace(world, seekers=flying, moves_made=moves)
        referee.then(*later)


@dataclass(frozen=True)
class SeekerStrikes(Step):
    seeker: Seeker

    def run(self, referee: ImpulseReferee) -> None:
        book, seeker, target = referee.book, self.seeker, referee.ship(self.seeker.target)
        missile = book.weapons[seeker.weapon].missile
        if not (target.active and missile):
            return
        warhead, _ = harm(referee, target, "missile", missile.warhead)
        shift = seekers.impact_shift(book, referee.ship(seeker.guide), target)
        purpose = f"{seeker.name} on {target.name}, full damage on {6 - shift} or under"
        roll = referee.roll(1, seeker.side, purpose) if shift else None
        damage = seekers.impact_damage(warhead, shift + roll.total if roll else 0)
        referee.report(SeekerStruck(seeker.id, target.id, shift, roll, warhead, damage))
        if damage:
            bearing = bearing_of(seeker, target)
            shield = shield_towards(referee, target, bearing)
            add_hit(referee, Hit(None, target.id, damage, shield, bearing, side=seeker.side))
