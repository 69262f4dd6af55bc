"""The set of tables being edited, with its undo stack. Every step is stored as soon as it is made."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from desktop.battle.table_rules import table_rules
from desktop.database.library import Library
from desktop.database.seen import Seen
from desktop.errors import Refusal
from desktop.play.deleting import Bin
from desktop.play.table_sets import editable_rules, named_afresh, over_stock
from desktop.scenario.tables import Table, TableSet


class _Step(QUndoCommand):
    def __init__(self, text: str, undo: Callable[[], None], redo: Callable[[], None]) -> None:
        super().__init__(text)
        self._undo, self._redo = undo, redo

    def undo(self) -> None:
        self._undo()

    def redo(self) -> None:
        self._redo()


def stock_set(rules: str) -> TableSet:
    """The tables that come with Hexwake, which have no id."""
    return TableSet("", f"Stock {rules} tables", rules)


class Workbench(QObject):
    changed = Signal()
    # The library's sets are no longer what they were.
    stored = Signal()
    # Words for the player, and whether they are a refusal.
    said = Signal(str, bool)

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self.undo_stack = QUndoStack(self)
        self._stocks = {rules: library.tables(rules) for rules in editable_rules()}
        self.sets = {each.id: each for each in library.table_sets.all()}
        self._seen = Seen(*self.sets.values())
        # The ids of the sets whose last change could not be stored, and why.
        self.unsaved: dict[str, str] = {}
        self.table_id = ""
        self.show(stock_set(editable_rules()[0]))

    @property
    def stock(self) -> dict[str, Table]:
        return self._stocks[self.current.rules]

    @property
    def table(self) -> Table:
        return self.tables[self.table_id]

    @property
    def choices(self) -> list[TableSet]:
        own = (each for each in self.sets.values() if each.rules in self._stocks)
        return [*map(stock_set, self._stocks), *sorted(own, key=lambda each: each.name.casefold())]

    def show(self, table_set: TableSet, table_id: str = "") -> None:
        self.current, self.rules = table_set, table_rules(table_set.rules)
        self.tables = table_set.over(self.stock)
        self.layouts, self.problems = self.rules.layouts(self.tables), self.rules.problems(self.tables)
        self.show_table(table_id or self.table_id)

    def show_table(self, table_id: str) -> None:
        self.table_id = table_id if table_id in self.tables else next(iter(self.tables))
        self.changed.emit()

    def reload(self) -> None:
        """Take in what an import or another window has stored."""
        sets = {each.id: each for each in self.library.table_sets.all()}
        self._seen.note(*(each for each in sets.values() if each.id not in self.unsaved))
        sets |= {set_id: self.sets[set_id] for set_id in self.unsaved}
        if sets != self.sets:
            if any(sets.get(set_id) != known for set_id, known in self.sets.items()):
                # Undoing past somebody else's change would wipe it out.
                self.undo_stack.clear()
            self.sets = sets
            self.show(sets.get(self.current.id) or stock_set(self.current.rules))

    def put(self, text: str, tables: Iterable[Table], removed: str = "") -> None:
        """Add or replace tables, and show the last. A change to the stock goes into a new set."""
        now, changed = self.current, {table.id: table for table in tables}
        own = [table for table in (now.over({}) | changed).values() if table.id != removed]
        after = over_stock(self.library, now.id, now.name, now.rules, own)
        if after.over({}) == now.over({}):
            return
        if not now.id:
            after = named_afresh(self.library, replace(after, name="My tables"), self.sets.values())
        self._push(text, now, after, next(reversed(changed), ""))
        if not now.id:
            self.said.emit(f"The stock tables never change, so your change is in a new set, “{after.name}”.", False)

    def copy(self, name: str) -> None:
        copy = replace(self.current, id="", name=self._fresh_name(name))
        self._push("Copy the set", self.current, named_afresh(self.library, copy, self.sets.values()))

    def rename(self, name: str) -> None:
        if name != self.current.name:
            self._push(
                "Rename the set", self.current, replace(self.current, name=self._fresh_name(name, self.current.id))
            )

    def delete(self) -> None:
        gone, stock = self.current, stock_set(self.current.rules)
        Bin(self.library).delete_tables(gone)
        self._push("Delete the set", gone, stock)

    def save_again(self) -> None:
        for set_id in list(self.unsaved):
            self._save(self.sets[set_id])
        self.changed.emit()

    def _fresh_name(self, name: str, besides: str = "") -> str:
        if not (name := " ".join(name.split())):
            raise Refusal("A set needs a name.")
        if any(each.name.casefold() == name.casefold() for each in self.choices if each.id != besides or not each.id):
            raise Refusal(f"There is a set called “{name}” already.")
        return name

    def _push(self, text: str, before: TableSet, after: TableSet, table_id: str = "") -> None:
        was_at, made, deleted = self.table_id, after.id not in (*self.sets, ""), not after.id

        def undo() -> None:
            self._forget(after) if made else self._save(before)
            self.show(before, was_at)

        def redo() -> None:
            self._forget(before) if deleted else self._save(after)
            self.show(after, table_id or was_at)

        self.said.emit("", False)
        self.undo_stack.push(_Step(text, undo, redo))

    def _save(self, table_set: TableSet) -> None:
        self.sets[table_set.id] = table_set
        try:
            self.library.table_sets.save(table_set, self._seen)
        except Refusal as failure:
            self.unsaved[table_set.id] = str(failure)
        else:
            self.unsaved.pop(table_set.id, None)
            self._seen.note(table_set)
            self.stored.emit()

    def _forget(self, table_set: TableSet) -> None:
        try:
            self.library.table_sets.delete(table_set.id)
        except Refusal as refusal:
            self.said.emit(f"“{table_set.name}” stays in the library. {refusal}", True)
        else:
            self.sets.pop(table_set.id, None)
            self.unsaved.pop(table_set.id, None)
            self.stored.emit()
