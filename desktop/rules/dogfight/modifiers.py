"""Where the dice of a roll come from, by name, for a player to check."""

from typing import NamedTuple

from desktop.rules.dogfight import crew, gunnery
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship
from ship_sheets.craft import Arc, Gun
from ship_sheets.dice_code import DiceCode


class Term(NamedTuple):
    name: str
    code: DiceCode
    lost: bool = False


def piloting_terms(ship: Ship) -> list[Term]:
    maneuver = Term("maneuver" + " (ionized)" * bool(ship.ionizations), ship.maneuver)
    return _named(Term("piloting", ship.craft.characters[ship.pilot].piloting), maneuver, *_penalties(ship, ship.pilot))


def gunnery_terms(book: Rulebook, ship: Ship, gunner: int, gun: Gun, target: Ship) -> list[Term]:
    control = crew.fire_control(ship, gun)
    harms = {"damaged": ship.condition.fire_control_lost, "ionized": ship.ionizations}
    why = " and ".join(name for name, dice in harms.items() if dice)
    return _named(
        Term("gunnery", ship.craft.characters[gunner].gunnery),
        Term("fire control" + f" ({why})" * bool(why), control),
        Term("scale", DiceCode(gunnery.scale_edge(book, target.craft.scale, gun.scale))),
        *_penalties(ship, gunner),
        Term("full dodge", DiceCode(crew.shaken(book, ship)), lost=True),
    )


def damage_terms(book: Rulebook, ship: Ship, gun: Gun, target: Ship) -> list[Term]:
    scale = Term("scale", DiceCode(gunnery.scale_edge(book, gun.scale, target.craft.scale)))
    return _named(Term(gun.weapon.type, gun.weapon.damage), scale, Term("ionized", DiceCode(ship.ionizations), True))


def hull_terms(book: Rulebook, target: Ship, gun: Gun, arc: Arc) -> list[Term]:
    scale = Term("scale", DiceCode(gunnery.scale_edge(book, target.craft.scale, gun.scale)))
    shields = DiceCode() if gun.weapon.type == "ion" else gunnery.shield_cover(target, arc)
    return _named(Term("hull", target.craft.hull), scale, Term("shields", shields))


def _penalties(ship: Ship, character: int) -> list[Term]:
    return [Term(name, DiceCode(dice), lost=True) for name, dice in crew.penalties(ship, character).items()]


def _named(first: Term, *others: Term) -> list[Term]:
    """Terms of no dice are left out, unless harm has made them so."""
    return [first, *(term for term in others if term.code or "(" in term.name)]
