"""Choosing what to print, with a preview."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtGui import QKeySequence, QPageLayout, QShortcut
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFileDialog, QListWidget, QListWidgetItem, QWidget

from desktop.battle.battle import Battle
from desktop.exchange.documents import file_name
from desktop.play.papers.dossier import Dossier, rules_for
from desktop.play.papers.job import FOR_UNITS, Part, PrintJob, nothing_for, parts_of
from desktop.play.papers.marks import Block, one_line
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign
from ui.preferences import settings
from ui.printing.output import CarryOn, compose, print_pages, write_pdf
from ui.printing.preview import Preview
from ui.progress import Progress
from ui.render.pages import paper_size
from ui.tasks import Tasks
from ui.widgets import allow, button, column, holder, label, named, row, set_role

T = TypeVar("T")
_PAPERS = ("A4", "Letter")
_LETTER_LANDS = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
_CHARTS = (Part.IMPULSE_CHART, Part.RANGE_CHART, Part.TABLES)


class PrintDialog(QDialog):
    """For designs, a scenario's forces, a battle as `viewer` may know it, or with none of these the charts alone."""

    def __init__(
        self,
        parent: QWidget | None,
        tables: Mapping[str, Table],
        designs: Sequence[AnyDesign] = (),
        setup: Setup | None = None,
        battle: Battle | None = None,
        viewer: str | None = None,
        tasks: Tasks | None = None,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Print")
        self._tasks, self._own_tasks = tasks or Tasks(self), tasks is None
        self._dossier: Dossier | None = None
        self.pages: list[Block] = []
        self._page = 0
        # Whether pages are being laid out, and whether the choices have changed since that began.
        self._composing = self._stale = self._closed = self._sending = False

        ticked = (Part.SHEETS,) if battle or designs else FOR_UNITS if setup else _CHARTS
        self.parts = {part: QCheckBox(part.value) for part in Part}
        for part, box in self.parts.items():
            box.setChecked(part in ticked)
            box.toggled.connect(self._refresh)
        self.filled_in = QCheckBox("Fill the forms in")
        self.filled_in.setVisible(False)
        self.filled_in.toggled.connect(self._refresh)
        self.units = named(QListWidget(), "Units to print")
        self.units.itemChanged.connect(self._refresh)
        self.paper = named(QComboBox(), "Paper")
        self.paper.addItems(_PAPERS)
        self.paper.setCurrentText(str(settings().value("paper", _PAPERS[QLocale().territory() in _LETTER_LANDS])))
        self.paper.currentTextChanged.connect(self._change_paper)
        self._build()
        played = battle.setup if battle else setup
        rules = played.scenario.rules if played else rules_for(designs)
        for part in set(Part) - parts_of(rules):
            self.parts[part].hide()
        if rules == "boarding":
            self.parts[Part.SHEETS].setText("Character sheets")

        # The game goes on changing the battle that it was given.
        now = battle and Battle(battle.setup, battle.state, battle.events)

        def gather() -> Dossier:
            if now:
                return Dossier.of_battle(now, viewer)
            return Dossier.of_forces(setup, designs) if setup else Dossier.of_designs(designs, tables)

        self._show_pages([], "Laying the pages out…")
        self._run(gather, self._begin, lambda reason: self._show_pages([], reason))

    def _build(self) -> None:
        self.preview, self.place, self.message = Preview(), label(wrap=False), label(role="muted")
        self.preview.leafed.connect(self._leaf)
        self.back = named(button("◀", lambda: self._leaf(-1), tip="Page Up"), "Previous page")
        self.forward = named(button("▶", lambda: self._leaf(1), tip="Page Down"), "Next page")
        QShortcut(QKeySequence(Qt.Key.Key_PageUp), self, lambda: self._leaf(-1))
        QShortcut(QKeySequence(Qt.Key.Key_PageDown), self, lambda: self._leaf(1))
        self.print_button = button("Print…", self._ask_for_printer, "primary")
        self.save_button = button("Save PDF…", self._ask_for_file)
        ticks = button("All", lambda: self._tick_units(True)), button("None", lambda: self._tick_units(False))
        self._unit_box = holder(column(row(label("Units", "heading"), None, *ticks), self.units))
        self._unit_box.hide()
        choices = column(label("What to print", "heading"), *self.parts.values(), self.filled_in, self._unit_box, None)
        choices.setStretchFactor(self._unit_box, 100)
        paper = row(label("Paper", "heading"), self.paper)
        left = holder(
            column(
                choices,
                paper,
                self.message,
                row(self.print_button, self.save_button, button("Close", self.reject)),
                spacing=10,
            )
        )
        left.setFixedWidth(max(280, left.minimumSizeHint().width()))
        self.setLayout(
            row(left, column(self.preview, row(None, self.back, self.place, self.forward, None)), margin=14, spacing=14)
        )
        self.resize(QSize(900, 860).boundedTo(self.screen().availableSize() - QSize(40, 60)))

    @property
    def busy(self) -> bool:
        return self._tasks.busy

    def done(self, result: int) -> None:
        if self._sending:
            # Its progress and any failure are shown here, so the dialog stays until it ends.
            return
        self._closed = True
        if self._own_tasks:
            self._tasks.close()
        super().done(result)

    def _run(self, work: Callable[[], T], done: Callable[[T], object], refused: Callable[[str], object]) -> None:
        """Work may outlast the dialog."""
        self._tasks.run(
            work, lambda result: self._closed or done(result), lambda reason: self._closed or refused(reason)
        )

    def _begin(self, dossier: Dossier) -> None:
        for unit in dossier.units:
            item = QListWidgetItem(one_line(f"{unit.name} ({unit.side})" if unit.side else unit.name))
            item.setCheckState(Qt.CheckState.Checked)
            self.units.addItem(item)
        self._unit_box.setVisible(len(dossier.units) > 1)
        for part, box in self.parts.items():
            allow(box, nothing_for(dossier, part))
            box.setChecked(box.isChecked() and box.isEnabled())
        self.filled_in.setVisible(dossier.time is not None and Part.FORMS in parts_of(dossier.rules))
        self.filled_in.setChecked(any(unit.filed_forms for unit in dossier.units))
        self._dossier = dossier
        self._refresh()

    @property
    def job(self) -> PrintJob:
        assert self._dossier is not None
        units = [
            u for n, u in enumerate(self._dossier.units) if self.units.item(n).checkState() == Qt.CheckState.Checked
        ]
        parts = tuple(part for part, box in self.parts.items() if box.isChecked())
        return PrintJob(replace(self._dossier, units=units), parts, self.filled_in.isChecked())

    def _tick_units(self, ticked: bool) -> None:
        for n in range(self.units.count()):
            self.units.item(n).setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _change_paper(self, paper: str) -> None:
        settings().setValue("paper", paper)
        self._refresh()

    def _refresh(self) -> None:
        self._stale = True
        if self._dossier is None or self._composing:
            return
        job, paper = self.job, paper_size(self.paper.currentText())
        if not any(unit.filed_forms for unit in self._dossier.units):
            allow(self.filled_in, "No form that you may see has been filed.")
        else:
            allow(self.filled_in, None if Part.FORMS in job.parts else "Tick the energy forms first.")
        self._composing, self._stale = True, False
        self._run(lambda: compose(job, paper), self._composed, lambda reason: self._composed([], reason))

    def _composed(self, pages: list[Block], otherwise: str = "Tick something to print.") -> None:
        self._composing = False
        self._show_pages(pages, otherwise)
        if self._stale:
            self._refresh()

    def _show_pages(self, pages: list[Block], otherwise: str) -> None:
        self.pages, self._otherwise = pages, otherwise
        for control in (self.print_button, self.save_button):
            allow(control, None if pages else otherwise)
        self._leaf(0)

    def _leaf(self, step: int) -> None:
        count = len(self.pages)
        self._page = max(0, min(count - 1, self._page + step))
        self.preview.show_page(self.pages[self._page] if count else None, "" if count else self._otherwise)
        self.place.setText(f"Page {self._page + 1} of {count}" if count else "No pages")
        allow(self.back, None if self._page else "There is no earlier page.")
        allow(self.forward, None if self._page < count - 1 else "There is no later page.")

    def _ask_for_file(self) -> None:
        dialog = QFileDialog(self, "Save PDF", file_name(self.job.dossier.title or "Hexwake", ".pdf"), "PDF (*.pdf)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("pdf")
        dialog.fileSelected.connect(lambda name: self.save(Path(name)))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def save(self, path: Path) -> None:
        job, paper = self.job, self.paper.currentText()
        if path.suffix.lower() != ".pdf":
            self._say(f"{path}: the name of a PDF ends in .pdf.", "problem")
        else:
            self._send(lambda carry_on: write_pdf(job, path, paper, carry_on), f"Saving {path.name}…", f"Saved {path}.")

    def _ask_for_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(paper_size(self.paper.currentText()))
        printer.setDocName(one_line(self.job.dossier.title) or "Hexwake")
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.pages))
        # The system's own dialog can only be waited for.
        if dialog.exec():
            self.print_on(printer)
        dialog.deleteLater()

    def print_on(self, printer: QPrinter) -> None:
        """The pages are laid out again, for the paper that the printer was given."""
        job = self.job
        printer.setPageOrientation(QPageLayout.Orientation.Portrait)
        printer.setFullPage(True)

        def send(carry_on: CarryOn) -> None:
            ranges, pages = printer.pageRanges(), compose(job, printer.pageLayout().pageSize())
            pages = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
            if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
                pages.reverse()
            copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()

            def unless_cancelled(done: int, total: int) -> bool:
                if not (wanted := carry_on(done, total)):
                    printer.abort()
                return wanted

            print_pages(pages * copies, printer, unless_cancelled)

        self._send(send, "Printing…", "Sent to the printer.")

    def _send(self, work: Callable[[CarryOn], None], doing: str, done: str) -> None:
        progress = Progress(self, doing)
        self._say(doing)
        self._sending = True
        progress.ended.connect(self._sent, Qt.ConnectionType.QueuedConnection)
        self._run(
            lambda: progress.during(work),
            lambda _: self._say("Cancelled." if progress.cancelled else done),
            lambda reason: self._say(reason, "problem"),
        )

    def _sent(self) -> None:
        self._sending = False

    def _say(self, words: str, role: str = "muted") -> None:
        self.message.setText(words)
        set_role(self.message, role)
