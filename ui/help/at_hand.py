"""What F1 is about: the thing under the mouse or the keyboard, or else the pending decision, or else the screen."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QWidget

from ui.combat.log_view import LogView
from ui.help.citations import cited
from ui.help.guide import guide, place_topic, words_topic
from ui.help.links import WhyButton
from ui.help.screens import battle_tables, page_of
from ui.help.things import names_at
from ui.help.topics import Topic
from ui.sheets.energy_grid import EnergyGrid

if TYPE_CHECKING:
    from desktop.scenario.scenario import Setup
    from ui.main_window import MainWindow


def topic_at_hand(window: "MainWindow", focused: QWidget | None, pointer: QPoint | None) -> Topic:
    """`pointer` is None unless the mouse was used last."""
    screen = window.top_screen or window.home
    active = QApplication.activeWindow() or window
    in_dialog = active is not window and active not in getattr(screen, "docks", {}).values()
    hovered = _outwards(QApplication.widgetAt(pointer) if pointer is not None else None)
    if in_dialog and active not in hovered:
        hovered = []
    held, front = _outwards(focused), active if in_dialog else screen
    whys = (why for why in front.findChildren(WhyButton) if why.isVisible() and why.window() is front.window())
    refusal = next((why.topic for why in whys), None)
    if in_dialog and (own := page_of([active])) != page_of([]):
        return refusal or own
    if not window.combat:
        return refusal or page_of([*(hovered or held), screen])
    table = window.combat.table
    setup = table.game.battle.setup
    rules = setup.scenario.rules

    def choices() -> Iterator[Topic | None]:
        yield _thing(setup, hovered, pointer)
        if isinstance(focused, LogView):
            yield focused.topic_at(None)
        yield refusal
        yield _panel(rules, hovered)
        yield _thing(setup, held, None)
        yield _panel(rules, held)
        if table.position is not None:
            yield Topic("playing", "the-timeline")
        elif subject := table.decision:
            yield cited(rules, subject)
        elif table.battle.outcome:
            yield cited(rules, table.battle.events[-1])

    return next(filter(None, choices()), Topic(guide(rules).page))


def problem_topic(window: "MainWindow", words: QWidget) -> Topic:
    """For a panel's own line of problems: the first bad line of a form, or else the panel's rule."""
    if window.combat and (panel := words.parentWidget()):
        setup = window.combat.table.game.battle.setup
        if (grid := panel.findChild(EnergyGrid)) and (
            bad := [x for x in grid.form.lines if x.id in grid.form.problems]
        ):
            current = grid.form.lines[grid.currentIndex().row()]
            line = current if current in bad else bad[0]
            if topic := _named(setup, [line.label, line.rule], on_a_form=True):
                return topic
        if topic := _panel(setup.scenario.rules, _outwards(words)):
            return topic
    return topic_at_hand(window, words, None)


def _outwards(widget: QWidget | None) -> list[QWidget]:
    return [widget, *_outwards(None if widget.isWindow() else widget.parentWidget())] if widget else []


def _thing(setup: "Setup", widgets: list[QWidget], pointer: QPoint | None) -> Topic | None:
    for widget in widgets:
        if isinstance(widget, LogView):
            return widget.topic_at(pointer)
        names = names_at(widget, pointer, battle_tables(setup))
        if topic := _named(setup, names, on_a_form=isinstance(widget, EnergyGrid)):
            return topic
    return None


def _named(setup: "Setup", names: list[str], on_a_form: bool) -> Topic | None:
    """On a form, a weapon's line is about its cost and not its chart."""
    if names and (weapon := battle_tables(setup).weapon_topic(names[0], listing=on_a_form)):
        return (on_a_form and words_topic(setup.scenario.rules, names[:1])) or weapon
    return words_topic(setup.scenario.rules, names)


def _panel(rules: str, widgets: list[QWidget]) -> Topic | None:
    topics = (place_topic(rules, type(each).__module__, type(each).__qualname__) for each in widgets)
    return next(filter(None, topics), None)
