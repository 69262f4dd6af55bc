"""The craft's weapons and its crew: each a list, with a form for the one selected."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QListWidget, QMenu, QPushButton, QWidget

from ship_sheets import craft_refit as refit
from ship_sheets.craft import MOST_GUNS, Character, Craft, FireArc, Seat, Weapon, WeaponType
from ship_sheets.craft_templates import WEAPONS
from ui.editor.fields import Read, Write
from ui.shipyard.craft.arc_picker import ArcPicker
from ui.shipyard.craft.document import CraftDocument
from ui.shipyard.craft.fields import Change, CraftFields
from ui.shipyard.craft.panels import SCALES
from ui.widgets import action, allow, button, column, named, row

_LONGEST_NAME = 100


class _ListPanel(QWidget):
    def __init__(self, document: CraftDocument, title: str, noun: str, offered: dict[str, Any]) -> None:
        super().__init__()
        self.document, self._noun = document, noun
        self.list = named(QListWidget(self), title)
        self.list.setMinimumHeight(70)
        self.add_button, self.add_menu = QPushButton("Add", self), QMenu(self)
        self.add_button.setMenu(self.add_menu)
        self.add_menu.addActions([action(self, name, partial(self._add, each)) for name, each in offered.items()])
        self.buttons = {
            "Copy": button("Copy", lambda: self._add(self.chosen)),
            "Remove": button("Remove", self._remove),
        }
        self.fields = CraftFields(document, self)
        self.fields.rows.setContentsMargins(0, 0, 0, 0)
        self.fields.subject = self.list.currentRow
        self.fields.when = self._any
        self.fields.checked("Name", self._reader("name"), str, self._changer("name")).setMaxLength(_LONGEST_NAME)
        self.whole = column(row(self.add_button, *self.buttons.values()), self.list, margin=6)
        self.whole.setStretchFactor(self.list, 1)
        self.setLayout(self.whole)
        self.list.currentRowChanged.connect(self.refresh)

    def items(self) -> Sequence[Any]:
        raise NotImplementedError

    def words(self, item: Any) -> str:
        raise NotImplementedError

    def with_added(self, craft: Craft, item: Any) -> Craft:
        raise NotImplementedError

    def with_changed(self, craft: Craft, index: int, **changes: Any) -> Craft:
        raise NotImplementedError

    def without(self, craft: Craft, index: int) -> Craft:
        raise NotImplementedError

    @property
    def chosen(self) -> Any:
        return self.items()[self.list.currentRow()]

    def refresh(self) -> None:
        texts, current = [self.words(item) for item in self.items()], self.list.currentRow()
        self.list.blockSignals(True)
        if texts != [self.list.item(n).text() for n in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(texts)
        self.list.setCurrentRow(min(max(current, 0), len(texts) - 1))
        self.list.blockSignals(False)
        for each in self.buttons.values():
            allow(each, None if texts else f"Add {self._noun} first.")
        self.fields.refresh()

    def _any(self) -> bool:
        return 0 <= self.list.currentRow() < len(self.items())

    def _reader(self, field: str) -> Read:
        return lambda: getattr(self.chosen, field)

    def _changer(self, field: str) -> Change:
        return lambda craft, value: self.with_changed(craft, self.list.currentRow(), **{field: value})

    def _tied(self, name: str, field: str, merges: bool = False) -> tuple[str, Read, Write]:
        return name, self._reader(field), self.fields.writer(name, self._changer(field), merges)

    def _code(self, name: str, field: str) -> None:
        self.fields.code(name, self._reader(field), self._changer(field))

    def _add(self, item: Any) -> None:
        if self.document.edit(f"Add {self._noun}", lambda craft: self.with_added(craft, item)):
            self.list.setCurrentRow(self.list.count() - 1)

    def _remove(self) -> None:
        self.document.edit(f"Remove {self._noun}", lambda craft: self.without(craft, self.list.currentRow()))


class WeaponsPanel(_ListPanel):
    def __init__(self, document: CraftDocument) -> None:
        super().__init__(document, "Weapons", "a weapon", WEAPONS)
        fields = self.fields
        fields.choice(*self._tied("Type", "type"), [(each.capitalize(), each) for each in get_args(WeaponType)])
        self._code("Fire control", "fire_control")
        self._code("Damage", "damage")
        fields.when = lambda: self._any() and document.design.space is not None
        fields.checked("Range", self._reader("range_text"), refit.read_range, self._changer("range"))
        fields.when = self._any
        fields.choice(*self._tied("Scale", "scale"), [("The craft's own", None), *SCALES])
        self.picker, self.guns = ArcPicker(self), CraftFields(document, self)
        self.picker.arc_clicked.connect(self._toggle)
        self.guns.when = self._any
        self.guns.number(*self._tied("Guns", "count", merges=True), (1, MOST_GUNS))
        self.guns.number(*self._tied("Rounds", "rounds", merges=True), (1, MOST_GUNS), none="No limit")
        self.guns.flag(*self._tied("Fire-linked", "linked"))
        self.guns.flag("Shared among the arcs", self._reader("spread"), fields.writer("the arcs", self._shared))
        self.guns.explain({"Rounds": "For each gun", "Fire-linked": "They fire as one, and the damage is for them all"})
        self.whole.addWidget(fields)
        self.whole.addLayout(row(self.picker, self.guns))

    def items(self) -> Sequence[Weapon]:
        return self.document.design.weapons

    def words(self, item: Weapon) -> str:
        arcs = [f"{n} {arc}" for n, arc in zip(item.spread, item.arcs, strict=False)] or item.arcs
        return f"{item.name}{f' ×{item.count}' * (item.count > 1)}   {item.damage}, {', '.join(arcs)}"

    def with_added(self, craft: Craft, item: Weapon) -> Craft:
        return replace(craft, weapons=(*craft.weapons, item))

    def with_changed(self, craft: Craft, index: int, **changes: Any) -> Craft:
        return refit.with_weapon_changed(craft, index, **changes)

    def without(self, craft: Craft, index: int) -> Craft:
        return replace(craft, weapons=refit.put(craft.weapons, index))

    def refresh(self) -> None:
        super().refresh()
        self.guns.refresh()
        self.picker.setVisible(self._any())
        if self._any():
            self.picker.show_arcs(self.chosen.arcs)
            sharing = self.guns.controls["Shared among the arcs"]
            sharing.setProperty("tip", "Each gun faces one of the arcs. Otherwise every gun covers them all")
            enough = refit.even_spread(self.chosen.count, len(self.chosen.arcs)) or self.chosen.spread
            allow(sharing, None if enough else "It needs two arcs or more, and a gun for each.")

    def _shared(self, craft: Craft, shared: bool) -> Craft:
        spread = refit.even_spread(self.chosen.count, len(self.chosen.arcs)) if shared else ()
        return self.with_changed(craft, self.list.currentRow(), spread=spread)

    def _toggle(self, arc: FireArc) -> None:
        if arcs := refit.toggled_arcs(self.chosen, arc):
            self._tied("Arcs", "arcs")[2](arcs)
        else:
            self.document.refused.emit("A weapon needs an arc. Add another before taking this one away.")


class CrewPanel(_ListPanel):
    def __init__(self, document: CraftDocument) -> None:
        offered = {"Gunner": Character("Gunner", "gunner"), "Spare hand": Character("Mate", "spare")}
        super().__init__(document, "Crew", "a character", offered)
        fields = self.fields
        fields.choice(*self._tied("Seat", "seat"), [(seat.capitalize(), seat) for seat in get_args(Seat)])
        for skill in ("piloting", "gunnery", "shields", "perception"):
            self._code(skill.capitalize(), skill)
        fields.number(*self._tied("Character Points", "character_points", merges=True), (0, 99))
        fields.when = lambda: not document.design.crew
        fields.note(lambda: "Until you change this crew, it has a gunner for each turret or capital gun.")
        fields.explain({"Seat": "A spare can take either seat, and works the shields"})
        self.whole.addWidget(fields)

    def items(self) -> Sequence[Character]:
        return self.document.design.characters

    def words(self, item: Character) -> str:
        return f"{item.name}   {item.seat}, piloting {item.piloting}, gunnery {item.gunnery}"

    def with_added(self, craft: Craft, item: Character) -> Craft:
        return refit.with_character(craft, item)

    def with_changed(self, craft: Craft, index: int, **changes: Any) -> Craft:
        return refit.with_character_changed(craft, index, **changes)

    def without(self, craft: Craft, index: int) -> Craft:
        return replace(craft, crew=refit.put(craft.characters, index))

    def refresh(self) -> None:
        super().refresh()
        flies = self.chosen.seat == "pilot"
        allow(self.buttons["Remove"], "Somebody must fly it. Make another character the pilot first." * flies)
