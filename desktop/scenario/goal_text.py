"""Goals in the players' words."""

from desktop.phrases import counted
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Goal, Scenario, Side


def describe_goal(scenario: Scenario, goal: Goal) -> str:
    names = {unit.id: unit.name for _, unit in scenario.placements()}
    listed = ", ".join(names.get(unit, "a lost unit") for unit in goal.units)
    area, turn = scenario.map.area(goal.zone), facts_of(scenario.rules).turn
    zone = (area.name or "its zone") if area else "a zone"
    # It stands in the middle of a sentence.
    zone = f"the {zone[4:]}" if zone.startswith("The ") else zone
    inside = f" in {zone}" if goal.zone else ""
    by = f" by {turn} {goal.turn}" if goal.turn else ""
    at_the_end = f"the end of {turn} {goal.turn}" if goal.turn else "the end"

    def some(group: str, everyone: str) -> str:
        return f"{goal.count} of {listed or group}" if goal.count else listed or everyone

    match goal.kind:
        case "points":
            against = f" against {listed}" * bool(listed)
            if goal.count:
                return f"Score {counted(goal.count, 'victory point')}{against}{by}"
            return f"Lead on victory points{against} at {at_the_end}"
        case "destroy":
            return f"Destroy {some('the enemy', 'every enemy')}{inside}{by}"
        case "escort":
            return f"Bring {some('your units', 'every unit')} to {zone}{by}"
        case "escape":
            return f"Escape with {some('your units', 'every unit')}{f' from {zone}' if goal.zone else ''}{by}"
        case "hold":
            return (
                f"Hold {zone} with {goal.count or 1} of {listed or 'your units'}, and no enemy in it, at {at_the_end}"
            )
        case "survive":
            return f"Keep {some('your units', 'every unit')} in the battle{inside} until {at_the_end}"


def describe_goals(scenario: Scenario, side: Side) -> str:
    goals = [describe_goal(scenario, goal) for goal in side.goals]
    joint = "; or " if side.needs == "any" else "; and "
    return joint.join([*goals[:1], *(text[0].lower() + text[1:] for text in goals[1:])])
