"""The impulse rules, as campaigns see them. Shields are not tracked: they are mended between battles for nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from desktop.battle.battle import Battle
from desktop.battle.logistics import Crew, Fate, Logistics, Role, ShipResult, Theatre, Track, Wear, kills_among, tidy
from desktop.rules.impulse.activity_events import SeekerLaunched
from desktop.rules.impulse.crews import skill_effects
from desktop.rules.impulse.deployment import design_problems
from desktop.rules.impulse.events import Fired
from desktop.rules.impulse.points import POWER, best_speed, estimate
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.scales import tender_names
from desktop.rules.impulse.world import Ship, Status, World
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Placement, Scenario, Setup
from ship_sheets.design import Design, Mount, weapon_label
from ship_sheets.sheet import Damage, Sheet
from ship_sheets.systems import CONTROL, INTERIOR, TRACKS, System

# House prices, in points.
_SHUTTLE_PRICE = 3
_ROCKET_PRICE = Fraction(1, 2)
_PRICE_OF_DAMAGE = Fraction(1, 20)
_APPROACH_SPEED = 10
_URGENT = (System.EXCESS, *CONTROL, *TRACKS)
_FATES: dict[Status, Fate] = {Status.DESTROYED: "destroyed", Status.DISENGAGED: "withdrew"}


def sheet_of(design: Design, wear: Wear) -> Sheet:
    boxes = {system: wear[system.value] for system in System if wear.get(system.value)}
    return Sheet(design, Damage(boxes, tuple(mount.id for mount in design.weapons if wear.get(f"weapon {mount.id}"))))


def wear_of(sheet: Sheet) -> dict[str, int]:
    """The damage tracks alone: a sheet knows nothing of rounds or shuttles."""
    boxes = {system.value: lost for system, lost in sheet.damage.boxes.items()}
    return boxes | {f"weapon {mount}": 1 for mount in sheet.damage.weapons}


def _shuttles(design: Design) -> range:
    return range(1, design.shuttles + design.hts_shuttles + 1)


class ImpulseLogistics(Logistics[Design]):
    theatre = Theatre(Map(), 8, "small", ("crippled fighters",))

    @cached_property
    def _book(self) -> Rulebook:
        return Rulebook.of(Setup(Scenario("", "", "impulse", Map(), (), 1), {}, self.tables))

    def problems(self, design: object) -> Iterator[str]:
        if isinstance(design, Design):
            yield from design_problems(self._book, design)
        else:
            yield "it has no sheet of boxes, which the impulse rules need"

    def price(self, design: Design) -> int:
        return design.points or estimate(self._book, design).points

    def role(self, design: Design) -> Role:
        if design.small_craft:
            return "craft"
        if not best_speed(design):
            return "base"
        laden = design.count(System.CARGO) * 4 > Sheet(design).original_interior
        return "merchant" if laden or not design.weapons else "warship"

    def size(self, design: Design) -> int:
        return min(3, max(1, 5 - design.size_class))

    def piloted(self, design: Design) -> bool:
        return design.small_craft

    def tracks(self, design: Design) -> tuple[Track, ...]:
        sheet, book = Sheet(design), self._book
        boxes = {
            system: Track(system.value, system.label.capitalize(), most, "crew" if system is System.CREW else "damage")
            for system in System
            if (most := sheet.can_lose(system))
        }
        urgent, power = ([boxes.pop(system) for system in group if system in boxes] for group in (_URGENT, POWER))
        labels = {mount: weapon_label(book.weapon(mount).name, mount.id) for mount in design.weapons}
        weapons = [Track(f"weapon {mount.id}", label, 1) for mount, label in labels.items()]
        racks = [
            Track(f"rounds {mount.id}", f"Rounds of {label}", book.rounds(mount), "stores", self._round_price(mount))
            for mount, label in labels.items()
            if book.rounds(mount)
        ]
        boats = [
            Track(f"shuttle {n}", f"Shuttle {n}", 1, "stores", Fraction(_SHUTTLE_PRICE)) for n in _shuttles(design)
        ]
        return (*urgent, *weapons, *power, *reversed(boxes.values()), *racks, *boats)

    def _round_price(self, mount: Mount) -> Fraction:
        weapon = self._book.weapon(mount)
        if weapon.mine:
            return self._book.mine_damage[weapon.mine] * _PRICE_OF_DAMAGE
        return weapon.missile.warhead * _PRICE_OF_DAMAGE if weapon.missile else _ROCKET_PRICE

    def speed(self, design: Design, wear: Wear) -> int:
        left = {system: boxes - wear.get(system.value, 0) for system, boxes in design.boxes.items()}
        return best_speed(replace(design, boxes=left, shuttles=0, hts_shuttles=0) if wear else design)

    def crippled(self, design: Design, wear: Wear) -> bool:
        return sheet_of(design, wear).crippled

    def wrecked(self, design: Design, wear: Wear) -> bool:
        return 0 < design.count(System.CREW) <= wear.get(System.CREW.value, 0)

    def room(self, design: Design, wear: Wear) -> int:
        own = sum(not wear.get(f"shuttle {n}") for n in _shuttles(design))
        return design.count(System.SHUTTLE) - wear.get(System.SHUTTLE.value, 0) - own

    def settled(self, design: Design, wear: Wear) -> Wear:
        for number in reversed(_shuttles(design)):
            if self.room(design, wear) < 0:
                wear = {**wear, f"shuttle {number}": 1}
        return wear

    def condition(self, design: Design, wear: Wear) -> Sheet:
        return sheet_of(design, wear)

    def skill_effect(self, design: Design, skill: int) -> str:
        return ", ".join(skill_effects(design, skill)) or "no modifiers"

    def under_way(self, design: Design, wear: Wear) -> int:
        return min(_APPROACH_SPEED, self.speed(design, wear))

    def place(self, unit: Placement, design: Design, wear: Wear, crew: Crew) -> Placement:
        return replace(
            unit,
            speed=min(unit.speed, self.speed(design, wear)),
            damage=sheet_of(design, wear).damage,
            rounds_used={mount.id: used for mount in design.weapons if (used := wear.get(f"rounds {mount.id}"))},
            shuttles_lost=tuple(number for number in _shuttles(design) if wear.get(f"shuttle {number}")),
            skill=crew.skill,
            commander=crew.commander,
        )

    def read(self, battle: Battle, before: Mapping[str, Wear]) -> dict[str, ShipResult]:
        world: World = battle.state.world
        wrecks = (ship.id for ship in world.ships.values() if ship.status is Status.DESTROYED and not ship.tender)
        kills, results = kills_among(_attacks(battle), wrecks), {}
        for unit in (unit for _, unit in battle.setup.scenario.placements() if unit.id in before):
            ship, design = world.ships[unit.id], battle.setup.boxed[unit.design]
            sheet = _marked_up(sheet_of(design, before[unit.id]), ship) if ship.scale == "small" else ship.sheet
            wear = wear_of(sheet) | {f"rounds {mount}": used for mount, used in ship.rounds_used.items()}
            for number, (tender, _, _) in enumerate(tender_names(unit, design), 1):
                wear[f"shuttle {number}"] = int(world.ships[tender].status is Status.DESTROYED)
            results[unit.id] = ShipResult(_FATES.get(ship.status, "survived"), tidy(wear), kills[unit.id])
        return results


def _attacks(battle: Battle) -> Iterator[tuple[str, str]]:
    for event in battle.events:
        if isinstance(event, Fired) and event.damage:
            yield event.shot.unit, event.shot.target
        elif isinstance(event, SeekerLaunched):
            yield event.unit, event.seeker.target


def _marked_up(sheet: Sheet, counter: Ship) -> Sheet:
    """A craft's own sheet, with the fewest boxes crossed off that would deploy it as this counter again."""
    points, lost = counter.design.count(System.HULL), counter.sheet.lost(System.HULL)
    for system in (system for system in INTERIOR if system is not System.CREW):
        while sheet.can_be_hit(system):
            if points * (sheet.original_interior - sheet.interior) >= lost * sheet.original_interior:
                return sheet
            sheet = sheet.hit(system)
    return sheet


LOGISTICS = ImpulseLogistics
