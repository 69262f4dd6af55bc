"""What F1 is about."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QWidget

from ui.help.links import WhyButton
from ui.help.screens import outwards, page_of
from ui.help.topics import Topic

if TYPE_CHECKING:
    from ui.main_window import MainWindow


def topic_at_hand(window: "MainWindow", focused: QWidget | None, pointer: QPoint | None) -> Topic:
    """`pointer` is None unless the mouse was used last."""
    screen = window.top_screen or window.home
    active = QApplication.activeWindow() or window
    in_dialog = active is not window and active not in getattr(screen, "docks", {}).values()
    hovered = outwards(QApplication.widgetAt(pointer) if pointer is not None else None)
    if in_dialog and active not in hovered:
        hovered = []
    held, front = outwards(focused), active if in_dialog else screen
    whys = (why for why in front.findChildren(WhyButton) if why.isVisible() and why.window() is front.window())
    refusal = next((why.topic for why in whys), None)
    if in_dialog and (own := page_of([active])) != page_of([]):
        return refusal or own
    if not window.combat:
        return refusal or page_of([*(hovered or held), screen])
    from ui.help.in_battle import battle_topic

    return battle_topic(window.combat.table, focused, hovered, pointer, refusal)
