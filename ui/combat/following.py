"""A battle's map, whose camera keeps the action in view until the player moves it."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QVariantAnimation, Signal
from PySide6.QtGui import QAction, QKeySequence, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QWidget

from desktop.scenario.maps import Map
from ui.combat.stage import Stage
from ui.map.canvas import MapCanvas
from ui.preferences import is_on
from ui.render.camera import Camera
from ui.widgets import action


class FollowingMap(MapCanvas):
    following_changed = Signal(bool)
    # The room left round the action, in hexes or units, and the most pixels that one of those may take.
    margin, closest_scale = 5.0, 40.0
    # In pixels: more room round the action, and how near to the edge it may come before the camera moves.
    padding, edge_room = 0, 45

    def __init__(self, plan: Map, stage: Stage) -> None:
        super().__init__(plan)
        self._acting = stage
        self._following = True
        # What else must be in view, on the plane.
        self.landmarks: list[QPointF] = []
        self._glide_ends = self.camera, self.camera
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=260)
        self._glide.valueChanged.connect(self._glide_on)
        self._glide.finished.connect(self._arrive)
        self.setSizePolicy(self.sizePolicy().Policy.Expanding, self.sizePolicy().Policy.Expanding)
        stage.advanced.connect(self.keep_up)

    def action_points(self) -> list[QPointF]:
        """What must be in view, on the plane. There is always something."""
        raise NotImplementedError

    def camera_actions(self, window: QWidget) -> list[QAction]:
        follow = action(window, "&Follow the battle", lambda: self.follow(follow.isChecked()), "Ctrl+1")
        follow.setCheckable(True)
        follow.setChecked(True)
        self.following_changed.connect(follow.setChecked)
        return [
            follow,
            action(window, "&Whole map", self.show_whole_map, "Ctrl+0"),
            action(window, "Zoom &in", lambda: self.zoom(1.25), QKeySequence.StandardKey.ZoomIn),
            action(window, "Zoom &out", lambda: self.zoom(0.8), QKeySequence.StandardKey.ZoomOut),
        ]

    def follow(self, on: bool = True) -> None:
        self._following = on
        self.following_changed.emit(on)
        self._frame(force=True)

    def keep_up(self) -> None:
        self._frame()
        self.update()

    def moved_by_hand(self) -> None:
        self._glide.stop()
        self._following = False
        self.following_changed.emit(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._glide.stop()
        if self._following:
            self.look(self._framing())

    def well_in_view(self, point: QPointF) -> bool:
        room = self.edge_room
        return self.camera.frame.adjusted(room, room, -room, -room).contains(self.camera.to_screen(point))

    def _arrive(self) -> None:
        """The action may have moved on during the glide."""
        self.look(self._glide_ends[1])
        self._frame()

    def _framing(self) -> Camera:
        across, down = self.margin, self.margin * 0.8
        area = QPolygonF(self.action_points() + self.landmarks).boundingRect().adjusted(-across, -down, across, down)
        width, height = self.camera.width, self.camera.height
        inner = replace(self.camera, width=width - 2 * self.padding, height=height - 2 * self.padding)
        return replace(inner.showing(area, self.closest_scale), width=width, height=height)

    def _frame(self, force: bool = False) -> None:
        """Move the camera only when it must, since a map that keeps shifting is hard to click on."""
        if not self._following or self._glide.state() == QVariantAnimation.State.Running:
            return
        wanted, in_view = self._framing(), all(map(self.well_in_view, self.action_points() + self.landmarks))
        closer = wanted.scale > 1.35 * self.camera.scale and not self._acting.under_way
        if wanted != self.camera and (force or closer or not in_view):
            if is_on("animate"):
                self._glide_ends = self.camera, wanted
                self._glide.start()
            else:
                self.look(wanted)

    def _glide_on(self, share: float) -> None:
        self.look(self._glide_ends[0].towards(self._glide_ends[1], share * (2 - share)))
