"""Reading damage as players say it: “23 on 2”, “Kestrel 23 damage shield 2, 5 internals”."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from desktop.errors import Refusal
from desktop.rules.impulse.companion.records import Strike
from desktop.scenario.table_cells import folded

EXAMPLES = "Type it like “23 on 2”, “23 internals” or “Kestrel 23 damage shield 2, 8 on 3”."
LONGEST = 400

_DAMAGE = "damage|dmg|dam|d|hits|hit|points|point|pts|pt"
_INSIDE = "internals|internal|ints|int|i|inside"
_SHIELD = "shields|shield|sh|s"
_ONTO = "on|onto|to|at|vs|against|through|via|from"
_TAKES = "takes|took|take|for|:|="
_BETWEEN = r",|;|and|then|plus|&|\+"
_NOT_WHOLE = r"\d\.\d|(?<!\w)-\d"
_KEYWORD = re.compile("|".join((_DAMAGE, _INSIDE, _SHIELD, _ONTO, _TAKES, _BETWEEN, r"of|the|no|number|\d+|\W")))

# These match words that each end in a space. A ship's name has become “@” and a number.
_SHIP = r"@(?P<ship{}>\d+) "
_POINTS = rf"(?:(?:{_DAMAGE}|of) )*"
_AMOUNT = (
    rf"(?:(?P<inside{{0}}>{_INSIDE}) |(?:{_DAMAGE}) )?(?:: )?(?P<damage>\d+) {_POINTS}"
    rf"(?:(?P<inside{{1}}>{_INSIDE}) {_POINTS})?"
).format(1, 2)
_NUMBERED = r"(?:(?:no \.|no|number|#) )"
_NAMED_SHIELD = rf"(?:(?:{_SHIELD}) {_NUMBERED}?|{_NUMBERED})"
_WHERE = rf"(?:(?:{_ONTO}) (?:the )?{_NAMED_SHIELD}?|{_NAMED_SHIELD})(?P<shield>\d+) (?:shield (?![\d#]))?"
_FIRST = rf"(?:{_SHIP.format(1)}(?:(?:{_TAKES}|,|-) )?)?"
_MIDDLE = rf"(?:(?:{_ONTO}) {_SHIP.format(2)}(?:['’] s )?)?"
_LAST = rf"(?:(?:(?:{_ONTO}|of) )?{_SHIP.format(3)})?"
_END = rf"(?:(?:(?:{_BETWEEN}) )+|$)"
_VOLLEYS = (
    re.compile(rf"{_FIRST}{_AMOUNT}{_MIDDLE}(?:(?:, (?!(?:{_SHIELD}|#) \d+ (?:{_TAKES}|\d)))?{_WHERE})?{_LAST}{_END}"),
    re.compile(rf"{_FIRST}{_WHERE}(?:(?:{_TAKES}) )?{_AMOUNT}{_LAST}{_END}"),
)


def read_strikes(text: str, names: Mapping[str, str], chosen: str | None) -> tuple[Strike, ...]:
    """The volleys in some words. One that names no ship is for the last one named, or else the `chosen` one.

    >>> read_strikes("kestrel 23 #2, 4 internals", {"k": "RSS Kestrel", "t": "Talon"}, "t")
    (Strike(unit='k', damage=23, shield=2, internal=False), Strike(unit='k', damage=4, shield=None, internal=True))
    """
    if len(text) > LONGEST:
        raise Refusal(f"That is over {LONGEST} characters. Enter a few volleys at a time.")
    if not any(re.search(_NOT_WHOLE, folded(name)) for name in names.values()) and re.search(_NOT_WHOLE, folded(text)):
        raise Refusal("Damage and shields are whole numbers above 0.")
    units = list(names)
    words = list(_with_ships(_words(text.strip().rstrip(".!")), names))
    if unknown := [word for word in words if word.isalpha() and not _KEYWORD.fullmatch(word)]:
        raise Refusal(f"“{unknown[0]}” is no ship here, and no word for damage. {EXAMPLES}")
    rest, strikes = "".join(f"{word} " for word in words), list[Strike]()
    while rest or not strikes:
        if (found := next(filter(None, (pattern.match(rest) for pattern in _VOLLEYS)), None)) is None:
            unread = re.sub(r"@(\d+)", lambda ship: names[units[int(ship[1])]], rest).strip()
            raise Refusal(f"“{unread}” cannot be read as damage. {EXAMPLES}" if unread else EXAMPLES)
        parts = found.groupdict()
        named = {units[int(number)] for key, number in parts.items() if key.startswith("ship") and number}
        if len(named) > 1:
            raise Refusal("A volley strikes one ship: name only that one.")
        if (chosen := named.pop() if named else chosen) is None:
            raise Refusal("Name the ship that is struck, or choose its sheet.")
        shield = int(parts["shield"]) if parts["shield"] else None
        strikes.append(Strike(chosen, int(parts["damage"]), shield, bool(parts["inside1"] or parts["inside2"])))
        rest = rest[found.end() :]
    return tuple(strikes)


def _words(text: str) -> tuple[str, ...]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", folded(text)) if not unicodedata.combining(each))
    return tuple(re.findall(r"\d+|[^\W\d_]+|\S", plain))


def _with_ships(words: tuple[str, ...], names: Mapping[str, str]) -> Iterator[str]:
    """The words, with the longest run that is a name, or part of only one, standing for its ship."""
    spelt = [_words(name) for name in names.values()]
    start = 0
    while start < len(words):
        runs = (words[start:end] for end in range(min(len(words), start + max(map(len, spelt), default=0)), start, -1))
        run, ships = next(((run, ships) for run in runs if (ships := _called(run, spelt))), (words[start:][:1], []))
        if ships[1:]:
            alike = " or ".join(list(names.values())[ship] for ship in ships[:4]) + " or another" * bool(ships[4:])
            raise Refusal(f"“{' '.join(run)}” could be {alike}. Type more of the name.")
        yield f"@{ships[0]}" if ships else run[0]
        start += len(run)


def _called(run: tuple[str, ...], spelt: list[tuple[str, ...]]) -> list[int]:
    if all(map(_KEYWORD.fullmatch, run)) and "-" not in run[1:-1]:
        return []
    if whole := [ship for ship, name in enumerate(spelt) if name == run]:
        return whole
    # A part that began with a number or “on” would swallow some of the volley.
    if _KEYWORD.fullmatch(run[0]):
        return []
    return [ship for ship, name in enumerate(spelt) if any(name[n : n + len(run)] == run for n in range(len(name)))]
