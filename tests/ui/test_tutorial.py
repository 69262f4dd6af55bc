"""The tutorial, played by somebody who follows the coach and by somebody who does not."""

import pytest

from desktop.battle.records import HUMAN
from desktop.battle.table_orders import OverrideDice
from desktop.play.lessons import start_lesson
from desktop.rules.impulse.events import Fired, Moved
from tests.ui.pupil import Pupil
from ui.theme import Theme
from ui.tutorial.scene import Stage


@pytest.fixture
def pupil(player, monkeypatch):
    def no_captain(*_):
        raise AssertionError("A lesson must owe nothing to the captains.")

    monkeypatch.setattr("desktop.captains.impulse.captain.choose", no_captain)
    # Painting every step would take most of the time.
    player.window.setUpdatesEnabled(False)
    return Pupil(player)


def take_up(pupil, number):
    start_lesson(pupil.player.window.library, number)
    pupil.press("Enter")


def events(player, kind):
    return [event for event in player.table.game.battle.events if isinstance(event, kind)]


def test_a_newcomer_learns_it_all_by_keyboard_and_is_led_to_a_real_fight(pupil, player, caplog):
    flown = set()
    pupil.press("Enter")
    for lesson in range(5):
        assert player.combat.number == lesson
        pupil.learn()
        flown |= {move.manoeuvre for move in events(player, Moved) if move.unit == "viper"}
        assert player.window.minimumSizeHint().width() <= 1366 and player.window.height() == 740
        assert lesson != 2 or player.ships["viper"].flight.level == 3
        assert lesson != 3 or player.ships["viper"].speed == 31
        assert lesson != 4 or [shot.solution.range for shot in events(player, Fired) if shot.damage] == [2, 2]
        pupil.obey()
    assert flown == {"ahead", "turn right", "slip left", "climb"} and not caplog.records
    assert any("your turn mode is 2" in words for words in pupil.heard) and player.clicks == 0
    pupil.press("Enter")
    assert player.combat.title == "Fighter duel"
    assert player.table.game.saved.players == {"Blue": HUMAN, "Gold": "cadet"}
    pupil.press("Ctrl+W")
    home = player.window.home
    assert [card.accessibleName() for card in home.battle_cards] == ["Fighter duel"]
    assert not home.first_steps.offer.isVisible() and len(player.window.library.battles.summaries()) == 2
    assert home.first_steps.tutorial_button.isVisible()


def test_the_coach_follows_undo_and_takes_up_where_the_player_left(pupil, player):
    pupil.mouse = True
    take_up(pupil, 1)
    while "Turn right" not in pupil.coach.do.text():
        pupil.obey()
    before = pupil.coach.words
    pupil.press("Q")
    after = pupil.coach.words
    assert "1 more straight" in after.why
    pupil.press("Ctrl+Z")
    assert pupil.coach.words == before
    pupil.press("Q")
    pupil.press("Ctrl+W")
    assert player.window.home.battle_cards == []
    assert player.window.home.first_steps.start_button.text() == "Go on with the tutorial"
    pupil.press("Enter")
    assert pupil.coach.words == after
    pupil.press("Ctrl+T")
    assert "past" in pupil.coach.why.text()
    pupil.obey()
    # Behind another tab, the ring leads to the tab first.
    player.flight.tabs.setCurrentIndex(3)
    pupil.learn()


def test_a_bad_form_no_speed_and_a_miss_are_each_put_right(pupil, player):
    take_up(pupil, 4)
    player.type("lots\n")
    assert pupil.coach.do.text() == "Empty the Movement line with Delete."
    pupil.obey()
    pupil.press("Ctrl+Enter")
    assert player.ships["viper"].speed == 0
    while "Press Fire" not in pupil.coach.do.text():
        pupil.obey()
    player.table.give(OverrideDice((6, 6)))
    player.settle()
    pupil.obey()
    assert [shot.damage for shot in events(player, Fired)] == [0, 0] and "A miss" in pupil.coach.why.text()
    pupil.learn()
    assert any(shot.damage for shot in events(player, Fired))


def test_a_battle_that_ends_too_soon_is_started_again(pupil, player):
    take_up(pupil, 0)
    player.table.concede("Blue")
    player.settle()
    assert pupil.coach.words.stage is Stage.SPOILT
    # Twice, as by a double click.
    player.click(pupil.coach.again_button, wait=False)
    player.click(pupil.coach.again_button)
    assert [each.id for each in player.window.library.battles.summaries()] == [player.table.game.id]
    player.window.setUpdatesEnabled(True)
    (ring,) = player.combat.rings
    edge = ring.control.grab().toImage().pixelColor(ring.area().center().x(), ring.area().top() + 1)
    assert edge == Theme("dark").colour("warning")
    pupil.obey()
    assert "ECM" in pupil.coach.do.text()
