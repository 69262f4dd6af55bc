"""What a rule set gives campaigns."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from desktop.battle.battle import Battle
from desktop.battle.rule_set import RULE_SETS
from desktop.errors import Refusal
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Placement, Scale
from desktop.scenario.tables import Table

D = TypeVar("D")

# A unit's lasting condition: how much of each of its tracks is gone, by the track's key. Whole tracks are left out.
Wear = Mapping[str, int]
# A craft travels in another ship's bay. Only a warship takes a system.
Role = Literal["warship", "merchant", "base", "craft"]
Fate = Literal["survived", "withdrew", "destroyed"]
FATES: tuple[Fate, ...] = ("survived", "withdrew", "destroyed")


class Track(NamedTuple):
    """Something that a unit can lose, and that a campaign remembers."""

    key: str
    label: str
    most: int
    # Damage is repaired, stores are bought and crew are recruited.
    kind: Literal["damage", "stores", "crew"] = "damage"
    # For stores, the points for each one. For damage, how many boxes each counts as.
    worth: Fraction = Fraction(1)


class Crew(NamedTuple):
    # From -1 for green to 2 for ace.
    skill: int = 0
    commander: str = ""


@dataclass(frozen=True)
class ShipResult:
    fate: Fate = "survived"
    wear: Wear = field(default_factory=dict)
    kills: int = 0
    # The faction that boarded and took it, if it was not destroyed.
    captor: str | None = None


@dataclass(frozen=True)
class Theatre:
    """What a campaign's encounters are fought on and under."""

    map: Map
    turn_limit: int
    scale: Scale = "large"
    options: tuple[str, ...] = ()


class Logistics(ABC, Generic[D]):
    """A rule set's package may have a `logistics` module, whose `LOGISTICS` is its subclass of this."""

    theatre: Theatre

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self.tables = tables

    @abstractmethod
    def problems(self, design: object) -> Iterator[str]:
        """Why a design cannot serve under these rules. The other methods are only given those that can."""

    @abstractmethod
    def price(self, design: D) -> int:
        """Its points, or the shipyard's estimate if it has none."""

    @abstractmethod
    def role(self, design: D) -> Role: ...

    @abstractmethod
    def size(self, design: D) -> int:
        """1 for small, 2 for medium and 3 for large."""

    def deck(self, design: D) -> int:
        """The size of its deck for a boarding, or 0 if there is no room to fight aboard it."""
        return 0 if self.role(design) == "craft" else self.size(design)

    @abstractmethod
    def tracks(self, design: D) -> tuple[Track, ...]:
        """In the order that repairs are best made."""

    @abstractmethod
    def speed(self, design: D, wear: Wear) -> int:
        """Its best, in the rules' own measure."""

    @abstractmethod
    def crippled(self, design: D, wear: Wear) -> bool: ...

    def wrecked(self, design: D, wear: Wear) -> bool:
        """Whether no unit could come out of a battle in this condition."""
        return False

    @abstractmethod
    def piloted(self, design: D) -> bool:
        """Whether it has a pilot, and not a captain with a company that can take casualties."""

    def room(self, design: D, wear: Wear) -> int:
        """How many craft it can carry. Below zero, it has not even room for its own stores."""
        return 0

    def settled(self, design: D, wear: Wear) -> Wear:
        """The wear with whatever else must have been lost along with it."""
        return wear

    @abstractmethod
    def condition(self, design: D, wear: Wear) -> object:
        """The wear as the rules' own sheets show it: a `Sheet`, or a `Condition`."""

    @abstractmethod
    def skill_effect(self, design: D, skill: int) -> str:
        """What a crew's skill does in battle, in words."""

    @abstractmethod
    def under_way(self, design: D, wear: Wear) -> int:
        """The speed of a placement that arrives at an encounter."""

    @abstractmethod
    def place(self, unit: Placement, design: D, wear: Wear, crew: Crew) -> Placement:
        """The placement in this condition, and with this crew."""

    @abstractmethod
    def read(self, battle: Battle, before: Mapping[str, Wear]) -> dict[str, ShipResult]:
        """What has become of the units in `before`, which holds the wear that each was placed with."""


def tidy(wear: Wear) -> dict[str, int]:
    return {key: lost for key, lost in sorted(wear.items()) if lost}


def kills_among(attacks: Iterable[tuple[str, str]], destroyed: Iterable[str]) -> Counter[str]:
    """Each destroyed unit counts for the last to attack it. An attack is an attacker and a target.

    >>> kills_among([("a", "x"), ("b", "x"), ("a", "y")], ["x", "z"])
    Counter({'b': 1})
    """
    last = {target: attacker for attacker, target in attacks}
    return Counter(last[unit] for unit in destroyed if unit in last)


def campaign_rule_sets() -> list[str]:
    return [name for name in RULE_SETS if find_spec(f"desktop.rules.{name}.logistics")]


def logistics(rules: str, tables: Mapping[str, Table]) -> Logistics[Any]:
    if rules not in (known := campaign_rule_sets()):
        raise Refusal(f"No campaign can be fought under “{rules}”. The rules for campaigns are: {', '.join(known)}.")
    made: Logistics[Any] = import_module(f"desktop.rules.{rules}.logistics").LOGISTICS(tables)
    return made
