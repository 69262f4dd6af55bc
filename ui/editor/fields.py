"""Form rows that are tied to the document: each reads its value from it, and writes every change back at once."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QValidator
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
# What a row reads when the things selected disagree.
MIXED = object()
_MIXED_TEXT = "(mixed)"


def common(values: Iterable[Any]) -> Any:
    distinct = list(dict.fromkeys(values))
    return distinct[0] if len(distinct) == 1 else MIXED


def offer(choice: QComboBox, options: Options, current: Any) -> None:
    if [(choice.itemText(n), choice.itemData(n)) for n in range(choice.count())] != list(options):
        choice.clear()
        for text, value in options:
            choice.addItem(text, value)
    choice.setCurrentIndex(next((n for n, (_, value) in enumerate(options) if value == current), -1))


class _Number(QDoubleSpinBox):
    """Takes a decimal point or a comma, and shows no needless zeros."""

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
            edit.setPlaceholderText(_MIXED_TEXT if value is MIXED else "")
            if edit.text() != (text := "" if value is MIXED else value):
                edit.setText(text)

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
            special = _MIXED_TEXT if value is MIXED else none
            spin.setRange(span[0] - bool(special), span[1])
            spin.setSpecialValueText(special)
            spin.setValue(spin.minimum() if value is MIXED or value is None else float(value))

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

    def ticks(self, name: str, read: Read, write: Write, options: Callable[[], Options], lines: int = 4) -> None:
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

        self.add(name, listing, update).itemChanged.connect(changed)

    def _still(self, control: W) -> W:
        """Scrolling the panel must not turn the controls that pass under the pointer."""
        control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        control.installEventFilter(self)
        return control

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False
