import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop.errors import Refusal
from desktop.exchange.codec import from_json, to_json
from desktop.exchange.stat_blocks import NoShips, Use, read_stat_block_file, read_stat_blocks
from ship_sheets.craft import Craft

CASES = Path(__file__).parents[4] / "shared/cases/stat_blocks"
BOOK = """\
Craft: Wren Mk. 2
Type: Deep space 3-seat picket
Scale: Starfighter
Length: 11 meters
Skill: Starfighter piloting: Wren
Crew: 1
Cost: 85,000 (new)
Maneuverability: 2D+1
Space: 8
Atmosphere: 365; 1,050 kmh
Hull: 3D+2
Shields: 1D
Sensors:
  Passive: 25/0D
  Range: 10/20/40
Weapons:
Two Laser Cannons (fire-linked)
  Fire Arc: Front
  Crew: 1
  Skill: Starship gunnery
  Fire Control: 2D
  Space Range: 1-3/12/25
  Atmosphere Range: 100-300/1.2/2.5 km
  Damage: 5D
"""
WREN = ("Wren Mk. 2", "2D+1", 8, "3D+2", "1D", [("2D", (1, 3, 12, 25), "5D")])
SHRIKE = ("Shrike", "1D", 6, "4D", "0D", [("1D+2", (1, 1, 3, 7), "9D")])
PAIRS = [
    ("Craft", "Wren Mk. 2"),
    ("Maneuverability", "2D+1"),
    ("Space", "8"),
    ("Hull", "3D+2"),
    ("Shields", "1D"),
    ("Weapon", "Laser Cannon"),
    ("Skill", "Starship gunnery"),
    ("Fire Control", "2D"),
    ("Space Range", "1-3/12/25"),
    ("Damage", "5D"),
]
GRID = [
    ["Name", "Man.", "Space", "Hull/Shields", "Weapon", "FC", "Range", "Dmg", "Era"],
    ["Wren Mk. 2", "2D+1", "8", "3D+2/1D", "Laser", "2D", "1-3/12/25", "5D", "Old"],
    ["Shrike", "1D", "6", "4D/none", "Torpedo", "1D+2", "1/3/7", "9D", "New"],
]


def figures(craft):
    weapons = [(str(each.fire_control), each.range, str(each.damage)) for each in craft.weapons]
    return craft.name, str(craft.maneuver), craft.space, str(craft.hull), str(craft.shields), weapons


def ships(text):
    reading = read_stat_blocks(text)
    assert reading.problems == ()
    return [figures(craft) for craft in reading.craft]


def armed(weapons):
    reading = read_stat_blocks(f"Wren\nSpace: 8\nHull: 3D\nWeapons:\n{weapons}")
    assert reading.problems == ()
    return reading.craft[0].weapons


@pytest.mark.parametrize(
    "form",
    [
        *(
            "{}: {}\n",
            "{} = {}\r",
            "{} - {}\n",
            "{} — {}\n",
            "{}\t{}\n",
            "\t{}:\t\t{}\n",
            "{}:\xa0{}\n\n",
            "{}    {}\n",
        ),
        *("{} ........ {}\n", "{}. . . . {}\n", "{}……{}\n", "{}:\n{}\n", "{}\n\n{}\n\n", "| {} | {} |\n", "{} : {} \n"),
        *("- **{}:** {}\n", "* __{}__: *{}*\n", "• {}: {}\n", "> 1. {}: `{}`\n", "### {}\n{}\n", "**{}** {}\n"),
        *(
            "{}: {}, ",
            "{}: {}; ",
            "{}: {} | ",
            "{}: {}   ",
            "{}: {} ",
            "{}: {} • ",
            "{}: {}. ",
            "{},{}\n",
            "\x1b[1;32m{}\x1b[0m: {}\n",
        ),
        *("[b]{}:[/b] [color=#f00]{}[/color]\n", "[*]{}: {}", "<b>{}:</b>&nbsp;{}<br>", "<dt>{}</dt><dd>{}</dd>"),
        *("<tr>\n <th>{}</th>\n <td class='x'>{}</td>\n</tr>\n", "<li><strong>{}</strong>: {}</li><!-- Hull: 9D -->\n"),
    ],
)
def test_one_ship_in_many_layouts(form):
    assert ships("".join(form.format(*pair) for pair in PAIRS)) == [WREN]


