"""The craft designer's plain forms: what a craft is, and its codes."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from desktop.play.craft_review import verdicts
from ship_sheets.craft import MOST_SPACE, Craft, CraftScale
from ship_sheets.craft_refit import with_edition
from ui.shipyard.craft.document import CraftDocument
from ui.shipyard.craft.fields import CraftFields

SCALES = [(scale.capitalize(), scale) for scale in get_args(CraftScale)]


class GeneralPanel(CraftFields):
    def __init__(self, document: CraftDocument) -> None:
        super().__init__(document)
        for field in ("name", "fleet", "role"):
            self.text(*self.tied(field.title(), field))
        self.choice(*self.tied("Scale", "scale"), SCALES)
        self.paragraph(*self.tied("Description", "description"))
        self.heading("Rule sets")
        self.note(lambda: "\n".join(verdicts(document.design)))


class CodesPanel(CraftFields):
    def __init__(self, document: CraftDocument) -> None:
        super().__init__(document)
        for name, field in (("Maneuverability", "maneuver"), ("Hull", "hull"), ("Shields", "shields")):
            self._code(name, field)
        self._edition("Second edition, for dogfights", "space")
        self.number(*self.tied("Space", "space"), (0, MOST_SPACE))
        self.flag(*self.tied("Turbos", "turbos"))
        self.flag(*self.tied("Braking flaps", "braking_flaps"))
        self._edition("First edition, for chases", "speed")
        self._code("Speed", "speed")
        self.when = lambda: True
        self.heading("Rule sets")
        self.note(lambda: "\n".join(verdicts(document.design)))
        self.explain(
            {
                "Space": "The units that it flies in one move",
                "Turbos": "A piloting roll can raise its speed by more than one level",
                "Braking flaps": "A piloting roll can lower its speed by more than one level",
            }
        )

    def _code(self, name: str, field: str) -> None:
        self.code(name, lambda: getattr(self.document.design, field), partial(_with, field))

    def _edition(self, name: str, field: str) -> None:
        """A tick, and the rows that follow are shown while it is on."""

        def played() -> bool:
            return getattr(self.document.design, field) is not None

        self.when = lambda: True
        self.flag(name, played, self.writer("the editions", lambda c, on: with_edition(c, field == "speed", on)))
        self.controls[name].setStyleSheet("QCheckBox { font-weight: 700; margin-top: 10px; }")
        self.when = played


def _with(field: str, craft: Craft, value: Any) -> Craft:
    return replace(craft, **{field: value})
