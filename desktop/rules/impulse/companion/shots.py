"""Marking weapons as fired, and rolling them at a range that the players have counted."""

from dataclasses import dataclass, replace
from fractions import Fraction

from desktop.battle.records import IllegalOrder
from desktop.battle.referee import Step
from desktop.rules.impulse.companion.forces import UNTRACKED, TableWorld
from desktop.rules.impulse.companion.records import ShotsAddedUp, SpendWeapons, WeaponsSpent
from desktop.rules.impulse.companion.referee import TableReferee
from desktop.rules.impulse.companion.stores import rack_refusal
from desktop.rules.impulse.fire_steps import RollShot
from desktop.rules.impulse.form_lines import MOST_OVERLOAD, PHOTON_TURNS, capacity
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import aim, armed_modes, discharge, fired_as, mount_refusal
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Mode, Ship, Shot, Status, Tube
from ship_sheets.design import Mount, weapon_label
from ship_sheets.energy import NONE

MOST_RANGE, MOST_ECM = 999, 99


def spend_weapons(referee: TableReferee, order: SpendWeapons) -> None:
    """Each shot is checked against what the ones before it have left, and all are refused if one is."""
    book, now = referee.book, referee.world.now
    ship = left = referee.ship_in_play(order.unit)
    _check_order(referee, order)
    marked, rolled = [], []
    for mount_id in order.mounts:
        if (mount := ship.mount(mount_id)) is None:
            raise IllegalOrder(f"{ship.name} has no weapon “{mount_id}”.")
        try:
            shot = _shot(referee, left, mount, order)
            if order.range is not None and book.weapon(mount).direct:
                rolled.append(RollAtRange(shot, order.range, order.ecm))
                aim(book, rolled[-1].staged(book, referee.world), shot)
            else:
                marked.append(shot)
        except IllegalOrder as refusal:
            raise IllegalOrder(f"{weapon_label(book.weapon(mount).name, mount.id)}: {refusal}") from None
        left = _discharged(book, now, left, shot)
    for shot in marked:
        referee.put(_discharged(book, now, referee.ship(ship.id), shot))
    if marked:
        referee.report(WeaponsSpent(ship.id, tuple(_label(book, ship, shot) for shot in marked)))
    if rolled:
        referee.then(*rolled, AddUpShots(ship.id, order.target or UNTRACKED))


def _check_order(referee: TableReferee, order: SpendWeapons) -> None:
    if not referee.world.time.impulse:
        raise IllegalOrder("Weapons fire during the impulses. Go on to the first.")
    if not order.mounts:
        raise IllegalOrder("Choose the weapons that fire.")
    if not (0 <= (order.range or 0) <= MOST_RANGE and 0 <= order.ecm <= MOST_ECM):
        raise IllegalOrder(f"A range is 0 to {MOST_RANGE}, and ECM 0 to {MOST_ECM}.")
    if order.target is not None:
        referee.ship_in_play(order.target)


def _shot(referee: TableReferee, ship: Ship, mount: Mount, order: SpendWeapons) -> Shot:
    book, shot = referee.book, Shot(ship.id, mount.id, order.target or UNTRACKED)
    if refusal := mount_refusal(book, referee.world.now, ship, mount):
        raise IllegalOrder(refusal)
    if barred := rack_refusal(book, ship, mount):
        raise IllegalOrder(barred[1])
    if not book.weapon(mount).direct:
        return shot
    wanted = order.mode if order.mode in possible_modes(book, ship, mount) else None
    if ship.id in referee.world.on_paper:
        ship = _charged(book, ship, mount, wanted)
    modes = armed_modes(book, ship, mount)
    if not modes or wanted not in (None, *modes):
        raise IllegalOrder(f"It is not armed for {wanted} fire." if modes else "It is not armed.")
    return replace(shot, mode=wanted or modes[0])


def possible_modes(book: Rulebook, ship: Ship, mount: Mount) -> set[Mode]:
    """Every way in which a weapon could fire, if it were armed for it."""
    return {mode for each in (None, "overload") for mode in armed_modes(book, _charged(book, ship, mount, each), mount)}


def _charged(book: Rulebook, ship: Ship, mount: Mount, mode: str | None) -> Ship:
    """As a paper form is trusted to have it. An overload is a full one."""
    weapon = book.weapon(mount)
    overload = Fraction(MOST_OVERLOAD) if weapon.family == "photon" else weapon.energy
    tube = Tube(PHOTON_TURNS, overload if mode == "overload" else NONE)
    return ship.with_secrets(capacitor=capacity(book, ship), tubes={mount.id: tube})


def _discharged(book: Rulebook, now: int, ship: Ship, shot: Shot) -> Ship:
    ship = discharge(book, now, ship, shot)
    return ship.with_secrets(capacitor=max(NONE, ship.secrets.capacitor))


def _label(book: Rulebook, ship: Ship, shot: Shot) -> str:
    mount = ship.mount(shot.mount)
    assert mount is not None
    name = weapon_label(fired_as(book, mount, "standard").name, mount.id)
    return name if shot.mode == "standard" else f"{name} ({shot.mode})"


@dataclass(frozen=True)
class RollAtRange(Step):
    shot: Shot
    range: int
    # That of a target with no sheet here.
    ecm: int = 0

    def staged(self, book: Rulebook, world: TableWorld) -> TableWorld:
        """A world with the target at this range in the weapon's arc, so that the usual rules can judge the shot."""
        firer, target = world.ships[self.shot.unit], world.ships[self.shot.target]
        mount = firer.mount(self.shot.mount)
        assert mount is not None
        if firer.id in world.on_paper:
            firer = _charged(book, firer, mount, self.shot.mode)
        if target.id == UNTRACKED:
            enemy = next(side for side in world.pace if book.scenario.hostile(side, firer.side))
            target = replace(target, side=enemy, status=Status.ACTIVE, ecm=self.ecm)
        hexes = (firer.flight.hex.neighbour(direction, self.range) for direction in range(6))
        placed = [replace(target, flight=target.flight._replace(hex=hex)) for hex in hexes]
        target = next((each for each in placed if mount.covers(bearing_of(each, firer))), placed[0])
        return replace(world, ships={**world.ships, firer.id: firer, target.id: target})

    def run(self, referee: TableReferee) -> None:
        world = referee.world
        referee.world = self.staged(referee.book, world)
        RollShot(self.shot).run(referee)
        referee.world = replace(world, hits=referee.world.hits)
        referee.put(_discharged(referee.book, world.now, referee.ship(self.shot.unit), self.shot))


@dataclass(frozen=True)
class AddUpShots(Step):
    """The damage does not land by itself: other ships may add to the volley, and the target may fire back first."""

    unit: str
    target: str

    def run(self, referee: TableReferee) -> None:
        hits = referee.world.hits
        damage, feedback = (sum(hit.damage for hit in hits if hit.target == unit) for unit in (self.target, self.unit))
        fatal = next((hit.fatal for hit in hits if hit.fatal), "")
        referee.report(ShotsAddedUp(self.unit, self.target, damage, feedback, fatal))
        referee.world = replace(referee.world, hits=())
