"""`hexwake simulate`. Its imports wait until they are needed, so that the other commands start quickly."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

import typer

from desktop.errors import Refusal
from ui.cli.output import AsJson, plain, print_json, print_table

if TYPE_CHECKING:
    from desktop.lab.balancing import Attempt, Dial
    from desktop.lab.findings import Findings
    from desktop.lab.runs import Run
    from desktop.lab.workers import Workers
    from desktop.scenario.scenario import Setup

BATTLE_FAILED = 1


def simulate(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(help="A scenario's id, or a scenario file.")],
    battles: Annotated[int, typer.Option(metavar="N", help="How many to fight.")],
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same battles.")] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Worker processes; by default one a core.")] = None,
    captains: Annotated[str, typer.Option(metavar="LEVEL,LEVEL", help="random, cadet, captain or admiral.")] = "",
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each battle.")] = None,
    units_csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each unit.")] = None,
    balance: Annotated[
        str | None, typer.Option(metavar="SIDE", help="First change this side until it is even.")
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="WHAT", help="What to change: budget, units or a design.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the balanced scenario here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have computer captains fight a scenario many times, and say who wins."""
    from desktop.captains.levels import DEFAULT_LEVEL
    from desktop.dice.dice import fresh_seed
    from desktop.exchange.documents import ending_of
    from desktop.lab import keeping
    from desktop.lab.balancing import best, conclusion, evened
    from desktop.lab.runs import Run
    from desktop.lab.trials import SEEDS
    from desktop.lab.workers import Workers
    from desktop.play.exporting import export_data

    if balance is None and (by or save):
        raise Refusal("--by and --save go with --balance SIDE.")
    if save and ending_of(save) != ".json":
        raise Refusal(f"{save}: a scenario is saved as .hexwake or .json.")
    with context.obj.library() as library:
        setup = library.setup(scenario)
        _check_files([file for file in (csv, units_csv, save) if file], library.path, Path(scenario))
    levels = [level.strip().lower() for level in captains.split(",")] if captains else []
    seed = fresh_seed() % SEEDS if seed is None else seed
    run = Run(setup, tuple(levels or [DEFAULT_LEVEL] * len(setup.scenario.sides)), battles, seed)
    dial = None if balance is None else _dial(setup, balance, by)
    with Workers(jobs) as workers:
        if attempts := _search(run, dial, workers) if dial else []:
            # The answer was picked for how it did on these seeds, so it is judged on others.
            run = replace(run, setup=evened(best(attempts)), seed=seed + 1)
        findings = _fight(run, workers)
    if as_json or context.obj.as_json:
        print_json(_as_json(findings) | {"seed": seed} | ({"balance": _search_as_json(dial, attempts)} if dial else {}))
    else:
        if dial:
            print_table([dial.title, "Score (95% interval)"], ((each.value, each.score) for each in attempts))
            print(plain(f"{conclusion(dial, attempts)} Fought again with other dice:\n"))
        _print_findings(run, findings)
    for path, rows in ((csv, keeping.battle_rows), (units_csv, keeping.unit_rows)):
        if path:
            keeping.write_csv(path, rows(findings))
    if save:
        export_data(run.setup, save)
    for failure in findings.failures:
        print(plain(f"hexwake: {failure}"), file=sys.stderr)
    raise typer.Exit(BATTLE_FAILED if findings.failures else 0)


def _check_files(files: list[Path], *precious: Path) -> None:
    """Before the battles, so that their time is not wasted."""
    from desktop.exchange.documents import refuse_to_overwrite

    for file in files:
        refuse_to_overwrite(file, *precious)
        if file.is_dir() or not file.parent.is_dir():
            raise Refusal(f"{file}: cannot be written: {'it is a folder' if file.is_dir() else 'no such folder'}.")
        if [each.resolve() for each in files].count(file.resolve()) > 1:
            raise Refusal(f"{file}: it is named for two things. Give each a file of its own.")


def _dial(setup: "Setup", side: str, by: str | None) -> "Dial":
    from desktop.lab.balancing import dials

    names = [each.name for each in setup.scenario.sides]
    found = side if side in names else next((name for name in names if name.casefold() == side.casefold()), None)
    if found is None:
        raise Refusal(f"--balance: there is no side “{side}”. The sides are: {', '.join(names)}.")
    offered = dials(setup, found)
    if dial := next((each for each in offered if by in (None, each.key)), None):
        return dial
    raise Refusal(f"--by: {found} cannot be balanced by “{by}”, only by: {', '.join(each.key for each in offered)}.")


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """One line that is written over on a terminal, and otherwise a line every few seconds."""
    live, last = sys.stderr.isatty(), monotonic()

    def show(words: str) -> None:
        nonlocal last
        if monotonic() - last >= (0.1 if live else 5):
            last = monotonic()
            print(f"\r{plain(words):<60}" if live else plain(words), end="" if live else "\n", file=sys.stderr)
            sys.stderr.flush()

    try:
        yield show
    finally:
        print(f"\r{'':<60}\r" * live, end="", file=sys.stderr, flush=True)


def _fight(run: "Run", workers: "Workers") -> "Findings":
    from desktop.lab.findings import Findings

    findings = Findings(run.setup.scenario)
    with _progress() as show:
        for result in run.results(workers.fight):
            findings.add(result)
            show(f"{result.trial.number:,} of {run.battles:,} battles")
    return findings


def _search(run: "Run", dial: "Dial", workers: "Workers") -> "list[Attempt]":
    from desktop.lab.balancing import Attempt, search

    attempts = []
    with _progress() as show:
        for step in search(run, dial, workers.fight):
            if isinstance(step, Attempt):
                attempts.append(step)
            else:
                show(f"{dial.title} {step.value}: {step.fought:,} of {run.battles:,} battles")
    return attempts


def _as_json(findings: "Findings") -> dict[str, object]:
    sides = findings.scenario.sides
    return {
        "battles": len(findings.battles),
        "wins": [findings.winners[side.team] for side in sides],
        "draws": findings.winners[None],
        "fallbacks": findings.fallbacks,
        "sides": [side.name for side in sides],
        "intervals": [findings.wins(side.team).interval for side in sides],
        "turns": findings.mean_turns,
        "reached_limit": findings.reached_limit,
        "failures": [{"battle": trial.number, "seed": trial.seed, "cause": why} for trial, why in findings.failures],
    }


def _search_as_json(dial: "Dial", attempts: "list[Attempt]") -> dict[str, object]:
    from desktop.lab.balancing import best

    tried = [{"value": each.value, "score": each.score.rate} for each in attempts]
    return {
        "side": dial.side,
        "by": dial.key,
        "value": best(attempts).value,
        "even": best(attempts).even,
        "tried": tried,
    }


def _print_findings(run: "Run", findings: "Findings") -> None:
    scenario = run.setup.scenario
    print(plain(f"{scenario.name}, seed {run.seed}. {findings.verdict}."))
    if scenario.lopsided:
        print(plain(f"Lopsided on purpose: {scenario.lopsided}"))
    if findings.battles:
        print(plain(findings.summary), end="\n\n")
        wins = [(side.name, level, side.team) for side, level in zip(scenario.sides, run.levels, strict=True)]
        rows = [(*who, findings.winners[team], findings.wins(team)) for *who, team in (*wins, ("Draws", "", None))]
        print_table(["Side", "Captain", "Wins", "Share (95% interval)"], rows)
        print()
        units = ((u.side, u.name, f"{u.survival.rate:.0%}", f"{u.damage:.0%}") for u in findings.units.values())
        print_table(["Side", "Unit", "Survives", "Damage"], units)
