"""A form for a power ship's damage, for a game master's override and for setting a scenario up."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from ship_sheets.power_ship import ENGINE_NAMES, PowerDamage, PowerShip
from ui.sheets.damage_form import DamageForm, with_item


class PowerDamageEditor(DamageForm[PowerDamage]):
    """Offers only what the ship can lose, so that `damage()` is always damage that it can have."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, PowerDamage())

    def load(self, ship: PowerShip, damage: PowerDamage | None = None, may_destroy: bool = True) -> None:
        """Damage that does not fit the ship, whose design may have changed, is cut down until it does."""
        damage, most = damage or PowerDamage(), ship.superstructure - (not may_destroy)
        port, starboard, impulse = map(min, damage.engines, ship.engines)
        self._start_afresh(
            PowerDamage(
                (port, starboard, impulse),
                min(damage.superstructure, most),
                min(damage.casualties, ship.crew),
                tuple(key for key in damage.out if key in ship.systems),
                {key: count for key, count in damage.repairs.items() if key in ship.systems},
            )
        )
        form = self.form
        form.note(lambda: "Lost", "heading")
        for n, name in enumerate(ENGINE_NAMES):
            if ship.engines[n]:
                form.number(name, partial(self._lost_from, n), partial(self._lose_from, n), (0, ship.engines[n]))
        for name, field, limit in (("Superstructure", "superstructure", most), ("Crew", "casualties", ship.crew)):
            form.number(name, partial(self._lost, field), partial(self._lose, field), (0, limit))
        form.note(lambda: "Out of action", "heading")
        for key, name in ship.systems.items():
            form.flag(name, partial(self._is_out, key), partial(self._put_out, key))
        form.refresh()

    def _lost(self, field: str) -> object:
        return getattr(self._damage, field)

    def _lose(self, field: str, lost: int) -> None:
        self._set(replace(self._damage, **{field: lost}))  # type: ignore[arg-type]

    def _lost_from(self, engine: int) -> int:
        return self._damage.engines[engine]

    def _lose_from(self, engine: int, lost: int) -> None:
        port, starboard, impulse = (lost if n == engine else each for n, each in enumerate(self._damage.engines))
        self._set(replace(self._damage, engines=(port, starboard, impulse)))

    def _is_out(self, key: str) -> bool:
        return key in self._damage.out

    def _put_out(self, key: str, out: bool) -> None:
        self._set(replace(self._damage, out=with_item(self._damage.out, key, out)))
