"""The balance lab: the bench on the left, and beside it the plots, the battles and the search for an even fight."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QProgressBar, QSizePolicy, QTabWidget

from desktop.errors import Refusal
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.documents import file_name, refuse_to_overwrite
from desktop.lab import keeping
from desktop.lab.balancing import Attempt, Trying, search
from desktop.lab.findings import Findings, Fought
from desktop.lab.runs import Run
from desktop.lab.trials import Failure, Result, Trial
from desktop.play.game import Game
from ui.full_screen import FullScreen
from ui.lab.balance_page import BalancePage
from ui.lab.battle_list import BattleList
from ui.lab.bench import Bench
from ui.lab.chart import shortened
from ui.lab.job import Job
from ui.lab.results_page import ResultsPage
from ui.lab.subjects import Subject
from ui.widgets import action, allow, button, column, holder, label, named, row, scrolling, set_role, tell, tooltip

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_BENCH_WIDTH = 290
_CSV = {"A row for each battle (*.csv)": keeping.battle_rows, "A row for each unit (*.csv)": keeping.unit_rows}


class LabScreen(FullScreen):
    def __init__(self, window: "MainWindow", subject: Subject) -> None:
        super().__init__()
        self._window, self.subject = window, subject
        self.run: Run | None = None
        self.findings: Findings | None = None
        self._has_begun, self._searching, self._started = False, False, 0.0
        # The battles that are in the library already.
        self._replays: dict[Trial, int] = {}
        self.job, self.replay_job = Job(self), Job(self)
        self.bench, self.results, self.battles = Bench(subject), ResultsPage(), BattleList()
        self.balance = BalancePage(subject)
        self.fight_action = action(self, "&Fight", self._fight, "F5")
        self.cancel_action = action(self, "&Cancel", self.job.cancel, "Esc")
        self.menus = {"&Tools": [self.fight_action, self.cancel_action]}
        self._lay_out()
        subject.changed.connect(self._show_subject)
        subject.refused.connect(partial(self._show_subject, role="problem"))
        self.job.began.connect(self._allow)
        self.job.ended.connect(self._ended)
        self.replay_job.ended.connect(lambda problem: self.say(problem, "problem") if problem else None)
        self.battles.chosen.connect(self._watch)
        self.balance.search_wanted.connect(self._search)

    def _lay_out(self) -> None:
        self.fight_button = button("Fight", self._fight, "primary", "Fight the battles on every core (F5)")
        self.cancel_button = button("Cancel", self.job.cancel, tip="Stop, and keep what has been fought (Esc)")
        self.export_button = button("Export CSV…", self.export)
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedHeight(8)
        self.doing, self.note = label(role="muted"), label(role="muted")
        self.headline, self.summary = label(role="title", wrap=False), label(role="muted", wrap=False)
        for words in (self.headline, self.summary):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        beneath = list(self._window.screens)
        way_out = button(f"Back to the {beneath[-1]}" if beneath else "Home", self.home_wanted.emit)
        self.tabs = named(QTabWidget(), "Pages of the lab")
        pages = {"Results": self.results, "Battles": self.battles, self.subject.search_title: self.balance}
        for title, page in pages.items():
            self.tabs.addTab(holder(padded := column(page)), title)
            padded.setContentsMargins(0, 10, 0, 0)
        buttons = row(self.fight_button, self.cancel_button)
        buttons.setStretch(0, 1)
        bench = scrolling(self.bench)
        left = holder(column(label("Balance lab", "title"), bench, self.note, self.doing, self.progress, buttons))
        left.setFixedWidth(_BENCH_WIDTH)
        top = row(self.headline, self.export_button, way_out)
        top.setStretch(0, 1)
        right = column(column(top, self.summary, spacing=0), self.tabs)
        right.setStretch(1, 1)
        self.setCentralWidget(holder(row(left, right, margin=12, spacing=18)))

    @property
    def title(self) -> str:
        return "Balance lab"

    def begin(self) -> None:
        self._show_subject("")
        self.subject.begin()

    def redraw(self) -> None:
        self.results.redraw()
        self.balance.redraw()

    def leave(self) -> None:
        self.subject.closed = True
        self.job.close()
        self.replay_job.close()

    def say(self, text: str, role: str = "muted") -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))
        set_role(self.note, role)

    def _show_subject(self, words: str, role: str = "muted") -> None:
        setup = self.subject.setup
        self.run, self.findings, self._replays = None, Findings(setup.scenario) if setup else None, {}
        self.replay_job.cancel()
        self.bench.show_setup(setup)
        self.balance.show_subject()
        self.tabs.setVisible(setup is not None)
        self.say(words, role)
        self._show_findings()
        self._allow()
        # Not from a list that the player is still stepping through.
        if not (self._has_begun and self.subject.isAncestorOf(self.focusWidget() or self)):
            self.fight_button.setFocus()
        self._has_begun |= setup is not None

    def _allow(self) -> None:
        running, at_cancel = self.job.running, self.focusWidget() is self.cancel_button
        busy = "Battles are being fought. Wait, or cancel." if running else None
        closed = busy or (None if self.subject.setup else "There is nothing that can be fought.")
        for control in (self.fight_action, self.fight_button):
            allow(control, closed)
        for control in (self.cancel_action, self.cancel_button):
            allow(control, None if running else "No battle is being fought.")
        allow(self.bench, busy)
        allow(self.export_button, self.export_refusal())
        self.balance.close_to_changes(closed)
        for widget in (self.progress, self.doing):
            widget.setVisible(running)
        if at_cancel and not running:
            self.fight_button.setFocus()
        self.renamed.emit()

    # Fighting

    def _begin(self, searching: bool) -> Run | None:
        try:
            run = self.bench.run()
        except Refusal as refusal:
            self.say(str(refusal), "problem")
            return None
        self._searching, self._started = searching, monotonic()
        self.say("")
        self._show_progress("Starting…", 0, run)
        return run

    def _show_progress(self, words: str, done: int, run: Run) -> None:
        self.progress.setMaximum(run.battles)
        self.progress.setValue(done)
        self.doing.setText(words)

    def _fight(self) -> None:
        if (run := self._begin(searching=False)) is None:
            return
        findings = Findings(run.setup.scenario)

        def take(results: list[Result | Failure]) -> None:
            for result in results:
                findings.add(result)
            done = results[-1].trial.number
            left = (monotonic() - self._started) * (run.battles - done) / done
            wait = f"{left / 60:.0f} minutes" if left > 90 else f"{left:.0f} s"
            self._show_progress(f"{done:,} of {run.battles:,} battles, about {wait} to go", done, run)
            self._show_findings()

        self.run, self.findings = run, findings
        self.job.start(lambda workers: run.results(workers.fight), take)
        if self.balance.isVisible():
            self.tabs.setCurrentIndex(0)
        self._show_findings()
        self.cancel_button.setFocus()

    def _search(self) -> None:
        if (run := self._begin(searching=True)) is None:
            return
        dial = self.balance.dial

        def take(steps: list[Trying | Attempt]) -> None:
            for step in steps:
                if isinstance(step, Attempt):
                    self.balance.add(step)
                else:
                    words = f"Trying {step.value}: {step.fought:,} of {run.battles:,} battles"
                    self._show_progress(words, step.fought, run)

        self.balance.clear()
        self.job.start(lambda workers: search(run, dial, workers.fight), take)
        self.cancel_button.setFocus()

    def _ended(self, problem: str) -> None:
        failures = [] if self._searching or not self.findings else list(map(str, self.findings.failures))
        if self._searching:
            self.balance.conclude(cut_short=self.job.cancelled or bool(problem))
        else:
            self._show_findings()
        if failures:
            problem = f"{len(failures):,} of the battles failed, and {'are' if failures[1:] else 'is'} not counted."
            tell(self, "Balance lab", f"{problem}\n\n{failures[0]}", "\n".join(failures[1:]))
        self.say(problem or "Cancelled." * self.job.cancelled, "problem" if problem else "muted")
        self._allow()

    def _show_findings(self) -> None:
        run, findings, setup = self.run, self.findings, self.subject.setup
        if findings and setup:
            self.results.show_findings(findings, setup, run.battles if run else self.bench.battles.value())
            self.battles.show_findings(findings)
        if run and findings and findings.battles:
            shares = (
                f"{shortened(team or 'draws')} {findings.wins(team).rate:.0%}" for team in (*findings.teams, None)
            )
            self.headline.setText(f"{findings.verdict}: {', '.join(shares)}")
            self.summary.setText(f"{findings.summary} · seed {run.seed}")
        else:
            self.headline.setText("Is it a fair fight?")
            self.summary.setText("Computer captains fight it many times over. Press Fight, and the plots fill in.")
        for words in (self.headline, self.summary):
            words.setToolTip(tooltip(words.text()))
        if self.export_button.isEnabled() == bool(self.export_refusal()):
            self._allow()

    # Replays

    def _watch(self, battle: Fought) -> None:
        run, store = self.run, self._window.library.battles
        if run is None or self.replay_job.running:
            return
        # A seed and levels are one battle, whatever its number in a run.
        trial, replays = Trial(0, battle.seed, run.levels), self._replays

        def open_stored(saved: SavedBattle | None = None) -> Game:
            if saved:
                replays[trial] = store.add(saved)
            return Game(store, replays[trial])

        def take(results: list[SavedBattle | Failure]) -> None:
            if isinstance(saved := results[0], Failure):
                self.say(f"Battle {battle.number} could not be fought again: {saved.cause}", "problem")
            else:
                self._window.work(partial(open_stored, saved), self._show_replay)

        if trial in replays:
            self._window.work(open_stored, self._show_replay)
        else:
            self.say(f"Battle {battle.number} is being fought again…")
            self.replay_job.start(lambda workers: workers.each(keeping.fight_again, run.setup, [trial]), take)

    def _show_replay(self, game: Game) -> None:
        window = self._window
        if window.top_screen is self:
            self.say("")
            window.show_game(game, keep_editor=True)
            if timeline := getattr(window.combat, "timeline", None):
                timeline.open(from_start=True)
                timeline.play_button.setFocus()

    def resume(self) -> None:
        self.battles.table.setFocus()

    # CSV

    def export_refusal(self) -> str | None:
        return (
            None if self.findings and (self.findings.battles or self.findings.failures) else "Fight some battles first."
        )

    def export(self) -> None:
        assert self.findings is not None
        dialog = QFileDialog(self, "Export CSV", file_name(self.findings.scenario.name, ".csv"), ";;".join(_CSV))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("csv")
        dialog.accepted.connect(lambda: self._write(Path(dialog.selectedFiles()[0]), _CSV[dialog.selectedNameFilter()]))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _write(self, path: Path, rows_of: Callable[[Findings], keeping.Rows]) -> None:
        assert self.findings is not None
        # Listed here, since more battles may come in while the file is written.
        window, rows = self._window, list(rows_of(self.findings))

        def write() -> None:
            refuse_to_overwrite(path, window.library.path)
            keeping.write_csv(path, rows)

        window.work(write, lambda _: None if self.subject.closed else self.say(f"Exported to {path}."))
