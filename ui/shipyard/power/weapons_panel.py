"""A power ship's weapons."""

from dataclasses import replace
from functools import partial
from typing import Any

from desktop.play.papers.power_sheet import ARC_SPANS
from ship_sheets import power_ship as limits
from ship_sheets.power_ship import ARC_SECTORS, PowerArc, PowerShip, PowerWeapon
from ship_sheets.power_templates import POWER_WEAPONS
from ui.editor.fields import Options
from ui.shipyard.fields import DesignFields
from ui.shipyard.list_panel import ListPanel
from ui.shipyard.power.document import PowerDocument
from ui.shipyard.rose import Rose
from ui.widgets import allow, button, row

_ALL = "all"
_OTHER_SIDE: dict[PowerArc, PowerArc] = {"port": "starboard", "starboard": "port"}


class WeaponsPanel(ListPanel[PowerDocument]):
    def __init__(self, document: PowerDocument) -> None:
        super().__init__(document, "Weapons", "a weapon", POWER_WEAPONS)
        fields = self.fields
        kinds = [("Beam", "beam"), ("Missile", "missile")]
        fields.choice("Kind", self._reader("kind"), fields.writer("Kind", self._with_kind), kinds)
        fields.choice(*self._tied("Firing chart", "chart"), self._charts)
        fields.when = self._beam
        fields.number(*self._tied("Most power", "power", merges=True), (1, limits.MOST_WEAPON_POWER))
        fields.when = self._missile
        fields.number(*self._tied("Power to arm", "power", merges=True), (1, limits.MOST_WEAPON_POWER))
        fields.number(*self._tied("Damage", "damage", merges=True), (1, limits.MOST_MISSILE_DAMAGE))
        fields.explain({"Most power": "A beam does as much damage as the power put in, and its bonus"})
        self.picker, self.bands = Rose(self, ARC_SPANS, _ALL), DesignFields(document, self)
        self.picker.arc_clicked.connect(self._toggle)
        self.bands.when, self.bands.subject = self._beam, self.list.currentRow
        for band in range(3):
            name = f"+{3 - band} out to"
            write = self.bands.writer(f"the +{3 - band} band", partial(self._with_band, band), merges=True)
            self.bands.number(name, partial(self._band, band), write, (1, limits.LONGEST_RANGE), none="None")
        self.buttons["Mirror"] = button("Mirror", self._mirror, tip="Add a twin for the other side")
        self.commands.addWidget(self.buttons["Mirror"])
        self.whole.addWidget(fields)
        self.whole.addLayout(row(self.picker, self.bands))

    def words(self, item: PowerWeapon) -> str:
        return f"{item.name}   chart {item.chart}, {', '.join(item.arcs)}"

    def refresh(self) -> None:
        super().refresh()
        self.bands.refresh()
        self.picker.setVisible(self._any())
        if self._any():
            arcs = self.chosen.arcs
            self.picker.show_arcs((_ALL,) if len(arcs) == len(ARC_SECTORS) else arcs)
            lopsided = ("port" in arcs) != ("starboard" in arcs)
            allow(self.buttons["Mirror"], None if lopsided else "It covers both sides alike.")

    def _beam(self) -> bool:
        return self._any() and self.chosen.beam

    def _missile(self) -> bool:
        return self._any() and not self.chosen.beam

    def _charts(self) -> Options:
        charts, own = self.document.book.charts, self.chosen.chart
        missing = [(f"{own}: not in these tables", own)] * (own not in charts)
        return [(f"{name}: out to {chart.reach}", name) for name, chart in charts.items()] + missing

    def _with_kind(self, ship: PowerShip, kind: str) -> Any:
        """A beam that becomes a missile starts with the damage that it did at its best."""
        weapon = self.chosen
        damage = 0 if kind == "beam" else weapon.damage_at(0, weapon.power)
        bonus = weapon.bonus if kind == "beam" else (0, 0, 0)
        return self.with_changed(ship, self.list.currentRow(), kind=kind, damage=damage, bonus=bonus)

    def _band(self, band: int) -> int | None:
        return self.chosen.bonus[band] or None

    def _with_band(self, band: int, ship: PowerShip, last: int | None) -> Any:
        """A band that is turned on with the arrow starts where the one before it ends."""
        bonus = list(self.chosen.bonus)
        if last == 1 and not bonus[band]:
            last = max([0, *bonus[:band]]) + 1
        bonus[band] = last or 0
        return self.with_changed(ship, self.list.currentRow(), bonus=tuple(bonus))

    def _toggle(self, arc: str) -> None:
        had = set(self.chosen.arcs)
        wanted = had ^ {arc} if arc != _ALL else {"forward"} if had == set(ARC_SECTORS) else set(ARC_SECTORS)
        if wanted:
            self._tied("Arcs", "arcs")[2](tuple(each for each in ARC_SECTORS if each in wanted))
        else:
            self.document.refused.emit("A weapon needs an arc. Add another before taking this one away.")

    def _mirror(self) -> None:
        self._add(replace(self.chosen, arcs=tuple(_OTHER_SIDE.get(arc, arc) for arc in self.chosen.arcs)))