@pytest.mark.parametrize(
    "text",
    [
        BOOK,
        BOOK.replace("2D+1", "2 d + 1").replace("1-3/12/25", "1 – 3 / 12 / 25").replace("3D+2", "3d6+2"),
        BOOK.replace("Maneuverability", "MANOEUVRABILITY").replace("Space Range", "space"),
        "Forum > Ships\n\nHere is my latest.\n\nWren Mk. 2\n" + BOOK.partition("\n")[2] + "\nThanks for reading",
        "# Our ships\n## Wren Mk. 2\n*A picket*\n\nManeuver 2D+1 Space 8 Hull 3D+2 Shields 1D\n"
        "Laser FC 2D Range 1-3/12/25 Dmg 5D",
        "Wren Mk. 2: Maneuver 2D+1, Space 8, 3D+2 hull, 1D shields. Weapons: laser (FC 2D, 1-3/12/25, 5D damage)",
        "Wren Mk. 2\nManeuver/Space: 2D+1/8\nHull / Shields: 3D+2 / 1D\nFC/Range/Damage: 2D/1-3/12/25/5D",
        "Wren Mk. 2\nManeuver  Space  Hull  Shields\n2D+1      8      3D+2  1D\n\n"
        "| Name | FC | Range | Damage |\n|---|:-:|---|---|\n| Laser | 2D | 1-3/12/25 | 5D |",
        "## Wren Mk. 2\n| Stat | Value |\n|-|-|\n" + "".join(f"| {a} | {b} |\n" for a, b in PAIRS[1:]),
        BOOK.replace("Two Laser", "Name: Two Laser"),
    ],
)
def test_spellings_titles_and_grouped_fields(text):
    assert ships(text) == [WREN]


@pytest.mark.parametrize("turned", [False, True], ids=["rows", "columns"])
@pytest.mark.parametrize(
    ("start", "between", "end"),
    [
        ("| ", " | ", " |"),
        ("", "\t", ""),
        ("", "   ", ""),
        ('"', '","', '"'),
        ("<tr><td>", "</td>\n<td>", "</td></tr>"),
    ],
)
def test_tables(turned, start, between, end):
    grid = zip(*GRID, strict=True) if turned else GRID
    assert ships("Fleet list\n" + "\n".join(start + between.join(row) + end for row in grid)) == [WREN, SHRIKE]


@pytest.mark.parametrize("head", ["Craft: Shrike", "\nShrike", "Shrike", "-----\n**Shrike**\nType: Bomber"])
def test_several_ships(head):
    second = "\nScale: Capital\nManeuver: 1D\nSpace: 6\nHull: 4D\nTorpedoes: FC 1D+2; Range 1/3/7; Damage 9D\n"
    text = BOOK + "Capsule: A fine ship, hull 9D in legend.\n" + head + second + BOOK
    assert ships(text) == [WREN, SHRIKE, WREN]
    found = [(craft.id, craft.scale, craft.weapons[0].scale) for craft in read_stat_blocks(text, {"shrike"}).craft]
    assert found == [("wren-mk-2", "starfighter", None), ("shrike-2", "capital", None), ("wren-mk-2-2", *found[0][1:])]


def test_a_first_edition_block():
    text = """Craft: Tern\nHyperdrive Multiplier: [x1]\nSublight Speed: [4D]\nManeuverability: zero\nHull: [4D+1]
        Weapons:\nFour Laser Cannons\nFire Control: [3D]\nCombined Damage: [6D]
        Two Proton Torpedo Launchers (fire separately)\nFire Control: 2D\nDamage: 9D\nShields:\nRating: [1D]"""
    (craft,) = read_stat_blocks(text).craft
    assert figures(craft) == ("Tern", "0D", None, "4D+1", "1D", [("3D", None, "6D"), ("2D", None, "9D")])
    assert str(craft.speed) == "4D"
    assert [(each.count, each.linked, each.type) for each in craft.weapons] == [
        (4, True, "laser"),
        (2, False, "torpedo"),
    ]
    # 8⅔ for hull, 2 for shields, 4 for speed, 7½ for the lasers and 5 times the root of 2 for the torpedoes.
    assert craft.points == 29
    assert ships(text.replace("\nRating: [1D]", " None"))[0][4] == "0D"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Twenty-four Turbolasers\nDamage: 5D", ("Turbolasers", 24, False, ("front",), (), "laser")),
        ("Ion Cannon x2 (fire linked, turret) Dmg 3D", ("Ion Cannon", 2, True, ("turret",), (), "ion")),
        ("Guns\nArc: 2 front, 1 turret\nDamage: 4D", ("Guns", 3, False, ("front", "turret"), (2, 1), "laser")),
        ("6 Guns\nArc: 2 port,\n4 aft\nDamage: 4D", ("Guns", 6, False, ("left", "back"), (2, 4), "laser")),
        ("Concussion Missiles (2)\nArc: Front/Rear\nDamage: 8D", ("Concussion Missiles", 2, False, ("front", "back"))),
        ("2x Stinger\n(fire-linked)\nDamage: 2D", ("Stinger", 2, True, ("front",), (), "laser")),
        ("20 mm Fusion Gun: damage 2D, turret", ("20 mm Fusion Gun", 1, False, ("turret",), (), "laser")),
    ],
)
def test_weapons(text, expected):
    (each,) = armed(text)
    assert (each.name, each.count, each.linked, each.arcs, each.spread, each.type)[: len(expected)] == expected


