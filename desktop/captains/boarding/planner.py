"""The admiral's moves: chosen for a squad together, against the reply that a captain would make."""

from collections.abc import Iterator, Sequence
from heapq import nlargest, nsmallest
from math import dist, sqrt
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.captains.boarding.estimates import Posture, posts
from desktop.captains.boarding.missions import Missions
from desktop.captains.boarding.outlook import Outlook
from desktop.captains.boarding.tactician import Choice, Thinker, straight, thoughtful_moves
from desktop.captains.boarding.wargame import Chance, Wargame
from desktop.rules.boarding import movement, preview
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.orders import Move
from desktop.rules.boarding.world import Gait, Phase, Turn, World
from desktop.space.grid import Point

# The most who are planned for together, and the most enemies that they allow for.
_SQUAD, _FOES = 7, 7
# How many places of cover are glanced at, once an enemy will be within so many metres.
_POSTS, _NEAR = 10, 30
# How much the harm taken counts, and how many places are kept: for one of many in an attack, for one alone, for hiding.
_MOODS = (0.25, 2), (1, 1), (4, 1)


class Course(NamedTuple):
    """One thing that a character could do. With no move, it stays as it is."""

    move: Move | None
    at: Point
    chances: list[list[Chance]]
    # What the place is worth to its mission, in points.
    progress: float


def planned_moves(scene: Scene, side: str, units: tuple[str, ...]) -> tuple[Move, ...]:
    world, missions, moves = scene.world, Missions(scene, side), list[Move]()
    tasks = {unit: missions.of(world.units[unit]) for unit in units}
    # Those in front go first, and so clear the way.
    waiting = sorted((world.units[unit] for unit in units), key=lambda unit: dist(unit.at, tasks[unit.id].goal))
    for unit in [unit for unit in waiting if unit.riding or tasks[unit.id].kind == "leave"]:
        if choice := straight(scene, world, unit, tasks[unit.id]):
            moves.append(choice[0])
            world = choice[1].world
        if choice or unit.riding:
            waiting.remove(unit)
    outlook = Outlook(scene)
    foreseen = foresee(Scene(scene.book, world), side) if waiting else world
    while waiting:
        lead = waiting[0].at
        # A side that is too large for one squad is split where walls part it.
        nearest = nsmallest(_SQUAD, waiting, key=lambda unit: dist(unit.at, lead))
        near = {
            unit.id for unit in nearest if len(units) <= _SQUAD or unit.at == lead or scene.deck.sees(lead, unit.at)
        }
        squad = [Thinker(outlook, world, unit, tasks[unit.id]) for unit in waiting if unit.id in near]
        waiting = [unit for unit in waiting if unit.id not in near]
        for move in _Staff(squad, foreseen, missions.odds).moves():
            worked = movement.work_out(scene.book, world, move)
            route = world.units[move.unit].at, *move.path
            # Somebody who went before may have taken its place.
            if choice := preview.follow(scene.book, world, move, route, 0) if worked.refusal else (move, worked):
                moves.append(choice[0])
                world = choice[1].world
    return tuple(moves)


def foresee(scene: Scene, side: str) -> World:
    """The deck once every enemy has made its next move as a captain would."""
    book, world = scene.book, scene.world
    if world.phase is not Phase.MOVER_MOVES:
        world = world.with_units(*(replace(unit, turn=Turn()) for unit in world.active()))
    for other in (other for other, team in book.teams.items() if team != book.teams[side]):
        if units := tuple(unit.id for unit in world.active(other) if unit.able):
            world = preview.after_moves(book, world, thoughtful_moves(Outlook(Scene(book, world)), other, units))
    return world


