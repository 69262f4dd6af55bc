"""The table editor's window: the sets above, their tables at the left, and one table's cells and problems."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QListWidget, QPushButton, QWidget

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.play.table_sets import editable_rules
from desktop.scenario.tables import TableSet
from ui.editor.fields import offer
from ui.home.table_browser import about
from ui.shipyard_tables.dialogs import NameDialog, NewWeaponDialog
from ui.shipyard_tables.files import TableFiles
from ui.shipyard_tables.grid import TableGrid
from ui.shipyard_tables.workbench import Workbench, stock_set
from ui.theme import theme
from ui.widgets import action, allow, button, column, confirm, holder, label, named, row, set_role, tell, tooltip

Key = QKeySequence.StandardKey
_MOST_PROBLEMS = 200
_STOCK_HINT = "Type over a cell or paste from a spreadsheet. The stock stays as it is: your first change makes a copy."
_OWN_HINT = "Every change is saved at once. To play with this set, choose it on a scenario's Scenario tab."


def _listed(table_set: TableSet) -> str:
    """The sets of the rules that come first need no telling apart."""
    plain = not table_set.id or table_set.rules == editable_rules()[0]
    return table_set.name if plain else f"{table_set.name} ({table_set.rules})"


class TableEditor(QWidget):
    # A set was stored or deleted.
    changed = Signal()

    def __init__(self, parent: QWidget | None, library: Library, table_set: str | None = None, rules: str = "") -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Rule tables")
        self.setAcceptDrops(True)
        self.resize(1220, 660)
        self.bench = bench = Workbench(library, self)
        self.files, self.grid = TableFiles(self, bench), TableGrid(bench)
        self.buttons: dict[str, QPushButton] = {}
        self.sets, self.list = named(QComboBox(minimumContentsLength=28), "Table set"), named(QListWidget(), "Tables")
        self.sets.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.title, self.about, self.status = label(role="title"), label(role="muted"), label(role="muted")
        self.problems, self._verdict = named(QListWidget(), "Problems"), label(role="problem")
        self.unsaved = label(role="problem")
        self._unsaved_bar = holder(row(self.unsaved, self._button("Try again", bench.save_again)))
        self._lay_out()
        self._add_keys()

        self.sets.activated.connect(lambda index: bench.show(bench.choices[index]))
        self.sets.activated.connect(lambda: self._say("", False))
        self.list.currentRowChanged.connect(lambda index: bench.show_table(list(bench.tables)[index]))
        for signal in (self.problems.itemClicked, self.problems.itemActivated):
            signal.connect(self._go_to_problem)
        self.grid.selectionModel().selectionChanged.connect(self._allow)
        bench.undo_stack.indexChanged.connect(self._allow)
        bench.changed.connect(self._refresh)
        bench.stored.connect(self.changed)
        bench.said.connect(self._say)
        stock = stock_set(rules) if rules else bench.current
        bench.show(next((each for each in bench.choices if each.id == table_set), stock))
        self._say("", False)
        self.grid.setFocus()

    def _button(self, text: str, command: Callable[[], object], tip: str = "") -> QPushButton:
        def run() -> None:
            self.grid.finish_typing()
            self.grid.setFocus()
            command()

        self.buttons[text] = button(text, run, tip=tip)
        return self.buttons[text]

    def _lay_out(self) -> None:
        grid, stack, make = self.grid, self.bench.undo_stack, self._button
        top = row(
            self.sets,
            make("Copy…", self._copy, "Start a new set from this one"),
            make("Rename…", self._rename),
            make("Delete", self._delete),
            None,
            make("Undo", stack.undo),
            make("Redo", stack.redo),
            make("Import…", self.files.ask_for_file, "Read CSV or a Hexwake file into a new set"),
            make("Export…", self.files.ask_where_to_export),
            make("Done", self.close, "Every change is saved already"),
        )
        tools = row(
            make("Add row", grid.add_row, "Below the cursor"),
            make("Remove row", grid.remove_rows),
            make("Add column", grid.add_column, "To the right of the cursor"),
            make("Remove column", grid.remove_columns),
            None,
            make("Back to stock", self._revert, "Drop every change to this table"),
            make("Remove table", self._revert),
        )
        self.list.setFixedWidth(250)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setFixedHeight(96)
        self.problems.setWordWrap(True)
        left = column(self.list, make("New weapon…", lambda: NewWeaponDialog(self, self.bench).open()))
        right = column(self.title, self.about, tools, grid, self._verdict, self.problems)
        self.setLayout(column(top, self._unsaved_bar, row(left, right, spacing=14), self.status, margin=12, spacing=10))

    def _add_keys(self) -> None:
        grid = self.grid
        self.addActions(
            [
                action(self, name, self.buttons[name].click, keys)
                for name, keys in (("Undo", Key.Undo), ("Done", Key.Close))
            ]
        )
        self.addAction(redo := action(self, "Redo", self.buttons["Redo"].click))
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        commands: list[QAction] = [
            action(grid, "Cu&t", grid.cut, Key.Cut),
            action(grid, "&Copy", grid.copy, Key.Copy),
            action(grid, "&Paste", grid.paste, Key.Paste),
            action(grid, "C&lear", grid.clear, "Del"),
            action(grid, "Select &all", grid.selectAll, Key.SelectAll),
        ]
        for command in commands:
            command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        grid.addActions(commands)
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    # Showing

    def _refresh(self) -> None:
        bench = self.bench
        offer(
            self.sets,
            [(_listed(each), each.id or each.name) for each in bench.choices],
            bench.current.id or bench.current.name,
        )
        self._list_tables()
        self.title.setText(bench.table.title)
        unused = "" if bench.table_id in bench.layouts else " No weapon uses this chart."
        self.about.setText(about(bench.table) + unused)
        self.grid.refresh()
        count = len(bench.problems)
        self._verdict.setText(f"No battle can start with this set: it has {count} problem{'s' * (count > 1)}.")
        self.problems.clear()
        self.problems.addItems([problem.text for problem in bench.problems[:_MOST_PROBLEMS]])
        for widget in (self._verdict, self.problems):
            widget.setVisible(bool(count))
        self.unsaved.setText(f"Your changes are not saved. {next(iter(bench.unsaved.values()), '')}")
        self._unsaved_bar.setVisible(bool(bench.unsaved))
        if self.status.text() in (_STOCK_HINT, _OWN_HINT):
            self._say("", False)
        self._allow()

    def _list_tables(self) -> None:
        bench, own = self.bench, self.bench.current.over({})
        faults = Counter(problem.table.id for problem in bench.problems)
        self.list.blockSignals(True)
        if self.list.count() != len(bench.tables):
            self.list.clear()
            self.list.addItems(list(bench.tables))
        for index, table in enumerate(bench.tables.values()):
            item, state = self.list.item(index), "changed" if table.id in bench.stock else "new"
            mark, colour = ("⚠ ", "danger") if faults[table.id] else ("● ", "override") if table.id in own else ("", "")
            item.setText(f"{mark}{table.title}" + f" ({state})" * (table.id in own))
            item.setData(Qt.ItemDataRole.ForegroundRole, theme().colour(colour) if colour else None)
            item.setToolTip(tooltip(f"{table.title}\nId: {table.id}. Origin: {table.origin}."))
        self.list.setCurrentRow(list(bench.tables).index(bench.table_id))
        self.list.blockSignals(False)

    def _allow(self) -> None:
        bench, grid, layout, stack = self.bench, self.grid, self.grid.table_layout, self.bench.undo_stack
        table, is_stock = bench.table, None if bench.current.id else "The stock tables come with Hexwake, and stay."
        # A table that has lost its shape may always be mended.
        faulty = any(problem.table.id == table.id for problem in bench.problems)
        set_rows = None if layout.more_rows or faulty else "The rules read just these rows."
        set_columns = None if layout.further or faulty else "The rules read just these columns."
        refusals = {
            "Rename…": is_stock,
            "Delete": is_stock,
            "Undo": None if stack.canUndo() else "There is nothing to undo.",
            "Redo": None if stack.canRedo() else "There is nothing to redo.",
            "Add row": set_rows,
            "Remove row": set_rows or (None if grid.rows_to_remove else "The headings stay. Select a row under them."),
            "Add column": set_columns,
            "Remove column": set_columns or (None if grid.columns_to_remove else "The rules need this column."),
            "Back to stock": None if table.id in bench.current.over({}) else "This table is as it came.",
            "Remove table": "A weapon uses this chart. Remove its row first." if table.id in bench.layouts else None,
            "New weapon…": None if bench.rules.weapons(bench.tables) else "There is no weapon to start from.",
        }
        for name, refusal in refusals.items():
            allow(self.buttons[name], refusal)
        self.buttons["New weapon…"].setVisible(bool(bench.rules.weapons(bench.stock)))
        self.buttons["Back to stock"].setVisible(table.id in bench.stock)
        self.buttons["Remove table"].setVisible(table.id not in bench.stock)

    def _say(self, text: str, refusal: bool) -> None:
        self.status.setText(text or (_OWN_HINT if self.bench.current.id else _STOCK_HINT))
        set_role(self.status, "problem" if refusal else "" if text else "muted")

    def _go_to_problem(self) -> None:
        problem = self.bench.problems[self.problems.currentRow()]
        self.bench.show_table(problem.table.id)
        self.grid.go_to(problem.row or 0, problem.column or 0)
        self.grid.setFocus()

    # Commands

    def _copy(self) -> None:
        now = self.bench.current
        NameDialog(
            self, "Copy the set", "Copy", f"{now.name} (copy)" if now.id else "My tables", self.bench.copy
        ).open()

    def _rename(self) -> None:
        NameDialog(self, "Rename the set", "Rename", self.bench.current.name, self.bench.rename).open()

    def _delete(self) -> None:
        def delete() -> None:
            try:
                self.bench.delete()
            except Refusal as refusal:
                tell(self, "Not deleted", str(refusal))

        confirm(
            self, f"Delete “{self.bench.current.name}”? Battles already begun keep their own copy.", "Delete", delete
        )

    def _revert(self) -> None:
        self.bench.put("Drop a table's changes", (), removed=self.bench.table_id)

    # The window

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            try:
                self.bench.reload()
            except Refusal as refusal:
                self._say(str(refusal), True)
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            self.files.open(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        def drop() -> None:
            self.bench.unsaved.clear()
            self.close()

        self.grid.finish_typing()
        self.bench.save_again()
        if self.bench.unsaved:
            event.ignore()
            confirm(
                self, "Your changes could not be saved. Export them to keep them. Close and lose them?", "Close", drop
            )
            return
        self.files.tasks.close()
        # As it is destroyed the stack would report that it is empty, to buttons that are gone.
        self.bench.undo_stack.blockSignals(True)
