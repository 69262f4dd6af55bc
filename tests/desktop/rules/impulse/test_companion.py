"""The companion's rules. Expected figures are worked out by hand from the charts."""

import json
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, OverrideDice, RollDecision
from desktop.errors import Refusal
from desktop.exchange.journal import Entry, Journal, state_from_json, state_to_json
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.companion.chart import chart
from desktop.rules.impulse.companion.dictation import read_strikes
from desktop.rules.impulse.companion.forces import PAPER_FORMS, Muster, Recruit
from desktop.rules.impulse.companion.narration import called_out
from desktop.rules.impulse.companion.records import (
    BringIn,
    Call,
    CallNewSpeed,
    CallSpeeds,
    DeclareResult,
    EntryDecision,
    KeepOnPaper,
    SpeedsDecision,
    SpendWeapons,
    Strike,
    TakeOut,
    TakeVolleys,
)
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Status
from ship_sheets.design import Mount
from ship_sheets.systems import System
from tests.support import DESIGNS, HARROW, MERIDIAN, SCENARIOS, TABLES, form, lost, stock

KESTREL = Recruit.of("Blue", DESIGNS[MERIDIAN], "Kestrel", 10, "armed")
TALON = Recruit.of("Gold", DESIGNS[HARROW], "Talon", 10)
VIPER = Recruit.of("Gold", DESIGNS["viper"], "Viper", 8)
RUNNING = {"life_support": 1, "fire_control": 1, "shields": 2}


class Desk:
    def __init__(self, *recruits, **choices):
        self.battle = Battle.start(Muster(recruits, **choices).setup(TABLES["impulse"]), seed=3)

    def __getitem__(self, unit):
        return self.battle.state.world.ships[unit]

    def give(self, order, *dice, side=None):
        """The words that are called out."""
        if dice:
            self.battle.apply(OverrideDice(dice))
        self.events = self.battle.apply(order, side)
        return [line.text for line in called_out(self.battle.setup, self.events)]

    def strike(self, *strike, dice=()):
        return self.give(TakeVolleys((Strike(*strike),)), *dice)

    def moves(self, side=None):
        rows = chart(Rulebook.of(self.battle.setup), self.battle.view(side).world, self.battle.events)
        return {row.ship.id: sorted(row.moves) for row in rows}


def on_paper(*recruits, speeds=None, options=(), **choices):
    desk = Desk(*recruits, options=(PAPER_FORMS, *options), **choices)
    units = desk.battle.pending().units
    desk.give(CallSpeeds(tuple(Call(unit, (speeds or {}).get(unit, 0)) for unit in units)))
    return desk


def filed(**lines):
    """Kestrel alone on impulse 1."""
    desk = Desk(KESTREL)
    desk.give(orders.Allocate("kestrel", form(**RUNNING, **lines)))
    desk.give(orders.Advance("next impulse"))
    return desk


def test_the_chart_stops_on_each_move_and_calls_the_slower_first():
    desk = on_paper(KESTREL, TALON, speeds={"kestrel": 5, "talon": 3})
    assert desk.moves() == {"talon": [11, 22, 32], "kestrel": [7, 13, 20, 26, 32]}
    stops = []
    for _ in range(7):
        words = desk.give(orders.Advance())
        stops.append(desk.battle.time.impulse)
    assert stops == [7, 11, 13, 20, 22, 26, 32]
    assert words == ["Move Talon, then Kestrel"]
    desk.give(orders.Advance())
    assert desk.battle.time == (2, 0)
    assert isinstance(desk.battle.pending(), SpeedsDecision)


def test_a_planned_change_of_speed_is_secret_until_it_is_made():
    desk = Desk(KESTREL, TALON)
    plan = form(**RUNNING, movement=15, start_speed=8, change_1_impulse=10, change_1_speed=18)
    desk.give(orders.Allocate("kestrel", plan))
    desk.give(KeepOnPaper(("talon",)))
    assert desk.battle.view("Gold").world.ships["kestrel"].secrets.form is None
    desk.give(CallSpeeds((Call("talon", 0),)))
    assert (len(desk.moves("Blue")["kestrel"]), len(desk.moves()["kestrel"])) == (15, 8)
    words = [desk.give(orders.Advance()) for _ in range(3)]
    assert desk.battle.time.impulse == 10
    assert words[-1] == ["Kestrel is now at speed 18"]
    assert desk.moves() == desk.moves("Blue")


