"""The lab on a deck plan."""

import pyqtgraph as pg

from desktop.play.drafts import open_draft
from tests.desktop.lab.stand_ins import by_numbers
from tests.ui.test_lab import fights  # noqa: F401
from ui.lab.heat_map import HeatMap


def test_a_boarding_action_is_fought_mapped_and_balanced(player, fights, qtbot):  # noqa: F811
    def press(button):
        player.click(button)
        qtbot.waitUntil(lambda: not lab.job.running, timeout=60_000)
        player.settle()

    window = player.window
    window.show_editor(open_draft(window.library, "derelict"))
    player.click(window.editor.lab_button)
    lab = window.top_screen
    for level in lab.bench.levels:
        level.choose("cadet")
    lab.bench.battles.setValue(2)
    press(lab.fight_button)
    places, chart = lab.findings.places_lost, lab.findChild(HeatMap)
    # The loser of each is out of action to the last, and nobody falls outside the hull.
    assert places.total() >= 10 and all(0 <= x <= 44 and 2 <= y <= 22 for x, y in places)
    qtbot.waitUntil(lambda: chart.heading.text() == f"Where units are lost ({places.total()})")
    assert any(isinstance(item, pg.ImageItem) for item in chart.plot.getPlotItem().items)

    fights(by_numbers(1.4))
    lab.bench.battles.setValue(20)
    lab.tabs.setCurrentIndex(2)
    press(lab.balance.search_button)
    press(lab.balance.apply_button)
    window.go_back()
    assert [len(side.units) for side in window.editor.document.scenario.sides] != [5, 5]
