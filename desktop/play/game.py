"""A battle with its players and its place in the library. An order counts only once it is stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from desktop.battle.battle import Battle
from desktop.battle.records import HUMAN, Event, IllegalOrder, Order
from desktop.battle.table_orders import EnterDice, OverrideDice, Remark, Reseed, RollDecision, check_faces
from desktop.captains.buying import buy_for
from desktop.captains.levels import DEFAULT_LEVEL, Captain
from desktop.database.battles import Battles
from desktop.dice.dice import Dice, Roll, fresh_seed
from desktop.dice.wild import CodeRoll
from desktop.errors import Refusal
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.journal import Entry, Journal
from desktop.play.thinking import Reply
from desktop.scenario.purchase import still_to_buy
from desktop.scenario.scenario import Setup


class Game:
    def __init__(self, store: Battles, battle_id: int) -> None:
        """Open a stored battle."""
        self._store, self.id = store, battle_id
        self.saved, self._revision = store.load(battle_id)
        self.journal = self.saved.journal
        self.battle = self.journal.battle_after()

    @classmethod
    def start(
        cls, store: Battles, setup: Setup, players: Mapping[str, str], seed: int | None = None, own_dice: bool = False
    ) -> "Game":
        """The computer's sides spend any budget here. A person's must be spent already."""
        seed = fresh_seed() if seed is None else seed
        setup = buy_for(setup, [side for side in still_to_buy(setup) if players[side] != HUMAN], seed)
        battle = Battle.start(setup, seed, own_dice)
        entries = [Entry.opening(battle)]
        for side in (side for side, player in players.items() if player == HUMAN):
            entries.append(replace(_play(battle, battle.rules.seating_order(), side), final=True))
        return cls(store, store.add(SavedBattle(setup.scenario.name, players, Journal(setup, entries))))

    @property
    def humans(self) -> list[str]:
        return [side for side, player in self.saved.players.items() if player == HUMAN]

    @property
    def computer_is_asked(self) -> bool:
        """Typed-in dice are always rolled by the people at the table, the computer's too."""
        decision = self.battle.pending()
        if decision is None or isinstance(decision, RollDecision):
            return False
        return decision.delegated or decision.side not in self.humans

    def apply(self, order: Order, side: str | None = None) -> tuple[Event, ...]:
        return self.apply_all((order,), side)

    def apply_all(self, orders: Sequence[Order], side: str | None = None) -> tuple[Event, ...]:
        """Give several orders of one side as one: all count or none does, and one undo takes them back."""
        if not orders:
            raise IllegalOrder("There is no order to give.")
        draft = self._draft()
        side = side or (asked.side if (asked := draft.pending()) else None)
        first, *rest = (_play(draft, order, side) for order in orders)
        self._commit(len(self.journal.entries), [first, *map(_unsigned, rest)], draft)
        return tuple(draft.events)

    def play_computer(self) -> tuple[Event, ...]:
        """Have the computer answer the pending decision, here and now."""
        reply = self.ask_computer()
        while not reply.done:
            reply.thought.settle_here()
            reply.go_on()
        return self.take_reply(reply)

    def ask_computer(self) -> Reply:
        """Nothing changes until the reply is done and taken, so it can be dropped at any point."""
        decision = self.battle.pending()
        assert decision is not None
        level = DEFAULT_LEVEL if decision.delegated else self.saved.players[decision.side]
        return Reply(self._draft(), Captain.for_battle(level, self.battle.state.dice.seed))

    def take_reply(self, reply: Reply) -> tuple[Event, ...]:
        if reply.before is not self.battle.state:
            raise IllegalOrder("The battle has moved on since the computer was asked.")
        entries = [_unsigned(e) if reply.decision.delegated else e for e in Entry.each_of(reply.before, reply.played)]
        self._commit(len(self.journal.entries), entries, reply.battle)
        return tuple(reply.battle.events)

    def undo_refusal(self) -> str | None:
        """Why the last order given at the table cannot be taken back."""
        for entry in reversed(self.journal.entries):
            if entry.final:
                break
            if entry.side in self.humans:
                return None
        return "Nothing can be taken back: undo stops at the last roll or reveal."

    def undo(self) -> None:
        """Take back the last order given at the table, with what the computer did in reply."""
        if refusal := self.undo_refusal():
            raise IllegalOrder(refusal)
        keep = max(n for n, entry in enumerate(self.journal.entries) if entry.side in self.humans)
        self._commit(keep, [], self.journal.battle_after(keep))

    def undo_as_game_master(self) -> None:
        """Take back the last order given at the table, even across rolls. The log keeps a mark."""
        entries = self.journal.entries
        given = [
            n
            for n, entry in enumerate(entries)
            if n > len(self.humans) and (entry.side in self.humans or isinstance(entry.order, EnterDice))
            if not isinstance(entry.order, Remark | Reseed)
        ]
        if not given:
            raise IllegalOrder("No order has been given yet.")
        keep = given[-1]
        self._rewind(keep, [Remark(f"play is taken back from {self.battle.time} to {entries[keep - 1].time}.")])

    def rolls(self) -> Iterator[tuple[Roll, Event]]:
        """Every roll with its event, the latest first."""
        return ((roll, event) for event in reversed(self.battle.events) for roll in rolls_in(event))

    def override_roll(self, roll: Roll, faces: tuple[int, ...]) -> None:
        """Go back to the order that led to a roll, and play it again with other faces."""
        if len(faces) != len(roll.faces):
            raise IllegalOrder(f"That roll has {len(roll.faces)} dice, not {len(faces)}.")
        check_faces(faces, roll.sides)
        entries = self.journal.entries
        keep = next((n for n, e in enumerate(entries) if any(roll in rolls_in(event) for event in e.events)), 0)
        # A roll can be logged an order after it was made: when its owner was asked to pick a box.
        while keep and _has_begun(self.journal.battle_after(keep).state.dice, roll):
            keep -= 1
        order = entries[keep].order
        if order is None:
            opened = any(roll in rolls_in(event) for event in entries[0].events)
            raise IllegalOrder(
                "That roll came before any order, so there is nothing to go back to."
                if opened
                else "That roll is not part of this battle."
            )
        marks = Remark(f"the roll of {roll} is taken back."), OverrideDice(faces, roll.serial)
        self._rewind(keep, marks, again=not isinstance(order, EnterDice))

    def branch(self, turn: int, name: str) -> "Game":
        """A new battle that follows this one up to a turn's start, and goes on from there with fresh dice."""
        if turn not in (starts := self.journal.turn_starts()):
            raise Refusal(f"This battle has no turn {turn}.")
        # The orders that seat the players follow the start of turn 1, and belong to it.
        keep = max(starts[turn], 1 + len(self.humans))
        entries = [*self.journal.entries[:keep], _play(self.journal.battle_after(keep), Reseed(fresh_seed(), name))]
        return Game(
            self._store, self._store.add(SavedBattle(name, self.saved.players, Journal(self.journal.setup, entries)))
        )

    def _rewind(self, keep: int, marks: Sequence[Order], again: bool = False) -> None:
        """Drop the entries from `keep` on, keep the game master's marks and add these, and perhaps replay the first."""
        battle, dropped = self.journal.battle_after(keep), self.journal.entries[keep:]
        first, asked = dropped[0], battle.pending()
        kept = (entry.order for entry in dropped if isinstance(entry.order, Remark | Reseed))
        entries = [_play(battle, order) for order in (*kept, *marks)]
        if again and first.order and asked:
            # An unsigned order is the computer's for a player, or else of the side that gave the first of its group.
            signed = (entry.side for entry in reversed(self.journal.entries[: keep + 1]) if entry.side)
            side = first.side or (asked.side if asked.delegated else next(signed))
            entries.append(replace(_play(battle, first.order, side), side=first.side))
        self._commit(keep, entries, battle)

    def _draft(self) -> Battle:
        return Battle(self.battle.setup, self.battle.state)

    def _commit(self, keep: int, entries: Sequence[Entry], after: Battle) -> None:
        self._revision = self._store.write(self.id, self._revision, keep, entries, after.time, after.outcome)
        dropped = sum(len(entry.events) for entry in self.journal.entries[keep:])
        self.journal.entries[keep:] = entries
        self.battle.events[len(self.battle.events) - dropped :] = (e for entry in entries for e in entry.events)
        self.battle.state = after.state


def _play(battle: Battle, order: Order, side: str | None = None) -> Entry:
    before, decision, ruling = battle.state, battle.pending(), battle.rule_on(order, side)
    assert decision is not None
    battle.accept(ruling)
    return Entry.of(before, side or decision.side, order, ruling)


def _unsigned(entry: Entry) -> Entry:
    """Undo goes back to a person's last order, and so must pass over this one."""
    return replace(entry, side=None)


def rolls_in(event: Event) -> list[Roll]:
    """With each further roll of a wild die as one of its own. A dice code that has lost all its dice rolls none."""
    rolls = (value for value in vars(event).values() if isinstance(value, Roll) and value.faces)
    return [each for roll in rolls for each in (roll, *(roll.again if isinstance(roll, CodeRoll) else ()))]


def _has_begun(dice: Dice, roll: Roll) -> bool:
    """Typed faces wait among the given ones while a wild die's next roll is asked for."""
    return dice.rolled > roll.serial or any(die.serial >= roll.serial and die.source == "typed" for die in dice.given)
