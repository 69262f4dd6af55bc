"""Legal entries drawn at random."""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.rules.impulse.companion import records
from desktop.rules.impulse.companion.forces import reserves
from desktop.rules.impulse.gunnery import armed_modes, mount_refusal
from desktop.rules.impulse.orders import Advance, EnergyDecision
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import top_speed
from desktop.rules.impulse.world import Ship, World


def random_entry(book: Rulebook, world: World, decision: Decision, random: Random) -> Order | None:
    """None where a battle's own sampling serves."""

    def call(ship: Ship) -> records.Call:
        return records.Call(ship.id, random.randint(0, top_speed(ship)), ship.has_turbos and random.random() < 0.2)

    match decision:
        case EnergyDecision() if random.random() < 0.2:
            return records.KeepOnPaper((random.choice(decision.units),))
        case records.SpeedsDecision() if random.random() < 0.3:
            return records.KeepOnPaper((random.choice(decision.units),), on=False)
        case records.SpeedsDecision():
            return records.CallSpeeds(tuple(call(world.ships[unit]) for unit in decision.units))
        case records.EntryDecision():
            entries: list[Order] = [Advance("needed"), Advance("next impulse"), Advance("turn end")]
            entries += [records.BringIn(call(ship)) for ship in reserves(world)[:1]]
            if ships := list(world.active()):
                entries += _entries_for(book, world, random.choice(ships), random)
            return random.choice(entries)
    return None


def _entries_for(book: Rulebook, world: World, ship: Ship, random: Random) -> list[Order]:
    damage = random.randint(1, 2 if ship.design.small_craft else 25)
    strike = records.Strike(ship.id, damage, random.randint(1, 6), internal=random.random() < 0.2)
    ready = [
        mount.id
        for mount in (ship.weapons if world.time.impulse else ())
        if not mount_refusal(book, world.now, ship, mount)
        and (armed_modes(book, ship, mount) or not book.weapon(mount).direct)
    ]
    shots = [records.SpendWeapons(ship.id, (mount,)) for mount in random.sample(ready, min(2, len(ready)))]
    return [records.TakeVolleys((strike,)), *shots]
