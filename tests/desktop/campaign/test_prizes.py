"""Boarding the ships that a battle leaves crippled."""

import json
from dataclasses import replace

import pytest

from desktop.battle.battle import setup_problems
from desktop.battle.logistics import ShipResult, logistics
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede
from desktop.campaign import admiralty, events, orders
from desktop.campaign.campaign import Campaign
from desktop.campaign.invariants import broken_invariants
from desktop.campaign.state import GAME_MASTER
from desktop.database.campaign_index import campaign_summaries
from desktop.database.connection import StorageError
from desktop.errors import Refusal
from desktop.play.campaign_files import export_campaign, report_of
from desktop.play.campaign_game import CampaignGame
from desktop.play.importing import import_file
from tests.campaigns import CARRIER, FRIGATE, PLANS, at, charter_of, end_orders, join, settle, ship, start, war
from tests.support import DESIGNS, TABLES

CRUISER = "meridian-cruiser"


def no_engines(design=FRIGATE):
    return ShipResult(wear={system.value: n for system, n in DESIGNS[design].boxes.items() if "warp" in system.value})


def won(campaign, winner="Blue", **fates):
    """Blue and Gold fight at C. Gives the ids of the boardings that follow."""
    settle(campaign, join(campaign, x="c", y="c"), winner, **(fates or {"y": no_engines()}))
    assert broken_invariants(campaign.charter, campaign.state) == []
    return list(campaign.state.encounters)


def duel(**figures):
    return start([ship("x", CRUISER, "b")], [ship("y", at="d")], **figures)


def fight_out(campaign, key, winner, *fallen):
    campaign.apply(orders.Board(key), campaign.state.encounters[key].factions[0])
    told = campaign.apply(orders.Settle(key, orders.Result(winner, fallen=fallen)), GAME_MASTER)
    assert broken_invariants(campaign.charter, campaign.state) == []
    return told


def test_a_captured_ship_joins_the_fleet_with_its_damage_and_the_losses_can_be_made_good():
    campaign = duel(upkeep=0)
    (key,) = won(campaign)
    assert (campaign.asked(), campaign.state.turn) == (["Blue"], 1)
    fight_out(campaign, key, "Blue", "boarder-2", "boarder-3", "defender-1")
    x, y = map(campaign.state.ships.get, "xy")
    assert (y.faction, y.fleet, y.wear, at(campaign, "y")) == ("Blue", x.fleet, no_engines().wear, "c")
    assert (x.troops_lost, y.troops_lost, campaign.state.turn) == (2, 4, 2)
    with pytest.raises(IllegalOrder, match="no shipyard"):
        campaign.apply(orders.Recruit("x"), "Blue")
    end_orders(campaign, x="a")
    end_orders(campaign)
    before = campaign.state.factions["Blue"].treasury
    campaign.apply(orders.Recruit("x"), "Blue")
    assert (campaign.state.ships["x"].troops_lost, campaign.state.factions["Blue"].treasury) == (0, before - 2 * 2)


def test_a_ship_that_drives_the_boarders_off_gets_away_with_its_casualties():
    campaign = duel()
    (key,) = won(campaign)
    before = campaign.state.ships["y"]
    posts = {hand.post: hand.id for hand in campaign.state.encounters[key].boarding.defenders}
    fight_out(campaign, key, None, "boarder-1", posts["trooper"], posts["crew"])
    y = campaign.state.ships["y"]
    # One of a small ship's bridge watch of three stands for a third of 25%.
    assert (y.faction, at(campaign, "y"), y.casualties) == ("Gold", "d", before.casualties + 8)
    assert (y.troops_lost, campaign.state.ships["x"].troops_lost) == (before.troops_lost + 1, 1)


@pytest.mark.parametrize(
    ("winner", "fates", "figures"),
    [
        (None, {"y": no_engines()}, {}),
        ("Blue", {"y": ShipResult()}, {}),
        ("Blue", {"y": replace(no_engines(), fate="withdrew")}, {}),
        ("Blue", {"y": no_engines(), "x": no_engines(CRUISER)}, {}),
        ("Blue", {"y": no_engines(), "x": ShipResult("withdrew")}, {}),
        ("Blue", {"y": no_engines()}, {"boarding_party": 0}),
        ("Blue", {"y": no_engines()}, {"troops_medium": 0}),
    ],
)
def test_only_a_victor_with_troops_on_the_field_boards_and_only_a_cripple_that_stayed(winner, fates, figures):
    campaign = duel(**figures)
    assert (won(campaign, winner, **fates), campaign.state.turn) == ([], 2)


