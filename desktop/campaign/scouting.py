"""What each faction sees. It is written down only once fleets have moved, so no order shows in it."""

from collections.abc import Iterable
from dataclasses import replace

from desktop.campaign.draft import Draft
from desktop.campaign.state import Contact, Encounter, Ship, Sighting, sighting_key


def contacts(ships: Iterable[Ship]) -> tuple[Contact, ...]:
    designs: dict[str, list[str]] = {}
    for ship in ships:
        if not ship.aboard:
            designs.setdefault(ship.faction, []).append(ship.design)
    return tuple(Contact(faction, tuple(sorted(found))) for faction, found in sorted(designs.items()))


def scout(draft: Draft, parting: Iterable[tuple[str, str]] = ()) -> None:
    """Each faction sees where it is and a lane beyond. `parting` is factions and systems that they have just lost."""
    if draft.charter.linked:
        return
    posts = {(each.faction, each.system) for each in draft.holdings.values()}
    posts |= {(fleet.faction, fleet.at) for fleet in draft.fleets.values()}
    seen = {(faction, near) for faction, system in posts for near in draft.charter.neighbours[system]}
    present = {
        system: contacts(draft.ships_of(*(fleet.id for fleet in fleets)))
        for system, fleets in draft.fleets_by_system().items()
    }
    for faction, system in posts | seen | set(parting):
        others = tuple(contact for contact in present.get(system, ()) if contact.faction != faction)
        sighting = Sighting(faction, system, draft.turn, draft.owner(system), others)
        draft.sightings[sighting_key(draft.factions[faction], system)] = sighting


def look_again(draft: Draft, encounter: Encounter) -> None:
    """Its parties see who is left on the field, and who has fallen back to a system that they have in sight."""
    if draft.charter.linked:
        return
    fleets, ends = draft.fleets_by_system(), filter(None, (encounter.system, encounter.towards))
    for system in sorted({near for end in ends for near in (end, *draft.charter.neighbours[end])}):
        present = contacts(draft.ships_of(*(fleet.id for fleet in fleets.get(system, ()))))
        for faction in encounter.factions:
            key = sighting_key(draft.factions[faction], system)
            if (seen := draft.sightings.get(key)) and seen.turn == draft.turn:
                others = tuple(contact for contact in present if contact.faction != faction)
                draft.sightings[key] = replace(seen, contacts=others)
