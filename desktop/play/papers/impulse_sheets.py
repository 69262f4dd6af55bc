"""What stands beside the boxes on the paper sheet of a unit under the impulse rules."""

from collections.abc import Iterator
from dataclasses import replace

from desktop.play.papers.dossier import Outline, Ticks, Unit
from desktop.rules.impulse.form_lines import erratic_cost, het_cost
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.scales import MIXED_SCALE_DAMAGE, tender_names
from desktop.rules.impulse.weapons import WEAPON_LISTS, Weapon, weapon_names
from desktop.rules.impulse.world import Ship, Status, World
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import Table
from ship_sheets.design import Design, weapon_label
from ship_sheets.energy import write_energy
from ship_sheets.layout import lay_out
from ship_sheets.systems import System

_MISSILE: Outline = ((0, -100), (16, -60), (16, 45), (48, 100), (0, 80))
_MINE: Outline = ((0, -90), (20, -48), (64, -64), (48, -20), (90, 0), (48, 20), (64, 64), (20, 48), (0, 90))


def with_sheet(unit: Unit, setup: Setup, world: World, ship: Ship) -> Unit:
    book, design = Rulebook.of(setup), ship.design
    return replace(
        unit,
        sheet=ship.sheet,
        layout=lay_out(design, weapon_names(setup.tables)),
        facts=tuple(_facts(book, ship)),
        weapons=_weapons(book, ship),
        ticks=tuple(_ticks(book, world, ship)),
        turn_modes=_turn_modes(setup.tables["turn-modes"], design.turn_category),
        charts=tuple(_charts(setup, [book.weapon(mount) for mount in ship.mounts])),
        ordnance=tuple(_ordnance(book, design)),
    )


def _facts(book: Rulebook, ship: Ship) -> Iterator[tuple[str, str]]:
    design = ship.design
    built, pays = replace(ship, breakdowns=0), ship.has_form
    facts = {
        "Size class": not design.small_craft and str(design.size_class),
        "Top speed": f"{design.top_speed}" + f", turbos {design.turbo_speed}" * bool(design.count(System.TURBO)),
        "Acceleration": design.acceleration is not None and str(design.acceleration),
        "Damage taken": ship.scale == "mixed" and f"×{MIXED_SCALE_DAMAGE}",
        "Movement cost": pays and write_energy(design.movement_cost),
        "Life support": pays and write_energy(book.life_support(design)),
        "Shields, full / minimum": any(design.shields) and " / ".join(map(write_energy, book.shield_costs(design))),
        "High energy turn": write_energy(het_cost(built)) if pays else "one a turn",
        "Erratic manoeuvres": write_energy(erratic_cost(built)) if pays else "1 of speed",
        "Breakdown": design.kind != "fighter" and f"{design.breakdown} or more",
        "Nimble": design.nimble and "yes",
        "Dogfight rating": design.kind == "fighter" and str(design.dogfight_rating),
        "Explosion": bool(design.explosion) and str(design.explosion),
        "Bays": bool(design.count(System.SHUTTLE)) and str(design.bays),
    }
    return ((name, value) for name, value in facts.items() if isinstance(value, str))


def _weapons(book: Rulebook, ship: Ship) -> tuple[tuple[str, str, str], ...]:
    """Like weapons with like arcs share a row, four at most."""
    alike: dict[tuple[str, str], list[str]] = {}
    for mount in ship.mounts:
        alike.setdefault((book.weapon(mount).name, mount.arcs), []).append(mount.id)
    return tuple(
        (name, ", ".join(ids[first : first + 4]), arcs)
        for (name, arcs), ids in alike.items()
        for first in range(0, len(ids), 4)
    )


def _ticks(book: Rulebook, world: World, ship: Ship) -> Iterator[Ticks]:
    design = ship.design
    for mount in design.weapons:
        if rounds := book.rounds(mount):
            yield Ticks(weapon_label(book.weapon(mount).name, mount.id), rounds, ship.rounds_used.get(mount.id, 0))
    for _, unit in book.scenario.placements():
        for number, (tender, _, _) in enumerate(tender_names(unit, design) if unit.id == ship.id else (), 1):
            shuttle = world.ships[tender]
            points = shuttle.design.count(System.HULL)
            lost = points if shuttle.status is Status.DESTROYED else shuttle.sheet.lost(System.HULL)
            yield Ticks(f"{shuttle.design.name} {number}", points, lost)


def _ordnance(book: Rulebook, design: Design) -> Iterator[tuple[str, Outline]]:
    for mount in design.weapons:
        if not (weapon := book.weapon(mount)).direct:
            yield from [(weapon.name, _MINE if weapon.mine else _MISSILE)] * book.rounds(mount)


def _turn_modes(table: Table, category: str) -> Table:
    column = table.columns.index(category)
    rows = tuple((row[column], row[0]) for row in table.rows if row[column])
    return Table(table.id, f"Turn mode: {category}", table.origin, ("Speed", "Hexes straight"), rows)


def _charts(setup: Setup, mounted: list[Weapon]) -> Iterator[Table]:
    weapons, tables = {weapon.id: weapon for weapon in mounted}, setup.tables
    for weapon in weapons.values():
        if weapon.family == "flight":
            yield _one_fighter(tables[weapon.id], weapon)
        elif weapon.direct:
            cost = f"Energy {write_energy(weapon.energy)}. " * bool(weapon.energy)
            yield replace(tables[weapon.id], title=weapon.name, note=cost + tables[weapon.id].note)
    if any(weapon.family == "photon" for weapon in mounted):
        feedback = tables["photon-feedback"]
        columns, *rows = zip(feedback.columns, *feedback.rows, strict=True)
        yield replace(feedback, columns=columns, rows=tuple(rows))
    for listing in (tables[name] for name in WEAPON_LISTS):
        # Without the first column, which holds the ids.
        if own := tuple(row[1:] for row in listing.rows if row[0] in weapons and not weapons[row[0]].direct):
            yield replace(listing, columns=listing.columns[1:], rows=own)


def _one_fighter(table: Table, weapon: Weapon) -> Table:
    spans = tuple(dict.fromkeys(row[0] for row in table.rows))
    rows = tuple((die, *map(str, figures)) for die, figures in weapon.chart.rows.items())
    return replace(table, columns=("Die", *spans), rows=rows, note="One fighter's damage, by die and effective range.")
