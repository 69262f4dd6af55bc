"""The damage that units start with, for each family of design."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop.battle.table_rules import table_rules
from desktop.errors import Refusal
from desktop.rules.boarding.bodies import Anatomy
from desktop.rules.impulse.weapons import weapon_names
from desktop.scenario.scenario import Placement
from ship_sheets.any_design import AnyDesign, family_of
from ship_sheets.condition import Condition
from ship_sheets.craft import Craft
from ship_sheets.design import Design
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import Injuries
from ship_sheets.power_ship import PowerDamage, PowerShip
from ship_sheets.sheet import Sheet
from ui.editor.document import Document
from ui.form_dialog import FormDialog
from ui.sheets.condition_editor import ConditionEditor
from ui.sheets.injuries_editor import InjuriesEditor
from ui.sheets.power_damage_editor import PowerDamageEditor
from ui.sheets.sheet_view import DamageSheet
from ui.widgets import column, holder, label

# What to show, and how to read a placement's changed fields from it.
Form = tuple[QWidget, Callable[[], dict[str, Any]]]
_TALL = 380


def damage_summary(unit: Placement) -> str:
    if unit.condition:
        return "Some" if unit.condition.level == "undamaged" else unit.condition.level.capitalize()
    if unit.power_damage:
        return "Some"
    if unit.injuries and (wounds := len(unit.injuries.wounds)):
        return f"{wounds} wound{'s' * (wounds > 1)}"
    boxes = sum(unit.damage.boxes.values()) + len(unit.damage.weapons) + sum(unit.damage.shields)
    return f"{boxes} boxes" if boxes else "None"


def ask_for_damage(parent: QWidget, document: Document, design: AnyDesign, units: Sequence[Placement]) -> None:
    """All the units are of that design. The form starts from the first one's damage."""
    forms: dict[str, Callable[[Document, Any, Placement], Form]] = {
        "boxed": _boxes,
        "craft": _condition,
        "power": _power_damage,
        "character": _injuries,
    }
    widget, read = forms[family_of(design.kind)](document, design, units[0])
    widget.setMinimumHeight(max(_TALL, widget.minimumSizeHint().height()))

    def keep() -> None:
        document.put("Set damage", [replace(unit, **read()) for unit in units])

    dialog = FormDialog(parent, "Prior damage", "Keep", keep)
    dialog.fields.addRow(widget)
    dialog.open()


def _boxes(document: Document, design: Design, unit: Placement) -> Form:
    view = DamageSheet(weapon_names(document.library.tables("impulse") | dict(document.setup().tables)))
    try:
        view.show_sheet(Sheet(design, unit.damage))
    except ValueError:
        view.show_sheet(Sheet(design))
    return holder(column(label(DamageSheet.HINT, "muted"), view)), lambda: {"damage": view.sheet and view.sheet.damage}


def _condition(document: Document, craft: Craft, unit: Placement) -> Form:
    (editor := ConditionEditor()).load(document.setup().craft_of(unit), unit.condition, document.scenario.rules)
    return editor, lambda: {"condition": None if editor.damage() == Condition() else editor.damage()}


def _power_damage(document: Document, ship: PowerShip, unit: Placement) -> Form:
    (editor := PowerDamageEditor()).load(ship, unit.power_damage, may_destroy=False)
    return editor, lambda: {"power_damage": None if editor.damage() == PowerDamage() else editor.damage()}


def _injuries(document: Document, trooper: Trooper, unit: Placement) -> Form:
    stock, own = document.library.tables("boarding"), document.setup().tables
    usable = document.scenario.rules == "boarding" and own and not table_rules("boarding").problems(own)
    (editor := InjuriesEditor()).load(trooper, Anatomy(own if usable else stock), unit.injuries)

    def read() -> dict[str, Any]:
        if problem := next(editor.damage().problems(trooper), None):
            raise Refusal(f"It could not start the battle: {problem}.")
        return {"injuries": None if editor.damage() == Injuries() else editor.damage()}

    return editor, read
