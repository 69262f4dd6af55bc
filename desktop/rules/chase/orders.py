"""What the players are asked, and the orders that they give."""

from dataclasses import dataclass
from typing import ClassVar

from desktop.battle.records import Decision, Order
from desktop.rules.chase.world import Damage, Declaration, Reactions
from desktop.scenario.scenario import Band


@dataclass(frozen=True)
class JoinDecision(Decision):
    """A ship starts a round in no dogfight."""

    unit: str
    targets: tuple[str, ...]
    may_leave: bool


@dataclass(frozen=True)
class Join(Order):
    unit: str
    # The enemy to come against at long range; None stands by for a round.
    target: str | None


@dataclass(frozen=True)
class Leave(Order):
    unit: str


@dataclass(frozen=True)
class DeclareDecision(Decision):
    """The side's ships that have yet to declare. They may do so in any order."""

    units: tuple[str, ...]
    private: ClassVar[bool] = True


@dataclass(frozen=True)
class Declare(Order):
    unit: str
    declaration: Declaration


@dataclass(frozen=True)
class EvadeDecision(Decision):
    """Whether the pilot adds piloting to Maneuverability for this fire segment."""

    unit: str


@dataclass(frozen=True)
class ShieldDecision(Decision):
    """Whether to angle the shields against one attack."""

    unit: str
    # A place in `World.attacks`.
    attack: int


@dataclass(frozen=True)
class React(Order):
    """Yes or no to either reaction."""

    unit: str
    use: bool


@dataclass(frozen=True)
class SetReactions(Order):
    reactions: Reactions
    # None for every ship of the side.
    unit: str | None = None


@dataclass(frozen=True)
class OverrideRange(Order):
    """The game master sets two enemies at a range, pairing them if need be, or with None parts them."""

    unit: str
    enemy: str
    range: Band | None


@dataclass(frozen=True)
class OverrideDamage(Order):
    unit: str
    damage: Damage
