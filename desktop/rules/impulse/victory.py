"""Victory points."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from desktop.battle.records import Score
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship, Status, World

WINNING_PERCENT = 110
# A side that has a unit leave by the end of this turn gets nothing for being the cheaper force.
EARLY_TURNS = 2


def _split(book: Rulebook, world: World, team: str) -> tuple[list[Ship], list[Ship]]:
    """A team's own units, and its enemies."""
    own = {side.name for side in book.scenario.sides if side.team == team}
    ships = [ship for ship in world.ships.values() if not ship.tender]
    return [ship for ship in ships if ship.side in own], [ship for ship in ships if ship.side not in own]


def _results(ship: Ship) -> Iterator[str]:
    if ship.status in (Status.DESTROYED, Status.DISENGAGED):
        yield ship.status.value
    if ship.crippled:
        yield "crippled"
    if ship.sheet.internally_damaged:
        yield "damaged"


def _force(book: Rulebook, world: World, team: str) -> int:
    return sum(ship.design.points for ship in _split(book, world, team)[0])


def _credit(book: Rulebook, ship: Ship, team: str) -> Fraction:
    """A team's part of the points for an enemy: its part of the damage, or an equal part if nobody did any."""
    harm = {other: 0 for other in book.teams if other != book.scenario.side(ship.side).team}
    for side, damage in ship.harmed_by.items():
        harm[book.scenario.side(side).team] += damage
    return Fraction(harm[team], sum(harm.values())) if any(harm.values()) else Fraction(1, len(harm))


def score(book: Rulebook, world: World, team: str, against: Collection[str] = ()) -> Score:
    """A team's points: all of them, or only those for some enemy units."""
    own, enemies = _split(book, world, team)
    enemies = [ship for ship in enemies if (not against or ship.id in against) and _credit(book, ship, team)]
    earned: list[tuple[str, int]] = []
    for ship in enemies:
        if shares := {result: book.victory_shares.get(result, 0) for result in _results(ship)}:
            best = max(shares, key=shares.__getitem__)
            credit = _credit(book, ship, team)
            points = (ship.design.points * shares[best] * credit + 50) // 100
            part = f", a share of {credit}" * (credit < 1)
            earned.append((f"{ship.name} {best}, {shares[best]}% of {ship.design.points}{part}", points))
    handicap = max(_force(book, world, other) for other in book.teams) - _force(book, world, team)
    left_early = any(ship.status is Status.DISENGAGED and (ship.left_on_turn or 0) <= EARLY_TURNS for ship in own)
    if handicap and not against and not left_early and any(ship.sheet.internally_damaged for ship in enemies):
        earned.append(("The cheaper force", handicap))
    return Score(team, sum(points for _, points in earned), tuple(f"{why}: {points}" for why, points in earned))


def percent(own: int, opponent: int) -> int:
    return 100 * max(1, own) // max(1, opponent)


def victory_level(book: Rulebook, own: int, opponent: int) -> str:
    return next((name for least, name in book.victory_levels if percent(own, opponent) >= least), "Defeat")
