"""How many boxes of each system there are. A system's name can be dragged onto the hull."""

from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag, QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from ship_sheets import refit
from ship_sheets.design import MOST_BOXES
from ship_sheets.systems import CONTROL, System
from ui.editor.fields import Fields
from ui.shipyard.impulse.canvas import GROUP_TYPE
from ui.shipyard.impulse.document import DesignDocument
from ui.widgets import column, label, row

S = System
_COLUMNS = (
    {
        "Power": (S.LEFT_WARP, S.RIGHT_WARP, S.CENTRE_WARP, S.IMPULSE, S.REACTOR, S.BATTERY),
        "Control": CONTROL,
        "Small craft": (S.CREW, S.ENGINE, S.TURBO, S.LANDING_GEAR),
    },
    {
        "Hull": (S.FORWARD_HULL, S.CENTRE_HULL, S.AFT_HULL, S.HULL, S.ARMOUR, S.CARGO, S.EXCESS),
        "Systems": (S.SHUTTLE, S.SPECIAL_SENSOR, S.LAB, S.TRANSPORTER, S.TRACTOR, S.PROBE),
    },
)
_SHORT = {S.AUXILIARY: "Auxiliary", S.EMERGENCY: "Emergency", S.EXCESS: "Excess"}


class Handle(QLabel):
    def __init__(self, system: System, text: str) -> None:
        super().__init__(f"⠿ {text}")
        self.system, self._pressed_at = system, QPoint()
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setToolTip("Drag it onto the hull")

    def dragged(self) -> QMimeData:
        data = QMimeData()
        data.setData(GROUP_TYPE, self.system.value.encode())
        return data

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (event.position().toPoint() - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            drag = QDrag(self)
            drag.setMimeData(self.dragged())
            drag.exec(Qt.DropAction.CopyAction)


class BoxesPanel(QWidget):
    def __init__(self, document: DesignDocument) -> None:
        super().__init__()
        self._document = document
        self.counts: dict[System, QWidget] = {}
        self.handles: dict[System, Handle] = {}
        self._columns = [self._column(sections) for sections in _COLUMNS]
        self.setLayout(row(*(column(each, None) for each in self._columns), spacing=0))

    def _column(self, sections: dict[str, tuple[System, ...]]) -> Fields:
        fields = Fields()
        fields.rows.setVerticalSpacing(3)
        for heading, systems in sections.items():
            fields.rows.addRow(label(heading, "heading"))
            for system in systems:
                name = _SHORT.get(system, system.label.capitalize())
                fields.number(name, partial(self._count, system), partial(self._set, system), (0, MOST_BOXES))
                spin = self.counts[system] = fields.controls[name]
                # Excess damage is listed under the hull, with the tracks.
                if system is not S.EXCESS:
                    plain, self.handles[system] = fields.rows.labelForField(spin), Handle(system, name)
                    fields.rows.replaceWidget(plain, self.handles[system])
                    plain.deleteLater()
        return fields

    def refresh(self) -> None:
        for fields in self._columns:
            fields.refresh()

    def _count(self, system: System) -> int:
        return self._document.design.count(system)

    def _set(self, system: System, count: int) -> None:
        change = partial(refit.with_boxes, system=system, boxes=count, mirror=self._document.mirror)
        self._document.edit(f"Change {system.label}", change, ("count", system.value))
