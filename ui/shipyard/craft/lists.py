"""The craft's weapons and its crew: each a list, with a form for the one selected."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from desktop.play.papers.craft_marks import BEARINGS
from ship_sheets import craft_refit as refit
from ship_sheets.craft import MOST_GUNS, Character, Craft, FireArc, Seat, Weapon, WeaponType
from ship_sheets.craft_templates import WEAPONS
from ui.shipyard.craft.document import CraftDocument
from ui.shipyard.craft.fields import CraftFields
from ui.shipyard.craft.panels import SCALES
from ui.shipyard.list_panel import ListPanel
from ui.shipyard.rose import Rose
from ui.widgets import allow, row


class _ListPanel(ListPanel[CraftDocument]):
    fields: CraftFields
    form = CraftFields

    def _code(self, name: str, field: str) -> None:
        self.fields.code(name, self._reader(field), self._changer(field))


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
        self.picker, self.guns = (
            Rose(self, {arc: (at - 45, at + 45) for arc, at in BEARINGS.items()}, "turret"),
            CraftFields(document, self),
        )
        self.picker.arc_clicked.connect(self._toggle)
        self.guns.when = self._any
        self.guns.number(*self._tied("Guns", "count", merges=True), (1, MOST_GUNS))
        self.guns.number(*self._tied("Rounds", "rounds", merges=True), (1, MOST_GUNS), none="No limit")
        self.guns.flag(*self._tied("Fire-linked", "linked"))
        self.guns.flag("Shared among the arcs", self._reader("spread"), fields.writer("the arcs", self._shared))
        self.guns.explain({"Rounds": "For each gun", "Fire-linked": "They fire as one, and the damage is for them all"})
        self.whole.addWidget(fields)
        self.whole.addLayout(row(self.picker, self.guns))

    def words(self, item: Weapon) -> str:
        arcs = [f"{n} {arc}" for n, arc in zip(item.spread, item.arcs, strict=False)] or item.arcs
        return f"{item.name}{f' ×{item.count}' * (item.count > 1)}   {item.damage}, {', '.join(arcs)}"

    def with_changed(self, craft: Craft, index: int, /, **changes: Any) -> Craft:
        return refit.with_weapon_changed(craft, index, **changes)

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

    def with_changed(self, craft: Craft, index: int, /, **changes: Any) -> Craft:
        return refit.with_character_changed(craft, index, **changes)

    def without(self, craft: Craft, index: int) -> Craft:
        return replace(craft, crew=refit.put(craft.characters, index))

    def refresh(self) -> None:
        super().refresh()
        flies = self.chosen.seat == "pilot"
        allow(self.buttons["Remove"], "Somebody must fly it. Make another character the pilot first." * flies)
