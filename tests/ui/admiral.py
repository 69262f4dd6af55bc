"""A player at the campaign's screen."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QListWidget, QWidget

from desktop.play.campaign_game import CampaignGame
from ui.campaign import open_campaign


class Admiral:
    def __init__(self, player):
        self.player = player

    def start(self, charter, *people, seed=1):
        self.id = CampaignGame.start(self.player.window.library, charter, dict.fromkeys(people, "human"), seed).id
        self.open()

    def open(self):
        open_campaign(self.player.window, self.id)
        self.settle()

    @property
    def screen(self):
        return self.player.window.screens["campaign"]

    @property
    def council(self):
        return self.screen.council

    @property
    def state(self):
        """As it is stored, whatever the screen believes."""
        return self.stored.state

    @property
    def stored(self):
        return CampaignGame(self.player.window.library, self.council.game.id)

    def settle(self):
        self.player.settle()
        self.player.qtbot.waitUntil(lambda: not self.council.busy, timeout=90000)
        self.player.settle()

    def find(self, words):
        """The control on show whose name or text starts so."""

        def names(widget):
            return widget.accessibleName(), widget.text() if isinstance(widget, QAbstractButton) else ""

        shown = [each for each in self._shown(QWidget) if each.focusPolicy() != Qt.FocusPolicy.NoFocus]
        found = [each for each in shown if any(name.startswith(words) for name in names(each))]
        assert found, f"no “{words}” among {[names(each) for each in shown]}"
        return found[0]

    def push(self, *controls, wait=True):
        for words in controls:
            self.player.click(self.find(words), wait=False)
            if wait:
                self.settle()

    def choose(self, control, item):
        next(each for each in self.find(control).menu().actions() if each.text().startswith(item)).trigger()
        self.settle()

    def turn_to(self, page):
        self.screen.tabs.setCurrentWidget(self.screen.pages[page])

    def counter(self, ship):
        fleet = self.council.view.ships[ship].fleet
        return next(each.centre for each in self.screen.map.tokens() if each.fleet == fleet).toPoint()

    def drag(self, ship, system):
        bot, chart, end = self.player.qtbot, self.screen.map, self.screen.map.pixel(system).toPoint()
        bot.mousePress(chart, Qt.MouseButton.LeftButton, pos=self.counter(ship))
        bot.mouseMove(chart, end)
        bot.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=end)
        self.settle()

    def words(self, hidden_too=False):
        """All the text that the window holds."""
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        widgets = self.player.window.top_screen.findChildren(QWidget) if hidden_too else self._shown(QWidget)
        texts = [text for each in widgets for text in (each.accessibleName(), each.toolTip())]
        texts += [each.text() for each in widgets if isinstance(each, QLabel | QAbstractButton)]
        lists = [each for each in widgets if isinstance(each, QListWidget)]
        return "\n".join(texts + [each.item(n).text() for each in lists for n in range(each.count())])

    def _shown(self, kind):
        within = self.player.dialog or self.player.window.top_screen
        return [each for each in within.findChildren(kind) if each.isVisible()]
