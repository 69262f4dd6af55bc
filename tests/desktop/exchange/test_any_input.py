"""Whatever a reader is given, it gives a result or a refusal, changes nothing if it refuses, and stays at home.

HEXWAKE_EXAMPLES=500 tries that many spoiled copies of each file.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from desktop.battle.rule_set import COMPANION, RULE_SETS
from desktop.captains.levels import Captain
from desktop.captains.line_up import line_up
from desktop.captains.orders import computer_orders
from desktop.database.library import Library
from desktop.dice.dice import read_faces
from desktop.errors import Refusal
from desktop.exchange.images import read_picture
from desktop.play.campaign_game import CampaignGame
from desktop.play.companion import open_stored
from desktop.play.importing import import_file
from desktop.rules.impulse.companion.dictation import read_strikes
from desktop.space.altitude import Place
from desktop.space.grid import Grid
from ship_sheets.craft_refit import read_range
from ship_sheets.dice_code import DiceCode
from ship_sheets.energy import read_energy
from ship_sheets.refit import read_track
from tests.desktop.exchange.tiled_fixtures import layer, tmx
from tests.released.make import write_files
from tests.support import ROOT

EXAMPLES = int(os.environ.get("HEXWAKE_EXAMPLES", "8"))
FILES = [
    *(f"{kind}-{rules}.hexwake" for kind in ("scenario", "battle") for rules in RULE_SETS),
    *(f"{kind}.hexwake" for kind in (f"battle-{COMPANION}", "designs", "map", "tables", "plan", "campaign")),
    *("map.tmx", "map.tmj", "tables.csv"),
]
ODD_VALUES = [None, -1, 0, 7, 10**30, "", "x", "1/0", "1e999999999", "../x", [], {}, [[]], 1.5, True]
ODD_TEXT = ["", "-1", "9" * 12, "1e9", "nan", '"', "<", ">", "&", ",", "\n", "\0", "剣", "../", "</map>", "=1"]
_watchers = []


def _audit(event, arguments):
    for watcher in _watchers:
        watcher(event, arguments)


@contextmanager
def kept_to(folder):
    """Fails if anything inside opens a socket, starts a program or writes outside the folder."""
    strays = []

    def watch(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and isinstance(arguments[0], str)
        if writes or event in ("os.mkdir", "os.remove", "os.rename", "sqlite3.connect"):
            if not Path(arguments[0]).is_relative_to(folder) and "__pycache__" not in str(arguments[0]):
                strays.append((event, arguments[0]))
        elif event.startswith(("socket.", "subprocess.", "os.system", "os.exec", "urllib.")):
            strays.append((event, arguments))
            raise PermissionError(event)

    _watchers.append(watch)
    try:
        yield
    finally:
        _watchers.remove(watch)
    assert strays == []


@pytest.fixture(scope="module", autouse=True)
def audited():
    sys.addaudithook(_audit)


@pytest.fixture(scope="module")
def samples(stocked_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    with Library(shutil.copy(stocked_file, folder / "hexwake.sqlite")) as library:
        write_files(library, folder)
    return folder


def spoiled_json(value, random):
    """With one part, at any depth, replaced, dropped or doubled."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.04:
        return random.choice(ODD_VALUES)
    copy = value.copy()
    keys = [key for key in value if key not in ("format", "version")] if isinstance(value, dict) else range(len(value))
    key, chance = random.choice(keys), random.random()
    if chance < 0.04:
        del copy[key]
    elif chance < 0.08 and isinstance(copy, list):
        copy.append(copy[key])
    else:
        copy[key] = spoiled_json(copy[key], random)
    return copy


def spoiled_text(text, random):
    marks = [at for at, letter in enumerate(text) if letter in '",=>\n']
    at = random.choice(marks) + 1
    return text[:at] + random.choice(ODD_TEXT) + text[at + random.choice((0, 1, 1, 2, 9, len(text))) :]


