"""A side's round: the initiative and all its declarations together, each weighed against the enemy's replies."""

from desktop.captains.dogfight.exchange import Exchange
from desktop.captains.dogfight.firepower import goes_before
from desktop.captains.dogfight.foresight import Foresight
from desktop.captains.dogfight.missions import mission_for
from desktop.captains.dogfight.planner import (
    A_TIE,
    as_expected,
    choose_plan,
    declaring,
    near_enemies,
    options,
)
from desktop.rules.dogfight import plans
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Plan, Ship, World

# How far an enemy that declares later is trusted to find its best reply, and not just a plain one.
FINDS_THE_REPLY = 0.95


class Round:
    def __init__(self, book: Rulebook, world: World, side: str, settled: bool) -> None:
        """`settled` is whether the order of the sides is, so that those before this one have declared."""
        self.book, self.world, self.side = book, world, side
        self._settled = settled
        self.options = {ship.id: self._options(ship) for ship in world.active()}
        self._exchange = Exchange(book, world, side, self.options)
        ships = [world.ships[unit] for unit in self.options]
        self._counts = [len(each) for each in self.options.values()]
        self._own = [n for n, ship in enumerate(ships) if ship.side == side and self._counts[n] > 1]
        self._open = [n for n, ship in enumerate(ships) if ship.side != side and self._counts[n] > 1]

    def _options(self, ship: Ship) -> list[Ship]:
        book, world = self.book, self.world
        if not plans.has_choices(ship) or (self._settled and goes_before(world, ship.side, self.side)):
            return [declaring(ship, ship.round.plan)]
        if self._settled and ship.side == self.side and not mission_for(book, world, ship).hunts:
            # Its plan must suit its move, of which an exchange of fire knows nothing.
            return [declaring(ship, choose_plan(Foresight(book, as_expected(book, world, self.side), ship)))]
        return [declaring(ship, plan) for plan in options(book, world, ship)]

    def _alike(self, choices: list[int], ships: list[int]) -> list[list[int]]:
        """With some ships all taking their first option, all their second, and so on to all their last."""
        most = max((self._counts[n] for n in ships), default=1)
        kinds = [*range(most - 1), most]
        return [
            [
                (self._counts[n] - 1 if kind == most else min(kind, self._counts[n] - 2)) if n in ships else choice
                for n, choice in enumerate(choices)
            ]
            for kind in kinds
        ]

    def _against_replies(self, order: tuple[str, ...], choices: list[int]) -> float:
        return _expected([self._exchange.result(order, reply) for reply in self._alike(choices, self._open)])

    def best(
        self, order: tuple[str, ...], choices: list[int] | None = None, refine: bool = True
    ) -> tuple[float, list[int]]:
        """The best of the plans that all its ships share, and then bettered one ship at a time.

        `choices` holds the enemy's, if they are known. Each choice is a place in that ship's options.
        """
        weigh = self._exchange.result if choices else self._against_replies
        tried = [(weigh(order, each), each) for each in self._alike(choices or [0] * len(self._counts), self._own)]
        most, best = max(tried, key=lambda each: round(each[0], 9))
        for n in self._own if refine and self._own[1:] else ():
            for choice in (choice for choice in range(self._counts[n]) if choice != best[n]):
                if (value := weigh(order, other := [*best[:n], choice, *best[n + 1 :]])) > most + A_TIE:
                    most, best = value, other
        return most, best

    def going_last(self, order: tuple[str, ...]) -> float:
        """What it can expect if it hears the enemy's plans before it makes its own."""
        theirs = self._alike([0] * len(self._counts), self._open)
        return _expected([self.best(order, each, refine=False)[0] for each in theirs])


def _expected(results: list[float]) -> float:
    """Over the enemy's choices, of which the second is the usual one: an action to fly and one to shoot."""
    return FINDS_THE_REPLY * min(results) + (1 - FINDS_THE_REPLY) * results[min(1, len(results) - 1)]


def goes_first(book: Rulebook, world: World, side: str) -> bool:
    if not any(near_enemies(book, world, ship) for ship in world.active(side)):
        return False
    others, round_ = tuple(each for each in world.order if each != side), Round(book, world, side, False)
    return round_.best((side, *others), refine=False)[0] > round_.going_last((*others, side)) + A_TIE


def declarations(book: Rulebook, world: World, side: str) -> dict[str, Plan]:
    round_ = Round(book, world, side, True)
    chosen = zip(round_.options.items(), round_.best(world.order)[1], strict=True)
    return {unit: ships[choice].round.plan for (unit, ships), choice in chosen}