class _Staff:
    def __init__(self, squad: Sequence[Thinker], foreseen: World, odds: float) -> None:
        self.squad, units, outlook = squad, [each.unit for each in squad], squad[0].outlook
        foes = nsmallest(_FOES, outlook.scene.foes(units[0]), key=lambda foe: min(dist(foe.at, u.at) for u in units))
        self.game = Wargame(outlook.estimates, units, foes, foreseen)
        # The stronger side can afford an even trade.
        self.caution = max(0.3, *(each.patience for each in squad)) / sqrt(min(2, max(2 / 3, odds)))

    def moves(self) -> list[Move]:
        """One who goes alone is shot by all, so the search also starts from everybody going at once."""
        courses = [list(self._courses(each)) for each in self.squad]
        starts = [[own[0] for own in courses]]
        starts += [[max(own, key=lambda each: self._worth([each], bold)) for own in courses] for bold in (0.2, 1)]
        best = max((self._improved(plan, courses) for plan in starts), key=self._worth)
        return [course.move for course in best if course.move]

    def _worth(self, plan: Sequence[Course], exposure: float = 1) -> float:
        dealt, taken = self.game.play([course.chances for course in plan])
        return dealt - exposure * self.caution * taken + sum(course.progress for course in plan)

    def _improved(self, plan: list[Course], courses: list[list[Course]]) -> list[Course]:
        most = self._worth(plan)
        for _ in range(2):
            before = most
            for number, own in enumerate(courses):
                others = [each.at for n, each in enumerate(plan) if n != number]
                for course in own:
                    if course is not plan[number] and all(dist(course.at, at) >= movement.SPACE for at in others):
                        tried = [*plan[:number], course, *plan[number + 1 :]]
                        if (worth := self._worth(tried)) > most + 1e-6:
                            plan, most = tried, worth
            if most == before:
                break
        return plan

    def _courses(self, thinker: Thinker) -> Iterator[Course]:
        known = set()
        for choice in (None, *filter(None, (*thinker.choices(), *self._further(thinker)))):
            world = choice[1].world if choice else thinker.world
            after = world.units[thinker.unit.id]
            if (state := (Posture.of(after), thinker.fires(after))) not in known:
                known.add(state)
                chances = self.game.chances(thinker.unit, *state, world)
                yield Course(choice[0] if choice else None, after.at, chances, thinker.progress(state[0]))

    def _further(self, thinker: Thinker) -> Iterator[Choice | None]:
        """Many places are judged at a glance, by their distance alone, and the ways to the best are worked out."""
        unit, world, deck = thinker.unit, thinker.world, thinker.deck
        steps = range(2, min(22, int(preview.length_of(thinker.route))), 3)
        spots = [preview.cut(thinker.route, metres)[-1] for metres in steps]
        if any(dist(unit.at, foe.then.at) < _NEAR for foe in self.game.foes):
            spots += nsmallest(_POSTS, posts(deck.plan), key=lambda post: dist(post, unit.at))
            spots += [spot for spot in list(preview.around(unit.at, 1.8, 1))[1:] if deck.sees(unit.at, spot)]
        glances = []
        for spot in spots:
            if not deck.obstacle_at(spot) and not movement.in_the_way(world, spot, ""):
                metres = dist(unit.at, spot)
                posture = Posture(spot, "prone", "walk" if metres < 6 else "run", "moving" if metres < 10 else "fast")
                chances = self.game.chances(unit, posture, thinker.can_fire and metres < 15, world)
                dealt, taken = self.game.play([chances])
                glances.append((spot, dealt + thinker.progress(posture), taken))
        picks = [nlargest(n, glances, key=lambda each: each[1] - care * each[2]) for care, n in _MOODS]
        for spot in dict.fromkeys(glance[0] for each in picks for glance in each):
            if route := preview.route_to(thinker.book, world, unit, spot):
                gentle: Gait = "crawl" if unit.stance == "prone" else "walk"
                ways: tuple[tuple[Gait, int], ...] = (gentle, thinker.spare), ("run", thinker.spare), ("run", 0)
                for gait, spare in ways:
                    if (choice := thinker.go(route, gait, "prone", spare)) and choice[0].path[-1] == route[-1]:
                        break
                yield choice
