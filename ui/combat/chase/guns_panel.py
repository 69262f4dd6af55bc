"""The gunners' part of a declaration: each shot, its target, its dice and its chances."""

from collections import Counter
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.dice.words import percent
from desktop.phrases import counted
from desktop.rules.chase import codes
from desktop.rules.chase.crew import Station, stations
from desktop.rules.chase.declarations import declaration_problems
from desktop.rules.chase.forecast import Forecast, at_likeliest_ranges, shot_forecasts
from desktop.rules.chase.world import BANDS, Declaration, Shot
from ship_sheets.craft import Craft
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.controls import choice, cycle, offer
from ui.combat.chase.odds_plot import OddsPlot
from ui.widgets import allow, bind, button, column, empty, label, named, row, set_role, tooltip


class ShotRow(QWidget):
    def __init__(self, panel: "GunsPanel", parent: QWidget) -> None:
        super().__init__(parent)
        # Its place among the declared shots.
        self.place = 0
        self.when = label(role="muted", wrap=False)
        self.target = choice(self, "Target", lambda unit: panel.aim(self.place, unit))
        self.chance = button(
            "", lambda: panel.look_at(self.place), "compact", "Dice, and chance to hit. Click to plot it"
        )
        self.chance.setCheckable(True)
        self.chance.setMinimumWidth(104)
        layout = row(self.when, self.target, self.chance, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)


class GunRows(QWidget):
    def __init__(self, panel: "GunsPanel", station: Station, key: int) -> None:
        super().__init__(panel)
        self._panel = panel
        self.name = label(role="heading", wrap=False)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        keys = (f" ({key})", f" (Alt+{key})") if key < 10 else ("", "")
        self.more = button("+", lambda: panel.add(station.id), "compact", f"One more shot{keys[0]}")
        self.fewer = button("−", lambda: panel.drop(station.id), "compact", f"One shot fewer{keys[1]}")
        for each, verb in ((self.more, "Add"), (self.fewer, "Drop")):
            named(each, f"{verb} a shot of {station.name}").setFixedWidth(28)
        self.shots: list[ShotRow] = []
        self._column = column(row(self.name, self.fewer, self.more, spacing=4), spacing=2)
        self.setLayout(self._column)

    def rows(self, count: int) -> list[ShotRow]:
        while len(self.shots) < count:
            self.shots.append(ShotRow(self._panel, self))
            self._column.addWidget(self.shots[-1])
        for n, each in enumerate(self.shots):
            each.setVisible(n < count)
        return self.shots[:count]


