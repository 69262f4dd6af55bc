import csv
from dataclasses import replace

import pytest

from desktop.battle.battle import Battle
from desktop.battle.rule_set import RULE_SETS
from desktop.lab import keeping
from desktop.lab.findings import Findings
from desktop.lab.shares import Share
from desktop.lab.trials import Failure, Result, Trial
from desktop.rules.common.debrief import Debrief, debrief_of
from desktop.rules.common.fates import Status
from desktop.rules.impulse.world import Status as ShipStatus
from desktop.scenario.editing import with_side
from desktop.scenario.rule_facts import facts_of
from tests.support import MERIDIAN, SCENARIOS, Fight, arena, lost, setup_of, unit

DUEL = SCENARIOS["fighter-duel"]


def found(*winners, scenario=DUEL):
    findings = Findings(scenario)
    for number, winner in enumerate(winners, 1):
        findings.add(Result(Trial(number, 10 * number, ()), winner, 3))
    return findings


# The roots of (p - rate)² = 1.96² p (1 - p) / n, which define Wilson's interval.
@pytest.mark.parametrize(("part", "whole", "interval"), [(15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))])
def test_intervals(part, whole, interval):
    assert Share(part, whole).interval == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize(
    ("blue", "gold", "draws", "verdict"),
    [
        (52, 48, 0, "An even fight"),
        (5, 5, 90, "An even fight"),
        (6, 4, 0, "Probably even"),
        (3, 7, 0, "Gold is probably favoured"),
        (60, 0, 40, "Blue is favoured"),
    ],
)
def test_the_verdict_counts_a_draw_as_half_and_hedges_on_few_battles(blue, gold, draws, verdict):
    assert found(*["Blue"] * blue, *["Gold"] * gold, *[None] * draws).verdict == verdict


def test_wins_converge_in_the_order_of_the_battles():
    assert list(found("Blue", None, "Gold", "Blue").convergence("Blue")) == [(1, 1), (1, 2), (1, 3), (2, 4)]
    curve = list(found(*["Blue"] * 1001).convergence("Gold"))
    assert (len(curve) <= 202, curve[0], curve[-1]) == (True, (0, 1), (0, 1001))


def test_units_losses_and_their_csv(tmp_path):
    name, findings = '=Épée, "一"', Findings(with_side(DUEL, 0, name="=Blue"))
    fates = (Status.DESTROYED, 1, (3.1, 4.4)), (Status.DESTROYED, 1, (2.9, 4.6)), (Status.DISENGAGED, 0.4, (9, 9))
    for number, fate in zip((1, 2, 4, 5), (*fates, (Status.ACTIVE, 0, (1, 1))), strict=True):
        ship = Debrief("a", name, "=Blue", *fate)
        findings.add(Result(Trial(number, 7, ()), None if number > 1 else "=Blue", number, number == 5, 1, (ship,)))
    findings.add(Failure(Trial(3, 8, ()), "it died"))
    assert findings.places_lost == {(3, 4.5): 2}
    assert findings.summary == "4 battles · 3.0 turns on average · 25% reached the turn limit · 4 fallback orders"

    def written(rows):
        keeping.write_csv(tmp_path / "lab.csv", rows(findings))
        return list(csv.reader((tmp_path / "lab.csv").read_text("utf-8-sig").splitlines()))

    assert written(keeping.unit_rows)[1:] == [["'=Blue", f"'{name}", "4", "2", "1", "0.5", "0.6"]]
    titles, first, _, failed, drawn, _ = written(keeping.battle_rows)
    assert titles[7:9] == ["'=Blue lost", "Gold lost"]
    assert first == ["1", "7", "win", "'=Blue", "1", "0", "1", "1", "0", ""]
    assert (failed[:3], failed[-1], len(failed), drawn[2:4]) == (["3", "8", "failed"], "it died", 10, ["draw", ""])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_rule_set_tells_of_its_units_where_the_scenario_put_them(rules):
    scenario = next(each for each in SCENARIOS.values() if each.rules == rules)
    setup, has_map = setup_of(scenario), facts_of(rules).map_kind
    told = debrief_of(setup, Battle.start(setup, 1).state.world)
    assert {each.id: (each.name, each.side, each.damage, each.at) for each in told} == {
        each.id: (each.name, side.name, 0, scenario.map.point(each.at) if has_map else None)
        for side, each in scenario.placements()
    }


def test_a_ship_is_damaged_by_its_boxes_and_not_its_shields_and_a_wreck_is_wholly_lost():
    ships = [unit("a", MERIDIAN, "0505", damage=lost(shields=(5, 0, 0, 0, 0, 0))), unit("b", MERIDIAN, "0707")]
    fight = Fight(arena(ships, unit("c", MERIDIAN, "2020")))
    sheet = fight["b"].sheet
    fight.change("b", sheet=replace(sheet, damage=lost([mount.id for mount in sheet.weapons[:2]])))
    fight.change("c", status=ShipStatus.DESTROYED)
    shielded, hit, wreck = debrief_of(fight.battle.setup, fight.world)
    assert (shielded.damage, wreck.damage, wreck.status) == (0, 1, Status.DESTROYED)
    assert 0 < hit.damage <= 2 / sheet.original_interior
