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
    TABLES = "Rule tables"


FOR_UNITS = (Part.SHEETS, Part.FORMS, Part.COUNTERS)


@dataclass(frozen=True)
class PrintJob:
    dossier: Dossier
    parts: tuple[Part, ...]
    # Whether the energy forms show what has been filed, where the reader may know it.
    filled_in: bool = True


def nothing_for(dossier: Dossier, part: Part) -> str | None:
    """Why a part would have no pages."""
    if part in FOR_UNITS and not dossier.units:
        return "There are no ships to print. Open a scenario, a battle or a design."
    if part is Part.FORMS and not any(unit.blank_form for unit in dossier.units):
        return "None of these units allocates energy."
    return None
