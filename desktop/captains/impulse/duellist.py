"""One side of an imagined duel: what its volleys would do, and what its place promises."""

from collections.abc import Callable
from math import exp
from typing import NamedTuple

from desktop.captains.impulse.firepower import loadout, under
from desktop.captains.impulse.tracks import OFF_BOW, OVERHEAD, STRUCK, Lookup, Tracks
from desktop.rules.impulse.gunnery import FIRING_DELAY
from desktop.rules.impulse.movement import Helm
from desktop.rules.impulse.scales import MIXED_SCALE_DAMAGE
from desktop.rules.impulse.solutions import conditions
from desktop.rules.impulse.world import IMPULSES, Ship, World
from ship_sheets.systems import System

# A shield box is worth this much of a box inside.
SHIELD_WORTH = 0.3
# A volley that is yet to be lined up is worth this much of one in hand, and next turn's this much.
THIS_TURN, NEXT_TURN = 0.75, 0.35
# A shot that is this many impulses of turning away, or this many hexes, is worth about a third as much.
PATIENCE, DISTANT = 14, 25
# A unit has no guns left once this share of what destroys it has landed inside.
DISARMED = 0.8
# Three totals that stand for a volley's dice, in standard deviations from its mean.
_LUCK = (-1.2, 0.0, 1.2)
_STOPPED = 1 - SHIELD_WORTH

# By the range, the foe's bearing from this bow, and this unit's from the foe's.
Promise = Callable[[int, int, int], float]


class Condition(NamedTuple):
    """What has become of a duellist along one line of play."""

    # The guns that are armed and have not fired.
    loaded: int
    # The boxes and reinforcement of each shield.
    shields: tuple[float, ...]
    hard_turn: bool
    # The impulse of its last volley; 0 for none.
    fired_on: int = 0
    # The damage that has landed inside, the share of its guns that is left, and what all its losses are worth.
    hurt: float = 0.0
    strength: float = 1.0
    toll: float = 0.0


