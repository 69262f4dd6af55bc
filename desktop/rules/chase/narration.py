"""The log's sentences, written from events."""

from collections import Counter

from desktop.battle.records import Event, LogLine
from desktop.dice.wild import CodeRoll
from desktop.rules.chase import events
from desktop.rules.chase.crew import stations
from desktop.rules.chase.world import Attack, Damage, Declaration
from desktop.rules.common.events import describe_common_event
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Setup
from ship_sheets.craft import Craft

_LEVELS = {"heavy": "heavily damaged", "severe": "severely damaged"}


def damage_text(craft: Craft, damage: Damage) -> str:
    """Words that follow “it is”."""
    out = [*damage.systems_out, *(stations(craft)[gun].name for gun in damage.guns_out)]
    parts = {
        _LEVELS.get(damage.level, damage.level): True,
        f"shields −{damage.shields_lost}D": damage.shields_lost,
        **{f"{each} out": True for each in out},
        "ionized": damage.ionized,
        "ionized next round": damage.ionized_next,
    }
    return ", ".join(words for words, so in parts.items() if so)


def describe(setup: Setup, event: Event) -> LogLine:
    names = setup.unit_names
    name = names[event.unit] if hasattr(event, "unit") else ""
    match event:
        case events.RoundBegan():
            return LogLine(f"Round {event.time.turn}", "heading")
        case events.Arrived():
            return LogLine(f"{name} arrives.")
        case events.Joined():
            drawn = f", drawing it off {names[event.drawn_from]}" if event.drawn_from else ""
            return LogLine(f"{name} takes on {names[event.target]} at {event.range} range{drawn}.")
        case events.StoodBy():
            return LogLine(f"{name} stands by.", "detail")
        case events.DeclaredInSecret():
            return LogLine(f"{name} has declared in secret.", "move")
        case events.Declared():
            return LogLine(f"{name} {declaration_text(setup, event.unit, event.declaration)}.")
        case events.Idled():
            return LogLine(f"{name} can do nothing: it is {_idle(event.damage)}.")
        case events.SpeedRolled():
            return LogLine(f"{name} rolls Speed{' and piloting' * event.pushed}, {_dice(event.roll)}.", "detail")
        case events.RangeSettled():
            return LogLine(_range(setup, event))
        case events.SegmentBegan():
            return LogLine(f"Fire segment {event.time.impulse}")
        case events.ShotLapsed():
            return LogLine(f"{name} loses a shot: {event.why}.", "detail")
        case events.Evaded():
            how = "Maneuverability" + " and piloting" * event.piloting
            return LogLine(f"{name} evades with {how}, {_dice(event.roll)}.", "detail")
        case events.ShieldsRolled(attack, roll, difficulty):
            did = "angles its shields" if attack.shielded else "fails to angle its shields"
            return LogLine(f"{names[attack.target]} {did} at {names[attack.unit]}, {_dice(roll)} against {difficulty}.")
        case events.TorpedoStopped(attack):
            return LogLine(f"{_fires(setup, attack)}, and the shields stop it.")
        case events.Fired(attack, roll):
            parts = [f"{attack.range} range {event.for_range}", *[f"evasion {event.evasion}"] * bool(event.evasion)]
            parts += [f"Speed {event.speed}"] if event.speed else []
            against = f"{event.difficulty} ({', '.join(parts)})"
            return LogLine(
                f"{_fires(setup, attack)}, {_dice(roll)} against {against}: {'a hit' if attack.hit else 'a miss'}."
            )
        case events.Struck():
            return _struck(names[event.attack.target], event)
        case events.SystemLost():
            lost = gun_name(setup, event.unit, event.gun) if event.gun else f"its {event.system}"
            lost = "a weapon, but has none" if event.system == "a weapon" and not event.gun else lost
            return LogLine(f"{name} loses {lost} (rolled {str(event.roll).partition(' = ')[2]}).", "hit")
        case events.LeftPlay():
            return LogLine(f"{name} {event.cause}.", "hit" if event.status is Status.DESTROYED else "alert")
    return describe_common_event(setup, event) or LogLine(type(event).__name__, "detail")


def declaration_text(setup: Setup, unit: str, declaration: Declaration) -> str:
    """Words that follow the ship's name."""
    names = setup.unit_names
    verb, joint = {"close": ("closes", "on"), "hold": ("holds", "against"), "flee": ("flees", "from")}[
        declaration.course
    ]
    course = f"{verb} {joint} {names[declaration.engage]}" if declaration.engage else verb
    shots = [
        f"{gun_name(setup, unit, shot.gun)} at {names[shot.target]}" + f" ×{count}" * (count > 1)
        for shot, count in Counter(declaration.shots).items()
    ]
    broadside = "broadsides of " * (_craft(setup, unit).scale == "capital")
    fire = f"will fire {broadside}{', '.join(shots)}" if shots else "will not fire"
    return f"{course}{', adding piloting to Speed,' * declaration.push} and {fire}"


def _dice(roll: CodeRoll) -> str:
    return f"{roll.code}: {roll}"


def _craft(setup: Setup, unit: str) -> Craft:
    craft: object = next(setup.designs[each.design] for _, each in setup.scenario.placements() if each.id == unit)
    assert isinstance(craft, Craft)
    return craft


def gun_name(setup: Setup, unit: str, gun: str) -> str:
    station = stations(_craft(setup, unit)).get(gun)
    return station.name if station else f"weapon {gun}"


def _fires(setup: Setup, attack: Attack) -> str:
    names = setup.unit_names
    return f"{names[attack.unit]} fires {gun_name(setup, attack.unit, attack.gun)} at {names[attack.target]}"


def _idle(damage: Damage) -> str:
    return "dead in space" if damage.level == "dead in space" else "ionized" if damage.ionized else "adrift and unarmed"


def _range(setup: Setup, event: events.RangeSettled) -> str:
    names = setup.unit_names
    pair = f"{names[event.unit]} and {names[event.enemy]}"
    if event.after is None:
        change = "part beyond long range"
    else:
        change = f"{'stay at' if event.after == event.before else 'are now at'} {event.after} range"
    won = f"{names[event.winner]} wins the Speed roll. " if event.winner else "The Speed rolls tie. "
    return f"{won * event.rolled}{pair} {change}."


def _struck(name: str, event: events.Struck) -> LogLine:
    hull = "hull and shields" if event.attack.shielded else "hull"
    rolls = f"Damage {_dice(event.damage)} against {hull} {_dice(event.hull)}"
    if event.result == "no effect":
        return LogLine(f"{rolls}. {name} shrugs it off.")
    if event.result == "light":
        effect = "loses 1D of shields" if event.attack.shielded else "will be ionized next round"
        return LogLine(f"{rolls}. Light damage: {name} {effect}.", "hit")
    level = _LEVELS.get(event.now.level, event.now.level)
    heading = "A killing blow" if event.result == "destroyed" else f"{event.result.capitalize()} damage"
    return LogLine(f"{rolls}. {heading}{f': {name} is {level}' * (level != 'destroyed')}.", "hit")
