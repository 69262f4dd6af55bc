"""Rows to one run of items, whether they stand in tables, under their labels or over several lines."""

import re
from collections.abc import Iterator
from dataclasses import replace

from desktop.exchange.spreadsheet import read_rows, trimmed
from desktop.exchange.stat_blocks.fields import items_in, labelled
from desktop.exchange.stat_blocks.labels import FIGURES, FLAGS, NAMES, SHIP_FIGURES, Item, keys_of
from desktop.exchange.stat_blocks.markup import Row
from desktop.exchange.stat_blocks.values import ARC, NOTHING

_MOST_COLUMNS = 100
_NO_SHIP = re.compile(r"(?i)values?|notes?|remarks?|comments?|ratings?|codes?|dice")
_RUNS_ON = re.compile(r"(?i)(?:,|\b(?:star ?ship|starfighter|capital|ship|space|piloting|gunnery|shields|skills?:))$")
_MOST_WRAPS = 8
# A line that was wrapped is at least this long.
_FULL_LINE = 40
_CUT_SHORT = re.compile(rf"(?:,|[ (](?!{NOTHING}|{ARC}|turbos|flaps|yes|starfighter$|capital$)[a-z]{{2,}})$")


def items_of(rows: list[Row]) -> list[Item]:
    items: list[Item] = []
    at = 0
    while at < len(rows):
        if table := _table(rows, at):
            more, at = table
            items += more
            continue
        row, at = _unwrapped(rows, at)
        more = items_in(row)
        if items and more and (under := _under_label(items[-1], more, row)):
            items[-1:] = under
        else:
            items += more
    return items


def _unwrapped(rows: list[Row], at: int) -> tuple[Row, int]:
    """A row with the rest of its list of skills or arcs, which books wrap, and the place of the row after it."""
    row, key, end = rows[at], _key(rows[at].text.partition(":")[0].strip()), at + 1
    for tail in rows[end : end + _MOST_WRAPS] if key in ("skills", "arc") and "\t" not in row.text.strip() else ():
        text = tail.text.strip()
        skills = key == "skills" and (_RUNS_ON.search(row.text[-20:]) or re.match("[a-z]+(?: [a-z]+)+ [0-9]", text))
        if ":" in text or not re.search("[0-9]", text) or not (skills or row.text.endswith(",")):
            break
        row = replace(row, text=f"{row.text} {text}", wraps=(*row.wraps, (len(row.text), tail.lines[0])))
        end += 1
    while end < min(len(rows), at + _MOST_WRAPS) and _runs_on(row, rows[end]):
        wrap = len(row.text), rows[end].lines[0]
        row, end = replace(row, text=f"{row.text} {rows[end].text}", wraps=(*row.wraps, wrap)), end + 1
    return row, end


def _runs_on(row: Row, tail: Row) -> bool:
    """Whether a paragraph of figures breaks off in the middle of a phrase, which the next line finishes."""
    text = row.text
    if tail.gap or tail.heading or "\t" in text + tail.text or not _FULL_LINE <= len(text) < 2000 or ", " not in text:
        return False
    open_bracket = text.count("(") > text.count(")") and ")" in tail.text.partition("(")[0]
    goes_on = _CUT_SHORT.search(text[-30:]) and re.match(r"[a-z0-9(][^:,]*(?:,|$)", tail.text)
    return bool(open_bracket or goes_on) and sum(item.key in FIGURES for item in items_in(row)) > 1


def _under_label(last: Item, items: list[Item], row: Row) -> list[Item]:
    """The items for a label that stood alone, if this row holds its value."""
    if last.value or not last.label or last.problem or not last.first:
        return []
    if last.key in ("weapons", "sensors", "skills") or (last.key in FLAGS and len(row.text.strip()) > 3):
        return []
    loose = all(item.key in ("text", "traits") for item in items)
    if loose or (last.key == "skill" and not items[0].value):
        found = labelled(last.label, row.text, row.lines[0], last.line)
        return [replace(found[0], first=True, gap=last.gap), *found[1:]]
    return []


def _table(rows: list[Row], at: int) -> tuple[list[Item], int] | None:
    """The items of a table that starts at this row, and the row after it."""
    text = rows[at].text
    for separator in ["\t"] if "\t" in text else [each for each in ("  ", ";", ",") if each in text]:
        head = trimmed(_cells(rows[at], separator))
        if len(head) > 1 and (table := (_across if _is_header(head) else _down)(rows, at, head, separator)):
            return table
    return None


