"""The rows of the Selection tab for walls, doors, cover, vehicles and characters."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import dist
from typing import Any

from desktop.scenario import deck_things as limits
from desktop.scenario.deck_things import Cover, Door, Vehicle, Wall
from desktop.scenario.editing import Thing
from desktop.scenario.scenario import Placement
from ui.editor.document import Document
from ui.editor.fields import Fields, Read, Write, common

_POSITIONS = -999, 999


def add_deck_rows(panel: Fields, document: Document, bind: Callable[..., tuple[Read, Write]]) -> None:
    """`bind` is given a field and the kinds of thing that have it, as for the panel's other rows."""

    def walls() -> list[Wall]:
        return [thing for thing in document.selected if isinstance(thing, Wall)]

    def read(end: str, axis: str) -> Any:
        return common(getattr(getattr(wall, end), axis) for wall in walls())

    def changed(end: str, axis: str, value: Any) -> Iterator[Thing]:
        return (replace(wall, **{end: getattr(wall, end)._replace(**{axis: value})}) for wall in walls())

    def write(end: str, axis: str, value: Any) -> None:
        document.put("Move a wall's end", changed(end, axis, value), run=(end, axis, list(document.selection)))

    panel.when = walls
    for end, name in (("at", "Start"), ("to", "End")):
        for axis, way in (("x", "across"), ("y", "down")):
            panel.number(f"{name}, {way}", partial(read, end, axis), partial(write, end, axis), _POSITIONS, 2)
    panel.note(lambda: f"{round(sum(dist(*wall.ends) for wall in walls()), 1):g} m of wall. Drag an end to move it.")
    panel.number("Turned by", *bind("heading", Door, Cover, Vehicle), (0, 359.9), decimals=1)
    panel.choice("Starts", *bind("state", Door), [(state.capitalize(), state) for state in limits.DOOR_STATES])
    panel.number("Opening, m", *bind("width", Door), limits.DOOR_WIDTHS, 2)
    panel.choice("Height", *bind("height", Cover), [("Low: can be climbed", "low"), ("High: is walked round", "high")])
    panel.number("Width, m", *bind("width", Cover, Vehicle), limits.COVER_SIZES, 2)
    panel.number("Length, m", *bind("length", Cover, Vehicle), limits.COVER_SIZES, 2)
    panel.number("Seats", *bind("seats", Vehicle), (1, limits.MOST_SEATS))
    panel.number("Metres in 6 s", *bind("speed", Vehicle), (0, limits.FASTEST_VEHICLE))


def add_trooper_rows(panel: Fields, bind: Callable[..., tuple[Read, Write]]) -> None:
    squad = panel.text("Squad", *bind("squad", Placement, under="boarding"))
    squad.setToolTip("Characters of one squad are selected, and given orders, together")
