"""A battle's report: one HTML page that needs no other file, no script and no network."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from desktop.battle.battle import Battle
from desktop.battle.records import HUMAN, LogLine, Outcome, Time
from desktop.play.papers.card import card_sheet
from desktop.play.papers.courses import course_map, line_sample
from desktop.play.papers.diagram import diagram, unfolded
from desktop.play.papers.dossier import Dossier, Unit
from desktop.play.papers.marks import svg
from desktop.play.papers.markup import escaped, opening, table, table_row, tag
from desktop.scenario.goal_text import describe_goals

_TURNS_A_TABLE = 12
# In boxes: the widest sheet that is shown on its hull, and the width of one that is not.
_WIDEST_SHEET = 46
_REMS_A_BOX = 1.15
_RECORD_WIDTH = 300


def report(battle: Battle, side: str | None, title: str, players: Mapping[str, str]) -> str:
    """Of the battle itself this reads only the outcome. The rest is from the dossier, which has no other's secrets."""
    dossier = Dossier.of_battle(battle, side, title)
    sections = {
        "Forces": _forces(dossier, players),
        "Scores": _scores(battle.outcome),
        "Courses": _courses(dossier),
        "Sheets": _sheets(dossier),
        "Energy forms": _forms(dossier),
        "Log": _log(dossier, ((event.time, battle.describe(event)) for event in dossier.events)),
    }
    filled = [(name.split()[-1].lower(), name, html) for name, parts in sections.items() if (html := "\n".join(parts))]
    page = [
        *opening(f"{dossier.title}: battle report"),
        tag("h1", dossier.title),
        tag("p", _particulars(dossier), "muted"),
        *_result(dossier, battle.outcome),
        "<nav>" + " ".join(f'<a href="#{anchor}">{name}</a>' for anchor, name, _ in filled) + "</nav>",
        *(f'<section id="{anchor}">\n<h2>{name}</h2>\n{html}\n</section>' for anchor, name, html in filled),
        "</body>\n</html>\n",
    ]
    return "\n".join(page)


def _particulars(dossier: Dossier) -> str:
    scenario = dossier.setup.scenario
    facts = "Hexwake battle report", scenario.name * (scenario.name != dossier.title), f"{scenario.rules} rules"
    return " · ".join(filter(None, (*facts, *scenario.options)))


def _result(dossier: Dossier, outcome: Outcome | None) -> Iterator[str]:
    when = dossier.now
    if outcome:
        headline, why = outcome.headline, f"{outcome.reason} It ended on {when}."
    else:
        known = f"what {dossier.reader} knows, its secrets too" if dossier.reader else "only what every side can see"
        headline, why = f"Under way: {when}", f"This report holds {known}."
    yield f'<p class="result">{tag("strong", headline)} {escaped(why)}</p>'


def _forces(dossier: Dossier, players: Mapping[str, str]) -> Iterator[str]:
    scenario = dossier.setup.scenario
    for side in scenario.sides:
        player = players.get(side.name, HUMAN)
        about = [f"of {side.alliance}"] * bool(side.alliance) + [f"computer ({player})"] * (player != HUMAN)
        yield f"<h3>{escaped(side.name)} {tag('small', ', '.join(about))}</h3>"
        if side.goals:
            yield tag("p", f"Goal: {describe_goals(scenario, side)}.", "muted")
        units = (unit for unit in dossier.units if unit.side == side.name and (unit.sheet or unit.card))
        if rows := [table_row(unit.name, unit.design.name, unit.design.points, unit.fate) for unit in units]:
            yield table(("Unit", "Design", "Points", "Fate"), rows, "forces")


def _scores(outcome: Outcome | None) -> Iterator[str]:
    if outcome and outcome.scores:
        rows = (table_row(score.team, score.points, "; ".join(score.details) or "Nothing") for score in outcome.scores)
        yield table(("Side", "Points", "For"), rows, "scores")


def _courses(dossier: Dossier) -> Iterator[str]:
    if not dossier.courses:
        return
    yield f'<figure class="map">{svg(course_map(dossier), "The courses flown")}<figcaption>'
    for index, side in dossier.setup.scenario.coloured_sides:
        yield f'<span class="key">{svg(line_sample(index), "Line")}{escaped(side.name)}</span>'
    turn = "round" if dossier.in_rounds else "turn"
    yield f"A course runs from a dot to an arrow, and a number marks where that {turn} began."
    yield "A cross is a unit destroyed."
    if any(course.side is None for course in dossier.courses):
        yield "Thin grey lines are missiles."
    yield "</figcaption></figure>"


def _sheets(dossier: Dossier) -> Iterator[str]:
    if figures := [figure for unit in dossier.units for figure in _sheet(unit)]:
        yield from ('<div class="sheets">', *figures, "</div>")


def _sheet(unit: Unit) -> Iterator[str]:
    sheet, layout = unit.sheet, unit.layout
    caption = f"<figcaption>{tag('b', unit.name)} {tag('small', f'{unit.side} · {unit.fate}')}</figcaption>"
    if unit.card:
        drawing = svg(card_sheet(unit.card, _RECORD_WIDTH), unit.card.summary())
        yield f'<figure class="record">{caption}{drawing}</figure>'
    if sheet is None or layout is None:
        return
    words = f"{unit.name}: {sheet.interior} of {sheet.original_interior} boxes left"
    if layout.width <= _WIDEST_SHEET:
        frame, blocks = f'style="width:{layout.width * _REMS_A_BOX:.1f}rem"', [diagram(sheet, layout)]
    else:
        frame, blocks = 'class="unfolded"', list(unfolded(sheet, layout, _WIDEST_SHEET))
    yield f"<figure {frame}>{caption}{''.join(svg(block, words) for block in blocks)}</figure>"


def _forms(dossier: Dossier) -> Iterator[str]:
    for unit in (unit for unit in dossier.units if unit.filed_forms):
        yield f'<div class="form"><h3>{escaped(unit.name)} {tag("small", unit.side)}</h3>'
        for first in range(1, unit.turns_filed + 1, _TURNS_A_TABLE):
            turns = range(first, min(first + _TURNS_A_TABLE, unit.turns_filed + 1))
            used = (row for row in unit.filed_forms if row.cells)
            yield table(
                ("Turn", *turns),
                (table_row(row.label, *map(row.written, turns), style="total" * row.total) for row in used),
            )
        yield "</div>"


def _log(dossier: Dossier, lines: Iterable[tuple[Time, LogLine]]) -> Iterator[str]:
    yield '<input type="checkbox" id="moves"><label for="moves"> Show every move</label>\n<div class="log">'
    for turn, in_turn in groupby(lines, lambda pair: pair[0].turn):
        title = f"{'Round' if dossier.in_rounds else 'Turn'} {turn}"
        yield tag("h3", title if turn else "Before the battle")
        for (time, heading), run in groupby(in_turn, lambda pair: (pair[0], pair[1].tally and pair[1].tally.heading)):
            group = [line for _, line in run if line.text != title]
            for line in [_added_up(heading, group)] if heading else group:
                yield f'<p class="{line.tone}">{tag("time", time)}{escaped(line.text)}</p>'
    yield "</div>"


def _added_up(heading: str, lines: Sequence[LogLine]) -> LogLine:
    tallies = [line.tally for line in lines if line.tally]
    counts = Counter(tally.item for tally in tallies).most_common()
    items = ", ".join(f"{count} {item}" if count > 1 else item for item, count in counts)
    return LogLine(f"{heading} {items}. Rolls: {', '.join(tally.roll.replace(' = ', '=') for tally in tallies)}.")
