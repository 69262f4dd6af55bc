"""The search for an even fight: what it changes, what it has tried, and its answer."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.lab.balancing import Attempt, Dial
from ui.lab.charts import SearchChart
from ui.lab.subjects import Answer, Subject
from ui.widgets import allow, button, column, label, named, row


class BalancePage(QWidget):
    search_wanted = Signal()

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._dials: list[Dial] = []
        self.attempts: list[Attempt] = []
        self._answer = Answer("")
        self._refusal: str | None = None
        self.choice = named(QComboBox(minimumContentsLength=30), "What to change")
        self.choice.activated.connect(self.clear)
        self.search_button = button(
            "Search", self.search_wanted.emit, "primary", "Fight this many battles at each value"
        )
        self.chart, self.tried = SearchChart(), named(QTreeWidget(), "Values tried")
        self.tried.setRootIsDecorated(False)
        self.tried.setStyleSheet("QTreeView::item { padding: 4px 2px; }")
        self.tried.setFixedWidth(380)
        self.tried.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.tried.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tried.header().setFixedHeight(28)
        self.verdict, self.apply_button = label(role="heading"), button(subject.apply_title, self._apply)
        about = label(subject.search_about, "muted")
        top, middle = row(self.choice, self.search_button, about, spacing=10), row(self.chart, self.tried, spacing=10)
        bottom = row(self.verdict, self.apply_button, spacing=10)
        whole = column(top, middle, bottom, spacing=10)
        for layout, place in ((top, 2), (bottom, 0), (whole, 1)):
            layout.setStretch(place, 1)
        self.setLayout(whole)

    @property
    def dial(self) -> Dial:
        return self._dials[self.choice.currentIndex()]

    def show_subject(self) -> None:
        self._dials = self._subject.dials()
        self.choice.clear()
        self.choice.addItems([f"{dial.side}: {dial.title} (now {dial.first})" for dial in self._dials])
        self.clear()

    def clear(self) -> None:
        self.attempts, self._answer = [], Answer("")
        self.redraw()

    def add(self, attempt: Attempt) -> None:
        self.attempts.append(attempt)
        self.redraw()

    def conclude(self, cut_short: bool) -> None:
        if self.attempts:
            answer = self._subject.answer(self.dial, self.attempts)
            self._answer = answer._replace(words="The search was cut short. " * cut_short + answer.words)
        self.redraw()

    def close_to_changes(self, refusal: str | None) -> None:
        self._refusal = refusal
        for control in (self.choice, self.search_button):
            allow(control, refusal)
        nothing = "The search found nothing to change." if self._answer.words else "Search first."
        allow(self.apply_button, refusal or (None if self._answer.apply else nothing))

    def redraw(self) -> None:
        self.verdict.setText(self._answer.words)
        self.close_to_changes(self._refusal)
        self.tried.clear()
        if not (self._dials and (setup := self._subject.setup)):
            self.chart.clear()
            return
        self.chart.draw(self.dial, self.attempts, len({side.team for side in setup.scenario.sides}))
        self.tried.setHeaderLabels(["Tried", "Units", "Score (95% interval)", ""])
        for each in self.attempts:
            sides = each.setup.scenario.sides
            units = " v ".join(f"{side.budget} points" if side.budget else str(len(side.units)) for side in sides)
            word = "even" if each.even else "too strong" if each.score.rate > each.target else "too weak"
            item = QTreeWidgetItem(self.tried, [str(each.value), units, str(each.score), word])
            item.setTextAlignment(0, Qt.AlignmentFlag.AlignCenter)

    def _apply(self) -> None:
        apply, self._answer = self._answer.apply, Answer(self._answer.words)
        self.close_to_changes(self._refusal)
        if apply:
            apply()
