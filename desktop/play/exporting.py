"""Finding a thing by its id, and writing it to a file. Pictures and PDFs need Qt, and are made in `ui`."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from desktop.battle.records import HUMAN
from desktop.campaign.plan import Charter
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.battle_file import SavedBattle, read_battle, write_battle
from desktop.exchange.documents import either, ending_of, naming, refuse_to_overwrite, write_atomically
from desktop.exchange.library_files import write_designs, write_map, write_scenario
from desktop.exchange.tiled import write_tiled
from desktop.play.campaign_files import campaign_names, export_campaign, export_plan, find_campaign
from desktop.play.campaign_game import CampaignGame
from desktop.play.papers.dossier import Dossier, side_named
from desktop.play.papers.forms_csv import forms_csv
from desktop.play.papers.job import FOR_UNITS, Part, PrintJob
from desktop.play.papers.report import report
from desktop.play.papers.wounds_csv import wounds_csv
from desktop.play.shipyard import Rulebooks
from desktop.play.table_sets import TABLE_ENDINGS, export_tables
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import TableSet
from ship_sheets.any_design import FAMILIES, AnyDesign, SomeDesign, family_of

Printable = Setup | Map | SomeDesign | TableSet | SavedBattle | Part
Subject = Printable | CampaignGame | Charter
Drawable = Setup | Map | PrintJob
PICTURE_ENDINGS = (".png", ".svg", ".pdf")
CHARTS = {
    "impulse-chart": Part.IMPULSE_CHART,
    "range-chart": Part.RANGE_CHART,
    "rule-tables": Part.TABLES,
    "power-charts": Part.PHASE_CHART,
    "boarding-charts": Part.TURN_CHART,
}
# These come with all the tables of their rule set.
_CHART_RULES = {Part.PHASE_CHART: "power", Part.TURN_CHART: "boarding"}
_TILED_ENDINGS = (".tmx", ".tmj")


def battle_id(number: int) -> str:
    return f"battle-{number}"


def find(library: Library, subject_id: str) -> Subject:
    """The first kind of thing that has the id, unless it is written like `design:viper`; or else a saved battle."""
    # Bytes that a terminal could not decode are in no id, and the database would not take them.
    wanted = subject_id.encode(errors="replace").decode()
    finders: dict[str, Callable[[str], Subject | None]] = {
        "scenario": lambda name: _scenario(library, name),
        "map": library.documents.map,
        "design": lambda name: library.designs.find([name]).get(name),
        "tables": library.table_sets.get,
        "battle": lambda name: _battle(library, name),
        "chart": CHARTS.get,
        "campaign": lambda name: find_campaign(library, name),
    }
    kind, colon, bare = wanted.partition(":")
    tries = [(kind, bare)] if colon and kind in finders else []
    for each, name in (*tries, *((each, wanted) for each in finders)):
        if (found := finders[each](name)) is not None:
            return found
    if not tries and (Path(subject_id).suffix or Path(subject_id).name != subject_id):
        return read_battle(Path(subject_id))
    known = {
        "scenario": ("Scenarios", [each.id for each in library.documents.scenarios()]),
        "map": ("Maps", [each.id for each in library.documents.maps()]),
        "design": ("Designs", [each.id for each in library.designs.search()]),
        "tables": ("Tables", [each.id for each in library.table_sets.all()]),
        "battle": ("Battles", [battle_id(each.id) for each in library.battles.summaries()]),
        "chart": ("Charts", list(CHARTS)),
        "campaign": ("Campaigns", campaign_names(library)),
    }
    lists = (f"{title}: {_some(ids)}." for title, ids in ([known[kind]] if tries else known.values()) if ids)
    raise Refusal(" ".join([f"There is nothing called “{wanted}” to export.", *lists]))


def _some(ids: Sequence[str], most: int = 40) -> str:
    return ", ".join(ids[:most]) + f" and {len(ids) - most:,} more" * (len(ids) > most)


def _scenario(library: Library, name: str) -> Setup | None:
    """Playable or not."""
    if scenario := library.documents.scenario(name):
        return Setup(scenario, library.designs.find(scenario.design_ids), library.tables_for(scenario))
    return None


def _battle(library: Library, name: str) -> SavedBattle | None:
    named = re.fullmatch(r"(?:battle-)?([0-9]{1,9})", name)
    if named and any(each.id == int(named[1]) for each in library.battles.summaries()):
        return library.battles.load(int(named[1]))[0]
    return None


def endings(subject: Subject) -> tuple[str, ...]:
    """The kinds of file that a thing can be exported as."""
    match subject:
        case Setup() if not has_map(subject):
            return (".json", *PICTURE_ENDINGS)
        case _ if isinstance(subject, SomeDesign):
            return (".json", *PICTURE_ENDINGS)
        case TableSet():
            return (*TABLE_ENDINGS, ".pdf")
        case SavedBattle():
            return ".json", ".html", ".csv", ".pdf"
        case Part():
            return PICTURE_ENDINGS
        case CampaignGame():
            return ".json", ".html"
        case Charter():
            return (".json",)
    return (".json", *PICTURE_ENDINGS, *(_TILED_ENDINGS if _map_of(subject).kind == "hex" else ()))


def has_map(subject: Setup | Map) -> bool:
    return isinstance(subject, Map) or facts_of(subject.scenario.rules).map_kind is not None


def check_ending(subject: Subject, path: Path, fitting: Sequence[str]) -> str:
    """The path's ending in lower case, if it is one of those that fit."""
    if (ending := ending_of(path)) not in fitting:
        given = f"as {path.suffix}" if ending else "to a name with no ending"
        raise Refusal(f"{path}: {_described(subject)} cannot be exported {given}. Use {either(fitting)}.")
    return ending


