"""Where damage falls."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from desktop.battle.copying import replace
from desktop.rules.impulse.events import VolleyLanded
from desktop.rules.impulse.form_lines import capacity
from desktop.rules.impulse.reserve import stop_with_reserve
from desktop.rules.impulse.rulebook import CELL_SYSTEMS, CELL_WEAPONS, Rulebook
from desktop.rules.impulse.scales import MIXED_SCALE_DAMAGE
from desktop.rules.impulse.world import Ship
from ship_sheets.arcs import bearings_in
from ship_sheets.design import Mount, weapon_label
from ship_sheets.sheet import Sheet, add_to_shield
from ship_sheets.systems import WARP, System

# What the automatic choice gives up first. Anything not listed only absorbs damage, and goes before these.
_DEAR = (System.CENTRE_HULL, System.CREW, System.SENSOR, System.SCANNER, System.SPECIAL_SENSOR, System.TURBO, *WARP)


@dataclass(frozen=True)
class Volley:
    """Internal damage still to be allocated."""

    unit: str
    points: int
    # Where the attackers lie. None is straight above or below, or no attacker at all.
    bearings: tuple[int | None, ...] = (None,)
    # The starred cells that have scored, as (roll, column).
    spent: tuple[tuple[int, int], ...] = ()
    phaser_hits: int = 0


def absorb(ship: Ship, shield: int, damage: int) -> tuple[Ship, VolleyLanded]:
    """General reinforcement, specific reinforcement, shield boxes, armour: what is left goes inside."""
    multiplier = MIXED_SCALE_DAMAGE if ship.scale == "mixed" else 1
    secrets, taken, left = ship.secrets, [], damage * multiplier
    layers = (
        secrets.general,
        secrets.specific[shield - 1],
        ship.shields_up[shield - 1],
    )
    for layer in layers:
        taken.append(min(layer, left))
        left -= taken[-1]
    general, specific, boxes = taken
    spent, reserve = stop_with_reserve(ship, shield, left)
    armour = min(ship.sheet.left(System.ARMOUR), left - reserve)
    left -= reserve + armour
    sheet = ship.sheet.hit_shield(shield, boxes)
    ship = replace(
        ship,
        sheet=sheet.hit(System.ARMOUR, armour) if armour else sheet,
        shields_up=add_to_shield(ship.shields_up, shield, -boxes),
    ).with_secrets(
        general=secrets.general - general,
        specific=add_to_shield(secrets.specific, shield, -specific),
        batteries=secrets.batteries - spent,
    )
    named = shield if any(ship.design.shields) else None
    return ship, VolleyLanded(ship.id, named, damage, general, specific, boxes, armour, left, reserve, multiplier)


def chart_row(book: Rulebook, ship: Ship, roll: int) -> tuple[str, ...]:
    return (book.craft_chart if ship.design.small_craft else book.ship_chart)[roll]


def read_chart(book: Rulebook, ship: Ship, volley: Volley, roll: int) -> tuple[int, tuple[str, ...]]:
    """The column that scores and the boxes that may take the hit, cheapest first. No boxes: the unit is lost."""
    row = chart_row(book, ship, roll)
    for column, cell in enumerate(row):
        if (roll, column) not in volley.spent and (boxes := _boxes(book, ship, volley, cell.rstrip("*"))):
            return column, boxes
    return len(row) - 1, ()


def _boxes(book: Rulebook, ship: Ship, volley: Volley, cell: str) -> tuple[str, ...]:
    sheet = ship.sheet
    systems = [system for system in CELL_SYSTEMS.get(cell, ()) if sheet.can_be_hit(system)]
    if cell == "Any" and sheet.left(System.CREW) == 1:
        systems.remove(System.CREW)
    systems.sort(key=lambda system: (_dearness(system), -sheet.left(system)))
    return (*(system.value for system in systems), *(mount.id for mount in _weapons(book, ship, volley, cell)))


def _dearness(system: System) -> int:
    return _DEAR.index(WARP[0] if system in WARP else system) if system in _DEAR else -1


def _weapons(book: Rulebook, ship: Ship, volley: Volley, cell: str) -> list[Mount]:
    mounts = [mount for mount in ship.sheet.weapons if book.weapon(mount).family in CELL_WEAPONS.get(cell, ())]
    facing = [mount for mount in mounts if any(map(mount.covers, volley.bearings))]
    if cell == "Phaser" or (cell == "Weapon" and facing):
        mounts = facing
    allowed = [mount for mount in mounts if not _spares_a_better_one(book, ship, volley, mount, mounts)]
    return sorted(
        allowed,
        key=lambda mount: (
            _weapon_class(book, mount) == "torpedo",
            book.weapon(mount).rank,
            mount.id in ship.secrets.tubes,
            len(bearings_in(mount.arcs)),
        ),
    )


def _spares_a_better_one(book: Rulebook, ship: Ship, volley: Volley, mount: Mount, among: Iterable[Mount]) -> bool:
    """Every third hit on a class takes its best weapon: phasers count by the volley, others by the battle."""
    kind = _weapon_class(book, mount)
    hits = volley.phaser_hits if kind == "phaser" else ship.weapon_hits.get(kind, 0)
    best = max(book.weapon(other).rank for other in among if _weapon_class(book, other) == kind)
    return hits % 3 == 2 and book.weapon(mount).rank < best


def _weapon_class(book: Rulebook, mount: Mount) -> str:
    family = book.weapon(mount).family
    return "torpedo" if family in CELL_WEAPONS["Torp"] else "rack" if family in CELL_WEAPONS["Drone"] else family


def box_label(book: Rulebook, ship: Ship, box: str) -> str:
    mount = ship.design.mount(box)
    return f"{weapon_label(book.weapon(mount).name, mount.id)} ({mount.arcs})" if mount else System(box).label


def cross_off(book: Rulebook, ship: Ship, volley: Volley, box: str) -> tuple[Ship, Volley]:
    """Take one point of a volley on a box."""
    volley = replace(volley, points=volley.points - 1)
    if (mount := ship.design.mount(box)) is None:
        return with_sheet(book, ship, ship.sheet.hit(System(box))), volley
    kind = _weapon_class(book, mount)
    if kind == "phaser":
        volley = replace(volley, phaser_hits=volley.phaser_hits + 1)
    else:
        ship = replace(ship, weapon_hits={**ship.weapon_hits, kind: ship.weapon_hits.get(kind, 0) + 1})
    return with_sheet(book, ship, ship.sheet.hit_weapon(box)), volley


def with_sheet(book: Rulebook, ship: Ship, sheet: Sheet) -> Ship:
    """The unit with another sheet, less the energy that was stored in boxes now lost."""
    ship = replace(ship, sheet=sheet, shields_up=tuple(map(min, ship.shields_up, sheet.shields)))
    secrets = ship.secrets
    return ship.with_secrets(
        capacitor=secrets.capacitor and min(secrets.capacitor, capacity(book, ship)),
        batteries=secrets.batteries and min(secrets.batteries, Fraction(sheet.left(System.BATTERY))),
        tubes={mount: tube for mount, tube in secrets.tubes.items() if mount not in sheet.damage.weapons},
    )


def lose_warp(sheet: Sheet, boxes: int) -> Sheet:
    """Spread a loss of warp boxes evenly over the engines."""
    for _ in range(boxes):
        sheet = sheet.hit(max(WARP, key=sheet.left))
    return sheet
