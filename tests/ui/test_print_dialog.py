import subprocess

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QLineEdit

from desktop.play.papers.job import Part
from tests.support import DESIGNS, MERIDIAN, TABLES, stock
from ui.printing.dialog import PrintDialog
from ui.render.pages import paper_size

CHARTS = [Part.IMPULSE_CHART, Part.RANGE_CHART, Part.TABLES]


def text_of(path):
    return subprocess.check_output(["pdftotext", path, "-"], text=True)


def settle(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.busy, timeout=30000)


@pytest.fixture
def opened(qtbot, tmp_path):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    dialogs = []

    def open_dialog(**subject):
        dialogs.append(dialog := PrintDialog(None, TABLES["impulse"], **subject))
        dialog.open()
        settle(qtbot, dialog)
        return dialog

    yield open_dialog
    for dialog in dialogs:
        dialog.reject()


def test_the_preview_follows_the_ticks_and_the_pdf_follows_the_preview(opened, qtbot, tmp_path):
    dialog = opened(designs=[DESIGNS[MERIDIAN], DESIGNS["viper"]])
    assert dialog.place.text() == "Page 1 of 2"
    dialog.parts[Part.RANGE_CHART].click()
    dialog.units.item(0).setCheckState(Qt.CheckState.Unchecked)
    dialog.paper.setCurrentText("Letter")
    settle(qtbot, dialog)
    dialog.forward.click()
    assert (dialog.place.text(), round(dialog.preview.page.width)) == ("Page 2 of 3", 216)
    dialog.save(tmp_path / "out.pdf")
    settle(qtbot, dialog)
    text = text_of(tmp_path / "out.pdf")
    assert (text.count("\f"), "Viper" in text, "Meridian" in text) == (3, True, False)


def test_with_nothing_open_only_the_charts_are_offered(opened, qtbot):
    dialog = opened()
    assert [part for part, box in dialog.parts.items() if box.isEnabled()] == CHARTS
    assert "no units" in dialog.parts[Part.SHEETS].toolTip()
    for part in list(Part)[3:]:
        dialog.parts[part].click()
    settle(qtbot, dialog)
    assert not dialog.save_button.isEnabled()
    assert "Tick something" in dialog.print_button.toolTip()


def test_a_printer_gets_its_own_paper_and_range_of_pages(opened, qtbot, tmp_path):
    dialog, printer = opened(setup=stock("cruiser-duel")), QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "spool.pdf"))
    printer.setPageSize(paper_size("Letter"))
    printer.setFromTo(3, 4)
    dialog.print_on(printer)
    settle(qtbot, dialog)
    text = text_of(tmp_path / "spool.pdf")
    assert (text.count("\f"), text.count("Energy form"), "4 of 5" in text) == (2, 2, True)


def test_a_failure_to_save_is_shown(opened, qtbot, tmp_path):
    dialog = opened(designs=[DESIGNS["viper"]])
    dialog.save(tmp_path / "no" / "folder.pdf")
    settle(qtbot, dialog)
    assert "folder.pdf: cannot be written" in dialog.message.text()


def test_the_window_prints_what_is_on_top(player, qtbot):
    def offered():
        player.window.files.print_things()
        player.settle()
        settle(qtbot, dialog := player.dialog)
        job = dialog.job
        dialog.reject()
        return [unit.side for unit in job.dossier.units], job.parts

    assert offered() == ([], tuple(CHARTS))
    player.window.show_editor(stock("fighter-duel").scenario)
    assert offered() == (["Blue", "Gold"], tuple(Part)[:3])
    player.sit_down_at(stock("fighter-duel"), "human", "captain")
    assert offered() == (["Blue", "Gold"], (Part.SHEETS,))


@pytest.mark.parametrize(("choice", "name"), [(0, "out.html"), (1, "out.csv"), (3, "out.pdf")])
def test_in_hot_seat_the_export_dialog_asks_whose_copy_it_is(player, tmp_path, choice, name):
    player.start("fighter-duel", hot_seat=True)
    player.submit_form()
    player.submit_form()
    player.window.files.ask_where_to_export()
    chooser = player.dialog
    chooser.selectNameFilter(chooser.nameFilters()[choice])
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / name))
    chooser.accept()
    player.dialog.side.setCurrentText("Gold")
    player.click(player.dialog.submit_button)
    text = text_of(tmp_path / name) if name.endswith("pdf") else (tmp_path / name).read_text(encoding="utf-8")
    assert ("Gold" in text, "Blue," in text and name.endswith("csv")) == (True, False)
    assert text.count("Energy used") == 1 + name.endswith("pdf")
