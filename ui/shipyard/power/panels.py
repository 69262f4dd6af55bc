"""The power designer's plain forms: what a ship is, its engines and shields, and what its power buys."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem

from desktop.play.power_review import power_plans, shielding_cost, speed_after
from desktop.rules.power.allocation import points_in_phase
from desktop.rules.power.world import PHASES
from ship_sheets import power_ship as limits
from ship_sheets.power_ship import ENGINE_NAMES, SHIELD_NAMES, PowerShip
from ui.shipyard.fields import DesignFields
from ui.shipyard.power.document import PowerDocument
from ui.widgets import named

# By their places in a design's lists.
_TWINS = {"engines": {0: 1, 1: 0}, "shields": {0: 2, 2: 0, 3: 5, 5: 3}}


def is_symmetric(ship: PowerShip) -> bool:
    return all(getattr(ship, f)[a] == getattr(ship, f)[b] for f, twins in _TWINS.items() for a, b in twins.items())


class GeneralPanel(DesignFields[PowerDocument]):
    def __init__(self, document: PowerDocument) -> None:
        super().__init__(document)
        for field in ("name", "fleet", "role"):
            self.text(*self.tied(field.title(), field))
        self.number(*self.tied("Superstructure", "superstructure"), (1, limits.MOST_SUPERSTRUCTURE))
        self.number(*self.tied("Crew", "crew"), (1, limits.MOST_CREW))
        self.paragraph(*self.tied("Description", "description"))
        self.explain({"Superstructure": "With none left, the ship is out of the battle and may explode"})


class _FiguresPanel(DesignFields[PowerDocument]):
    def __init__(self, document: PowerDocument, mirror: QCheckBox) -> None:
        super().__init__(document)
        self._mirror = mirror

    def entry(self, name: str, field: str, index: int, span: tuple[int, int]) -> None:
        """A row for one figure of a list."""

        def change(ship: PowerShip, value: int) -> PowerShip:
            places = index, _TWINS.get(field, {}).get(index) if self._mirror.isChecked() else None
            figures: Any = tuple(value if n in places else each for n, each in enumerate(getattr(ship, field)))
            return replace(ship, **{field: figures})

        self.number(name, partial(self._figure, field, index), self.writer(name, change, merges=True), span)

    def ratio(self, field: str, buys: str) -> None:
        self.entry("Power spent", field, 0, (1, limits.MOST_RATIO))
        self.entry(buys, field, 1, (1, limits.MOST_RATIO))

    def _figure(self, field: str, index: int) -> object:
        return getattr(self.document.design, field)[index]


class EnginesPanel(_FiguresPanel):
    def __init__(self, document: PowerDocument, mirror: QCheckBox) -> None:
        super().__init__(document, mirror)
        self.heading("Power")
        for n, name in enumerate(ENGINE_NAMES):
            self.entry(name, "engines", n, (0, limits.MOST_ENGINE_POWER))
        self.heading("Movement ratio")
        self.ratio("movement_ratio", "Movement bought")
        self.note(self._speed)

    def _speed(self) -> str:
        speed = speed_after(self.document.design, 0) or 0
        phases = "/".join(str(points_in_phase(speed, phase)) for phase in range(1, PHASES + 1))
        return f"All its power buys {speed} movement point{'s' * (speed != 1)}: {phases} by phase."


class ShieldsPanel(_FiguresPanel):
    def __init__(self, document: PowerDocument, mirror: QCheckBox) -> None:
        super().__init__(document, mirror)
        self.heading("The most points that each takes")
        for n, name in enumerate(SHIELD_NAMES):
            self.entry(f"#{n + 1} {name}", "shields", n, (0, limits.MOST_SHIELD))
        self.heading("Shield ratio")
        self.ratio("shield_ratio", "Shield points bought")
        self.note(lambda: f"Filling all six takes {shielding_cost(document.design)} of {document.design.power} power.")


class PricePanel(DesignFields[PowerDocument]):
    """The price is not the designer's to set, so this shows what the power goes on in place of an estimate."""

    def __init__(self, document: PowerDocument) -> None:
        super().__init__(document)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.note(lambda: f"Price: {document.design.points} points", "heading")
        self.note(lambda: "A ship costs its total power.")
        self.plans = named(QTreeWidget(self), "What its power buys")
        self.plans.setRootIsDecorated(False)
        self.plans.setHeaderLabels(["Allocation", "Power", "Speed"])
        self.plans.header().setStretchLastSection(False)
        self.plans.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.plans.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.rows.addRow(self.plans)

    def refresh(self) -> None:
        super().refresh()
        self.plans.clear()
        for name, spent, speed in power_plans(self.document.design):
            item = QTreeWidgetItem(self.plans, [name, str(spent), "too dear" if speed is None else str(speed)])
            for column in (1, 2):
                item.setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
