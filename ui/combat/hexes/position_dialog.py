"""The game master's dialog for a unit's hex, level and facing."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from desktop.errors import Refusal
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.grid import Grid
from desktop.space.hexes import FACINGS
from ui.combat.hexes.poses import Flying
from ui.combat.unit_dialog import UnitDialog


class HexPositionDialog(UnitDialog):
    def __init__(
        self,
        parent: QWidget,
        units: Mapping[str, tuple[str, Flying]],
        selected: str,
        grid: Grid,
        altitude: bool,
        put: Callable[[str, Place, int], object],
    ) -> None:
        super().__init__(parent, "Override a position", {unit: name for unit, (name, _) in units.items()}, selected)
        self._units, self._grid, self._put = units, grid, put
        self.hex, self.facing = QLineEdit(), QComboBox()
        self.level = QSpinBox(minimum=-HIGHEST_LEVEL, maximum=HIGHEST_LEVEL)
        self.facing.addItems(list(FACINGS))
        for name, field in (("&Hex", self.hex), ("&Facing", self.facing), ("&Level", self.level)):
            self.fields.addRow(name, field)
        self.fields.setRowVisible(self.level, altitude)
        self.load()

    def load(self) -> None:
        _, flight = self._units[self.unit.currentData()]
        self.hex.setText(self._grid.name(Place(flight.hex)))
        self.facing.setCurrentIndex(flight.facing)
        self.level.setValue(flight.level)

    def override(self) -> None:
        try:
            place = Place(self._grid.hex(self._grid.cell_named(self.hex.text().strip())), self.level.value())
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        self._put(self.unit.currentData(), place, self.facing.currentIndex())
