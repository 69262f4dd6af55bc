"""A campaign: one door for change (`apply`) and one filter for secrets (`view`)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from desktop.battle.battle import Battle
from desktop.battle.logistics import ShipResult
from desktop.battle.records import IllegalOrder
from desktop.campaign import (
    battles,
    boarding_battle,
    boardings,
    chain,
    encounters,
    fleets,
    master,
    orders,
    results,
    roster,
    spending,
    turn,
)
from desktop.campaign.draft import Draft, named
from desktop.campaign.events import Event, Tally
from desktop.campaign.orders import Order, Result
from desktop.campaign.plan import Charter
from desktop.campaign.plan_checks import check_charter
from desktop.campaign.scouting import scout
from desktop.campaign.state import GAME_MASTER, PLAYERS, Encounter, Faction, Ship, State
from desktop.campaign.view import View, view_of
from desktop.captains.levels import DEFAULT_LEVEL
from desktop.errors import Refusal
from desktop.scenario.scenario import Setup

# The orders that a faction gives before it ends its orders.
_ORDERS: dict[type[Order], Callable[[Draft, str, Any], None]] = {
    orders.Buy: spending.buy,
    orders.CancelBuild: spending.cancel_build,
    orders.BuyCraft: spending.buy_craft,
    orders.Repair: spending.repair,
    orders.CancelRepair: spending.cancel_repair,
    orders.Rearm: spending.rearm,
    orders.Recruit: spending.recruit,
    orders.Hire: spending.hire,
    orders.Scrap: spending.scrap,
    orders.Form: fleets.form,
    orders.Transfer: fleets.transfer,
    orders.Merge: fleets.merge,
    orders.Move: fleets.move,
    orders.Rename: fleets.rename,
}


@dataclass(frozen=True)
class Ruling:
    """What orders lead to."""

    state: State
    events: tuple[Event, ...]
    tallies: tuple[Tally, ...]


def opening(charter: Charter, players: Mapping[str, str], seed: int) -> Ruling:
    """The start of turn 1. A faction that `players` leaves out is the computer's."""
    check_charter(charter)
    for name, player in players.items():
        if name not in charter.factions or player not in PLAYERS:
            raise Refusal(f"The factions are {', '.join(charter.factions)}, and the players {', '.join(PLAYERS)}.")
    draft = Draft(charter, State(seed))
    for slot, plan in enumerate(charter.plan.factions, 1):
        draft.factions[plan.name] = Faction(plan.name, slot, players.get(plan.name, DEFAULT_LEVEL), plan.treasury)
        roster.muster(draft, plan.name, plan.ships)
        for system in filter(None, (charter.homes.get(plan.name), *(ship.at for ship in plan.ships))):
            turn.hand_over(draft, system, plan.name)
    if charter.linked:
        chain.begin(draft, charter.plan.chapters[0])
    else:
        turn.begin(draft)
    return Ruling(draft.state, tuple(draft.events), tuple(draft.tallies))