class GunsPanel(QWidget):
    def __init__(self, bridge: Bridge, page: QWidget) -> None:
        super().__init__(page)
        self._bridge = bridge
        self._craft: Craft | None = None
        self._looking_at = 0
        self.guns: dict[str, GunRows] = {}
        self._list = column(spacing=4)
        self.cost = named(label(role="muted"), "Cost of several actions")
        self.setLayout(column(self._list, self.cost, spacing=4))
        # The page keeps these in view, beneath what scrolls.
        self.odds = QWidget(page)
        self.range = choice(self.odds, "Range for the odds", lambda _: self.refresh())
        self.range.setToolTip("The speed segment comes before the shots, so the range may change (R)")
        self.summary, self.plot = named(label(), "Chances of the shot"), OddsPlot(self.odds)
        self.odds.setLayout(column(self.range, self.summary, self.plot, spacing=2))
        for n in range(9):
            bind(self, f"{n + 1}", partial(self._press, n, True))
            bind(self, f"Alt+{n + 1}", partial(self._press, n, False))
        bind(self, "0", lambda: self._fire(()))
        bind(self, "T", self._next_target)
        bind(self, "O", lambda: self.look_at((self._looking_at + 1) % max(1, len(self._draft.shots))))
        bind(self, "R", lambda: cycle(self.range))

    @property
    def _draft(self) -> Declaration:
        return self._bridge.drafts[self._bridge.selected]

    def add(self, gun: str) -> None:
        self._looking_at = len(self._draft.shots)
        self._fire(self._with_another(gun)[0])

    def drop(self, gun: str) -> None:
        shots = self._draft.shots
        last = max(n for n, shot in enumerate(shots) if shot.gun == gun)
        self._fire(shots[:last] + shots[last + 1 :])

    def aim(self, place: int, target: str) -> None:
        self._looking_at = place
        self._fire(tuple(replace(s, target=target) if n == place else s for n, s in enumerate(self._draft.shots)))

    def look_at(self, place: int) -> None:
        self._looking_at = place
        self.refresh()

    def _fire(self, shots: tuple[Shot, ...]) -> None:
        self._bridge.edit(replace(self._draft, shots=shots))

    def _press(self, n: int, more: bool) -> None:
        for gun in list(self.guns.values())[n : n + 1]:
            (gun.more if more else gun.fewer).click()

    def _next_target(self) -> None:
        shown = (each for gun in self.guns.values() for each in gun.shots if each.isVisible())
        if each := next((each for each in shown if each.place == self._looking_at), None):
            cycle(each.target)

    def _refusal(self, shots: tuple[Shot, ...]) -> str | None:
        problems = declaration_problems(self._bridge.world, self._bridge.ship, replace(self._draft, shots=shots))
        return next((f"{problem}." for problem in problems), None)

    def _with_another(self, gun: str) -> tuple[tuple[Shot, ...], str | None]:
        """The shots with one more, at the likeliest target that it can be declared on; or why there is none."""
        draft = self._draft
        own = (shot.target for shot in reversed(draft.shots) if shot.gun == gun)
        targets = (*own, *filter(None, [draft.engage]), *self._bridge.world.opponents(self._bridge.selected))
        tries = [(*draft.shots, Shot(gun, target)) for target in dict.fromkeys(targets)]
        best = next((shots for shots in tries if not self._refusal(shots)), tries[0])
        return best, self._refusal(best)

    def refresh(self) -> None:
        bridge, ship, shots = self._bridge, self._bridge.ship, self._draft.shots
        if ship.craft != self._craft:
            self._build(ship.craft)
        bands = [("Odds at the likeliest range", None), *((f"Odds at {band} range", band) for band in BANDS)]
        offer(self.range, bands, self.range.currentData())
        foreseen = at_likeliest_ranges(bridge.book, bridge.foreseen, ship.id, self.range.currentData())
        forecasts = shot_forecasts(bridge.book, foreseen, ship.id)
        self._looking_at = max(0, min(self._looking_at, len(shots) - 1))
        for station in stations(ship.craft).values():
            self._show_gun(station, {n: each for n, each in enumerate(forecasts) if shots[n].gun == station.id})
        self.cost.setText(self._cost())
        self.cost.setVisible(bool(self.cost.text()))
        self.odds.setVisible(bool(shots))
        if shots:
            self._show_odds(forecasts[self._looking_at])

    def _build(self, craft: Craft) -> None:
        empty(self._list)
        self._craft, self._looking_at = craft, 0
        self.guns = {gun: GunRows(self, station, n) for n, (gun, station) in enumerate(stations(craft).items(), 1)}
        for each in self.guns.values():
            self._list.addWidget(each)

    def _show_gun(self, station: Station, forecasts: dict[int, Forecast]) -> None:
        world, ship, rows = self._bridge.world, self._bridge.ship, self.guns[station.id]
        left, damage = codes.rounds_left(ship, station), codes.damage_pool(self._bridge.book, station, "short")
        rows.name.setText(f"{station.name} · {damage}" + (f" · {left} left" if left is not None else ""))
        rows.name.setToolTip(tooltip(f"{ship.craft.characters[station.gunner].name} fires it, for {damage} damage."))
        set_role(rows.name, "muted" if codes.why_no_fire(ship, station) else "heading")
        allow(rows.more, self._with_another(station.id)[1])
        allow(rows.fewer, None if forecasts else "It has no shot declared.")
        for each, (place, forecast) in zip(rows.rows(len(forecasts)), forecasts.items(), strict=True):
            shot, each.place = self._draft.shots[place], place
            each.when.setText("Each" if ship.capital else f"Fire {forecast.segment}")
            enemies = (u for u, band in world.opponents(ship.id).items() if band != "long" or not station.torpedo)
            offer(each.target, ((world.ships[unit].name, unit) for unit in enemies), shot.target)
            each.chance.setText(f"{forecast.gunnery} · {percent(forecast.odds.hit)}")
            each.chance.setChecked(place == self._looking_at)

    def _cost(self) -> str:
        ship = self._bridge.foreseen.ships[self._bridge.selected]
        crew, busy = ship.craft.characters, Counter(ship.skill_uses)
        costs = (
            f"{crew[n].name}: {counted(uses, 'action')}, −{uses - 1}D on each." for n, uses in busy.items() if uses > 1
        )
        return " ".join(costs)

    def _show_odds(self, forecast: Forecast) -> None:
        bridge, attack, odds = self._bridge, forecast.attack, forecast.odds
        target = bridge.world.ships[attack.target]
        shields = f", shields {percent(odds.shields)}" if odds.shields else ""
        chances = f"{target.name} at {attack.range} range: hit {percent(odds.hit)}{shields}."
        lapse = codes.why_no_fire(forecast.ship, forecast.station, attack.range)
        self.summary.setText(f"{lapse}." if lapse else chances)
        guess = "" if bridge.knows(target) else "if the enemy does as before and uses every reaction, and "
        self.odds.setToolTip(tooltip(f"Exact {guess}if no earlier shot of the round does damage."))
        self.plot.show_odds(odds)
