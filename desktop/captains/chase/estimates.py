"""What shots and ranges are worth to a captain, in points of ship."""

from functools import lru_cache

from desktop.battle.copying import replace
from desktop.rules.chase import codes
from desktop.rules.chase.crew import Station, declaring, reacting, stations
from desktop.rules.chase.damage import after_hit
from desktop.rules.chase.odds import ShotOdds, shot_odds
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import RESULTS, Damage, Declaration, Level, Result, Ship, Shot
from desktop.scenario.scenario import Band

# How much of a ship is gone at each level of damage, and with a round lost to ionization.
_LOST: dict[Level, float] = {"undamaged": 0, "heavy": 0.35, "severe": 0.6, "dead in space": 0.8, "destroyed": 1}
_LIGHT = 0.2


@lru_cache(maxsize=32)
def _losses(level: Level) -> dict[Result, float]:
    return {result: _LOST[after_hit(Damage(level), result, False).level] - _LOST[level] for result in RESULTS}


def harm(chances: ShotOdds, target: Ship, light: float = _LIGHT) -> float:
    """The share of a whole ship that a shot can be expected to take. `light` is the share that a light hit takes."""
    level, results = target.damage.level, chances.rough
    return results["light"] * light * (1 - _LOST[level]) + sum(results[r] * loss for r, loss in _losses(level).items())


def shot_worth(book: Rulebook, ship: Ship, station: Station, target: Ship, band: Band) -> float:
    return harm(shot_odds(book, ship, station.id, target, band), target) * max(1, target.craft.points)


def expected(ship: Ship) -> Ship:
    """An enemy as it is likely to be when the shooting starts: each gunner has one shot declared."""
    guns = {station.gunner: station.id for station in stations(ship.craft).values()}
    return declaring(ship, Declaration(shots=tuple(Shot(gun, "") for gun in guns.values())))


def threat(book: Rulebook, ship: Ship, target: Ship, band: Band) -> float:
    """What one shot from each gunner would do."""
    shooter, best = expected(ship), dict[object, float]()
    if not codes.why_no_evasion(ship):
        shooter = reacting(shooter, ship.craft.pilot)
    for station in stations(ship.craft).values():
        hand = station.id if ship.capital else station.gunner
        best[hand] = max(best.get(hand, 0), shot_worth(book, shooter, station, target, band))
    return sum(best.values())


def recovered(ship: Ship) -> Ship:
    """A ship as it will be once its ionization has passed."""
    return replace(ship, damage=replace(ship.damage, ionized=False))
