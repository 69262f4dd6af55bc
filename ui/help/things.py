"""What a widget has under the mouse or the keyboard's cursor, in the words that it shows."""

from collections.abc import Iterable, Iterator
from math import dist

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QHeaderView, QTabBar, QWidget

from desktop.play.papers.marks import Mark, Placed, Words
from desktop.scenario.deck import Deck
from desktop.scenario.maps import Map, Spot
from ship_sheets.design import Mount
from ship_sheets.layout import Box
from ship_sheets.systems import System
from ui.help.live import Live
from ui.map.canvas import MapCanvas
from ui.sheets.card_view import CardView
from ui.sheets.energy_grid import EnergyGrid
from ui.sheets.sheet_view import SheetView


def names_at(widget: QWidget, pointer: QPoint | None, live: Live) -> list[str]:
    """The most particular first. `pointer` is on the screen; with none, it is what the keyboard is on."""
    at = None if pointer is None else widget.mapFromGlobal(pointer)
    match widget:
        case QHeaderView():
            return []
        case EnergyGrid():
            row = _row(widget, pointer)
            return [widget.form.lines[row].label, widget.form.lines[row].rule] if row >= 0 else []
        case QAbstractItemView():
            text = widget.model().index(_row(widget, pointer), 0).data()
            return [text] if isinstance(text, str) and widget.accessibleName().startswith("Weapons") else []
        case QAbstractButton():
            return [widget.text().replace("&", "")]
        case QTabBar():
            return [widget.tabText(widget.currentIndex() if at is None else widget.tabAt(at)).replace("&", "")]
        case SheetView() if picture := widget.picture():
            box = getattr(widget, "cursor_box", None) if at is None else picture.box_at(QPointF(at))
            return [_box_name(box, live)] if box else []
        case CardView() if pointer is not None:
            page, block = widget.page, widget.page.block
            spot = page.mapFromGlobal(pointer)
            return _card_words([block.at((page.width() - block.width) / 2, 6)], spot.x(), spot.y(), page.width())
        case MapCanvas() if (pixel := widget.pointer if at is None else QPointF(at)) is not None:
            return list(_terrain(widget, pixel))
    return []


def _row(view: QAbstractItemView, pointer: QPoint | None) -> int:
    if pointer is None:
        return view.currentIndex().row()
    # Level with the pointer, which may be on the row's heading.
    return view.indexAt(QPoint(1, view.viewport().mapFromGlobal(pointer).y())).row()


def _box_name(box: Box, live: Live) -> str:
    if isinstance(mount := box.part, Mount):
        lists = (table.by_row() for table in live.tables.values() if table.columns[0] == "Weapon")
        return next((each[mount.weapon][0] for each in lists if mount.weapon in each), mount.weapon)
    return box.part.label if isinstance(box.part, System) else f"shield {box.part}"


def _card_words(marks: Iterable[Mark], x: float, y: float, width: float) -> list[str]:
    """The words at a point of a record sheet, and then the title of the part that it is in."""
    words = list(_placed_words(marks, 0, 0, 1))
    here = [each.text for each in words if 0 <= x - each.x <= each.width and 0 <= y - each.y <= each.height]
    titles = [each for each in words if each.text.isupper() and each.text.replace(" ", "").isalpha()]
    above = [each for each in titles if len(each.text) > 3 and each.y <= y and each.x <= x]
    nearest = sorted(above, key=lambda each: (each.x > width / 2 - 20, each.y))[-1:]
    return [*here, *(each.text for each in nearest)]


def _placed_words(marks: Iterable[Mark], x: float, y: float, scale: float) -> Iterator[Words]:
    for mark in marks:
        if isinstance(mark, Placed):
            yield from _placed_words(mark.marks, x + mark.x * scale, y + mark.y * scale, scale * mark.scale)
        elif isinstance(mark, Words):
            left, top = x + mark.x * scale, y + mark.y * scale
            yield mark._replace(x=left, y=top, width=mark.width * scale, height=mark.height * scale)


def _terrain(canvas: MapCanvas, pixel: QPointF) -> Iterator[str]:
    plan, camera = canvas.plan, canvas.camera
    cell, point = camera.cell_at(pixel), camera.to_plane(pixel)
    if plan.is_deck:
        yield from _deck_things(plan, (point.x(), point.y()))

    def within(at: Spot, radius: float) -> bool:
        centre = plan.grid.centre((int(at.x), int(at.y))) if plan.kind == "hex" else (at.x, at.y)
        return dist(centre, (point.x(), point.y())) <= radius

    if any(within(body.at, float(body.radius)) for body in plan.bodies):
        yield "body"
    if any(within(mine.at, 1.5 if plan.kind == "hex" else 1) for mine in plan.mines):
        yield "mine"
    yield from (area.kind for area in plan.areas if cell in area.cells)


def _deck_things(plan: Map, point: tuple[float, float]) -> Iterator[str]:
    deck = Deck.of(plan)
    if deck.doors_near(point, 0.4):
        yield "door"
    elif thing := deck.obstacle_at(point, 0.1):
        yield type(thing).__name__.lower()
