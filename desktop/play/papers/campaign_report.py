"""A campaign's report: one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from desktop.campaign.events import Event, Tally, TurnBegan
from desktop.campaign.state import GAME_MASTER
from desktop.campaign.view import KnownSystem, View
from desktop.play.papers.marks import side_colour
from desktop.play.papers.markup import escaped, opening, table, table_row, tag
from desktop.scenario.scenario import GRADES

# By a faction's slot, so that factions can be told apart in grey too.
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "12 5", "4 6")
_CHARTS = {"strength": "Fleet strength", "income": "Income", "territory": "Systems held"}
_STYLE = """\
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: 1.2rem; }
.charts figcaption { color: inherit; font-weight: 700; }
.map > svg { max-height: 34rem; }
table { table-layout: fixed; margin-top: .6rem; }
.systems th:nth-child(4) { width: 42%; }
.systems th:is(:nth-child(3), :nth-child(5)), .ships th:nth-child(n + 4) { width: 5.6rem; }
.ships th:nth-child(3) { width: 24%; }
.log p { padding-left: 0; text-indent: 0; }
.log .heading { font-weight: 700; }
"""


def campaign_report(name: str, view: View, history: Sequence[Tally], journal: Sequence[Event]) -> str:
    """It is given only what its reader may know, and so can hold nothing else."""
    sections = {
        "Sector": _sector(view),
        "History": _history(view, history),
        "Fleets": _fleets(view),
        "Journal": _journal(journal),
    }
    filled = {title: html for title, parts in sections.items() if (html := "\n".join(parts))}
    if view.ending:
        headline, why = view.ending.headline, f"{view.ending.reason} It ended on turn {view.turn}."
    else:
        known = "every faction's secrets" if view.faction == GAME_MASTER else f"what {view.faction} knows"
        headline, why = f"Under way: turn {view.turn}", f"This report holds {known}."
    page = [
        *opening(f"{name}: campaign report", _STYLE),
        tag("h1", name),
        tag("p", " · ".join(("Hexwake campaign report", *(rival.name for rival in view.factions))), "muted"),
        f'<p class="result">{tag("strong", headline)} {escaped(why)}</p>',
        "<nav>" + " ".join(f'<a href="#{title.lower()}">{title}</a>' for title in filled) + "</nav>",
        *(f'<section id="{title.lower()}">\n<h2>{title}</h2>\n{html}\n</section>' for title, html in filled.items()),
        "</body>\n</html>\n",
    ]
    return "\n".join(page)


def _sector(view: View) -> Iterator[str]:
    if not (systems := list(view.systems.values())):
        return
    slots = {rival.name: rival.slot for rival in view.factions}
    xs, ys = [each.at.x for each in systems], [each.at.y for each in systems]
    unit = max(1, max(xs) - min(xs), max(ys) - min(ys)) / max(40, 9 * len(systems) ** 0.5)
    box = (min(xs) - 6 * unit, min(ys) - 3 * unit, max(xs) - min(xs) + 12 * unit, max(ys) - min(ys) + 7 * unit)
    yield f'<figure class="map"><svg role="img" aria-label="The sector" viewBox="{" ".join(f"{n:g}" for n in box)}">'
    lanes = (f"M{a.at.x} {a.at.y}L{b.at.x} {b.at.y}" for a in systems for b in map(view.systems.get, a.neighbours) if b)
    yield f'<path d="{"".join(lanes)}" stroke="#9aa1ad" stroke-width="{unit / 7:g}"/>'
    yield f'<g font-size="{1.2 * unit:g}" text-anchor="middle" stroke-width="{unit / 7:g}">'
    for system in systems:
        (x, y, _), slot = system.at, slots.get(system.owner or "")
        yield f'<circle cx="{x}" cy="{y}" r="{1.2 * unit:g}" stroke="#222a38" fill="{_colour(slot)}"/>'
        mark = slot or "?" * (system.seen_on is None)
        yield f'<text x="{x}" y="{y + 0.43 * unit:g}" fill="{"#fff" if slot else "#172033"}">{mark}</text>'
        halo = f'stroke="#f4f5f8" stroke-width="{unit / 2:g}" paint-order="stroke"'
        yield f'<text x="{x}" y="{y + 2.6 * unit:g}" {halo}>{escaped(system.name)}</text>'
    key = ", ".join(f"{slot} {name}" for name, slot in slots.items())
    yield f"</g></svg>{tag('figcaption', f'Held by: {key}. A question mark is a system not yet scouted.')}</figure>"
    rows = (_system_row(view, system) for system in systems if system.seen_on is not None)
    yield table(("System", "Held by", "Income", "Ships seen", "Last seen"), rows, "systems")


def _colour(slot: int | None) -> str:
    return side_colour(slot - 1) if slot else "#fff"


def _system_row(view: View, system: KnownSystem) -> str:
    seen = (
        f"{contact.faction}: {', '.join(view.depot.class_of(design).name for design in contact.designs)}"
        for contact in system.contacts
    )
    name = system.name + " (shipyard)" * bool(system.shipyard)
    return table_row(name, system.owner or "Nobody", system.income, "; ".join(seen), f"Turn {system.seen_on}")


def _history(view: View, history: Sequence[Tally]) -> Iterator[str]:
    rivals = [rival for rival in view.factions if any(tally.faction == rival.name for tally in history)]
    if (last := max((tally.turn for tally in history), default=0)) < 2:
        return
    strokes = {
        each.name: f'fill="none" stroke-width="2" stroke="{_colour(each.slot)}" '
        f'stroke-dasharray="{_DASHES[each.slot - 1]}"'
        for each in rivals
    }
    yield '<div class="charts">'
    for figure, title in _CHARTS.items():
        if not (top := max(getattr(tally, figure) for tally in history)):
            continue
        yield f'<figure>{tag("figcaption", title)}<svg role="img" aria-label="{title}" viewBox="0 0 300 180">'
        yield '<path d="M40 10V160H295" fill="none" stroke="#9aa1ad"/>'
        yield '<g font-size="11" fill="#4a5260" text-anchor="end">'
        yield f'<text x="36" y="15">{top}</text><text x="36" y="163">0</text>'
        yield f'<text x="72" y="175">Turn 1</text><text x="297" y="175">{last}</text></g>'
        for name, stroke in strokes.items():
            own = (tally for tally in history if tally.faction == name)
            points = (
                f"{40 + 250 * (t.turn - 1) / (last - 1):.1f},{160 - 150 * getattr(t, figure) / top:.1f}" for t in own
            )
            yield f'<polyline points="{" ".join(points)}" {stroke}/>'
        yield "</svg></figure>"
    yield "</div><p>"
    for name, stroke in strokes.items():
        yield f'<span class="key"><svg viewBox="0 0 48 6"><path d="M0 3H48" {stroke}/></svg>{escaped(name)}</span>'
    yield "</p>"


def _fleets(view: View) -> Iterator[str]:
    for fleet in sorted(view.fleets.values(), key=lambda fleet: fleet.faction):
        about = [fleet.faction, *([f"at {view.systems[fleet.at].name}"] if view.systems else [])]
        about += [f"bound for {view.systems[fleet.route[-1]].name}"] if fleet.route else []
        yield f"<h3>{escaped(fleet.name)} {tag('small', ', '.join(about))}</h3>"
        rows = []
        for ship in view.with_craft(view.ships_of(fleet.id)):
            officer, design = view.crew[ship.officer], view.depot.class_of(ship.design).name
            grade = GRADES[view.depot.rank(officer)] + ", wounded" * (view.turn < officer.fit_on)
            troops = view.depot.class_of(ship.design).troops
            losses = (
                f"{view.depot.damage(ship)}%",
                f"{ship.casualties}%",
                f"{troops - ship.troops_lost} of {troops}" * bool(troops),
            )
            rows.append(
                table_row(ship.name, design, f"{officer.full_name} ({grade})", *losses, ship.battles, ship.kills)
            )
        yield table(("Ship", "Design", "Officer", "Damage", "Casualties", "Troops", "Battles", "Kills"), rows, "ships")


def _journal(journal: Sequence[Event]) -> Iterator[str]:
    yield '<div class="log">'
    for turn, events in groupby(journal, lambda event: event.turn):
        yield from [] if turn else [tag("h3", "At the start")]
        for event in sorted(events, key=lambda event: not isinstance(event, TurnBegan)):
            yield tag("h3", event.text) if isinstance(event, TurnBegan) else tag("p", event.text, event.tone)
    yield "</div>"
