"""What must hold of a deck plan, and of those who start on it."""

from collections.abc import Iterator

from desktop.scenario.deck import Deck
from desktop.scenario.deck_plan import SET_IN, set_in
from desktop.scenario.deck_things import DeckThing, Door, Wall
from desktop.scenario.maps import ZONES, Area, Celestial, Map, Mine, Spot
from desktop.space.walls import Barriers, sides


def called(thing: DeckThing) -> str:
    """
    >>> called(Door("d", Spot(1, 1))), called(Door("d", Spot(1, 1), name="Hatch 2"))
    ('a door', 'Hatch 2')
    """
    if isinstance(thing, Wall):
        return "a wall"
    return thing.name or ("" if thing.label.endswith("cover") else "a ") + thing.label.lower()


def deck_warnings(plan: Map) -> Iterator[tuple[str, str]]:
    """Each is a sentence, and the id of its cause."""
    walls = Barriers((wall.ends, SET_IN, wall) for wall in plan.walls)
    for door in plan.doors:
        if not all(any(walls.met(end, end)) for end in door.ends) and not any(
            set_in(door, wall) for wall in walls.met(*door.ends)
        ):
            yield f"{door.label} at {plan.spot_name(door.at)} is not in a wall.", door.id
    for vehicle in plan.vehicles:
        if any(any(walls.met(*side)) for side in sides(vehicle.corners)):
            yield f"{vehicle.label} at {plan.spot_name(vehicle.at)} is stuck in a wall.", vehicle.id
    for thing in plan.things:
        if isinstance(thing, Celestial | Mine) or (isinstance(thing, Area) and thing.kind not in ZONES):
            yield "Planets, mines, asteroids and nebulae have no effect on a deck plan.", thing.id


def standing_problem(plan: Map, spot: Spot) -> str | None:
    """Why a character cannot start here."""
    thing = Deck.of(plan).obstacle_at((spot.x, spot.y))
    return f"it starts inside {called(thing)}" + ", which is not open" * isinstance(thing, Door) if thing else None
