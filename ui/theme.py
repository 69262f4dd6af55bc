"""The dark and light themes."""

import json
from functools import cache, lru_cache
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from resources import FOLDER

THEMES = ("dark", "light")
# WCAG 2 asks this of text.
LEAST_CONTRAST = 4.5


class Theme:
    def __init__(self, name: str) -> None:
        self.name = name
        self._colours = json.loads((FOLDER / "themes" / f"{name}.json").read_text(encoding="utf-8"))

    def colour(self, role: str, alpha: float = 1.0) -> QColor:
        return faded(QColor(self._colours[role]), alpha)

    def side(self, index: int) -> QColor:
        return QColor(self._colours["sides"][index])

    def box(self, kind: str) -> QColor:
        return QColor(self._colours["boxes"][kind])

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(self.colour("raised"), self.colour("window"))
        for colour, roles in {
            "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
            "panel": (role.Base,),
            "raised": (role.AlternateBase, role.ToolTipBase),
            "accent": (role.Link, role.LinkVisited, role.Accent),
            "selection": (role.Highlight,),
            "muted": (role.PlaceholderText,),
        }.items():
            for each in roles:
                palette.setColor(each, self.colour(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.colour("muted"))
        return palette

    def style_sheet(self) -> str:
        return Template((FOLDER / "themes" / "style.qss").read_text(encoding="utf-8")).substitute(self._colours)


def faded(colour: QColor, alpha: float) -> QColor:
    copy = QColor(colour)
    copy.setAlphaF(max(0.0, min(1.0, alpha)))
    return copy


def over(top: QColor, ground: QColor) -> QColor:
    """What a colour that may be translucent comes to on an opaque one."""
    share = top.alphaF()
    pairs = (top.redF(), ground.redF()), (top.greenF(), ground.greenF()), (top.blueF(), ground.blueF())
    return QColor.fromRgbF(*(a * share + b * (1 - share) for a, b in pairs))


def _contrast(one: QColor, other: QColor) -> float:
    def luminance(colour: QColor) -> float:
        parts = colour.redF(), colour.greenF(), colour.blueF()
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    darker, lighter = sorted((luminance(one), luminance(other)))
    return lighter / darker


def legible(ink: QColor, ground: QColor) -> QColor:
    """The ink, taken towards white or black until it can be read on the ground, whatever shows through that."""
    return QColor(_legible(ink.rgb(), ground.rgba()))


@lru_cache(maxsize=512)
def _legible(ink: int, ground: int) -> int:
    ends = QColor("black"), QColor("white")
    grounds = [over(QColor.fromRgba(ground), beneath) for beneath in ends]

    def worst(colour: QColor) -> float:
        return min(_contrast(colour, each) for each in grounds)

    end = max(ends, key=worst)
    steps = (QColor(over(faded(end, step / 20), QColor(ink)).rgb()) for step in range(20))
    return next((each for each in steps if worst(each) >= LEAST_CONTRAST), end).rgb()


_load = cache(Theme)
_current = [THEMES[0]]


def theme() -> Theme:
    return _load(_current[0])


def use_theme(name: str) -> None:
    _current[0] = name if name in THEMES else THEMES[0]
    chosen = theme()
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if application.styleSheet() != chosen.style_sheet():
        application.setPalette(chosen.palette())
        application.setStyleSheet(chosen.style_sheet())