def test_a_paper_ship_changes_speed_when_its_player_says_so():
    desk = on_paper(KESTREL, speeds={"kestrel": 8})
    for _ in range(9):
        desk.give(orders.Advance("next impulse"))
    desk.give(CallNewSpeed("kestrel", 18))
    planned = desk.moves("Blue")["kestrel"]
    desk.give(orders.Advance("turn end"))
    assert len(planned) == 15
    assert [event.time.impulse for event in desk.battle.events if hasattr(event, "units")] == planned


def test_an_emergency_stop_shows_on_the_chart():
    desk = filed(movement=16)
    for _ in range(14):
        desk.give(orders.Advance("next impulse"))
    desk.give(orders.EmergencyStop("kestrel", 1))
    assert desk.moves("Blue")["kestrel"] == list(range(2, 17, 2))
    desk.give(orders.Advance("next impulse"))
    desk.give(orders.Advance("next impulse"))
    assert (desk["kestrel"].speed, desk["kestrel"].secrets.specific[0]) == (0, 4)


def test_a_volley_goes_through_reinforcement_batteries_shield_and_chart():
    desk = filed(general=4, shield_2=3, reserve_shields=1)
    words = desk.strike("kestrel", 35, 2, dice=(3, 3, 3, 3, 4, 4))
    assert words == [
        "Kestrel takes 35 on shield 2: 8 reinforcement, 24 shield, 3 internal",
        "Lost: 2 forward hull, 1 aft hull",
    ]
    assert desk["kestrel"].sheet.damage == lost(shields=(0, 24, 0, 0, 0, 0), forward_hull=2, aft_hull=1)
    assert desk["kestrel"].secrets.batteries == 0


@pytest.mark.parametrize(
    ("shield", "phasers"), [(1, "1234567"), (2, "1235789"), (3, "35789"), (4, "4589"), (5, "34689"), (6, "1234689")]
)
def test_a_phaser_hit_takes_one_that_fires_through_the_shield_struck(shield, phasers):
    desk = on_paper(KESTREL)
    desk.give(orders.PickOwnDamage(True))
    desk.strike("kestrel", 1, shield, True, dice=(2, 2))
    assert "".join(sorted(desk.battle.pending().options)) == phasers
    with pytest.raises(IllegalOrder, match="Finish the dice and boxes"):
        desk.give(orders.OverrideDamage("kestrel", lost(lab=1)))


def test_the_scales_multiply_damage_or_count_it_off():
    mixed = on_paper(VIPER, scale="mixed")
    assert mixed.strike("viper", 1)[0] == "Viper takes 1 × 7: 7 internal"
    assert sum(isinstance(event, events.BoxHit) for event in mixed.events) == 7
    small = on_paper(VIPER, scale="small")
    small.strike("viper", 2)
    assert small["viper"].sheet.left(System.HULL) == 1
    assert small.strike("viper", 1, None, True)[-1] == "Viper is destroyed"
    assert isinstance(small.battle.pending(), EntryDecision)


def test_an_explosion_is_called_out_and_left_to_the_players():
    desk = on_paper(replace(KESTREL, design=replace(KESTREL.design, explosion=18)), TALON)
    words = desk.strike("kestrel", 300, 1)
    assert words[-2:] == ["Kestrel is destroyed", "Kestrel explodes: 18 damage to all in its hex and the six around"]
    assert desk["talon"].sheet.damage == lost()
    desk.give(DeclareResult("Gold"))
    assert desk.battle.outcome.headline == "Astounding victory for Gold"


def test_the_end_of_the_turn_mends_shields_and_carries_charges_over():
    desk = filed(damage_control=4, tube_A=1)
    desk.strike("kestrel", 5, 3)
    desk.give(SpendWeapons("kestrel", ("1", "8")))
    assert desk.give(orders.Advance("turn end")) == ["Kestrel mends 2 of shield 3"]
    assert desk["kestrel"].secrets.capacitor == 8 - Fraction(3, 2)
    assert list(desk["kestrel"].secrets.tubes) == ["A"]


def test_shots_are_rolled_at_the_range_given_and_land_nowhere():
    desk = filed(tube_A=5, tube_B=1)
    # The published example: a phaser-1 at range 3 that rolls 4 against 9 ECM does 2.
    assert desk.give(SpendWeapons("kestrel", ("4",), range=3, ecm=9), 4) == ["Kestrel scores 2 damage"]
    words = desk.give(SpendWeapons("kestrel", ("A", "8"), range=1), 6, 6)
    assert words == ["Kestrel scores 19 damage, with 4 feedback on its own facing shield"]
    assert (desk["kestrel"].sheet.damage, desk["kestrel"].secrets.capacitor) == (lost(), Fraction(13, 2))
    for order, why in (
        (SpendWeapons("kestrel", ("4",)), "Phaser-1 #4: It has fired this turn"),
        (SpendWeapons("kestrel", ("1", "1")), "fired this turn"),
        (SpendWeapons("kestrel", ("1", "C")), "Photon C: It is not armed"),
        (SpendWeapons("kestrel", ("B",), range=1), "no standard shot at range 1"),
        (SpendWeapons("kestrel", ("B",), "overload"), "not armed for overload"),
    ):
        with pytest.raises(IllegalOrder, match=why):
            desk.give(order)


