"""The commands. Their names, flags and JSON keys are a public contract."""

import io
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop.errors import Refusal
from desktop.space.altitude import Place
from desktop.space.sight import Body, blocker
from ui.cli.output import plain, print_json, print_table

if TYPE_CHECKING:
    from desktop.database.library import Library
    from desktop.exchange.battle_file import SavedBattle

BAD_INPUT = 2
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@dataclass
class Invocation:
    open_window: Callable[[Path | None, Path | None], int]
    database: Path | None = None
    as_json: bool = False

    def library(self) -> "Library":
        from desktop.database.library import Library

        return Library(self.database)


def run(arguments: list[str], open_window: Callable[[Path | None, Path | None], int]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(_with_open(arguments), prog_name="hexwake", obj=Invocation(open_window))
    except Refusal as refusal:
        print(f"hexwake: {plain(str(refusal))}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again when it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _with_open(arguments: list[str]) -> list[str]:
    """`hexwake FILE` is short for `hexwake open FILE`."""
    at = 2 if arguments[:1] == ["--database"] else int(arguments[0].startswith("--database="))
    commands = {command.name for command in app.registered_commands}
    word = arguments[at] if at < len(arguments) else "-"
    if word not in commands and not word.startswith("-") and (Path(word).suffix or Path(word).exists()):
        return [*arguments[:at], "open", *arguments[at:]]
    return arguments


@app.callback(invoke_without_command=True)
def hexwake(
    context: typer.Context,
    database: Annotated[Path | None, typer.Option(metavar="PATH", help="The library to use, or create.")] = None,
    as_json: AsJson = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A referee for tabletop starship combat. With no command, or with a file, it opens the window."""
    context.obj.database, context.obj.as_json = database, as_json
    if version:
        from ui.about import VERSION

        print(f"Hexwake {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        raise typer.Exit(context.obj.open_window(database, None))


@app.command("open")
def open_file(context: typer.Context, file: Path) -> None:
    """Open a battle or scenario file in the window."""
    if not file.is_file():
        raise Refusal(f"{file}: there is no such file.")
    raise typer.Exit(context.obj.open_window(context.obj.database, file))


@app.command("scenarios")
def scenarios(context: typer.Context, as_json: AsJson = False) -> None:
    """List the scenarios."""
    with context.obj.library() as library:
        rows = [{"id": each.id, "name": each.name, "rules": each.rules} for each in library.documents.scenarios()]
    _print_rows(rows, as_json or context.obj.as_json, "There are no scenarios.")


@app.command("ships")
def ships(context: typer.Context, text: Annotated[str, typer.Argument()] = "", as_json: AsJson = False) -> None:
    """List the designs, or those that match TEXT."""
    with context.obj.library() as library:
        designs = library.designs.search(text)
    rows = [{"id": each.id, "name": each.name, "points": each.points, "kind": each.kind} for each in designs]
    _print_rows(rows, as_json or context.obj.as_json, f"No design matches “{text}”.")


@app.command("play")
def play(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(help="A scenario's id, or a scenario file.")],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same battle.")] = None,
    captains: Annotated[str, typer.Option(metavar="LEVEL,LEVEL", help="random or captain, side by side.")] = "",
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the battle here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have computer captains fight a scenario out, and print the log."""
    from desktop.captains.levels import DEFAULT_LEVEL, Captain
    from desktop.dice.dice import fresh_seed
    from desktop.exchange.battle_file import write_battle
    from desktop.exchange.documents import refuse_to_overwrite
    from desktop.play.match import play_out

    levels = [Captain(level.strip().lower()).level for level in captains.split(",")] if captains else []
    with context.obj.library() as library:
        setup = library.setup(scenario)
        if save:
            refuse_to_overwrite(save, library.path, Path(scenario))
    seed = fresh_seed() if seed is None else seed
    saved = play_out(setup, seed, levels or [DEFAULT_LEVEL] * len(setup.scenario.sides))
    if save:
        write_battle(save, saved)
    _print_battle(saved, as_json or context.obj.as_json)


@app.command("replay")
def replay(context: typer.Context, file: Path, as_json: AsJson = False) -> None:
    """Print the log of a saved battle."""
    from desktop.exchange.battle_file import read_battle

    _print_battle(read_battle(file), as_json or context.obj.as_json)


@app.command("range")
def range_and_sight(
    context: typer.Context,
    start: Annotated[str, typer.Argument(metavar="HEX[@LEVEL]")],
    end: Annotated[str, typer.Argument(metavar="HEX[@LEVEL]")],
    planet: Annotated[list[str] | None, typer.Option(metavar="HEX[@LEVEL]", help="May be repeated.")] = None,
    moon: Annotated[list[str] | None, typer.Option(metavar="HEX[@LEVEL]", help="May be repeated.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give the range between two hexes, and whether sight is clear, as in: range 0101@6 0109@-2"""
    here, there = _place(start), _place(end)
    bodies = [Body("planet", _place(text)) for text in planet or ()] + [
        Body("moon", _place(text)) for text in moon or ()
    ]
    distance, body = here.range_to(there), blocker(here, there, bodies)
    if as_json or context.obj.as_json:
        print_json({"range": distance, "clear": body is None})
    else:
        print(f"Range {distance}. Sight is " + (f"blocked by {body.label} at {body.place.name}." if body else "clear."))


def _place(text: str) -> Place:
    try:
        place = Place.named(text)
    except ValueError as error:
        raise Refusal(f"{text}: {error}.") from None
    if "," not in text and min(place.hex.column, place.hex.row) < 1:
        raise Refusal(f"{text}: columns and rows are numbered from 01.")
    return place


def _print_rows(rows: list[dict[str, object]], as_json: bool, when_empty: str) -> None:
    if as_json:
        print_json(rows)
    elif rows:
        print_table([key.capitalize() for key in rows[0]], (list(row.values()) for row in rows))
    else:
        print(plain(when_empty))


def _print_battle(saved: "SavedBattle", as_json: bool) -> None:
    from desktop.exchange.journal import digest

    battle = saved.journal.battle_after()
    outcome, seed = battle.outcome, battle.state.dice.seed
    if as_json:
        result = {"finished": bool(outcome), "winner": outcome and outcome.winner, "turns": battle.time.turn}
        print_json(result | {"digest": digest(battle.events), "seed": seed if outcome else None})
        return
    # The forms and the seed stay secret until the battle is over.
    print(plain(saved.name) + (f" (seed {seed})" if outcome else " (not finished)"))
    for event in battle.events if outcome else battle.log(None):
        print(f"{event.time!s:>6}  {plain(battle.describe(event).text)}")
