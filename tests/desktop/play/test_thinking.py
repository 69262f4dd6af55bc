import multiprocessing
import os
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from desktop.battle.battle import Battle
from desktop.battle.records import HUMAN, IllegalOrder
from desktop.battle.table_orders import OverrideDice
from desktop.captains.orders import Failure
from desktop.exchange.journal import digest
from desktop.play import parcels
from desktop.play.campaign_game import CampaignGame
from desktop.play.game import Game
from desktop.play.match import play_out
from desktop.play.thinking import Thinker, Thought
from tests.campaigns import GUNBOAT, PLANS, charter_of, end_orders, join, ship, war
from tests.desktop.play.thoughts import break_down, whereabouts
from tests.support import stock


def finish(thinker, thought):
    deadline = time.monotonic() + 60
    while not thinker.work_on(thought, 0.05):
        assert time.monotonic() < deadline
    return thought.result


def test_a_worker_loads_no_qt_survives_errors_and_fights_the_battle_of_the_command_line(library):
    setup = stock("fighter-duel")
    setup = replace(setup, scenario=replace(setup.scenario, turn_limit=2))
    game = Game.start(library.battles, setup, {"Blue": "captain", "Gold": "captain"}, 4)
    thinker, asked = Thinker(game.battle.setup), (game.battle.view("Blue"), game.battle.pending())
    try:
        process, modules = finish(thinker, Thought(whereabouts, *asked, deep=True))
        assert process != os.getpid() and not {"PySide6", "sqlalchemy"} & modules
        assert finish(thinker, Thought(break_down, *asked)) == Failure("ZeroDivisionError")
        # Its answer must not be taken for the next one's.
        thinker.work_on(Thought(break_down, *asked))
        while game.battle.pending():
            reply = game.ask_computer()
            while not reply.done:
                finish(thinker, reply.thought)
                reply.go_on()
            game.take_reply(reply)
        assert finish(thinker, Thought(whereabouts, *asked))[0] == process
    finally:
        thinker.rest()
    assert not multiprocessing.active_children()
    assert digest(game.battle.events) == digest(play_out(setup, 4, ["captain"] * 2).journal.battle_after().events)


def test_thinking_goes_on_here_when_no_worker_will_start(monkeypatch):
    def refuse(*_):
        raise OSError("too many processes")

    monkeypatch.setattr("desktop.play.thinking.Worker", refuse)
    battle = Battle.start(stock("fighter-duel"), 1)
    thought = Thought(whereabouts, battle.view("Blue"), battle.pending(), deep=True)
    assert finish(Thinker(battle.setup), thought)[0] == os.getpid()


def test_a_busy_worker_ends_when_its_parent_is_killed():
    script = "from tests.desktop.play.thoughts import brood, Worker; kept = Worker(brood); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"brooding"
        parent.kill()
        # The worker shares the parent's output, which closes only when both have gone.
        assert parent.communicate(timeout=30)[0] == b""


def test_a_reply_to_an_older_position_is_refused(library):
    game = Game.start(library.battles, stock("fighter-duel"), {"Blue": "cadet", "Gold": HUMAN}, 1)
    reply = game.ask_computer()
    reply.go_on()
    game.apply(OverrideDice((3,)), "Gold")
    with pytest.raises(IllegalOrder, match="moved on"):
        game.take_reply(reply)


@pytest.mark.parametrize("scenario", ["cruiser-duel", "viper-vs-raiders"])
def test_parcels_keep_what_has_not_changed_and_start_afresh_when_full(scenario, monkeypatch):
    world = Battle.start(stock(scenario), 1).state.world
    packer, unpacker = parcels.Packer(), parcels.Unpacker()
    first = unpacker.unpack(packer.pack(world))
    later = replace(world, moves_made=1)
    second = unpacker.unpack(packer.pack(later))
    assert (first, second) == (world, later) and second.ships is first.ships
    monkeypatch.setattr(parcels, "_BYTES_REMEMBERED", 0)
    third = unpacker.unpack(packer.pack(later))
    assert third == later and third.ships is not first.ships


def test_a_linked_campaign_takes_its_levels_from_the_player(library):
    charter = charter_of(PLANS["long-road"])
    game = CampaignGame.start(library, charter, {charter.plan.factions[0].name: HUMAN}, 1)
    game.stand_in, game.opposition = "random", "admiral"
    end_orders(game)
    job = game.fight_job(game.battles()[0])
    assert (set(job.players.values()), job.stand_in) == ({HUMAN, "admiral"}, "random")


def test_a_faction_fights_at_its_own_level(library):
    charter = war([ship("x", GUNBOAT, "b")], [ship("y", GUNBOAT, "d")])
    game = CampaignGame.start(library, charter, {"Blue": "cadet", "Gold": "admiral"}, 1)
    encounter = join(game, x="c", y="c")
    assert CampaignGame(library, game.id).fight_job(encounter).players == {"Blue": "cadet", "Gold": "admiral"}
