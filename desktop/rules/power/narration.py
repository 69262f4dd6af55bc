"""The log's sentences."""

from collections.abc import Iterable
from itertools import groupby

from desktop.battle.records import Event, LogLine
from desktop.dice.dice import Roll
from desktop.rules.common.events import describe_common_event
from desktop.rules.power import events
from desktop.rules.power.allocation import points_in_phase
from desktop.rules.power.world import Allocation, Hit, Modifier, Path, Reading
from desktop.scenario.scenario import Setup
from desktop.space.hexes import FACINGS
from ship_sheets.power_ship import PowerShip

_PLACES = {
    "generator": "the shield generator",
    "weapon": "a weapon mount",
    "port warp": "the port warp engine",
    "starboard warp": "the starboard warp engine",
    "impulse": "the impulse engine",
    "engineering": "engineering",
}
_SHOCKS = {
    "bridge": "no sensors or fire in the next phase",
    "engineering": "all shields down until the next phase ends",
}


def describe(setup: Setup, event: Event) -> LogLine:
    name, where = setup.unit_names, setup.scenario.map.grid.name
    match event:
        case events.TurnBegan():
            return LogLine(f"Turn {event.time.turn}", "heading")
        case events.PhaseBegan():
            return LogLine(f"Phase {event.time.impulse}", "heading")
        case events.Arrived(unit, place):
            return LogLine(f"{name[unit]} arrives at {where(place)}.", "alert")
        case events.Allocated(unit, allocation):
            return LogLine(f"{name[unit]} allocates {allocation_text(_design(setup, unit), allocation)}.", "detail")
        case events.TieRolled(side, roll):
            return LogLine(f"{side} rolls {roll} to break the tie in movement.", "detail")
        case events.OrderSet(points):
            each = (f"{name[u]} has {n} ({'/'.join(str(points_in_phase(n, p)) for p in (1, 2, 3))})" for u, n in points)
            return LogLine(f"Movement points, in order of moving: {', '.join(each)}." if points else "No ship moves.")
        case events.LockTried(unit, target, roll, needed, modifiers):
            does = "locks" if roll.total <= needed else "fails to lock"
            return LogLine(f"{name[unit]} {does} on to {name[target]}: {_test(roll, needed, modifiers)}.", "detail")
        case events.Sensed(reading):
            return LogLine(f"Sensors of {name[reading.query.unit]}: {reading_text(setup, reading)}.")
        case events.Moved(unit, path, flights):
            end = f"{where(flights[-1].place)}, facing {FACINGS[flights[-1].facing]}"
            return LogLine(f"{name[unit]} moves to {end}: {path_text(path)}.", "move")
        case events.AsteroidsRolled(unit, place, roll, needed):
            does = "strike" if roll.total <= needed else "miss"
            return LogLine(f"Asteroids at {where(place)} {does} {name[unit]}: {_test(roll, needed)}.", "detail")
        case events.MineTried(unit, _, place, roll, needed):
            does, tone = ("sets off", "alert") if roll.total <= needed else ("slips past", "detail")
            return LogLine(f"{name[unit]} {does} the mine at {where(place)}: {_test(roll, needed)}.", tone)
        case events.RepairTried(unit, system, roll, needed, modifiers):
            does, tone = ("repairs", "plain") if roll.total <= needed else ("fails to repair", "detail")
            what = _design(setup, unit).systems[system]
            return LogLine(f"{name[unit]} {does} {what}: {_test(roll, needed, modifiers)}.", tone)
        case events.LeftPlay(unit, _, cause):
            return LogLine(f"{name[unit]} {cause}.", "alert")
    return _fire_line(setup, event) or describe_common_event(setup, event) or LogLine(type(event).__name__)


