"""Designs whose every figure is set here, so that no change to the stock moves a test, and ways to fight them."""

from dataclasses import replace
from fractions import Fraction

import pytest

from desktop.battle.records import IllegalOrder, Time
from desktop.rules.impulse import orders
from desktop.rules.impulse.form_lines import life_support
from desktop.rules.impulse.world import Breaks, Manoeuvre, Shot
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario, Side
from ship_sheets.design import Design, Mount
from ship_sheets.systems import System
from tests.support import POWERED, Fight, form, setup_of


def mounts(**weapons):
    """Each is a weapon and its arcs, such as `A="photon FA"`."""
    return tuple(Mount(name, *words.split()) for name, words in weapons.items())


def boxes(**counts):
    return {System(name): count for name, count in counts.items()}


CRUISER = Design(
    "cruiser",
    "Cruiser",
    100,
    "ship",
    Fraction(1),
    "D",
    boxes(bridge=2, forward_hull=8, aft_hull=8, lab=4, battery=4, impulse=4, reactor=4, excess_damage=4)
    | boxes(left_warp=16, right_warp=16),
    {System.SENSOR: (6, 6, 5, 3, 1, 0), System.SCANNER: (0, 0, 1, 3, 5, 9)},
    mounts(P="phaser-1 360", Q="phaser-1 360", D="disruptor FA"),
    shields=(30,) * 6,
)
RACKS = mounts(M="missile-32 360", N="missile-8 360", H="heavy-missile-32 FA", S="small-mine 360", L="large-mine 360")
ARSENAL = replace(CRUISER, id="arsenal", weapons=CRUISER.weapons + RACKS)
CARRIER = replace(CRUISER, id="carrier", boxes=CRUISER.boxes | boxes(shuttle_bay=4), shuttles=1, hts_shuttles=1)
SCOUT = replace(CRUISER, id="scout", boxes=CRUISER.boxes | boxes(special_sensor=2))
# One point of damage destroys it.
HULK = Design("hulk", "Hulk", 40, "ship", Fraction(1), "D", {}, size_class=5, explosion=10)
FIGHTER = Design(
    "fighter",
    "Fighter",
    20,
    "fighter",
    Fraction(1, 2),
    "Small craft",
    boxes(crew=1, hull=30, engine=14, landing_gear=1, turbo=1, excess_damage=1),
    {System.SENSOR: (6, 5, 0), System.SCANNER: (0, 1)},
    mounts(L1="laser FA", L2="laser FA"),
    size_class=5,
    nimble=True,
    top_speed=16,
    dogfight_rating=3,
)
BOMBER = replace(
    FIGHTER,
    id="bomber",
    boxes=FIGHTER.boxes | boxes(special_sensor=1, battery=1),
    weapons=FIGHTER.weapons + mounts(M="craft-missile 360", R="rocket FA", S="small-mine 360"),
    dogfight_rating=1,
)
BOAT = replace(
    FIGHTER,
    id="boat",
    kind="shuttle",
    movement_cost=Fraction(1),
    boxes=boxes(crew=2, hull=8, engine=10),
    weapons=mounts(L1="laser 360"),
    nimble=False,
    top_speed=10,
    breakdown=4,
)
FLEET = CRUISER, ARSENAL, CARRIER, SCOUT, HULK, FIGHTER, BOMBER, BOAT


def forces(*sides, designs=(), hex_map=None, turn_limit=10, **scenario):
    """Blue, Gold and perhaps Red. Each is a unit, a list of them or a whole side."""
    named = tuple(
        side if isinstance(side, Side) else Side(name, tuple(side) if isinstance(side, list) else (side,))
        for name, side in zip(("Blue", "Gold", "Red"), sides, strict=False)
    )
    plan = Scenario("test", "Test", "impulse", hex_map or Map(), named, turn_limit, **scenario)
    return setup_of(plan, (*FLEET, *designs))


class Table(Fight):
    """A fight with every side seated, stepped through an impulse at a time. Units fly straight unless told."""

    def __init__(self, *sides, **setup):
        super().__init__(forces(*sides, **setup))
        for side in self.world.pace:
            self.battle.apply(orders.SetBreaks(Breaks(None, None, False, False)), side)

    def begin(self, **forms):
        """Play on to the next allocation and file every form. Ships get fire control and shields."""
        self._play(lambda decision: isinstance(decision, orders.EnergyDecision))
        while isinstance(decision := self.battle.pending(), orders.EnergyDecision):
            self.battle.apply(self.allocation(decision.units[0], **forms.get(decision.units[0], {})))
        return self

    def allocation(self, name, course=(), hard_turns=(), **lines):
        ship = self[name]
        usual = {"life support": life_support(self.book, ship)} | (POWERED if any(ship.design.shields) else {})
        return orders.Allocate(name, form(**usual) | form(**lines), course, hard_turns)

    def to(self, impulse):
        """Play on to the halt after this impulse's movement, which is its activity step and its fire step."""
        time = Time(self.world.time.turn, impulse)
        self._play(lambda decision: self.world.time == time and getattr(decision, "fire_step", False))
        assert self.world.time == time
        return self

    def _play(self, wanted):
        while (decision := self.battle.pending()) and not wanted(decision):
            if isinstance(decision, orders.HaltDecision):
                self.battle.apply(orders.Advance("next impulse"))
            elif isinstance(decision, orders.MoveDecision):
                self.battle.apply(orders.Move(decision.unit, Manoeuvre.AHEAD))
            else:
                self.battle.apply(self.battle.rules.safe_order(self.battle.view(decision.side), decision))

    def order(self, order):
        """Give an order as the side whose unit it names."""
        return self.battle.apply(order, self[getattr(order, "unit", None) or order.units[0]].side)

    def refuses(self, order, reason):
        with pytest.raises(IllegalOrder, match=reason):
            self.order(order)

    def shoot(self, name, target, *weapons, mode="standard", dice=()):
        """Fire at this halt, and let the others hold their fire."""
        if dice:
            self.dice(*dice)
        self.battle.apply(orders.Fire(tuple(Shot(name, each, target, mode) for each in weapons)), self[name].side)
        self._play(lambda decision: not isinstance(decision, orders.FireDecision))

    def times(self, kind, name=None):
        return [str(event.time) for event in self.events(kind) if name in (None, getattr(event, "unit", None))]

    def at(self, name):
        return self.world.target(name).place.name

    def shields_lost(self, name):
        return self[name].sheet.damage.shields
