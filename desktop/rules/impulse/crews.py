"""What a crew's skill does, from −1 for green to 2 for ace. These are house rules."""

from collections.abc import Iterator

from desktop.scenario.scenario import GRADES
from ship_sheets.design import Design


def crew_eccm(skill: int) -> int:
    """It is free, and beyond the sensor's limit."""
    return max(0, skill)


def skill_effects(design: Design, skill: int) -> Iterator[str]:
    if crew_eccm(skill):
        yield f"+{crew_eccm(skill)} ECCM"
    if skill:
        yield f"{skill:+} to its dogfight rating" if design.kind == "fighter" else f"{-skill:+} on breakdown rolls"


def crew_note(design: Design, skill: int, commander: str) -> str:
    effects = ", ".join(skill_effects(design, skill))
    return f"{GRADES[skill]} crew" + f" under {commander}" * bool(commander) + f" ({effects})" * bool(effects)
