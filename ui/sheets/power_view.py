"""The sheet of a ship of the power rules on screen."""

from collections.abc import Mapping
from typing import Any

from desktop.play.papers.power_sheet import Chart, PowerCard
from ship_sheets.power_ship import PowerDamage, PowerShip
from ui.sheets.card_view import CardView


class PowerView(CardView):
    def show_ship(
        self,
        ship: PowerShip,
        charts: Mapping[str, Chart],
        damage: PowerDamage | None = None,
        side: int = 0,
        **in_battle: Any,
    ) -> None:
        """`in_battle` is a `PowerCard`'s further fields: `allocated`, `standing`, `armed`, `fired` and `notes`."""
        self.show_card(PowerCard(ship, charts, damage or PowerDamage(), **in_battle), side)
