"""Stored campaigns, their battles and their files."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import event

from desktop.battle.logistics import ShipResult
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede
from desktop.campaign import orders
from desktop.campaign.campaign import Campaign
from desktop.campaign.state import GAME_MASTER
from desktop.database import schema
from desktop.database.campaign_index import campaign_summaries, delete_campaign
from desktop.database.campaign_plans import Plans
from desktop.database.connection import StorageError
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.play.campaign_fights import Cancelled, FightProcess, fight
from desktop.play.campaign_files import export_campaign, export_plan, report_of
from desktop.play.campaign_game import CampaignGame, computer_ruling
from desktop.play.importing import import_file
from desktop.play.papers.marks import side_colour
from tests.campaigns import GUNBOAT, PLANS, charter_of, close_quarters, end_orders, join, random_result, ship, war
from tests.support import DESIGNS, ROOT
from ui.cli.commands import run

AWKWARD = '=Épée "流星" <b>&/'


@pytest.fixture(autouse=True)
def short_battles(monkeypatch):
    close_quarters(monkeypatch)


def duel(library, **more):
    charter = war([ship("x", GUNBOAT, "b", **more)], [ship("y", GUNBOAT, "d")])
    return CampaignGame.start(library, charter, {"Blue": "human", "Gold": "human"}, 1)


def dump(library):
    with closing(sqlite3.connect(library.path)) as connection:
        return list(connection.iterdump())


def concede(game, encounter):
    game.open_battle(encounter).apply(Concede(), "Gold")


def test_opening_at_every_step_gives_the_campaign_that_was_never_closed(library):
    charter = charter_of(replace(PLANS["crucible-war"], turn_limit=6))
    game, straight, random = CampaignGame.start(library, charter, {}, 3), Campaign.start(charter, {}, 3), Random(3)
    while not straight.state.ending:
        if straight.asked():
            turn = straight.state.turn
            game.play_computers()
            while straight.asked() and straight.state.turn == turn:
                straight.state = computer_ruling(straight, straight.asked()[0]).state
        else:
            result = random_result(straight, encounter := straight.battles()[0], random)
            game.enter_result(encounter.id, result)
            straight.apply(orders.Settle(encounter.id, result), GAME_MASTER)
        game = CampaignGame(library, game.id)
        assert game.state == straight.state
    assert campaign_summaries(library.engine)[0].result == straight.state.ending.headline
    assert len(game.history("League")) == 3 * (straight.state.turn + 1)


def test_a_campaign_resumes_mid_battle_and_takes_its_result_once(library):
    game = duel(library)
    encounter = join(game, x="c", y="c")
    battle = game.open_battle(encounter)
    with pytest.raises(IllegalOrder, match="not over"):
        game.settle_stored(encounter)
    with pytest.raises(StorageError, match="part of the campaign “War”"):
        library.battles.delete(battle.id)
    assert [each.campaign for each in library.battles.summaries()] == [game.id]

    game, stale = CampaignGame(library, game.id), CampaignGame(library, game.id)
    assert (game.open_battle(encounter).id, game.stored_result(encounter)) == (battle.id, None)
    concede(game, encounter)
    game.settle_stored(encounter)
    settled = dump(library)
    with pytest.raises(IllegalOrder, match="settled already"):
        game.settle_stored(encounter)
    with pytest.raises(StorageError, match="another window"):
        stale.settle_stored(encounter)
    with pytest.raises(StorageError, match="replayed but not changed"):
        game.open_battle(encounter).undo_as_game_master()
    assert dump(library) == settled
    (fought,) = (each for each in game.journal("Blue") if each.text.startswith("Meeting at C"))
    assert (game.battle_ids()[fought.encounter], game.state.holdings["c"].faction) == (battle.id, "Blue")
    assert [each.text for each in game.service_record("x", "Blue")][1:] == ["x fought in “Meeting at C”: undamaged."]
    assert game.service_record("x", "Gold") == []


def test_the_captains_take_a_battle_over_in_another_process(library):
    game = duel(library)
    encounter = join(game, x="c", y="c")
    begun, before = game.open_battle(encounter, own_dice=True).journal.entries, dump(library)
    job, reports = game.fight_job(encounter), []
    FightProcess(job).cancel()
    with pytest.raises(Cancelled):
        fight(job, reports.append, lambda: len(reports) == 2)
    assert (reports, dump(library)) == ([(1, 2), (2, 2)], before)

    worker = FightProcess(job)
    while (entries := worker.poll(wait=1)) is None:
        assert worker.progress.turn <= 2
    game.settle_fought(job, entries)
    stored = game.open_battle(encounter)
    assert (stored.journal.entries[: len(begun)], bool(stored.battle.outcome)) == (begun, True)
    assert encounter not in game.state.encounters


def test_the_captains_result_is_refused_if_the_battle_went_on_meanwhile(library):
    game = duel(library)
    job = game.fight_job(encounter := join(game, x="c", y="c"))
    concede(game, encounter)
    with pytest.raises(StorageError, match="has gone on"):
        game.settle_fought(job, fight(job))
    assert CampaignGame(library, game.id).battles() == [encounter]


def test_a_write_that_fails_at_any_statement_changes_nothing(library):
    game = duel(library)
    job = game.fight_job(join(game, x="c", y="c"))
    entries, before, state, left = fight(job), dump(library), game.state, [0]

    @event.listens_for(library.engine, "before_cursor_execute")
    def fill_the_disk(_connection, _cursor, statement, *_):
        left[0] -= statement.startswith(("INSERT", "UPDATE", "DELETE"))
        if not left[0]:
            raise sqlite3.OperationalError("database or disk is full")

    failures = 0
    while game.state is state:
        assert dump(library) == before
        left[0] = failures + 1
        try:
            game.settle_fought(job, entries)
        except StorageError as error:
            assert "disk is full" in str(error)
            failures += 1
    assert failures > 12
    assert CampaignGame(library, game.id).state == game.state


def test_opening_the_library_leaves_the_campaign_rules_unimported(database):
    script = "import sys, desktop.database.library as it; it.Library(); print('desktop.campaign' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"False"


def test_editing_or_deleting_a_design_leaves_a_campaign_as_it_was(library):
    own = replace(DESIGNS[GUNBOAT], id="own")
    library.documents.save(designs=[own])
    plan, plans = war([], [ship("y", at="d")]).plan, Plans(library)
    plans.save(
        plan := replace(plan, factions=(replace(plan.factions[0], ships=(ship("x", "own", "b"),)), plan.factions[1]))
    )
    game = CampaignGame.start(library, plans.charter(plan), {}, 1)
    library.documents.save(designs=[replace(own, points=1)])
    assert CampaignGame(library, game.id).charter.designs["own"] == own
    library.designs.delete("own")
    plans.delete(plan.id)
    game = CampaignGame(library, game.id)
    assert game.open_battle(join(game, x="c", y="c")).battle.state.world.ships["x"].design == own


def test_a_branch_has_the_past_and_fresh_dice_and_outlives_its_parent(library):
    game = duel(library)
    concede(game, encounter := join(game, x="c", y="c"))
    game.settle_stored(encounter)
    then, past = game.state, game.journal(GAME_MASTER)
    game.apply(orders.Buy(GUNBOAT, "a"), "Blue")
    end_orders(game)
    branch = game.branch(2, "Again")
    assert replace(branch.state, seed=then.seed) == then != branch.state
    assert branch.journal(GAME_MASTER)[:-1] == past
    assert (game.branch(1, "").battle_ids(), CampaignGame(library, game.id).state.turn) == ({}, 3)
    with pytest.raises(Refusal, match="no turn 4"):
        game.branch(4, "")
    delete_campaign(library.engine, game.id)
    assert branch.open_battle(encounter).battle.outcome.winner == "Blue"
    end_orders(branch)
    delete_campaign(library.engine, branch.id)
    assert library.battles.summaries() == []


@pytest.fixture
def exported(library, tmp_path):
    """In the middle of its second battle."""
    game = duel(library, called=AWKWARD)
    game.open_battle(encounter := join(game, x="c", y="c"))
    game.enter_result(encounter, orders.Result(None, {"x": ShipResult(wear={"bridge": 1})}))
    game.open_battle(join(game))
    export_campaign(library, game, tmp_path / "war.json")
    return game, tmp_path / "war.json"


def test_a_campaign_goes_to_another_library_in_one_file_and_plays_on(exported, tmp_path):
    game, path = exported
    with Library(tmp_path / "other.sqlite") as other:
        copy = CampaignGame(other, *import_file(other, path).campaigns)
        for each in (game, copy):
            concede(each, each.battles()[0])
            each.settle_stored(each.battles()[0])
        assert (copy.state, copy.history(GAME_MASTER)) == (game.state, game.history(GAME_MASTER))
        assert (copy.journal(GAME_MASTER), copy.battle_ids()) == (game.journal(GAME_MASTER), game.battle_ids())
        assert copy.branch(2, "").state.ships["x"].name == AWKWARD


def test_a_broken_file_changes_nothing(exported, library):
    path, before = exported[1], dump(library)
    text = path.read_text(encoding="utf-8")
    for place, value, cause in (
        (("version",), 2, "newer Hexwake"),
        (("battles", 1, "packed"), "AAAA", r"battles\[1\]: it is damaged"),
        (("snapshots", 0, "turn"), 5, "one is needed for each turn"),
        (("state", "ships", "x", "wear"), {"bridge": 50}, "not 50"),
        (("state", "ships", "x", "fleet"), "gone", "does not have"),
        (("state", "factions", "Blue", "issued"), {}, "not been given out"),
        (("state", "factions", "Blue", "treasury"), 10**30, "treasury is negative, or too large"),
        (("state", "encounters"), {}, "out of their phase"),
        (("journal", 0, "type"), "impulse.Moved", "no event of type"),
        (("history", 0, 2), 10**30, "too large"),
        (("charter", "tables"), {}, "cannot be played"),
    ):
        part = document = json.loads(text)
        for key in place[:-1]:
            part = part[key]
        part[place[-1]] = value
        path.write_text(json.dumps(document))
        with pytest.raises(Refusal, match=cause):
            import_file(library, path)
    path.write_text(text[: len(text) // 2], encoding="utf-8")
    with pytest.raises(Refusal, match=path.name):
        import_file(library, path)
    assert dump(library) == before


def test_a_report_holds_no_other_factions_secrets_and_names_stay_text(library, tmp_path):
    plain, sly = duel(library), duel(library, called=AWKWARD, wear={"bridge": 1})
    sly.apply_all([orders.Buy(GUNBOAT, "a", "Secret"), orders.Repair("x")], "Blue")
    for game in (plain, sly):
        end_orders(game)
    assert report_of(sly, "Gold") == report_of(plain, "Gold")
    own = report_of(sly, "Blue")
    assert side_colour(0) in own, "the report draws Blue in another colour than its battles"
    assert "Secret" in own and "流星&quot; &lt;b&gt;&amp;/" in own and "<b>" not in own
    with pytest.raises(Refusal, match="for one faction"):
        export_campaign(library, sly, tmp_path / "war.html")


def test_a_plan_travels_with_its_designs_and_overwrites_nothing(library, tmp_path):
    plans, charter = Plans(library), charter_of(PLANS["long-road"])
    with pytest.raises(StorageError, match="comes with Hexwake"):
        plans.save(charter.plan)
    export_plan(library, charter, tmp_path / "same.json")
    assert import_file(library, tmp_path / "same.json").plans == (charter.plan,)
    dearer = {**charter.designs, "tessera-carrier": replace(DESIGNS["tessera-carrier"], points=500)}
    export_plan(library, replace(charter, designs=dearer), tmp_path / "dear.json")
    for _ in range(2):
        (plan,) = import_file(library, tmp_path / "dear.json").plans
    assert plans.ids() == {*PLANS, "long-road-2"}
    assert CampaignGame.start(library, plans.charter(plan), {}).view("Convoy").accounts.strength > 500


def test_a_library_from_before_campaigns_gains_them(database):
    with closing(sqlite3.connect(database)) as connection, connection:
        for (table,) in connection.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'campaign%'"
        ).fetchall():
            connection.execute(f"DROP TABLE {table}")
        connection.execute("UPDATE alembic_version SET version_num = ?", schema.REVISIONS[:1])
    with Library(database) as library:
        assert duel(library).state.turn == 1


def test_the_commands(library, capsys, tmp_path):
    def hexwake(*arguments):
        with pytest.raises(SystemExit) as stopped:
            run([*map(str, arguments), "--json"], None, None)
        out, err = capsys.readouterr()
        return err if stopped.value.code else json.loads(out)

    assert [each["id"] for each in hexwake("campaign", "list")] == ["crucible-war", "long-road"]
    export_plan(library, duel(library).charter, tmp_path / "plan.json")
    first, second = (hexwake("campaign", "run", tmp_path / "plan.json", "--turns", 1, "--seed", 1) for _ in range(2))
    assert (first, first["turns"], first["battles"], first["finished"]) == (second, 1, 1, False)
    assert "crucible-war, long-road" in hexwake("campaign", "run", "nothing", "--turns", 1)
    assert hexwake("export", "campaign-1", tmp_path / "war.html", "--side", "gold") == {
        "file": str(tmp_path / "war.html")
    }
    hexwake("export", "campaign-1", tmp_path / "war.json")
    assert hexwake("import", tmp_path / "war.json")["campaigns"] == [{"id": "campaign-2", "name": "War"}]
    assert [each["id"] for each in hexwake("campaign", "saved")] == ["campaign-2", "campaign-1"]
