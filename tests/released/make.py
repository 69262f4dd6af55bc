"""Write a library and one file of each kind, in today's formats.

python -m tests.released.make tests/released/N    when format version N is released, and never again
"""

import base64
import gzip
import io
import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image

from desktop.battle.rule_set import RULE_SETS
from desktop.battle.table_orders import Concede
from desktop.database.campaign_plans import Plans
from desktop.database.library import Library
from desktop.exchange.library_files import write_designs
from desktop.play.campaign_game import CampaignGame
from desktop.play.companion import start_companion
from desktop.play.drafts import open_draft
from desktop.play.exporting import export, find
from desktop.play.game import Game
from desktop.rules.impulse.companion.forces import Muster, Recruit
from desktop.scenario.maps import Background, Label, Spot
from desktop.scenario.tables import TableSet
from tests.campaigns import join, ship, war

NAME = 'Épée <b>& "剣"'


def own_scenario(library, rules):
    """A copy of the smallest stock scenario, with designs of the player's own."""
    stock = [each for each in library.documents.scenarios() if each.rules == rules and each.sides[0].units]
    scenario = open_draft(library, min(stock, key=lambda each: len(list(each.placements()))).id)
    designs = [replace(each, id=f"own-{each.id}") for each in library.designs.find(scenario.design_ids).values()]
    sides = (
        replace(
            side,
            units=tuple(replace(unit, design=f"own-{unit.design}") for unit in side.units),
            may_buy=tuple(f"own-{name}" for name in side.may_buy),
        )
        for side in scenario.sides
    )
    scenario = replace(scenario, id=f"own-{rules}", name=NAME, sides=tuple(sides))
    library.documents.save([scenario.map], [scenario], designs)
    return scenario


def own_plan(library, charter):
    """With designs of the player's own, since the stock may change."""
    for design in charter.designs.values():
        library.designs.save(replace(design, id=f"own-{design.id}"))
    factions = (
        replace(
            faction,
            ships=tuple(replace(each, design=f"own-{each.design}") for each in faction.ships),
            may_buy=tuple(f"own-{name}" for name in faction.may_buy),
        )
        for faction in charter.plan.factions
    )
    return replace(charter.plan, id="own-plan", name=NAME, factions=tuple(factions))


def begin_battle(library, scenario, answers=12):
    players = {side.name: "cadet" for side in scenario.sides}
    game = Game.start(library.battles, library.setup(scenario.id), players, seed=1)
    for _ in range(answers):
        game.play_computer()
    return game


def picture():
    content = io.BytesIO()
    Image.new("RGB", (4, 4), "navy").save(content, "PNG")
    return Background(base64.b64encode(content.getvalue()).decode(), 0, 0, 10, 10)


def stock_library(library):
    """Fill a library with a player's work. Gives what to export, by file name."""
    exports = {}
    for rules in RULE_SETS:
        scenario = own_scenario(library, rules)
        exports[f"scenario-{rules}.hexwake"] = scenario.id
        exports[f"battle-{rules}.hexwake"] = f"battle-{begin_battle(library, scenario).id}"
    recruit = Recruit.of("Blue", library.designs.find(["viper"])["viper"], NAME, 8)
    exports["battle-companion.hexwake"] = f"battle-{start_companion(library, Muster((recruit,)), seed=1).id}"

    plan = open_draft(library, "siege").map
    library.documents.save([replace(plan, id="own-map", labels=(Label("a", Spot(2, 2), NAME),), background=picture())])
    costs = library.tables("impulse")["craft-costs"]
    costs = replace(costs, rows=tuple((craft, "1") for craft, _ in costs.rows), origin="house")
    library.table_sets.save(TableSet("own-tables", NAME, "impulse", (costs,)))
    exports |= {f"map.{ending}": "own-map" for ending in ("hexwake", "tmx", "tmj")}
    exports |= {f"tables.{ending}": "own-tables" for ending in ("hexwake", "csv")}

    plans, charter = Plans(library), war([ship("x", at="b"), ship("w", at="a")], [ship("y", at="d"), ship("z", at="e")])
    plans.save(own_plan(library, charter))
    game = CampaignGame.start(library, charter, {"Blue": "human", "Gold": "human"}, 1, NAME)
    # One battle is over, and the next has been begun.
    game.open_battle(encounter := join(game, x="c", y="c")).apply(Concede(), "Gold")
    game.settle_stored(encounter)
    game.open_battle(join(game, z="d", x="d"))
    return exports | {"plan.hexwake": "own-plan", "campaign.hexwake": f"campaign-{game.id}"}


def write_files(library, folder):
    exported = stock_library(library)
    for name, subject in exported.items():
        export(library, find(library, subject), folder / name, draw=None)
    write_designs(folder / "designs.hexwake", [each for each in library.designs.search() if each.id.startswith("own-")])
    (folder / "exported.json").write_text(json.dumps(exported | {"designs.hexwake": ""}, indent=1) + "\n")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with Library(path := Path(scratch) / "hexwake.sqlite") as opened:
            write_files(opened, target)
        (target / "hexwake.sqlite.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
