"""Small Tiled maps written out as text, and Tiled's own programs."""

import base64
import io
import os
import shutil
import subprocess

import pytest
from PIL import Image

LAYOUTS = [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")]
# Ids 1 to 4: asteroids, a nebula, an unknown class and no class.
TILESET = """<tileset firstgid="1" name="space" tilewidth="32" tileheight="32">
<tile id="0" type="Asteroid_Fields"/>
<tile id="1"><properties><property name="Terrain" value="NEBULAE"/></properties></tile>
<tile id="2" class="lava"/><tile id="3"/></tileset>"""


def tmx(folder, body, tileset=TILESET, **changes):
    settings = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 32}
    settings |= {"hexsidelength": 16, "staggeraxis": "x", "staggerindex": "odd", **changes}
    attributes = " ".join(f'{key}="{value}"' for key, value in settings.items())
    path = folder / "Deep Space.tmx"
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>\n{tileset}\n{body}\n</map>\n', "utf-8")
    return path


def layer(ids="1,0,2,3,4,1", attributes="", inside="", data='encoding="csv"', size=(3, 2)):
    opening = f'<layer name="ground" width="{size[0]}" height="{size[1]}" {attributes}>'
    return f"{opening}{inside}<data {data}>{ids}</data></layer>"


def properties(**values):
    return f"<properties>{''.join(f'<property name={k!r} value={str(v)!r}/>' for k, v in values.items())}</properties>"


def in_base64(content):
    return base64.b64encode(content).decode()


def picture_of(text):
    return Image.open(io.BytesIO(base64.b64decode(text)))


def areas(plan):
    return [(area.kind, set(area.cells), area.low, area.high) for area in plan.areas]


def run(program, *arguments):
    if not shutil.which(program) and os.environ.get("CI") != "true":
        pytest.skip(f"{program} is not installed: it comes in Debian's tiled package")
    # Tiled keeps settings, which must not be the developer's own.
    home = str(arguments[-1].parent)
    settings = {"QT_QPA_PLATFORM": "offscreen", "HOME": home, "XDG_CONFIG_HOME": home, "PATH": os.environ["PATH"]}
    done = subprocess.run([program, *arguments], env=settings | {"LANG": "C.UTF-8"}, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr


def rendered(path, folder):
    run("tmxrasterizer", path, folder / "rendered.png")
    return Image.open(folder / "rendered.png").convert("RGBA")
