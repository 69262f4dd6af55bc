"""Dice codes such as `4D+2`: so many six-sided dice, and pips to add."""

import re
from typing import Any

_WRITTEN = re.compile(r"\s*([0-9]{1,4})\s*[dD]\s*(?:\+\s*([0-9]{1,4})\s*)?")


class DiceCode:
    """Pips never carry into dice. It is no dataclass, so that files hold it as its text.

    >>> print(DiceCode.read("5d + 2") + DiceCode(2, 2))
    7D+4
    """

    __slots__ = ("_dice", "_pips")

    def __init__(self, dice: int = 0, pips: int = 0) -> None:
        if dice < 0 or pips < 0:
            raise ValueError("a dice code has no negative dice or pips")
        self._dice, self._pips = dice, pips

    @classmethod
    def read(cls, text: object) -> "DiceCode":
        if isinstance(text, DiceCode):
            return text
        if not (isinstance(text, str) and (found := _WRITTEN.fullmatch(text))):
            raise ValueError(f"“{str(text).strip()}” is not a dice code. Write dice and pips, like 3D or 4D+2")
        return cls(int(found[1]), int(found[2] or 0))

    @property
    def dice(self) -> int:
        return self._dice

    @property
    def pips(self) -> int:
        return self._pips

    def plus(self, dice: int) -> "DiceCode":
        return self.less(-dice)

    def less(self, dice: int) -> "DiceCode":
        """The code after a penalty. The pips go only when there are too few dice to pay it.

        >>> print(DiceCode(2, 1).less(2), DiceCode(2, 1).less(3))
        0D+1 0D
        """
        return DiceCode(self._dice - dice, self._pips) if dice <= self._dice else DiceCode()

    @property
    def average(self) -> float:
        """Without the wild die."""
        return 3.5 * self._dice + self._pips

    def __add__(self, other: "DiceCode") -> "DiceCode":
        return DiceCode(self._dice + other._dice, self._pips + other._pips)

    def __bool__(self) -> bool:
        return bool(self._dice or self._pips)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DiceCode) and (self._dice, self._pips) == (other._dice, other._pips)

    def __hash__(self) -> int:
        return hash((self._dice, self._pips))

    def __str__(self) -> str:
        return f"{self._dice}D+{self._pips}" if self._pips else f"{self._dice}D"

    def __repr__(self) -> str:
        return f"DiceCode({self._dice}, {self._pips})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> dict[str, Any]:
        # Written out by hand, as only the file boundary imports pydantic.
        return {"type": "function-plain", "function": {"type": "no-info", "function": cls.read}}


NO_DICE = DiceCode()
