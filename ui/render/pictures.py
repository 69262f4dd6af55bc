"""A map, a scenario or a print job as a PNG, SVG or PDF file.

Any thread may ask for one, since no widget is touched. Only the PNG of a large map uses pixmaps, which Qt allows off
the GUI thread on Windows, macOS, X11, Wayland and offscreen.
"""

import re
import struct
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from math import ceil, floor
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from desktop.errors import Refusal
from desktop.exchange.documents import naming, write_atomically
from desktop.play.papers.job import PrintJob
from desktop.scenario.deck_things import DeckThing, Door, Wall
from desktop.scenario.maps import Area, Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Setup
from desktop.space.grid import PITCH
from ui.printing.ink import paint
from ui.printing.output import one_picture, write_pdf
from ui.render.camera import Camera, extent
from ui.render.forces import draw_forces
from ui.render.grid import GRID_FROM
from ui.render.look import Look
from ui.render.pages import tiled_pdf
from ui.render.pairings import draw_pairings, tracks
from ui.render.sector import draw_sector, sector_extent
from ui.render.space import draw_space
from ui.theme import THEMES, Theme, theme

NARROWEST, WIDEST = 16, 10_000
MOST_PIXELS = 100_000_000
MOST_CELLS = 600 * 600
# A picture is at most this many times as tall as it is wide. A thinner map stands in the middle of it.
_TALLEST = 4
# Past this many pixels a cell the drawing is magnified instead, so that lines and lettering grow with it.
_LARGEST_CELL = 64
# With cells smaller than this, a PNG is drawn with the screen's stamps: shapes would take many times as long.
_STAMPS_BELOW = 12
_BORDER = 24
_BAND = 128


def export_picture(
    subject: Setup | Map | PrintJob,
    path: Path,
    *,
    width: int = 1600,
    paper: str = "A4",
    theme_name: str | None = None,
    progress: Callable[[int, int], bool] | None = None,
) -> None:
    """Write the picture that the path's ending asks for. If `progress` returns False, nothing is written."""
    ending = path.suffix.lower()

    def carry_on(done: int, total: int) -> bool:
        return progress is None or progress(done, total) is not False

    if isinstance(subject, PrintJob) and ending == ".pdf":
        write_pdf(subject, path, paper, carry_on)
        return
    with naming(path):
        if ending not in (".png", ".svg", ".pdf"):
            raise Refusal("a picture's name ends in .png, .svg or .pdf.")
        if theme_name not in (None, *THEMES):
            raise Refusal(f"there is no theme “{theme_name}”. The themes are {' and '.join(THEMES)}.")
        content: bytes | None
        if isinstance(subject, PrintJob):
            content = _papers(subject, ending, width)
        elif isinstance(subject, Setup) and not facts_of(subject.scenario.rules).map_kind:
            content = _tracks(subject, ending, width, Look(Theme(theme_name) if theme_name else theme()))
        elif ending == ".pdf":
            scene = _Scene.of(subject)
            content = tiled_pdf(scene.plan, scene.title, scene.area, scene.draw, paper, carry_on)
        else:
            look = Look(Theme(theme_name) if theme_name else theme(), vector=True, stars=False)
            scene = _Scene.of(subject)
            size = _size(scene.area, width)
            content = scene.picture(ending, size, look) if carry_on(0, 1) else None
            content = content if content is not None and carry_on(1, 1) else None
    if content is not None:
        write_atomically(path, content)


@dataclass(frozen=True)
class _Scene:
    title: str
    plan: Map
    setup: Setup | None
    # The part of the plane to show.
    area: QRectF

    @classmethod
    def of(cls, subject: Setup | Map) -> "_Scene":
        if isinstance(subject, Map):
            return cls(subject.name, subject, None, _area(subject, None))
        return cls(subject.scenario.name, subject.scenario.map, subject, _area(subject.scenario.map, subject))

    def draw(self, painter: QPainter, camera: Camera, look: Look) -> None:
        draw_space(painter, camera, self.plan, look)
        if self.setup:
            draw_forces(painter, camera, self.setup, look)
        elif self.plan.systems:
            draw_sector(painter, camera, self.plan, look)

    def scale(self, size: QSize) -> float:
        border = 2 * min(_BORDER, size.width() // 20)
        scale = min((size.width() - border) / self.area.width(), (size.height() - border) / self.area.height())
        if self.plan.kind == "free" or not GRID_FROM <= scale < _STAMPS_BELOW:
            return scale
        # A fine grid that repeats every few hexes, to the pixel, packs into a far smaller file in far less time.
        steps = 8 * (2 * PITCH if self.plan.grid.shape == "flat" else 1)
        return max(GRID_FROM, floor(scale * steps) / steps)

    def picture(self, ending: str, size: QSize, look: Look) -> bytes:
        if ending == ".svg":
            return _svg(size, self.title, "A Hexwake map", lambda painter: self.fill(painter, size, look))
        look = replace(look, vector=self.scale(size) >= _STAMPS_BELOW)
        return _png(size, look.theme.colour("space"), lambda painter: self.fill(painter, size, look))

    def fill(self, painter: QPainter, size: QSize, look: Look) -> None:
        scale = self.scale(size)
        zoom, middle = max(1, scale / _LARGEST_CELL), self.area.center()
        camera = Camera(size.width() / zoom, size.height() / zoom, middle.x(), middle.y(), scale / zoom, self.plan.grid)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom, zoom)
        self.draw(painter, camera, look)