def use(library, imported):
    """What was accepted can be opened and played, or says why not."""
    for scenario in imported.scenarios:
        with suppress(Refusal):
            setup = library.setup(scenario.id)
            battle, _ = line_up(setup, 1, ["random"] * len(scenario.sides))
            assert battle.outcome or list(computer_orders(battle, Captain("random")))
    for battle in (open_stored(library.battles, each).battle for each in imported.battles):
        assert battle.outcome or list(computer_orders(battle, Captain("random")))
    for campaign in (CampaignGame(library, each) for each in imported.campaigns):
        assert all(map(campaign.view, campaign.charter.factions))


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
@given(random=st.randoms(use_true_random=True))
def test_any_file_is_imported_or_refused(library, samples, tmp_path, name, random):
    text, path = (samples / name).read_text(encoding="utf-8"), tmp_path / name
    as_json = text.startswith("{") and random.random() < 0.9
    spoiled = json.dumps(spoiled_json(json.loads(text), random)) if as_json else spoiled_text(text, random)
    path.write_text(spoiled, encoding="utf-8")
    log = library.path.with_name(library.path.name + "-wal")
    before = log.read_bytes()
    with kept_to(library.path.parent):
        try:
            imported = import_file(library, path)
        except Refusal as refusal:
            assert name in str(refusal)
            assert log.read_bytes() == before or name.startswith("plan")
        else:
            use(library, imported)


@pytest.mark.parametrize("source", ["http://tiles.invalid/a", "//tiles.invalid/a", "\\\\tiles.invalid\\a", "../../a"])
def test_a_map_that_names_other_places_reaches_none_of_them(library, tmp_path, source):
    tilesets = f"""<tileset firstgid="1" source="{source}.tsx"/>
    <tileset firstgid="9" name="b" tilewidth="8" tileheight="8"><image source="{source}.png"/></tileset>"""
    objects = f'<objectgroup><object template="{source}.tx" x="1" y="1"/></objectgroup>'
    path = tmx(tmp_path, layer() + objects + f'<imagelayer><image source="{source}.png"/></imagelayer>', tilesets)
    with kept_to(library.path.parent):
        assert import_file(library, path).warnings


@pytest.mark.filterwarnings("ignore:::PIL")
@settings(max_examples=EXAMPLES * 10, suppress_health_check=list(HealthCheck))
@given(
    kind=st.sampled_from(["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"]), at=st.floats(0, 1), junk=st.binary(max_size=4)
)
def test_any_picture_is_read_or_refused(tmp_path, kind, at, junk):
    Image.new("RGB", (9, 9), "teal").save(path := tmp_path / "picture", kind)
    content = path.read_bytes()
    cut = int(at * len(content))
    path.write_bytes(content[:cut] + junk + content[cut + len(junk) :] * bool(junk))
    try:
        assert read_picture(path).width
    except Refusal as refusal:
        assert "picture" in str(refusal)


TYPED = {
    "dice code": DiceCode.read,
    "energy": read_energy,
    "faces": read_faces,
    "hex": Grid(numbering="letter and row").cell_named,
    "place": Place.named,
    "range": read_range,
    "strikes": lambda text: read_strikes(text, {"a": "Talon"}, "a"),
    "track": read_track,
}
PIECES = [*"0123456789 -+/.,@Dd#xAF²½٣\n", "9" * 5000, "e99", "Talon", "on", "shield"]


@pytest.mark.parametrize("field", TYPED)
@settings(max_examples=EXAMPLES * 10)
@given(text=st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join))
def test_anything_typed_is_read_or_refused_in_our_own_words(field, text):
    try:
        TYPED[field](text)
    except (ValueError, Refusal) as refusal:
        assert not any(words in str(refusal) for words in ("invalid literal", "Exceeds the limit", "to unpack"))


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory is Linux's.")
def test_input_past_each_limit_is_refused_under_a_cap_on_memory(database, tmp_path):
    run = subprocess.run([sys.executable, "-m", "tests.oversized", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
