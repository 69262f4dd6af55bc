"""Legal orders drawn at random, and safe ones."""

from dataclasses import replace
from random import Random

from desktop.battle.records import Decision, Order
from desktop.rules.boarding import orders
from desktop.rules.boarding.attacks import REACH, Scene, melee_weapons
from desktop.rules.boarding.movement import work_out
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.targeting import MOST_TARGETS
from desktop.rules.boarding.world import GAITS, STANCES, Attack, Fighter, Phase, World


def safe_order(decision: Decision) -> Order:
    match decision:
        case orders.InitiativeDecision():
            return orders.ChooseRole(True)
        case orders.MoveDecision():
            return orders.Advance()
        case orders.FireDecision():
            return orders.Fire()
    return orders.Strike()


def random_order(book: Book, world: World, decision: Decision, random: Random) -> Order:
    match decision:
        case orders.MoveDecision(_, units):
            moves = []
            for unit in units:
                tries = (_move(book, world, world.units[unit], random) for _ in range(4))
                for move, worked in ((move, work_out(book, world, move)) for move in tries):
                    if not worked.refusal:
                        moves.append(move)
                        world = worked.world
                        break
            return orders.Advance(tuple(moves), not moves or random.random() < 0.9)
        case orders.FireDecision(_, units) | orders.MeleeDecision(_, units):
            scene = Scene(book, world)
            drawn = (_attack(scene, world.units[unit], random) for unit in units if random.random() < 0.9)
            attacks = tuple(attack for attack in drawn if not scene.refusal(attack))
            return orders.Strike(attacks) if world.phase is Phase.MELEE else orders.Fire(attacks)
    return orders.ChooseRole(random.random() < 0.5)


def _move(book: Book, world: World, unit: Fighter, random: Random) -> orders.Move:
    path, far = [unit.at], random.choice((2, 5, 12))
    for _ in range(random.randrange(3)):
        x, y = (round(along + random.uniform(-far, far), 2) for along in path[-1])
        path.append((x, y))
    move = orders.Move(unit.id, tuple(path[1:]), random.choice(GAITS), random.choice((None, None, None, *STANCES)))
    doors = [door.id for door in book.deck(world).doors_near(path[-1], REACH)]
    rarer = (
        replace(move, face=float(random.randrange(360))),
        replace(move, doors=tuple(doors[:1])),
        replace(move, enter=random.choice(world.vehicles).id if world.vehicles else None),
        replace(move, leave=bool(unit.riding)),
        replace(move, withdraw=random.random() < 0.1),
    )
    return random.choice((move, move, *rarer))


def _attack(scene: Scene, unit: Fighter, random: Random) -> Attack:
    target = random.choice(list(scene.targets(unit, MOST_TARGETS)))
    weapon = random.choice(melee_weapons(scene.book, unit) if scene.world.phase is Phase.MELEE else unit.guns)
    aims = list(scene.book.anatomy.aims(target.trooper.body))
    return Attack(unit.id, target.id, weapon.name, random.choice(aims) if aims and random.random() < 0.25 else None)
