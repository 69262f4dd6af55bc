"""The admiral's form: it imagines those that the enemy may file, and buys the electronic warfare that answers them."""

from random import Random
from statistics import fmean

from desktop.battle.copying import replace
from desktop.captains.impulse.doctrine import DOGFIGHT_SPEED, plan_well
from desktop.captains.impulse.draft import Draft
from desktop.captains.impulse.estimates import points_to_kill
from desktop.captains.impulse.firepower import loadout, under
from desktop.captains.impulse.guesses import between_turns
from desktop.captains.impulse.plans import Plan, pay_for
from desktop.captains.impulse.tracks import Lookup
from desktop.rules.impulse.energy import announce, file_form
from desktop.rules.impulse.form_lines import specific_line
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import conditions
from desktop.rules.impulse.world import Ship
from ship_sheets.design import SHIELDS
from ship_sheets.systems import System

# How many of the enemy's forms are imagined, and how many more are taken to repeat its last.
FORMS_IMAGINED, REPEATS = 3, 2
# The ranges at which volleys are usually traded.
EXCHANGE_RANGES = (1, 2, 3)
# The least speed that is kept for manoeuvring, by a ship and by a small craft.
SHIP_SPEED, CRAFT_SPEED = 10, 8
# What a point of energy would do elsewhere, as a share of the unit saved.
ENERGY_WORTH = 0.007
# How often a unit that has paid to dodge is doing so when it is fired on.
DODGING = 0.7
# The points of ECCM that a ship will add from its batteries, as it fires.
FROM_BATTERIES = 2


def plan_ahead(draft: Draft, enemy: Ship, random: Random) -> Plan:
    book, ship, plan = draft.book, draft.ship, plan_well(draft, enemy, random)
    far = book.range(ship.place, enemy.place) > plan.speed + max(enemy.paid_speed, plan.speed) + 6
    if far or plan.turbos or not (ship.has_form and enemy.active and enemy.has_form and enemy.sheet.weapons):
        return plan
    own = _as_announced(pay_for(draft.copy(), plan, enemy))
    foes = [_imagined(draft, enemy, random) for _ in range(FORMS_IMAGINED)]
    foes += [replace(foe, ecm=enemy.ecm, eccm=enemy.eccm) for foe in foes[:REPEATS]]
    keeps = min(own.paid_speed, max(plan.least_speed, CRAFT_SPEED if ship.design.small_craft else SHIP_SPEED))
    most = min(ship.sheet.rating(System.SENSOR), _to_spare(own, keeps))
    exchanges = [(foe, _harm(book, own, foe), _harm(book, foe, own)) for foe in foes]

    def worth(split: tuple[int, int]) -> float:
        ecm, eccm = split
        aim = _sharpened(own, ecm, eccm)
        gains = (done[foe.ecm, aim] - taken[ecm, _sharpened(foe, foe.ecm, foe.eccm)] for foe, done, taken in exchanges)
        return fmean(gains) - ENERGY_WORTH * (ecm + eccm)

    ecm, eccm = max(((ecm, eccm) for ecm in range(most + 1) for eccm in range(most + 1 - ecm)), key=worth)
    spare_speed = (
        min(plan.spare_speed, max(plan.speed, DOGFIGHT_SPEED)) if ship.design.small_craft else plan.spare_speed
    )
    return plan._replace(ecm=ecm, eccm=eccm, jams_above=keeps, spare_speed=spare_speed)


def _as_announced(draft: Draft) -> Ship:
    return replace(announce(draft.book, file_form(draft.book, draft.ship, draft.written)), lock_on=True)


def _imagined(own: Draft, enemy: Ship, random: Random) -> Ship:
    """The enemy, with the form that a captain in its place might file."""
    draft = Draft(own.book, own.world, between_turns(own.book, own.world.time.turn, enemy), None)
    return _as_announced(pay_for(draft, plan_well(draft, own.ship, random), own.ship))


def _to_spare(ship: Ship, speed: int) -> int:
    """The energy on a filed form that is not needed for weapons, shields or this speed."""
    lines = ("ecm", "eccm", "general", "damage control", *map(specific_line, range(1, SHIELDS + 1)))
    return int(sum(map(ship.secrets.paid, lines)) + (ship.paid_speed - speed) * ship.design.movement_cost)


def _sharpened(ship: Ship, ecm: int, eccm: int) -> int:
    return max(
        eccm, min(eccm + min(FROM_BATTERIES, int(ship.secrets.batteries)), ship.sheet.rating(System.SENSOR) - ecm)
    )


def _harm(book: Rulebook, firer: Ship, target: Ship) -> Lookup[tuple[int, int], float]:
    """By the target's ECM and the firer's ECCM: the share of the target that a volley from ahead would take."""
    (armament, armed), given = loadout(book, firer), conditions(book, firer, target)
    dodging, whole = DODGING * bool(target.secrets.paid("erratic")), points_to_kill(book, target)
    guns = armed * (not firer.turbos or book.fire_under_turbos)

    def share(split: tuple[int, int]) -> float:
        jammed = given._replace(target_ecm=split[0], eccm=given.eccm - firer.eccm + split[1], firer_erratic=False)
        powers = (under(armament, jammed._replace(target_erratic=erratic)) for erratic in (False, True))
        steady, dodged = (fmean(power.at(guns, distance, 0) for distance in EXCHANGE_RANGES) for power in powers)
        return (steady + dodging * (dodged - steady)) / whole

    return Lookup(share)
