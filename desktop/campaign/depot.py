"""What ships cost, can do and need: the rule set's logistics and the campaign's figures, put together."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil
from typing import NamedTuple

from desktop.battle.logistics import Crew, Role, Track, Wear, logistics, tidy
from desktop.campaign.figures import Figures
from desktop.campaign.state import Officer, Ship
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign

# Room for this many craft makes a ship a carrier.
CARRIER = 5


class Offer(NamedTuple):
    """What would be made good, and its price."""

    mends: Wear
    cost: int


class Class(NamedTuple):
    """What a campaign needs to know of a design."""

    id: str
    name: str
    price: int
    role: Role
    build_turns: int
    tracks: Mapping[str, Track]
    # The worth of all its damage tracks.
    boxes: int
    # The size of its deck, from 1 for small to 3 for large; 0 if it cannot be boarded.
    deck: int
    troops: int


def mended(wear: Wear, mends: Wear) -> dict[str, int]:
    return tidy({key: max(0, lost - mends.get(key, 0)) for key, lost in wear.items()})


class Depot:
    def __init__(
        self, rules: str, designs: Mapping[str, AnyDesign], tables: Mapping[str, Table], figures: Figures
    ) -> None:
        self.rules, self.designs, self.figures = logistics(rules, tables), designs, figures
        self.class_of = cache(self._class_of)

    def _class_of(self, design_id: str) -> Class:
        design, figures, rules = self.designs[design_id], self.figures, self.rules
        deck, role = rules.deck(design), rules.role(design)
        turns = (figures.build_small, figures.build_medium, figures.build_large)[rules.size(design) - 1]
        troops = (0, figures.troops_small, figures.troops_medium, figures.troops_large)[deck]
        troops //= 2 if role == "merchant" else 1
        tracks = {track.key: track for track in rules.tracks(design)}
        boxes = ceil(sum(track.most * track.worth for track in tracks.values() if track.kind == "damage"))
        return Class(design_id, design.name, rules.price(design), role, turns, tracks, max(1, boxes), deck, troops)

    def price(self, ship: Ship) -> int:
        return self.class_of(ship.design).price

    def role(self, ship: Ship) -> Role:
        return self.class_of(ship.design).role

    def speed(self, ship: Ship) -> int:
        return self.rules.speed(self.designs[ship.design], ship.wear)

    def room(self, ship: Ship) -> int:
        """For craft, counting those that are aboard."""
        return self.rules.room(self.designs[ship.design], ship.wear)

    def troops(self, ship: Ship) -> int:
        return self.class_of(ship.design).troops - ship.troops_lost

    def short_of_hands(self, ship: Ship) -> bool:
        """Whether it has anybody to recruit."""
        return bool(ship.casualties or ship.troops_lost or self.losses(ship, "crew"))

    def crippled(self, ship: Ship) -> bool:
        return bool(ship.wear) and self.rules.crippled(self.designs[ship.design], ship.wear)

    def condition(self, ship: Ship) -> object:
        """A `Sheet` or a `Condition`, for drawing."""
        return self.rules.condition(self.designs[ship.design], ship.wear)

    def losses(self, ship: Ship, kind: str) -> list[tuple[Track, int]]:
        """What it has lost of the tracks of one kind, the most needed first."""
        tracks = self.class_of(ship.design).tracks.values() if ship.wear else ()
        return [(track, ship.wear[track.key]) for track in tracks if track.kind == kind and track.key in ship.wear]

    def damage(self, ship: Ship) -> int:
        """In percent of its boxes, and at least 1 if there is any."""
        lost = sum(track.worth * lost for track, lost in self.losses(ship, "damage"))
        return ceil(100 * lost / self.class_of(ship.design).boxes)

    def strength(self, ships: Iterable[Ship]) -> int:
        """Their points, less the share that is damaged."""
        return sum(self.price(ship) * (100 - self.damage(ship)) for ship in ships) // 100

    def upkeep(self, ships: Iterable[Ship]) -> int:
        return sum(map(self.price, ships)) * self.figures.upkeep // 100

    def wear_problems(self, design_id: str, wear: Wear) -> Iterator[str]:
        kind = self.class_of(design_id)
        for key, lost in wear.items():
            if (track := kind.tracks.get(key)) is None:
                yield f"a {kind.name} has no “{key}”"
            elif not 0 <= lost <= track.most:
                yield f"a {kind.name} can lose 0 to {track.most} of “{track.label}”, not {lost}"

    def wrecked(self, design_id: str, wear: Wear) -> bool:
        return self.rules.wrecked(self.designs[design_id], wear)

    def settled(self, design_id: str, wear: Wear) -> dict[str, int]:
        return tidy(self.rules.settled(self.designs[design_id], wear))

    def after(self, ship: Ship, mends: Wear) -> Ship:
        return replace(ship, wear=mended(ship.wear, mends))

    def repair_limit(self, ship: Ship, at_yard: bool, linked: bool) -> int:
        """The boxes that can be mended in one turn. In a linked campaign, only points are scarce."""
        in_yard = ceil(self.class_of(ship.design).boxes * (100 if linked else self.figures.yard_repairs) / 100)
        return max(self.figures.field_repairs, in_yard * at_yard)

    def boxes_in(self, ship: Ship, mends: Wear) -> Fraction:
        tracks = self.class_of(ship.design).tracks
        return sum((tracks[key].worth * count for key, count in mends.items()), Fraction())

    def repair_cost(self, ship: Ship, mends: Wear) -> int:
        return ceil(self.boxes_in(ship, mends) * self._box_price(ship))

    def _box_price(self, ship: Ship) -> Fraction:
        return Fraction(self.price(ship) * self.figures.repair_price, 100 * self.class_of(ship.design).boxes)

    def repairs(self, ship: Ship, limit: int, budget: int | None = None) -> Offer:
        """The most needed repairs that fit in so many boxes and points."""
        left, price, mends = Fraction(limit), self._box_price(ship), {}
        if budget is not None and price:
            left = min(left, budget / price)
        for track, lost in self.losses(ship, "damage"):
            if count := min(lost, left // track.worth):
                mends[track.key], left = count, left - count * track.worth
        return Offer(mends, self.repair_cost(ship, mends))

    def stores(self, ship: Ship, carried: int, budget: int | None = None) -> Offer:
        """The stores that fit in so many points, and that leave room for the craft that it carries."""
        mends: dict[str, int] = {}
        cost = Fraction()
        for track, lost in self.losses(ship, "stores"):
            price = track.worth * self.figures.stores_price / 100
            for count in range(1, lost + 1):
                after = self.after(ship, mends | {track.key: count})
                if (budget is not None and cost + price > budget) or self.room(after) < carried:
                    break
                mends[track.key], cost = count, cost + price
        return Offer(mends, ceil(cost))

    def recruits(self, ship: Ship) -> Offer:
        """Replacing every casualty, with the troops and those crossed off the sheet."""
        seats = sum(track.most for track in self.class_of(ship.design).tracks.values() if track.kind == "crew")
        mends = {track.key: lost for track, lost in self.losses(ship, "crew")}
        share = max(Fraction(ship.casualties, 100), Fraction(sum(mends.values()), seats or 1))
        crew = ceil(share * self.price(ship) * self.figures.crew_price / 100)
        return Offer(mends, crew + ship.troops_lost * self.figures.troop_price)

    def rank(self, officer: Officer) -> int:
        """A key of `GRADES`."""
        figures = self.figures
        return sum(officer.experience >= step for step in (figures.regular, figures.veteran, figures.ace)) - 1

    def crew(self, ship: Ship, officer: Officer, turn: int) -> Crew:
        """How a ship fights now: as green while its officer is wounded, and a grade lower when short-handed."""
        if turn < officer.fit_on:
            return Crew(-1, f"{officer.full_name}'s deputy")
        return Crew(max(-1, self.rank(officer) - (ship.casualties >= self.figures.short_handed)), officer.full_name)

    def skill_effect(self, ship: Ship, skill: int) -> str:
        return self.rules.skill_effect(self.designs[ship.design], skill)
