"""What lists, cards and the editor need to know of a rule set, without loading its referee."""

from dataclasses import dataclass
from typing import Literal

from desktop.scenario.maps import MapKind
from desktop.scenario.scenario import GOAL_SUBJECTS, GoalKind, Scenario
from ship_sheets.any_design import AnyDesign, Family, family_of

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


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

    def when(self, turn: int, step: int) -> str:
        """
        >>> [RULE_FACTS[rules].when(2, 3) for rules in ("impulse", "chase", "power", "boarding")]
        ['turn 2, impulse 3', 'round 2', 'turn 2, phase 3', 'turn 2, phase III']
        """
        if self.family == "craft":
            return f"{self.turn} {turn}"
        number = _NUMERALS[step - 1] if self.family == "character" and 0 < step <= len(_NUMERALS) else step
        part = f"{'impulse' if self.family == 'boxed' else 'phase'} {number}"
        return f"{self.turn} {turn}, {part if step else 'start'}"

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


def has_altitude(scenario: Scenario) -> bool:
    """The power rules have it unless it is turned off."""
    return "no altitude" not in scenario.options if scenario.rules == "power" else "altitude" in scenario.options


def facts_of(rules: str) -> RuleFacts:
    """A companion, and a map by itself, go by the impulse rules."""
    return RULE_FACTS.get(rules, RULE_FACTS["impulse"])
