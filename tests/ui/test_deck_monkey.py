"""Seeded random clicks and keys in boarding actions and power battles. `test_monkey` says how to run it for longer."""

from random import Random

import pytest

from desktop.battle.table_orders import RollDecision
from desktop.play.game import Game
from tests.support import stock
from tests.ui.designer import Designer
from tests.ui.player import Key, Modifier
from tests.ui.test_boarding_screen import sit
from tests.ui.test_monkey import SEEDS, STEPS, anywhere, fiddle
from tests.ui.test_power_screen import run_on, skirmish

KEYS = [*"mcnbqtglfskpovxwahedz1234[]", Key.Key_Left, Key.Key_Right, Key.Key_Up, *[Key.Key_Return, Key.Key_Space] * 6]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["boarding", "power"])
def test_no_error_escapes_and_what_is_shown_is_stored(player, rules, seed):
    random, other = Random(seed), ("cadet", "human")[seed // 2 % 2]
    if rules == "power":
        player.sit_down_at(skirmish(2), "human", other, seed=seed)
    elif seed:
        player.sit_down_at(stock(("derelict", "boarding-party")[seed % 2]), "human", other, seed=seed)
    else:
        sit(player, "human", other)
    combat, table, field = player.combat, player.table, player.cockpit.map
    for _ in range(STEPS * 2 // 3):
        if rules == "power":
            run_on(player)
        if not player.dialog:
            player.take_the_screen()
        chance = random.random()
        if player.dialog or chance < 0.15:
            fiddle(player, combat, random)
        elif table.position is not None:
            combat.timeline_action.trigger()
        elif chance < 0.2:
            random.choice([a for a in combat.battle_actions[:5] + combat.master_actions if a.isEnabled()]).trigger()
        elif isinstance(table.decision, RollDecision):
            combat.dice_page.faces.setFocus()
            player.type(" ".join(str(random.randint(1, 2)) for _ in range(table.decision.count)) + "\n")
        elif chance < 0.35:
            player.click(field, random.choice([anywhere(field, random), *field.counters().values()]))
        elif chance < 0.45:
            Designer(player).drag_on(field, random.choice([*field.counters().values()]), anywhere(field, random))
        elif chance < 0.6:
            combat.hints.ask_action.trigger()
            player.settle()
            combat.hints.do_button.click()
        elif rules == "power" and player.cockpit.power_page.isVisible():
            player.cockpit.power_page.rest_button.click()
        else:
            field.setFocus()
            player.press(random.choice(KEYS), modifier=Modifier.ShiftModifier if chance > 0.9 else Modifier.NoModifier)
        player.settle()
    player.cockpit.stop()
    assert Game(player.window.library.battles, table.game.id).battle.state == table.game.battle.state
