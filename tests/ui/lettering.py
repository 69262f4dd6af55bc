"""Finds every piece of text that a widget paints, with its ink and the colour that really lies behind it."""

import os
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPaintEngine, QPainter, QRegion

from ui.map.canvas import MapCanvas
from ui.render.look import Look
from ui.theme import theme

# Every screen in both themes takes too long for each run of the tests.
THOROUGH = "HEXWAKE_THOROUGH" in os.environ


class Lettering(NamedTuple):
    text: str
    ink: str
    ground: str
    ratio: float


def luminance(rgb):
    """WCAG 2, for one colour or an array of them."""
    share = np.asarray(rgb) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)


def ratio(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[:, :, :3].astype(float)


class _Listener(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.heard = []

    def drawTextItem(self, at, item):
        painter = self.painter()
        box = QRectF(at.x(), at.y() - item.ascent(), item.width(), item.ascent() + item.descent())
        if item.text().strip() and (not painter.hasClipping() or painter.clipBoundingRect().contains(box.center())):
            ink = painter.pen().color()
            box = painter.deviceTransform().mapRect(box).toRect()
            if self.systemClip().isEmpty() or QRegion(box).subtracted(self.systemClip()).isEmpty():
                self.heard.append((item.text(), box, ink.getRgb()[:3], ink.alphaF() * painter.opacity()))

    def type(self):
        return QPaintEngine.Type.User

    def _pass(self, *_):
        return True

    begin = end = updateState = drawPixmap = drawImage = drawTiledPixmap = _pass
    drawPath = drawPolygon = drawRects = drawLines = drawEllipse = drawPoints = _pass


class _Ear(QPaintDevice):
    def __init__(self, like):
        super().__init__()
        self.engine, self._like = _Listener(), QImage(like.size(), QImage.Format.Format_Mono)

    def paintEngine(self):
        return self.engine

    def metric(self, which):
        return self._like.metric(which)


def lettering(widget):
    seen, ear = pixels(widget), _Ear(widget)
    with QPainter(ear) as painter:
        widget.render(painter, QPoint())
        # A map keeps what seldom changes as a picture.
        for canvas in filter(MapCanvas.isVisible, widget.findChildren(MapCanvas)):
            painter.save()
            painter.translate(canvas.mapTo(widget, QPoint()))
            painter.setClipRect(canvas.rect())
            canvas.draw_backdrop(painter, Look(theme()))
            painter.restore()
    for text, box, ink, share in ear.engine.heard:
        if widget.rect().contains(box) and box.width() > 1 and box.height() > 3:
            patch = seen[box.top() : box.bottom() + 1, box.left() : box.right() + 1]
            # Letters leave most of their box bare, so its commonest shade is the ground.
            flat = patch.reshape(-1, 3)
            blends = flat[np.abs(flat - ink).max(axis=1) > 12] if share > 0.99 else flat
            if box.height() < 12:
                # So small, it is mostly soft edges.
                ground = flat[np.abs(flat - ink).sum(axis=1).argsort()[len(flat) * 9 // 10]]
            elif len(blends):
                shades = (blends // 8) @ (1024, 32, 1)
                ground = blends[shades == np.bincount(shades.astype(int)).argmax()].mean(axis=0).round()
            else:
                ground = flat[0]
            shown = np.round(np.array(ink) * share + ground * (1 - share))
            yield Lettering(text, _name(shown), _name(ground), round(float(ratio(shown, ground)), 2))


def _name(rgb):
    return "#" + bytes(map(int, rgb)).hex()
