"""What the forms for a unit's damage share."""

from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.editor.fields import Fields
from ui.widgets import button, column, empty, row, scrolling

T = TypeVar("T")


class DamageForm(QWidget, Generic[T]):
    # With the new damage.
    changed = Signal(object)

    def __init__(self, parent: QWidget | None, none: T, mend_all: str = "Repair everything") -> None:
        super().__init__(parent)
        self._damage = none
        self.form, self._place = Fields(), column()
        self.buttons = row(button(mend_all, lambda: self._set(none)), None)
        self.setLayout(column(self._place, self.buttons))
        self._place.addWidget(self.form)
        self.setMinimumSize(280, 200)
        self.setAccessibleName("Damage")

    def damage(self) -> T:
        return self._damage

    def _start_afresh(self, damage: T) -> None:
        self._damage = damage
        empty(self._place)
        self.form = Fields()
        self._place.addWidget(scrolling(self.form))

    def _set(self, damage: T) -> None:
        self._damage = damage
        self.form.refresh()
        self.changed.emit(damage)


def with_item(items: tuple[T, ...], item: T, present: bool) -> tuple[T, ...]:
    return tuple(dict.fromkeys((*items, item))) if present else tuple(each for each in items if each != item)
