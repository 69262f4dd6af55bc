"""The chance to hit and to damage by range: a line for each weapon of a craft, or for each craft of several."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from desktop.errors import Refusal
from desktop.play.craft_review import CRAFT_RULES, Chances, CraftBooks, best_of, chances, playable_by
from desktop.rules.chase.world import BANDS
from ship_sheets.craft import Craft
from ship_sheets.craft_templates import TARGETS
from ui.shipyard.chance_plots import ChancePlots
from ui.widgets import named

# Does something off the GUI thread, and hands over the result if the screen is still there.
Work = Callable[[Callable[[], Any], Callable[[Any], object]], None]
_TITLES = ("Chance to hit", "Chance to damage")
_ABOUT = (
    "The exact chance for one shot, by a gunner who does nothing else, at a cruising target whose shields are down. "
    "Damage is a hit with any effect. In a comparison each craft uses its best weapon for the range."
)


class ChanceCurves(ChancePlots):
    def __init__(self, parent: QWidget, work: Work) -> None:
        super().__init__(parent, _TITLES, _ABOUT)
        self._work, self._compared = work, False
        self._books: CraftBooks | None = None
        self._craft: Sequence[Craft] = ()
        # What the lines show, or are being worked out for.
        self._asked: object = None
        self._working = False
        self.rules, self.target = named(QComboBox(self), "Rules for the plots"), named(QComboBox(self), "Target")
        for rules in CRAFT_RULES:
            self.rules.addItem(rules.capitalize(), rules)
        for name, target in TARGETS.items():
            self.target.addItem(f"{name}, hull {target.hull}", name)
        self.target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.evades = QCheckBox("Target evades", self)
        self.lay_out((self.rules, self.target), self.evades)
        for signal in (self.rules.activated, self.target.activated, self.evades.toggled):
            signal.connect(self._work_out)

    def show_craft(self, books: CraftBooks, craft: Sequence[Craft], compared: bool = False) -> None:
        self._books, self._craft, self._compared = books, craft, compared
        playable = [rules for each in craft for rules in playable_by(each)]
        if playable and self.rules.currentData() not in playable:
            self.rules.setCurrentIndex(self.rules.findData(playable[0]))
        self.redraw()

    def redraw(self) -> None:
        self._work_out()
        self._plot()

    def _work_out(self) -> None:
        books, craft, compared = self._books, self._craft, self._compared
        rules, target, evades = self.rules.currentData(), TARGETS[self.target.currentData()], self.evades.isChecked()
        # A name or a description that is being typed changes no chance.
        arms = [replace(each, name=each.name * compared, fleet="", role="", description="") for each in craft]
        if books is None or self._working or not self.isVisible() or self._asked == (arms, rules, target, evades):
            return
        self._asked, self._working = (arms, rules, target, evades), True

        def work() -> tuple[list[Chances], str]:
            unfit = [each for each in craft if rules not in playable_by(each)]
            try:
                found = [[] if each in unfit else chances(books, rules, each, target, evades) for each in craft]
            except Refusal as refusal:
                return [], str(refusal)
            if compared:
                remark = " ".join(f"{each.name} cannot be played in a {rules}." for each in unfit)
                return [best_of(each.name, lines) for each, lines in zip(craft, found, strict=True)], remark
            remark = f"It cannot be played in a {rules}." if unfit else "" if any(found) else "It has no weapons."
            return [line for lines in found for line in lines], remark

        def show(result: tuple[list[Chances], str]) -> None:
            (self.lines, self.remark), self._working = result, False
            self.bands = BANDS if rules == "chase" else ()
            self.redraw()

        self._work(work, show)
