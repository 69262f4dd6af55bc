"""What `import` is told, and what it reports."""

import sys
from collections.abc import Iterable
from typing import Any

from desktop.database.battles import BattleSummary
from desktop.database.campaign_index import campaign_name, campaign_summaries
from desktop.database.design_search import Summary
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.documents import either
from desktop.exchange.tiled import TERRAIN_CHOICES
from desktop.play.exporting import battle_id
from desktop.play.importing import Imported
from desktop.scenario.maps import Map
from ship_sheets.any_design import AnyDesign
from ship_sheets.craft import Craft
from ship_sheets.dice_code import NO_DICE
from ui.cli.output import plain

Report = dict[str, list[Any]]


def terrain_choices(pairs: Iterable[str]) -> dict[str, str]:
    choices: dict[str, str] = {}
    for pair in pairs:
        name, _, kind = (part.strip() for part in pair.rpartition("="))
        if not name or kind.lower() not in TERRAIN_CHOICES:
            raise Refusal(f"--terrain {pair}: give NAME=KIND, where KIND is {either(list(TERRAIN_CHOICES))}.")
        if choices.setdefault(name, kind.lower()) != kind.lower():
            raise Refusal(f"--terrain {pair}: “{name}” is already given as {choices[name]}.")
    return choices


def design_row(design: AnyDesign | Summary) -> dict[str, object]:
    return {"id": design.id, "name": design.name, "points": design.points, "kind": design.kind}


def _dice_codes(craft: AnyDesign) -> dict[str, object]:
    if not isinstance(craft, Craft):
        return {}
    weapons = [
        {"name": each.name, "count": each.count}
        | {"fire_control": str(each.fire_control), "range": each.range and list(each.range), "damage": str(each.damage)}
        for each in craft.weapons
    ]
    codes = {"maneuver": craft.maneuver, "speed": craft.speed or NO_DICE, "hull": craft.hull, "shields": craft.shields}
    return {
        "scale": craft.scale,
        "space": craft.space,
        **{key: str(code) for key, code in codes.items()},
        "weapons": weapons,
    }


def map_row(plan: Map) -> dict[str, object]:
    return {"id": plan.id, "name": plan.name, "kind": plan.kind, "columns": plan.columns, "rows": plan.rows}


def battle_row(battle: BattleSummary) -> dict[str, object]:
    state = {"time": str(battle.time), "result": battle.result}
    return {"id": battle_id(battle.id), "name": battle.name, "sides": list(battle.players), **state}


def import_report(library: Library, imported: Imported) -> Report:
    names = {each.id: each.name for each in library.battles.summaries()} if imported.battles else {}
    started = campaign_summaries(library.engine) if imported.campaigns else []
    tiled = {} if imported.cells is None else {"cells": imported.cells, "unmapped": dict(imported.unmapped)}
    return {
        "ships": [design_row(design) | _dice_codes(design) for design in imported.ships],
        "maps": [map_row(plan) | _layout(plan) | tiled for plan in imported.maps],
        "scenarios": [{"id": each.id, "name": each.name, "rules": each.rules} for each in imported.scenarios],
        "battles": [{"id": each, "name": names[each]} for each in imported.battles],
        "campaigns": [
            *({"id": each.id, "name": each.name} for each in imported.plans),
            *({"id": campaign_name(each.id), "name": each.name} for each in started if each.id in imported.campaigns),
        ],
        "tables": [{"id": each.id, "name": each.name, "rules": each.rules} for each in imported.tables],
        "warnings": list(imported.warnings),
    }


def print_report(report: Report) -> None:
    for kind, rows in report.items():
        for row in rows:
            if kind == "warnings":
                print(plain(f"hexwake: warning: {row}"), file=sys.stderr)
                continue
            noun = kind if kind == "tables" else kind.removesuffix("s")
            print(plain(f"{noun.capitalize()} {row['id']}: {row['name']}"))
            if names := row.get("unmapped"):
                print(plain(f"  Not terrain: {', '.join(names)}. To make one so, add --terrain NAME=KIND."))


def _layout(plan: Map) -> dict[str, object]:
    hexes = plan.kind == "hex"
    return {"orientation": plan.grid.shape if hexes else None, "stagger": plan.grid.stagger if hexes else None}
