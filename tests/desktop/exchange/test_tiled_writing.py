import io
import json
from dataclasses import replace
from fractions import Fraction

import pytest
from PIL import Image

from desktop.errors import Refusal
from desktop.exchange.tiled import read_tiled, write_tiled
from desktop.scenario.maps import Area, Background, Celestial, Label, Map, Mine, Spot
from desktop.space.cells import Cells
from desktop.space.grid import Grid
from tests.desktop.exchange.tiled_fixtures import in_base64, rendered, run

GRIDS = [Grid(shape, stagger, "letter and row") for shape in ("flat", "pointy") for stagger in ("odd", "even")]


def full_map(grid=GRIDS[0]):
    Image.new("RGB", (9, 7), (0, 0, 255)).save(picture := io.BytesIO(), "JPEG" if grid.stagger == "odd" else "PNG")
    return Map(
        "the-rift",
        'The <Rift> & "Épée"',
        12,
        9,
        grid,
        floating=True,
        millimetres=25.4,
        bodies=(
            Celestial("z", "gas giant", Spot(9, 6, 3), "Jove", Fraction(7, 3)),
            Celestial("a", "moon", Spot(-2, 14, -25)),
        ),
        mines=(Mine("m", Spot(2, 8), "large"), Mine("n", Spot(3, 8, 3))),
        labels=(Label("l", Spot(6, 2, 1), " Here\nbe 龍 "), Label("blank", Spot(1, 1), "")),
        areas=(
            Area("rocks", "asteroids", Cells.of([(2, 2), (3, 2), (40, 2)]), -2, 5, "Belt"),
            Area("fog", "nebula", Cells.of([(3, 2), (12, 9)]), 4, 4),
            Area("empty", "objective", Cells()),
            Area("home", "deployment", Cells.of([(1, 9)]), name="Home"),
        ),
        background=Background(in_base64(picture.getvalue()), 0.1, 1 / 3, 4.7, 5.1, 0.625),
    )


@pytest.mark.parametrize("ending", [".tmx", ".tmj"])
@pytest.mark.parametrize("grid", GRIDS)
def test_an_export_reads_back_equal(tmp_path, grid, ending):
    for plan in (full_map(grid), Map("the-rift", grid=grid)):
        write_tiled(path := tmp_path / f"The Rift{ending}", plan)
        found = read_tiled(path)
        assert (found.map, found.warnings, found.unmapped) == (plan, (), {})


@pytest.mark.parametrize(("ours", "theirs", "grid"), [("tmx", "json", GRIDS[0]), ("tmj", "tmx", GRIDS[3])])
def test_tiled_reads_an_export_and_saves_it_unchanged(tmp_path, ours, theirs, grid):
    write_tiled(path := tmp_path / f"é 1.{ours}", full_map(grid))
    run("tiled", "--export-map", theirs, path, saved := tmp_path / f"the rift.{theirs}")
    assert read_tiled(saved).map == full_map(grid)


@pytest.mark.parametrize("ending", [".tmx", ".tmj"])
def test_tiled_renders_an_export(tmp_path, ending):
    write_tiled(path := tmp_path / f"rift{ending}", full_map())
    image = rendered(path, tmp_path)
    # Hexes are 60 by 52, columns are 45 apart, and every second one is 26 lower.
    assert image.size == (11 * 45 + 60, 9 * 52 + 26)
    assert image.getpixel((11 * 45 + 30, 8 * 52 + 52))[:3] == pytest.approx((0x94, 0x60, 0xC8), abs=3)
    assert image.getpixel((8 * 45 + 30, 5 * 52 + 26)) == (0xD8, 0x88, 0x48, 255)
    assert image.getpixel((100, 230)) == pytest.approx((0, 0, 255, 0.625 * 255), abs=3)


def test_changes_made_in_tiled_are_seen(tmp_path):
    write_tiled(path := tmp_path / "rift.tmj", full_map())
    document = json.loads(path.read_text("utf-8"))
    document["layers"][0]["objects"][0]["y"] += 52
    objects = document["layers"][-1]["objects"]
    objects.append({**objects[0], "id": 99, "x": objects[0]["x"] - 90})
    path.write_text(json.dumps(document))
    plan = read_tiled(path).map
    assert plan.background.y == pytest.approx(4 / 3)
    assert [(body.id, body.at.x) for body in plan.bodies] == [("z", 9), ("a", -2), ("gas-giant-1", 7)]


def test_other_files_are_left_alone(tmp_path):
    (other := tmp_path / "rift-terrain.png").write_text("mine")
    for _ in range(2):
        write_tiled(tmp_path / "rift.tmx", full_map())
    assert other.read_text() == "mine"
    names = {"rift.tmx", "rift-terrain.png", "rift-terrain-2.png", "rift-background.jpg"}
    assert {path.name for path in tmp_path.iterdir()} == names


@pytest.mark.parametrize(
    ("name", "plan", "message"),
    [
        ("a.tmx", Map(grid=Grid("square")), "free map"),
        ("a.txt", Map(), r"\.tmx or \.tmj"),
        ("folder.tmx", full_map(), "cannot be written"),
        ("absent/a.tmx", Map(), "cannot be written"),
        ("a.tmx", replace(full_map(), columns=500, rows=500, areas=full_map().areas * 70), "limit"),
    ],
)
def test_a_refused_export_leaves_nothing(tmp_path, name, plan, message):
    (tmp_path / "folder.tmx").mkdir()
    with pytest.raises(Refusal, match=message) as refusal:
        write_tiled(tmp_path / name, plan)
    assert str(tmp_path / name) in str(refusal.value)
    assert [path.name for path in tmp_path.iterdir()] == ["folder.tmx"]
