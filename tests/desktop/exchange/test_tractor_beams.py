from dataclasses import replace

import pytest

from desktop.battle.table_orders import FellBack
from desktop.exchange.stat_blocks import read_stat_blocks
from desktop.play.match import play_out
from tests.support import stock

BLOCK = """Craft: Grapnel
Maneuverability: 1D
Space: 4
Hull: 4D
Shields: 1D
Weapons:
Tractor Beam Projector
Fire Arc: Turret
Fire Control: 4D
Space Range: 1-5/15/30
Damage: 9D
Laser Cannon
Fire Control: 2D
Space Range: 1-3/12/25
Damage: 4D
"""


def test_a_tractor_beam_is_an_entry_on_the_sheet_and_no_gun():
    (craft,) = read_stat_blocks(BLOCK).craft
    assert [(weapon.type, str(weapon.damage)) for weapon in craft.weapons] == [("tractor", "9D"), ("laser", "4D")]
    assert [gun.name for gun in craft.guns.values()] == ["Laser Cannon"]


@pytest.mark.parametrize("scenario", ["three-on-one", "broadsides-at-karrow"])
def test_craft_with_tractor_beams_fight_without_firing_them(scenario):
    setup, beam = stock(scenario), read_stat_blocks(BLOCK).craft[0].weapons[0]
    designs = {name: replace(craft, weapons=(beam, *craft.weapons)) for name, craft in setup.designs.items()}
    short = replace(setup, scenario=replace(setup.scenario, turn_limit=4), designs=designs)
    battle = play_out(short, 1, ["captain", "captain"]).journal.battle_after()
    log = " ".join(battle.describe(event).text for event in battle.events)
    assert "fires" in log and "Tractor" not in log
    assert not any(isinstance(event, FellBack) for event in battle.events)
