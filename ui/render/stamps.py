"""Small pictures that are drawn once and stamped many times."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap


def pixel_ratio(painter: QPainter) -> float:
    return painter.device().devicePixelRatioF()


def blank_stamp(painter: QPainter | float, width: float, height: float) -> QPixmap:
    """A clear picture as sharp as a painter's device, or of a given pixel ratio."""
    ratio = pixel_ratio(painter) if isinstance(painter, QPainter) else painter
    stamp = QPixmap(max(1, ceil(width * ratio)), max(1, ceil(height * ratio)))
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    return stamp


@contextmanager
def stamping(painter: QPainter) -> Iterator[None]:
    """Without antialiasing, Qt copies pictures straight across, and neighbouring shapes leave no seam."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    try:
        yield
    finally:
        painter.restore()
