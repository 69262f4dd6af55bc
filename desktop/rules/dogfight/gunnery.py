"""Whether a shot can be taken, how hard it is, and what it would roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from desktop.battle.copying import replace
from desktop.dice import odds
from desktop.rules.dogfight import crew, movement, terrain
from desktop.rules.dogfight.arcs import MIDDLES, arcs_struck, bears
from desktop.rules.dogfight.orders import Shot
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Part, Ship, World
from desktop.space.plane import Pose, range_between
from ship_sheets.craft import Arc, CraftScale, Gun
from ship_sheets.dice_code import DiceCode

STANDARD_RANGE = (1, 3, 12, 25)
SLOW_WEAPONS = ("missile", "torpedo")


@dataclass(frozen=True)
class Solution:
    range: int
    code: DiceCode
    # The first is the range's, or the reaction dodge's that has replaced it.
    parts: tuple[Part, ...]
    damage: DiceCode
    # The arc that would be struck, or six for a die to pick from.
    arcs: tuple[Arc, ...]

    @property
    def difficulty(self) -> int:
        return movement.total(self.parts)


def shot_range(book: Rulebook, start: Pose, end: Pose) -> int:
    return range_between(start, end, book.round_up and start.level != end.level)


def range_difficulty(book: Rulebook, reach: tuple[int, int, int, int] | None, distance: int) -> int | None:
    """None where there is no shot. A band's five difficulties are spread evenly from its first range to its last."""
    if reach is None or not 0 < distance <= reach[-1]:
        return None
    if reach == STANDARD_RANGE:
        return book.ranges[distance]
    least, short, medium, long = reach
    bands = ("short", max(1, least), short), ("medium", short + 1, medium), ("long", medium + 1, long)
    band, first, last = next(each for each in bands if distance <= each[2])
    easiest, hardest = book.range_bands[band]
    if first == last:
        return hardest
    return easiest + (2 * (hardest - easiest) * max(0, distance - first) + last - first) // (2 * (last - first))


def scale_edge(book: Rulebook, one: CraftScale, other: CraftScale) -> int:
    """By how many dice the one is the larger; 0 if it is not."""
    return max(0, book.scales[one] - book.scales[other])


def solve(book: Rulebook, ship: Ship, gun: Gun, gunner: int, target: Ship) -> Solution | None:
    """None if the target is out of range. Arcs and sight are for `line_refusal`."""
    distance = shot_range(book, ship.pose, target.pose)
    if (by_range := range_difficulty(book, gun.weapon.range, distance)) is None:
        return None
    larger = scale_edge(book, gun.scale, target.craft.scale)
    parts = [Part(f"range {distance}", by_range)]
    if dodge := target.round.dodge:
        dodged = dodge.against(larger)
        parts = [*parts, Part("full dodge", dodged)] if dodge.full else [Part("dodge", dodged)]
    if gun.weapon.type in SLOW_WEAPONS and (lead := book.missiles[target.flown]):
        parts.append(Part(f"target moving {target.flown}", lead))
    if book.map.areas and (hidden := terrain.cover(book, ship.pose, target.pose)):
        parts.append(Part("cover", hidden))
    code = crew.gunnery(book, ship, gunner, gun, scale_edge(book, target.craft.scale, gun.scale))
    damage = gun.weapon.damage.plus(larger).less(ship.ionizations)
    return Solution(distance, code, tuple(parts), damage, arcs_struck(target.pose, ship.pose))


def shield_cover(ship: Ship, arc: Arc) -> DiceCode:
    """The pips go with the largest share, and each die that has been lost since the sharing comes off the largest."""
    if not ship.round.shields_up or arc not in ship.round.plan.shields:
        return DiceCode()
    shares, shields = {each: ship.round.plan.shields.get(each, 0) for each in MIDDLES}, ship.shields
    main = max(shares, key=shares.__getitem__)
    for _ in range(sum(shares.values()) - shields.dice):
        shares[max(shares, key=shares.__getitem__)] -= 1
    return DiceCode(shares[arc], shields.pips * (arc == main))


def resistance(book: Rulebook, target: Ship, scale: CraftScale, arc: Arc | None = None) -> DiceCode:
    """The hull roll against something of this scale, with the shields of an arc if they count."""
    hull = target.craft.hull.plus(scale_edge(book, target.craft.scale, scale))
    return hull + shield_cover(target, arc) if arc else hull


def can_react(ship: Ship) -> bool:
    """A ship at full stop is caught with no way on, and has no time to get any."""
    return ship.under_control and ship.speed > 0 and not ship.round.reacted and not ship.round.plan.full_dodge


def reaction_code(ship: Ship) -> DiceCode:
    return crew.piloting(ship.with_round(reacted=True))


def hit_chance(solution: Solution) -> Fraction:
    return odds.at_least(solution.code, solution.difficulty)


def hit_chance_if_dodged(book: Rulebook, solution: Solution, gun: Gun, target: Ship) -> Fraction:
    dodge = reaction_code(target)
    others, larger = solution.difficulty - solution.parts[0].amount, scale_edge(book, gun.scale, target.craft.scale)
    return past_a_dodge(solution.code, dodge, others, larger)


