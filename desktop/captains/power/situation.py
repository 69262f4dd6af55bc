"""One ship's corner of the battle: its mission and the few enemies that matter to it."""

from desktop.captains.power.contacts import Contact, Plot
from desktop.captains.power.missions import Mission, mission_of, nearest, wanted_dead
from desktop.captains.power.pilot import CLOSE_RANGE, Helm, head_for, sits, stalks
from desktop.rules.power.allocation import points_in_phase
from desktop.rules.power.sensors import readings_of
from desktop.rules.power.world import Ship, World
from desktop.space.altitude import Place

ENEMIES_WEIGHED = 3
# An enemy that a goal hangs on is worth this many of any other.
_WANTED = 2.5
_IN_COMPANY = 10


class Situation:
    def __init__(self, plot: Plot, world: World, ship: Ship, enemies: list[Ship] | None = None) -> None:
        self.plot, self.book, self.world, self.ship = plot, plot.book, world, ship
        self.mission: Mission = mission_of(self.book, world, ship)
        self._wanted, self._readings = wanted_dead(self.book, ship.side), readings_of(world, ship.side)
        hostile = self.book.enemies(world, ship) if enemies is None else enemies
        near = nearest(self.book, ship, hostile, ENEMIES_WEIGHED)
        near += nearest(self.book, ship, [e for e in hostile if e.id in self._wanted and e not in near], 1)
        self.enemies = [self.contact(enemy) for enemy in sorted(near, key=self._quarry_rank)]
        self.me = plot.own(ship, world.now)
        here = ship.flight.hex
        friends = sum(f.design.points for f in world.active(ship.side) if here.distance(f.flight.hex) <= _IN_COMPANY)
        # With friends about, it does not draw all the enemy's fire.
        self.share = (ship.design.points / friends) ** 0.3
        # It grows bolder as time runs out, so that an enemy that sits and waits is attacked in the end.
        waited = (world.time.turn - 1) / self.book.scenario.turn_limit * all(sits(enemy) for enemy in near)
        self.wariness = self.share * (1 - 0.6 * waited)

    def contact(self, enemy: Ship) -> Contact:
        seen = self.plot.guessed(enemy, self.world, self._readings)
        return seen._replace(worth=seen.worth * _WANTED) if enemy.id in self._wanted else seen

    def _quarry_rank(self, enemy: Ship) -> float:
        """The near, the hurt and the wanted come first, so that a squadron tends to pick the same one."""
        hurt, wanted = enemy.damage.superstructure / enemy.design.superstructure, enemy.id in self._wanted
        return self.book.range(self.ship.place, enemy.place) - 5 * hurt - 12 * wanted - 6 * stalks(self.ship, enemy)

    def yet_to_move(self, enemy: Ship) -> bool:
        return enemy.id in self.world.order[self.world.moved :]

    def helm(self) -> Helm:
        """With each enemy that has still to move supposed to come straight on, or the quarry perhaps round a flank."""
        phase = self.world.time.impulse
        enemies = [
            self.closed(enemy, points_in_phase(enemy.ship.points, phase)) if self.yet_to_move(enemy.ship) else enemy
            for enemy in self.enemies
        ]
        helm = Helm(self.plot, self.me, enemies, self.mission, self.wariness)
        if enemies and self.yet_to_move(enemies[0].ship):
            helm.elsewhere = self._flanking(self.enemies[0], points_in_phase(enemies[0].ship.points, phase))
        return helm

    def _flanking(self, enemy: Contact, points: int) -> list[Contact]:
        """The enemy as it would lie after making for either side of this ship."""
        here, level = self.ship.place
        side = (here.bearing(enemy.flight.hex) or 0) // 4
        flanks = (Place(here.neighbour(side + turn, CLOSE_RANGE), level) for turn in (-1, 2))
        ends = (head_for(self.book, enemy.ship.side, enemy.flight, flank, points)[1] for flank in flanks)
        return [enemy._replace(flight=end._replace(facing=((end.hex.bearing(here) or 0) + 2) // 4 % 6)) for end in ends]

    def closed(self, enemy: Contact, points: int) -> Contact:
        gap = self.book.range(self.ship.place, enemy.flight.place)
        steps = min(points, max(1, gap - CLOSE_RANGE))
        return enemy._replace(flight=head_for(self.book, enemy.ship.side, enemy.flight, self.ship.place, steps)[1])
