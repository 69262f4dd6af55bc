"""The dark and light themes."""

import json
from functools import cache
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from resources import FOLDER

THEMES = ("dark", "light")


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

    def style_sheet(self) -> str:
        return Template((FOLDER / "themes" / "style.qss").read_text(encoding="utf-8")).substitute(self._colours)


def faded(colour: QColor, alpha: float) -> QColor:
    copy = QColor(colour)
    copy.setAlphaF(max(0.0, min(1.0, alpha)))
    return copy


_load = cache(Theme)
_current = [THEMES[0]]


def theme() -> Theme:
    return _load(_current[0])


def use_theme(name: str) -> None:
    _current[0] = name if name in THEMES else THEMES[0]
    chosen, role = theme(), QPalette.ColorRole
    palette = QPalette(chosen.colour("raised"), chosen.colour("window"))
    for colour, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        "panel": (role.Base,),
        "raised": (role.AlternateBase, role.ToolTipBase),
        "accent": (role.Link, role.Accent),
        "selection": (role.Highlight,),
        "muted": (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, chosen.colour(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, chosen.colour("muted", 0.75))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if application.styleSheet() != chosen.style_sheet():
        application.setPalette(palette)
        application.setStyleSheet(chosen.style_sheet())
