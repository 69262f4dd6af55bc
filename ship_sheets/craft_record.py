"""What a craft's record sheet says, for screen and paper alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ship_sheets.condition import DAMAGE_LEVELS, MOST_LOST_MOVES, Condition, DamageLevel
from ship_sheets.craft import Arc, Craft, Gun, Weapon
from ship_sheets.dice_code import NO_DICE, DiceCode

# A name, a difficulty, and how many moves are flown.
SpeedLevels = Sequence[tuple[str, int, Fraction]]
# As published, for a sheet that is shown away from any battle's tables.
SPEED_LEVELS: SpeedLevels = (
    ("full stop", -10, Fraction(0)),
    ("cautious speed", -5, Fraction(1, 2)),
    ("cruising speed", 0, Fraction(1)),
    ("high speed", 5, Fraction(2)),
    ("all-out speed", 10, Fraction(4)),
)
# The top level after so many lost moves.
TOP_SPEEDS: Mapping[int, int] = {1: 3, 2: 2, 3: 1, 4: 0}


class Code(NamedTuple):
    built: DiceCode
    now: DiceCode

    def __str__(self) -> str:
        return str(self.now) if self.now == self.built else f"{self.now} (was {self.built})"


class SpeedRow(NamedTuple):
    name: str
    distance: str
    difficulty: int
    reachable: bool


@dataclass(frozen=True)
class Record:
    craft: Craft
    condition: Condition = field(default_factory=Condition)
    ionizations: int = 0
    notes: Sequence[str] = ()
    # "dogfight" or "chase" leaves the other edition's figures off the sheet of a craft that has both.
    rules: str = ""
    levels: SpeedLevels = SPEED_LEVELS
    top_speeds: Mapping[int, int] = field(default_factory=lambda: TOP_SPEEDS)
    # The level that it is flying at.
    speed: int | None = None

    @property
    def first_edition(self) -> bool:
        return self.rules == "chase" if self.rules else self.craft.speed is not None

    @property
    def second_edition(self) -> bool:
        return self.rules != "chase" if self.rules else self.craft.space is not None or self.craft.speed is None

    def codes(self) -> dict[str, Code]:
        craft, condition, out = self.craft, self.condition, self.condition.systems_out
        dead = condition.level == "dead in space"
        speed = self._code(craft.speed or NO_DICE, condition.speed_lost, self._helpless or "drives" in out, 0)
        return {
            **({"Speed": speed} if self.first_edition else {}),
            "Maneuver": self._code(craft.maneuver, condition.maneuver_lost, self._helpless or "thrusters" in out),
            "Hull": Code(craft.hull, craft.hull),
            "Shields": self._code(craft.shields, condition.shields_lost, dead or "shields" in out),
        }

    def fire_control(self, weapon: Weapon) -> Code:
        return self._code(weapon.fire_control, self.condition.fire_control_lost)

    def damage(self, weapon: Weapon) -> Code:
        return self._code(weapon.damage, 0)

    def guns(self, number: int) -> list[Gun]:
        """Those of the weapon with this number, from 1."""
        return [gun for gun in self.craft.guns.values() if gun.id.partition(".")[0] == str(number)]

    def weapons_in(self, arc: Arc, working: bool = True) -> list[str]:
        """The numbers of the weapons that bear there."""
        guns = (gun for gun in self.craft.guns.values() if not (working and self.condition.gun_fault(gun)))
        return list(dict.fromkeys(gun.id.partition(".")[0] for gun in guns if gun.covers(arc)))

    def speeds(self) -> Iterator[SpeedRow]:
        lost = self.condition.lost_moves
        stopped = "drives" in self.condition.systems_out or lost >= MOST_LOST_MOVES - 1
        top = 0 if stopped else self.top_speeds.get(lost, len(self.levels))
        for level, (name, difficulty, moves) in enumerate(self.levels):
            full = ceil((self.craft.space or 0) * moves)
            span = dict.fromkeys(map(str, ((full + 1) // 2, full)))
            yield SpeedRow(level_name(name), "–".join(span), difficulty, level <= top)

    def damage_track(self) -> tuple[DamageLevel, ...]:
        """Light damage does not last in the first edition, and only there is a ship dead in space."""
        absent = {"undamaged", "" if self.second_edition else "light", "" if self.first_edition else "dead in space"}
        return tuple(level for level in DAMAGE_LEVELS if level not in absent - ({self.condition.level} - {"undamaged"}))

    def lost_move_track(self) -> list[str]:
        tops = (self.top_speeds.get(lost, 0) for lost in range(1, MOST_LOST_MOVES - 1))
        return [*(level_name(self.levels[top][0]) if top else "Adrift" for top in tops), "Adrift", "Destroyed"]

    @property
    def freezes_at(self) -> int:
        """How many ionizations take its controls away."""
        return max(1, self.craft.maneuver.dice - self.condition.maneuver_lost) if self.second_edition else 1

    def remarks(self) -> list[str]:
        """The notes, and the damage that has no box."""
        hyperdrive = [f"Hyperdrive {self.condition.hyperdrive}"] * (self.condition.hyperdrive != "working")
        faults = [*(f"{system.capitalize()} out" for system in self.condition.systems_out), *hyperdrive]
        return [*self.notes, *([" · ".join(faults)] if faults else [])]

    def summary(self) -> str:
        """The sheet in words, for a screen reader."""
        condition, guns = self.condition, self.craft.guns.values()
        parts = [
            condition.level,
            *(f"{name} {code}" for name, code in self.codes().items()),
            *[f"lost moves {condition.lost_moves}"] * bool(condition.lost_moves),
            *[f"ionizations {self.ionizations}"] * bool(self.ionizations),
            *(f"{gun.name} {fault}" for gun in guns if (fault := condition.gun_fault(gun))),
            *self.remarks(),
        ]
        return f"{self.craft.name}: {', '.join(parts)}"

    @property
    def _helpless(self) -> bool:
        return self.condition.level == "dead in space" or (bool(self.ionizations) and not self.second_edition)

    def _code(self, built: DiceCode, lost: int, out: bool = False, per_ionization: int = 1) -> Code:
        ions = self.ionizations * per_ionization * self.second_edition
        return Code(built, NO_DICE if out else built.less(lost).less(ions))


def level_name(name: str) -> str:
    return name.removesuffix(" speed").capitalize()


def kind_text(craft: Craft) -> str:
    """Such as “Meridian bomber · starfighter scale”."""
    text = "  ·  ".join(filter(None, (f"{craft.fleet} {craft.role}".strip(), f"{craft.scale} scale")))
    return text[:1].upper() + text[1:]
