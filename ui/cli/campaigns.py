"""`campaign list`, `campaign saved` and `campaign run`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop.errors import Refusal
from ui.cli.output import AsJson, plain, print_json, print_rows

if TYPE_CHECKING:
    from desktop.campaign.events import Event
    from desktop.campaign.plan import Charter
    from desktop.database.library import Library

app = typer.Typer(help="List campaigns, or have the computer play one.", rich_markup_mode=None)


@app.command("list")
def list_plans(context: typer.Context, as_json: AsJson = False) -> None:
    """List the campaigns that can be started."""
    from desktop.database.campaign_plans import Plans

    with context.obj.library() as library:
        plans = Plans(library).all()
    rows: list[dict[str, object]] = [{"id": p.id, "name": p.name, "kind": p.kind, "rules": p.rules} for p in plans]
    print_rows(rows, as_json or context.obj.as_json, "There are no campaigns.")


@app.command("saved")
def saved(context: typer.Context, as_json: AsJson = False) -> None:
    """List the campaigns that have been started, the last played first."""
    from desktop.database.campaign_index import campaign_name, campaign_summaries

    with context.obj.library() as library:
        rows: list[dict[str, object]] = [
            {"id": campaign_name(c.id), "name": c.name, "factions": list(c.players), "turn": c.turn, "result": c.result}
            for c in campaign_summaries(library.engine)
        ]
    print_rows(rows, as_json or context.obj.as_json, "No campaign has been started.")


@app.command("run")
def run(
    context: typer.Context,
    plan: Annotated[str, typer.Argument(metavar="ID", help="From `campaign list`, or a plan's file.")],
    turns: Annotated[int, typer.Option(min=1, metavar="N", help="Stop after so many, unless it ends sooner.")],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same campaign.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have computer factions play a campaign, and print its journal. Nothing is stored."""
    from desktop.dice.dice import fresh_seed
    from desktop.play.campaign_match import run_campaign

    as_json, seed = as_json or context.obj.as_json, fresh_seed() if seed is None else seed
    with context.obj.library() as library:
        charter = _charter(library, plan)

    def report(event: "Event") -> None:
        if not as_json:
            print(plain(event.text if event.tone == "heading" else f"  {event.text}"), flush=True)
        elif event.tone in ("heading", "hit"):
            print(plain(event.text), file=sys.stderr)

    if not as_json:
        print(plain(f"{charter.plan.name} (seed {seed})"))
    played = run_campaign(charter, turns, seed, report)
    if as_json:
        ending = played.state.ending
        facts = {"turns": played.turns, "battles": played.battles, "finished": bool(ending), "digest": played.digest}
        print_json(facts | {"winner": ending and ending.winner, "seed": seed})


def _charter(library: "Library", name: str) -> "Charter":
    from desktop.campaign.plan_checks import check_charter
    from desktop.database.campaign_plans import Plans
    from desktop.exchange.campaign_file import read_plan
    from desktop.exchange.documents import naming

    # Bytes that a terminal could not decode are in no id, and the database would not take them.
    plans, wanted, path = Plans(library), name.encode(errors="replace").decode(), Path(name)
    if plan := plans.get(wanted):
        check_charter(charter := plans.charter(plan))
    elif path.suffix or path.name != name:
        file = read_plan(path)
        with naming(path):
            check_charter(charter := plans.charter(file.plan, file.designs, file.table_set))
    else:
        raise Refusal(f"There is no campaign “{wanted}”. The campaigns are: {', '.join(sorted(plans.ids()))}.")
    return charter
