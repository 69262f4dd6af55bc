"""The shots that a side has ticked for a phase."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from desktop.rules.power.gunnery import Solution, legal_shots, solution
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import DIE, PHASES, Shot, World

# A weapon fires once a turn, so before the last phase a poorer shot than this starts unticked.
_WORTH_TAKING = DIE // 2


@dataclass(frozen=True)
class Salvo:
    """One ship's ticked shots at one target."""

    unit: str
    target: str
    aims: tuple[Solution, ...]


class Volley:
    def __init__(self, book: BattleBook, world: World, units: Iterable[str], liked: Mapping[str, str]) -> None:
        """`liked` holds the targets that the player has picked before, which are kept if anything bears on them."""
        self._world = world
        self.options: dict[str, dict[Shot, Solution]] = {}
        self.targets: dict[str, str] = {}
        self._ticked: dict[tuple[str, int], Shot] = {}
        self._by_hand: set[str] = set()
        for ship in map(world.ships.__getitem__, units):
            shots = legal_shots(book, world, ship)
            self.options[ship.id] = {
                shot: solution(book, ship, shot.weapon, world.ships[shot.target]) for shot in shots
            }
            if ranked := self._targets_of(ship.id):
                self.aim(ship.id, liked[ship.id] if liked.get(ship.id) in ranked else ranked[0])

    @property
    def shots(self) -> tuple[Shot, ...]:
        return tuple(self._ticked.values())

    @property
    def possible(self) -> bool:
        return any(self.options.values())

    def shots_of(self, unit: str) -> dict[int, Shot]:
        return {shot.weapon: shot for shot in self.shots if shot.unit == unit}

    def salvoes(self) -> list[Salvo]:
        aims: dict[tuple[str, str], list[Solution]] = {}
        for shot in self.shots:
            aims.setdefault((shot.unit, shot.target), []).append(self.options[shot.unit][shot])
        return [Salvo(unit, target, tuple(each)) for (unit, target), each in aims.items()]

    def aim(self, unit: str, target: str) -> None:
        """The ship turns its fire on the target. Ticks made by hand stay, so that fire can be split."""
        self.targets[unit] = target
        if unit not in self._by_hand:
            last = self._world.time.impulse == PHASES
            self._ticked = {key: shot for key, shot in self._ticked.items() if shot.unit != unit}
            for shot, aim in self.options[unit].items():
                if shot.target == target and (last or aim.needed >= _WORTH_TAKING):
                    self._ticked[unit, shot.weapon] = shot

    def tick(self, unit: str, weapon: int, on: bool) -> None:
        self._by_hand.add(unit)
        self._ticked.pop((unit, weapon), None)
        if on and (shot := Shot(unit, weapon, self.targets.get(unit, ""))) in self.options[unit]:
            self._ticked[unit, weapon] = shot

    def tick_all(self) -> None:
        """Every weapon that bears: on its ship's target if it can, and otherwise on the best that it has."""
        for unit, options in self.options.items():
            for shot in sorted(options, key=lambda s: (s.target != self.targets[unit], -options[s].expected)):
                self._ticked.setdefault((unit, shot.weapon), shot)

    def adopt(self, shots: Iterable[Shot]) -> None:
        self._ticked = {(shot.unit, shot.weapon): shot for shot in shots}
        self.targets |= {shot.unit: shot.target for shot in reversed(self.shots)}
        self._by_hand = set()

    def _targets_of(self, unit: str) -> list[str]:
        """The most damage to expect first."""
        expected: dict[str, float] = {}
        for shot, aim in self.options[unit].items():
            expected[shot.target] = expected.get(shot.target, 0) + aim.expected
        return sorted(expected, key=lambda target: -expected[target])
