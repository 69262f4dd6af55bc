"""A hint at a halt. A captain steers a hex at a time, but a person plots a course and presses Advance."""

from collections.abc import Iterator
from itertools import groupby, islice

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.hints import Advice, reason
from desktop.captains.levels import Captain
from desktop.rules.impulse.movement import Helm, fly, move_start, moves_at
from desktop.rules.impulse.orders import Advance, HaltDecision, Move, MoveDecision, SetCourse
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Manoeuvre, Ship, World

# Further ahead than this, the enemy will not be where flying straight on would take it.
_STEPS = 5


def recast(
    captain: Captain, unit: str | None, view: View[World], decision: Decision, order: Order
) -> tuple[Advice, ...]:
    if not (isinstance(decision, HaltDecision) and isinstance(order, Advance)):
        return ()
    free = [ship for ship in view.world.command(decision.side, delegated=False) if _has_a_free_helm(ship)]
    ship = min(free, key=lambda each: each.id != unit, default=None)
    onward = "Hold fire and advance: no shot is worth taking yet." if decision.fire_step else "Advance."
    steps = list(islice(_flown_ahead(captain, view, ship.id), _STEPS)) if ship else []
    course = tuple(move.manoeuvre for _, _, move in steps)
    if ship is None or not course:
        return (Advice(Advance(), reason(view, decision, Advance())),)
    # The first step that is not straight ahead is the one that needs explaining.
    why = reason(*next((step for step in steps if step[2].manoeuvre is not Manoeuvre.AHEAD), steps[0]))
    if ship.secrets.course[: len(course)] == course:
        return (Advice(Advance(), f"{onward} Keep the course of {ship.name}. {why}"),)
    plot = Advice(SetCourse(ship.id, course), f"Plot for {ship.name}: {_in_words(course)}. {why}")
    return plot, Advice(Advance(), onward)


def _has_a_free_helm(ship: Ship) -> bool:
    secrets = ship.secrets
    return not (secrets.plotted or secrets.landing_on or secrets.het or secrets.chosen_move or ship.station)


def _flown_ahead(captain: Captain, view: View[World], unit: str) -> Iterator[tuple[View[World], MoveDecision, Move]]:
    """The captain's moves for the rest of the turn, if every other unit were to fly straight on."""
    book, world = Rulebook.of(view.setup), view.world
    for impulse in range(world.time.impulse + 1, IMPULSES + 1):
        world = replace(world, time=world.time._replace(impulse=impulse))
        movers = [ship for ship in world.active() if moves_at(ship, world.now)]
        flights = {ship.id: fly(ship.flight, Manoeuvre.AHEAD) for ship in movers}
        if unit in flights:
            ship = world.ships[unit]
            helm, start, seen = Helm(book, world, ship), move_start(ship, world.now), replace(view, world=world)
            move = captain.choose(seen, asked := MoveDecision(ship.side, unit, helm.options(start)))
            # A hard turn or a launch waits for its own moment, and no course may lead into a hazard.
            if not isinstance(move, Move) or helm.hazard(fly(start, move.manoeuvre)):
                return
            yield seen, asked, move
            flights[unit] = fly(start, move.manoeuvre)
        moved = {each: replace(world.ships[each], flight=flight) for each, flight in flights.items()}
        world = replace(world, ships={**world.ships, **moved})


def _in_words(course: tuple[Manoeuvre, ...]) -> str:
    runs = ((step, len(list(run))) for step, run in groupby(course))
    return ", ".join(f"{step} ×{count}" if count > 1 else step for step, count in runs)
