"""An energy form being filled in: a list of wishes, each granted as far as the referee allows."""

from bisect import bisect
from copy import copy
from fractions import Fraction

from desktop.captains.impulse.missions import Voyage
from desktop.captains.impulse.navigator import helm_for
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.energy import resulting_speed, review
from desktop.rules.impulse.form_lines import (
    form_lines,
    life_support,
)
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import braking_cost
from desktop.rules.impulse.world import Flight, Form, Ship, World
from ship_sheets.energy import NONE

ALL = 999


class Draft:
    """A form that is legal after every change."""

    def __init__(self, book: Rulebook, world: World, ship: Ship, voyage: Voyage | None) -> None:
        self.book, self.ship = book, ship
        self.world, self._voyage = world, voyage
        self.fastest = ALL
        self._lines = form_lines(book, ship)
        self._allowed = {line.id: line.allowed for line in self._lines}
        self._free = {line.id for line in self._lines if line.kind != "energy"}
        self.form: dict[str, Fraction] = {"life support": life_support(book, ship)}
        self.balance = review(book, ship, self.form, self._lines).balance

    def copy(self) -> "Draft":
        other = copy(self)
        other.form = dict(self.form)
        return other

    @property
    def written(self) -> Form:
        return {line: amount for line, amount in self.form.items() if amount}

    def wish(self, line: str, amount: Fraction | int) -> None:
        """Raise a line to this amount, or as near it as is legal."""
        now = self.form.get(line, NONE)
        allowed = self._allowed.get(line, ())
        most = amount if line in self._free else min(amount, now + self.balance)
        for each in reversed(allowed[bisect(allowed, now) : bisect(allowed, most)] if most > now else ()):
            checked = review(self.book, self.ship, self.form | {line: each}, self._lines)
            if not checked.problems and self._can_steer(line, self.form | {line: each}):
                self.form[line], self.balance = each, checked.balance
                return

    def add(self, line: str, amount: Fraction | int) -> None:
        self.wish(line, self.form.get(line, NONE) + amount)

    def rewrite(self, form: Form) -> None:
        """Take another form whole, if it is legal and can be steered."""
        checked = review(self.book, self.ship, form, self._lines)
        if not checked.problems and self._can_steer("movement", form):
            self.form, self.balance = dict(form), checked.balance

    def speed(self, speed: int) -> None:
        if not self.ship.has_form:
            self.wish("speed", speed)
            return
        if speed and bool(self.form.get("reverse")) != self.ship.flight.reverse:
            self.wish("braking", braking_cost(self.ship))
        self.wish("movement", speed * self.ship.design.movement_cost)
        if self.form.get("movement", NONE) < speed * self.ship.design.movement_cost:
            self.wish("impulse", 1)

    def _can_steer(self, line: str, form: Form) -> bool:
        """No speed is worth a crash."""
        if line not in ("movement", "impulse", "turbos", "speed"):
            return True
        speed = resulting_speed(self.ship, form)
        if speed > self.fastest:
            return False
        helm = helm_for(self.book, self.world, self.ship, self._voyage, speed)
        return can_stay_clear(helm, starting(self.ship, bool(form.get("reverse"))))


def starting(ship: Ship, reverse: bool) -> Flight:
    return ship.flight if reverse == ship.flight.reverse else ship.flight._replace(reverse=reverse, straight=0)
