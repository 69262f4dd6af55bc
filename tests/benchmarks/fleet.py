"""The referee's time for a turn with 100 units, all engaged, against a turn with 10."""

from collections import Counter
from dataclasses import replace
from statistics import mean, median
from time import process_time

from desktop.battle.battle import Battle
from desktop.exchange.journal import Entry
from desktop.rules.impulse import activity_events, events, orders
from desktop.rules.impulse.gunnery import full_volley
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.seekers import launch_refusal
from desktop.rules.impulse.world import Manoeuvre, Shot
from desktop.scenario.maps import Map
from tests.desktop.rules.impulse.fleet import CRUISER, mounts
from tests.support import arena, form, unit

ROUNDS = 7
GUNS = mounts(A="disruptor FA", B="disruptor FA", P="phaser-1 FH", Q="phaser-1 FH", R="phaser-1 360")
# Thin shields, so that the damage chart has work to do.
ESCORT = replace(CRUISER, id="escort", weapons=GUNS, shields=(8,) * 6)
RAIDER = replace(ESCORT, id="launcher", weapons=GUNS + mounts(M="missile-20 360"))
FORM = form(life_support=1, fire_control=1, shields=2, movement=12, tube_A=2, tube_B=2, ecm=1)
FIRING_RANGE = 4


def fleets(units):
    """Two lines abreast, 16 hexes apart, that fly through each other. Two units in five carry missiles."""

    def line(side, row, facing):
        designs = (ESCORT.id, RAIDER.id, ESCORT.id, RAIDER.id, ESCORT.id)
        return [unit(f"{side}{n}", designs[n % 5], f"{10 + n}{row}", facing, 12) for n in range(units // 2)]

    return arena(line("b", 38, "A"), line("g", 22, "D"), designs=(ESCORT, RAIDER), hex_map=Map(columns=70, rows=60))


def opposite(world, ship):
    return world.ships[{"b": "g", "g": "b"}[ship.id[0]] + ship.id[1:]]


def choose(book, world, decision):
    """Each unit flies straight at the one opposite, launches when it can and fires at close range."""
    if isinstance(decision, orders.EnergyDecision):
        return orders.Allocate(decision.units[0], FORM)
    if isinstance(decision, orders.MoveDecision):
        return orders.Move(decision.unit, Manoeuvre.AHEAD)
    pairs = [(ship, opposite(world, ship)) for ship in world.active(decision.side)]
    pairs = [(ship, enemy) for ship, enemy in pairs if enemy.active]
    halted = isinstance(decision, orders.HaltDecision)
    if halted and not decision.fire_step:
        return orders.Advance()
    if not isinstance(decision, orders.FireDecision):
        for ship, enemy in pairs:
            if not launch_refusal(book, world, ship, Shot(ship.id, "M", enemy.id), world.now):
                return orders.Launch(ship.id, "M", enemy.id)
        if not halted:
            return orders.Proceed()
    near = ((ship, enemy) for ship, enemy in pairs if book.range(ship.place, enemy.place) <= FIRING_RANGE)
    shots = tuple(aimed.shot for ship, enemy in near for aimed in full_volley(book, world, ship, enemy))
    return orders.Advance() if halted and not shots else orders.Fire(shots)


def script(units, seated):
    """The battle before its first order, and every order of the first turn."""
    setup = fleets(units)
    battle = Battle.start(setup, seed=1)
    if seated:
        battle.apply(battle.rules.seating_order(), "Blue")
    start, given = battle.state, []
    while battle.time.turn == 1 and (decision := battle.pending()):
        given.append(choose(Rulebook.of(setup), battle.view(decision.side).world, decision))
        battle.apply(given[-1])
    return setup, start, given, Counter(map(type, battle.events))


def times(setup, start, given):
    """CPU seconds to referee the orders, and then to make their journal entries."""
    battle, played = Battle(setup, start), []
    began = process_time()
    for order in given:
        decision = battle.pending()
        battle.view(decision.side)
        battle.apply(order)
    refereeing = process_time() - began
    battle = Battle(setup, start)
    for order in given:
        played.append((battle.state, battle.pending().side, order, ruling := battle.rule_on(order)))
        battle.accept(ruling)
    began = process_time()
    for each in played:
        Entry.of(*each)
    return refereeing, process_time() - began


def mean_times(played, repeats):
    return [mean(part) for part in zip(*(times(*played) for _ in range(repeats)), strict=True)]


def main():
    for seated in (False, True):
        print("One side seated at the table" if seated else "Sides that never halt")
        scripts = {units: script(units, seated) for units in (10, 100)}
        # The small battle is played ten times a round, so that the machine's drift falls on both alike.
        rounds = [{n: mean_times(played[:3], 100 // n) for n, played in scripts.items()} for _ in range(ROUNDS)]
        usual = {units: [median(each[units][part] for each in rounds) for part in (0, 1)] for units in scripts}
        for units, (_, _, given, count) in scripts.items():
            print(
                f"{units:4} units: referee {1000 * usual[units][0]:5.0f} ms, storing {1000 * usual[units][1]:5.0f} ms;"
                f" {len(given)} orders, {count[events.Moved]} moves, {count[events.Fired]} shots,"
                f" {count[activity_events.SeekerStruck]} missile hits, {count[events.BoxHit]} boxes lost"
            )
        referee, storing = (median(each[100][part] / each[10][part] for each in rounds) for part in (0, 1))
        print(f"  referee {referee:.1f}x (target 15x), storing {storing:.1f}x")


if __name__ == "__main__":
    main()
