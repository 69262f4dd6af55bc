"""Copy and paste, through the system's clipboard so that it works between documents."""

import json

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from desktop.errors import Refusal
from desktop.exchange.codec import from_json, to_json
from desktop.play import sector_editing
from desktop.scenario import deck_editing, editing
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Scenario
from ui.editor.document import Document

_FORMAT = "application/x-hexwake-things"


def copy(document: Document) -> None:
    if document.selection:
        clip, data = sector_editing.clip if document.is_sector else editing.clip, QMimeData()
        doors = (thing.id for thing in deck_editing.with_their_doors(document.scenario.map, document.selected))
        data.setData(_FORMAT, json.dumps(to_json(clip(document.scenario, {*document.selection, *doors}))).encode())
        QApplication.clipboard().setMimeData(data)


def paste(document: Document, at: Spot) -> None:
    copies: list[str] = []

    def change() -> Scenario:
        data = QApplication.clipboard().mimeData()
        if data is None or not data.hasFormat(_FORMAT):
            raise Refusal("Nothing from a map has been copied.")
        clipping = from_json(editing.Clipping, json.loads(bytes(data.data(_FORMAT).data())), "the clipboard")
        if document.is_sector:
            scenario, copies[:] = sector_editing.pasted(document.scenario, clipping, at)
            return scenario
        if not (clipping.map.things or clipping.units):
            raise Refusal("Star systems can be pasted only onto a sector map.")
        scenario, copies[:] = editing.pasted(document.scenario, clipping, at)
        made = editing.things(scenario)
        if refusal := next(filter(None, (document.layers.refusal(made[each]) for each in copies)), None):
            raise Refusal(refusal)
        return scenario

    if document.edit("Paste", change):
        document.select(copies)
