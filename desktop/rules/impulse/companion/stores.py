"""How a ship's weapons and stores stand, in words."""

from dataclasses import replace

from desktop.rules.impulse.form_lines import capacity
from desktop.rules.impulse.gunnery import armed_modes, mount_refusal, rounds_left
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Ship, time_at
from ship_sheets.design import Mount
from ship_sheets.energy import write_energy


def rack_refusal(book: Rulebook, ship: Ship, mount: Mount) -> tuple[str, str] | None:
    """What bars a launch whatever the map shows: in a word or two, and in full."""
    weapon = book.weapon(mount)
    if not weapon.direct and ship.erratic:
        return "erratic", "A unit that flies erratically cannot launch."
    if weapon.missile and ship.sheet.uncontrolled:
        return "no control", "A ship with no control box left cannot guide missiles."
    return ("no lock-on", "Missiles need lock-on.") if weapon.missile and not ship.lock_on else None


def weapon_state(book: Rulebook, now: int, ship: Ship, mount: Mount, charges_known: bool) -> tuple[str, bool]:
    """A few words on a weapon, and whether it can fire as far as they tell."""
    rounds = rounds_left(book, ship, mount)
    left = f", {rounds} left" * bool(rounds)
    if mount not in ship.weapons or rounds == 0:
        return "empty" if mount in ship.weapons else "destroyed", False
    if mount_refusal(book, now, ship, mount):
        # The next turn's form may pay for fire control, and leave the turbos off.
        able = replace(ship, fire_control=True, turbos=False)
        ready = next(at for at in range(now, now + 3 * IMPULSES) if not mount_refusal(book, at, able, mount))
        if ready > now:
            return f"ready on {time_at(ready)}{left}", False
        return "under turbos" if ship.fire_control else "no fire control", False
    if refusal := rack_refusal(book, ship, mount):
        return refusal[0] + left, False
    if not (charges_known and book.weapon(mount).direct):
        return f"ready{left}", True
    if modes := armed_modes(book, ship, mount):
        return "overloaded" if modes == ("overload",) else "low power" if modes == (
            "low power",
        ) else f"armed{left}", True
    return "half armed" if mount.id in ship.secrets.tubes else "not armed", False


def stores(book: Rulebook, ship: Ship) -> str:
    """What only the ship's own side may know."""
    secrets, full = ship.secrets, capacity(book, ship)
    held = {
        f"weapon charge {write_energy(secrets.capacitor)} of {write_energy(full)}": full,
        f"batteries {write_energy(secrets.batteries)}": secrets.batteries,
        f"general reinforcement {secrets.general}": secrets.general,
        **{f"shield {shield} reinforced by {points}": points for shield, points in enumerate(secrets.specific, 1)},
    }
    return ", ".join(words for words, amount in held.items() if amount).capitalize()
