"""A campaign between computer factions, played in memory."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass

from desktop.campaign.campaign import Campaign, Ruling, opening
from desktop.campaign.events import Event
from desktop.campaign.orders import Settle
from desktop.campaign.plan import Charter
from desktop.campaign.state import GAME_MASTER, State
from desktop.exchange.codec import record_to_json, to_json
from desktop.play.campaign_fights import fight_in_memory
from desktop.play.campaign_game import computer_ruling


@dataclass(frozen=True)
class Run:
    state: State
    events: tuple[Event, ...]
    battles: int

    @property
    def turns(self) -> int:
        """Those played to their end."""
        return self.state.turn - (self.state.ending is None)

    @property
    def digest(self) -> str:
        """A fingerprint of what happened and of how things stand, the same on every platform."""
        facts = [list(map(record_to_json, self.events)), to_json(self.state)]
        return hashlib.sha256(json.dumps(facts, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def run_campaign(charter: Charter, turns: int, seed: int, report: Callable[[Event], None] = lambda _: None) -> Run:
    """The captains fight every battle with the real rules."""
    ruling: Ruling = opening(charter, {}, seed)
    campaign, events, battles = Campaign(charter, ruling.state), list[Event](), 0
    while True:
        campaign.state = ruling.state
        events += ruling.events
        for event in ruling.events:
            report(event)
        if campaign.state.ending or campaign.state.turn > turns:
            return Run(campaign.state, tuple(events), battles)
        if asked := campaign.asked():
            ruling = computer_ruling(campaign, asked[0])
            continue
        encounter, battles = campaign.battles()[0].id, battles + 1
        battle = fight_in_memory(campaign.setup(encounter), campaign.battle_seed(encounter))
        result = campaign.result_of(encounter, battle)
        ruling = campaign.rule_on([Settle(encounter, result, "fought by the captains")], GAME_MASTER)
