"""What the coach says. It remembers nothing, but reads the battle afresh each time: so no order of play can lose it."""

from collections.abc import Callable
from fractions import Fraction
from itertools import chain, count

from desktop.play.lessons import DRONE, PUPIL
from desktop.rules.impulse.events import Announced, Fired
from desktop.rules.impulse.gunnery import full_volley
from desktop.rules.impulse.orders import HaltDecision, MoveDecision
from desktop.rules.impulse.speeds import CHANGE_LINES, START_SPEED, speed_limit, speed_plot, with_turbos
from desktop.rules.impulse.world import IMPULSES, Manoeuvre
from desktop.space.hexes import Hex
from ship_sheets.energy import write_energy
from ui.tutorial.scene import Part, Scene, Stage, Words

_TURNS = Manoeuvre.TURN_LEFT, Manoeuvre.TURN_RIGHT
_SLIPS = Manoeuvre.SLIP_LEFT, Manoeuvre.SLIP_RIGHT
_GOOD_CHANCE = Fraction(2, 3)
_NEXT = "Press Next lesson (Alt+N)."
_ADVANCE = "Press Advance (Space)."
_PICK_A_HEX = "Click the ringed hex, or pick it with the arrow keys and Enter."


def coach(lesson: str, scene: Scene) -> Words:
    learnt, teach = _SCRIPTS[lesson]
    if closing := learnt(scene):
        return closing
    if scene.decision is None:
        why = "This battle has ended before its lesson did. No harm is done."
        return Words(why, "Press Start again (Alt+R), or Skip (Alt+N).", stage=Stage.SPOILT)
    if scene.allocating:
        return teach(scene)
    if not isinstance(scene.decision, MoveDecision | HaltDecision):
        return Words("The referee has a question first.", "Answer it below.")
    if not scene.viper.speed_at(scene.world.now + 1) and lesson != "lesson-firing":
        return _to_the_next_form("The Viper is standing still, and only a new form can give it speed.")
    return teach(scene)


# Steps that several lessons share


def _to_the_next_form(why: str) -> Words:
    return Words(why, "Press To turn end (T).", (Part.TURN_END,))


def _mending(scene: Scene) -> Words | None:
    lines = {line.id: line for line in scene.lines}
    why = "The referee checks the form as you type, and says beneath it what is wrong."
    if changes := [line for line in (START_SPEED, *chain(*CHANGE_LINES)) if line in scene.draft]:
        why, name = "Changes of speed are for another day.", changes[0]
    elif not scene.problems:
        return None
    else:
        # With too much spent in all, no one line is at fault.
        spare = (line for line in scene.draft if line not in ("life support", "movement", "capacitor"))
        name = next(chain(filter(lines.get, scene.problems), spare), "movement")
    line = lines[name]
    if name == "life support" or (name == "braking" and name not in scene.draft and any(line.allowed)):
        return Words(why, f"Type {write_energy(max(line.allowed))} on the {line.label} line.", (Part.FORM_NOTES, name))
    return Words(why, f"Empty the {line.label} line with Delete.", (Part.FORM_NOTES, name))


def _speed_wanted(scene: Scene, speed: int, why: str) -> Words | None:
    """The first things to put right on the form, if any: a bad line, or too little speed."""
    if words := _mending(scene):
        return words
    speed = min(speed, speed_limit(scene.viper, bool(scene.draft.get("reverse"))))
    if speed_plot(scene.viper, scene.draft)[0].speed >= speed:
        return None
    cost = write_energy(speed * scene.viper.design.movement_cost)
    return Words(why, f"Type {cost} on the Movement line, for speed {speed}.", ("movement",))


def _submit(why: str) -> Words:
    return Words(why, "Press Submit (Ctrl+Enter).", (Part.SUBMIT,))


def _on_to_the_move(why: str = "The Viper can be steered only on an impulse when it moves.") -> Words:
    return Words(why, _ADVANCE, (Part.ADVANCE,))


