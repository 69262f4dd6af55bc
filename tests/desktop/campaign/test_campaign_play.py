"""Whole campaigns, at random and by the computer, and the battles that they lead to."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from desktop.battle.battle import Battle, setup_problems
from desktop.battle.logistics import ShipResult, logistics
from desktop.campaign import admiralty, events, orders
from desktop.campaign.campaign import Campaign
from desktop.campaign.depot import Depot
from desktop.campaign.figures import Figures
from desktop.campaign.invariants import broken_invariants
from desktop.campaign.plan_checks import plan_problems
from desktop.campaign.state import GAME_MASTER
from desktop.campaign.to_do import to_do
from desktop.captains.levels import Captain
from desktop.play.campaign_fights import fight_in_memory
from desktop.play.campaign_game import computer_ruling
from desktop.play.campaign_match import run_campaign
from desktop.play.papers.marks import side_colour
from desktop.play.papers.report import report
from desktop.play.plan_forces import refitted
from desktop.rules.impulse.movement import breaks_down
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import solution
from desktop.scenario import sectors
from desktop.scenario.maps import FLAVOURS, Lane, Map, Spot
from desktop.scenario.sector_generator import SectorRecipe, generate_sector
from ship_sheets.systems import System
from tests.campaigns import (
    CARRIER,
    PLANS,
    charter_of,
    close_quarters,
    end_orders,
    join,
    random_order,
    random_result,
    settle,
    ship,
    start,
    war,
)
from tests.desktop.campaign.drafting import conquest_plan, linked_plan, with_chapter
from tests.support import DESIGNS, SCENARIOS, TABLES

D6 = ("d6-viper", "lamprey-corsair", "mallet-bomber", "packhorse-freighter")


def generated(factions, seed=1, rules="impulse", **changes):
    fleets = [[d for d in DESIGNS.values() if d.fleet == name] for name in ("Meridian", "Harrow", "Tessera")]
    navies = {f"F{n}": fleets[n % 3] if rules == "impulse" else [DESIGNS[name] for name in D6] for n in range(factions)}
    sector = generate_sector(SectorRecipe(seed, factions))
    return charter_of(replace(conquest_plan("drawn", "Drawn", rules, TABLES[rules], sector, navies), **changes))


def playable(campaign, encounter):
    return [problem.text for problem in setup_problems(campaign.setup(encounter)) if not problem.warning] == []


def test_random_campaigns_always_offer_something_and_end_though_factions_go_broke_and_lose_everything():
    seen = Counter()
    poor = war(
        [ship("x", at="b"), ship("z", CARRIER, "b"), ship("s", "shard", aboard="z")],
        [ship("y", at="d")],
        [ship("w", at="c")],
        upkeep=70,
    )
    charters = (
        poor,
        charter_of(PLANS["crucible-war"]),
        charter_of(PLANS["long-road"]),
        generated(3, rules="dogfight", turn_limit=8),
    )
    for seed in range(12):
        random, charter = Random(seed), charters[seed % 4]
        campaign = Campaign.start(charter, {}, seed)
        while not campaign.state.ending:
            if asked := campaign.asked():
                faction = asked[0]
                for _ in range(5):
                    if not campaign.refusal(order := random_order(campaign, faction, random), faction):
                        campaign.apply(order, faction)
                tasks = to_do(campaign.view(faction))
                assert [campaign.refusal(task.order, faction) for task in tasks if task.order].count(None) == sum(
                    bool(task.order) for task in tasks
                )
                task = next(task for task in tasks if task.kind in ("end orders", "choose"))
                boarding = task.kind == "choose" and campaign.state.encounters[task.subject].boarding
                answers = (orders.Board, orders.Board, orders.LetGo) if boarding else (orders.Fight, orders.Retreat)
                told = campaign.apply(task.order or random.choice(answers)(task.subject), faction)
            else:
                encounter = campaign.battles()[0]
                assert playable(campaign, encounter.id)
                result = random_result(campaign, encounter, random, deadliness=seed // 4 * 2)
                told = campaign.apply(orders.Settle(encounter.id, result), GAME_MASTER)
                seen[encounter.kind] += 1
            assert broken_invariants(charter, campaign.state) == []
            seen.update(type(event) for event in told if event.text)
            seen["no ships"] += len({each.faction for each in campaign.state.ships.values()}) < len(charter.factions)
    wanted = {events.WentBroke, "no ships", "meeting", "pursuit", "convoy raid", "base assault", "boarding"}
    assert wanted <= set(+seen)


@pytest.mark.parametrize("factions", ["stock", 2, 3, 4, 5, 6])
def test_computer_factions_meet_within_three_turns_and_never_need_safe_orders(factions):
    charter = charter_of(PLANS["crucible-war"]) if factions == "stock" else generated(factions, factions, turn_limit=8)
    campaign, random, met = Campaign.start(charter, {}, 5), Random(5), {}
    while not campaign.state.ending:
        if asked := campaign.asked():
            ruling = computer_ruling(campaign, asked[0])
        else:
            encounter = campaign.battles()[0]
            ruling = campaign.rule_on(
                [orders.Settle(encounter.id, random_result(campaign, encounter, random))], GAME_MASTER
            )
        campaign.state = ruling.state
        assert not any(isinstance(event, events.FellBack) for event in ruling.events)
        met = {name: e.turn for e in ruling.events if isinstance(e, events.Met) for name in e.factions} | met
    assert min(met.values()) <= 3


def test_the_computer_beats_a_faction_that_does_nothing():
    campaign = start([ship("x")], [ship("y")])
    while not campaign.state.ending:
        if "Gold" in campaign.asked():
            campaign.state = campaign.rule_on(admiralty.safe_orders(campaign.view("Gold")), "Gold").state
        elif campaign.asked():
            campaign.state = computer_ruling(campaign, "Blue").state
        else:
            blue, gold = (len(party.engaged) for party in campaign.battles()[0].parties)
            settle(
                campaign,
                campaign.battles()[0].id,
                *(["Blue"] if blue > gold else []),
                **{"y": ShipResult("destroyed")} if blue > gold else {},
            )
    assert (campaign.state.ending.winner, campaign.state.turn < 10) == ("Blue", True)


def test_a_computer_that_fails_gives_safe_orders_and_says_so(monkeypatch):
    monkeypatch.setattr(admiralty, "choose", lambda *_: [orders.Repair("nothing")])
    ruling = computer_ruling(start(), "Blue")
    assert ruling.state.factions["Blue"].ready
    assert "failed (IllegalOrder)" in ruling.events[0].text


def test_one_factions_secrets_change_nothing_that_another_sees_or_does():
    def as_gold_knows(*secrets, **hidden):
        campaign = start([ship("x", **hidden), ship("z"), ship("picket", at="c", **hidden)], [ship("y", at="d")])
        told = [event for order in (*secrets, orders.EndOrders()) for event in campaign.apply(order, "Blue")]
        views = [campaign.view("Gold")]
        chosen = admiralty.choose(views[0], 1)
        told += end_orders(campaign)
        views.append(campaign.view("Gold"))
        return [replace(view, depot=None) for view in views], chosen, [e for e in told if e.known_to("Gold")]

    secrets = orders.Buy("meridian-gunboat", "a"), orders.Form(("z",), "Hidden", "b"), orders.Rename("picket", "Spy")
    assert as_gold_knows(*secrets, orders.Repair("x"), wear={"bridge": 1}, experience=20) == as_gold_knows()


def test_ships_that_fall_back_or_are_destroyed_leave_the_map_before_the_turn_ends():
    def seen_by_blue():
        return {key: [each.faction for each in known.contacts] for key, known in campaign.view("Blue").systems.items()}

    # A second encounter, at Blue's home, holds the turn open.
    blue, gold = [ship("x", at="c"), ship("z")], [ship("y", at="d"), ship("v", at="b")]
    campaign = start(blue, gold, [ship("w", at="f")])
    end_orders(campaign, y="c", w="c", v="a")
    assert (seen_by_blue()["c"], seen_by_blue()["f"]) == (["Gold", "Green"], [])
    campaign.apply(orders.Retreat("1:3", "f"), "Green")
    # Blue has no way back, and so no choice.
    campaign.apply(orders.Fight("1:3"), "Gold")
    assert (seen_by_blue()["c"], seen_by_blue()["f"]) == (["Gold"], ["Green"])
    settle(campaign, "1:3", "Blue", y=ShipResult("destroyed"))
    assert (campaign.state.turn, seen_by_blue()["c"]) == (1, [])


def test_a_choice_to_retreat_is_secret_until_all_have_chosen():
    def as_gold_knows(choice):
        campaign = start([ship("x", at="b")], [ship("y", at="d")])
        end_orders(campaign, x="c", y="c")
        assert campaign.apply(choice("1:3"), "Blue") == ()
        return replace(campaign.view("Gold"), depot=None)

    assert as_gold_knows(orders.Retreat) == as_gold_knows(orders.Fight)


def test_damage_stores_and_fighters_go_from_battle_to_battle_box_for_box_for_ships_of_one_name(monkeypatch):
    close_quarters(monkeypatch)
    twins = [ship(name, "tessera-frigate", "b", called="Twin") for name in "xz"]
    gold = [ship("y", "harrow-cruiser", "d"), ship("barb", "barb", aboard="y")]
    campaign = start(twins, gold)
    encounter = join(campaign, x="c", y="c")
    battle = fight_in_memory(campaign.setup(encounter), 3)
    ended, result = battle.state.world.ships, campaign.result_of(encounter, battle)
    lost = {name for name, each in result.ships.items() if each.fate == "destroyed"}
    assert lost == {name for name, each in ended.items() if each.status == "destroyed" and not each.tender}
    assert ended["x"].sheet.damage != ended["z"].sheet.damage and ended["x"].rounds_used
    # All are kept for a second battle, whatever became of them in the first.
    kept = {name: replace(each, fate="survived") for name, each in result.ships.items() if name in "xzy"}
    settle(campaign, encounter, **kept)
    again = Battle.start(campaign.setup(join(campaign)), 1).state.world.ships
    for name in "xzy":
        before, after = ended[name].sheet.damage, again[name].sheet.damage
        assert (+Counter(before.boxes), set(before.weapons)) == (after.boxes, set(after.weapons))
        assert (again[name].rounds_used, after.shields) == (ended[name].rounds_used, (0,) * 6)
    assert all(again[name].gone for name, each in ended.items() if each.tender and each.status == "destroyed")


@pytest.mark.parametrize("points", [1, 2])
def test_a_fighters_counter_comes_back_with_the_points_that_it_had(points):
    campaign = start([ship("x", CARRIER, "b"), ship("s", "anvil", aboard="x")], [ship("y", at="d")])
    encounter = join(campaign, x="c", y="c")
    battle = Battle.start(campaign.setup(encounter), 1)
    world = battle.state.world
    hit = replace(world.ships["s"], sheet=world.ships["s"].sheet.hit(System.HULL, points))
    battle.state = replace(battle.state, world=replace(world, ships={**world.ships, "s": hit}))
    settle(campaign, encounter, **campaign.charter.depot.rules.read(battle, {"s": {}}))
    assert Battle.start(campaign.setup(join(campaign)), 1).state.world.ships["s"].sheet.lost(System.HULL) == points


def test_a_crews_grade_changes_its_rolls_and_shows_in_the_log():
    campaign = start([ship("x", at="b", officer="Ada", experience=13)], [ship("y", at="d", experience=0)])
    battle = Battle.start(campaign.setup(join(campaign, x="c", y="c")), 1)
    while battle.time.impulse < 1:
        decision = battle.pending()
        battle.apply(Captain().choose(battle.view(decision.side), decision))
    ace, green = (replace(battle.state.world.ships[name], eccm=0, hets=1) for name in "xy")
    assert [solution(Rulebook.of(battle.setup), *pair).eccm for pair in ((ace, green), (green, ace))] == [2, 0]
    rating = ace.design.breakdown
    assert [next(face for face in range(9) if breaks_down(each, face)) for each in (ace, green)] == [
        rating + 2,
        rating - 1,
    ]
    assert any("ace crew under Captain Ada (+2 ECCM" in battle.describe(event).text for event in battle.events)


def test_a_dogfight_campaign_carries_conditions_over_and_its_veterans_have_a_pip(monkeypatch):
    close_quarters(monkeypatch)
    blue = [ship("x", "mallet-bomber", "b", officer="Ada", experience=6, wear={"level": 1, "maneuver": 1})]
    campaign = start(blue, [ship("y", "lamprey-corsair", "d")], rules="dogfight", may_buy=D6)
    encounter = join(campaign, x="c", y="c")
    battle = fight_in_memory(campaign.setup(encounter), 2)
    ended, plain = battle.state.world.ships, DESIGNS["mallet-bomber"]
    before, after = (craft.characters[craft.pilot].piloting for craft in (plain, ended["x"].craft))
    assert 3 * after.dice + after.pips == 3 * before.dice + before.pips + 1
    assert any("x (veteran Ada), " in battle.describe(event).text for event in battle.events)
    result = campaign.result_of(encounter, battle)
    survivor = next(name for name, each in result.ships.items() if each.fate != "destroyed")
    campaign.apply(orders.Settle(encounter, result), GAME_MASTER)
    assert campaign.charter.depot.condition(campaign.state.ships[survivor]) == replace(
        ended[survivor].condition, spent={}
    )


def test_a_faction_fights_in_its_own_colour():
    campaign = start([ship("x")], [ship("y", at="d")], [ship("w", at="f")])
    setup = campaign.setup(join(campaign, y="c", w="c"))
    assert [setup.scenario.colour_index(name) for name in ("Gold", "Green")] == [1, 2]
    page = report(Battle.start(setup, 1), None, "Meeting", {})
    assert [side_colour(index) in page[page.index("<body>") :] for index in range(3)] == [False, True, True]
    duel = SCENARIOS["cruiser-duel"]
    campaign = Campaign.start(charter_of(linked_plan("own", "Own", duel, duel.sides[1].name)), {}, 1)
    assert [colour for colour, _ in campaign.setup(join(campaign)).scenario.coloured_sides] == [1, 0]
    with pytest.raises(ValueError, match="from 1 to 6"):
        replace(duel.sides[0], colour=7)


def test_the_computer_plays_a_dogfight_campaign_the_same_way_twice(monkeypatch):
    close_quarters(monkeypatch)
    charter = war([ship("x", "d6-viper", "b")], [ship("y", "d6-viper", "d")], rules="dogfight", may_buy=D6)
    first, second = (run_campaign(charter, 1, 4) for _ in range(2))
    assert (first.turns, first.battles, first.digest) == (1, 1, second.digest)


def test_the_computer_plays_a_power_campaign_the_same_way_twice():
    cruisers = [ship("x", "zenith-cruiser", "b")], [ship("y", "zenith-cruiser", "d")]
    first, second = (run_campaign(war(*cruisers, rules="power", may_buy=()), 2, 4) for _ in range(2))
    assert (first.battles, first.digest) == (1, second.digest)


@pytest.mark.parametrize("flavour", FLAVOURS)
@pytest.mark.parametrize("rules", ["impulse", "dogfight", "power"])
def test_terrain_fits_the_system(flavour, rules):
    design = {"dogfight": "d6-viper", "power": "zenith-cruiser"}.get(rules, "meridian-frigate")
    charter = war([ship("x", design, "b")], [ship("y", design, "d")], rules=rules, may_buy=())
    sector = sectors.with_systems(charter.plan.sector, [replace(charter.systems["c"], terrain=flavour)])
    campaign = Campaign.start(charter_of(replace(charter.plan, sector=sector)), {}, 1)
    encounter = join(campaign, x="c", y="c")
    assert [thing.kind for thing in campaign.setup(encounter).scenario.map.things] == [flavour][
        : flavour != "open space"
    ]
    assert playable(campaign, encounter)


@pytest.mark.parametrize("factions", range(2, 7))
@pytest.mark.parametrize("each", [3, 4, 11, 60])
def test_a_generated_sector_is_sound_and_looks_the_same_from_every_home(factions, each):
    sector = generate_sector(SectorRecipe(each, factions, each))
    assert (list(sectors.sector_problems(sector, factions)), len(sector.systems)) == ([], 1 + factions * each)
    near = sectors.neighbours(sector)
    outlooks = (sectors.distances(near, [home.id]) for home in sector.systems if home.home)
    assert len({tuple(sorted((away[s.id], s.income, s.shipyard) for s in sector.systems)) for away in outlooks}) == 1
    assert (
        sector
        == generate_sector(SectorRecipe(each, factions, each))
        != generate_sector(SectorRecipe(0, factions, each))
    )


def test_a_sector_is_drawn_and_checked():
    def faults(plan):
        return [problem.text for problem in sectors.sector_problems(plan) if not problem.warning]

    plan = sectors.blank_sector()
    for _ in range(2):
        plan = sectors.with_systems(plan, [replace(sectors.new_system(plan, Spot(3, 4)), home=1)])
    assert [system.home for system in plan.systems] == [None, 1]
    assert faults(plan) == ["No lanes lead from System 1 to System 2.", "Faction 2 has no home system."]
    plan = sectors.with_lane(sectors.with_systems(plan, [replace(plan.systems[0], home=2)]), "system-1", "system-2")
    assert (faults(plan), sectors.with_lane(plan, "system-2", "system-1")) == ([], plan)
    assert (
        sectors.without_systems(plan, ["system-1"]).lanes
        == sectors.without_lane(plan, "system-2", "system-1").lanes
        == ()
    )
    assert "does not join" in faults(replace(plan, lanes=(*plan.lanes, Lane("system-1", "gone"))))[0]
    assert "free map" in faults(Map())[0]


def test_the_stock_and_first_drafts_have_no_problems():
    chain = linked_plan("own", "Own", SCENARIOS["carrier-strike"], "Compact")
    chain = with_chapter(chain, SCENARIOS["cruiser-duel"], SCENARIOS["cruiser-duel"].sides[0].name)
    assert [plan_problems(charter_of(plan)) for plan in (*PLANS.values(), chain)] == [[]] * 3
    campaign = Campaign.start(charter_of(chain), {}, 1)
    settle(campaign, join(campaign), "Compact")
    assert playable(campaign, encounter := join(campaign))
    assert len(campaign.battle(encounter).engaged) == 13


def first_chapter(**changes):
    return lambda plan: replace(plan, chapters=(replace(plan.chapters[0], **changes), *plan.chapters[1:]))


def with_ship(added):
    return lambda plan: replace(plan, factions=(replace(plan.factions[0], ships=(*plan.factions[0].ships, added)),))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (first_chapter(on_win="nowhere"), "no chapter and no ending"),
        (first_chapter(on_win="defeat", on_draw="draw", on_loss="breakout"), "leads to victory"),
        (first_chapter(side="Nobody"), "no side “Nobody”"),
        (first_chapter(posts={"collie": "shepherd"}), "two places"),
        (first_chapter(scenario=SCENARIOS["three-on-one"]), "under the dogfight rules"),
        (with_ship(ship("collie")), "Two ships have the id"),
        (with_ship(ship("loose", "shard")), "needs a carrier"),
        (with_ship(ship("extra", "shard", aboard="collie")), "room for 0 craft"),
        (with_ship(ship("worn", wear={"keel": 1})), "no “keel”"),
        (with_ship(ship("alien", "d6-viper")), "no sheet of boxes"),
        (lambda plan: replace(plan, must_keep=(("ghost",),)), "never has"),
        (lambda plan: replace(plan, rules="chase"), "No campaign can be fought under “chase”"),
    ],
)
def test_a_faulty_plan_says_what_is_wrong(change, problem):
    assert problem in " ".join(each.text for each in plan_problems(charter_of(change(PLANS["long-road"]))))


def test_the_computer_calls_a_ship_back_to_a_threatened_home_that_has_no_base():
    blue = [ship("x", "d6-viper", "c"), ship("w", "d6-viper", "c")]
    charter = war(blue, [ship("y", "d6-viper", "b")], rules="dogfight", may_buy=())
    ring = replace(charter.plan.sector, lanes=(*charter.plan.sector.lanes, Lane("a", "c"), Lane("c", "e")))
    for seed in range(5):
        campaign = Campaign.start(charter_of(replace(charter.plan, sector=ring)), {}, seed)
        state = computer_ruling(campaign, "Blue").state
        assert ("a",) in (state.fleets[state.ships[name].fleet].route for name in "xw")


@pytest.mark.parametrize("rules", ["dogfight", "power"])
def test_under_other_rules_a_home_pays_for_about_one_ship(rules):
    known = logistics(rules, TABLES[rules])
    fit = {name: design for name, design in DESIGNS.items() if not any(known.problems(design))}
    plan = refitted(replace(PLANS["crucible-war"], rules=rules), Depot(rules, fit, TABLES[rules], Figures()))
    prices = sorted(known.price(design) for design in fit.values() if known.role(design) == "warship")
    assert all(prices[1] <= system.income <= prices[-2] for system in plan.sector.systems if system.home)
    assert plan_problems(charter_of(plan)) == []
