"""What was made of a text, line by line."""

from dataclasses import dataclass

from desktop.exchange.codec import Malformed
from ship_sheets.craft import Craft

_MOST_TOLD = 10


@dataclass(frozen=True)
class Message:
    # From 1.
    line: int
    text: str
    # A place in `Reading.ships`.
    ship: int | None = None

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}"


@dataclass(frozen=True)
class Use:
    """A piece of a line, and the field that it went into, such as “Hull” or “Laser Cannon: Damage”."""

    ship: int
    field: str
    text: str


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    uses: tuple[Use, ...] = ()
    # The pieces that were passed over. A line with no uses was passed over whole.
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ship:
    name: str
    line: int
    # None if it has a problem.
    craft: Craft | None


@dataclass(frozen=True)
class Reading:
    ships: tuple[Ship, ...]
    lines: tuple[Line, ...]
    # What was assumed or left out. The ship is imported all the same.
    warnings: tuple[Message, ...]
    # What could not be read. The ship is not imported.
    problems: tuple[Message, ...]

    @property
    def craft(self) -> tuple[Craft, ...]:
        return tuple(ship.craft for ship in self.ships if ship.craft)

    def refuse_problems(self) -> None:
        """For a caller that takes every ship or none."""
        if self.problems:
            more = len(self.problems) - _MOST_TOLD
            raise Malformed(" ".join(map(str, self.problems[:_MOST_TOLD])) + f" And {more} more." * (more > 0))
