"""A craft's record sheet on screen."""

from collections.abc import Sequence
from typing import Any

from desktop.play.papers.craft_sheet import CraftCard
from ship_sheets.condition import Condition
from ship_sheets.craft import Craft
from ship_sheets.craft_record import Record
from ui.sheets.card_view import CardView
from ui.sheets.condition_editor import ConditionEditor as ConditionEditor


class CraftView(CardView):
    @property
    def record(self) -> Record | None:
        return self.card.record if isinstance(self.card, CraftCard) else None

    def show_craft(
        self,
        craft: Craft,
        condition: Condition | None = None,
        side: int = 0,
        ionizations: int = 0,
        notes: Sequence[str] = (),
        **particulars: Any,
    ) -> None:
        """The `particulars` are a `Record`'s further fields: `rules`, `speed`, `levels` and `top_speeds`."""
        self.show_record(Record(craft, condition or Condition(), ionizations, tuple(notes), **particulars), side)

    def show_record(self, record: Record | None, side: int = 0) -> None:
        self.show_card(CraftCard(record) if record else None, side)
