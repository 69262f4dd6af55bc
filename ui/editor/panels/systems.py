"""The properties of the selected star systems."""

from dataclasses import replace
from functools import partial
from math import dist
from typing import Any

from desktop.play import sector_editing
from desktop.scenario import sectors
from desktop.scenario.maps import FLAVOURS, MOST_HOMES, MOST_INCOME, Label
from desktop.space.cells import LARGEST_MAP
from ui.editor.document import Document
from ui.editor.fields import Fields, Options, Read, Write, common


class SystemsPanel(Fields):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.note(self._heading, "heading")
        self.when = self._alone
        self.text("Name", *self._bind("name"))
        self.when = lambda: document.selected_systems
        self.number("Income", *self._bind("income"), (0, MOST_INCOME))
        self.choice("Terrain", *self._bind("terrain"), [(flavour.capitalize(), flavour) for flavour in FLAVOURS])
        self.flag(
            "Shipyard", lambda: all(each.shipyard for each in document.selected_systems), self._bind("shipyard")[1]
        )
        self.when = self._alone
        self.choice(
            "Home of", *self._bind("home"), [("Nobody", None), *((f"Faction {n}", n) for n in range(1, MOST_HOMES + 1))]
        )
        for name, axis in (("Across", "x"), ("Down", "y")):
            self.number(name, partial(self._along, axis), partial(self._move, axis), (-LARGEST_MAP, 2 * LARGEST_MAP), 2)
        self.ticks("Lanes to", self._neighbours, self._join, self._others, 6)
        self.when = lambda: (
            len(document.selected) == 1 == len(document.selection) and isinstance(document.selected[0], Label)
        )
        self.text(
            "Text",
            lambda: self._label.text,
            lambda text: document.put("Set text", [replace(self._label, text=text)], run=self._label.id),
        )
        document.view_changed.connect(lambda: None if document.preview else self.refresh())
        document.changed.connect(self.refresh)
        self.refresh()

    @property
    def _label(self) -> Label:
        (label,) = self._document.selected
        assert isinstance(label, Label)
        return label

    def _alone(self) -> bool:
        return len(self._document.selected_systems) == 1

    def _heading(self) -> str:
        chosen = self._document.selected_systems
        if not chosen:
            return "Label" if self._document.selection else "Select a system to edit it."
        return f"{len(chosen)} systems, paying {sum(each.income for each in chosen)}" if chosen[1:] else "Star system"

    def _bind(self, field: str) -> tuple[Read, Write]:
        return lambda: common(getattr(each, field) for each in self._document.selected_systems), partial(
            self._set, field
        )

    def _set(self, field: str, value: Any) -> None:
        document = self._document
        changed = (replace(system, **{field: value}) for system in document.selected_systems)
        document.edit(
            "Move" if field == "at" else f"Set {field}",
            lambda: sector_editing.with_systems(document.scenario, *changed),
            (field, list(document.selection)),
        )

    def _along(self, axis: str) -> Any:
        return getattr(self._document.selected_systems[0].at, axis)

    def _move(self, axis: str, value: Any) -> None:
        self._set("at", self._document.selected_systems[0].at._replace(**{axis: value}))

    def _neighbours(self) -> tuple[str, ...]:
        return sectors.neighbours(self._document.scenario.map)[self._document.selected_systems[0].id]

    def _others(self) -> Options:
        """The nearest first."""
        chosen = self._document.selected_systems[0]
        others = (each for each in self._document.systems.values() if each is not chosen)
        return [(each.name, each.id) for each in sorted(others, key=lambda each: dist(each.at, chosen.at))]

    def _join(self, wanted: tuple[str, ...]) -> None:
        document = self._document
        plan, chosen = document.scenario.map, document.selected_systems[0].id
        for other in set(wanted) ^ set(self._neighbours()):
            plan = (sectors.with_lane if other in wanted else sectors.without_lane)(plan, chosen, other)
        document.edit("Change the lanes", replace(document.scenario, map=plan))
