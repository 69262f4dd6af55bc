"""Preplotted movement: the path that is written with the energy form."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import energy
from desktop.rules.impulse.movement import Helm, fly, het_refusal, moves_on
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import speed_on, speed_plot, with_turbos
from desktop.rules.impulse.world import IMPULSES, Flight, Form, Manoeuvre, PlannedHet, Ship, World, time_at


class PlottedMove(NamedTuple):
    at: int
    # The unit as it will be then, after any hard turn.
    ship: Ship
    step: Manoeuvre
    after: Flight


def trace(
    book: Rulebook, world: World, ship: Ship, form: Form, course: Sequence[Manoeuvre], hard_turns: Sequence[PlannedHet]
) -> Iterator[PlottedMove]:
    """Each move of the coming turn under a legal form, as far as the unit stays in play. Raises `IllegalOrder`."""
    plot, ship = speed_plot(ship, form), energy.announce(book, energy.file_form(book, ship, form))
    turn, turns = range(world.now + 1, world.now + IMPULSES + 1), {het.at: het.facing for het in hard_turns}
    if len(hard_turns) > ship.secrets.hets_paid:
        raise IllegalOrder("The plot has more high energy turns than the form pays for.")
    if len(turns) < len(hard_turns) or not all(at in turn and facing in range(6) for at, facing in turns.items()):
        raise IllegalOrder("Each high energy turn needs an impulse of its own in this turn, and a facing.")
    steps, gone = list(course), False
    for at in turn:
        speed = with_turbos(ship, speed_on(plot, time_at(at).impulse), ship.turbos)
        ship = replace(ship, speed=speed, flight=ship.flight if speed else ship.flight._replace(straight=0))
        if at in turns:
            if refusal := het_refusal(ship, at):
                raise IllegalOrder(refusal)
            ship = replace(ship, flight=ship.flight._replace(facing=turns[at], straight=0), last_het=at)
        if gone or not moves_on(ship.speed_at(at), time_at(at).impulse):
            continue
        helm = Helm(book, world, ship)
        if steps and (refusal := helm.refusal(ship.flight, steps[0])):
            raise IllegalOrder(f"Step {len(course) - len(steps) + 1} of the plot: {refusal}")
        step = steps.pop(0) if steps else helm.options(ship.flight)[0]
        yield PlottedMove(at, ship, step, after := fly(ship.flight, step))
        ship, gone = replace(ship, flight=after), bool(helm.hazard(after))
    if steps:
        raise IllegalOrder(
            f"The plot has {len(course)} steps, but the unit makes only {len(course) - len(steps)} moves."
        )
