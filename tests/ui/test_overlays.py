"""What is painted on a battle's map: shading that agrees with the referee, and states that need no colour."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from desktop.battle.battle import Battle
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import Status
from desktop.rules.dogfight import gunnery, orders
from desktop.rules.power.gunnery import aim_refusal
from desktop.rules.power.rulebook import BattleBook
from desktop.space.hexes import Hex
from desktop.space.plane import Pose
from tests.desktop.rules.dogfight.test_shooting import armed, duel
from tests.support import stock
from tests.ui.lettering import luminance
from ui.combat.boarding import figures
from ui.combat.dogfight import overlays
from ui.combat.dogfight.fan import SHADES
from ui.combat.hexes import marks
from ui.combat.power.battle_map import guns_of
from ui.render.camera import Camera
from ui.render.counters import draw_shields
from ui.theme import THEMES, theme

MIDDLE = QPointF(30, 30)


def painted(size, draw, ground="transparent"):
    image = QImage(*size, QImage.Format.Format_ARGB32)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        draw(painter)
    return image


def agree(image, camera, points, referee):
    """Whether a point is shaded, leaving out those so near to an edge that the referee's answer changes."""
    answers = set()
    for x, y in points:
        near = {referee(x + across, y + down) for across, down in product((-0.3, 0, 0.3), repeat=2)}
        if len(near) == 1:
            assert {image.pixelColor(camera.to_screen(QPointF(x, y)).toPoint()).alpha() > 0} == near, (x, y)
            answers |= near
    assert answers == {True, False}


@pytest.mark.parametrize("arcs", [("front",), ("left", "back"), ("turret",)])
def test_a_dogfights_arcs_equal_the_referee(qapp, monkeypatch, arcs):
    monkeypatch.setattr(overlays, "tag", lambda *_: None)
    fight, camera = duel(armed(arcs=arcs)).declare(), Camera(640, 640, 50, 50, 10)
    blue = replace(fight["blue"], pose=Pose(50, 50, 0, 25))

    def may_fire(x, y):
        ships = {"blue": blue, "gold": replace(fight["gold"], pose=Pose(x, y))}
        return not gunnery.shot_refusal(fight.book, replace(fight.world, ships=ships), orders.Shot("blue", "1", "gold"))

    image = painted((640, 640), lambda p: overlays.draw_arcs(p, camera, fight.book, blue, blue.pose, QColor("red")))
    agree(image, camera, product(range(21, 80, 4), repeat=2), may_fire)


def test_a_decks_shadows_equal_the_referee(qapp):
    battle = Battle.start(stock("boarding-party"), 1)
    world, plan = battle.state.world, battle.setup.scenario.map
    deck = Scene(Book.of(battle.setup), world).deck
    size = plan.columns * 12, plan.rows * 12
    camera, eye = Camera(*size, plan.columns / 2, plan.rows / 2, 12), list(world.units.values())[-1].at
    image = painted(size, lambda painter: figures.draw_shadows(painter, camera, deck, eye))
    points = product(np.arange(0.5, plan.columns, 2).tolist(), np.arange(0.5, plan.rows, 2).tolist())
    agree(image, camera, points, lambda x, y: not deck.sees(eye, (x, y)))


def test_a_power_ships_arcs_equal_the_referee():
    battle = Battle.start(stock("even-match"), 1)
    book, (ship, *_, enemy) = BattleBook.of(battle.setup), battle.state.world.ships.values()
    shortest = min(book.charts, key=lambda chart: book.charts[chart].reach)
    assert book.charts[shortest].reach < marks.ARC_REACH
    first, *others = ship.design.weapons
    ship = replace(ship, design=replace(ship.design, weapons=(replace(first, chart=shortest), *others)))
    guns, (q, r) = guns_of(book, ship), ship.flight.hex
    overlay = marks.weapons_bearing(ship.place, ship.flight.facing, guns, book.map.bodies)
    for hex in (Hex(q + across, r + down) for across, down in product(range(-8, 9), repeat=2)):
        if 0 < hex.distance(ship.flight.hex) <= marks.ARC_REACH:
            target = replace(enemy, flight=ship.flight._replace(hex=hex))
            assert overlay.get(hex, 0) == sum(not aim_refusal(book, ship, n + 1, target) for n in range(len(guns)))


@pytest.fixture(params=THEMES)
def look(qapp, request, monkeypatch):
    monkeypatch.setattr("ui.theme._current", [request.param])
    return theme()


def differ_in_grey(look, drawings):
    def grey(draw):
        image = painted((60, 60), draw, look.colour("space")).convertToFormat(QImage.Format.Format_Grayscale8)
        return np.array(image.constBits()).astype(int)

    return all((abs(one - other) > 50).sum() >= 10 for one, other in combinations(map(grey, drawings), 2))


def test_whole_weak_fallen_and_unknown_shields_differ_in_grey(look):
    shares = (1, 0.3, 0, None)
    assert differ_in_grey(look, [lambda p, s=s: draw_shields(p, MIDDLE, 20, 0, [s] * 6, look) for s in shares])


def test_a_characters_states_differ_in_grey(look):
    well = next(iter(Battle.start(stock("boarding-party"), 1).state.world.active()))
    states = [
        well,
        replace(well, stance="kneeling"),
        replace(well, stance="prone"),
        replace(well, status=Status.DESTROYED),
    ]
    assert differ_in_grey(look, [lambda p, u=u: figures.draw_fighter(p, MIDDLE, 14, u, 0) for u in states])


def test_the_fans_shades_run_from_light_to_dark(look):
    shades = [luminance(QColor(each[2 if look.name == "dark" else 3]).getRgb()[:3]) for each in SHADES[:-1]]
    assert shades == sorted(shades, reverse=True)
