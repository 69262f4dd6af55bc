"""What a cell of a rule table may hold. Each kind gives a cell's proper spelling, or says why it has none."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from fractions import Fraction

from ship_sheets.energy import read_energy, write_energy

# Raises ValueError with the cause.
Cell = Callable[[str], str]

DASH = "-"
MOST_LETTERS = 60
_DASHES = dict.fromkeys((*range(0x2010, 0x2016), 0x2212), DASH)
_WHOLE = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]00?)?")
_SPAN = re.compile(r"([0-9]{1,9})(?:[.,]00?|(?: ?(?:-|to|\.\.) ?([0-9]{1,9}))| ?(\+))?")
# 08-Jun, 8. Juni, Sep-15, 6/8/2025, 2025-06-08, 6月8日, and the day number of a date whose format was then cleared.
_DATE = re.compile(
    r"\d{1,2}[-./ ]+[^\W\d]{3,9}\.?([-./ ]+\d{2,4})?|[^\W\d]{3,5}[-./ ]+\d{2}(,? \d{4})?"
    r"|\d{1,4}([-./])\d{1,2}\3\d{1,4}([ t].*)?|.*\d ?[月월].*|[1-6]\d{4}"
)


def folded(text: str) -> str:
    """
    >>> folded(" Phaser\N{EN DASH}1 ")
    'phaser-1'
    """
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().split())


def _refusal(text: str, wanted: str) -> ValueError:
    shown = text.strip()
    shown = shown if len(shown) <= MOST_LETTERS else shown[:MOST_LETTERS] + "…"
    return ValueError(f"“{shown}” is not {wanted}" if shown else f"it is empty, and needs {wanted}")


def _refuse_a_date(text: str, example: str) -> None:
    if _DATE.fullmatch(folded(text)):
        raise ValueError(
            f"“{text.strip()}” looks like a date, which a spreadsheet makes of some figures. "
            f"Format the cell as text and type it again, or write it like {example}"
        )


def words(text: str) -> str:
    tidy = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 0 < len(tidy) <= MOST_LETTERS or any(unicodedata.category(c) in ("Cc", "Cs") for c in tidy):
        raise _refusal(text, f"a name of up to {MOST_LETTERS} letters")
    return tidy


def identifier(text: str) -> str:
    if not re.fullmatch(rf"[a-z0-9][a-z0-9_-]{{0,{MOST_LETTERS}}}", folded(text)):
        raise _refusal(text, "an id of plain letters, digits and hyphens")
    return folded(text)


def whole(least: int, most: int, unit: str = "") -> Cell:
    def spell(text: str) -> str:
        found = _WHOLE.fullmatch(folded(text).removesuffix(unit).strip())
        if not (found and least <= int(found[1]) <= most):
            raise _refusal(text, f"a whole number from {least} to {most}")
        return str(int(found[1]))

    return spell


def energy(least: Fraction | int, most: int, halves: bool = False) -> Cell:
    wanted = f"an amount from {write_energy(least)} to {most}, in {'halves' if halves else 'twelfths or larger parts'}"

    def spell(text: str) -> str:
        try:
            amount = read_energy(text.strip().removeprefix("+") or DASH)
        except ValueError:
            amount = None
        if amount is None or not least <= amount <= most or (halves and amount.denominator > 2):
            _refuse_a_date(text, "1½")
            raise _refusal(text, wanted)
        return write_energy(amount) if 4 % amount.denominator else f"{float(amount):g}"

    return spell


def span(least: int, most: int, open_ended: bool = False) -> Cell:
    """
    >>> [span(0, 32, open_ended=True)(text) for text in ("6 to 8", "06 - 06", "25 +")]
    ['6-8', '6', '25+']
    """

    def spell(text: str) -> str:
        if (found := _SPAN.fullmatch(folded(text))) is None or int(found[1]) > most:
            _refuse_a_date(text, "“6 to 8”")
        if found is None:
            raise _refusal(text, "a number, or a span such as 6-8")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise ValueError(f"“{text.strip()}” runs backwards")
        if first < least or last > most:
            raise _refusal(text, f"within {least} to {most}")
        if found[3] and not open_ended:
            raise ValueError(f"“{text.strip()}” needs an end, such as {first}-{min(most, first + 10)}")
        return f"{first}+" if found[3] else str(first) if first == last else f"{first}-{last}"

    return spell


def one_of(choices: Iterable[str], otherwise: Cell | None = None, wanted: str = "") -> Cell:
    known = {folded(choice): choice for choice in choices}

    def spell(text: str) -> str:
        if (choice := known.get(folded(text))) is not None:
            return choice
        if otherwise:
            return otherwise(text)
        raise _refusal(text, wanted or f"{'one of ' * (len(known) > 1)}{', '.join(f'“{c}”' for c in known.values())}")

    return spell


def or_dash(cell: Cell) -> Cell:
    def spell(text: str) -> str:
        try:
            return DASH if folded(text) == DASH else cell(text)
        except ValueError as error:
            raise ValueError(f"{error}, or a dash") from None

    return spell


def or_empty(cell: Cell) -> Cell:
    return lambda text: "" if folded(text) in ("", DASH) else cell(text)
