import gzip
import json
import struct
import zlib
from fractions import Fraction
from pathlib import Path

import pytest
import zstandard

from desktop.errors import Refusal
from desktop.exchange.tiled import is_tiled, read_tiled
from tests.desktop.exchange.tiled_fixtures import LAYOUTS, TILESET, areas, in_base64, layer, properties, tmx

CASES = Path(__file__).parents[4] / "shared/cases/tiled"
IDS = [1, 0, 2, 3, 4, 1 | 0xF0000000]
RAW = struct.pack("<6I", *IDS)
EXPECTED = [("asteroids", {(1, 1), (3, 2)}, -25, 25), ("nebula", {(3, 1)}, -25, 25)]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ('encoding="csv"', ",\n".join(map(str, IDS))),
        ("", "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in IDS)),
        ('encoding="base64"', f"\n  {in_base64(RAW)}\n"),
        ('encoding="base64" compression="zlib"', in_base64(zlib.compress(RAW))),
        ('encoding="base64" compression="gzip"', in_base64(gzip.compress(RAW, mtime=0))),
        ('encoding="base64" compression="zstd"', in_base64(zstandard.compress(RAW))),
    ],
)
def test_every_encoding_gives_the_same_terrain(tmp_path, data, text):
    found = read_tiled(tmx(tmp_path, layer(text, data=data)))
    assert (found.map.id, found.map.name, found.cells, found.warnings) == ("deep-space", "Deep Space", 5, ())
    assert areas(found.map) == EXPECTED
    assert found.unmapped == {"lava": 1, "space #3": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_text_encoding_and_ending(tmp_path, encoding):
    text = tmx(tmp_path, layer().replace("ground", "Épée")).read_text("utf-8")
    text = "\n" + text.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<!-- old -->\n<map')
    (path := tmp_path / "map.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert is_tiled(path)
    assert read_tiled(path).map.areas[0].name == "Épée"


def test_other_files_are_not_tiled(tmp_path):
    for text in ('{"format": "hexwake-map", "layers": []}', "<mapping/>", "Name: X-wing", "[1]", ""):
        (tmp_path / "other").write_text(text)
        assert not is_tiled(tmp_path / "other")
    assert not is_tiled(tmp_path) and not is_tiled(tmp_path / "absent.tmx")


def test_json_from_before_tiled_1_2(tmp_path):
    tileset = {"firstgid": 1, "tiles": {"0": {"terrain": [0, 0, 0, 0]}}, "terrains": [{"name": "asteroid"}]}
    tileset["tileproperties"] = {"1": {"terrain": "nebula"}}
    document = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8}
    document |= {"tilesets": [tileset], "layers": [{"type": "tilelayer", "data": IDS, "properties": {"altitude": "3"}}]}
    (path := tmp_path / "old.json").write_text(json.dumps(document))
    assert areas(read_tiled(path).map) == [(kind, cells, 3, 3) for kind, cells, _, _ in EXPECTED]


def test_the_rest_can_be_mapped(tmp_path):
    path = tmx(tmp_path, layer(inside=properties(altitude=-4)))
    found = read_tiled(path, {"lava": "gas giant", "space #3": "large mine"})
    assert [(body.kind, body.at) for body in found.map.bodies] == [("gas giant", (1, 2, -4))]
    assert [(mine.size, mine.at) for mine in found.map.mines] == [("large", (2, 2, -4))]
    assert not found.unmapped
    with pytest.raises(Refusal, match="“lava” cannot be “soup”"):
        read_tiled(path, {"lava": "soup"})


def test_groups_hand_down_class_and_altitude(tmp_path):
    inner = layer("4,0,0,0,0,1", 'visible="0"') + layer("0,4,0,0,0,0", inside=properties(altitude=0))
    body = f'<group class="Deployment">{properties(Altitude="+7")}<group>{inner}</group></group>'
    assert areas(read_tiled(tmx(tmp_path, body)).map) == [
        ("deployment", {(1, 1)}, 7, 7),
        ("asteroids", {(3, 2)}, 7, 7),
        ("deployment", {(2, 1)}, 0, 0),
    ]


def test_objects(tmp_path):
    # Hex centres are at x = 16, 40, 64 and y = 16, 48; the middle column is 16 lower.
    (tmp_path / "moon.tx").write_text('<template><object type="moon" name="Io"><point/></object></template>')
    link = '<properties><property name="target" type="object" value="2"/></properties>'
    body = f"""<objectgroup offsetx="10">{properties(altitude=2)}
    <object id="1" type="objective" x="0" y="10" width="40" height="30">{link}</object>
    <object id="2" class="nebula" x="54" y="0"><polygon points="0,0 9,60 -9,60"/></object>
    <object id="3" type="asteroids" x="6" y="16"><polyline points="0,0 0,32"/></object>
    <object id="4" type="deploy" x="60" y="40" width="12" height="60" rotation="90"/>
    <object id="5" template="moon.tx" x="54" y="48"/>
    <object id="6" type="gas giant" x="-50" y="-16" width="160" height="160"><ellipse/></object>
    <object id="7" x="-4" y="6" width="20" height="20"><text>A &amp; B</text></object>
    <object id="8" type="spawn" x="0" y="0"/></objectgroup>"""
    found = read_tiled(tmx(tmp_path, body))
    assert areas(found.map) == [
        ("objective", {(1, 1), (2, 1)}, 2, 2),
        ("nebula", {(3, 1), (3, 2)}, 2, 2),
        ("asteroids", {(1, 1), (1, 2)}, 2, 2),
        ("deployment", {(1, 2), (3, 2)}, 2, 2),
    ]
    moon, giant = found.map.bodies
    assert (moon.name, moon.at, giant.at, giant.radius) == ("Io", (3, 2, 2), (2, 2, 2), Fraction(5, 2))
    assert [(label.text, label.at) for label in found.map.labels] == [("A & B", (1, 1, 2))]
    assert found.unmapped == {"spawn": 1}
    assert len({thing.id for thing in found.map.things}) == 7


@pytest.mark.parametrize(("axis", "index"), LAYOUTS)
@pytest.mark.parametrize("start", [-17, -16, 3])
def test_an_infinite_map_keeps_its_neighbours(tmp_path, axis, index, start):
    # A hex and its ring: a shifted line touches the same and the next place in the lines on either side.
    line, lean = start + 1, 1 if (start + 1) % 2 == (index == "odd") else -1
    ring = [(line, -6), (line, -4)] + [(line + side, -5 + step) for side in (-1, 1) for step in (0, lean)]
    cells = [(cell if axis == "x" else cell[::-1], gid) for cell, gid in [((line, -5), 1), *((c, 2) for c in ring)]]
    chunks = "".join(f'<chunk x="{x}" y="{y}" width="2" height="1">{gid},0</chunk>' for (x, y), gid in cells)
    plan = read_tiled(tmx(tmp_path, layer(chunks), infinite=1, staggeraxis=axis, staggerindex=index)).map
    [middle], around = plan.areas[0].cells, set(plan.areas[1].cells)
    assert set(plan.grid.neighbours(middle)) == around
    assert all(map(plan.has_cell, around)) and max(plan.columns, plan.rows) <= 4
    assert (plan.grid.shape, plan.grid.stagger) == ({"x": "flat", "y": "pointy"}[axis], index)


@pytest.mark.parametrize("written", ["Tile Sets\\Space.tsx", "tile sets/space.TSX", "C:\\Maps\\beside.tsx"])
def test_paths_from_other_systems(tmp_path, written):
    (tmp_path / "Tile Sets").mkdir()
    for name in ("Tile Sets/Space.tsx", "beside.tsx"):
        (tmp_path / name).write_text(TILESET)
    assert areas(read_tiled(tmx(tmp_path, layer(), f'<tileset firstgid="1" source="{written}"/>')).map) == EXPECTED


def test_what_is_missing_is_a_warning(tmp_path):
    (tmp_path / "junk.png").write_text("junk")
    causes = {"gone.png": "cannot be read", "junk.png": "not a PNG", ".": "regular", "nowhere://a.png": "only local"}
    body = layer("1,1,0,0,0,0") + "".join(f'<imagelayer><image source="{name}"/></imagelayer>' for name in causes)
    found = read_tiled(tmx(tmp_path, body, '<tileset firstgid="1" source="lost.tsx"/>'))
    assert (found.cells, found.unmapped, found.map.background) == (2, {"lost #0": 2}, None)
    for warning, (name, cause) in zip(found.warnings, {"lost.tsx": "cannot be read", **causes}.items(), strict=True):
        assert f"“{name}”" in warning and cause in warning


BOMB = bytes(2**22)
FAR_APART = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (0, 500))


