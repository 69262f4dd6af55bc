"""A share of battles, with how far it can be trusted."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Share(NamedTuple):
    """So many of so many. A draw may count as half.

    >>> print(Share(81, 263))
    30.8% (25.5% to 36.6%)
    """

    part: float
    whole: int

    @property
    def rate(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds for few battles and for rates near 0 or 1. With halves it errs on the wide side."""
        if not self.whole:
            return 0.0, 1.0
        padded = self.whole + _Z**2
        middle = (self.part + _Z**2 / 2) / padded
        reach = _Z * sqrt(self.part * (1 - self.rate) + _Z**2 / 4) / padded
        return max(0.0, middle - reach), min(1.0, middle + reach)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.rate:.1%} ({low:.1%} to {high:.1%})"
