"""Every battle of a run, to be sorted and watched."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from desktop.lab.findings import Findings, Fought
from desktop.scenario.rule_facts import facts_of
from ui.widgets import allow, button, column, label, named, row

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole


def _cells(battle: Fought) -> tuple[int | str, ...]:
    limit = "Yes" * battle.reached_limit
    return battle.number, battle.seed, battle.winner or "Draw", battle.turns, limit, *battle.lost, battle.fallbacks


class _Battles(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Fought] = []
        self.titles: list[str] = []

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        return str(_cells(self.rows[index.row()])[index.column()]) if role == _DISPLAY else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and section == len(self.titles) - 1:
            return "Times that a captain failed to give a legal order, and a safe one was played for it"
        return self.titles[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self.rows.sort(key=lambda battle: _cells(battle)[column], reverse=order == Qt.SortOrder.DescendingOrder)
        self.endResetModel()

    def extend(self, battles: Sequence[Fought]) -> None:
        self.beginInsertRows(_TOP, len(self.rows), len(self.rows) + len(battles) - 1)
        self.rows += battles
        self.endInsertRows()


class BattleList(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Battles(self)
        self._findings: Findings | None = None
        self.table = table = named(QTableView(showGrid=False), "Battles")
        table.setAlternatingRowColors(True)
        table.setModel(self._model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(24)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setFixedHeight(28)
        table.setSortingEnabled(True)
        table.activated.connect(self._watch)
        table.selectionModel().selectionChanged.connect(self._allow)
        self._model.modelReset.connect(self._allow)
        self.watch_button = button("Watch the replay", self._watch, "primary", "Or double-click a battle")
        about = label(
            "A battle is fought again from its seed, and kept on Home with the play tests.", "muted", wrap=False
        )
        self.setLayout(column(table, row(about, None, self.watch_button)))
        self._allow()

    def show_findings(self, findings: Findings) -> None:
        """New battles join the end, whatever the order, so that rows do not move under the pointer."""
        model, scenario = self._model, findings.scenario
        if findings is not self._findings:
            model.beginResetModel()
            self._findings, model.rows = findings, []
            turns, losses = f"{facts_of(scenario.rules).turn.capitalize()}s", (f"{s.name} lost" for s in scenario.sides)
            model.titles = ["Battle", "Seed", "Winner", turns, "At the limit", *losses, "Fallbacks"]
            model.endResetModel()
            self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        if new := findings.battles[len(model.rows) :]:
            model.extend(new)

    def _allow(self) -> None:
        allow(self.watch_button, None if self.table.selectionModel().hasSelection() else "Select a battle.")

    def _watch(self) -> None:
        if (index := self.table.currentIndex()).isValid():
            self.chosen.emit(self._model.rows[index.row()])
