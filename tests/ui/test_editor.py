from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from desktop.database.library import Library
from desktop.exchange.tiled import write_tiled
from desktop.play.importing import import_file
from desktop.rules.impulse import events
from desktop.rules.impulse.course import track
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Goal
from desktop.space.grid import Grid
from tests.support import DESIGNS, SCENARIOS
from tests.ui.designer import LEFT, Designer
from tests.ui.player import Key, Modifier
from tests.ui.test_whole_battle import play_until
from ui.editor.panels.levels import LEVEL, LOCK, SHOW


@pytest.fixture
def designer(player):
    person = Designer(player)
    person.push("New scenario")
    return person


def cells(designer, kind):
    return {cell for area in designer.scenario.map.areas if area.kind == kind for cell in area.cells}


def two_ships(designer):
    designer.drop_ship("viper", "Blue", "0810")
    designer.drop_ship("scarab", "Gold", "1210")


def units(designer):
    return [unit for _, unit in designer.scenario.placements()]


def drop_file(player, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    dragged = Qt.DropAction.CopyAction, data, LEFT, Modifier.NoModifier
    QApplication.sendEvent(player.window, QDragEnterEvent(QPointF(9, 9), *dragged))
    QApplication.sendEvent(player.window, QDropEvent(QPointF(9, 9), *dragged))
    player.settle()


def test_a_scenario_is_built_with_the_mouse_played_to_a_result_and_shared(designer, player, tmp_path):
    editor = designer.editor
    assert not editor.play_button.isEnabled()
    designer.fill_in("Scenario", Name="The <b>Narrows</b> & co", Turn_limit=4)
    designer.use("Shape", "1001", "1130")
    designer.use("Brush")
    designer.pick(editor.paints.terrain, "Nebula")
    designer.use("Brush", "2505", "2510", "2812")
    designer.pick(editor.paints.terrain, "New objective zone")
    designer.use("Shape", "2012", "2418")
    designer.use("Stamp", "3025")
    designer.pick(editor.paints.stamp, "Large mine")
    designer.use("Stamp", "3505")
    designer.use("Label", "2028")
    player.type("Keep out\n")
    designer.drop_ship("meridian-cruiser", "Blue", "0715")
    designer.fill_in("Selection", Name="Escort", Weapons="Armed", Last_speed=16)
    designer.use("Route", "1615")
    designer.drop_ship("early", "Gold", "3815")
    designer.use("Rotate", "3815", "3019")
    designer.fill_in("Goals", Kind="Escort", By_turn=4)
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(QColor("navy"))
    picture.save(str(tmp_path / "sky.png"))
    drop_file(player, tmp_path / "sky.png")

    built = designer.scenario
    zone = next(area for area in built.map.areas if area.kind == "objective")
    assert built.sides[0].goals == (Goal("escort", zone=zone.id, turn=4),)
    assert [(u.name, u.at, u.facing, u.waypoints) for u in units(designer)] == [
        ("Escort", (7, 15, 0), 2, ((16, 15, 0),)),
        ("Early Raider", (38, 15, 0), 4, ()),
    ]
    assert (len(zone.cells), len(built.map.bodies + built.map.mines + built.map.labels)) == (35, 3)
    assert built.map.background is not None

    player.click(editor.play_button)
    play_until(player, lambda: player.table.battle.outcome)
    assert any(isinstance(event, events.WaypointReached) for event in player.table.battle.events)
    designer.push("Back to the editor", player.combat.result_page)
    assert (editor.isVisible(), designer.scenario, designer.document.undo_stack.canUndo()) == (True, built, True)

    player.window.files.export(tmp_path / "shared.json")
    player.settle()
    with Library(tmp_path / "friend.sqlite") as other:
        import_file(other, tmp_path / "shared.json")
        assert other.setup(built.id) == designer.document.setup()


def test_a_stroke_has_no_gaps_and_is_one_step(designer):
    designer.use("Brush", "0505", "0512", "0520")
    assert cells(designer, "asteroids") == {(5, row) for row in range(5, 21)}
    assert designer.document.undo_stack.count() == 1
    designer.use("Eraser", "0310", "0710")
    assert (5, 10) not in cells(designer, "asteroids")
    designer.undo()
    designer.undo()
    assert designer.scenario.map.areas == ()
    designer.keys("y", modifier=Modifier.ControlModifier)
    assert len(cells(designer, "asteroids")) == 16


def test_escape_drops_a_stroke(designer):
    canvas = designer.editor.canvas
    designer.keys("b")
    designer.qtbot.mousePress(canvas, LEFT, pos=designer.pixel("0505").toPoint())
    designer.keys(Key.Key_Escape)
    designer.qtbot.mouseRelease(canvas, LEFT, pos=designer.pixel("0509").toPoint())
    assert (canvas.tool.name, designer.scenario.map.areas) == ("Brush", ())


def test_a_fill_stops_at_a_painted_line(designer):
    designer.use("Shape")
    designer.pick(designer.editor.paints.shape, "Line")
    designer.use("Shape", "1001", "1030")
    designer.pick(designer.editor.paints.terrain, "Nebula")
    designer.use("Fill", "0303")
    assert cells(designer, "nebula") == {(column, row) for column in range(1, 10) for row in range(1, 31)}


def test_box_select_move_and_edit_many_at_once(designer):
    two_ships(designer)
    designer.use("Select", "0505", "1515")
    panel = designer.fill_in("Selection", Level=3, Arrives_on_turn=2)
    assert [(unit.at, unit.arrives) for unit in units(designer)] == [((8, 10, 3), 2), ((12, 10, 3), 2)]
    assert panel.controls["Column"].text() == "(mixed)"
    steps = designer.document.undo_stack.count()
    designer.use("Select", "0810", "0912", "1015")
    assert [unit.at for unit in units(designer)] == [(10, 15, 3), (14, 15, 3)]
    assert designer.document.undo_stack.count() == steps + 1
    designer.use("Select", "1415", modifier=Modifier.ShiftModifier)
    designer.keys(Key.Key_Delete)
    assert [unit.design for unit in units(designer)] == ["scarab"]


def test_copy_and_paste_at_the_pointer_keeps_sides_and_formation(designer):
    two_ships(designer)
    designer.keys("a", "c", modifier=Modifier.ControlModifier)
    designer.editor.canvas.pointer = designer.pixel("2220")
    designer.keys("v", modifier=Modifier.ControlModifier)
    assert [[(u.name, u.at[:2]) for u in side.units] for side in designer.scenario.sides] == [
        [("Viper", (8, 10)), ("Viper 2", (18, 20))],
        [("Scarab", (12, 10)), ("Scarab 2", (22, 20))],
    ]


def test_every_step_can_be_undone_and_each_is_stored_at_once(designer, database):
    stages = [designer.scenario]
    for step in (
        lambda: designer.drop_ship("viper", "Blue", "0810"),
        lambda: designer.fill_in("Selection", Name="Starling"),
        lambda: designer.keys("]"),
        lambda: designer.use("Brush", "2020", "4020"),
        lambda: designer.fill_in("Map", Columns=30),
        lambda: designer.fill_in("Map", Hexes="Pointy top"),
        lambda: designer.push("Add a side", designer.page("Sides")),
        lambda: designer.fill_in("Sides", Budget=50),
        lambda: designer.push("Add a goal", designer.page("Goals")),
    ):
        step()
        assert designer.scenario not in stages
        stages.append(designer.scenario)
        # What another start would find, had this one died here.
        with Library(database) as other:
            assert other.documents.scenario(designer.scenario.id) == designer.scenario
    for stage in reversed(stages[:-1]):
        designer.undo()
        assert designer.scenario == stage


def test_levels_are_ghosted_hidden_locked_and_soloed(designer):
    designer.use("Stamp", "1010")
    designer.tick_level(3, LEVEL)
    designer.use("Stamp", "2010")
    canvas = designer.editor.canvas
    assert [body.at.level for body in designer.scenario.map.bodies] == [0, 3]

    def brightness():
        canvas.pointer = None
        return canvas.grab().toImage().pixelColor(designer.pixel("1010").toPoint()).lightness()

    ghosted = brightness()
    designer.player.click(designer.editor.levels.solo, QPointF(8, 8))
    soloed = brightness()
    designer.player.click(designer.editor.levels.solo, QPointF(8, 8))
    designer.tick_level(0, SHOW)
    assert (brightness(), designer.document.layers.current) == (soloed, 3)
    designer.tick_level(0, SHOW)
    designer.tick_level(0, LEVEL)
    assert brightness() > ghosted > soloed

    designer.tick_level(0, LOCK)
    before = designer.scenario
    for tool in ("Eraser", "Brush", "Stamp"):
        designer.use(tool, "1010")
        assert (designer.scenario, designer.editor.hint.text()) == (before, "Level +0 is locked.")
    designer.use("Select", "0505", "3015")
    assert [thing.at.level for thing in designer.document.selected] == [3]


def test_things_are_dragged_up_in_the_side_elevation(designer):
    two_ships(designer)
    view = designer.editor.elevation
    start = view.area_of(units(designer)[0]).center()
    designer.drag_on(view, start, QPointF(start.x(), view.y_of(2)), QPointF(start.x(), view.y_of(4)))
    assert [unit.at.level for unit in units(designer)] == [4, 0]
    designer.undo()
    assert units(designer)[0].at.level == 0


def test_the_ruler_gives_range_bearing_and_sight(designer):
    designer.use("Stamp", "1010")
    designer.use("Ruler", "1006", "1014")
    assert designer.editor.canvas.tool.reading() == "Range 8, bearing 180°, blocked by the moon"
    assert designer.editor.sight.isVisible()
    assert designer.editor.sight.verdict.text() == "Range 8, sight blocked by the moon"


def test_a_problem_jumps_to_its_cause(designer):
    two_ships(designer)
    designer.use("Stamp", "1210")
    designer.fill_in("Goals", Side="Gold", Kind="Hold")
    problems = designer.editor.problems

    def click_problem(words):
        item = next(problems.item(n) for n in range(problems.count()) if words in problems.item(n).text())
        designer.player.click(problems.viewport(), problems.visualItemRect(item).center().toPointF())

    click_problem("Scarab: it starts inside the moon")
    assert [thing.name for thing in designer.document.selected] == ["Scarab"]
    assert designer.pixel("1210") == designer.editor.canvas.camera.frame.center()
    click_problem("it needs a zone")
    assert (designer.editor.goals.isVisible(), designer.editor.goals.side.name) == (True, "Gold")


def test_the_overview_moves_the_view(designer):
    overview = designer.editor.overview
    designer.drag_on(overview, overview.camera.cell_pixel((30, 8)))
    assert designer.editor.canvas.camera.cell_at(designer.editor.canvas.camera.frame.center()) == (30, 8)


def test_a_free_map_has_continuous_positions_and_an_optional_snap(player):
    designer = Designer(player)
    designer.push("New free map")
    designer.use("Stamp", (31.3, 22.6))
    placed = designer.scenario.map.bodies[0].at
    assert placed[:2] == pytest.approx((31.3, 22.6), abs=0.15)
    designer.fill_in("Selection", Across="12,25")
    panel = designer.fill_in("Map", Unit="inch", Grid_spacing=10)
    player.click(panel.controls["Snap to the grid"], QPointF(8, 8))
    designer.use("Stamp", (48, 33))
    designer.use("Shape", (60.5, 10.5), (69.5, 14.5))
    plan = player.window.library.documents.map(designer.scenario.map.id)
    assert ([body.at for body in plan.bodies], plan.unit) == ([Spot(12.25, placed.y), Spot(50, 30)], "inch")
    assert len(plan.areas[0].cells) == 50


def test_a_scenario_is_offered_only_the_maps_that_its_rules_can_play(player):
    player.window.library.documents.save([Map("free", "Free", grid=Grid("square")), Map("hexes", "Hexes", 20, 20)])
    designer = Designer(player)
    designer.push("New scenario")
    choice = designer.fill_in("Map", Map="Hexes").controls["Map"]
    assert (choice.findText("Free"), designer.scenario.map.id) == (-1, "hexes")


def test_a_stock_scenario_opens_as_a_copy(player):
    designer = Designer(player)
    player.click(player.window.home.scenario_cards[0].edit_button)
    designer.use("Eraser", "2115")
    designer.push("Done")
    assert player.window.library.documents.scenario("viper-vs-raiders") == SCENARIOS["viper-vs-raiders"]
    player.click(player.window.home.scenario_cards[0].edit_button)
    assert (designer.editor.title, designer.scenario.map.bodies) == ("Viper against Raiders (copy)", ())


def test_a_budget_is_spent_and_deployed_before_the_battle(designer, player):
    designer.push("Generate a starting map…", designer.page("Map"))
    player.type("3\n")
    designer.fill_in("Sides", Budget=30)
    designer.fill_in("Sides", Side="Gold", Budget=25)
    player.click(designer.editor.play_button)
    dialog = player.dialog
    dialog.list.setCurrentRow(designer.scenario.sides[0].may_buy.index("asp"))
    for cell in ((3, 10), (20, 2), (4, 12), (2, 20)):
        player.click(dialog.map, dialog.map.camera.cell_pixel(cell))
    assert (dialog.left.text(), dialog.problem.text()) == (
        f"{30 - 2 * DESIGNS['asp'].points} of 30 points left",
        f"These units cost {3 * DESIGNS['asp'].points}, and Blue has 30.",
    )
    player.click(dialog.submit_button)
    blue, gold = player.table.battle.setup.scenario.sides
    assert [(unit.design, unit.at[:2]) for unit in blue.units] == [("asp", (3, 10)), ("asp", (4, 12))]
    assert gold.units and all(unit.at.x > 36 for unit in gold.units)
    assert designer.scenario.sides[0].units == ()


def test_a_battle_on_pointy_hexes_uses_the_maps_own_numbering(designer, player):
    designer.fill_in("Map", Hexes="Pointy top", Stagger="Even", Numbering="Letter and row")
    two_ships(designer)
    player.click(designer.editor.play_button)
    player.submit_form("4")
    assert "Viper enters at H10" in player.combat.log.toPlainText()
    battle_map = player.cockpit.map
    player.click(battle_map, battle_map.camera.cell_pixel((11, 13)))
    viper = player.cockpit.bridge.commanded
    assert designer.scenario.map.grid.name(track(viper.flight, viper.secrets.course)[-1].place) == "K13"


def test_edits_that_cannot_be_stored_are_not_dropped_without_asking(designer, player):
    with player.window.library.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA query_only=1")
    designer.use("Stamp", "1010")
    assert designer.editor.unsaved.isVisible()
    designer.push("Done")
    designer.push("Cancel", player.dialog)
    player.window.library.engine.dispose()
    designer.push("Try again")
    assert not designer.editor.unsaved.isVisible()
    assert player.window.library.documents.scenario(designer.scenario.id) == designer.scenario


def test_a_dropped_tiled_map_opens_in_the_editor(designer, player, tmp_path):
    designer.use("Brush", "0505", "0509")
    plan = replace(designer.scenario.map, name="From Tiled")
    write_tiled(tmp_path / "belt.tmx", plan)
    drop_file(player, tmp_path / "belt.tmx")
    assert (designer.editor.title, designer.scenario.map.areas) == ("From Tiled", plan.areas)


@pytest.mark.parametrize("name", ["map.png", "map.svg", "map.pdf", "map.tmx"])
def test_the_editor_exports_each_kind_of_file(designer, player, tmp_path, name):
    two_ships(designer)
    player.window.files.export(tmp_path / name)
    player.settle()
    assert designer.editor.hint.text() == f"Exported to {tmp_path / name}."
    assert (tmp_path / name).read_bytes()[:4] == {"png": b"\x89PNG", "pdf": b"%PDF"}.get(name[-3:], b"<?xm")


@pytest.mark.parametrize("shape", ["flat", "pointy"])
@pytest.mark.parametrize("stagger", ["odd", "even"])
def test_terrain_is_drawn_on_the_cells_that_have_it_at_every_zoom(designer, shape, stagger):
    designer.fill_in("Map", Hexes=f"{shape.capitalize()} top", Stagger=stagger.capitalize())
    designer.use("Brush")
    designer.pick(designer.editor.paints.terrain, "Nebula")
    designer.use("Brush", "1812", "2417", "1918")
    canvas = designer.editor.canvas
    designer.use("Select")
    near = [(column, row) for column in range(15, 28) for row in range(10, 21)]
    for scale in (4.9, 11, 30):
        canvas.zoom(scale / canvas.camera.scale)
        canvas.pointer = None
        image = canvas.grab().toImage()
        colours = {cell: image.pixelColor(canvas.camera.cell_pixel(cell).toPoint()) for cell in near}
        purple = {cell for cell, colour in colours.items() if colour.red() - colour.green() > 14}
        assert purple == cells(designer, "nebula")


def test_the_editor_fits_a_small_laptop(designer, player):
    assert player.window.minimumSizeHint().width() <= 1366
    assert player.window.minimumSizeHint().height() <= 680
    assert designer.editor.play_button.isVisible()


def test_an_option_is_switched_off_and_on(designer, player):
    boxes = designer.page("Scenario").controls
    for name in ("Altitude", "Fire under turbos"):
        player.click(boxes[name], QPointF(8, 8))
    assert designer.scenario.options == ("fire under turbos",)


def test_cut_and_paste_keeps_a_unit_in_its_goals(designer):
    two_ships(designer)
    designer.drop_ship("asp", "Gold", "1410")
    listing = designer.fill_in("Goals", Kind="Destroy").controls["Which units"]
    for row in (0, 1):
        listing.item(row).setCheckState(Qt.CheckState.Checked)
    goals = designer.scenario.sides[0].goals
    designer.keys("x", "v", modifier=Modifier.ControlModifier)
    assert (designer.scenario.sides[0].goals, len(goals[0].units), designer.document.problems()) == (goals, 2, [])


def test_number_fields_step_from_a_mixed_value_take_typing_and_leave_undo_to_the_document(designer, player):
    two_ships(designer)
    designer.keys("a", modifier=Modifier.ControlModifier)
    designer.page("Selection").controls["Column"].setFocus()
    player.press(Key.Key_Up)
    assert [unit.at.x for unit in units(designer)] == [9, 9]
    player.press("z", modifier=Modifier.ControlModifier)
    assert [unit.at.x for unit in units(designer)] == [8, 12]
    player.click(designer.page("Sides").controls["Budget"].lineEdit())
    designer.editor.sides.controls["Budget"].setFocus()
    player.type("60\n")
    assert designer.scenario.sides[0].budget == 60


def test_play_counts_a_number_that_is_still_being_typed(designer, player):
    two_ships(designer)
    limit = designer.page("Scenario").controls["Turn limit"]
    limit.setFocus()
    limit.selectAll()
    player.type("3")
    player.press(Key.Key_F5)
    assert player.table.battle.setup.scenario.turn_limit == 3


def test_shrinking_the_map_loses_no_terrain(designer):
    designer.use("Brush", "1105", "1109")
    designer.fill_in("Map", Columns=5)
    assert "Asteroids: some of it lies beyond the edge." in [problem.text for problem in designer.document.problems()]
    designer.fill_in("Map", Columns=42)
    assert len(cells(designer, "asteroids")) == 5


def test_a_lock_anywhere_in_a_span_holds_the_terrain_and_says_so(designer):
    designer.use("Brush", "1010")
    designer.tick_level(1, LOCK)
    designer.use("Eraser", "1010")
    assert (cells(designer, "asteroids"), designer.editor.hint.text()) == ({(10, 10)}, "Level +1 is locked.")


def test_a_waypoint_is_dragged_or_clicked_away(designer):
    designer.drop_ship("viper", "Blue", "0810")
    for hex in ("1510", "2010"):
        designer.use("Route", hex)
    designer.use("Route", "1510", "1515")
    designer.use("Route", "2010")
    assert units(designer)[0].waypoints == ((15, 15, 0),)


def test_a_label_turns_to_any_angle_on_a_free_map(player):
    designer = Designer(player)
    designer.push("New free map")
    designer.use("Label", (40, 40))
    player.type("The long shoals\n")
    designer.use("Rotate", (40, 40), (55, 35), (70, 30))
    assert designer.scenario.map.labels[0].heading == pytest.approx(71.6, abs=1)
    canvas = designer.editor.canvas
    along = designer.pixel((40, 40)) + QPointF(0.32, 0.95) * 40
    assert (canvas.thing_at(along).text, canvas.thing_at(designer.pixel((40, 40)) + QPointF(40, 0))) == (
        "The long shoals",
        None,
    )
