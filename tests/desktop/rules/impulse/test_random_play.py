"""Random play that brings out every order, decision and step, under each scale and option.

`python -m tests.desktop.rules.impulse.test_random_play FIRST LAST` plays many more seeds than the suite does.
"""

import sys
from dataclasses import replace
from random import Random

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, RollDecision, UseOwnDice
from desktop.errors import Refusal
from desktop.exchange.journal import Entry, Journal, state_to_json
from desktop.rules.impulse import orders
from desktop.rules.impulse.gunnery import full_volley
from desktop.rules.impulse.reserve import reserve_lines
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import NO_SECRETS, Breaks, Manoeuvre, PlannedHet
from desktop.scenario.maps import Celestial, Map
from desktop.space.altitude import Place
from ship_sheets.sheet import Damage
from tests.desktop.battle.test_conformance import through_text
from tests.desktop.rules.impulse.fleet import ARSENAL, CARRIER, FIGHTER, SCOUT, boxes, forces, mounts
from tests.desktop.rules.impulse.painting import area
from tests.support import spot, unit

# Frail, so that ships blow up and bays are hit within a few impulses.
FRAIL = {"shields": (3,) * 6, "explosion": 12, "breakdown": 3}
SMALL = boxes(bridge=1, battery=4, impulse=2, left_warp=12, right_warp=12)
DESIGNS = (
    replace(CARRIER, boxes=SMALL | boxes(shuttle_bay=4), hts_shuttles=0, bays=2, **FRAIL),
    replace(ARSENAL, weapons=ARSENAL.weapons + mounts(T="photon FA"), **FRAIL),
    replace(SCOUT, boxes=SMALL | boxes(special_sensor=2), **FRAIL),
    replace(FIGHTER, boxes=FIGHTER.boxes | boxes(hull=4, crew=3)),
)
VARIANTS = {
    "large": ("large", ("random damage", "altitude", "slanted moves")),
    "small": ("small", ("crippled fighters", "fire under turbos")),
    "mixed": ("mixed", ("altitude", "round range up")),
    "preplotted": ("large", ("preplotted movement",)),
    "preplotted counters": ("small", ("preplotted movement", "altitude")),
}


def brawl(variant):
    """Three sides at close quarters, among terrain."""
    scale, options = VARIANTS[variant]
    wing = [unit(name, design, "1212", aboard="carrier") for name, design in (("f", "fighter"), ("g", "bomber"))]
    blue = [unit("carrier", "carrier", "1212", "B", 4), *wing, unit("scout", "scout", "1113", "B", 4)]
    gold = [unit("arsenal", "arsenal", "1610", "E", 4, readiness="armed"), unit("bomber", "bomber", "1511", "E", 4)]
    red = [
        unit("hulk", "hulk", "1412"),
        unit("boat", "boat", "1414", speed=4),
        unit("late", "fighter", "1308", arrives=2),
    ]
    areas = area("asteroids", "1713-1815"), area("nebula", "0908-1110")
    hex_map = Map(columns=26, rows=24, areas=areas, bodies=(Celestial("moon", "moon", spot("1216")),))
    return forces(blue, gold, red, designs=DESIGNS, hex_map=hex_map, turn_limit=4, scale=scale, options=options)


def sampled(battle, decision, random):
    """The rules' own random order, which must be legal, with more fire and some hard turns in plots."""
    if isinstance(decision, RollDecision):
        return EnterDice(tuple(random.randint(1, decision.sides) for _ in range(decision.count)))
    view, book = battle.view(decision.side), Rulebook.of(battle.setup)
    order = battle.rules.sample(view, decision, random)
    if isinstance(decision, orders.FireDecision) and random.random() < 0.2:
        ship = random.choice(view.world.command(decision.side, decision.delegated))
        target = random.choice(view.world.targets(book.scenario, decision.side))
        return orders.Fire(tuple(aimed.shot for aimed in full_volley(book, view.world, ship, target)))
    if isinstance(order, orders.Allocate) and book.preplotted and random.random() < 0.5:
        turning = replace(order, course=(), hard_turns=(PlannedHet(random.randrange(6), view.world.now + 9),))
        return turning if ruling_on(battle, turning, decision.side) else order
    return order


