"""The words by which a Tiled map speaks of terrain, and the properties that our exports add."""

import re
from functools import lru_cache

from desktop.scenario.maps import AreaKind
from desktop.space.sight import BodyKind

AREAS: dict[str, AreaKind] = {
    "asteroids": "asteroids",
    "nebula": "nebula",
    "deployment zone": "deployment",
    "objective zone": "objective",
}
BODIES: dict[str, BodyKind] = {"moon": "moon", "planet": "planet", "gas giant": "gas giant"}
TERRAIN_CHOICES: tuple[str, ...] = (*AREAS, *BODIES, "small mine", "large mine")

ALTITUDE, LOWEST, HIGHEST, RADIUS = "altitude", "lowest altitude", "highest altitude", "radius"
ID = "hexwake id"
# On a map: its name and settings. On a layer: painted cells that lie off the map.
SETTING = "hexwake "
BEYOND = "hexwake cells off the map"
# Marks our own tileset, whose tiles stand for terrain and are not art.
SWATCHES = "hexwake swatches"
# On the background's object: its exact rectangle and opacity, which Tiled would round.
BACKGROUND = "hexwake background"

_SPELLINGS = {
    "asteroids": r"asteroids?(field|belt)?",
    "nebula": r"nebulae?",
    "deployment zone": r"deploy(ment)?(zone|area)?",
    "objective zone": r"objective(zone|area)?",
    "moon": r"moon",
    "planet": r"planet",
    "gas giant": r"gasgiant",
    "small mine": r"(small)?mine(field)?|minesmall",
    "large mine": r"(large|big)mine|minelarge",
}


@lru_cache(maxsize=1024)
def recognised(name: str) -> str | None:
    """
    >>> [recognised(name) for name in ("Asteroid_Fields", "NEBULAE", "gasGiant 2", "miner")]
    ['asteroids', 'nebula', 'gas giant', None]
    """
    letters = "".join(filter(str.isalpha, name.casefold()))
    return next((kind for kind, spelling in _SPELLINGS.items() if re.fullmatch(f"({spelling})s?", letters)), None)
