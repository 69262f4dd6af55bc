"""Drawing a sector map in the editor, with the mouse."""

import pytest
from PySide6.QtGui import QImage

from desktop.exchange.documents import read_document
from desktop.exchange.library_files import map_from_json
from tests.ui.designer import Designer
from tests.ui.player import Key, Modifier

WEST, EAST, NORTH = (10, 22), (50, 22), (30, 10)


@pytest.fixture
def designer(player):
    person = Designer(player)
    person.push("New sector map")
    return person


def lanes(designer):
    names = {system.id: system.name for system in designer.scenario.map.systems}
    return {frozenset(map(names.get, lane)) for lane in designer.scenario.map.lanes}


def problems(designer):
    return [problem.text for problem in designer.editor.problems.problems]


def draw_three(designer):
    designer.use("System", NORTH)
    designer.fill_in("Selection", Name="Vega <b>&", Income=25, Terrain="Nebula")
    designer.use("Lane", WEST, (20, 15), NORTH)
    designer.use("Lane", NORTH)
    designer.drag_on(designer.editor.canvas, designer.pixel(EAST))


def test_a_sector_is_drawn_checked_stored_and_shown_at_home(designer, player):
    editor = designer.editor
    assert list(editor.toolbox.tools) == ["Select", "System", "Lane", "Label"]
    assert not {"Levels", "Side elevation", "Ships"} & set(editor.docks)
    assert problems(designer) == ["No lanes lead from Westhold to Easthold."]
    player.click(
        editor.problems.viewport(), editor.problems.visualItemRect(editor.problems.item(0)).center().toPointF()
    )
    assert [system.name for system in designer.document.selected_systems] == ["Easthold"]
    editor.canvas.fit()

    draw_three(designer)
    assert lanes(designer) == {frozenset(("Westhold", "Vega <b>&")), frozenset(("Vega <b>&", "Easthold"))}
    assert problems(designer) == []
    vega = designer.scenario.map.systems[-1]
    assert (vega.income, vega.terrain) == (25, "nebula") and vega.at[:2] == pytest.approx(NORTH, abs=0.2)

    designer.use("Lane", (20, 16))
    assert lanes(designer) == {frozenset(("Vega <b>&", "Easthold"))}
    designer.undo()
    steps = designer.document.undo_stack.index()
    designer.use("Select", NORTH, (31, 14), (33, 20), (30, 30))
    assert designer.scenario.map.systems[-1].at[:2] == pytest.approx((30, 30), abs=0.3)
    assert designer.document.undo_stack.index() == steps + 1

    drawn = designer.scenario.map
    designer.push("Done")
    (card,) = player.window.home.sector_cards
    player.click(card)
    assert designer.scenario.map == drawn and designer.document.is_sector


def test_copies_keep_their_lanes_and_deleting_takes_them(designer):
    draw_three(designer)
    designer.use("Select", (5, 5), (35, 25))
    designer.keys("c", modifier=Modifier.ControlModifier)
    designer.editor.canvas.pointer = designer.pixel((35, 28))
    designer.keys("v", modifier=Modifier.ControlModifier)
    assert frozenset(("Westhold 2", "Vega <b>& 2")) in lanes(designer) and len(lanes(designer)) == 3
    assert [system.home for system in designer.scenario.map.systems] == [1, 2, None, None, None]
    designer.keys(Key.Key_Delete)
    assert len(lanes(designer)) == 2 and len(designer.scenario.map.systems) == 3

    designer.keys("a", modifier=Modifier.ControlModifier)
    designer.keys(Key.Key_Delete)
    assert len(designer.scenario.map.systems) == 3 and "at least one system" in designer.editor.hint.text()

    designer.push("New hex map")
    designer.keys("v", modifier=Modifier.ControlModifier)
    assert not designer.scenario.map.systems and "only onto a sector" in designer.editor.hint.text()


def test_a_generated_sector_exports_as_data_and_as_pictures(designer, player, tmp_path):
    designer.push("Generate a sector…")
    player.dialog.recipe.factions.setValue(4)
    player.click(player.dialog.submit_button)
    sector = designer.scenario.map
    # Four systems each, and one in the middle.
    assert len(sector.systems) == 17 and problems(designer) == []
    for ending in ("json", "png", "svg", "pdf"):
        player.window.files.export(tmp_path / f"sector.{ending}")
        player.settle()
    assert map_from_json(read_document(tmp_path / "sector.json", "map")[1]) == sector
    drawing = (tmp_path / "sector.svg").read_text(encoding="utf-8")
    assert all(system.name in drawing for system in sector.systems)
    picture = QImage(str(tmp_path / "sector.png"))
    assert picture.pixel(picture.rect().center()) != picture.pixel(1, 1)
    assert (tmp_path / "sector.pdf").read_bytes().startswith(b"%PDF")
