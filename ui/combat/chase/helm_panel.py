"""The pilot's part of a declaration: the course, whom it is set against, and whether to add piloting."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from desktop.dice.words import percent
from desktop.rules.chase import codes, odds
from desktop.rules.chase.crew import declaring, skill_code
from desktop.rules.chase.forecast import range_chances
from desktop.rules.chase.speed import course_towards, opposed
from desktop.rules.chase.world import COURSES, Course, Declaration, Ship
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.controls import choice, cycle, keyed, offer
from ui.widgets import allow, bind, column, label, named, row, set_role

_TIPS = {"close": "Try to shorten the range", "hold": "Leave the range to the enemy", "flee": "Try to open the range"}


class HelmPanel(QWidget):
    def __init__(self, bridge: Bridge, page: QWidget) -> None:
        super().__init__(page)
        self._bridge = bridge
        self.courses = {
            course: keyed(self, course.capitalize(), course[0].upper(), partial(self._steer, course), _TIPS[course])
            for course in COURSES
        }
        for each in self.courses.values():
            each.setCheckable(True)
        self.engage = choice(self, "Enemy to engage", lambda unit: bridge.edit(replace(self._draft, engage=unit)))
        self.engage.setToolTip("Each other enemy moves its own range as it likes (E)")
        self.push = QCheckBox(self)
        self.push.setProperty("tip", "An action, so the pilot's other rolls lose 1D (P)")
        self.push.clicked.connect(lambda on: bridge.edit(replace(self._draft, push=on)))
        self.odds = named(label(), "Chances in the speed segment")
        bind(self, "E", lambda: cycle(self.engage))
        bind(self, "P", self.push.click)
        self.setLayout(column(row(*self.courses.values(), spacing=4), self.engage, self.push, self.odds, spacing=4))

    @property
    def _draft(self) -> Declaration:
        return self._bridge.drafts[self._bridge.selected]

    def _steer(self, course: Course) -> None:
        # Whoever turns to flee most often means to flee from them all.
        engage = None if course == "flee" != self._draft.course else self._draft.engage
        self._bridge.edit(replace(self._draft, course=course, engage=engage))

    def refresh(self) -> None:
        world, ship, draft = self._bridge.world, self._bridge.ship, self._draft
        stuck = f"{why}." if (why := codes.why_no_speed(ship)) else None
        for course, each in self.courses.items():
            each.setChecked(course == draft.course)
            set_role(each, "primary" if course == draft.course else "")
            allow(each, None if course == "hold" else stuck)
        enemies = world.opponents(ship.id)
        everyone = [("Flee from them all", None)] * (draft.course == "flee")
        each_one = [(f"Engage {world.ships[unit].name}, at {band} range", unit) for unit, band in enemies.items()]
        offer(self.engage, [*everyone, *each_one], draft.engage)
        self.engage.setVisible(len(enemies) > 1)
        piloting = skill_code(declaring(ship, replace(draft, push=True)), ship.craft.pilot, "piloting")
        self.push.setText(f"Fly hard: add piloting {piloting} to Speed {codes.speed_code(ship)}")
        self.push.setChecked(draft.push)
        allow(self.push, stuck or ("A ship that holds makes no Speed roll." if draft.course == "hold" else None))
        self.odds.setText(stuck or "\n".join(self._chances(self._bridge.foreseen.ships[ship.id])))

    def _chances(self, ship: Ship) -> Iterator[str]:
        bridge, world = self._bridge, self._bridge.foreseen
        enemies = [world.ships[unit] for unit in world.opponents(ship.id)]
        faced = [enemy for enemy in enemies if course_towards(world, ship.id, enemy.id) != "hold"]
        rivals = [enemy for enemy in faced if self._may_oppose(enemy)]
        if not rivals:
            yield self._unopposed(ship, faced or enemies)
            return
        aim = f"Outruns all {len(rivals)}" if rivals[1:] else f"Beats {rivals[0].name} for Speed"
        if all(map(bridge.knows, rivals)):
            yield f"{aim}: {percent(odds.outrun_chance(ship, rivals))}."
            return
        easy, hard = (odds.outrun_chance(ship, [self._racing(e, push) for e in rivals]) for push in (False, True))
        flying = "they fly" if rivals[1:] else "it flies"
        yield f"{aim}, if opposed: {percent(easy)}, or {percent(hard)} if {flying} hard."

    def _may_oppose(self, enemy: Ship) -> bool:
        if not self._bridge.knows(enemy):
            return not codes.why_no_speed(enemy)
        return opposed(self._draft.course, course_towards(self._bridge.foreseen, enemy.id, self._bridge.selected))

    def _racing(self, enemy: Ship, push: bool) -> Ship:
        """An enemy whose mind is unknown, at its fastest: with no shots to cost its pilot dice."""
        return enemy if self._bridge.knows(enemy) else declaring(enemy, Declaration("close", push=push))

    def _unopposed(self, ship: Ship, enemies: list[Ship]) -> str:
        bridge = self._bridge
        if enemies[1:] or not (bridge.knows(enemies[0]) or codes.why_no_speed(enemies[0])):
            return "No Speed roll: the enemy decides the range." if self._draft.course == "hold" else "No Speed roll."
        (band,) = range_chances(bridge.book, bridge.foreseen, ship.id, enemies[0].id)
        return f"No Speed roll: {f'the range will be {band}' if band else 'they part beyond long range'}."
