"""What to print."""

from dataclasses import dataclass
from enum import StrEnum

from desktop.play.papers.dossier import Dossier


class Part(StrEnum):
    SHEETS = "Ship sheets"
    FORMS = "Energy forms"
    COUNTERS = "Counters"
    IMPULSE_CHART = "Impulse chart"
    RANGE_CHART = "Altitude range chart"
    TURN_TEMPLATES = "Turn templates"
    RANGE_TRACK = "Range tracks"
    PHASE_CHART = "Movement chart"
    TURN_CHART = "Turn sequence and seconds"
    TABLES = "Rule tables"


FOR_UNITS = (Part.SHEETS, Part.FORMS, Part.COUNTERS)
_OWN_PARTS = {
    "dogfight": (Part.TURN_TEMPLATES, Part.RANGE_CHART),
    "chase": (Part.RANGE_TRACK,),
    "power": (Part.FORMS, Part.PHASE_CHART, Part.RANGE_CHART),
    "boarding": (Part.TURN_CHART,),
}
_IMPULSE_PARTS = (Part.FORMS, Part.IMPULSE_CHART, Part.RANGE_CHART)


@dataclass(frozen=True)
class PrintJob:
    dossier: Dossier
    parts: tuple[Part, ...]
    # Whether the energy forms show what has been filed, where the reader may know it.
    filled_in: bool = True


def parts_of(rules: str) -> set[Part]:
    return {Part.SHEETS, Part.COUNTERS, Part.TABLES, *_OWN_PARTS.get(rules, _IMPULSE_PARTS)}


def nothing_for(dossier: Dossier, part: Part) -> str | None:
    """Why a part would have no pages."""
    if part not in parts_of(dossier.rules):
        return f"The {dossier.rules} rules do not use this."
    if part in FOR_UNITS and not dossier.units:
        return "There are no units to print. Open a scenario, a battle or a design."
    if part is Part.FORMS and not any(unit.blank_form for unit in dossier.units):
        return "None of these units allocates energy."
    return None
