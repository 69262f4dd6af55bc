"""Stat blocks from wikis, adventure books and untidy notes."""

import pytest

from desktop.exchange.stat_blocks import read_stat_blocks
from tests.desktop.exchange.test_stat_blocks import BOOK, SHRIKE, WREN, armed, figures, ships

GUN = "Laser\nFire Control: 2D\nSpace Range: 1-3/12/25\nDamage: 5D\n"
PILOT = "DEXTERITY 3D\nBlaster 4D, dodge 4D\nMECHANICAL 4D\nMove: 10\n"


@pytest.mark.parametrize(
    "text",
    [
        "{{Infobox starship\n| name = [[Wren Mk. 2]]\n| image = Wren.png\n| maneuverability = 2D+1\n| speed =\n"
        f"| space = 8\n| hull = 3D+2\n| shields = 1D\n}}}}\n== Weapons ==\n{GUN}[[Category:Pickets]]",
        "{{Ship|name=Wren Mk. 2|maneuver=2D+1|space=8|hull=3D+2|shields=1D|weapon1=Laser|fire_control=2D"
        "|space_range=1-3/12/25|damage=5D}}",
        "'''Craft:''' [[Wren (class)|Wren]] Mk. 2<br>\nManeuver 2D+1, Space 8, Hull 3D+2, Shields 1D\n;Weapons\n"
        ":Laser\n::''Fire Control:'' 2D\n::''Space Range:'' 1-3/12/25\n::''Damage:'' 5D",
        '{| class="wikitable"\n|+ Wren Mk. 2\n! Maneuver\n| 2D+1\n|-\n! Space || 8\n|-\n! Hull\n| align="left" | 3D+2\n'
        f"|-\n! Shields\n| 1D\n|}}\n{GUN}",
        "Wren Mk. 2. Starfighter, maneuverability 2D+1, space 8,\natmosphere 365; 1,050 kmh, hull 3D+2, shields 1D. "
        "Weapons: 2 laser\ncannons (fire-linked, fire control 2D, 1-3/12/25, damage\n5D).",
        f"Wren Mk. 2\nLight picket. Starfighter, maneuver 2D+1, space 8, hull 3D+2, shields 1D.\n{GUN}",
        f"[Wren Mk. 2]\nManeuver=2D+1\nSpace=8\nHull=3D+2\nShields=1D\n{GUN}",
    ],
    ids=["infobox", "template", "wiki page", "wiki table", "paragraph", "title and paragraph", "settings"],
)
def test_layouts(text):
    assert ships(text) == [WREN]


def test_a_wiki_table_with_a_ship_to_a_row():
    text = """{|\n! Name !! Man. !! Space !! Hull !! Shields !! Weapon !! FC !! Range !! Damage
|-\n| [[Wren Mk. 2]] || 2D+1 || 8 || 3D+2 || 1D || Laser || 2D || 1-3/12/25 || 5D
|-\n| Shrike\n| 1D\n| 6\n| 4D\n| -\n| Torpedo\n| 1D+2\n| 1/3/7\n| 9D\n|}"""
    assert ships(text) == [WREN, SHRIKE]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Maneuverability: 2D+1", "Maneuvering: +2D+1"),
        ("Space: 8", "Speed: 8 (space), 365; 1,050 kmh (atmosphere)"),
        ("Space: 8", "Speed:\n  Space: 8 units"),
        ("Space: 8", "Space: 8\nSublight Speed: 80 MGLT"),
        ("Space Range: 1-3/12/25", "Range: Space 1-3/12/25; Atmosphere 100-300/1.2/2.5km"),
        ("Space Range: 1-3/12/25", "Range: Short 1-3, Medium 12, Long 25"),
        ("Space Range: 1-3/12/25", "Range:\n  Space: 1-3/12/25"),
        ("Fire Arc: Front", "Fire Arc: Nose\nModel: KX-5\nAmmo: Unlimited"),
        ("Damage: 5D", "Damage: 5D\n\nSpace 8 is plenty for a ship so old."),
    ],
)
def test_other_wordings_need_no_warning(old, new):
    reading = read_stat_blocks(BOOK.replace(old, new))
    assert [figures(craft) for craft in reading.craft] == [WREN]
    assert [each.text for each in reading.warnings if "crew skills" not in each.text] == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Hull: 3D+2", "Hull: 3D+2\nHull: 3d + 2", "given twice"),
        ("Crew: 1\nCost", "Crew Skill: Piloting 4D-5D\nCost", "“-5D” after the Piloting"),
        ("Fire Arc: Front", "Fire Arc: Dorsal", "taken for a turret"),
        ("Damage: 5D", "Damage: 5D\n\nVariants:\nThe B model has Hull 4D and Space 7.", "code that is not used"),
        ("Damage: 5D", f"Damage: 5D\n\nPilot: Jo\n{PILOT}", "code that is not used"),
        ("Damage: 5D", f"Damage: 5D\n\nName: Jo\n{PILOT}Starship gunnery 5D", "a character, not a ship"),
        ("Shields: 1D", "Crew Skill:\nPiloting 4D\nGunnery 3D\nShields 1D", "not for a crew skill"),
    ],
)
def test_what_does_not_put_the_ship_in_doubt_is_only_a_warning(old, new, words):
    text = BOOK.replace(old, new)
    assert ships(text) == [WREN]
    assert any(words in warning.text for warning in read_stat_blocks(text).warnings)


def test_a_list_of_crew_skills_may_end_with_shields():
    (craft,) = read_stat_blocks(BOOK.replace("Cost", "Crew Skill:\nPiloting 5D\nShields 3D\nCost")).craft
    assert (str(craft.shields), str(craft.crew[0].shields)) == ("1D", "3D")


def test_a_semicolon_that_starts_a_table_is_no_wiki_term():
    assert [ship[:4] for ship in ships(";Wren;Tern\nSpace;8;6\nHull;2D;3D")] == [
        ("Wren", "0D", 8, "2D"),
        ("Tern", "0D", 6, "3D"),
    ]


def test_ion_damage_makes_an_ion_cannon():
    assert [each.type for each in armed("Stunner\nDamage: 4D (ionization)\nLion Gun\nDamage: 3D")] == ["ion", "laser"]


def test_a_short_line_after_a_list_of_figures_starts_afresh():
    text = "shrike\nmaneuver 1d, space 6, hull 4d, shields none\ntorpedo\nfire control 1d+2, range 1/3/7, damage 9d"
    assert ships(text) == [("shrike", *SHRIKE[1:])]


def test_each_figure_of_a_wrapped_paragraph_is_marked_on_its_own_line():
    text = "Wren Picket. Starfighter, space 8, hull 3D,\nshields 1D. Weapons: laser (FC 2D, 1-3/12/25, damage 5D)"
    first, second = ([use.field for use in line.uses] for line in read_stat_blocks(text).lines)
    assert first == ["Name", "Scale", "Space", "Hull"]
    assert second == ["Shields", "Weapon", "laser: Fire Control", "laser: Range", "laser: Damage"]
