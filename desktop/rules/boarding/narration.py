"""The log's sentences."""

from desktop.battle.records import Event, LogLine
from desktop.rules.boarding import events
from desktop.rules.boarding.movement import seconds
from desktop.rules.boarding.preview import length_of
from desktop.rules.boarding.world import Part, Phase
from desktop.rules.common.events import describe_common_event
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Setup

__all__ = ["describe", "describe_costs", "describe_parts", "seconds"]

_GAITS = {"crawl": "crawls", "walk": "walks", "run": "runs"}
_STANCES = {"standing": "stands up", "kneeling": "kneels", "prone": "lies prone"}


def describe_parts(parts: tuple[Part, ...]) -> str:
    """
    >>> describe_parts((Part("melee", 35), Part("expertise", 10), Part("badly wounded", -10)))
    'melee 35%, expertise +10, badly wounded −10'
    """
    return ", ".join(
        (f"{name} {amount:+}" if n else f"{name} {amount}%").replace(" -", " −")
        for n, (name, amount) in enumerate(parts)
    )


def describe_costs(costs: tuple[Part, ...]) -> str:
    return ", ".join(f"{cost.name} {seconds(cost.amount)}" for cost in costs)


def describe(setup: Setup, event: Event) -> LogLine:
    names, plan = setup.unit_names, setup.scenario.map
    match event:
        case events.TurnBegan():
            return LogLine(f"Turn {event.time.turn}", "heading")
        case events.PhaseBegan():
            phase = Phase(event.time.impulse)
            return LogLine(f"{phase.numeral}. {phase.title}", "detail")
        case events.Arrived(unit, at):
            return LogLine(f"{names[unit]} arrives at {plan.spot_name(Spot(*at))}.", "alert")
        case events.InitiativeRolled(side, roll):
            return LogLine(f"{side} rolls {roll} for the initiative.", "detail")
        case events.RolesChosen(side, mover):
            return LogLine(f"{side} chooses to be the {'mover' if mover else 'counter-mover'}.")
        case events.Moved():
            costs = f" ({describe_costs(event.costs)})" * bool(event.costs)
            return LogLine(f"{names[event.unit]} {_doings(plan, event)}{costs}.", "move")
        case events.DoorMoved(unit, door, opened, forced):
            verb = "forces" if forced else "opens" if opened else "shuts"
            name = next(each.name for each in plan.doors if each.id == door)
            return LogLine(f"{names[unit]} {verb} {name or 'a door'}.", "move")
        case events.Rearmed(unit):
            return LogLine(f"{names[unit]} picks up the dropped weapon.", "move")
        case events.MeleeRolled(unit, roll, capability):
            total = roll.total + capability
            return LogLine(f"{names[unit]} comes in at {total}: d20 {roll}, capability {capability}.", "detail")
        case events.Attacked(attack, melee, parts, chance, roll):
            who = f"{names[attack.unit]} {'strikes' if melee else 'fires'} at {names[attack.target]} ({attack.weapon})"
            result = f"rolls {roll} against {chance}% ({describe_parts(parts)})"
            return LogLine(f"{who} and {'hits' if event.hit else 'misses'}: {result}.")
        case events.Lapsed(attack):
            return LogLine(f"{names[attack.unit]} can no longer attack {names[attack.target]}.", "detail")
        case events.Struck(_, location, where, armour, needs, roll, through):
            test = f"d10 {roll}, needing {needs}" if roll else "it always does" if through else "it never can"
            place = f"The hit is to the {location}" + (f" (d100 {where})" if where else "")
            return LogLine(
                f"{place}, and {'penetrates' if through else 'fails against'} class {armour}: {test}.", "detail"
            )
        case events.Wounded(unit, wound, roll, factor, dice, left):
            rolled = f"d20 {roll}" + f" {factor:+}".replace("-", "−") * bool(factor)
            points = f"{wound.points} point{'s' * (wound.points != 1)} ({len(dice.faces)}d{dice.sides} {dice})"
            effects = f" {', '.join(wound.effects).capitalize()}." * bool(wound.effects)
            text = f"{names[unit]} takes a {wound.level} wound to the {wound.location} ({rolled}): {points}"
            return LogLine(f"{text}, leaving {left}.{effects}", "hit")
        case events.ShockRolled(unit, roll, needs):
            result = "recovers from" if roll.total <= needs else "stays in"
            return LogLine(f"{names[unit]} {result} shock: d20 {roll}, needing {needs} or less.")
        case events.LeftPlay(unit, _, cause):
            return LogLine(f"{names[unit]} {cause}.", "alert")
    return describe_common_event(setup, event) or LogLine(type(event).__name__)


def _doings(plan: Map, event: events.Moved) -> str:
    move, vehicles = event.move, {each.id: each.name or "a vehicle" for each in plan.vehicles}
    done = ["gets out"] * move.leave
    if event.path[1:]:
        verb = f"drives {vehicles[event.vehicle]}" if event.vehicle else _GAITS[move.gait]
        done.append(f"{verb} {round(length_of(event.path), 1):g} m to {plan.spot_name(Spot(*event.path[-1]))}")
    if move.stance and any(cost.name == "get down" or "rise" in cost.name for cost in event.costs):
        done.append(_STANCES[move.stance])
    if move.face is not None:
        done.append(f"faces {event.heading:g}°")
    if move.enter:
        done.append(f"enters {vehicles[move.enter]}")
    return " and ".join(done) or "stays put"
