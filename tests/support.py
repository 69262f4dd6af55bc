"""Small battles set up by hand, and dice that show what a test wants."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from desktop.battle.battle import Battle
from desktop.battle.table_orders import OverrideDice
from desktop.exchange.library_files import read_designs, read_scenario, read_tables
from desktop.rules.impulse import orders
from desktop.rules.impulse.form_lines import life_support
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Shot
from desktop.scenario.maps import Celestial, Map, Spot
from desktop.scenario.scenario import Placement, Scenario, Setup, Side
from desktop.space.altitude import Place
from resources import stock_files
from ship_sheets.sheet import Damage
from ship_sheets.systems import System

ROOT = Path(__file__).parent.parent
DESIGNS = {design.id: design for path in stock_files("ships") for design in read_designs(path)}
TABLES = {file.rules: {table.id: table for table in file.tables} for file in map(read_tables, stock_files("tables"))}
SCENARIOS = {file.scenario.id: file.scenario for file in map(read_scenario, stock_files("scenarios"))}
# The stock scenarios that are quick enough to fight to the end many times over.
SKIRMISHES = ("viper-vs-raiders", "fighter-duel", "cruiser-duel", "cruiser-clash", "shuttle-escort")
MERIDIAN, HARROW = "meridian-cruiser", "harrow-cruiser"
# In set positions the cruisers leave their shuttles behind, so that nobody is asked about launching them.
NO_SHUTTLES = [replace(DESIGNS[cruiser], shuttles=0) for cruiser in (MERIDIAN, HARROW)]
POWERED = {"fire control": 1, "shields": 2}


def setup_of(scenario, designs=()):
    known = DESIGNS | {design.id: design for design in designs}
    return Setup(scenario, {name: known[name] for name in scenario.design_ids}, TABLES[scenario.rules])


def stock(scenario_id):
    return setup_of(SCENARIOS[scenario_id])


def lost(weapons=(), shields=(0,) * 6, **boxes):
    return Damage({System(name): count for name, count in boxes.items()}, tuple(weapons), tuple(shields))


def spot(name):
    hex, level = Place.named(name)
    return Spot(hex.column, hex.row, level)


def map_with(kind, at):
    return Map(bodies=(Celestial(kind, kind, spot(at)),))


def unit(name, design, at, facing="A", speed=10, **more):
    return Placement(name, name, design, spot(at), 60 * "ABCDEF".index(facing), speed, **more)


def arena(blue, gold, options=(), designs=(), hex_map=None, turn_limit=10, **blue_side):
    """Blue against Gold. Each is one unit or a list."""
    blue, gold = (tuple(units) if isinstance(units, list) else (units,) for units in (blue, gold))
    designs = (*NO_SHUTTLES, *designs)
    sides = Side("Blue", blue, **blue_side), Side("Gold", gold)
    return setup_of(Scenario("test", "Test", "impulse", hex_map or Map(), sides, turn_limit, options), designs)


def form(**lines):
    return {line.replace("_", " "): Fraction(amount) for line, amount in lines.items()}


class Fight:
    """A battle that plays the safe order for whatever a test does not care about."""

    def __init__(self, setup, seed=1):
        self.battle = Battle.start(setup, seed)
        self.book = Rulebook.of(setup)

    @property
    def world(self):
        return self.battle.state.world

    def __getitem__(self, name):
        return self.world.ships[name]

    def events(self, kind):
        return [event for event in self.battle.events if isinstance(event, kind)]

    def log(self):
        return "\n".join(self.battle.describe(event).text for event in self.battle.events)

    def change(self, name, **changes):
        ships = {**self.world.ships, name: replace(self[name], **changes)}
        self.battle.state = replace(self.battle.state, world=replace(self.world, ships=ships))

    def allocate(self, **forms):
        """File every form of the turn. Life support is added."""
        self.until(lambda decision: isinstance(decision, orders.EnergyDecision))
        turn = self.world.time.turn
        while isinstance(decision := self.battle.pending(), orders.EnergyDecision) and self.world.time.turn == turn:
            ship = self[decision.units[0]]
            lines = {"life support": life_support(self.book, ship)} | form(**forms.get(ship.id, {}))
            self.battle.apply(orders.Allocate(ship.id, lines))
        return self

    def until(self, wanted):
        while (decision := self.battle.pending()) and not wanted(decision):
            self.battle.apply(self.battle.rules.safe_order(self.battle.view(decision.side), decision))
        return decision

    def until_move(self, name, impulse=0):
        return self.until(
            lambda d: isinstance(d, orders.MoveDecision) and d.unit == name and self.world.time.impulse >= impulse
        )

    def move(self, name, *manoeuvres):
        for manoeuvre in manoeuvres:
            self.until_move(name)
            self.battle.apply(orders.Move(name, manoeuvre))

    def dice(self, *faces):
        self.battle.apply(OverrideDice(faces))

    def fire(self, name, target, *mounts, mode="standard", dice=()):
        """Fire at the first chance, and let the other side hold its own."""
        side = self[name].side
        self.until(lambda decision: isinstance(decision, orders.FireDecision) and decision.side == side)
        time = self.world.time
        if dice:
            self.dice(*dice)
        self.battle.apply(orders.Fire(tuple(Shot(name, mount, target, mode) for mount in mounts)))
        self.until(lambda decision: self.world.time != time or not isinstance(decision, orders.FireDecision))