def test_several_weapons_on_a_line_and_one_with_its_own_scale():
    laser, missile = armed("2 lasers (FC 2D, damage 5D), 1 missile rack (6 missiles; scale: capital; damage 8D)")
    assert (laser.count, str(laser.damage), laser.scale, laser.rounds) == (2, "5D", None, None)
    assert (missile.type, str(missile.damage), missile.scale, missile.rounds) == ("missile", "8D", "capital", 6)
    assert armed("None") == ()


def test_crew_skills_are_not_the_ships_codes():
    crew = (
        "Crew: 2, gunners: 1\nCrew Skill: Astrogation 3D, starfighter piloting 5D+1, starship\ngunnery 4D+2, shields 3D"
    )
    reading = read_stat_blocks(BOOK.replace("Crew: 1", crew, 1) + "Turbos: no, Braking flaps")
    (craft,) = reading.craft
    assert figures(craft) == WREN
    skills = [(each.seat, str(each.piloting), str(each.gunnery), str(each.shields)) for each in craft.crew]
    assert skills == [("pilot", "5D+1", "4D+2", "3D"), ("gunner", "5D+1", "4D+2", "3D")]
    assert (craft.turbos, craft.braking_flaps, reading.warnings) == (False, True, ())


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        *(("3D+2", bad, 11, "Hull") for bad in ("4", "3D+", "3D-1", "3D or 4D", "3D/4D", "3D8", "3D+l", "99D", "3D?")),
        *(("3D+2", bad, 11, "Hull") for bad in ("lots", "~~3D~~ 4D", "3D, 4D", "3D+1D", "2.5D", "3D\t4D", "-3D")),
        *(("Space: 8", f"Space: {bad}", 9, "Space") for bad in ("8.5", "8-10", "4D", "4 D", "800", "fast")),
        *(("1-3/12/25", bad, 22, "Range") for bad in ("1-3/12", "1-30/12/25", "1-3/12/25/50", "1-3/6-12/25")),
        ("Shields: 1D", "Shields: 1D\nHull: 4D", 13, "twice, here and on line 11"),
        ("Damage: 5D", "Damage: 5D\nDamage: 6D", 25, "twice for Laser Cannons"),
        ("Hull: 3D+2\nShields: 1D", "Hull/Shields: 3D+2", 11, "needs 2 values"),
        ("Shields: 1D", "Shields two dice", 12, "no figure"),
        ("Hull: 3D+2", "", 1, "no Hull"),
        ("Damage: 5D", "", 17, "no Damage"),
        ("Arc: Front", "Arc: 2 front, 1 back", 17, "2 and 3 guns"),
        ("Arc: Front", "Arc: upwards", 18, "arcs"),
        ("Scale: Starfighter", "Scale: Walker", 3, "scales"),
    ],
)
def test_a_problem_has_its_line_and_stops_only_its_ship(old, new, line, words):
    reading = read_stat_blocks(BOOK.replace(old, new) + BOOK)
    (problem,) = reading.problems
    assert (problem.line, problem.ship) == (line, 0)
    assert words in problem.text
    assert [ship.craft and figures(ship.craft) for ship in reading.ships] == [None, WREN]
    with pytest.raises(Refusal, match=f"line {line}: Wren"):
        reading.refuse_problems()


