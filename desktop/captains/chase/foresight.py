"""An admiral's look ahead: the whole round by its exact odds, segment by segment, over the enemy's likely replies."""

from collections.abc import Iterable

from desktop.battle.copying import replace
from desktop.captains.chase import planner
from desktop.captains.chase.drafts import first_draft
from desktop.captains.chase.estimates import expected, harm, threat
from desktop.captains.chase.missions import running, weight
from desktop.rules.chase import codes, forecast, orders
from desktop.rules.chase.declarations import declaration_problems, must_declare
from desktop.rules.chase.dogfights import dogfights, with_range
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import BANDS, COURSES, Declaration, Reactions, Ship, World

# How far it expects each of: what a captain would declare, the plainest declaration, and a captain's with a shot more.
REPLIES = (0.6, 0.25, 0.15)
# A light hit takes a ship's evasion and its fire for a round.
IONIZED = 0.35
# What the range is worth for the round after, against this round's fire.
NEXT_ROUND = 0.3
OWN = 0.8


def declaration(book: Rulebook, world: World, ship: Ship) -> Declaration:
    foe = planner.best_foe(book, world, ship)
    usual = planner.best_course(book, world, ship, foe)
    chased = running(book, world, ship) or running(book, world, foe)
    courses = [usual] if chased or codes.why_no_speed(ship) else dict.fromkeys((usual, *COURSES))
    options = [option for course in courses for option in planner.options(book, world, ship, foe, course)]
    options = list({option.plan: option for option in reversed(options)}.values())[::-1]
    if not options[1:]:
        return options[0].plan
    world = _dogfight_of(book, world, ship)
    replies, stakes = _replies(book, world, ship), _stakes(book, world, ship)
    # Where it runs or pursues, the Speed roll's stake stands for all the rounds to come.
    after = {
        band: 0
        if chased
        else NEXT_ROUND * (threat(book, ship, expected(foe), band) - threat(book, foe, expected(ship), band))
        for band in BANDS
    }

    def worth(option: planner.Option) -> float:
        total = option.race * chased
        for reply, trust in replies:
            declared = forecast.declared(reply, {ship.id: option.plan})
            for band, chance in forecast.range_chances(book, declared, ship.id, foe.id).items():
                settled = with_range(_others_settled(book, declared, {ship.id, foe.id}), ship.id, foe.id, band)
                # An enemy that is driven off, or left behind, counts as one at long range.
                value = _outcome(forecast.later_forecasts(book, settled), stakes) + after[band or "long"]
                total += trust * float(chance) * value
        return total

    return max(options, key=worth).plan


def reacts(book: Rulebook, world: World, asked: orders.EvadeDecision | orders.ShieldDecision) -> bool:
    """Whether what a reaction saves now is worth the die that it takes from every later roll of the round."""
    world = _with_habits(book, world)
    stakes = _stakes(book, world, world.ships[asked.unit])
    using, without = (_outcome(forecast.forecasts_after(book, world, asked, use), stakes) for use in (True, False))
    return using >= without


def _dogfight_of(book: Rulebook, world: World, ship: Ship) -> World:
    lone = next(fight.lone for fight in dogfights(world) if ship.id in (fight.lone, *fight.enemies))
    return _with_habits(book, replace(world, pairings=tuple(p for p in world.pairings if lone in (p.one, p.other))))


def _with_habits(book: Rulebook, world: World) -> World:
    """Every pilot is taken to evade, and one who is alone to leave the shields."""

    def thrifty(ship: Ship) -> Ship:
        return replace(ship, reactions=Reactions("always", "always" if ship.craft.characters[1:] else "never"))

    return replace(world, ships={unit: thrifty(ship) for unit, ship in world.ships.items()})


def _replies(book: Rulebook, world: World, ship: Ship) -> list[tuple[World, float]]:
    """The dogfight with every other ship's declaration made, in each way that it expects, with the chance of that."""
    others = [each for each in world.active() if each.id != ship.id and must_declare(world, each)]
    likely = {each.id: each.declaration or planner.declaration(book, world, each) for each in others}
    enemies = [each for each in others if book.scenario.hostile(ship.side, each.side)]
    plain = likely | {each.id: first_draft(book, world, each) for each in enemies}
    bold = likely | {each.id: _one_shot_more(world, each, likely[each.id]) for each in enemies}
    trusts: dict[tuple[tuple[str, Declaration], ...], float] = {}
    for reply, trust in zip((likely, plain, bold), REPLIES, strict=True):
        key = tuple(reply.items())
        trusts[key] = trusts.get(key, 0) + trust
    return [(forecast.declared(world, dict(reply)), trust) for reply, trust in trusts.items()]


def _one_shot_more(world: World, ship: Ship, plan: Declaration) -> Declaration:
    more = replace(plan, shots=plan.shots + plan.shots[:1])
    return plan if any(declaration_problems(world, ship, more)) else more


def _others_settled(book: Rulebook, world: World, pair: set[str]) -> World:
    """With every other pairing at its likeliest range."""
    settled = world
    for each in (each for each in world.pairings if {each.one, each.other} != pair):
        chances = forecast.range_chances(book, world, each.one, each.other)
        settled = with_range(settled, each.one, each.other, max(chances, key=chances.__getitem__))
    return settled


def _stakes(book: Rulebook, world: World, ship: Ship) -> dict[str, float]:
    """What the loss of each ship would be worth to this one's side."""

    def stake(other: Ship) -> float:
        if book.scenario.hostile(ship.side, other.side):
            return weight(book, world, ship.side, other)
        return -OWN * max((weight(book, world, enemy, other) for enemy in foes), default=1)

    foes = [side.name for side in book.scenario.sides if book.scenario.hostile(ship.side, side.name)]
    return {each.id: stake(each) * max(1, each.craft.points) for each in world.ships.values()}


def _outcome(segments: Iterable[list[forecast.Forecast]], stakes: dict[str, float]) -> float:
    """A segment's fire is simultaneous, and what it takes from a ship is missing from that ship's later fire."""
    left = dict.fromkeys(stakes, 1.0)
    for shots in segments:
        before = dict(left)
        for shot in shots:
            left[shot.attack.target] *= 1 - before[shot.attack.unit] * harm(shot.odds, shot.target, IONIZED)
    return sum(stake * (1 - left[unit]) for unit, stake in stakes.items())