def _fly_ahead(why: str) -> Words:
    return Words(why, "Press Ahead (W).", (Manoeuvre.AHEAD,))


def _open_hex(scene: Scene, veer: int) -> Hex:
    """A few hexes on, and clear of the drone: a click on that would only select it."""
    flight = scene.flight
    onward = (flight.hex.neighbour(flight.heading, 2).neighbour(flight.heading + veer, far) for far in count(2))
    return next(hex for hex in onward if hex.distance(scene.drone.flight.hex) > 1)


def _fly_the_course() -> Words:
    return _on_to_the_move("The course is drawn on the map. The referee found legal moves for you, and will fly them.")


# Energy and impulses


def _energy_learnt(scene: Scene) -> Words | None:
    if not (moves := scene.moves()) or scene.world.time.turn == moves[0].time.turn:
        return None
    why = f"That was one turn: a form, then {IMPULSES} impulses. The log tells what happened. Every turn goes this way."
    return Words(why, _NEXT, (Part.LOG,), Stage.LEARNT)


def _energy(scene: Scene) -> Words:
    viper = scene.viper
    if scene.allocating:
        why = (
            f"You fly the blue Viper. A turn starts with this form, on which you share out {viper.sheet.warp} energy: "
            f"1 from each engine box on its sheet. A point of speed costs {write_energy(viper.design.movement_cost)}."
        )
        if words := _speed_wanted(scene, 8, why):
            return words
        if not scene.draft.get("ecm") and scene.world.time.turn == 1:
            why = "Life support and the lasers are paid for already. What you leave is lost, so spend some on ECM, "
            return Words(why + "which spoils the enemy's aim.", "Go down to the ECM line (↓), and type 4.", ("ecm",))
        return _submit("Both sides write their forms in secret, and are held to them for the whole turn.")
    if scene.moves():
        why = "Stepping is slow. Advance runs on until you are needed, and with no other orders the "
        return Words(why + "Viper flies straight.", "Press Advance (Space) until the turn ends.", (Part.ADVANCE,))
    if scene.moving:
        return _fly_ahead(
            "This impulse has a dot, so the Viper moves one hex. The ghosts round it are its legal moves."
        )
    why = (
        f"A turn has {IMPULSES} impulses. At speed {viper.speed} you move on {viper.speed} of them: the blue dots "
        f"above the map. The drone, at speed {scene.drone.speed}, has its own."
    )
    return Words(why, "Press Step (N) until you reach your first dot.", (Part.STRIP, Part.STEP))


# Turning


def _turning_learnt(scene: Scene) -> Words | None:
    if not (scene.moves(*_TURNS)[1:] and scene.moves(*_SLIPS) and scene.has_flown_a_course):
        return None
    why = "That is how most flying is done: pick a hex, then Advance. Slow down when you need to turn tightly."
    return Words(why, _NEXT, stage=Stage.LEARNT)


def _turning(scene: Scene) -> Words:
    if scene.allocating:
        why = "The faster you fly, the wider you turn. Watch the turn mode, at the top of the form, as you add speed."
        mode = "The turn mode is the number of hexes that you must fly in one direction before you may turn again."
        return _speed_wanted(scene, 12, why) or _submit(mode)
    turns, helm = len(scene.moves(*_TURNS)), scene.helm
    if turns >= 2 and scene.moves(*_SLIPS):
        if scene.viper.secrets.course:
            return _fly_the_course()
        goal = _open_hex(scene, 1)
        return Words("You need not count hexes yourself. Choose where to go, and get a course.", _PICK_A_HEX, (goal,))
    if not scene.moving:
        return _on_to_the_move()
    if turns >= 2:
        why = "A sideslip takes you a hex ahead and to one side, without turning. The turn mode does not hold it back."
        return Words(why, "Press Slip left (A).", (Manoeuvre.SLIP_LEFT,))
    if wait := helm.hexes_until_turn(scene.flight):
        return _fly_ahead(
            f"Now the turn buttons are off. At speed {scene.viper.speed} your turn mode is {helm.turn_mode}, "
            f"so you must fly {wait} more straight before you turn again."
        )
    why = "You have flown far enough, and may turn again." if turns else "A turn swings you 60° and moves you a hex."
    return Words(why, "Press Turn right (E).", (Manoeuvre.TURN_RIGHT,))


