"""Counts and lists in words."""

from collections.abc import Iterable


def counted(count: int, thing: str, things: str = "") -> str:
    """
    >>> counted(1, "kill"), counted(2, "box"), counted(3, "enemy", "enemies")
    ('1 kill', '2 boxes', '3 enemies')
    """
    return f"{count} {thing if count == 1 else things or thing + ('es' if thing.endswith('x') else 's')}"


def listed(parts: Iterable[str]) -> str:
    """
    >>> listed("abc"), listed("a"), listed(())
    ('a, b and c', 'a', '')
    """
    names = list(parts)
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
