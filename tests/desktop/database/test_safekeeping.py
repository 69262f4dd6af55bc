"""Backups, the bin, two windows on one library, and a killed process."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from desktop.database.backups import Backup, back_up, back_up_if_changed, backups, restore, worth_keeping
from desktop.database.campaign_index import campaign_summaries
from desktop.database.campaign_plans import Plans
from desktop.database.connection import StorageError
from desktop.database.library import Library
from desktop.database.seen import Seen
from desktop.errors import Refusal
from desktop.play import shipyard
from desktop.play.campaign_game import CampaignGame
from desktop.play.deleting import Bin, CannotBeKept
from desktop.play.drafts import open_draft
from desktop.play.game import Game
from desktop.scenario.tables import TableSet
from tests.campaigns import charter_of, ship, war
from tests.killing import kill_at_random

AWKWARD = '=Épée <b>& "1/2" 剣'


def own_design(library, name=AWKWARD, **changes):
    return library.designs.add(replace(library.designs.find(["viper"])["viper"], name=name, **changes))


def own_scenario(library):
    scenario = replace(open_draft(library, "fighter-duel"), name=AWKWARD)
    library.documents.save([scenario.map], [scenario])
    return scenario


def own_tables(library):
    library.table_sets.save(own := TableSet("own", AWKWARD, "impulse", tuple(library.tables("impulse").values())[:1]))
    return own


def own_plan(library):
    Plans(library).save(plan := replace(war([ship("x")], [ship("y")]).plan, id="own", name=AWKWARD))
    return plan


def duel(library):
    game = Game.start(library.battles, library.setup("fighter-duel"), {"Blue": "random", "Gold": "random"}, 1)
    game.play_computer()
    return game


def test_a_killed_process_loses_nothing_that_it_acknowledged(database):
    assert kill_at_random(database, points=6, seed=1) == {"battles": 2, "edits": 2, "campaign turns": 2}


def test_rotation_keeps_the_latest_four_and_the_last_of_five_days_and_three_months():
    start = datetime(2026, 1, 1, tzinfo=UTC)
    every = [Backup(Path(), start + timedelta(hours=8 * n)) for n in reversed(range(3 * 100))]
    assert sorted(f"{each.made:%m-%d %H}" for each in worth_keeping(every)) == [
        *("02-28 16", "03-31 16", "04-06 16", "04-07 16", "04-08 16"),
        *("04-09 16", "04-10 00", "04-10 08", "04-10 16"),
    ]


def test_a_backup_holds_what_is_still_in_the_log_and_is_made_only_after_a_change(library):
    made = [back_up(library.path) for _ in range(5)]
    assert backups(library.path) == made[:0:-1]
    assert back_up_if_changed(library.path) is None
    duel(library)
    assert back_up_if_changed(library.path).contents() == "1 battle"


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:9000], lambda data: data[:4096] + bytes(len(data) - 4096)],
    ids=["emptied", "cut", "zeroed"],
)
def test_a_damaged_library_displaces_no_backup_and_is_kept_when_one_is_restored(database, spoil):
    with Library(database) as library:
        state, backup = duel(library).battle.state, back_up(database)
    database.write_bytes(spoiled := spoil(database.read_bytes()))
    for attempt in (Library, back_up):
        with pytest.raises(StorageError):
            attempt(database)
    assert backups(database) == [backup]
    assert restore(database, backup).read_bytes() == spoiled
    with Library(database) as library:
        assert Game(library.battles, 1).battle.state == state


def test_restoring_can_be_undone_and_waits_for_other_copies_of_the_app(database):
    with Library(database) as library:
        backup, design = back_up(database), own_design(library)
        with pytest.raises(StorageError, match="another copy of Hexwake"):
            restore(database, backup)
    restore(database, backup)
    with Library(database) as library:
        assert not library.designs.find([design.id])
    restore(database, backups(database)[0])
    with Library(database) as library:
        assert library.designs.find([design.id]) == {design.id: design}


def test_a_damaged_backup_is_not_restored(database):
    backup, before = back_up(database), database.read_bytes()
    backup.path.write_bytes(backup.path.read_bytes()[:9000])
    with pytest.raises(StorageError, match="damaged"):
        restore(database, backup)
    assert database.read_bytes() == before


def test_every_kind_of_thing_comes_back_from_the_bin_as_it_was(library):
    held, plans = Bin(library), Plans(library)
    # With no hull it cannot be played, and an import would refuse it.
    design, scenario = own_design(library, boxes={}), own_scenario(library)
    tables, plan, battle = own_tables(library), own_plan(library), duel(library)
    campaign = CampaignGame.start(library, charter_of(plan), {}, 1, AWKWARD)
    campaign.play_computers()

    def everything():
        return (
            [library.designs.find([design.id]), library.table_sets.get(tables.id), plans.get(plan.id)],
            [library.documents.scenario(scenario.id), library.documents.map(scenario.map.id)],
            [Game(library.battles, each.id).journal.entries for each in library.battles.summaries()],
            [CampaignGame(library, each.id).state for each in campaign_summaries(library.engine)],
        )

    before = everything()
    held.delete_designs([design.id])
    held.delete_tables(tables)
    held.delete_plan(plan.id)
    held.delete_document(scenario.id)
    held.delete_document(scenario.map.id)
    held.delete_battle(battle.id)
    held.delete_campaign(campaign.id)
    assert everything() == ([{}, None, None], [None, None], [], [])
    assert sum(each.label.endswith(f": {AWKWARD}") for each in held.contents()) == 5
    for deleted in held.contents():
        held.restore(deleted)
    assert everything() == before
    assert list(held.folder.iterdir()) == []


def test_a_refused_deletion_leaves_nothing_in_the_bin(library):
    with pytest.raises(Refusal, match="is used by"):
        Bin(library).delete_document(own_scenario(library).map.id)
    assert list(Bin(library).folder.iterdir()) == []


def test_what_cannot_be_kept_is_deleted_only_on_purpose(library):
    battle = duel(library).id
    with closing(sqlite3.connect(library.path)) as connection, connection:
        connection.execute("UPDATE battle_setups SET document = '{}'")
    with pytest.raises(CannotBeKept, match="damaged"):
        Bin(library).delete_battle(battle)
    assert len(library.battles.summaries()) == 1
    Bin(library, keeps=False).delete_battle(battle)
    assert library.battles.summaries() == Bin(library).contents() == []


def test_two_copies_cannot_overwrite_each_others_design_tables_or_plan(library):
    design, tables, plan = own_design(library), own_tables(library), own_plan(library)
    with Library(library.path) as other:
        mine, theirs = (shipyard.open_design(each, design.id) for each in (library, other))
        theirs.store(replace(design, role="theirs"))
        other.table_sets.save(replace(tables, name="theirs"), Seen(tables))
        Plans(other).save(replace(plan, name="theirs"), over=Seen(plan))
    for overwrite in (
        lambda: mine.store(replace(design, role="mine")),
        lambda: library.designs.add(design, design.id, over=Seen(design)),
        lambda: library.documents.save(designs=[design], over=Seen()),
        lambda: library.table_sets.save(replace(tables, name="mine"), Seen(tables)),
        lambda: Plans(library).save(replace(plan, name="mine"), over=Seen(plan)),
    ):
        with pytest.raises(StorageError, match="another window"):
            overwrite()
    kept = library.designs.find([design.id])[design.id].role, library.table_sets.get("own").name
    assert (*kept, Plans(library).get("own").name) == ("theirs",) * 3
