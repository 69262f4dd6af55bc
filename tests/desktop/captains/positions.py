"""Set positions for the impulse captains, who play Blue."""

from dataclasses import replace

from desktop.battle.table_orders import FellBack
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.rules.impulse.world import Flight, Seeker
from tests.desktop.captains.players import Idle
from tests.support import MERIDIAN, Fight, arena, unit

HULK = unit("b", MERIDIAN, "2010", "D", speed=0)
FAR_OFF = unit("b", MERIDIAN, "2002", "D", speed=0)


def position(blue, gold=HULK, scale="large", **more):
    setup = arena(blue, gold, **more)
    return Fight(replace(setup, scenario=replace(setup.scenario, scale=scale)))


def play(game, until=None, turns=1, gold=None, seed=0, level="captain"):
    """Blue's captain plays until there is an event of this kind or the turns are up. Gives its orders."""
    given = []
    for side, order, _ in fight(game.battle, {"Blue": Captain(level, seed), "Gold": gold or Idle()}):
        given += [order] * (side == "Blue")
        if game.battle.time.turn > turns or (until and game.events(until)):
            break
    assert not game.events(FellBack)
    return given


def incoming(game, count, hexes, weapon="missile-20"):
    """Missiles of the hulk's, dead ahead of Blue's first unit and coming at it."""
    ship = game["a"]
    flight = Flight(ship.flight.hex.neighbour(ship.flight.facing, hexes), 0, (ship.flight.facing + 3) % 6, 1)
    wave = (Seeker(f"missile #{n}", "Gold", weapon, "b", "a", flight, 20, 96, 0) for n in range(1, count + 1))
    world = replace(game.world, seekers={seeker.id: seeker for seeker in wave}, seekers_launched=count)
    game.battle.state = replace(game.battle.state, world=world)


def first_form(game, seed=0, level="captain"):
    return Captain(level, seed).choose(game.battle.view("Blue"), game.battle.pending()).form
