"""The manual in a window. The main window imports this as it starts, so the rest is imported on the first F1."""

from PySide6.QtWidgets import QWidget


def show_topic(near: QWidget, topic: str) -> None:
    """Open the manual for any widget of the app, at a topic such as `rules#energy`. `topics.py` has the forms."""
    from ui.help.desk import desk_of

    if desk := desk_of(near):
        desk.show(topic)
