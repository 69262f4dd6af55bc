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
from desktop.battle.table_orders import Concede
from desktop.errors import Refusal
from desktop.play.game import Game
from desktop.play.thinking import Reply, Thinker
from ui.preferences import is_on

# The computer hands the GUI thread back this often, in seconds.
_SLICE = 0.02
# With nobody playing, the window catches up after this many events.
_EVENTS_A_SCENE = 40
# A worker's answer is looked for this often.
POLL_MS = 4
# And is waited for this many seconds each time, since most come sooner than a timer could.
_GLANCE = 0.001
# When the computer has been at it for this many seconds, the window shows what it has done, or else who is thinking.
_PATIENCE = 0.3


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
    # `thinking` has changed, and nothing else.
    pondered = Signal()
    # The screen is closing.
    stopped = Signal()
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
        self.thinker = Thinker(game.battle.setup, apart=is_on("think apart"))
        # The side and the level that the players are being kept waiting for.
        self.thinking: tuple[str, str] | None = None
        self._reply: Reply | None = None
        self._last_scene = perf_counter()
        self._unseen: list[Event] = []
        self._to_show: Callable[[], object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_on)

    def begin(self) -> None:
        self.rewound.emit()
        self._play_on()

    def stop(self) -> None:
        self._drop_the_thought()
        self.stopped.emit()
        self.thinker.rest()

    @property
    def moment(self) -> object:
        """Changes whenever the players are asked something else, or the battle does."""
        return self.decision, self.game.battle.state

    def redraw(self) -> None:
        if not self.busy:
            self.rewound.emit()
        self.changed.emit()

    def in_log(self, event: Event) -> bool:
        """Secrets come out once the battle is over."""
        return event.known_to(self._resident) or self.game.battle.outcome is not None

    def closed_to_orders(self, interrupting: bool = False) -> str | None:
        """An order that is `interrupting` need not wait for the computer to finish its thought."""
        if self.position is not None:
            return "The timeline is showing the past."
        if self.busy and not (interrupting and self.thinking):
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
        self._last_scene = perf_counter()
        self._play_on()

    def concede(self, side: str) -> None:
        """Also while the battle runs, or raise the refusal."""
        if self.busy and self.position is None:
            self.game.apply(Concede(), side)
            self.seek(None)
        else:
            self.insist(Concede(), side)

    def undo(self) -> None:
        self._attempt(lambda: self.rewind(self.game.undo, interrupting=True))

    def undo_as_game_master(self) -> None:
        self._attempt(lambda: self.rewind(self.game.undo_as_game_master))

    def rewind(self, change: Callable[[], None], interrupting: bool = False) -> None:
        self._require_open(interrupting)
        change()
        self._drop_the_thought()
        self._unseen, self.viewer, self.battle = [], self._resident, self._now()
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
        self._drop_the_thought()
        self._to_show = None
        self._unseen, self.position, self.viewer, self.battle = [], position, self._resident, battle
        self.begin()

    def replay_to(self, position: int) -> None:
        """Act out the entries from the timeline's place up to a later one."""
        entries = self.game.journal.entries[self.position : position]
        self.position = position
        self._act([event for entry in entries for event in entry.events])

    def acted(self) -> None:
        self._last_scene = perf_counter()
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

    def _require_open(self, interrupting: bool = False) -> None:
        if reason := self.closed_to_orders(interrupting):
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
                # Waiting a moment spares a quick answer the flicker of a window that turns busy.
                if not self._think(_GLANCE if self.busy else max(0, deadline - perf_counter())):
                    self._wait_for_the_worker()
                    return
            except Exception as error:
                self._drop_the_thought()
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

    def _think(self, wait: float) -> bool:
        """Take the computer's next order, if it has one by now."""
        reply = self._reply = self._reply or self.game.ask_computer()
        if not self.thinker.work_on(reply.thought, wait):
            return False
        reply.go_on()
        if reply.done:
            self._reply = None
            self._unseen += self.game.take_reply(reply)
        return True

    def _wait_for_the_worker(self) -> None:
        assert self._reply is not None
        self._become_busy()
        impatient = perf_counter() - self._last_scene > _PATIENCE
        if impatient and self._unseen:
            # The worker thinks on while these are acted out.
            events, self._unseen = self._unseen, []
            self._act(events)
            return
        if impatient:
            self._say_who_thinks((self._reply.decision.side, self._reply.captain.level))
        self._timer.start(POLL_MS)

    def _say_who_thinks(self, who: tuple[str, str] | None) -> None:
        if who != self.thinking:
            self.thinking = who
            self.pondered.emit()

    def _drop_the_thought(self) -> None:
        self._timer.stop()
        self._reply = self.thinking = None

    def resume_computer(self) -> None:
        """Try again after the computer's order could not be stored."""
        if not self.closed_to_orders():
            self._play_on()

    def _act(self, events: Sequence[Event]) -> None:
        self._say_who_thinks(None)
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
