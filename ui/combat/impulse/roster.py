"""The list of units, and the sheet of the selected one."""

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QTreeWidget, QWidget

from desktop.rules.impulse.form_lines import PHOTON_TURNS, capacity
from desktop.rules.impulse.gunnery import rounds_left
from desktop.rules.impulse.movement import turn_mode
from desktop.rules.impulse.weapons import weapon_names
from desktop.rules.impulse.world import Ship, Status, time_at
from desktop.space.hexes import FACINGS
from ship_sheets.energy import write_energy
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System
from ui.combat.impulse.bridge import Bridge
from ui.combat.roster import UnitList
from ui.preferences import is_on
from ui.sheets.sheet_view import SheetView
from ui.theme import theme
from ui.widgets import column, label, tooltip


def is_rearming(craft: Ship) -> bool:
    return craft.status is Status.DOCKED and any(craft.rounds_used.values())


def condition(ship: Ship) -> str:
    if is_rearming(ship):
        return "rearming"
    if not ship.active:
        return "due" if ship.status is Status.WAITING else ship.status.value
    sheet = ship.sheet
    if ship.scale == "small":
        whole = f"{sheet.left(System.HULL)} of {ship.design.count(System.HULL)}"
    else:
        whole = f"{100 * sheet.interior // max(1, sheet.original_interior)}%"
    return ("crippled" if ship.crippled else whole) + ", computer" * ship.delegated


class Roster(UnitList):
    def __init__(self, bridge: Bridge) -> None:
        ships = bridge.world.ships
        homes = {placed.id: placed.aboard for _, placed in bridge.book.scenario.placements() if placed.aboard}
        rank = {unit: index for index, unit in enumerate(ships)}
        # Craft are listed under the carrier that they came with.
        units = sorted(ships, key=lambda unit: (rank[homes.get(unit) or unit], unit in homes))
        super().__init__(["Unit", "Speed", "State"], units)
        self._bridge = bridge
        for unit, item in self.rows.items():
            item.setToolTip(0, tooltip(f"{ships[unit].design.name} of {ships[unit].side}"))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.itemSelectionChanged.connect(self._choose, Qt.ConnectionType.QueuedConnection)
        self.itemClicked.connect(self._choose)
        bridge.changed.connect(self._refresh)

    def usual_rows(self) -> int:
        return sum(not ship.tender for ship in self._bridge.world.ships.values())

    def _choose(self) -> None:
        units = list(map(self.unit_of, self.selectedItems()))
        if len(units) > 1:
            self._bridge.select_many(units)
        elif units:
            self._bridge.select(units[0])

    def _refresh(self) -> None:
        bridge = self._bridge
        self.blockSignals(True)
        for unit, item in self.rows.items():
            ship = bridge.world.ships[unit]
            self.show_counter(unit, ship.design, bridge.side_index(ship))
            name = "↳ " * bool(ship.station or ship.status is Status.DOCKED) + ship.name
            speed = f"{'−' * ship.flight.reverse}{ship.speed}" if ship.active else ""
            item.setHidden(ship.tender and ship.aboard is not None)
            for index, text in enumerate((name, speed, condition(ship))):
                item.setText(index, text)
                item.setForeground(index, theme().colour("text" if ship.active else "muted"))
            item.setToolTip(2, tooltip(f"Aboard {bridge.world.ships[ship.aboard].name}" if ship.aboard else ""))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignCenter)
            if ship.id == bridge.selected:
                self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.NoUpdate)
            item.setSelected(ship.id in bridge.group if bridge.selected in bridge.group else ship.id == bridge.selected)
        self.blockSignals(False)


