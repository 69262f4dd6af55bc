"""When the battle ends, and who wins it."""

from collections.abc import Iterable

from desktop.battle.records import Outcome
from desktop.rules.impulse.goals import needs_state
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.victory import WINNING_PERCENT, percent, score, victory_level
from desktop.rules.impulse.world import World


def present(book: Rulebook, world: World) -> set[str]:
    """The teams with a unit in play or yet to arrive, a ship's own shuttles aside."""
    return {book.scenario.side(ship.side).team for ship in world.ships.values() if not (ship.gone or ship.tender)}


def claimants(book: Rulebook, world: World) -> list[str]:
    """The teams whose every side has what it needs. A side that has conceded no longer speaks for its alliance."""
    states: dict[str, list[str]] = {}
    for side in book.scenario.sides:
        if side.name not in world.conceded:
            states.setdefault(side.team, []).append(needs_state(world, side))
    return [team for team, sides in states.items() if set(sides) == {"met"}]


def outcome(book: Rulebook, world: World, turn_over: bool = False) -> Outcome | None:
    """The result, if the battle is over. The goals must have been judged first."""
    left, claims = present(book, world), claimants(book, world)
    withdrawn = {book.scenario.side(side).team for side in world.conceded} - left - set(claims)
    contenders = [team for team in book.teams if team not in withdrawn]
    if len(contenders) == 1:
        return _result(book, world, contenders, f"{_listed(withdrawn)} conceded.")
    if claims and not any(_plays_for_points(book, team) for team in claims):
        return _result(book, world, claims, f"The goal of {_listed(claims)} is met.")
    if len(left) <= 1:
        reason = f"Only {_listed(left)} is left in the battle." if left else "Nobody is left in the battle."
        return _result(book, world, claims or [team for team in left if not _plays_for_points(book, team)], reason)
    if turn_over and world.time.turn >= book.scenario.turn_limit:
        return _result(book, world, claims, f"The limit of {book.scenario.turn_limit} turns is reached.")
    return _result(book, world, claims, f"The goal of {_listed(claims)} is met.") if claims else None


def _plays_for_points(book: Rulebook, team: str) -> bool:
    return any(goal.kind == "points" for side in book.scenario.sides if side.team == team for goal in side.goals)


def _result(book: Rulebook, world: World, claims: list[str], reason: str) -> Outcome:
    """A lone claim wins. Of several, only one with a clear lead on points over the others does."""
    scores = tuple(score(book, world, team) for team in book.teams)
    ranked = sorted((each for each in scores if each.team in claims), key=lambda each: -each.points)
    if not ranked or any(percent(ranked[0].points, other.points) < WINNING_PERCENT for other in ranked[1:]):
        return Outcome(None, "Draw", reason, scores)
    best = ranked[0]
    rival = max(each.points for each in scores if each is not best)
    leads = percent(best.points, rival) >= WINNING_PERCENT
    return Outcome(best.team, victory_level(book, best.points, rival) if leads else "Victory", reason, scores)


def _listed(names: Iterable[str]) -> str:
    return " and ".join(sorted(names))
