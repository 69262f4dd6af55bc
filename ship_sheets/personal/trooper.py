"""A character, as a design in the library."""

from dataclasses import astuple, dataclass, field
from typing import Literal

from ship_sheets.design import Origin
from ship_sheets.personal.gear import Armour, PersonalWeapon, check

# Each but the last has its own table of hit locations. A solid body, such as a silicate's, has none.
Body = Literal["humanoid", "many-legged", "serpentine", "solid"]

BODIES: tuple[Body, ...] = ("humanoid", "many-legged", "serpentine", "solid")
MOST_TRAIT = 30
MOST_EXPERTISE = 10
MOST_DAMAGE_FACTOR = 200
MOST_WEAPONS = 6
# Head and shoulders from above, with a gun held forward.
FIGURE = ((0, -100), (14, -100), (14, -42), (70, -28), (92, 10), (70, 46), (0, 60))


@dataclass(frozen=True)
class Traits:
    dexterity: int = 10
    agility: int = 10
    strength: int = 10
    constitution: int = 10
    intelligence: int = 10

    def __post_init__(self) -> None:
        check((all(1 <= trait <= MOST_TRAIT for trait in astuple(self)), f"a trait is 1 to {MOST_TRAIT}"))

    @property
    def total(self) -> int:
        return self.dexterity + self.agility + self.strength + self.constitution + self.intelligence


@dataclass(frozen=True)
class Trooper:
    id: str
    name: str
    points: int
    kind: Literal["character"] = "character"
    # A row of the species table. Any other goes by the row “other”.
    species: str = "human"
    body: Body = "humanoid"
    armsman: bool = False
    traits: Traits = field(default_factory=Traits)
    # Levels of expertise: 1 is rudimentary, and 0 none at all.
    gun_expertise: int = 1
    melee_expertise: int = 1
    # The points of wounds that put the character out of action.
    damage_factor: int = 25
    weapons: tuple[PersonalWeapon, ...] = ()
    armour: Armour = field(default_factory=Armour)
    # The right half of the counter, front to back, as (across, along) from -100 to 100.
    outline: tuple[tuple[int, int], ...] = FIGURE
    fleet: str = ""
    role: str = ""
    description: str = ""
    origin: Origin = "house"

    def __post_init__(self) -> None:
        levels = self.gun_expertise, self.melee_expertise
        check(
            (self.points >= 0, "points cannot be negative"),
            (bool(self.species.strip()), "a character needs a species"),
            (self.body in BODIES, f"a body is one of: {', '.join(BODIES)}"),
            (all(0 <= level <= MOST_EXPERTISE for level in levels), f"expertise is 0 to {MOST_EXPERTISE}"),
            (1 <= self.damage_factor <= MOST_DAMAGE_FACTOR, f"a Damage Factor is 1 to {MOST_DAMAGE_FACTOR}"),
            (len(self.weapons) <= MOST_WEAPONS, f"a character carries at most {MOST_WEAPONS} weapons"),
            (len({each.name for each in self.weapons}) == len(self.weapons), "each weapon needs a name of its own"),
            (len(self.outline) >= 2, "an outline needs two points or more"),
        )

    def weapon(self, name: str | None) -> PersonalWeapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)
