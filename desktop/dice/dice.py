"""A battle's dice. Each die has a serial number, and its face depends on that and the seed alone."""

import hashlib
import re
import secrets
from dataclasses import dataclass, replace
from typing import Literal

Source = Literal["seeded", "typed", "override"]


@dataclass(frozen=True)
class Roll:
    faces: tuple[int, ...]
    # The serial number of the first die, by which a game master can change the roll.
    serial: int
    sides: int = 6
    source: Source = "seeded"

    @property
    def total(self) -> int:
        return sum(self.faces)

    def __str__(self) -> str:
        text = "+".join(map(str, self.faces))
        if len(self.faces) > 1:
            text += f" = {self.total}"
        return text + (" (set by the game master)" if self.source == "override" else "")


@dataclass(frozen=True)
class GivenDie:
    """A face that a person supplied for a die not yet rolled."""

    serial: int
    face: int
    source: Source


@dataclass(frozen=True)
class Dice:
    seed: int
    rolled: int = 0
    typed_in: bool = False
    given: tuple[GivenDie, ...] = ()

    def roll(self, count: int, sides: int = 6) -> "tuple[Roll, Dice] | None":
        """The roll and the dice after it; None when the players must first type the faces in."""
        given = {die.serial: die for die in self.given if die.face <= sides}
        serials = range(self.rolled, self.rolled + count)
        if self.typed_in and any(serial not in given for serial in serials):
            return None
        faces = tuple(given[n].face if n in given else derive(self.seed, n) % sides + 1 for n in serials)
        sources = {given[serial].source for serial in serials if serial in given}
        source: Source = "override" if "override" in sources else "typed" if sources else "seeded"
        later = tuple(die for die in self.given if die.serial >= serials.stop)
        return Roll(faces, self.rolled, sides, source), replace(self, rolled=serials.stop, given=later)

    def give(self, serial: int, faces: tuple[int, ...], source: Source) -> "Dice":
        new = {n: GivenDie(n, face, source) for n, face in enumerate(faces, serial)}
        return replace(self, given=(*(die for die in self.given if die.serial not in new), *new.values()))


def derive(seed: int, *labels: object) -> int:
    """A number that depends only on a seed and labels, the same on every platform, and that hides the seed."""
    text = ":".join(map(str, (seed, *labels)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def fresh_seed() -> int:
    return secrets.randbelow(2**48)


def read_faces(text: str, sides: int = 6) -> tuple[int, ...]:
    """Faces as players type them. Dice of fewer than ten sides need no separator.

    >>> read_faces("3 4") == read_faces("3+4") == read_faces("34") == (3, 4)
    True

    A d10 is marked 0 for 10, and percentile dice 00 for 100.

    >>> read_faces("0 7", 10), read_faces("00 07", 100), read_faces("20 0", 20)
    ((10, 7), (100, 7), (20, 0))
    """
    if not re.fullmatch(r"[\d\s,;+]*", text):
        raise ValueError(f"“{text.strip()}” is not a list of faces. Type the numbers rolled, like 3 5.")
    faces = map(int, re.findall(r"\d" if sides < 10 else r"\d{1,3}", text))
    return tuple(sides if face == 0 and sides in (10, 100) else face for face in faces)