def _fire_line(setup: Setup, event: Event) -> LogLine | None:
    name = setup.unit_names
    match event:
        case events.FireRevealed(shots):
            text = f"{shots} weapon{'s fire' if shots > 1 else ' fires'}." if shots else "All hold their fire."
            return LogLine(text, "detail")
        case events.Fired(unit, target, distance, modifiers, roll, shots):
            each = (
                f"{_design(setup, unit).weapon_label(shot.weapon)} rolls {face} against {shot.needed} and "
                + (f"hits for {shot.damage}" if shot.damage else "misses")
                for shot, face in zip(shots, roll.faces, strict=True)
            )
            set_by = " (set by the game master)" * (roll.source == "override")
            aim = f"{name[unit]} fires at {name[target]}, range {distance}{_modifiers(modifiers)}"
            return LogLine(f"{aim}: {'; '.join(each)}{set_by}.")
        case events.ShieldFound(unit, among, roll, shield):
            of = "any" if among[2:] else " or ".join(f"#{n}" for n in among)
            return LogLine(
                f"It could be {of} of the shields of {name[unit]}: a d6 of {roll} picks #{shield}.", "detail"
            )
        case events.Struck(hit, absorbed):
            stops = "all" if absorbed == hit.damage else absorbed or "none"
            blow = f"the {hit.damage} from {_cause(setup, hit)}"
            return LogLine(f"Shield #{hit.shield} of {name[hit.target]} stops {stops} of {blow}.", "detail")
        case events.Damaged(unit, _, damage, roll, harm):
            place = _PLACES.get(harm.location, f"the {harm.location}")
            effects = ", ".join(_effects(_design(setup, unit), harm)) or "no harm"
            return LogLine(f"{name[unit]} takes {damage} on {place} (roll {roll}): {effects}.", "hit")
        case events.ExplosionRolled(unit, _, roll, needed):
            does, tone = ("explodes", "alert") if roll.total <= needed else ("does not explode", "detail")
            return LogLine(f"{name[unit]} {does}: {_test(roll, needed)}.", tone)
    return None


def _design(setup: Setup, unit: str) -> PowerShip:
    placed = setup.scenario.placement(unit)
    assert placed is not None
    return setup.powered[placed.design]


def _cause(setup: Setup, hit: Hit) -> str:
    return f"{hit.cause} of {setup.unit_names[hit.by]}" if hit.by else hit.cause


def _effects(design: PowerShip, harm: events.Harm) -> Iterable[str]:
    effects = {
        f"{design.systems.get(harm.system or '')} out": harm.system,
        f"{harm.power} power lost": harm.power,
        f"{harm.superstructure} superstructure lost": harm.superstructure,
        f"{harm.casualties} casualt{'y' if harm.casualties == 1 else 'ies'}": harm.casualties,
        _SHOCKS.get(harm.location, ""): harm.location in _SHOCKS,
    }
    return (text for text, so in effects.items() if so)


def _modifiers(modifiers: tuple[Modifier, ...]) -> str:
    return f" ({', '.join(f'{reason} {amount:+}' for reason, amount in modifiers)})" * bool(modifiers)


def _test(roll: Roll, needed: int, modifiers: tuple[Modifier, ...] = ()) -> str:
    return f"rolls {roll} against {needed}{_modifiers(modifiers)}"


def path_text(path: Path) -> str:
    """
    >>> from desktop.rules.power.world import Manoeuvre
    >>> path_text((Manoeuvre.AHEAD, Manoeuvre.AHEAD, Manoeuvre.CLIMB))
    'ahead ×2, climb'
    """
    runs = ((step, len(list(run))) for step, run in groupby(path))
    return ", ".join(f"{step} ×{count}" if count > 1 else str(step) for step, count in runs)


def allocation_text(design: PowerShip, allocation: Allocation) -> str:
    shields = (f"#{n} at {design.shield_for(n, power)}" for n, power in enumerate(allocation.shields, 1) if power)
    weapons = (f"{design.weapon_label(n)} {power}" for n, power in enumerate(allocation.weapons, 1) if power)
    parts = {"movement": "", "shields": ", ".join(shields), "weapons": ", ".join(weapons)}
    amounts = allocation.movement, sum(allocation.shields), sum(allocation.weapons)
    spent = zip(amounts, parts.items(), strict=True)
    return ", ".join(f"{n} to {what}" + f" ({how})" * bool(how) for n, (what, how) in spent if n) or "no power"


def reading_text(setup: Setup, reading: Reading) -> str:
    query, answer = reading
    target = setup.unit_names[query.target]
    if query.topic == "shield":
        return f"shield #{query.shield} of {target} is set to {answer[0]}"
    if query.topic == "shields":
        return f"{target} has power in {'shields ' + ', '.join(f'#{n}' for n in answer) if answer else 'no shield'}"
    armed = ", ".join(map(_design(setup, query.target).weapon_label, answer))
    return f"{target} has {armed or 'no weapon'} ready to fire"
