"""Landing a step's hits: finding the shield, then allocating what gets through, a point at a time."""

from collections.abc import Mapping
from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.dice.dice import Roll
from desktop.rules.common.hex_space import mine_zone
from desktop.rules.impulse.activity_events import SeekerHit
from desktop.rules.impulse.damage import Volley, absorb, box_label, chart_row, cross_off, read_chart
from desktop.rules.impulse.events import BoxHit, Exploded, ShieldFound
from desktop.rules.impulse.geometry import ALL_SHIELDS, bearing_of, shields_struck
from desktop.rules.impulse.hits import Blast, caught_in, shield_towards
from desktop.rules.impulse.orders import BoxDecision, PickBox, PickShield, ShieldDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import Hit, Ship, Status
from ship_sheets.systems import System

# The strongest explosion that stays within its own hex.
SMALL_EXPLOSION = 9


@dataclass(frozen=True)
class LandHits(Step):
    """Find the shield for each firer and target in turn; then all that strikes one shield is one volley."""

    def run(self, referee: ImpulseReferee) -> None:
        world = referee.world
        on_ships = [hit for hit in world.hits if hit.target in world.ships]
        unsettled = dict.fromkeys((hit.source, hit.target) for hit in on_ships if hit.source and hit.shield is None)
        if unsettled:
            options = {pair: _shield_options(referee, *pair) for pair in unsettled}
            _settle_shields(referee, {pair: found[0] for pair, found in options.items() if not found[1:]})
            referee.then(*(FindShield(*pair) for pair, found in options.items() if found[1:]), self)
            return
        volleys: dict[tuple[str, int], list[Hit]] = {}
        for hit in on_ships:
            volleys.setdefault((hit.target, hit.shield or 1), []).append(hit)
        referee.world = replace(world, hits=(), struck=(*world.struck, *(target for target, _ in volleys)))
        _damage_seekers(referee, [hit for hit in world.hits if hit.target in world.seekers])
        landing = (LandVolley(target, shield, tuple(hits)) for (target, shield), hits in volleys.items())
        referee.then(*landing, Explode())


def _damage_seekers(referee: ImpulseReferee, hits: list[Hit]) -> None:
    flying = dict(referee.world.seekers)
    for name in dict.fromkeys(hit.target for hit in hits):
        damage, missile = (
            sum(hit.damage for hit in hits if hit.target == name),
            referee.book.weapons[flying[name].weapon].missile,
        )
        flying[name] = replace(flying[name], damage=flying[name].damage + damage)
        left = max(0, missile.killed_by - flying[name].damage) if missile else 0
        referee.report(SeekerHit(name, damage, left))
        if not left:
            del flying[name]
    if hits:
        referee.world = replace(referee.world, seekers=flying)


@dataclass(frozen=True)
class Explode(Step):
    """The ships that this step's damage has destroyed blow up, which may destroy more."""

    def run(self, referee: ImpulseReferee) -> None:
        blasts = []
        for ship in map(referee.ship, referee.world.exploding):
            strength = ship.design.explosion
            caught = caught_in(referee, mine_zone(ship.place) if strength > SMALL_EXPLOSION else [ship.place])
            referee.report(Exploded(ship.id, ship.place, strength, caught))
            blasts += [Blast(unit, ship.place, strength, "explosion") for unit in caught]
        if referee.world.exploding:
            referee.world = replace(referee.world, exploding=())
            referee.then(*blasts, LandHits())


def _shield_options(referee: ImpulseReferee, source: str, target: str) -> tuple[int, ...]:
    ship = referee.ship(target)
    options = shields_struck(referee.book, referee.world.now, referee.ship(source), ship)
    return options if any(ship.design.shields) else options[:1]


def _settle_shields(referee: ImpulseReferee, shields: Mapping[tuple[str, str], int]) -> None:
    """Give the hits of each firer on each target their shield."""
    found = ((hit, shields.get((hit.source or "", hit.target))) for hit in referee.world.hits)
    referee.world = replace(referee.world, hits=tuple(replace(hit, shield=n) if n else hit for hit, n in found))


@dataclass(frozen=True)
class FindShield(Step):
    source: str
    target: str

    def run(self, referee: ImpulseReferee) -> None:
        options = _shield_options(referee, self.source, self.target)
        if len(options) == 2:
            referee.then(AskShield(self.source, self.target, options))
            return
        shield = shield_towards(referee, referee.ship(self.target), None) if options == ALL_SHIELDS else options[0]
        _settle_shields(referee, {(self.source, self.target): shield})


