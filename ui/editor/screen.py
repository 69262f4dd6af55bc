"""The editor's window: the map in the middle, tools above, and docks all round."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDockWidget, QSizePolicy, QStackedWidget, QTabWidget, QWidget

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.scenario import editing
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.validation import Problem
from ui.docked_screen import Area, DockedScreen
from ui.editor.canvas import EditorCanvas
from ui.editor.commands import EditCommands
from ui.editor.document import Document, Keep
from ui.editor.forces import ForcesView
from ui.editor.palette import SHIP, Palette
from ui.editor.panels.elevation import Elevation
from ui.editor.panels.levels import LevelsPanel
from ui.editor.panels.map_settings import MapPanel
from ui.editor.panels.overview import Overview
from ui.editor.panels.problems import ProblemsPanel
from ui.editor.panels.properties import PropertiesPanel
from ui.editor.panels.scenario import ScenarioPanel
from ui.editor.panels.ships import ShipsPanel
from ui.editor.panels.sides import GoalsPanel, SidesPanel
from ui.editor.panels.systems import SystemsPanel
from ui.editor.toolbox import Toolbox
from ui.map.sight_view import Marker, SightView
from ui.tasks import Tasks
from ui.theme import theme
from ui.widgets import action, allow, button, column, holder, label, row, scrolling, separator, set_role, tooltip

# For the tools whose own hints speak of levels.
_DECK_HINTS = {
    "Eraser": "Drag to rub things out. A wall goes whole.",
    "Stamp": "Click to place one.",
    "Shape": "Drag out a zone, to deploy in or to hold.",
    "Ruler": "Drag from a shooter to a target, for range, sight and cover.",
}


class EditorScreen(DockedScreen):
    # With True, the designer wants to choose the players first.
    play_wanted = Signal(bool)
    lab_wanted = Signal()
    home_wanted = Signal()
    renamed = Signal()

    def __init__(self, library: Library, scenario: Scenario, tasks: Tasks, keep: Keep | None = None) -> None:
        super().__init__()
        self.document = document = Document(library, scenario, self, keep)
        self.paints = Palette(document)
        self.canvas = canvas = EditorCanvas(document, self.paints)
        self.toolbox, self.commands = Toolbox(canvas), EditCommands(canvas)
        self.hint, self.position = label(role="muted", wrap=False), label(role="muted", wrap=False)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hint.setMinimumHeight(26)
        self.unsaved = label(role="problem")
        self._unsaved_bar = holder(row(self.unsaved, button("Try again", self._save_again)))
        options = row(self.paints, self.hint, self.position, spacing=12)
        options.setStretch(1, 1)
        options.setContentsMargins(4, 2, 4, 0)
        self.forces, self._views = ForcesView(document, self._add_unit), QStackedWidget()
        for view in (canvas, self.forces):
            self._views.addWidget(view)
        # The docks that are put away while the rules have no map.
        self._put_away: list[QDockWidget] = []
        self._where: str | None = "space"
        middle = column(options, self._unsaved_bar, self._views, spacing=3)
        middle.setStretchFactor(self._views, 1)
        self.setCentralWidget(holder(middle))
        self._build_panels(tasks)
        self._build_actions()

        self.toolbox.tool_changed.connect(self._show_hint)
        document.changed.connect(self._follow_the_rules)
        document.changed.connect(self._show_hint)
        document.changed.connect(self.renamed)
        document.refused.connect(lambda reason: self.say(reason, "problem"))
        document.view_changed.connect(self._follow_the_selection)
        canvas.pointed.connect(self._show_position)
        canvas.measured.connect(self._plot_sight)
        self.problems.chosen.connect(self._go_to)
        self.problems.checked.connect(self._allow_play)
        self._selection: list[str] = []

    def _build_panels(self, tasks: Tasks) -> None:
        document = self.document
        route = partial(self.toolbox.use, "Route")
        self.properties = SystemsPanel(document) if document.is_sector else PropertiesPanel(document, route)
        self.map_panel = MapPanel(document, tasks)
        self._pages: dict[str, QWidget] = {"Selection": self.properties}
        if not document.map_only:
            self.sides, self.goals, self.scenario_panel = (
                SidesPanel(document),
                GoalsPanel(document),
                ScenarioPanel(document),
            )
            self._pages |= {"Sides": self.sides, "Goals": self.goals, "Scenario": self.scenario_panel}
            self.ships = ShipsPanel(document, self.paints)
            self.ships.stamp_wanted.connect(self._stamp_ships)
            self.dock("Ships", self.ships, Area.LeftDockWidgetArea)
        self._pages["Map"] = self.map_panel
        self.tabs = QTabWidget()
        self.tabs.setMinimumWidth(310)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 5px 7px; }")
        for title, page in self._pages.items():
            self.tabs.addTab(scrolling(holder(column(page, None))), title)
        self.show_page("Map" if document.map_only else "Scenario")
        ready = "A war can be fought on it." if document.is_sector else "It is ready to play." * (not document.map_only)
        self.overview, self.problems = Overview(self.canvas), ProblemsPanel(document.problems, document.changed, ready)
        self.dock("Properties", self.tabs, Area.RightDockWidgetArea)
        if document.is_sector:
            self.dock("Overview", self.overview, Area.RightDockWidgetArea)
        else:
            self._build_level_panels()
        self.dock("Problems", self.problems, Area.RightDockWidgetArea)

    def _build_level_panels(self) -> None:
        self.levels, self.elevation, self.sight = LevelsPanel(self.document), Elevation(self.document), SightView()
        self._side_views = QStackedWidget()
        for view in (self.elevation, self.sight):
            self._side_views.addWidget(view)
        self.dock("Levels", self.levels, Area.LeftDockWidgetArea)
        self.dock("Overview", self.overview, Area.LeftDockWidgetArea)
        self.dock("Side elevation", self._side_views, Area.BottomDockWidgetArea)

    def _build_actions(self) -> None:
        canvas, toolbox = self.canvas, self.toolbox
        self.play_action = action(self, "&Play", lambda: self._play(False), "F5")
        self._play_as = action(self, "Play &as…", lambda: self._play(True), "Shift+F5")
        self.play_button = button(
            "▶ Play", self.play_action.trigger, "primary", "Play as the first side at once, then come back (F5)"
        )
        self.lab_action = action(self, "Test in the &lab", self.lab_wanted.emit, "F6")
        self.lab_button = button("Lab", self.lab_action.trigger, tip="Is it fair? Have it fought many times (F6)")
        toolbox.addSeparator()
        toolbox.addActions([self.commands.undo, self.commands.redo])
        ending = holder(
            row(
                None,
                button("Done", self.home_wanted.emit, tip="Every edit is saved already"),
                self.lab_button,
                self.play_button,
            )
        )
        ending.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        toolbox.addWidget(ending)
        if self.document.map_only:
            self.play_button.hide()
        if self.document.map_only or self.document.in_campaign:
            self.lab_button.hide()
            self.lab_action.setVisible(False)
        self.addToolBar(toolbox)
        playing = [] if self.document.map_only else [separator(self), self.play_action, self._play_as]
        self._zoom_actions = [
            action(self, "&Whole map", canvas.fit, "Ctrl+0"),
            action(self, "Zoom &in", lambda: canvas.zoom(1.25), QKeySequence.StandardKey.ZoomIn),
            action(self, "Zoom &out", lambda: canvas.zoom(0.8), QKeySequence.StandardKey.ZoomOut),
        ]
        self.menus = {
            "&Edit": self.commands.actions,
            "&Tools": [*toolbox.tool_actions.values(), *playing, self.lab_action],
            "&View": [
                *self._zoom_actions,
                *self.commands.level_actions,
                *self.layout_actions(),
            ],
        }

    @property
    def title(self) -> str:
        scenario = self.document.scenario
        return scenario.map.name if self.document.map_only else scenario.name

    @property
    def subject(self) -> Setup | Map:
        """What an export is of."""
        return self.document.scenario.map if self.document.map_only else self.document.setup()

    def begin(self) -> None:
        self.restore_layout()
        self.problems.check()
        self.toolbox.use("Select")
        self._follow_the_rules()
        self._show_hint()
        self._show_position()

    def _follow_the_rules(self) -> None:
        """Under rules with no map, all that is for a map is put away; and on a deck, all that is for space."""
        has_map = bool(self.document.facts.map_kind)
        where = ("deck" if self.document.scenario.map.is_deck else "space") if has_map else None
        if where == self._where:
            return
        self._where = where
        self.toolbox.offer(where)
        self.toolbox.use("Select")
        self._views.setCurrentWidget(self.canvas if has_map else self.forces)
        self.tabs.setTabVisible(list(self._pages).index("Map"), has_map)
        self.position.setVisible(has_map)
        for each in self._zoom_actions:
            each.setVisible(has_map)
        if "Ships" in self.docks:
            self.docks["Ships"].setWindowTitle("Characters" if where == "deck" else "Ships")
        self._show_map_docks(where)

    def _show_map_docks(self, where: str | None) -> None:
        docks = [self.docks[title] for title in ("Levels", "Overview", "Side elevation") if title in self.docks]
        wanted = docks if where == "space" else [self.docks["Overview"]] if where == "deck" else []
        for dock in self._put_away:
            dock.show()
        self._put_away = [dock for dock in docks if dock not in wanted and not dock.isHidden()]
        for dock in self._put_away:
            dock.hide()
        for dock in docks:
            dock.toggleViewAction().setVisible(dock in wanted)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            try:
                self.document.reload_tables()
            except Refusal as refusal:
                self.say(str(refusal), "problem")
        return super().event(event)

    def finish_typing(self) -> None:
        """A number counts once the keyboard leaves its field, which a shortcut or a menu does not make it do."""
        (self.canvas if self.document.facts.map_kind else self.forces).setFocus()

    def _play(self, choose_players: bool) -> None:
        self.finish_typing()
        self.play_wanted.emit(choose_players)

    def leave(self) -> None:
        # As it is destroyed the stack would report that it is empty, to menus that are gone.
        self.document.undo_stack.blockSignals(True)
        self._show_map_docks("space")
        super().leave()

    def redraw(self) -> None:
        self.toolbox.draw_icons()
        self.forces.refresh()
        self.problems.check()

    def size_docks(self) -> None:
        if self._where != "space":
            # Resetting the layout has brought them back.
            self._show_map_docks(self._where)
        docks, height = self.docks, self.window().height()
        widths = {
            docks[title]: width
            for title, width in (
                ("Levels", 225),
                ("Overview", 225 if self._where == "deck" else 0),
                ("Properties", 320),
            )
            if width and title in docks
        }
        self.resizeDocks(list(widths), list(widths.values()), Qt.Orientation.Horizontal)
        shares = {
            "Ships": 0.42,
            "Levels": 0.3,
            "Overview": 0.2,
            "Properties": 0.72,
            "Problems": 0.2,
            "Side elevation": 0.2,
        }
        present = [title for title in shares if title in docks]
        self.resizeDocks(
            [docks[t] for t in present], [int(height * shares[t]) for t in present], Qt.Orientation.Vertical
        )

    def show_page(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(self._pages).index(title))

    def say(self, text: str, role: str = "muted") -> None:
        self.hint.setText(text)
        self.hint.setToolTip(tooltip(text))
        set_role(self.hint, role)

    def _show_hint(self) -> None:
        tool = self.canvas.tool
        hint = (self._where == "deck" and _DECK_HINTS.get(tool.name)) or tool.hint
        self.say(hint if self.document.facts.map_kind else self.forces.HINT)
        if self.canvas.tool.name != "Ruler" and not self.document.is_sector:
            self._side_views.setCurrentWidget(self.elevation)
        problem = self.document.save_problem
        self.unsaved.setText(f"Your edits are not saved. {problem}")
        self._unsaved_bar.setVisible(problem is not None)

    def _save_again(self) -> None:
        self.document.save()
        self._show_hint()

    def _show_position(self) -> None:
        canvas, level = self.canvas, self.document.layers.current
        where = (
            ""
            if canvas.pointer is None
            else canvas.plan.spot_name(canvas.pointer_at(canvas.pointer).spot._replace(level=0))
        )
        height = (
            "" if self.document.is_sector or canvas.plan.is_deck else f"   Level {level:+}" if level else "   Level 0"
        )
        self.position.setText(where + height)

    def _follow_the_selection(self) -> None:
        self._show_position()
        if self.document.selection != self._selection:
            self._selection = list(self.document.selection)
            if self._selection:
                self.show_page("Selection")

    def _add_unit(self, design_id: str) -> None:
        if design := self.document.design(design_id):
            self.canvas.place(editing.new_unit(self.document.scenario, design, Spot(1, 1)))

    def _stamp_ships(self) -> None:
        if not self.document.facts.map_kind:
            self._add_unit(self.paints.design.id if self.paints.design else "")
            return
        self.paints.stamp.setCurrentIndex(self.paints.stamp.findData(SHIP))
        self.toolbox.use("Stamp")

    def _plot_sight(self, start: Spot, end: Spot) -> None:
        plan, colour = self.canvas.plan, theme().colour("text")
        ends = (Marker(spot, colour, plan.spot_name(spot._replace(level=0))) for spot in (start, end))
        self._side_views.setCurrentWidget(self.sight)
        self.sight.show_line(plan, next(ends), next(ends), round_up="round range up" in self.document.scenario.options)

    def _allow_play(self) -> None:
        fault = next((problem.text for problem in self.problems.problems if not problem.warning), None)
        for each in (self.play_action, self._play_as, self.play_button, self.lab_action, self.lab_button):
            allow(each, fault)

    def _go_to(self, problem: Problem) -> None:
        document = self.document
        self.docks["Properties"].show()
        if system := document.systems.get(problem.thing or ""):
            document.select([system.id])
            self.canvas.go_to(system)
            self.show_page("Selection")
        elif thing := document.things.get(problem.thing or ""):
            low, high = editing.levels(thing)
            span, layers = set(range(low, high + 1)), document.layers
            document.set_layers(current=min(span, key=abs), hidden=layers.hidden - span, locked=layers.locked - span)
            document.select([thing.id])
            self.canvas.go_to(thing)
            self.show_page("Selection")
        elif problem.side is not None:
            about_goals = problem.goal is not None or not document.scenario.sides[problem.side].goals
            (self.goals if about_goals else self.sides).show_side(problem.side)
            self.goals.show_goal(problem.goal or 0)
            self.show_page("Goals" if about_goals else "Sides")
        else:
            self.show_page("Map" if document.map_only else "Scenario")
