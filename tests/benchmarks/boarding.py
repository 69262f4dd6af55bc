"""A turn with ten times the characters, all of them moving and firing, and some in melee."""

from dataclasses import replace
from time import process_time

from desktop.battle.battle import Battle
from desktop.captains.levels import Captain
from desktop.rules.boarding import events, orders, preview
from desktop.rules.boarding.rulebook import Book
from desktop.scenario.deck_things import Cover, Door
from desktop.scenario.maps import Spot
from tests.desktop.rules.boarding.squads import action, at, wall
from tests.support import DESIGNS

ROUNDS, DEPTH = 7, 12
# So that few fall, and both battles stay nearly as full as they start.
TOUGH = replace(DESIGNS["marine"], damage_factor=200)


def compartments(count, shift):
    """Each has five a side, cover, and a door to the next. `shift` makes every line of sight a new one."""
    blue, gold, walls, doors, cover = [], [], [], [], []
    for room in range(count):
        top = room * DEPTH
        blue += [at(f"b{room}.{n}", 5 + shift, top + 2 + 2 * n, TOUGH) for n in range(5)]
        gold += [at(f"g{room}.{n}", (21 if n else 8) + shift, top + 2 + 2 * n, TOUGH) for n in range(5)]
        walls.append(wall(0, top + DEPTH, 26, top + DEPTH))
        doors.append(Door(f"door {room}", Spot(13, top + DEPTH)))
        cover += [Cover(f"crate {room} {x}", Spot(x, top + 7), width=0.6, length=3) for x in (8, 18.5)]
    things = {"walls": tuple(walls), "doors": tuple(doors), "cover": tuple(cover)}
    return action(blue, gold, columns=26, rows=count * DEPTH + 1, **things)


def everyone_acts(view, decision):
    match decision:
        case orders.MoveDecision(side, units):
            step, starts = 1 if side == "Blue" else -1, {unit: view.world.units[unit].at for unit in units}
            return orders.Advance(tuple(orders.Move(unit, ((x + step, y),)) for unit, (x, y) in starts.items()))
        case orders.FireDecision(_, units):
            return orders.Fire(preview.volley(Book.of(view.setup), view.world, units))
        case orders.MeleeDecision():
            return orders.Strike()
    return orders.ChooseRole(True)


def turn(count, number, choose):
    """The seconds of one turn, with the choosing of its orders, and how many attacked in it."""
    battle = Battle.start(compartments(count, number / 100), number)
    start = process_time()
    while battle.time.turn == 1 and (decision := battle.pending()):
        battle.apply(choose(battle.view(decision.side), decision))
    attackers = {event.attack.unit for event in battle.events if isinstance(event, events.Attacked)}
    return process_time() - start, len(attackers)


def main():
    players = {"Squad orders": everyone_acts, "Captains": Captain().choose, "Admirals": Captain("admiral").choose}
    for n, (name, choose) in enumerate(players.items()):
        turn(10, 99, choose)
        rounds = [[turn(count, n * ROUNDS + number, choose) for count in (1, 10)] for number in range(ROUNDS)]
        (few, of_few), (many, of_many) = (map(sum, zip(*size, strict=True)) for size in zip(*rounds, strict=True))
        print(
            f"{name}: 10 characters {few / ROUNDS * 1000:.1f} ms ({of_few / ROUNDS:.0f} attack), "
            f"100 characters {many / ROUNDS * 1000:.0f} ms ({of_many / ROUNDS:.0f} attack): {many / few:.1f}x"
        )


if __name__ == "__main__":
    main()
