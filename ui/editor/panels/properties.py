"""The properties of all that is selected. A change goes to every selected thing that has the property."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, get_args

from desktop.scenario import editing
from desktop.scenario.deck_things import Cover, Door, Vehicle
from desktop.scenario.editing import Thing
from desktop.scenario.maps import Area, AreaKind, Celestial, Label, Mine
from desktop.scenario.rule_facts import TURN_WORDS
from desktop.scenario.scenario import Band, Placement, Readiness
from desktop.scenario.validation import MOST_TURNS
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.hexes import FACINGS
from desktop.space.sight import LARGEST_RADIUS, BodyKind
from ship_sheets.any_design import AnyDesign
from ship_sheets.craft import Character, Craft
from ship_sheets.design import Design
from ship_sheets.sheet import Damage
from ship_sheets.systems import System
from ui.editor.crew_dialog import CrewDialog
from ui.editor.document import Document
from ui.editor.fields import Fields, Options, Read, Write, common
from ui.editor.panels.deck_rows import add_deck_rows, add_trooper_rows
from ui.editor.prior_damage import ask_for_damage, damage_summary
from ui.widgets import button, holder, row

_LEVELS, _POSITIONS = (-HIGHEST_LEVEL, HIGHEST_LEVEL), (-999, 999)
_SPEED_LEVELS = [(name, n) for n, name in enumerate(("Full stop", "Cautious", "Cruising", "High", "All-out"))]
_STANDING = (Placement, Celestial, Mine, Label, Door, Cover, Vehicle)


def _words(values: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(value.capitalize(), value) for value in values]


class PropertiesPanel(Fields):
    def __init__(self, document: Document, route_wanted: Callable[[], object]) -> None:
        super().__init__()
        self._document = document
        self.note(self._heading, "heading")
        self.text("Name", *self._bind("name", Placement, Celestial, Area, Door, Cover, Vehicle))
        self.text("Text", *self._bind("text", Label))
        self._show_for(Placement)
        self.choice(
            "Side", self._side, self._set_side, lambda: [(s.name, n) for n, s in enumerate(document.scenario.sides)]
        )
        self.choice(
            "Design",
            self._bind("design", Placement)[0],
            self._set_design,
            lambda: [(d.name, d.id) for d in document.on_offer()],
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
        self.number("From level", *self._bind("low", Area, on="space"), _LEVELS)
        self.number("To level", *self._bind("high", Area, on="space"), _LEVELS)
        for kind, names, decimals in (("hex", ("Column", "Row"), 0), ("free", ("Across", "Down"), 2)):
            for name, axis in zip(names, "xy", strict=True):
                self.number(name, *self._bind_spot(axis, kind), _POSITIONS, decimals)
        self.number("Level", *self._bind_spot("level", "space"), _LEVELS)
        self.choice(
            "Facing", *self._bind("heading", Placement, on="hex"), [(name, 60 * n) for n, name in enumerate(FACINGS)]
        )
        self.number("Heading", *self._bind("heading", Placement, on="free"), (0, 359.9), decimals=1)
        self.number("Angle", *self._bind("heading", Label), (0, 359.9), decimals=1)
        add_deck_rows(self, document, self._bind)
        self.number("Last speed", *self._bind("speed", Placement, under="impulse"), (0, 31))
        self.choice("Weapons", *self._bind("readiness", Placement, under="impulse"), _words(get_args(Readiness)))
        self.choice("Speed", *self._bind("speed", Placement, under="dogfight"), _SPEED_LEVELS)
        self.choice("Starts against", *self._bind("against", Placement, under="chase"), self._enemies)
        self.choice("Range", self._bind("range", Placement, under="chase")[0], self._set_range, _words(get_args(Band)))
        for turn in TURN_WORDS:
            read, write = self._bind("arrives", Placement)
            self.when = partial(lambda word: self._chosen(Placement) and document.facts.turn == word, turn)
            self.number(f"Arrives on {turn}", read, write, (1, MOST_TURNS))
        self.when = lambda: self._chosen(Placement) and document.facts.moves_by
        self.crew_button = button("", self._edit_crew, "compact", "Who is aboard, and their skills")
        self.add("Crew", self.crew_button, self._describe_crew)
        add_trooper_rows(self, self._bind)
        self._show_for(Placement)
        self.damage_button = button("", self._edit_damage, "compact", "Set the damage that it starts with")
        self.add("Damage", self.damage_button, self._describe_damage)
        self.when = lambda: self._chosen(Placement) and document.facts.map_kind and not document.scenario.map.is_deck
        route = button("", route_wanted, "compact", "Click waypoints on the map (W)")
        clear = button("Clear", lambda: self._set("Route", Placement, waypoints=()), "compact")
        self.add(
            "Route",
            holder(row(route, clear)),
            lambda: route.setText(f"{max(len(u.waypoints) for u in self._chosen(Placement))} waypoints…"),
        )
        document.view_changed.connect(self._refresh_unless_dragging)
        document.changed.connect(self.refresh)
        document.listed_changed.connect(self.refresh)
        self.refresh()

    def _refresh_unless_dragging(self) -> None:
        if self._document.preview is None:
            self.refresh()

    def _chosen(self, *kinds: type) -> list[Any]:
        return [thing for thing in self._document.selected if isinstance(thing, kinds)]

    def _show_for(self, *kinds: type, on: str = "", under: str = "") -> None:
        """`on` is a kind of map, or “space” for any but a deck; `under` is a rule set."""

        def when() -> bool:
            scenario, has_map = self._document.scenario, self._document.facts.map_kind
            on_the_map = not on or (has_map and on in (scenario.map.kind, "deck" if scenario.map.is_deck else "space"))
            return bool(self._chosen(*kinds) and on_the_map and under in ("", scenario.rules))

        self.when = when

    def _bind(self, field: str, *kinds: type, on: str = "", under: str = "") -> tuple[Read, Write]:
        """A reader and a writer for one field. The next row shows while a thing of these kinds is selected."""
        self._show_for(*kinds, on=on, under=under)
        return (
            lambda: common(getattr(thing, field) for thing in self._chosen(*kinds)),
            lambda value: self._set(f"Set {field.replace('_', ' ')}", *kinds, **{field: value}),
        )

    def _bind_spot(self, axis: str, on: str) -> tuple[Read, Write]:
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
            return f"Select {'something on the map' if self._document.facts.map_kind else 'a unit'} to edit it."
        return editing.title(chosen[0]) if len(chosen) == 1 else f"{len(chosen)} things"

    def _side(self) -> Any:
        sides = editing.sides_of(self._document.scenario)
        return common(sides[unit.id] for unit in self._chosen(Placement))

    def _set_side(self, side: int) -> None:
        self._document.put("Set side", [], {unit.id: side for unit in self._chosen(Placement)})

    def _set_design(self, design_id: str) -> None:
        if (design := self._document.design(design_id)) is None:
            self._document.refuse("That design is no longer in the library.")
            return
        boxed = design if isinstance(design, Design) else None
        units = {
            u.id: replace(
                u,
                design=design_id,
                damage=Damage(),
                condition=None,
                crew=(),
                power_damage=None,
                injuries=None,
                speed=min(u.speed, boxed.top_speed) if boxed else min(u.speed, len(_SPEED_LEVELS) - 1),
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

    def _enemies(self) -> Options:
        """The enemies of all the chosen units."""
        scenario, owners = self._document.scenario, editing.sides_of(self._document.scenario)
        teams = {scenario.sides[owners[unit.id]].team for unit in self._chosen(Placement)}
        return [("Any enemy", None), *((u.name, u.id) for side, u in scenario.placements() if side.team not in teams)]

    def _set_range(self, band: Band) -> None:
        """Two units that name each other share one range."""
        pairs = {(unit.against, unit.id) for unit in self._chosen(Placement)}
        facing = [unit for _, unit in self._document.scenario.placements() if (unit.id, unit.against) in pairs]
        self._document.put("Set range", [replace(unit, range=band) for unit in (*self._chosen(Placement), *facing)])

    def _one_design(self, what: str) -> AnyDesign | None:
        units = self._chosen(Placement)
        design = self._document.design(units[0].design)
        if design is None or any(unit.design != design.id for unit in units):
            self._document.refuse(f"{what} is set for units of one design at a time.")
            return None
        return design

    def _describe_crew(self) -> None:
        crew = self._chosen(Placement)[0].crew
        self.crew_button.setText(f"{len(crew)} of its own…" if crew else "The design's…")

    def _edit_crew(self) -> None:
        document, units = self._document, self._chosen(Placement)

        def keep(crew: tuple[Character, ...]) -> None:
            document.put("Set crew", [replace(unit, crew=crew) for unit in units])

        if isinstance(craft := self._one_design("The crew"), Craft):
            CrewDialog(self, craft, units[0].crew, document.facts.moves_by == "space", keep).open()

    def _describe_damage(self) -> None:
        self.damage_button.setText(f"{damage_summary(self._chosen(Placement)[0])}…")

    def _edit_damage(self) -> None:
        if design := self._one_design("Damage"):
            ask_for_damage(self, self._document, design, self._chosen(Placement))