@dataclass(frozen=True)
class AskShield(Question):
    source: str
    target: str
    options: tuple[int, ...]

    def decision(self, referee: ImpulseReferee) -> ShieldDecision | None:
        ship = referee.ship(self.target)
        return ShieldDecision(ship.side, ship.id, self.options) if _picks(referee, ship) else None

    def run(self, referee: ImpulseReferee) -> None:
        self._choose(referee, stronger_shield(referee.ship(self.target), self.options))

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        if not isinstance(order, PickShield) or order.shield not in self.options:
            raise IllegalOrder(f"The fire runs through a corner: choose shield {' or '.join(map(str, self.options))}.")
        self._choose(referee, order.shield)

    def _choose(self, referee: ImpulseReferee, shield: int) -> None:
        referee.report(ShieldFound(self.target, shield, None))
        _settle_shields(referee, {(self.source, self.target): shield})


def stronger_shield(ship: Ship, options: tuple[int, ...]) -> int:
    return max(options, key=lambda shield: ship.shields_up[shield - 1] + ship.secrets.specific[shield - 1])


def _picks(referee: ImpulseReferee, ship: Ship) -> bool:
    return ship.active and not ship.delegated and referee.world.pace[ship.side].picks_damage


@dataclass(frozen=True)
class LandVolley(Step):
    target: str
    shield: int
    hits: tuple[Hit, ...]

    def run(self, referee: ImpulseReferee) -> None:
        ship = referee.ship(self.target)
        if not ship.active:
            return
        ship, landed = absorb(ship, self.shield, sum(hit.damage for hit in self.hits))
        harmed_by, bearings = dict(ship.harmed_by), []
        for hit in self.hits:
            firer = None if hit.source is None else referee.ship(hit.source)
            bearings.append(bearing_of(firer, ship) if firer else hit.bearing)
            if (side := firer.side if firer else hit.side) and referee.book.scenario.hostile(side, ship.side):
                harmed_by[side] = harmed_by.get(side, 0) + hit.damage
        ship = replace(ship, harmed_by=harmed_by)
        referee.put(ship)
        referee.report(landed)
        if fatal := next((hit.fatal for hit in self.hits if hit.fatal), None):
            referee.remove(ship, Status.DESTROYED, f"is caught by a {fatal}")
        else:
            referee.then(RollInternal(Volley(ship.id, landed.internals, tuple(dict.fromkeys(bearings)))))


@dataclass(frozen=True)
class RollInternal(Step):
    volley: Volley

    def run(self, referee: ImpulseReferee) -> None:
        ship, points = referee.ship(self.volley.unit), self.volley.points
        if not (ship.active and points):
            return
        if ship.scale == "small":
            sheet = ship.sheet.hit(System.HULL, min(points, ship.sheet.left(System.HULL)))
            referee.put_damaged(replace(ship, sheet=sheet))
        else:
            purpose = f"damage chart for {ship.name}, {points} to go"
            referee.then(AskBox(self.volley, referee.roll(1 if ship.design.small_craft else 2, ship.side, purpose)))


@dataclass(frozen=True)
class AskBox(Question):
    volley: Volley
    roll: Roll

    def decision(self, referee: ImpulseReferee) -> BoxDecision | None:
        ship = referee.ship(self.volley.unit)
        if not _picks(referee, ship):
            return None
        _, cell, boxes = self._reading(referee)
        return BoxDecision(ship.side, ship.id, cell.rstrip("*"), boxes, self.volley.points) if boxes[1:] else None

    def run(self, referee: ImpulseReferee) -> None:
        ship = referee.ship(self.volley.unit)
        if not ship.active:
            return
        column, cell, boxes = self._reading(referee)
        if boxes:
            self._take(referee, column, cell, boxes[0])
        else:
            referee.report(BoxHit(ship.id, self.roll, cell, None))
            referee.remove(ship, Status.DESTROYED, "breaks up")
            if ship.design.explosion:
                referee.world = replace(referee.world, exploding=(*referee.world.exploding, ship.id))

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        ship, (column, cell, boxes) = referee.ship(self.volley.unit), self._reading(referee)
        if not isinstance(order, PickBox) or order.box not in boxes:
            allowed = ", ".join(box_label(referee.book, ship, box) for box in boxes)
            raise IllegalOrder(f"This {cell.rstrip('*')} hit must take one of: {allowed}.")
        self._take(referee, column, cell, order.box)

    def _reading(self, referee: ImpulseReferee) -> tuple[int, str, tuple[str, ...]]:
        ship = referee.ship(self.volley.unit)
        column, boxes = read_chart(referee.book, ship, self.volley, self.roll.total)
        return column, chart_row(referee.book, ship, self.roll.total)[column], boxes

    def _take(self, referee: ImpulseReferee, column: int, cell: str, box: str) -> None:
        ship, volley = cross_off(referee.book, referee.ship(self.volley.unit), self.volley, box)
        if cell.endswith("*"):
            volley = replace(volley, spent=(*volley.spent, (self.roll.total, column)))
        referee.report(BoxHit(ship.id, self.roll, cell.rstrip("*"), box_label(referee.book, ship, box)))
        referee.put_damaged(ship)
        referee.then(RollInternal(volley))
