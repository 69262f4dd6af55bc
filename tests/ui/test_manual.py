"""The manual and its ties to the rules, with no window."""

import re
from html import unescape
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

import desktop.rules
from desktop.battle.records import Decision, Event, Order
from desktop.battle.rule_set import COMPANION, RULE_SETS
from desktop.campaign import orders as campaign_orders
from desktop.scenario.tables import Table
from installer.contents import data_files
from resources import MANUAL
from ui.help.guide import guide, record_topic
from ui.help.live import Live, stock_tables, table_id
from ui.help.manual import MARKDOWN, Grid, page, page_names, read_page, section
from ui.help.quotes import quote_pattern
from ui.help.screens import PAGES
from ui.help.search import Index
from ui.help.topics import Topic
from ui.help.typeset import Typesetter

ROOT = Path(__file__).parents[2]
GUIDES = (*RULE_SETS, COMPANION, "campaign", "common")
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for package in ("desktop", "ui")
    for path in (ROOT / package).rglob("*.py")
}


def exists(topic):
    if not (found := section(topic)):
        return False
    if wanted := table_id(topic):
        return wanted in [table.id for table in Live().tables_on(topic.page).get(found.anchor, ())]
    return not topic.mark or found.passage(topic.mark) is not None


def kinds(*bases):
    found = [kind for base in bases for kind in base.__subclasses__()]
    return found + kinds(*found) if found else []


def records_of(rules):
    for module in walk_packages(desktop.rules.__path__, "desktop.rules."):
        import_module(module.name)
    own = ("desktop.battle.", "desktop.rules.common.", f"desktop.rules.{'impulse' if rules == COMPANION else rules}.")
    found = [kind for kind in kinds(Event, Order, Decision) if kind.__module__.startswith(own)]
    return [kind for kind in found if rules == COMPANION or ".companion." not in kind.__module__]


def shown(topic, live):
    """The words of a page that stand, and are not struck out."""
    html = re.sub(r'<span class="stale">.*?</span>', "", Typesetter(Topic.read(topic), live).html())
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).replace("\N{WORD JOINER}", "").split())


def edited(rules, table, row, column, text):
    tables = dict(stock_tables(rules))
    grid = [list(each) for each in tables[table].grid]
    grid[row][column] = text
    return Live(rules, tables | {table: tables[table].with_grid(grid)}, "this battle")


@pytest.mark.parametrize("rules", [*RULE_SETS, COMPANION])
def test_every_event_order_and_decision_has_a_section(rules):
    records = records_of(rules)
    assert all(any(issubclass(kind, base) for kind in records) for base in (Event, Order, Decision))
    topics = {kind.__name__: record_topic(rules, kind) for kind in records}
    assert [name for name, topic in topics.items() if not (topic and exists(topic))] == []


def test_every_order_of_a_campaign_has_a_section():
    assert [kind for kind in kinds(campaign_orders.Order) if not record_topic("campaign", kind)] == []


@pytest.mark.parametrize("name", GUIDES)
def test_a_guide_names_only_what_there_is(name):
    own = guide(name)
    addresses = [own.page, *own.records, *own.places, *own.words, *own.tables, *filter(None, [own.other_tables])]
    assert [address for address in addresses if not exists(own.topic(address))] == []

    sets = RULE_SETS if name == "common" else [name]
    records = kinds(campaign_orders.Order) if name == "campaign" else [k for each in sets for k in records_of(each)]
    assert {each.partition(".")[0] for each in own.listed(own.records)} - {kind.__name__ for kind in records} == set()