# Altitude


def _altitude_learnt(scene: Scene) -> Words | None:
    if all(move.end.level != scene.drone.flight.level for move in scene.moves()):
        return None
    why = "You have reached the drone's level. Levels add to the range, so match your target's before you fire."
    return Words(why, _NEXT, (Part.SIDE_VIEW,), Stage.LEARNT)


def _altitude(scene: Scene) -> Words:
    level, flight = scene.drone.flight.level, scene.flight
    if scene.allocating:
        why = f"Space has depth. The ▲{level} by the drone's name says that it is at level {level}, above you."
        if words := _speed_wanted(scene, 12, why):
            return words
        why = "The side view, under the map, shows how high each of you is. Climbing uses up moves, so it needs speed."
        return Words(why, "Press Submit (Ctrl+Enter).", (Part.SIDE_VIEW, Part.SUBMIT))
    if not scene.moves(Manoeuvre.CLIMB):
        if not scene.moving:
            return _on_to_the_move()
        if flight.climbed:
            return _fly_ahead("You may not climb or dive twice running.")
        why = "A climb takes one move. You stay in your hex, and rise one level."
        return Words(why, "Press Climb (Z).", (Manoeuvre.CLIMB,))
    course = scene.viper.secrets.course
    if course and flight.level + course.count(Manoeuvre.CLIMB) - course.count(Manoeuvre.DIVE) == level:
        return _fly_the_course()
    if scene.course_level != level:
        why = f"You are at level {flight.level}. You may not climb twice running, but a course can fit the climbs in."
        key = "Page Up" if scene.course_level < level else "Page Down"
        return Words(why, f"Set Plot to level to {level} ({key}).", (Part.LEVEL,))
    return Words(f"Any course will now end at level {level}.", _PICK_A_HEX, (_open_hex(scene, 0),))


# Turbos


def _turbos_learnt(scene: Scene) -> Words | None:
    burns = [each for each in scene.events(Announced) if each.unit == PUPIL and each.turbos and each.speed]
    if not burns or scene.world.time.turn == burns[0].time.turn:
        return None
    why = f"The range is now {scene.range}. Use turbos to close or to get away, and leave them off on a turn when "
    return Words(why + "you mean to fire.", _NEXT, stage=Stage.LEARNT)


def _turbos(scene: Scene) -> Words:
    viper = scene.viper
    if scene.allocating:
        why = f"The drone is {scene.range} hexes away, and running at speed {scene.drone.speed}. Go after it flat out."
        if words := _speed_wanted(scene, viper.design.top_speed, why):
            return words
        speed = speed_plot(viper, scene.draft)[0].speed
        if not scene.draft.get("turbos"):
            why = f"Speed {speed} hardly gains on it. Turbos double your speed, up to {viper.design.turbo_speed}, "
            return Words(why + "and cost no energy.", "Tick Turbos (↓, then Space).", ("turbos",))
        return _submit(
            f"Speed {with_turbos(viper, speed, True)}! The price is that your lasers cannot fire this turn, and that "
            "you turn more widely."
        )
    if not viper.turbos:
        return _to_the_next_form("Turbos are ticked on the form, and this turn's has none.")
    why = f"Look at your dots now: you move on {viper.speed} impulses, and the drone on {scene.drone.speed}."
    return Words(why, "Press To turn end (T), and watch the gap close.", (Part.STRIP, Part.TURN_END))


# Firing


