"""Form rows that are tied to the document: each reads its value from it, and writes every change back at once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from ui.widgets import label, literal, named

W = TypeVar("W", bound=QWidget)
Read = Callable[[], Any]
Write = Callable[[Any], object]
Options = Sequence[tuple[str, Any]]
_MIXED_TEXT = "(mixed)"


@dataclass(frozen=True)
class Mixed:
    """What a row reads when the things selected disagree."""

    first: Any


def common(values: Iterable[Any]) -> Any:
    distinct = list(dict.fromkeys(values))
    return distinct[0] if len(distinct) == 1 else Mixed(distinct[0])


def offer(choice: QComboBox, options: Options, current: Any) -> None:
    if [(choice.itemText(n), choice.itemData(n)) for n in range(choice.count())] != list(options):
        choice.clear()
        for text, value in options:
            choice.addItem(text, value)
    choice.setCurrentIndex(next((n for n, (_, value) in enumerate(options) if value == current), -1))


class _Number(QDoubleSpinBox):
    """Takes a decimal point or a comma, and shows no needless zeros."""

    # While it shows "(mixed)", the value that its arrows start from.
    first: float | None = None

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps) if self.first is None else self.setValue(self.first + steps)

    def stepEnabled(self) -> QDoubleSpinBox.StepEnabledFlag:
        both = self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled
        return super().stepEnabled() if self.first is None else both

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().strip() and self.text() == self.specialValueText():
            self.lineEdit().selectAll()
        super().keyPressEvent(event)

    def textFromValue(self, value: float) -> str:
        return f"{value:g}"

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(self._local(text))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(self._local(text), position)[0], text, position

    def _local(self, text: str) -> str:
        return text.replace(",", ".").replace(".", self.locale().decimalPoint())


class Fields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(6, 6, 6, 6)
        self.rows.setVerticalSpacing(5)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.controls: dict[str, Any] = {}
        self._updates: list[tuple[QWidget | QLayout, Callable[[], object], Read]] = []
        # The rows added next are shown only while this holds.
        self.when: Read = lambda: True

    def refresh(self) -> None:
        for control, update, when in self._updates:
            self.rows.setRowVisible(control, shown := bool(when()))
            if shown:
                control.blockSignals(True)
                update()
                control.blockSignals(False)

    def add(self, name: str, control: W, update: Callable[[], object] = lambda: None, titled: bool = True) -> W:
        self.rows.addRow(label(name, wrap=False), control) if titled else self.rows.addRow(control)
        control.installEventFilter(self)
        self.controls[name] = named(control, name)
        self._updates.append((control, update, self.when))
        return control

    def note(self, read: Callable[[], str], role: str = "muted") -> None:
        words = label(role=role)
        self.rows.addRow(words)
        self._updates.append((words, lambda: words.setText(read()), self.when))

    def text(self, name: str, read: Read, write: Write) -> QLineEdit:
        def update() -> None:
            value = read()
            edit.setPlaceholderText(_MIXED_TEXT if isinstance(value, Mixed) else "")
            if edit.text() != (text := "" if isinstance(value, Mixed) else value):
                edit.setText(text)
                if not edit.hasFocus():
                    edit.setCursorPosition(0)

        edit = self.add(name, QLineEdit(), update)
        edit.textEdited.connect(write)
        return edit

    def paragraph(self, name: str, read: Read, write: Write) -> None:
        edit = QPlainTextEdit(tabChangesFocus=True, placeholderText=name)
        edit.setFixedHeight(130)
        self.add(name, edit, lambda: edit.toPlainText() == read() or edit.setPlainText(read()), titled=False)  # type: ignore[func-returns-value]
        edit.textChanged.connect(lambda: write(edit.toPlainText()))

    def number(
        self, name: str, read: Read, write: Write, span: tuple[float, float], decimals: int = 0, none: str = ""
    ) -> None:
        """With `none`, the step below the span stands for None, and shows those words."""
        spin = _Number(decimals=decimals)
        spin.setKeyboardTracking(False)

        def update() -> None:
            value = read()
            special = _MIXED_TEXT if isinstance(value, Mixed) else none
            spin.first = float(value.first) if isinstance(value, Mixed) else None
            spin.setRange(span[0] - bool(special), span[1])
            spin.setSpecialValueText(special)
            spin.setValue(spin.minimum() if isinstance(value, Mixed) or value is None else float(value))

        def changed(value: float) -> None:
            write(None if value < span[0] and none else int(value) if value % 1 == 0 else max(value, span[0]))

        self._still(self.add(name, spin, update)).valueChanged.connect(changed)

    def choice(self, name: str, read: Read, write: Write, options: Options | Callable[[], Options]) -> None:
        box = QComboBox(placeholderText=_MIXED_TEXT)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._still(self.add(name, box, lambda: offer(box, options() if callable(options) else options, read())))
        box.activated.connect(lambda: write(box.currentData()))

    def flag(self, name: str, read: Read, write: Write) -> None:
        box = QCheckBox(literal(name))
        self.add(name, box, lambda: box.setChecked(bool(read())), titled=False)
        box.clicked.connect(lambda: write(box.isChecked()))

    def ticks(
        self, name: str, read: Read, write: Write, options: Callable[[], Options], lines: int = 4, titled: bool = True
    ) -> None:
        """A list with a tick for each value chosen."""
        listing, values = QListWidget(), list[Any]()
        listing.setFixedHeight(lines * (self.fontMetrics().height() + 4) + 6)

        def update() -> None:
            wanted, chosen = options(), read()
            values[:] = (value for _, value in wanted)
            if [listing.item(n).text() for n in range(listing.count())] != [text for text, _ in wanted]:
                listing.clear()
                for text, _ in wanted:
                    QListWidgetItem(text, listing)
            for n, value in enumerate(values):
                listing.item(n).setCheckState(Qt.CheckState.Checked if value in chosen else Qt.CheckState.Unchecked)

        def changed() -> None:
            write(tuple(v for n, v in enumerate(values) if listing.item(n).checkState() == Qt.CheckState.Checked))

        self.add(name, listing, update, titled).itemChanged.connect(changed)

    def _still(self, control: W) -> W:
        """Scrolling the panel must not turn the controls that pass under the pointer."""
        control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        return control

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        turns = isinstance(watched, QComboBox | QDoubleSpinBox) and not watched.hasFocus()
        # Undo belongs to the document, which has every change that a field could take back and more.
        keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
        undoes = isinstance(event, QKeyEvent) and any(map(event.matches, keys))
        if (turns and event.type() == QEvent.Type.Wheel) or (undoes and event.type() == QEvent.Type.ShortcutOverride):
            event.ignore()
            return True
        return False
