from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QWidget

from desktop.errors import Refusal
from ui.editor.tiled_dialog import TerrainMappingDialog


def test_only_what_is_chosen_is_submitted(qtbot):
    qtbot.addWidget(parent := QWidget())
    submitted = []
    unmapped = {f"sheet #{n}": 1 for n in range(60)} | {"<b>lava": 9}
    dialog = TerrainMappingDialog(parent, unmapped, ["A picture is missing."], submitted.append)
    dialog.open()
    assert next(iter(dialog.choices)) == "<b>lava"
    assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() > 0
    assert dialog.findChild(QPlainTextEdit).toPlainText() == "A picture is missing."
    qtbot.keyClicks(dialog.choices["<b>lava"], "Neb")
    qtbot.mouseClick(dialog.submit_button, Qt.MouseButton.LeftButton)
    assert submitted == [{"<b>lava": "nebula"}]


def test_a_refusal_keeps_the_dialog_open(qtbot):
    def refuse(mapping):
        raise Refusal("Too many mines.")

    qtbot.addWidget(parent := QWidget())
    dialog = TerrainMappingDialog(parent, {"lava": 1}, [], refuse)
    dialog.open()
    qtbot.mouseClick(dialog.submit_button, Qt.MouseButton.LeftButton)
    assert dialog.isVisible() and dialog.problem.text() == "Too many mines."
