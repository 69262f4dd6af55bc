"""Buying a force from a side's budget, and placing it in its zone."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QSpinBox, QWidget

from desktop.battle.battle import setup_problems
from desktop.captains.buying import buy
from desktop.errors import Refusal
from desktop.scenario import editing
from desktop.scenario.purchase import cost, with_purchase
from desktop.scenario.rule_facts import has_altitude
from desktop.scenario.scenario import Placement, Setup
from desktop.space.hexes import FACINGS
from ui.form_dialog import FormDialog
from ui.map.canvas import MapCanvas
from ui.render.camera import length
from ui.render.counters import counter_icon
from ui.render.forces import draw_forces
from ui.render.look import Look
from ui.render.terrain import fill_cells
from ui.theme import theme
from ui.widgets import button, column, holder, label, named, row


class _DeploymentMap(MapCanvas):
    def __init__(self, dialog: "DeploymentDialog") -> None:
        super().__init__(dialog.known.scenario.map)
        self._dialog = dialog
        self.setMinimumSize(620, 440)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_whole_map()

    def draw(self, painter: QPainter) -> None:
        fill_cells(painter, self.camera, self.plan, self._dialog.zone.cells, theme().colour("accent", 0.2))
        draw_forces(painter, self.camera, self._dialog.with_units(), Look(theme()))

    def clicked(self, pixel: QPointF) -> None:
        self._dialog.place_or_remove(pixel)


class DeploymentDialog(FormDialog):
    types_first = False

    def __init__(
        self, parent: QWidget, known: Setup, side: str, deploy: Callable[[tuple[Placement, ...]], object]
    ) -> None:
        """`known` is the scenario before anyone has bought, so that no side sees another's purchase."""
        super().__init__(parent, "Buy and deploy", "Deploy", lambda: deploy(self.units))
        self.known, self._side = known, known.scenario.side(side)
        zone = known.scenario.map.area(self._side.zone)
        assert zone is not None
        self.zone = zone
        self.units: tuple[Placement, ...] = ()
        self._designs = [known.designs[design] for design in self._side.may_buy]
        self.list = named(QListWidget(), "Designs")
        for design in self._designs:
            icon = counter_icon(design, known.scenario.colour_index(side), theme())
            QListWidgetItem(icon, f"{design.name} ({design.points})", self.list)
        self.list.setCurrentRow(0)
        self.facing = named(QComboBox(), "Facing")
        self.facing.addItem("Towards the middle")
        on_hexes = known.scenario.map.kind == "hex"
        for degrees in range(0, 360, 60 if on_hexes else 15):
            self.facing.addItem(f"Facing {FACINGS[degrees // 60]}" if on_hexes else f"Heading {degrees}°", degrees)
        reach = (zone.low, zone.high) if has_altitude(known.scenario) else (0, 0)
        self.level = named(QSpinBox(minimum=reach[0], maximum=reach[1], prefix="Level "), "Level")
        self.level.setEnabled(reach[0] < reach[1])
        self.left = label(role="heading")
        self.suggest_button = button("Suggest", lambda: self._set(buy(known, side, Random())))
        self.map = _DeploymentMap(self)
        choices = holder(
            column(
                self.left,
                self.list,
                self.facing,
                self.level,
                row(self.suggest_button, button("Clear", lambda: self._set(()))),
            )
        )
        choices.setFixedWidth(220)
        self.fields.addRow(label(f"{side}: buy and deploy", "title"))
        self.fields.addRow(
            label(
                "Choose a design, then click in the lit zone to place one. Click a unit of yours to sell it again.",
                "muted",
            )
        )
        self.fields.addRow(row(choices, self.map, spacing=12))
        self._set(())

    def with_units(self) -> Setup:
        scenario = self.known.scenario
        index = scenario.side_index(self._side.name)
        return replace(self.known, scenario=editing.with_side(scenario, index, units=(*self._side.units, *self.units)))

    def place_or_remove(self, pixel: QPointF) -> None:
        plan, camera = self.known.scenario.map, self.map.camera
        under = [
            u
            for u in self.units
            if length(camera.to_screen(QPointF(*plan.point(u.at))) - pixel)
            <= max(6 if plan.kind == "hex" else 11, camera.scale / 2)
        ]
        if under:
            self._set(tuple(unit for unit in self.units if unit is not under[-1]))
            return
        point = camera.to_plane(pixel)
        spot = plan.spot_at((point.x(), point.y()), self.level.value())
        unit = editing.new_unit(self.with_units().scenario, self._designs[self.list.currentRow()], spot)
        heading = self.facing.currentData()
        # Another side, buying unseen, could pick the same id.
        unit = replace(
            unit,
            id=editing.new_id(
                f"side-{self.known.scenario.side_index(self._side.name) + 1}-unit",
                editing.things(self.with_units().scenario),
            ),
        )
        units = (*self.units, unit if heading is None else replace(unit, heading=heading))
        try:
            # The rules have their own say on where a unit may start.
            problems = setup_problems(with_purchase(self.known, self._side.name, units))
            if fault := next((each for each in problems if each.thing == unit.id and not each.warning), None):
                raise Refusal(fault.text)
        except Refusal as refusal:
            self.show_problem(str(refusal))
        else:
            self._set(units)

    def _set(self, units: tuple[Placement, ...]) -> None:
        self.units = units
        self.left.setText(f"{self._side.budget - cost(self.known, units)} of {self._side.budget} points left")
        self.show_problem("")
        self.map.update()