def _area(plan: Map, setup: Setup | None) -> QRectF:
    """The map; and on a sector or one with no edges, whatever lies beyond it too."""
    area = extent(plan)
    if plan.systems and not setup:
        return _within_reach(area.united(sector_extent(plan)))
    if not plan.floating:
        return area
    units = [unit for _, unit in setup.scenario.placements()] if setup else []
    reaches = [(plan.point(spot), 0.6) for unit in units for spot in (unit.at, *unit.waypoints)]
    for thing in plan.things:
        if isinstance(thing, Area):
            reaches += [(plan.grid.centre((end, row)), 0.5) for row, *ends in thing.cells.runs for end in ends]
        elif isinstance(thing, DeckThing):
            reaches += [(point, 0.5) for point in (thing.ends if isinstance(thing, Wall | Door) else thing.corners)]
        else:
            reaches.append((plan.point(thing.at), float(getattr(thing, "radius", 0.6))))
    for point, reach in reaches:
        area = area.united(QRectF(QPointF(*point), QPointF(*point)).adjusted(-reach, -reach, reach, reach))
    return _within_reach(area)


def _within_reach(area: QRectF) -> QRectF:
    if area.width() * area.height() > MOST_CELLS:
        spread = f"{area.width():,.0f} by {area.height():,.0f}"
        raise Refusal(f"things on this map are spread over {spread}, and a picture covers {MOST_CELLS:,} at most.")
    return area


def _tracks(setup: Setup, ending: str, width: int, look: Look) -> bytes:
    """A scenario with no map is shown as its range tracks."""
    if ending == ".pdf":
        raise Refusal("this scenario has no map to print.")
    rows = sum(max(map(len, track)) for track in tracks(setup.scenario))
    area = QRectF(0, 0, 800, min(max(300, 40 + 90 * rows), _TALLEST * 800))
    size = _allowed(width, ceil(width * area.height() / area.width()))

    def draw(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(width / area.width(), width / area.width())
        draw_pairings(painter, area, setup.scenario, setup.outlines, look)

    ground = look.theme.colour("space")
    return _png(size, ground, draw) if ending == ".png" else _svg(size, setup.scenario.name, "Starting ranges", draw)


def _papers(job: PrintJob, ending: str, width: int) -> bytes:
    block = one_picture(job)
    size, white = _allowed(width, ceil(width * block.height / block.width)), QColor("white")

    def draw(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(0, 0, size.width(), size.height(), white)
        paint(painter, [block.at(0, 0, width / block.width)])

    return _png(size, white, draw) if ending == ".png" else _svg(size, job.dossier.title, ", ".join(job.parts), draw)


def _size(area: QRectF, width: int) -> QSize:
    border = 2 * min(_BORDER, width // 20)
    return _allowed(width, min(ceil((width - border) * area.height() / area.width()) + border, _TALLEST * width))


def _allowed(width: int, height: int) -> QSize:
    if not NARROWEST <= width <= WIDEST:
        raise Refusal(f"a picture is {NARROWEST} to {WIDEST:,} pixels wide, not {width:,}.")
    if width * height > MOST_PIXELS:
        raise Refusal(f"{width:,} by {height:,} is over the limit of {MOST_PIXELS:,} pixels. Choose a smaller width.")
    return QSize(width, height)


def _png(size: QSize, ground: QColor, draw: Callable[[QPainter], None]) -> bytes:
    image = QImage(size, QImage.Format.Format_RGB32)
    if image.isNull():
        raise Refusal("there is not enough memory for a picture of this size.")
    image.fill(ground)
    with QPainter(image) as painter:
        draw(painter)
    return _encoded(image)


def _encoded(image: QImage) -> bytes:
    """A PNG of unfiltered rows, packed in bands on several cores. Qt's writer spends most of its time on filters."""
    width, height, checksum, bands = image.width(), image.height(), 1, []
    with ThreadPoolExecutor(4) as pool:
        for top in range(0, height, _BAND):
            band = image.copy(0, top, width, min(_BAND, height - top)).convertToFormat(QImage.Format.Format_RGB888)
            pixels, stride = band.constBits(), band.bytesPerLine()
            # Each row begins with its filter's number, which is 0.
            rows = b"\0".join([b"", *(pixels[at : at + 3 * width] for at in range(0, len(pixels), stride))])
            checksum = zlib.adler32(rows, checksum)
            bands.append(pool.submit(_deflated, rows, top + _BAND >= height))
    stream = b"".join([b"\x78\x01", *(each.result() for each in bands), struct.pack(">I", checksum)])
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"".join([b"\x89PNG\r\n\x1a\n", _chunk(b"IHDR", header), _chunk(b"IDAT", stream), _chunk(b"IEND", b"")])


def _deflated(rows: bytes, last: bool) -> bytes:
    packer = zlib.compressobj(level=1, wbits=-15)
    # This kind of flush ends on a whole byte, so that the bands join into one stream.
    return packer.compress(rows) + packer.flush(zlib.Z_FINISH if last else zlib.Z_SYNC_FLUSH)


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def _svg(size: QSize, title: str, description: str, draw: Callable[[QPainter], None]) -> bytes:
    generator, buffer = QSvgGenerator(), QBuffer()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size)
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setTitle(title)
    generator.setDescription(description)
    with QPainter(generator) as painter:
        draw(painter)
    # XML has no way to spell these, and Qt passes them through from a label.
    return re.sub(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]", b"", bytes(buffer.data().data()))
