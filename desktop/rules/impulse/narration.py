"""The log's sentences, written from events."""

from collections.abc import Mapping
from fractions import Fraction

from desktop.battle.records import Event, LogLine, Tally
from desktop.rules.common.events import describe_common_event
from desktop.rules.impulse import events
from desktop.rules.impulse.activity_narration import Names, describe_activity, mine_name
from desktop.rules.impulse.events import Modifier, Solution
from desktop.rules.impulse.gunnery import phaser_reading
from desktop.rules.impulse.world import Manoeuvre, Status
from desktop.scenario.scenario import Setup
from desktop.space.hexes import FACINGS
from ship_sheets.design import weapon_label
from ship_sheets.energy import write_energy

_VERBS = {
    Manoeuvre.AHEAD: "flies to",
    Manoeuvre.TURN_LEFT: "turns left to",
    Manoeuvre.TURN_RIGHT: "turns right to",
    Manoeuvre.SLIP_LEFT: "slips left to",
    Manoeuvre.SLIP_RIGHT: "slips right to",
    Manoeuvre.CLIMB: "climbs to",
    Manoeuvre.DIVE: "dives to",
    Manoeuvre.SLANT_UP: "slants up to",
    Manoeuvre.SLANT_DOWN: "slants down to",
    Manoeuvre.HOLD: "is held by the edge at",
}
_LINE_NAMES = {"ecm": "ECM", "eccm": "ECCM", "het": "HET", "capacitor": "weapon charge", "general": "reinforcement"} | {
    f"shield {shield}": f"shield {shield} reinforced by" for shield in range(1, 7)
}


def describe(setup: Setup, event: Event) -> LogLine:
    names, where_is = setup.derived(Names), setup.scenario.map.grid.name
    name = names[event.unit] if hasattr(event, "unit") else ""
    match event:
        case events.TurnBegan():
            return LogLine(f"Turn {event.time.turn}", "heading")
        case events.Arrived():
            return LogLine(f"{name} enters at {where_is(event.flight.place)}, facing {FACINGS[event.flight.facing]}.")
        case events.FormFiled():
            lines = ", ".join(_form_line(line, amount) for line, amount in event.form.items())
            return LogLine(f"{name} allocates in secret: {lines or 'nothing'}.", "detail")
        case events.Announced():
            speed = f"speed {event.speed}" + " under turbos" * event.turbos
            return LogLine(f"{name}: {', '.join((speed, f'ECM {event.ecm}', f'ECCM {event.eccm}', *event.notes))}.")
        case events.LockOnTried():
            how = f"rolls {event.roll}, needing {event.rating} or under" if event.roll else f"sensor {event.rating}"
            if event.locked:
                return LogLine(f"{name} has lock-on: {how}.", "detail")
            return LogLine(f"{name} has no lock-on, so its ranges are doubled: {how}.", "alert")
        case events.Moved():
            where = f"{where_is(event.end.place)}, facing {FACINGS[event.end.facing]}"
            return LogLine(f"{name} {_VERBS[event.manoeuvre]} {where}.", "move")
        case events.TurnedHard():
            return _high_energy_turn(name, event)
        case events.TurnedInPlace():
            return LogLine(f"{name} makes a tactical manoeuvre to facing {FACINGS[event.flight.facing]}.")
        case events.SpeedChanged():
            return LogLine(f"{name} changes speed to {event.speed}.")
        case events.Exploded():
            caught = ", ".join(names[unit] for unit in event.caught)
            harm = f"{event.damage} damage to {caught}" if caught else "nothing is near enough to be harmed"
            return LogLine(f"{name} explodes: {harm}.", "alert")
        case events.DamageRolled():
            roll = f"{event.roll} + {event.plus} = {event.roll.total + event.plus}" if event.plus else str(event.roll)
            return LogLine(f"Random damage to {name} from the {event.hit.split()[0]}: rolls {roll}.", "hit")
        case events.BrokeDown():
            spin = f"rolls {event.roll} and spins to facing {FACINGS[event.facing]}"
            return LogLine(f"{name} {spin}, loses {event.warp_lost} warp and stops for 16 impulses.", "alert")
        case events.ErraticChanged():
            return LogLine(f"{name} {'starts' if event.on else 'stops'} erratic manoeuvres.")
        case events.FireHeld():
            return LogLine("Everyone holds fire.")
        case events.Fired():
            return _shot(names, event)
        case events.ShieldFound():
            how = f"from above or below: rolls {event.roll}" if event.roll else "on a corner, and chooses"
            return LogLine(f"{name} is struck {how}, shield {event.shield}.", "detail")
        case events.VolleyLanded():
            return _volley(name, event)
        case events.BoxHit():
            lost = f"loses {event.box}" if event.box else "no box left"
            tally = Tally(f"{name} loses", event.box or "its structure", str(event.roll))
            return LogLine(f"Damage chart for {name}. Rolls {event.roll}: {event.cell} hit, {lost}.", "detail", tally)
        case events.TurbosLost():
            return LogLine(f"The turbos of {name} cut out: speed {event.speed}.", "alert")
        case events.Crippled():
            return LogLine(f"{name} is crippled.", "alert")
        case events.LeftPlay():
            fate = "is destroyed" if event.status is Status.DESTROYED else "has disengaged"
            return LogLine(f"{name} {event.cause} and {fate}.", "alert")
        case events.DisengagementFailed():
            why = f"it has {event.warp} of {event.needed} warp boxes" if event.warp < event.needed else "it had to stop"
            return LogLine(f"{name} fails to disengage: {why}.", "alert")
        case events.ShieldMended():
            return LogLine(f"Damage control on {name} mends {event.boxes} of shield {event.shield}.")
        case events.AsteroidsRolled():
            return _asteroids(name, where_is(event.place), event)
        case events.MineTried():
            return _mine_tried(name, mine_name(setup, event.mine), event)
        case events.MineExploded():
            caught = ", ".join(names[unit] for unit in event.caught)
            return LogLine(f"The {mine_name(setup, event.mine)} explodes: {event.damage} damage to {caught}.", "alert")
        case events.NebulaCrossed(inside=True):
            return LogLine(f"{name} is inside a nebula, which hides it and holds shields at minimum.")
        case events.NebulaCrossed():
            return LogLine(f"{name} is clear of the nebula.")
        case events.WaypointReached():
            return LogLine(f"{name} reaches waypoint {event.waypoint + 1}, at {where_is(event.place)}.")
    return describe_common_event(setup, event) or describe_activity(setup, event, name)


