"""The players' side of a campaign: whose eyes are on the screen, what they have picked, and when the computer plays.

Every panel draws from `view` here, so none can show what its viewer may not know.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal, TypeVar

from PySide6.QtCore import QObject, Signal

from desktop.battle.records import IllegalOrder
from desktop.campaign import admiralty, orders
from desktop.campaign.events import KnockedOut
from desktop.campaign.state import GAME_MASTER
from desktop.campaign.view import KnownSystem, View
from desktop.errors import Refusal
from desktop.play.campaign_game import CampaignGame
from ui.campaign.captains import Captains
from ui.levels import OPPOSITION, STAND_IN, remembered_level
from ui.tasks import Tasks

T = TypeVar("T")
Topic = Literal["report", "fleet", "system", "ship", "battle"]
# The viewer between two players. No faction can have this name.
ONLOOKER = "\0"


class Council(QObject):
    changed = Signal()
    # The players, or the course of the turn, call for a page.
    turned_to = Signal(str)
    refused = Signal(str)
    failed = Signal(str)

    def __init__(self, game: CampaignGame, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self.game, self._tasks = game, tasks
        self.viewer, self.view = ONLOOKER, _star_chart(game.view(GAME_MASTER))
        self.handover_to: str | None = None
        # What the players are waiting for.
        self.busy = ""
        self.picked: dict[Topic, str] = {}
        self.mastering = False
        self._for_captains: list[str] = []
        # The turn that the computer may play with nobody asked, so that a campaign never runs away by itself.
        self._released: int | None = None
        self._seat: str | None = None
        self._moment: object = None
        self._boardings: set[str] = set()
        # The players who are out, and have read their last report.
        self._gone: set[str] = set()
        self._closed = False
        self.captains = Captains(game, tasks, self)
        self.recall_levels()
        self.captains.settled.connect(self._after_battle)
        self.captains.stopped.connect(self._halt)

    def side(self, faction: str) -> int:
        return next(each.slot - 1 for each in self.view.factions if each.name == faction)

    def pick(self, topic: Topic, subject: str = "") -> None:
        self.picked[topic] = subject
        self.turned_to.emit(topic)
        self.changed.emit()

    def close(self) -> None:
        self._closed = True
        self.captains.close()

    # Orders

    def closed_to_orders(self) -> str | None:
        if self.view.ending:
            return "The campaign is over."
        return self.busy or ("The screen is being handed over." if self.viewer == ONLOOKER else None)

    def refusal(self, order: orders.Order) -> str | None:
        return self.closed_to_orders() or self.game.refusal(order, self._giver(order))

    def give(self, *given: orders.Order) -> bool:
        """Give orders as one; if they are refused, say why."""
        try:
            self.insist(*given)
        except IllegalOrder as refusal:
            self.refused.emit(str(refusal))
        except Refusal as failure:
            self.failed.emit(str(failure))
        else:
            return True
        return False

    def insist(self, *given: orders.Order) -> None:
        """Give orders as one, or raise the refusal."""
        if reason := self.closed_to_orders():
            raise IllegalOrder(reason)
        turn = self.game.state.turn
        self.game.apply_all(given, self._giver(given[0]))
        if isinstance(given[0], orders.Settle):
            self.turned_to.emit("report")
        if not isinstance(given[0], orders.Edit):
            self._released = turn
        self._advance()

    def _giver(self, order: orders.Order) -> str:
        return GAME_MASTER if isinstance(order, orders.Edit) else self.viewer

    def see_everything(self, mastering: bool) -> None:
        if not mastering or self.give(orders.Note("every faction's secrets are looked at.")):
            self.mastering = mastering
        self._show()

    # The course of a turn

    def go_on(self) -> None:
        """Take up the campaign as it is stored, with the result of any battle that was fought to its end."""

        def bring_in() -> bool:
            finished = [each for each in self.game.battles() if self.game.stored_result(each)]
            for encounter in finished:
                self.game.settle_stored(encounter)
            return bool(finished)

        if not self.busy:
            self._released = self.game.state.turn if self._players() else None
            self.work("Opening the dispatches…", bring_in, lambda any: self._after_battle() if any else self._advance())

    def recall_levels(self) -> None:
        self.game.stand_in, self.game.opposition = remembered_level(STAND_IN), remembered_level(OPPOSITION)

    def hand_to_captains(self, encounters: Iterable[str]) -> None:
        """They are fought once every party has chosen to."""
        self._for_captains += encounters
        self._released = self.game.state.turn
        self._advance()

    def resolve_the_rest(self) -> None:
        """With nobody playing, this is a whole turn."""
        stands = admiralty.stand_and_fight(self.view)
        turn = self.game.state.turn
        # Letting the last crippled ship go ends the turn.
        if (not stands or self.give(*stands)) and self.game.state.turn == turn:
            self.hand_to_captains(self.game.state.encounters)

    def vacate(self) -> None:
        """Several players are about to look at the screen."""
        self._seat = None
        self._show()

    @property
    def taking_leave(self) -> bool:
        """Whether the viewer is out, and is reading its last report."""
        return any(each.out and each.name == self.viewer for each in self.view.factions)

    def take_leave(self) -> None:
        self._gone.add(self.viewer)
        self._show()

    def take_the_screen(self) -> None:
        if self.handover_to:
            self._seat = self.handover_to
            self._show()

    def work(self, waiting_for: str, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        def finish(result: T) -> None:
            if not self._closed:
                self.busy = ""
                done(result)

        self.busy = waiting_for
        self.changed.emit()
        self._tasks.run(slow, finish, self._halt)

    def read(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        """Fetch something without holding the players up."""
        self._tasks.run(slow, lambda result: self._closed or done(result), self._fail)

    def _players(self) -> list[str]:
        return [name for name in self.game.humans if not self.game.state.factions[name].out]

    def _advance(self) -> None:
        if self.busy:
            return
        game, state = self.game, self.game.state
        asked, people, free = game.campaign.asked(), game.people_asked(), self._released == state.turn
        self._for_captains = [each for each in self._for_captains if each in state.encounters]
        due = [each for each in game.battles() if each in self._for_captains]
        if free and not (due or people or game.battles(attended=True)):
            due = game.battles()
        # Computers give their orders last, so that a player's turn starts at once, and choose to fight first.
        if free and asked != people and (state.phase == "battles" or not people):
            self.work("The other factions are deciding…", game.play_computers, lambda _: self._advance())
        elif due:
            self.busy = "The captains are fighting."
            self.captains.fight(due[0])
            self._show()
        else:
            self._show()

    def _after_battle(self) -> None:
        self.busy = ""
        self.turned_to.emit("report")
        self._advance()

    def _halt(self, reason: str) -> None:
        if not self._closed:
            self.busy, self._for_captains, self._released = "", [], None
            self._show()
            self._fail(reason)

    def _fail(self, reason: str) -> None:
        if reason and not self._closed:
            self.failed.emit(reason)

    def _wanted(self) -> list[str]:
        """The players who have something to do."""
        fighting = {faction for each in self.game.campaign.battles() for faction in each.factions}
        return self.game.people_asked() or [name for name in self._players() if name in fighting]

    def _just_out(self) -> list[str]:
        """The players who were put out last turn, and have yet to see how."""
        game, turn = self.game, self.game.state.turn
        out = [name for name in game.humans if game.state.factions[name].out and name not in self._gone]
        news = game.journal(GAME_MASTER, range(turn - 1, turn)) if out else []
        recent = {event.faction for event in news if isinstance(event, KnockedOut)}
        self._gone |= set(out) - recent
        return [name for name in out if name in recent]

    def _show(self) -> None:
        players, wanted, state = self._players(), self._wanted(), self.game.state
        if players and (leaving := self._just_out()):
            players, wanted = players + leaving, leaving
        # The last of several players takes the screen from the one who was put out.
        if len(players) == len(self.game.humans) == 1:
            self._seat = players[0]
        elif self._seat not in players or (wanted and self._seat not in wanted and not self.busy):
            self._seat = None
        viewer = GAME_MASTER if state.ending or self.mastering or not players else self._seat or ONLOOKER
        self.handover_to = (wanted or players)[0] if viewer == ONLOOKER and not self.busy else None
        if viewer != self.viewer:
            self.picked = {}
        self.viewer = viewer
        self.view = _star_chart(self.game.view(GAME_MASTER)) if viewer == ONLOOKER else self.game.view(viewer)
        if (moment := (viewer, state.turn, state.phase)) != self._moment:
            self._moment = moment
            self.picked.pop("fleet", None)
            self.turned_to.emit("battle" if self.view.encounters else "report")
        # A boarding comes up in the middle of a phase, behind the report of its battle.
        boardings = {each.id for each in self.view.encounters.values() if each.boarding}
        if boardings - self._boardings:
            self.turned_to.emit("battle")
        self._boardings = boardings
        self.changed.emit()


def _star_chart(whole: View) -> View:
    """What everybody knows."""
    systems = {
        each.id: KnownSystem(each.id, each.name, each.at, each.neighbours, each.home_of)
        for each in whole.systems.values()
    }
    return replace(whole, faction=ONLOOKER, systems=systems, fleets={}, ships={}, crew={}, builds={}, encounters={})
