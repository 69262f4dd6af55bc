"""The rule tables that are in force: those of the open battle, scenario or design, and otherwise the stock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from desktop.exchange.library_files import read_tables
from desktop.scenario.rule_facts import RULE_FACTS
from desktop.scenario.tables import Table, house_tables
from resources import FOLDER
from ui.help.guide import guide
from ui.help.topics import TABLE, Topic

BATTLE = "this battle"


@cache
def stock_tables(rules: str) -> dict[str, Table]:
    return {table.id: table for table in read_tables(FOLDER / "tables" / f"{rules}.json").tables}


@cache
def rules_of_page(page: str) -> str | None:
    """The rule set whose tables a page shows."""
    pages = {guide(rules).topic(home).page: rules for rules in RULE_FACTS for home in guide(rules).tables}
    return pages.get(page)


@dataclass(frozen=True)
class Live:
    rules: str = ""
    tables: Mapping[str, Table] = field(default_factory=dict)
    # What has these tables, as in “this battle”.
    whose: str = ""

    def owns(self, rules: str) -> bool:
        return rules == self.rules and bool(self.tables)

    def edited(self, rules: str) -> dict[str, Table]:
        own = house_tables(self.tables.values(), stock_tables(rules)) if self.owns(rules) else ()
        return {table.id: table for table in own}

    def note(self, table: Table) -> str:
        """Empty for an edited table that still has the stock one's, which can speak of figures that have gone."""
        stock = stock_tables(self.rules).get(table.id) if table in self.edited(self.rules).values() else None
        return "" if stock and table.note == stock.note else table.note

    def tables_on(self, page: str) -> dict[str, list[Table]]:
        """By the anchor of the section that uses them."""
        placed: dict[str, list[Table]] = {}
        if rules := rules_of_page(page):
            tables, homes = stock_tables(rules) | self.edited(rules), guide(rules).listed(guide(rules).tables)
            for table_id in dict.fromkeys([*homes, *tables]):
                if table_id in tables and (home := guide(rules).table_topic(table_id)).page == page:
                    placed.setdefault(home.section, []).append(tables[table_id])
        return placed

    def weapon_topic(self, label: str, listing: bool = False) -> Topic | None:
        """The chart of the weapon that a label starts with. With `listing`, or with no chart, the table it is in."""
        found = [
            (name, row[0] if row[0] in self.tables and not listing else table.id)
            for table in self.tables.values()
            if table.columns[0] == "Weapon"
            for row in table.rows
            if f"{label} ".startswith((name := row[table.columns[1] == "Name"]) + " ")
        ]
        return guide(self.rules).table_topic(max(found, key=lambda each: len(each[0]))[1]) if found else None


def table_id(topic: Topic) -> str | None:
    return topic.mark.removeprefix(TABLE) if topic.mark.startswith(TABLE) else None