def _cells(row: Row, separator: str) -> list[str]:
    if separator in ";," and '"' in row.text and len(row.text) < 10_000:
        return read_rows(row.text, separator)[0]
    return [cell.strip() for cell in row.text.split(separator)]


def _is_header(cells: list[str]) -> bool:
    known = [keys for cell in cells if (keys := keys_of(cell))]
    figures = any(key in FIGURES for keys in known for key in keys)
    plain = not any(re.search("[0-9]", cell) for cell in cells)
    return figures and plain and 2 * len(known) > sum(map(bool, cells)) > 1 and known[0] != ("skill",)


def _across(rows: list[Row], at: int, head: list[str], separator: str) -> tuple[list[Item], int] | None:
    """A table with its labels along the top, and a ship or a weapon in each row."""
    top, keys = rows[at], {key for cell in head for key in keys_of(cell)}
    subject = "Name" if keys & SHIP_FIGURES else "Weapon"
    head = [subject if set(keys_of(cell)) & NAMES and subject == "Weapon" else cell for cell in head]
    if not keys & NAMES and not keys_of(head[0]) and (subject == "Name" or "weapons" not in keys):
        head[0] = subject
    # The name comes first, and a weapon before its figures, wherever their columns are.
    order = sorted(range(len(head)), key=lambda x: {"name": 0, "craft": 0, "weapons": 1}.get(_key(head[x]), 2))
    items: list[Item] = []
    end = at + 1
    while end < len(rows) and len(head) <= _MOST_COLUMNS:
        row, cells = rows[end], _cells(rows[end], separator)
        if len(cells) < 2 or _is_header(cells) or keys_of(cells[0]) or any(i.key in FIGURES for i in items_in(row)):
            break
        ragged = len(trimmed(cells)) > len(head) or len(cells) < len(head)
        if ragged and len(filled := list(filter(None, cells))) == len(head):
            cells, ragged = filled, False
        for x in (x for x in order if x < len(cells) and cells[x]):
            items += _cell(head[x], cells[x], row.line_of(x), top.line_of(x))
        if ragged:
            problem = f"this row has {len(cells)} cells under {len(head)} headings"
            items.append(Item("unknown", "", row.lines[0], problem=problem))
        end += 1
    return (items, end) if items else None


def _down(rows: list[Row], at: int, head: list[str], separator: str) -> tuple[list[Item], int] | None:
    """A table with its labels down the side, and a ship in each column."""
    first = _cells(rows[at + 1], separator) if at + 1 < len(rows) else []
    if len(first) < 3 or not _key(first[0]) or any(map(keys_of, first[1:])) or len(head) > _MOST_COLUMNS:
        return None
    # Spaces cannot show an empty corner.
    head = ["", *head] if len(head) == len(first) - 1 and separator == "  " else head
    if len(head) < 3 or _key(head[0]) not in ("", *NAMES) or not all(head[1:]) or any(map(keys_of, head[1:])):
        return None
    if any(item.key in FIGURES for item in items_in(rows[at])):
        return None
    end = at + 1
    while end < len(rows) and _goes_on_down(_cells(rows[end], separator), rows[end]):
        end += 1
    body = [(row, _cells(row, separator)) for row in rows[at + 1 : end]]
    ships = [x for x in range(1, len(head)) if not _NO_SHIP.fullmatch(head[x])]
    items: list[Item] = []
    for x in ships or [1]:
        items += labelled("Name", head[x], rows[at].line_of(x), rows[at].line_of(0)) * bool(ships)
        for row, cells in body:
            if len(cells) > 1 and (len(trimmed(cells)) > len(head) or len(cells) < len(head)):
                problem = f"this row has {len(cells) - 1} values for {len(head) - 1} columns"
                items.append(Item("unknown", "", row.lines[0], problem=problem))
            elif x < len(cells) and cells[x]:
                items += _cell(cells[0], cells[x], row.line_of(x), row.line_of(0))
    return items, end


def _goes_on_down(cells: list[str], row: Row) -> bool:
    if len(cells) == 1:
        return _key(cells[0]) in ("weapons", "sensors")
    return bool(cells[0]) and _key(cells[0]) not in NAMES and not (row.gap and not _key(cells[0]))


def _cell(label: str, value: str, line: int, label_line: int) -> Iterator[Item]:
    if _key(label) == "weapons":
        # A cell may hold a whole weapon.
        for item in items_in(Row(f"Weapon: {value}", (line,))):
            yield replace(item, label_line=label_line)
    else:
        yield from labelled(label, value, line, label_line)


def _key(label: str) -> str:
    return next(iter(keys_of(label)), "")
