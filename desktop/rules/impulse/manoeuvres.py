"""Changes of speed or facing outside a move: speed changes, tactical manoeuvres, emergency deceleration."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.impulse.activity_events import OrderLapsed, Stopped, StopReinforced
from desktop.rules.impulse.events import ErraticChanged, SpeedChanged, TurnedInPlace
from desktop.rules.impulse.movement import stopped_reason
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.speeds import CHANGE_LINES, hexes_moved, speed_plot, with_turbos
from desktop.rules.impulse.world import IMPULSES, Ship, time_at
from ship_sheets.sheet import add_to_shield

TACS_EARNED_ON = (2, 8, 16, 24)
STOP_NOTICE = 2
STOP_LENGTH = 16
_CHANGE_TIMES = frozenset(when for when, _ in CHANGE_LINES)


def tac_refusal(ship: Ship, at: int) -> str | None:
    """Why a tactical manoeuvre at this time is plainly impossible. Whether it is paid for is a secret."""
    if not ship.has_form:
        return "Tactical manoeuvres need energy, which a counter does not have."
    if ship.speed_at(at):
        return "Tactical manoeuvres are made at speed 0."
    if time_at(at).impulse == 1:
        return "No tactical manoeuvre is allowed on impulse 1."
    return stopped_reason(ship) if at < ship.stopped_until and ship.stopped_by == "breakdown" else None


def has_tac(ship: Ship, now: int, at: int) -> bool:
    """Whether one will be paid for and earned by then."""
    secrets = ship.secrets
    earning = secrets.warp_tacs and any(time_at(later).impulse in TACS_EARNED_ON for later in range(now + 1, at + 1))
    return bool(secrets.impulse_tac or secrets.tac_banked or earning)


def tac_bends_plot(ship: Ship, at: int) -> bool:
    """Whether a turn in place would change a path that was preplotted and is still to be flown."""
    if not ship.secrets.plotted or _decelerated(ship, at):
        return False
    return bool(hexes_moved(speed_plot(ship, ship.secrets.form or {}), after=time_at(at).impulse))


def stop_refusal(ship: Ship, at: int) -> str | None:
    if not ship.has_form:
        return "Emergency deceleration needs an energy form."
    if ship.stopping_at is not None:
        return f"The ship stops on {time_at(ship.stopping_at)} already."
    return None if ship.speed_at(at) else "The ship is not moving."


def begin_impulse(referee: ImpulseReferee, ship: Ship) -> None:
    """Bring in what the unit's form or plot has for this impulse."""
    before, secrets, impulse = ship, ship.secrets, referee.world.time.impulse
    if secrets.form and not _CHANGE_TIMES.isdisjoint(secrets.form) and not _decelerated(ship, referee.world.now):
        for speed in (int(secrets.paid(speed)) for when, speed in CHANGE_LINES if secrets.form.get(when) == impulse):
            ship = _at_speed(ship, speed, impulse - 1)
            referee.report(SpeedChanged(ship.id, ship.speed))
    if secrets.warp_tacs and impulse in TACS_EARNED_ON and not ship.speed_at(referee.world.now):
        ship = ship.with_secrets(warp_tacs=secrets.warp_tacs - 1, tac_banked=True)
    for het in secrets.hard_turns:
        ship = ship.with_secrets(het=het) if het.at == referee.world.now else ship
    if ship is not before:
        referee.put(ship)


def _decelerated(ship: Ship, now: int) -> bool:
    """Whether it made an emergency stop this turn, which gave up the rest of its movement."""
    stopped_on = ship.stopped_until - STOP_LENGTH - 1
    return ship.stopped_by != "breakdown" and time_at(stopped_on).turn == time_at(now).turn


def _at_speed(ship: Ship, paid: int, last_at_old: int) -> Ship:
    changed = replace(
        ship,
        paid_speed=paid,
        speed=with_turbos(ship, paid, ship.turbos and ship.has_turbos),
        earlier_speeds=(*ship.earlier_speeds, (last_at_old, ship.paid_speed)),
        flight=ship.flight if paid else ship.flight._replace(straight=0),
    )
    return changed if paid else changed.with_secrets(wants_erratic=False)


@dataclass(frozen=True)
class AfterMoves(Step):
    """Tactical manoeuvres are made, and emergency decelerations take hold."""

    def run(self, referee: ImpulseReferee) -> None:
        for ship in referee.world.active():
            if ship.secrets.tac:
                _turn_in_place(referee, ship)
            if ship.stopping_at is not None and ship.stopping_at <= referee.world.now:
                _stop(referee, referee.ship(ship.id))


def _turn_in_place(referee: ImpulseReferee, ship: Ship) -> None:
    secrets, now = ship.secrets, referee.world.now
    if refusal := tac_refusal(ship, now) or (None if has_tac(ship, now, now) else "No tactical manoeuvre is earned."):
        referee.put(ship.with_secrets(tac=0))
        referee.report(OrderLapsed(ship.id, refusal, secret_of=ship.side))
        return
    flight = ship.flight._replace(facing=(ship.flight.facing + secrets.tac) % 6, straight=0)
    # A banked one goes first, as the next to be earned would take its place.
    impulse_tac = secrets.impulse_tac and secrets.tac_banked
    referee.put(replace(ship, flight=flight).with_secrets(tac=0, tac_banked=False, impulse_tac=impulse_tac))
    referee.report(TurnedInPlace(ship.id, flight))


def _stop(referee: ImpulseReferee, ship: Ship) -> None:
    now, impulse, secrets = referee.world.now, referee.world.time.impulse, ship.secrets
    unmoved = hexes_moved(speed_plot(ship, secrets.form or {}), after=impulse) if impulse < IMPULSES else 0
    energy = int(min(unmoved * ship.design.movement_cost, secrets.paid("movement")) / 2)
    shield = secrets.stop_shield if secrets.stop_shield and ship.shields_up[secrets.stop_shield - 1] else 0
    points = (energy if shield else energy // 2) if secrets.paid("shields") else 0
    until = now + STOP_LENGTH + 1
    stopped = replace(
        _at_speed(ship, 0, impulse),
        stopping_at=None,
        stopped_until=until,
        stopped_by="emergency deceleration",
        erratic=False,
    )
    referee.put(
        stopped.with_secrets(
            general=secrets.general + points * (not shield),
            specific=add_to_shield(secrets.specific, shield, points),
            course=(),
            hard_turns=(),
        )
    )
    referee.report(Stopped(ship.id, time_at(until)))
    if ship.erratic:
        referee.report(ErraticChanged(ship.id, False))
    if points:
        referee.report(StopReinforced(ship.id, energy, shield, points, secret_of=ship.side))
