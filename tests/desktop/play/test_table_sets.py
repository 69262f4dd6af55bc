"""Players' sets of tables: in the library, in scenarios and battles, and in files."""

import csv
import re
from dataclasses import replace

import pytest

from desktop.battle.battle import setup_problems
from desktop.battle.records import HUMAN
from desktop.captains.levels import Captain
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.library_files import write_designs, write_scenario
from desktop.play.game import Game
from desktop.play.importing import import_file
from desktop.play.table_sets import export_tables, over_stock
from desktop.rules.impulse.table_rules import TABLE_RULES
from desktop.scenario.table_editing import with_cells
from desktop.scenario.tables import TableSet
from ship_sheets.design import Mount
from tests.support import DESIGNS, SCENARIOS, TABLES

STOCK = TABLES["impulse"]
CLEAN = """Table,Rocket
Range,0-1,2,3-5
standard hit,5,3,-
standard damage,7,6,6

Table,craft-costs
Craft,Life support
fighter,0.25
shuttle,1.5
"""
CLEAN_GRIDS = {
    "rocket": (("Range", "0-1", "2", "3-5"), ("standard hit", "5", "3", "-"), ("standard damage", "7", "6", "6")),
    "craft-costs": (("Craft", "Life support"), ("fighter", "0.25"), ("shuttle", "1.5")),
}
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def own_set(library, name="Mine", weapon="Épée"):
    hot = with_cells(STOCK["laser"], {(2, 1)}, "42")
    tables = (hot, *TABLE_RULES.new_weapon(STOCK, weapon, "heavy-laser"))
    library.table_sets.save(made := over_stock(library, "mine", name, "impulse", tables))
    return made


def own_scenario(library, table_set="mine"):
    duel = SCENARIOS["fighter-duel"]
    scenario = replace(duel, id="hot", name="Hot duel", table_set=table_set, map=replace(duel.map, id="hot-map"))
    library.documents.save([scenario.map], [scenario])
    return scenario


def grids(table_set):
    return {table.id: table.grid for table in table_set.tables}


