"""A character's sheet on screen."""

from desktop.play.papers.boarding import trooper_card
from desktop.rules.boarding.rulebook import Rulebook
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import Injuries
from ui.sheets.card_view import CardView


class TrooperView(CardView):
    """In a battle, give `show_card` what `card_of` makes of a unit."""

    def show_trooper(self, trooper: Trooper, book: Rulebook, injuries: Injuries | None = None, side: int = 0) -> None:
        self.show_card(trooper_card(book, trooper, injuries), side)
