"""The line that goes with a hint: the order in the players' words, and why, from the position's figures."""

from collections import Counter

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.impulse.estimates import is_spent, leak, points_to_kill, quarry, ready_soon, wave_at
from desktop.captains.impulse.form_reasons import form_reason
from desktop.captains.impulse.move_reasons import why_facing, why_step
from desktop.captains.impulse.wording import shield_words
from desktop.phrases import counted, listed
from desktop.rules.impulse import orders
from desktop.rules.impulse.damage import box_label
from desktop.rules.impulse.geometry import shields_struck
from desktop.rules.impulse.gunnery import aim, armed_modes, full_volley
from desktop.rules.impulse.reserve import with_reserve
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import solution
from desktop.rules.impulse.world import Manoeuvre, Seeker, Ship, Shot, World
from desktop.space.hexes import FACINGS
from ship_sheets.energy import write_energy

_STEP_WORDS = {
    Manoeuvre.AHEAD: "Fly straight on",
    Manoeuvre.SLANT_UP: "Fly ahead and up",
    Manoeuvre.SLANT_DOWN: "Fly ahead and down",
}


def reason(view: View[World], decision: Decision, order: Order) -> str:
    book, world = Rulebook.of(view.setup), view.world
    ship = world.ships.get(getattr(order, "unit", "") or getattr(decision, "unit", ""))
    match order:
        case orders.Fire(shots) if shots:
            return _fire(book, world, shots)
        case orders.Fire():
            return f"Hold fire: {_why_hold(book, world, decision)}."
        case orders.Advance():
            after_moves = isinstance(decision, orders.HaltDecision) and decision.fire_step
            return f"Advance: {_why_hold(book, world, decision) if after_moves else 'fire comes after movement'}."
        case orders.Proceed():
            return "Proceed: nothing is worth launching, laying or lending on this impulse."
        case orders.LaunchCraft(units):
            craft = world.ships[units[0]]
            carrier = world.ships[craft.aboard or craft.id]
            which = counted(len(units), craft.design.kind) if units[1:] else craft.name
            return f"Launch {which}: {_nearest_enemy(book, world, carrier)}, near enough for their guns to count."
        case orders.Land(units, str(home)):
            craft = world.ships[units[0]]
            state = "its racks are empty, and there is time to rearm" if is_spent(book, craft) else "it is crippled"
            return f"Land {craft.name} on {world.ships[home].name}: {state}."
    if ship is None:
        raise TypeError(f"a captain gives no {type(order).__name__}")
    line = _for_unit(book, world, ship, order)
    several = sum(not other.tender or other.active for other in world.ships.values() if other.side == ship.side) > 1
    return f"{ship.name}, {line[0].lower()}{line[1:]}." if several else f"{line}."


def _for_unit(book: Rulebook, world: World, ship: Ship, order: Order) -> str:
    match order:
        case orders.Allocate():
            return form_reason(book, world, ship, order.form)
        case orders.Move(_, step):
            return f"{_STEP_WORDS.get(step, step.capitalize())}: {why_step(book, world, ship, step)}"
        case orders.HighEnergyTurn(_, int(facing)):
            return f"Make a high energy turn to face {FACINGS[facing]}: {why_facing(book, world, ship, facing)}"
        case orders.Tactical(_, turn):
            why = why_facing(book, world, ship, (ship.flight.facing + turn) % 6)
            return f"Turn {'left' if turn < 0 else 'right'} in place: {why}"
        case orders.SetErratic(_, True):
            return "Start erratic manoeuvres: you have no shot to spoil, and they give you 4 ECM"
        case orders.SetErratic():
            return "Stop erratic manoeuvres: their 4 ECM would spoil your own aim"
        case orders.EmergencyStop(_, 0):
            return f"Decelerate: at speed {ship.speed} you cannot turn clear of a crash"
        case orders.EmergencyStop(_, shield):
            wave = counted(len(wave_at(book, world, ship)), "missile")
            harm = leak(book, world, ship)
            return f"Decelerate, and reinforce {shield_words(ship, shield)}: {wave} will land about {harm} on it"
        case orders.UseReserve():
            return _reserve(book, world, ship, order)
        case orders.Launch(_, _, ""):
            return f"Lay a mine: {_nearest_enemy(book, world, ship)}, and you are being followed"
        case orders.Launch(_, mount, target):
            enemy = world.ships[target]
            flying = len(wave_at(book, world, enemy))
            wave = f", and {counted(flying, 'other')} will arrive with it" if flying else ""
            distance = book.range(ship.place, enemy.place)
            return (
                f"Launch from rack {mount} at {enemy.name}: at range {distance} it has little time to get clear{wave}"
            )
        case orders.Lend(_, sensor, str(to)):
            friend = world.ships[to]
            return f"Point sensor {sensor} at {friend.name}: from there, {_nearest_enemy(book, world, friend)}"
        case orders.PickShield(shield):
            return f"Take it on {shield_words(ship, shield)}: with its reinforcement, the other is no stronger"
        case orders.PickBox(box):
            return f"Give up {box_label(book, ship, box)}: of the boxes that this hit may take, it is missed least"
    raise TypeError(f"a captain gives no {type(order).__name__}")


