"""What a damage roll does to a ship."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

from desktop.battle.copying import replace
from desktop.dice.dice import Roll
from desktop.dice.wild import roll_code
from desktop.rules.dogfight import movement
from desktop.rules.dogfight.events import Damaged, DamageRolled, Harmed
from desktop.rules.dogfight.referee import DogfightReferee, ShipStep
from desktop.rules.dogfight.roll_steps import Attempt
from desktop.rules.dogfight.rulebook import RESULTS, Rulebook
from desktop.rules.dogfight.world import Doom, Part, Ship
from ship_sheets.condition import HYPERDRIVE_STATES, MOST_LOST_MOVES
from ship_sheets.craft import Gun
from ship_sheets.dice_code import DiceCode

FROZEN_ROUNDS = 2
NO_DAMAGE, IONIZED, DEAD_CONTROLS = "no damage", "controls ionized", "dead controls"
ION_RESULTS = ("1 ionization", "2 ionizations", "3 ionizations", "4 ionizations", DEAD_CONTROLS)


def band(book: Rulebook, margin: int) -> int:
    """0 for no damage, up to 5 for the worst."""
    return bisect_right(book.damage_floors, margin)


def result_of(ship: Ship, band: int, ion: bool) -> str:
    """The result of a band for this ship, with the damage that it has already."""
    if not band:
        return NO_DAMAGE
    if ion:
        return ION_RESULTS[band - 1]
    if band == 1:
        return RESULTS[0] if ship.sound_shields.dice else IONIZED
    result, level = RESULTS[band - 1], ship.condition.level
    if level in ("severe", "dead in space"):
        return "destroyed"
    return "severe" if level == "heavy" and result in ("light", "heavy") else result


def ionized(ship: Ship, count: int) -> tuple[Ship, str]:
    ship = ship.with_round(ions=ship.round.ions + count)
    text = f"takes {count} ionization{'s' * (count > 1)}"
    if ship.ionizations >= max(1, ship.sound_maneuver.dice):
        return replace(ship, freeze=FROZEN_ROUNDS), f"{text}, and its controls freeze for the next two rounds"
    return ship, text


def powerless(ship: Ship) -> Ship:
    return _without(ship, "drives", "shields", "weapons")


def _without(ship: Ship, *systems: str) -> Ship:
    return ship.with_condition(systems_out=tuple(dict.fromkeys((*ship.condition.systems_out, *systems))))


@dataclass(frozen=True)
class TakeDamage(ShipStep):
    damage: DiceCode
    hull: DiceCode
    ion: bool = False
    # The side that gets the credit.
    by: str | None = None

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        roll = roll_code(referee, self.damage, self.by or ship.side, f"damage {self.damage} to {ship.name}")
        referee.report(DamageRolled(ship.id, roll))
        # A standing order spends points only to get out of a heavy result or worse.
        floors = referee.book.damage_floors
        worst = list(zip(ION_RESULTS if self.ion else RESULTS, floors, strict=True))[RESULTS.index("heavy") :]
        aims = tuple(Part(f"stay out of the band “{result}”", roll.total - floor + 1) for result, floor in worst)
        resist = Attempt(ship.id, ship.pilot, "hull", self.hull, aims=aims, enough=roll.total - floors[0] + 1)
        referee.then(resist, CompareDamage(ship.id, roll.total, self.ion, self.by))


@dataclass(frozen=True)
class CompareDamage(ShipStep):
    damage: int
    ion: bool
    by: str | None

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        margin = self.damage - referee.world.throw.total
        reached = band(referee.book, margin)
        result = result_of(ship, reached, self.ion)
        referee.report(Damaged(ship.id, margin, result))
        if not reached:
            return
        if self.by and referee.book.scenario.hostile(self.by, ship.side):
            ship = replace(ship, harmed_by={**ship.harmed_by, self.by: ship.harmed_by.get(self.by, 0) + reached})
        text = None
        if result == DEAD_CONTROLS:
            ship, text = powerless(ship), "is adrift, with no weapons or shields"
        elif self.ion:
            ship, text = ionized(ship, reached)
        elif reached == 1:
            ship, text = _lose_shields(ship, 1)
        else:
            ship = ship.with_condition(level=result)
            referee.then(RollEffect(ship.id, result))
        if text:
            referee.report(Harmed(ship.id, text))
        referee.put_damaged(ship)


@dataclass(frozen=True)
class RollEffect(ShipStep):
    level: str

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        roll = referee.roll(1, ship.side, f"the {self.level} damage to {ship.name}")
        effect, amount = referee.book.effects[roll.total][self.level]
        detail = None
        if effect in ("disabled", "destroyed"):
            ship, text, detail = _lose_guns(referee, ship, effect, whole_arc=amount > 1)
        elif effect in ("explodes", "breaks up"):
            detail = referee.roll(1, ship.side, f"the rounds until {ship.name} {effect}")
            cause: Literal["explodes", "breaks up"] = "explodes" if effect == "explodes" else "breaks up"
            ship = replace(ship, doom=(doom := Doom(cause, referee.world.time.turn + detail.total)))
            text = f"{cause} at the end of round {doom.round}" + " unless it is shut down" * (cause == "explodes")
        else:
            ship, text = _apply(referee.book, ship, effect, amount)
        referee.report(Harmed(ship.id, text, roll, detail))
        referee.put_damaged(ship)


def _apply(book: Rulebook, ship: Ship, effect: str, amount: int) -> tuple[Ship, str]:
    condition = ship.condition
    match effect:
        case "maneuver" if lost := min(amount, ship.sound_maneuver.dice):
            return ship.with_condition(maneuver_lost=condition.maneuver_lost + lost), f"loses {lost}D of maneuver"
        case "maneuver" | "moves":
            ship = ship.with_condition(lost_moves=min(MOST_LOST_MOVES, condition.lost_moves + amount))
            top = book.levels[movement.top_speed(book, ship)].name
            left = "is adrift" if movement.adrift(ship) else f"is held to {top}"
            return ship, f"loses {'a move' if amount == 1 else 'two moves'}, and {left}"
        case "shields":
            return _lose_shields(ship, amount)
        case "hyperdrive":
            state = HYPERDRIVE_STATES[max(amount, HYPERDRIVE_STATES.index(condition.hyperdrive))]
            return ship.with_condition(hyperdrive=state), f"has its hyperdrive {state}"
        case "adrift":
            return _without(ship, "drives"), "is adrift"
        case "weapons":
            return _without(ship, "weapons"), "loses power to all its weapons"
    return ship.with_condition(level="destroyed"), "comes apart"


def _lose_shields(ship: Ship, dice: int) -> tuple[Ship, str]:
    if lost := min(dice, ship.sound_shields.dice):
        return ship.with_condition(shields_lost=ship.condition.shields_lost + lost), f"loses {lost}D of shields"
    return ionized(ship, dice)


def _lose_guns(referee: DogfightReferee, ship: Ship, fate: str, whole_arc: bool) -> tuple[Ship, str, Roll | None]:
    """A die picks among the guns that it can happen to. With it may go all of its type that share its first arc."""
    condition = ship.condition
    spared = condition.destroyed + (condition.disabled if fate == "disabled" else ())
    if not (guns := [gun for gun in ship.craft.guns.values() if gun.id not in spared]):
        return ship, f"has no weapon left to be {fate}", None
    roll = referee.roll(1, ship.side, f"which gun of {ship.name} is {fate}", len(guns)) if guns[1:] else None
    picked = guns[roll.total - 1 if roll else 0]

    def goes(gun: Gun) -> bool:
        return gun is picked or (whole_arc and gun.weapon.type == picked.weapon.type and picked.arcs[0] in gun.arcs)

    ids = tuple(gun.id for gun in guns if goes(gun))
    if fate == "disabled":
        ship = ship.with_condition(disabled=condition.disabled + ids)
    else:
        disabled = tuple(gun for gun in condition.disabled if gun not in ids)
        ship = ship.with_condition(destroyed=condition.destroyed + ids, disabled=disabled)
    others = f" and {len(ids) - 1} more of its type in that arc" * (len(ids) > 1)
    return ship, f"has {picked.name}{others} {fate}", roll
