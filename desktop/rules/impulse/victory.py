"""Victory points, goals and the end of the battle."""

from collections.abc import Iterator

from desktop.battle.records import Outcome, Score
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship, Status, World
from desktop.scenario.scenario import Goal

WINNING_PERCENT = 110
# A side that has a unit leave by the end of this turn gets nothing for being the cheaper force.
EARLY_TURNS = 2


def teams(book: Rulebook) -> list[str]:
    return list(dict.fromkeys(side.team for side in book.scenario.sides))


def _split(book: Rulebook, world: World, team: str) -> tuple[list[Ship], list[Ship]]:
    """A team's own units, and its enemies."""
    own = {side.name for side in book.scenario.sides if side.team == team}
    ships = world.ships.values()
    return [ship for ship in ships if ship.side in own], [ship for ship in ships if ship.side not in own]


def _results(ship: Ship) -> Iterator[str]:
    if ship.status in (Status.DESTROYED, Status.DISENGAGED):
        yield ship.status.value
    if ship.sheet.crippled:
        yield "crippled"
    if ship.sheet.internally_damaged:
        yield "damaged"


def _force(book: Rulebook, world: World, team: str) -> int:
    return sum(ship.design.points for ship in _split(book, world, team)[0])


def score(book: Rulebook, world: World, team: str) -> Score:
    own, enemies = _split(book, world, team)
    earned: list[tuple[str, int]] = []
    for ship in enemies:
        if shares := {result: book.victory_shares.get(result, 0) for result in _results(ship)}:
            best = max(shares, key=shares.__getitem__)
            points = (ship.design.points * shares[best] + 50) // 100
            earned.append((f"{ship.name} {best}, {shares[best]}% of {ship.design.points}", points))
    handicap = max(_force(book, world, other) for other in teams(book)) - _force(book, world, team)
    left_early = any(ship.status is Status.DISENGAGED and (ship.left_on_turn or 0) <= EARLY_TURNS for ship in own)
    if handicap and not left_early and any(ship.sheet.internally_damaged for ship in enemies):
        earned.append(("The cheaper force", handicap))
    return Score(team, sum(points for _, points in earned), tuple(f"{why}: {points}" for why, points in earned))


def percent(own: int, opponent: int) -> int:
    return 100 * max(1, own) // max(1, opponent)


def victory_level(book: Rulebook, own: int, opponent: int) -> str:
    return next((name for least, name in book.victory_levels if percent(own, opponent) >= least), "Defeat")


def _goals(book: Rulebook, team: str) -> list[Goal]:
    return [goal for side in book.scenario.sides if side.team == team for goal in side.goals]


def _kills_made(book: Rulebook, world: World, team: str) -> bool:
    enemies = _split(book, world, team)[1]
    destroyed = sum(ship.status is Status.DESTROYED for ship in enemies)
    return all(destroyed >= (goal.count or len(enemies)) for goal in _goals(book, team) if goal.kind == "destroy")


def outcome(book: Rulebook, world: World, turn_over: bool = False) -> Outcome | None:
    """The result, if the battle is over."""
    conceded = {book.scenario.side(side).team for side in world.conceded}
    present = {book.scenario.side(s.side).team for s in world.ships.values() if s.left_on_turn is None}
    contenders = [team for team in teams(book) if team in present or team not in conceded]
    on_points = [team for team in contenders if any(goal.kind == "points" for goal in _goals(book, team))]
    done = [team for team in contenders if team not in on_points and _kills_made(book, world, team)]
    if len(contenders) == 1:
        return _result(book, world, contenders, f"{_listed(conceded - present)} conceded.", outright=True)
    if done:
        return _result(book, world, done, f"The goal of {_listed(done)} is met.", outright=len(done) == 1)
    if len(present) <= 1:
        reason = f"Only {_listed(present)} is left in the battle." if present else "Nobody is left in the battle."
        if not on_points:
            return _result(book, world, list(present), reason, outright=True)
    elif turn_over and world.time.turn >= book.scenario.turn_limit:
        reason = f"The limit of {book.scenario.turn_limit} turns is reached."
    else:
        return None
    return _result(book, world, [team for team in on_points if _kills_made(book, world, team)], reason)


def _result(book: Rulebook, world: World, claimants: list[str], reason: str, outright: bool = False) -> Outcome:
    """The best of the claimants wins: outright, or else only with a clear lead on points."""
    scores = tuple(score(book, world, team) for team in teams(book))
    best = max((each for each in scores if each.team in claimants), key=lambda each: each.points, default=None)
    if best is not None:
        rival = max(each.points for each in scores if each is not best)
        if percent(best.points, rival) >= WINNING_PERCENT:
            return Outcome(best.team, victory_level(book, best.points, rival), reason, scores)
        if outright:
            return Outcome(best.team, "Victory", reason, scores)
    return Outcome(None, "Draw", reason, scores)


def _listed(names: set[str] | list[str]) -> str:
    return " and ".join(sorted(names))