def _nearest_enemy(book: Rulebook, world: World, ship: Ship) -> str:
    ranges = ((book.range(ship.place, enemy.place), enemy.name) for enemy in world.enemies(book.scenario, ship.side))
    distance, name = min(ranges, default=(0, ""))
    return f"{name} is at range {distance}" if name else "no enemy is on the map"


def _reserve(book: Rulebook, world: World, ship: Ship, order: orders.UseReserve) -> str:
    spend = f"Spend {write_energy(order.amount)} from the batteries on"
    if order.line not in ("ecm", "eccm") or (enemy := quarry(book, world, ship)) is None:
        return (
            f"{spend} {'the phasers' if order.line == 'capacitor' else order.line}: {_nearest_enemy(book, world, ship)}"
        )
    after = with_reserve(book, ship, order.line, order.amount)
    if order.line == "ecm":
        return f"{spend} ECM: {enemy.name} will then add {solution(book, enemy, after).shift} to its dice"
    enemies = sorted(world.enemies(book.scenario, ship.side), key=lambda each: book.range(ship.place, each.place))
    enemy = next((e for e in enemies if solution(book, after, e).shift < solution(book, ship, e).shift), enemy)
    shifts = (solution(book, firer, enemy).shift for firer in (ship, after))
    return f"{spend} ECCM: the shift on your dice against {enemy.name} falls from {next(shifts)} to {next(shifts)}"


def _fire(book: Rulebook, world: World, shots: tuple[Shot, ...]) -> str:
    aims = [aim(book, world, shot) for shot in shots]
    harm: Counter[str] = Counter()
    for aimed in aims:
        harm[aimed.shot.target] += sum(aimed.odds.by_face)
    main = max(harm, key=harm.__getitem__)
    first, target = next(aimed for aimed in aims if aimed.shot.target == main), world.target(main)
    assert target is not None
    kinds = Counter("gun" if a.weapon.family == "flight" else a.weapon.family for a in aims if a.shot.target == main)
    order = f"Fire {listed(counted(count, kind) for kind, count in kinds.items())} at {target.name}"
    if rest := len(shots) - kinds.total():
        order += f", and {rest} more at {counted(len(harm) - 1, 'other target')}"
    firer = world.ships[first.shot.unit]
    why = f"about {harm[main] / 6:.0f} damage at range {first.solution.range}"
    if isinstance(target, Seeker):
        kill = f"{points_to_kill(book, target):.0f} stops it"
        return f"{order}: {why}, and {kill} before it strikes {world.ships[target.target].name}."
    if any(target.design.shields) and len(struck := shields_struck(book, world.now, firer, target)) <= 2:
        why += f", on its {shield_words(target, max(struck, key=lambda shield: target.shields_up[shield - 1]))}"
    return f"{order}: {why}."


def _why_hold(book: Rulebook, world: World, decision: Decision) -> str:
    ships, enemies = world.command(decision.side, decision.delegated), world.enemies(book.scenario, decision.side)
    armed = [ship for ship in ships if any(armed_modes(book, ship, m) for m in ready_soon(book, world, ship))]
    if not (armed and enemies):
        return "no weapon is armed and ready" if enemies else "no enemy is on the map"
    pairs = ((ship, enemy) for ship in armed for enemy in enemies)
    ship, enemy = min(pairs, key=lambda pair: book.range(pair[0].place, pair[1].place))
    distance, volley = book.range(ship.place, enemy.place), full_volley(book, world, ship, enemy)
    if wave := wave_at(book, world, ship):
        return (
            f"{wave[0].name} is at range {book.range(ship.place, wave[0].place)}, and is best shot at the last moment"
        )
    if not volley:
        return f"no ready weapon has a shot at {enemy.name}, at range {distance}"
    harm = sum(sum(aimed.odds.by_face) for aimed in volley) / 6
    return f"at range {distance} a volley would do only about {harm:.0f} to {enemy.name}; keep it for a better one"
