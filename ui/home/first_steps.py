"""The quickest ways into a battle, at the top of the home screen: the tutorial, and Quick battle."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from ui.preferences import is_on, settings
from ui.widgets import button, column, label, named, row, set_role

# Whether Home still presses the tutorial on the player.
OFFERED = "tutorial/offered"


class FirstSteps(QWidget):
    def __init__(self, tutorial: QAction, quick_battle: QAction) -> None:
        super().__init__()
        keys = quick_battle.shortcut().toString()
        self.quick_button = button("Quick battle", quick_battle.trigger, tip=f"A fair fight with the computer ({keys})")
        self.tutorial_button = button("Tutorial", tutorial.trigger, tip="Five short lessons in flying and firing")
        self.start_button = button("", tutorial.trigger, "primary")
        self.dismiss_button = named(button("✕", self._dismiss, "compact", "Put this away"), "Put the tutorial away")
        self.dismiss_button.setFixedWidth(28)
        for each in (self.quick_button, self.tutorial_button, self.start_button):
            each.setMinimumHeight(36)
            # Enter presses it, as it opens a card.
            each.setAutoDefault(True)
        self.offer = QFrame()
        self.offer.setProperty("role", "card")
        about = "Five short lessons in a real battle, with a coach who shows you what to press. About ten minutes."
        heading = row(label("New here? Learn to fly", "title", wrap=False), None, self.dismiss_button)
        self.offer.setLayout(column(heading, label(about), self.start_button, margin=12, spacing=8))
        buttons = row(self.quick_button, self.tutorial_button)
        buttons.setStretch(0, 1)
        self.setLayout(column(self.offer, buttons, spacing=10))

    def refresh(self, begun: bool) -> None:
        self.start_button.setText("Go on with the tutorial" if begun else "Start the tutorial")
        self._arrange()

    def _arrange(self) -> None:
        offered = is_on(OFFERED)
        self.offer.setVisible(offered)
        self.tutorial_button.setVisible(not offered)
        set_role(self.quick_button, "" if offered else "primary")
        self.setFocusProxy(self.start_button if offered else self.quick_button)

    def _dismiss(self) -> None:
        settings().setValue(OFFERED, False)
        self._arrange()
        self.setFocus()
