"""What is fought, by whom and how often."""

from collections import Counter
from itertools import pairwise

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from desktop.dice.dice import fresh_seed
from desktop.lab.findings import MOST_BATTLES
from desktop.lab.runs import Run
from desktop.lab.trials import SEEDS
from desktop.scenario.purchase import cost
from desktop.scenario.scenario import Setup, Side
from ui.home.new_battle import typed_seed
from ui.home.thumbnail import Thumbnail
from ui.lab.chart import shortened
from ui.lab.subjects import Subject
from ui.levels import PlayerChoice
from ui.widgets import column, empty, holder, label, named, row, tooltip

_USUAL_BATTLES = 100


class Bench(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self.levels: list[PlayerChoice] = []
        self._sides = column(spacing=8)
        self.battles = named(QSpinBox(minimum=1, maximum=MOST_BATTLES, singleStep=50, value=_USUAL_BATTLES), "Battles")
        self.battles.setToolTip(tooltip("100 tell a share to within 10 points, and 400 to within 5."))
        self.seed = named(QLineEdit(placeholderText="Blank for fresh dice"), "Seed")
        self.seed.setToolTip(tooltip("The same seed gives the same battles, on any number of cores."))
        figures = QFormLayout()
        figures.addRow("&Number of battles", self.battles)
        figures.addRow("&Seed", self.seed)
        self.setLayout(column(subject, self._sides, figures, None, spacing=12))

    def show_setup(self, setup: Setup | None) -> None:
        before, self.levels = [each.currentData() for each in self.levels], []
        empty(self._sides)
        if setup is None:
            return
        self._sides.addWidget(Thumbnail(setup.scenario, setup.outlines, 110))
        if setup.scenario.lopsided:
            self._sides.addWidget(label(f"Lopsided on purpose: {setup.scenario.lopsided}"))
        for index, side in enumerate(setup.scenario.sides):
            self.levels.append(choice := PlayerChoice(f"Captain of {side.name}", people=False))
            if before[index:]:
                choice.choose(before[index])
            choice.setMinimumWidth(110)
            name = label(shortened(side.name), "heading", wrap=False)
            self._sides.addWidget(
                holder(column(row(name, None, choice), label(_force(setup, side), "muted"), spacing=1))
            )
        for one, following in pairwise([*self._subject.findChildren(QComboBox), *self.levels, self.battles, self.seed]):
            self.setTabOrder(one, following)

    def run(self) -> Run:
        assert self._subject.setup is not None
        self.battles.interpretText()
        seed, levels = typed_seed(self.seed.text()), tuple(each.currentData() for each in self.levels)
        return Run(self._subject.setup, levels, self.battles.value(), fresh_seed() % SEEDS if seed is None else seed)


def _force(setup: Setup, side: Side) -> str:
    counts = Counter(setup.designs[unit.design].name for unit in side.units)
    units = ", ".join(f"{count} × {name}" for name, count in counts.items()) if len(counts) < 4 else ""
    placed = [f"{units or f'{len(side.units)} units'}: {cost(setup, side.units)} points"] * bool(counts)
    return ", and ".join(placed + [f"{side.budget} points to spend"] * bool(side.budget))
