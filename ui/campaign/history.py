"""The journal and the charts, as far as the viewer may know them."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from desktop.campaign.events import Event, Fought, Tally
from ui.campaign.charts import Charts
from ui.campaign.council import Council
from ui.campaign.parts import Emblem, beside
from ui.campaign.words import TONE_COLOURS
from ui.theme import theme
from ui.widgets import allow, button, column, empty, label, named, row


class _Annals(NamedTuple):
    journal: list[Event]
    tallies: list[Tally]
    battles: dict[str, int]


class History(QWidget):
    def __init__(self, council: Council, replay: Callable[[int], object], branch: Callable[[int], object]) -> None:
        super().__init__()
        self._council, self._replay = council, replay
        self._annals, self._listed = _Annals([], [], {}), list[Event]()
        self._read_for: object = None
        self.journal = named(QListWidget(), "Journal")
        self.journal.setWordWrap(True)
        self.journal.setSpacing(2)
        self.journal.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.journal.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.details = QCheckBox("Every &detail")
        self.replay_button = button("▶ Watch the replay", self._watch, "primary")
        self.branch_button = button("Branch from this turn…", lambda: branch(self._turn()))
        self.branch_button.setProperty("tip", "Play on from the start of the chosen line's turn, as a new campaign")
        self.charts, self._key, self._note = Charts(council.game.charter.linked), row(), label(role="muted")
        buttons = row(self.replay_button, self.branch_button, None)
        left = column(beside(label("Journal", "title"), self.details), self.journal, buttons)
        right = column(row(self._key, None), self.charts, self._note)
        right.setStretch(1, 1)
        self.setLayout(both := row(left, right, spacing=18))
        both.setStretch(0, 5)
        both.setStretch(1, 6)
        self.details.toggled.connect(self._list)
        self.journal.currentRowChanged.connect(self._allow)
        self.journal.activated.connect(self.replay_button.click)
        council.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        council, game, viewer = self._council, self._council.game, self._council.viewer
        wanted = (council.view, theme().name) if self.isVisible() else None
        if wanted != self._read_for:
            self._read_for = wanted
            self._annals = _Annals([], [], {})
            self.charts.clear()
            self._list()
            if wanted:

                def show(annals: _Annals) -> None:
                    if self._read_for is wanted:
                        self._show(annals)

                council.read(lambda: _Annals(game.journal(viewer), game.history(viewer), game.battle_ids()), show)
        self._allow()

    def _show(self, annals: _Annals) -> None:
        self._annals, factions = annals, [each.name for each in self._council.view.factions]
        self._list()
        self.charts.show_tallies(annals.tallies, factions)
        empty(self._key)
        known = [name for name in factions if any(each.faction == name for each in annals.tallies)]
        for name in known:
            self._key.addWidget(Emblem(factions.index(name)))
            self._key.addWidget(label(f"{name}  ", wrap=False))
        self._note.setText("The other factions' figures come out when the campaign ends." * (known != factions))

    def _list(self) -> None:
        everything = self.details.isChecked()
        self.journal.clear()
        self._listed = [event for event in self._annals.journal if everything or event.tone != "detail"]
        bold = self.journal.font()
        bold.setBold(True)
        for event in self._listed:
            indent = "" if event.tone == "heading" else "▶ " if self._battle(event) else ""
            item = QListWidgetItem(indent + event.text, self.journal)
            item.setForeground(theme().colour(TONE_COLOURS.get(event.tone, "text")))
            if event.tone == "heading":
                item.setFont(bold)
        self.journal.scrollToBottom()
        self._allow()

    def _battle(self, event: Event | None) -> int | None:
        return self._annals.battles.get(event.encounter or "") if isinstance(event, Fought) else None

    def _chosen(self) -> Event | None:
        return self._listed[number] if (number := self.journal.currentRow()) >= 0 else None

    def _turn(self) -> int:
        return max(1, event.turn) if (event := self._chosen()) else self._council.view.turn

    def _allow(self) -> None:
        busy = self._council.busy
        allow(self.replay_button, busy or (None if self._battle(self._chosen()) else "Choose a battle marked ▶."))
        allow(self.branch_button, busy)

    def _watch(self) -> None:
        if battle := self._battle(self._chosen()):
            self._replay(battle)
