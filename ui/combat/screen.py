"""The combat window: the map in the middle, and docks for the roster, sheet, orders and log."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDockWidget,
    QSizePolicy,
    QSpinBox,
    QStackedWidget,
    QWidget,
)

from desktop.battle.table_orders import RollDecision, UseOwnDice
from desktop.play.game import Game
from desktop.scenario.rule_facts import facts_of
from ui.combat.cockpit import cockpit_for
from ui.combat.dice_overrides import RollOverrideDialog
from ui.combat.handover import Handover
from ui.combat.hints import HintCard
from ui.combat.keys import LIST_KEY, KeyLine, KeysDialog
from ui.combat.log_view import LogView
from ui.combat.table import Table
from ui.combat.table_pages import DicePage, ResultPage
from ui.combat.timeline import Timeline
from ui.docked_screen import Area, DockedScreen
from ui.focus import after, enter, give_keys, tab_stops, was_dropped
from ui.form_dialog import FormDialog
from ui.help.links import WhyButton
from ui.home.new_battle import forces_and_goals
from ui.widgets import action, allow, button, column, holder, label, row, separator, set_role, switch, tell, tooltip


class CombatScreen(DockedScreen):
    home_wanted = Signal()
    rematch_wanted = Signal()
    branch_wanted = Signal(int, str)

    def __init__(self, game: Game, way_out: str = "Home") -> None:
        super().__init__()
        self.table = table = Table(game, self)
        self.cockpit = cockpit_for(table, self)
        self.log = LogView(table)
        self._turn_word = facts_of(table.battle.setup.scenario.rules).turn
        self.timeline = Timeline(table, self._turn_word)
        self.timeline.branch_wanted.connect(self.branch_wanted)
        self.timeline.closed.connect(self._toggle_timeline)
        self._asked: tuple[object, ...] | None = None
        self._strayed_to: QWidget | None = None

        self.headline, self.instruction = label(role="title", wrap=False), label(role="muted")
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # A fixed height, so that the map does not jump as the words change.
        self.instruction.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.instruction.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.undo_button = button("Undo", table.undo, tip="Take back your last order (Ctrl+Z)")
        self.hints = HintCard(table, self.cockpit, self)
        self.top_row = top = row(
            self.headline,
            self.hints.ask_button,
            self.undo_button,
            button(way_out, self.home_wanted.emit, tip="Every order is saved already (Ctrl+W)"),
        )
        top.setStretch(0, 1)
        self.why = WhyButton()
        self.why.setMaximumHeight(self.instruction.height())
        banner = column(top, row(self.instruction, self.why), spacing=0)
        banner.setContentsMargins(4, 4, 0, 0)
        self.key_line = KeyLine(self)
        middle = column(banner, self.cockpit.strip, self.cockpit.map, self.timeline, self.key_line, spacing=3)
        self.setCentralWidget(holder(middle))

        self.dice_page = DicePage(table)
        self.result_page = ResultPage(self._watch_replay, self.rematch_wanted.emit, self.home_wanted.emit, way_out)
        self._waiting_page = label(role="muted")
        self._waiting_page.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._waiting_page.setMargin(10)
        self.retry_page = holder(
            column(button("Let the computer go on", table.resume_computer, "primary"), None, margin=8)
        )
        self.orders = QStackedWidget()
        self._page: QWidget = self._waiting_page
        for page in (self._waiting_page, self.dice_page, self.result_page, self.retry_page, *self.cockpit.pages):
            self.orders.addWidget(page)
        self._build_docks()
        self._build_actions()
        self.handover = Handover(self, table)

        self.cockpit.changed.connect(self._refresh)
        table.pondered.connect(self._refresh)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)
        table.refused.connect(lambda reason: self.say(reason, "problem"))
        table.failed.connect(lambda reason: tell(self, "The order was not saved", reason))

    def _build_docks(self) -> None:
        cockpit = self.cockpit
        panels: list[tuple[str, QWidget | None, Area]] = [
            ("Roster", cockpit.forces, Area.LeftDockWidgetArea),
            ("Ship sheet", cockpit.sheet, Area.LeftDockWidgetArea),
            ("Orders", holder(column(self.hints, self.orders, spacing=2)), Area.RightDockWidgetArea),
            ("Log", self.log, Area.BottomDockWidgetArea),
            ("Side view", cockpit.side_view, Area.BottomDockWidgetArea),
        ]
        for title, widget, area in panels:
            if widget is not None:
                self.dock(title, widget, area)
        self.docks["Orders"].setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)

    def _build_actions(self) -> None:
        table = self.table
        self.undo_action = action(self, "&Undo", table.undo, QKeySequence.StandardKey.Undo)
        self.timeline_action = action(self, "&Timeline", self._toggle_timeline, "Ctrl+T")
        self.own_dice_action = action(self, "We roll our own &dice", self._toggle_own_dice)
        self.concede_action = action(self, "&Concede…", self._concede)
        for each in (self.timeline_action, self.own_dice_action):
            each.setCheckable(True)
        briefing = action(self, "&Briefing and goals", self._brief, "Ctrl+B")
        self.battle_actions = [
            self.undo_action,
            self.hints.ask_action,
            self.timeline_action,
            briefing,
            self.own_dice_action,
            self.concede_action,
            action(self, "&Keys", lambda: KeysDialog(self).open(), LIST_KEY),
        ]
        self.roll_action = action(self, "Override a &roll…", lambda: RollOverrideDialog(self, table).open())
        self.take_back_action = action(self, "&Take back an order, across rolls", table.undo_as_game_master)
        self.master_actions = [*self.cockpit.master_actions, self.roll_action, self.take_back_action]
        moves = switch(self, "Show &moves in the log", "log moves", False, table.redraw)
        panels = (
            action(self, "&Next panel", lambda: self._next_panel(1), "F6"),
            action(self, "&Previous panel", lambda: self._next_panel(-1), "Shift+F6"),
        )
        self.menus = {
            "&Battle": [*self.battle_actions, separator(self), *self.cockpit.battle_actions],
            "&Game master": self.master_actions,
            "&View": [*self.cockpit.view_actions, moves, *panels, *self.layout_actions()],
        }

    @property
    def title(self) -> str:
        return self.table.game.saved.name

    def begin(self) -> None:
        self.restore_layout()
        # The roster's height follows the battle at hand, not the last one.
        if not self.docks["Roster"].isFloating():
            self._size_roster()
        self.table.begin()

    def redraw(self) -> None:
        self.table.redraw()

    def leave(self) -> None:
        self.hints.dismiss()
        self.table.stop()
        self.cockpit.stop()
        super().leave()

    def _size_roster(self) -> None:
        roster, docks = self.cockpit.forces.sizeHint().height() + 24, [self.docks["Roster"], self.docks["Ship sheet"]]
        self.resizeDocks(docks, [roster, self.window().height() - roster - 30], Qt.Orientation.Vertical)

    def size_docks(self) -> None:
        docks, across, down = self.docks, Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        width, height = self.window().width(), self.window().height()
        self.resizeDocks([docks["Ship sheet"], docks["Orders"]], [int(width * 0.235), int(width * 0.25)], across)
        self._size_roster()
        self.resizeDocks([docks["Log"]], [int(height * 0.22)], down)
        if "Side view" in docks:
            self.resizeDocks([docks["Log"], docks["Side view"]], [int(width * 0.32), int(width * 0.19)], across)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.handover.setGeometry(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        escape, entered = event.key() == Qt.Key.Key_Escape, event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if escape and self.hints.isVisible():
            self.hints.dismiss()
        elif escape and self.timeline.isVisible():
            self._toggle_timeline()
        elif escape or (entered and self.table.busy and self.cockpit.map.hasFocus()):
            self.table.hurried.emit()
            self._take_focus()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Qt's chain can go round and round one page, when that passes its focus on to a control of its own."""
        docks = sorted(self.docks.values(), key=lambda dock: dock is not self.docks["Orders"])
        panels = [self.handover] if self.table.handover_to else [self.centralWidget(), *docks]
        stops = [stop for panel in panels if panel and not panel.isWindow() for stop in tab_stops(panel)]
        if (focus := QApplication.focusWidget()) not in stops:
            return super().focusNextPrevChild(next)
        give_keys(after(focus, stops, 1 if next else -1))
        return True

    def _next_panel(self, step: int) -> None:
        if self.table.handover_to:
            return
        orders = self._page if self._page is not self._waiting_page else self.docks["Orders"]
        others = (dock for title, dock in self.docks.items() if title != "Orders")
        panels = [self.cockpit.map, self.timeline, orders, *others][::step]
        focus = QApplication.focusWidget()
        at = next((n for n, each in enumerate(panels) if focus and (each is focus or each.isAncestorOf(focus))), -1)
        for panel in panels[at + 1 :] + panels[: at + 1]:
            if panel.isVisible() and enter(panel) and panel.window().focusWidget() is not focus:
                panel.activateWindow()
                return

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        self.key_line.follow()
        # Qt passes the keyboard from a control that goes to whichever comes next, where Space might mean Home.
        if isinstance(old, QWidget) and self.isAncestorOf(old) and was_dropped(old):
            self._strayed_to = new
            QTimer.singleShot(0, self, self._fetch_focus)

    def _fetch_focus(self) -> None:
        strayed_to, self._strayed_to = self._strayed_to, None
        if self.isVisible() and QApplication.focusWidget() is strayed_to:
            self._take_focus()

    def say(self, text: str, role: str = "muted") -> None:
        self.instruction.setText(text)
        self.instruction.setToolTip(tooltip(text))
        set_role(self.instruction, role)
        self.why.follow(role)

    def _refresh(self) -> None:
        table = self.table
        closed, over = table.closed_to_orders(), "The battle is over." if table.battle.outcome else None
        pressing = table.closed_to_orders(interrupting=True)
        for each in (self.undo_action, self.undo_button):
            allow(each, pressing or table.game.undo_refusal())
        for each in (self.own_dice_action, *self.cockpit.master_actions):
            allow(each, closed or over)
        allow(self.concede_action, pressing or over or (None if table.game.humans else "No side has a player."))
        for each in (self.roll_action, self.take_back_action):
            allow(each, closed)
        self.own_dice_action.setChecked(table.battle.state.dice.typed_in)
        self.timeline_action.setChecked(table.position is not None)

        headline, instruction, page = self._prompt()
        self.headline.setText(headline)
        self.say(instruction)
        if page is not self._page and page in (self.result_page, self.retry_page):
            QTimer.singleShot(0, self, self._take_focus)
        self._page = page
        self.orders.setCurrentWidget(page)
        self.key_line.follow()
        self.hints.return_keys_to(self.cockpit.map if page is self.cockpit.flight_page else page)
        if table.busy and page is self._waiting_page:
            # Or the keyboard would pass from the page that has gone to whatever button comes next.
            self.cockpit.map.setFocus()
        # Each order brings the keyboard back to where the next one is given, unless it was typed into a field.
        moment = table.battle.time, table.viewer, len(table.game.journal.entries)
        asked = (table.decision, moment) if table.decision else None
        typing = isinstance(QApplication.focusWidget(), QSpinBox) and self._asked and table.decision == self._asked[0]
        if asked and asked != self._asked and not typing:
            # Once the page is on show, and any dialog that has come up meanwhile has gone.
            QTimer.singleShot(0, self, self._take_focus)
        self._asked = asked

    def _take_focus(self) -> None:
        if dialog := QApplication.activeModalWidget():
            dialog.destroyed.connect(self._take_focus, Qt.ConnectionType.QueuedConnection)
        elif self.table.handover_to:
            self.handover.ready_button.setFocus()
        elif self.timeline.isVisible():
            enter(self.timeline)
        elif self._page in (self.cockpit.flight_page, self._waiting_page) or not enter(self._page):
            self.cockpit.map.setFocus()

    def _prompt(self) -> tuple[str, str, QWidget]:
        """Whose decision it is, what is wanted, and the page that takes the answer."""
        table, waiting = self.table, self._waiting_page
        decision, outcome = table.decision, table.battle.outcome
        waiting.setText(self._briefing())
        if table.position is not None:
            return (
                f"Replay: {table.battle.time}",
                f"Drag the timeline or press Play. Branch to play on from a {self._turn_word}.",
                waiting,
            )
        if outcome:
            self.result_page.announce(outcome)
            return outcome.headline, outcome.reason, self.result_page
        if table.handover_to:
            return f"{table.handover_to} is next", "", waiting
        if table.busy:
            keep = self._page in (self.cockpit.flight_page, self.dice_page)
            words = "The battle runs on…", "Click the map or press Enter to skip the animation."
            if table.thinking:
                side, level = table.thinking
                words = f"The {level} of {side} is thinking…", "Meanwhile you can look round the map and the sheets."
            return *words, self._page if keep else waiting
        if decision is None:
            return "The computer is to play", "Its last order could not be stored.", self.retry_page
        if isinstance(decision, RollDecision):
            self.dice_page.ask(decision)
            return (
                f"{decision.side}: roll {decision.count}d{decision.sides}",
                "Roll at the table, and type what the dice show.",
                self.dice_page,
            )
        return self.cockpit.prompt(decision)

    def _briefing(self) -> str:
        setup = self.table.battle.setup
        sides = (
            f"{side.name}: {forces_and_goals(setup, side)}{self._goal_progress(side.name)}"
            for side in setup.scenario.sides
        )
        return "\n\n".join(
            (setup.scenario.briefing, *sides, f"The limit is {setup.scenario.turn_limit} {self._turn_word}s.")
        ).strip()

    def _goal_progress(self, side: str) -> str:
        states = self.cockpit.goal_states(side)
        return f" So far: {', '.join(states)}." if set(states) - {"open"} else ""

    def _brief(self) -> None:
        tell(self, "Briefing", self._briefing(), problem=False)

    def _toggle_timeline(self) -> None:
        self.timeline.open(from_start=False) if self.table.position is None else self.timeline.leave()
        self._take_focus()

    def _watch_replay(self) -> None:
        self.timeline.open(from_start=True)
        self.timeline.play_button.click()
        self.timeline.play_button.setFocus()

    def _toggle_own_dice(self) -> None:
        self.table.give(UseOwnDice(not self.table.battle.state.dice.typed_in))

    def _concede(self) -> None:
        side = QComboBox()
        side.addItems(self.table.game.humans)
        dialog = FormDialog(self, "Concede", "Concede", lambda: self.table.concede(side.currentText()))
        dialog.fields.addRow(label("The side's units withdraw, and it cannot win."))
        dialog.fields.addRow("&Side", side)
        dialog.open()
