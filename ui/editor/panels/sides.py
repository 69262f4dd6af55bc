"""The sides of a scenario: alliances, budgets, ways out and goals."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QListWidget

from desktop.play.drafts import SIDE_NAMES
from desktop.scenario import editing
from desktop.scenario.goal_text import describe_goal
from desktop.scenario.maps import EDGES, ZONES
from desktop.scenario.rule_facts import TURN_WORDS
from desktop.scenario.scenario import GOAL_SUBJECTS, Goal, Side
from desktop.scenario.validation import MOST_SIDES, MOST_TURNS
from ui.editor.document import Document
from ui.editor.fields import Fields, Options, Read, Write
from ui.widgets import allow, button, holder, row


class _SideFields(Fields):
    """Rows about one side, which is chosen at the top."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._index = 0
        self.choice("Side", lambda: self.index, self.show_side, self._side_names)
        document.changed.connect(self.refresh)

    @property
    def index(self) -> int:
        return min(self._index, len(self._document.scenario.sides) - 1)

    @property
    def side(self) -> Side:
        return self._document.scenario.sides[self.index]

    def show_side(self, index: int) -> None:
        self._index = index
        self.refresh()

    def _side_names(self) -> Options:
        return [(side.name, index) for index, side in enumerate(self._document.scenario.sides)]

    def _zones(self, none: str, chosen: str | None) -> Options:
        zones = {area.id: editing.title(area) for area in self._document.scenario.map.areas if area.kind in ZONES}
        names: dict[str | None, str] = {chosen: "A zone that is gone"} | {None: none} | dict(zones.items())
        return [(name, zone) for zone, name in names.items()]

    def _set(self, text: str, run: object = None, **changes: Any) -> None:
        self._document.edit(
            text, editing.with_side(self._document.scenario, self.index, **changes), run and (run, self.index)
        )

    def _bind(self, field: str) -> tuple[Read, Write]:
        return lambda: getattr(self.side, field), lambda value: self._set(
            f"Set {field.replace('_', ' ')}", field, **{field: value}
        )


class SidesPanel(_SideFields):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.add_button, self.remove_button = button("Add a side", self._add), button("Remove this side", self._remove)
        self.add("Add or remove", holder(row(self.add_button, self.remove_button)), self._allow, titled=False)
        self.text("Name", *self._bind("name"))
        self.text("Alliance", *self._bind("alliance")).setToolTip("Sides with the same alliance fight and win together")
        self.note(self._force)
        self.flag("May disengage", *self._bind("may_disengage"))
        self.when = lambda: self.side.may_disengage and document.facts.map_kind and not document.scenario.map.floating
        self.ticks("Exit edges", *self._bind("exit_edges"), lambda: [(edge.capitalize(), edge) for edge in EDGES])
        self.when = lambda: document.facts.map_kind or self.side.budget
        self.number("Budget", lambda: self.side.budget or None, self._set_budget, (1, 100_000), none="None")
        self.when = lambda: self.side.budget
        self.note(lambda: "Its player spends this before the battle, on top of any units that you place.")
        self.choice("Deploys in", *self._bind("zone"), lambda: self._zones("No zone", self.side.zone))
        self.ticks(
            "May buy",
            *self._bind("may_buy"),
            lambda: [(f"{d.name} ({d.points})", d.id) for d in document.on_offer()],
            7,
        )
        self.note(lambda: "To find other designs, search the list on the left.")
        document.listed_changed.connect(self.refresh)
        self.refresh()

    def _force(self) -> str:
        designs, units = self._document.setup().designs, self.side.units
        points = sum(designs[unit.design].points for unit in units if unit.design in designs)
        return f"{len(units)} unit{'s' * (len(units) != 1)} placed, worth {points} points."

    def _allow(self) -> None:
        count = len(self._document.scenario.sides)
        allow(self.add_button, f"A scenario has at most {MOST_SIDES} sides." if count >= MOST_SIDES else None)
        allow(self.remove_button, "A scenario has at least two sides." if count <= 2 else None)

    def _add(self) -> None:
        scenario = self._document.scenario
        name = next(name for name in SIDE_NAMES if all(side.name != name for side in scenario.sides))
        self._index = len(scenario.sides)
        self._document.edit("Add a side", replace(scenario, sides=(*scenario.sides, Side(name))))

    def _remove(self) -> None:
        scenario = editing.without(self._document.scenario, {unit.id for unit in self.side.units})
        sides = tuple(side for index, side in enumerate(scenario.sides) if index != self.index)
        self._document.edit("Remove a side", replace(scenario, sides=sides))

    def _set_budget(self, budget: int | None) -> None:
        """A first budget comes with every listed design on offer, and a deployment zone that is free."""
        scenario, side = self._document.scenario, self.side
        if not budget:
            self._set("Set budget", "budget", budget=0, zone=None, may_buy=())
            return
        used = {each.zone for each in scenario.sides}
        free = next((area.id for area in scenario.map.areas if area.kind == "deployment" and area.id not in used), None)
        self._set(
            "Set budget",
            "budget",
            budget=budget,
            zone=side.zone or free,
            may_buy=side.may_buy or tuple(each.id for each in self._document.listed),
        )


