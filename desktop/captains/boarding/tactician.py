"""Moving a side: each character in turn takes the best of a few places, given where the others have gone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from heapq import nlargest, nsmallest
from itertools import pairwise
from math import dist

from desktop.captains.boarding.estimates import Posture, posts
from desktop.captains.boarding.missions import Mission, Missions
from desktop.captains.boarding.outlook import Outlook
from desktop.rules.boarding import movement, preview
from desktop.rules.boarding.attacks import Scene, band_of, firing_time, kept_time
from desktop.rules.boarding.movement import Worked, work_out
from desktop.rules.boarding.orders import Move
from desktop.rules.boarding.referee import zones_at
from desktop.rules.boarding.world import STANCES, Fighter, Gait, Stance, World
from desktop.space.grid import Point
from desktop.space.walls import nearest

Choice = tuple[Move, Worked]
# How many places of cover are glanced at, and how many of the best are then walked to on paper.
_POSTS, _TRIED = 8, 2
_WALK, _CHARGE = 12, 22
# By this turn those who must attack do so whatever it costs.
_PATIENCE = 9


def plain_moves(scene: Scene, side: str, units: tuple[str, ...]) -> tuple[Move, ...]:
    """The cadet's: straight for the objective or the nearest enemy, stopping to fire from medium range."""
    world, missions, moves = scene.world, Missions(scene, side), []
    for unit in (world.units[each] for each in units):
        mission, seen = missions.of(unit, withdraws=False), next(scene.in_sight(unit), None)
        in_range = seen and any(band_of(gun, dist(unit.at, seen.at)) <= 2 for gun in unit.guns)
        pressed = mission.urgent and mission.kind != "hunt"
        if mission.kind == "guard" or ((in_range or scene.engaged(unit)) and not pressed):
            continue
        if choice := straight(scene, world, unit, mission):
            moves.append(choice[0])
            world = choice[1].world
    return tuple(moves)


def straight(scene: Scene, world: World, unit: Fighter, mission: Mission) -> Choice | None:
    book, leaving = scene.book, mission.kind == "leave"
    towards = partial(preview.move_towards, book, world, unit.id, mission.goal, leave=bool(unit.riding))
    move = towards(keep_fire=not leaving)
    if not move or preview.length_of((unit.at, *move.path)) < 1:
        # A locked door leaves no time for a shot.
        move = towards(keep_fire=False)
    if leaving and not move and unit.stance != "standing":
        # Rising and breaking off from a melee are too much for one turn.
        move = Move(unit.id, stance="standing")
    tries = [replace(move or Move(unit.id), withdraw=True)] * leaving + ([move] if move else [])
    return next(((each, worked) for each in tries if not (worked := work_out(book, world, each)).refusal), None)


def thoughtful_moves(outlook: Outlook, side: str, units: tuple[str, ...]) -> tuple[Move, ...]:
    scene = outlook.scene
    world, missions, moves = scene.world, Missions(scene, side), []
    # Those in front go first, and so clear the way.
    tasks = [(world.units[unit], missions.of(world.units[unit])) for unit in units]
    for unit, mission in sorted(tasks, key=lambda task: dist(task[0].at, task[1].goal)):
        choice = straight(scene, world, unit, mission) if mission.kind == "leave" or unit.riding else None
        # One who cannot get away makes the best of where it is.
        if choice := choice or (None if unit.riding else Thinker(outlook, world, unit, mission).best()):
            moves.append(choice[0])
            world = choice[1].world
    return tuple(moves)


