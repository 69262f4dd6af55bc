"""Changing a campaign's plan leaves one that can be played."""

from dataclasses import replace

import pytest

from desktop.battle.battle import setup_problems
from desktop.campaign.campaign import Campaign
from desktop.campaign.chain import posts
from desktop.campaign.orders import EndOrders
from desktop.campaign.plan_checks import plan_problems
from desktop.errors import Refusal
from desktop.play import chain_editing, plan_editing
from desktop.play.plan_drafts import Workshop
from desktop.play.plan_forces import on_sector, refitted
from desktop.scenario import editing
from desktop.scenario.sector_generator import SectorRecipe, generate_sector


@pytest.fixture
def workshop(library):
    return Workshop(library)


def faults(workshop, plan):
    return [problem.text for problem in plan_problems(workshop.charter(plan)) if not problem.warning]


def chain(workshop, *missions, rules="impulse"):
    """Each mission is a scenario's id and a side, and follows a win in the one before."""
    plan = replace(workshop.new_chain(), rules=rules)
    for scenario, side in missions:
        after = (plan.chapters[-1].id, "on_win") if plan.chapters else None
        plan = chain_editing.with_mission(
            plan, workshop.depot(plan), workshop.library.documents.scenario(scenario), side, after
        )
    return plan


@pytest.mark.parametrize("rules", ["impulse", "dogfight", "power"])
@pytest.mark.parametrize("factions", [2, 4, 6])
def test_a_war_fits_any_rules_and_sector_with_even_forces(workshop, rules, factions):
    plan = replace(workshop.plan("crucible-war"), rules=rules)
    depot = workshop.depot(plan)
    plan = on_sector(refitted(plan, depot), depot, generate_sector(SectorRecipe(5, factions)))
    assert faults(workshop, plan) == []
    assert len(plan.factions) == factions and all(faction.ships and faction.may_buy for faction in plan.factions)
    worths = {sum(depot.designs[ship.design].points for ship in each.ships) + each.treasury for each in plan.factions}
    assert len(worths) == 1


def test_removing_a_faction_leaves_the_others_their_homes(workshop):
    plan = workshop.plan("crucible-war")
    before = workshop.charter(plan).homes
    del before[plan.factions[0].name]
    after = plan_editing.without_faction(plan, 0)
    assert workshop.charter(after).homes == before
    assert faults(workshop, after) == []


def test_taking_another_factions_home_swaps_them(workshop):
    plan = workshop.plan("crucible-war")
    first, second = plan_editing.home_of(plan, 0), plan_editing.home_of(plan, 1)
    plan = plan_editing.with_home(plan, 0, second)
    assert (plan_editing.home_of(plan, 0), plan_editing.home_of(plan, 1)) == (second, first)


def test_a_copy_of_the_stock_chain_puts_the_same_ships_in_the_same_places(workshop):
    def places(plan):
        names = {ship.id: ship.name for ship in plan.ships()}
        kept = [[names[ship] for ship in group] for group in plan.must_keep]
        return kept, [{unit.id: names[ship] for ship, unit in posts(plan, each).items()} for each in plan.chapters]

    stock, copy = workshop.plan("long-road"), workshop.draft("long-road")
    assert copy.id != stock.id and places(copy) == places(stock)
    assert faults(workshop, copy) == []
    assert plan_editing.with_own_ids(copy) == copy


@pytest.mark.parametrize(
    ("rules", "first"), [("impulse", ("carrier-strike", "Compact")), ("dogfight", ("the-narrows", "Convoy"))]
)
def test_a_force_can_join_any_side_of_any_stock_scenario(workshop, rules, first):
    start = chain(workshop, first, rules=rules)
    depot = workshop.depot(start)
    for scenario in (each for each in workshop.scenarios if each.rules == rules):
        for side in scenario.sides:
            plan = chain_editing.with_mission(start, depot, scenario, side.name, (start.chapters[0].id, "on_win"))
            added = plan.chapters[-1].id
            plan = chain_editing.starting_with(chain_editing.with_whole_force(plan, depot, added), added)
            assert faults(workshop, plan) == [], (scenario.id, side.name)
            campaign = Campaign.start(workshop.charter(plan), {}, 1)
            campaign.apply(EndOrders(), plan.factions[0].name)
            fought = campaign.setup(campaign.battles()[0].id)
            assert {ship.id for ship in plan.ships()} <= {unit.id for unit in fought.scenario.side(side.name).units}
            assert [each.text for each in setup_problems(fought) if not each.warning] == [], (scenario.id, side.name)


def test_a_mission_goes_between_two_and_the_chain_closes_when_it_is_removed(workshop):
    plan = chain(workshop, ("cruiser-duel", "Blue"), ("cruiser-clash", "League"))
    siege = workshop.library.documents.scenario("siege")
    longer = chain_editing.with_mission(plan, workshop.depot(plan), siege, "League", ("cruiser-duel", "on_win"))
    first, second, added = longer.chapters
    assert (first.on_win, added.on_win, second.on_win) == (added.id, second.id, "victory")
    assert chain_editing.without_mission(longer, added.id) == plan
    assert chain_editing.without_mission(longer, first.id).chapters[0].id == added.id


def test_removing_a_carrier_takes_its_craft_and_every_mention_of_them(workshop):
    plan = workshop.draft("long-road")
    carrier = next(ship.aboard for ship in plan.ships() if ship.aboard)
    gone = {ship.id for ship in plan.ships() if carrier in (ship.id, ship.aboard)}
    after = plan_editing.without_ships(plan, {carrier})
    assert len(gone) > 1 and not any(f"'{ship}'" in repr(after) for ship in gone)


def test_a_craft_needs_a_free_bay(workshop):
    plan = workshop.new_chain()
    with pytest.raises(Refusal, match="free bay"):
        plan_editing.new_ship(plan, 0, workshop.depot(plan), "viper")


def test_the_force_follows_its_side_through_the_scenario_editor(workshop):
    plan = chain(workshop, ("sealed-orders", "Dominion"))
    (before,) = plan.chapters
    edited = editing.without(editing.with_side(before.scenario, 1, name="Reavers"), {"hook"})
    (after,) = chain_editing.with_edited_scenario(plan, before, edited).chapters
    assert (after.side, set(after.posts)) == ("Reavers", {"gaff", "thorn"})
