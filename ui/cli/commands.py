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
from ui.cli import campaigns
from ui.cli.output import AsJson, plain, print_json, print_rows
from ui.cli.simulate import simulate

if TYPE_CHECKING:
    from desktop.database.library import Library
    from desktop.exchange.battle_file import SavedBattle
    from desktop.play.exporting import Drawable

# What needs Qt is handed in. The first takes a library and a file; the second a drawable, a file, a width and a paper.
OpenWindow = Callable[[Path | None, Path | None], int]
ExportPicture = Callable[["Drawable", Path, int, str], None]

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(campaigns.app, name="campaign")


@dataclass
class Invocation:
    open_window: OpenWindow
    export_picture: ExportPicture
    database: Path | None = None
    as_json: bool = False

    def library(self) -> "Library":
        from desktop.database.library import Library

        return Library(self.database)


def run(arguments: list[str], open_window: OpenWindow, export_picture: ExportPicture) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(_with_open(arguments), prog_name="hexwake", obj=Invocation(open_window, export_picture))
    except Refusal as refusal:
        print(f"hexwake: {plain(str(refusal))}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again when it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _with_open(arguments: list[str]) -> list[str]:
    """`hexwake FILE` is short for `hexwake open FILE`."""
    at = 2 if arguments[:1] == ["--database"] else int(arguments[0].startswith("--database="))
    commands = {command.name for command in app.registered_commands} | {group.name for group in app.registered_groups}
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
    print_rows(rows, as_json or context.obj.as_json, "There are no scenarios.")


@app.command("maps")
def maps(context: typer.Context, as_json: AsJson = False) -> None:
    """List the maps."""
    from ui.cli.transfers import map_row

    with context.obj.library() as library:
        rows = list(map(map_row, library.documents.maps()))
    print_rows(rows, as_json or context.obj.as_json, "There are no maps.")


@app.command("battles")
def battles(context: typer.Context, as_json: AsJson = False) -> None:
    """List the battles in the library, the last played first."""
    from ui.cli.transfers import battle_row

    with context.obj.library() as library:
        rows = list(map(battle_row, library.battles.summaries()))
    print_rows(rows, as_json or context.obj.as_json, "There are no battles.")


@app.command("tables")
def tables(context: typer.Context, as_json: AsJson = False) -> None:
    """List your own sets of rule tables."""
    with context.obj.library() as library:
        rows = [{"id": each.id, "name": each.name, "rules": each.rules} for each in library.table_sets.all()]
    print_rows(rows, as_json or context.obj.as_json, "There are no tables but the stock ones.")


@app.command("ships")
def ships(context: typer.Context, text: Annotated[str, typer.Argument()] = "", as_json: AsJson = False) -> None:
    """List the designs, or those that match TEXT."""
    from desktop.database.design_search import Query
    from ui.cli.transfers import design_row

    with context.obj.library() as library:
        rows = list(map(design_row, library.designs.page(Query(text), size=2**31).designs))
    print_rows(rows, as_json or context.obj.as_json, f"No design matches “{text}”.")


@app.command("play")
def play(
    context: typer.Context,
    scenario: Annotated[str, typer.Argument(help="A scenario's id, or a scenario file.")],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same battle.")] = None,
    captains: Annotated[str, typer.Option(metavar="LEVEL,LEVEL", help="random, cadet, captain or admiral.")] = "",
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


app.command("simulate")(simulate)


@app.command("replay")
def replay(context: typer.Context, file: Path, as_json: AsJson = False) -> None:
    """Print the log of a saved battle."""
    from desktop.exchange.battle_file import read_battle

    _print_battle(read_battle(file), as_json or context.obj.as_json)


@app.command("import")
def import_(
    context: typer.Context,
    file: Path,
    terrain: Annotated[
        list[str] | None, typer.Option(metavar="NAME=KIND", help="What a Tiled map's name stands for. May be repeated.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add the scenario, map, designs, stat blocks, tables or battle in a file to the library, or a Tiled hex map."""
    from desktop.play.importing import import_file
    from ui.cli.transfers import import_report, print_report, terrain_choices

    choices = terrain_choices(terrain or ())
    with context.obj.library() as library:
        report = import_report(library, import_file(library, file, choices))
    (print_json if as_json or context.obj.as_json else print_report)(report)


@app.command("export")
def export(
    context: typer.Context,
    subject_id: Annotated[
        str,
        typer.Argument(
            metavar="ID",
            help="A scenario, map, design, set of tables, battle or campaign; a battle file; impulse-chart, "
            "range-chart or rule-tables. Write design:ID if the id is shared.",
        ),
    ],
    file: Annotated[Path, typer.Argument(help="Ends in .json, .pdf, .png, .svg, .html, .csv, .tmx or .tmj.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="Of a PDF.")] = "a4",
    width: Annotated[int, typer.Option(metavar="N", help="Of a PNG or SVG, in pixels.")] = 1600,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose copy, of a battle or campaign under way.")
    ] = None,
    sheets: Annotated[bool, typer.Option("--sheets", help="A PDF of the units' sheets, forms and counters.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write something to a file, of the kind that its ending says."""
    from desktop.exchange.battle_file import SavedBattle
    from desktop.exchange.documents import refuse_to_overwrite
    from desktop.play import exporting

    def draw(drawable: exporting.Drawable) -> None:
        context.obj.export_picture(drawable, file, width, paper)

    with context.obj.library() as library:
        subject = exporting.find(library, subject_id)
        if isinstance(subject, SavedBattle):
            refuse_to_overwrite(file, Path(subject_id))
        exporting.export(library, subject, file, draw, exporting.reader_of(subject, file, side), sheets)
    if as_json or context.obj.as_json:
        print_json({"file": str(file)})
    else:
        print(plain(f"Wrote {file}"))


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


@app.command("odds")
def odds(
    context: typer.Context,
    code: Annotated[list[str], typer.Argument(metavar="CODE", help="Such as 4D+2, of up to 100 dice.")],
    at_least: Annotated[int, typer.Option(metavar="N", help="The total to equal or beat.")],
    no_wild: Annotated[bool, typer.Option("--no-wild", help="Roll plain dice, as first edition does.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give the exact chance that a D6 code reaches a total, as in: odds 4D+2 --at-least 15"""
    from ui.cli.odds import print_odds

    print_odds(" ".join(code), at_least, not no_wild, as_json or context.obj.as_json)


def _place(text: str) -> Place:
    try:
        place = Place.named(text)
    except ValueError as error:
        raise Refusal(f"{text}: {error}.") from None
    if "," not in text and min(place.hex.column, place.hex.row) < 1:
        raise Refusal(f"{text}: columns and rows are numbered from 01.")
    return place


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