class Thinker:
    """What one character could do, and which of it the captain would choose."""

    def __init__(self, outlook: Outlook, world: World, unit: Fighter, mission: Mission) -> None:
        self.outlook, self.world, self.unit, self.mission = outlook, world, unit, mission
        self.book, self.deck = outlook.scene.book, outlook.scene.book.deck(world)
        self.threats = outlook.threats(unit)
        self.route = (mission.kind != "guard" and preview.route_to(self.book, world, unit, mission.goal)) or ()
        self.can_fire = bool(unit.guns) and not unit.turn.fired and not unit.disarmed
        self.spare = self.book.costs["fire"] * self.can_fire
        busy = outlook.exchange(unit, Posture(unit.at, "prone"), True, self.threats)[0] > 0.1 * unit.trooper.points
        late = min(1.0, world.time.turn / min(_PATIENCE, self.book.scenario.turn_limit))
        # The enemy's fire is shared among all who come with it.
        friends = sum(dist(each.at, unit.at) < _WALK for each in world.active(unit.side))
        self.patience = 1 if mission.kind == "guard" else 1 - late**2
        self.caution = max(0.3, 1 / friends) * self.patience
        # What a metre gained is worth. Patience runs out as the battle goes on, so that it is fought to a finish.
        haste = 1.0 if mission.urgent and not (busy and mission.kind == "hunt") else 0.02 if busy else 0.1 + late**2
        self.haste = haste * max(1, unit.trooper.points) / 20

    def best(self) -> Choice | None:
        """None to stay as it is."""
        found, most = None, self._score(self.unit)
        for choice in self.choices():
            if choice and (score := self._score(choice[1].world.units[self.unit.id])) > most + 1e-6:
                found, most = choice, score
        return found

    def _score(self, after: Fighter) -> float:
        return self._worth(Posture.of(after), self.fires(after))

    def fires(self, after: Fighter) -> bool:
        towards = self.threats[0].now.at if self.threats else after.at
        return self.can_fire and kept_time(self.book, after, firing_time(self.book, after, towards))

    def _worth(self, posture: Posture, fires: bool) -> float:
        dealt, taken = self.outlook.exchange(self.unit, posture, fires, self.threats)
        return dealt - self.caution * taken + self.progress(posture)

    def progress(self, posture: Posture) -> float:
        """What a place is worth to its mission."""
        worth, mission = 0.0, self.mission
        if mission.zone and mission.zone in zones_at(self.book, posture.at):
            worth += self.unit.trooper.points * (2 if mission.urgent else 0.05)
        # With nothing else to choose between stances, one who waits is safer low, and one who goes on is quicker up.
        low = STANCES.index(posture.stance) * (-0.01 if self.route else 0.01)
        return worth + self.haste * self._gain(posture.at) + low

    def _gain(self, at: Point) -> float:
        """How much nearer the goal a place is, in metres of its route."""
        if at == self.unit.at or not self.route:
            return 0
        places, walked = [], 0.0
        for leg in pairwise(self.route):
            beside = nearest(at, *leg)
            places.append((dist(at, beside), walked + dist(leg[0], beside), beside))
            walked += dist(*leg)
        aside, along, beside = min(places)
        return along - aside / 2 if aside < 0.1 or self.deck.sees(at, beside) else -dist(at, self.unit.at)

    def choices(self) -> Iterator[Choice | None]:
        unit, book, world = self.unit, self.book, self.world
        for stance in (each for each in STANCES if each != unit.stance):
            worked = work_out(book, world, move := Move(unit.id, stance=stance))
            yield None if worked.refusal else (move, worked)
        if self.route:
            yield self.go(self.route, "walk", "prone", self.spare)
            yield self.go(self.route, "run", "prone", self.spare)
            yield self.go(self.route, "run", None, 0)
        for post in self._posts():
            if route := preview.route_to(book, world, unit, post):
                walk = self.go(route, "walk", "prone", self.spare)
                yield walk
                if not walk or walk[0].path[-1] != post:
                    yield self.go(route, "run", "prone", 0)
        guess = self.outlook.estimates
        for foe in (each.foe for each in self.threats[:2] if dist(each.now.at, unit.at) < _CHARGE):
            if guess.blow(unit, foe) > guess.blow(foe, unit) and (route := preview.route_to(book, world, unit, foe.at)):
                yield self.go(route, "run", None, 0)

    def go(self, route: tuple[Point, ...], gait: Gait, stance: Stance | None, spare: int) -> Choice | None:
        return preview.follow(self.book, self.world, Move(self.unit.id, (), gait, stance), route, spare)

    def _posts(self) -> list[Point]:
        """The places of cover near by that promise most."""
        at = self.unit.at
        near = nsmallest(_POSTS, posts(self.deck.plan), key=lambda post: dist(post, at))
        free = (post for post in near if dist(post, at) < _WALK and not movement.in_the_way(self.world, post, ""))
        rated = [(self._worth(Posture(post, "prone", "walk", "moving"), self.can_fire), post) for post in free]
        here = self._worth(Posture(at, "prone"), self.can_fire)
        return [post for worth, post in nlargest(_TRIED, rated) if worth > here]
