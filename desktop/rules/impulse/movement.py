"""Who moves when, and which steps are legal."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from desktop.rules.common.hex_space import climb_refusal
from desktop.rules.impulse.events import Modifier
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.terrain import dangers
from desktop.rules.impulse.world import IMPULSES, Flight, Manoeuvre, Ship, World, time_at
from desktop.scenario.scenario import GRADES
from desktop.space.altitude import HIGHEST_LEVEL, Place

HET_DELAY = 8

# For each step: the direction from the bow (None stays in the hex), the change of facing and the change of level.
_STEPS: dict[Manoeuvre, tuple[int | None, int, int]] = {
    Manoeuvre.AHEAD: (0, 0, 0),
    Manoeuvre.TURN_LEFT: (-1, -1, 0),
    Manoeuvre.TURN_RIGHT: (1, 1, 0),
    Manoeuvre.SLIP_LEFT: (-1, 0, 0),
    Manoeuvre.SLIP_RIGHT: (1, 0, 0),
    Manoeuvre.CLIMB: (None, 0, 1),
    Manoeuvre.DIVE: (None, 0, -1),
    Manoeuvre.SLANT_UP: (0, 0, 1),
    Manoeuvre.SLANT_DOWN: (0, 0, -1),
    Manoeuvre.HOLD: (None, 0, 0),
}
_MOVES = tuple(manoeuvre for manoeuvre in Manoeuvre if manoeuvre is not Manoeuvre.HOLD)
# Counting past the worst turn mode would change nothing.
STRAIGHT_ENOUGH = 12
# Searches cover much the same ground from one move to the next, so the steps from this many places are kept.
_MOST_KNOWN = 1500


def moves_on(speed: int, impulse: int) -> bool:
    """Whether a unit at this speed moves on this impulse (1 to 32).

    >>> [impulse for impulse in range(1, 33) if moves_on(3, impulse)]
    [11, 22, 32]
    """
    return speed * impulse // IMPULSES > speed * (impulse - 1) // IMPULSES


def moves_at(ship: Ship, now: int) -> bool:
    return now >= ship.stopped_until and moves_on(ship.speed, (now - 1) % IMPULSES + 1)


def next_move(ship: Ship, now: int) -> int | None:
    """When the unit moves next after `now`, if it keeps its speed."""
    return next((later for later in range(now + 1, now + 2 * IMPULSES) if moves_at(ship, later)), None)


def turn_mode(book: Rulebook, ship: Ship, speed: int | None = None) -> int:
    """Hexes to fly straight between turns. A ship's table starts at speed 2: below that there are none."""
    speed = ship.speed if speed is None else speed
    hexes = book.turn_modes[ship.design.turn_category].get(speed, 0)
    return hexes + (ship.erratic and not ship.nimble) + ship.sheet.uncontrolled


def move_rank(book: Rulebook, ship: Ship) -> tuple[int, int, int]:
    """Lower moves first: ships, nimble ships, small craft; the slower; the worse turn mode."""
    return (2 if ship.design.small_craft else int(ship.nimble), ship.speed, -turn_mode(book, ship))


def move_order(book: Rulebook, ships: Iterable[Ship]) -> list[tuple[str, ...]]:
    """Groups of unit ids in the order that they move. The units of one group move at once."""
    ranked = sorted(((move_rank(book, ship), ship.id) for ship in ships), key=lambda pair: pair[0])
    return [tuple(unit for _, unit in group) for _, group in groupby(ranked, key=lambda pair: pair[0])]


def fly(flight: Flight, manoeuvre: Manoeuvre) -> Flight:
    direction, turn, rise = _STEPS[manoeuvre]
    if direction is None and rise:
        return Flight(flight.hex, flight.level + rise, flight.facing, flight.straight, False, True, flight.reverse)
    hex = flight.hex if direction is None else flight.hex.neighbour(flight.heading + direction)
    straight = 1 if turn else min(flight.straight + 1, STRAIGHT_ENOUGH)
    slipped = bool(direction) and not turn
    return Flight(hex, flight.level + rise, (flight.facing + turn) % 6, straight, slipped, False, flight.reverse)


