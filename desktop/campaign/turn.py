"""The turn of a war for a sector: income, then orders and battles, then who holds what and who has won."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from desktop.campaign import roster
from desktop.campaign.draft import Draft
from desktop.campaign.events import KnockedOut, Lost, Paid, Taken, Tally, TurnBegan, WentBroke
from desktop.campaign.scouting import scout
from desktop.campaign.spending import finish_repairs
from desktop.campaign.state import Ending, Holding, Ship, in_order


class Accounts(NamedTuple):
    systems: int
    # What its systems pay, and what its merchants add.
    taxes: int
    trade: int
    upkeep: int
    strength: int

    @property
    def income(self) -> int:
        return self.taxes + self.trade


def accounts(draft: Draft, faction: str) -> Accounts:
    charter, depot = draft.charter, draft.depot
    held = {each.system for each in draft.holdings.values() if each.faction == faction}
    ships = _ships(draft, faction)
    ports = {draft.where(ship) for ship in ships if depot.role(ship) == "merchant"} & held
    trade = draft.figures.trade * len(ports - set(charter.homes.values()))
    taxes = sum(charter.systems[system].income for system in held)
    return Accounts(len(held), taxes, trade, 0 if charter.linked else depot.upkeep(ships), depot.strength(ships))


def _ships(draft: Draft, faction: str) -> list[Ship]:
    return [ship for ship in draft.ships.values() if ship.faction == faction]


def take_stock(draft: Draft, turn: int, windfall: int = 0) -> None:
    for faction in sorted(draft.factions.values(), key=lambda each: each.slot):
        books = accounts(draft, faction.name)
        figures = books.strength, books.income + windfall, books.systems, faction.treasury
        draft.tallies.append(Tally(turn, faction.name, *figures))


def begin(draft: Draft, parting: Iterable[tuple[str, str]] = ()) -> None:
    draft.turn, draft.phase = draft.turn + 1, "orders"
    draft.report(TurnBegan())
    for faction in draft.playing():
        books = accounts(draft, faction.name)
        left = faction.treasury + books.income - books.upkeep
        draft.factions[faction.name] = replace(faction, treasury=max(0, left), ready=False)
        draft.report(Paid(faction.name, books.income, books.upkeep, max(0, left)), faction.name)
        if left < 0:
            draft.report(WentBroke(faction.name, -left), faction.name)
            for ship in _ships(draft, faction.name):
                draft.put(replace(ship, casualties=min(100, ship.casualties + draft.figures.desertion)))
    for build in in_order(draft.builds).values():
        if build.ready_on <= draft.turn:
            del draft.builds[build.id]
            fleet = roster.berth(draft, build.faction, build.design, build.name, build.system)
            roster.commission(draft, build.faction, build.design, build.name, fleet)
    scout(draft, parting)
    take_stock(draft, draft.turn)


def hand_over(draft: Draft, system: str, faction: str | None) -> None:
    """What was being built there is lost."""
    draft.holdings.pop(system, None)
    if faction:
        draft.holdings[system] = Holding(system, faction)
    for build in [build for build in draft.builds.values() if build.system == system and build.faction != faction]:
        del draft.builds[build.id]
        design = draft.depot.class_of(build.design).name
        draft.report(Lost(build.name, design, build.faction, "is lost unfinished with its shipyard"), build.faction)


def end(draft: Draft) -> None:
    finish_repairs(draft)
    parting = []
    for system, fleets in sorted(draft.fleets_by_system().items()):
        ships = draft.ships_of(*(fleet.id for fleet in fleets))
        armed = {ship.faction for ship in ships if draft.depot.role(ship) in ("warship", "base")}
        if len(armed) == 1 and (taker := armed.pop()) != (loser := draft.owner(system)):
            draft.report(Taken(taker, draft.charter.place_name(system), loser), *filter(None, (taker, loser)))
            hand_over(draft, system, taker)
            parting += [(loser, system)] if loser else []
    alive = {each.faction for each in draft.holdings.values()} | {fleet.faction for fleet in draft.fleets.values()}
    for faction in draft.playing():
        if faction.name not in alive:
            draft.factions[faction.name] = replace(faction, out=True)
            draft.report(KnockedOut(faction.name))
    if ending := _ending(draft):
        scout(draft, parting)
        take_stock(draft, draft.turn + 1)
        draft.finish(ending)
    else:
        begin(draft, parting)


def _ending(draft: Draft) -> Ending | None:
    plan, books = draft.charter.plan, {faction.name: accounts(draft, faction.name) for faction in draft.playing()}
    if not books:
        return Ending(None, "Draw", "No faction is left.")
    standing = {faction: (each.taxes, each.strength) for faction, each in books.items()}
    first, *others = sorted(standing, key=standing.__getitem__, reverse=True)
    whole = sum(system.income for system in draft.charter.systems.values())
    lords = {draft.owner(home) for home in draft.charter.homes.values()}
    if not others:
        return _won(first, "No other faction is left.")
    if len(lords) == 1 and (lord := lords.pop()):
        return _won(lord, "It holds every home system.")
    if whole and books[first].taxes * 100 >= whole * plan.winning_share:
        return _won(first, f"It holds {books[first].taxes * 100 // whole}% of the sector's income.")
    if draft.turn < plan.turn_limit:
        return None
    if standing[first] == standing[others[0]]:
        return Ending(None, "Draw", f"{first} and {others[0]} are level at the turn limit.")
    lead = "income" if books[first].taxes > books[others[0]].taxes else "fleet strength"
    return _won(first, f"It leads on {lead} at the turn limit.")


def _won(faction: str, reason: str) -> Ending:
    return Ending(faction, f"Victory for {faction}", reason)
