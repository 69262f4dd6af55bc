"""A form for a character's wounds, for a game master's override and for setting a scenario up."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QListWidget, QWidget

from desktop.rules.boarding.bodies import WHOLE_BODY, Anatomy
from ship_sheets.craft_refit import put
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import EFFECTS, MOST_POINTS, WOUND_LEVELS, Injuries, Wound, WoundLevel
from ui.editor.fields import Options
from ui.sheets.damage_form import DamageForm, with_item
from ui.widgets import allow, button, named


class InjuriesEditor(DamageForm[Injuries]):
    """A wound starts with the mean points and the effects that the tables give it, and both can be changed."""

    _trooper: Trooper
    _anatomy: Anatomy

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, Injuries(), "Heal everything")
        self.add_button, self.remove_button = button("Add a wound", self._add), button("Remove", self._remove)
        for place, each in enumerate((self.add_button, self.remove_button)):
            self.buttons.insertWidget(place, each)

    def load(self, trooper: Trooper, anatomy: Anatomy, injuries: Injuries | None = None) -> None:
        self._trooper, self._anatomy = trooper, anatomy
        self._start_afresh(injuries or Injuries())
        form, self.list = self.form, named(QListWidget(), "Wounds")
        self.list.setFixedHeight(100)
        form.note(self._state, "heading")
        form.add("Wounds", self.list, self._list_wounds, titled=False)
        self.list.currentRowChanged.connect(form.refresh)
        form.when = lambda: self._damage.wounds
        form.choice(
            "Location",
            lambda: self._chosen.location,
            lambda name: self._put(self._usual(name, self._chosen.level)),
            self._locations,
        )
        form.choice(
            "Level",
            lambda: self._chosen.level,
            lambda level: self._put(self._usual(self._chosen.location, level)),
            self._levels,
        )
        form.number(
            "Points",
            lambda: self._chosen.points,
            lambda n: self._put(replace(self._chosen, points=n)),
            (0, MOST_POINTS),
        )
        for effect in EFFECTS:
            form.flag(effect.capitalize(), partial(self._has, effect), partial(self._give, effect))
        form.refresh()

    @property
    def _chosen(self) -> Wound:
        return self._damage.wounds[self.list.currentRow()]

    def _state(self) -> str:
        trooper, injuries = self._trooper, self._damage
        fate = ": dead" if injuries.dead(trooper) else ": out of action" * injuries.out_of_action(trooper)
        return f"Damage Factor {injuries.left(trooper)} of {trooper.damage_factor}{fate}"

    def _list_wounds(self) -> None:
        texts, current = [f"{w.location}: {w.level}, {w.points}" for w in self._damage.wounds], self.list.currentRow()
        if texts != [self.list.item(n).text() for n in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(texts)
        self.list.setCurrentRow(min(max(current, 0), len(texts) - 1))
        allow(self.remove_button, None if texts else "It has no wounds.")

    def _locations(self) -> Options:
        names = dict.fromkeys((*self._anatomy.locations[self._trooper.body], self._chosen.location))
        return [(name.capitalize(), name) for name in names]

    def _levels(self) -> Options:
        few = ("light", "serious", "critical", self._chosen.level)
        return [(each.capitalize(), each) for each in WOUND_LEVELS if self._trooper.body == "humanoid" or each in few]

    def _usual(self, name: str, level: WoundLevel) -> Wound:
        location, dice = self._anatomy.locations[self._trooper.body].get(name, WHOLE_BODY), self._anatomy.points[level]
        points = max(0, min(MOST_POINTS, dice.dice * (dice.sides + 1) // 2 + dice.plus))
        return Wound(name, level, points, self._anatomy.effects(location, level))

    def _has(self, effect: str) -> bool:
        return effect in self._chosen.effects

    def _give(self, effect: Any, present: bool) -> None:
        self._put(replace(self._chosen, effects=with_item(self._chosen.effects, effect, present)))

    def _put(self, *wounds: Wound) -> None:
        self._set(Injuries(put(self._damage.wounds, self.list.currentRow(), *wounds)))

    def _add(self) -> None:
        likeliest = max(self._anatomy.locations[self._trooper.body].values(), key=lambda each: len(each.faces))
        self._set(Injuries((*self._damage.wounds, self._usual(likeliest.name, "light"))))
        self.list.setCurrentRow(self.list.count() - 1)

    def _remove(self) -> None:
        self._put()
