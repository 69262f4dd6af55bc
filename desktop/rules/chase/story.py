"""What happens, in sentences with no dice in them, for a game master to read aloud."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from desktop.battle.records import Event
from desktop.battle.table_orders import Ended, Overridden
from desktop.rules.chase import events
from desktop.rules.chase.narration import gun_name
from desktop.rules.common.events import Conceded
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Setup

_DECLARATIONS = events.Declared | events.Idled
# More ships than this doing the same thing are counted, not named.
_MOST_NAMED = 3
_COURSES = {
    "close": ("closes in", "close in"),
    "hold": ("holds steady", "hold steady"),
    "flee": ("breaks away", "break away"),
}
_LEVELS = {"heavy": "is heavily damaged", "severe": "is severely damaged", "dead in space": "is dead in space"}


def moment(event: Event) -> str:
    """Events that follow one another with the same moment are told, and acted, as one."""
    if isinstance(event, events.Declared | events.Idled):
        return "declarations"
    if isinstance(event, events.ShieldsRolled):
        return "shields"
    if isinstance(event, events.Joined) and event.time.turn == 1:
        return "opening"
    return f"ranges of {event.unit}" if isinstance(event, events.RangeSettled) else str(id(event))


def story(setup: Setup, happened: Iterable[Event]) -> Iterator[tuple[int, str]]:
    """Each line, with its round."""
    for (time, _), together in groupby(happened, lambda event: (event.time, moment(event))):
        if line := aloud(setup, list(together)):
            yield time.turn, line


def aloud(setup: Setup, together: Sequence[Event]) -> str:
    """For the events of one moment. It is empty for those not worth telling, which include all secrets."""
    names, event = setup.unit_names, together[0]
    name = names.get(getattr(event, "unit", ""))
    match event:
        case events.Declared() | events.Idled():
            return _told((names[each.unit], *_intent(each)) for each in together if isinstance(each, _DECLARATIONS))
        case events.Joined():
            return _told(_joining(setup, each) for each in together if isinstance(each, events.Joined))
        case events.RangeSettled():
            ranges = (each for each in together if isinstance(each, events.RangeSettled))
            return _told(_ranging(setup, each) for each in ranges if each.rolled or each.after != each.before)
        case events.Arrived():
            return f"{name} arrives."
        case events.StoodBy():
            return f"{name} stands by."
        case events.ShieldsRolled():
            angled = (each.attack for each in together if isinstance(each, events.ShieldsRolled))
            ships = dict.fromkeys(names[attack.target] for attack in angled if attack.shielded)
            return _told((ship, "angles its shields", "angle their shields") for ship in ships)
        case events.TorpedoStopped(attack):
            return f"A torpedo from {names[attack.unit]} bursts on the shields of {names[attack.target]}."
        case events.Fired(attack, roll):
            short = event.difficulty - roll.total
            how = "hits" if attack.hit else "just misses" if short <= 2 else "misses"
            gun = gun_name(setup, attack.unit, attack.gun)
            return f"{names[attack.unit]} fires its {gun} at {names[attack.target]}, and {how}."
        case events.Struck():
            return _struck(names[event.attack.unit], names[event.attack.target], event)
        case events.SystemLost() if event.gun or event.system != "a weapon":
            return f"{name} loses its {gun_name(setup, event.unit, event.gun) if event.gun else event.system}."
        case events.LeftPlay():
            return f"{name} blows apart." if event.status is Status.DESTROYED else f"{name} {event.cause}."
        case Conceded(side):
            return f"{side} concedes."
        case Overridden(text):
            return text[:1].upper() + text[1:]
        case Ended(outcome):
            return f"{outcome.headline}. {outcome.reason}"
    return ""


def _told(deeds: Iterable[tuple[str, str, str]]) -> str:
    """Each is a name, and what is said of one ship and of several.

    >>> _told([("A", "runs", "run"), ("B", "waits", "wait"), ("C", "runs", "run")])
    'A and C run. B waits.'
    """
    doers: dict[tuple[str, str], list[str]] = {}
    for name, one, several in deeds:
        doers.setdefault((one, several), []).append(name)
    return " ".join(f"{_listed(names)} {words[len(names) > 1]}." for words, names in doers.items())


def _listed(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{names[0]} and {len(names) - 1} others"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _intent(event: events.Declared | events.Idled) -> tuple[str, str]:
    return _COURSES[event.declaration.course] if isinstance(event, events.Declared) else ("drifts", "drift")


def _joining(setup: Setup, event: events.Joined) -> tuple[str, str, str]:
    rest = f"on {setup.unit_names[event.target]} at {event.range} range"
    return setup.unit_names[event.unit], f"takes {rest}", f"take {rest}"


def _ranging(setup: Setup, event: events.RangeSettled) -> tuple[str, str, str]:
    lone, enemy = setup.unit_names[event.unit], setup.unit_names[event.enemy]
    if event.after is None:
        return enemy, f"loses sight of {lone}", f"lose sight of {lone}"
    rest = f"{'still' if event.after == event.before else 'now'} at {event.after} range from {lone}"
    return enemy, f"is {rest}", f"are {rest}"


def _struck(shooter: str, target: str, event: events.Struck) -> str:
    if event.result == "no effect":
        return f"{target} shrugs off the hit from {shooter}."
    if event.result == "light" and event.attack.shielded:
        return f"The shields of {target} take the hit from {shooter}, and weaken."
    if event.result == "light":
        return f"The hit from {shooter} ionizes {target}: it will be helpless next round."
    if event.now.level == "destroyed":
        return f"The hit from {shooter} tears {target} open."
    return f"The hit from {shooter} goes home: {target} {_LEVELS[event.now.level]}."
