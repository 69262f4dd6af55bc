"""Buying a force from a side's budget, and placing it in its zone."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeySequence, QPainter, QResizeEvent, QShortcut
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QSpinBox, QWidget

from desktop.battle.battle import setup_problems
from desktop.captains.buying import buy
from desktop.errors import Refusal
from desktop.play.papers.dossier import Dossier
from desktop.rules.impulse.weapons import weapon_names
from desktop.scenario import editing
from desktop.scenario.maps import Spot
from desktop.scenario.purchase import cost, with_purchase
from desktop.scenario.rule_facts import has_altitude
from desktop.scenario.scenario import Placement, Setup
from desktop.space.hexes import FACINGS
from ship_sheets.any_design import AnyDesign
from ui.form_dialog import FormDialog
from ui.map.canvas import MapCanvas
from ui.render.camera import length
from ui.render.counters import counter_icon
from ui.render.forces import draw_forces
from ui.render.look import Look
from ui.render.terrain import fill_cells
from ui.sheets.card_view import CardView
from ui.sheets.sheet_view import SheetView
from ui.theme import theme
from ui.widgets import allow, bind, button, column, holder, label, named, row


class _DeploymentMap(MapCanvas):
    def __init__(self, dialog: "DeploymentDialog") -> None:
        super().__init__(dialog.known.scenario.map)
        self._dialog = dialog
        self.setMinimumSize(600, 480)
        # After a click Enter must deploy, and not click again.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_whole_map()

    def draw(self, painter: QPainter) -> None:
        fill_cells(painter, self.camera, self.plan, self._dialog.zone.cells, theme().colour("accent", 0.2))
        draw_forces(painter, self.camera, self._dialog.with_units(), Look(theme()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.put_cursor(self.keyed_cell or self._dialog.zone.cells.middle)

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
        self.buy_button = button("Buy  +", self._buy, tip="Add one, wherever the zone has room")
        self.sell_button = button("Sell  −", self._sell, tip="Take off the latest one of this design")
        for key, each in (("+", self.buy_button), ("=", self.buy_button), ("-", self.sell_button)):
            QShortcut(QKeySequence(key), self).activated.connect(each.click)
        self.list.itemDoubleClicked.connect(self.buy_button.click)
        self._papers = Dossier.of_designs(self._designs, known.tables, known.scenario.rules)
        self.sheet = SheetView(weapon_names(known.tables)) if known.boxed else CardView(self)
        self.sheet.setFixedWidth(320)
        self.list.currentRowChanged.connect(self._show_design)
        self.suggest_button = button("&Suggest", lambda: self._set(buy(known, side, Random())))
        self.map = _DeploymentMap(self)
        choices = holder(
            column(
                self.left,
                self.list,
                row(self.buy_button, self.sell_button),
                self.facing,
                self.level,
                row(self.suggest_button, button("C&lear", lambda: self._set(()))),
            )
        )
        choices.setFixedWidth(240)
        self.level.setVisible(has_altitude(known.scenario))
        self.fields.addRow(label(f"{side}: buy and deploy", "title"))
        self.fields.addRow(
            label(
                "Choose a design, then press + or click in the lit zone to place one. Click a unit to sell it.\n"
                "Or Tab to the map, where the arrows point and Enter places or sells. Ctrl+Enter deploys.",
                "muted",
            )
        )
        self.fields.addRow(row(choices, self.map, self.sheet, spacing=12))
        self._set(())
        self.setMinimumWidth(self.minimumSizeHint().width())
        bind(self, "Ctrl+Return", self.accept)
        self.list.setFocus()

    @property
    def _design(self) -> AnyDesign:
        return self._designs[self.list.currentRow()]

    def _show_design(self) -> None:
        design, side = self._design, self.known.scenario.colour_index(self._side.name)
        unit = next(each for each in self._papers.units if each.design.id == design.id)
        if isinstance(self.sheet, CardView):
            self.sheet.show_card(unit.card, side)
        elif unit.sheet:
            self.sheet.show_sheet(unit.sheet, side)
        left = self._side.budget - cost(self.known, self.units)
        allow(self.buy_button, f"It costs {design.points}, with {left} left." * (design.points > left))
        allow(self.sell_button, None if any(each.design == design.id for each in self.units) else "None is bought.")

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
        self._place(plan.spot_at((point.x(), point.y()), self.level.value()))

    def _buy(self) -> None:
        """Where the computer would put it, had it only this to buy."""
        setup, design = self.with_units(), self._design
        index = setup.scenario.side_index(self._side.name)
        scenario = editing.with_side(setup.scenario, index, budget=max(1, design.points), may_buy=(design.id,))
        try:
            spot = buy(replace(setup, scenario=scenario), self._side.name, Random(0))[0].at
        except Refusal as refusal:
            self.show_problem(str(refusal))
        else:
            self._place(spot._replace(level=self.level.value()))

    def _sell(self) -> None:
        latest = next((unit for unit in reversed(self.units) if unit.design == self._design.id), None)
        self._set(tuple(unit for unit in self.units if unit is not latest))

    def _place(self, spot: Spot) -> None:
        unit = editing.new_unit(self.with_units().scenario, self._design, spot)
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
        for place, design in enumerate(self._designs):
            bought = sum(unit.design == design.id for unit in units)
            self.list.item(place).setText(f"{bought} × " * bool(bought) + f"{design.name} ({design.points})")
        self._show_design()
        self.show_problem("")
        self.map.update()
