"""Victory points."""

from collections.abc import Collection
from fractions import Fraction

from desktop.battle.records import Score
from desktop.rules.common.fates import Fate, Position, Scoring, Status

WINNING_PERCENT = 110
# A side that has a unit leave by the end of this turn gets nothing for being the cheaper force.
EARLY_TURNS = 2


def score(position: Position, team: str, against: Collection[str] = ()) -> Score:
    """A team's points: all of them, or only those for some enemy units."""
    fates, earned, drew_blood = position.units, [], False
    for enemy in (fate for fate in fates if position.team_of(fate) != team and (not against or fate.id in against)):
        damaged, crippled = (so and not enemy.as_it_came for so in (enemy.damaged, enemy.crippled))
        results = {enemy.status.value: enemy.gone, "crippled": crippled, "damaged": damaged}
        shares = {result: position.scoring.shares.get(result, 0) for result, so in results.items() if so}
        if shares and (credit := _credit(position, enemy, team)):
            best, part = max(shares, key=shares.__getitem__), f", a share of {credit}" * (credit < 1)
            points = (enemy.points * shares[best] * credit + 50) // 100
            earned.append((f"{enemy.name} {best}, {shares[best]}% of {enemy.points}{part}", points))
            drew_blood |= damaged
    forces = {each: sum(fate.points for fate in fates if position.team_of(fate) == each) for each in position.teams}
    left_early = any(
        position.team_of(fate) == team and fate.status is Status.DISENGAGED and (fate.left_on_turn or 0) <= EARLY_TURNS
        for fate in fates
    )
    if (handicap := max(forces.values()) - forces[team]) and drew_blood and not against and not left_early:
        earned.append(("The cheaper force", handicap))
    return Score(team, sum(points for _, points in earned), tuple(f"{why}: {points}" for why, points in earned))


def percent(own: int, opponent: int) -> int:
    return 100 * max(1, own) // max(1, opponent)


def level_of(scoring: Scoring, lead: int) -> str | None:
    """The name of the highest level that a percent of the rival's score reaches."""
    return next((name for least, name in scoring.levels if lead >= least), None)


def _credit(position: Position, fate: Fate, team: str) -> Fraction:
    """A team's part of the points for an enemy: its part of the harm, or an equal part if nobody did any."""
    harm = {other: 0 for other in position.teams if other != position.team_of(fate)}
    for side, done in fate.harmed_by.items():
        harm[position.scenario.side(side).team] += done
    return Fraction(harm[team], sum(harm.values())) if any(harm.values()) else Fraction(1, len(harm))
