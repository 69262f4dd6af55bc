"""The deck of a ship that is boarded. A class always has the same one, and damage strews it with wreckage."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from desktop.campaign.depot import CARRIER, Depot
from desktop.campaign.state import Ship
from desktop.dice.dice import derive
from desktop.scenario.deck_things import Cover, Door, Height, Wall
from desktop.scenario.maps import Area, Label, Map, Spot
from desktop.space import shapes
from desktop.space.grid import Grid

BRIDGE = "bridge"
# In metres. From the stern: the airlock, the engine room, a pair of compartments for each step of size, the bridge.
_LOCK, _ENGINES, _COMPARTMENT, _BOW = 4, 9, 9, 10
_HALF_SPINE, _HALF_LOCK = 2, 3
_ROOMS = {
    "warship": ("Armoury", "Berths", "Magazine", "Gun deck", "Sick bay", "Galley"),
    "merchant": ("Hold", "Berths", "Hold", "Hold", "Cold store", "Galley"),
    "base": ("Armoury", "Barracks", "Workshop", "Stores", "Sick bay", "Mess"),
}
_PERCENT_A_WRECK = 12


class Deck(NamedTuple):
    map: Map
    # Where the boarders, the ship's troops and its crew start, each in the order that they are filled.
    entries: tuple[Spot, ...]
    barricades: tuple[Spot, ...]
    stations: tuple[Spot, ...]


class _Frame(NamedTuple):
    # The bulkheads, from the engine room's forward one to the bridge's.
    bulkheads: tuple[int, ...]
    half_beam: int

    @property
    def middle(self) -> int:
        return self.half_beam + 1

    def at(self, along: float, across: float) -> Spot:
        return Spot(along, self.middle + across)


def deck_of(depot: Depot, ship: Ship) -> Deck:
    kind = depot.class_of(ship.design)
    frame = _Frame(tuple(_LOCK + _ENGINES + _COMPARTMENT * n for n in range(kind.deck + 1)), 7 + kind.deck)
    at, bridge = frame.at, frame.bulkheads[-1]
    rooms = [(aft, side) for aft in frame.bulkheads[:-1] for side in (-1, 1)]
    names = ("Hangar",) * (depot.rules.room(depot.designs[ship.design], {}) >= CARRIER) + _ROOMS[kind.role]
    labels = [(at(_LOCK + 4.5, 4 - frame.half_beam), "Engine room")]
    labels += [(at(aft + 4.5, side * (frame.half_beam - 0.8)), names[n]) for n, (aft, side) in enumerate(rooms)]
    cells = shapes.rectangle((bridge + 1, frame.middle - 3), (bridge + 7, frame.middle + 4))
    plan = Map(
        f"deck-{kind.id}",
        f"Main deck of {ship.name}",
        columns=bridge + _BOW + 1,
        rows=2 * frame.middle,
        grid=Grid("square"),
        unit="m",
        millimetres=20,
        grid_spacing=1,
        snap=True,
        indoors=True,
        walls=_walls(frame),
        doors=_doors(frame, rooms, Random(derive(0, kind.id, "doors"))),
        cover=_cover(frame, rooms, Random(derive(0, kind.id, "cover")), depot.damage(ship)),
        labels=tuple(Label(f"label-{n}", *each) for n, each in enumerate(labels, 1)),
        areas=(Area(BRIDGE, "objective", cells, name="The bridge"),),
    )
    entries = [at(along, across) for along in (3.5, 2.5, 1.5) for across in (-0.5, 0.5, -1.5, 1.5)]
    forward = frame.bulkheads[-2]
    barricades = [at(forward + 7, across) for across in (-1.2, 1.2)]
    barricades += [at(forward + along, side * 4.5) for along in (7, 8) for side in (-1, 1)]
    barricades += [at(bridge + along, across) for along in (1.5, 2.5) for across in (-1.2, 1.2)]
    barricades += [at(forward + 8, across) for across in (-1.2, 1.2)]
    stations = [at(bridge + 6.5, 0), *(at(bridge + along, side * 2.5) for along in (5, 6) for side in (-1, 1))]
    return Deck(plan, tuple(entries), tuple(barricades), tuple(stations))


def _walls(frame: _Frame) -> tuple[Wall, ...]:
    at, beam, (first, *_, last) = frame.at, frame.half_beam, frame.bulkheads
    hull = (0, _HALF_LOCK), (_LOCK, _HALF_LOCK), (_LOCK, beam - 2), (_LOCK + 2, beam), (last, beam)
    outline = (*hull, (last + _BOW - 2, 4), (last + _BOW, 0))
    lines = [(at(_LOCK, -_HALF_LOCK), at(_LOCK, _HALF_LOCK)), *((at(x, -beam), at(x, beam)) for x in (first, last))]
    for side in (-1, 1):
        lines += pairwise(at(along, side * across) for along, across in outline)
        lines.append((at(first, side * _HALF_SPINE), at(last, side * _HALF_SPINE)))
        lines += ((at(x, side * _HALF_SPINE), at(x, side * beam)) for x in frame.bulkheads[1:-1])
    return tuple(Wall(f"wall-{n}", *ends) for n, ends in enumerate(lines, 1))


def _doors(frame: _Frame, rooms: list[tuple[int, int]], random: Random) -> tuple[Door, ...]:
    at, (first, *_, last) = frame.at, frame.bulkheads
    doors = [
        Door("airlock", at(_LOCK, 0), 90, 4, "open", "the airlock"),
        Door("engine-hatch", at(first, 0), 90, 3, name="the engine room hatch"),
        Door("bridge-hatch", at(last, 0), 90, 2, "locked", "the bridge hatch"),
    ]
    ways = [(at(x, side * 4.5), 90) for x in frame.bulkheads for side in (-1, 1)]
    ways += [(at(aft + random.choice((2, 3, 4)), side * _HALF_SPINE), 0) for aft, side in rooms]
    return (*doors, *(Door(f"door-{n}", *way) for n, way in enumerate(ways, 1)))


def _cover(frame: _Frame, rooms: list[tuple[int, int]], random: Random, damage: int) -> tuple[Cover, ...]:
    at, beam, (*_, forward, bridge) = frame.at, frame.half_beam, frame.bulkheads
    pieces: list[tuple[Spot, float, float, Height, str]] = []
    for side in (-1, 1):
        pieces += [
            (at(_LOCK + 4.5, side * (beam - 2)), 4, 1.6, "high", "Engine"),
            (at(forward + 6, side * 1.3), 0.8, 1.2, "low", "Barricade"),
            (at(forward + 6, side * 4.5), 0.8, 2, "low", "Barricade"),
            (at(bridge + 4, side * 2.5), 0.8, 2, "low", "Console"),
        ]
    pieces += [
        (at(aft + random.choice((3, 4, 5)), side * (beam - 1.9)), 2, 0.8, "low", "Crates") for aft, side in rooms
    ]
    # Low, so that it never bars the way, and clear of the doors and of where anybody starts.
    places = [at(_LOCK + along, across) for along, across in ((3, -3), (3, 3), (6.5, -2), (6.5, 2))]
    places += [at(aft + 3.5, side * 4.2) for aft, side in rooms] + [at(x + 2, 0) for x in frame.bulkheads[:-1]]
    random.shuffle(places)
    pieces += [(spot, 1, 1.6, "low", "Wreckage") for spot in places[: damage // _PERCENT_A_WRECK]]
    return tuple(Cover(f"cover-{n}", piece[0], 0, *piece[1:]) for n, piece in enumerate(pieces, 1))
