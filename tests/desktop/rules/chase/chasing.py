"""Small chases set up by hand, played with typed-in dice so that a test sees every pool."""

from dataclasses import replace

from desktop.battle.battle import Battle
from desktop.battle.table_orders import EnterDice, RollDecision
from desktop.rules.chase import orders
from desktop.rules.chase.declarations import plain_declaration
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Damage, Declaration, Reactions, Shot
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Goal, Placement, Scenario, Side
from ship_sheets.craft import Character, Craft, Weapon
from ship_sheets.dice_code import DiceCode as D
from tests.support import setup_of

LASER = Weapon("Laser", D(5), fire_control=D(2))
TORPEDO = Weapon("Torpedo", D(9), type="torpedo", fire_control=D(1), rounds=2)
# Piloting 5D, gunnery 4D and shields 6D.
ACE = Character("Ace", "pilot", D(5), D(4), D(6))
FIGHTER = Craft(
    "fighter", "Fighter", 40, speed=D(3), maneuver=D(1), hull=D(2), shields=D(1), weapons=(LASER, TORPEDO), crew=(ACE,)
)
GUNSHIP = replace(FIGHTER, id="gunship", crew=(ACE, replace(ACE, name="Gunner", seat="gunner")))
CAPITAL = replace(GUNSHIP, id="capital", scale="capital", hull=D(8), weapons=(replace(LASER, count=6), LASER))


def unit(name, design="fighter", **more):
    return Placement(name, name, design, **more)


def chase(blue, gold, *more, options=(), turn_limit=10, **blue_side):
    sides = Side("Blue", tuple(blue), **blue_side), Side("Gold", tuple(gold)), *more
    return setup_of(Scenario("test", "Test", "chase", Map(), sides, turn_limit, options), (FIGHTER, GUNSHIP, CAPITAL))


def duel(band="short", a="fighter", b="fighter", **more):
    return Chase(chase([unit("a", a)], [unit("b", b, against="a", range=band)], **more))


def pursuit(*bands, **more):
    """The ship `a`, against b, c and d."""
    gold = [unit(name, against="a", range=band) for name, band in zip("bcd", bands, strict=False)]
    return Chase(chase([unit("a")], gold, **more))


def rout():
    """Three sides with torpedoes, capital ships, a late arrival and every kind of goal that needs no zone."""
    red = Side("Red", (unit("r1", "gunship"), unit("r2", arrives=2)), (Goal("survive", 1), Goal("destroy", 3)))
    blue = [unit("b1", "capital", range="short"), unit("b2", range="medium"), unit("b3", "gunship")]
    gold = [unit("g1", "capital"), unit("g2", against="b2", range="short"), unit("g3", against="b2")]
    return chase(blue, gold, red, options=("every hit tells",), goals=(Goal("escape", 2), Goal("points", 90)))


def shots(target, *guns):
    return tuple(Shot(gun, target) for gun in guns or "1")


def firing(target, *guns):
    return Declaration(shots=shots(target, *guns))


class Chase:
    def __init__(self, setup):
        self.battle, self.book = Battle.start(setup, 1, own_dice=True), Rulebook.of(setup)
        for side in setup.scenario.sides:
            self.battle.apply(orders.SetReactions(Reactions("never", "never")), side.name)

    @property
    def world(self):
        return self.battle.state.world

    def __getitem__(self, name):
        return self.world.ships[name]

    def events(self, kind):
        return [event for event in self.battle.events if isinstance(event, kind)]

    def log(self):
        return [self.battle.describe(event).text for event in self.battle.log(None)]

    def reacts(self, name, evade="never", shields="never"):
        self.battle.apply(orders.SetReactions(Reactions(evade, shields), name), self[name].side)
        return self

    def damaged(self, name, *level, **more):
        self.battle.apply(orders.OverrideDamage(name, Damage(*level, **more)))
        return self

    def declare(self, **declarations):
        """For one round. A word is a course, and a ship that is left out holds."""
        turn = self.world.time.turn
        while isinstance(asked := self.battle.pending(), orders.DeclareDecision) and self.world.time.turn == turn:
            name = asked.units[0]
            wanted = declarations.get(name) or plain_declaration(self.world, self[name])
            self.battle.apply(orders.Declare(name, Declaration(wanted) if isinstance(wanted, str) else wanted))
        return self

    def roll(self, purpose, dice, total):
        """The next roll must be this one, of so many dice."""
        asked = self.battle.pending()
        assert isinstance(asked, RollDecision), asked
        assert (asked.purpose[: len(purpose)], asked.count) == (purpose, dice)
        each, over = divmod(total, dice)
        self.battle.apply(EnterDice((each + 1,) * over + (each,) * (dice - over)))
        return self

    def hit(self, damage, hull):
        """A round in which `a` hits the fighter `b` at short range."""
        self.declare(a=firing("b"))
        while not self.battle.pending().purpose.startswith("a: Laser at"):
            self.roll("b: evasion", 1, 1)
        return self.roll("a: Laser at b", 6, 30).roll("a: Laser damage", 5, damage).roll("b: hull", 2, hull)