class Campaign:
    def __init__(self, charter: Charter, state: State) -> None:
        self.charter, self.state = charter, state

    @classmethod
    def start(cls, charter: Charter, players: Mapping[str, str], seed: int) -> "Campaign":
        return cls(charter, opening(charter, players, seed).state)

    def view(self, faction: str) -> View:
        if faction != GAME_MASTER:
            named(self.state.factions, faction, "faction")
        return view_of(self.charter, self.state, faction)

    def asked(self) -> list[str]:
        """The factions that have orders to end, or must choose whether to fight or to board."""
        state = self.state
        open_now = (
            each for each in state.encounters.values() if not boardings.held_up_by(state.encounters.values(), each)
        )
        parties = (party for encounter in open_now for party in encounter.parties)
        undecided = {party.faction for party in parties if party.stance == "undecided"}
        ordering = {each.name for each in state.factions.values() if not (each.ready or each.out)}
        due = ordering if state.phase == "orders" else undecided
        return [name for name in self.charter.factions if name in due]

    def battles(self) -> list[Encounter]:
        """The encounters that are waiting for a result."""
        return [encounter for encounter in self.state.encounters.values() if encounter.joined]

    def apply(self, order: Order, faction: str) -> tuple[Event, ...]:
        """Carry out an order from a faction or `GAME_MASTER`, or raise `IllegalOrder`."""
        ruling = self.rule_on((order,), faction)
        self.state = ruling.state
        return ruling.events

    def refusal(self, order: Order, faction: str) -> str | None:
        """Why an order would be refused."""
        try:
            _carry_out(Draft(self.charter, self.state), faction, order)
        except IllegalOrder as refusal:
            return str(refusal)
        return None

    def rule_on(self, given: Sequence[Order], faction: str) -> Ruling:
        """Work orders out without changing the campaign, so that they can be stored before they count."""
        draft = Draft(self.charter, self.state)
        for order in given:
            if draft.turn != self.state.turn:
                raise IllegalOrder("Orders for the next turn cannot be given along with this turn's.")
            _carry_out(draft, faction, order)
        return Ruling(draft.state, tuple(draft.events), tuple(draft.tallies))

    def battle(self, encounter_id: str) -> Encounter:
        if (encounter := self.state.encounters.get(encounter_id)) is None or not encounter.joined:
            raise IllegalOrder("That battle is not waiting to be fought. It may have been settled already.")
        return encounter

    def setup(self, encounter_id: str) -> Setup:
        return battles.setup_of(self.charter, self.state, self.battle(encounter_id))

    def battle_seed(self, encounter_id: str) -> int:
        return battles.battle_seed(self.state, self.battle(encounter_id))

    def players(self, encounter_id: str, opposition: str = DEFAULT_LEVEL) -> dict[str, str]:
        """Who plays each side of an encounter's battle. `opposition` plays those of a mission that are no faction's."""
        encounter = self.battle(encounter_id)
        players = {name: self.state.factions[name].player for name in encounter.factions}
        if not self.charter.linked:
            return players
        chapter, own = self.charter.chapters[encounter.system], players[encounter.factions[0]]
        if encounter.boarding:
            return {encounter.boarding.attacker: own, encounter.boarding.prize.faction: opposition}
        return {side.name: own if side.name == chapter.side else opposition for side in chapter.scenario.sides}

    def winners(self, encounter_id: str) -> tuple[str, ...]:
        """The names that a result's winner may have."""
        return results.teams(self.charter, self.battle(encounter_id))

    def adversaries(self, encounter_id: str) -> dict[str, Ship]:
        """The ships that a result's `others` may name."""
        return battles.adversaries(self.charter, self.state, self.battle(encounter_id))

    def blank_result(self, encounter_id: str) -> Result:
        """A draw in which nothing happened, for a person to fill in."""
        engaged = self.battle(encounter_id).engaged
        return Result(None, {ship: ShipResult(wear=self.state.ships[ship].wear) for ship in engaged})

    def result_of(self, encounter_id: str, battle: Battle) -> Result:
        """Read a finished battle."""
        encounter = self.battle(encounter_id)
        before = {ship: self.state.ships[ship].wear for ship in encounter.engaged}
        hands = [hand.id for hand in encounter.boarding.attackers] if encounter.boarding else []
        if (outcome := battle.outcome) is None:
            raise IllegalOrder("The battle is not over yet.")
        if not {*before, *hands} <= set(battle.setup.unit_names):
            raise IllegalOrder("That is not the battle of this encounter.")
        if encounter.boarding:
            return Result(outcome.winner, verdict=outcome.verdict, fallen=boarding_battle.fallen_in(battle))
        enemies = [unit for unit in self.adversaries(encounter_id) if unit in battle.setup.unit_names]
        fates = self.charter.depot.rules.read(battle, {**before, **{unit: {} for unit in enemies}})
        others = {unit: fates.pop(unit) for unit in enemies}
        return Result(outcome.winner, fates, outcome.verdict, others)


def _carry_out(draft: Draft, faction: str, order: Order) -> None:
    if draft.phase == "over":
        raise IllegalOrder("The campaign is over.")
    boarding = any(each.boarding for each in draft.encounters.values())
    if isinstance(order, orders.Edit):
        if faction != GAME_MASTER:
            raise IllegalOrder("Only the game master may do that.")
        master.edit(draft, order)
    elif isinstance(order, orders.Settle):
        results.settle(draft, faction, order)
    elif faction == GAME_MASTER:
        raise IllegalOrder("That order is for a faction to give.")
    elif named(draft.factions, faction, "faction").out:
        raise IllegalOrder(f"{faction} is out of the campaign.")
    elif isinstance(order, orders.Fight | orders.Retreat):
        encounters.choose(draft, faction, order)
    elif isinstance(order, orders.Board | orders.LetGo):
        boardings.choose(draft, faction, order)
    else:
        _give(draft, draft.factions[faction], order)
    if draft.phase == "battles" and not draft.encounters:
        if draft.charter.linked:
            chain.go_on(draft, order.result.winner if isinstance(order, orders.Settle) else None, boarding)
        else:
            turn.end(draft)


def _give(draft: Draft, faction: Faction, order: Order) -> None:
    if draft.phase != "orders":
        raise IllegalOrder("The fleets have moved. New orders wait until this turn's battles are settled.")
    if faction.ready != isinstance(order, orders.ReopenOrders):
        raise IllegalOrder(f"{faction.name} has {'' if faction.ready else 'not '}ended its orders for this turn.")
    if not isinstance(order, orders.EndOrders | orders.ReopenOrders):
        _ORDERS[type(order)](draft, faction.name, order)
        return
    draft.factions[faction.name] = replace(faction, ready=not faction.ready)
    if all(each.ready for each in draft.playing()):
        draft.phase = "battles"
        if draft.charter.linked:
            chain.join_battle(draft)
        else:
            encounters.move_fleets(draft)
            scout(draft)
