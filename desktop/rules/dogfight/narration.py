"""The log's sentences."""

from desktop.battle.records import Event, LogLine
from desktop.rules.common.events import describe_common_event
from desktop.rules.dogfight import events
from desktop.rules.dogfight.damage import NO_DAMAGE
from desktop.rules.dogfight.deployment import craft_in
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.terrain import spot_at
from desktop.rules.dogfight.world import Part, Path, Plan
from desktop.scenario.scenario import Setup
from ship_sheets.craft import ARCS, Craft

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
_FAILURES = {"slight slip": "slips slightly", "slip": "slips", "spin": "spins", "collision": "loses control"}
_ANGLES = {"side": "", "glancing": " a glancing blow", "head-on": " head-on", "from behind": ", nose to tail"}


def describe_parts(parts: tuple[Part, ...]) -> str:
    """
    >>> describe_parts((Part("cautious speed", -5), Part("turn", 9)))
    'cautious speed −5, turn +9'
    """
    return ", ".join(f"{part.name} {part.amount:+}".replace(" -", " −") for part in parts)


def describe_path(path: Path) -> str:
    """
    >>> describe_path(Path(12, -90, 7, 2))
    '12, turning 90° left at radius 7, climbing 2'
    """
    turn = f", turning {abs(path.angle)}° {'right' if path.angle > 0 else 'left'} at radius {path.radius}"
    climb = f", {'climbing' if path.climb > 0 else 'diving'} {abs(path.climb)}"
    return f"{path.distance}{turn * bool(path.angle)}{climb * bool(path.climb)}"


def describe_plan(craft: Craft, plan: Plan) -> str:
    if plan.shut_down:
        return "a shutdown"
    words = ["a full dodge" if plan.full_dodge else f"{plan.pilot} action{'s' * (plan.pilot > 1)} for the pilot"]
    if len(craft.characters) > 1:
        words.append(f"{plan.gunners} action{'s' * (plan.gunners > 1)} for each of the others")
    if plan.helm not in (None, craft.pilot):
        words.append(f"{craft.characters[plan.helm or 0].name} at the helm")
    if plan.shields:
        words.append("shields " + " and ".join(arc for arc in ARCS if arc in plan.shields))
    return ", ".join(words)


def _craft_by_unit(setup: Setup) -> dict[str, Craft]:
    craft = craft_in(setup)
    return {unit.id: craft[unit.design] for _, unit in setup.scenario.placements()}


def describe(setup: Setup, event: Event) -> LogLine:
    match event:
        case events.RoundBegan():
            return LogLine(f"Round {event.time.turn}", "heading")
        case events.ActionBegan():
            return LogLine(f"{_ORDINALS[event.time.impulse - 1]} actions", "detail")
        case events.PerceptionRolled(side, roll):
            return LogLine(f"{side}, Perception {roll.code}: {roll}.", "detail")
        case events.OrderSettled(None, order):
            return LogLine(f"No side has a ship under control. The order is {', '.join(order)}.")
        case events.OrderSettled(chooser, order):
            rest = f" The order is {', '.join(order)}." * (len(order) > 2)
            return LogLine(
                f"{chooser} has the initiative, and goes {'first' if order[0] == chooser else 'last'}.{rest}"
            )
    if line := describe_common_event(setup, event):
        return line
    unit = getattr(event, "unit", None)
    if unit is None:
        raise TypeError(f"{type(event).__name__} is not an event of a dogfight")
    name, craft = setup.unit_names[unit], setup.derived(_craft_by_unit)[unit]
    return _flying(setup, name, craft, event) or _fighting(setup, name, craft, event)


