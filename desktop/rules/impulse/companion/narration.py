"""The log's sentences for a companion's own events, and the few words that are shown large across the table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from desktop.battle.records import Event, LogLine
from desktop.rules.impulse import events
from desktop.rules.impulse.activity_events import Stopped
from desktop.rules.impulse.activity_narration import Names
from desktop.rules.impulse.companion import records
from desktop.rules.impulse.companion.forces import UNTRACKED
from desktop.rules.impulse.damage_steps import SMALL_EXPLOSION
from desktop.scenario.scenario import Setup


def describe(setup: Setup, event: Event) -> LogLine | None:
    """None for an event that reads as it does in a battle."""
    names = setup.derived(Names)
    match event:
        case events.Arrived():
            return LogLine(f"{names[event.unit]} is on the table.")
        case records.MovesDue():
            return LogLine(f"To move: {_listed(names, event.units)}.", "move")
        case records.WeaponsSpent():
            return LogLine(f"{names[event.unit]} fires {', '.join(event.weapons)}.")
        case records.ShotsAddedUp():
            return LogLine(f"{_shots(names, event)}.", "hit")
        case records.BlewUp():
            return LogLine(f"{_blast(names, event)}.", "alert")
        case records.SheetMarked():
            return LogLine(event.text)
        case records.FormsMoved():
            where = "kept on paper" if event.to_paper else "filled in here"
            return LogLine(f"Energy is {where} for {_listed(names, event.units)}.", "detail")
    return None


def _listed(names: Mapping[str, str], units: Sequence[str]) -> str:
    *others, last = (names[unit] for unit in units or ("",))
    return f"{', '.join(others)} and {last}" if others else last


def _shots(names: Mapping[str, str], event: records.ShotsAddedUp) -> str:
    text = f"{names[event.unit]} scores {event.damage or 'no'} damage"
    text += f" on {names[event.target]}" * (event.target != UNTRACKED)
    text += f", and the {event.fatal} destroys it" * bool(event.fatal)
    return text + f", with {event.feedback} feedback on its own facing shield" * bool(event.feedback)


def _blast(names: Mapping[str, str], event: records.BlewUp) -> str:
    reach = "its hex and the six around" if event.strength > SMALL_EXPLOSION else "its hex"
    return f"{names[event.unit]} explodes: {event.strength} damage to all in {reach}"


def called_out(setup: Setup, happened: Sequence[Event]) -> list[LogLine]:
    """What one entry led to, in few words and with nothing secret."""
    public = [event for event in happened if event.secret_of is None]
    lines = list(_call(setup, public))
    # Where the chart has stopped, who moves; the impulses that it ran past are done with.
    due = [e.units for e in public if isinstance(e, records.MovesDue) and e.time == public[-1].time]
    if due:
        lines.append(
            LogLine("Move " + ", then ".join(_listed(setup.derived(Names), units) for units in due), "heading")
        )
    return lines


def _call(setup: Setup, public: Sequence[Event]) -> Iterator[LogLine]:
    names = setup.derived(Names)
    if speeds := [f"{names[e.unit]} {e.speed}" for e in public if isinstance(e, events.Announced)]:
        yield LogLine(f"Speed: {', '.join(speeds)}", "heading")
    for index, event in enumerate(public):
        match event:
            case events.VolleyLanded():
                yield from _volley(names[event.unit], event, public[index + 1 :])
            case events.Crippled():
                if not any(isinstance(later, events.LeftPlay) and later.unit == event.unit for later in public):
                    yield LogLine(f"{names[event.unit]} is crippled", "alert")
            case events.LeftPlay() if event.unit in setup.unit_names or "aboard" not in event.cause:
                yield LogLine(f"{names[event.unit]} is {event.status}", "alert")
            case events.LockOnTried(locked=False):
                yield LogLine(f"{names[event.unit]} has no lock-on", "alert")
            case events.SpeedChanged() | events.TurbosLost() if event.time == public[-1].time:
                yield LogLine(f"{names[event.unit]} is now at speed {event.speed}")
            case Stopped():
                yield LogLine(f"{names[event.unit]} stops after its move")
            case events.ShieldMended():
                yield LogLine(f"{names[event.unit]} mends {event.boxes} of shield {event.shield}")
            case records.ShotsAddedUp() | records.BlewUp() | records.WeaponsSpent() | records.SheetMarked():
                if line := describe(setup, event):
                    yield LogLine(line.text.removesuffix("."), line.tone)


def _volley(name: str, landed: events.VolleyLanded, later: Sequence[Event]) -> Iterator[LogLine]:
    layers = {
        "reinforcement": landed.general + landed.specific + landed.reserve,
        "shield": landed.boxes,
        "armour": landed.armour,
        "internal": landed.internals,
    }
    times = f" × {landed.multiplier}" * (landed.multiplier > 1)
    where = f" on shield {landed.shield}" * bool(landed.shield)
    split = ", ".join(f"{points} {layer}" for layer, points in layers.items() if points)
    plain = not (times or where) and landed.internals == landed.damage
    yield LogLine(f"{name} takes {split}" if plain else f"{name} takes {landed.damage}{times}{where}: {split}", "hit")
    lost: Counter[str] = Counter()
    for event in later:
        if isinstance(event, events.VolleyLanded):
            break
        if isinstance(event, events.BoxHit) and event.box:
            lost[event.box] += 1
    if lost:
        # A weapon's name ends in its arcs, and is never counted.
        boxes = (box.rpartition(" (")[0] if box.endswith(")") else f"{n} {box}" for box, n in lost.most_common())
        yield LogLine(f"Lost: {', '.join(boxes)}")
