"""The game master's menu. Each edit is logged, and offers only what is on show."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from desktop.campaign import orders
from desktop.campaign.master import MOST_POINTS
from desktop.campaign.state import GAME_MASTER, Ship
from ui.campaign.council import Council
from ui.campaign.sheets import WearEditor
from ui.editor.fields import Options, offer
from ui.form_dialog import FormDialog
from ui.levels import PlayerChoice
from ui.widgets import action, allow, confirm, label, separator


class MasterMenu:
    def __init__(self, parent: QWidget, council: Council) -> None:
        self._parent, self._council = parent, council
        self.view_action = action(parent, "See &every faction's secrets", self._toggle)
        self.view_action.setCheckable(True)
        edits: dict[str, Callable[[], None]] = {
            "&Treasury…": self._treasury,
            "&Who plays a faction…": self._player,
            "&Note in the journal…": self._note,
            "&Add a ship…": self._add_ship,
            "Ship's &condition…": self._condition,
            "Ship's &officer…": self._officer,
            "&Remove the ship…": self._remove_ship,
        }
        if not council.game.charter.linked:
            edits |= {"&System's owner…": self._owner, "&Put a fleet elsewhere…": self._place}
        self.edits = {edit.__name__.lstrip("_"): action(parent, text, edit) for text, edit in edits.items()}
        self.actions: list[QAction] = [self.view_action, separator(parent), *self.edits.values()]
        council.changed.connect(self._refresh)

    def _refresh(self) -> None:
        council, view = self._council, self._council.view
        closed = council.closed_to_orders()
        self.view_action.setChecked(council.mastering)
        hidden = council.mastering or not (council.game.charter.linked or view.faction == GAME_MASTER)
        allow(self.view_action, closed or (None if hidden else "Nothing is hidden."))
        fighting = "This turn's battles must be settled first." if view.phase == "battles" else None
        no_ship = None if council.picked.get("ship") in view.ships else "Choose a ship first."
        reasons = dict.fromkeys(("condition", "officer", "remove_ship"), fighting or no_ship)
        reasons |= {"add_ship": fighting, "owner": fighting}
        reasons |= {"place": fighting or (None if view.fleets else "No fleet is on show.")}
        for name, each in self.edits.items():
            allow(each, closed or reasons.get(name))

    def _toggle(self) -> None:
        council = self._council
        self.view_action.setChecked(council.mastering)
        if council.mastering:
            council.see_everything(False)
        else:
            question = "Show every faction's fleets, orders and accounts? The journal will say that you looked."
            confirm(self._parent, question, "Show them", partial(council.see_everything, True))

    @property
    def _ship(self) -> Ship:
        return self._council.view.ships[self._council.picked["ship"]]

    def _factions(self, shown_only: bool = True) -> Options:
        view = self._council.view
        names = (each.name for each in view.factions if not each.out)
        return [(name, name) for name in names if not shown_only or view.faction in (GAME_MASTER, name)]

    def _ask(self, title: str, order: Callable[[], orders.Edit], rows: dict[str, QWidget]) -> None:
        dialog = FormDialog(self._parent, title, "Apply", lambda: self._council.insist(order()))
        for name, field in rows.items():
            dialog.fields.addRow(name, field) if name else dialog.fields.addRow(field)
        dialog.fields.addRow(label("The journal records this edit.", "muted"))
        dialog.open()

    def _treasury(self) -> None:
        faction, points = _choice(self._factions()), QSpinBox(maximum=MOST_POINTS)
        _follow(faction, lambda name: points.setValue(self._council.game.state.factions[name].treasury))
        rows: dict[str, QWidget] = {"&Faction": faction, "&Points": points}
        self._ask("Treasury", lambda: orders.SetTreasury(faction.currentData(), points.value()), rows)

    def _player(self) -> None:
        faction, player = _choice(self._factions(False)), PlayerChoice("Played by")
        _follow(faction, lambda name: player.choose(self._council.game.state.factions[name].player))
        rows: dict[str, QWidget] = {"&Faction": faction, "&Played by": player, "": player.about_label()}
        self._ask("Who plays a faction", lambda: orders.SetPlayer(faction.currentData(), player.currentData()), rows)

    def _note(self) -> None:
        text = QLineEdit()
        self._ask("Note", lambda: orders.Note(text.text()), {"&For all to read": text})

    def _add_ship(self) -> None:
        view = self._council.view
        faction, name, where = _choice(self._factions()), QLineEdit(placeholderText="Blank for the next"), QComboBox()
        usable = (key for key, each in view.depot.designs.items() if not any(view.depot.rules.problems(each)))
        design = _choice(sorted((view.depot.class_of(key).name, key) for key in usable))

        def offer_berths(_: object) -> None:
            own = (ship for ship in view.ships.values() if ship.faction == faction.currentData())
            bays = [(f"Aboard {ship.name}", ship.id) for ship in own if view.depot.room(ship) > len(view.carried(ship))]
            places = self._systems() or [("With the force", "")]
            if view.depot.class_of(design.currentData()).role == "craft":
                places = bays or [("No ship has room for it", "")]
            offer(where, places, places[0][1])

        def order() -> orders.Edit:
            return orders.AddShip(faction.currentData(), design.currentData(), where.currentData(), name.text())

        _follow(faction, offer_berths)
        _follow(design, offer_berths)
        self._ask("Add a ship", order, {"&Faction": faction, "&Class": design, "&Where": where, "&Name": name})

    def _condition(self) -> None:
        ship, editor = self._ship, WearEditor(self._council.view.depot)
        editor.load(ship.design, ship.wear, self._council.side(ship.faction))
        casualties = QSpinBox(maximum=100, value=ship.casualties, suffix="%")
        rows: dict[str, QWidget] = {"": editor, "&Casualties": casualties}
        troops = QSpinBox(maximum=self._council.view.depot.class_of(ship.design).troops, value=ship.troops_lost)
        rows |= {"&Troops lost": troops} if troops.maximum() else {}

        def order() -> orders.Edit:
            return orders.SetCondition(ship.id, editor.wear, casualties.value(), troops.value())

        self._ask("Ship's condition", order, rows)

    def _officer(self) -> None:
        view = self._council.view
        officer = view.crew[self._ship.officer]
        experience, wound = QSpinBox(maximum=1000), QSpinBox(maximum=100)
        experience.setValue(officer.experience)
        wound.setValue(officer.fit_on - view.turn)
        rows: dict[str, QWidget] = {"": label(officer.full_name), "&Experience": experience, "Turns &wounded": wound}
        self._ask("Officer", lambda: orders.SetOfficer(officer.id, experience.value(), wound.value()), rows)

    def _remove_ship(self) -> None:
        question, order = f"Remove {self._ship.name} from the campaign?", orders.RemoveShip(self._ship.id)
        confirm(self._parent, question, "Remove", partial(self._council.give, order))

    def _systems(self) -> Options:
        return sorted((each.name, each.id) for each in self._council.view.systems.values())

    def _owner(self) -> None:
        system, owner = _choice(self._systems(), self._council.picked.get("system")), QComboBox()
        owners = [("Nobody", None), *self._factions(False)]
        _follow(system, lambda key: offer(owner, owners, self._council.view.systems[key].owner))
        rows: dict[str, QWidget] = {"&System": system, "&Owner": owner}
        self._ask("System's owner", lambda: orders.SetOwner(system.currentData(), owner.currentData()), rows)

    def _place(self) -> None:
        fleets = self._council.view.fleets
        named = [(f"{each.name} ({each.faction})", each.id) for each in fleets.values()]
        fleet, system = _choice(named, self._council.picked.get("fleet")), QComboBox()
        _follow(fleet, lambda key: offer(system, self._systems(), fleets[key].at))
        rows: dict[str, QWidget] = {"&Fleet": fleet, "&System": system}
        self._ask("Put a fleet elsewhere", lambda: orders.PlaceFleet(fleet.currentData(), system.currentData()), rows)


def _choice(options: Options, current: object = None) -> QComboBox:
    offer(box := QComboBox(), options, current)
    box.setCurrentIndex(max(0, box.currentIndex()))
    return box


def _follow(box: QComboBox, show: Callable[[Any], object]) -> None:
    box.currentIndexChanged.connect(lambda: show(box.currentData()))
    show(box.currentData())
