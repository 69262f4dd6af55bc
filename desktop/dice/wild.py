"""Rolling dice codes, with the wild die or without, on a battle's dice."""

from dataclasses import dataclass
from typing import Literal, Protocol

from desktop.dice.dice import Roll
from ship_sheets.dice_code import DiceCode

# A Character Point's die adds and rolls again on a 6 as the wild die does, but its 1 cancels nothing.
RollKind = Literal["wild", "plain", "point"]


class Roller(Protocol):
    """The referee."""

    def roll(self, count: int, side: str, purpose: str, sides: int = 6, wild: bool = False) -> Roll: ...


@dataclass(frozen=True)
class CodeRoll(Roll):
    """`faces` holds one face for each die of the code, with the wild die last.

    A game master overrides those like those of any `Roll`; a wild die set to 6 is then rolled on.

    >>> print(CodeRoll((3, 2, 3, 2, 2, 6), 0, pips=4, again=(Roll((4,), 6),)))
    3+2+3+2+2+[6+4]+(4) = 26
    >>> print(CodeRoll((5, 5, 6, 1), 0))
    5+5+6+[1] = 10
    """

    pips: int = 0
    # The wild die's further rolls, one die each.
    again: tuple[Roll, ...] = ()
    kind: RollKind = "wild"

    @property
    def code(self) -> DiceCode:
        return DiceCode(len(self.faces), self.pips)

    @property
    def mishap(self) -> bool:
        """Whether the wild die showed 1, which cancels itself and the highest other die."""
        return self.kind == "wild" and self.faces[-1:] == (1,)

    @property
    def total(self) -> int:
        counted = sorted(self.faces[:-1])[:-1] if self.mishap else self.faces
        return sum(counted) + sum(roll.total for roll in self.again) + self.pips

    @property
    def terms(self) -> str:
        terms = list(map(str, self.faces))
        if terms and self.kind != "plain":
            terms[-1] = f"[{'+'.join((terms[-1], *(str(roll.total) for roll in self.again)))}]"
        return "+".join([*terms, f"({self.pips})"] if self.pips else terms) or "no dice"

    def __str__(self) -> str:
        overridden = any(roll.source == "override" for roll in (self, *self.again))
        return f"{self.terms} = {self.total}" + " (set by the game master)" * overridden


def roll_code(referee: Roller, code: DiceCode, side: str, purpose: str, wild: bool = True) -> CodeRoll:
    return _roll(referee, code, side, purpose, "wild" if wild else "plain")


def roll_point(referee: Roller, side: str, purpose: str) -> CodeRoll:
    """The die that a Character Point adds."""
    return _roll(referee, DiceCode(1), side, purpose, "point")


def _roll(referee: Roller, code: DiceCode, side: str, purpose: str, kind: RollKind) -> CodeRoll:
    last = first = referee.roll(code.dice, side, purpose, wild=kind == "wild" and code.dice > 1)
    again = []
    while kind != "plain" and last.faces[-1:] == (6,):
        again.append(last := referee.roll(1, side, f"{purpose}: the 6 rolls again"))
    return CodeRoll(first.faces, first.serial, first.sides, first.source, code.pips, tuple(again), kind)
