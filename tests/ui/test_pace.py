import pytest

from desktop.rules.impulse import events, orders
from tests.support import MERIDIAN, arena, unit


def advance_until(player, done):
    while not done():
        assert player.clicks < 40
        player.click(player.flight.advance_button)


def next_turn(player):
    return lambda: player.table.battle.time.turn == 2


@pytest.mark.parametrize(
    ("scenario", "speed", "hex"), [("cruiser-duel", "12", "0818"), ("viper-vs-raiders", "4", "1220")]
)
def test_a_quiet_turn_takes_at_most_five_clicks(player, scenario, speed, hex):
    player.start(scenario)
    player.submit_form(speed)
    player.clicks = 0
    player.click_hex(hex)
    advance_until(player, next_turn(player))
    assert player.clicks <= 5
    moves = [event for event in player.table.battle.events if isinstance(event, events.Moved)]
    assert hex in [move.end.hex.name for move in moves]


def test_a_quiet_hot_seat_turn_with_two_courses_takes_at_most_five_clicks(player):
    player.start("cruiser-duel", hot_seat=True)
    player.submit_form("8")
    player.submit_form("8")
    player.clicks = 0
    player.click_hex("0915")
    player.click(player.cockpit.map, player.cockpit.map.counters()["gold"])
    player.click_hex("3416")
    advance_until(player, next_turn(player))
    assert player.clicks <= 5
    assert [ship.flight.hex.distance(ship.came_from) for ship in player.ships.values() if ship.active] == [1, 1]


def test_a_hot_seat_turn_with_an_exchange_of_fire_takes_at_most_six_handovers(player):
    # Equal speeds, so that every move is a tie.
    player.sit_down_at(arena(unit("a", MERIDIAN, "2024"), unit("b", MERIDIAN, "2008", "D")), "human", "human")
    player.submit_form("6")
    player.submit_form("6")
    advance_until(player, lambda: getattr(player.table.decision, "fire_step", False))
    player.click(player.flight.fire.fire_button)
    for side in ("Blue", "Gold"):
        player.take_the_screen()
        assert player.table.decision == orders.FireDecision(side)
        player.click(player.flight.fire.fire_button)
    advance_until(player, next_turn(player))
    assert player.handovers <= 6
    assert all(ship.sheet.damage.shields[0] for ship in player.ships.values())
