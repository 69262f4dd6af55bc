"""Kill our own process at random points of play, and check that nothing that it had acknowledged is lost.

python -m tests.killing [--points 200] [--seed 1]
"""

import argparse
import hashlib
import json
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from desktop.campaign.invariants import broken_invariants
from desktop.campaign.orders import Result
from desktop.database.backups import back_up, backups
from desktop.database.campaign_index import campaign_summaries
from desktop.database.campaign_plans import Plans
from desktop.database.library import Library
from desktop.database.schema import inspect
from desktop.exchange.journal import state_to_json
from desktop.play.campaign_game import CampaignGame
from desktop.play.deleting import Bin
from desktop.play.drafts import open_draft
from desktop.play.game import Game


def fingerprint(document):
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()


# Each of these yields what has just been acknowledged. Its check is given the last such word after the kill.


def fight(library, random):
    while True:
        scenario = random.choice([each for each in library.documents.scenarios() if len(list(each.placements())) < 7])
        players = dict.fromkeys((side.name for side in scenario.sides), "random")
        game = Game.start(library.battles, library.setup(scenario.id), players, random.getrandbits(30))
        while True:
            yield game.id, len(game.journal.entries), fingerprint(state_to_json(game.battle.state))
            if not game.computer_is_asked:
                break
            game.play_computer()


def check_fight(library, battle_id, entries, state):
    game = Game(library.battles, battle_id)
    assert len(game.journal.entries) >= entries
    assert fingerprint(state_to_json(game.journal.battle_after(entries).state)) == state
    if game.computer_is_asked:
        game.play_computer()


def edit(library, random):
    scenario = open_draft(library, "fighter-duel")
    design = library.designs.add(library.designs.find(["viper"])["viper"])
    for number in count(1):
        scenario = replace(scenario, briefing=str(number), map=replace(scenario.map, name=str(number)))
        library.documents.save([scenario.map], [scenario])
        library.designs.update(replace(design, role=str(number)))
        yield scenario.id, design.id, number
        if random.random() < 0.3:
            Bin(library).delete_designs([design.id])
            Bin(library).restore(Bin(library).contents()[0])
        if random.random() < 0.1:
            back_up(library.path)


def check_edit(library, scenario_id, design_id, number):
    scenario = library.documents.scenario(scenario_id)
    assert scenario.briefing == scenario.map.name
    assert int(scenario.briefing) in (number, number + 1)
    if not library.designs.find([design_id]):
        Bin(library).restore(Bin(library).contents()[0])
    assert int(library.designs.find([design_id])[design_id].role) in (number, number + 1)
    for backup in backups(library.path):
        inspect(backup.path)


def wage_war(library, random):
    plans = Plans(library)
    charter = plans.charter(replace(plans.get("crucible-war"), turn_limit=1000, winning_share=100))
    while True:
        under_way = [each.id for each in campaign_summaries(library.engine) if not each.result]
        game = CampaignGame(library, under_way[0]) if under_way else CampaignGame.start(library, charter, {}, 1)
        while not game.state.ending:
            events = [each.text for each in game.journal("League")]
            yield game.id, game.state.turn, len(events), fingerprint(events)
            game.enter_result(game.battles()[0], Result(None)) if game.battles() else game.play_computers()


def check_war(library, campaign_id, turn, told, journal):
    game = CampaignGame(library, campaign_id)
    turns, events = list(range(1, game.state.turn + 1)), game.journal("League")
    assert turn <= game.state.turn <= turn + 1
    assert game.state.ending or fingerprint([each.text for each in events[:told]]) == journal
    assert [tally.turn for tally in game.history("League")][: len(turns)] == turns
    assert [each.turn for each in events if each.tone == "heading"][: len(turns)] == turns
    assert broken_invariants(game.charter, game.state) == []


PASTIMES = {"battles": (fight, check_fight), "edits": (edit, check_edit), "campaign turns": (wage_war, check_war)}


def _play(path, pastime, seed, pipe):
    for word in PASTIMES[pastime][0](Library(path), Random(seed)):
        pipe.send(word)


def kill_at_random(path, points, seed):
    """How many kills each pastime took. One library takes them all."""
    random, kills = Random(seed), Counter()
    # A server that has imported everything makes each new process cheap.
    served = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if served else "spawn")
    context.set_forkserver_preload([name for name in sys.modules if name.startswith("desktop.")])
    for point in range(points):
        pastime = list(PASTIMES)[point % len(PASTIMES)]
        ours, theirs = context.Pipe(duplex=False)
        child = context.Process(target=_play, args=(path, pastime, random.getrandbits(30), theirs), daemon=True)
        child.start()
        theirs.close()
        with ours:
            for _ in range(random.randint(1, 30 if pastime == "battles" else 3)):
                word = ours.recv()
            time.sleep(random.random() * 0.04)
            assert child.is_alive()
            child.kill()
            child.join()
            with suppress(EOFError):
                while True:
                    word = ours.recv()
        with Library(path) as library:
            PASTIMES[pastime][1](library, *word)
        kills[pastime] += 1
    return kills


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        done = kill_at_random(Path(folder) / "hexwake.sqlite", options.points, options.seed)
    print("Nothing acknowledged was lost to kills in:", ", ".join(f"{what} {n}" for what, n in done.items()))
