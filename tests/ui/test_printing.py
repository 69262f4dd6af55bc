"""The PDFs are read back with Poppler, so that what is checked is what a printer would get."""

import math
import re
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageOps

from desktop.errors import Refusal
from desktop.play.papers.diagram import BOX_INK
from desktop.play.papers.dossier import Dossier
from desktop.play.papers.job import FOR_UNITS, Part, PrintJob
from desktop.scenario.maps import Map
from desktop.scenario.tables import Table
from ship_sheets.design import Mount
from ship_sheets.systems import TRACKS, System
from tests.support import DESIGNS, HARROW, MERIDIAN, TABLES, Fight, arena, lost, unit
from ui.printing.output import write_pdf

pytestmark = pytest.mark.usefixtures("qapp")
IMPULSE = TABLES["impulse"]
MILLIMETRE = 72 / 25.4
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
HOSTILE = '=<b>&"Épée" (x) \\ %PDF</b>'
GIANT = replace(
    DESIGNS[MERIDIAN],
    id="giant",
    name="宇宙戦艦大和改装型" * 12,
    boxes={system: 4 if system is System.SPECIAL_SENSOR else 200 for system in System if system not in TRACKS},
    tracks=dict.fromkeys(TRACKS, (6,) * 200),
    shields=(200,) * 6,
    shuttles=40,
    weapons=tuple(Mount(f"W{n}", ("phaser-1", "photon", "missile-8")[n % 3], "FA+L") for n in range(60)),
)


def poppler(*command):
    return subprocess.check_output(list(map(str, command)), text=True)


class Pdf:
    def __init__(self, path):
        self.path = path
        self.pages = poppler("pdftotext", "-layout", path, "-").split("\f")[:-1]
        self.text = "".join(self.pages)

    def paths(self, page):
        """The colour, corner and size in millimetres of everything that is stroked."""
        drawing = poppler("pdftocairo", "-svg", "-f", page, "-l", page, self.path, "-")
        for path in ElementTree.fromstring(drawing).iterfind(".//{*}path"):
            # Older versions of Cairo put these in a style.
            facts = dict(re.findall(r"([\w-]+):([^;]+)", path.get("style", ""))) | path.attrib
            if facts.get("stroke", "none") == "none":
                continue
            figures = [
                list(map(float, re.findall(r"-?[\d.]+", facts.get(key, "")))) for key in ("stroke", "d", "transform")
            ]
            colour, points, (across, _, _, down, x, y) = *figures[:2], figures[2] or (1, 0, 0, 1, 0, 0)
            xs, ys = (
                [(n * k + at) / MILLIMETRE for n in along]
                for along, k, at in ((points[::2], across, x), (points[1::2], down, y))
            )
            ink = "#" + "".join(f"{round(share * 2.55):02x}" for share in colour)
            yield ink, (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys))

    def boxes(self):
        pages = range(1, len(self.pages) + 1)
        return [(page, at, size) for page in pages for ink, at, size in self.paths(page) if ink == BOX_INK]

    def least_margin(self):
        """In millimetres, over all pages."""
        poppler("pdftoppm", "-gray", "-r", 50.8, self.path, self.path.with_name("page"))
        margins = []
        for page in map(Image.open, self.path.parent.glob("page-*.pgm")):
            left, top, right, bottom = ImageOps.invert(page).getbbox()
            margins += [left, top, page.width - right, page.height - bottom]
        return min(margins) / 2

    def figures(self, page):
        """The whole numbers on each line."""
        return [list(map(int, line.split())) for line in self.pages[page].splitlines() if re.fullmatch(r"[\d ]+", line)]


@pytest.fixture
def printed(tmp_path):
    def to_pdf(subject, *parts, paper="A4", **options):
        dossier = subject if isinstance(subject, Dossier) else Dossier.of_designs(subject, IMPULSE)
        write_pdf(PrintJob(dossier, parts, **options), tmp_path / "out.pdf", paper)
        return Pdf(tmp_path / "out.pdf")

    return to_pdf


def boxes_of(design):
    return (
        sum(design.boxes.values()) + sum(map(len, design.tracks.values())) + sum(design.shields) + len(design.weapons)
    )


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    "designs", [[GIANT], [DESIGNS[name] for name in (MERIDIAN, "viper", "raider")]], ids=["giant", "stock"]
)
def test_every_box_is_printed_once_inside_the_margins_and_large_enough(printed, designs, paper):
    pdf = printed(designs, Part.SHEETS, paper=paper)
    boxes = pdf.boxes()
    assert len({(page, round(x), round(y)) for page, (x, y), _ in boxes}) == len(boxes) == sum(map(boxes_of, designs))
    assert min(min(size) for *_, size in boxes) >= 3.49
    assert all(10 < at[n] < PAPERS[paper][n] - 10 - size[n] for _, at, size in boxes for n in (0, 1))
    assert pdf.least_margin() >= 10
    assert len(poppler("pdfimages", "-list", pdf.path).splitlines()) == 2
    size = re.search(r"Page size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", pdf.path)).groups()
    assert [float(points) / MILLIMETRE for points in size] == pytest.approx(PAPERS[paper], abs=0.2)


def test_a_long_form_and_every_chart_keep_inside_the_margins(printed):
    wide = Table("wide", "Wide", "house", tuple(f"col{n}" for n in range(40)), (("figure",) * 40,) * 70)
    pdf = printed(Dossier.of_designs([GIANT], IMPULSE | {"wide": wide}), *list(Part)[1:], paper="Letter")
    assert pdf.least_margin() >= 10
    assert len(re.findall(r"Photon W\d+", pdf.text)) == 20
    assert set(re.findall(r"col\d+", pdf.text)) == set(wide.columns)
    assert all(table.title in pdf.text for table in IMPULSE.values())


