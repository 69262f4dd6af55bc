"""The properties of all that is selected. A change goes to every selected thing that has the property."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, get_args

from desktop.rules.impulse.weapons import weapon_names
from desktop.scenario import editing
from desktop.scenario.editing import Thing
from desktop.scenario.maps import Area, AreaKind, Celestial, Label, Mine
from desktop.scenario.scenario import Placement, Readiness
from desktop.scenario.validation import MOST_TURNS
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.hexes import FACINGS
from desktop.space.sight import LARGEST_RADIUS, BodyKind
from ship_sheets.design import Design
from ship_sheets.sheet import Damage, Sheet
from ship_sheets.systems import System
from ui.editor.document import Document
from ui.editor.fields import Fields, Options, Read, Write, common
from ui.form_dialog import FormDialog
from ui.sheets.sheet_view import DamageSheet
from ui.widgets import button, holder, label, row

_LEVELS, _POSITIONS = (-HIGHEST_LEVEL, HIGHEST_LEVEL), (-999, 999)
_STANDING = (Placement, Celestial, Mine, Label)


def _words(values: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(value.capitalize(), value) for value in values]


class PropertiesPanel(Fields):
    def __init__(self, document: Document, route_wanted: Callable[[], object]) -> None:
        super().__init__()
        self._document = document
        self.note(self._heading, "heading")
        self.text("Name", *self._bind("name", Placement, Celestial, Area))
        self.text("Text", *self._bind("text", Label))
        self._show_for(Placement)
        self.choice(
            "Side", self._side, self._set_side, lambda: [(s.name, n) for n, s in enumerate(document.scenario.sides)]
        )
        self.choice(
            "Design",
            self._bind("design", Placement)[0],
            self._set_design,
            lambda: [(d.name, d.id) for d in document.designs.values()],
        )
        self.when = self._small_craft
        self.choice(
            "Starts aboard", lambda: common(unit.aboard for unit in self._small_craft()), self._embark, self._carriers
        )
        self.choice("Body", *self._bind("kind", Celestial), _words(get_args(BodyKind)))
        read, write = self._bind("giant_radius", Celestial)
        self.when = lambda: any(body.kind == "gas giant" for body in self._chosen(Celestial))
        self.number("Radius", read, lambda value: write(Fraction(str(value))), (0.5, LARGEST_RADIUS), decimals=1)
        self.choice("Size", *self._bind("size", Mine), _words(("small", "large")))
        self.choice("Kind", *self._bind("kind", Area), _words(get_args(AreaKind)))
        self.number("From level", *self._bind("low", Area), _LEVELS)
        self.number("To level", *self._bind("high", Area), _LEVELS)
        for kind, names, decimals in (("hex", ("Column", "Row"), 0), ("free", ("Across", "Down"), 2)):
            for name, axis in zip(names, "xy", strict=True):
                self.number(name, *self._bind_spot(axis, kind), _POSITIONS, decimals)
        self.number("Level", *self._bind_spot("level"), _LEVELS)
        self.choice(
            "Facing", *self._bind("heading", Placement, on="hex"), [(name, 60 * n) for n, name in enumerate(FACINGS)]
        )
        self.number("Heading", *self._bind("heading", Placement, on="free"), (0, 359.9), decimals=1)
        self.number("Angle", *self._bind("heading", Label), (0, 359.9), decimals=1)
        self.number("Last speed", *self._bind("speed", Placement), (0, 31))
        self.choice("Weapons", *self._bind("readiness", Placement), _words(get_args(Readiness)))
        self.number("Arrives on turn", *self._bind("arrives", Placement), (1, MOST_TURNS))
        self.damage_button = button("", self._edit_damage, "compact", "Cross boxes off before the battle")
        self.add("Damage", self.damage_button, self._describe_damage)
        route = button("", route_wanted, "compact", "Click waypoints on the map (W)")
        clear = button("Clear", lambda: self._set("Route", Placement, waypoints=()), "compact")
        self.add(
            "Route",
            holder(row(route, clear)),
            lambda: route.setText(f"{max(len(u.waypoints) for u in self._chosen(Placement))} waypoints…"),
        )
        document.view_changed.connect(self._refresh_unless_dragging)
        document.changed.connect(self.refresh)
        self.refresh()

    def _refresh_unless_dragging(self) -> None:
        if self._document.preview is None:
            self.refresh()

    def _chosen(self, *kinds: type) -> list[Any]:
        return [thing for thing in self._document.selected if isinstance(thing, kinds)]

    def _show_for(self, *kinds: type, on: str = "") -> None:
        self.when = lambda: self._chosen(*kinds) and on in ("", self._document.scenario.map.kind)

    def _bind(self, field: str, *kinds: type, on: str = "") -> tuple[Read, Write]:
        """A reader and a writer for one field. The next row shows while a thing of these kinds is selected."""
        self._show_for(*kinds, on=on)
        return (
            lambda: common(getattr(thing, field) for thing in self._chosen(*kinds)),
            lambda value: self._set(f"Set {field.replace('_', ' ')}", *kinds, **{field: value}),
        )

    def _bind_spot(self, axis: str, on: str = "") -> tuple[Read, Write]:
        def write(value: Any) -> None:
            self._put("Move", (replace(t, at=t.at._replace(**{axis: value})) for t in self._chosen(*_STANDING)), axis)

        self._show_for(*_STANDING, on=on)
        return lambda: common(getattr(thing.at, axis) for thing in self._chosen(*_STANDING)), write

    def _set(self, text: str, *kinds: type, **changes: Any) -> None:
        self._put(text, (replace(thing, **changes) for thing in self._chosen(*kinds)), *changes)

    def _put(self, text: str, things: Iterator[Thing], *fields: str) -> None:
        self._document.put(text, things, run=(fields, list(self._document.selection)))

    def _heading(self) -> str:
        chosen = self._document.selected
        if not chosen:
            return "Select something on the map to edit it."
        return editing.title(chosen[0]) if len(chosen) == 1 else f"{len(chosen)} things"

    def _side(self) -> Any:
        sides = editing.sides_of(self._document.scenario)
        return common(sides[unit.id] for unit in self._chosen(Placement))

    def _set_side(self, side: int) -> None:
        self._document.put("Set side", [], {unit.id: side for unit in self._chosen(Placement)})

    def _set_design(self, design_id: str) -> None:
        design = self._document.designs[design_id]
        boxed = design if isinstance(design, Design) else None
        units = {
            u.id: replace(
                u,
                design=design_id,
                damage=Damage(),
                speed=min(u.speed, boxed.top_speed) if boxed else editing.usual_speed(design),
                aboard=u.aboard if boxed and boxed.small_craft else None,
            )
            for u in self._chosen(Placement)
            if u.design != design_id
        }
        every = [units.get(unit.id, unit) for _, unit in self._document.scenario.placements()]
        put_out = [
            replace(u, aboard=None) for u in every if u.aboard in units and not (boxed and boxed.count(System.SHUTTLE))
        ]
        self._put("Set design", iter((*units.values(), *put_out)), "design")

    def _small_craft(self) -> list[Placement]:
        designs = self._document.setup().boxed
        return [
            unit
            for unit in self._chosen(Placement)
            if unit.aboard or (unit.design in designs and designs[unit.design].small_craft)
        ]

    def _carriers(self) -> Options:
        """The units with bays on the side that all the chosen craft are on."""
        scenario, designs = self._document.scenario, self._document.setup().boxed
        owners = editing.sides_of(scenario)
        sides = {owners[unit.id] for unit in self._small_craft()}
        units = scenario.sides[sides.pop()].units if len(sides) == 1 else ()
        carriers = (unit for unit in units if unit.design in designs and designs[unit.design].count(System.SHUTTLE))
        return [("Nothing: on the map", None), *((unit.name, unit.id) for unit in carriers)]

    def _embark(self, carrier: str | None) -> None:
        self._document.put("Set starts aboard", [replace(unit, aboard=carrier) for unit in self._small_craft()])

    def _describe_damage(self) -> None:
        damage = self._chosen(Placement)[0].damage
        boxes = sum(damage.boxes.values()) + len(damage.weapons) + sum(damage.shields)
        self.damage_button.setText(f"{boxes} boxes…" if boxes else "None…")

    def _edit_damage(self) -> None:
        document, units = self._document, self._chosen(Placement)
        design = document.setup().boxed.get(units[0].design)
        if design is None or any(unit.design != design.id for unit in units):
            document.refuse("Damage is set for units of one design at a time.")
            return
        view = DamageSheet(weapon_names(document.library.tables("impulse") | dict(document.setup().tables)))
        try:
            view.show_sheet(Sheet(design, units[0].damage))
        except ValueError:
            view.show_sheet(Sheet(design))

        def keep() -> None:
            assert view.sheet is not None
            document.put("Set damage", [replace(unit, damage=view.sheet.damage) for unit in units])

        dialog = FormDialog(self, "Prior damage", "Keep", keep)
        dialog.fields.addRow(label(DamageSheet.HINT, "muted"))
        dialog.fields.addRow(view)
        dialog.open()
