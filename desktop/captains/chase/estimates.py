"""What shots and ranges are worth to a captain, in points of ship."""

from dataclasses import replace

from desktop.rules.chase import codes
from desktop.rules.chase.crew import Station, declaring, reacting, stations
from desktop.rules.chase.damage import after_hit
from desktop.rules.chase.odds import shot_odds
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Declaration, Level, Ship, Shot
from desktop.scenario.scenario import Band

# How much of a ship is gone at each level of damage, and with a round lost to ionization.
_LOST: dict[Level, float] = {"undamaged": 0, "heavy": 0.35, "severe": 0.6, "dead in space": 0.8, "destroyed": 1}
_LIGHT = 0.2


def shot_worth(book: Rulebook, ship: Ship, station: Station, target: Ship, band: Band) -> float:
    worth = 0.0
    for result, chance in shot_odds(book, ship, station.id, target, band).results.items():
        gain = _LOST[after_hit(target.damage, result, False).level] - _LOST[target.damage.level]
        worth += float(chance) * (_LIGHT * (1 - _LOST[target.damage.level]) if result == "light" else gain)
    return worth * max(1, target.craft.points)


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
