"""The bar of tools."""

import json
from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QIcon, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolBar

from resources import FOLDER
from ui.editor.canvas import EditorCanvas
from ui.editor.tools.arranging import MoveTool, RotateTool, SelectTool
from ui.editor.tools.building import CoverTool, DoorTool, RoomTool, VehicleTool, WallTool
from ui.editor.tools.charting import LaneTool, SectorSelectTool, SystemTool
from ui.editor.tools.painting import BrushTool, EraserTool, FillTool, ShapeTool
from ui.editor.tools.placing import LabelTool, RouteTool, StampTool
from ui.editor.tools.ruler import RulerTool
from ui.editor.tools.tool import Tool
from ui.render.stamps import blank_stamp
from ui.theme import theme
from ui.widgets import action, tooltip

TOOLS = (
    SelectTool,
    MoveTool,
    RotateTool,
    WallTool,
    RoomTool,
    DoorTool,
    CoverTool,
    VehicleTool,
    BrushTool,
    FillTool,
    ShapeTool,
    EraserTool,
    StampTool,
    LabelTool,
    RouteTool,
    RulerTool,
)
SECTOR_TOOLS = SectorSelectTool, SystemTool, LaneTool, LabelTool


class Toolbox(QToolBar):
    tool_changed = Signal()

    def __init__(self, canvas: EditorCanvas) -> None:
        super().__init__("Tools")
        self._canvas = canvas
        self.setObjectName("Tools")
        self.setMovable(False)
        self.setIconSize(QSize(20, 20))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        offered: tuple[type[Tool], ...] = SECTOR_TOOLS if canvas.document.is_sector else TOOLS
        kinds = [kind for kind in offered if not (canvas.document.map_only and kind is RouteTool)]
        self.tools = {kind.name: kind(canvas) for kind in kinds}
        self.tool_actions: dict[str, QAction] = {}
        group = QActionGroup(self)
        for name, tool in self.tools.items():
            made = self.tool_actions[name] = action(self, name, partial(self.use, name), tool.key)
            made.setCheckable(True)
            made.setToolTip(tooltip(f"{name} ({tool.key}). {tool.hint}"))
            self.addAction(group.addAction(made))
        self.offer("deck" if canvas.plan.is_deck else "space")
        self.draw_icons()

    def offer(self, where: str | None) -> None:
        """Show the tools for a deck or for space, or none."""
        for name, made in self.tool_actions.items():
            made.setVisible(where is not None and self.tools[name].where in (where, "any"))

    def use(self, name: str) -> None:
        self.tool_actions[name].setChecked(True)
        self._canvas.use(self.tools[name])
        self._canvas.paints.show_options(self.tools[name].options)
        self._canvas.setFocus()
        self.tool_changed.emit()

    def draw_icons(self) -> None:
        paths = json.loads((FOLDER / "icons" / "tools.json").read_text(encoding="utf-8"))
        style = f'fill="none" stroke="{theme().colour("text").name()}" stroke-width="1.7" stroke-linejoin="round"'
        for name, made in self.tool_actions.items():
            path = self.tools[name].icon or paths[name]
            svg = f'<svg viewBox="0 0 24 24"><path d="{path}" {style} stroke-linecap="round"/></svg>'
            picture = blank_stamp(1.0, 80, 80)
            with QPainter(picture) as painter:
                QSvgRenderer(QByteArray(svg.encode())).render(painter)
            made.setIcon(QIcon(picture))
