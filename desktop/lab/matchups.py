"""One design against another at equal points, and the price at which that is an even fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import gcd, log

from desktop.battle.battle import check_setup, setup_problems
from desktop.battle.rule_set import RULE_SETS
from desktop.database.design_search import Query, Summary
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.lab.balancing import Attempt, Dial, best
from desktop.lab.forces import with_number
from desktop.scenario.editing import usual_speed
from desktop.scenario.maps import Map, Spot
from desktop.scenario.rule_facts import RULE_FACTS, facts_of
from desktop.scenario.scenario import Placement, Scenario, Setup, Side
from desktop.space.grid import Grid
from ship_sheets.any_design import AnyDesign, family_of

TURN_LIMIT = 16
# So many against so many. Larger forces would match points more finely, and take far longer to fight.
_ODDS = [
    (ours, theirs)
    for ours in range(1, 17)
    for theirs in range(1, 17)
    if gcd(ours, theirs) == 1 and (min(ours, theirs) == 1 or ours + theirs <= 7)
]
# An empty map for each kind, and two starts that mirror each other.
_ARENAS = {
    "hex": (Map(), (Spot(7, 21), 60), (Spot(36, 10), 240)),
    "free": (Map("map", "Clear space", 96, 48, Grid("square"), True), (Spot(24, 24), 90), (Spot(72, 24), 270)),
    "deck": (
        Map("map", "Empty hold", 30, 24, Grid("square"), unit="m", indoors=True),
        (Spot(5, 12), 90),
        (Spot(25, 12), 270),
    ),
    None: (Map(), (Spot(1, 1), 0), (Spot(1, 1), 0)),
}


@dataclass(frozen=True)
class Matchup:
    # One against one, with the tested design first.
    duel: Setup

    @property
    def design(self) -> AnyDesign:
        return self.duel.designs[self.duel.scenario.sides[0].units[0].design]

    @property
    def opponent(self) -> AnyDesign:
        return self.duel.designs[self.duel.scenario.sides[1].units[0].design]

    def odds(self, price: int) -> tuple[int, int]:
        """The numbers a side that come nearest to equal points. Of equals, the fewest."""
        ratio = max(1, price) / max(1, self.opponent.points)
        return min(_ODDS, key=lambda odds: (round(abs(log(ratio * odds[0] / odds[1])), 9), sum(odds)))

    def at_price(self, price: int) -> Setup:
        setup = replace(self.duel, designs={**self.duel.designs, self.design.id: replace(self.design, points=price)})
        for side, number in zip(setup.scenario.sides, self.odds(price), strict=True):
            setup = with_number(setup, side.name, None, number)
        return setup

    @property
    def dial(self) -> Dial:
        """The cheaper the design, the more of it there are."""
        price = self.design.points
        others = (max(1, round(self.opponent.points * theirs / ours)) for ours, theirs in _ODDS)
        prices = {price, *(each for each in others if self.odds(each) != self.odds(price))}
        return Dial(
            self.duel.scenario.sides[0].name, "price", "Price", sorted(prices, reverse=True), price, self.at_price
        )


def suggested_price(attempts: Sequence[Attempt]) -> int | None:
    """Read off between the dearest price that won and the cheapest that lost. None if one side always led."""
    won, lost = ([each for each in attempts if (each.score.rate > each.target) == way] for way in (True, False))
    if not (won and lost):
        return best(attempts).value if best(attempts).settles else None
    cheap, dear = max(won, key=lambda each: each.value), min(lost, key=lambda each: each.value)
    return round(cheap.value + (dear.value - cheap.value) * cheap.miss / (cheap.miss + dear.miss))


def rules_for(design: AnyDesign) -> list[str]:
    return [rules for rules, facts in RULE_FACTS.items() if rules in RULE_SETS and facts.plays(design)]


def opponents(library: Library, rules: str) -> list[Summary]:
    """The designs that the rules play, by name."""
    facts = facts_of(rules)
    listed = library.designs.page(Query(moves_by=facts.moves_by), size=2**31).designs
    if found := [each for each in listed if family_of(each.kind) == facts.family]:
        return found
    raise Refusal(f"The library has no design for the {rules} rules.")


def matchup(library: Library, design: AnyDesign, opponent_id: str, rules: str) -> Matchup:
    """Under the stock tables, or else the first of the player's sets that has the weapons of both."""
    opponent = library.designs.find([opponent_id]).get(opponent_id)
    if opponent is None:
        raise Refusal(f"The design “{opponent_id}” is no longer in the library.")
    if opponent.id == design.id:
        # Its price stays while that of the tested one is turned.
        opponent = replace(opponent, id=f"{opponent.id}-opponent")
    facts = facts_of(rules)
    plan, ours, theirs = _ARENAS["deck" if facts.family == "character" else facts.map_kind]
    names = design.name, f"Rival {opponent.name}" if opponent.name == design.name else opponent.name
    sides = tuple(
        Side(side, (Placement(unit, f"{side} 1", each.id, *start, _speed(each, rules)),))
        for side, unit, each, start in zip(
            names, ("tested", "opponent"), (design, opponent), (ours, theirs), strict=True
        )
    )
    scenario = Scenario("matchup", f"{design.name} against {opponent.name}", rules, plan, sides, TURN_LIMIT)
    sets = [None, *(each.id for each in library.table_sets.all() if each.rules == rules)]
    designs = {design.id: design, opponent.id: opponent}
    duels = [Setup(replace(scenario, table_set=each), designs, library.tables(rules, each)) for each in sets]
    duel = next((each for each in duels if all(problem.warning for problem in setup_problems(each))), duels[0])
    check_setup(duel)
    return Matchup(duel)


def _speed(design: AnyDesign, rules: str) -> int:
    return usual_speed(design) if facts_of(rules).map_kind else 0