def test_a_short_row_is_a_problem():
    reading = read_stat_blocks("Name  Space  Hull  Shields\nWren  8  3D  1D\nShrike  6  4D")
    assert [craft.name for craft in reading.craft] == ["Wren"]
    assert [problem.line for problem in reading.problems] == [3]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("3D+2", "3D+2 (5D from the front)", 11, "is not used"),
        ("Shields", "Sheilds", 12, "read as “shields”"),
        ("Shields: 1D", "", 1, "no shields"),
        ("Shields: 1D", "Shields: 1D\nArmour: 2D", 13, "dice code that is not used"),
        ("Space: 8", "Speed: 8", 9, "taken for Space"),
        ("Space Range: 1-3/12/25", "", 17, "no Space Range"),
        ("Two Laser Cannons", "Tractor Beam", 17, "cannot fire it"),
        ("Two Laser Cannons", "Gravity Well", 17, "left out"),
        ("Damage: 5D", "Damage: 5D\nIon Cannon 3D", 25, "taken for the Damage"),
        ("Craft: Wren Mk. 2", "", 8, "Unnamed craft"),
    ],
)
def test_what_is_assumed_is_a_warning(old, new, line, words):
    reading = read_stat_blocks(BOOK.replace(old, new))
    assert len(reading.craft) == 1
    assert [warning.line for warning in reading.warnings if words in warning.text] == [line]


def test_every_line_is_marked():
    lines = read_stat_blocks(BOOK).lines
    assert [line.text for line in lines] == BOOK.splitlines()
    assert [line.number for line in lines if not line.uses] == [4, 5, 7, 10, 13, 14, 15, 19, 20, 23]
    assert lines[20].uses == (Use(0, "Laser Cannons: Fire Control", "2D"),)
    (line,) = read_stat_blocks("Hull: 4D; Cost: 9,000; Space: 3").lines
    assert ([use.field for use in line.uses], line.ignored) == (["Hull", "Space"], ("Cost: 9,000",))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_however_saved(tmp_path, encoding):
    name = "Épée “<b>&” – 1/2"
    (path := tmp_path / "ship.txt").write_bytes(BOOK.replace(WREN[0], name).replace("\n", "\r\n").encode(encoding))
    assert [figures(craft) for craft in read_stat_block_file(path).craft] == [(name, *WREN[1:])]


@pytest.mark.parametrize(
    "text", ["", "Dear all,\nThe hull is 4D thick.", "Name: Jo\nSpeed: fast", "\0\1\2", "a,b\n1,2"]
)
def test_text_with_no_ship_is_refused(text):
    with pytest.raises(NoShips):
        read_stat_blocks(text)


@pytest.mark.parametrize("text", ["x" * 300_001, "x\n" * 20_001, "Craft: A\nHull: 1D\n" * 301], ids=len)
def test_limits(text):
    with pytest.raises(Refusal, match="over the limit"):
        read_stat_blocks(text)


PIECES = [*(cell for row in (*PAIRS, *GRID) for cell in row), *BOOK.splitlines(), *'\n\n\n\t|:,;/()*#-"0', "  ", ": "]
PIECES += ["<tr>", "<td>", "</b>", "<!--", "Crew Skill:", "Turbos", "Arc: 9999 front", "Ammo: 0", "\u017fix", "9" * 12]


@settings(max_examples=300)
@given(st.sampled_from(["", BOOK]), st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40))
def test_any_text_gives_a_reading_or_a_refusal(start, pieces):
    try:
        reading = read_stat_blocks(start + "".join(pieces))
    except Refusal as refusal:
        assert "no ship" in str(refusal)
        return
    faulty = {problem.ship for problem in reading.problems}
    assert faulty == {n for n, ship in enumerate(reading.ships) if ship.craft is None}
    assert all(1 <= message.line <= len(reading.lines) for message in (*reading.warnings, *reading.problems))
    assert all(from_json(Craft, to_json(craft)) == craft for craft in reading.craft)


@pytest.mark.skipif(not CASES.is_dir(), reason="the shared sample stat blocks are not beside this checkout")
def test_the_shared_samples():
    for name, expected in json.loads((CASES / "expected.json").read_text(encoding="utf-8")).items():
        wanted = [
            (*list(ship.values())[:5], [(w["fire_control"], tuple(w["range"]), w["damage"]) for w in ship["weapons"]])
            for ship in expected
        ]
        assert [figures(craft) for craft in read_stat_block_file(CASES / name).craft] == wanted
