"""A list of a design's weapons or crew, with a form for the one selected."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from PySide6.QtWidgets import QListWidget, QMenu, QPushButton, QWidget

from ship_sheets.craft_refit import put
from ui.editor.fields import Read, Write
from ui.shipyard.fields import Change, DesignFields, T
from ui.widgets import action, allow, button, column, literal, named, row

_LONGEST_NAME = 100


class ListPanel(QWidget, Generic[T]):
    """As it stands, for the weapons."""

    form: type[DesignFields[Any]] = DesignFields

    def __init__(self, document: T, title: str, noun: str, offered: Mapping[str, Any]) -> None:
        super().__init__()
        self.document, self._noun = document, noun
        self.list = named(QListWidget(self), title)
        self.list.setMinimumHeight(70)
        self.add_button, self.add_menu = QPushButton("Add", self), QMenu(self)
        self.add_button.setMenu(self.add_menu)
        self._offered: Mapping[str, Any] = {}
        self.offer(offered)
        self.buttons = {
            "Copy": button("Copy", lambda: self._add(self.chosen)),
            "Remove": button("Remove", self._remove),
        }
        self.fields = self.form(document, self)
        self.fields.rows.setContentsMargins(0, 0, 0, 0)
        self.fields.subject = self.list.currentRow
        self.fields.when = self._any
        self.fields.checked("Name", self._reader("name"), str, self._changer("name")).setMaxLength(_LONGEST_NAME)
        self.commands = row(self.add_button, *self.buttons.values())
        self.whole = column(self.commands, self.list, margin=6)
        self.whole.setStretchFactor(self.list, 1)
        self.setLayout(self.whole)
        self.list.currentRowChanged.connect(self.refresh)

    def offer(self, offered: Mapping[str, Any]) -> None:
        """What the Add button's menu holds."""
        if offered != self._offered:
            self._offered = offered
            self.add_menu.clear()
            for name, each in offered.items():
                self.add_menu.addAction(action(self.add_menu, literal(name), partial(self._add, each)))

    def items(self) -> Sequence[Any]:
        weapons: Sequence[Any] = self.document.design.weapons
        return weapons

    def words(self, item: Any) -> str:
        raise NotImplementedError

    def with_added(self, design: Any, item: Any, /) -> Any:
        return replace(design, weapons=(*design.weapons, item))

    def with_changed(self, design: Any, index: int, /, **changes: Any) -> Any:
        return replace(design, weapons=put(design.weapons, index, replace(design.weapons[index], **changes)))

    def without(self, design: Any, index: int, /) -> Any:
        return replace(design, weapons=put(design.weapons, index))

    @property
    def chosen(self) -> Any:
        return self.items()[self.list.currentRow()]

    def refresh(self) -> None:
        texts, current = [self.words(item) for item in self.items()], self.list.currentRow()
        self.list.blockSignals(True)
        if texts != [self.list.item(n).text() for n in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(texts)
        self.list.setCurrentRow(min(max(current, 0), len(texts) - 1))
        self.list.blockSignals(False)
        for each in self.buttons.values():
            allow(each, None if texts else f"Add {self._noun} first.")
        self.fields.refresh()

    def _any(self) -> bool:
        return 0 <= self.list.currentRow() < len(self.items())

    def _reader(self, field: str) -> Read:
        return lambda: getattr(self.chosen, field)

    def _changer(self, field: str) -> Change:
        return lambda design, value: self.with_changed(design, self.list.currentRow(), **{field: value})

    def _tied(self, name: str, field: str, merges: bool = False) -> tuple[str, Read, Write]:
        return name, self._reader(field), self.fields.writer(name, self._changer(field), merges)

    def _add(self, item: Any) -> None:
        if self.document.edit(f"Add {self._noun}", lambda design: self.with_added(design, item)):
            self.list.setCurrentRow(self.list.count() - 1)

    def _remove(self) -> None:
        self.document.edit(f"Remove {self._noun}", lambda design: self.without(design, self.list.currentRow()))
