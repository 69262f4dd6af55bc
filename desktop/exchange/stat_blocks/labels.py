"""The labels that stat blocks use, and the item that holds one with its value."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

_SHIP = "(?:star ?ship|star ?fighter|capital ship|capital|ship)"
_AIR = r"(?:atmospher(?:e|ic)|atmo?s?\.?|air|ground|planetary|orbital)"
_CODE = "(?: (?:code|rating|dice|strength))?"
# Where one spelling begins another, the longer must be met first.
_SPELLINGS = {
    "other": rf"{_AIR}(?: (?:range|rng|speed|move))?|(?:range|speed|move) \({_AIR}\)|(?:sensors?|scan|comms?) range"
    r"|cargo(?: (?:capacity|space))?|(?:backup|reserve) shields?|shield backup|damage control|hull points|skeleton"
    r"|length|cost|price|passengers|troops|consumables|hyperdrive(?: (?:multiplier|backup))?|backup hyperdrive"
    r"|nav(?:igation)? ?computer|passive|scan|search|focus|astrogation|availability|affiliation|era|source"
    r"|manufacturer|fire rate|rate of fire|blast radius|altitude range",
    "skills": r"crew skills?|skills",
    "skill": r"skill",
    "sensors": r"sensors?",
    "piloting": rf"(?:{_SHIP} )?pilot(?:ing)?(?: skill)?|space transports?",
    "gunnery": rf"(?:{_SHIP} )?gunnery(?: skill)?|gunners?(?: skill)?",
    "shield skill": r"(?:star ?ship|capital ship) shields|shields? skill",
    "perception": r"perception",
    "name": r"(?:(?:ship|craft|vessel) )?name|ship|vessel",
    "craft": r"craft|model|starship",
    "role": r"type|class|role",
    "description": r"description|capsule|background",
    "notes": r"(?:game )?notes?",
    "scale": r"scale",
    "crew": r"crew",
    "maneuver": rf"man(?:oeu|eu|ue|ou|œu|u)v(?:e?r(?:e?ab(?:ility|\.)?|ing|e)?|\.)?{_CODE}|ma?nvr\.?|man\.?",
    "range": r"(?:space|weapons?) (?:ranges?|rng)|range \(space\)|ranges?|rng\.?",
    "space": r"space(?: (?:move(?:ment)?|speed|units))?|(?:speed|move) \(space\)|spc\.?",
    "speed": rf"sub-?light(?: speed)?{_CODE}|speed{_CODE}|spd\.?",
    "move": r"move(?:ment)?",
    "hull": rf"hull{_CODE}",
    "shields": rf"(?:deflector )?shields?{_CODE}|deflectors|shlds?\.?|shd\.?",
    "rating": r"rating",
    "turbos": r"turbos?(?: boosters?)?",
    "flaps": r"(?:braking|breaking|brake) flaps?",
    "weapons": r"(?:weapon(?:s|ry| systems| name)?|armaments?)(?: ?#?[0-9](?=:))?",
    "arc": r"(?:fir(?:e|ing) )?arcs?",
    "fire control": rf"fire[- ]?(?:control|ctrl\.?|ctl\.?|con\.?){_CODE}|f\.?c\.?",
    "damage": rf"(?:combined )?(?:damage|dmg\.?|dam\.?){_CODE}",
    "count": r"count|qty\.?|quantity",
    "ammo": r"ammo|ammunition|rounds",
}
SKILLS = {"piloting", "gunnery", "shield skill", "perception"}
SHIP_FIGURES = {"maneuver", "space", "speed", "hull", "shields"}
WEAPON_FIGURES = {"arc", "fire control", "range", "damage"}
FIGURES = SKILLS | SHIP_FIGURES | WEAPON_FIGURES
FLAGS = {"turbos", "flaps"}
NAMES = {"name", "craft"}
PROSE = {"description", "notes"}
# A character's, whose block may follow a ship's.
ATTRIBUTE = re.compile(r"(?i)(?:dexterity|knowledge|mechanical|technical|dex|kno|mec|tec):? [0-9] ?d\b")
# The words for a field in previews and messages, where they are not its key.
_TITLES = {"maneuver": "Maneuverability", "flaps": "Braking Flaps", "arc": "Fire Arc", "role": "Type", "craft": "Name"}
_OFTEN_MISSPELT = ("maneuverability", "shields", "damage", "fire control", "space range", "sublight speed", "weapons")

_PATTERNS = {key: re.compile(spelling, re.IGNORECASE) for key, spelling in _SPELLINGS.items()}
_ONE = rf"(?:{'|'.join(_SPELLINGS.values())})(?![^\W\d_])"
# One label, or several that share a value: Hull/Shields.
LABEL = re.compile(rf"(?<![\w-]){_ONE}(?: ?[/&] ?{_ONE}){{0,6}}", re.IGNORECASE)


@dataclass
class Item:
    """A label with its value, or loose text under the key `text`."""

    key: str
    value: str
    line: int
    label: str = ""
    label_line: int = 0
    # The further lines that its value runs on to.
    wraps: tuple[int, ...] = ()
    # Whether it starts its row, and how that row stands out.
    first: bool = False
    heading: bool = False
    gap: bool = False
    # What is wrong with it, or was assumed, from its layout alone.
    problem: str = ""
    warning: str = ""
    # The field that it was read into.
    used_as: str = ""

    @property
    def title(self) -> str:
        return _TITLES.get(self.key, self.key.title())

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (self.label, self.value)))


@lru_cache(maxsize=1024)
def keys_of(label: str) -> tuple[str, ...]:
    """
    >>> keys_of("Hull/Shields:"), keys_of("Manoeuvrability"), keys_of("Hull Breaker")
    (('hull', 'shields'), ('maneuver',), ())
    """
    label = label.rstrip(": ")
    if not LABEL.fullmatch(label):
        return ()
    parts = (part.strip() for part in re.split("[/&]", label))
    return tuple(next((key for key, known in _PATTERNS.items() if known.fullmatch(part)), "other") for part in parts)


def corrected(label: str) -> str | None:
    """The label that this one misspells."""
    near = get_close_matches(label.lower(), _OFTEN_MISSPELT, 1, 0.82) if len(label) < 20 else []
    return near[0] if near and near[0].count(" ") == label.count(" ") else None
