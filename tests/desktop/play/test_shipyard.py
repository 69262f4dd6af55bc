from dataclasses import replace

import pytest

from desktop.errors import Refusal
from desktop.exchange.library_files import write_designs
from desktop.play import design_review, shipyard
from desktop.play.game import Game
from desktop.play.importing import import_file
from desktop.rules.impulse.points import estimate
from desktop.rules.impulse.rulebook import Rulebook
from desktop.scenario.tables import Table, TableSet
from ship_sheets import refit
from ship_sheets.design import Mount
from ship_sheets.systems import System
from ship_sheets.templates import TEMPLATES
from tests.support import DESIGNS, HARROW, MERIDIAN, TABLES, arena, stock, unit

BOOK = Rulebook(stock("cruiser-duel"))
CRUISER = TEMPLATES["Cruiser"]
CALIBRATED = (MERIDIAN, HARROW, "viper", "raider", "early-raider", "scarab", "asp", "shuttle", "hts-shuttle")


def lance_tables():
    """A weapon of a player's own, which does 6 on any roll out to range 8."""
    weapons = TABLES["impulse"]["weapons"]
    chart = Table("lance", "Lance", "house", ("Die", "0-8"), tuple((str(die), "6") for die in range(1, 7)))
    listed = replace(weapons, rows=(*weapons.rows, ("lance", "Lance", "phaser", "2", "4")))
    return TableSet(id="lances", name="With lances", rules="impulse", tables=(listed, chart))


def armed(*mounts):
    return replace(CRUISER, weapons=mounts)


def price(mount, book=BOOK):
    return estimate(book, armed(mount)).charges[0].points


def parts(design):
    return sum(charge.points for charge in estimate(BOOK, design).charges if charge.what != "Size")


def store_duel(library, design_id):
    scenario = arena(unit("a", MERIDIAN, "1515"), unit("b", HARROW, "1815")).scenario
    first, second = scenario.sides
    first = replace(first, units=(replace(first.units[0], design=design_id),))
    scenario = replace(scenario, id="duel", name="My duel", sides=(first, second), map=replace(scenario.map, id="mine"))
    library.documents.save([scenario.map], [scenario])


@pytest.mark.parametrize("design_id", CALIBRATED)
def test_the_estimate_is_within_15_percent_of_the_designs_that_it_was_fitted_to(design_id):
    assert estimate(BOOK, DESIGNS[design_id]).points == pytest.approx(DESIGNS[design_id].points, rel=0.15)


def test_every_weapon_has_a_price_and_better_ones_cost_more():
    prices = {name: price(Mount("X", name, "FA")) for name, w in BOOK.weapons.items() if w.family != "flight"}
    assert min(prices.values()) > 0
    assert prices["missile-8"] < prices["missile-32"] and prices["small-mine"] < prices["large-mine"]
    assert prices["phaser-3"] < prices["phaser-2"] < prices["phaser-1"] < price(Mount("X", "phaser-1", "360"))
    for name in ("missile-8", "rocket", "small-mine"):
        assert price(Mount("X", name, "FA", 12)) > prices[name]
    plain = parts(CRUISER)
    assert parts(refit.with_boxes(CRUISER, System.SPECIAL_SENSOR, 1)) == pytest.approx(plain + 6)
    assert parts(replace(CRUISER, bays=2)) == pytest.approx(plain + 2)


@pytest.mark.parametrize("name", ["meridian-gunboat", "meridian-dreadnought"])
def test_a_ships_price_grows_faster_than_its_parts(name):
    total = parts(DESIGNS[name])
    assert estimate(BOOK, DESIGNS[name]).points == round(128 * (total / 128) ** 1.35)


def test_a_players_weapon_is_found_in_its_set_and_priced_from_its_chart(library):
    library.table_sets.save(replace(lance_tables(), id="broken", name="A broken set", tables=lance_tables().tables[:1]))
    library.table_sets.save(lance_tables())
    books, lance = shipyard.Rulebooks(library), Mount("X", "lance", "360")
    assert (books.fitting(CRUISER), books.fitting(armed(lance))) == (None, "lances")
    # 6 damage at four of the six ranges, and 1.45 for firing all round.
    assert price(lance, books.books["lances"]) == pytest.approx(4 * 1.45)
    assert design_review.review(BOOK, armed(lance))[0].text.startswith("There is no weapon “lance”")


