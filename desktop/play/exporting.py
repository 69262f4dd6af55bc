"""Finding a thing in the library by its id, and writing it as data. Pictures need Qt, and are made in `ui`."""

from collections.abc import Sequence
from pathlib import Path

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.documents import either
from desktop.exchange.library_files import write_designs, write_map, write_scenario
from desktop.exchange.tiled import write_tiled
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Setup
from ship_sheets.design import Design

Subject = Setup | Map | Design
PICTURE_ENDINGS = (".png", ".svg", ".pdf")
_TILED_ENDINGS = (".tmx", ".tmj")


def find(library: Library, subject_id: str) -> Subject:
    """A scenario, playable or not; or else a map; or else a design."""
    documents = library.documents
    # Bytes that a terminal could not decode are in no id, and the database would not take them.
    wanted = subject_id.encode(errors="replace").decode()
    if scenario := documents.scenario(wanted):
        return Setup(scenario, library.designs.find(scenario.design_ids), library.tables(scenario.rules))
    if found := documents.map(wanted) or library.designs.find([wanted]).get(wanted):
        return found
    known = {
        "Scenarios": [each.id for each in documents.scenarios()],
        "Maps": [each.id for each in documents.maps()],
        "Designs": [each.id for each in library.designs.search()],
    }
    lists = " ".join(f"{kind}: {', '.join(ids)}." for kind, ids in known.items() if ids)
    raise Refusal(f"There is no scenario, map or design “{wanted}”. {lists}")


def endings(subject: Subject) -> tuple[str, ...]:
    """The kinds of file that a thing can be exported as."""
    if isinstance(subject, Design):
        return (".json",)
    return (".json", *PICTURE_ENDINGS, *(_TILED_ENDINGS if _map_of(subject).kind == "hex" else ()))


def check_ending(subject: Subject, path: Path, fitting: Sequence[str]) -> str:
    """The path's ending in lower case, if it is one of those that fit."""
    if (ending := path.suffix.lower()) not in fitting:
        given = f"as {path.suffix}" if ending else "to a name with no ending"
        raise Refusal(f"{path}: {_described(subject)} cannot be exported {given}. Use {either(fitting)}.")
    return ending


def export_data(subject: Subject, path: Path) -> None:
    """Write our own JSON, or a Tiled map. Tiled gets a scenario's map without its forces."""
    ending = check_ending(subject, path, [each for each in endings(subject) if each not in PICTURE_ENDINGS])
    if isinstance(subject, Design):
        write_designs(path, [subject])
    elif ending in _TILED_ENDINGS:
        write_tiled(path, _map_of(subject))
    elif isinstance(subject, Setup):
        write_scenario(path, subject)
    else:
        write_map(path, subject)


def _map_of(subject: Setup | Map) -> Map:
    return subject.scenario.map if isinstance(subject, Setup) else subject


def _described(subject: Subject) -> str:
    if isinstance(subject, Design):
        return "a design"
    return f"a {'scenario on a ' * isinstance(subject, Setup)}{_map_of(subject).kind} map"
