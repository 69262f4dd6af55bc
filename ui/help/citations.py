"""The rule behind a line of the log, a decision or a refusal."""

import sys
from collections.abc import Iterator
from inspect import currentframe
from traceback import walk_stack, walk_tb
from types import FrameType

from desktop.scenario.scenario import Setup
from ui.help.guide import guide, place_topic, record_topic
from ui.help.topics import Topic


def cited(rules: str, record: object) -> Topic:
    """For an event, an order or a decision."""
    sort = getattr(record, "status", None) or getattr(record, "skill", "")
    return record_topic(rules, type(record), str(sort)) or Topic(guide(rules).page)


def event_topic(setup: Setup, event: object) -> Topic:
    from ui.help.screens import battle_tables

    weapon = getattr(event, "weapon", None)
    chart = battle_tables(setup).weapon_topic(weapon) if isinstance(weapon, str) else None
    return chart or cited(setup.scenario.rules, event)


def refusal_topic(rules: str) -> Topic | None:
    """The rule behind the refusal that is being shown. Ask while it is being caught or passed on.

    The rules raise plain words, and know nothing of the manual. So this looks along the calls that led here, from
    the one that refused outwards, for a place that the guide lists or for the order that was being given.
    """
    for frame in _frames():
        module, inside = frame.f_globals.get("__name__", ""), frame.f_code.co_qualname
        if topic := place_topic(rules, module, inside):
            return topic
        if module.startswith("desktop.") and (topic := record_topic(rules, type(frame.f_locals.get("order")))):
            return topic
    return None


def _frames() -> Iterator[FrameType]:
    if caught := sys.exception():
        yield from reversed([frame for frame, _ in walk_tb(caught.__traceback__)])
    yield from (frame for frame, _ in walk_stack(currentframe()))
