"""Making a move: the roll, and then the flight with all that it meets."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.referee import Step
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import crew, events, movement, terrain
from desktop.rules.dogfight.collisions import Obstacle, first_obstacle
from desktop.rules.dogfight.damage import TakeDamage
from desktop.rules.dogfight.gunnery import resistance, scale_edge
from desktop.rules.dogfight.movement import Landing
from desktop.rules.dogfight.orders import Move
from desktop.rules.dogfight.referee import DogfightReferee, ShipStep
from desktop.rules.dogfight.roll_steps import Attempt
from desktop.rules.dogfight.world import Part, Path, Ship
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.plane import Pose, within
from ship_sheets.craft import CraftScale
from ship_sheets.dice_code import DiceCode

# This round and the next.
SPIN_ROUNDS = 2
RECOVERY = 15
WAYPOINT_REACH = 3
# What is worth a Character Point to avoid, with all that is as bad or worse.
_DREADED = {"avoid losing half the move": ("slip", "spin", "collision"), "avoid a spin": ("spin", "collision")}


@dataclass(frozen=True)
class Steer(ShipStep):
    move: Move

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        parts = movement.difficulty_parts(referee.book, ship, self.move)
        if movement.is_free(ship, self.move.speed, difficulty := movement.total(parts)):
            fly(referee, ship, self.move.speed, self.move.path)
            return
        referee.put(ship.with_round(acted=(*ship.round.acted, ship.pilot)))
        extra = difficulty - movement.total(movement.speed_parts(referee.book, ship.speed, self.move.speed))
        safe = self._safe_totals(referee, ship, difficulty, extra)
        aims, stakes = tuple(aim for aim in safe if aim.amount < difficulty), tuple(aim.amount for aim in safe)
        attempt = Attempt(ship.id, ship.pilot, "piloting", crew.piloting(ship), parts, aims, stakes=stakes)
        referee.then(attempt, Land(ship.id, self.move, ship.speed, extra))

    def _safe_totals(self, referee: DogfightReferee, ship: Ship, difficulty: int, extra: int) -> list[Part]:
        """The least that escapes each dreaded result. A slight slip, or a lesser change of speed, can be borne."""
        move = self.move
        safe: dict[str, int] = {}
        for rolled in range(difficulty):
            landing = movement.landing(
                referee.book, ship.speed, move.speed, extra, move.overshoot is not None, rolled, mishap=False
            )
            if landing.failure:
                safe |= {name: rolled + 1 for name, results in _DREADED.items() if landing.failure.result in results}
        return [Part(*each) for each in safe.items()]


@dataclass(frozen=True)
class Land(ShipStep):
    move: Move
    # The level that the roll was made from, and what the turn and the terrain added to it.
    start: int
    extra: int

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        book, move, throw = referee.book, self.move, referee.world.throw
        overshoot = move.overshoot is not None
        landing = movement.landing(book, self.start, move.speed, self.extra, overshoot, throw.total, throw.mishap)
        speed = min(landing.speed, movement.top_speed(book, ship))
        if speed != move.speed:
            referee.report(events.FellShort(ship.id, speed))
        path, pursuers = movement.fitted(book, ship, move.path, speed), movement.pursuers(book, referee.world, ship)
        if landing.failure:
            rammed = pursuers[0] if landing.rammed and pursuers else None
            _fail(referee, replace(ship, must_recover=overshoot), landing._replace(speed=speed), path, rammed)
            return
        fly(referee, ship, speed, path, facing=move.overshoot or 0)
        if move.overshoot is not None and referee.ship(ship.id).active:
            caught = [each for each in pursuers if book.pursuers_fly_past and not each.round.moved]
            for pursuer in caught:
                referee.put(pursuer.with_round(overshooting=True))
            referee.report(events.Overshot(ship.id, move.overshoot, tuple(each.id for each in caught)))


def _fail(referee: DogfightReferee, ship: Ship, landing: Landing, path: Path, rammed: Ship | None) -> None:
    book, failure, obstacle = referee.book, landing.failure, None
    assert failure is not None
    share = failure.share
    if rammed:
        obstacle = Obstacle(0, rammed.name, "from behind", rammed)
    elif failure.result == "collision":
        trail = movement.trail(book, ship.pose, path)
        if obstacle := first_obstacle(book, referee.world, ship, trail):
            share = obstacle.at / (len(trail) - 1)
        else:
            failure, share = book.spin, book.spin.share
    referee.report(events.ControlLost(ship.id, "collision" if obstacle else failure.result, landing.missed_by))
    slip = ship.round.slip + failure.dice_now
    ship = ship.with_round(slip=slip, next_slip=failure.dice_next)
    if failure.result in ("spin", "collision"):
        ship = replace(ship, spin=SPIN_ROUNDS)
    fly(referee, ship, landing.speed, path, share)
    if obstacle and referee.ship(ship.id).active:
        # A ship that is run down is struck at its pursuer's speed.
        speed = rammed.speed if rammed else landing.speed
        dice = book.collision_damage[speed] + failure.collision_dice + book.collision_angles[obstacle.angle]
        referee.report(events.Collided(ship.id, obstacle.name, obstacle.angle))
        pairs = [(ship, obstacle.ship), (obstacle.ship, ship)] if obstacle.ship else [(ship, None)]
        referee.then(*(_crash_damage(referee, struck, by, dice) for struck, by in pairs if dice > 0))


def _crash_damage(referee: DogfightReferee, ship: Ship, other: Ship | None, dice: int) -> Step:
    """Terrain is always a match for the ship that hits it."""
    scale: CraftScale = (other or ship).craft.scale
    damage = DiceCode(dice + scale_edge(referee.book, scale, ship.craft.scale))
    return TakeDamage(ship.id, damage, resistance(referee.book, ship, scale), by=other.side if other else None)


def fly(referee: DogfightReferee, ship: Ship, speed: int, path: Path, share: float = 1.0, facing: int = 0) -> None:
    book, start = referee.book, ship.pose
    trail = movement.trail(book, start, path, share)
    # The game master may have lifted the ship since its climb was ordered.
    trail[-1] = trail[-1]._replace(level=min(max(trail[-1].level, -HIGHEST_LEVEL), HIGHEST_LEVEL))
    edge, held = terrain.exit_taken(book, ship.side, trail[-1]), bool(terrain.edges_crossed(book, trail[-1]))
    trail = [terrain.on_the_map(book, pose) for pose in trail]
    if crash := terrain.body_near(book, trail):
        share, trail, held = share * crash[0] / (len(trail) - 1), trail[: crash[0] + 1], False
    end = trail[-1]._replace(heading=trail[-1].heading + facing).rounded()
    ship = replace(ship, pose=end, speed=speed, flown=int(path.distance * share)).with_round(moved=True)
    referee.put(ship := replace(ship, waypoint=_waypoints_passed(referee, ship, trail)))
    referee.report(events.Moved(ship.id, speed, path, start, end, share, held and not edge))
    if crash:
        referee.destroy(ship, f"crashes into {crash[1].label}")
        return
    mines = list(terrain.mines_along(book, trail, referee.world.spent_mines)) if path.distance else []
    referee.then(
        *(SetOffMine(ship.id, mine.id, mine.size) for mine in mines), *([Leave(ship.id, edge)] if edge else [])
    )


def _waypoints_passed(referee: DogfightReferee, ship: Ship, trail: list[Pose]) -> int:
    route, passed = referee.book.routes[ship.id], ship.waypoint
    for pose in trail if route else ():
        while passed < len(route) and within(pose, terrain.pose_at(route[passed]), WAYPOINT_REACH):
            passed += 1
    return passed


@dataclass(frozen=True)
class SetOffMine(ShipStep):
    mine: str
    size: str

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        book = referee.book
        referee.world = replace(referee.world, spent_mines=(*referee.world.spent_mines, self.mine))
        referee.report(events.MineStruck(ship.id, self.mine, self.size))
        referee.then(TakeDamage(ship.id, book.mines[self.size], resistance(book, ship, "starfighter")))


@dataclass(frozen=True)
class Leave(ShipStep):
    edge: str

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        referee.remove(ship, Status.DISENGAGED, f"escapes by the {self.edge} edge")


@dataclass(frozen=True)
class Coast(ShipStep):
    """The move of a ship that nobody can steer."""

    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        book = referee.book
        if ship.under_control or not (full := book.full_distance(ship.craft, ship.speed)):
            return
        if not ship.spinning:
            referee.then(Steer(ship.id, Move(ship.id, ship.speed, Path(full))))
            return
        distance = referee.roll(1, ship.side, f"how far {ship.name} spins")
        turn = referee.roll(1, ship.side, f"which way {ship.name} spins")
        referee.report(events.Drifted(ship.id, distance, turn))
        fly(referee, ship, ship.speed, movement.drift_path(book, ship, distance.total, turn.total))


@dataclass(frozen=True)
class TryToRecover(ShipStep):
    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        attempt = Attempt(ship.id, ship.pilot, "piloting", crew.piloting(ship), (Part("regaining control", RECOVERY),))
        referee.then(attempt, Recover(ship.id))


@dataclass(frozen=True)
class Recover(ShipStep):
    def play(self, referee: DogfightReferee, ship: Ship) -> None:
        regained = referee.world.throw.total >= RECOVERY
        referee.put(replace(ship, must_recover=ship.must_recover and not regained))
        referee.report(events.Recovered(ship.id, regained))
