"""The power rules, as campaigns see them. A system that was repaired in battle is as good as new for the next."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from desktop.battle.battle import Battle
from desktop.battle.logistics import Crew, Fate, Logistics, Role, ShipResult, Theatre, Track, Wear, kills_among, tidy
from desktop.rules.common.fates import Status
from desktop.rules.power.allocation import MOST_POINTS
from desktop.rules.power.deployment import design_problems
from desktop.rules.power.events import Struck
from desktop.rules.power.rulebook import Rulebook
from desktop.rules.power.world import ENGINES, World, crippled, wrecked
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Placement
from ship_sheets.power_ship import ENGINE_NAMES, PowerDamage, PowerShip

_FATES: dict[Status, Fate] = {Status.DESTROYED: "destroyed", Status.DISENGAGED: "withdrew"}
# House figures: the most power of a small ship and of a medium one, and the share that makes a fleet's pace.
_SIZES = 24, 48
_UNDER_WAY = 2


def damage_of(design: PowerShip, wear: Wear) -> PowerDamage:
    port, starboard, impulse = (wear.get(engine, 0) for engine in ENGINES)
    out = tuple(key for key in design.systems if wear.get(key))
    return PowerDamage((port, starboard, impulse), wear.get("superstructure", 0), wear.get("crew", 0), out)


def wear_of(damage: PowerDamage) -> dict[str, int]:
    engines: dict[str, int] = dict(zip(ENGINES, damage.engines, strict=True))
    return tidy(
        engines | {"superstructure": damage.superstructure, "crew": damage.casualties} | dict.fromkeys(damage.out, 1)
    )


class PowerLogistics(Logistics[PowerShip]):
    theatre = Theatre(Map(columns=32, rows=24), 10)

    @cached_property
    def _book(self) -> Rulebook:
        return Rulebook(self.tables)

    def problems(self, design: object) -> Iterator[str]:
        if isinstance(design, PowerShip):
            yield from design_problems(design, self._book)
        else:
            yield "it is no ship of the power rules"

    def price(self, design: PowerShip) -> int:
        return design.points

    def role(self, design: PowerShip) -> Role:
        if not design.movement_for(design.power):
            return "base"
        return "warship" if design.weapons else "merchant"

    def size(self, design: PowerShip) -> int:
        return 1 + sum(design.power > most for most in _SIZES)

    def piloted(self, design: PowerShip) -> bool:
        return False

    def tracks(self, design: PowerShip) -> tuple[Track, ...]:
        every = (
            *(Track(key, f"{name} out", 1) for key, name in design.systems.items()),
            Track("superstructure", "Superstructure", design.superstructure),
            *map(Track, ENGINES, ENGINE_NAMES, design.engines),
            Track("crew", "Crew", design.crew, "crew"),
        )
        return tuple(track for track in every if track.most)

    def speed(self, design: PowerShip, wear: Wear) -> int:
        """With half its power, since a ship that is chased needs shields too."""
        return min(MOST_POINTS, design.movement_for(-(-damage_of(design, wear).power_left(design) // _UNDER_WAY)))

    def crippled(self, design: PowerShip, wear: Wear) -> bool:
        return crippled(design, damage_of(design, wear))

    def wrecked(self, design: PowerShip, wear: Wear) -> bool:
        return wrecked(design, damage_of(design, wear))

    def condition(self, design: PowerShip, wear: Wear) -> PowerDamage:
        return damage_of(design, wear)

    def skill_effect(self, design: PowerShip, skill: int) -> str:
        amounts = zip(self._book.skills[skill], ("on sensor locks and repairs", "to hit"), strict=True)
        return ", ".join(f"{amount:+} {what}" for amount, what in amounts if amount) or "no modifiers"

    def under_way(self, design: PowerShip, wear: Wear) -> int:
        """No speed carries from one turn to the next."""
        return 0

    def place(self, unit: Placement, design: PowerShip, wear: Wear, crew: Crew) -> Placement:
        return replace(unit, power_damage=damage_of(design, wear), skill=crew.skill, commander=crew.commander)

    def read(self, battle: Battle, before: Mapping[str, Wear]) -> dict[str, ShipResult]:
        world: World = battle.state.world
        ships, team = world.ships, {side.name: side.team for side in battle.setup.scenario.sides}
        hits = ((event.hit.by, event.hit.target) for event in battle.events if isinstance(event, Struck))
        attacks = ((by, target) for by, target in hits if by and team[ships[by].side] != team[ships[target].side])
        # A battle that is conceded part-way through a volley can leave a wreck that was never counted.
        kills = kills_among(attacks, (ship.id for ship in ships.values() if ship.wrecked))
        return {
            ship.id: ShipResult(
                "destroyed" if ship.wrecked else _FATES.get(ship.status, "survived"),
                wear_of(ship.damage),
                kills[ship.id],
            )
            for ship in map(ships.__getitem__, before)
        }


LOGISTICS = PowerLogistics
