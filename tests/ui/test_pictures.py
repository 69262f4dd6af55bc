import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import groupby
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from desktop.errors import Refusal
from desktop.scenario.maps import Area, Celestial, Label, Map, Spot
from desktop.space.cells import Cells
from desktop.space.grid import Grid
from tests.support import arena, unit
from ui.render import stamps
from ui.render.pictures import export_picture

pytestmark = pytest.mark.usefixtures("qapp")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler-utils")
TEXT = '=Épée <b>& "星"'
PLAN = Map(name=TEXT, columns=10, rows=8, labels=(Label("label", Spot(5, 4), TEXT),))
SETUP = arena(unit("Zoë", "viper", "0202"), unit("b", "viper", "0907"), hex_map=PLAN)
PIXELS_A_MM = 5


def pages(pdf):
    subprocess.run(["pdftoppm", "-r", str(25.4 * PIXELS_A_MM), pdf, pdf.with_suffix("")], check=True)
    return [Image.open(path).convert("RGB") for path in sorted(pdf.parent.glob("*.ppm"))]


def words(pdf):
    return subprocess.check_output(["pdftotext", "-raw", "-enc", "UTF-8", pdf, "-"]).decode()


def box_mm(mask):
    return [edge / PIXELS_A_MM for edge in mask.getbbox()]


def purple(page):
    """Where a nebula is: only it has more red than green."""
    red, green, _ = page.split()
    return ImageChops.subtract(red, green).point(lambda more: 255 * (more > 10))


def nebula(*cells):
    return (Area("nebula", "nebula", Cells.of(cells)),)