def whim(battle, random):
    """A standing order from any side at any moment, which may well be illegal."""
    world, book, on = battle.state.world, Rulebook.of(battle.setup), random.random() < 0.7
    ship, other = random.choice(list(world.ships.values())), random.choice(list(world.ships.values()))
    own = [each.id for each in world.ships.values() if each.side == ship.side]
    friend, docked = random.choice(own), tuple(craft.id for craft in world.aboard("carrier"))
    racks = [mount for mount in ship.weapons if not book.weapon(mount).direct]
    line = random.choice(reserve_lines(book, world.now, ship) or [None])
    lost = {system: random.randint(0, ship.sheet.can_lose(system)) for system in ship.design.boxes if not on}
    choices = [
        *(orders.Launch(ship.id, rack.id, "" if book.weapon(rack).mine else other.id) for rack in racks),
        orders.LaunchCraft(docked, on, as_flight=random.random() < 0.5),
        orders.Land((ship.id,), "carrier" if on else None),
        orders.Lend(ship.id, random.randint(1, 2), friend if on else None),
        orders.FormUp((ship.id,), friend if on else None),
        orders.Delegate((ship.id,), not on),
        orders.Tactical(ship.id, random.randint(-1, 1)),
        orders.SetErratic(ship.id, on),
        orders.HighEnergyTurn(ship.id, random.randrange(6) if on else None),
        orders.SetCourse(ship.id, (random.choice(list(Manoeuvre)), Manoeuvre.AHEAD)),
        *([orders.UseReserve(ship.id, line.id, random.choice(line.allowed))] if line else []),
    ]
    rarer = [
        orders.EmergencyStop(ship.id, random.randrange(7)),
        orders.OverrideDamage(ship.id, Damage(lost)),
        orders.OverridePosition(ship.id, Place(other.flight.hex, other.flight.level), random.randrange(6)),
        orders.SetBreaks(Breaks(within=3) if on else None),
        orders.PickOwnDamage(on),
        UseOwnDice(not on),
    ]
    chance = random.random()
    return Concede() if chance < 0.001 else random.choice(rarer if chance < 0.15 else choices), ship.side


def ruling_on(battle, order, side):
    try:
        return battle.rule_on(order, side)
    except IllegalOrder as refusal:
        assert str(refusal)
        return None


def seen_by(battle, state, onlooker):
    """The view, who is asked, and what if it is the onlooker."""
    after = Battle(battle.setup, state)
    asked = after.pending()
    return after.view(onlooker), asked and (asked if asked.side == onlooker else (type(asked), asked.side))


def check_secret_order(battle, order, side, ruling):
    """An order that only waits for its step, or that moves energy in secret, changes nothing for the others."""
    quiet = orders.Launch | orders.LaunchCraft | orders.Lend | orders.EmergencyStop | orders.Tactical
    if isinstance(order, quiet | orders.UseReserve | orders.SetErratic | orders.HighEnergyTurn):
        for onlooker in {None, *battle.state.world.pace} - {side}:
            if not any(event.known_to(onlooker) for event in ruling.events):
                assert seen_by(battle, ruling.state, onlooker) == seen_by(battle, battle.state, onlooker)


def check_asking(battle, decision):
    """Who is asked for what would be the same if another side had no secrets at all."""
    world = battle.state.world
    if not isinstance(decision, orders.MoveDecision | orders.BoxDecision):
        blank = {name: replace(ship, secrets=NO_SECRETS) for name, ship in world.ships.items()}
        assert Battle(battle.setup, replace(battle.state, world=replace(world, ships=blank))).pending() == decision
    view = battle.view(decision.side).world
    assert all(ship.secrets == NO_SECRETS for ship in view.ships.values() if ship.side != decision.side)


