"""The players' side of a battle: whose eyes are on the screen, and when the computer plays.

Every panel draws from `view` and `decision` here, so none can show what its viewer may not know.
"""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.battle.battle import Battle
from desktop.battle.records import Decision, Event, IllegalOrder, Order
from desktop.battle.rule_set import View
from desktop.errors import Refusal
from desktop.play.game import Game

# The computer hands the GUI thread back this often, in seconds.
_SLICE = 0.02
# With nobody playing, the window catches up after this many events.
_EVENTS_A_SCENE = 40


class Table(QObject):
    changed = Signal()
    # Orders were taken back or the timeline moved, so the log must start again.
    rewound = Signal()
    # Events to act out. Whoever does so calls `acted` at the end.
    happened = Signal(object)
    # Events that the acting has reached.
    shown = Signal(object)
    # The players want the acting cut short.
    hurried = Signal()
    refused = Signal(str)
    failed = Signal(str)

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.hot_seat = len(game.humans) > 1
        # The side whose secrets are on the screen when no private decision is.
        self._resident = game.humans[0] if len(game.humans) == 1 else None
        self.viewer = self._resident
        self.handover_to: str | None = None
        self.busy = False
        # How many of the journal's entries the timeline shows; None at the present.
        self.position: int | None = None
        self.battle = self._now()
        self.view: View[Any] = self.battle.view(self.viewer)
        self.decision: Decision | None = None
        self._unseen: list[Event] = []
        self._to_show: Callable[[], object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_on)

    def begin(self) -> None:
        self.rewound.emit()
        self._play_on()

    def stop(self) -> None:
        self._timer.stop()

    def redraw(self) -> None:
        if not self.busy:
            self.rewound.emit()
        self.changed.emit()

    def in_log(self, event: Event) -> bool:
        """Secrets come out once the battle is over."""
        return event.known_to(self._resident) or self.game.battle.outcome is not None

    def closed_to_orders(self) -> str | None:
        if self.position is not None:
            return "The timeline is showing the past."
        if self.busy:
            return "The battle is running."
        return "The screen is being handed over." if self.handover_to else None

    def give(self, order: Order, side: str | None = None) -> bool:
        """Give an order; if it is refused, say why."""
        return self._attempt(lambda: self.insist(order, side))

    def give_all(self, orders: Sequence[Order], side: str | None = None) -> bool:
        """Give several orders as one, which one undo takes back."""
        return self._attempt(lambda: self._apply(orders, side))

    def insist(self, order: Order, side: str | None = None) -> None:
        """Give an order, or raise the refusal."""
        self._apply((order,), side)

    def _apply(self, orders: Sequence[Order], side: str | None) -> None:
        self._require_open()
        self._unseen += self.game.apply_all(orders, side or self._resident)
        self._play_on()

    def undo(self) -> None:
        self._attempt(lambda: self.rewind(self.game.undo))

    def undo_as_game_master(self) -> None:
        self._attempt(lambda: self.rewind(self.game.undo_as_game_master))

    def rewind(self, change: Callable[[], None]) -> None:
        self._require_open()
        change()
        self.viewer, self.battle = self._resident, self._now()
        self.begin()

    def in_private(self, side: str, show: Callable[[], object]) -> None:
        """Show a side something of its own that answers no decision, after a handover if others are at the screen."""
        if side == self.viewer:
            show()
        elif not self.closed_to_orders():
            self.handover_to, self.decision, self._to_show = side, None, show
            self.changed.emit()

    def take_the_screen(self) -> None:
        if self.handover_to:
            self.viewer, show, self._to_show = self.handover_to, self._to_show, None
            self._settle()
            if show:
                show()

    def seek(self, position: int | None) -> None:
        """Show the battle after so many entries of its journal, or at the present."""
        battle = self._now() if position is None else self.game.journal.battle_after(position)
        self.stop()
        self._to_show = None
        self._unseen, self.position, self.viewer, self.battle = [], position, self._resident, battle
        self.begin()

    def replay_to(self, position: int) -> None:
        """Act out the entries from the timeline's place up to a later one."""
        entries = self.game.journal.entries[self.position : position]
        self.position = position
        self._act([event for entry in entries for event in entry.events])

    def acted(self) -> None:
        self.battle = self._now() if self.position is None else self.game.journal.battle_after(self.position)
        if self.battle.outcome and self.position is None:
            self.rewound.emit()
        if self._computer_is_next():
            self.view = self.battle.view(self.viewer)
            self.changed.emit()
            self._timer.start(0)
        else:
            self._settle()

    def _now(self) -> Battle:
        """A copy that stays as it is while the game runs ahead of the screen."""
        return Battle(self.game.battle.setup, self.game.battle.state, self.game.battle.events)

    def _require_open(self) -> None:
        if reason := self.closed_to_orders():
            raise IllegalOrder(reason)

    def _attempt(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except IllegalOrder as refusal:
            self.refused.emit(str(refusal))
        except Refusal as failure:
            self.failed.emit(str(failure))
        else:
            return True
        return False

    def _computer_is_next(self) -> bool:
        return self.position is None and self.game.computer_is_asked

    def _play_on(self) -> None:
        deadline = perf_counter() + _SLICE
        while self._computer_is_next() and len(self._unseen) < _EVENTS_A_SCENE:
            if perf_counter() > deadline:
                self._become_busy()
                self._timer.start(0)
                return
            try:
                self._unseen += self.game.play_computer()
            except Exception as error:
                # Leave the window usable, with everything up to the failure stored and shown.
                self._unseen, self.battle = [], self._now()
                self.rewound.emit()
                self._settle()
                if not isinstance(error, Refusal):
                    raise
                self.failed.emit(str(error))
                return
        events, self._unseen = self._unseen, []
        self._act(events)

    def resume_computer(self) -> None:
        """Try again after the computer's order could not be stored."""
        if not self.closed_to_orders():
            self._play_on()

    def _act(self, events: Sequence[Event]) -> None:
        if events:
            self._become_busy()
            self.happened.emit(list(events))
        else:
            self.acted()

    def _become_busy(self) -> None:
        if self.busy:
            return
        self.busy, self.decision = True, None
        if not self._keeps_the_screen():
            self.viewer = self._resident
            self.view = self.battle.view(self.viewer)
        self.changed.emit()

    def _keeps_the_screen(self) -> bool:
        pending = self.game.battle.pending()
        return pending is not None and pending.private and pending.side == self.viewer

    def _settle(self) -> None:
        pending = self.battle.pending() if self.position is None and not self.game.computer_is_asked else None
        if not self._keeps_the_screen():
            self.viewer = self._resident
        hidden = pending is not None and pending.private and pending.side != self.viewer
        self.handover_to = pending.side if pending and hidden else None
        self.decision = None if hidden else pending
        self.view, self.busy = self.battle.view(self.viewer), False
        self.changed.emit()
