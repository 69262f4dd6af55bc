from dataclasses import replace

import pytest

from desktop.battle.logistics import ShipResult
from desktop.battle.records import IllegalOrder
from desktop.campaign import events, orders
from desktop.campaign.campaign import Campaign
from desktop.campaign.state import GAME_MASTER
from desktop.campaign.to_do import to_do
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System
from tests.campaigns import CARRIER, FRIGATE, GUNBOAT, PLANS, at, charter_of, end_orders, join, settle, ship, start
from tests.support import DESIGNS

PRICE = DESIGNS[FRIGATE].points
BOXES = sum(map(Sheet(DESIGNS[FRIGATE]).can_lose, System)) + len(DESIGNS[FRIGATE].weapons)
ENGINES = {system.value: boxes for system, boxes in DESIGNS[FRIGATE].boxes.items() if "warp" in system.value}
DEAD = ShipResult("destroyed")


def treasury(campaign, faction="Blue"):
    return campaign.state.factions[faction].treasury


def facing(blue=None, gold=None, **options):
    """Each a lane from `c`."""
    return start(blue or [ship("x", at="b")], gold or [ship("y", at="d")], **options)


def test_income_is_systems_and_trade_less_upkeep():
    campaign = start([ship("x"), ship("m", "freighter", "b"), ship("n", "freighter", "b"), ship("o", "freighter")])
    upkeep = (PRICE + 3 * DESIGNS["freighter"].points) * 5 // 100
    assert treasury(campaign) == 100 + 70 + 10 + 12 - upkeep
    assert treasury(campaign, "Gold") == 170


def test_unpaid_crews_desert_and_then_fight_a_grade_lower():
    campaign = start([ship("x"), ship("z")], treasury=0, upkeep=100)
    assert (treasury(campaign), campaign.state.ships["x"].casualties) == (0, 10)
    skills = []
    for _ in range(2):
        end_orders(campaign)
        skills.append(campaign.view("Blue").crew_of(campaign.state.ships["x"]).skill)
    assert skills == [0, -1]


def test_ships_are_built_by_size_and_a_yard_has_two_slips():
    campaign = start(treasury=1000)
    for design in (GUNBOAT, "meridian-cruiser"):
        campaign.apply(orders.Buy(design, "a", design), "Blue")
    assert treasury(campaign) == 1070 - DESIGNS[GUNBOAT].points - DESIGNS["meridian-cruiser"].points
    assert "builds 2 ships at a time" in campaign.refusal(orders.Buy(GUNBOAT, "a"), "Blue")
    afloat = []
    for _ in range(2):
        end_orders(campaign)
        afloat.append([each.name for each in campaign.state.ships.values()])
    assert afloat == [[GUNBOAT], [GUNBOAT, "meridian-cruiser"]]


def test_a_design_with_no_price_gets_the_shipyards_estimate():
    charter = start([ship("x")]).charter
    unpriced = replace(charter, designs={**charter.designs, FRIGATE: replace(DESIGNS[FRIGATE], points=0)})
    assert 0.7 * PRICE < unpriced.depot.class_of(FRIGATE).price < 1.3 * PRICE


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (orders.Buy("meridian-cruiser", "a"), "and Blue has"),
        (orders.Buy(GUNBOAT, "b"), "Blue has no shipyard at B"),
        (orders.Buy(GUNBOAT, "e"), "Blue has no shipyard at E"),
        (orders.Buy("harrow-cruiser", "a"), "cannot buy"),
        (orders.Buy("shard", "a"), "room in its bay"),
        (orders.BuyCraft("shard", "x"), "no room"),
        (orders.Repair("x"), "no damage"),
        (orders.Repair("y"), "Blue has no ship “y”"),
        (orders.Rearm("x"), "has all the stores"),
        (orders.Recruit("x"), "full crew"),
        (orders.Hire("x"), "as good as any"),
        (orders.Form(("x", "base")), "in one system"),
        (orders.Form(("base",), to="b"), "cannot move"),
        (orders.Form(("x",), to="nowhere"), "no system “nowhere”"),
        (orders.Rename("x", " "), "blank"),
        (orders.Fight("1:3"), "in no encounter"),
        (orders.SetTreasury("Blue", 999), "Only the game master"),
        (orders.ReopenOrders(), "not ended"),
    ],
)
def test_an_illegal_order_is_refused_with_its_reason_and_changes_nothing(order, reason):
    campaign = start([ship("x", at="b"), ship("base", "meridian-base")], [ship("y")], treasury=0)
    before = campaign.state
    with pytest.raises(IllegalOrder, match=reason):
        campaign.apply(order, "Blue")
    assert campaign.state is before