@lru_cache(maxsize=2048)
def past_a_dodge(code: DiceCode, dodge: DiceCode, others: int, larger: int) -> Fraction:
    # The dice for scale are rolled apart from the dodge, with no wild die.
    extras = odds.totals(DiceCode(larger)).items()
    return sum((chance * odds.beats(code, dodge, others + extra) for extra, chance in extras), Fraction(0))


def hit_chance_past(book: Rulebook, solution: Solution, gun: Gun, target: Ship, dodge: int, points: int) -> Fraction:
    """Against a reaction dodge that has been rolled, and is to have so many Character Points added."""
    others, larger = solution.difficulty - solution.parts[0].amount, scale_edge(book, gun.scale, target.craft.scale)
    # Points that add more than this leave the gunner no chance worth counting.
    added = {n: odds.points_reach(n, points) - odds.points_reach(n + 1, points) for n in range(60 if points else 1)}
    return sum(
        (
            chance * by_scale * odds.at_least(solution.code, others + dodge + more + extra)
            for extra, by_scale in odds.totals(DiceCode(larger)).items()
            for more, chance in added.items()
        ),
        Fraction(0),
    )


def free_gunner(book: Rulebook, world: World, ship: Ship) -> int | None:
    """The best gunner who is free, and the pilot only when nobody else is."""
    characters = ship.craft.characters
    others = [n for n in range(len(characters)) if n != ship.pilot and crew.is_free(ship, n, world.action)]
    if others:
        return max(others, key=lambda n: characters[n].gunnery.average)
    return None if _gunner_refusal(book, world, ship, ship.pilot) else ship.pilot


def _gunner_refusal(book: Rulebook, world: World, ship: Ship, gunner: int) -> str | None:
    if gunner not in range(len(ship.craft.characters)):
        return f"{ship.name} has no such character."
    if not crew.is_free(ship, gunner, world.action):
        return f"Nobody aboard {ship.name} is free to take that shot in this action."
    if gunner == ship.pilot and movement.move_is_due(ship, world.action) and not movement.free_move(book, ship):
        return f"The pilot of {ship.name} needs this last action to fly."
    return None


def line_refusal(book: Rulebook, pose: Pose, gun: Gun, target: Ship) -> str | None:
    """Why a gun could not reach a target from a pose."""
    distance = shot_range(book, pose, target.pose)
    if range_difficulty(book, gun.weapon.range, distance) is None:
        return f"{target.name} is out of range, at {distance}." if distance else "There is no shot at range 0."
    if not bears(book, gun, pose, target.pose):
        return f"{target.name} is outside the arc of {gun.name}."
    if body := terrain.blocker(book, pose, target.pose):
        return f"{target.name} is hidden by {body.label}."
    return None


def _ship_refusal(world: World, ship: Ship) -> str | None:
    if not ship.under_control:
        return f"{ship.name} is {'out of control' if ship.active else ship.status}."
    if ship.round.overshooting and movement.can_move(ship, world.action):
        return f"{ship.name} is overshooting, and must move before it fires."
    return None


def gun_refusal(ship: Ship, gun: Gun) -> str | None:
    if fault := ship.condition.gun_fault(gun):
        return f"{gun.name} is {fault}."
    return f"{gun.name} has fired in this action." if gun.id in ship.round.fired else None


def shot_refusal(book: Rulebook, world: World, shot: Shot) -> str | None:
    ship, target = world.ships.get(shot.unit), world.ships.get(shot.target)
    if ship is None or target is None:
        return f"There is no unit “{shot.target if ship else shot.unit}”."
    if (gun := ship.craft.guns.get(shot.gun)) is None:
        return f"{ship.name} has no gun “{shot.gun}”."
    if not target.active or not book.scenario.hostile(ship.side, target.side):
        return f"{target.name} is {'no enemy' if target.active else target.status}."
    return (
        _ship_refusal(world, ship)
        or gun_refusal(ship, gun)
        or _gunner_refusal(book, world, ship, gunner_for(book, world, shot))
        or line_refusal(book, ship.pose, gun, target)
    )


def gunner_for(book: Rulebook, world: World, shot: Shot) -> int:
    ship = world.ships[shot.unit]
    gunner = free_gunner(book, world, ship) if shot.gunner is None else shot.gunner
    return ship.pilot if gunner is None else gunner


def after_firing(book: Rulebook, world: World, shot: Shot) -> tuple[World, Shot]:
    """The world with a legal shot's action and round spent, and the shot with its gunner named."""
    ship, gunner = world.ships[shot.unit], gunner_for(book, world, shot)
    ship = ship.with_round(acted=(*ship.round.acted, gunner), fired=(*ship.round.fired, shot.gun), has_fired=True)
    if ship.craft.guns[shot.gun].weapon.rounds is not None:
        fired = ship.condition.fired
        ship = ship.with_condition(fired={**fired, shot.gun: fired.get(shot.gun, 0) + 1})
    return world.with_ship(ship), replace(shot, gunner=gunner)


def open_shots(book: Rulebook, world: World, ship: Ship) -> Iterator[Shot]:
    """Every shot that the ship could take next."""
    if _ship_refusal(world, ship) or free_gunner(book, world, ship) is None:
        return
    enemies = world.enemies(book.scenario, ship.side)
    for gun in (gun for gun in ship.craft.guns.values() if not gun_refusal(ship, gun)):
        yield from (Shot(ship.id, gun.id, e.id) for e in enemies if not line_refusal(book, ship.pose, gun, e))
