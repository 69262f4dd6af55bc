"""The admiral's sand table: the phases of this turn and the next two, played out with average results."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from desktop.captains.boarding.estimates import Estimates, Posture
from desktop.rules.boarding.attacks import REACH
from desktop.rules.boarding.world import Fighter, Phase, World

# An attack that could be made: the numbers of the attacker and the target, and the share of the target that it takes.
Chance = tuple[int, int, float]
# The volleys in order. Those of this turn go by the phases; nobody knows who will be the mover in later ones.
THEY_COVER, WE_FIRE, WE_COVER, THEY_FIRE, MELEE, AMBUSH, MEETING, NEXT_FIRE, NEXT_MELEE = range(9)
# Each turn's weight, its volleys of fire and its melee. Later turns count for less, since plans will have changed.
_TURNS = (
    (1.0, (THEY_COVER, WE_FIRE, WE_COVER, THEY_FIRE), MELEE),
    (0.7, (AMBUSH, MEETING, NEXT_FIRE), NEXT_MELEE),
    (0.4, (NEXT_FIRE,), NEXT_MELEE),
)


class Foe(NamedTuple):
    unit: Fighter
    now: Posture
    # After its next move.
    then: Posture


class Wargame:
    """Enemies are numbered from 0, and the squad after them."""

    def __init__(self, guess: Estimates, squad: Sequence[Fighter], foes: Sequence[Fighter], foreseen: World) -> None:
        self.guess, self.scene, self._foreseen = guess, guess.scene, foreseen
        self.foes = [Foe(foe, Posture.of(foe), _after(foe, foreseen.units[foe.id])) for foe in foes]
        self._numbers = {unit.id: number for number, unit in enumerate((*foes, *squad))}
        self._points = [max(1, unit.trooper.points) for unit in (*foes, *squad)]
        self._mover = self.scene.world.phase is Phase.MOVER_MOVES

    def chances(self, unit: Fighter, own: Posture, fires: bool, world: World) -> list[list[Chance]]:
        """The attacks by and on one who is so placed, by volley. The world says which doors it has opened."""
        found: list[list[Chance]] = [[] for _ in range(NEXT_MELEE + 1)]
        deck, number, share = self.scene.book.deck(world), self._numbers[unit.id], self.guess.share
        later = deck.now({*world.open_doors, *self._foreseen.open_doors})
        seen_now = [(n, foe) for n, foe in enumerate(self.foes) if deck.sees(own.at, foe.now.at)]
        seen_then = [(n, foe) for n, foe in enumerate(self.foes) if later.sees(own.at, foe.then.at)]
        locked_now = any(dist(own.at, foe.now.at) <= REACH and foe.unit.able for _, foe in seen_now)
        locked_then = any(dist(own.at, foe.then.at) <= REACH for _, foe in seen_then)
        for n, (foe, now, _) in seen_now:
            close = dist(own.at, now.at) <= REACH
            if own.gait and foe.able and not foe.turn.fired and not foe.disarmed:
                found[THEY_COVER].append((n, number, share(foe, now, unit, own, locked_now and not close)))
            if fires and not locked_now:
                found[WE_FIRE].append((number, n, share(unit, own, foe, now)))
            if close and not self._mover:
                found[MELEE] += self._blows(unit, own, foe, now, True)
        settled = Posture(own.at, own.stance if locked_then else "prone")
        for n, (foe, _, then) in seen_then:
            close, lying = dist(own.at, then.at) <= REACH, Posture(then.at, "prone")
            if self._mover:
                if fires and then.gait and (close or not locked_then):
                    found[WE_COVER].append((number, n, share(unit, own, foe, then)))
                if close:
                    found[MELEE] += self._blows(unit, own, foe, then, True)
                elif foe.able and not foe.turn.fired:
                    found[THEY_FIRE].append((n, number, share(foe, then, unit, own, locked_then)))
            elif then.gait:
                found[AMBUSH].append((number, n, share(unit, settled, foe, then)))
                found[MEETING] += [] if close else [(n, number, share(foe, then, unit, settled, locked_then))]
            if close:
                found[NEXT_MELEE] += self._blows(unit, settled._replace(stance="standing"), foe, then, False)
                continue
            found[NEXT_FIRE].append((n, number, share(foe, lying, unit, settled, locked_then) * (1 - foe.shocked / 2)))
            if not locked_then:
                found[NEXT_FIRE].append((number, n, share(unit, settled, foe, lying) * (1 - unit.shocked / 2)))
        return found

    def _blows(self, unit: Fighter, own: Posture, foe: Fighter, theirs: Posture, now: bool) -> list[Chance]:
        ours, its = self._numbers[unit.id], self._numbers[foe.id]
        # Lying down takes about 20 from a chance of 40 or 50, and adds as much to the other's.
        edge = 1.5 ** ((theirs.stance == "prone") - (own.stance == "prone"))
        return [
            (ours, its, min(1, self.guess.blow_share(unit, foe) * edge) * (unit.able or not now)),
            (its, ours, min(1, self.guess.blow_share(foe, unit) / edge) * (foe.able or not now)),
        ]

    def play(self, plan: Sequence[list[list[Chance]]]) -> tuple[float, float]:
        """The points that the enemy can expect to lose, and those that the squad can."""
        points, first = self._points, len(self.foes)
        whole, losses = [1.0] * len(points), [0.0, 0.0]
        for weight, volleys, melee in _TURNS:
            fired: set[int] = set()
            for volley in (*volleys, melee):
                choices: dict[int, list[Chance]] = {}
                for chances in plan:
                    for chance in chances[volley]:
                        if volley == melee or chance[0] not in fired:
                            choices.setdefault(chance[0], []).append(chance)
                if not choices:
                    continue
                before = whole[:]
                for attacker, own in choices.items():
                    most, mark, taken = -1.0, 0, 0.0
                    for _, target, share in own:
                        if (worth := share * whole[target] * points[target]) > most:
                            most, mark, taken = worth, target, share
                    whole[mark] *= 1 - taken * before[attacker]
                    losses[mark >= first] += weight * most * before[attacker]
                fired.update(choices)
        return losses[0], losses[1]


def _after(foe: Fighter, moved: Fighter) -> Posture:
    return Posture.of(moved) if moved.at != foe.at else Posture(foe.at, moved.stance)
