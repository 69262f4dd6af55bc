"""Files that a player opens in the window, or exports from it."""

from pathlib import Path

from desktop.database.library import Library
from desktop.exchange.battle_file import battle_from_json, write_battle
from desktop.exchange.codec import from_json
from desktop.exchange.documents import naming, read_document, refuse_to_overwrite
from desktop.exchange.library_files import ScenarioFile
from desktop.play.game import Game
from desktop.scenario.scenario import Setup


def open_file(library: Library, path: Path) -> Setup | Game:
    """A scenario, ready to start; or a battle, added to the library."""
    with naming(path):
        kind, fields = read_document(path, "battle", "scenario")
        if kind == "scenario":
            file = from_json(ScenarioFile, fields)
            return library.setup_of(file.scenario, file.designs)
        saved = battle_from_json(fields)
    return Game(library.battles, library.battles.add(saved))


def export_battle(library: Library, battle_id: int, path: Path) -> None:
    refuse_to_overwrite(path, library.path)
    write_battle(path, library.battles.load(battle_id)[0])
