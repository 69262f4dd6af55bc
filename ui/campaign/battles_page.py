"""This turn's encounters: the forces, the stakes, and the ways to settle each."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop.campaign import orders
from desktop.campaign.state import Party
from desktop.campaign.view import KnownEncounter
from ui.campaign import boarding_card
from ui.campaign.council import Council
from ui.campaign.parts import Page, card
from ui.campaign.result_dialog import ResultDialog
from ui.campaign.words import by_seniority, classes
from ui.levels import OPPOSITION, STAND_IN, PlayerChoice
from ui.widgets import Item, allow, button, label, named, row


class BattlesPage(Page):
    def __init__(self, council: Council, fight: Callable[[str], object]) -> None:
        super().__init__(council, "Battles")
        self._fight = fight

    def build(self) -> list[Item]:
        cards = list(map(self._encounter, self.council.view.encounters.values()))
        levels = self._level("Your captains, when they fight for you", STAND_IN)
        levels += self._level("The enemy, in battles not yet begun", OPPOSITION) if self.council.view.chapter else ()
        return [*(cards or [label("None of your fleets is in a battle.", "muted")]), card(*levels), None]

    def _level(self, words: str, seat: str) -> list[Item]:
        choice = PlayerChoice(words, seat, people=False)
        choice.activated.connect(self.council.recall_levels)
        line = row(label(words), choice)
        line.setStretch(0, 1)
        return [line, choice.about_label()]

    def _encounter(self, encounter: KnownEncounter) -> QWidget:
        view, own = self.council.view, encounter.own
        items: list[Item] = [label(encounter.title, "title"), label(self._stakes(encounter), "muted")]
        items += self._ways(encounter)
        items += boarding_card.parties(self, encounter, encounter.boarding) if encounter.boarding else ()
        for contact in encounter.contacts:
            points = label(f"{view.points(contact)} points", "muted", wrap=False)
            items += [self.banner(contact.faction, contact.faction, points), label(classes(view, contact))]
        items += self._own_force(own) if own and own.fleets else ()
        chosen = self.council.picked.get("battle") == encounter.id
        made = card(*items, chosen=chosen)
        if chosen:
            self.highlight = made
        return made

    def _own_force(self, party: Party) -> list[Item]:
        view = self.council.view
        ships = by_seniority(view, (ship for fleet in party.fleets for ship in view.ships_of(fleet)))
        points = label(f"{view.depot.strength(view.with_craft(ships))} points", "muted", wrap=False)
        rows = (self.ship_row(ship, "reserve" * bool(party.engaged and ship.id not in party.engaged)) for ship in ships)
        return [self.banner(party.faction, party.faction, points), *rows]

    def _stakes(self, encounter: KnownEncounter) -> str:
        view = self.council.view
        if encounter.boarding:
            return boarding_card.stakes(self.council, encounter, encounter.boarding)
        if view.chapter:
            return "Damage, spent stores and losses carry over to the next battle."
        system, line = view.systems[encounter.system], view.depot.figures.battle_line
        if encounter.kind == "pursuit":
            fleeing = encounter.own is not None and encounter.own.stance == "retreat"
            whose = "Your retreat is too slow, and your" if fleeing else "The enemy is retreating, but its"
            return f"{whose} slowest ships are caught. They must get away before one is destroyed."
        if encounter.towards:
            prize = "The winner goes on along the lane, and the loser falls back."
        else:
            worth = f"pays {system.income} a turn" + " and has a shipyard" * bool(system.shipyard)
            home = f", the home of {system.home_of}," * bool(system.home_of)
            prize = f"{system.name}{home} {worth}. The winner holds it, and the loser falls back."
        cornered = encounter.own is not None and not encounter.own.retreats
        return (
            f"{prize} Up to {line} ships a side fight."
            + " Every lane leads to an enemy, so you can neither retreat nor disengage." * cornered
        )

    def _ways(self, encounter: KnownEncounter) -> list[Item]:
        council, key = self.council, encounter.id
        if not encounter.joined:
            if not encounter.own or encounter.own.stance != "undecided":
                return [label("Waiting for the others to choose.")]
            if encounter.boarding:
                return boarding_card.choices(self, encounter)
            tip = "You give up the place. A faster enemy catches your slowest ships"
            retreats = (
                self.order_button(f"Retreat to {council.view.systems[to].name}", orders.Retreat(key, to), tip=tip)
                for to in encounter.own.retreats
            )
            stand = self.order_button("Stand and fight", orders.Fight(key), f"Fight: {encounter.title}", "primary")
            return [stand, *retreats]
        begun = council.game.battle_id(key) is not None
        ways = (
            button("Resume the battle" if begun else "Take command", lambda: self._fight(key), "primary"),
            button(
                "Let the captains fight",
                lambda: council.hand_to_captains([key]),
                tip="The computer plays both sides with the real rules. You can watch the replay afterwards",
            ),
            button(
                "Enter a result…",
                lambda: self._ask_for_result(encounter),
                tip="For a battle fought on a real table. Take command to print its sheets and map",
            ),
        )
        for each in ways:
            allow(named(each, f"{each.text()}: {encounter.title}"), council.closed_to_orders())
        return [ways[0], row(*ways[1:])]

    def _ask_for_result(self, encounter: KnownEncounter) -> None:
        if encounter.boarding:
            boarding_card.BoardingResultDialog(self, self.council, encounter.id, encounter.boarding).open()
        else:
            ResultDialog(self, self.council, encounter.id).open()