class SheetPanel(QWidget):
    """Turns to a unit when it is hit, so that the players see its boxes go."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.name, self.facts = label(role="heading"), label(role="muted")
        self.view = SheetView(weapon_names(bridge.table.view.setup.tables))
        self.setLayout(column(self.name, self.facts, self.view, margin=4, spacing=2))
        self._seen: dict[str, Sheet] = {}
        # For each unit hit on the latest impulse with damage, its sheet before.
        self._before: dict[str, Sheet] = {}
        self._hit_at = bridge.world.time
        bridge.table.rewound.connect(self._forget)
        bridge.changed.connect(self._refresh)

    def _forget(self) -> None:
        if not self._bridge.table.battle.outcome:
            self._seen, self._before = {}, {}

    def _refresh(self) -> None:
        bridge, world = self._bridge, self._bridge.world
        hit = [s for s in world.ships.values() if self._seen.get(s.id, s.sheet).damage != s.sheet.damage]
        if hit and world.time != self._hit_at:
            self._before, self._hit_at = {}, world.time
        self._before = {ship.id: self._seen[ship.id] for ship in hit} | self._before
        self._seen = {unit: ship.sheet for unit, ship in world.ships.items()}
        if hit and all(ship.id != bridge.selected for ship in hit) and bridge.may_look_away():
            bridge.show_sheet_of(hit[0].id)
        ship = world.ships[bridge.selected]
        self.name.setText(ship.name if ship.design.name in ship.name else f"{ship.name} · {ship.design.name}")
        self.facts.setText("\n".join(filter(None, (self._public(ship), self._private(ship)))))
        self.view.show_sheet(
            ship.sheet, bridge.side_index(ship), self._before.get(ship.id), bool(hit) and is_on("animate")
        )

    def _public(self, ship: Ship) -> str:
        if not ship.active:
            return f"{ship.side} · {ship.status.value}"
        states = {
            "turbos": ship.turbos,
            "erratic": ship.erratic,
            "no lock-on": not ship.lock_on and self._bridge.world.time.impulse,
            "in reverse": ship.flight.reverse,
            f"stopped until {time_at(ship.stopped_until)}": ship.stopped_until > self._bridge.world.now,
            f"stopping on {time_at(ship.stopping_at or 0)}": ship.stopping_at is not None,
            "crippled": ship.lamed,
            "disengaging": ship.disengaging,
        }
        facts = (
            f"{self._bridge.book.map.name(ship.place)} facing {FACINGS[ship.flight.facing]}",
            f"speed {ship.speed}",
            f"turn mode {turn_mode(self._bridge.book, ship)}",
            f"ECM {ship.ecm}" + f" + {ship.lent_ecm} lent" * bool(ship.lent_ecm),
            f"ECCM {ship.eccm}" + f" + {ship.lent_eccm} lent" * bool(ship.lent_eccm),
            *(
                f"{m.id}: {left} left"
                for m in ship.weapons
                if (left := rounds_left(self._bridge.book, ship, m)) is not None
            ),
            *(state for state, holds in states.items() if holds),
        )
        return " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)

    def _private(self, ship: Ship) -> str:
        book, secrets = self._bridge.book, ship.secrets
        if ship.side != self._bridge.table.viewer or not ship.active:
            return ""
        facts = []
        if full := capacity(book, ship):
            weapons = "lasers" if ship.design.small_craft else "phasers"
            facts.append(f"{weapons} {write_energy(secrets.capacitor)} of {write_energy(full)}")
        for mount in ship.sheet.weapons:
            if tube := secrets.tubes.get(mount.id):
                arming = book.weapon(mount).family == "photon" and tube.turns_armed < PHOTON_TURNS
                facts.append(f"{mount.id} {'arming' if arming else 'overloaded' if tube.overload else 'armed'}")
        if ship.design.count(System.BATTERY):
            facts.append(f"batteries {write_energy(secrets.batteries)}")
        facts += [f"#{shield} +{points}" for shield, points in enumerate(secrets.specific, 1) if points]
        facts += [f"general +{secrets.general}"] * bool(secrets.general) + ["HET paid"] * bool(
            secrets.hets_paid and ship.has_form
        )
        return "Secret: " + " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts) if facts else ""
