"""Answers that a player need not be asked for: the rest of a fleet's moves, and fire with nothing that can fire."""

from PySide6.QtCore import QObject, QTimer

from desktop.battle.records import Time
from desktop.rules.power.orders import Fire, Move, MoveDecision
from desktop.rules.power.world import Path
from ui.combat.power.bridge import Bridge


class Autopilot(QObject):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        # Whether it is about to answer the decision at hand.
        self.answering = False
        # The side and the phase whose moves it has been given, and the path to copy; with None, the captain steers.
        self._engaged: tuple[str, Time] | None = None
        self._path: Path | None = None
        self._seen: object = None
        self._held = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._answer)
        table = bridge.table
        table.rewound.connect(self._hold)
        table.stopped.connect(self._hold)
        for refusal in (table.refused, table.failed):
            refusal.connect(self._give_up)
        bridge.changed.connect(self._consider)

    def take_the_phase(self, path: Path | None) -> None:
        if isinstance(decision := self._bridge.decision, MoveDecision):
            self._engaged, self._path = (decision.side, self._bridge.world.time), path
            self._answer()

    def _hold(self) -> None:
        """A decision that the player has come back to is the player's, or Undo would be undone at once."""
        self._timer.stop()
        self.answering, self._engaged, self._seen, self._held = False, None, None, True

    def _give_up(self) -> None:
        self._engaged = None
        if self.answering:
            self.answering = False
            self._bridge.changed.emit()

    def _consider(self) -> None:
        bridge, decision = self._bridge, self._bridge.decision
        if decision is None:
            self.answering = False
        elif (moment := (decision, bridge.world.time)) != self._seen:
            held, self._held, self._seen = self._held, False, moment
            steering = bridge.plot is not None and self._engaged == (decision.side, bridge.world.time)
            # In hot seat, a side that was not asked would be seen to have nothing armed.
            unarmed = bridge.volley is not None and not bridge.volley.possible and not bridge.table.hot_seat
            self.answering = not held and (steering or unarmed)
            if self.answering:
                self._timer.start(0)

    def _answer(self) -> None:
        bridge, plot = self._bridge, self._bridge.plot
        if bridge.volley and not bridge.volley.possible:
            bridge.give(Fire())
        elif plot and self._path is not None:
            plot.follow(self._path)
            bridge.give(Move(plot.ship.id, plot.path))
        elif plot and bridge.decision:
            bridge.consult(bridge.decision, bridge.give)
