"""Small dogfights set up by hand."""

from dataclasses import replace

from desktop.battle.battle import Battle
from desktop.battle.table_orders import OverrideDice
from desktop.rules.dogfight import events, orders
from desktop.rules.dogfight.rulebook import OPTIONS, Rulebook
from desktop.rules.dogfight.world import Habits, Path, Plan
from desktop.scenario.maps import Area, Celestial, Map, Mine, Spot
from desktop.scenario.scenario import Goal, Placement, Scenario, Side
from desktop.space.cells import Cells
from desktop.space.grid import Grid
from ship_sheets.craft import Character, Craft, Weapon
from ship_sheets.dice_code import DiceCode
from tests.support import setup_of

D = DiceCode.read
STOP, CAUTIOUS, CRUISING, HIGH, ALL_OUT = range(5)
VIPER, RAIDER = "d6-viper", "d6-raider"
LASER = Weapon("Laser", D("3D"), fire_control=D("1D"), range=(1, 3, 12, 25))
PASSIVE = Habits("first", reaction_dodges="never", character_points="never")


def craft(name, **changes):
    """It pilots with 4D, shoots with 4D, and has 3D of damage and of hull."""
    pilot = Character("Pilot", "pilot", D("2D"), D("3D"), D("3D"), D("3D"), changes.pop("points", 0))
    fields = {"maneuver": D("2D"), "space": 8, "hull": D("3D"), "weapons": (LASER,), "crew": (pilot,)}
    return Craft(name, name, 20, **fields | changes)


PLAIN = craft("plain")
# The slower wits mean that Blue always has the initiative.
DULL = craft("dull", crew=(replace(PLAIN.crew[0], perception=D("1D")),))


def free_map(columns=100, rows=100, **more):
    return Map(columns=columns, rows=rows, grid=Grid("square"), **more)


def patch(kind, left, top, right, bottom, name=None, **more):
    """An area from one corner to the other, in units."""
    return Area(name or kind, kind, Cells(tuple((row, left + 1, right) for row in range(top + 1, bottom + 1))), **more)


def ship(name, design, x, y, heading=0, speed=CRUISING, level=0, **more):
    return Placement(name, name, getattr(design, "id", design), Spot(x, y, level), heading, speed, **more)


def skirmish(*sides, options=(), plan=None, designs=(), turn_limit=10):
    scenario = Scenario("test", "Test", "dogfight", plan or free_map(), sides, turn_limit, tuple(options))
    return setup_of(scenario, (PLAIN, DULL, *designs))


def duel(blue=PLAIN, gold=DULL, at=(50, 40), heading=0, speed=CRUISING, gold_speed=CRUISING, level=0, **more):
    """Blue is at 50, 50 and heads up the map. By default Gold is 10 ahead of it, with its tail turned."""
    blues, golds = (ship("blue", blue, 50, 50, 0, speed),), (ship("gold", gold, *at, heading, gold_speed, level),)
    designs = [design for design in (blue, gold) if isinstance(design, Craft)]
    return Flight(skirmish(Side("Blue", blues), Side("Gold", golds), designs=designs, **more))


