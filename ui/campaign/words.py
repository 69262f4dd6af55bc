"""How the campaign's screen says things."""

from collections import Counter
from collections.abc import Iterable

from desktop.campaign.state import Contact, Fleet, Ship
from desktop.campaign.view import KnownSystem, View
from desktop.phrases import counted
from desktop.scenario.scenario import GRADES

TONE_COLOURS = {"heading": "accent", "detail": "muted", "hit": "warning", "alert": "danger", "override": "override"}


def classes(view: View, contact: Contact) -> str:
    counts = Counter(view.depot.class_of(design).name for design in contact.designs)
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())


def fleet_strength(view: View, fleet: Fleet) -> int:
    return view.depot.strength(view.with_craft(view.ships_of(fleet.id)))


def by_seniority(view: View, ships: Iterable[Ship]) -> list[Ship]:
    return sorted(ships, key=lambda ship: -view.depot.price(ship))


def heading_for(view: View, fleet: Fleet) -> str:
    here = view.systems[fleet.at].name
    if not fleet.route:
        return f"At {here}"
    return f"{here} → {view.systems[fleet.route[-1]].name}, {counted(len(fleet.route), 'turn')}"


def about_ship(view: View, ship: Ship) -> str:
    facts = [view.depot.class_of(ship.design).name]
    facts += [GRADES[skill]] if (skill := view.crew_of(ship).skill) else []
    facts += [f"{len(carried)} craft"] if (carried := view.carried(ship)) else []
    facts += ["wounded"] * (view.crew[ship.officer].fit_on > view.turn)
    return " · ".join(facts)


def about_system(view: View, system: KnownSystem) -> list[str]:
    lines = [f"The home of {system.home_of}."] * bool(system.home_of)
    if system.seen_on is None:
        return [*lines, "Not scouted. A fleet sees one lane ahead."]
    if not system.home_of or system.owner != system.home_of:
        lines.append(f"Held by {system.owner}." if system.owner else "Unclaimed: a warship takes it.")
    lines += [f"Pays {system.income} a turn" + ", and has a shipyard" * bool(system.shipyard) + "."]
    lines += [f"Battlefield: {system.terrain}."]
    return lines + [f"Last seen on turn {system.seen_on}."] * (system.seen_on < view.turn)
