"""Choosing who plays a side: a person, or the computer at one of its levels."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel

from desktop.battle.records import HUMAN
from desktop.captains.levels import ABOUT_LEVELS, DEFAULT_LEVEL
from ui.preferences import settings
from ui.widgets import label, tooltip

PERSON = "A player at this computer"
# In a campaign: who takes over a player's ships, and who plays the enemy of a mission.
STAND_IN, OPPOSITION = "stand-in", "opposition"


def remembered_level(seat: str) -> str:
    level = str(settings().value(f"levels/{seat}", DEFAULT_LEVEL))
    return level if level in ABOUT_LEVELS else DEFAULT_LEVEL


def side_seat(index: int) -> str:
    """Levels are remembered by a side's place in its scenario, so that they carry over to other scenarios."""
    return f"side {index + 1}"


class PlayerChoice(QComboBox):
    """`currentData` is `HUMAN` or a level. It starts at the level last chosen for the same `seat`, if one is named."""

    def __init__(self, name: str, seat: str = "", people: bool = True) -> None:
        super().__init__()
        self._seat = seat
        self.setAccessibleName(name)
        if people:
            self.addItem(PERSON, HUMAN)
        for level, about in ABOUT_LEVELS.items():
            self.addItem(f"Computer: {level}" if people else level.capitalize(), level)
            self.setItemData(self.count() - 1, tooltip(about), Qt.ItemDataRole.ToolTipRole)
        self.currentIndexChanged.connect(lambda: self.setToolTip(tooltip(self.about)))
        self.choose(remembered_level(seat))
        self.activated.connect(self._remember)

    @property
    def about(self) -> str:
        return ABOUT_LEVELS.get(self.currentData(), "")

    def choose(self, player: str) -> None:
        self.setCurrentIndex(self.findData(player))

    def about_label(self) -> QLabel:
        """A line on what the chosen level is like, which follows the choice."""
        line = label(role="muted")

        def follow() -> None:
            line.setText(self.about)
            # A label with no parent yet would open as a window of its own.
            if line.parent() or not self.about:
                line.setVisible(bool(self.about))

        follow()
        self.currentIndexChanged.connect(follow)
        return line

    def _remember(self) -> None:
        if self._seat and self.currentData() != HUMAN:
            settings().setValue(f"levels/{self._seat}", self.currentData())
