"""Opening a campaign and ending a turn: at turn 200 against turn 20, and with ten times the systems and ships."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from desktop.battle.logistics import ShipResult
from desktop.campaign.figures import Figures
from desktop.campaign.orders import Result, Settle
from desktop.campaign.plan import FactionPlan, Plan
from desktop.campaign.state import GAME_MASTER
from desktop.database.library import Library
from desktop.play.campaign_game import CampaignGame
from desktop.scenario.sector_generator import SectorRecipe, generate_sector
from tests.benchmarks.child import run
from tests.campaigns import FRIGATE, charter_of, ship

REPEATS = 15
MEMORY = """
import resource, sys
from desktop.database.library import Library
from desktop.play.campaign_files import report_of
from tests.benchmarks.campaign import CampaignGame, end_turn
game = CampaignGame(Library(), 1)
while game.state.turn < 200:
    end_turn(game)
report_of(game, "")
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def endless(systems_each, ships_each):
    """Nothing is built or destroyed, and a base holds each home, so only the history grows."""
    sector = generate_sector(SectorRecipe(1, 3, systems_each))
    factions = []
    for slot in range(3):
        own = sector.systems[1 + slot :: 3]
        ships = [ship(f"{slot}-{n}", FRIGATE, own[n % len(own)].id) for n in range(1, ships_each)]
        factions.append(FactionPlan(f"Faction {slot}", (ship(f"{slot}-base", "meridian-base"), *ships)))
    plan = Plan("endless", "Endless", "impulse", tuple(factions), figures=Figures(upkeep=1), sector=sector)
    return charter_of(replace(plan, turn_limit=1000, winning_share=100))


def end_turn(game):
    """The computer's orders, the moves, a typed-in draw with damage for every battle, and the next turn's income."""
    turn = game.state.turn
    game.play_computers()
    if game.state.turn == turn:
        scratched = ShipResult(wear={"bridge": 1})
        results = [
            Settle(each.id, Result(None, dict.fromkeys(each.engaged, scratched))) for each in game.campaign.battles()
        ]
        game.apply_all(results, GAME_MASTER)


def timed(library):
    began = perf_counter()
    game = CampaignGame(library, 1)
    opened = perf_counter()
    end_turn(game)
    return 1000 * (opened - began), 1000 * (perf_counter() - opened)


def main():
    cases = {"turn 20": (4, 8, 20), "turn 200": (4, 8, 200), "ten times, turn 20": (43, 80, 20)}
    with TemporaryDirectory() as folder:
        paths = [Path(folder, name, "hexwake.sqlite") for name in cases]
        for path, (name, (systems, ships, turn)) in zip(paths, cases.items(), strict=True):
            with Library(path) as library:
                game = CampaignGame.start(library, endless(systems, ships), {}, 1)
                while game.state.turn < turn:
                    end_turn(game)
                sizes = len(game.charter.systems), len(game.state.ships), len(game.journal(GAME_MASTER))
                print("{:20}{:5} systems{:5} ships{:8,} events".format(name, *sizes))
        # Turn about, so that a busy machine slows all alike.
        with ExitStack() as stack:
            libraries = [stack.enter_context(Library(path)) for path in paths]
            runs = [list(map(timed, libraries)) for _ in range(REPEATS)]
        for n, what in enumerate(("opening", "ending a turn")):
            early, late, large = (median(each[case][n] for each in runs) for case in range(3))
            print(
                f"{what:14}{early:6.0f} ms; turn 200 {late / early:.2f}x (target 2x); "
                f"ten times {large / early:.1f}x (target 15x)"
            )
        print(f"ten times, played on to turn 200 and reported: {run(MEMORY, paths[2].parent)[0]:.0f} MB (target 400)")
