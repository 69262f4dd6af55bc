"""Legal orders without thought: drawn at random, or the safest."""

from fractions import Fraction
from random import Random

from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.rules.impulse import orders
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.energy import review
from desktop.rules.impulse.form_lines import form_lines, life_support
from desktop.rules.impulse.gunnery import check_shots, legal_aims
from desktop.rules.impulse.movement import Helm, het_refusal, move_start
from desktop.rules.impulse.navigation import waypoint_step
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.standing_orders import erratic_refusal
from desktop.rules.impulse.world import Form, Ship, Shot, World


def random_order(book: Rulebook, world: World, decision: Decision, random: Random) -> Order:
    match decision:
        case orders.EnergyDecision():
            ship = world.ships[random.choice(decision.units)]
            return orders.Allocate(ship.id, _random_form(book, ship, random))
        case orders.MoveDecision():
            return _random_helm_order(book, world, decision, random)
        case orders.HaltDecision():
            if decision.fire_step and random.random() < 0.4:
                return orders.CallFire()
            return orders.Advance(random.choice(("needed", "needed", "next impulse", "turn end")))
        case orders.FireDecision():
            return orders.Fire(_random_shots(book, world, decision.side, random))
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
            helm = Helm(book, ship, spent_mines=world.spent_mines)
            steps = sorted(helm.safe_steps(move_start(ship, world.now)), key=lambda step: helm.risk(step[1]))
            clear = [step for step, after in steps if can_stay_clear(helm, after)] + [step for step, _ in steps]
            return orders.Move(ship.id, (*clear, *decision.options)[0])
        case orders.HaltDecision():
            return orders.Advance()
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
        if random.random() < (0.02 if line.id == "disengage" else 0.9):
            amount = line.allowed[-1] if random.random() < 0.3 else random.choice(line.allowed)
            if amount and not review(book, ship, form | {line.id: amount}, known).problems:
                form[line.id] = amount
    return form


def _random_helm_order(book: Rulebook, world: World, decision: orders.MoveDecision, random: Random) -> Order:
    ship = world.ships[decision.unit]
    secrets = ship.secrets
    turn_hard, toggle_erratic = random.random() < 0.1, random.random() < 0.1
    if turn_hard and secrets.hets_paid and not secrets.het and not het_refusal(ship, world.now):
        return orders.HighEnergyTurn(ship.id, (ship.flight.facing + random.randint(1, 5)) % 6)
    may_toggle = secrets.paid("erratic") and secrets.wants_erratic == ship.erratic
    if toggle_erratic and may_toggle and not erratic_refusal(world, ship):
        return orders.SetErratic(ship.id, not ship.erratic)
    safe = [step for step, _ in Helm(book, ship).safe_steps(move_start(ship, world.now))]
    return orders.Move(ship.id, random.choice(safe or decision.options))


def _random_shots(book: Rulebook, world: World, side: str, random: Random) -> tuple[Shot, ...]:
    shots: tuple[Shot, ...] = ()
    for ship in world.active(side):
        if random.random() < 0.7:
            continue
        for mount in ship.sheet.weapons:
            target = random.choice(world.enemies(book.scenario, side))
            if aims := legal_aims(book, world, ship, mount, target):
                more = (*shots, random.choice(aims).shot)
                try:
                    check_shots(book, world, side, more)
                except IllegalOrder:
                    continue
                shots = more
    return shots