def test_a_sheet_has_its_own_charts_with_their_origin_and_fighters_share_a_page(printed):
    armed = replace(
        DESIGNS[MERIDIAN],
        weapons=(Mount("1", "phaser-2", "FA"), Mount("M", "small-mine", "360")),
        turn_category="D",
        shuttles=1,
    )
    ship, fighters = printed([armed, DESIGNS["viper"], DESIGNS["viper"], DESIGNS["viper"]], Part.SHEETS).pages[:2]
    assert re.search(r"Phaser-2 +published", ship) and re.search(r"Mine racks +house rule", ship)
    assert all(words in ship for words in ("Turn mode: D", "13-17", "Small mine M", "Shuttle 1"))
    assert not any(words in ship for words in ("Photon", "Phaser-1", "Large mine"))
    assert fighters.count("Viper") >= 2


def test_damage_is_crossed_off(printed):
    def crosses(damage):
        setup = arena(unit("A", MERIDIAN, "0505", damage=damage), [])
        return sum(ink == "#000000" for ink, *_ in printed(Dossier.of_forces(setup), Part.SHEETS).paths(1)) / 2

    assert crosses(lost(["A"], (7, 0, 0, 2, 0, 0), sensor=1, lab=3)) - crosses(lost()) == 14


def test_names_stay_text(printed):
    setup = arena(unit(HOSTILE, MERIDIAN, "0505"), unit("Two\nlines\x07", "viper", "0909"))
    pdf = printed(Dossier.of_forces(setup), *FOR_UNITS)
    assert (pdf.text.count(HOSTILE) >= 2, pdf.text.count("Two lines")) == (True, 3)


def test_the_impulse_chart_has_the_published_examples(printed):
    pdf = printed([], Part.IMPULSE_CHART)
    words = re.findall(
        r'xMin="([\d.]+)" yMin="([\d.]+)" xMax="([\d.]+)".*>(\d+)<', poppler("pdftotext", "-bbox", pdf.path, "-")
    )
    cells = [((float(left) + float(right)) / 2, float(y), int(text)) for left, y, right, text in words]
    rows = sorted({y for x, y, _ in cells if x < 17 * MILLIMETRE})
    rows.insert(0, min(y for _, y, _ in cells))
    column = {speed: x for x, y, speed in cells if y == rows[0]}

    def moves(speed):
        under = [(y, count) for x, y, count in cells if abs(x - column[speed]) < 3]
        return {impulse: count for impulse in range(1, 33) for y, count in under if abs(y - rows[impulse]) < 3}

    assert moves(3) == {11: 1, 22: 2, 32: 3}
    assert list(moves(5)) == [7, 13, 20, 26, 32]
    assert all(sorted(moves(speed).values()) == list(range(1, speed + 1)) for speed in range(1, 33))


def test_the_range_chart_in_both_roundings(printed):
    pdf, numbers = printed([], Part.RANGE_CHART), range(1, 36)
    for page, rounded in enumerate((round, math.ceil)):
        assert pdf.figures(page)[1:-1] == [[n, *(rounded(math.hypot(n, m)) for m in numbers), n] for n in numbers]
        assert "S. Bradley" in pdf.pages[page]


@pytest.mark.parametrize(("hexes", "counter"), [(16, 12.8), (25, 20)])
def test_counters_are_cut_to_fit_the_hexes(printed, hexes, counter):
    setup = arena(unit("A", HARROW, "0505"), unit("B", "viper", "0909"), hex_map=Map(millimetres=hexes))
    cuts = sorted(
        x for _, (x, _), (width, _) in printed(Dossier.of_forces(setup), Part.COUNTERS).paths(1) if width < 0.01
    )
    assert [cuts[1] - cuts[0], cuts[2] - cuts[1]] == pytest.approx([counter] * 2, abs=0.05)


def test_forms_are_filled_in_only_for_the_side_that_may_know(printed):
    fight = Fight(arena(unit("A", MERIDIAN, "0505"), unit("B", MERIDIAN, "2525")))
    fight.allocate(
        A={"movement": 13, "shields": 2, "general": "7/2"}, B={"movement": 9, "shields": 2, "general": "11/2"}
    )
    own, other = printed(Dossier.of_battle(fight.battle, "Blue"), Part.FORMS).pages
    assert re.search(r"General reinforcement +3½\n", own) and re.search(r"Energy used +19½\n", own)
    assert "Blue only" in own and "5½" not in other
    assert "3½" not in printed(Dossier.of_battle(fight.battle, "Blue"), Part.FORMS, filled_in=False).text


def test_a_half_made_scenario_prints_what_it_can_and_a_faulty_design_says_why(printed):
    setup = arena(unit("Here", "viper", "0505"), unit("Lost", "raider", "0909"))
    pdf = printed(Dossier.of_forces(replace(setup, designs={"viper": DESIGNS["viper"]})), Part.SHEETS)
    assert ("Starts at 0505 facing A, last speed 10" in pdf.text, "Lost" in pdf.text) == (True, False)
    with pytest.raises(Refusal, match="Viper cannot be printed: there is no weapon “ray”"):
        printed([replace(DESIGNS["viper"], weapons=(Mount("1", "ray", "FA"),))], Part.SHEETS)


def test_a_cancelled_pdf_is_not_written(tmp_path):
    job = PrintJob(Dossier.of_designs([], IMPULSE), (Part.RANGE_CHART,))
    write_pdf(job, tmp_path / "out.pdf", carry_on=lambda done, _: done < 1)
    assert list(tmp_path.iterdir()) == []