def reader_of(subject: Subject, path: Path, side: str | None) -> str | None:
    """Whose secrets an export may hold, given the side that was asked for, if any."""
    check_ending(subject, path, endings(subject))
    if isinstance(subject, CampaignGame):
        return side
    with naming(path):
        if not isinstance(subject, SavedBattle):
            if side is not None:
                what = _described(subject)
                raise Refusal(f"only a battle is exported for a side, or a campaign for a faction, and this is {what}.")
            return None
        side = None if side is None else side_named(subject.journal.setup, side)
        if subject.journal.battle_after().outcome:
            return None
        if ending_of(path) == ".json":
            if side is not None:
                raise Refusal("a battle file holds every side's secrets. For one side, use .html, .csv or .pdf.")
            return None
        humans = [name for name, player in subject.players.items() if player == HUMAN]
        if side is None and len(humans) != 1:
            sides = either(list(subject.players))
            raise Refusal(f"this battle is not over, so its papers are for one side. Add --side with {sides}.")
        return humans[0] if side is None else side


def export(
    library: Library,
    subject: Subject,
    path: Path,
    draw: Callable[[Drawable], None],
    side: str | None = None,
    sheets: bool = False,
) -> None:
    """Write the file that the path's ending asks for, or have `draw` do it.

    A battle that is under way is shown as `side` knows it, or as an onlooker does. With `sheets`, a scenario or a
    design gives its sheets, forms and counters.
    """
    refuse_to_overwrite(path, library.path)
    ending = check_ending(subject, path, endings(subject))
    if sheets and (ending != ".pdf" or not isinstance(subject, Setup | SomeDesign | SavedBattle)):
        raise Refusal(f"{path}: sheets, forms and counters are for a scenario, a design or a battle, as .pdf.")
    if isinstance(subject, CampaignGame):
        export_campaign(library, subject, path, side)
    elif isinstance(subject, Charter):
        export_plan(library, subject, path)
    elif ending in PICTURE_ENDINGS:
        # With no map to print, a scenario's PDF is of its forces.
        sheets |= ending == ".pdf" and isinstance(subject, Setup) and not has_map(subject)
        with naming(path):
            drawable = _drawable(library, subject, side, sheets)
        draw(drawable)
    elif isinstance(subject, SavedBattle):
        _export_battle(subject, path, side)
    elif isinstance(subject, TableSet):
        export_tables(library, subject, path)
    elif not isinstance(subject, Part):
        export_data(subject, path)


def export_data(subject: Setup | Map | AnyDesign, path: Path) -> None:
    """Write our own JSON, or a Tiled map. Tiled gets a scenario's map without its forces."""
    ending = check_ending(subject, path, [each for each in endings(subject) if each not in PICTURE_ENDINGS])
    if isinstance(subject, SomeDesign):
        write_designs(path, [subject])
    elif ending in _TILED_ENDINGS:
        write_tiled(path, _map_of(subject))
    elif isinstance(subject, Setup):
        write_scenario(path, subject)
    else:
        write_map(path, subject)


def _export_battle(saved: SavedBattle, path: Path, side: str | None) -> None:
    if (ending := ending_of(path)) == ".json":
        write_battle(path, saved)
        return
    battle = saved.journal.battle_after()
    with naming(path):
        if ending == ".html":
            content = report(battle, side, saved.name, saved.players).encode()
        else:
            dossier = Dossier.of_battle(battle, side)
            content = wounds_csv(dossier) if dossier.rules == "boarding" else forms_csv(dossier)
    write_atomically(path, content)


def _drawable(library: Library, subject: Printable, side: str | None, sheets: bool) -> Drawable:
    if isinstance(subject, SomeDesign):
        tables = Rulebooks(library).tables_to_print([subject])
        return PrintJob(Dossier.of_designs([subject], tables), FOR_UNITS if sheets else (Part.SHEETS,))
    match subject:
        case SavedBattle():
            dossier = Dossier.of_battle(subject.journal.battle_after(), side, subject.name)
            return PrintJob(dossier, FOR_UNITS if sheets else (Part.SHEETS, Part.FORMS))
        case TableSet():
            tables = library.tables(subject.rules, subject.id)
            return PrintJob(Dossier.of_designs((), tables, subject.rules, subject.name), (Part.TABLES,))
        case Part() if rules := _CHART_RULES.get(subject):
            return PrintJob(Dossier.of_designs((), library.tables(rules), rules), (subject, Part.TABLES))
        case Part():
            return PrintJob(Dossier.of_designs((), library.tables("impulse")), (subject,))
        case Setup() if sheets:
            return PrintJob(Dossier.of_forces(subject), FOR_UNITS)
    return subject


def _map_of(subject: Setup | Map) -> Map:
    return subject.scenario.map if isinstance(subject, Setup) else subject


def _described(subject: Subject) -> str:
    if isinstance(subject, Setup) and not has_map(subject):
        return "a scenario with no map"
    if isinstance(subject, Setup | Map):
        return f"a {'scenario on a ' * isinstance(subject, Setup)}{_map_of(subject).kind} map"
    if isinstance(subject, SomeDesign):
        return {"boxed": "a design", "craft": "a craft"}.get(family := family_of(subject.kind), FAMILIES[family].one)
    return {
        CampaignGame: "a campaign",
        Charter: "a campaign's plan",
        TableSet: "a set of tables",
        SavedBattle: "a battle",
        Part: "a chart",
    }[type(subject)]