def _flying(setup: Setup, name: str, craft: Craft, event: Event) -> LogLine | None:
    book = Rulebook.of(setup)
    match event:
        case events.Arrived(_, pose):
            return LogLine(f"{name} arrives at {book.map.spot_name(spot_at(pose))}.", "alert")
        case events.Declared(_, plan):
            return LogLine(f"{name} declares {describe_plan(craft, plan)}.")
        case events.Rolled(_, _, skill, roll, parts):
            why = parts[0].name if len(parts) == 1 else describe_parts(parts)
            against = f" against {event.difficulty} ({why})" * bool(parts)
            return LogLine(f"{name}, {skill} {roll.code}{against}: {roll}.", "detail")
        case events.PointSpent(_, character, roll, total):
            who = craft.characters[character].name
            return LogLine(f"{name}: {who} spends a Character Point, {roll}, for a total of {total}.", "detail")
        case events.ControlLost(_, result, missed_by):
            return LogLine(f"{name} misses the roll by {missed_by}, and {_FAILURES[result]}.", "alert")
        case events.Recovered(_, regained):
            return LogLine(f"{name} {'is back under control' if regained else 'spins on'}.", "alert")
        case events.FellShort(_, speed):
            return LogLine(f"{name} fails to change speed as ordered, and is at {book.levels[speed].name}.", "alert")
        case events.Drifted(_, distance, turn):
            return LogLine(f"{name} is out of control: {distance} for distance, {turn} for drift.", "detail")
        case events.Moved(_, speed, path, _, end, share, held):
            if not path.distance and not path.angle:
                return LogLine(f"{name} is at {book.levels[speed].name}.", "move")
            part = f"{path.distance * share:.3g} of " * (share < 1)
            where = f"{book.map.spot_name(spot_at(end))}, heading {end.heading:g}°{', held at the edge' * held}"
            return LogLine(
                f"{name} flies {part}{describe_path(path)}, at {book.levels[speed].name}, to {where}.", "move"
            )
        case events.Overshot(_, facing, pursuers):
            swing = f" and swings {abs(facing)}° {'right' if facing > 0 else 'left'}" * bool(facing)
            past = f" {', '.join(setup.unit_names[each] for each in pursuers)} must fly past before firing."
            return LogLine(f"{name} brakes hard{swing}.{past * bool(pursuers)}", "alert")
        case events.Collided(_, obstacle, angle):
            return LogLine(f"{name} strikes {obstacle}{_ANGLES[angle]}.", "hit")
        case events.MineStruck(_, _, size):
            return LogLine(f"{name} sets off a {size} mine.", "hit")
        case events.LeftPlay(_, _, cause):
            return LogLine(f"{name} {cause}.", "alert")
    return None


def _fighting(setup: Setup, name: str, craft: Craft, event: Event) -> LogLine:
    match event:
        case events.Dodged(_, total, full, larger):
            effect = "adds to every difficulty" if full else "replaces the range difficulty"
            more = f" Against larger guns it adds {larger}." * bool(larger)
            return LogLine(f"{name} dodges: {total} {effect} this round.{more}")
        case events.ShieldsSet(_, shares):
            raised = ", ".join(f"{shares[arc]}D {arc}" for arc in ARCS if arc in shares)
            return LogLine(f"{name} raises shields: {raised}." if shares else f"{name} fails to raise its shields.")
        case events.Fired(_, gun, target, distance):
            return LogLine(f"{name} fires {craft.guns[gun].name} at {setup.unit_names[target]}, range {distance}.")
        case events.Missed(_, target):
            return LogLine(f"{name} misses {setup.unit_names[target]}.")
        case events.Hit(_, target, arc, roll):
            picked = f" (a die shows {roll})" * bool(roll)
            return LogLine(f"{name} hits {setup.unit_names[target]} in the {arc} arc{picked}.", "hit")
        case events.DamageRolled(_, roll):
            return LogLine(f"Damage {roll.code} to {name}: {roll}.", "detail")
        case events.Damaged(_, margin, result):
            if result == NO_DAMAGE:
                return LogLine(f"{name} takes no damage.")
            words = f"{result} damage" if result in ("light", "heavy", "severe") else result
            return LogLine(f"Damage beats the hull of {name} by {margin}: {words}.", "hit")
        case events.Harmed(_, text, roll, detail):
            dice = ", then ".join(str(each) for each in (roll, detail) if each)
            return LogLine(f"{name} {text}{f' (rolled {dice})' * bool(dice)}.", "hit")
    raise TypeError(f"{type(event).__name__} is not an event of a dogfight")
