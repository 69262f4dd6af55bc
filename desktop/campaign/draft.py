"""A scratch copy of the state for the length of one ruling. A refused order is simply thrown away with it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from desktop.battle.records import IllegalOrder
from desktop.campaign.events import Ended, Event, Tally
from desktop.campaign.plan import Charter
from desktop.campaign.state import COLLECTIONS, Ending, Faction, Fleet, Ship, State, in_order
from desktop.dice.dice import derive

T = TypeVar("T")
LONGEST_NAME = 80


def named(things: Mapping[str, T], key: str, noun: str) -> T:
    if key not in things:
        raise IllegalOrder(f"There is no {noun} “{key}”.")
    return things[key]


def tidy_name(name: str) -> str:
    name = " ".join(name.encode(errors="replace").decode().replace("\0", " ").split())
    if len(name) > LONGEST_NAME:
        raise IllegalOrder(f"A name has at most {LONGEST_NAME} characters.")
    return name


class Draft:
    def __init__(self, charter: Charter, state: State) -> None:
        self.charter, self.depot, self.figures = charter, charter.depot, charter.plan.figures
        self.seed, self.turn, self.phase, self.ending = state.seed, state.turn, state.phase, state.ending
        self.chapter, self.visited = state.chapter, state.visited
        self.factions, self.holdings = dict(state.factions), dict(state.holdings)
        self.fleets, self.ships, self.crew = dict(state.fleets), dict(state.ships), dict(state.crew)
        self.builds, self.sightings = dict(state.builds), dict(state.sightings)
        self.encounters = dict(state.encounters)
        self.events: list[Event] = []
        self.tallies: list[Tally] = []
        self._members: dict[str, dict[str, None]] = {}
        for ship in self.ships.values():
            self._members.setdefault(ship.fleet, {})[ship.id] = None

    @property
    def state(self) -> State:
        collections = {name: in_order(getattr(self, name)) for name in COLLECTIONS}
        return State(self.seed, self.turn, self.phase, self.ending, self.chapter, self.visited, **collections)

    def report(self, event: Event, *seen_by: str) -> None:
        """With no faction named, all know of it."""
        self.events.append(replace(event, turn=self.turn, seen_by=seen_by or None))

    def roll(self, *purpose: object) -> int:
        """A die that depends on what it is for, so that neither a reload nor another's orders can change it."""
        return derive(self.seed, self.turn, *purpose) % 6 + 1

    def finish(self, ending: Ending) -> None:
        self.ending, self.phase = ending, "over"
        self.report(Ended(ending))

    def playing(self) -> list[Faction]:
        return sorted((each for each in self.factions.values() if not each.out), key=lambda each: each.slot)

    def owner(self, system: str) -> str | None:
        return self.holdings[system].faction if system in self.holdings else None

    def has_yard(self, faction: str, system: str) -> bool:
        return self.charter.linked or (self.owner(system) == faction and self.charter.systems[system].shipyard)

    def issue(self, faction: str, kind: str) -> tuple[str, int]:
        """A new id, and its number."""
        known = self.factions[faction]
        number = known.issued.get(kind, 0) + 1
        self.factions[faction] = replace(known, issued={**known.issued, kind: number})
        return f"{kind} {known.slot}.{number}", number

    def pay(self, faction: str, cost: int, what: str = "") -> None:
        """A negative cost is a refund."""
        known = self.factions[faction]
        if cost > known.treasury:
            raise IllegalOrder(f"{what} costs {cost}, and {faction} has {known.treasury}.")
        self.factions[faction] = replace(known, treasury=known.treasury - cost)

    def own_ship(self, faction: str, ship_id: str) -> Ship:
        """Another faction's ship gets the same answer as one that does not exist."""
        if (ship := self.ships.get(ship_id)) is None or ship.faction != faction:
            raise IllegalOrder(f"{faction} has no ship “{ship_id}”.")
        return ship

    def own_fleet(self, faction: str, fleet_id: str) -> Fleet:
        if (fleet := self.fleets.get(fleet_id)) is None or fleet.faction != faction:
            raise IllegalOrder(f"{faction} has no fleet “{fleet_id}”.")
        return fleet

    def where(self, ship: Ship) -> str:
        return self.fleets[ship.fleet].at

    def ships_of(self, *fleets: str) -> list[Ship]:
        """With their craft."""
        return [self.ships[ship] for fleet in fleets for ship in in_order(self._members.get(fleet, {}))]

    def carried(self, carrier: Ship) -> list[Ship]:
        aboard = {ship: None for ship in self._members[carrier.fleet] if self.ships[ship].aboard == carrier.id}
        return [self.ships[ship] for ship in in_order(aboard)]

    def put(self, ship: Ship) -> Ship:
        """Add or change a ship. A fleet that it leaves empty is no more."""
        old = self.ships.get(ship.id)
        self.ships[ship.id] = ship
        self._members.setdefault(ship.fleet, {})[ship.id] = None
        if old and old.fleet != ship.fleet:
            self._leave(old)
        return ship

    def remove(self, ship: Ship) -> None:
        self._leave(self.ships.pop(ship.id))

    def _leave(self, ship: Ship) -> None:
        del self._members[ship.fleet][ship.id]
        if not self._members[ship.fleet]:
            del self._members[ship.fleet], self.fleets[ship.fleet]

    def new_fleet(self, faction: str, at: str, name: str) -> Fleet:
        fleet = Fleet(self.issue(faction, "fleet")[0], name, faction, at)
        self.fleets[fleet.id] = fleet
        return fleet

    def enlist(self, ships: Iterable[Ship], fleet: str) -> None:
        """Put ships into a fleet, each with its craft."""
        for member in [each for ship in ships for each in (ship, *self.carried(ship))]:
            self.put(replace(member, fleet=fleet))

    def detach(self, ships: list[Ship], name: str = "") -> Fleet:
        flagship = max(ships, key=self.depot.price)
        fleet = self.new_fleet(flagship.faction, self.where(flagship), name or f"{flagship.name} group")
        self.enlist(ships, fleet.id)
        return fleet

    def fleets_by_system(self) -> dict[str, list[Fleet]]:
        found: dict[str, list[Fleet]] = {}
        for fleet in in_order(self.fleets).values():
            found.setdefault(fleet.at, []).append(fleet)
        return found
