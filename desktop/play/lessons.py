"""The tutorial's battles: a Viper and a target drone, on a map with no edges. The library keeps one at a time."""

from dataclasses import dataclass, replace
from typing import Any

from desktop.battle.records import HUMAN, Decision, Order
from desktop.battle.rule_set import View, rule_set
from desktop.captains.levels import Captain
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.play.asides import TUTORIAL, is_lesson
from desktop.play.game import Game
from desktop.play.thinking import Reply
from desktop.rules.impulse.form_lines import life_support
from desktop.rules.impulse.orders import Allocate, EnergyDecision, Move, MoveDecision
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Manoeuvre
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Goal, Placement, Scenario, Side
from ship_sheets.design import Design

PUPIL, DRONE = "viper", "drone"
DRONE_DESIGN = "target-drone"
_TURNS = 8
# The first shots hit with these dice. The coach does not count on it.
SEED = 4
# The level that the library names for the drone's side, and that flies it in a branch.
_LEVEL = "cadet"


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    # Where the drone starts, and the speed that it keeps. The Viper starts at 0820, and both face B.
    drone_at: Spot
    drone_speed: int = 0

    @property
    def scenario(self) -> Scenario:
        viper = Placement(PUPIL, "Viper", "viper", Spot(8, 20), 60, 12)
        drone = Placement(DRONE, "Drone", DRONE_DESIGN, self.drone_at, 60, self.drone_speed)
        sides = (
            Side("Blue", (viper,), (Goal("destroy"),), may_disengage=False),
            # Pink, since gold is the colour of the coach's rings.
            Side("Target", (drone,), (Goal("survive"),), may_disengage=False, colour=4),
        )
        plan = Map("firing-range", "Firing range", floating=True)
        briefing = "A lesson of the tutorial. The drone never fires: follow the coach, above the orders."
        name = self.title + TUTORIAL
        return Scenario(self.id, name, "impulse", plan, sides, _TURNS, ("altitude",), briefing=briefing)


LESSONS = (
    Lesson("lesson-energy", "Energy and impulses", Spot(22, 13), 4),
    Lesson("lesson-turning", "Turning", Spot(14, 8)),
    Lesson("lesson-altitude", "Altitude", Spot(24, 12, 3)),
    Lesson("lesson-turbos", "Turbos", Spot(30, 9), 12),
    Lesson("lesson-firing", "Firing", Spot(18, 15)),
)
_NUMBERS = {lesson.id: number for number, lesson in enumerate(LESSONS)}


class _Drone(Captain):
    """Flies straight on at its starting speed and holds its fire, so that a lesson owes nothing to the captains."""

    def choose(self, view: View[Any], decision: Decision) -> Order:
        if isinstance(decision, EnergyDecision):
            ship = view.world.ships[DRONE]
            upkeep = life_support(Rulebook.of(view.setup), ship)
            cost = ship.design.movement_cost
            speed = min(ship.speed, max(0, ship.sheet.warp - upkeep) // cost)
            return Allocate(DRONE, {"life support": upkeep, "movement": speed * cost})
        if isinstance(decision, MoveDecision):
            return Move(DRONE, Manoeuvre.AHEAD)
        return rule_set("impulse").safe_order(view, decision)


class LessonGame(Game):
    @property
    def number(self) -> int:
        """From 0."""
        return _NUMBERS[self.battle.setup.scenario.id]

    def ask_computer(self) -> Reply:
        decision = self.battle.pending()
        return super().ask_computer() if decision and decision.delegated else Reply(self._draft(), _Drone(_LEVEL))


def start_lesson(library: Library, number: int) -> LessonGame:
    # A Raider with its guns taken out, so that it does not even roll for lock-on.
    raiders = (each for each in library.designs.find(["raider"]).values() if isinstance(each, Design))
    drones = [replace(each, id=DRONE_DESIGN, name="Target drone", weapons=()) for each in raiders]
    setup = library.setup_of(LESSONS[number].scenario, drones)
    game = LessonGame.start(library.battles, setup, {"Blue": HUMAN, "Target": _LEVEL}, SEED)
    assert isinstance(game, LessonGame)
    return game


def stored_lessons(library: Library) -> list[LessonGame]:
    """The last played first. One that cannot be read is passed over, since it can be started again."""
    games = []
    for summary in library.battles.summaries():
        if is_lesson(summary.name):
            try:
                game = LessonGame(library.battles, summary.id)
            except Refusal:
                continue
            if game.battle.setup.scenario.id in _NUMBERS:
                games.append(game)
    return games


def clear_lessons(library: Library, but: int | None = None) -> None:
    for game in stored_lessons(library):
        if game.id != but:
            library.battles.delete(game.id)
