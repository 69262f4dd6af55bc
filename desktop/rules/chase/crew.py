"""Who does what aboard, and what doing several things costs."""

from functools import lru_cache
from typing import Literal, NamedTuple

from desktop.battle.copying import replace
from desktop.rules.chase.world import Declaration, Ship, Shot
from ship_sheets.craft import Craft, Weapon
from ship_sheets.dice_code import DiceCode

Skill = Literal["piloting", "gunnery", "shields"]


class Station(NamedTuple):
    """What fires one shot: a gun or a linked set, or on a capital ship a whole battery."""

    id: str
    name: str
    weapon: Weapon
    # A place in `Craft.characters`.
    gunner: int
    # How many separate guns join in.
    guns: int = 1

    @property
    def torpedo(self) -> bool:
        return self.weapon.type in ("torpedo", "missile")


@lru_cache(maxsize=256)
def stations(craft: Craft) -> dict[str, Station]:
    """Each hand besides the pilot takes one, turrets first. The pilot has the fixed guns that are left."""
    hands = [n for n in range(len(craft.characters)) if n != craft.pilot]
    if craft.scale == "capital":
        hands = hands or [craft.pilot]
        return {
            str(n + 1): Station(str(n + 1), each.name, each, hands[n % len(hands)], 1 if each.linked else each.count)
            for n, each in enumerate(craft.weapons)
            if each.fires
        }
    gunners = {}
    for n, gun in enumerate(sorted(craft.guns.values(), key=lambda gun: "turret" not in gun.arcs)):
        manned = n < len(hands) or (hands and "turret" in gun.arcs)
        gunners[gun.id] = hands[n % len(hands)] if manned else craft.pilot
    return {gun.id: Station(gun.id, gun.name, gun.weapon, gunners[gun.id]) for gun in craft.guns.values()}


def skill_code(ship: Ship, character: int, skill: Skill) -> DiceCode:
    """A skill, less a die for each of the character's uses this round after the first."""
    code: DiceCode = getattr(ship.craft.characters[character], skill)
    return code.less(max(0, ship.skill_uses.count(character) - 1))


def declaring(ship: Ship, declaration: Declaration) -> Ship:
    """The ship with a declaration's actions counted. A capital ship's batteries have crews enough to cost nothing."""
    gunners = () if ship.capital else (stations(ship.craft)[shot.gun].gunner for shot in declaration.shots)
    return replace(ship, declaration=declaration, skill_uses=(*[ship.craft.pilot] * declaration.push, *gunners))


def reacting(ship: Ship, character: int) -> Ship:
    return replace(ship, skill_uses=(*ship.skill_uses, character))


def shield_operator(ship: Ship) -> int:
    """The hand with the most dice left for it, an idle one first. The pilot does it only when alone."""
    hands = (n for n in range(len(ship.craft.characters)) if n != ship.craft.pilot)

    def fitness(n: int) -> tuple[float, int]:
        uses = ship.skill_uses.count(n)
        return ship.craft.characters[n].shields.less(uses).average, -uses

    return max(hands, key=fitness, default=ship.craft.pilot)


def volleys(ship: Ship) -> list[list[Shot]]:
    """A ship's declared shots, by fire segment. A capital ship's make one broadside."""
    by_segment: list[list[Shot]] = []
    taken: list[int] = []
    for shot in ship.declaration.shots if ship.declaration else ():
        gunner = stations(ship.craft)[shot.gun].gunner
        segment = 0 if ship.capital else taken.count(gunner)
        by_segment += [[]] if segment == len(by_segment) else []
        by_segment[segment].append(shot)
        taken.append(gunner)
    return by_segment
