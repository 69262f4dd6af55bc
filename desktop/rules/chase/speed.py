"""The speed segment."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.chase import codes
from desktop.rules.chase.dogfights import dogfights, with_range
from desktop.rules.chase.events import RangeSettled, SpeedRolled
from desktop.rules.chase.referee import ChaseReferee
from desktop.rules.chase.world import BANDS, Course, Ship, World
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Band, Scenario

_BANDS_OPENED: dict[Course, int] = {"close": -1, "hold": 0, "flee": 1}


def course_of(ship: Ship) -> Course:
    return ship.declaration.course if ship.declaration and not codes.why_no_speed(ship) else "hold"


def course_towards(world: World, unit: str, enemy: str) -> Course:
    """Against an enemy that it has not engaged, a lone ship has no say."""
    ship = world.ships[unit]
    engage = ship.declaration.engage if ship.declaration else None
    return course_of(ship) if engage == enemy or engage not in world.opponents(unit) else "hold"


def unopposed_course(one: Course, other: Course) -> Course:
    return other if one == "hold" else one


def range_after(scenario: Scenario, world: World, courses: dict[str, Course], course: Course) -> Band | None:
    """For two ships, each with its course, when one prevails. They part only if one that flees may leave."""
    one, other = courses
    before = world.opponents(one)[other]
    parts = any(_escapes(scenario, world.ships[unit], own) for unit, own in courses.items())
    return moved(before, course) or (None if parts else before)


def opposed(one: Course, other: Course) -> bool:
    return {one, other} == {"close", "flee"}


def moved(band: Band, course: Course) -> Band | None:
    """The range after one band that way. None is past long.

    >>> moved("short", "close"), moved("medium", "flee"), moved("long", "flee")
    ('short', 'long', None)
    """
    return (*BANDS, None)[max(0, BANDS.index(band) + _BANDS_OPENED[course])]


@dataclass(frozen=True)
class SpeedSegment(Step):
    def run(self, referee: ChaseReferee) -> None:
        referee.then(*(SettleRanges(fight.lone) for fight in dogfights(referee.world)))


@dataclass(frozen=True)
class SettleRanges(Step):
    """One dogfight's ranges. Its lone ship rolls once, however many pursue it."""

    unit: str

    def run(self, referee: ChaseReferee) -> None:
        lone, ranges = referee.ship(self.unit), referee.world.opponents(self.unit)
        enemies = [referee.ship(enemy) for enemy in ranges]
        courses = {enemy.id: course_towards(referee.world, lone.id, enemy.id) for enemy in enemies}
        racers = [enemy for enemy in enemies if opposed(courses[enemy.id], course_of(enemy))]
        totals = {ship.id: _roll_speed(referee, ship) for ship in ([lone, *racers] if racers else [])}
        for enemy in enemies:
            _settle(referee, {lone.id: courses[enemy.id], enemy.id: course_of(enemy)}, ranges[enemy.id], totals)
        for ship in (lone, *enemies) if enemies else ():
            if not referee.world.opponents(ship.id) and _escapes(referee.book.scenario, ship, course_of(ship)):
                referee.remove(referee.ship(ship.id), Status.DISENGAGED, "gets away")


def _roll_speed(referee: ChaseReferee, ship: Ship) -> int:
    pushed = bool(ship.declaration and ship.declaration.push)
    roll = referee.roll_for(ship, codes.speed_pool(ship), "Speed and piloting" if pushed else "Speed")
    referee.report(SpeedRolled(ship.id, roll, pushed))
    return roll.total


def _escapes(scenario: Scenario, ship: Ship, course: Course) -> bool:
    return course == "flee" and scenario.side(ship.side).may_disengage


def _settle(referee: ChaseReferee, courses: dict[str, Course], before: Band, totals: dict[str, int]) -> None:
    lone, enemy = courses
    rolled, winner = opposed(*courses.values()), None
    if not rolled:
        course = unopposed_course(*courses.values())
    elif totals[lone] == totals[enemy]:
        course = "hold"
    else:
        winner = max(courses, key=totals.__getitem__)
        course = courses[winner]
    runners = [unit for unit in courses if _escapes(referee.book.scenario, referee.ship(unit), courses[unit])]
    after = range_after(referee.book.scenario, referee.world, courses, course)
    referee.world = with_range(referee.world, lone, enemy, after)
    referee.report(RangeSettled(lone, enemy, before, after, rolled, winner))
    if after is None and runners == [lone]:
        referee.put(replace(ship := referee.ship(enemy), outrun_by=(*ship.outrun_by, lone)))