class Helm:
    """What one unit may do at its present speed, from any place that it might reach."""

    def __init__(self, book: Rulebook, world: World, ship: Ship, speed: int | None = None) -> None:
        self.book = book
        self._world, self._ship, self._speed = world, ship, ship.speed if speed is None else speed
        self.dangerous = bool(book.asteroid_fields or book.mines or world.laid_mines)
        self._known_dangers: dict[Place, dict[str, float]] = {}
        self.turn_mode = turn_mode(book, ship, speed)
        self._straight_only = ship.lone_crew == "straight"
        side = book.scenario.side(ship.side)
        self._exits = side.exit_edges if side.may_disengage else ()
        # Two helms with the same handling have the same steps.
        self.handling = self.turn_mode, self._straight_only, self._exits
        self._known_steps = book.known_steps.setdefault(self.handling, {})

    def hexes_until_turn(self, flight: Flight) -> int:
        return max(0, self.turn_mode - flight.straight)

    def options(self, flight: Flight) -> tuple[Manoeuvre, ...]:
        """Every legal step. There is always one: a unit boxed in by closed edges holds its place."""
        steps, field = self.open_steps(flight), self.book.map
        if field.floating or field.margin(flight.hex) > 0:
            return steps
        return tuple(step for step in steps if not self._edge_refusal(flight, step)) or (Manoeuvre.HOLD,)

    def open_steps(self, flight: Flight) -> tuple[Manoeuvre, ...]:
        """The steps that would be legal with no edge near."""
        limit = flight.level if abs(flight.level) >= HIGHEST_LEVEL else 0
        key = flight.straight >= self.turn_mode, self._straight_only, flight.slipped, flight.climbed, limit
        if (steps := self.book.open_steps.get(key)) is None:
            steps = self.book.open_steps[key] = tuple(step for step in _MOVES if not self._open_refusal(flight, step))
        return steps

    def safe_steps(self, flight: Flight) -> Sequence[tuple[Manoeuvre, Flight]]:
        """The legal steps that neither crash nor leave the map, and where each leads."""
        if (safe := self._known_steps.get(flight)) is None:
            if len(self._known_steps) >= _MOST_KNOWN:
                self._known_steps.clear()
            steps = ((step, fly(flight, step)) for step in self.options(flight))
            safe = self._known_steps[flight] = tuple(each for each in steps if not self.hazard(each[1]))
        return safe

    def refusal(self, flight: Flight, manoeuvre: Manoeuvre) -> str | None:
        """The rule that a step breaks, if any."""
        if manoeuvre is Manoeuvre.HOLD:
            return None if manoeuvre in self.options(flight) else "A unit must move when it can."
        return self._open_refusal(flight, manoeuvre) or self._edge_refusal(flight, manoeuvre)

    def _open_refusal(self, flight: Flight, manoeuvre: Manoeuvre) -> str | None:
        direction, turn, rise = _STEPS[manoeuvre]
        if self._straight_only and manoeuvre is not Manoeuvre.AHEAD:
            return "The last of the crew chose to fly straight this turn."
        if turn and flight.straight < self.turn_mode:
            return f"Turn mode {self.turn_mode}: fly {self.hexes_until_turn(flight)} more straight before turning."
        if direction and not turn and flight.slipped:
            return "One other step is needed between sideslips."
        level, slanted, book = flight.level + rise, direction is not None, self.book
        return climb_refusal(level, slanted, flight.climbed, book.altitude, book.slanted_moves) if rise else None

    def _edge_refusal(self, flight: Flight, manoeuvre: Manoeuvre) -> str | None:
        if (direction := _STEPS[manoeuvre][0]) is not None:
            edge = self.book.map.edge_crossed(flight.hex.neighbour(flight.heading + direction))
            if edge and edge not in self._exits:
                return f"This side may not leave by the {edge} edge."
        return None

    def hazard(self, flight: Flight) -> str | None:
        """What arriving here would cost the unit, as words that follow its name."""
        if self.book.map.bodies and (body := self.book.map.body_at(flight.place)):
            return f"crashes into {body.label}"
        if edge := self.book.map.edge_crossed(flight.hex):
            return f"leaves by the {edge} edge"
        return None

    def risk(self, flight: Flight) -> float:
        """The damage to expect from asteroids and mines on entering here."""
        return sum(self._dangers(flight.place).values()) if self.dangerous else 0.0

    def new_danger(self, start: Flight, end: Flight) -> str | None:
        """What a step would take the unit into that it is not in already, such as “asteroids”."""
        return next((danger for danger in self._dangers(end.place) if danger not in self._dangers(start.place)), None)

    def _dangers(self, place: Place) -> dict[str, float]:
        if place not in self._known_dangers:
            self._known_dangers[place] = dangers(self.book, self._world, self._ship, self._speed, place)
        return self._known_dangers[place]


