import pytest
from PySide6.QtCore import QSettings

from tests.ui.player import Player
from ui.preferences import settings


@pytest.fixture(scope="session")
def styled(qapp):
    qapp.setStyle("Fusion")


@pytest.fixture
def player(styled, qtbot, database, tmp_path):
    """Somebody at the open window, with animation off and preferences of the test's own."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    settings().setValue("animate", False)
    # A worker process for each window would double the time that the tests take.
    settings().setValue("think apart", False)
    person = Player(qtbot, database)
    person.open_window()
    yield person
    person.window.close()
