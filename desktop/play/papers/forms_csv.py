"""A battle's energy forms for a spreadsheet: for each unit a row a line item, and a column a turn."""

from fractions import Fraction

from desktop.errors import Refusal
from desktop.exchange.spreadsheet import guarded, write_rows
from desktop.play.papers.dossier import Dossier
from desktop.play.papers.marks import one_line


def forms_csv(dossier: Dossier) -> bytes:
    turns = range(1, 1 + max((unit.turns_filed for unit in dossier.units), default=0))
    if not turns:
        raise Refusal(
            f"{dossier.reader} has filed no energy form yet."
            if dossier.reader
            else "there are no energy forms to show."
        )
    rows = [["Side", "Unit", "Group", "Line", *(f"Turn {turn}" for turn in turns)]]
    for unit in dossier.units:
        for row in unit.filed_forms:
            words = (guarded(one_line(text)) for text in (unit.side or "", unit.name, row.group, row.label))
            rows.append([*words, *(_figure(row.cells.get(turn, "")) for turn in turns)])
    # Excel takes a file for UTF-8 only if it has the mark.
    return write_rows(rows).encode("utf-8-sig")


def _figure(cell: Fraction | str) -> str:
    """As a decimal, since a spreadsheet reads 1/2 as a date.

    >>> _figure(Fraction(21, 2)), _figure(Fraction(4)), _figure(Fraction(2, 3))
    ('10.5', '4', '0.666666666666667')
    """
    return cell if isinstance(cell, str) else f"{float(cell):.15g}"
