"""Declaring a round: each crew's actions, a full dodge, the shields and who flies."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QGridLayout, QSpinBox, QWidget

from desktop.dice import odds
from desktop.rules.dogfight import crew, movement, orders, plans
from desktop.rules.dogfight.narration import describe_plan
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import MOST_ACTIONS, Plan, Ship
from ship_sheets.craft import ARCS
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.habits import habits_of
from ui.combat.dogfight.words import percent
from ui.combat.keys import tell_keys
from ui.help.links import link_problems
from ui.widgets import allow, bind, button, column, holder, label, named, row, scrolling, set_role


class PlanCard(QFrame):
    edited = Signal()

    def __init__(self, book: Rulebook, ship: Ship, parent: QWidget) -> None:
        super().__init__(parent)
        self._book, self._ship, self._loading = book, ship, False
        self.setProperty("role", "card")
        self.pilot = self._box("Pilot's actions", 1, MOST_ACTIONS)
        self.gunners = self._box("Actions of each of the others", 1, MOST_ACTIONS)
        self.shields = {arc: self._box(f"Shield dice {arc}", 0, ship.craft.shields.dice) for arc in ARCS}
        self.full_dodge, self.shut_down = QCheckBox("Full dodge", self), QCheckBox("Shut down", self)
        self.full_dodge.setToolTip("The pilot's only action. The roll adds to every shot's difficulty")
        self.shut_down.setToolTip("Stops the explosion, and leaves the ship adrift with no weapons or shields")
        self.helm = named(QComboBox(self), f"{ship.name}: who flies")
        self.helm.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for number, character in enumerate(ship.craft.characters):
            if character.seat != "gunner":
                self.helm.addItem(f"{character.name} flies", number)
        self.helm.setVisible(self.helm.count() > 1)
        self.helm.activated.connect(self._edit)
        self.full_dodge.clicked.connect(lambda: self._load(self._dodging(self.plan)))
        self.shut_down.clicked.connect(lambda on: self._load(Plan(shut_down=on)))
        self.effect = label(role="muted")
        link_problems(self.effect)
        others, crewed = label("others", wrap=False), len(ship.craft.characters) > 1
        shares = QGridLayout()
        shares.setContentsMargins(0, 0, 0, 0)
        shares.setSpacing(2)
        shares.addWidget(label("Shields", wrap=False), 1, 0)
        for index, (arc, box) in enumerate(self.shields.items(), 1):
            box.setSuffix("D")
            shares.addWidget(label(arc, "muted", wrap=False), 0, index)
            shares.addWidget(box, 1, index)
        self._shares = holder(shares)
        title = row(label(ship.name, "heading"), self.helm, self.shut_down)
        actions = row(
            label("Actions: pilot" if crewed else "Actions", wrap=False),
            self.pilot,
            others,
            self.gunners,
            None,
            self.full_dodge,
            spacing=4,
        )
        self.setLayout(column(title, actions, self._shares, self.effect, margin=6, spacing=3))
        for each in (others, self.gunners):
            each.setVisible(crewed)

    def _box(self, name: str, least: int, most: int) -> QSpinBox:
        box = named(QSpinBox(self, minimum=least, maximum=most), f"{self._ship.name}: {name}")
        box.setProperty("tip", name + ". Each after the first costs 1D" * least)
        allow(box, None)
        box.valueChanged.connect(self._edit)
        return box

    @staticmethod
    def _dodging(plan: Plan) -> Plan:
        return replace(plan, pilot=1) if plan.full_dodge else plan

    @property
    def plan(self) -> Plan:
        shields = {arc: box.value() for arc, box in self.shields.items() if box.value()}
        helm = None if self.helm.currentData() == self._ship.craft.pilot else self.helm.currentData()
        dodge, shut = self.full_dodge.isChecked(), self.shut_down.isChecked()
        return Plan(self.pilot.value(), self.gunners.value(), dodge, shields, helm, shut)

    @property
    def refusal(self) -> str | None:
        return plans.plan_refusal(self._book, self._ship, self.plan)

    def show_plan(self, ship: Ship, plan: Plan) -> None:
        self._ship = ship
        self._shares.setVisible(ship.shields.dice > 0)
        self.shut_down.setVisible(plans.overloaded(ship))
        self._load(plan)

    def _load(self, plan: Plan) -> None:
        self._loading = True
        self.pilot.setValue(plan.pilot)
        self.gunners.setValue(plan.gunners)
        self.full_dodge.setChecked(plan.full_dodge)
        self.shut_down.setChecked(plan.shut_down)
        self.helm.setCurrentIndex(self.helm.findData(self._ship.craft.pilot if plan.helm is None else plan.helm))
        for arc, box in self.shields.items():
            box.setValue(plan.shields.get(arc, 0))
        self._loading = False
        self._edit()

    def _edit(self) -> None:
        if self._loading:
            return
        if self._make_room():
            return
        allow(self.pilot, "A full dodge is the pilot's only action." if self.full_dodge.isChecked() else None)
        self.effect.setText(self.refusal or self._effect())
        set_role(self.effect, "problem" if self.refusal else "muted")
        self.edited.emit()

    def _make_room(self) -> bool:
        """A die that is given to one arc comes from the largest other share, if none is spare."""
        donors = [box for box in self.shields.values() if box.value() and not box.hasFocus()]
        raised = any(box.hasFocus() for box in self.shields.values())
        if raised and donors and sum(self.plan.shields.values()) > self._ship.shields.dice:
            max(donors, key=QSpinBox.value).stepDown()
            return True
        return False

    def _effect(self) -> str:
        plan, book = self.plan, self._book
        if plan.shut_down:
            return "It will be adrift, with no weapons or shields."
        ship = plans.with_plan(self._ship, plan)
        facts = [f"{'Dodge' if plan.full_dodge else 'Piloting'} {crew.piloting(ship)}"]
        guns = [gun for gun in ship.craft.guns.values() if not ship.condition.gun_fault(gun)]
        hands = [n for n in range(len(ship.craft.characters)) if n != ship.pilot] or [ship.pilot]
        alone = hands == [ship.pilot]
        if guns and not (alone and plan.full_dodge):
            codes = (crew.gunnery(book, ship, hand, gun) for hand in hands for gun in guns)
            facts.append(f"gunnery {max(codes, key=lambda code: code.average)}")
        if plan.shields:
            raised = odds.at_least(crew.shielding(ship), book.shield_difficulty[len(plan.shields)])
            facts.append(f"shields go up {percent(raised)}")
        if plan.full_dodge:
            facts.append("free moves only")
        elif guns and alone and plan.pilot == 1 and not movement.adrift(ship):
            facts.append("a shot or a hard move, not both")
        return ", ".join(facts) + "."


class PlanPage(QWidget):
    def __init__(self, bridge: Bridge, standing_orders: Callable[[], object]) -> None:
        super().__init__()
        self._bridge = bridge
        self._asked: object = None
        self.cards: dict[str, PlanCard] = {}
        self._units: tuple[str, ...] = ()
        self.declare_button = button("Declare", self._declare, "primary", "Declare these for the round (Space)")
        self.suggest_button = button("Suggest", self._suggest, tip="Fill in what the captain would declare (G)")
        self.repeat_button = button(
            "Declare every round",
            self._repeat,
            "compact",
            "Declare these, and repeat them unasked while they are legal",
        )
        self.declare_button.setMinimumHeight(32)
        self.suggest_button.setMinimumHeight(32)
        self.setFocusProxy(self.declare_button)
        self.others = label(role="muted")
        self._cards = column(spacing=4)
        area = scrolling(holder(column(self._cards, self.others, None)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top = row(self.declare_button, self.suggest_button, spacing=3)
        top.setStretch(0, 1)
        bottom = row(self.repeat_button, button("Standing orders…", standing_orders, "compact"), spacing=3)
        self.setLayout(column(top, area, bottom, margin=4))
        bind(self, "G", self.suggest_button.click)
        bind(self, "Ctrl+Return", self.declare_button.click)
        keys = {"Space, Ctrl+Enter": "declare", "G": "suggest", "Tab": "the boxes", "↑, ↓": "change one"}
        tell_keys(self, "Declaring", keys)

    def ask(self, decision: orders.PlanDecision) -> None:
        book, world = self._bridge.book, self._bridge.world
        if (asked := (decision, world.time, world.ships)) == self._asked:
            return
        self._asked, self._units = asked, ()
        for unit in (unit for unit in decision.units if unit not in self.cards):
            self.cards[unit] = PlanCard(book, world.ships[unit], self)
            self.cards[unit].edited.connect(self._check)
            self._cards.addWidget(self.cards[unit])
        for unit, card in self.cards.items():
            card.setVisible(unit in decision.units)
            if unit in decision.units:
                card.show_plan(world.ships[unit], plans.usual_plan(book, world, world.ships[unit]))
        self._units = decision.units
        self._check()
        before = world.order[: world.order.index(decision.side)]
        ships = (ship for side in before for ship in world.active(side) if plans.has_choices(ship))
        heard = [f"{ship.name} declared {describe_plan(ship.craft, ship.round.plan)}." for ship in ships]
        self.others.setText("\n\n".join(heard + [book.scenario.briefing] * (world.time.turn == 1)))

    def _check(self) -> None:
        refusal = next(filter(None, (self.cards[unit].refusal for unit in self._units)), None)
        for each in (self.declare_button, self.repeat_button):
            allow(each, refusal)

    def _order(self) -> orders.Declare:
        return orders.Declare({unit: self.cards[unit].plan for unit in self._units})

    def _declare(self) -> None:
        self._bridge.give(self._order())

    def _repeat(self) -> None:
        if decision := self._bridge.decision:
            habits = replace(habits_of(self._bridge.table, decision.side), repeat_plans=True)
            self._bridge.give(self._order(), orders.SetHabits(habits))

    def _suggest(self) -> None:
        if isinstance(decision := self._bridge.decision, orders.PlanDecision):
            order = self._bridge.captains_order(decision)
            assert isinstance(order, orders.Declare)
            self.fill_in(order)

    def fill_in(self, order: orders.Declare) -> None:
        for unit, plan in order.plans.items():
            self.cards[unit].show_plan(self._bridge.world.ships[unit], plan)
        self.declare_button.setFocus()
