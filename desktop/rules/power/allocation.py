"""The power form: its lines, what is wrong with one, and what it buys."""

from fractions import Fraction

from desktop.rules.power.orders import Form
from desktop.rules.power.world import PHASES, SHIELD_NUMBERS, Allocation, Ship
from ship_sheets.energy import Line, write_energy
from ship_sheets.power_ship import SHIELD_NAMES, generator_key, weapon_key

MOVEMENT = "movement"
# The key of the problem that belongs to no one line.
TOTAL = "total"
# No engine is fast enough to make a longer move worth plotting.
MOST_POINTS = 30


def points_in_phase(points: int, phase: int) -> int:
    """
    >>> [[points_in_phase(points, phase) for phase in (1, 2, 3)] for points in (4, 5)]
    [[1, 2, 1], [2, 1, 2]]
    """
    each, left = divmod(points, PHASES)
    return each + (left == (1 if phase == 2 else 2))


def movement_points(ship: Ship, power: int) -> int:
    return min(MOST_POINTS, ship.design.movement_for(power))


def form_lines(ship: Ship) -> list[Line]:
    """A system that is out may be given power, in the hope of a repair."""
    design, power = ship.design, ship.power

    def line(line_id: str, label: str, group: str, amounts: list[int], rule: str) -> Line:
        out = " It is out, and does nothing until it is repaired." * (line_id in ship.damage.out)
        allowed = tuple(Fraction(n) for n in sorted({0, *amounts}) if n <= power)
        return Line(line_id, label, group, allowed, rule + out)

    def buys(ratio: tuple[int, int], what: str) -> str:
        return f"{ratio[0]} power buys {ratio[1]} {what} point{'s' * (ratio[1] > 1)}"

    speeds = [design.power_to_move(n) for n in range(movement_points(ship, power) + 1)]
    rule = f"{buys(design.movement_ratio, 'movement')}, up to {movement_points(ship, power)}."
    lines = [line(MOVEMENT, "Movement", "Movement", speeds, rule)]
    for n, cap in ((n, cap) for n, cap in enumerate(design.shields, 1) if cap):
        amounts = [design.power_to_shield(points) for points in range(cap + 1)]
        rule = f"{buys(design.shield_ratio, 'shield')}, up to {cap}."
        lines.append(line(generator_key(n), f"Shield #{n} {SHIELD_NAMES[n - 1]}", "Shields", amounts, rule))
    for n, weapon in enumerate(design.weapons, 1):
        amounts = [*range(weapon.power + 1)] if weapon.beam else [weapon.power]
        takes = f"Takes up to {weapon.power}, and does that much damage"
        takes = takes if weapon.beam else f"Arms for exactly {weapon.power}, and does {weapon.damage} damage"
        rule = f"{takes}. Chart {weapon.chart}; fires {', '.join(weapon.arcs)}."
        lines.append(line(weapon_key(n), design.weapon_label(n), "Weapons", amounts, rule))
    return lines


def form_problems(ship: Ship, form: Form) -> dict[str, str]:
    """Every problem at once, under the id of its line or `TOTAL`."""
    lines, problems = {line.id: line for line in form_lines(ship)}, {}
    for line_id, amount in form.items():
        if (line := lines.get(line_id)) is None:
            problems[line_id] = f"{ship.name} has no line “{line_id}”."
        elif amount not in line.allowed and (amount <= ship.power or amount.denominator > 1):
            problems[line_id] = f"{line.label} cannot take {write_energy(amount)}. {line.rule}"
    if (total := sum(form.values())) > ship.power:
        problems[TOTAL] = f"That is {write_energy(total)} power, and {ship.name} has {ship.power}."
    return problems


def read_form(ship: Ship, form: Form) -> Allocation:
    weapons = range(1, len(ship.design.weapons) + 1)
    return Allocation(
        int(form.get(MOVEMENT, 0)),
        tuple(int(form.get(generator_key(n), 0)) for n in SHIELD_NUMBERS),
        tuple(int(form.get(weapon_key(n), 0)) for n in weapons),
    )


def write_form(allocation: Allocation) -> dict[str, Fraction]:
    amounts = {
        MOVEMENT: allocation.movement,
        **{generator_key(n): power for n, power in enumerate(allocation.shields, 1)},
        **{weapon_key(n): power for n, power in enumerate(allocation.weapons, 1)},
    }
    return {line: Fraction(power) for line, power in amounts.items() if power}
