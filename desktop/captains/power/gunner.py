"""When to fire, and at whom."""

from collections.abc import Callable, Iterator, Sequence

from desktop.captains.power.contacts import Contact, Plot
from desktop.captains.power.missions import nearest
from desktop.captains.power.situation import Situation
from desktop.rules.power.allocation import points_in_phase
from desktop.rules.power.gunnery import Solution, bearing_shots, solution
from desktop.rules.power.world import PHASES, Ship, Shot, World

TARGETS_WEIGHED = 5
# A shot now is sure, and a better one later is not.
_PATIENCE = 0.8
_WORTH_A_SHOT = 0.2
_EVEN_CHANCE = 5

# What a ship could hope to do with its weapons later in the turn, in victory points.
Later = Callable[[Situation], float]


def closing_shot(situation: Situation) -> float:
    """Supposing that both ships spend the rest of the turn closing, as they now face."""
    phases, ship = range(situation.world.time.impulse + 1, PHASES + 1), situation.ship
    if not phases or situation.mission.task != "fight":
        return 0.0
    quarry = situation.enemies[0]
    steps = sum(points_in_phase(each.points, phase) for each in (ship, quarry.ship) for phase in phases)
    return situation.plot.exchange(situation.me, ship.flight, situation.closed(quarry, steps))[0]


def aims(plot: Plot, world: World, ship: Ship, target: Ship) -> list[Solution]:
    shots = bearing_shots(plot.book, world, ship, [target])
    return [solution(plot.book, ship, shot.weapon, target) for shot in shots if ship.weapon_power(shot.weapon)]


def choose_shots(plot: Plot, world: World, units: Sequence[str], later: Later = closing_shot) -> Iterator[Shot]:
    """The dearest ship picks first. Each after it counts on the shields that the others will have worn down."""
    ships = sorted((world.ships[unit] for unit in units), key=lambda ship: -ship.design.points)
    hostile, worn = plot.book.enemies(world, ships[0]), dict[str, Contact]()
    for ship in (ship for ship in ships if plot.own(ship, world.now).battery.reach >= 0):
        near = nearest(plot.book, ship, hostile, TARGETS_WEIGHED)
        situation = Situation(plot, world, ship, near)
        me, hope = situation.me, max(_WORTH_A_SHOT, _PATIENCE * later(situation)) * (world.time.impulse < PHASES)
        targets = [worn.get(enemy.id) or situation.contact(enemy) for enemy in near]
        while targets:
            value, target = max(((plot.exchange(me, ship.flight, t)[0], t) for t in targets), key=lambda each: each[0])
            # Weapons that may do better later are kept, and at the end of the turn there is no later.
            if value < hope:
                break
            targets = [other for other in targets if other is not target]
            shots = [aim for aim in aims(plot, world, ship, target.ship) if me.battery.powers[aim.weapon - 1]]
            # The weakest go first, so that the heaviest finds the shield down.
            yield from (Shot(ship.id, aim.weapon, target.ship.id) for aim in sorted(shots, key=lambda aim: aim.damage))
            if shots:
                worn[target.ship.id] = _worn(target, shots, value)
            spent = {aim.weapon for aim in shots}
            me = me._replace(
                battery=plot.battery(ship, [p * (n not in spent) for n, p in enumerate(me.battery.powers, 1)])
            )
            hope = float(world.time.impulse < PHASES) * max(1.0, hope - value)


def _worn(target: Contact, shots: Sequence[Solution], value: float) -> Contact:
    wear = round(sum(aim.expected for aim in shots) / len(shots[0].shields))
    covers = tuple(
        (chance, max(0, strength - wear * (n in shots[0].shields)))
        for n, (chance, strength) in enumerate(target.covers, 1)
    )
    return target._replace(covers=covers, toughness=max(0.0, target.toughness - value / target.worth))


def plain_shots(plot: Plot, world: World, units: Sequence[str]) -> Iterator[Shot]:
    """Each weapon at the nearest enemy that it has an even chance of hitting, or any chance in the last phase."""
    hostile = plot.book.enemies(world, world.ships[units[0]])
    least = _EVEN_CHANCE if world.time.impulse < PHASES else 1
    for ship in (world.ships[unit] for unit in units):
        chosen: dict[int, str] = {}
        for target in nearest(plot.book, ship, hostile, TARGETS_WEIGHED):
            for aim in (aim for aim in aims(plot, world, ship, target) if aim.needed >= least):
                chosen.setdefault(aim.weapon, target.id)
        yield from (Shot(ship.id, weapon, target) for weapon, target in chosen.items())
