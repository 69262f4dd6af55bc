"""What the tables of both D6 rule sets have in common."""

import re
from collections.abc import Mapping
from fractions import Fraction

from desktop.battle.table_rules import TableRules, Tables
from desktop.scenario.table_cells import Cell, folded, one_of, whole, words
from desktop.scenario.table_layout import Layout, TableProblem, span_problems
from desktop.scenario.tables import Table

# With the largest codes that a craft can have, this keeps every roll within the limit of the odds.
MOST_DICE = 20
DIFFICULTY = whole(0, 99)


class D6Tables(TableRules):
    """A fixed list of tables, none of which depends on another."""

    editable = True

    def __init__(self, layouts: Mapping[str, Layout]) -> None:
        results = "damaged", "disengaged", "crippled", "destroyed"
        self._layouts = {
            **layouts,
            "victory-shares": named_rows("Enemy is", results, {"Percent of its points": whole(0, 999, "%")}),
            "victory-levels": Layout({"Percent": whole(0, 9999, "%"), "Result": words}),
        }

    def layouts(self, tables: Tables) -> dict[str, Layout]:
        return self._layouts

    def problems(self, tables: Tables) -> list[TableProblem]:
        problems = []
        for name, layout in self._layouts.items():
            missing = [TableProblem(Table(name, name, "house", (), ()), "it is missing")]
            problems += layout.problems(tables[name]) if name in tables else missing
        return problems


def named_rows(heading: str, names: tuple[str, ...], columns: Mapping[str, Cell]) -> Layout:
    """A table with just these rows."""
    return Layout({heading: one_of(names), **columns}, needs=names, more_rows=False)


def spans(columns: Mapping[str, Cell], start: int, end: int) -> Layout:
    """A table whose first column covers every number from `start` to `end`."""
    return Layout(
        columns, together=lambda table: span_problems(table, ((y, 0) for y in range(1, len(table.grid))), (start,), end)
    )


def dice(least: int, most: int, plus: str = "", zero: str = "0D") -> Cell:
    """Whole dice, written with `plus` when they add.

    >>> [dice(-5, 5, "+")(text) for text in ("3 d", "\N{MINUS SIGN}1", "+0D")]
    ['+3D', '-1D', '0D']
    """

    def spell(text: str) -> str:
        found = re.fullmatch(r"([-+]?[0-9]{1,9})d?", folded(text).replace(" ", ""))
        if not (found and least <= (count := int(found[1])) <= most):
            raise ValueError(f"“{text.strip()[:60]}” is not whole dice from {least}D to {most}D")
        return f"{plus * (count > 0)}{count}D" if count else zero

    return spell


def share(most: int) -> Cell:
    """
    >>> [share(4)(text) for text in ("0,5", "½", "2.0")]
    ['1/2', '1/2', '2']
    """

    def spell(text: str) -> str:
        # A digit before a fraction sign, as in 1½, would otherwise join its numerator.
        written = folded(re.sub(r"(?<=\d)(?=[¼½¾⅓⅔])", " ", text)).replace("\N{FRACTION SLASH}", "/")
        found = re.fullmatch(r"(?:(\d{1,2}) )?(\d{1,3}/[1-9]\d?)|\d{1,3}(?:[.,]\d{1,2})?", written, re.ASCII)
        if found:
            amount = int(found[1] or 0) + Fraction(found[2] or written.replace(",", "."))
            if amount <= most:
                return str(amount) if amount.numerator < 100 > amount.denominator else f"{float(amount):.2f}"
        raise ValueError(f"“{text.strip()[:60]}” is not a number from 0 to {most}, such as 1/2 or 0.5")

    return spell
