"""Keeping what the lab has found: as CSV, as a battle to watch, or as a scenario or a price in the library."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from desktop.database.library import Library
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.documents import write_atomically
from desktop.exchange.journal import Journal
from desktop.exchange.spreadsheet import guarded, write_rows
from desktop.lab.findings import Findings
from desktop.lab.trials import Trial
from desktop.play.match import play_out
from desktop.play.shipyard import open_design
from desktop.scenario.editing import numbered
from desktop.scenario.ids import fresh_id
from desktop.scenario.scenario import Scenario, Setup
from ship_sheets.any_design import AnyDesign

Rows = Iterable[list[object]]


def battle_rows(findings: Findings) -> Rows:
    """A row a battle, those that failed too."""
    losses = [f"{side.name} lost" for side in findings.scenario.sides]
    yield ["battle", "seed", "result", "winner", "turns", "reached limit", "fallbacks", *losses, "failure"]
    rows: dict[int, list[object]] = {}
    for number, seed, winner, turns, limit, fallbacks, lost in findings.battles:
        rows[number] = [seed, "win" if winner else "draw", winner or "", turns, int(limit), fallbacks, *lost, ""]
    for trial, cause in findings.failures:
        rows[trial.number] = [trial.seed, "failed", *[""] * (4 + len(losses)), cause]
    yield from ([number, *rows[number]] for number in sorted(rows))


def unit_rows(findings: Findings) -> Rows:
    yield ["side", "unit", "battles", "destroyed", "withdrew", "survival", "damage"]
    for unit in findings.units.values():
        shares = round(unit.survival.rate, 4), round(unit.damage, 4)
        yield [unit.side, unit.name, unit.battles, unit.destroyed, unit.withdrew, *shares]


def write_csv(path: Path, rows: Rows) -> None:
    cells = ([guarded(cell) if isinstance(cell, str) else str(cell) for cell in row] for row in rows)
    write_atomically(path, write_rows(cells).encode("utf-8-sig"))


def fight_again(setup: Setup, trial: Trial) -> SavedBattle:
    """A job for a worker: the same battle, now with its journal."""
    saved = play_out(setup, trial.seed, trial.levels)
    # The copy of the set-up leaves behind what the rules worked out from it.
    journal = Journal(replace(saved.journal.setup), saved.journal.entries)
    return replace(saved, name=f"{saved.name} (lab, seed {trial.seed})", journal=journal)


def balanced_copy(library: Library, scenario: Scenario) -> Scenario:
    """Store it as a new scenario on the same map."""
    stem = scenario.name.partition(" (balanced)")[0]
    name = numbered(f"{stem} (balanced)", {each.name for each in library.documents.scenarios()})
    copy = replace(scenario, id=fresh_id(name, library.documents.ids()), name=name)
    library.documents.save([], [copy])
    return copy


def repriced(library: Library, design_id: str, price: int) -> AnyDesign:
    """Store a design's new price. One that comes with Hexwake is copied."""
    draft = open_design(library, design_id)
    draft.store(replace(draft.design, points=price))
    stored: AnyDesign | None = draft.stored
    assert stored is not None
    return stored
