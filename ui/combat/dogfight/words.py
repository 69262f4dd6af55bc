"""Chances, difficulties and a ship's state, as the panels write them."""

from collections.abc import Iterable
from fractions import Fraction

from desktop.rules.common.fates import Status
from desktop.rules.dogfight import movement
from desktop.rules.dogfight.gunnery import Solution
from desktop.rules.dogfight.modifiers import Term
from desktop.rules.dogfight.narration import describe_plan
from desktop.rules.dogfight.preview import MADE, MovePreview
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Part, Path, Ship, World
from ship_sheets.craft import ARCS


def percent(chance: Fraction | float) -> str:
    """Only what is certain or impossible is written as such.

    >>> percent(Fraction(2, 3)), percent(Fraction(1)), percent(0.99999), percent(1e-9)
    ('66.7%', '100%', '>99.9%', '<0.1%')
    """
    if chance in (0, 1):
        return f"{100 * int(chance)}%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def chance_role(chance: Fraction | float) -> str:
    """The theme's colour for a chance of success."""
    return "accent" if chance >= 0.85 else "warning" if chance >= 0.5 else "danger"


def short_level(book: Rulebook, speed: int) -> str:
    return book.levels[speed].name.removesuffix(" speed")


def span(allowed: range) -> str:
    return f"{allowed[0]}–{allowed[-1]}" if allowed[1:] else str(allowed[0])


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def parts_text(parts: Iterable[Part]) -> str:
    """
    >>> parts_text([Part("cautious speed", -5), Part("turn", 9)])
    '−5 cautious speed + 9 turn'
    """
    return " + ".join(f"{signed(part.amount)} {part.name}" for part in parts).replace("+ −", "− ")


def shot_difficulty_text(solution: Solution) -> str:
    terms = " + ".join(f"{part.amount} for {part.name}" for part in solution.parts)
    return f"Difficulty {solution.difficulty} = {terms}" if solution.parts[1:] else f"Difficulty {terms}"


def terms_text(terms: Iterable[Term]) -> str:
    return " ".join(f"{'−' if term.lost else '+'} {term.code} {term.name}" for term in terms).removeprefix("+ ")


def path_text(path: Path) -> str:
    turn = f"{abs(path.angle)}° {'right' if path.angle > 0 else 'left'}, radius {path.radius}"
    climb = f", {'climb' if path.climb > 0 else 'dive'} {abs(path.climb)}" * bool(path.climb)
    return f"{turn if path.angle else 'Straight'}, distance {path.distance}{climb}"


def difficulty_text(flight: MovePreview) -> str:
    why = f" = {parts_text(flight.parts)}" if flight.parts[1:] else f", for {flight.parts[0].name}"
    return f"Difficulty {signed(flight.difficulty)}{why}"


def verdict(flight: MovePreview) -> str:
    return "Free: no roll" if flight.free else f"{percent(flight.chance)} on {flight.code}"


def risks(flight: MovePreview) -> str:
    worth_saying = [(name, chance) for name, chance in flight.outcomes.items() if name != MADE and chance]
    return ", ".join(f"{name} {percent(chance)}" for name, chance in worth_saying)


def trouble(ship: Ship) -> list[str]:
    """What ails a ship, in a word or two for each, the worst first."""
    level = ship.condition.level
    states = {
        "spinning": ship.spinning,
        "frozen": ship.round.frozen,
        "adrift": movement.adrift(ship),
        level: level != "undamaged",
        f"ionized {ship.ionizations}": ship.ionizations > 0,
        f"slip −{ship.round.slip}D": ship.round.slip > 0,
        "no shields": ship.craft.shields.dice > 0 and not ship.sound_shields.dice,
        "overshooting": ship.round.overshooting and not ship.round.moved,
    }
    return [state for state, holds in states.items() if holds]


def badge(ship: Ship) -> str:
    """For its name on the map: what matters most to whoever would shoot at it."""
    dodge = [f"dodge {ship.round.dodge.total}"] if ship.round.dodge and ship.speed else []
    return " · ".join([ship.name, *trouble(ship)[:1], *dodge])


def state(ship: Ship) -> str:
    if not ship.active:
        return "due" if ship.status is Status.WAITING else ship.status.value
    worst, *others = trouble(ship) or ["sound"]
    return worst + f" +{len(others)}" * bool(others)


def notes(book: Rulebook, world: World, ship: Ship) -> list[str]:
    """What the record sheet cannot tell from the ship's lasting condition."""
    if not ship.active:
        due = next(unit.arrives for _, unit in book.scenario.placements() if unit.id == ship.id)
        waiting = ship.status is Status.WAITING
        return [f"Due in round {due}." if waiting else f"{ship.status.capitalize()} in round {ship.left_on_turn}."]
    now, lines = ship.round, []
    if world.action and ship.under_control:
        lines.append(f"Declared {describe_plan(ship.craft, now.plan)}.{' It has moved.' * now.moved}")
    if now.dodge:
        lines.append(f"{'Full' if now.dodge.full else 'Reaction'} dodge of {now.dodge.total}.")
    if now.shields_up:
        lines.append("Shields up: " + ", ".join(f"{now.plan.shields[a]}D {a}" for a in ARCS if a in now.plan.shields))
    if ship.spinning:
        until = f"to the end of round {world.time.turn + ship.spin - 1}" * bool(ship.spin)
        recovery = "until a piloting roll of 15" * ship.must_recover
        lines.append(f"Spinning {', then '.join(filter(None, (until, recovery)))}.")
    if now.frozen or ship.freeze:
        when = "Controls frozen" if now.frozen else "Controls freeze next round,"
        lines.append(f"{when} to the end of round {world.time.turn + ship.freeze}.")
    if now.slip or now.next_slip:
        lines.append(f"Slipping: −{now.slip}D this round{f', −{now.next_slip}D the next' * bool(now.next_slip)}.")
    if now.overshooting and not now.moved:
        lines.append("Overshooting: it must fly its full distance before it fires.")
    if doom := ship.doom:
        unless = " unless it is shut down" * (doom.cause == "explodes")
        lines.append(f"It {doom.cause} at the end of round {doom.round}{unless}.")
    if ship.rounds_clear:
        lines.append("Far from every enemy: it escapes if it ends this round so.")
    return lines
