"""A set of cells, kept as runs along rows so that a large painted area stays small."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from desktop.space.grid import Cell

LARGEST_MAP = 500


@dataclass(frozen=True)
class Cells:
    """
    >>> (Cells.of([(1, 1), (2, 1), (3, 1)]) - Cells.of([(2, 1)])).runs
    ((1, 1, 1), (1, 3, 3))
    """

    # Each is a row, a first column and a last column.
    runs: tuple[tuple[int, int, int], ...] = ()

    def __post_init__(self) -> None:
        for row, first, last in self.runs:
            if not (1 <= row <= LARGEST_MAP and 1 <= first <= last <= LARGEST_MAP):
                raise ValueError(f"a run is a row, a first column and a last column, each 1 to {LARGEST_MAP}")

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Cells":
        """Cells that no map could hold are left out."""
        rows: dict[int, int] = {}
        for column, row in cells:
            if 1 <= column <= LARGEST_MAP and 1 <= row <= LARGEST_MAP:
                rows[row] = rows.get(row, 0) | 1 << column
        return cls.of_rows(rows)

    @classmethod
    def of_rows(cls, rows: Mapping[int, int]) -> "Cells":
        found = ((row, run) for row in sorted(rows) for run in re.finditer("1+", f"{rows[row]:b}"[::-1]))
        return cls(tuple((row, run.start(), run.end() - 1) for row, run in found))

    @classmethod
    def block(cls, columns: int, rows: int) -> "Cells":
        return cls(tuple((row, 1, columns) for row in range(1, rows + 1)))

    @cached_property
    def rows(self) -> dict[int, int]:
        """For each row that has any, its columns as the bits of a number."""
        rows: dict[int, int] = {}
        for row, first, last in self.runs:
            rows[row] = rows.get(row, 0) | (1 << last + 1) - (1 << first)
        return rows

    @property
    def middle(self) -> Cell:
        """A cell well inside a set that has any."""
        row, first, last = self.runs[len(self.runs) // 2]
        return (first + last) // 2, row

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] > 0 and bool(self.rows.get(cell[1], 0) >> cell[0] & 1)

    def __iter__(self) -> Iterator[Cell]:
        return ((column, row) for row, first, last in self.runs for column in range(first, last + 1))

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __len__(self) -> int:
        return sum(bits.bit_count() for bits in self.rows.values())

    def __or__(self, other: "Cells") -> "Cells":
        return Cells.of_rows({row: self.rows.get(row, 0) | other.rows.get(row, 0) for row in self.rows | other.rows})

    def __sub__(self, other: "Cells") -> "Cells":
        return Cells.of_rows({row: bits & ~other.rows.get(row, 0) for row, bits in self.rows.items()})

    def __and__(self, other: "Cells") -> "Cells":
        return Cells.of_rows({row: bits & other.rows.get(row, 0) for row, bits in self.rows.items()})
