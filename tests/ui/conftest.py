import pytest
from PySide6.QtCore import QSettings

from tests.ui.player import Player
from ui.preferences import settings


@pytest.fixture
def player(qapp, qtbot, database, tmp_path):
    """Somebody at the open window, with animation off and preferences of the test's own."""
    qapp.setStyle("Fusion")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    settings().setValue("animate", False)
    # A worker process for each window would double the time that the tests take.
    settings().setValue("think apart", False)
    person = Player(qtbot, database)
    person.open_window()
    yield person
    person.window.close()
