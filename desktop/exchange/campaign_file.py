"""Files of campaigns: a plan to start from, and a whole campaign with its battles and every faction's secrets."""

import base64
import binascii
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from desktop.campaign.events import Event, Tally
from desktop.campaign.invariants import broken_invariants
from desktop.campaign.plan import Charter, Plan
from desktop.campaign.plan_checks import check_charter
from desktop.campaign.state import COLLECTIONS, State, in_order
from desktop.exchange.battle_file import SavedBattle, battle_from_json
from desktop.exchange.codec import Json, Malformed, from_json, record_from_json, record_to_json, to_json
from desktop.exchange.documents import MOST_BYTES, naming, parse_document, read_document, write_document
from desktop.exchange.library_files import check_counts, designs_from_json, map_from_json, scenario_from_json
from desktop.scenario.tables import TableSet
from ship_sheets.any_design import AnyDesign

PLAN_KIND, CAMPAIGN_KIND = "campaign-plan", "campaign"


@dataclass(frozen=True)
class PlanFile:
    plan: Plan
    # Designs that the file does not carry are looked up in the library; likewise the tables that the plan names.
    designs: tuple[AnyDesign, ...] = ()
    table_set: TableSet | None = None


@dataclass(frozen=True)
class Snapshot:
    """The start of a turn."""

    turn: int
    # How many of the journal's events lead up to it.
    events: int
    packed: str


@dataclass(frozen=True)
class PackedBattle:
    encounter: str
    turn: int
    packed: str


@dataclass(frozen=True)
class SavedCampaign:
    """Snapshots and battles stay packed until they are needed, since a long war's would not fit in memory."""

    name: str
    charter: Charter
    state: State
    journal: list[Json]
    history: list[Tally]
    snapshots: list[Snapshot]
    battles: list[PackedBattle]

    def events(self) -> Iterator[Event]:
        return (record_from_json(Event, event, f"journal[{n}]") for n, event in enumerate(self.journal))


def pack(kind: str, fields: Json) -> str:
    text = json.dumps({"format": f"hexwake-{kind}", "version": 1, **fields}, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 3)).decode()


def _unpack(kind: str, packed: str) -> Json:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.b64decode(packed, validate=True), MOST_BYTES).decode()
    except (binascii.Error, zlib.error, ValueError):
        raise Malformed("it is damaged, and cannot be unpacked") from None
    if not inflater.eof:
        raise Malformed("it is cut short, or unpacks to more than a file may hold")
    return parse_document(text, kind)[1]


def pack_state(state: State) -> str:
    return pack("campaign-turn", to_json(state))


def unpack_state(charter: Charter, packed: str) -> State:
    return checked_state(charter, from_json(State, _unpack("campaign-turn", packed)))


def pack_battle(saved: SavedBattle) -> str:
    fields = {"name": saved.name, "players": dict(saved.players), "setup": to_json(saved.journal.setup)}
    return pack("battle", fields | {"entries": [entry.to_json() for entry in saved.journal.entries]})


def unpack_battle(packed: str) -> SavedBattle:
    fields = _unpack("battle", packed)
    check_counts(fields.get("setup"))
    return battle_from_json(fields)


def checked_state(charter: Charter, state: State) -> State:
    state = replace(state, **{name: in_order(getattr(state, name)) for name in COLLECTIONS})  # type: ignore[arg-type]
    if faults := broken_invariants(charter, state):
        raise Malformed(f"state: {'; '.join(faults[:5])}")
    return state


def read_plan(path: Path) -> PlanFile:
    with naming(path):
        return plan_from_json(read_document(path, PLAN_KIND)[1])


def plan_from_json(fields: Json) -> PlanFile:
    """Its maps, scenarios and designs are limited and tidied as they are in files of their own."""
    check_counts(fields)
    file = from_json(PlanFile, fields)
    plan, carried = file.plan, file.table_set
    if carried and (carried.id, carried.rules) != (plan.table_set, plan.rules):
        raise Malformed(f"table_set: the campaign does not use the {carried.rules} tables “{carried.id}”")
    sector = plan.sector and map_from_json({"map": fields["plan"]["sector"]})
    scenarios = (scenario_from_json({"scenario": raw["scenario"]}) for raw in fields["plan"].get("chapters", ()))
    chapters = (replace(each, scenario=read.scenario) for each, read in zip(plan.chapters, scenarios, strict=True))
    designs = designs_from_json({"designs": fields.get("designs", [])})
    return PlanFile(replace(plan, sector=sector, chapters=tuple(chapters)), designs, carried)


def write_plan(path: Path, charter: Charter) -> None:
    plan, carried = charter.plan, None
    if plan.table_set is not None and charter.tables:
        carried = TableSet(plan.table_set, f"Tables of {plan.name}", plan.rules, tuple(charter.tables.values()))
    designs = tuple(charter.designs[name] for name in plan.design_ids if name in charter.designs)
    write_document(path, PLAN_KIND, to_json(PlanFile(plan, designs, carried)), readable=True)


def write_campaign(path: Path, saved: SavedCampaign) -> None:
    # A file that could not be read back is better not written.
    if sum(len(each.packed) for some in (saved.battles, saved.snapshots) for each in some) > MOST_BYTES * 0.9:
        raise Malformed(f"{path}: the campaign would be over the limit of {MOST_BYTES // 2**20} MB for a file")
    write_document(path, CAMPAIGN_KIND, to_json(saved))


def campaign_from_json(fields: Json) -> SavedCampaign:
    """All is checked here but the battles, which are checked as they are unpacked."""
    saved = from_json(SavedCampaign, fields)
    charter = saved.charter
    check_charter(charter)
    state = checked_state(charter, saved.state)
    journal = list(map(record_to_json, saved.events()))
    if [snapshot.turn for snapshot in saved.snapshots] != list(range(1, state.turn + 1)):
        raise Malformed("snapshots: one is needed for each turn so far, in order")
    for n, snapshot in enumerate(saved.snapshots):
        try:
            if unpack_state(charter, snapshot.packed).turn != snapshot.turn or not 0 <= snapshot.events <= len(journal):
                raise Malformed("it is not of its turn")
        except Malformed as error:
            raise Malformed(f"snapshots[{n}]: {error}") from None
    turns = [
        *(event["turn"] for event in journal),
        *(each.turn for some in (saved.history, saved.battles) for each in some),
    ]
    if not all(0 <= turn <= state.turn + 1 for turn in turns):
        raise Malformed("the journal, the history or a battle is of a turn that has not been played")
    if len({(each.turn, each.faction) for each in saved.history if each.faction in state.factions}) < len(
        saved.history
    ):
        raise Malformed("history: there is at most one entry for each turn and faction of the campaign")
    if any(not 0 <= figure < 2**62 for each in saved.history for figure in each[2:]):
        raise Malformed("history: a figure is negative, or too large")
    if len({battle.encounter for battle in saved.battles}) < len(saved.battles):
        raise Malformed("battles: two are of one encounter")
    return replace(saved, state=state, journal=journal)
