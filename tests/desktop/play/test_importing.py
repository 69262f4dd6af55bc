import base64
import io
import json
from dataclasses import replace

import pytest
from PIL import Image

from desktop.database import documents
from desktop.database.connection import StorageError
from desktop.errors import Refusal
from desktop.exchange.battle_file import write_battle
from desktop.play.exporting import export_data, find
from desktop.play.importing import import_file
from desktop.play.match import play_out
from desktop.scenario.maps import Area, Background, Label, Map, Mine, Spot
from desktop.space.cells import Cells
from desktop.space.grid import Grid
from resources import stock_files
from tests.support import DESIGNS, arena, lost, stock, unit

TEXT = '=Épée <b>& "星🚀" [{\\'


def picture():
    buffer = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(buffer, "PNG")
    return base64.b64encode(buffer.getvalue()).decode()


PLAN = Map(
    "reef",
    TEXT,
    grid=Grid("pointy", "even"),
    mines=(Mine("mine", Spot(9, 9), "large"),),
    labels=(Label("label", Spot(2, 2), TEXT * 40),),
    areas=(Area("start", "deployment", Cells.block(3, 30)),),
    background=Background(picture(), 0, 0.5, 10, 10, 0.3),
)
DART = replace(DESIGNS["viper"], id="dart", name=TEXT)
SETUP = arena(
    unit("a", "dart", "0505", waypoints=(Spot(7, 7),)),
    unit("b", "meridian-cruiser", "2020", damage=lost(battery=1)),
    designs=[DART, DESIGNS["meridian-cruiser"]],
    hex_map=PLAN,
    budget=50,
    zone="start",
    may_buy=("dart", "raider"),
)


@pytest.fixture
def file(tmp_path):
    export_data(SETUP, tmp_path / "mine.json")
    return tmp_path / "mine.json"


def contents(library):
    return library.documents.maps(), library.documents.scenarios(), library.designs.search()


def rewrite(file, place, value):
    document = holder = json.loads(file.read_text(encoding="utf-8"))
    *keys, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in keys:
        holder = holder[key]
    holder[last] = value
    file.write_text(json.dumps(document))


def test_a_scenario_comes_back_equal_with_its_map_picture_and_designs(library, file):
    imported = import_file(library, file.rename(file.with_suffix(".tmx")))
    assert (imported.scenarios, imported.maps, imported.warnings) == ((SETUP.scenario,), (PLAN,), ())
    assert [design.id for design in imported.ships] == ["dart", "meridian-cruiser", "raider"]
    assert find(library, "test") == SETUP


@pytest.mark.parametrize("subject", [PLAN, DART, Map("table", grid=Grid("square"), mines=(Mine("m", Spot(1.25, 2)),))])
def test_a_map_or_a_design_comes_back_equal(library, tmp_path, subject):
    export_data(subject, tmp_path / "it.JSON")
    import_file(library, tmp_path / "it.JSON")
    assert find(library, subject.id) == subject


def test_the_file_reads_well_in_an_editor(file):
    lines = file.read_text(encoding="utf-8").splitlines()
    assert '            "at": [5, 5, 0],' in lines
    assert {line.split('"')[1] for line in lines if len(line) > 100} == {"text", "image", "description"}


def test_what_the_library_has_is_reused(library):
    before = contents(library)
    for path in (*stock_files("scenarios"), *stock_files("ships")):
        assert import_file(library, path).warnings == ()
    assert contents(library) == before


def test_taken_ids_are_changed_with_their_references_and_only_once(library, file):
    own_dart, own_map = replace(DART, points=1), Map("test")
    library.documents.save([own_map], [replace(SETUP.scenario, id="reef", map=own_map)], [own_dart])
    imported = import_file(library, file)
    found = find(library, "test-2")
    blue = found.scenario.sides[0]
    assert (found.scenario.map.id, blue.units[0].design, blue.may_buy) == ("reef-2", "dart-2", ("dart-2", "raider"))
    assert (found.designs["dart-2"].points, len(imported.warnings)) == (DART.points, 3)
    assert (find(library, "dart"), find(library, "test")) == (own_dart, own_map)
    before = contents(library)
    assert import_file(library, file) == imported
    assert contents(library) == before