def test_a_box_costs_its_share_of_half_the_price_and_the_field_mends_four_a_turn():
    campaign = start([ship("x", at="b", wear=ENGINES)])
    before = treasury(campaign)
    campaign.apply(orders.Repair("x"), "Blue")
    assert before - treasury(campaign) == -(-4 * PRICE // (2 * BOXES))
    assert campaign.state.ships["x"].wear == ENGINES
    end_orders(campaign, x="c")
    assert sum(campaign.state.ships["x"].wear.values()) == sum(ENGINES.values()) - 4


def test_a_yard_mends_everything_in_two_turns_and_holds_the_ship():
    tracks = start([ship("x")]).charter.depot.class_of(FRIGATE).tracks.values()
    campaign = start([ship("x", wear={track.key: track.most for track in tracks if track.kind == "damage"})])
    for _ in range(2):
        campaign.apply(orders.Repair("x"), "Blue")
        assert "in the shipyard" in campaign.refusal(orders.Move(campaign.state.ships["x"].fleet, "b"), "Blue")
        end_orders(campaign)
    # Its shuttle went with its bay, and is bought apart.
    assert campaign.state.ships["x"].wear == {"shuttle 1": 1}
    before = treasury(campaign)
    campaign.apply(orders.Rearm("x"), "Blue")
    assert (campaign.state.ships["x"].wear, before - treasury(campaign)) == ({}, 3)


def test_a_fleet_goes_a_lane_a_turn_and_only_warships_take_systems():
    campaign = start([ship("x"), ship("z")], [ship("m", "freighter")])
    campaign.apply(orders.Form(("z",), "Scouts", to="f"), "Blue")
    end_orders(campaign, m="d")
    end_orders(campaign)
    assert [at(campaign, name) for name in "xzm"] == ["a", "c", "d"]
    assert {each.system: each.faction for each in campaign.state.holdings.values()} == {
        **dict.fromkeys("abc", "Blue"),
        "e": "Gold",
    }


def test_a_faction_sees_a_lane_beyond_its_own_and_remembers():
    campaign = start([ship("x", at="c")], [ship("y", at="d")])
    systems = campaign.view("Blue").systems
    assert systems["d"].contacts[0].designs == (FRIGATE,)
    assert (systems["e"].seen_on, systems["e"].owner, systems["e"].income) == (None, None, None)
    campaign.apply(orders.SetOwner("c", None), GAME_MASTER)
    end_orders(campaign, x="b", y="e")
    seen = campaign.view("Blue").systems["d"]
    assert (campaign.state.turn, seen.seen_on, len(seen.contacts)) == (2, 1, 1)


def test_the_beaten_and_those_that_disengage_fall_back():
    campaign = facing([ship("x", at="b"), ship("z", at="b")])
    settle(campaign, join(campaign, x="c", y="c"), "Blue", z=ShipResult("withdrew"))
    assert [at(campaign, name) for name in "xzy"] == ["c", "b", "d"]
    assert campaign.state.holdings["c"].faction == "Blue"


def test_a_drawn_system_stays_as_it_was_and_is_fought_for_again():
    campaign = facing()
    settle(campaign, join(campaign, x="c", y="c"))
    assert "c" not in campaign.state.holdings
    assert campaign.state.encounters == {}
    assert join(campaign).startswith("2:")


def test_fleets_that_swap_meet_on_the_lane_and_the_winner_goes_on():
    campaign = facing([ship("x", at="c")])
    encounter = join(campaign, x="d", y="c")
    assert campaign.setup(encounter).scenario.name == "Meeting between C and D"
    settle(campaign, encounter, "Blue", y=DEAD)
    assert at(campaign, "x") == "d"


def test_three_factions_make_one_battle():
    campaign = facing(green=[ship("w")])
    scenario = campaign.setup(join(campaign, x="c", y="c", w="c")).scenario
    assert [side.team for side in scenario.sides] == ["Blue", "Gold", "Green"]


@pytest.mark.parametrize(
    ("design", "title", "goals"),
    [
        ("freighter", "Convoy raid at D", ["destroy", "escort"]),
        ("meridian-base", "Base assault at D", ["destroy", "survive"]),
    ],
)
def test_a_convoy_or_a_base_sets_the_goals(design, title, goals):
    campaign = facing([ship("x", at="c")], [ship("y", at="d"), ship("prize", design, "d")])
    scenario = campaign.setup(join(campaign, x="d")).scenario
    assert (scenario.name, [side.goals[0].kind for side in scenario.sides]) == (title, goals)
    assert {side.goals[0].units for side in scenario.sides} == {("prize",)}


def test_only_the_strongest_three_fight():
    campaign = facing([ship("small", GUNBOAT, "b"), *(ship(name, at="b") for name in "xzw")])
    assert sorted(campaign.battle(join(campaign, x="c", y="c")).engaged) == ["w", "x", "y", "z"]


@pytest.mark.parametrize(("wear", "pursued"), [({}, False), (ENGINES, True)])
def test_declining_gives_the_system_up_and_a_faster_enemy_catches_the_slowest(wear, pursued):
    campaign = facing([ship("x", at="c")], [ship("y", at="d"), ship("slow", at="d", wear=wear)])
    end_orders(campaign, x="d")
    (encounter,) = campaign.state.encounters
    campaign.apply(orders.Retreat(encounter, "e"), "Gold")
    campaign.apply(orders.Fight(encounter), "Blue")
    assert bool(campaign.battles()) == pursued
    if pursued:
        assert (campaign.battle(encounter).kind, campaign.battle(encounter).engaged) == ("pursuit", ("x", "slow"))
        assert settle(campaign, encounter, "Gold")[0].headline == "Gold gets away"
    assert [at(campaign, name) for name in ("x", "y", "slow")] == ["d", "e", "e"]
    assert campaign.state.holdings["d"].faction == "Blue"


def test_a_faction_is_warned_of_warships_near_a_system_that_its_orders_leave_unguarded():
    campaign = start([ship("x", at="b")], [ship("y", at="c")])

    def warnings():
        return [task.text for task in to_do(campaign.view("Blue")) if task.kind == "threat"]

    assert warnings() == []
    campaign.apply(orders.Move(campaign.state.ships["x"].fleet, "a"), "Blue")
    assert warnings() == [f"Gold has {PRICE} points of ships at C, a lane from unguarded B."]


def test_there_is_no_retreat_into_an_enemy():
    campaign = start([ship("x", at="d"), ship("z", at="d")], [ship("y")])
    campaign.apply(orders.Form(("x",), to="e"), "Blue")
    end_orders(campaign)
    (encounter,) = campaign.state.encounters
    assert "no retreat" in campaign.refusal(orders.Retreat(encounter), "Gold")
    assert campaign.asked() == ["Blue"]


def test_a_result_applies_once_and_a_wrong_one_not_at_all():
    campaign = facing()
    encounter = join(campaign, x="c", y="c")
    for winner, fates, reason in (
        ("Red", {}, "The winner is Blue or Gold"),
        (None, {"nobody": DEAD}, "no ship “nobody”"),
        (None, {"x": ShipResult(wear={"bridge": 99})}, "not 99"),
        (None, {"x": ShipResult(wear={"keel": 1})}, "no “keel”"),
        (None, {"x": ShipResult(captor="Blue")}, "only another faction"),
    ):
        with pytest.raises(IllegalOrder, match=reason):
            settle(campaign, encounter, winner, **fates)
    settle(campaign, encounter, "Blue", x=ShipResult(kills=1), y=DEAD)
    after = campaign.state
    with pytest.raises(IllegalOrder, match="settled already"):
        settle(campaign, encounter, "Blue", x=ShipResult(kills=1))
    assert (campaign.state, after.ships["x"].kills) == (after, 1)


def test_battles_and_kills_make_a_veteran():
    campaign = facing([ship("x", at="b", officer="Ada", experience=3)])
    told = settle(campaign, join(campaign, x="c", y="c"), "Blue", x=ShipResult(kills=1), y=DEAD)
    assert "Captain Ada of x is now rated veteran." in [event.text for event in told]
    assert campaign.view("Blue").crew_of(campaign.state.ships["x"]) == (1, "Captain Ada")


def test_the_officer_of_a_badly_hit_ship_is_killed_on_1_and_wounded_on_2_or_3():
    seen = set()
    for seed in range(30):
        campaign = facing([ship("x", at="b", officer="Ada", experience=13)], seed=seed, heavy_damage=10)
        told = settle(campaign, join(campaign, x="c", y="c"), x=ShipResult(wear=ENGINES))
        roll = next((event.roll for event in told if isinstance(event, events.OfficerHit)), None)
        alive = any(officer.name == "Ada" for officer in campaign.state.crew.values())
        seen.add((roll, alive, campaign.view("Blue").crew_of(campaign.state.ships["x"]).skill))
        assert campaign.state.ships["x"].casualties == -(-100 * sum(ENGINES.values()) // BOXES) * 80 // 100
    assert seen == {(1, False, -1), (2, True, -1), (3, True, -1), (None, True, 2)}


def test_craft_whose_carrier_is_lost_land_elsewhere_or_are_abandoned():
    craft = [ship(f"s{n}", "shard", aboard="x") for n in range(5)]
    campaign = facing([ship("x", CARRIER, "b"), ship("z", "meridian-cruiser", "b"), *craft])
    room = DESIGNS["meridian-cruiser"].count(System.SHUTTLE) - DESIGNS["meridian-cruiser"].shuttles
    settle(campaign, join(campaign, x="c", y="c"), x=DEAD)
    assert [each.aboard for each in campaign.state.ships.values() if each.design == "shard"] == ["z"] * room


def test_a_captured_ship_changes_sides_with_its_damage():
    campaign = facing()
    settle(campaign, join(campaign, x="c", y="c"), "Blue", y=ShipResult(wear=ENGINES, captor="Blue"))
    prize = campaign.view("Blue").ships["y"]
    assert (prize.wear, at(campaign, "y"), campaign.view("Gold").ships) == (ENGINES, "c", {})


def test_the_endings():
    conquest = start([ship("x", at="d")])
    conquest.apply(orders.Buy("meridian-cruiser", "e"), "Gold")
    end_orders(conquest, x="e")
    assert (conquest.state.ending.winner, conquest.state.factions["Gold"].out, conquest.state.builds) == (
        "Blue",
        True,
        {},
    )
    assert conquest.refusal(orders.EndOrders(), "Blue") == "The campaign is over."

    homes = start([ship("x", at="d")], [ship("y", at="b")])
    end_orders(homes, x="e")
    assert homes.state.ending.reason == "It holds every home system."

    rich = start([ship(name, at=name) for name in "bcdf"], [ship("y")])
    end_orders(rich)
    assert rich.state.ending.reason == f"It holds {170 * 100 // 240}% of the sector's income."

    for blue, winner in (([], None), ([ship("x", at="b")], "Blue")):
        stale = start(blue)
        for _ in range(20):
            end_orders(stale)
        assert (stale.state.turn, stale.state.ending.winner) == (20, winner)


def test_what_remains_to_be_done_follows_the_turn():
    campaign = facing([ship("x", at="b", wear=ENGINES | {"shuttle 1": 1})])

    def kinds():
        return [task.kind for task in to_do(campaign.view("Blue"))]

    assert kinds() == ["repair", "rearm", "buy", "move", "end orders"]
    for task in to_do(campaign.view("Blue"))[:2]:
        campaign.apply(task.order, "Blue")
    campaign.apply(orders.Move(campaign.state.ships["x"].fleet, "c"), "Blue")
    assert kinds() == ["buy", "end orders"]
    campaign.apply(orders.EndOrders(), "Blue")
    assert kinds() == ["wait"]
    end_orders(campaign, y="c")
    assert kinds() == ["choose"]
    for faction in ("Blue", "Gold"):
        campaign.apply(orders.Fight("1:3"), faction)
    assert kinds() == ["battle"]


def test_an_edit_is_logged_for_all_but_told_only_to_its_faction():
    told = facing().apply(orders.SetTreasury("Blue", 4321), GAME_MASTER)
    blue, gold = ([event.text for event in told if event.known_to(faction)] for faction in ("Blue", "Gold"))
    assert "to 4321" in blue[0]
    assert gold == ["Game master: something of Blue is edited."]


def road():
    return Campaign.start(charter_of(PLANS["long-road"]), {"Convoy": "human"}, 1)


@pytest.mark.parametrize("winner", ["Convoy", "Dominion", None])
def test_a_linked_campaign_branches_by_result_through_six_battles(winner):
    campaign, points = road(), 0
    while not campaign.state.ending:
        chapter = campaign.view("Convoy").chapter
        assert treasury(campaign, "Convoy") == (points := points + chapter.repair_points)
        settle(campaign, join(campaign), winner)
        sequel = {"Convoy": chapter.on_win, "Dominion": chapter.on_loss, None: chapter.on_draw}[winner]
        assert campaign.state.ending or campaign.state.chapter == sequel
    assert (campaign.state.turn, campaign.state.ending.headline.split()[0].lower()) == (6, sequel)


def test_a_linked_force_brings_its_losses_along_and_goals_ask_only_what_is_left():
    campaign = road()
    fates = {"patience": DEAD, "thrift": DEAD, "shard-1": DEAD, "collie": ShipResult(wear={"bridge": 1})}
    settle(campaign, join(campaign), "Convoy", **fates)
    campaign.apply(orders.BuyCraft("shard", "shepherd"), "Convoy")
    encounter = join(campaign)
    ours, theirs = campaign.setup(encounter).scenario.sides
    units = {unit.name: unit for unit in ours.units}
    assert {"Patience", "Shard 1"}.isdisjoint(units)
    assert (units["Shard 4"].aboard, units["Collie"].damage.boxes) == ("shepherd", {System.BRIDGE: 1})
    assert [(side.goals[0].count, side.goals[0].units) for side in (ours, theirs)] == [(1, ("deep-well",))] * 2
    settle(campaign, encounter, "Convoy", shepherd=DEAD)
    assert (campaign.state.ending.winner, campaign.state.ending.reason) == (None, "The force has lost Shepherd.")


def test_nobody_falls_back_into_a_system_that_an_enemy_holds():
    campaign = start([ship("x", at="b")], [ship("y", at="c")], [])
    end_orders(campaign, x="c")
    (encounter,) = campaign.state.encounters.values()
    # B is Blue's and F is Green's home, though both are empty.
    assert encounter.party("Gold").retreats == ("d",)


def test_a_cornered_party_cannot_disengage():
    campaign = start([ship("x", at="d")], [ship("y", at="e")])
    sides = campaign.setup(join(campaign, x="e")).scenario.sides
    assert [(side.name, side.may_disengage) for side in sides] == [("Blue", True), ("Gold", False)]
