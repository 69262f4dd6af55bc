"""Landing a step's hits: finding the shield, then allocating what gets through, a point at a time."""

from dataclasses import dataclass, replace

from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.dice.dice import Roll
from desktop.rules.impulse.damage import Volley, absorb, box_label, chart_row, cross_off, read_chart
from desktop.rules.impulse.events import BoxHit, ShieldFound
from desktop.rules.impulse.geometry import ALL_SHIELDS, bearing_of, shields_struck
from desktop.rules.impulse.orders import BoxDecision, PickBox, PickShield, ShieldDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import Hit, Ship, Status


@dataclass(frozen=True)
class LandHits(Step):
    """Find the shield for each firer and target in turn; then all that strikes one shield is one volley."""

    def run(self, referee: ImpulseReferee) -> None:
        hits = referee.world.hits
        for hit in hits:
            if hit.shield is None and hit.source is not None:
                referee.then(FindShield(hit.source, hit.target), self)
                return
        volleys: dict[tuple[str, int], list[Hit]] = {}
        for hit in hits:
            volleys.setdefault((hit.target, hit.shield or 1), []).append(hit)
        referee.world = replace(referee.world, hits=(), struck=(*referee.world.struck, *(t for t, _ in volleys)))
        referee.then(*(LandVolley(target, shield, tuple(landing)) for (target, shield), landing in volleys.items()))


def _settle_shield(referee: ImpulseReferee, source: str, target: str, shield: int) -> None:
    pair = source, target
    hits = (replace(hit, shield=shield) if (hit.source, hit.target) == pair else hit for hit in referee.world.hits)
    referee.world = replace(referee.world, hits=tuple(hits))


@dataclass(frozen=True)
class FindShield(Step):
    source: str
    target: str

    def run(self, referee: ImpulseReferee) -> None:
        target = referee.ship(self.target)
        options = shields_struck(referee.book, referee.world.now, referee.ship(self.source), target)
        shield = options[0]
        if len(options) > 1 and any(target.design.shields):
            if options == ALL_SHIELDS:
                roll = referee.roll(1, target.side, f"which shield of {target.name} is struck from above or below")
                shield = roll.total
                referee.report(ShieldFound(target.id, shield, roll))
            else:
                referee.then(AskShield(self.source, self.target, options))
                return
        _settle_shield(referee, self.source, self.target, shield)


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
        _settle_shield(referee, self.source, self.target, shield)


def stronger_shield(ship: Ship, options: tuple[int, ...]) -> int:
    return max(options, key=lambda shield: ship.shields_up[shield - 1] + ship.secrets.specific[shield - 1])


def _picks(referee: ImpulseReferee, ship: Ship) -> bool:
    return ship.active and referee.world.pace[ship.side].picks_damage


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
            if hit.source is None:
                bearings.append(hit.bearing)
            else:
                firer = referee.ship(hit.source)
                bearings.append(bearing_of(firer, ship))
                harmed_by[firer.side] = harmed_by.get(firer.side, 0) + hit.damage
        ship = replace(ship, harmed_by=harmed_by)
        referee.put(ship)
        referee.report(landed)
        if any(hit.fatal for hit in self.hits):
            referee.remove(ship, Status.DESTROYED, "is caught by a mine")
        else:
            referee.then(RollInternal(Volley(ship.id, landed.internals, tuple(dict.fromkeys(bearings)))))


@dataclass(frozen=True)
class RollInternal(Step):
    volley: Volley

    def run(self, referee: ImpulseReferee) -> None:
        ship, points = referee.ship(self.volley.unit), self.volley.points
        if ship.active and points:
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
        _, cell, boxes = self._reading(referee)
        if boxes:
            self._take(referee, boxes[0])
        else:
            referee.report(BoxHit(ship.id, self.roll, cell, None))
            referee.remove(ship, Status.DESTROYED, "breaks up")

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        ship, (_, cell, boxes) = referee.ship(self.volley.unit), self._reading(referee)
        if not isinstance(order, PickBox) or order.box not in boxes:
            allowed = ", ".join(box_label(referee.book, ship, box) for box in boxes)
            raise IllegalOrder(f"This {cell.rstrip('*')} hit must take one of: {allowed}.")
        self._take(referee, order.box)

    def _reading(self, referee: ImpulseReferee) -> tuple[int, str, tuple[str, ...]]:
        ship = referee.ship(self.volley.unit)
        column, boxes = read_chart(referee.book, ship, self.volley, self.roll.total)
        return column, chart_row(referee.book, ship, self.roll.total)[column], boxes

    def _take(self, referee: ImpulseReferee, box: str) -> None:
        column, cell, _ = self._reading(referee)
        ship, volley = cross_off(referee.book, referee.ship(self.volley.unit), self.volley, box)
        if cell.endswith("*"):
            volley = replace(volley, spent=(*volley.spent, (self.roll.total, column)))
        referee.report(BoxHit(ship.id, self.roll, cell.rstrip("*"), box_label(referee.book, ship, box)))
        referee.put_damaged(ship)
        referee.then(RollInternal(volley))
