"""The time to find the first page of designs among 10,000, against that among 1,000."""

from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from desktop.database.design_search import Query
from desktop.database.library import Library
from desktop.scenario.ids import fresh_id
from tests.support import DESIGNS

SIZES, REPEATS = (1_000, 10_000), 41
FLEETS = ("Meridian", "Harrow", "Étoile", "Zenith", "Corsair", "Tern", "Oblique", "Vantage")
ROLES = ("cruiser", "frigate", "gunboat", "carrier", "tanker", "scout", "raider", "escort", "monitor", "tug")
SYLLABLES = ("al", "bé", "cor", "dun", "el", "fa", "gri", "ho", "is", "ka", "lor", "mi", "nø", "pe", "ru", "sa", "tor")
QUERIES = {
    "everything": Query(),
    "one design": Query("quixote"),
    "no design": Query("xylophone"),
    "a word in 1 of 10": Query("frigate"),
    "a word late in the list": Query("zenith"),
    "accents and case": Query("ETOILE"),
    "part of a word": Query("ridia"),
    "part of a word, in 1 of 150": Query("dunka"),
    "one letter": Query("k"),
    "two letters, rare": Query("xo"),
    "one Chinese character": Query("星"),
    "two common words": Query("harrow tanker"),
    "three common words": Query("harrow tanker dun"),
    "common words that never meet": Query("harrow zenith"),
    "fleet": Query(fleet="Vantage"),
    "weapon": Query(weapon="heavy-laser"),
    "points": Query(least_points=100, most_points=104),
    "stock": Query(stock=True),
    "word, kind and points": Query("corsair", kind="ship", least_points=50, most_points=200),
    "word and every filter": Query("o", "fighter", "Tern", "scout", "laser", False, 20, 250),
    "craft for a dogfight": Query(family="craft", moves_by="space"),
    "capital craft": Query(family="craft", scale="capital"),
    "capital craft for a chase": Query(family="craft", moves_by="speed", scale="capital"),
}


def fleet_of(count):
    """Names of the same make at either size, so that ten times the designs hold ten times the matches."""
    # No capital ships for a chase are added, so that one filter has almost nothing to find.
    hulls = [each for each in DESIGNS.values() if not (each.kind == "craft" and each.speed and each.scale == "capital")]
    chance = Random(1)
    for n in range(count):
        fleet, role = chance.choice(FLEETS), chance.choice(ROLES)
        word = {7: "Quixote", 8: "流星"}.get(n) or "".join(chance.choices(SYLLABLES, k=3)).title()
        name = f"{fleet} {word}"
        figures = {"fleet": fleet, "role": role, "points": chance.randrange(5, 300)}
        yield replace(chance.choice(hulls), id=fresh_id(f"{name} {n}", ()), name=name, **figures)


def timed(library, query):
    began = perf_counter()
    library.designs.page(query)
    return 1000 * (perf_counter() - began)


def main():
    with TemporaryDirectory() as folder, Library(Path(folder, "few")) as few, Library(Path(folder, "many")) as many:
        for library, size in zip((few, many), SIZES, strict=True):
            library.documents.save(designs=fleet_of(size - len(DESIGNS)))
        print(f"{'':30}{'matches':>14}{'ms':>15}")
        times = []
        for name, query in QUERIES.items():
            # Turn about, so that a busy machine slows both alike.
            runs = [(timed(few, query), timed(many, query)) for _ in range(REPEATS)]
            small, large = map(median, zip(*runs, strict=True))
            found = [len(library.designs.page(query, size=SIZES[1]).designs) for library in (few, many)]
            print(f"{name:30}{found[0]:7}{found[1]:7}{small:8.2f}{large:7.2f}  {large / small:.2f}x")
            times.append((small, large))
    small, large = map(sum, zip(*times, strict=True))
    print(f"all queries {large / small:.2f}x, the worst {max(b / a for a, b in times):.2f}x (target 3x)")