def test_a_paper_ship_is_trusted_for_its_charges_but_not_its_delays_or_rounds():
    rack = next(name for name, weapon in Rulebook.of(stock("cruiser-duel")).weapons.items() if weapon.missile)
    armed = replace(TALON.design, weapons=(*TALON.design.weapons, Mount("R", rack, "360", rounds=1)))
    desk = on_paper(replace(TALON, design=armed), KESTREL)
    desk.give(orders.Advance())
    words = desk.give(SpendWeapons("talon", ("A", "R"), "overload", 2, "kestrel"), 5)
    assert words[-1] == "Talon scores 8 damage on Kestrel"
    desk.give(orders.Advance())
    desk.give(CallSpeeds((Call("talon", 0), Call("kestrel", 0))))
    desk.give(orders.Advance("next impulse"))
    for mount, why in (("A", "ready on 2.8"), ("R", "It is empty")):
        with pytest.raises(IllegalOrder, match=why):
            desk.give(SpendWeapons("talon", (mount,)))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (TakeVolleys((Strike("kestrel", 5, 1), Strike("kestrel", 23))), "Which shield of Kestrel"),
        (TakeVolleys((Strike("kestrel", 23, 7),)), "no shield 7"),
        (TakeVolleys((Strike("kestrel", 0, 1),)), "1 to 999"),
        (SpendWeapons("kestrel", ("1",)), "during the impulses"),
        (BringIn(Call("kestrel", 3)), "it is in play"),
        (TakeOut("kestrel", Status.DOCKED), "destroyed or disengaged"),
        (DeclareResult("Red"), "no side “Red”"),
        (Concede(), "under way"),
    ],
)
def test_a_bad_entry_says_why_and_changes_nothing(order, why):
    desk = on_paper(KESTREL)
    before = desk.battle.state
    with pytest.raises(IllegalOrder, match=why):
        desk.give(order)
    assert desk.battle.state is before


def test_a_muster_needs_ships_with_names_of_their_own():
    for recruits, why in (((), "at least one"), ((KESTREL, Recruit.of("Gold", TALON.design, " KESTREL")), "Two ships")):
        with pytest.raises(Refusal, match=why):
            Desk(*recruits)


NAMES = {"k": "RSS Kestrel", "r1": "Raider 1", "r2": "Raider 2", "e": "Épée, the <b>&", "d": "D-7", "j": "大和"}


@pytest.mark.parametrize(
    ("text", "strikes"),
    [
        *(
            (text, [("j", 23, 2, False)])
            for text in (
                "23 damage on shield 2",
                "23 on 2",
                "23 #2",
                "23#2",
                " 23 DMG, Shield #2. ",
                "23s2",
                "\uff12\uff13 on \uff12",
                "23 points of damage to the #2 shield",
                "shield 2 takes 23",
                "#2: 23",
                "damage 23 shield no. 2",
                "大和 23 on 2",
            )
        ),
        *(
            (text, [("k", 23, 2, False)])
            for text in (
                "Kestrel 23 damage shield 2",
                "rss kestrel takes 23 on 2",
                "23 on 2 to Kestrel",
                "23 to Kestrel's shield 2",
                "Kestrel: shield 2 23",
            )
        ),
        ("23 internals", [("j", 23, None, True)]),
        ("23 internal damage through 4", [("j", 23, 4, True)]),
        ("raider 2 5", [("r2", 5, None, False)]),
        ("5 on Raider 1", [("r1", 5, None, False)]),
        ("epee 3 on 1; d-7 4 on 2", [("e", 3, 1, False), ("d", 4, 2, False)]),
        ("1 on 2,Kestrel 3 on 4 and 5 int", [("j", 1, 2, False), ("k", 3, 4, False), ("k", 5, None, True)]),
        ("shield 1: 5, shield 2: 7", [("j", 5, 1, False), ("j", 7, 2, False)]),
    ],
)
def test_damage_is_read_as_players_say_it(text, strikes):
    assert list(read_strikes(text, NAMES, "j")) == strikes


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "Type it like"),
        ("23 2", "“23 2” cannot be read"),
        ("23 on", "cannot be read"),
        ("shield 2", "cannot be read"),
        ("23 on 2 3", "cannot be read"),
        ("23 on 2 on 3", "cannot be read"),
        ("2d6 on 1", "cannot be read"),
        ("Raider 2 on 1", "“Raider 2 on 1” cannot be read"),
        ("5 on raider", "could be Raider 1 or Raider 2"),
        ("Kestral 23 on 2", "“kestral” is no ship"),
        ("Kestrel 5 on Raider 1", "one ship"),
        ("2.5 on 1", "whole numbers"),
        ("Kestrel -5 on 1", "whole numbers"),
        ("@1 5 on 1", "cannot be read"),
        ("9" * 5000, "over 400"),
    ],
)
def test_what_cannot_be_read_is_never_guessed(text, why):
    with pytest.raises(Refusal, match=why):
        read_strikes(text, NAMES, "j")