def test_damage_curves_follow_the_published_charts():
    design = armed(Mount("A", "photon", "FA"), Mount("1", "phaser-1", "RS"), Mount("M", "missile-8", "360"))
    phaser = (5 + 4 + 4 + 3 + 3 + 2) / 6
    assert design_review.damage_by_range(BOOK, design, 5, False)[5] == pytest.approx(8 / 2 + phaser)
    assert design_review.damage_by_range(BOOK, design, 5, True)[5] == pytest.approx(16 / 2 + phaser)
    assert (
        design_review.damage_by_bearing(BOOK, design, 5, False) == [4 + phaser] * 2 + [phaser] * 4 + [0] * 4 + [4] * 2
    )


@pytest.mark.parametrize("name", [name for name in TEMPLATES if name != "Bare hull"])
def test_a_template_is_stored_with_nothing_to_warn_of(library, name):
    draft = shipyard.new_draft(library, TEMPLATES[name])
    assert design_review.review(BOOK, library.designs.find([draft.stored.id])[draft.stored.id]) == []


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"boxes": {System.REACTOR: 3}, "shuttles": 0}, "It makes 3 energy, and needs 4 before it moves or fires."),
        (
            {"boxes": {System.REACTOR: 9}, "shuttles": 0},
            "It makes 9 energy, and needs 12½ to arm every weapon at rest.",
        ),
        ({"boxes": {}, "shuttles": 0}, "It has no control box, such as a bridge."),
        ({"tracks": {System.SENSOR: (1, 6)}}, "A track gets better as it is damaged. List the best rating first."),
        ({"shields": (9, 9, 9, 0, 9, 9)}, "One of its shields has no boxes."),
    ],
)
def test_what_is_probably_unmeant_gets_a_warning(changes, words):
    assert words in [each.text for each in design_review.review(BOOK, replace(CRUISER, **changes)) if each.warning]


def test_stock_is_edited_as_a_copy_and_cannot_be_changed_or_deleted(library):
    draft = shipyard.open_design(library, "viper")
    assert library.designs.search("(copy)") == []
    draft.store(replace(draft.design, points=99))
    assert (draft.stored.id, draft.stored.name) == ("viper-copy", "Viper (copy)")
    assert shipyard.copy_designs(library, ["viper", "viper-copy"]) == ["viper-copy-2", "viper-copy-3"]
    with pytest.raises(Refusal, match="“Viper” comes with Hexwake"):
        library.designs.remove(["viper-copy", "viper"])
    with pytest.raises(Refusal, match="“Viper” comes with Hexwake"):
        library.designs.update(replace(DESIGNS["viper"], points=1))
    found = library.designs.find(["viper", "viper-copy"])
    assert (found["viper"], found["viper-copy"].points) == (DESIGNS["viper"], 99)


def test_a_name_clash_overwrites_nothing_and_an_old_design_keeps_its_id(library):
    draft = shipyard.new_draft(library, CRUISER)
    draft.store(replace(draft.design, name="Viper"))
    assert library.designs.find(["viper", "new-cruiser"]) == {"viper": DESIGNS["viper"]}
    again = shipyard.open_design(library, "viper-2")
    again.store(replace(again.design, name="Adder"))
    assert library.designs.find(["viper-2"])["viper-2"].name == "Adder"


def test_editing_or_deleting_a_design_never_changes_a_battle(library):
    (mine,) = shipyard.copy_designs(library, [MERIDIAN])
    store_duel(library, mine)
    assert shipyard.scenarios_using(library, [mine]) == ["My duel"]
    games = [Game.start(library.battles, library.setup("duel"), {"Blue": "human", "Gold": "human"}, 5) for _ in "ab"]

    def play(game):
        for _ in range(6):
            decision = game.battle.pending()
            game.apply(game.battle.rules.safe_order(game.battle.view(decision.side), decision))
        return game.battle.setup, game.battle.state

    untouched = [play(games[0]), play(games[0])]
    draft = shipyard.open_design(library, mine)
    draft.store(replace(draft.design, name="Hulk", weapons=(), shields=(1,) * 6, places={"bridge": (3, 9)}))
    assert play(Game(library.battles, games[1].id)) == untouched[0]
    library.designs.remove([mine])
    assert play(Game(library.battles, games[1].id)) == untouched[1]
    assert shipyard.copy_designs(library, [MERIDIAN]) != [mine]


def test_hand_placing_survives_a_file(library, tmp_path):
    design = replace(CRUISER, id="placed", places={"lab": (2.25, 1), "bridge": (-1e9, 3.5)})
    write_designs(tmp_path / "placed.json", [design])
    import_file(library, tmp_path / "placed.json")
    assert list(library.designs.find(["placed"])["placed"].places.items()) == list(design.places.items())
