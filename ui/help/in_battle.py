"""What F1 is about in a battle: the thing under the mouse or the keyboard, or else the pending decision."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from desktop.scenario.scenario import Setup
from ui.combat.log_view import LogView
from ui.combat.table import Table
from ui.help.citations import cited
from ui.help.guide import guide, place_topic, words_topic
from ui.help.screens import battle_tables, outwards
from ui.help.things import names_at
from ui.help.topics import Topic
from ui.sheets.energy_grid import EnergyGrid


def battle_topic(
    table: Table, focused: QWidget | None, hovered: list[QWidget], pointer: QPoint | None, refusal: Topic | None
) -> Topic:
    setup, held = table.battle.setup, outwards(focused)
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


def problem_topic(table: Table, words: QWidget) -> Topic:
    """For a panel's own line of problems: the bad line of a form, or else the panel's rule."""
    panel, bad = words.parentWidget(), []
    if panel and (grid := panel.findChild(EnergyGrid)) and grid.form.lines:
        lines = grid.form.lines[grid.currentIndex().row()], *grid.form.lines
        bad = [text for line in lines if line.id in grid.form.problems for text in (line.label, line.rule)]
    return _named(table.battle.setup, bad[:2], on_a_form=True) or battle_topic(table, words, [], None, None)


def _thing(setup: Setup, widgets: list[QWidget], pointer: QPoint | None) -> Topic | None:
    for widget in widgets:
        if isinstance(widget, LogView):
            return widget.topic_at(pointer)
        names = names_at(widget, pointer, battle_tables(setup))
        if topic := _named(setup, names, on_a_form=isinstance(widget, EnergyGrid)):
            return topic
    return None


def _named(setup: Setup, names: list[str], on_a_form: bool) -> Topic | None:
    """On a form, a weapon's line is about its cost and not its chart."""
    if names and (weapon := battle_tables(setup).weapon_topic(names[0], listing=on_a_form)):
        return (on_a_form and words_topic(setup.scenario.rules, names[:1])) or weapon
    return words_topic(setup.scenario.rules, names)


def _panel(rules: str, widgets: list[QWidget]) -> Topic | None:
    topics = (place_topic(rules, type(each).__module__, type(each).__qualname__) for each in widgets)
    return next(filter(None, topics), None)