@pytest.mark.parametrize(
    ("body", "changes", "message"),
    [
        ("", {"orientation": "isometric"}, "line 2, orientation: this map is “isometric”"),
        ("", {"width": 501}, "width: “501” is outside the limits of 1 to 500"),
        ("", {"tilewidth": "nan"}, "tilewidth"),
        ("", {"staggeraxis": "z"}, "y or x is expected"),
        ("<layer>", {}, "line 8, column 3: not valid XML"),
        (layer("1,2"), {}, r"line 7 \(“ground”\), data: its size calls for 6 cells, and it holds 2"),
        (layer("1,2,x,4,1,1"), {}, "cell 3 holds “x”"),
        (layer(size=(9000, 9000)), {}, "outside the limits"),
        (layer(inside=properties(altitude=26)), {}, "altitude: “26” is outside the limits of -25 to 25"),
        (layer("!", data='encoding="base64"'), {}, "not valid base64"),
        (layer(in_base64(zlib.compress(BOMB)), data='encoding="base64" compression="zlib"'), {}, "holds more"),
        (layer(in_base64(zstandard.compress(BOMB)), data='encoding="base64" compression="zstd"'), {}, "holds more"),
        (layer(in_base64(RAW), data='encoding="base64" compression="gzip"'), {}, "gzip data is damaged"),
        (layer(FAR_APART), {"infinite": 1}, "501×1 hexes"),
        ("<group>" * 101, {}, "nested deeper"),
        ("<group/>" * 1001, {}, "1,000 layers"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_name_file_place_and_cause(tmp_path, body, changes, message):
    path = tmx(tmp_path, body, **changes)
    assert is_tiled(path)
    with pytest.raises(Refusal, match=rf"Deep Space\.tmx: .*{message}"):
        read_tiled(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE map [<!ENTITY a "aa">]><map width="&a;"/>', "line 1: its DOCTYPE declares entities"),
        ('{"height": 2,\n"layers": [{"data": [1,', "line 2, column 24: not valid JSON"),
        ('{"layers":' + "[" * 200, "nested deeper"),
        ("", "empty"),
    ],
)
def test_broken_documents(tmp_path, text, message):
    (path := tmp_path / "broken.tmx").write_text(text)
    assert is_tiled(path)
    with pytest.raises(Refusal, match=message):
        read_tiled(path)


def test_an_oversized_file(tmp_path):
    with (path := tmx(tmp_path, "")).open("ab") as file:
        file.truncate(33 * 2**20)
    with pytest.raises(Refusal, match="limit of 32 MB"):
        read_tiled(path)


@pytest.mark.skipif(not CASES.is_dir(), reason="other projects' maps are not beside this checkout")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((f"flame/{a}_hex_{b}.tmx", (a, b, 25)) for a in ("flat", "pointy") for b in ("odd", "even")),
        ("flame/dungeon_animation_hexagonal.tmx", ("pointy", "odd", 7)),
        *((f"pytiled_parser/map_tests/hexagonal/map.{end}", ("pointy", "odd", 100)) for end in ("tmx", "json")),
    ],
)
def test_maps_of_other_projects(name, expected):
    found = read_tiled(CASES / name)
    assert (found.map.grid.shape, found.map.grid.stagger, found.cells) == expected
    assert found.map.background and not found.warnings