class Duellist:
    """A unit with its secrets known or guessed, set against another."""

    def __init__(self, helm: Helm, world: World, ship: Ship, foe: Ship) -> None:
        book, sheet, secrets = helm.book, ship.sheet, ship.secrets
        self.ship, self.tracks, self._turn_start = ship, Tracks.of(helm), world.now - world.time.impulse
        armament, armed = loadout(book, ship)
        self.bearing = armament.bearing
        self.ready: Lookup[int, int] = Lookup(lambda impulse: armament.ready(book, self._turn_start + impulse, ship))
        unfired = self.ready[IMPULSES]
        # Whether it flies erratically until it shoots, and whether it can afterwards.
        self._weaves = ship.erratic
        self._dodges = bool(secrets.paid("erratic") and ship.speed) and ship.erratic_started != world.time.turn
        given = conditions(book, ship, foe)._replace(firer_erratic=False, target_erratic=False)
        self.power = under(armament, given)
        self.power_at_dodger = under(armament, given._replace(target_erratic=True))
        self._next_turn = under(armament, given._replace(turbos=False)).mean
        self._held = armament.of_family("photon")
        self._reloads = armament.all & ~self._held
        self._reloads |= armament.among(m for m in armament.mounts(self._held & ~armed) if m.id in secrets.tubes)
        self._ahead = max(self.bearing[:OVERHEAD], key=int.bit_count)

        scale = MIXED_SCALE_DAMAGE if ship.scale == "mixed" else 1
        inside = sheet.interior + sheet.left(System.EXCESS, System.ARMOUR) + 1
        self.whole = sheet.left(System.HULL) if ship.scale == "small" else inside / scale
        # A small craft's chart takes all its hull before anything that matters.
        self._padding = sheet.left(System.HULL) / scale if ship.design.small_craft else 0.0
        extra = secrets.general + float(secrets.batteries)
        shields = tuple(
            up + more + extra * bool(up) for up, more in zip(ship.shields_up, secrets.specific, strict=True)
        )
        self.start = Condition(armed & unfired, shields, hard_turn=False)

        a_move = IMPULSES / max(ship.speed, 3)
        sixths = (max(0, off - 3) / 4 for off in OFF_BOW)
        self._turning = tuple(a_move * (max(1, helm.turn_mode) * each + 0.4 * (each > 0)) for each in sixths)
        self._hard_turning = tuple(min(impulses, a_move + 1) for impulses in self._turning)
        self._closing = (ship.speed + foe.speed / 2) / IMPULSES
        self._odds: Lookup[tuple[int, int, int, bool], tuple[int, float, int, float]] = Lookup(self._odds_of_a_shot)

    def is_dodging(self, condition: Condition) -> bool:
        return self._dodges and not condition.loaded if condition.fired_on else self._weaves

    def struck(self, condition: Condition, bearing: int, mean: float, spread: float) -> Condition:
        """After a volley from a bearing."""
        side = max(STRUCK[bearing], key=condition.shields.__getitem__)
        shield, hurt, strength, stopped = condition.shields[side], 0.0, 0.0, 0.0
        for luck in _LUCK:
            damage = max(0.0, mean + luck * spread)
            inside = min(self.whole, condition.hurt + max(0.0, damage - shield))
            stopped += min(damage, shield) / 3
            hurt += inside / 3
            strength += self._strength(inside) / 3
        strength = min(strength, condition.strength)
        boxes = min(stopped, max(0.0, self.ship.shields_up[side] - (shield - stopped)))
        toll = (SHIELD_WORTH * boxes + 0.6 * (hurt - condition.hurt)) / self.whole + 0.4 * (
            condition.strength - strength
        )
        shields = (*condition.shields[:side], shield - stopped, *condition.shields[side + 1 :])
        return Condition(
            condition.loaded, shields, condition.hard_turn, condition.fired_on, hurt, strength, condition.toll + toll
        )

    def _strength(self, hurt: float) -> float:
        if hurt >= self.whole:
            return 0.0
        return (
            1.0
            if hurt <= self._padding
            else max(0.0, 1 - (hurt - self._padding) / (DISARMED * self.whole - 0.8 * self._padding))
        )

    def promise(self, own: Condition, foe: "Duellist", theirs: Condition, impulse: int) -> Promise:
        """The share of the foe that its guns may yet take, this turn and next."""
        loaded, _, hard_turn, fired_on, _, strength, _ = own
        shields, odds, arcs, whole, most = theirs.shields, self._odds, self.bearing, foe.whole, 1.1 - theirs.toll
        # By the time that it is lined up, the foe may well have turned its bow this way.
        bow, any_shield = max(shields[0], shields[1], shields[5]), any(shields)
        mean = (self.power_at_dodger if foe.is_dodging(theirs) else self.power).mean
        ready, lined_up = loaded & self.ready[impulse], mean[loaded & self._ahead]
        reloaded, held = self._next_turn[self._reloads & self._ahead], self._next_turn[loaded & self._held]
        delayed = 1 - max(0, fired_on + FIRING_DELAY - IMPULSES) / PATIENCE

        def share(distance: int, bearing: int, seen: int) -> float:
            soon, chance, later, next_chance = odds[impulse, distance, bearing, hard_turn]
            now, shield, likely = 0.0, 0.0, 0.0
            if any_shield:
                sides = STRUCK[seen]
                shield = max(shields[sides[0]], shields[sides[-1]])
                likely = (shield + bow) / 2
            if loaded:
                now = mean[ready & arcs[bearing]][distance] * strength
                now = 0.97 * (now * SHIELD_WORTH if now < shield else now - shield * _STOPPED)
                coming = lined_up[soon] * strength
                coming = chance * (coming * SHIELD_WORTH if coming < likely else coming - likely * _STOPPED)
                now = coming if coming > now else now
            then = (reloaded[later] + (1 - chance) * held[later]) * strength
            then = next_chance * delayed * (then * SHIELD_WORTH if then < likely else then - likely * _STOPPED)
            total = (now + then) / whole
            return total if total < most else most

        return share

    def _odds_of_a_shot(self, key: tuple[int, int, int, bool]) -> tuple[int, float, int, float]:
        """The range of a shot later this turn, and what it counts for; then the same for next turn."""
        impulse, distance, bearing, hard_turn = key
        left, turning = IMPULSES - impulse, (self._hard_turning if hard_turn else self._turning)[bearing]
        spare = left - turning
        chance = THIS_TURN * exp(-turning / PATIENCE - distance / DISTANT) * max(0.0, min(1.0, spare / 6))
        soon = max(1, round(distance - self._closing * max(0.0, spare)))
        # The more of this turn is left, the less the present place tells of the next.
        telling = exp(-left / PATIENCE)
        next_chance = NEXT_TURN * exp(-telling * self._turning[bearing] / PATIENCE - 0.005 * OFF_BOW[bearing])
        return soon, chance, max(2, round(distance - self._closing * left) - 8), next_chance
