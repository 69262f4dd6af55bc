"""Who can shoot or strike whom, and with what chance."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from math import atan2, degrees, dist

from desktop.rules.boarding.rulebook import Book, Rulebook
from desktop.rules.boarding.world import COVERING, Attack, Fighter, Gait, Part, Phase, World
from desktop.space.grid import Point
from desktop.space.plane import heading_gap
from ship_sheets.personal.gear import BANDS, PersonalWeapon

# In metres: how far a blow, or a hand, reaches.
REACH = 1.5
# A change of heading of this many degrees or more is a turn, which takes time.
QUARTER_TURN = 90


def bearing(start: Point, end: Point) -> float:
    return round(degrees(atan2(end[0] - start[0], start[1] - end[1])), 1) % 360


def band_of(weapon: PersonalWeapon, metres: float) -> int:
    """From 0 for point-blank. Beyond extreme it is the number of bands."""
    return bisect_left(weapon.ranges, round(metres, 2))


def chance_of(parts: tuple[Part, ...]) -> int:
    return max(1, min(99, sum(part.amount for part in parts)))


def melee_weapons(book: Rulebook, unit: Fighter) -> list[PersonalWeapon]:
    held = [] if unit.disarmed else [each for each in unit.trooper.weapons if not each.ranged]
    return held + [book.unarmed] * (book.unarmed.name not in (each.name for each in held))


def weapon_of(book: Rulebook, unit: Fighter, name: str) -> PersonalWeapon | None:
    return next((each for each in (*melee_weapons(book, unit), *unit.trooper.weapons) if each.name == name), None)


def firing_time(book: Rulebook, unit: Fighter, target: Point) -> int:
    """A target behind takes a turn as well."""
    behind = target != unit.at and heading_gap(unit.heading, bearing(unit.at, target)) >= QUARTER_TURN
    return book.costs["fire"] + book.costs["turn"] * behind


def kept_time(book: Book, unit: Fighter, tenths: int) -> bool:
    """Fire takes its seconds from movement, so it is never too late for one who has stayed where it was."""
    return not unit.turn.moved or unit.turn.spent + tenths <= book.budget


def gait_of(unit: Fighter) -> Gait | None:
    """How it has moved this turn, as far as its aim goes."""
    return "run" if unit.turn.ran else "walk" if unit.turn.moved else None


def fire_modifiers(band: int, gait: Gait | None, pace: str, stance: str, cover: str, in_melee: bool) -> list[str]:
    """The rows of the modifiers table that apply. The gait is the firer's, and all after it the target's."""
    rows = {
        f"{pace} target": pace != "still",
        f"{stance} target": stance != "standing" and band > 0,
        f"{cover} cover": cover != "none",
        "target in melee": in_melee,
        "firer ran" if gait == "run" else "firer walked": gait is not None,
    }
    return [name for name, applies in rows.items() if applies]


class Scene:
    """One moment of a battle. It remembers who is in contact, so keep it for as long as the world is the same."""

    def __init__(self, book: Book, world: World) -> None:
        self.book, self.world, self.deck = book, world, book.deck(world)
        self._contacts: dict[tuple[str, Point], list[Fighter]] = {}

    @cached_property
    def _foes(self) -> dict[str, list[Fighter]]:
        teams, units = self.book.teams, list(self.world.active())
        return {side: [unit for unit in units if teams[unit.side] != team] for side, team in teams.items()}

    def foes(self, unit: Fighter) -> list[Fighter]:
        return self._foes[unit.side]

    def in_sight(self, unit: Fighter) -> Iterator[Fighter]:
        """Its enemies, nearest first."""
        at = unit.at
        return (foe for foe in sorted(self.foes(unit), key=lambda foe: dist(at, foe.at)) if self.deck.sees(at, foe.at))

    def contacts(self, unit: Fighter) -> list[Fighter]:
        """The enemies within reach."""
        at = unit.at
        if (found := self._contacts.get((unit.side, at))) is None:
            near = (foe for foe in self.foes(unit) if dist(at, foe.at) <= REACH + 1e-9)
            found = self._contacts[unit.side, at] = [foe for foe in near if self.deck.sees(at, foe.at)]
        return found

    def engaged(self, unit: Fighter) -> bool:
        """Whether it is on foot and within reach of an enemy who can fight."""
        return not unit.riding and any(foe.able for foe in self.contacts(unit))

    def targets(self, unit: Fighter, among: int | None = None) -> Iterator[Fighter]:
        """Those whom it may attack in this phase, nearest first. With one found, it looks only `among` the nearest."""
        if self.world.phase is Phase.MELEE:
            yield from self.contacts(unit) if unit.able else ()
            return
        if self.firer_refusal(unit):
            return
        gun, at = max(unit.guns, key=lambda each: each.ranges[-1]), unit.at
        foes = sorted(self.contacts(unit) if self.engaged(unit) else self.foes(unit), key=lambda foe: dist(at, foe.at))
        found = False
        for number, foe in enumerate(foes):
            if found and among is not None and number >= among:
                return
            if not self._target_refusal(unit, foe, gun):
                found = True
                yield foe

    def refusal(self, attack: Attack) -> str | None:
        """Why this attack cannot be made in this phase."""
        unit, target = self.world.units.get(attack.unit), self.world.units.get(attack.target)
        if unit is None or target is None:
            return f"The battle has no unit “{attack.target if unit else attack.unit}”."
        if not unit.able or not target.active:
            return f"{target.name} is {target.state}." if unit.able else f"{unit.name} is {unit.state}."
        if self.book.teams[unit.side] == self.book.teams[target.side]:
            return f"{target.name} is no enemy of {unit.name}."
        if (weapon := weapon_of(self.book, unit, attack.weapon)) is None:
            return f"{unit.name} has no weapon “{attack.weapon}”."
        if attack.aim is not None and attack.aim not in self.book.anatomy.aims(target.trooper.body):
            return f"{target.name} has no hit location “{attack.aim}” to aim at."
        if weapon.ranged == (self.world.phase is Phase.MELEE):
            return f"{weapon.name} is {'not' if weapon.ranged else 'only'} for melee."
        if not weapon.ranged:
            if weapon not in melee_weapons(self.book, unit):
                return f"{unit.name} has dropped its weapon."
            return None if target in self.contacts(unit) else f"{target.name} is out of the reach of {unit.name}."
        if unit.rounds_left(weapon) == 0:
            return f"{unit.name} has no rounds left for {weapon.name}."
        return self.firer_refusal(unit) or self._target_refusal(unit, target, weapon)

    def firer_refusal(self, unit: Fighter) -> str | None:
        if not unit.able:
            return f"{unit.name} is {unit.state}."
        if unit.turn.fired:
            return f"{unit.name} has fired already this turn."
        if unit.disarmed or not unit.guns:
            return f"{unit.name} has {'dropped its weapon' if unit.disarmed else 'nothing to fire'}."
        if not kept_time(self.book, unit, self.book.costs["fire"]):
            return f"{unit.name} left itself no time to fire."
        return None

    def _target_refusal(self, unit: Fighter, target: Fighter, gun: PersonalWeapon) -> str | None:
        world, covering = self.world, self.world.time.impulse in COVERING
        if covering and not (target.turn.moved and (target.side in world.movers) != (unit.side in world.movers)):
            return f"Covering fire is at those who have just moved, and {target.name} has not."
        if band_of(gun, metres := dist(unit.at, target.at)) >= len(BANDS):
            return f"{target.name} is {metres:.1f} m away, and {gun.name} carries {gun.ranges[-1]} m."
        if not self.deck.sees(unit.at, target.at):
            return f"{unit.name} cannot see {target.name}."
        if self.engaged(unit) and not (covering and target in self.contacts(unit)):
            return f"{unit.name} is in melee, and can fire only at one who is charging it."
        if not kept_time(self.book, unit, firing_time(self.book, unit, target.at)):
            return f"{unit.name} has no time left to turn and fire at {target.name}."
        return None

    def parts(self, attack: Attack) -> tuple[Part, ...]:
        """The terms of the chance of a legal attack."""
        unit, target = self.world.units[attack.unit], self.world.units[attack.target]
        weapon = weapon_of(self.book, unit, attack.weapon)
        assert weapon is not None
        parts = self.unaimed(unit, target, weapon)
        if attack.aim is None:
            return parts
        return *parts, Part(f"aimed at the {attack.aim}", self.book.anatomy.aims(target.trooper.body)[attack.aim].aim)

    def unaimed(self, unit: Fighter, target: Fighter, weapon: PersonalWeapon) -> tuple[Part, ...]:
        parts = self._shot(unit, target, weapon) if weapon.ranged else self._blow(unit, target)
        if unit.badly_wounded:
            parts.append(Part("badly wounded", self.book.modifiers["badly wounded"]))
        return parts[0], *(part for part in parts[1:] if part.amount)

    def _shot(self, unit: Fighter, target: Fighter, gun: PersonalWeapon) -> list[Part]:
        book, band = self.book, band_of(gun, dist(unit.at, target.at))
        cover = self.deck.cover(unit.at, target.at)
        cover = "low" if cover == "none" and target.riding else cover
        in_melee = any(other.id != unit.id for other in self.contacts(target))
        named = fire_modifiers(band, gait_of(unit), target.pace, target.stance, cover, in_melee)
        return [
            Part(f"{unit.stance} at {BANDS[band]} range", book.fire[unit.stance][band]),
            Part("expertise", book.gun_level * unit.trooper.gun_expertise),
            *(Part(name, book.modifiers[name]) for name in named),
        ]

    def _blow(self, unit: Fighter, target: Fighter) -> list[Part]:
        level, prone = self.book.modifiers["a level of melee expertise"], self.book.modifiers["prone in melee"]
        return [
            Part("melee", self.book.melee_base),
            Part("expertise", level * unit.trooper.melee_expertise),
            Part("defender's expertise", -level * target.trooper.melee_expertise * target.able),
            Part("prone target", prone * (target.stance == "prone")),
            Part("striking from the floor", -prone * (unit.stance == "prone")),
        ]