def _firing_learnt(scene: Scene) -> Words | None:
    if not (scene.drone.gone or any(each.shot.target == DRONE and each.damage for each in scene.events(Fired))):
        return None
    result = "The drone is destroyed!" if scene.drone.gone else "A hit!"
    why = (
        f"{result} Each point of damage crosses a box off its sheet. Now meet a pilot who shoots back. When in doubt, "
        "Suggest fills in a form, and Hint (F2) says what to do."
    )
    return Words(why, "Press Fight for real (Alt+N).", (Part.SHEET,), Stage.LEARNT)


def _firing(scene: Scene) -> Words:
    viper, shots = scene.viper, scene.events(Fired)
    if scene.allocating:
        return _firing_form(scene)
    if viper.turbos or not viper.secrets.capacitor:
        missed = any(shot.time.turn == scene.world.time.turn for shot in shots)
        why = "Lasers are silent under turbos." if viper.turbos else "This turn's form gave the lasers no energy."
        return _to_the_next_form("A miss: that is dice. A laser fires only once a turn." if missed else why)
    volley = full_volley(scene.book, scene.world, viper, scene.drone)
    if not volley:
        return _line_up(scene)
    chance = max(aim.odds.chance for aim in volley)
    if not (isinstance(scene.decision, HaltDecision) and scene.decision.fire_step):
        if scene.range <= 2 or not viper.speed:
            return Words("Fire comes after an impulse's movement.", "Press Step (N).", (Part.STEP,))
        return _on_to_the_move("The shaded hexes are where your lasers bear. Advance stops when it finds you a shot.")
    odds = f"At range {scene.range}, each laser hits {chance * 6} times in 6."
    if chance >= _GOOD_CHANCE or scene.range <= 2 or not viper.speed or scene.world.time.impulse == IMPULSES:
        return Words(f"{odds} The ticked weapons will fire.", "Press Fire (F).", (Part.ODDS, Part.FIRE))
    why = f"{odds} It fires only once a turn, so wait: a closer shot is surer, and hits harder."
    return Words(why, "Hold your fire: press Advance (Space).", (Part.ODDS, Part.ADVANCE))


def _firing_form(scene: Scene) -> Words:
    if words := _speed_wanted(scene, 10, f"The drone has stopped, {scene.range} hexes away. Close in and shoot it."):
        return words
    if scene.draft.get("turbos"):
        return Words("Lasers are silent under turbos.", "Untick Turbos (Space).", ("turbos",))
    if not scene.draft.get("capacitor"):
        return Words("The lasers need energy every turn.", "Type 1 on the Turbo lasers line.", ("capacitor",))
    why = "The lasers need energy every turn, and the form starts with it filled in."
    return Words(why, "Press Submit (Ctrl+Enter).", ("capacitor", Part.SUBMIT))


def _line_up(scene: Scene) -> Words:
    """For a pilot who has flown past the drone, or away from it."""
    viper, drone = scene.viper, scene.drone
    why = "You have no shot: the drone must be near, and in the shaded arc ahead of you."
    if not viper.speed:
        return _to_the_next_form(why)
    if viper.secrets.course:
        return _on_to_the_move(f"{why} Your course is set.")
    # A course to the drone's near side ends with the bow towards it.
    beside = (drone.flight.hex.neighbour(facing, 2) for facing in range(6))
    goal = min((hex for hex in beside if hex != viper.flight.hex), key=viper.flight.hex.distance)
    if scene.course_level != drone.flight.level:
        return Words(why, f"Set Plot to level to {drone.flight.level} (Page Up or Page Down).", (Part.LEVEL,))
    return Words(f"{why} Fly to it, or start again (Alt+R).", _PICK_A_HEX, (goal,))


_SCRIPTS: dict[str, tuple[Callable[[Scene], Words | None], Callable[[Scene], Words]]] = {
    "lesson-energy": (_energy_learnt, _energy),
    "lesson-turning": (_turning_learnt, _turning),
    "lesson-altitude": (_altitude_learnt, _altitude),
    "lesson-turbos": (_turbos_learnt, _turbos),
    "lesson-firing": (_firing_learnt, _firing),
}
