from dataclasses import replace
from math import dist

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtWidgets import QApplication

from desktop.battle.table_orders import EnterDice
from desktop.rules.boarding import events, orders
from desktop.scenario.deck_editing import starting_deck
from desktop.scenario.deck_things import Vehicle
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Goal, Placement, Scenario, Side
from tests.support import stock
from tests.ui.designer import Designer
from tests.ui.player import Key, Modifier
from ui.preferences import settings

# The corridor runs along y = 12, from the airlock's door at x = 8 to the bridge's at x = 32.
BLUE = (("ash", 4, 11, "Lead"), ("bo", 4, 13, "Lead"), ("cy", 22, 17, ""))
GOLD = (("rex", 30, 11, ""), ("sam", 30, 13, ""))


def sit(player, *players):
    """Blue has the initiative, and is the mover."""

    def side(name, units, heading):
        placed = (Placement(u, u.title(), "marine", Spot(x, y), heading, squad=squad) for u, x, y, squad in units)
        return Side(name, tuple(placed), (Goal("destroy"),))

    plan = replace(starting_deck("Deck"), vehicles=(Vehicle("cart", Spot(25, 17), 90, length=2),))
    library, sides = player.window.library, (side("Blue", BLUE, 90), side("Gold", GOLD, 270))
    library.documents.save([plan], [Scenario("drill", "Drill", "boarding", plan, sides, 4)])
    player.sit_down_at(library.setup("drill"), *players, seed=1, own_dice=True)
    for faces in ((6, 6), (1, 1)):
        player.table.give(EnterDice(faces), player.table.decision.side)
        player.settle()
    player.combat.own_dice_action.trigger()
    player.settle()
    player.press("m")
    return player.cockpit.bridge


def at(player, x, y):
    return player.cockpit.map.camera.to_screen(QPointF(x, y))


def happened(player, kind):
    return [event for event in player.table.battle.events if isinstance(event, kind)]


def test_a_squad_is_dragged_through_a_door_and_fires_an_aimed_volley(player):
    bridge, deck = sit(player, "human", "human"), player.cockpit.map
    page = player.cockpit.flight_page
    assert bridge.chosen == ["ash", "bo"]
    assert "Mover: Blue    Counter-mover: Gold" in player.cockpit.strip.summary()

    # Cy is boxed, boards the cart, and thinks better of it.
    Designer(player).drag_on(deck, at(player, 21, 16), at(player, 23, 18.5))
    assert bridge.chosen == ["cy"]
    player.click(deck, at(player, 25, 17))
    assert player.ships["cy"].riding == "cart"
    player.click(player.combat.undo_button)
    assert player.ships["cy"].riding is None

    player.press("q")
    player.qtbot.mousePress(deck, Qt.MouseButton.LeftButton, pos=at(player, 4, 11).toPoint())
    player.qtbot.mouseMove(deck, at(player, 12, 12).toPoint())
    assert "open or shut a door 1 s" in page.moves.words.text()
    shown = {unit: bridge.plan.world.units[unit].turn.spent for unit in ("ash", "bo")}
    player.qtbot.mouseRelease(deck, Qt.MouseButton.LeftButton, pos=at(player, 12, 12).toPoint())
    player.settle()
    assert {unit: player.ships[unit].turn.spent for unit in shown} == shown
    assert [player.ships[unit].at for unit in shown] == [(12, 11), (12, 13)]

    player.press(Key.Key_Space)
    assert player.combat.headline.text() == "Gold: covering fire"
    assert "Space: attack" in player.combat.key_line.text()
    player.press("h")
    player.click(deck, at(player, 30, 13))
    player.press("a")
    player.click(page.attacks.list.viewport(), QPointF(9, 8))
    assert list(bridge.attacks) == ["bo"]
    player.press("n")
    odds = page.attacks.odds.text()
    assert "aimed at the" in odds
    assert "penetrates" in odds
    player.press(Key.Key_Space)
    shot = happened(player, events.Attacked)[0]
    assert (shot.attack.unit, shot.attack.target, shot.attack.aim is None) == ("bo", "sam", False)
    assert odds.startswith(f"Hit {shot.chance}%")


