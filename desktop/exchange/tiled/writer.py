"""Writing a map for Tiled, with its pictures beside it."""

import base64
import json
import os
from itertools import count
from pathlib import Path

from desktop.errors import Refusal
from desktop.exchange.documents import file_name, naming, write_atomically
from desktop.exchange.images import check_picture, opened, read_regular_file
from desktop.exchange.tiled import limits
from desktop.exchange.tiled.export import PictureFile, export_geometry, exported
from desktop.exchange.tiled.swatches import swatch_sheet
from desktop.exchange.tiled.xml_writer import as_xml
from desktop.scenario.maps import Map


def write_tiled(path: Path, plan: Map) -> None:
    """The map is written last, so that it never names a picture that is not there."""
    new: dict[Path, bytes] = {}
    with naming(path):
        if (ending := path.suffix.lower()) not in (".tmx", ".tmj", ".json"):
            raise Refusal("a Tiled map's name ends in .tmx or .tmj")
        if plan.kind == "free":
            raise Refusal(f"“{plan.name}” is a free map, and only hex maps can be exported for Tiled")
        swatches = _beside(path, "terrain", swatch_sheet(export_geometry(plan.grid)), new)
        picture = None
        if plan.background:
            check_picture(plan.background.image)
            picture = _beside(path, "background", base64.b64decode(plan.background.image), new)
        _check_readable(plan)
        document = exported(plan, swatches, picture)
        text = as_xml(document) if ending == ".tmx" else json.dumps(document, ensure_ascii=False, indent=1) + "\n"
    written = []
    try:
        for target, content in (*new.items(), (path, text.encode(errors="replace"))):
            write_atomically(target, content)
            written.append(target)
    except Refusal as refusal:
        for each in written:
            each.unlink(missing_ok=True)
        raise Refusal(str(refusal).replace(str(target), str(path), 1)) from None


def _check_readable(plan: Map) -> None:
    """Refuse to write what could not be imported again."""
    levels = {thing.at.level for things in (plan.bodies, plan.mines, plan.labels) for thing in things}
    for amount, most, what in (
        (len(plan.areas) + len(levels) + 1, limits.MOST_LAYERS, "layers"),
        (4 * plan.columns * plan.rows * len(plan.areas), limits.MOST_UNPACKED_BYTES, "bytes of unpacked layers"),
        (sum(len(area.cells) for area in plan.areas), limits.MOST_TILES, "placed tiles"),
        (len(plan.things) + bool(plan.background), limits.MOST_THINGS, "bodies, mines, labels and areas"),
    ):
        limits.Allowance(most, what).spend(amount)


def _beside(path: Path, role: str, content: bytes, new: dict[Path, bytes]) -> PictureFile:
    """A name next to the map that is free, or that already holds this very picture."""
    with opened(content) as image:
        ending, size = ".png" if image.format == "PNG" else ".jpg", image.size
    names = (file_name(path.stem, f"-{role}{f'-{n}' * (n > 1)}{ending}") for n in count(1))
    target = next(each for each in map(path.with_name, names) if not os.path.lexists(each) or _holds(each, content))
    if not os.path.lexists(target):
        new[target] = content
    return PictureFile(target.name, *size)


def _holds(path: Path, content: bytes) -> bool:
    try:
        return read_regular_file(path, len(content)) == content
    except Refusal:
        return False
