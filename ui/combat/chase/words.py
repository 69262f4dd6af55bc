"""Short words for counters, lists and odds."""

from desktop.phrases import counted
from desktop.rules.chase.crew import stations
from desktop.rules.chase.world import Declaration, Ship
from desktop.rules.common.fates import Status


def intent(ship: Ship, declaration: Declaration) -> str:
    course = {"close": "closes", "hold": "holds", "flee": "flees"}[declaration.course] + " hard" * declaration.push
    shots = len(declaration.shots)
    return f"{course} · {'no fire' if not shots else 'broadside' if ship.capital else counted(shots, 'shot')}"


def hurts(ship: Ship) -> list[str]:
    """What is wrong with a ship, the worst first, or else why it is out of the battle."""
    damage = ship.damage
    if not ship.active:
        return [{Status.WAITING: "due", Status.DISENGAGED: "escaped"}.get(ship.status, ship.status.value)]
    out = (*damage.systems_out, *(stations(ship.craft)[gun].name for gun in damage.guns_out))
    found = {
        damage.level: damage.level != "undamaged",
        "ionized": damage.ionized,
        "next too" if damage.ionized else "ionized next": damage.ionized_next,
        f"shields −{damage.shields_lost}D": damage.shields_lost,
        **{f"{each} out": True for each in out},
    }
    return [words for words, so in found.items() if so]
