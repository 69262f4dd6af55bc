"""The lines of an energy form, and amounts as players write them. Energy is always an exact fraction."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

NONE = Fraction(0)
SMALLEST_PART = 12

_DECIMAL = re.compile(r"\d{1,4}([.,]\d{0,4})?|[.,]\d{1,4}")
_MIXED = re.compile(r"(?:(\d{1,4})[ +]+)?(\d{1,4}) ?/ ?(\d{1,4})")
_GLYPHS = {Fraction(1, 2): "½", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


@dataclass(frozen=True)
class Line:
    """A line of an energy form."""

    id: str
    label: str
    group: str
    allowed: tuple[Fraction, ...]
    # What the line takes. It is also the reason given for any other amount.
    rule: str
    kind: Literal["energy", "source", "switch", "number"] = "energy"
    # Seldom used, so that a form may fold it away.
    rare: bool = False


def read_energy(text: str) -> Fraction:
    """Read `1.5`, `1,5`, `1 1/2` or `1½`. An empty cell is nothing.

    >>> read_energy("1½") == read_energy("1,5") == Fraction(3, 2)
    True
    """
    # Normalising "1½" without a space would give "11/2".
    spaced = "".join(f" {c}" if unicodedata.decomposition(c).startswith("<fraction>") else c for c in text)
    plain = " ".join(unicodedata.normalize("NFKC", spaced).replace("\N{FRACTION SLASH}", "/").split())
    if not plain:
        return NONE
    if _DECIMAL.fullmatch(plain):
        amount = Fraction(plain.replace(",", "."))
    elif (mixed := _MIXED.fullmatch(plain)) and int(mixed[3]):
        amount = int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    elif plain[0] in "-−":
        raise ValueError("Energy cannot be negative.")
    else:
        raise ValueError(f"“{text.strip()}” is not an amount. Write it like 2, 1.5 or 1 1/2.")
    if SMALLEST_PART % amount.denominator:
        raise ValueError("Energy comes in halves, thirds, quarters, sixths or twelfths.")
    return amount


def write_energy(amount: Fraction | int) -> str:
    """The shortest way to write an amount.

    >>> write_energy(Fraction(21, 2)), write_energy(Fraction(-1, 2)), write_energy(Fraction(13, 12))
    ('10½', '−½', '1 1/12')
    """
    if amount < 0:
        return "−" + write_energy(-amount)
    whole, part = divmod(Fraction(amount), 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{_GLYPHS.get(part, f' {part}')}".strip()
