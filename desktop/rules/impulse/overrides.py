"""The game master's changes to position and damage. Each is marked in the log."""

from collections.abc import Iterator

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Overridden
from desktop.rules.impulse.damage import box_label, with_sheet
from desktop.rules.impulse.energy import powered_shields
from desktop.rules.impulse.orders import OverrideDamage, OverridePosition
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.terrain import raise_shields
from desktop.rules.impulse.world import Ship
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.hexes import FACINGS
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System


def override_position(referee: ImpulseReferee, order: OverridePosition) -> None:
    ship, book, place = referee.ship_in_play(order.unit), referee.book, order.place
    if book.map.edge_crossed(place.hex):
        raise IllegalOrder(f"Hex {book.map.name(place)} is off the map.")
    if body := book.map.body_at(place):
        raise IllegalOrder(f"{book.map.name(place)} is inside {body.label}.")
    if place.level and not book.altitude:
        raise IllegalOrder("This scenario has no altitude.")
    if abs(place.level) > HIGHEST_LEVEL or order.facing not in range(6):
        raise IllegalOrder(f"Levels run from -{HIGHEST_LEVEL} to +{HIGHEST_LEVEL}, and facings from A to F.")
    if ship.secrets.chosen_move:
        raise IllegalOrder(f"{ship.name} is in the middle of a move. Place it once it has moved.")
    flight = ship.flight._replace(hex=place.hex, level=place.level, facing=order.facing)
    # As if it had flown straight in, which settles the arcs if it now shares a hex.
    moves = referee.world.moves_made + 1
    referee.world = replace(referee.world, moves_made=moves)
    moved = replace(ship, flight=flight, came_from=place.hex.neighbour(flight.heading + 3), arrival=moves)
    start, end = book.map.name(ship.place), book.map.name(place)
    referee.report(Overridden(f"{ship.name} is moved from {start} to {end}, facing {FACINGS[order.facing]}."))
    referee.put_moved(moved.with_secrets(course=()))


def override_damage(referee: ImpulseReferee, order: OverrideDamage) -> None:
    ship = referee.ship_in_play(order.unit)
    try:
        sheet = Sheet(ship.design, replace(order.damage, weapons=tuple(dict.fromkeys(order.damage.weapons))))
    except ValueError as error:
        raise IllegalOrder(f"{error}.") from None
    changes = list(_changes(referee, ship, sheet))
    if not changes:
        raise IllegalOrder(f"That is the damage that {ship.name} already has.")
    referee.report(Overridden(f"the sheet of {ship.name} is changed: {', '.join(changes)}."))
    changed = with_sheet(referee.book, ship, sheet)
    if sheet.shields != ship.sheet.shields and any(ship.shields_up + ship.shields_held):
        changed = raise_shields(referee.book, changed, powered_shields(referee.book, changed))
    referee.put_damaged(changed)
    referee.finish_if_over()


def _changes(referee: ImpulseReferee, ship: Ship, new: Sheet) -> Iterator[str]:
    old = ship.sheet
    for shield, (before, after) in enumerate(zip(old.shields, new.shields, strict=True), 1):
        if before != after:
            yield f"shield {shield} from {before} to {after}"
    for system in System:
        if old.left(system) != new.left(system):
            yield f"{system.label} from {old.left(system)} to {new.left(system)}"
    for mount in ship.design.weapons:
        if (mount in old.weapons) != (mount in new.weapons):
            yield f"{box_label(referee.book, ship, mount.id)} {'restored' if mount in new.weapons else 'destroyed'}"
