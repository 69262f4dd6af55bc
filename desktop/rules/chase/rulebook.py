"""A battle's tables and options, read once."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from desktop.errors import Refusal
from desktop.rules.chase.world import BANDS, RESULTS, SYSTEMS, Result, System
from desktop.rules.common.fates import Scoring
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import read_span
from ship_sheets.craft import MOST_GUNS
from ship_sheets.dice_code import DiceCode

T = TypeVar("T")
Rows = Mapping[str, tuple[str, ...]]

# Every switch is off unless a scenario lists it, so this one is named for undoing the default.
OPTIONS = {"every hit tells": "A hit of under half the hull roll is still light damage"}


class RangeRow(NamedTuple):
    gunnery: int
    shields: int
    damage_lost: int


class Rulebook:
    @staticmethod
    def of(setup: Setup) -> "Rulebook":
        return setup.derived(Rulebook)

    def __init__(self, setup: Setup) -> None:
        self.scenario, self._tables = setup.scenario, setup.tables
        self.ranges = self._read("ranges", lambda rows: {band: _range_row(*rows[band]) for band in BANDS})
        floors = self._read("damage", lambda rows: {result: Fraction(rows[result][0]) for result in RESULTS[1:]})
        if "every hit tells" in setup.scenario.options:
            floors["light"] = Fraction(0)
        # From the worst down, the multiple of the hull roll that the damage roll must reach.
        self.floors: tuple[tuple[Result, Fraction], ...] = tuple(reversed(floors.items()))
        self.systems = self._read("systems", lambda rows: {n: _system(*rows[str(n)]) for n in range(1, 7)})
        self.broadsides = self._read("broadsides", _broadsides)
        shares = self._read("victory-shares", lambda rows: {result: int(row[0]) for result, row in rows.items()})
        levels = self._read("victory-levels", lambda rows: [(int(least), row[0]) for least, row in rows.items()])
        self.scoring = Scoring(shares, tuple(sorted(levels, reverse=True)))

    def _read(self, table_id: str, read: Callable[[Rows], T]) -> T:
        try:
            return read(self._tables[table_id].by_row())
        except (ValueError, LookupError, TypeError, ArithmeticError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise Refusal(f"The rule table “{table_id}” cannot be read: {cause}.") from error


def result_of(floors: Iterable[tuple[Result, Fraction]], damage: int, hull: int) -> Result:
    reached = (result for result, floor in floors if damage * floor.denominator >= hull * floor.numerator)
    return next(reached, "no effect") if damage else "no effect"


def _range_row(gunnery: str, shields: str, damage: str) -> RangeRow:
    return RangeRow(int(gunnery), int(shields), DiceCode.read(damage.removeprefix("-")).dice)


def _system(name: str) -> System:
    return {str(system): system for system in SYSTEMS}[name]


def _broadsides(rows: Rows) -> dict[int, int]:
    dice = {
        guns: DiceCode.read(row[0].removeprefix("+")).dice for span, row in rows.items() for guns in read_span(span)
    }
    return {guns: dice[guns] for guns in range(1, MOST_GUNS + 1)}
