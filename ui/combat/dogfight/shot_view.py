"""One shot's odds, with everything that goes into them."""

from PySide6.QtWidgets import QWidget

from desktop.rules.dogfight import gunnery, modifiers
from desktop.rules.dogfight.orders import Shot
from desktop.rules.dogfight.preview import preview_shot
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import World
from ui.combat.dogfight.odds_plot import OddsPlot
from ui.combat.dogfight.words import percent, shot_difficulty_text, terms_text
from ui.widgets import column, label


class ShotView(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.chance, self.working = label(role="heading"), label(role="muted")
        self.plot = OddsPlot(self)
        self.setLayout(column(self.chance, self.plot, self.working, spacing=3))

    def show_shot(self, book: Rulebook, world: World, shot: Shot) -> None:
        seen = preview_shot(book, world, shot)
        self.setVisible(seen.solution is not None)
        if (solution := seen.solution) is None:
            return
        ship, target = world.ships[shot.unit], world.ships[shot.target]
        gun, gunner = ship.craft.guns[shot.gun], gunnery.gunner_for(book, world, shot)
        dodged = "" if seen.hit_if_dodged is None else f" ({percent(seen.hit_if_dodged)} if it dodges)"
        self.chance.setText(f"{percent(seen.hit)} to hit{dodged}")
        self.plot.show_odds(seen)
        arc = "a die picks the arc" if solution.arcs[1:] else f"{solution.arcs[0]} arc"
        hull = modifiers.hull_terms(book, target, gun, solution.arcs[0])
        lines = (
            f"Roll {solution.code} = {terms_text(modifiers.gunnery_terms(book, ship, gunner, gun, target))}",
            shot_difficulty_text(solution),
            f"Damage {terms_text(modifiers.damage_terms(book, ship, gun, target))} against {terms_text(hull)}; {arc}"
            + "; ion cannon ignore shields" * (gun.weapon.type == "ion"),
        )
        self.working.setText("\n".join(lines))
