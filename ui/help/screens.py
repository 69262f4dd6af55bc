"""Each screen's page of the manual, and the tables that it has in force."""

from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from desktop.errors import Refusal
from desktop.scenario.scenario import Setup
from ui.help.live import BATTLE, Live
from ui.help.topics import Topic

if TYPE_CHECKING:
    from ui.campaign.authoring.screen import CampaignEditor
    from ui.campaign.screen import CampaignScreen
    from ui.editor.screen import EditorScreen
    from ui.lab.screen import LabScreen
    from ui.main_window import MainWindow
    from ui.shipyard.designer import Designer
    from ui.shipyard_tables.editor import TableEditor

# By the module of a screen, a dialog or a panel. The longest that fits counts.
PAGES = {
    "ui": "playing",
    "ui.campaign": "campaigns",
    "ui.campaign.authoring": "campaign-editor",
    "ui.campaign.battles_page": "campaigns#encounters",
    "ui.campaign.master": "campaigns#the-game-master-and-branches",
    "ui.campaign.ship_page": "campaigns#spending",
    "ui.companion": "companion",
    "ui.editor": "editor",
    "ui.editor.tiled_dialog": "tiled",
    "ui.home.first_steps": "tutorial",
    "ui.home.quick_dialog": "tutorial#quick-battle",
    "ui.home.shelf_dialog": "files#the-library",
    "ui.home.table_browser": "tables",
    "ui.lab": "lab",
    "ui.lab.balance_page": "lab#balance-this",
    "ui.printing": "printing",
    "ui.shipyard": "shipyard",
    "ui.shipyard.craft": "shipyard#d6-craft",
    "ui.shipyard.impulse": "shipyard#the-ship-designer",
    "ui.shipyard.personal": "shipyard#characters",
    "ui.shipyard.power": "shipyard#power-ships",
    "ui.shipyard.stat_block_dialog": "stat-blocks",
    "ui.shipyard_tables": "tables",
}


def outwards(widget: QWidget | None) -> list[QWidget]:
    """A widget and those that hold it, as far as its window."""
    return [widget, *outwards(None if widget.isWindow() else widget.parentWidget())] if widget else []


def page_of(widgets: list[QWidget]) -> Topic:
    """The most particular page for any of some widgets."""
    modules = [f"{type(each).__module__}." for each in widgets]
    fitting = (key for key in PAGES if any(each.startswith(f"{key}.") for each in modules))
    return Topic.read(PAGES[max(fitting, key=len, default="ui")])


def battle_tables(setup: Setup, whose: str = BATTLE) -> Live:
    rules = setup.scenario.rules
    return Live("impulse" if rules == "companion" else rules, setup.tables, whose)


def tables_in_force(window: "MainWindow") -> Live:
    if window.combat:
        return battle_tables(window.combat.table.game.battle.setup)
    for child in reversed(window.children()):
        if child.inherits("TableEditor") and (editor := cast("TableEditor", child)).isVisible():
            return Live(editor.bench.current.rules, editor.bench.tables, "the open set")
    screen = window.top_screen
    match next(reversed(window.screens), None):
        case "editor":
            return battle_tables(cast("EditorScreen", screen).document.setup(), "this scenario")
        case "lab" if setup := cast("LabScreen", screen).subject.setup:
            return battle_tables(setup, "this scenario")
        case "campaign":
            charter = cast("CampaignScreen", screen).council.game.charter
            return Live(charter.plan.rules, charter.tables, "this campaign")
        case "campaign editor":
            plan = cast("CampaignEditor", screen).document.plan
            try:
                return Live(plan.rules, window.library.tables(plan.rules, plan.table_set), "this campaign")
            except Refusal:
                return Live(plan.rules)
        case "designer":
            from desktop.play.papers.dossier import rules_for

            document = cast("Designer", screen).document
            return Live(rules_for([document.design]), getattr(document, "tables", {}), "this design")
    return Live()
