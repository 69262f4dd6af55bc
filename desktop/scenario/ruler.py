"""Range, bearing and sight between two spots on any map, by the referee's own arithmetic."""

from dataclasses import dataclass
from fractions import Fraction
from math import atan2, degrees, hypot

from desktop.scenario.deck import Deck
from desktop.scenario.deck_checks import called
from desktop.scenario.maps import Celestial, Map, Spot
from desktop.space.grid import Point
from desktop.space.sight import Products, SightPlot, hex_products, plot_past


@dataclass(frozen=True)
class Measurement:
    range: float
    # Degrees clockwise from straight up.
    bearing: float
    # The distance seen from above.
    length: float
    # Each body that the line crosses from above, with its side plot.
    plots: tuple[tuple[Celestial, SightPlot], ...]

    @property
    def blocker(self) -> Celestial | None:
        return next((body for body, plot in self.plots if plot.blocked), None)


def measure(plan: Map, start: Spot, end: Spot, round_up: bool = False) -> Measurement:
    (x0, y0), (x1, y1) = plan.point(start), plan.point(end)
    length = hypot(x1 - x0, y1 - y0)
    if plan.kind == "hex":
        distance: float = plan.place(start).range_to(plan.place(end), round_up)
    else:
        distance = round(hypot(length, end.level - start.level), 1)
    plots = []
    for body in plan.bodies:
        heights = start.level - body.at.level, end.level - body.at.level
        if plot := plot_past(_products(plan, start, end, body.at), heights, body.radius):
            plots.append((body, plot))
    return Measurement(distance, _bearing((x0, y0), (x1, y1)), length, tuple(plots))


def deck_sight(deck: Deck, start: Point, end: Point) -> tuple[bool, str]:
    """Whether one point of a deck sees another, and that in words, with the cover at the far end."""
    if screen := deck.screen(start, end):
        return False, f"blocked by {called(screen)}"
    cover = deck.cover(start, end)
    return True, "clear" if cover == "none" else f"in sight, behind {cover} cover"


def heading_towards(plan: Map, start: Spot, goal: Point, step: float = 1) -> int | float:
    """The heading that points most nearly at a goal: a facing on a hex map, or else a multiple of `step`."""
    step = 60 if plan.kind == "hex" else step
    return round((_bearing(plan.point(start), goal) - plan.grid.bow) / step) * step % 360


def _bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], start[1] - end[1])) % 360


def _products(plan: Map, start: Spot, end: Spot, centre: Spot) -> Products:
    if plan.kind == "hex":
        return hex_products(*(plan.place(spot).hex for spot in (start, end, centre)))
    (x0, y0), (x1, y1), (x, y) = ((Fraction(str(spot.x)), Fraction(str(spot.y))) for spot in (start, end, centre))
    return (x0 - x) ** 2 + (y0 - y) ** 2, (x0 - x) * (x1 - x0) + (y0 - y) * (y1 - y0), (x1 - x0) ** 2 + (y1 - y0) ** 2