class GoalsPanel(_SideFields):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._number = 0
        self.choice("Wins with", *self._bind("needs"), [("All of its goals", "all"), ("Any one goal", "any")])
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setFixedHeight(110)
        self.add("Goals", self.list, self._list_goals, titled=False).currentRowChanged.connect(self.show_goal)
        self.add_button, self.remove_button = button("Add a goal", self._add), button("Remove this goal", self._remove)
        self.add("Add or remove", holder(row(self.add_button, self.remove_button)), titled=False)
        self.when = lambda: self.side.goals
        self.choice(
            "Kind",
            lambda: self.goal.kind,
            self._set_kind,
            lambda: [(kind.capitalize(), kind) for kind in dict.fromkeys((*document.facts.goal_kinds, self.goal.kind))],
        )
        self.ticks("Which units", *self._bind_goal("units"), self._units, 5)
        self.note(
            lambda: (
                "With none ticked, it is about "
                + ("every enemy." if GOAL_SUBJECTS[self.goal.kind] == "an enemy" else "all of this side's units.")
            )
        )
        for turn in TURN_WORDS:
            self.when = partial(lambda word: self.side.goals and document.facts.turn == word, turn)
            self.number(f"By {turn}", *self._bind_goal("turn"), (1, MOST_TURNS), none="The end")
        self.when = lambda: self.side.goals and self.goal.kind == "points"
        self.number("Points to reach", *self._bind_goal("count"), (1, 100_000), none="A lead")
        self.when = lambda: self.side.goals and self.goal.kind != "points"
        self.number("How many", *self._bind_goal("count"), (1, 999), none="All (one, to hold)")
        self.when = lambda: (
            self.side.goals and self.goal.kind != "points" and (document.facts.map_kind or self.goal.zone)
        )
        self.choice("Zone", *self._bind_goal("zone"), lambda: self._zones("Anywhere", self.goal.zone))
        self.refresh()

    @property
    def goal_number(self) -> int:
        return min(self._number, len(self.side.goals) - 1)

    @property
    def goal(self) -> Goal:
        return self.side.goals[self.goal_number]

    def show_goal(self, number: int) -> None:
        self._number = max(0, number)
        self.refresh()

    def _list_goals(self) -> None:
        texts = [describe_goal(self._document.scenario, goal) for goal in self.side.goals]
        if texts != [self.list.item(n).text() for n in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(texts)
        self.list.setCurrentRow(self.goal_number)
        allow(self.remove_button, None if texts else "There is no goal to remove.")

    def _units(self) -> Options:
        sides = self._document.scenario.goal_sides(self.side, replace(self.goal, units=("any",)))
        known = {unit.id: unit.name for side in sides for unit in side.units}
        return [(name, unit) for unit, name in (dict.fromkeys(self.goal.units, "A unit that is gone") | known).items()]

    def _change_goal(self, **changes: Any) -> None:
        goals = tuple(
            replace(goal, **changes) if n == self.goal_number else goal for n, goal in enumerate(self.side.goals)
        )
        self._set("Change a goal", (self.goal_number, *changes), goals=goals)

    def _bind_goal(self, field: str) -> tuple[Read, Write]:
        return lambda: getattr(self.goal, field), lambda value: self._change_goal(**{field: value})

    def _set_kind(self, kind: Any) -> None:
        goal, areas = self.goal, self._document.scenario.map.areas
        if kind != goal.kind:
            zone = goal.zone or next((area.id for area in areas if area.kind == "objective"), None)
            units = goal.units if GOAL_SUBJECTS[kind] == GOAL_SUBJECTS[goal.kind] else ()
            self._change_goal(kind=kind, units=units, count=None, zone=zone if kind in ("escort", "hold") else None)

    def _add(self) -> None:
        self._number = len(self.side.goals)
        self._set("Add a goal", goals=(*self.side.goals, Goal("destroy")))

    def _remove(self) -> None:
        self._set("Remove a goal", goals=tuple(goal for n, goal in enumerate(self.side.goals) if n != self.goal_number))
