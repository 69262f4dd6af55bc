"""When the battle ends, and who wins it."""

from collections.abc import Iterable
from typing import NamedTuple

from desktop.battle.records import Event, Outcome
from desktop.rules.common.fates import Position, Standings
from desktop.rules.common.goals import needs_state, settle
from desktop.rules.common.victory import WINNING_PERCENT, level_of, percent, score
from desktop.scenario.rule_facts import facts_of

_LIMIT = "The limit of"


class Judgement(NamedTuple):
    standings: Standings
    events: list[Event]
    # None while the battle goes on.
    outcome: Outcome | None


def judge(position: Position, turn_over: bool = False) -> Judgement:
    """Judge every open goal, and then the battle."""
    position, events = settle(position, "turn over" if turn_over else "under way")
    # A goal that was really met comes before any that are only granted because the enemy has gone.
    if len(_present(position)) <= 1 and not _claimants(position):
        position, more = settle(position, "fight over")
        events += more
    return Judgement(position.standings, events, _outcome(position, turn_over))


def ran_out_of_time(outcome: Outcome) -> bool:
    """Whether it was the turn limit that ended the battle."""
    return outcome.reason.startswith(_LIMIT)


def _present(position: Position) -> set[str]:
    """The teams with a unit in play or yet to arrive."""
    return {position.team_of(fate) for fate in position.fates.values() if not (fate.gone or fate.tender)}


def _claimants(position: Position) -> list[str]:
    """The teams whose every side has what it needs. A side that has conceded no longer speaks for its alliance."""
    states: dict[str, set[str]] = {}
    for side in position.scenario.sides:
        if side.name not in position.conceded:
            states.setdefault(side.team, set()).add(needs_state(position.standings, side))
    return [team for team, sides in states.items() if sides == {"met"}]


def _outcome(position: Position, turn_over: bool) -> Outcome | None:
    scenario, left, claims = position.scenario, _present(position), _claimants(position)
    withdrawn = {scenario.side(side).team for side in position.conceded} - left - set(claims)
    contenders = [team for team in position.teams if team not in withdrawn]
    for_points = {side.team for side in scenario.sides if any(goal.kind == "points" for goal in side.goals)}
    if len(contenders) == 1:
        return _result(position, contenders, f"{_listed(withdrawn)} conceded.")
    if claims and not for_points & set(claims):
        return _result(position, claims, f"The goal of {_listed(claims)} is met.")
    if len(left) <= 1:
        reason = f"Only {_listed(left)} is left in the battle." if left else "Nobody is left in the battle."
        return _result(position, claims or list(left - for_points), reason)
    if turn_over and position.turn >= scenario.turn_limit:
        turns = f"{scenario.turn_limit} {facts_of(scenario.rules).turn}s"
        return _result(position, claims, f"{_LIMIT} {turns} is reached.")
    return _result(position, claims, f"The goal of {_listed(claims)} is met.") if claims else None


def _result(position: Position, claims: list[str], reason: str) -> Outcome:
    """A lone claim wins. Of several, only one with a clear lead on points over the others does."""
    scores = tuple(score(position, team) for team in position.teams)
    ranked = sorted((each for each in scores if each.team in claims), key=lambda each: -each.points)
    if not ranked or any(percent(ranked[0].points, other.points) < WINNING_PERCENT for other in ranked[1:]):
        return Outcome(None, "Draw", reason, scores)
    lead = percent(ranked[0].points, max(each.points for each in scores if each is not ranked[0]))
    level = level_of(position.scoring, lead) if lead >= WINNING_PERCENT else None
    return Outcome(ranked[0].team, level or "Victory", reason, scores)


def _listed(names: Iterable[str]) -> str:
    return " and ".join(sorted(names))
