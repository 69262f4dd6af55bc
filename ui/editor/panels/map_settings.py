"""The map itself: which one it is, its size and grid, its background and the generator."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import randrange
from typing import Any, get_args

from PySide6.QtWidgets import QFileDialog, QSpinBox

from desktop.battle.rule_set import rule_set
from desktop.errors import Refusal
from desktop.exchange.images import Picture, read_picture
from desktop.play import drafts
from desktop.play.plan_editing import homes_in
from desktop.scenario import editing
from desktop.scenario.generator import Recipe, generate
from desktop.scenario.maps import FARTHEST, Background, Map
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.cells import LARGEST_MAP
from desktop.space.grid import Numbering
from ui.editor.document import Document
from ui.editor.fields import Fields, Options, Read, Write
from ui.editor.panels.sector_recipe import GenerateSectorDialog
from ui.form_dialog import FormDialog
from ui.tasks import Tasks
from ui.widgets import allow, button, holder, label, row

PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.webp);;All files (*)"


class MapPanel(Fields):
    def __init__(self, document: Document, tasks: Tasks) -> None:
        super().__init__()
        self._document, self._tasks = document, tasks
        self._list_maps()
        if not document.map_only:
            self.choice("Map", lambda: self.plan.id, self._use_map, self._playable_maps)
        self.when = self._other_users
        self.note(lambda: f"Changes here also reach {', '.join(self._other_users())}.")
        if not document.map_only:
            self.add("Own copy", button("Use a copy of this map", self._use_copy), titled=False)
        self.when = lambda: True
        self.text("Name", *self._bind("name"))
        for kind, names in (
            ("hex", ("Columns", "Rows", "Hex on paper, mm")),
            ("free", ("Width", "Height", "Unit on paper, mm")),
        ):
            self.when = self._is(kind)
            self.number(names[0], *self._bind("columns"), (1, LARGEST_MAP))
            self.number(names[1], *self._bind("rows"), (1, LARGEST_MAP))
            self.number(names[2], *self._bind("millimetres"), (1, 200), decimals=2)
        self.when = self._is("hex")
        self.choice("Hexes", *self._bind("shape", "grid"), [("Flat top", "flat"), ("Pointy top", "pointy")])
        self.choice("Stagger", *self._bind("stagger", "grid"), [("Odd", "odd"), ("Even", "even")])
        self.choice(
            "Numbering", *self._bind("numbering", "grid"), [(name.capitalize(), name) for name in get_args(Numbering)]
        )
        self.when = lambda: self.plan.kind == "free" and not self.plan.is_deck
        self.text("Unit", *self._bind("unit"))
        self.when = lambda: self.plan.is_deck
        self.note(lambda: "A deck plan is in metres and has one level, with no planets, mines, terrain or routes.")
        self.when = self._is("free")
        spacing = self._bind("grid_spacing")[1]
        self.number(
            "Grid spacing",
            lambda: self.plan.grid_spacing or None,
            lambda value: spacing(value or 0),
            (0.25, LARGEST_MAP),
            2,
            "No grid",
        )
        self.flag("Snap to the grid", *self._bind("snap"))
        self.when = lambda: True
        if document.is_sector:
            self.add("Generate", button("Generate a sector…", self._ask_for_sector), titled=False)
        else:
            self.flag("Floating: the map has no edges", *self._bind("floating"))
            self.when = lambda: not self.plan.is_deck
            self.add("Generate", button("Generate a starting map…", self._ask_for_recipe), titled=False)
            self.when = lambda: True
        self._remove = button("Remove", lambda: self._change("Remove the background", background=None), "compact")
        choose = button("Choose…", self._ask_for_picture, "compact")
        self.add(
            "Background",
            holder(row(choose, self._remove)),
            lambda: allow(self._remove, None if self.plan.background else "There is none."),
        )
        self.when = lambda: self.plan.background
        read, write = self._bind("opacity", "background")
        self.number("Opacity, %", lambda: round(100 * read()), lambda percent: write(percent / 100), (0, 100))
        for name, field, least in (
            ("Left", "x", -FARTHEST),
            ("Top", "y", -FARTHEST),
            ("Across", "width", 0.1),
            ("Down", "height", 0.1),
        ):
            self.number(name, *self._bind(field, "background"), (least, FARTHEST), decimals=2)
        document.changed.connect(self.refresh)
        self.refresh()

    @property
    def plan(self) -> Map:
        return self._document.scenario.map

    def _is(self, kind: str) -> Callable[[], bool]:
        return lambda: self.plan.kind == kind

    def _change(self, text: str, run: object = None, **changes: Any) -> None:
        self._document.edit(text, lambda: editing.with_map(self._document.scenario, **changes), run)

    def _bind(self, field: str, part: str = "") -> tuple[Read, Write]:
        def write(value: Any) -> None:
            changes = {part: replace(getattr(self.plan, part), **{field: value})} if part else {field: value}
            self._change(f"Set the map's {field.replace('_', ' ')}", ("map", field), **changes)

        return lambda: getattr(getattr(self.plan, part) if part else self.plan, field), write

    def _list_maps(self) -> None:
        maps = self._document.library.documents.maps()
        self._listed_for = rules = self._document.scenario.rules
        self._library_maps = [(p.name, p.id, p.kind) for p in maps if not p.systems and drafts.suits(p, rules)]

    def _playable_maps(self) -> Options:
        if self._listed_for != self._document.scenario.rules:
            self._list_maps()
        kinds = rule_set(self._document.scenario.rules).map_kinds
        names = {map_id: name for name, map_id, kind in self._library_maps if kind in kinds} | {
            self.plan.id: self.plan.name
        }
        return [(name, map_id) for map_id, name in names.items()]

    def _other_users(self) -> list[str]:
        if self._document.in_campaign:
            return []
        return self._document.library.documents.scenarios_on(self.plan.id, besides=self._document.scenario.id)

    def _use_map(self, map_id: str) -> None:
        document, old = self._document, self.plan
        if map_id != old.id and document.edit(
            "Use another map", lambda: replace(document.scenario, map=drafts.editable_map(document.library, map_id))
        ):
            self._list_maps()
            self.refresh()

    def _use_copy(self) -> None:
        document = self._document
        document.edit(
            "Use a copy of the map",
            replace(document.scenario, map=drafts.own_copy(document.library, self.plan, document.scenario.id)),
        )

    def _ask_for_picture(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose a background", "", PICTURES)[0]:
            self.load_background(Path(name))

    def load_background(self, path: Path) -> None:
        def show(picture: Picture) -> None:
            # As large as fits the map without being squashed.
            (width, height), ratio = self.plan.size, picture.width / picture.height
            across = round(min(width, height * ratio), 2)
            down = round(across / ratio, 2)
            corner = round((width - across) / 2, 2), round((height - down) / 2, 2)
            self._change(
                "Set the background", background=Background(picture.base64, *corner, max(across, 0.1), max(down, 0.1))
            )

        self._tasks.run(lambda: read_picture(path), show, self._document.refuse)

    def _ask_for_sector(self) -> None:
        def use(made: Map) -> None:
            self._change(
                "Generate the sector", columns=made.columns, rows=made.rows, systems=made.systems, lanes=made.lanes
            )

        GenerateSectorDialog(self, homes_in(self.plan), use).open()

    def _ask_for_recipe(self) -> None:
        usual, most = (
            Recipe(randrange(10_000)),
            {"seed": 999_999, "bodies": 30, "asteroids": 60, "nebula": 60, "mines": 200, "levels": HIGHEST_LEVEL},
        )
        words = (
            "&Seed",
            "&Planets and moons",
            "&Asteroids, % of the map",
            "&Nebula, % of the map",
            "&Mines",
            "&Levels either side of 0",
        )
        spins = {field: QSpinBox(maximum=top, value=getattr(usual, field)) for field, top in most.items()}

        def make() -> None:
            if locked := self._document.layers.locked:
                raise Refusal(f"Level {min(locked, key=abs):+} is locked, and this would replace what is on it.")
            recipe = Recipe(**{field: spin.value() for field, spin in spins.items()})
            self._document.edit("Generate the map", replace(self._document.scenario, map=generate(self.plan, recipe)))

        dialog = FormDialog(self, "Generate a starting map", "Generate", make)
        dialog.fields.addRow(
            label(
                "This replaces the terrain, zones and labels, and can be undone. A seed always gives the same map.",
                "muted",
            )
        )
        for text, spin in zip(words, spins.values(), strict=True):
            dialog.fields.addRow(text, spin)
        dialog.open()
