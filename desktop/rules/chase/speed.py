"""The speed segment."""

from dataclasses import dataclass, replace

from desktop.battle.referee import Step
from desktop.rules.chase import codes
from desktop.rules.chase.dogfights import dogfights, with_range
from desktop.rules.chase.events import RangeSettled, SpeedRolled
from desktop.rules.chase.referee import ChaseReferee
from desktop.rules.chase.world import BANDS, Course, Ship
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Band

_BANDS_OPENED: dict[Course, int] = {"close": -1, "hold": 0, "flee": 1}


def course_of(ship: Ship) -> Course:
    return ship.declaration.course if ship.declaration and not codes.why_no_speed(ship) else "hold"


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
        engage = lone.declaration.engage if lone.declaration else None
        # Against an enemy that it has not engaged, the lone ship has no say.
        courses = {e.id: course_of(lone) if engage == e.id or engage not in ranges else "hold" for e in enemies}
        racers = [enemy for enemy in enemies if opposed(courses[enemy.id], course_of(enemy))]
        totals = {ship.id: _roll_speed(referee, ship) for ship in ([lone, *racers] if racers else [])}
        for enemy in enemies:
            _settle(referee, {lone.id: courses[enemy.id], enemy.id: course_of(enemy)}, ranges[enemy.id], totals)
        for ship in (lone, *enemies) if enemies else ():
            if not referee.world.opponents(ship.id) and _escapes(referee, ship.id, course_of(ship)):
                referee.remove(referee.ship(ship.id), Status.DISENGAGED, "gets away")


def _roll_speed(referee: ChaseReferee, ship: Ship) -> int:
    pushed = bool(ship.declaration and ship.declaration.push)
    roll = referee.roll_for(ship, codes.speed_pool(ship), "Speed and piloting" if pushed else "Speed")
    referee.report(SpeedRolled(ship.id, roll, pushed))
    return roll.total


def _escapes(referee: ChaseReferee, unit: str, course: Course) -> bool:
    return course == "flee" and referee.book.scenario.side(referee.ship(unit).side).may_disengage


def _settle(referee: ChaseReferee, courses: dict[str, Course], before: Band, totals: dict[str, int]) -> None:
    lone, enemy = courses
    rolled, winner = opposed(*courses.values()), None
    if not rolled:
        course = courses[enemy] if courses[lone] == "hold" else courses[lone]
    elif totals[lone] == totals[enemy]:
        course = "hold"
    else:
        winner = max(courses, key=totals.__getitem__)
        course = courses[winner]
    runners = [unit for unit in courses if _escapes(referee, unit, courses[unit])]
    after = moved(before, course) or (None if runners else before)
    referee.world = with_range(referee.world, lone, enemy, after)
    referee.report(RangeSettled(lone, enemy, before, after, rolled, winner))
    if after is None and runners == [lone]:
        referee.put(replace(ship := referee.ship(enemy), outrun_by=(*ship.outrun_by, lone)))
