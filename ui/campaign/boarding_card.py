"""A boarding on the Battles page: the prize, the two parties, and the result of one fought on a real table."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QWidget

from desktop.campaign import orders
from desktop.campaign.admiralty import ODDS_TO_BOARD, odds
from desktop.campaign.state import Boarding, Hand
from desktop.campaign.view import KnownEncounter
from desktop.errors import Refusal
from desktop.phrases import counted, listed
from ui.campaign.council import Council
from ui.campaign.parts import Page, ShipRow
from ui.campaign.sheets import show_class
from ui.form_dialog import FormDialog
from ui.widgets import Item, column, label, named, row

# By the least odds for each.
_VERDICTS = {
    180: "The numbers favour the boarders",
    ODDS_TO_BOARD: "The defenders have the cover, so it could go either way",
    0: "The defenders have the cover, and are likely to win",
}


def stakes(council: Council, encounter: KnownEncounter, boarding: Boarding) -> str:
    name, victor = boarding.prize.name, encounter.factions[0]
    if council.viewer != victor:
        return f"{name} is crippled, and {victor} holds the field. The ship is lost unless the boarders are beaten."
    use = "It joins the force, and fights once it is" if council.view.chapter else "It joins your fleet with its damage"
    use += " no longer crippled" * bool(council.view.chapter)
    return f"You won, and {name} is left crippled on the field. Take its bridge, and it is yours. {use}."


def choices(page: Page, encounter: KnownEncounter) -> list[Item]:
    key, title = encounter.id, encounter.title
    board = page.order_button("Board it", orders.Board(key), f"Board: {title}", "primary", "Troops who fall are lost")
    return [row(board, page.order_button("Let it go", orders.LetGo(key), f"Let go: {title}"))]


def parties(page: Page, encounter: KnownEncounter, boarding: Boarding) -> list[Item]:
    council, prize, victor = page.council, boarding.prize, encounter.factions[0]
    depot, side = council.view.depot, council.side(prize.faction) if encounter.factions[1:] else 1
    kind, outline = depot.class_of(prize.design), depot.designs[prize.design].outline
    about = f"{kind.name} · {kind.price} points"
    ship = ShipRow(prize.name, about, outline, lambda: show_class(page, depot, prize.design, side, prize.wear))
    ship.side, ship.damage, ship.note = side, depot.damage(prize), "crippled"
    items: list[Item] = [ship, label(f"Aboard: {_described(boarding.defenders)}.")]
    # The beaten side learns who is coming when they come.
    if not encounter.joined and council.viewer == prize.faction and encounter.factions[1:]:
        return items
    ships = council.game.state.ships
    sent = (f"{n} from {ships[each].name}" for each, n in Counter(hand.ship for hand in boarding.attackers).items())
    verdict = next(words for least, words in _VERDICTS.items() if odds(boarding) >= least)
    return [
        *items,
        page.banner(victor, counted(len(boarding.attackers), "boarder")),
        label(f"{listed(list(sent))}. {verdict}."),
    ]


def _described(hands: tuple[Hand, ...]) -> str:
    troops, crew = sum(hand.is_trooper for hand in hands), sum(hand.post == "crew" for hand in hands)
    return listed([counted(troops, "trooper")] * bool(troops) + [f"{crew} crew"] * bool(crew) + ["an officer"])


class BoardingResultDialog(FormDialog):
    types_first = False

    def __init__(self, parent: QWidget, council: Council, encounter: str, boarding: Boarding) -> None:
        super().__init__(parent, "Enter a result", "Enter the result", self._enter)
        self._council, self._encounter, name = council, encounter, boarding.prize.name
        self.winner = named(QComboBox(placeholderText="Choose…"), "Outcome")
        self.winner.addItem(f"{name} is taken", boarding.attacker)
        self.winner.addItem(f"{name} drives the boarders off", boarding.prize.faction)
        self.hands: dict[str, QListWidgetItem] = {}
        lists = []
        for side, hands in ((boarding.attacker, boarding.attackers), (boarding.prize.faction, boarding.defenders)):
            roll = named(QListWidget(), f"Out of action: {side}")
            for hand in hands:
                self.hands[hand.id] = QListWidgetItem(hand.name + " (crew)" * (hand.post == "crew"), roll)
                self.hands[hand.id].setCheckState(Qt.CheckState.Unchecked)
            lists.append(column(label(side, "heading"), roll))
        self.fields.addRow(label(boarding.title, "title"))
        self.fields.addRow("&Outcome", self.winner)
        self.fields.addRow(label("Tick those who ended out of action.", "muted"))
        self.fields.addRow(row(*lists, spacing=14))
        self.resize(600, 480)

    def _enter(self) -> None:
        if self.winner.currentIndex() < 0:
            raise Refusal("Choose whether the ship was taken.")
        fallen = tuple(hand for hand, item in self.hands.items() if item.checkState() == Qt.CheckState.Checked)
        self._council.insist(orders.Settle(self._encounter, orders.Result(self.winner.currentData(), fallen=fallen)))
