"""Legal orders without thought: drawn at random, or the safest."""

from fractions import Fraction
from itertools import islice
from random import Random

from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.rules.impulse import orders
from desktop.rules.impulse.activity_orders import activity_time, tac_time
from desktop.rules.impulse.bays import berth_refusal
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.energy import paid_speed, review
from desktop.rules.impulse.form_lines import form_lines, life_support, sensors
from desktop.rules.impulse.gunnery import check_shots, legal_aims
from desktop.rules.impulse.manoeuvres import has_tac, stop_refusal, tac_bends_plot, tac_refusal
from desktop.rules.impulse.movement import Helm, het_refusal, move_start
from desktop.rules.impulse.navigation import waypoint_step
from desktop.rules.impulse.plotting import trace
from desktop.rules.impulse.reserve import pays_for_erratic, reserve_lines
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.seekers import launch_refusal
from desktop.rules.impulse.speeds import CHANGE_IMPULSES, Leg, with_plot
from desktop.rules.impulse.standing_orders import erratic_refusal
from desktop.rules.impulse.world import Form, Manoeuvre, Ship, Shot, World


def random_order(book: Rulebook, world: World, decision: Decision, random: Random) -> Order:
    match decision:
        case orders.EnergyDecision():
            ship = world.ships[random.choice(decision.units)]
            form = _random_form(book, ship, random)
            return orders.Allocate(ship.id, form, _random_plot(book, world, ship, form, random))
        case orders.ActivityDecision():
            ship = random.choice(world.command(decision.side, decision.delegated))
            return _random_activity(book, world, ship, decision, random) or orders.Proceed()
        case orders.MoveDecision():
            if random.random() < 0.2 and (
                order := _random_activity(book, world, world.ships[decision.unit], decision, random)
            ):
                return order
            return _random_helm_order(book, world, decision, random)
        case orders.HaltDecision():
            if decision.fire_step and random.random() < 0.4:
                return orders.CallFire()
            return orders.Advance(random.choice(("needed", "needed", "next impulse", "turn end")))
        case orders.FireDecision():
            return orders.Fire(_random_shots(book, world, decision, random))
        case orders.ShieldDecision():
            return orders.PickShield(random.choice(decision.options))
        case orders.BoxDecision():
            return orders.PickBox(random.choice(decision.options))
    raise TypeError(f"{type(decision).__name__} is not a decision of an impulse battle")


def safe_order(book: Rulebook, world: World, decision: Decision) -> Order:
    """Sit still, fly on without crashing, hold fire."""
    match decision:
        case orders.EnergyDecision():
            ship = world.ships[decision.units[0]]
            return orders.Allocate(ship.id, {"life support": life_support(book, ship)})
        case orders.MoveDecision():
            ship = world.ships[decision.unit]
            if onward := waypoint_step(book, world, ship):
                return orders.Move(ship.id, onward)
            helm = Helm(book, world, ship)
            steps = sorted(helm.safe_steps(move_start(ship, world.now)), key=lambda step: helm.risk(step[1]))
            clear = [step for step, after in steps if can_stay_clear(helm, after)] + [step for step, _ in steps]
            return orders.Move(ship.id, (*clear, *decision.options)[0])
        case orders.HaltDecision():
            return orders.Advance()
        case orders.ActivityDecision():
            return orders.Proceed()
        case orders.FireDecision():
            return orders.Fire()
    return random_order(book, world, decision, Random(0))


def _random_form(book: Rulebook, ship: Ship, random: Random) -> Form:
    form: dict[str, Fraction] = {"life support": life_support(book, ship)}
    known = form_lines(book, ship)
    lines = random.sample(known, len(known))
    # What lets a unit take part comes first, or few random battles would see a shot.
    lines.sort(key=lambda line: (line.id not in ("fire control", "shields"), line.group == "Shields"))
    for line in lines:
        if random.random() < (0.02 if line.id == "disengage" else 0.1 if line.rare else 0.9):
            amount = line.allowed[-1] if random.random() < 0.3 else random.choice(line.allowed)
            if amount and not review(book, ship, form | {line.id: amount}, known).problems:
                form[line.id] = amount
    speed = paid_speed(ship, form)
    changing = with_plot(
        ship, form, (Leg(1, speed), Leg(random.choice(CHANGE_IMPULSES), max(0, speed - random.randint(1, 4))))
    )
    return changing if random.random() < 0.2 and not review(book, ship, changing, known).problems else form


