"""Chances as players read them."""

from fractions import Fraction


def percent(chance: Fraction | int) -> str:
    """Only what is certain or impossible reads so.

    >>> [percent(Fraction(n, 1000)) for n in (0, 1, 415, 999, 1000)]
    ['0%', '<1%', '42%', '>99%', '100%']
    """
    whole = int(100 * chance + Fraction(1, 2))
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance < 1 else f"{whole}%"