def _asteroids(name: str, where: str, event: events.AsteroidsRolled) -> LogLine:
    roll = f"rolls {event.roll}" + (f" ({_signed(event.modifiers)})" if event.modifiers else "")
    result = f"{roll}, struck on {event.needed} or more: {event.damage or 'no'} damage"
    text = f"{name} meets asteroids in {where} at speed {event.speed}: {result}."
    return LogLine(text, "hit" if event.damage else "plain")


def _mine_tried(name: str, mine: str, event: events.MineTried) -> LogLine:
    how = "flying erratically" if event.erratic else f"at speed {event.speed}"
    text = f"{name} moves in the zone of the {mine} {how}"
    if event.roll is None:
        return LogLine(f"{text}, which always sets it off.", "alert")
    roll = f"{text}: rolls {event.roll}, setting it off on {event.needed} or under"
    return LogLine(f"{roll}. It goes off.", "alert") if event.set_off else LogLine(f"{roll}. It stays quiet.")


def _form_line(line: str, amount: Fraction) -> str:
    if line in ("turbos", "disengage", "fly straight", "reverse", "reserve shields"):
        return line
    return f"{_LINE_NAMES.get(line, line)} {write_energy(amount)}"


def _signed(modifiers: tuple[Modifier, ...]) -> str:
    return ", ".join(f"{modifier.amount:+} {modifier.reason}" for modifier in modifiers)


def explain(found: Solution) -> list[str]:
    """The range and each modifier, as the log and the fire preview both give them."""
    reasons = ["doubled without lock-on"] * (not found.lock_on) + [f"+{found.scanner} scanner"] * bool(found.scanner)
    lines = [f"range {found.range}" + (f", {', '.join(reasons)}: effective {found.effective_range}" * bool(reasons))]
    if found.ecm:
        sources = " + ".join(f"{modifier.amount} {modifier.reason}" for modifier in found.ecm)
        lines.append(f"{sources} against {found.eccm} ECCM: +{found.shift} on the die")
    return lines + [f"{penalty.reason}: {penalty.amount:+} on the die" for penalty in found.penalties]


def _shot(names: Mapping[str, str], event: events.Fired) -> LogLine:
    shot, modifier, face = event.shot, event.solution.die_modifier, event.roll.total
    weapon = weapon_label(event.weapon, shot.mount) + (f" ({shot.mode})" if shot.mode != "standard" else "")
    roll = f"rolls {event.roll}" + (f" {'+−'[modifier < 0]} {abs(modifier)} = {face + modifier}" if modifier else "")
    if event.family == "flight":
        weapon, result = "its lasers", f"{roll} on the Fighter Flight table: {event.damage or 'no'} damage"
    elif event.needed is None:
        die, right = phaser_reading(face, modifier)
        moved = f", read as {die} and {right} column{'s' * (right > 1)} right" if right else ""
        result = f"{roll}{moved}: {event.damage or 'no'} damage"
    else:
        result = f"{roll}, needing {event.needed} or under: " + (
            f"hits for {event.damage}" if event.damage else "misses"
        )
    feedback = f", with {event.feedback} feedback" if event.feedback else ""
    why = "; ".join(explain(event.solution))
    text = f"{names[shot.unit]} fires {weapon} at {names[shot.target]} ({why}): {result}{feedback}."
    return LogLine(text, "hit" if event.damage else "plain")


def _volley(name: str, event: events.VolleyLanded) -> LogLine:
    layers = {
        "general reinforcement": event.general,
        "specific reinforcement": event.specific,
        "shield boxes": event.boxes,
        "battery reinforcement": event.reserve,
        "armour": event.armour,
        "internal": event.internals,
    }
    where = f" on shield {event.shield}" if event.shield else ""
    split = ", ".join(f"{points} {layer}" for layer, points in layers.items() if points)
    where += f", times {event.multiplier}" if event.multiplier > 1 else ""
    return LogLine(f"{name} takes {event.damage} damage{where}: {split}.", "hit")


def _high_energy_turn(name: str, event: events.TurnedHard) -> LogLine:
    text = f"{name} makes a high energy turn to facing {FACINGS[event.facing]}"
    if event.roll is None:
        return LogLine(f"{text}, with no risk of breakdown.")
    roll = f"rolls {event.roll}" + (f" ({_signed(event.modifiers)})" if event.modifiers else "")
    result = "breaks down" if event.broke_down else "holds together"
    return LogLine(f"{text}: {roll}, breaking down on {event.rating} or more, and {result}.", "alert")
