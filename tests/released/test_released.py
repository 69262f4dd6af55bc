"""What players stored with each released format version opens whole, and plays on.

The folders beside this file are written once, by `make.py`. When a test here fails, add a migration: never edit them.
"""

import gzip
import json
from pathlib import Path

import pytest

from desktop.battle.rule_set import RULE_SETS
from desktop.campaign.invariants import broken_invariants
from desktop.campaign.orders import Result
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.documents import VERSION
from desktop.exchange.library_files import write_designs
from desktop.play.campaign_game import CampaignGame
from desktop.play.exporting import export, find
from desktop.play.game import Game
from desktop.play.importing import import_file
from tests.released.make import NAME, begin_battle

FOLDERS = sorted(each for each in Path(__file__).parent.iterdir() if each.name.isdigit())
FILES = [path for folder in FOLDERS for path in sorted(folder.iterdir()) if path.suffix not in (".gz", ".json", ".png")]


def kept(old, new):
    """`new` without the fields that later versions have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: kept(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(kept, old, new))
    return new


def check_whole(library, subject, path, folder):
    """Written again, it has all that the released file has."""
    again = folder / path.name
    if path.stem == "designs":
        write_designs(again, [each for each in library.designs.search() if each.id.startswith("own-")])
    else:
        export(library, find(library, subject), again, draw=None)
    if path.suffix == ".hexwake":
        old, new = (json.loads(each.read_bytes()) | {"version": None} for each in (path, again))
        assert kept(old, new) == old
    else:
        assert again.read_text(encoding="utf-8") == path.read_text(encoding="utf-8")


def play_battle_on(library, battle_id):
    game = Game(library.battles, battle_id)
    before = list(game.journal.entries)
    if game.computer_is_asked:
        game.play_computer()
    else:
        decision = game.battle.pending()
        game.apply(game.battle.rules.safe_order(game.battle.view(decision.side), decision))
    after = Game(library.battles, battle_id).journal.entries
    assert len(after) > len(before) and after[: len(before)] == before


def play_campaign_on(library, campaign_id):
    game = CampaignGame(library, campaign_id)
    (encounter,) = game.battles()
    play_battle_on(library, game.battle_id(encounter))
    game.enter_result(encounter, Result(None))
    assert CampaignGame(library, campaign_id).battles() == []
    assert broken_invariants(game.charter, game.state) == []


def test_the_present_format_version_has_its_files():
    names = {path.name for path in FILES if path.parent.name == str(VERSION)}
    assert names >= {f"{kind}-{rules}.hexwake" for kind in ("scenario", "battle") for rules in RULE_SETS}


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_opens_whole_and_plays_on(library, tmp_path, path):
    imported = import_file(library, path)
    subjects = [
        *(f"campaign-{each}" for each in imported.campaigns),
        *(f"battle-{each}" for each in imported.battles),
        *(each.id for each in (*imported.plans, *imported.scenarios, *imported.maps, *imported.tables)),
    ]
    check_whole(library, next(iter(subjects), None), path, tmp_path)
    for scenario in imported.scenarios:
        assert scenario.name == NAME
        assert len(begin_battle(library, scenario, answers=1).journal.entries) > 1
    for battle_id in imported.battles:
        play_battle_on(library, battle_id)
    for campaign_id in imported.campaigns:
        play_campaign_on(library, campaign_id)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_library_opens_whole_and_plays_on(tmp_path, folder):
    (path := tmp_path / "old.sqlite").write_bytes(gzip.decompress((folder / "hexwake.sqlite.gz").read_bytes()))
    exported = json.loads((folder / "exported.json").read_bytes())
    with Library(path) as library:
        for name, subject in exported.items():
            check_whole(library, subject, folder / name, tmp_path)
        for subject in exported.values():
            kind, _, number = subject.partition("-")
            if play_on := {"battle": play_battle_on, "campaign": play_campaign_on}.get(kind):
                play_on(library, int(number))


@pytest.mark.parametrize("kind", ["battle-impulse", "campaign", "designs", "map", "plan", "scenario-power", "tables"])
def test_a_newer_file_is_refused_untouched(library, tmp_path, kind):
    newer = json.dumps(json.loads((FOLDERS[-1] / f"{kind}.hexwake").read_bytes()) | {"version": VERSION + 1})
    (path := tmp_path / "newer.hexwake").write_text(newer)
    with pytest.raises(Refusal, match="from a newer Hexwake"):
        import_file(library, path)
    assert path.read_text() == newer
