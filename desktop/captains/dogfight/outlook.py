"""How good a place would be for one ship: for shooting, for being shot at, and for its mission."""

from dataclasses import dataclass, field

from desktop.battle.copying import replace
from desktop.captains.dogfight.gunner import shot_worth
from desktop.captains.dogfight.missions import distance, mission_for, priorities
from desktop.rules.dogfight import crew, gunnery, movement, terrain
from desktop.rules.dogfight.arcs import bears
from desktop.rules.dogfight.round_steps import escape_range
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Path, Round, Ship, World
from desktop.space.plane import Pose, direction, squared_distance, travel, within
from ship_sheets.craft import Gun

# All in the measure of `shot_worth`, where a kill is 1.
A_UNIT_NEARER, A_UNIT_ON_THE_WAY, A_UNIT_AWAY = 0.008, 0.025, 0.006
FACING, IN_THE_ZONE, DISASTER = 0.08, 0.5, 5.0
ENEMIES_WATCHED = 4

# Guns that are alike, with how many there are.
Battery = tuple[Gun, int]


def _batteries(ship: Ship) -> list[Battery]:
    alike: dict[object, list[Gun]] = {}
    for gun in (gun for gun in ship.craft.guns.values() if not ship.condition.gun_fault(gun)):
        alike.setdefault((gun.id.partition(".")[0], gun.arcs), []).append(gun)
    return [(guns[0], len(guns)) for guns in alike.values()]


def _reaches(gun: Gun, apart: int) -> bool:
    return gun.weapon.range is not None and apart <= gun.weapon.range[-1]


@dataclass
class Survey:
    """What has been worked out about the places that a ship could go, and holds whatever its crew declares."""

    ends: dict[Path, Pose] = field(default_factory=dict)
    prospects: dict[tuple[Pose, int], float] = field(default_factory=dict)
    # For each of its batteries, the enemies that it would bear on, with their ranges.
    targets: dict[tuple[Pose, bool], list[list[tuple[Ship, int]]]] = field(default_factory=dict)
    # The enemy guns that would reach it: each with its ship, the range, and how much it counts for.
    exposure: dict[Pose, list[tuple[Gun, Ship, int, float]]] = field(default_factory=dict)


# By quarry, since that is all that a survey takes from the plan.
Surveys = dict[str | None, Survey]


