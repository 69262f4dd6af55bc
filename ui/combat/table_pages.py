"""The pages of the orders dock that every rule set shares: typed-in dice, and the result."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.battle.records import Outcome
from desktop.battle.table_orders import EnterDice, RollDecision, UseOwnDice
from desktop.dice.dice import read_faces
from desktop.errors import Refusal
from ui.combat.keys import tell_keys
from ui.combat.table import Table
from ui.help.links import link_problems
from ui.render.text import write
from ui.theme import theme
from ui.widgets import button, column, label, named

_DIE, _DICE_A_ROW = 34, 9

WILD_LAST = ", with the wild die last"


class DiceRow(QWidget):
    """A place for each die, which fills as its face is typed. The wild die stands out."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.count, self.wild = 0, False
        self.faces: tuple[int, ...] = ()

    def lay_out(self, count: int, wild: bool) -> None:
        self.count, self.wild = count, wild
        self.setFixedHeight(_DIE * ceil(count / _DICE_A_ROW) + 14 * wild)
        self.setAccessibleName(f"{count} dice" + ", of which the last is wild" * wild)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pitch = min(_DIE, self.width() / min(max(1, self.count), _DICE_A_ROW))
            for index in range(self.count):
                wild, (down, across) = self.wild and index == self.count - 1, divmod(index, _DICE_A_ROW)
                die = QRectF(across * pitch + 1, down * _DIE + 1, pitch - 5, _DIE - 5)
                painter.setPen(theme().colour("warning" if wild else "muted"))
                painter.setBrush(theme().colour("warning" if wild else "panel"))
                painter.drawRoundedRect(die, 5, 5)
                face = "".join(map(str, self.faces[index : index + 1]))
                size = 16 if len(face) < 3 else 12
                write(painter, die, face, theme().colour("window" if wild else "text"), size, bold=True)
                if wild:
                    write(
                        painter, QRectF(die.left(), die.bottom(), pitch - 5, 16), "wild", theme().colour("warning"), 11
                    )


class DicePage(QWidget):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._wanted, self._purpose, self.problem = label(role="title"), label(), label(role="problem")
        link_problems(self.problem)
        self.faces = named(QLineEdit(), "Faces rolled")
        self.faces.returnPressed.connect(self._enter)
        self.faces.textChanged.connect(self._echo)
        self.dice = DiceRow(self)
        self.setFocusProxy(self.faces)
        tell_keys(self, "With your own dice", {"Digits, Space": "the faces", "Enter": "enter the roll"})
        enter = button("Enter the roll", self._enter, "primary")
        give_up = button("Let the referee roll from now on", lambda: table.give(UseOwnDice(False)))
        self.setLayout(
            column(self._wanted, self._purpose, self.dice, self.faces, self.problem, enter, None, give_up, margin=8)
        )

    def ask(self, decision: RollDecision) -> None:
        wild = decision.wild
        self.dice.lay_out(decision.count, wild)
        self._wanted.setText(f"Roll {decision.count}d{decision.sides}" + ", one of them wild" * wild)
        self._purpose.setText(f"{decision.side}: {decision.purpose}{WILD_LAST * wild}.")
        self.faces.setPlaceholderText("The face" if decision.count == 1 else "Each face, like 3 5")

    def _echo(self, typed: str) -> None:
        sides = asked.sides if isinstance(asked := self._table.decision, RollDecision) else 6
        with suppress(ValueError):
            self.dice.faces = read_faces(typed, sides)
        self.dice.update()

    def _enter(self) -> None:
        # Somebody who types ahead does not want to wait for the last roll's animation.
        self._table.hurried.emit()
        if isinstance(decision := self._table.decision, RollDecision):
            try:
                self._table.insist(EnterDice(read_faces(self.faces.text(), decision.sides)), decision.side)
            except (ValueError, Refusal) as problem:
                self.problem.setText(str(problem))
                self.faces.selectAll()
            else:
                self.problem.clear()
                self.faces.clear()


class ResultPage(QWidget):
    def __init__(
        self, replay: Callable[[], object], rematch: Callable[[], object], home: Callable[[], object], way_out: str
    ) -> None:
        super().__init__()
        self.headline, self._reason, self._scores = label(role="title"), label(), label(role="muted")
        self.again_button, self.way_out_button = button("Play again", rematch, "primary"), button(way_out, home)
        # The page has the keyboard, and not a button, so that one Space too many starts nothing.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        tell_keys(self, "At the end", {"Tab": "the buttons", "Ctrl+T": "timeline", "Ctrl+W": "leave"})
        buttons = self.again_button, button("Watch the replay", replay), self.way_out_button
        self.setLayout(column(self.headline, self._reason, self._scores, *buttons, None, margin=10, spacing=10))

    def announce(self, outcome: Outcome) -> None:
        self.headline.setText(outcome.headline)
        self._reason.setText(outcome.reason)
        tallies = ("\n".join((score.heading, *(f"  • {line}" for line in score.details))) for score in outcome.scores)
        self._scores.setText("\n\n".join(tallies))