def test_the_same_troops_board_one_ship_after_another_while_any_are_left():
    gold = [ship("y", at="d"), ship("v", at="d"), ship("w", at="d")]
    campaign = start([ship("x", CRUISER, "b")], gold)
    first, second, third = won(campaign, **dict.fromkeys("yvw", no_engines()))
    busy = Campaign(campaign.charter, campaign.state)
    busy.apply(orders.Board(first), "Blue")
    assert ("settled first" in busy.refusal(orders.Board(second), "Blue"), busy.asked()) == (True, [])
    fight_out(campaign, first, "Blue", *(f"boarder-{n}" for n in range(1, 5)))
    assert len(campaign.state.encounters[second].boarding.attackers) == 2
    assert admiralty.choose(campaign.view("Blue"), 1) == [orders.LetGo(second), orders.LetGo(third)]
    told = fight_out(campaign, second, "Gold", "boarder-1", "boarder-2")
    assert [each.by_choice for each in told if isinstance(each, events.Spared)] == [False]
    assert campaign.state.turn == 2


def test_wrong_answers_are_refused_and_change_nothing():
    campaign = duel()
    (key,) = won(campaign)
    everybody = tuple(f"boarder-{n}" for n in range(1, 7))
    assert "no ship to board" in campaign.refusal(orders.Board(key), "Gold")
    assert "nothing else to choose" in campaign.refusal(orders.Retreat(key), "Blue")
    assert "Not every faction" in campaign.refusal(orders.Settle(key, orders.Result("Blue")), "Blue")
    campaign.apply(orders.Board(key), "Blue")
    before = campaign.state
    for order, reason in (
        (orders.LetGo(key), "aboard y already"),
        (orders.Settle(key, orders.Result("Blue", fallen=("nobody",))), "nobody called"),
        (orders.Settle(key, orders.Result("Blue", fallen=everybody)), "every boarder out of action"),
        (orders.Settle(key, orders.Result("Green")), "The winner is Blue or Gold"),
    ):
        with pytest.raises(IllegalOrder, match=reason):
            campaign.apply(order, "Blue")
    assert campaign.state is before


def test_a_prize_leaves_its_craft_behind_and_a_base_stays_where_it_is():
    gold = [ship("y", CARRIER, "d"), ship("s", "shard", aboard="y")]
    campaign = start([ship("x", CRUISER, "b")], gold)
    fight_out(campaign, *won(campaign, y=no_engines(CARRIER)), "Blue")
    assert sorted(campaign.state.ships) == ["x", "y"]
    campaign = start([ship("x", CRUISER, "b")], [ship("y", "meridian-base", "c")])
    unarmed = ShipResult(wear={f"weapon {mount.id}": 1 for mount in DESIGNS["meridian-base"].weapons})
    settle(campaign, join(campaign, x="c"), "Blue", y=unarmed)
    fight_out(campaign, *campaign.state.encounters, "Blue")
    x, y = map(campaign.state.ships.get, "xy")
    assert (y.faction, y.fleet != x.fleet, campaign.state.holdings["c"].faction) == ("Blue", True, "Blue")


@pytest.mark.parametrize(
    ("rules", "boarder", "prize"),
    [
        ("impulse", CRUISER, "freighter"),
        ("impulse", CRUISER, "meridian-dreadnought"),
        ("dogfight", "bulwark-corvette", "bulwark-corvette"),
        ("power", "apogee-battleship", "umbra-destroyer"),
    ],
)
def test_the_fullest_parties_fit_the_deck_of_each_rule_sets_ships(rules, boarder, prize):
    most = dict.fromkeys(("troops_small", "troops_medium", "troops_large", "boarding_party"), 12)
    blue, gold = [ship("x", boarder, "b", experience=13)], [ship("y", prize, "d")]
    campaign = start(blue, gold, rules=rules, may_buy=(), casualties=0, **most)
    tracks = logistics(rules, TABLES[rules]).tracks(DESIGNS[prize])
    wear = {track.key: track.most - (track.key == "superstructure") for track in tracks if track.kind == "damage"}
    (key,) = won(campaign, y=ShipResult(wear=wear))
    campaign.apply(orders.Board(key), "Blue")
    setup, boarding = campaign.setup(key), campaign.state.encounters[key].boarding
    assert list(setup_problems(setup)) == []
    assert [len(side.units) for side in setup.scenario.sides] == [12, len(boarding.defenders)]
    assert setup.troopers["marine-ace"].gun_expertise == DESIGNS["marine"].gun_expertise + 2
    assert any(piece.name == "Wreckage" for piece in setup.scenario.map.cover)


