"""The commanded unit's racks, bays, special sensors and batteries."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QWidget

from desktop.battle.records import Order
from desktop.rules.impulse import orders
from desktop.rules.impulse.activity_orders import activity_time
from desktop.rules.impulse.bays import berth_refusal
from desktop.rules.impulse.form_lines import sensors
from desktop.rules.impulse.gunnery import rounds_left
from desktop.rules.impulse.lending import lending_refusal
from desktop.rules.impulse.reserve import reserve_lines
from desktop.rules.impulse.seekers import guided_by, launch_refusal
from desktop.rules.impulse.world import IMPULSES, Ship, Shot, time_at
from ship_sheets.design import Mount, weapon_label
from ship_sheets.energy import write_energy
from ship_sheets.systems import System
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.roster import is_rearming
from ui.focus import tab_stops
from ui.widgets import Item, allow, button, column, holder, label, literal, named, row


class ActivityPanel(QWidget):
    """Its controls depend on the unit, so they are made afresh whenever it is on show and something has changed."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._body = QWidget()
        self._column = column(self._body, None)
        self.setLayout(self._column)
        # By what they do, such as “launch A”.
        self.buttons: dict[str, QPushButton] = {}
        self.lending: dict[int, QComboBox] = {}
        bridge.changed.connect(self._refresh)

    def _refresh(self) -> None:
        bridge, ship = self._bridge, self._bridge.commanded
        self.buttons, self.lending = {}, {}
        items: list[Item] = []
        if ship.active and bridge.commands(ship):
            items = [
                *self._racks(ship),
                *self._bay(ship),
                *self._landing(ship),
                *self._sensors(ship),
                *self._batteries(ship),
            ]
        when = time_at(activity_time(bridge.world, bridge.decision))
        note = (
            f"What you order here is done after movement on {when}." if items else "It has no racks, bays or batteries."
        )
        body = holder(column(label(bridge.flight_name, "heading"), *items, label(note, "muted"), margin=4, spacing=6))
        stops, focus = tab_stops(self._body) if self.isVisible() else [], self.window().focusWidget()
        self._column.replaceWidget(self._body, body)
        if focus in stops:
            # The keyboard keeps its place among the new controls.
            body.show()
            if fresh := tab_stops(body):
                fresh[min(stops.index(focus), len(fresh) - 1)].setFocus()
        self._body.hide()
        self._body.deleteLater()
        self._body = body

    def _button(
        self, key: str, text: str, given: Callable[[], list[Order]], refusal: str | None, tip: str = ""
    ) -> QPushButton:
        bridge = self._bridge
        made = button(literal(text), lambda: bridge.table.give_all(given(), bridge.commanded.side), "compact", tip)
        allow(made, bridge.helm_refusal() or refusal)
        self.buttons[key] = made
        return made

    def _menu_button(self, key: str, text: str, choices: list[tuple[str, Order]], refusal: str | None) -> QPushButton:
        bridge = self._bridge
        made = self.buttons[key] = button(text, lambda: None, "compact")
        menu = QMenu(made)
        for words, order in choices:
            menu.addAction(literal(words), partial(bridge.table.give, order, bridge.commanded.side))
        made.setMenu(menu)
        allow(made, bridge.helm_refusal() or refusal)
        return made

    # Racks

    def _order_for(self, ship: Ship, mount: Mount) -> tuple[orders.Launch, str | None]:
        bridge, enemy = self._bridge, self._bridge.enemy
        target = enemy.id if enemy and bridge.book.weapon(mount).missile else ""
        at = activity_time(bridge.world, bridge.decision)
        refusal = launch_refusal(bridge.book, bridge.world, ship, Shot(ship.id, mount.id, target), at)
        waiting = any(order.mount == mount.id for order in ship.secrets.launches)
        return orders.Launch(ship.id, mount.id, target), "It is ordered already." if waiting else refusal

    def _salvo(self) -> list[Order]:
        """Every missile that the selected units can launch and guide."""
        bridge, salvo = self._bridge, list[Order]()
        for ship in bridge.flight:
            room = ship.sheet.rating(System.SENSOR) - len(guided_by(bridge.world, ship)) - len(ship.secrets.launches)
            wanted = (self._order_for(ship, mount) for mount in ship.weapons if bridge.book.weapon(mount).missile)
            salvo += [order for order, refusal in wanted if not refusal][: max(0, room)]
        return salvo

    def launch(self) -> None:
        bridge, ship = self._bridge, self._bridge.commanded
        if not bridge.helm_refusal() and (salvo := self._salvo()):
            bridge.table.give_all(salvo, ship.side)
            return
        refusals = (self._order_for(ship, mount)[1] for mount in ship.weapons if bridge.book.weapon(mount).missile)
        bridge.table.refused.emit(bridge.helm_refusal() or next(filter(None, refusals), "It has no missile to launch."))

    def _racks(self, ship: Ship) -> Iterator[Item]:
        bridge, book = self._bridge, self._bridge.book
        racks = [mount for mount in ship.mounts if not book.weapon(mount).direct]
        if any(book.weapon(mount).missile for mount in racks):
            target = named(QComboBox(), "Target of the missiles")
            for enemy in bridge.world.enemies(book.scenario, ship.side):
                target.addItem(f"{enemy.name}, range {book.range(ship.place, enemy.place)}", enemy.id)
            target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            target.setCurrentIndex(target.findData(bridge.enemy.id) if bridge.enemy else -1)
            target.activated.connect(lambda: bridge.select(target.currentData()))
            choosing = row(label("Missiles at", wrap=False), target)
            choosing.setStretch(1, 1)
            yield choosing
        for mount in racks:
            weapon, (order, refusal) = book.weapon(mount), self._order_for(ship, mount)
            text = f"{'Lay' if weapon.mine else 'Launch'} {weapon_label(weapon.name, mount.id)}"
            missile = weapon.missile
            tip = f"Speed {missile.speed}, warhead {missile.warhead}" if missile else "It arms once this unit is clear"
            left = rounds_left(book, ship, mount)
            yield self._button(f"launch {mount.id}", f"{text} ({left} left)", partial(list, (order,)), refusal, tip)
        if len(salvo := self._salvo()) > 1:
            yield self._button("salvo", f"Launch all {len(salvo)} missiles", self._salvo, None, "Or press L")

    # Bays

    def _bay(self, ship: Ship) -> Iterator[Item]:
        bridge = self._bridge
        if not ship.design.count(System.SHUTTLE):
            return
        aboard = [bridge.with_helm_orders(craft) for craft in bridge.world.aboard(ship.id)]
        queued = tuple(craft.id for craft in aboard if craft.secrets.wants_launch)
        ready = [craft for craft in aboard if not craft.secrets.wants_launch]
        waiting = f", {len(queued)} about to launch" if queued else ""
        spent = [craft for craft in ready if is_rearming(craft)]
        waiting += f", {len(spent)} rearming" * bool(spent)
        yield label(f"Bays: {len(aboard)} of {ship.sheet.left(System.SHUTTLE)} aboard{waiting}.")
        if spent:
            turn = time_at(max(craft.landed_at for craft in spent) + IMPULSES).turn
            yield label(f"The last of their racks will be full at the end of turn {turn}.", "muted")
        # Those that are rearming leave only when named.
        ready = [craft for craft in ready if not is_rearming(craft)]
        flights = {
            design: orders.LaunchCraft(
                tuple(craft.id for craft in ready if craft.design.name == design), as_flight=True
            )
            for design in dict.fromkeys(craft.design.name for craft in ready)
        }
        choices: list[tuple[str, Order]] = [
            (f"All {len(order.units)} of the {design} class, in formation", order)
            for design, order in flights.items()
            if order.units[1:]
        ]
        choices += [(craft.name, orders.LaunchCraft((craft.id,))) for craft in ready]
        choices += [(f"{craft.name}, not yet rearmed", orders.LaunchCraft((craft.id,))) for craft in spent]
        choices += [("Call off those waiting", orders.LaunchCraft(queued, on=False))] * bool(queued)
        fighters = [order for order in flights.values() if not bridge.world.ships[order.units[0]].tender]
        # A carrier whose fighters are all out does not send its own shuttles after them.
        carrier = any(placed.aboard == ship.id for _, placed in bridge.book.scenario.placements())
        wing = fighters if fighters or carrier else list(flights.values())
        out = tuple(
            c.id for c in bridge.world.active(ship.side) if not (c.delegated or berth_refusal(bridge.world, c, ship))
        )
        scramble = self._button(
            "scramble",
            "Scramble",
            lambda: [*wing],
            None if wing else "No fighter is ready aboard." if ready else "No craft is ready aboard.",
            "Launch every craft that is ready, as fast as the bays allow. Each class flies in formation",
        )
        recall = self._button(
            "recall",
            "Recall",
            lambda: [orders.Land(out[: ship.sheet.left(System.SHUTTLE) - len(aboard)], ship.id)],
            None if out else "No craft is out, or no box is empty.",
            "Craft fly back and land by themselves, as many as there is room for",
        )
        yield row(
            scramble,
            self._menu_button("launch craft", "Launch", choices, None if choices else "The bays are empty."),
            recall,
        )

    def _landing(self, ship: Ship) -> Iterator[Item]:
        bridge = self._bridge
        if not ship.design.small_craft:
            return
        units = tuple(craft.id for craft in bridge.flight if craft.design.small_craft)
        carriers = [each for each in bridge.world.active(ship.side) if not berth_refusal(bridge.world, ship, each)]
        choices: list[tuple[str, Order]] = [(each.name, orders.Land(units, each.id)) for each in carriers]
        choices += [("Call it off", orders.Land(units, None))] * bool(ship.secrets.landing_on)
        if choices:
            yield self._menu_button("land", "Land on", choices, None)

    # Sensors and batteries

    def _sensors(self, ship: Ship) -> Iterator[Item]:
        bridge = self._bridge
        friends = [
            s for s in bridge.world.active() if s.id != ship.id and not bridge.book.scenario.hostile(s.side, ship.side)
        ]
        for sensor in sensors(ship):
            choice = self.lending[sensor] = named(QComboBox(), f"The unit that special sensor {sensor} lends to")
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.addItem("nobody", None)
            for friend in friends:
                choice.addItem(
                    friend.name + " (out of reach)" * bool(lending_refusal(bridge.book, ship, friend)), friend.id
                )
            choice.setCurrentIndex(max(0, choice.findData(ship.secrets.lending.get(str(sensor)))))
            choice.activated.connect(partial(self._lend, ship, sensor, choice))
            allow(choice, bridge.helm_refusal())
            choosing = row(label(f"Sensor {sensor} lends to", wrap=False), choice)
            choosing.setStretch(1, 1)
            yield choosing
        if sensors(ship) and not ship.loans:
            yield label("A sensor lends what the form gave it, to a friend within 15 hexes.", "muted")

    def _lend(self, ship: Ship, sensor: int, choice: QComboBox, _: int) -> None:
        self._bridge.table.give(orders.Lend(ship.id, sensor, choice.currentData()), ship.side)

    def _batteries(self, ship: Ship) -> Iterator[Item]:
        bridge = self._bridge
        if not (ship.has_form and ship.design.count(System.BATTERY)):
            return
        if bridge.table.viewer != ship.side:
            yield self._menu_button(
                "reserve", "Use batteries", [], "Batteries are secret: use them in a round of fire."
            )
            return
        lines = reserve_lines(bridge.book, bridge.world.now, ship)
        text = f"Use batteries ({write_energy(ship.secrets.batteries)})"
        made = self._menu_button("reserve", text, [], None if lines else "They cannot pay for anything now.")
        for line in lines:
            amounts = made.menu().addMenu(literal(line.label))
            for amount in line.allowed:
                amounts.addAction(
                    write_energy(amount),
                    partial(bridge.table.give, orders.UseReserve(ship.id, line.id, amount), ship.side),
                )
        yield made
