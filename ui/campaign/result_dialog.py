"""The result of a battle that was fought on a real table."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QSpinBox, QWidget

from desktop.battle.logistics import FATES, ShipResult
from desktop.campaign.orders import Result, Settle
from desktop.campaign.results import MOST_KILLS
from desktop.campaign.state import Ship
from desktop.errors import Refusal
from ui.campaign.council import Council
from ui.campaign.sheets import WearEditor
from ui.editor.fields import offer
from ui.form_dialog import FormDialog
from ui.render.counters import counter_icon
from ui.theme import theme
from ui.widgets import column, label, named, row


class ResultDialog(FormDialog):
    """It shows both sides' sheets, as the table did."""

    types_first = False

    def __init__(self, parent: QWidget, council: Council, encounter: str) -> None:
        super().__init__(parent, "Enter a result", "Enter the result", self._enter)
        self._council, self._encounter, campaign = council, encounter, council.game.campaign
        self._fates = dict(campaign.blank_result(encounter).ships)
        self._ships = [campaign.state.ships[ship] for ship in self._fates]
        # A mission's enemy warships are here too, since one that is left crippled may be boarded.
        self._enemies = campaign.adversaries(encounter)
        self._fates |= dict.fromkeys(self._enemies, ShipResult())
        self._ships += self._enemies.values()
        self.winner, self.fate = named(QComboBox(), "Winner"), named(QComboBox(), "Fate")
        self._winners = (*campaign.winners(encounter), None)
        self.winner.setPlaceholderText("Choose…")
        self.winner.addItems([name or "Nobody: a draw" for name in self._winners])
        self.ships, self.kills = named(QListWidget(), "Ships"), named(QSpinBox(maximum=MOST_KILLS), "Kills")
        self.ships.setFixedWidth(270)
        self.editor = WearEditor(council.view.depot)
        for ship in self._ships:
            icon = counter_icon(council.view.depot.designs[ship.design], self._side(ship), theme())
            QListWidgetItem(icon, "", self.ships)
        fate = row(label("Fate", wrap=False), self.fate, label("Kills", wrap=False), self.kills, None)
        self.fields.addRow(label(council.view.encounters[encounter].title, "title"))
        self.fields.addRow(row(column(label("Winner"), self.winner, self.ships), column(fate, self.editor), spacing=14))
        self.ships.currentRowChanged.connect(self._show_ship)
        self.fate.activated.connect(self._take_fate)
        self.kills.valueChanged.connect(lambda kills: self._change(kills=kills))
        self.editor.changed.connect(lambda: self._change(wear=self.editor.wear))
        self.ships.setCurrentRow(0)
        self._list()
        self.resize(960, 600)

    def _side(self, ship: Ship) -> int:
        return 1 if ship.id in self._enemies else self._council.side(ship.faction)

    def _show_ship(self, number: int) -> None:
        ship, rivals = self._ships[number], self._council.view.encounters[self._encounter].factions
        result = self._fates[ship.id]
        self._choices: list[tuple[str, str | None]] = [(fate, None) for fate in FATES]
        self._choices += [
            ("survived", name) for name in rivals if name != ship.faction and not ship.aboard and rivals[1:]
        ]
        words = (f"Captured by {captor}" if captor else fate.capitalize() for fate, captor in self._choices)
        offer(self.fate, [(text, n) for n, text in enumerate(words)], self._choices.index((result.fate, result.captor)))
        self.kills.setValue(result.kills)
        self.editor.load(ship.design, result.wear, self._side(ship))

    def _take_fate(self, number: int) -> None:
        fate, captor = self._choices[number]
        self._change(fate=fate, captor=captor)

    def _change(self, **changes: Any) -> None:
        ship = self._ships[self.ships.currentRow()].id
        self._fates[ship] = replace(self._fates[ship], **changes)
        self._list()

    def _list(self) -> None:
        for number, ship in enumerate(self._ships):
            result = self._fates[ship.id]
            depot, after = self._council.view.depot, replace(ship, wear=result.wear)
            damage, crippled = depot.damage(after), result.fate == "survived" and depot.crippled(after)
            state: str = "captured" if result.captor else "crippled" if crippled else result.fate
            state += f", {damage}% damaged" * bool(damage and result.fate != "destroyed")
            self.ships.item(number).setText(f"{ship.name} ({ship.faction})\n{state}")

    def _enter(self) -> None:
        if self.winner.currentIndex() < 0:
            raise Refusal("Choose the winner, or a draw.")
        own = {ship: fate for ship, fate in self._fates.items() if ship not in self._enemies}
        others = {ship: self._fates[ship] for ship in self._enemies}
        result = Result(self._winners[self.winner.currentIndex()], own, others=others)
        self._council.insist(Settle(self._encounter, result))
