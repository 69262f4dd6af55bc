"""What is looked up in every turn of a power battle or a boarding action."""

from collections.abc import Iterator, Mapping

from desktop.play.papers.marks import PALE, Block
from desktop.rules.boarding.rulebook import TURN_SECONDS, Rulebook
from desktop.rules.boarding.world import SECOND, Phase
from desktop.rules.power.allocation import MOST_POINTS, points_in_phase
from desktop.rules.power.world import PHASES
from desktop.scenario.tables import Table
from ui.printing.flow import Body, heading, packed
from ui.printing.tables import HEADER, Cell, grid, listing, note_block

_LABEL, _ROW = 22.0, 7.0
_POWER_TURN = (
    "Allocate power in secret. The ship with more movement points moves later, and a die breaks a tie. Each phase is "
    "sensors, movement, simultaneous fire and repair. A point buys a hex ahead, a hex ahead and a turn, a turn in "
    "place, a sideslip or a level, and every point is spent. Shields return to their allocated strength after "
    "each phase."
)


def phase_chart(tables: Mapping[str, Table], body: Body) -> Iterator[Block]:
    points = range(1, MOST_POINTS + 1)
    cells = [[Cell("Points", HEADER, True, "left"), *(Cell(str(n), HEADER, True) for n in points)]]
    for phase in range(1, PHASES + 1):
        fill = None if phase % 2 else PALE
        cells.append(
            [Cell(f"Phase {phase}", fill, True, "left"), *(Cell(str(points_in_phase(n, phase)), fill) for n in points)]
        )
    widths = [_LABEL, *[(body.width - _LABEL) / len(points)] * len(points)]
    chart = grid(cells, widths, [_ROW] * len(cells), 3.2, [1], range(1, len(points), 5))
    head = heading(body.width, "Movement chart", "The points that a ship spends in each phase of a turn.")
    return packed(body, head, [chart, note_block(_POWER_TURN, body.width, 3)])


def turn_chart(tables: Mapping[str, Table], body: Body) -> Iterator[Block]:
    head = heading(body.width, "Turn sequence and seconds", f"For a turn of {TURN_SECONDS} seconds.")
    book, room, seconds = Rulebook(tables), body.height - head.height, range(1, TURN_SECONDS + 1)
    metres = [
        (gait.capitalize(), *(f"{far * n / TURN_SECONDS:.3g}" for n in seconds)) for gait, far in book.gaits.items()
    ]
    costs = [(name.capitalize(), f"{tenths / SECOND:g}") for name, tenths in book.costs.items()]
    blocks = (
        *listing("Phases", (), [(phase.title, phase.numeral) for phase in Phase], body, room),
        *listing("Seconds taken from movement", (), costs, body, room),
        *listing("Metres covered", ("Seconds", *map(str, seconds)), metres, body, room, note="Half as far if slowed."),
    )
    return packed(body, head, blocks)
