"""The sheet of a ship of the power rules: the one drawing for the screen, paper and reports."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from desktop.play.papers.card import box_rows, card_heading, figure_tile, plain_row, remark_rows
from desktop.play.papers.craft_marks import Inks, stacked, title, token
from desktop.play.papers.diagram import around, hull_points
from desktop.play.papers.marks import Block, Mark, Shape, Tile, Words, rough_width
from desktop.rules.power.allocation import MOST_POINTS
from desktop.space.grid import Point
from ship_sheets.layout import Rect
from ship_sheets.power_ship import SENSORS, PowerArc, PowerDamage, PowerShip, PowerWeapon, generator_key, weapon_key

# The first and last degree of each arc, clockwise from the bow.
ARC_SPANS: dict[PowerArc, tuple[int, int]] = {
    "forward": (-60, 60),
    "starboard": (60, 120),
    "aft": (120, 240),
    "port": (240, 300),
}
_ENGINES = ("Port warp", "Starboard warp", "Impulse")
_SHIELD_DEPTH = 25


class Chart(Protocol):
    @property
    def reach(self) -> int: ...

    def to_hit(self, distance: int, /) -> int: ...


@dataclass(frozen=True)
class PowerCard:
    ship: PowerShip
    charts: Mapping[str, Chart] = field(default_factory=dict)
    damage: PowerDamage = field(default_factory=PowerDamage)
    # The rest is for a battle, and is left out where the reader may not know it.
    # The points allocated to shields 1 to 6, and those that still stand in this phase. None is not known.
    allocated: Sequence[int | None] | None = None
    standing: Sequence[int | None] | None = None
    # By a weapon's number, from 1: the power in it, and whether it has fired this turn.
    armed: Mapping[int, int] = field(default_factory=dict)
    fired: Collection[int] = ()
    notes: Sequence[str] = ()

    def heading(self, width: float, inks: Inks) -> Block:
        ship = self.ship
        return card_heading(ship.name, ship.points, " · ".join(filter(None, (ship.fleet, ship.role))), width, inks)

    def state_rows(self, width: float, inks: Inks, picture: float) -> list[Block]:
        ship, damage = self.ship, self.damage
        engines = zip(_ENGINES, ship.engines, damage.engines, strict=True)
        return [
            self._figures(width, inks, max(picture, 156)),
            *remark_rows(self.notes, width, inks),
            stacked(
                [
                    title("Damage", width, inks, "an engine's box is a point of power"),
                    *(box_rows(name, built, lost, width, inks) for name, built, lost in engines if built),
                ]
            ),
            box_rows("Superstructure", ship.superstructure, damage.superstructure, width, inks),
            self._systems(width, inks),
        ]

    def fitting_rows(self, width: float, inks: Inks) -> list[Block]:
        weapons = [self._weapon(n, each, width, inks) for n, each in enumerate(self.ship.weapons, 1)]
        first, *others = weapons or [plain_row("Unarmed", width, inks)]
        return [stacked([title("Weapons", width, inks), first]), *others, *self._charts(width, inks)]

    def summary(self) -> str:
        ship, damage = self.ship, self.damage
        parts = [
            f"power {damage.power_left(ship)} of {ship.power}",
            f"superstructure {damage.superstructure_left(ship)} of {ship.superstructure}",
            f"crew {damage.crew_left(ship)} of {ship.crew}",
            *(f"{name} out" for key, name in ship.systems.items() if key in damage.out),
            *([] if self.allocated is None else ["shields " + " ".join(map(_points, self.standing or self.allocated))]),
        ]
        return f"{ship.name}: {', '.join([*parts, *self.notes])}"

    def _figures(self, width: float, inks: Inks, picture: float) -> Block:
        ship, damage, power = self.ship, self.damage, self.damage.power_left(self.ship)
        moving, shielding = ratio_text(ship.movement_ratio), ratio_text(ship.shield_ratio)
        figures: tuple[tuple[str, object, object], ...] = (
            ("Power", power, ship.power),
            ("Move ratio", moving, moving),
            ("Top speed", min(MOST_POINTS, ship.movement_for(power)), min(MOST_POINTS, ship.movement_for(ship.power))),
            ("Shield ratio", shielding, shielding),
            ("Structure", damage.superstructure_left(ship), ship.superstructure),
            ("Crew", damage.crew_left(ship), ship.crew),
        )
        ring, x = self._ring(picture, inks), picture + 10
        marks, pitch = list[Mark]([ring.at(0, 4)]), ring.height / len(figures)
        for n, (name, now, built) in enumerate(figures):
            text = str(now) if now == built else f"{now} of {built}"
            marks += figure_tile(name, text, x, 4 + pitch * n, width - x, pitch, inks, now != built)
        return Block(width, ring.height + 8, marks)

    def _ring(self, size: float, inks: Inks) -> Block:
        """The hull, bow up, with a shield on each side of its hex."""
        outer = size / 2
        middle, inner = (outer, outer * 0.866), outer - _SHIELD_DEPTH / 0.866
        marks = [mark for number in range(1, 7) for mark in self._shield(number, middle, inner, outer, inks)]
        reach = max(1.0, *((across**2 + along**2) ** 0.5 for across, along in self.ship.outline))
        half = (inner * 0.866 - 1) * 100 / reach
        area = Rect(middle[0] - half, middle[1] - half, 2 * half, 2 * half)
        marks.append(Shape(hull_points(self.ship.outline, area), inks.hull, 1.4, inks.side))
        return Block(size, 2 * middle[1], marks)

    def _shield(self, number: int, middle: Point, inner: float, outer: float, inks: Inks) -> Iterator[Mark]:
        """It fills outwards with its strength. With its generator out it is dashed, and says so."""
        cap, bearing = self.ship.shields[number - 1], 60 * (number - 2)
        out = generator_key(number) in self.damage.out
        given = self.allocated[number - 1] if self.allocated else cap
        now = self.standing[number - 1] if self.standing else given
        gap = around(0, 0, 1.5, bearing)
        x, y = middle[0] + gap[0], middle[1] + gap[1]

        def band(reach: float) -> list[Point]:
            corners = (inner, -30), (reach, -30), (reach, 30), (inner, 30)
            return [around(x, y, length - 2, bearing + turn) for length, turn in corners]

        yield Shape(band(outer), inks.ground)
        if share := min(1, now / cap) if now and cap and not out else 0:
            yield Shape(band(inner + (outer - inner) * share), inks.arc)
        edge = inks.danger if out else inks.accent if cap else inks.rule
        yield Shape([*band(outer), band(outer)[0]], None, 0.9, edge, (3, 3) if out or not cap else ())
        figure = "out" if out else "–" if not cap else f"{_points(now)}/{cap}" if self.allocated else str(cap)
        x, y = around(x, y, (inner + outer - 4) / 2 * 0.866, bearing)
        ink = inks.danger if out or now != given else inks.text
        if bearing % 180:
            # A slanting side has room for two short lines, one further along it than the other.
            lean = 3.5 * (1 if bearing % 180 == 60 else -1)
            yield Words(x - lean * 1.6 - 9, y - 15, 18, 11, f"#{number}", 9, ink=inks.muted)
            yield Words(x + lean * 0.3 - 11.5, y - 5, 23, 15, figure, 12, bold=True, ink=ink)
        else:
            yield Words(x - 26, y - 7, 16, 14, f"#{number}", 9, ink=inks.muted)
            yield Words(x - 11, y - 7.5, 32, 15, figure, 12, bold=True, ink=ink)

    def _systems(self, width: float, inks: Inks) -> Block:
        """The sensors and generators. A weapon's box is in its own row."""
        generators = [(generator_key(n), f"#{n}") for n, cap in enumerate(self.ship.shields, 1) if cap]
        marks: list[Mark] = [Words(0, 3, 84, 15, "Sensors", 11, "left", ink=inks.muted)]
        marks += self._system_box(SENSORS, 95, 10.5, inks)
        pitch = min(44, (width - 88) / 6)
        if generators:
            marks.append(Words(0, 22, 84, 15, "Generators", 11, "left", ink=inks.muted))
        for n, (key, name) in enumerate(generators):
            marks += self._system_box(key, 95 + pitch * n, 29.5, inks)
            marks.append(Words(103 + pitch * n, 22, pitch - 16, 15, name, 10, "left", ink=inks.muted))
        return Block(width, 22 + 19 * bool(generators), marks)

    def _system_box(self, key: str, x: float, y: float, inks: Inks) -> Iterator[Mark]:
        """Crossed while it is out. Otherwise it holds how often it has been repaired."""
        out, repairs = key in self.damage.out, self.damage.repairs.get(key, 0)
        yield from token("gun", x, y, 13, inks, inks.danger if out else None)
        if repairs and not out:
            yield Words(x - 5, y - 6, 10, 12, str(repairs), 9.5, bold=True, ink=inks.warning)

    def _weapon(self, number: int, weapon: PowerWeapon, width: float, inks: Inks) -> Block:
        out, power = weapon_key(number) in self.damage.out, self.armed.get(number, 0)
        ready = "armed" if not weapon.beam else f"power {power}"
        state = "out" if out else "fired" if number in self.fired else ready * bool(power)
        live = bool(power) and not out and number not in self.fired
        room, chart = 1.15 * rough_width(state, 11), self.charts.get(weapon.chart)
        reach = f"Chart {weapon.chart}" + (f", to {chart.reach}" if chart else "")
        marks: list[Mark] = [
            *arc_rose(10.5, 17, 10, weapon.arcs, inks.rule if out else inks.accent, inks),
            Words(
                26,
                1,
                width - 50 - room,
                17,
                f"{number}. {weapon.name}",
                12.5,
                "left",
                True,
                inks.muted if out else inks.text,
            ),
            Words(width - 20 - room, 1, room, 17, state, 11, "right", live, inks.accent if live else inks.muted),
            *self._system_box(weapon_key(number), width - 8, 9.5, inks),
            Words(26, 17, width - 106, 15, weapon_text(weapon), 11, "left", ink=inks.muted),
            Words(width - 78, 17, 78, 15, reach, 11, "right", ink=inks.text),
        ]
        return Block(width, 35, marks)

    def _charts(self, width: float, inks: Inks) -> Iterator[Block]:
        left, pitch = 24, (width - 24) / 10
        numbers = range(10, 0, -1)
        heads: list[Mark] = [
            Words(left + pitch * n, 0, pitch, 15, str(roll), 11, bold=True, ink=inks.text)
            for n, roll in enumerate(numbers)
        ]
        above = [
            title("Firing charts", width, inks, "the d10 that hits, and out to what range"),
            Block(width, 16, heads),
        ]
        for name in sorted({weapon.chart for weapon in self.ship.weapons} & self.charts.keys()):
            chart = self.charts[name]
            marks: list[Mark] = [
                Tile(0, 0, width, 16, inks.panel),
                Words(2, 0, left - 4, 16, name, 11, bold=True, ink=inks.text),
            ]
            for n, roll in enumerate(numbers):
                ranges = [at for at in range(chart.reach + 1) if chart.to_hit(at) == roll]
                span = str(ranges[-1]) if ranges else "·"
                marks.append(Words(left + pitch * n + 1, 0, pitch - 2, 16, span, 11, ink=inks.text))
            yield stacked([*above, Block(width, 18, marks)])
            above = []


