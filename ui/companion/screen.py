"""The companion's window: the impulse chart and the sheets in the middle, with a line to type damage into."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDockWidget,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from desktop.battle.records import LogLine
from desktop.battle.table_orders import RollDecision
from desktop.errors import Refusal
from desktop.play.companion import CompanionGame
from desktop.rules.impulse.companion.dictation import read_strikes
from desktop.rules.impulse.companion.forces import UNTRACKED, tracked
from desktop.rules.impulse.companion.narration import called_out
from desktop.rules.impulse.companion.records import ShotsAddedUp, SpeedsDecision, TakeVolleys
from desktop.rules.impulse.events import VolleyLanded
from desktop.rules.impulse.orders import Advance, BoxDecision, EnergyDecision
from desktop.rules.impulse.world import IMPULSES, Until
from ship_sheets.sheet import Sheet
from ui.combat.handover import Handover
from ui.combat.log_view import LogView
from ui.combat.table_pages import DicePage
from ui.companion.board import Board
from ui.companion.chart import ImpulseChart
from ui.companion.commands import Commands
from ui.companion.desk import Desk
from ui.companion.sheet import MarkedSheet
from ui.companion.ship_page import BoxPage, ShipPage
from ui.companion.turn_pages import FormsPage, SpeedsPage
from ui.companion.wall import SheetWall
from ui.docked_screen import Area, DockedScreen
from ui.help.links import WhyButton
from ui.render.text import font
from ui.widgets import (
    action,
    allow,
    button,
    column,
    holder,
    label,
    named,
    row,
    separator,
    set_role,
    switch,
    tell,
    tooltip,
)

_GOING_ON: dict[Until, tuple[str, str]] = {
    "next impulse": ("Next &impulse", "F5"),
    "needed": ("Next &move", "F6"),
    "turn end": ("End of &turn", "F8"),
}
_HINT = "Type damage and press Enter. Click a box to cross it off, or a crossed one to restore it."


class CompanionScreen(DockedScreen):
    home_wanted = Signal()
    ship_wanted = Signal()

    def __init__(self, game: CompanionGame) -> None:
        super().__init__()
        self.desk = desk = Desk(game, self)
        self.table = table = desk.table
        # The journal's length at the last refresh; and the sheets before the last entry, with its place there.
        self._length = len(game.journal.entries)
        self._before: tuple[int, dict[str, Sheet]] = -1, {}
        self._asked: tuple[object, ...] = ()
        self.commands = Commands(self, desk, self.ship_wanted.emit)
        self.chart, self.wall, self.board, self.log = ImpulseChart(desk), SheetWall(desk), Board(), LogView(table)
        self._build_middle()
        self._build_docks()
        self._build_actions()
        self.handover = Handover(self, table)
        desk.changed.connect(self._refresh)
        desk.said.connect(self.say)
        table.refused.connect(lambda reason: self.say(reason, "problem"))
        table.failed.connect(lambda reason: tell(self, "The entry was not saved", reason))

    def _build_middle(self) -> None:
        self.headline, self.message = label(role="title", wrap=False), label(role="muted")
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # A fixed height, so that the sheets do not jump as the words change.
        self.message.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.go_buttons = {
            until: button(words.replace("&", ""), partial(self._go_on, until), "primary" * (until == "needed"), keys)
            for until, (words, keys) in _GOING_ON.items()
        }
        self.undo_button = button("Undo", self._undo, tip="Take back the last entry, dice and all (Ctrl+Z)")
        home = button("Home", self.home_wanted.emit, tip="Every entry is saved already (Ctrl+W)")
        top = row(self.headline, *self.go_buttons.values(), self.undo_button, home)
        top.setStretch(0, 1)
        self.entry = named(QLineEdit(), "Damage")
        self.entry.setFont(font(17))
        self.entry.returnPressed.connect(self._enter)
        self.why = WhyButton()
        bottom = row(self.entry, self.message, self.why, spacing=10)
        bottom.setStretch(0, 2)
        bottom.setStretch(1, 3)
        self.setCentralWidget(holder(column(top, self.chart, self.wall, bottom, margin=4, spacing=4)))

    def _build_docks(self) -> None:
        desk, more = self.desk, QMenu(self, toolTipsVisible=True)
        more.addActions(self.commands.for_ships)
        self.forms_page, self.speeds_page, self.ship_page = FormsPage(desk), SpeedsPage(desk), ShipPage(desk, more)
        self.dice_page, self.box_page, self.note = DicePage(self.table), BoxPage(desk), label()
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.note.setMargin(10)
        self.orders = QStackedWidget()
        self._page: QWidget = self.note
        for page in (self.note, self.forms_page, self.speeds_page, self.ship_page, self.dice_page, self.box_page):
            self.orders.addWidget(page)
        orders = self.dock("Orders", self.orders, Area.RightDockWidgetArea)
        orders.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)
        self.dock("Log", self.log, Area.RightDockWidgetArea)
        self.dock("Last entry", self.board, Area.BottomDockWidgetArea)

    def _build_actions(self) -> None:
        make, desk = partial(action, self), self.desk
        self.undo_action = make("&Undo", self._undo, QKeySequence.StandardKey.Undo)
        self.undo_one_action = make("Undo &one roll or box", self._undo_one, "Ctrl+Alt+Z")
        self.go_actions = {
            until: make(words, partial(self._go_on, until), keys) for until, (words, keys) in _GOING_ON.items()
        }
        self.alone_action = QAction("&One sheet at a time", self, checkable=True, shortcut=QKeySequence("F9"))
        self.alone_action.toggled.connect(self.wall.show_alone)
        going = self.undo_action, self.undo_one_action, separator(self), *self.go_actions.values(), separator(self)
        self.menus = {
            "&Battle": [*going, *self.commands.for_ships, separator(self), *self.commands.for_game],
            "&View": [
                make("Go to the &damage line", self.entry.setFocus, "F2"),
                make("Go to the &sheet", self.wall.focus_sheet, "F3"),
                make("Go to the ord&ers", lambda: self._page.setFocus(), "F4"),
                make("&Next ship", partial(self._next_ship, 1), "Ctrl+PgDown"),
                make("&Previous ship", partial(self._next_ship, -1), "Ctrl+PgUp"),
                self.alone_action,
                switch(self, "Show &moves in the log", "log moves", False, desk.table.redraw),
                *self.layout_actions(),
            ],
        }
        # The damage line would otherwise keep Ctrl+Z for its own text, even when it has none.
        self.entry.installEventFilter(self)

    @property
    def title(self) -> str:
        return self.desk.game.saved.name

    def begin(self) -> None:
        self.restore_layout()
        self.table.begin()
        # The log follows its end only if it is there once the docks have their sizes.
        QTimer.singleShot(0, self, self.log.rewrite)

    def redraw(self) -> None:
        self.table.redraw()

    def size_docks(self) -> None:
        docks, width, height = self.docks, self.window().width(), self.window().height()
        self.resizeDocks([docks["Orders"]], [int(width * 0.26)], Qt.Orientation.Horizontal)
        sizes = [int(height * share) for share in (0.78, 0.16, 0.16)]
        self.resizeDocks([docks["Orders"], docks["Log"], docks["Last entry"]], sizes, Qt.Orientation.Vertical)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.handover.setGeometry(self.rect())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        undoing = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        return undoing and event.type() == QEvent.Type.ShortcutOverride

    def say(self, text: str, role: str = "muted") -> None:
        self.message.setText(text)
        self.message.setToolTip(tooltip(text))
        set_role(self.message, role)
        self.why.follow(role)

    def _go_on(self, until: Until) -> None:
        if self.table.give(Advance(until)):
            self.entry.clear()
            self._take_focus()

    def _undo(self) -> None:
        self.entry.clear()
        self.table.undo()

    def _undo_one(self) -> None:
        try:
            self.table.rewind(self.desk.game.undo_one_answer)
        except Refusal as refusal:
            self.say(str(refusal), "problem")

    def _on_a_sheet(self) -> bool:
        return isinstance(QApplication.focusWidget(), MarkedSheet)

    def _next_ship(self, step: int) -> None:
        on_a_sheet = self._on_a_sheet()
        self.desk.choose_next(step)
        if on_a_sheet:
            self.wall.focus_sheet()

    def _enter(self) -> None:
        desk = self.desk
        try:
            names = {ship.id: ship.name for ship in tracked(desk.world)}
            strikes = read_strikes(self.entry.text(), names, desk.chosen)
        except Refusal as refusal:
            self.say(str(refusal), "problem")
            return
        if self.table.give(TakeVolleys(strikes)):
            self.entry.clear()
            desk.choose(strikes[-1].unit)

    def _refresh(self) -> None:
        desk, table, game = self.desk, self.table, self.desk.game
        closed = desk.entry_refusal()
        allow(self.entry, closed)
        for until in _GOING_ON:
            allow(self.go_buttons[until], closed)
            allow(self.go_actions[until], closed)
        for control in (self.undo_action, self.undo_one_action, self.undo_button):
            allow(control, table.closed_to_orders() or game.undo_refusal())
        self.entry.setPlaceholderText(
            f"Damage to {desk.ship.name}, as in “{'23 on 2' if any(desk.ship.design.shields) else 3}”"
        )
        headline, instruction, page = self._prompt()
        self.headline.setText(headline)
        self.say(instruction)
        self._page = page
        self.orders.setCurrentWidget(page)

        grew, self._length = len(game.journal.entries) > self._length, len(game.journal.entries)
        events, outcome = game.last_events(), table.battle.outcome
        self._note_sheets(any(isinstance(event, VolleyLanded) for event in events))
        self.wall.refresh(self._before[1], flash=grew)
        lines = [LogLine(outcome.headline, "heading")] if outcome else called_out(game.battle.setup, events)
        advanced = isinstance(game.journal.entries[game.last_entry].order, Advance) and not closed
        self.board.show_lines(lines or [LogLine("Nobody moves")] * advanced)
        if grew and not closed:
            self._offer_damage([event for event in game.journal.entries[-1].events if isinstance(event, ShotsAddedUp)])
        asked = table.decision, self._length * (page is not self.ship_page)
        marking = self._asked[:1] == asked[:1] and self._on_a_sheet()
        if asked != self._asked and not marking:
            QTimer.singleShot(0, self, self._take_focus)
        self._asked = asked

    def _note_sheets(self, struck: bool) -> None:
        game = self.desk.game
        if not struck:
            self._before = -1, {}
        elif self._before[0] != game.last_entry:
            ships = game.journal.battle_after(game.last_entry).state.world.ships
            self._before = game.last_entry, {unit: ship.sheet for unit, ship in ships.items()}

    def _offer_damage(self, totals: list[ShotsAddedUp]) -> None:
        """Start the words for a shot's damage, which wait for the shield."""
        for total in (each for each in totals if each.damage and each.target != UNTRACKED and not each.fatal):
            target = self.desk.world.ships[total.target]
            if self.entry.text().strip():
                return
            self.entry.setText(f"{target.name}: {total.damage}" + " on " * any(target.design.shields))
            wanted = "Add the shield struck and press Enter" if any(target.design.shields) else "Enter lands it"
            self.say(f"{wanted}. A ship that fires back on this impulse should do so first.")
            self.entry.setFocus()

    def _take_focus(self) -> None:
        page = self._page
        if self.table.decision and not QApplication.activeModalWidget():
            (self.entry if page is self.ship_page else page).setFocus()
            if isinstance(field := QApplication.focusWidget(), QAbstractSpinBox):
                field.selectAll()

    def _prompt(self) -> tuple[str, str, QWidget]:
        """The time, what is wanted, and the page that takes the answer."""
        table, (turn, impulse) = self.table, self.table.battle.time
        decision, outcome = table.decision, table.battle.outcome
        now = f"Turn {turn}, impulse {impulse} of {IMPULSES}" if impulse else f"Turn {turn}"
        self.note.clear()
        if outcome:
            scores = ("\n  • ".join((s.heading, *s.details)) for s in outcome.scores)
            self.note.setText("\n\n".join((outcome.reason, *scores)))
            return outcome.headline, "Undo takes the result back.", self.note
        match decision:
            case None:
                return now, "", self.note
            case EnergyDecision():
                return f"{now}: energy for {decision.side}", "Fill in the form, or choose On paper.", self.forms_page
            case SpeedsDecision():
                return f"{now}: speeds", "Type each speed, with Tab between them, and press Enter.", self.speeds_page
            case RollDecision():
                self.dice_page.ask(decision)
                return now, "Roll at the table, and type what the dice show.", self.dice_page
            case BoxDecision():
                hit = f"{decision.cell} hit on {self.desk.ship.name}, {decision.points_left} to go"
                return now, f"{hit}: click the box that takes it, or its button.", self.box_page
        return now, _HINT, self.ship_page
