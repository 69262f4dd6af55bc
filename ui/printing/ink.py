"""Measuring and painting marks. Any thread may do either."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from desktop.play.papers.marks import Mark, Placed, Shape, Tile, Words, one_line

# Fonts come only in whole pixels, so text is set at this size and scaled.
_EM = 100
# Text is narrowed to this share of its width before any is left out.
_NARROWEST = 0.55
_FAMILIES = ["Helvetica", "Arial", "Liberation Sans", "Nimbus Sans"]


def _font(bold: bool) -> QFont:
    font = QFont(_FAMILIES)
    font.setPixelSize(_EM)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would come out of the PDF as one letter, and not be found by a search.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


@lru_cache(maxsize=4096)
def _advance(text: str, bold: bool) -> float:
    return QFontMetricsF(_font(bold)).horizontalAdvance(text)


@lru_cache(maxsize=4096)
def _printable(text: str) -> str:
    """A square stands for a character that no installed font has, which would otherwise leave no mark."""
    metrics = QFontMetricsF(_font(False))
    return "".join(
        c if c.isascii() or not c.isprintable() or metrics.inFontUcs4(ord(c)) else "□" for c in one_line(text)
    )


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _advance(_printable(text), bold) * size / _EM


def wrapped(text: str, size: float, width: float, most: int, bold: bool = False) -> list[str]:
    """Lines that break at spaces if they can. The last of `most` takes all that is left."""
    lines, rest = list[str](), one_line(text)
    while len(lines) < most - 1 and text_width(rest, size, bold) > width and len(rest) > 1:
        fits = next(n for n in range(1, len(rest) + 1) if text_width(rest[: n + 1], size, bold) > width)
        cut = space if (space := rest.rfind(" ", 0, fits + 1)) > 0 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return [*lines, rest] if rest else lines


def paint(painter: QPainter, marks: Sequence[Mark]) -> None:
    _paint(painter, marks, (_font(False), _font(True)))


def _paint(painter: QPainter, marks: Sequence[Mark], fonts: tuple[QFont, QFont]) -> None:
    for mark in marks:
        if isinstance(mark, Placed):
            painter.save()
            painter.translate(mark.x, mark.y)
            painter.scale(mark.scale, mark.scale)
            _paint(painter, mark.marks, fonts)
            painter.restore()
        elif isinstance(mark, Words):
            _write(painter, mark, fonts[mark.bold])
        else:
            _draw(painter, mark)


def _draw(painter: QPainter, mark: Tile | Shape) -> None:
    pen = QPen(QColor(mark.ink), mark.pen, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if isinstance(mark, Shape) and mark.dashes:
        pen.setDashPattern(mark.dashes)
    painter.setPen(pen if mark.pen else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(mark.fill) if mark.fill else Qt.BrushStyle.NoBrush)
    if isinstance(mark, Tile):
        painter.drawRect(QRectF(mark.x, mark.y, mark.width, mark.height))
    elif mark.fill:
        painter.drawPolygon(QPolygonF([QPointF(*point) for point in mark.points]))
    else:
        painter.drawPolyline(QPolygonF([QPointF(*point) for point in mark.points]))


def _write(painter: QPainter, words: Words, font: QFont) -> None:
    text, scale = _printable(words.text), words.size / _EM
    room = words.width / scale
    if _advance(text, words.bold) * _NARROWEST > room:
        # The ends are kept, since a number at the end is often all that tells two names apart.
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room / _NARROWEST)
    if not (advance := _advance(text, words.bold)):
        return
    narrowed = min(1, room / advance)
    indent = (room - advance * narrowed) * {"left": 0, "centre": 0.5, "right": 1}[words.align]
    before = painter.transform()
    painter.translate(words.x + indent * scale, words.y + words.height / 2 + 0.36 * words.size)
    painter.scale(scale * narrowed, scale)
    painter.setFont(font)
    painter.setPen(QColor(words.ink))
    painter.drawText(QPointF(), text)
    painter.setTransform(before)
