import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from desktop.database import schema
from desktop.database.campaign_models import CampaignRow
from desktop.database.connection import StorageError
from desktop.database.library import Library
from tests.support import DESIGNS, SCENARIOS, stock


def execute(path, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def test_a_first_start_creates_and_stocks_the_library(tmp_path):
    with Library(tmp_path / "new földer" / "100% #1?.db") as library:
        assert {design.id: design for design in library.designs.search()} == DESIGNS
        assert library.setups() == list(map(stock, SCENARIOS))
        with library.engine.connect() as connection:
            pragmas = [
                connection.exec_driver_sql(f"PRAGMA {p}").scalar()
                for p in ("journal_mode", "synchronous", "foreign_keys")
            ]
    assert pragmas == ["wal", 2, 1]
    Library(library.path).close()
    assert [path.name for path in library.path.parent.iterdir()] == ["100% #1?.db"]


def test_an_empty_file_becomes_a_library(tmp_path):
    (tmp_path / "empty").touch()
    with Library(tmp_path / "empty") as library:
        assert library.documents.scenarios()


def test_the_migrations_build_the_models(library):
    with library.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), CampaignRow.metadata) == []
    revisions = [script.revision for script in ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()]
    assert tuple(reversed(revisions)) == schema.REVISIONS


def garbage(path):
    path.write_text("Dear diary,\n" * 40)


def foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE recipes (name)", "INSERT INTO recipes VALUES ('soup')")


def newer(path):
    execute(path, "UPDATE alembic_version SET version_num = '0999'")


def truncated(path):
    path.write_bytes(path.read_bytes()[:30000])


def overwritten(path):
    content = path.read_bytes()
    path.write_bytes(content[:8192] + b"\xff" * 20000 + content[28192:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (garbage, "not a Hexwake library"),
        (foreign, "another program"),
        (newer, "newer Hexwake"),
        (truncated, "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_bad_database_is_refused_and_left_untouched(database, spoil, cause):
    spoil(database)
    before = {path.name: path.read_bytes() for path in database.parent.iterdir()}
    with pytest.raises(StorageError, match=f"hexwake.sqlite.*{cause}.*left untouched"):
        Library(database)
    assert {path.name: path.read_bytes() for path in database.parent.iterdir()} == before


def test_a_folder_is_not_a_library(tmp_path):
    with pytest.raises(StorageError, match="cannot be opened"):
        Library(tmp_path)


@pytest.mark.parametrize("ending", ["", "raise RuntimeError('cut short')"])
def test_a_migration_backs_up_first_and_is_all_or_nothing(database, tmp_path, monkeypatch, ending):
    last, migrations = schema.REVISIONS[-1], shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision = 'next'\ndown_revision = '{last}'\n"
        f"def upgrade():\n    op.execute('CREATE TABLE extra (x)')\n    {ending}\n"
    )
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))
    if ending:
        with pytest.raises(RuntimeError):
            Library(database)
    else:
        Library(database).close()
    assert execute(database, "SELECT count(*) FROM sqlite_master WHERE name = 'extra'") == [(0 if ending else 1,)]
    assert execute(f"{database}.schema-{last}.backup", "SELECT version_num FROM alembic_version") == [(last,)]


def test_search_ignores_case_and_accents_and_takes_wildcards_as_text(library):
    design = replace(DESIGNS["viper"], id="mine", name='Épée 50% "星" <b>&\'')
    library.designs.save(design)
    for text in ("EPEE", "50%", "星", "<b>&' épé"):
        assert library.designs.search(text) == [design]
    assert library.designs.search("_") == []


def test_new_stock_replaces_old_stock_but_not_a_players_design(database):
    with Library(database) as library:
        library.designs.save(replace(DESIGNS["asp"], points=99))
    execute(database, "UPDATE designs SET points = 1 WHERE id = 'viper'", "UPDATE settings SET value = 'older'")
    with Library(database) as library:
        assert {name: design.points for name, design in library.designs.find(["asp", "viper"]).items()} == {
            "asp": 99,
            "viper": DESIGNS["viper"].points,
        }
