"""Power battles set up by hand, with a ship of round figures so that the stock ones are free to change."""

from dataclasses import replace
from fractions import Fraction

from desktop.battle.battle import Battle
from desktop.battle.table_orders import OverrideDice
from desktop.rules.power import orders
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import Routine, Shot
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario, Side
from ship_sheets.power_ship import PowerShip, PowerWeapon
from tests.support import setup_of, unit

BEAM = PowerWeapon("Beam", "F", arcs=("forward", "port"), power=5, bonus=(2, 5, 8))
TORPEDO = PowerWeapon("Torpedo", "E", "missile", power=2, damage=10)
STING = PowerWeapon("Sting", "B", arcs=("aft",), power=3)
LINER = PowerShip(
    "liner",
    "Liner",
    engines=(18, 18, 4),
    movement_ratio=(4, 1),
    shield_ratio=(1, 2),
    shields=(10,) * 6,
    superstructure=20,
    crew=100,
    weapons=(BEAM, TORPEDO, STING),
)


def ship(name, at, facing="A", design="liner", **more):
    return unit(name, design, at, facing, 0, **more)


def meeting(blue, gold, options=(), hex_map=None, designs=(), turn_limit=10, **blue_side):
    """Blue against Gold. Each is one unit or a list."""
    blue, gold = (tuple(units) if isinstance(units, list) else (units,) for units in (blue, gold))
    sides = Side("Blue", blue, **blue_side), Side("Gold", gold)
    return setup_of(Scenario("test", "Test", "power", hex_map or Map(), sides, turn_limit, options), (LINER, *designs))


def form(**lines):
    """`s2` is shield 2, and `w1` is weapon 1."""
    names = {"s": "shield:", "w": "weapon:"}
    return {names[key[0]] + key[1:] if key[0] in names else key: Fraction(power) for key, power in lines.items()}


class Action:
    """A battle that plays the safe order for whatever a test does not care about."""

    def __init__(self, *forces, seed=1, own_dice=False, **more):
        setup = meeting(*forces, **more) if len(forces) > 1 else forces[0]
        self.battle, self.book = Battle.start(setup, seed, own_dice), BattleBook.of(setup)

    @property
    def world(self):
        return self.battle.state.world

    def __getitem__(self, name):
        return self.world.ships[name]

    def events(self, kind):
        return [event for event in self.battle.events if isinstance(event, kind)]

    def log(self, side=None):
        return "\n".join(self.battle.describe(event).text for event in self.battle.log(side))

    def order(self, order, side=None):
        self.battle.apply(order, side)
        assert list(self.battle.rules.broken_invariants(self.battle.setup, self.world)) == []
        return self

    def dice(self, *faces):
        return self.order(OverrideDice(faces)) if faces else self

    def until(self, kind, **fields):
        while (asked := self.battle.pending()) and not (
            isinstance(asked, kind) and all(getattr(asked, key) == value for key, value in fields.items())
        ):
            self.order(self.battle.rules.safe_order(self.battle.view(asked.side), asked))
        return asked

    def allocate(self, **forms):
        """File every form of the turn. A ship that is not named uses no power."""
        self.until(orders.PowerDecision)
        turn = self.world.time.turn
        while isinstance(asked := self.battle.pending(), orders.PowerDecision) and self.world.time.turn == turn:
            self.order(orders.Allocate(asked.units[0], form(**forms.get(asked.units[0], {}))))
        return self

    def move(self, name, *path):
        self.until(orders.MoveDecision, unit=name)
        return self.order(orders.Move(name, path))

    def fire(self, name, target, *weapons, dice=()):
        """Fire at the first chance, and let the other side hold its own."""
        self.until(orders.FireDecision, side=self[name].side)
        time = self.world.time
        self.dice(*dice).order(orders.Fire(tuple(Shot(name, weapon, target) for weapon in weapons)))
        if isinstance(self.battle.pending(), orders.FireDecision) and self.world.time == time:
            self.order(orders.Fire())
        return self

    def leave_it_to_the_crews(self):
        for side in self.world.routines:
            self.order(orders.SetRoutine(Routine(False, False)), side)
        return self

    def change(self, name, **changes):
        world = self.world.with_ships(replace(self[name], **changes))
        self.battle.state = replace(self.battle.state, world=world)
        return self
