"""Where each character should be heading, given its side's goals."""

from math import dist
from typing import Literal, NamedTuple

from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.referee import zones_at
from desktop.rules.boarding.world import Fighter
from desktop.rules.common.goals import last_turn, standings_of
from desktop.scenario.scenario import Goal
from desktop.space.grid import Point

# Shares of its enemies' strength. A side is beaten below the first, or below the second once it has lost somebody, and
# above the third it leaves its post to finish them.
HOPELESS, BEATEN, WINNING = 0.15, 0.3, 1.8
# Metres that a character can count on gaining in a turn, round corners and under fire.
_HEADWAY = 9


class Mission(NamedTuple):
    kind: Literal["hunt", "take", "guard", "leave"]
    goal: Point
    zone: str | None = None
    urgent: bool = False


def strength(units: list[Fighter]) -> float:
    return sum(max(1, unit.trooper.points) * (1 + unit.left / unit.trooper.damage_factor) / 2 for unit in units)


class Missions:
    def __init__(self, scene: Scene, side: str) -> None:
        self.scene, self.book, self.side = scene, scene.book, scene.book.scenario.side(side)
        teams, units = self.book.teams, [unit for unit in scene.world.units.values() if unit.left_on_turn is None]
        self.foes = [unit for unit in units if teams[unit.side] != teams[side]]
        self.odds = strength([unit for unit in units if teams[unit.side] == teams[side]]) / (strength(self.foes) or 1)
        self._bloodied = any(u.side == side and u.left_on_turn is not None for u in scene.world.units.values())
        standings = standings_of(scene.world.goals, self.side)
        self.goals = [goal for goal, each in zip(self.side.goals, standings, strict=True) if each.state == "open"]
        self._contested = {zone for foe in self.foes if foe.active for zone in zones_at(self.book, foe.at)}
        self._zones: dict[str, list[Point]] = {}

    @property
    def beaten(self) -> bool:
        return self.odds < (BEATEN if self._bloodied else HOPELESS) and all(
            goal.kind != "survive" for goal in self.goals
        )

    def of(self, unit: Fighter, withdraws: bool = True) -> Mission:
        own = [goal for goal in self.goals if not goal.units or unit.id in goal.units]
        escape = next((goal for goal in own if goal.kind == "escape"), None)
        if (escape or (withdraws and self.beaten)) and (way_out := self._exit(unit, escape)):
            return Mission("leave", way_out, urgent=True)
        for goal in (goal for goal in own if goal.kind in ("hold", "escort", "survive")):
            if goal.zone and (spots := self._spots(goal.zone)) and (mission := self._zone(unit, goal, spots)):
                return mission
        return Mission("hunt", self._quarry(unit))

    def _zone(self, unit: Fighter, goal: Goal, spots: list[Point]) -> Mission | None:
        inside, near = goal.zone in zones_at(self.book, unit.at), min(spots, key=lambda spot: dist(spot, unit.at))
        turns = last_turn(self.book.scenario, goal) - self.scene.world.time.turn
        urgent = goal.kind == "escort" or turns <= 1 + dist(unit.at, near) / _HEADWAY
        if goal.kind == "hold" and goal.zone in self._contested and (inside or not urgent):
            there = [foe.at for foe in self.foes if foe.active and goal.zone in zones_at(self.book, foe.at)]
            return Mission("hunt", min(there, key=lambda at: dist(at, unit.at)), goal.zone, urgent)
        if self.odds > WINNING and not urgent:
            return None
        return Mission("guard" if inside else "take", unit.at if inside else near, goal.zone, urgent)

    def _quarry(self, unit: Fighter) -> Point:
        wanted = {name for goal in self.goals if goal.kind == "destroy" for name in goal.units}
        foes = [foe for foe in self.foes if foe.id in wanted] or self.foes
        return min((foe.at for foe in foes), key=lambda at: dist(at, unit.at), default=unit.at)

    def _spots(self, zone: str) -> list[Point]:
        """Places well inside a zone, if it has any, where a character can stand."""
        if zone not in self._zones:
            area = self.book.map.area(zone)
            cells = list(area.cells) if area else []
            inner = [(x, y) for x, y in cells if area and all((x + n, y + n) in area.cells for n in (-1, 1))] or cells
            points = map(self.book.map.grid.centre, inner[:: 1 + len(inner) // 12])
            self._zones[zone] = [point for point in points if not self.scene.deck.obstacle_at(point)]
        return self._zones[zone]

    def _exit(self, unit: Fighter, goal: Goal | None) -> Point | None:
        """The nearest of a few points by its exit edges that it has a way to."""
        (x, y), (width, height), points = unit.at, self.book.map.size, []
        for edge in self.side.exit_edges if self.side.may_disengage else ():
            for share in (None, 0.5, 0.25, 0.75, 0.1, 0.9):
                across, down = (x, y) if share is None else (share * width, share * height)
                ends = {"left": (0.5, down), "right": (width - 0.5, down), "top": (across, 0.5)}
                points.append(ends.get(edge, (across, height - 0.5)))
        if goal and goal.zone and points:
            points = self._spots(goal.zone)
            points.sort(key=lambda at: min(at[0], at[1], width - at[0], height - at[1]))
        else:
            points.sort(key=lambda point: dist(point, unit.at))
        return next((point for point in points[:8] if self.scene.deck.route(unit.at, point, riding=unit.riding)), None)