def test_a_new_id_is_never_one_that_the_file_uses(library, file):
    library.designs.save(replace(DART, points=1))
    rewrite(file, "scenario.sides.1.units.0.design", "dart-2")
    rewrite(file, "scenario.map.id", "test")
    imported = import_file(library, file)
    assert (imported.ships[0].id, imported.maps[0].id, imported.scenarios[0].id) == ("dart-3", "test-2", "test")
    assert "b: there is no design “dart-2”." in imported.warnings


def test_a_half_made_scenario_imports_with_warnings_and_exports_again(library, file):
    rewrite(file, "scenario.sides.1.units", [])
    assert import_file(library, file).warnings == ("Gold has no units, and no budget to buy any.",)
    export_data(find(library, "test"), file)


@pytest.mark.parametrize("version", [1.0, "1"])
def test_the_version_is_read_as_other_numbers_are(library, file, version):
    rewrite(file, "version", version)
    assert import_file(library, file).scenarios == (SETUP.scenario,)


def test_typed_runs_are_put_in_order(library, file):
    rewrite(file, "scenario.map.areas.0.cells.runs", [[2, 3, 6], [1, 1, 1], [2, 1, 4]])
    assert import_file(library, file).maps[0].areas[0].cells.runs == ((1, 1, 1), (2, 1, 6))


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("format", "hexwake-recipes", "this is a recipes file"),
        ("version", 2, "from a newer Hexwake"),
        ("scenario.rules", "chess", "scenario.rules: There is no rule set “chess”"),
        ("scenario.id", " ", "scenario.id: .* blank"),
        ("scenario.map.id", "reef ", "scenario.map.id: .* no spaces at its ends"),
        ("scenario.name", "\ud800", "line 1: .*half of a character"),
        ("scenario.map.columns", 501, "scenario.map: .*1 to 500"),
        ("scenario.map.background.image", "bm8gcGljdHVyZQ==", "scenario.map.background.image: .*not a PNG"),
        ("scenario.map.areas", [{}] * 2001, "scenario.map.areas: there are 2,001, and the limit is 2,000"),
        ("scenario.map.mines", [{}] * 20001, "scenario.map.mines: there are 20,001"),
        ("scenario.sides", [{}] * 7, "scenario.sides: there are 7"),
        ("scenario.sides", [{"units": [{}] * 2501}] * 2, "scenario.sides.units: there are 5,002"),
        ("scenario.briefing", json.loads("[" * 63 + "]" * 63), "line 1: it is nested too deeply"),
        ("designs.0.weapons.0.weapon", "death ray", r"designs\[0\]: .*no weapon “death ray”"),
        ("designs.0.points", 10**30, r"designs\[0\].points: the limit"),
        ("designs.0.movement_cost", "1e999999999", r"designs\[0\].movement_cost: "),
        ("designs.1.id", "dart", r"designs\[1\].id: “dart” is also"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_file_is_refused_with_place_and_cause_and_changes_nothing(library, file, place, value, cause):
    before = contents(library)
    rewrite(file, place, value)
    with pytest.raises(Refusal, match=f"mine.json: .*{cause}"):
        import_file(library, file)
    assert contents(library) == before


def test_values_are_counted_before_they_are_parsed(library, file):
    file.write_text("[" + "," * 10_000_000)
    with pytest.raises(Refusal, match="limit of 10,000,000 values"):
        import_file(library, file)


def test_a_failure_at_the_last_step_stores_nothing(library, file, monkeypatch):
    def full(*_, **__):
        raise StorageError("the disk is full")

    before = contents(library)
    monkeypatch.setattr(documents, "store_scenario", full)
    with pytest.raises(Refusal, match="full"):
        import_file(library, file)
    assert contents(library) == before


def test_a_battle_is_added(library, tmp_path):
    write_battle(tmp_path / "battle.json", play_out(stock("fighter-duel"), 3, ["captain", "random"]))
    assert import_file(library, tmp_path / "battle.json").battles == (library.battles.summaries()[0].id,)
