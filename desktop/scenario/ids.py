"""Ids made from names."""

import re
import unicodedata
from collections.abc import Container
from itertools import count


def fresh_id(name: str, taken: Container[str]) -> str:
    """
    >>> fresh_id("Épée & Co", {"epee-co"})
    'epee-co-2'
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:48].strip("-") or "untitled"
    return stem if stem not in taken else next(f"{stem}-{n}" for n in count(2) if f"{stem}-{n}" not in taken)
