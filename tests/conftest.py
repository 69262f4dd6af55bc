import gc
import os
import shutil
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from desktop.database.library import Library

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # As in the app. By default the collector would go over every imported module thousands of times.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def repeatable_fresh_seeds(request, monkeypatch):
    """A battle that is given no seed goes the same way every time that its test is run."""
    monkeypatch.setattr("desktop.dice.dice.secrets", SimpleNamespace(randbelow=Random(request.node.name).randrange))


@pytest.fixture(scope="session")
def stocked_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("stock") / "hexwake.sqlite"
    Library(path).close()
    return path


@pytest.fixture
def database(stocked_file, tmp_path, monkeypatch):
    """A stocked library of the test's own, which is also the one that commands find."""
    path = shutil.copy(stocked_file, tmp_path / "hexwake.sqlite")
    monkeypatch.setenv("HEXWAKE_DATABASE", str(path))
    return path


@pytest.fixture
def library(database):
    with Library(database) as opened:
        yield opened
