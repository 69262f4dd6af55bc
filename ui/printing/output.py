"""A print job as pages, and pages as a PDF or on a printer. Any thread may ask."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from desktop.errors import Refusal
from desktop.exchange.documents import naming, write_atomically
from desktop.play.papers.job import Part, PrintJob, nothing_for
from desktop.play.papers.marks import GREY, Block, Mark, Placed, Shape, Words
from ui.printing.aids import range_tracks, turn_templates
from ui.printing.charts import impulse_chart, range_charts, rule_tables
from ui.printing.counters import counter_pages
from ui.printing.flow import CUT, Body
from ui.printing.forms import form_pages
from ui.printing.ink import paint
from ui.printing.sheets import sheet_pages
from ui.printing.turn_charts import phase_chart, turn_chart
from ui.render.pages import paper_size

MARGIN = 11.0
_FOOTER = 6.0
_SMALLEST_PAPER = 195, 250
CarryOn = Callable[[int, int], bool]


def _always(done: int, total: int) -> bool:
    return True


def _body(paper: QPageSize) -> Body:
    size = paper.size(QPageSize.Unit.Millimeter)
    width, height = size.width(), size.height()
    if width < _SMALLEST_PAPER[0] or height < _SMALLEST_PAPER[1]:
        raise Refusal(f"{paper.name()} paper is too small for these pages. Use A4, Letter or larger.")
    return Body(width - 2 * MARGIN, height - 2 * MARGIN - _FOOTER)


def compose(job: PrintJob, paper: QPageSize) -> list[Block]:
    body = _body(paper)
    width, height = body.width + 2 * MARGIN, body.height + 2 * MARGIN + _FOOTER
    pages = [
        page
        for part in job.parts
        if not nothing_for(job.dossier, part)
        for page in _stacked(_slabs(job, part, body), body)
    ]
    has_forms = Part.FORMS in job.parts and not nothing_for(job.dossier, Part.FORMS)
    secret = job.dossier.reader if job.filled_in and has_forms else None
    title = "  ·  ".join(filter(None, ("Hexwake", job.dossier.title, secret and f"For the eyes of {secret} only")))
    return [
        Block(width, height, [Placed(MARGIN, MARGIN, [*marks, *_footer(body, title, f"{number} of {len(pages)}")])])
        for number, marks in enumerate(pages, 1)
    ]


def _slabs(job: PrintJob, part: Part, body: Body) -> Iterator[Block | None]:
    """Blocks as wide as the page. None starts a new page, so that each side can be handed its own."""
    dossier = job.dossier
    if part in (Part.SHEETS, Part.FORMS):
        for side in dict.fromkeys(unit.side for unit in dossier.units):
            # Forms are secret, and sheets are not.
            yield from [None] * (part is Part.FORMS)
            own = (unit for unit in dossier.units if unit.side == side)
            for unit in sorted(own, key=lambda unit: unit.small):
                yield from (
                    sheet_pages(dossier, unit, body)
                    if part is Part.SHEETS
                    else form_pages(dossier, unit, body, job.filled_in)
                )
    elif part is Part.COUNTERS:
        yield from counter_pages(dossier, body)
    elif part in (Part.TURN_TEMPLATES, Part.RANGE_TRACK):
        yield from (turn_templates if part is Part.TURN_TEMPLATES else range_tracks)(dossier, body)
    elif part in (Part.PHASE_CHART, Part.TURN_CHART):
        yield from (phase_chart if part is Part.PHASE_CHART else turn_chart)(dossier.setup.tables, body)
    elif part is Part.TABLES:
        yield from rule_tables(dossier.setup.tables, body)
    else:
        yield from (impulse_chart if part is Part.IMPULSE_CHART else range_charts)(body)


def _stacked(slabs: Iterator[Block | None], body: Body) -> Iterator[list[Mark]]:
    """As many to a page as fit, with a line to cut along between them."""
    marks: list[Mark] = []
    y = 0.0
    for slab in slabs:
        if marks and (slab is None or y + slab.height > body.height + 0.01):
            yield marks
            marks, y = [], 0
        if slab:
            if marks:
                marks.append(Shape([(0, y - CUT / 2), (body.width, y - CUT / 2)], pen=0.15, ink=GREY, dashes=(10, 8)))
            marks.append(slab.at(0, y))
            y += slab.height + CUT
    if marks:
        yield marks


def _footer(body: Body, title: str, number: str) -> list[Mark]:
    return [
        Words(0, body.height + 2, body.width - 25, 4, title, 2.4, "left", ink=GREY),
        Words(body.width - 25, body.height + 2, 25, 4, number, 2.4, "right", ink=GREY),
    ]


def print_pages(pages: Sequence[Block], device: QPagedPaintDevice, carry_on: CarryOn = _always) -> bool:
    """Paint on a device whose origin is the paper's corner. False if `carry_on` said to stop."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer did not take the pages.")
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(device.logicalDpiX() / 25.4, device.logicalDpiY() / 25.4)
        for done, page in enumerate(pages):
            if not carry_on(done, len(pages)):
                return False
            if done:
                device.newPage()
            paint(painter, page.marks)
    finally:
        painter.end()
    return carry_on(len(pages), len(pages))


def write_pdf(job: PrintJob, path: Path, paper: str = "A4", carry_on: CarryOn = _always) -> None:
    """If `carry_on` says to stop, nothing is written."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    with naming(path):
        size = paper_size(paper)
        if not (pages := compose(job, size)):
            raise Refusal("there are no units to print.")
    writer = QPdfWriter(buffer)
    writer.setPageLayout(QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF()))
    writer.setTitle(job.dossier.title or ", ".join(job.parts))
    writer.setCreator("Hexwake")
    if print_pages(pages, writer, carry_on):
        write_atomically(path, bytes(buffer.data().data()))


def one_picture(job: PrintJob) -> Block:
    """What would be on A4 pages, one under another with no footers."""
    body, marks, y = _body(paper_size("A4")), list[Mark](), MARGIN / 2
    parts = (part for part in job.parts if not nothing_for(job.dossier, part))
    for slab in filter(None, (slab for part in parts for slab in _slabs(job, part, body))):
        marks.append(slab.at(MARGIN / 2, y))
        y += slab.height + MARGIN / 2
    return Block(body.width + MARGIN, y, marks)
