"""The log's sentences for the activity step, seekers and laid mines."""

from desktop.battle.records import Event, LogLine
from desktop.rules.impulse import activity_events as events
from desktop.rules.impulse.deployment import unit_names
from desktop.rules.impulse.world import LiveMine, seeker_name
from desktop.scenario.scenario import Setup
from ship_sheets.energy import write_energy


class Names(dict[str, str]):
    """The name of every unit and seeker, by its id."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(unit_names(setup))

    def __missing__(self, seeker: str) -> str:
        return seeker_name(seeker)


def mine_name(setup: Setup, mine: LiveMine) -> str:
    return f"{mine.size} mine at {setup.scenario.map.grid.name(mine.place)}"


def describe_activity(setup: Setup, event: Event, name: str) -> LogLine:
    names = setup.derived(Names)
    match event:
        case events.SeekerLaunched(seeker=seeker):
            return LogLine(f"{name} launches {seeker.name} ({event.weapon}) at {names[seeker.target]}.", "alert")
        case events.SeekerHit():
            fate = f", and has {event.points_left} left" if event.points_left else " and is destroyed"
            return LogLine(f"{name} takes {event.damage} damage{fate}.", "hit")
        case events.SeekerLost():
            return LogLine(f"{name} {event.cause}, and is lost.")
        case events.SeekerStruck():
            roll = (
                f": rolls {event.roll} + {event.shift} for ECM = {event.roll.total + event.shift},"
                if event.roll
                else ""
            )
            harm = f"{event.damage} of its {event.warhead}" if event.damage < event.warhead else event.damage
            return LogLine(f"{name} strikes {names[event.target]}{roll} for {harm} damage.", "hit")
        case events.MineLaid():
            return LogLine(f"{name} lays a {mine_name(setup, event.mine)}.", "alert")
        case events.MineArmed():
            return LogLine(f"The {mine_name(setup, event.mine)} is armed.")
        case events.CraftLaunched():
            return LogLine(f"{names[event.carrier]} launches {name} at speed {event.speed}.")
        case events.CraftLanded():
            return LogLine(f"{name} lands aboard {names[event.carrier]}.")
        case events.Rearmed():
            return LogLine(f"{name} is rearmed.")
        case events.Lent():
            loans = "; ".join(f"{loan.ecm} ECM and {loan.eccm} ECCM to {names[loan.to]}" for loan in event.loans)
            return LogLine(f"{name} lends {loans}." if loans else f"{name} stops lending.")
        case events.StopAnnounced():
            return LogLine(f"{name} announces emergency deceleration, and will stop on {event.stops}.", "alert")
        case events.Stopped():
            return LogLine(f"{name} comes to an emergency stop, and cannot move before {event.until}.", "alert")
        case events.StopReinforced():
            where = f"on shield {event.shield}" if event.shield else "of general reinforcement"
            return LogLine(f"{name} saves {event.energy} energy in secret: {event.points} points {where}.", "detail")
        case events.ReserveUsed():
            return LogLine(f"{name} spends {write_energy(event.amount)} from its batteries on {event.line}.", "detail")
        case events.WarfareChanged():
            return LogLine(f"{name} now has ECM {event.ecm} and ECCM {event.eccm}.")
        case events.OrderLapsed():
            return LogLine(f"An order for {name} lapses. {event.reason}", "alert")
        case events.Delegated():
            units = ", ".join(names[unit] for unit in event.units)
            return LogLine(f"The computer {'takes over' if event.on else 'hands back'} {units}.")
    raise TypeError(f"{type(event).__name__} is not an event of an impulse battle")