def imported(library, tmp_path, content, name="house.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return import_file(library, tmp_path / name)


def test_a_set_lies_over_the_stock_and_reaches_its_scenarios(library):
    own_set(library)
    own_scenario(library)
    listed = next(setup for setup in library.setups() if setup.scenario.id == "hot")
    for tables in (library.tables("impulse", "mine"), library.setup("hot").tables, listed.tables):
        assert (tables["laser"].grid[2][1], tables["laser"].origin) == ("42", "house")
        assert tables["photon"] == STOCK["photon"]
    assert library.setup("fighter-duel").tables == STOCK


def test_a_set_in_use_is_not_deleted(library):
    own_set(library)
    own_scenario(library)
    with pytest.raises(Refusal, match="used by “Hot duel”"):
        library.table_sets.delete("mine")
    library.documents.delete("hot")
    library.table_sets.delete("mine")
    assert library.table_sets.all() == []


def test_a_missing_set_is_a_problem_until_its_own_file_is_imported(library, tmp_path):
    export_tables(library, own_set(library), tmp_path / "set.json")
    library.table_sets.delete("mine")
    own_scenario(library)
    assert imported(library, tmp_path, CLEAN, "Mine.csv").tables[0].id != "mine"
    with pytest.raises(Refusal, match="“mine”, are not in the library"):
        library.setup("hot")
    import_file(library, tmp_path / "set.json")
    assert library.setup("hot").tables["laser"].grid[2][1] == "42"


def test_editing_and_deleting_a_set_leaves_a_battle_as_it_was(library):
    def finish(game):
        while decision := game.battle.pending():
            game.apply(Captain().choose(game.battle.view(decision.side), decision))
        return game.battle.events

    made, scenario = own_set(library), own_scenario(library)
    setup = library.setup("hot")
    setup = replace(setup, scenario=replace(scenario, turn_limit=2))
    players = {side.name: HUMAN for side in scenario.sides}
    first, *others = (Game.start(library.battles, setup, players, 3) for _ in range(3))
    expected = finish(first)
    library.table_sets.save(replace(made, tables=(with_cells(STOCK["laser"], {(1, 1), (2, 1)}, "junk"),)))
    edited = Game(library.battles, others[0].id)
    library.documents.delete("hot")
    library.table_sets.delete("mine")
    for game in (edited, Game(library.battles, others[1].id)):
        assert game.battle.setup.tables["laser"].grid[2][1] == "42"
        assert finish(game) == expected


def test_a_scenario_file_plays_with_its_own_tables_elsewhere(library, tmp_path):
    own_set(library)
    own_scenario(library)
    write_scenario(path := tmp_path / "hot.json", setup := library.setup("hot"))
    assert import_file(library, path).tables == tuple(library.table_sets.all())
    with Library(tmp_path / "elsewhere.sqlite") as elsewhere:
        elsewhere.table_sets.save(stranger := TableSet("mine", "Theirs", "impulse"))
        assert elsewhere.setup(str(path)).tables == setup.tables
        for _ in range(2):
            import_file(elsewhere, path)
        assert elsewhere.setup("hot").tables == setup.tables
        assert (elsewhere.table_sets.get("mine"), len(elsewhere.table_sets.all())) == (stranger, 2)


def test_a_scenario_with_faulty_tables_is_imported_but_does_not_start(library, tmp_path):
    own_set(library)
    own_scenario(library)
    setup = library.setup("hot")
    setup = replace(setup, tables=setup.tables | {"laser": with_cells(STOCK["laser"], {(0, 5)}, "9-999999999")})
    write_scenario(tmp_path / "bad.json", setup)
    result = import_file(library, tmp_path / "bad.json")
    assert setup_problems(setup)[0].text in result.warnings
    with pytest.raises(Refusal, match="Turbo laser, headings, column 6"):
        library.setup(result.scenarios[0].id)


def test_a_design_may_use_a_weapon_from_any_set(library, tmp_path):
    write_designs(tmp_path / "d.json", [replace(DESIGNS["viper"], id="v", weapons=(Mount("1", " EPEE", "FA"),))])
    with pytest.raises(Refusal, match="there is no weapon “epee”"):
        import_file(library, tmp_path / "d.json")
    own_set(library)
    assert [design.id for design in import_file(library, tmp_path / "d.json").ships] == ["v"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("-", "\N{EN DASH}").encode("cp1252"),
        GERMAN,
        "sep=;\n" + GERMAN,
        "House rules, 2nd draft\n\n" + CLEAN.replace("\n", ",,,\n,,,\n"),
        CLEAN.upper().replace(",", " ,\N{NO-BREAK SPACE}"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("Table,", "").replace("0-1", "0 to 1").replace("1.5", "1½").replace(",7,", ",7.0,"),
        CLEAN.split("Table,craft")[0] + "Life support,Craft\n0.25,fighter\n1.5,shuttle",
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(library, tmp_path, content):
    assert grids(imported(library, tmp_path, content).tables[0]) == CLEAN_GRIDS


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("7,6,6", "7,six,6", "row 4: Rocket, column “2”: “six” is not a whole number"),
        ("7,6,6", "7,6", "row 4: .* it is empty"),
        *(("3-5", date, "row 2: .* looks like a date") for date in ("05-Mar", "3/5/2025", "03. Mai", "45721")),
        ("0.25", "0,25", "row 8: it has 3 cells under 2 headings. Is a decimal comma"),
        ("Table,Rocket\n", "", "row 1: nothing says which table this is"),
        ("craft-costs", "rocket", "row 6: .* twice"),
        ("shuttle,1.5\n", "", "it needs a row for “shuttle”"),
        (CLEAN, "name,age\nAda,36", "no rule table was found"),
        (CLEAN, "Table,phasor\nDie,0\n1,1", "No rule or weapon uses a table “phasor”"),
        (CLEAN, "PK\x03\x04", "Save a spreadsheet as CSV"),
    ],
)
def test_a_bad_row_imports_nothing(library, tmp_path, old, new, cause):
    with pytest.raises(Refusal, match=f"house.csv: .*{cause}"):
        imported(library, tmp_path, CLEAN.replace(old, new))
    assert library.table_sets.all() == []


def test_a_table_is_known_by_its_file_s_name(library, tmp_path):
    rocket = "\n".join(CLEAN.splitlines()[1:4])
    assert grids(imported(library, tmp_path, rocket, "Rocket.csv").tables[0]) == {"rocket": CLEAN_GRIDS["rocket"]}


def test_an_import_overwrites_nothing(library, tmp_path):
    first = imported(library, tmp_path, CLEAN).tables[0]
    second = imported(library, tmp_path, CLEAN.replace("7,6", "8,6"))
    assert "“house (2)”" in second.warnings[0]
    assert imported(library, tmp_path, CLEAN).tables == (first,)
    assert library.table_sets.all() == [first, *second.tables]


@pytest.mark.parametrize("ending", [".csv", ".json"])
@pytest.mark.parametrize("name", ["=1+1", '火砲 "A", <b>&;', "1-2", "'tis"])
def test_an_export_reads_back_the_same(library, tmp_path, ending, name):
    made = own_set(library, name, name)
    export_tables(library, made, path := tmp_path / f"out{ending}")
    library.table_sets.delete("mine")
    (back,) = import_file(library, path).tables
    assert (back.name, back.over({})) == (name, made.over({}))
    if ending == ".csv":
        cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
        assert not [cell for cell in cells if re.fullmatch(r"[-=+@].+|\d+[-/]\d+", cell)]