def play(variant, seed, most_orders):
    """Each state of a random battle, with the order that it gets and the ruling."""
    random, battle = Random(f"{variant} {seed}"), Battle.start(brawl(variant), seed)
    for _ in range(most_orders):
        if (decision := battle.pending()) is None:
            return
        order, side = whim(battle, random)
        if random.random() < 0.3 or not (ruling := ruling_on(battle, order, side)):
            order, side = sampled(battle, decision, random), decision.side
            ruling = battle.rule_on(order)
        yield battle, side, order, ruling
        battle.accept(ruling)


def check_play(variant, seed, most_orders):
    """Gives the kind of every order, decision, step and event that came up."""
    journal, kinds = None, set()
    for battle, side, order, ruling in play(variant, seed, most_orders):
        setup, before, decision = battle.setup, battle.state, battle.pending()
        journal = journal or Journal(setup, [Entry.opening(battle)])
        check_asking(battle, decision)
        check_secret_order(battle, order, side, ruling)
        loaded = journal.battle_after()
        assert (loaded.state, loaded.pending(), loaded.rule_on(order, side)) == (before, decision, ruling)
        entry = Entry.from_json(through_text(Entry.of(before, side, order, ruling).to_json()), "entry")
        assert (entry.order, entry.events) == (order, ruling.events)
        journal.entries.append(entry)
        assert all(battle.describe(event).text for event in ruling.events)
        kinds |= {type(each) for each in (order, decision, *ruling.state.steps, *ruling.events)}
    return kinds


def test_random_play_under_each_scale_and_option():
    kinds = {kind.__name__ for variant in VARIANTS for kind in check_play(variant, 1, 160)}
    given = "Launch LaunchCraft Land Lend FormUp Delegate Tactical EmergencyStop UseReserve Proceed EnterDice"
    logged = "SeekerLaunched MineLaid CraftLaunched CraftLanded Stopped SpeedChanged MovedAsPlotted Exploded"
    assert {*given.split(), *logged.split()} - kinds == set()


def paths(value, path=()):
    """The way to every part of a document, but not inside a design, where any change is refused."""
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield (*path, key)
        yield from paths(part, (*path, key)) if key != "design" else ()


def damaged(document, random):
    """The document with one part changed for a wrong value of a likely type."""
    by_name = {}
    for path in paths(document):
        by_name.setdefault(next(key for key in reversed(path) if isinstance(key, str)), []).append(path)
    *way, last = random.choice(random.choice(list(by_name.values())))
    holder = document
    for key in way:
        holder = holder[key]
    match old := holder[last]:
        case bool():
            holder[last] = not old
        case int():
            holder[last] = random.choice((-1, 0, 7, 99, old + 1))
        case list():
            holder[last] = random.choice(([], old[1:], old[:-1], old * 2, ["nobody"], ["f"]))
        case dict():
            holder[last] = random.choice(({}, {**old, "nobody": next(iter(old.values()), 1)}, {"Blue": 1}))
        case _:
            holder[last] = random.choice(("nobody", "f", "carrier", "Gold", "-1", "99", 3, None, "in play", "aboard"))
    return document


def check_damage(variant, seed, most_orders, every):
    """A damaged position is refused, or else can be played on. Gives how many were of each kind."""
    random, refused, played = Random(seed), 0, 0
    for number, (battle, *_) in enumerate(play(variant, seed, most_orders)):
        if number % every and len(battle.state.steps) < 9:
            continue
        document = damaged(through_text(state_to_json(battle.state)), random)
        try:
            loaded = Journal(battle.setup, [replace(Entry.opening(battle), snapshot=document)]).battle_after()
        except Refusal:
            refused += 1
            continue
        if loaded.pending() is None:
            continue
        for _ in range(25):
            if (decision := loaded.pending()) is None:
                assert loaded.outcome
                break
            assert all(loaded.describe(event).text for event in loaded.apply(sampled(loaded, decision, random)))
        played += 1
    return refused, played


def test_a_damaged_position_is_refused_or_can_be_played_on():
    assert min(check_damage("small", 2, 90, 3)) > 0


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        for variant in VARIANTS:
            print(variant, seed, len(check_play(variant, seed, 1000)), check_damage(variant, seed, 1000, 10))
