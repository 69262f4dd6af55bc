"""Who can act, and with how many dice."""

from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship
from ship_sheets.craft import Gun
from ship_sheets.dice_code import DiceCode

DODGE_PENALTY = 2


def actions(ship: Ship, character: int) -> int:
    plan = ship.round.plan
    return plan.pilot if character == ship.pilot else plan.gunners


def is_free(ship: Ship, character: int, action: int) -> bool:
    """Whether a character has yet to use this action of the round."""
    return ship.under_control and action <= actions(ship, character) and character not in ship.round.acted


def penalties(ship: Ship, character: int) -> dict[str, int]:
    """Dice lost on skill rolls: one for each action after the first, with a reaction as one more, and any slip."""
    reacted = int(ship.round.reacted and character == ship.pilot)
    return {"extra actions": actions(ship, character) - 1, "reaction dodge": reacted, "slip": ship.round.slip}


def penalty(ship: Ship, character: int) -> int:
    return sum(penalties(ship, character).values())


def shaken(book: Rulebook, ship: Ship) -> int:
    """Dice that a full dodge costs the gunners."""
    return DODGE_PENALTY * (ship.round.plan.full_dodge and book.dodge_shakes_gunners)


def fire_control(ship: Ship, gun: Gun) -> DiceCode:
    return gun.weapon.fire_control.less(ship.condition.fire_control_lost + ship.ionizations)


def piloting(ship: Ship) -> DiceCode:
    """Also what a dodge rolls."""
    return (ship.craft.characters[ship.pilot].piloting + ship.maneuver).less(penalty(ship, ship.pilot))


def gunnery(book: Rulebook, ship: Ship, character: int, gun: Gun, scale_dice: int = 0) -> DiceCode:
    code = (ship.craft.characters[character].gunnery + fire_control(ship, gun)).plus(scale_dice)
    return code.less(penalty(ship, character) + shaken(book, ship))


def best_gunner(ship: Ship) -> int:
    """The pilot only if there is nobody else."""
    characters = ship.craft.characters
    return max(range(len(characters)), key=lambda n: (n != ship.pilot, characters[n].gunnery.average))


def shield_operator(ship: Ship) -> int:
    """The best at it of those who are in neither seat, or else the pilot."""
    characters = ship.craft.characters
    spares = [n for n, character in enumerate(characters) if character.seat != "gunner" and n != ship.pilot]
    return max(spares, key=lambda n: characters[n].shields.average, default=ship.pilot)


def shielding(ship: Ship) -> DiceCode:
    operator = shield_operator(ship)
    return ship.craft.characters[operator].shields.less(penalty(ship, operator))


def perception(ship: Ship) -> DiceCode:
    return max((character.perception for character in ship.craft.characters), key=lambda code: code.average)
