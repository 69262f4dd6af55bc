"""Whose screen it is, the turn, and the faction's accounts."""

from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from desktop.campaign.state import GAME_MASTER
from ui.campaign.council import ONLOOKER, Council
from ui.campaign.parts import Emblem
from ui.widgets import column, holder, label, row, tooltip


class TopBar(QWidget):
    def __init__(self, council: Council, *controls: QWidget) -> None:
        super().__init__()
        self._council = council
        self._emblem = Emblem(None, 40)
        self.whose, self.when = label(role="title", wrap=False), label(role="muted", wrap=False)
        for each in (self.whose, self.when):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        linked = council.game.charter.linked
        names = ("Repair points", "Ships", "Strength") if linked else ("Treasury", "Each turn", "Systems", "Strength")
        self.figures: dict[str, QLabel] = {name: label(role="title", wrap=False) for name in names}
        chips = (column(figure, label(name, "muted", False), spacing=0) for name, figure in self.figures.items())
        self._accounts = holder(row(*chips, spacing=30))
        line = row(self._emblem, column(self.whose, self.when, spacing=0), self._accounts, None, *controls, spacing=10)
        line.setStretch(1, 2)
        self.setLayout(line)
        council.changed.connect(self._refresh)

    def _refresh(self) -> None:
        council, view = self._council, self._council.view
        playing, books = view.faction not in (GAME_MASTER, ONLOOKER), view.accounts
        self._emblem.side = council.side(view.faction) if playing else None
        self._emblem.update()
        title = view.ending.headline if view.ending else "Game master" if council.mastering else "All factions"
        self.whose.setText(view.faction if playing else title)
        turn = f"Battle {view.turn}" if view.chapter else f"Turn {view.turn} of {view.turn_limit}"
        self.when.setText(f"{turn} · {council.game.name}")
        self._accounts.setVisible(playing)
        sums = f"Systems pay {books.taxes} and merchants {books.trade}. Upkeep costs {books.upkeep}."
        shown = {
            "Treasury": (view.treasury, "Points to spend"),
            "Repair points": (view.treasury, "They buy repairs, stores, recruits and craft"),
            "Each turn": (f"{books.income - books.upkeep:+}", sums),
            "Systems": (books.systems, "A system is yours when only you have warships there at the turn's end"),
            "Ships": (len(view.ships), "With their craft"),
            "Strength": (books.strength, "Your ships' points, less their damage"),
        }
        for name, figure in self.figures.items():
            figure.setText(str(shown[name][0]))
            figure.setToolTip(tooltip(shown[name][1]))
            figure.setAccessibleName(f"{name}: {figure.text()}")
