from dataclasses import replace
from xml.etree import ElementTree

from PySide6.QtGui import QImage

from desktop.battle.battle import setup_problems
from desktop.captains.buying import buy_for
from desktop.play.drafts import new_map
from desktop.scenario.deck import Deck
from desktop.scenario.deck_editing import starting_deck
from desktop.scenario.maps import Spot
from tests.ui.designer import Designer
from tests.ui.player import Key, Modifier
from ui.render.pictures import export_picture


def empty_deck(player):
    draft = new_map(player.window.library, "deck")
    player.window.show_editor(replace(draft, map=replace(draft.map, walls=(), doors=(), cover=(), labels=(), areas=())))
    player.settle()
    return Designer(player)


def ends(designer):
    return [wall.ends for wall in designer.scenario.map.walls]


def test_a_deck_is_built_rearranged_and_stored_with_the_mouse(player):
    designer = empty_deck(player)
    editor, stack = designer.editor, designer.document.undo_stack
    offered = {name for name, each in editor.toolbox.tool_actions.items() if each.isVisible()}
    assert {"Wall", "Room", "Door", "Cover", "Vehicle"} <= offered
    assert not {"Fill", "Brush"} & offered
    assert editor.docks["Levels"].isHidden()

    designer.use("Room", (4.2, 3.9), (14.1, 10.2))
    assert ends(designer) == [((4, 4), (14, 4)), ((14, 4), (14, 10)), ((14, 10), (4, 10)), ((4, 10), (4, 4))]
    designer.use("Room", (14, 4), (20, 10))
    assert len(ends(designer)) == 7
    designer.use("Wall")
    for corner in ((24, 4), (30, 4), (30, 9), (30, 9)):
        designer.drag_on(editor.canvas, designer.pixel(corner))
    assert (ends(designer)[7:], stack.count()) == ([((24, 4), (30, 4)), ((30, 4), (30, 9))], 3)
    designer.undo()
    assert len(ends(designer)) == 7

    designer.use("Door", (9, 15))
    assert "goes in a wall" in editor.hint.text()
    designer.use("Door", (14.3, 7.1))
    [door] = designer.scenario.map.doors
    assert (door.at, door.heading) == (Spot(14, 7), 90)
    designer.use("Cover", (16, 6), (17, 8))
    designer.use("Vehicle", (30, 18), (36, 18))
    assert designer.scenario.map.vehicles[0].heading == 90
    designer.use("Ruler", (6, 7), (18, 7))
    assert editor.canvas.tool.reading() == "Range 12 m, bearing 90°, blocked by a door"
    designer.use("Select", (14, 7))
    designer.fill_in("Selection", Starts="Open")
    designer.use("Ruler", (6, 7), (18, 7))
    assert editor.canvas.tool.reading().endswith("in sight, behind low cover")

    # A wall takes its door along, whether it is moved, turned, copied or deleted.
    designer.use("Select", (14, 5), (12, 5))
    assert designer.scenario.map.doors[0].at == Spot(12, 7)
    designer.keys("]")
    assert (ends(designer)[1], designer.scenario.map.doors[0].heading) == (((15, 7), (9, 7)), 180)
    designer.use("Select", (15, 7), (18, 7))
    assert ends(designer)[1] == ((18, 7), (9, 7))
    designer.keys("c", modifier=Modifier.ControlModifier)
    designer.keys(Key.Key_Delete)
    assert not designer.scenario.map.doors
    editor.canvas.pointer = designer.pixel((18, 20))
    designer.keys("v", modifier=Modifier.ControlModifier)
    assert (ends(designer)[-1], designer.scenario.map.doors[0].at) == (((18, 20), (9, 20)), Spot(12, 20))
    designer.use("Eraser", (16.5, 19.5))
    assert len(ends(designer)) == 6
    assert "is not in a wall" in designer.document.problems()[0].text
    assert player.window.library.documents.map(designer.scenario.map.id) == designer.scenario.map


def test_a_picture_shows_floor_walls_and_the_state_of_a_door(qapp, tmp_path):
    plan = starting_deck("Deck")
    assert Deck.of(plan).route((4, 12), (38, 12))

    def shades(state):
        doors = tuple(replace(door, state=state) for door in plan.doors)
        export_picture(replace(plan, doors=doors), tmp_path / "deck.png", width=44 * 20 + 48, theme_name="light")
        image = QImage(str(tmp_path / "deck.png"))
        places = {"floor": (16.5, 12.5), "wall": (17.5, 10), "outside": (1.5, 1.5), "door": (14.3, 10.06)}
        return {
            name: image.pixelColor(round(24 + 20 * x), round(24 + 20 * y)).lightness()
            for name, (x, y) in places.items()
        }

    shut, opened = shades("shut"), shades("open")
    assert shut["wall"] < shut["door"] < shut["outside"] < shut["floor"]
    assert opened["door"] > shut["door"] + 60
    export_picture(plan, tmp_path / "deck.svg")
    assert "Engines" in "".join(ElementTree.parse(tmp_path / "deck.svg").getroot().itertext())


def test_a_new_boarding_scenario_is_a_deck_on_which_characters_are_placed_and_bought(player):
    designer = Designer(player)
    player.click(player.window.home.filters["boarding"])
    designer.push("New scenario")
    assert (designer.scenario.map.is_deck, designer.scenario.map.unit) == (True, "m")
    assert "which the boarding rules cannot play" in designer.editor.ships.note.text()
    designer.drop_ship("crewman", "Gold", (20, 4))
    assert any("starts inside a wall" in problem.text for problem in designer.document.problems())
    designer.use("Select", (20, 4), (36, 12))
    designer.editor.ships.search.clear()
    designer.fill_in("Sides", Budget=100)
    assert not designer.document.problems()
    bought = buy_for(designer.document.setup(), ["Blue"], 1)
    assert bought.scenario.sides[0].units
    assert not setup_problems(bought)
    designer.fill_in("Scenario", Rules="Dogfight")
    assert not designer.scenario.map.is_deck
    assert not designer.editor.toolbox.tool_actions["Wall"].isVisible()
    assert not designer.editor.docks["Levels"].isHidden()
