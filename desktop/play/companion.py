"""A game with miniatures, stored like a battle. Everyone sees the dice, so any entry can be taken back."""

from dataclasses import replace

from desktop.battle.battle import Battle, check_setup
from desktop.battle.records import HUMAN, Event, IllegalOrder
from desktop.battle.rule_set import COMPANION
from desktop.battle.table_orders import EnterDice, RollDecision, UseOwnDice
from desktop.database.battles import Battles
from desktop.database.library import Library
from desktop.exchange.journal import Journal
from desktop.play.game import Game
from desktop.rules.impulse.companion.forces import UNTRACKED, Muster, Recruit, with_reserve_ship
from desktop.rules.impulse.companion.records import BringIn, Call
from desktop.rules.impulse.orders import BoxDecision, PickBox, PickOwnDamage, SetBreaks

# These go on with an entry, and do not start one.
_FOLLOWING = (EnterDice, PickBox, UseOwnDice, PickOwnDamage)


class CompanionGame(Game):
    @property
    def humans(self) -> list[str]:
        """The sides that have ships here. A lone player's opponent is never handed the screen."""
        sides = self.journal.setup.scenario.sides
        return [side.name for side in sides if any(unit.id != UNTRACKED for unit in side.units)]

    @property
    def computer_is_asked(self) -> bool:
        return False

    @property
    def last_entry(self) -> int:
        """Where in the journal the last entry starts, with its dice and boxes after it. 0 when there is none."""
        entries = self.journal.entries
        start = next(n for n in reversed(range(len(entries))) if not isinstance(entries[n].order, _FOLLOWING))
        return 0 if isinstance(entries[start].order, SetBreaks) else start

    def last_events(self) -> list[Event]:
        return [event for entry in self.journal.entries[self.last_entry :] for event in entry.events]

    def undo_refusal(self) -> str | None:
        last = self.journal.entries[-1].order
        return "Nothing has been entered yet." if last is None or isinstance(last, SetBreaks) else None

    def undo(self) -> None:
        """Take back the last entry whole; or, while its dice and boxes are being asked for, the last of those."""
        entries = self.journal.entries
        under_way = isinstance(self.battle.pending(), RollDecision | BoxDecision)
        # Switching dice or boxes is an entry of its own, unless it let a volley run to its end.
        switched = isinstance(entries[-1].order, UseOwnDice | PickOwnDamage) and not entries[-1].events[1:]
        self._take_back(len(entries) - 1 if under_way or switched or not self.last_entry else self.last_entry)

    def undo_one_answer(self) -> None:
        """Take back only the last roll that was typed or box that was picked."""
        self._take_back(len(self.journal.entries) - 1)

    def _take_back(self, keep: int) -> None:
        if refusal := self.undo_refusal():
            raise IllegalOrder(refusal)
        self._commit(keep, [], self.journal.battle_after(keep))

    def with_ship(self, recruit: Recruit) -> "CompanionGame":
        """This game with one more ship in play. A stored setup never changes, so a copy takes this one's place."""
        setup, unit = with_reserve_ship(self.journal.setup, recruit)
        check_setup(setup)
        order = BringIn(Call(unit, recruit.unit.speed))
        Battle(setup, self.battle.state).rule_on(order)
        # This writes nothing, but fails if another window has gone on with the game, whose entries would be lost.
        self._commit(len(self.journal.entries), [], self.battle)
        saved = replace(self.saved, journal=Journal(setup, list(self.journal.entries)))
        larger = CompanionGame(self._store, self._store.add(saved))
        larger.apply(order)
        self._store.delete(self.id)
        return larger


def start_companion(library: Library, muster: Muster, own_dice: bool = False, seed: int | None = None) -> CompanionGame:
    setup = muster.setup(library.tables("impulse", muster.table_set))
    players = {side.name: HUMAN for side in setup.scenario.sides}
    game = CompanionGame.start(library.battles, setup, players, seed, own_dice)
    assert isinstance(game, CompanionGame)
    return game


def open_stored(store: Battles, battle_id: int) -> Game:
    """A stored battle or companion, whichever it is."""
    game = Game(store, battle_id)
    return CompanionGame(store, battle_id) if game.battle.setup.scenario.rules == COMPANION else game
