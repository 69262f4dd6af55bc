from dataclasses import replace

import pytest

from desktop.database.backups import back_up
from desktop.play.drafts import open_draft
from tests.desktop.database.test_safekeeping import AWKWARD, duel, own_scenario
from ui.editor.document import Document


def restore_the_first(player):
    player.settle()
    label = player.dialog.list.topLevelItem(0).text(1)
    player.click(player.dialog.submit_button)
    return label


def test_a_deleted_scenario_is_restored_and_a_damaged_library_offers_its_backup(player, database):
    window = player.window
    scenario = own_scenario(window.library)
    window.home.document_deleted.emit(scenario.id, scenario.name)
    player.dialog.accept()
    player.settle()
    assert window.library.documents.scenario(scenario.id) is None
    window.safekeeping.bin_action.trigger()
    assert restore_the_first(player) == f"Scenario: {AWKWARD}"
    assert window.library.documents.scenario(scenario.id) == scenario

    duel(window.library)
    window.safekeeping.back_up_quietly()
    player.settle()
    window.close()
    database.write_bytes(database.read_bytes()[:9000])
    player.open_window()
    assert "damaged" in player.window.home.status.text()
    player.click(player.window.home.restore_button)
    assert restore_the_first(player) == "1 battle, 1 scenario"
    assert "restored" in player.dialog.text()
    assert len(player.window.home.battle_cards) == 1
    assert not player.window.home.restore_button.isVisible()


def test_restoring_closes_the_battle_on_show(player, database):
    back_up(database)
    player.start("fighter-duel")
    player.window.safekeeping.backups_action.trigger()
    restore_the_first(player)
    assert player.window.ready and not player.window.screens
    assert player.window.home.battle_cards == []


@pytest.mark.parametrize(
    "change",
    [
        lambda each, word: replace(each, briefing=word),
        lambda each, word: replace(each, map=replace(each.map, name=word)),
    ],
    ids=["scenario", "map"],
)
@pytest.mark.parametrize("new", [False, True])
def test_two_editors_cannot_overwrite_each_other(qapp, library, change, new):
    name = "fighter-duel" if new else own_scenario(library).id
    mine, theirs = (Document(library, open_draft(library, name), None) for _ in range(2))
    for word in ("first", "theirs"):
        theirs.edit("Edit", change(theirs.scenario, word))
    mine.edit("Edit", change(mine.scenario, "mine"))
    assert theirs.save_problem is None
    assert "another window" in mine.save_problem
    assert library.documents.scenario(theirs.scenario.id) == theirs.scenario
