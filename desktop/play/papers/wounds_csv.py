"""A boarding action's casualties for a spreadsheet: a row for each wound, and one for a character that has none."""

from desktop.exchange.spreadsheet import guarded, write_rows
from desktop.play.papers.dossier import Dossier
from desktop.play.papers.marks import one_line
from desktop.play.papers.trooper_sheet import TrooperCard

_COLUMNS = ("Side", "Unit", "Design", "Fate", "Damage Factor", "Left", "Location", "Wound", "Points", "Effects")


def wounds_csv(dossier: Dossier) -> bytes:
    rows = [list(_COLUMNS)]
    for unit in dossier.units:
        assert isinstance(unit.card, TrooperCard)
        trooper, injuries = unit.card.trooper, unit.card.injuries
        who = unit.side, unit.name, trooper.name, unit.fate, trooper.damage_factor, injuries.left(trooper)
        wounds = [
            (wound.location, str(wound.level), str(wound.points), ", ".join(wound.effects)) for wound in injuries.wounds
        ]
        rows += [[guarded(one_line(str(cell))) for cell in (*who, *wound)] for wound in wounds or [("",) * 4]]
    # Excel takes a file for UTF-8 only if it has the mark.
    return write_rows(rows).encode("utf-8-sig")
