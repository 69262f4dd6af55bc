"""A form for a craft's damage, for a game master's override and for setting a scenario up."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from ship_sheets.condition import HYPERDRIVE_STATES, MOST_LOST_MOVES, Condition
from ship_sheets.craft import Craft, Gun
from ship_sheets.craft_record import Record
from ship_sheets.dice_code import NO_DICE, DiceCode
from ui.sheets.damage_form import DamageForm, with_item

_GUN_STATES = [("Working", ""), ("Disabled", "disabled"), ("Destroyed", "destroyed")]


class ConditionEditor(DamageForm[Condition]):
    """Offers only what the craft can lose, so that `condition()` is always one that it can have."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, Condition())

    def load(self, craft: Craft, condition: Condition | None = None, rules: str = "") -> None:
        """With `rules`, only the damage of that rule set is offered."""
        self._start_afresh(condition or Condition())
        record = Record(craft, self._damage, rules=rules)
        self._add_hull(record)
        for gun in craft.guns.values():
            self._add_gun(gun, record.second_edition)
        for place, character in enumerate(craft.characters):
            if character.character_points and record.second_edition:
                self._add_count(f"{character.name}: points spent", "spent", place, character.character_points)
        self.form.refresh()

    def condition(self) -> Condition:
        return self._damage

    def _add_hull(self, record: Record) -> None:
        craft, form = record.craft, self.form
        levels = [(level.capitalize(), level) for level in ("undamaged", *record.damage_track())]
        form.choice("Hull", *self._tied("level"), levels)
        if record.second_edition:
            form.number("Lost moves", *self._tied("lost_moves"), (0, MOST_LOST_MOVES))
        fire_control = max((each.fire_control for each in craft.weapons), key=_steps, default=NO_DICE)
        codes = {
            "speed": (craft.speed if record.first_edition else None) or NO_DICE,
            "maneuver": craft.maneuver,
            "shields": craft.shields,
            "fire_control": fire_control,
        }
        for name, code in codes.items():
            if most := max(_steps(code), getattr(self._damage, f"{name}_lost")):
                form.number(f"{name.replace('_', ' ').capitalize()} dice lost", *self._tied(f"{name}_lost"), (0, most))
        form.choice("Hyperdrive", *self._tied("hyperdrive"), [(s.capitalize(), s) for s in HYPERDRIVE_STATES])
        systems = ["drives", "shields", *["weapons"] * record.second_edition]
        systems += ["navigation", "thrusters"] * record.first_edition
        for system in dict.fromkeys((*systems, *self._damage.systems_out)):
            form.flag(f"{system.capitalize()} out", partial(self._is_out, system), partial(self._put_out, system))

    def _add_gun(self, gun: Gun, can_be_disabled: bool) -> None:
        def state() -> str:
            return next((name for name in ("destroyed", "disabled") if gun.id in getattr(self._damage, name)), "")

        def put(chosen: str) -> None:
            lists = {name: getattr(self._damage, name) for name in ("disabled", "destroyed")}
            self._change(**{name: with_item(ids, gun.id, name == chosen) for name, ids in lists.items()})

        states = [each for each in _GUN_STATES if can_be_disabled or each[1] != "disabled" or state() == "disabled"]
        self.form.choice(f"{gun.id}  {gun.name}", state, put, states)
        if gun.weapon.rounds:
            self._add_count(f"{gun.id}  Rounds fired", "fired", gun.id, gun.weapon.rounds)

    def _add_count(self, name: str, field: str, key: str | int, most: int) -> None:
        def counts() -> Mapping[str | int, int]:
            return getattr(self._damage, field)  # type: ignore[no-any-return]

        def put(count: int) -> None:
            self._change(**{field: {each: n for each, n in {**counts(), key: count}.items() if n}})

        self.form.number(name, lambda: counts().get(key, 0), put, (0, most))

    def _is_out(self, system: str) -> bool:
        return system in self._damage.systems_out

    def _put_out(self, system: str, out: bool) -> None:
        self._change(systems_out=with_item(self._damage.systems_out, system, out))

    def _tied(self, field: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return lambda: getattr(self._damage, field), lambda value: self._change(**{field: value})

    def _change(self, **changes: Any) -> None:
        self._set(replace(self._damage, **changes))


def _steps(code: DiceCode) -> int:
    """How many dice it can lose before nothing is left."""
    return code.dice + bool(code.pips)
