"""A campaign ship's sheet, whichever family of designs it is of, and a form for its wear."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from desktop.battle.logistics import Track, Wear, tidy
from desktop.campaign.depot import Depot
from desktop.play.papers.craft_sheet import CraftCard
from desktop.play.papers.power_sheet import PowerCard
from desktop.rules.impulse.logistics import wear_of
from desktop.rules.impulse.weapons import weapon_names
from desktop.rules.power.rulebook import Rulebook
from ship_sheets.condition import Condition
from ship_sheets.craft import Craft
from ship_sheets.craft_record import Record
from ship_sheets.layout import Box
from ship_sheets.power_ship import PowerDamage, PowerShip
from ship_sheets.sheet import Sheet
from ui.editor.fields import Fields
from ui.sheets.card_view import CardView
from ui.sheets.sheet_view import DamageSheet, SheetView
from ui.widgets import column, empty, label, row, scrolling


class AnySheet(QStackedWidget):
    # On a sheet of boxes, with the damage that crossing the box off or restoring it would leave.
    marked = Signal(object)

    def __init__(self, depot: Depot) -> None:
        super().__init__()
        self._depot, self._side = depot, 0
        self.boxes, self.card = SheetView({}), CardView()
        self.addWidget(self.boxes)
        self.addWidget(self.card)
        self.boxes.box_clicked.connect(self._mark)

    def show_wear(self, design_id: str, wear: Wear, side: int) -> None:
        rules, design, self._side = self._depot.rules, self._depot.designs[design_id], side
        match rules.condition(design, wear), design:
            case Sheet() as sheet, _:
                if self.boxes.sheet is None:
                    self.boxes.use_names(weapon_names(rules.tables))
                self.boxes.show_sheet(sheet, side)
                self.setCurrentWidget(self.boxes)
            case Condition() as condition, Craft() as craft:
                self.card.show_card(CraftCard(Record(craft, condition)), side)
                self.setCurrentWidget(self.card)
            case PowerDamage() as damage, PowerShip() as ship:
                self.card.show_card(PowerCard(ship, Rulebook(rules.tables).charts, damage), side)
                self.setCurrentWidget(self.card)

    def unroll(self) -> None:
        """Grow to a card's whole length, for a page that scrolls already."""
        if self.currentWidget() is self.card:
            self.card.resize(self.size())
            self.card.show_card(self.card.card, self._side)
            # Drawn for a height that needs no scroll bar, it is a little wider and so a little taller.
            self.setFixedHeight(round(self.card.page.minimumHeight() * 1.06))

    def _mark(self, box: Box) -> None:
        if self.boxes.sheet:
            self.marked.emit(wear_of(box.toggled(self.boxes.sheet)))


def show_class(parent: QWidget, depot: Depot, design_id: str, side: int, wear: Wear | None = None) -> None:
    dialog, sheet = QDialog(parent), AnySheet(depot)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(depot.class_of(design_id).name)
    dialog.setLayout(column(sheet, margin=8))
    sheet.show_wear(design_id, wear or {}, side)
    dialog.resize(520, 600)
    dialog.open()


class WearEditor(QWidget):
    """What is on a sheet of boxes is clicked there. Every other track has a number beside the sheet."""

    changed = Signal()

    def __init__(self, depot: Depot) -> None:
        super().__init__()
        self._depot, self._design, self._side = depot, "", 0
        self.wear: Wear = {}
        self.sheet, self.form, self._place = AnySheet(depot), Fields(), column()
        self._place.addWidget(self.form)
        self.sheet.setMinimumSize(380, 400)
        self._hint = label(role="muted")
        self.setLayout(column(row(self.sheet, self._place), self._hint))
        self.sheet.marked.connect(self._mark)

    def load(self, design_id: str, wear: Wear, side: int) -> None:
        self._design, self._side = design_id, side
        empty(self._place)
        self.form = Fields()
        self._place.addWidget(area := scrolling(self.form))
        area.setFixedWidth(250)
        self._show(wear)
        clickable = self.sheet.currentWidget() is self.sheet.boxes
        self._hint.setText(f"{DamageSheet.HINT} Shields come back for nothing." if clickable else "")
        if tracks := [track for track in self._tracks() if track.kind == "stores" or not clickable]:
            self.form.note(lambda: "Lost or spent", "heading")
        # Tracks of many boxes before the systems that are merely out, since nearly every hit marks them.
        for track in sorted(tracks, key=lambda track: track.most == 1):
            read, write = partial(self._lost, track.key), partial(self._lose, track.key)
            self.form.number(track.label, read, write, (0, track.most))
        self.form.refresh()

    def _tracks(self) -> list[Track]:
        return list(self._depot.class_of(self._design).tracks.values())

    def _lost(self, key: str) -> int:
        return self.wear.get(key, 0)

    def _lose(self, key: str, lost: int) -> None:
        self._show({**self.wear, key: lost})
        self.changed.emit()

    def _mark(self, damage: Wear) -> None:
        self._show({**{each.key: self._lost(each.key) for each in self._tracks() if each.kind == "stores"}, **damage})
        self.changed.emit()

    def _show(self, wear: Wear) -> None:
        self.wear = tidy(wear)
        self.sheet.show_wear(self._design, self.wear, self._side)
