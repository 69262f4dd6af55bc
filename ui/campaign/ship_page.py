"""One ship: its officer and crew, what can be done for it, its sheet and its service record."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from desktop.campaign import orders
from desktop.campaign.state import Ship
from desktop.phrases import counted
from desktop.scenario.scenario import GRADES
from ui.campaign.council import Council
from ui.campaign.dialogs import RepairDialog, ask_for_name
from ui.campaign.parts import Page, beside, card, event_label
from ui.campaign.sheets import AnySheet
from ui.widgets import Item, action, allow, button, confirm, label, named

# The page's margin and its scroll bar.
_BESIDE_THE_SHEET = 20
_MOST_OF_THE_RECORD = 60


class ShipPage(Page):
    def __init__(self, council: Council) -> None:
        super().__init__(council, "Ship")

    def build(self) -> list[Item]:
        council, view = self.council, self.council.view
        if not (ship := view.ships.get(council.picked.get("ship", ""))):
            return [label("Choose a ship from a fleet to see its sheet, crew and record.", "muted"), None]
        depot = view.depot
        facts = [depot.class_of(ship.design).name, f"{depot.price(ship)} points"]
        facts += [f"{depot.damage(ship)}% damaged"] * bool(depot.damage(ship))
        facts += [f"aboard {view.ships[ship.aboard].name}"] if ship.aboard else []
        sheet = AnySheet(depot)
        sheet.setFixedSize(self.width() - _BESIDE_THE_SHEET, 380)
        sheet.show_wear(ship.design, ship.wear, council.side(ship.faction))
        sheet.unroll()
        needs = self._needs(ship) if view.may_order else []
        carried = list(map(self.ship_row, view.carried(ship)))
        record = council.game.service_record(ship.id, council.viewer)[-_MOST_OF_THE_RECORD:]
        return [
            beside(label(ship.name, "title"), self._more(ship)),
            label(" · ".join(facts), "muted"),
            *([card(*needs)] if needs else ()),
            self._crew(ship),
            sheet,
            *([card(label("In its bay", "heading"), *carried)] if carried else ()),
            card(
                label(f"Service record: {counted(ship.battles, 'battle')}, {counted(ship.kills, 'kill')}", "heading"),
                *(event_label(event, f"Turn {max(1, event.turn)}. {event.text}") for event in reversed(record)),
            ),
            None,
        ]

    def _crew(self, ship: Ship) -> QWidget:
        view = self.council.view
        depot, officer, skill = view.depot, view.crew[ship.officer], view.crew_of(ship).skill
        rank, figures = depot.rank(officer), depot.figures
        facts = [f"{counted(officer.battles, 'battle')}, {counted(officer.kills, 'kill')}."]
        if rank + 1 in GRADES:
            step = (figures.regular, figures.veteran, figures.ace)[rank + 1]
            facts.append(f"Experience {officer.experience} of {step} for {GRADES[rank + 1]}.")
        facts += [f"Wounded until turn {officer.fit_on}."] * (officer.fit_on > view.turn)
        facts += [f"{ship.casualties}% of the crew are casualties."] * bool(ship.casualties)
        facts.append(f"Fights as {GRADES[skill]}: {depot.skill_effect(ship, skill)}.")
        grade = label("★" * max(0, rank) + f" {GRADES[rank].capitalize()}", wrap=False)
        items: list[Item] = [beside(label(officer.full_name, "heading"), grade), label(" ".join(facts), "muted")]
        if troops := depot.class_of(ship.design).troops:
            items.append(beside(label("Troops, for boarding"), label(f"{depot.troops(ship)} of {troops}", wrap=False)))
        return card(*items)

    def _needs(self, ship: Ship) -> list[Item]:
        view, items = self.council.view, self._repairs(ship)
        depot, carried = view.depot, len(view.carried(ship))

        def offer(words: str, verb: str, cost: int, order: orders.Order) -> None:
            items.append(beside(label(words), self.order_button(f"{verb} · {cost}", order, f"{verb}: {words}")))

        if (stores := depot.stores(ship, carried)).mends:
            tracks = depot.class_of(ship.design).tracks
            short = "\n".join(f"{tracks[key].label}: {n} short" for key, n in stores.mends.items())
            offer(short, "Rearm", view.stores(ship).cost or stores.cost, orders.Rearm(ship.id))
        if depot.short_of_hands(ship):
            troops = f", with {counted(ship.troops_lost, 'trooper')}" * bool(ship.troops_lost)
            offer(f"Replace the casualties{troops}", "Recruit", depot.recruits(ship).cost, orders.Recruit(ship.id))
        if depot.rank(view.crew[ship.officer]) < 0:
            offer("A regular in place of its green officer", "Hire", depot.figures.officer_price, orders.Hire(ship.id))
        for kind in view.for_sale if depot.room(ship) > carried else ():
            if kind.role == "craft":
                offer(f"{kind.name} for its bay", "Buy", kind.price, orders.BuyCraft(kind.id, ship.id))
        return items

    def _repairs(self, ship: Ship) -> list[Item]:
        council, view = self.council, self.council.view
        depot = view.depot
        if work := ship.work:
            when = "before the battle" if view.chapter else "by the turn's end"
            words = f"{counted(int(depot.boxes_in(ship, work.mends)), 'box')} will be repaired {when}."
            cancel = self.order_button("Cancel", orders.CancelRepair(ship.id), tip=f"{work.cost} points come back")
            return [beside(label(words + " It stays in dock." * work.docked), cancel)]
        if not (damage := {track.key: lost for track, lost in depot.losses(ship, "damage")}):
            return []
        offer, boxes, limit = view.repairs(ship), int(depot.boxes_in(ship, damage)), view.repair_limit(ship)
        words = f"Repair {int(depot.boxes_in(ship, offer.mends))} of {counted(boxes, 'box')}"
        whole = f"All of it costs {depot.repair_cost(ship, damage)}"
        whole += "." if view.chapter else f", and takes {counted(-(-boxes // limit), 'turn')} here." if limit else "."
        if offer.mends == damage:
            words, whole = f"Repair {counted(boxes, 'box')}", "Or only the most needed"
        repair = self.order_button(f"Repair · {offer.cost}", orders.Repair(ship.id), "Repair", "primary")
        choose = button("Choose…", lambda: RepairDialog(self, council, ship).open(), tip="Pick what to repair")
        allow(choose, council.refusal(orders.Repair(ship.id)))
        return [beside(label(words), repair), beside(label(whole, "muted"), choose)]

    def _more(self, ship: Ship) -> QPushButton:
        council, made = self.council, named(QPushButton("More"), f"More for {ship.name}")
        made.setMenu(menu := QMenu(made, toolTipsVisible=True))
        officer, scrap = council.view.crew[ship.officer], orders.Scrap(ship.id)
        question = f"Pay {ship.name} off? It leaves the campaign for good, and its officer takes the next new ship."
        pay_off = action(menu, "&Pay off…", lambda: confirm(self, question, "Pay off", partial(council.give, scrap)))
        allow(pay_off, council.refusal(scrap))
        menu.addAction(action(menu, "&Rename the ship…", lambda: ask_for_name(self, council, ship.id, ship.name)))
        menu.addAction(
            action(menu, "Rename its &officer…", lambda: ask_for_name(self, council, officer.id, officer.name))
        )
        menu.addAction(pay_off)
        allow(made, council.refusal(orders.Rename(ship.id, ship.name)))
        return made
