"""The dogfight rules, as campaigns see them. Character Points are not tracked: they come back between battles."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import get_args

from desktop.battle.battle import Battle
from desktop.battle.copying import replace
from desktop.battle.logistics import Crew, Fate, Logistics, Role, ShipResult, Theatre, Track, Wear, kills_among, tidy
from desktop.rules.common.fates import Status
from desktop.rules.dogfight.deployment import craft_problems, ship_for
from desktop.rules.dogfight.events import Hit
from desktop.rules.dogfight.movement import adrift, top_speed
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from desktop.scenario.maps import Map
from desktop.scenario.scenario import GRADES, Placement, Scenario, Setup
from desktop.space.grid import Grid
from ship_sheets.condition import DAMAGE_LEVELS, HYPERDRIVE_STATES, MOST_LOST_MOVES, Condition, CraftSystem
from ship_sheets.craft import LARGEST_CODE, Craft
from ship_sheets.craft_points import estimate_points
from ship_sheets.dice_code import DiceCode

_WORST_LEVEL = DAMAGE_LEVELS.index("severe")
# House figures: how many boxes a level of damage counts as, and the points for a round.
_LEVEL_WORTH = Fraction(4)
_ROUND_PRICE = Fraction(1, 2)
_CRUISING = 2
_ALL_COCKPIT = ("fighter", "bomber", "interceptor")
_TRADERS = ("freighter", "transport", "tanker", "merchant")
_SYSTEMS: tuple[CraftSystem, ...] = get_args(CraftSystem)
_FIELD = Map(columns=64, rows=44, grid=Grid("square"), millimetres=25.4, unit="in", grid_spacing=6)


def condition_of(craft: Craft, wear: Wear) -> Condition:
    return Condition(
        DAMAGE_LEVELS[wear.get("level", 0)],
        wear.get("moves", 0),
        wear.get("maneuver", 0),
        wear.get("shields", 0),
        disabled=tuple(gun for gun in craft.guns if wear.get(f"gun {gun}") == 1),
        destroyed=tuple(gun for gun in craft.guns if wear.get(f"gun {gun}") == 2),
        hyperdrive=HYPERDRIVE_STATES[wear.get("hyperdrive", 0)],
        systems_out=tuple(system for system in _SYSTEMS if wear.get(f"{system} out")),
        fired={gun: fired for gun in craft.guns if (fired := wear.get(f"rounds {gun}"))},
    )


def wear_of(condition: Condition) -> dict[str, int]:
    return tidy(
        {
            "level": min(_WORST_LEVEL, DAMAGE_LEVELS.index(condition.level)),
            "moves": min(MOST_LOST_MOVES - 1, condition.lost_moves),
            "maneuver": condition.maneuver_lost,
            "shields": condition.shields_lost,
            "hyperdrive": HYPERDRIVE_STATES.index(condition.hyperdrive),
            **{f"gun {gun}": 1 for gun in condition.disabled},
            **{f"gun {gun}": 2 for gun in condition.destroyed},
            **{f"{system} out": 1 for system in condition.systems_out},
            **{f"rounds {gun}": fired for gun, fired in condition.fired.items()},
        }
    )


def with_pips(code: DiceCode, pips: int) -> DiceCode:
    """
    >>> print(with_pips(DiceCode(4), -1), with_pips(DiceCode(4, 2), 1))
    3D+2 5D
    """
    dice, left = divmod(max(0, 3 * code.dice + code.pips + pips), 3)
    return DiceCode(min(dice, LARGEST_CODE.dice), left) if pips else code


class DogfightLogistics(Logistics[Craft]):
    theatre = Theatre(_FIELD, 15)

    @cached_property
    def _book(self) -> Rulebook:
        return Rulebook.of(Setup(Scenario("", "", "dogfight", _FIELD, (), 1), {}, self.tables))

    def problems(self, design: object) -> Iterator[str]:
        yield from craft_problems(design) if isinstance(design, Craft) else ["it has no dice codes to dogfight with"]

    def price(self, design: Craft) -> int:
        return design.points or estimate_points(design)

    def role(self, design: Craft) -> Role:
        """Every craft has a hyperdrive, so none needs a carrier."""
        if not design.space:
            return "base"
        trades = any(word in design.role.casefold() for word in _TRADERS)
        return "merchant" if trades or not design.weapons else "warship"

    def size(self, design: Craft) -> int:
        return 3 if design.scale == "capital" else 1 + (len(design.characters) > 2)

    def deck(self, design: Craft) -> int:
        """A fighter or a bomber is all cockpit."""
        if design.scale == "capital":
            return 2
        cramped = self.size(design) == 1 or any(word in design.role.casefold() for word in _ALL_COCKPIT)
        return int(self.role(design) != "warship" or not cramped)

    def piloted(self, design: Craft) -> bool:
        return design.scale != "capital"

    def tracks(self, design: Craft) -> tuple[Track, ...]:
        def dice(code: DiceCode) -> int:
            return code.dice + bool(code.pips)

        guns = design.guns.values()
        every = (
            *(Track(f"{system} out", f"{system.capitalize()} out", 1) for system in _SYSTEMS),
            Track("level", "Damage level (light, heavy, severe)", _WORST_LEVEL, worth=_LEVEL_WORTH),
            Track("moves", "Lost moves", MOST_LOST_MOVES - 1),
            *(Track(f"gun {gun.id}", f"{gun.name} (disabled, destroyed)", 2) for gun in guns),
            Track("maneuver", "Maneuver dice", dice(design.maneuver)),
            Track("shields", "Shield dice", dice(design.shields)),
            Track("hyperdrive", "Hyperdrive (slowed, damaged, out)", len(HYPERDRIVE_STATES) - 1),
            *(
                Track(f"rounds {g.id}", f"Rounds of {g.name}", g.weapon.rounds or 0, "stores", _ROUND_PRICE)
                for g in guns
            ),
        )
        return tuple(track for track in every if track.most)

    def _as_deployed(self, design: Craft, wear: Wear) -> Ship:
        return ship_for(self._book, "", Placement("", "", ""), design, condition_of(design, wear))

    def speed(self, design: Craft, wear: Wear) -> int:
        return self._book.full_distance(design, top_speed(self._book, self._as_deployed(design, wear)))

    def crippled(self, design: Craft, wear: Wear) -> bool:
        ship = self._as_deployed(design, wear)
        return ship.condition.level in ("heavy", "severe") or adrift(ship)

    def condition(self, design: Craft, wear: Wear) -> Condition:
        return condition_of(design, wear)

    def skill_effect(self, design: Craft, skill: int) -> str:
        return f"{skill:+} pip{'s' * (skill > 1)} on piloting, gunnery and shields" if skill else "no modifiers"

    def under_way(self, design: Craft, wear: Wear) -> int:
        return _CRUISING if design.space else 0

    def place(self, unit: Placement, design: Craft, wear: Wear, crew: Crew) -> Placement:
        skill, commander = crew
        characters = (
            replace(
                each,
                name=commander if each.seat == "pilot" and commander else each.name,
                piloting=with_pips(each.piloting, skill),
                gunnery=with_pips(each.gunnery, skill),
                shields=with_pips(each.shields, skill),
            )
            for each in design.characters
        )
        # The log gives each roll's code after the craft's name, which then says whose the odd pip is.
        # The last word of a name is short enough for a counter's label.
        who = " ".join((GRADES[skill], *commander.split()[-1:]))
        name = unit.name + f" ({who})" * bool(skill)
        return replace(unit, name=name, crew=tuple(characters), condition=condition_of(design, wear))

    def read(self, battle: Battle, before: Mapping[str, Wear]) -> dict[str, ShipResult]:
        world: World = battle.state.world
        fates = {ship.id: _fate(ship) for ship in world.ships.values()}
        hits = ((event.unit, event.target) for event in battle.events if isinstance(event, Hit))
        kills, results = kills_among(hits, (unit for unit, fate in fates.items() if fate == "destroyed")), {}
        for ship in (world.ships[unit] for unit in before):
            lost = wear_of(ship.condition)
            wear = {track.key: min(track.most, lost.get(track.key, 0)) for track in self.tracks(ship.craft)}
            results[ship.id] = ShipResult(fates[ship.id], tidy(wear), kills[ship.id])
        return results


def _fate(ship: Ship) -> Fate:
    """A craft that is breaking up does not outlive the battle. An overloaded generator can still be shut down."""
    if ship.status is Status.DESTROYED or (ship.doom and ship.doom.cause == "breaks up"):
        return "destroyed"
    return "withdrew" if ship.status is Status.DISENGAGED else "survived"


LOGISTICS = DogfightLogistics
