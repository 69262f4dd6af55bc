"""Who goes aboard a crippled ship, and who meets them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from math import ceil
from random import Random

from desktop.campaign.draft import Draft
from desktop.campaign.roster import FAMILY_NAMES
from desktop.campaign.state import Boarding, Hand, Post, Ship
from desktop.dice.dice import derive

_TITLES: dict[Post, str] = {"sergeant": "Sergeant ", "trooper": "", "officer": "Lieutenant ", "crew": ""}


def crew_on_watch(size: int) -> int:
    """Those of a whole crew who stand by the officer on the bridge."""
    return size + 1


def mustered(draft: Draft, boarding: Boarding) -> Boarding:
    """With both parties as the ships can furnish them now. The boarding ships send a trooper each in turn."""
    depot, prize = draft.depot, boarding.prize
    ships = [draft.ships[ship] for ship in boarding.boarders]
    turns = (ship for rank in zip_longest(*([ship] * depot.troops(ship) for ship in ships)) for ship in rank if ship)
    going = list(turns)[: draft.figures.boarding_party]
    watch = ceil(crew_on_watch(depot.class_of(prize.design).deck) * (100 - prize.casualties) / 100)
    officer = draft.crew[draft.ships[prize.id].officer].name if prize.id in draft.ships else ""
    names = [name for name in FAMILY_NAMES if name not in officer.split()[-1:]]
    Random(derive(draft.seed, boarding.after, prize.id)).shuffle(names)
    aboard: list[Post] = ["officer"]
    aboard += _troops(depot.troops(prize))
    aboard += ["crew" for _ in range(watch)]
    defenders = _hands(draft, "defender", ((prize, post) for post in aboard), names)
    attackers = _hands(draft, "boarder", zip(going, _troops(len(going)), strict=True), names[::-1])
    return replace(boarding, attackers=attackers, defenders=defenders)


def _troops(number: int) -> list[Post]:
    """Four or more have a sergeant."""
    return ["sergeant" if n == 0 and number >= 4 else "trooper" for n in range(number)]


def _hands(draft: Draft, noun: str, posts: Iterable[tuple[Ship, Post]], names: Sequence[str]) -> tuple[Hand, ...]:
    hands = []
    for n, (ship, post) in enumerate(posts):
        # A mission's enemy is no ship of the campaign, and has a regular crew.
        own = draft.ships.get(ship.id)
        officer = draft.crew[own.officer] if own else None
        skill = draft.depot.crew(own, officer, draft.turn).skill if own and officer else 0
        leads = post == "officer" and officer and officer.fit_on <= draft.turn
        name = officer.full_name if leads and officer else _TITLES[post] + names[n]
        hands.append(Hand(f"{noun}-{n + 1}", name, ship.id, post, skill))
    return tuple(hands)
