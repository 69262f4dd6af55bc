"""A whole battle in one file. It holds every side's secrets."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from desktop.battle.battle import check_setup
from desktop.battle.records import HUMAN
from desktop.captains.levels import LEVELS
from desktop.exchange.codec import Json, Malformed, from_json, to_json
from desktop.exchange.documents import naming, read_document, write_document
from desktop.exchange.journal import Entry, Journal
from desktop.scenario.scenario import Setup


@dataclass(frozen=True)
class SavedBattle:
    name: str
    # Who plays each side: `HUMAN`, or a captain's level.
    players: Mapping[str, str]
    journal: Journal


@dataclass(frozen=True)
class _BattleFile:
    name: str
    players: dict[str, str]
    setup: Setup
    entries: list[Json]


def write_battle(path: Path, saved: SavedBattle) -> None:
    entries = [entry.to_json() for entry in saved.journal.entries]
    fields = {"name": saved.name, "players": dict(saved.players), "setup": to_json(saved.journal.setup)}
    write_document(path, "battle", fields | {"entries": entries})


def read_battle(path: Path) -> SavedBattle:
    with naming(path):
        return battle_from_json(read_document(path, "battle")[1])


def battle_from_json(fields: Json) -> SavedBattle:
    raw = from_json(_BattleFile, fields)
    check_setup(raw.setup)
    if set(raw.players) != {side.name for side in raw.setup.scenario.sides}:
        raise Malformed("players: one is needed for each side of the scenario")
    if unknown := set(raw.players.values()) - {HUMAN, *LEVELS}:
        raise Malformed(f"players: this version has no captain called “{min(unknown)}”")
    entries = [Entry.from_json(entry, f"entries[{n}]") for n, entry in enumerate(raw.entries)]
    journal = Journal(raw.setup, entries)
    _check_playable(journal)
    return SavedBattle(raw.name, raw.players, journal)


def _check_playable(journal: Journal) -> None:
    battle = journal.battle_after()
    try:
        if (battle.pending() is None) != (battle.outcome is not None):
            raise Malformed("entries: the battle has neither a result nor a decision to make")
        for event in battle.events:
            battle.describe(event)
    except (LookupError, TypeError) as error:
        raise Malformed(f"entries: they name {error}, which the battle does not have") from None