def test_a_prize_of_a_linked_campaign_fights_beside_the_force_once_it_is_fit():
    charter = charter_of(PLANS["long-road"])
    campaign = Campaign.start(charter, {"Convoy": "human"}, 1)
    mission = join(campaign)
    ((unit, enemy),) = campaign.adversaries(mission).items()
    result = orders.Result("Convoy", others={unit: no_engines(enemy.design)})
    campaign.apply(orders.Settle(mission, result), "Convoy")
    (key,) = campaign.state.encounters
    assert (campaign.state.turn, admiralty.choose(campaign.view("Convoy"), 1)) == (1, [orders.Board(key)])
    fight_out(campaign, key, "Convoy")
    (prize,) = (each for each in campaign.state.ships.values() if each.design == enemy.design)
    assert (campaign.state.chapter, prize.name, prize.faction) == ("shoals", enemy.name, "Convoy")
    crippled = Campaign(charter, campaign.state)
    without = crippled.setup(join(crippled)).scenario
    assert not without.placement(prize.id)
    campaign.apply(orders.SetCondition(prize.id, {}), GAME_MASTER)
    for chapter in charter.chapters:
        later = Campaign(charter, replace(campaign.state, chapter=chapter))
        setup = later.setup(join(later))
        assert setup.scenario.placement(prize.id)
        assert [problem.text for problem in setup_problems(setup) if not problem.warning] == []
        assert all(prize.id not in goal.units for side in setup.scenario.sides for goal in side.goals)


def stored_duel(library):
    charter = war([ship("x", CRUISER, "b")], [ship("y", at="d")])
    game = CampaignGame.start(library, charter, {"Blue": "human", "Gold": "human"}, 1)
    game.enter_result(join(game, x="c", y="c"), orders.Result("Blue", {"y": no_engines()}))
    return game, *game.state.encounters


def test_a_boarding_is_stored_at_each_step_goes_through_a_file_and_counts_once(library, tmp_path):
    game, key = stored_duel(library)
    assert CampaignGame(library, game.id).state == game.state
    game.apply(orders.Board(key), "Blue")
    game.open_battle(key).apply(Concede(), "Gold")
    export_campaign(library, game, path := tmp_path / "war.json")
    import_file(library, path)
    (other,) = (each.id for each in campaign_summaries(library.engine) if each.id != game.id)
    copy, stale = CampaignGame(library, other), CampaignGame(library, other)
    assert copy.state == game.state
    copy.settle_stored(key)
    with pytest.raises(IllegalOrder, match="settled already"):
        copy.settle_stored(key)
    with pytest.raises(StorageError, match="another window"):
        stale.settle_stored(key)
    assert CampaignGame(library, other).state.ships["y"].faction == "Blue"
    assert all(words in report_of(copy, "Blue") for words in ("y is taken", "as a prize", "0 of 4"))

    document = json.loads(path.read_text())
    document["state"]["encounters"][key]["boarding"]["attackers"][0]["ship"] = "y"
    path.write_text(json.dumps(document))
    with pytest.raises(Refusal, match="not between the ships"):
        import_file(library, path)


def test_the_captains_fight_a_boarding_and_those_who_fall_are_lost(library):
    game, key = stored_duel(library)
    game.apply(orders.Board(key), "Blue")
    game.stand_in = "cadet"
    game.resolve([key])
    battle = game.open_battle(key).battle
    down = [unit for unit in battle.state.world.units.values() if unit.injuries.out_of_action(unit.trooper)]
    assert down
    assert game.state.ships["x"].troops_lost == sum(unit.side == "Blue" for unit in down)
    assert (game.state.ships["y"].faction == "Blue") == (battle.outcome.winner == "Blue")