class Outlook:
    def __init__(self, book: Rulebook, world: World, ship: Ship, surveys: Surveys | None = None) -> None:
        self.book, self.world, self.ship = book, world, ship
        self.mission, self.weights = mission_for(book, world, ship), priorities(book, world, ship.side)
        enemies = sorted(world.enemies(book.scenario, ship.side), key=lambda e: squared_distance(e.pose, ship.pose))
        self.batteries = {each.id: _batteries(each) for each in (ship, *enemies[:ENEMIES_WATCHED])}
        self.quarry = max(enemies, key=self._appeal, default=None)
        self.enemies = [e for n, e in enumerate(enemies) if n < ENEMIES_WATCHED or e is self.quarry]
        self._survey = ({} if surveys is None else surveys).setdefault(
            self.quarry.id if self.quarry else None, Survey()
        )
        self._bodies = [(terrain.pose_at(body.at), float(body.radius)) for body in book.map.bodies]
        self._worths: dict[tuple[int | None, str, str, int], float] = {}
        self._shooters = {rolls: self._count_shooters(rolls) for rolls in (False, True)}

    def _appeal(self, enemy: Ship) -> float:
        """Of what it could hurt at close range, the ship prefers what matters and what is near."""
        close = replace(self.ship, pose=travel(enemy.pose, 0, 0, -3))
        guns, gunner = self.batteries[self.ship.id], crew.best_gunner(self.ship)
        worth = max((shot_worth(self.book, close, gun, gunner, enemy) for gun, _ in guns), default=0)
        return (worth + 0.01) * self.weights[enemy.id] / (20 + distance(self.ship.pose, enemy.pose))

    def _count_shooters(self, rolls: bool) -> list[int]:
        """For each action left in the round, how many of the crew could fire."""
        ship, now = self.ship, max(1, self.world.action)
        busy = {*ship.round.acted, *[ship.pilot] * rolls}
        everyone, last = range(len(ship.craft.characters)), max(ship.round.plan.pilot, ship.round.plan.gunners)
        return [
            sum(action <= crew.actions(ship, n) and not (action == now and n in busy) for n in everyone)
            for action in range(now, last + 1)
        ]

    def _worth(self, pose: Pose, gun: Gun, enemy: Ship, apart: int, speed: int | None = None) -> float:
        """Of our gun at an enemy; or, given our speed, of its gun at us. Worked out once for each range."""
        # To any other gun, all that matters of our speed is whether we can dodge.
        alike = speed if speed is None or gun.weapon.type in gunnery.SLOW_WEAPONS else min(speed, 1)
        key = alike, gun.id, enemy.id, apart
        if key not in self._worths:
            one, other = replace(self.ship, pose=pose), enemy
            if speed is not None:
                flown = self.book.full_distance(one.craft, speed)
                one, other = replace(enemy, round=Round()), replace(one, speed=speed, flown=flown)
            self._worths[key] = shot_worth(self.book, one, gun, crew.best_gunner(one), other)
        return self._worths[key]

    def offence(self, pose: Pose, rolls: bool = False, actions: int | None = None, sight: bool = False) -> float:
        """For the rest of the round, or for so many actions. `rolls` is whether the move takes the pilot's action."""
        worths = []
        for (gun, count), targets in zip(self.batteries[self.ship.id], self._targets(pose, sight), strict=True):
            if targets:
                worths += [max(self._worth(pose, gun, e, n) * self.weights[e.id] for e, n in targets)] * count
        if not worths:
            return 0
        worths.sort(reverse=True)
        return sum(sum(worths[:shooters]) for shooters in self._shooters[rolls][:actions])

    def _targets(self, pose: Pose, sight: bool) -> list[list[tuple[Ship, int]]]:
        book, known = self.book, self._survey.targets
        if (pose, sight) not in known:
            if sight:
                open_space = self._targets(pose, False)
                aimed_at = {enemy.id: enemy.pose for targets in open_space for enemy, _ in targets}
                hidden = {unit for unit, at in aimed_at.items() if terrain.blocker(book, pose, at)}
                known[pose, sight] = [[each for each in targets if each[0].id not in hidden] for targets in open_space]
            else:
                ranges = [(enemy, gunnery.shot_range(book, pose, enemy.pose)) for enemy in self.enemies]
                known[pose, sight] = [
                    [(e, apart) for e, apart in ranges if _reaches(gun, apart) and bears(book, gun, pose, e.pose)]
                    for gun, _ in self.batteries[self.ship.id]
                ]
        return known[pose, sight]

    def threat(self, pose: Pose, speed: int) -> float:
        """An enemy that does not bear now may still turn before it fires."""
        if pose not in (known := self._survey.exposure):
            known[pose] = [
                (gun, enemy, apart, min(count, 3) * (1 if bears(self.book, gun, enemy.pose, pose) else 0.4))
                for enemy in self.enemies[:ENEMIES_WATCHED]
                if not (enemy.freeze or enemy.spin > 1)
                for apart in (gunnery.shot_range(self.book, pose, enemy.pose),)
                for gun, count in self.batteries[enemy.id]
                if _reaches(gun, apart)
            ]
        return sum(self._worth(pose, gun, enemy, apart, speed) * share for gun, enemy, apart, share in known[pose])

    def end_of(self, path: Path) -> Pose:
        if (end := self._survey.ends.get(path)) is None:
            end = self._survey.ends[path] = movement.pose_along(self.book, self.ship.pose, path)
        return end

    def prospects(self, pose: Pose, speed: int) -> float:
        """What the place promises for the rounds to come."""
        if (pose, speed) not in (known := self._survey.prospects):
            known[pose, speed] = self._prospects(pose, speed)
        return known[pose, speed]

    def _prospects(self, pose: Pose, speed: int) -> float:
        book, mission = self.book, self.mission
        held = terrain.on_the_map(book, pose)
        in_zone = mission.zone is not None and mission.zone in terrain.areas_at(book, held)
        if terrain.exit_taken(book, self.ship.side, pose):
            return DISASTER if mission.leaves and (in_zone or not mission.zone) else -DISASTER
        value = -0.2 * (held != pose) - 0.004 * max(0, book.levels[speed].difficulty)
        # Where it would be after the shortest move that it could make next round.
        onward = travel(held, 0, 0, book.distances(self.ship.craft, max(0, speed - 1))[0] + 2)
        reach = book.full_distance(self.ship.craft, speed)
        if reach and any(within(held, centre, radius + 1.5 * reach + 1) for centre, radius in self._bodies):
            # Frozen controls would carry it straight on.
            ends = [travel(held, 0, 0, reach * n / 2) for n in (1, 2, 3)]
            value -= 0.1 * any(within(end, centre, radius) for centre, radius in self._bodies for end in ends)
        if not mission.leaves:
            value -= 0.25 * bool(terrain.edges_crossed(book, onward)) + 0.5 * self._drifts_off(held)
        if mission.destination:
            if in_zone and not mission.leaves:
                return value + IN_THE_ZONE - 0.02 * speed - 0.005 * distance(held, mission.destination)
            return value - A_UNIT_ON_THE_WAY * distance(held, mission.destination) + _facing(held, mission.destination)
        if self.quarry is None:
            return value - 0.01 * speed
        if mission.evades:
            return value + A_UNIT_AWAY * min(30, *(distance(held, enemy.pose) for enemy in self.enemies))
        lead = self.quarry.flown * (0.6 if self.quarry.round.moved else 1) * (not movement.adrift(self.quarry))
        ahead = terrain.on_the_map(book, travel(self.quarry.pose, 0, 0, lead))
        return value - A_UNIT_NEARER * abs(distance(held, ahead) - 5) + _facing(held, ahead)

    def _drifts_off(self, pose: Pose) -> bool:
        far = (distance(pose, enemy.pose) > escape_range(enemy.craft) - 5 for enemy in self.enemies)
        return bool(self.enemies) and all(far) and self.book.scenario.may_fly_off(self.ship.side)


def _facing(pose: Pose, goal: Pose) -> float:
    (x, y), gap = direction(pose.heading), distance(pose, goal)
    return FACING * (x * (goal.x - pose.x) + y * (goal.y - pose.y)) / max(1, gap)
