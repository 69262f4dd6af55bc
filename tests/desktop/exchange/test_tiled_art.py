"""Backgrounds, against what Tiled itself draws."""

import pytest
from PIL import Image, ImageChops, ImageStat

from desktop.exchange.tiled import read_tiled
from tests.desktop.exchange.tiled_fixtures import LAYOUTS, layer, picture_of, rendered, tmx

COLOURS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 0, 255)]
SHEET = """<tileset firstgid="1" name="sheet" tilewidth="40" tileheight="48" margin="3" spacing="2">
<tileoffset x="-4" y="5"/><image source="a sheet.png" trans="ffff00"/></tileset>
<tileset firstgid="3" name="loose" tilewidth="20" tileheight="30">
<tile id="5"><image source="loose.png"/></tile></tileset>"""
FLAGGED = ",".join(str(1 + flags % 2 | flags << 28) for flags in range(16))
ROOMY = {"width": 6, "height": 6, "tilewidth": 64, "tileheight": 56, "hexsidelength": 28}


def quartered(width, height, turn=0):
    """No flip or turn leaves this the same."""
    image = Image.new("RGBA", (2, 2))
    image.putdata(COLOURS[turn:] + COLOURS[:turn])
    return image.resize((width, height), Image.Resampling.NEAREST)


@pytest.fixture
def folder(tmp_path):
    sheet = Image.new("RGBA", (88, 54), "white")
    for index in range(2):
        sheet.paste(quartered(40, 48, index), (3 + 42 * index, 3))
    sheet.save(tmp_path / "a sheet.png")
    quartered(20, 30).save(tmp_path / "loose.png")
    return tmp_path


def in_the_middle(ids, attributes=""):
    """Sixteen tiles with an empty ring round them, since Tiled crops its picture to the map."""
    ids = ids.split(",")
    padded = [ids[4 * y + x - 5] if 0 < x < 5 and 0 < y < 5 else "0" for y in range(6) for x in range(6)]
    return layer(",".join(padded), attributes, size=(6, 6))


def difference(path, folder):
    images = picture_of(read_tiled(path).map.background.image), rendered(path, folder)
    ours, theirs = (image.crop(image.getchannel("A").point(lambda a: 255 * (a > 60)).getbbox()) for image in images)
    assert ours.size == pytest.approx(theirs.size, abs=2)
    ours, theirs = (
        Image.alpha_composite(Image.new("RGBA", theirs.size, "black"), each.resize(theirs.size))
        for each in (ours, theirs)
    )
    return max(ImageStat.Stat(ImageChops.difference(ours, theirs)).mean)


@pytest.mark.parametrize(("axis", "index"), LAYOUTS)
def test_overlapping_tiles_are_drawn_as_tiled_draws_them(folder, axis, index):
    body = in_the_middle(",".join(["1", "2", "8", str(1 | 1 << 31)] * 4))
    path = tmx(folder, body, SHEET, width=6, height=6, staggeraxis=axis, staggerindex=index, renderorder="left-up")
    assert difference(path, folder) < 0.5


def test_every_flip_and_turn(folder):
    assert difference(tmx(folder, in_the_middle(FLAGGED), SHEET, **ROOMY), folder) < 4


def test_groups_image_layers_and_tile_objects(folder):
    body = f"""<imagelayer offsetx="30" offsety="20"><image source="loose.png"/></imagelayer>
    <group offsetx="7" opacity="0.5">{in_the_middle("1," * 15 + "8", 'offsety="9" tintcolor="#ff8080"')}</group>
    <group visible="0">{in_the_middle("2," * 15 + "2")}</group>
    <objectgroup><object id="1" gid="8" x="100" y="150" width="60" height="90" rotation="90"/>
    <object id="2" gid="8" x="90" y="90" width="60" height="90" visible="0"/></objectgroup>"""
    assert difference(tmx(folder, body, SHEET, **ROOMY), folder) < 1.5


@pytest.mark.parametrize(("axis", "index"), LAYOUTS)
def test_tile_centres_fall_on_hex_centres(folder, axis, index):
    dot = Image.new("RGBA", (60, 38))
    dot.paste("red", (28, 17, 32, 21))
    dot.save(folder / "dot.png")
    tileset = '<tileset firstgid="1" tilewidth="60" tileheight="38"><image source="dot.png"/></tileset>'
    body = layer(f'<chunk x="-5" y="-3" width="4" height="4">{"1," * 16}</chunk>')
    settings = {"tilewidth": 60, "tileheight": 38, "staggeraxis": axis, "staggerindex": index, "infinite": 1}
    plan = read_tiled(tmx(folder, body, tileset, **settings), {"tileset #0": "nebula"}).map
    back, image = plan.background, picture_of(plan.background.image)
    assert len(plan.areas[0].cells) == 16
    for x, y in map(plan.grid.centre, plan.areas[0].cells):
        pixel = int((x - back.x) / back.width * image.width), int((y - back.y) / back.height * image.height)
        assert image.getpixel(pixel) == (255, 0, 0, 255)


def test_the_background_is_capped(folder):
    body = layer("1," + "0," * 498 + "1", size=(500, 1))
    assert picture_of(read_tiled(tmx(folder, body, SHEET, width=500, height=1)).map.background.image).width == 4096


def test_a_vast_tile_object_is_not_drawn(folder):
    body = '<objectgroup><object gid="8" x="0" y="50" width="900000" height="900000"/></objectgroup>'
    found = read_tiled(tmx(folder, body, SHEET))
    assert found.map.background is None and "limit" in found.warnings[0]
