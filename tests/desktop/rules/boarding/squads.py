"""Boarding actions set up by hand."""

from dataclasses import replace

import pytest

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import OverrideDice
from desktop.rules.boarding import catalogue, orders, preview
from desktop.rules.boarding.movement import work_out
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import Attack
from desktop.scenario.deck_things import Wall
from desktop.scenario.maps import Area, Map, Spot
from desktop.scenario.scenario import Placement, Scenario, Side
from desktop.space.grid import Grid
from desktop.space.shapes import rectangle
from ship_sheets.personal.gear import Armour
from ship_sheets.personal.trooper import Trooper
from tests.support import TABLES, setup_of

WEAPONS, ARMOURS = catalogue.weapons(TABLES["boarding"]), catalogue.armours(TABLES["boarding"])


def trooper(name, *weapons, armour=None, **more):
    more = {"gun_expertise": 0, "melee_expertise": 0, "damage_factor": 30} | more
    armour = ARMOURS.get(armour, armour) or Armour()
    return Trooper(name, name, 10, weapons=tuple(WEAPONS[each] for each in weapons), armour=armour, **more)


# Its pistol fires one shot, to 3, 8, 16, 30 and 60 m.
PLAIN = trooper("plain", "Fusion pistol")


def at(name, x, y=10, design=PLAIN, heading=None, **more):
    return name, x, y, design, heading, more


def wall(x0, y0, x1, y1):
    return Wall(f"wall {x0} {y0} {x1} {y1}", Spot(x0, y0), Spot(x1, y1))


def zone(first, last):
    return Area("zone", "objective", rectangle(first, last), name="the zone")


def action(blue, gold, options=(), turn_limit=12, blue_side=None, **things):
    """Blue faces right and Gold left. Each is one character or a list."""
    sides, designs = [], []
    for name, units, facing in (("Blue", blue, 90), ("Gold", gold, 270)):
        units = units if isinstance(units, list) else [units]
        designs += [unit[3] for unit in units]
        placed = (Placement(n, n, d.id, Spot(x, y), facing if h is None else h, **m) for n, x, y, d, h, m in units)
        sides.append(Side(name, tuple(placed), **(blue_side or {} if name == "Blue" else {})))
    plan = Map(**{"columns": 100, "rows": 20, "grid": Grid("square"), "unit": "m"} | things)
    return setup_of(Scenario("test", "Test", "boarding", plan, tuple(sides), turn_limit, options), designs)


class Fight:
    """It starts at Blue's move, with Blue as the mover, and plays the safe order for what a test skips."""

    def __init__(self, *sides, **more):
        setup = action(*sides, **more)
        self.battle, self.book = Battle.start(setup, 1), Book.of(setup)
        self.order(orders.ChooseRole(self.battle.pending().side == "Blue"))

    @property
    def world(self):
        return self.battle.state.world

    def __getitem__(self, name):
        return self.world.units[name]

    def order(self, order, side=None):
        self.battle.apply(order, side)
        assert list(self.battle.rules.broken_invariants(self.battle.setup, self.world)) == []
        return self

    def refuses(self, order, reason):
        before = self.battle.state
        with pytest.raises(IllegalOrder, match=reason):
            self.battle.apply(order)
        assert self.battle.state is before

    def change(self, name, **changes):
        world = self.world.with_units(replace(self[name], **changes))
        self.battle.state = replace(self.battle.state, world=world)
        return self

    def until(self, kind, side="Blue"):
        while not (isinstance(decision := self.battle.pending(), kind) and side in (None, decision.side)):
            mover = isinstance(decision, orders.InitiativeDecision) and orders.ChooseRole(decision.side == "Blue")
            self.order(mover or self.battle.rules.safe_order(self.battle.view(decision.side), decision))
        return self

    def dice(self, *faces):
        return self.order(OverrideDice(faces))

    def move(self, name, *path, done=True, **more):
        return self.order(orders.Advance((orders.Move(name, path, **more),), done))

    def costs(self, name, *path, **more):
        """In seconds."""
        worked = work_out(self.book, self.world, orders.Move(name, path, **more))
        assert worked.refusal is None
        return {cost.name: cost.amount / 10 for cost in worked.costs}

    def fire(self, name, target, *faces, aim=None):
        self.until(orders.FireDecision, self[name].side).dice(*faces)
        return self.order(orders.Fire((Attack(name, target, self[name].trooper.weapons[0].name, aim),)))

    def preview(self, name="a", target="z", weapon=None, aim=None):
        weapon = weapon or self[name].trooper.weapons[0].name
        return preview.attack_preview(self.book, self.world, Attack(name, target, weapon, aim))

    def events(self, kind):
        return [event for event in self.battle.events if isinstance(event, kind)]

    def log(self):
        return "\n".join(self.battle.describe(event).text for event in self.battle.events)