@pytest.mark.parametrize("size", [10, 150])
def test_a_png_shows_terrain_in_its_place(tmp_path, size):
    plan = Map(columns=size, rows=size, grid=Grid("square"), areas=(Area("n", "nebula", Cells.block(size, size // 2)),))
    export_picture(plan, tmp_path / "map.png", width=501, theme_name="light")
    Image.open(tmp_path / "map.png").verify()
    picture = Image.open(tmp_path / "map.png")
    assert (picture.size, picture.getpixel((500, 500))) == ((501, 501), (0xF4, 0xF6, 0xFB))
    assert purple(picture).getbbox() == pytest.approx((24, 24, 477, 250), abs=1)


def test_a_floating_map_grows_to_hold_its_things(tmp_path):
    plan = Map(columns=5, rows=5, grid=Grid("square"), floating=True, areas=nebula((20, 1)))
    export_picture(plan, tmp_path / "map.png", width=548, theme_name="light")
    assert purple(Image.open(tmp_path / "map.png")).getbbox() == pytest.approx((499, 24, 524, 49), abs=1)


def test_text_stays_text_in_an_svg(tmp_path):
    plan = replace(PLAN, labels=(*PLAN.labels, Label("bell", Spot(1, 1), "ring\x07\uffff")))
    export_picture(replace(SETUP, scenario=replace(SETUP.scenario, name=TEXT, map=plan)), tmp_path / "map.svg")
    root = ElementTree.parse(tmp_path / "map.svg").getroot()
    assert root.find("{*}title").text == TEXT
    # A label is split wherever its font changes.
    texts = [text.text or "" for text in root.iterfind(".//{*}text")]
    assert (TEXT in "".join(texts), "Zoë" in texts, "0101" in texts) == (True, True, True)
    assert root.find(".//{*}image") is None


@needs_poppler
@pytest.mark.parametrize(
    ("shape", "millimetres", "cells", "extent"),
    [
        # A hex is 2/√3 times as far across its corners as across its sides.
        ("flat", 25, [(2, row) for row in range(1, 7)], (28.87, 150)),
        ("pointy", 8, [(column, 2) for column in range(1, 7)], (48, 9.24)),
        ("square", 25.4, [(1, 1), (6, 3)], (152.4, 76.2)),
    ],
)
def test_a_pdf_is_at_true_scale(tmp_path, shape, millimetres, cells, extent):
    plan = Map(columns=6, rows=6, grid=Grid(shape), millimetres=millimetres, areas=nebula(*cells))
    export_picture(plan, tmp_path / "map.pdf")
    (page,) = pages(tmp_path / "map.pdf")
    left, top, right, bottom = box_mm(purple(page))
    assert (right - left, bottom - top) == pytest.approx(extent, abs=0.7)
    assert ("0606" in words(tmp_path / "map.pdf")) == (shape != "square")


@needs_poppler
def test_a_planet_is_no_larger_on_paper_than_in_the_rules(tmp_path):
    plan = Map(columns=6, rows=6, grid=Grid("square"), grid_spacing=0, bodies=(Celestial("p", "planet", Spot(3, 3)),))
    export_picture(plan, tmp_path / "map.pdf")
    red, _, blue = pages(tmp_path / "map.pdf")[0].split()
    left, _, right, _ = box_mm(ImageChops.subtract(blue, red).point(lambda more: 255 * (more > 50)))
    assert 40 < right - left < 3 * 16 + 0.5


@needs_poppler
@pytest.mark.parametrize(("paper", "sheet"), [("A4", (297, 210)), ("letter", (279.4, 215.9))])
def test_trimmed_pages_join_into_the_whole_map_inside_the_margins(tmp_path, paper, sheet):
    # 500 mm takes two sheets on their sides, and three upright.
    strip = Area("n", "nebula", Cells.block(50, 1))
    plan = Map(name=TEXT, columns=50, rows=10, grid=Grid("square"), millimetres=10, grid_spacing=0, areas=(strip,))
    export_picture(plan, tmp_path / "map.pdf", paper=paper)
    length = 0
    for page in pages(tmp_path / "map.pdf"):
        assert [side / PIXELS_A_MM for side in page.size] == pytest.approx(sheet, abs=0.4)
        left, top, right, bottom = box_mm(ImageChops.invert(page))
        assert min(left, top, sheet[0] - right, sheet[1] - bottom) >= 6.35
        inked = [x for x in range(page.width) if page.getpixel((x, 8 * PIXELS_A_MM))[0] < 200]
        cuts = [next(run)[1] / PIXELS_A_MM for _, run in groupby(enumerate(inked), lambda pair: pair[1] - pair[0])]
        start, _, end, _ = box_mm(purple(page))
        length += min(end, cuts[1]) - max(start, cuts[0])
    assert length == pytest.approx(500, abs=0.8)
    text = words(tmp_path / "map.pdf")
    assert re.findall(r"row 1 of 1, column (\d) of 2", text) == ["1", "2"]
    assert "=Épée <b>& " in text


@pytest.mark.parametrize("ending", [".png", ".svg", ".pdf"])
def test_a_worker_thread_exports_without_pixmaps_and_can_be_cancelled(tmp_path, monkeypatch, ending):
    monkeypatch.delattr(stamps, "QPixmap", raising=False)
    folder, calls = tmp_path / "out", []
    folder.mkdir()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(export_picture, SETUP, folder / f"a{ending}", progress=lambda *n: not calls.append(n)).result()
    assert calls == [(0, 1), (1, 1)]
    for stop in (0, 1):
        export_picture(SETUP, folder / f"b{ending}", progress=lambda done, _, stop=stop: done < stop)
    assert [path.name for path in folder.iterdir()] == [f"a{ending}"]


@pytest.mark.parametrize(
    ("plan", "name", "choices", "cause"),
    [
        (Map(columns=500, rows=500), "a.pdf", {}, r"needs [\d,]+ pages, and the limit is 400"),
        (Map(columns=10, rows=30), "a.png", {"width": 10_000}, "over the limit of 100,000,000 pixels"),
        (Map(floating=True, labels=(Label("far", Spot(9000, 9000), "x"),)), "a.svg", {}, "spread over"),
        (PLAN, "a.gif", {}, r"ends in \.png, \.svg or \.pdf"),
        (PLAN, "a.png", {"theme_name": "pink"}, "no theme “pink”"),
    ],
)
def test_what_cannot_be_made_is_refused(tmp_path, plan, name, choices, cause):
    with pytest.raises(Refusal, match=f"{name}: .*{cause}"):
        export_picture(plan, tmp_path / name, **choices)
    assert not any(tmp_path.iterdir())
