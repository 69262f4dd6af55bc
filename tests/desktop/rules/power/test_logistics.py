"""The power rules in a campaign."""

from dataclasses import replace

from desktop.battle.logistics import Crew, ShipResult, logistics
from desktop.rules.power.logistics import damage_of, wear_of
from ship_sheets.power_ship import PowerDamage
from tests.desktop.rules.power.squadron import LINER, Action, ship
from tests.support import DESIGNS, TABLES

RULES = logistics("power", TABLES["power"])


def test_every_track_survives_the_trip_into_a_battle_and_out():
    wear = {track.key: 1 for track in RULES.tracks(LINER)}
    assert len(wear) == 1 + 6 + 3 + 1 + 3 + 1
    assert wear_of(damage_of(LINER, wear)) == wear


def test_damage_and_kills_are_read_from_a_battle():
    before = {"a": {"port warp": 3, "weapon:3": 1}, "b": {"superstructure": 15}}
    a, b = (
        RULES.place(ship(*where), LINER, before[where[0]], Crew(1, "Ode"))
        for where in (("a", "1010"), ("b", "1006", "D"))
    )
    assert a.power_damage == PowerDamage((3, 0, 0), out=("weapon:3",))
    action = Action(a, b).allocate(a={"w2": 2}).fire("a", "b", 2, dice=(1, 4))
    assert RULES.read(action.battle, before) == {
        "a": ShipResult("survived", before["a"], 1),
        "b": ShipResult("destroyed", {"crew": 10, "superstructure": 20}),
    }


def test_what_a_campaign_makes_of_a_design():
    moored = replace(LINER, engines=(0, 0, 3))
    assert list(map(RULES.role, (LINER, replace(LINER, weapons=()), moored))) == ["warship", "merchant", "base"]
    assert (RULES.price(LINER), RULES.speed(LINER, {}), RULES.speed(LINER, {"port warp": 16})) == (40, 5, 3)
    assert RULES.skill_effect(LINER, 2) == "+2 on sensor locks and repairs, +1 to hit"
    assert any(RULES.problems(DESIGNS["viper"]))