def furball():
    """Four sides, two of them allied, with every kind of goal, terrain and option."""
    areas = patch("asteroids", 20, 8, 28, 30, low=-2, high=2), patch("nebula", 25, 20, 40, 34)
    mines = Mine("small", Spot(17, 22)), Mine("large", Spot(33, 17, 1), "large")
    bodies = Celestial("moon", "moon", Spot(30, 12)), Celestial("planet", "planet", Spot(14, 32, 1))
    plan = free_map(56, 44, areas=(*areas, patch("objective", 46, 16, 54, 26, "zone")), mines=mines, bodies=bodies)
    convoy = ship("convoy", "packhorse-freighter", 8, 22, 90, waypoints=(Spot(18, 36),))
    blue = Side("Blue", (convoy,), (Goal("escort", zone="zone"), Goal("survive", turn=5)), alliance="League")
    green = Side("Green", (ship("viper", VIPER, 10, 14, 100, HIGH),), (Goal("points", 60),), alliance="League")
    golds = ship("corvette", "bulwark-corvette", 44, 20, 270), ship("corsair", "lamprey-corsair", 3, 13, 95, HIGH)
    gold = Side("Gold", golds, (Goal("destroy", units=("convoy",)), Goal("hold", zone="zone", turn=6)), needs="any")
    reds = ship("bomber", "mallet-bomber", 40, 30, 0, level=2), ship("late", RAIDER, 50, 40, 300, ALL_OUT, arrives=2)
    red = Side("Red", reds, (Goal("escape", 1, turn=5), Goal("points")), exit_edges=("left",))
    return skirmish(blue, green, gold, red, plan=plan, options=sorted(set(OPTIONS) - {"free pursuers"}))


class Flight:
    """A battle in which nobody reacts or spends points unless a test says so."""

    def __init__(self, setup, seed=1, habits=PASSIVE):
        self.battle, self.book = Battle.start(setup, seed), Rulebook.of(setup)
        for side in setup.scenario.sides:
            self.battle.apply(orders.SetHabits(habits), side.name)

    @property
    def world(self):
        return self.battle.state.world

    @property
    def pending(self):
        return self.battle.pending()

    def __getitem__(self, name):
        return self.world.ships[name]

    def events(self, kind):
        return [event for event in self.battle.events if isinstance(event, kind)]

    def rolled(self, skill):
        """The code, the difficulty and the total of the latest roll of a kind."""
        event = [each for each in self.events(events.Rolled) if each.skill == skill][-1]
        return str(event.roll.code), event.difficulty, event.roll.total

    def log(self):
        return "\n".join(self.battle.describe(event).text for event in self.battle.events)

    def put(self, changed):
        self.battle.state = replace(self.battle.state, world=self.world.with_ship(changed))
        return self

    def habits(self, side, **changes):
        self.battle.apply(orders.SetHabits(replace(PASSIVE, **changes)), side)
        return self

    def order(self, order, dice="", side=None):
        """`dice` lists faces, with any spaces for the reader. Every one must be used."""
        if faces := tuple(int(face) for face in dice if face.isdigit()):
            self.battle.apply(OverrideDice(faces))
        self.battle.apply(order, side)
        assert not self.battle.state.dice.given, "dice were left over"
        return self

    def declare(self, dice="", **plans):
        """For every side. A ship that is not named takes one action."""
        if faces := tuple(int(face) for face in dice if face.isdigit()):
            self.battle.apply(OverrideDice(faces))
        turn = self.world.time.turn
        while isinstance(self.pending, orders.PlanDecision) and self.world.time.turn == turn:
            self.battle.apply(orders.Declare({unit: plans.get(unit, Plan()) for unit in self.pending.units}))
        return self

    def move(self, unit, speed, *path, dice="", overshoot=None):
        return self.order(orders.Move(unit, speed, Path(*path), overshoot), dice)

    def fire(self, unit="blue", target="gold", gun="1", dice=""):
        return self.order(orders.Fire((orders.Shot(unit, gun, target),)), dice)

    def until(self, wanted):
        """Ships hold their course and their fire."""
        while (decision := self.pending) and not wanted(decision):
            if isinstance(decision, orders.PlanDecision):
                self.battle.apply(orders.Declare(dict.fromkeys(decision.units, Plan())))
            elif isinstance(decision, orders.ActDecision):
                self.battle.apply(orders.Pass(fly_on=True))
            else:
                self.battle.apply(self.battle.rules.safe_order(self.battle.view(decision.side), decision))
        return self

    def turn_of(self, side):
        return self.until(lambda decision: isinstance(decision, orders.ActDecision) and decision.side == side)

    def next_round(self):
        turn = self.world.time.turn
        return self.until(lambda _: self.world.time.turn > turn)
