"""A campaign with its players and its place in the library. An order counts only once it is stored."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from desktop.battle.records import HUMAN, IllegalOrder
from desktop.campaign import admiralty
from desktop.campaign.campaign import Campaign, Ruling, opening
from desktop.campaign.draft import tidy_name
from desktop.campaign.events import Event, FellBack, Lost, Tally
from desktop.campaign.orders import Order, Result, Settle, StartBranch
from desktop.campaign.plan import Charter
from desktop.campaign.state import GAME_MASTER, State
from desktop.campaign.to_do import Task, to_do
from desktop.campaign.view import View
from desktop.captains.levels import DEFAULT_LEVEL
from desktop.database.campaigns import Campaigns, EncounterBattles, Settlement
from desktop.database.library import Library
from desktop.dice.dice import derive, fresh_seed
from desktop.exchange.journal import Entry
from desktop.play.campaign_fights import FightJob, Progress, fight, finished_battle
from desktop.play.game import Game

_log = logging.getLogger(__name__)


class CampaignGame:
    def __init__(self, library: Library, campaign_id: int) -> None:
        """Open a stored campaign."""
        self._library, self._store, self.id = library, Campaigns(library.engine), campaign_id
        self.name, self.charter, state, self._revision = self._store.load(campaign_id)
        self.campaign = Campaign(self.charter, state)
        # The levels that take over a person's side, and that play the sides of a mission that are no faction's.
        self.stand_in = self.opposition = DEFAULT_LEVEL

    @classmethod
    def start(
        cls, library: Library, charter: Charter, players: Mapping[str, str], seed: int | None = None, name: str = ""
    ) -> "CampaignGame":
        """A faction that `players` leaves out is the computer's."""
        ruling = opening(charter, players, fresh_seed() if seed is None else seed)
        return cls(library, Campaigns(library.engine).add(tidy_name(name) or charter.plan.name, charter, ruling))

    @property
    def state(self) -> State:
        """With every faction's secrets. Show players their `view`."""
        return self.campaign.state

    @property
    def humans(self) -> list[str]:
        return [name for name in self.charter.factions if self.state.factions[name].player == HUMAN]

    def view(self, faction: str) -> View:
        return self.campaign.view(faction)

    def to_do(self, faction: str) -> list[Task]:
        return to_do(self.view(faction))

    def refusal(self, order: Order, faction: str) -> str | None:
        return self.campaign.refusal(order, faction)

    def apply(self, order: Order, faction: str) -> tuple[Event, ...]:
        return self.apply_all((order,), faction)

    def apply_all(self, orders: Sequence[Order], faction: str) -> tuple[Event, ...]:
        """Give several orders as one: all count or none does. Gives the events that the faction may know of."""
        settled = [Settlement(order.encounter) for order in orders if isinstance(order, Settle)]
        events = self._commit(self.campaign.rule_on(orders, faction), settled)
        return tuple(event for event in events if event.known_to(faction))

    def people_asked(self) -> list[str]:
        """The people's factions that have orders to end, or must choose whether to fight."""
        return [name for name in self.campaign.asked() if name in self.humans]

    def play_computers(self) -> None:
        """Have the computer's factions say all that they have to, up to the end of this turn at most."""
        turn = self.state.turn
        while self.state.turn == turn and (asked := [n for n in self.campaign.asked() if n not in self.humans]):
            self._commit(computer_ruling(self.campaign, asked[0]))

    def battles(self, attended: bool | None = None) -> list[str]:
        """The encounters that wait for a result: all, or those that a person is in or is not in."""
        humans = set(self.humans)
        return [each.id for each in self.campaign.battles() if attended in (None, bool(humans & set(each.factions)))]

    def battle_id(self, encounter: str) -> int | None:
        """The stored battle of an encounter, past or present. One whose result was typed in may have none."""
        return self._store.battle_of(self.id, encounter)

    def battle_ids(self) -> dict[str, int]:
        return self._store.battles(self.id)

    def open_battle(self, encounter: str, own_dice: bool = False) -> Game:
        """The encounter's battle for the combat window: as it was left, or newly begun."""
        if (battle_id := self.battle_id(encounter)) is not None:
            return Game(self._library.battles, battle_id)
        job = self.fight_job(encounter)
        store = EncounterBattles(self._library.engine, self.id, self._revision, self.state.turn, encounter)
        return Game(self._library.battles, Game.start(store, job.setup, job.players, job.seed, own_dice).id)

    def stored_result(self, encounter: str) -> Result | None:
        """The result of the encounter's stored battle, if it has one and that is over."""
        battle_id = self.battle_id(encounter)
        battle = None if battle_id is None else self._library.battles.load(battle_id)[0].journal.battle_after()
        return self.campaign.result_of(encounter, battle) if battle and battle.outcome else None

    def settle_stored(self, encounter: str) -> None:
        """Bring in the result of a battle fought in the window."""
        if (battle_id := self.battle_id(encounter)) is None:
            raise IllegalOrder("That battle has not been begun.")
        saved, revision = self._library.battles.load(battle_id)
        result = self.campaign.result_of(encounter, saved.journal.battle_after())
        self._settle(Settlement(encounter, revision), result, "fought in the window")

    def enter_result(self, encounter: str, result: Result) -> None:
        """From a real table."""
        self._settle(Settlement(encounter), result, "fought at the table")

    def fight_job(self, encounter: str) -> FightJob:
        """For `fight` or `FightProcess`. The captains take a battle that has been begun from where it stands."""
        seed = self.campaign.battle_seed(encounter)
        if (battle_id := self.battle_id(encounter)) is not None:
            saved, revision = self._library.battles.load(battle_id)
            setup, entries = saved.journal.setup, tuple(saved.journal.entries)
            return FightJob(encounter, saved.name, setup, saved.players, seed, entries, revision, self.stand_in)
        setup, players = self.campaign.setup(encounter), self.campaign.players(encounter, self.opposition)
        return FightJob(encounter, setup.scenario.name, setup, players, seed, stand_in=self.stand_in)

    def settle_fought(self, job: FightJob, entries: list[Entry]) -> None:
        """Store the captains' battle and bring in its result: both, or neither."""
        saved = finished_battle(job, entries)
        result = self.campaign.result_of(job.encounter, saved.journal.battle_after())
        self._settle(Settlement(job.encounter, job.revision, saved, len(job.entries)), result, "fought by the captains")

    def resolve(self, encounters: Iterable[str], report: Callable[[FightJob, Progress], None] | None = None) -> None:
        """Have the captains fight these here and now. A window uses `FightProcess` instead."""
        for job in map(self.fight_job, encounters):
            self.settle_fought(job, fight(job, partial(report, job)) if report else fight(job))

    def journal(self, faction: str, turns: range | None = None) -> list[Event]:
        """Secrets end with the campaign."""
        return self._known(faction, self._store.events(self.id, turns))

    def service_record(self, ship: str, faction: str) -> list[Event]:
        return self._known(faction, self._store.events(self.id, ship=ship))

    def losses(self, faction: str) -> list[Lost]:
        """The ships that a faction has lost, or has seen lost."""
        found = self._known(faction, self._store.events(self.id, kind=Lost))
        return [event for event in found if isinstance(event, Lost)]

    def history(self, faction: str) -> list[Tally]:
        """Only its own until the campaign is over."""
        everything = self.reader(faction) == GAME_MASTER
        return [tally for tally in self._store.history(self.id) if everything or tally.faction == faction]

    def reader(self, faction: str) -> str:
        return GAME_MASTER if self.state.ending else faction

    def branch(self, turn: int, name: str) -> "CampaignGame":
        """A new campaign that follows this one up to a turn's start, and goes on from there with fresh dice."""
        name = tidy_name(name) or f"{self.name}, from turn {turn}"
        then = Campaign(self.charter, self._store.snapshot(self.id, self.charter, turn))
        ruling = then.rule_on([StartBranch(fresh_seed(), name)], GAME_MASTER)
        return CampaignGame(self._library, self._store.branch(self.id, name, self.charter, ruling))

    def _known(self, faction: str, events: list[Event]) -> list[Event]:
        return [event for event in events if event.known_to(self.reader(faction))]

    def _settle(self, settlement: Settlement, result: Result, how: str) -> None:
        self._commit(self.campaign.rule_on([Settle(settlement.encounter, result, how)], GAME_MASTER), [settlement])

    def _commit(self, ruling: Ruling, settled: Sequence[Settlement] = ()) -> tuple[Event, ...]:
        self._revision = self._store.write(self.id, self._revision, self.state, ruling, settled)
        self.campaign.state = ruling.state
        return ruling.events


def computer_ruling(campaign: Campaign, faction: str) -> Ruling:
    """If the computer fails, safe orders are given for it, and the journal says so."""
    view = campaign.view(faction)
    try:
        return campaign.rule_on(admiralty.choose(view, derive(campaign.state.seed, "admiralty")), faction)
    except Exception as error:
        _log.exception("The computer playing %s failed on turn %s", faction, view.turn)
        ruling = campaign.rule_on(admiralty.safe_orders(view), faction)
        return replace(ruling, events=(FellBack(faction, type(error).__name__, turn=view.turn), *ruling.events))