def het_refusal(ship: Ship, at: int) -> str | None:
    """Why a high energy turn at this time is plainly impossible. Whether it is paid for is a secret."""
    if time_at(at).impulse == 1:
        return "No high energy turn is allowed on impulse 1."
    if ship.last_het is not None and at - ship.last_het < HET_DELAY:
        return f"High energy turns must be {HET_DELAY} impulses apart: next on {time_at(ship.last_het + HET_DELAY)}."
    if ship.sheet.uncontrolled:
        return "A ship with no control box left cannot make a high energy turn."
    if ship.lone_crew == "straight":
        return "The last of the crew chose to fly straight this turn."
    if at < ship.stopped_until:
        return stopped_reason(ship)
    return None


def stopped_reason(ship: Ship) -> str:
    return f"After its {ship.stopped_by} the ship is stopped until {time_at(ship.stopped_until)}."


def het_due(ship: Ship, now: int) -> bool:
    het = ship.secrets.het
    return het is not None and het.at == now and not het_refusal(ship, now)


def move_start(ship: Ship, now: int) -> Flight:
    """Where this impulse's step starts from."""
    return _turned_hard(ship, ship.flight) if het_due(ship, now) else ship.flight


def planned_flight(ship: Ship, now: int) -> Flight:
    """Where a course starts from, once a move that is chosen and a high energy turn that is ordered are made."""
    flight, het = move_start(ship, now), ship.secrets.het
    if ship.secrets.chosen_move:
        flight = fly(flight, ship.secrets.chosen_move)
    return _turned_hard(ship, flight) if het and het.at > now and not het_refusal(ship, het.at) else flight


def _turned_hard(ship: Ship, flight: Flight) -> Flight:
    assert ship.secrets.het is not None
    return flight._replace(facing=ship.secrets.het.facing, straight=0)


def breakdown_rating(ship: Ship) -> int:
    return ship.design.breakdown - ship.breakdowns


def breakdown_modifiers(ship: Ship) -> tuple[Modifier, ...]:
    modifiers = []
    if ship.hets < (2 if ship.nimble else 1) and not ship.crippled:
        modifiers.append(Modifier("second such turn" if ship.hets else "first such turn", -2))
    if ship.erratic and not ship.nimble:
        modifiers.append(Modifier("erratic", 1))
    if ship.skill:
        modifiers.append(Modifier(f"{GRADES[ship.skill]} crew", -ship.skill))
    return tuple(modifiers)


def breaks_down(ship: Ship, face: int) -> bool:
    """Whether this face of the die wrecks a high energy turn. Fighters never roll."""
    total = face + sum(modifier.amount for modifier in breakdown_modifiers(ship))
    return ship.design.kind != "fighter" and total >= breakdown_rating(ship)
