"""A companion's papers are those of an impulse battle, with no courses and no sheet for the untracked."""

from collections.abc import Sequence
from dataclasses import replace

from desktop.battle.records import Event
from desktop.play.papers.dossier import Course, Unit
from desktop.play.papers.impulse import ImpulseClerk
from desktop.rules.impulse.companion.forces import UNTRACKED
from desktop.rules.impulse.world import World
from desktop.scenario.scenario import Setup


class CompanionClerk(ImpulseClerk):
    def in_battle(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Unit]:
        ships = {unit: ship for unit, ship in world.ships.items() if unit != UNTRACKED}
        return super().in_battle(setup, replace(world, ships=ships), events)

    def courses(self, setup: Setup, world: World, events: Sequence[Event]) -> list[Course]:
        return []


CLERK = CompanionClerk()