def test_the_guides_name_only_modules_classes_and_functions_that_there_are():
    known = []
    for module, path in SOURCES.items():
        outer = module
        known.append(module)
        for indent, name in re.findall(r"^(    )?(?:class|def) (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            known.append(f"{outer if indent else module}.{name}")
            outer = outer if indent else known[-1]
    every = "\n".join(known) + "\n"
    places = [place for name in GUIDES for place in guide(name).listed(guide(name).places)]
    assert [place for place in places if f".{place}\n" not in every] == []
    assert [module for module in PAGES if module not in SOURCES and f"{module}.__init__" not in SOURCES] == []
    assert [address for address in PAGES.values() if not exists(Topic.read(address))] == []


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_table_is_shown_with_a_rule_and_its_quotations_are_found(rules):
    own = guide(rules)
    assert set(own.listed(own.tables)) == set(stock_tables(rules)) >= {*own.quotes, *own.copies}

    def grids(topic):
        return [[cell.plain for cell in part.rows[0]] for part in section(topic).parts if isinstance(part, Grid)]

    def is_found(topic):
        if topic.mark.startswith("|"):
            return any(topic.mark[1:] in headings for headings in grids(topic))
        return any(re.search(quote_pattern(topic.mark), text) for _, text in section(topic).passages())

    assert [quote for quotes in own.quotes.values() for quote in quotes if not is_found(own.topic(quote))] == []
    for table, first in own.copies.items():
        assert [headings[0] for headings in grids(own.table_topic(table))].count(first) == 1, table


def test_every_link_and_anchor_in_the_manual_and_the_readme_resolves():
    links = [
        (path, token.attrs.get("href") or token.attrs["src"])
        for path in (ROOT / "README.md", *MANUAL.glob("*.md"))
        for block in MARKDOWN.parse(path.read_text(encoding="utf-8"))
        for token in block.children or ()
        if token.type in ("link_open", "image")
    ]

    def resolves(path, link):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        if not target.is_file() or (path.parent == MANUAL and MANUAL not in target.resolve().parents):
            return False
        sections = read_page("", target.read_text(encoding="utf-8")) if anchor else ()
        return not anchor or anchor in [each.anchor for each in sections]

    assert len(links) > 50
    assert [(path.name, link) for path, link in links if not resolves(path, link)] == []


def test_no_word_of_a_page_is_lost_in_reading_it():
    for name in page_names():
        source = re.sub(r"!\[.*?\)|\]\([^)]*\)|```\w+", " ", (MANUAL / f"{name}.md").read_text(encoding="utf-8"))
        read = " ".join(f"{each.title} {' '.join(text for _, text in each.passages())}" for each in page(name))
        assert [word for word in set(re.findall("[a-z]{3,}", source)) if word not in read] == [], name


def test_the_app_carries_the_manual():
    assert (str(MANUAL), "resources/manual") in data_files()


def test_an_edited_table_is_shown_as_house_and_the_text_gives_way_to_it():
    stock = shown("rules", Live("impulse", stock_tables("impulse"), "this battle"))
    assert "35 if large" in stock and "Mines published · in force for this battle" in stock and "Edited" not in stock
    own = shown("rules", edited("impulse", "mines", 2, 1, "77"))
    assert "Mines house · edited for this battle" in own and "large 77" in own
    assert "35 if large" not in own and "for (see Mines )" in own
    assert "Phaser-1 published" in own
    excerpt = Index(edited("impulse", "mines", 2, 1, "77")).find("mine explodes once")[0].excerpt
    assert "for (see the table)" in excerpt and "35" not in excerpt


def test_a_column_or_a_whole_table_that_repeats_an_edited_one_gives_way_too():
    assert "Walk 12" in shown("boarding", Live())
    walking = shown("boarding", edited("boarding", "gaits", 2, 1, "14"))
    assert "Walk 12" not in walking and "walk 14" in walking
    assert shown("rules", Live()).count("0 5 10 15 20 30") == 1
    rocks = shown("rules", edited("impulse", "asteroids", 4, 6, "44"))
    assert "0 5 10 15 20 30" not in rocks and "0 5 10 15 20 44" in rocks


def test_the_tables_of_one_rule_set_do_not_show_on_the_page_of_another():
    assert shown("rules", edited("dogfight", "mines", 1, 1, "9D")) == shown("rules", Live())


def test_a_players_own_table_is_plain_text_and_can_be_found():
    name = '<img src="x"><b>Zap & Co'
    own = Table("zap", name, "published", ("Range", name), (("hit", "<i>3"),), "<a href='x'>note")
    live = Live("impulse", stock_tables("impulse") | {"zap": own}, "this battle")
    assert f"{name} house · edited for this battle <a href='x'>note Range {name} hit <i>3" in shown("rules", live)
    (hit,) = Index(live).find("zap")
    assert (str(hit.topic), hit.title) == ("rules#sensors-and-fire/@zap", name)
    assert "<img" not in hit.excerpt


def test_search_ranks_titles_and_the_rules_in_play_first():
    def first(index, query):
        return str(index.find(query)[0].topic._replace(mark=""))

    impulse, chase = Index(Live("impulse")), Index(Live("chase"))
    assert first(impulse, "preplot") == "rules#preplotted-movement"
    assert first(impulse, "damage").startswith("rules#") and first(chase, "damage") == "chase#damage"
    assert first(impulse, "erratic maneuvers") == "rules#manoeuvres"
    assert impulse.find("turn modes")[0].topic.mark == "@turn-modes"
    assert "<b>Breakdown</b>" in " ".join(hit.excerpt for hit in impulse.find("breakd"))
    assert all(exists(hit.topic) for hit in impulse.find("shield"))
    for nonsense in ("", '"', "* OR (zzzz", "zzzz", "_", "\0", "²½ ⅷ", "NEAR(zzzz b)"):
        assert impulse.find(nonsense) == []