def _points(points: int | None) -> str:
    return "?" if points is None else str(points)


def ratio_text(ratio: tuple[int, int]) -> str:
    return f"{ratio[0]}/{ratio[1]}"


def weapon_text(weapon: PowerWeapon) -> str:
    """
    >>> weapon_text(PowerWeapon("Lance", "C", power=4, bonus=(2, 0, 5)))
    'Beam up to 4; +3 to range 2, +1 to 5'
    >>> weapon_text(PowerWeapon("Dart", "C", "missile", power=1, damage=8))
    'Missile: 8 damage for 1 power'
    """
    if not weapon.beam:
        return f"Missile: {weapon.damage} damage for {weapon.power} power"
    bands = ", ".join(f"+{3 - band} to {last}" for band, last in enumerate(weapon.bonus) if last)
    return f"Beam up to {weapon.power}" + f"; {bands.replace(' to ', ' to range ', 1)}" * bool(bands)


def arc_rose(x: float, y: float, reach: float, arcs: Collection[PowerArc], ink: str, inks: Inks) -> Iterator[Mark]:
    for arc, (first, last) in ARC_SPANS.items():
        rim = [around(x, y, reach, step) for step in range(first, last + 1, 15)]
        yield Shape([(x, y), *rim], ink if arc in arcs else inks.ground, 0.6, inks.rule)
