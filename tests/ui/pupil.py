"""Somebody who has never played, and does just what the coach's card says."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar

from ui.tutorial.scene import Stage

Key = Qt.Key


class Pupil:
    def __init__(self, player, mouse=False):
        self.player, self.mouse = player, mouse
        self.heard = []

    @property
    def coach(self):
        return self.player.combat.coach

    def press(self, keys):
        combination = QKeySequence(keys.replace("Enter", "Return").replace("Page ", "Pg"))[0]
        self.player.press(combination.key(), modifier=combination.keyboardModifiers())

    def learn(self, patience=60):
        """To the end of the lesson."""
        for _ in range(patience):
            self.player.settle()
            self.heard.append(self.coach.why.text())
            for words in (self.coach.why, self.coach.do):
                assert words.height() >= words.heightForWidth(words.width())
            if self.coach.words.stage is Stage.LEARNT:
                return
            self.obey()
        raise AssertionError(f"The coach goes round in circles: {self.heard[-8:]}")

    def obey(self):
        do, rings = self.coach.do.text(), self.player.combat.rings
        assert all(ring.isVisible() for ring in rings), do
        if self.mouse and rings and isinstance(control := rings[-1].control, QAbstractButton | QTabBar):
            assert isinstance(control, QTabBar) or re.search(r"[Pp]ress (\w+)", do)[1] in control.text()
            self.player.click(control, rings[-1].area().center().toPointF())
        elif "ringed hex" in do:
            self._pick(rings[0])
        elif " line" in do or "ick Turbos" in do:
            self._write(do, rings[-1])
        else:
            self.press(re.search(r"\((.+?)\)", do)[1])

    def _write(self, do, ring):
        grid = self.player.cockpit.energy_page.form.grid
        line = grid.rowAt(ring.area().center().y() - grid.viewport().y())
        assert grid.form.lines[line].label in do
        self.player.press(Key.Key_Down)
        for _ in grid.form.lines:
            if grid.currentIndex().row() != line:
                self.player.press(Key.Key_Return)
        if amount := re.search(r"[Tt]ype (\S+?)[ .]", do):
            self.player.type(amount[1].replace("½", ".5"))
        else:
            self.player.press(Key.Key_Delete if "Delete" in do else Key.Key_Space)

    def _pick(self, ring):
        chart, pixel = ring.control, ring.area().center().toPointF()
        assert chart.rect().contains(pixel.toPoint())
        if self.mouse:
            self.player.click(chart, pixel)
            return
        assert QApplication.focusWidget() is chart
        column, row = chart.camera.cell_at(pixel)
        self.player.press(Key.Key_Up)
        while (at := chart.camera.cell_at(chart.pointer)) != (column, row):
            across = Key.Key_Right if at[0] < column else Key.Key_Left
            self.player.press(across if at[0] != column else Key.Key_Down if at[1] < row else Key.Key_Up)
        self.player.press(Key.Key_Return)
