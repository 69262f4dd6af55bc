"""What the combat window needs from a rule set. Each has a `cockpit` module in its own package here."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from desktop.battle.records import Decision, Order
from ui.combat.table import Table


class Cockpit(ABC):
    # The panels are up to date with the table, or the selection has changed.
    changed: SignalInstance
    # In the middle: what shows how far the turn has gone, and beneath it the field of battle.
    strip: QWidget
    map: QWidget
    # For the docks. A side view is optional.
    forces: QWidget
    sheet: QWidget
    side_view: QWidget | None = None
    # For the orders dock. The flight page stays up while the battle runs, and leaves the keyboard to the map.
    pages: Sequence[QWidget]
    flight_page: QWidget
    # For the Battle, Game master and View menus.
    battle_actions: Sequence[QAction] = ()
    master_actions: Sequence[QAction] = ()
    view_actions: Sequence[QAction] = ()

    @abstractmethod
    def prompt(self, decision: Decision) -> tuple[str, str, QWidget]:
        """Whose decision it is, what is wanted, and the page that takes the answer."""

    def hint_question(self, decision: Decision) -> tuple[Decision, str | None]:
        """What a hint is asked about, which may be narrowed to the unit on show, and that unit."""
        return decision, None

    def show_hint(self, given: Sequence[Order]) -> bool:
        """Bring what a hint is about into view. True if it has filled in a form, which the player then submits."""
        return False

    @abstractmethod
    def goal_states(self, side: str) -> list[str]:
        """For each of a side's goals: “open”, “met” or “failed”."""

    @abstractmethod
    def stop(self) -> None:
        """The screen is closing."""


def cockpit_for(table: Table, window: QWidget) -> Cockpit:
    made: Cockpit = import_module(f"ui.combat.{table.battle.setup.scenario.rules}.cockpit").COCKPIT(table, window)
    return made
