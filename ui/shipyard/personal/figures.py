"""The figures of characters, and their chances by range."""

from collections.abc import Sequence
from dataclasses import asdict

from PySide6.QtWidgets import QComboBox, QWidget

from desktop.play.craft_review import best_of
from desktop.play.trooper_review import FARTHEST, chances
from desktop.rules.boarding.rulebook import Rulebook
from desktop.rules.boarding.world import STANCES
from ship_sheets.personal.gear import CLASSES, Armour
from ship_sheets.personal.points import estimate_points
from ship_sheets.personal.trooper import Trooper
from ui.editor.fields import offer
from ui.shipyard.chance_plots import ChancePlots
from ui.widgets import named

_TITLES = ("Chance to hit by metres", "Chance to wound by metres")
_ABOUT = (
    f"By metres, out to {FARTHEST}, against an untrained humanoid who stands still in the open, in armour of one class "
    "all over. To hit is for one roll, and to wound for all of a weapon's shots. A melee weapon shows at 1 metre. "
    "In a comparison each character uses its best weapon for the range."
)
_USUAL_CLASS = "E"


class TrooperCurves(ChancePlots):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _TITLES, _ABOUT)
        self._troopers: Sequence[tuple[Rulebook, Trooper]] = ()
        self._compared = False
        self.stance, self.target = named(QComboBox(self), "Stance"), named(QComboBox(self), "Target's armour")
        offer(self.stance, [(stance.capitalize(), stance) for stance in STANCES], STANCES[0])
        offer(self.target, [(f"Against class {each}", each) for each in CLASSES], _USUAL_CLASS)
        self.lay_out((self.stance, self.target))
        for box in (self.stance, self.target):
            box.activated.connect(self.redraw)

    def show_troopers(self, troopers: Sequence[tuple[Rulebook, Trooper]], compared: bool = False) -> None:
        self._troopers, self._compared = troopers, compared
        self.redraw()

    def redraw(self) -> None:
        worn = self.target.currentData()
        armour, self.lines = Armour("Target", worn, worn, worn), []
        for book, trooper in self._troopers if self.isVisible() else ():
            found = chances(book, trooper, self.stance.currentData(), armour)
            self.lines += [best_of(trooper.name, found)] if self._compared else found
        super().redraw()


def trooper_figures(book: Rulebook, trooper: Trooper) -> dict[str, object]:
    """Those that a character has none of are 0 or empty."""
    return {
        "Points": trooper.points,
        "Estimate": estimate_points(trooper),
        "Damage Factor": trooper.damage_factor,
        "Capability": book.capability(trooper),
        "Gun expertise": trooper.gun_expertise,
        "Melee expertise": trooper.melee_expertise,
        "Armour": trooper.armour.code,
        "Longest range": max((max(weapon.ranges, default=0) for weapon in trooper.weapons), default=0),
        **{trait.capitalize(): figure for trait, figure in asdict(trooper.traits).items()},
    }
