from dataclasses import replace

import pytest

from desktop.database import design_search
from desktop.database.design_search import Query
from desktop.database.library import Library
from tests.benchmarks.search import QUERIES, fleet_of
from tests.support import DESIGNS

ODD = replace(DESIGNS["viper"], id="odd", name='Épée 50% "星" Straße', fleet="Łódź", role="<b>&")
OWN = [*fleet_of(200), ODD]
PLAIN = str.maketrans({"é": "e", "ø": "o", "ł": "l", "ó": "o", "ź": "z", "ß": "ss"})


@pytest.fixture(scope="module")
def designs(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("many") / "hexwake.sqlite") as library:
        library.documents.save(designs=OWN)
        yield library.designs


def found_by(weapon, kind):
    if kind in ("power", "character"):
        return f"{'Power' if kind == 'power' else 'Personal'} {weapon.name}"
    return f"D6 {weapon.type}" if kind == "craft" else weapon.weapon


def passes(design, query):
    words = (getattr(design, name, "") for name in ("name", "id", "fleet", "role", "kind", "scale", "species"))
    text = " ".join(words).lower().translate(PLAIN)
    return (
        all(word in text for word in query.text.lower().translate(PLAIN).split())
        and all(getattr(query, name) in (None, getattr(design, name)) for name in ("kind", "fleet", "role"))
        and query.weapon in (None, *(found_by(mount, design.kind) for mount in design.weapons))
        and query.family in (None, design.kind if design.kind in ("craft", "power", "character") else "boxed")
        and query.scale in (None, getattr(design, "scale", ""))
        and (query.moves_by is None or getattr(design, query.moves_by, None) is not None)
        and query.stock in (None, design.id in DESIGNS)
        and (query.least_points or 0) <= design.points <= (10**9 if query.most_points is None else query.most_points)
    )


TEXTS = ("EPEE", "é", "%", "_", '"', "lodz", "STRASSE", "<b>&", "meridian-cruiser", "meridian-cxxcruiser", "sp")


@pytest.mark.parametrize("few", [0, 10**6], ids=["in the list's order", "from an index"])
def test_either_way_of_searching_finds_what_reading_every_design_would(designs, monkeypatch, few):
    monkeypatch.setattr(design_search, "_FEW", few)
    for query in (*QUERIES.values(), *map(Query, TEXTS), Query(least_points=280), Query(most_points=0)):
        expected = sorted(each.id for each in (*DESIGNS.values(), *OWN) if passes(each, query))
        assert sorted(each.id for each in designs.page(query, size=999).designs) == expected, query


def test_pages_follow_one_another_in_the_order_of_names(designs):
    listed, more = [], True
    while more:
        page, more = designs.page(Query(stock=False), len(listed), 67)
        listed += page
    assert len({each.id for each in listed}) == len(OWN)
    names = [each.name.lower().translate(PLAIN) for each in listed]
    assert names == sorted(names)
    assert designs.summaries(["odd"])[0].outline == ODD.outline


def test_a_pasted_essay_or_stray_characters_are_searched_for_like_any_text(designs):
    assert designs.page(Query(" ".join(f"elaborate{n}" for n in range(3000)))).designs == []
    assert [each.id for each in designs.page(Query("\0 épée\udc80")).designs] == ["odd"]


def test_the_index_follows_changes(library):
    library.designs.update(ODD)
    library.designs.update(replace(ODD, name="Sabre"))
    assert [len(library.designs.page(Query(text)).designs) for text in ("epee", "sabre")] == [0, 1]
    assert "Łódź" in library.designs.facets().fleets
    library.designs.remove(["odd"])
    assert library.designs.page(Query("sabre")).designs == []
    assert "Łódź" not in library.designs.facets().fleets
