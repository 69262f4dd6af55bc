"""Players' sets of tables: naming them, and reading and writing their files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from desktop.battle.rule_set import RULE_SETS
from desktop.battle.table_rules import table_rules
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.codec import Json, Malformed
from desktop.exchange.documents import either, ending_of, refuse_to_overwrite
from desktop.exchange.library_files import TableFile, tables_from_json, write_tables
from desktop.exchange.table_csv import CsvFile, NoTables, write_csv
from desktop.scenario.ids import fresh_id
from desktop.scenario.table_layout import TableProblem
from desktop.scenario.tables import Table, TableSet, house_tables

TABLE_ENDINGS = (".json", ".csv")
_MOST_PROBLEMS = 5


def editable_rules() -> list[str]:
    return [rules for rules in RULE_SETS if table_rules(rules).editable]


def named_afresh(library: Library, table_set: TableSet, also_taken: Iterable[TableSet] = ()) -> TableSet:
    """The set under a name that no other set has, and an id that nothing else in the library has."""
    others = [*library.table_sets.all(), *also_taken]
    names, wanted = {each.name.casefold() for each in others}, " ".join(table_set.name.split()) or "My tables"
    name = next(n for n in (f"{wanted} ({k})" if k > 1 else wanted for k in count(1)) if n.casefold() not in names)
    # `export` takes any kind of id. A scenario whose set is missing must not fall in with a stranger, either.
    taken = {each.id for each in others} | library.documents.ids()
    taken |= library.table_sets.wanted_ids() - {table_set.id}
    while (set_id := fresh_id(table_set.id or name, taken)) in library.designs.find([set_id]):
        taken.add(set_id)
    return replace(table_set, id=set_id, name=name)


def same_as(library: Library, table_set: TableSet, by_name: bool) -> TableSet | None:
    """A set in the library that plays just as this one does, and for choice the one with its id."""

    def figures(each: TableSet) -> object:
        return each.rules, {table.id: table.grid for table in each.tables}

    alike = (each for each in library.table_sets.all() if figures(each) == figures(table_set))
    alike = (each for each in alike if not by_name or each.name.startswith(table_set.name))
    return min(alike, key=lambda each: each.id != table_set.id, default=None)


def over_stock(library: Library, set_id: str, name: str, rules: str, tables: Sequence[Table]) -> TableSet:
    """A set of those tables that, once tidied, differ from the stock."""
    if rules not in editable_rules():
        raise Malformed(f"the tables are for the “{rules}” rules; those of {either(editable_rules())} can be changed")
    try:
        whole = TableSet(set_id, name, rules, tuple(tables))
    except ValueError as error:
        raise Malformed(str(error)) from None
    stock = library.tables(rules)
    return replace(whole, tables=house_tables(table_rules(rules).tidied(whole.over({}), stock).values(), stock))


def set_from_json(library: Library, fields: Json, file_stem: str) -> tuple[TableSet, list[str]]:
    """A set that can be played, with any warnings. It is not stored."""
    file = tables_from_json(fields)
    return _checked(library, replace(file, name=file.name or file_stem), {}, file.id)


def set_from_csv(library: Library, text: str, file_stem: str) -> tuple[TableSet, list[str]]:
    file = CsvFile(text)
    refusals = []
    # A file that names no rules is for the first that it suits.
    for rules in [file.rules] if file.rules else editable_rules():
        try:
            file.row_numbers.clear()
            tables = file.tables(library.tables(rules), file_stem)
            return _checked(library, TableFile(rules, tables, file.name or file_stem), file.row_numbers)
        except Malformed as refusal:
            refusals.append(refusal)
    raise next((each for each in refusals if not isinstance(each, NoTables)), refusals[0])


def _checked(
    library: Library, file: TableFile, row_numbers: Mapping[str, Sequence[int]], set_id: str = ""
) -> tuple[TableSet, list[str]]:
    def worded(problem: TableProblem) -> str:
        if numbers := row_numbers.get(problem.table.id):
            return f"row {numbers[problem.row or 0]}: {problem.placed('')}"
        return problem.text

    table_set = over_stock(library, set_id, file.name, file.rules, file.tables)
    stock, rules = library.tables(file.rules), table_rules(file.rules)
    if problems := rules.problems(tables := table_set.over(stock)):
        more = len(problems) - _MOST_PROBLEMS
        raise Malformed(" ".join(map(worded, problems[:_MOST_PROBLEMS])) + f" And {more} more." * (more > 0))
    used = {*rules.layouts(tables), *stock}
    unused = [f"No rule or weapon uses a table “{table.id}”." for table in file.tables if table.id not in used]
    if len(unused) == len(file.tables):
        raise Malformed(
            f"{' '.join(unused[:_MOST_PROBLEMS]) or 'It holds no tables.'} The tables are: {', '.join(stock)}."
        )
    return table_set, unused


def export_tables(library: Library, table_set: TableSet, path: Path, only: str | None = None) -> None:
    """Write every table that a set plays with, or only one, as JSON or CSV by the path's ending."""
    if (ending := ending_of(path)) not in TABLE_ENDINGS:
        raise Refusal(f"{path}: tables are exported as {either(TABLE_ENDINGS)}.")
    refuse_to_overwrite(path, library.path)
    tables = table_set.over(library.tables(table_set.rules))
    chosen = (tables[only],) if only else tuple(tables.values())
    if ending == ".json":
        write_tables(path, TableFile(table_set.rules, chosen, table_set.name, table_set.id))
    else:
        write_csv(path, table_set.name, table_set.rules, chosen, table_rules(table_set.rules).layouts(tables))
