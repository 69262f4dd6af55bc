from desktop.rules.impulse import orders
from desktop.space.hexes import Hex
from tests.support import Fight, arena, unit


def test_forming_up_in_mid_turn_does_not_bend_a_preplotted_path():
    blue = [unit("a", "viper", "1020", "B"), unit("b", "viper", "2020")]
    fight = Fight(arena(blue, unit("x", "viper", "4001"), ("preplotted movement",)))
    fight.allocate(a={"movement": 2}, b={"movement": 2})
    fight.battle.apply(orders.FormUp(("b",), "a"), "Blue")
    fight.until(lambda decision: isinstance(decision, orders.EnergyDecision))
    assert (fight["b"].flight.hex, fight["b"].station.leader) == (Hex.named("2016"), "a")