@pytest.mark.parametrize("scenario", [name for name, each in SCENARIOS.items() if each.rules == "impulse"])
def test_every_scenario_gives_its_forces(scenario):
    setup = stock(scenario)
    ships = Battle.start(Muster.of(setup).setup(setup.tables), seed=1).state.world.ships
    assert {unit.id: unit.name for _, unit in setup.scenario.placements()}.items() <= {
        ship.id: ship.name for ship in ships.values()
    }.items()


def through_text(value):
    return json.loads(json.dumps(value))


def anything(battle, decision, random):
    """An order that may or may not be legal."""
    ship = random.choice(list(battle.state.world.ships.values()))
    target = random.choice([None, *battle.state.world.ships])
    mounts = tuple(mount.id for mount in random.sample(ship.mounts, min(2, len(ship.mounts))))
    mode = random.choice((None, None, "overload", "low power"))
    return ship.side, random.choice(
        (
            *[SpendWeapons(ship.id, mounts, mode, random.randint(0, 6), target)] * 4,
            CallNewSpeed(ship.id, random.randint(0, 12)),
            orders.EmergencyStop(ship.id),
            orders.SetErratic(ship.id, random.random() < 0.5),
            orders.UseReserve(ship.id, "ecm", Fraction(1)),
            orders.OverrideDamage(ship.id, replace(ship.sheet.damage, weapons=())),
        )
    )


@pytest.mark.parametrize(("scale", "by_hand"), [("large", False), ("small", True), ("mixed", False), ("large", True)])
def test_random_play_with_save_and_load_at_each_step(scale, by_hand):
    random = Random(f"{scale} {by_hand}")
    carrier = replace(KESTREL, design=replace(KESTREL.design, shuttles=1, explosion=12))
    setup = Muster((carrier, TALON, VIPER), scale=scale, options=("random damage",)).setup(TABLES["impulse"])
    battle = Battle.start(setup, seed=5, own_dice=by_hand)
    battle.apply(orders.PickOwnDamage(by_hand), "Gold")
    journal = Journal(setup, [Entry.opening(battle)])
    while len(journal.entries) < 160:
        decision, before = battle.pending(), battle.state
        if isinstance(decision, RollDecision):
            order = EnterDice(tuple(random.randint(1, 6) for _ in range(decision.count)))
        else:
            order = battle.rules.sample(battle.view(decision.side), decision, random)
        side = decision.side
        try:
            battle.rule_on(*(tried := anything(battle, decision, random))[::-1])
            side, order = tried
        except IllegalOrder as refusal:
            assert str(refusal)
        ruling = battle.rule_on(order, side)
        loaded = Battle(setup, state_from_json(setup, through_text(state_to_json(before))))
        assert loaded.pending() == decision
        assert loaded.rule_on(order, side) == ruling
        battle.accept(ruling)
        journal.entries.append(Entry.from_json(through_text(Entry.of(before, side, order, ruling).to_json()), "entry"))
        assert (journal.entries[-1].order, journal.entries[-1].events) == (order, ruling.events)
        assert list(battle.rules.broken_invariants(setup, battle.state.world)) == []
        assert all(battle.describe(event).text for event in ruling.events)
        assert all(line.text for line in called_out(setup, ruling.events))
    assert journal.battle_after().state == battle.state
    assert battle.time.turn > 2


def test_a_missile_needs_lock_on_as_in_a_battle():
    armed = replace(TALON.design, weapons=(Mount("R", "missile-20", "360"),))
    desk = on_paper(replace(TALON, design=armed), KESTREL)
    desk.give(orders.Advance())
    state = desk.battle.state
    ships = {**state.world.ships, "talon": replace(state.world.ships["talon"], lock_on=False)}
    desk.battle.state = replace(state, world=replace(state.world, ships=ships))
    with pytest.raises(IllegalOrder, match="need lock-on"):
        desk.give(SpendWeapons("talon", ("R",)))
