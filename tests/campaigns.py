"""Small campaigns set up by hand, and players who give random orders and type random results in."""

from dataclasses import replace

from desktop.battle.logistics import FATES, ShipResult
from desktop.campaign import orders
from desktop.campaign.campaign import Campaign
from desktop.campaign.figures import Figures
from desktop.campaign.plan import Barracks, Charter, FactionPlan, Plan, ShipPlan
from desktop.campaign.state import GAME_MASTER
from desktop.exchange.campaign_file import read_plan
from desktop.rules.dogfight.logistics import DogfightLogistics
from desktop.rules.impulse.logistics import ImpulseLogistics
from desktop.scenario.maps import Lane, Spot, StarSystem
from desktop.scenario.sectors import blank_sector
from resources import stock_files
from tests.support import DESIGNS, TABLES

PLANS = {file.plan.id: file.plan for file in map(read_plan, stock_files("campaigns"))}
FRIGATE, GUNBOAT, CARRIER = "meridian-frigate", "meridian-gunboat", "tessera-carrier"
FOR_SALE = (FRIGATE, GUNBOAT, "meridian-cruiser", "freighter", "shard")


def close_quarters(monkeypatch):
    """Battles start within range and last two turns, so that the captains soon finish."""
    for rules in (ImpulseLogistics, DogfightLogistics):
        field = replace(rules.theatre.map, columns=16, rows=12)
        monkeypatch.setattr(rules, "theatre", replace(rules.theatre, map=field, turn_limit=2))


def charter_of(plan):
    designs = {name: DESIGNS[name] for name in plan.design_ids}
    return Charter(plan, designs, TABLES[plan.rules], Barracks.of(DESIGNS, TABLES["boarding"]))


def ship(name, design=FRIGATE, at=None, **more):
    return ShipPlan(name, more.pop("called", name), design, at, **more)


def war(blue=(), gold=(), green=None, treasury=100, rules="impulse", may_buy=FOR_SALE, **figures):
    """Blue's home `a`, then `b`, `c` and `d`, then Gold's home `e`, in a row. Green's home `f` is off `c`."""
    homes = {"a": 1, "e": 2, "f": 3}
    systems = tuple(
        StarSystem(
            name, name.upper(), Spot(5 + 8 * n, 10), 70 if name in homes else 10, name in homes, home=homes.get(name)
        )
        for n, name in enumerate("abcdef")
    )
    lanes = tuple(Lane(*ends) for ends in ("ab", "bc", "cd", "de", "cf"))
    forces = {"Blue": blue, "Gold": gold} | ({} if green is None else {"Green": green})
    factions = tuple(FactionPlan(name, tuple(ships), treasury, may_buy) for name, ships in forces.items())
    sector = replace(blank_sector(), systems=systems, lanes=lanes)
    return charter_of(Plan("war", "War", rules, factions, figures=Figures(**figures), sector=sector))


def start(*forces, seed=1, **options):
    charter = war(*forces, **options)
    return Campaign.start(charter, dict.fromkeys(charter.factions, "human"), seed)


def end_orders(campaign, **moves):
    """Send each named ship's fleet to a system, and end everybody's orders. It works on a stored campaign too."""
    for name, to in moves.items():
        found = campaign.state.ships[name]
        campaign.apply(orders.Move(found.fleet, to), found.faction)
    due = [each.name for each in campaign.state.factions.values() if not (each.ready or each.out)]
    return [event for faction in due for event in campaign.apply(orders.EndOrders(), faction)]


def join(campaign, **moves):
    """As `end_orders`, and everybody fights. Gives the one encounter's id."""
    end_orders(campaign, **moves)
    (encounter,) = campaign.state.encounters.values()
    for party in encounter.parties:
        if party.stance == "undecided":
            campaign.apply(orders.Fight(encounter.id), party.faction)
    return encounter.id


def settle(campaign, encounter, winner=None, **fates):
    return campaign.apply(orders.Settle(encounter, orders.Result(winner, fates)), GAME_MASTER)


def at(campaign, name):
    return campaign.state.fleets[campaign.state.ships[name].fleet].at


def random_result(campaign, encounter, random, deadliness=1):
    if boarding := encounter.boarding:
        fallen = tuple(hand.id for hand in (*boarding.attackers[1:], *boarding.defenders) if random.random() < 0.5)
        return orders.Result(random.choice((None, *campaign.winners(encounter.id))), fallen=fallen)
    depot, ships = campaign.charter.depot, {}
    for name in encounter.engaged:
        found = campaign.state.ships[name]
        tracks = depot.class_of(found.design).tracks.values()
        wear = {**found.wear, **{t.key: random.randint(0, t.most) for t in tracks if random.random() < 0.3}}
        if random.random() < 0.3:
            # Crippled, and so open to boarding.
            wear |= {t.key: t.most for t in tracks if "warp" in t.key}
        fate = "destroyed" if depot.wrecked(found.design, wear) else random.choices(FATES, (3, 1, deadliness))[0]
        others = [faction for faction in encounter.factions if faction != found.faction]
        prize = others and fate == "survived" and not found.aboard and random.random() < 0.1
        ships[name] = ShipResult(fate, wear, random.randint(0, 1), random.choice(others) if prize else None)
    return orders.Result(random.choice((None, *campaign.winners(encounter.id))), ships)


def random_order(campaign, faction, random):
    """Often illegal: it may name anything in the campaign, whoever's it is."""
    state = campaign.state

    def any_of(things):
        own = [key for key, each in things.items() if getattr(each, "faction", faction) == faction]
        return random.choice(own if own and random.random() < 0.9 else [*things, "nothing"])

    one, fleet, system = any_of(state.ships), any_of(state.fleets), any_of(campaign.charter.systems)
    design, home = any_of(campaign.charter.designs), campaign.charter.homes.get(faction, "")
    return random.choice(
        (
            *(kind(one) for kind in (orders.Repair, orders.CancelRepair, orders.Rearm, orders.Recruit, orders.Hire)),
            *[orders.Move(fleet, system), orders.Buy(design, home)] * 3,
            orders.Buy(design, system),
            orders.BuyCraft(design, one),
            orders.CancelBuild(any_of(state.builds)),
            orders.Form((one, any_of(state.ships)), to=system),
            orders.Form((one,)),
            orders.Transfer((one,), fleet),
            orders.Merge(any_of(state.fleets), fleet),
            orders.Rename(one, "Épée <b>&"),
            orders.Scrap(one) if random.random() < 0.2 else orders.ReopenOrders(),
        )
    )
