"""The one filter for secrets: what a faction may know."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from desktop.battle.logistics import Crew, Role
from desktop.campaign import boardings, encounters
from desktop.campaign.depot import Class, Depot, Offer
from desktop.campaign.draft import Draft
from desktop.campaign.plan import Chapter, Charter
from desktop.campaign.scouting import contacts
from desktop.campaign.state import (
    GAME_MASTER,
    Boarding,
    Build,
    Contact,
    Encounter,
    EncounterKind,
    Ending,
    Fleet,
    Officer,
    Party,
    Phase,
    Ship,
    Sighting,
    State,
    sighting_key,
)
from desktop.campaign.turn import Accounts, accounts
from desktop.scenario.maps import Flavour, Spot, StarSystem


@dataclass(frozen=True)
class Rival:
    """What everybody knows of a faction."""

    name: str
    slot: int
    player: str
    ready: bool
    out: bool


@dataclass(frozen=True)
class KnownSystem:
    """Every faction has the star chart, with the homes marked. The rest must be scouted, and is as last seen."""

    id: str
    name: str
    at: Spot
    neighbours: tuple[str, ...]
    home_of: str | None
    # The turn on which it was last seen; None if it never was, and then what follows is unknown.
    seen_on: int | None = None
    income: int | None = None
    shipyard: bool | None = None
    terrain: Flavour | None = None
    owner: str | None = None
    # Other factions' ships.
    contacts: tuple[Contact, ...] = ()


@dataclass(frozen=True)
class KnownEncounter:
    id: str
    kind: EncounterKind
    title: str
    system: str
    towards: str | None
    factions: tuple[str, ...]
    # Whether every party has chosen, so that there is a battle to fight.
    joined: bool
    # None for the game master.
    own: Party | None
    contacts: tuple[Contact, ...]
    boarding: Boarding | None = None
    # Whether it waits for another boarding by the same troops.
    held_up: bool = False

    @property
    def to_choose(self) -> bool:
        return self.own is not None and self.own.stance == "undecided" and not self.held_up


@dataclass(frozen=True)
class View:
    """The game master's holds every faction's fleets, ships, crew and builds, and no treasury."""

    faction: str
    turn: int
    turn_limit: int
    phase: Phase
    ending: Ending | None
    factions: tuple[Rival, ...]
    treasury: int
    accounts: Accounts
    for_sale: tuple[Class, ...]
    systems: Mapping[str, KnownSystem]
    fleets: Mapping[str, Fleet]
    ships: Mapping[str, Ship]
    crew: Mapping[str, Officer]
    builds: Mapping[str, Build]
    encounters: Mapping[str, KnownEncounter]
    # For a linked campaign, the battle to come.
    chapter: Chapter | None
    depot: Depot

    @property
    def may_order(self) -> bool:
        own = (each for each in self.factions if each.name == self.faction)
        return self.phase == "orders" and any(not (each.ready or each.out) for each in own)

    def ships_of(self, fleet: str) -> list[Ship]:
        """Without their craft."""
        return self._groups.get((fleet, None), [])

    def carried(self, carrier: Ship) -> list[Ship]:
        return self._groups.get((carrier.fleet, carrier.id), [])

    def with_craft(self, ships: list[Ship]) -> list[Ship]:
        return [each for ship in ships for each in (ship, *self.carried(ship))]

    def where(self, ship: Ship) -> str:
        return self.fleets[ship.fleet].at

    def in_port(self, ship: Ship) -> bool:
        """Whether it is where it can rearm."""
        return self.chapter is not None or self.systems[self.where(ship)].owner == ship.faction

    def at_yard(self, ship: Ship) -> bool:
        return self.chapter is not None or (self.in_port(ship) and bool(self.systems[self.where(ship)].shipyard))

    def crew_of(self, ship: Ship) -> Crew:
        return self.depot.crew(ship, self.crew[ship.officer], self.turn)

    def repair_limit(self, ship: Ship) -> int:
        at_yard = self.at_yard(ship) and not self.fleets[ship.fleet].route
        return self.depot.repair_limit(ship, at_yard, self.chapter is not None)

    def repairs(self, ship: Ship) -> Offer:
        """What `Repair(ship.id)` would mend and cost."""
        return self.depot.repairs(ship, self.repair_limit(ship), self.treasury)

    def stores(self, ship: Ship) -> Offer:
        """What `Rearm(ship.id)` would buy and cost."""
        return self.depot.stores(ship, len(self.carried(ship)), self.treasury)

    def points(self, contact: Contact) -> int:
        return sum(self.depot.class_of(design).price for design in contact.designs)

    def threat(self, contact: Contact, *roles: Role) -> int:
        """The points of the battle line that it could form, if it is undamaged and its bays are empty."""
        kinds, roles = map(self.depot.class_of, contact.designs), roles or ("warship", "base")
        return sum(sorted(kind.price for kind in kinds if kind.role in roles)[-self.depot.figures.battle_line :])

    @cached_property
    def _groups(self) -> dict[tuple[str, str | None], list[Ship]]:
        groups: dict[tuple[str, str | None], list[Ship]] = {}
        for ship in self.ships.values():
            groups.setdefault((ship.fleet, ship.aboard), []).append(ship)
        return groups


def view_of(charter: Charter, state: State, faction: str) -> View:
    master, draft = faction == GAME_MASTER, Draft(charter, state)
    own = None if master else state.factions[faction]
    homes = {system: name for name, system in charter.homes.items()}
    present = draft.fleets_by_system() if master else {}

    def known(system: StarSystem) -> KnownSystem:
        charted = KnownSystem(system.id, system.name, system.at, charter.neighbours[system.id], homes.get(system.id))
        if own is None:
            ships = draft.ships_of(*(fleet.id for fleet in present.get(system.id, ())))
            seen = Sighting(faction, system.id, state.turn, draft.owner(system.id), contacts(ships))
        elif (key := sighting_key(own, system.id)) in state.sightings:
            seen = state.sightings[key]
        else:
            return charted
        scouted = replace(charted, income=system.income, shipyard=system.shipyard, terrain=system.terrain)
        return replace(scouted, seen_on=seen.turn, owner=seen.owner, contacts=seen.contacts)

    rivals = (Rival(each.name, each.slot, each.player, each.ready, each.out) for each in state.factions.values())
    return View(
        faction,
        state.turn,
        charter.plan.turn_limit,
        state.phase,
        state.ending,
        tuple(sorted(rivals, key=lambda rival: rival.slot)),
        own.treasury if own else 0,
        accounts(draft, faction),
        tuple(map(charter.depot.class_of, charter.factions[faction].may_buy)) if own else (),
        {system.id: known(system) for system in charter.systems.values()},
        {key: each for key, each in state.fleets.items() if master or each.faction == faction},
        {key: each for key, each in state.ships.items() if master or each.faction == faction},
        {key: each for key, each in state.crew.items() if master or each.faction == faction},
        {key: each for key, each in state.builds.items() if master or each.faction == faction},
        {key: _known(draft, each, faction) for key, each in state.encounters.items() if master or each.party(faction)},
        charter.chapters.get(state.chapter or ""),
        charter.depot,
    )


def _known(draft: Draft, encounter: Encounter, faction: str) -> KnownEncounter:
    theirs = (fleet for party in encounter.parties if party.faction != faction for fleet in party.fleets)
    return KnownEncounter(
        encounter.id,
        encounter.kind,
        encounters.title(draft.charter, encounter),
        encounter.system,
        encounter.towards,
        encounter.factions,
        encounter.joined,
        encounter.party(faction),
        contacts(draft.ships_of(*theirs)),
        encounter.boarding,
        boardings.held_up_by(draft.encounters.values(), encounter) is not None,
    )