def _random_plot(book: Rulebook, world: World, ship: Ship, form: Form, random: Random) -> tuple[Manoeuvre, ...]:
    course: tuple[Manoeuvre, ...] = ()
    while book.preplotted and (
        move := next(islice(trace(book, world, ship, form, course, ()), len(course), None), None)
    ):
        helm = Helm(book, world, move.ship)
        safe = [step for step, after in helm.safe_steps(move.ship.flight) if can_stay_clear(helm, after)]
        course += (random.choice(safe or [move.step]),)
    return course


def _random_activity(book: Rulebook, world: World, ship: Ship, decision: Decision, random: Random) -> Order | None:
    """One of the things that the unit could do, or half the time nothing.

    None that it has ordered already: the same draw would give the same order for ever.
    """
    at, tac_at, secrets = activity_time(world, decision), tac_time(world, decision), ship.secrets
    enemies, friends = world.enemies(book.scenario, ship.side), [s for s in world.active(ship.side) if s is not ship]
    targets = ("", *(enemy.id for enemy in random.sample(enemies, min(1, len(enemies)))))
    racks = [mount for mount in ship.weapons if all(order.mount != mount.id for order in secrets.launches)]
    shots = (Shot(ship.id, mount.id, target) for mount in racks for target in targets)
    choices: list[Order] = [
        orders.Launch(s.unit, s.mount, s.target) for s in shots if not launch_refusal(book, world, ship, s, at)
    ]
    choices += [
        orders.LaunchCraft((craft.id,)) for craft in world.aboard(ship.id)[:1] if not craft.secrets.wants_launch
    ]
    for friend in random.sample(friends, min(1, len(friends))):
        choices += [
            orders.Lend(ship.id, sensor, friend.id)
            for sensor in sensors(ship)
            if secrets.lending.get(str(sensor)) != friend.id
        ]
        choices += [orders.Land((ship.id,), friend.id)] * (
            random.random() < 0.1 and not secrets.landing_on and not berth_refusal(world, ship, friend)
        )
    if has_tac(ship, world.now, tac_at) and not (
        secrets.tac or tac_refusal(ship, tac_at) or tac_bends_plot(ship, tac_at)
    ):
        choices.append(orders.Tactical(ship.id, random.choice((-1, 1))))
    if random.random() < 0.03 and not secrets.wants_stop and not stop_refusal(ship, at):
        choices.append(orders.EmergencyStop(ship.id, random.randrange(7)))
    if random.random() < 0.1 and (lines := reserve_lines(book, world.now, ship)):
        line = random.choice(lines)
        choices.append(orders.UseReserve(ship.id, line.id, random.choice(line.allowed)))
    return random.choice(choices) if choices and random.random() < 0.5 else None


def _random_helm_order(book: Rulebook, world: World, decision: orders.MoveDecision, random: Random) -> Order:
    ship = world.ships[decision.unit]
    secrets = ship.secrets
    turn_hard, toggle_erratic = random.random() < 0.1, random.random() < 0.1
    if turn_hard and secrets.hets_paid and not secrets.het and not het_refusal(ship, world.now):
        return orders.HighEnergyTurn(ship.id, (ship.flight.facing + random.randint(1, 5)) % 6)
    may_toggle = pays_for_erratic(ship) and secrets.wants_erratic == ship.erratic
    if toggle_erratic and may_toggle and not erratic_refusal(world, ship):
        return orders.SetErratic(ship.id, not ship.erratic)
    safe = [step for step, _ in Helm(book, world, ship).safe_steps(move_start(ship, world.now))]
    return orders.Move(ship.id, random.choice(safe or decision.options))


def _random_shots(book: Rulebook, world: World, decision: Decision, random: Random) -> tuple[Shot, ...]:
    shots: tuple[Shot, ...] = ()
    targets = world.targets(book.scenario, decision.side)
    for ship in world.command(decision.side, decision.delegated):
        volley: tuple[Shot, ...] = ()
        for mount in ship.weapons if random.random() >= 0.7 else ():
            if aims := legal_aims(book, world, ship, mount, random.choice(targets)):
                more = (*volley, random.choice(aims).shot)
                try:
                    check_shots(book, world, decision.side, more, decision.delegated)
                except IllegalOrder:
                    continue
                volley = more
        shots += volley
    return shots