def test_keys_board_a_vehicle_kneel_and_charge(player):
    bridge = sit(player, "human", "human")
    player.press("q", "g")
    assert bridge.chosen == ["cy"] and "Arrows: point" in player.combat.key_line.text()
    player.press("x")
    assert player.combat.instruction.property("role") == "problem"
    while not bridge.plan.deed.startswith("Get into"):
        player.press("g")
    player.press(Key.Key_Return)
    assert player.ships["cy"].riding == "cart"

    player.press("q", "g", Key.Key_Return)
    assert player.ships["ash"].at != (4, 11)
    # Enter goes nowhere until a place has been pointed to again.
    given = len(player.table.game.journal.entries)
    player.press(Key.Key_Return)
    assert len(player.table.game.journal.entries) == given
    player.press("k")
    assert [player.ships[unit].stance for unit in ("ash", "bo")] == ["kneeling"] * 2
    player.press("z", "z", modifier=Modifier.ControlModifier)

    # 26 m is within a run, but only for those who keep no time to fire.
    player.table.give(orders.OverrideDoor(min(bridge.book.map.doors, key=lambda door: door.at.x).id, "open"))
    player.settle()
    player.press("t")
    assert bridge.plan.deed == "Close with Rex"
    player.press(Key.Key_Return)
    assert all(dist(player.ships[unit].at, (30, 11)) <= 1.5 for unit in ("ash", "bo"))
    assert player.clicks == 0


def test_no_stray_window_takes_the_keyboard_as_a_battle_opens(player):
    shown = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    QApplication.instance().installEventFilter(watch := Watch())
    player.sit_down_at(stock("boarding-party"), "human", "human")
    QApplication.instance().removeEventFilter(watch)
    assert not shown


def test_the_game_master_moves_wounds_and_locks(player):
    sit(player, "human", "human")
    position, wounds, door = player.cockpit.master_actions
    position.trigger()
    player.dialog.across.setValue(8)
    player.dialog.down.setValue(10)
    player.click(player.dialog.submit_button)
    assert "A wall is at" in player.dialog.problem.text()
    player.dialog.across.setValue(7)
    player.dialog.down.setValue(12)
    player.click(player.dialog.submit_button)
    assert player.ships["ash"].at == (7, 12)
    door.trigger()
    player.dialog.state.setCurrentText("Locked")
    player.click(player.dialog.submit_button)
    assert player.cockpit.flight_page.moves.door.text().startswith("Force door")
    player.click(player.cockpit.flight_page.moves.door)
    assert happened(player, events.DoorMoved)[0].forced
    wounds.trigger()
    player.click(player.dialog.submit_button)
    assert "already has" in player.dialog.problem.text()


def test_a_whole_battle_from_the_keyboard_and_its_replay(player):
    bridge, stage = sit(player, "human", "cadet"), player.cockpit.stage
    settings().setValue("animate", True)
    seen = set()

    def hurry():
        """Paint the middle of each beat, and go on to the next."""
        if stage.beat and stage.clock.currentTime() < stage.clock.duration() / 2:
            stage.clock.blockSignals(True)
            stage.progress = 0.5
            if stage.kind(stage.beat[0]) not in seen:
                seen.add(stage.kind(stage.beat[0]))
                player.cockpit.map.repaint()
            stage.clock.blockSignals(False)
            stage.clock.setCurrentTime(stage.clock.duration())

    stage.advanced.connect(hurry, Qt.ConnectionType.QueuedConnection)
    while not player.table.battle.outcome:
        if isinstance(player.table.decision, orders.MoveDecision):
            player.press("a", modifier=Modifier.ControlModifier)
            player.press(*[Key.Key_Right] * 3, modifier=Modifier.ShiftModifier)
            player.press(Key.Key_Return)
            if not bridge.moving:
                continue
        player.press(Key.Key_Space)
    assert player.ships["ash"].at[0] > 8 and player.clicks == 0
    assert {"move", "attack"} <= seen
    player.table.seek(1)
    assert stage.world().units["ash"].at == (4, 11)
