"""The move in hand, as buttons and boxes: speed level, distance, turn, climb and overshoot."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from desktop.rules.dogfight import modifiers, movement
from ui.combat.dogfight import words
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.draft import Draft
from ui.widgets import allow, button, column, holder, label, named, row, tooltip


class HelmPanel(QWidget):
    def __init__(self, bridge: Bridge, parent: QWidget) -> None:
        super().__init__(parent)
        self._bridge, book = bridge, bridge.book
        self._loading = False
        self._loaded: Draft | None = None
        self.speeds = [button("", partial(self._edit, Draft.set_speed, n), "compact") for n in range(len(book.levels))]
        for each, level in zip(self.speeds, book.levels, strict=True):
            each.setCheckable(True)
            each.setAccessibleName(level.name)
            each.setMinimumWidth(40)
        self.distance = self._box("Distance", Draft.set_distance, "Up and Down, on the map")
        self.angle = self._box("Turn", Draft.set_angle, "Degrees to the right; negative for left (Left and Right)")
        self.radius = self._box("Radius", Draft.set_radius, "A wider turn is easier, and longer (Q and E)")
        self.climb = self._box("Climb", Draft.set_climb, "Levels; negative for a dive (Page Up and Page Down)")
        self.swing = self._box("Swing", Draft.set_overshoot, "Degrees of facing to the right, after an overshoot")
        self.angle.setRange(-book.angles[-1], book.angles[-1])
        self.angle.setSingleStep(5)
        self.radius.setRange(0, max(book.chart))
        self.swing.setRange(-movement.OVERSHOOT_FACING, movement.OVERSHOOT_FACING)
        self.swing.setSingleStep(5)
        for each_box in (self.angle, self.swing):
            each_box.setSuffix("°")
        self.overshoot = QCheckBox("Overshoot, then swing", self)
        self.overshoot.setProperty("tip", "Brake by two levels, so that pursuers fly past. Failure is a spin (O)")
        self.overshoot.clicked.connect(lambda on: self._edit(Draft.set_overshoot, 0 if on else None))
        self._braking = holder(row(self.overshoot, self.swing))
        boxes = QGridLayout()
        boxes.setSpacing(3)
        for index, box in enumerate((self.distance, self.angle, self.radius, self.climb)[: 3 + book.altitude]):
            boxes.addWidget(label(box.accessibleName(), "muted", wrap=False), 0, index)
            boxes.addWidget(box, 1, index)
        self.climb.setVisible(book.altitude)
        self.chance, self.working = label(role="heading", wrap=False), label(role="muted")
        # A fixed height, so that what lies beneath does not jump during a drag.
        self.working.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self.working.setAlignment(Qt.AlignmentFlag.AlignTop)
        speeds = row(*self.speeds, spacing=2)
        self.setLayout(column(speeds, boxes, self._braking, self.chance, self.working, spacing=3))

    def _box(self, name: str, change: Callable[[Draft, int], None], tip: str) -> QSpinBox:
        box = named(QSpinBox(self), name)
        box.setKeyboardTracking(False)
        box.setProperty("tip", tip)
        allow(box, None)
        box.valueChanged.connect(partial(self._edit, change))
        return box

    def _edit(self, change: Callable[..., None], value: int | None) -> None:
        if not self._loading and (draft := self._bridge.draft):
            change(draft, value)
            self._bridge.intend("fly")

    def show_draft(self, draft: Draft) -> None:
        move, ship, flight = draft.move, draft.ship, draft.forecast.flight
        if draft is not self._loaded:
            self._loaded = draft
            self._show_ship(draft)
        self._loading = True
        for speed, each in enumerate(self.speeds):
            each.setChecked(speed == move.speed)
        self.distance.setRange(draft.distances[0], draft.distances[-1])
        self.climb.setRange(draft.climbs[0], draft.climbs[-1])
        path, boxes = move.path, (self.distance, self.angle, self.radius, self.climb, self.swing)
        for box, value in zip(boxes, (path.distance, path.angle, path.radius, path.climb, move.overshoot), strict=True):
            box.setValue(value or 0)
        self.overshoot.setChecked(move.overshoot is not None)
        self._loading = False
        allow(self.radius, None if path.angle else "A straight move has no radius.")
        allow(self.swing, "Only an overshoot ends in a swing." if move.overshoot is None else None)
        self.chance.setText("Not allowed" if flight.refusal else words.verdict(flight))
        lines = [words.difficulty_text(flight)]
        if flight.refusal:
            lines.append(flight.refusal)
        elif flight.free:
            lines.append("It takes no action.")
        else:
            lines.append(f"Roll {words.terms_text(modifiers.piloting_terms(ship))}")
            lines += [f"Risks: {words.risks(flight)}"] * (flight.chance < 1)
        self.working.setText("\n".join(lines))
        self.working.setToolTip(tooltip(self.working.text()))

    def _show_ship(self, draft: Draft) -> None:
        book, ship = draft.book, draft.ship
        for speed, each in enumerate(self.speeds):
            parts = movement.speed_parts(book, ship.speed, speed)
            name = words.short_level(book, speed).removeprefix("full ").capitalize()
            each.setText(f"{name}\n{'• ' * (speed == ship.speed)}{words.span(movement.distances(book, ship, speed))}")
            now = " It is at this level now." * (speed == ship.speed)
            each.setProperty("tip", f"Difficulty {words.parts_text(parts)}.{now} (W and S, on the map)")
            allow(each, draft.speed_refusal(speed))
        self._braking.setVisible(ship.craft.braking_flaps)
        allow(self.overshoot, draft.overshoot_refusal())
