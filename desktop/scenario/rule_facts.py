"""What lists, cards and the editor need to know of a rule set, without loading its referee."""

from dataclasses import dataclass
from typing import Literal

from desktop.scenario.maps import MapKind
from desktop.scenario.scenario import GOAL_SUBJECTS, GoalKind
from ship_sheets.any_design import AnyDesign, Family, family_of


@dataclass(frozen=True)
class RuleFacts:
    title: str
    about: str
    # What its players call a turn.
    turn: str
    # None for rules with no map, and so no zones or budgets.
    map_kind: MapKind | None
    family: Family
    # The figure that its D6 craft move by. None for rules of the other families.
    moves_by: Literal["space", "speed"] | None = None

    @property
    def goal_kinds(self) -> tuple[GoalKind, ...]:
        return tuple(kind for kind in GOAL_SUBJECTS if self.map_kind or kind not in ("escort", "hold"))

    def plays(self, design: AnyDesign) -> bool:
        """Whether a design is of the sort that these rules are for."""
        own = family_of(design.kind) == self.family
        return own and (not self.moves_by or getattr(design, self.moves_by) is not None)


RULE_FACTS = {
    "impulse": RuleFacts(
        "Impulse", "Energy forms, sheets of boxes and 32 impulses a turn, on hexes.", "turn", "hex", "boxed"
    ),
    "dogfight": RuleFacts(
        "Dogfight", "D6 miniatures with the wild die, on a free map.", "round", "free", "craft", "space"
    ),
    "chase": RuleFacts(
        "Chase", "First-edition D6, with three range bands and no map.", "round", None, "craft", "speed"
    ),
    "power": RuleFacts(
        "Power", "Power shared out in secret, and three phases a turn, on hexes.", "turn", "hex", "power"
    ),
    "boarding": RuleFacts(
        "Boarding", "Characters fighting through a deck plan, on a free map.", "turn", "free", "character"
    ),
}
TURN_WORDS = tuple(dict.fromkeys(facts.turn for facts in RULE_FACTS.values()))


def facts_of(rules: str) -> RuleFacts:
    """A companion, and a map by itself, go by the impulse rules."""
    return RULE_FACTS.get(rules, RULE_FACTS["impulse"])
