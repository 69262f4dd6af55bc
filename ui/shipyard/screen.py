"""The shipyard's front: the browser on the left, and the selected design or a comparison on the right."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QSizePolicy

from desktop.database.designs import Facets
from desktop.errors import Refusal
from desktop.play import shipyard
from desktop.play.design_review import sentence
from desktop.play.papers.dossier import cannot_share_papers, rules_for
from desktop.play.shipyard import Draft, Rulebooks
from ship_sheets.any_design import FAMILIES, AnyDesign, family_of
from ship_sheets.hulls import Outline
from ui.full_screen import FullScreen
from ui.shipyard.browser import Browser
from ui.shipyard.exhibits import EXHIBITS
from ui.shipyard.listing import hull_icon
from ui.shipyard.output import ask_where_to_export, print_designs
from ui.shipyard.showroom import MOST_COMPARED, Showroom
from ui.theme import theme
from ui.widgets import action, allow, button, column, holder, label, row, separator, set_role

if TYPE_CHECKING:
    from ui.main_window import MainWindow

T = TypeVar("T")
Key = QKeySequence.StandardKey
_BROWSER_WIDTH = 330
_MOST_NAMED = 8


class ShipyardScreen(FullScreen):
    def __init__(self, window: "MainWindow", showing: Sequence[str] = ()) -> None:
        super().__init__()
        self._window, self._library, self._first_shown = window, window.library, showing
        self._books = Rulebooks(self._library)
        self._draft: Draft[Any] | None = None
        self.browser, self.showroom = Browser(self._library.designs), Showroom(self._books, self._work)
        self.browser.setFixedWidth(_BROWSER_WIDTH)
        self.hint = label(role="muted", wrap=False)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._build_actions()
        self.new_button = QPushButton("New design")
        self.new_button.setProperty("role", "primary")
        self.new_button.setMenu(self.templates)
        others = (
            button("Paste stat block…", self.paste.trigger, tip="Add D6 craft from text, as fans type them"),
            button("Import…", window.files.ask_for_file, tip="Add the designs of a Hexwake file, or of a text file"),
            button("Rule tables", self._show_tables, tip="Change the tables, or make a weapon of your own"),
            button("Home", self.home_wanted.emit),
        )
        title = label("Shipyard", "title", wrap=False)
        heading = holder(row(title, None, self.new_button))
        heading.setFixedWidth(_BROWSER_WIDTH)
        top = row(heading, row(*self.buttons.values(), None, *others), spacing=16)
        body = row(self.browser, column(self.showroom, self.hint, spacing=2), spacing=16)
        whole = column(top, body, margin=12, spacing=10)
        whole.setStretchFactor(body, 1)
        self.setCentralWidget(holder(whole))
        self.browser.selection_changed.connect(self._show_selection)
        self.browser.list.activated.connect(self.edit_action.trigger)

    def _build_actions(self) -> None:
        self.templates = QMenu("&New design", self)
        self._outlines: dict[QAction, Outline] = {}
        for exhibit in EXHIBITS.values():
            menu = self.templates.addMenu(exhibit.title)
            for name, template in exhibit.templates(self._books).items():
                start = action(self, name, partial(self._design, partial(shipyard.new_draft, self._library, template)))
                menu.addAction(start)
                self._outlines[start] = template.outline
        # A field that is being typed in keeps Ctrl+V for itself.
        self.paste = action(self, "Paste &stat block…", self._paste, Key.Paste)
        self.edit_action = action(self, "&Edit", self._edit, "F2")
        self._actions: dict[str, QAction] = {
            "Edit": self.edit_action,
            "Copy": action(self, "&Copy", self._copy, "Ctrl+D"),
            "Compare": action(self, "Co&mpare", self._compare, "Ctrl+M"),
            "Test in lab": action(self, "&Test in lab", self._test),
            "Delete": action(self, "&Delete…", self._delete, "Del"),
            "Export": action(self, "&Export…", self.export),
            "Print": action(self, "&Print…", self.print_own),
        }
        tips = {
            "Test in lab": "Have the computer fight many battles with it, to see what it is worth",
            "Export": "Write the selected designs to one Hexwake file",
            "Edit": "Open the design in the designer. A stock design opens as a copy",
            "Compare": f"Add the selected designs to the comparison, which holds {MOST_COMPARED}",
        }
        self.buttons = {
            name: button(each.text().replace("&", ""), each.trigger, tip=tips.get(name, ""))
            for name, each in self._actions.items()
        }
        *editing, _, _ = self._actions.values()
        find = action(self, "&Find", self._start_typing, Key.Find)
        self.menus = {"&Edit": [self.templates.menuAction(), self.paste, *editing, separator(self), find]}

    @property
    def title(self) -> str:
        return "Shipyard"

    @property
    def _ids(self) -> list[str]:
        return [each.id for each in self.browser.selected]

    def begin(self) -> None:
        self.redraw()
        self.refresh(self._first_shown)
        self._start_typing()

    def resume(self) -> None:
        stored, self._draft = self._draft and self._draft.stored, None
        self.refresh([stored.id] if stored else ())
        self.browser.list.setFocus()

    def reload_tables(self) -> None:
        self.refresh()

    def redraw(self) -> None:
        for each, outline in self._outlines.items():
            each.setIcon(hull_icon(outline, theme().side(0)))
        self.showroom.redraw()

    def say(self, text: str, role: str = "muted") -> None:
        self.hint.setText(text)
        set_role(self.hint, role)

    def refresh(self, showing: Sequence[str] = ()) -> None:
        """Read the library again, and select the designs that are to be shown."""
        library, compared = self._library, [each.id for each in self.showroom.compared]

        def show(found: tuple[Rulebooks, Facets, dict[str, AnyDesign]]) -> None:
            self._books, facets, designs = found
            self.showroom.reset(self._books, [designs[each] for each in compared if each in designs])
            self.browser.offer(facets, self._books.weapon_names)
            self.browser.find_designs(showing)

        self._work(lambda: (Rulebooks(library), library.designs.facets(), library.designs.find(compared)), show)

    def _work(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        """Work may outlast the screen."""
        self._window.work(slow, lambda result: self in self._window.screens.values() and done(result))

    def _start_typing(self) -> None:
        self.browser.search.setFocus()
        self.browser.search.selectAll()

    def _show_selection(self) -> None:
        selected = self.browser.selected
        nothing = None if selected else "No design is selected."
        stock = next(
            (f"“{each.name}” comes with Hexwake, and cannot be deleted." for each in selected if each.stock), None
        )
        families = [FAMILIES[family].many for family in dict.fromkeys(family_of(each.kind) for each in selected)]
        mixed = sentence(f"{' and '.join(families[:2])} have no figures in common") if len(families) > 1 else None
        refusals = {
            "Edit": "Select one design." if len(selected) > 1 else None,
            "Compare": f"Select at most {MOST_COMPARED} designs." if len(selected) > MOST_COMPARED else mixed,
            "Test in lab": "Select one design." if len(selected) > 1 else None,
            "Delete": stock,
            "Print": cannot_share_papers(selected),
        }
        for name, each in self._actions.items():
            allow(each, nothing or refusals.get(name))
            allow(self.buttons[name], nothing or refusals.get(name))
        self.say(f"{len(selected):,} selected" if len(selected) > 1 else "")
        try:
            self.showroom.show_design(next(iter(shipyard.load_designs(self._library, self._ids[:1])), None))
        except Refusal as refusal:
            self.showroom.show_design(None)
            self.say(str(refusal), "problem")
        self.renamed.emit()

    # Commands

    def _edit(self) -> None:
        self._design(partial(shipyard.open_design, self._library, self._ids[0]))

    def _design(self, load: Callable[[], Draft[Any]]) -> None:
        def show(draft: Draft[Any]) -> None:
            self._draft = draft
            screen = EXHIBITS[family_of(draft.design.kind)].designer_screen()
            self._window.show_screen("designer", lambda: screen(self._window, draft), over=["shipyard"])

        self._work(load, show)

    def _show_tables(self) -> None:
        """Those of the design that is on show."""
        design = self.showroom.design
        self._window.commands.show_tables(None, rules_for([design] if design else []))

    def _test(self) -> None:
        if self.showroom.design:
            self._window.commands.test_design(self.showroom.design)

    def _paste(self) -> None:
        from ui.shipyard.stat_block_dialog import offer_stat_blocks

        offer_stat_blocks(self._window, QApplication.clipboard().text())

    def _copy(self) -> None:
        self._work(partial(shipyard.copy_designs, self._library, self._ids), self.refresh)

    def _compare(self) -> None:
        self._work(partial(shipyard.load_designs, self._library, self._ids), self.showroom.compare)

    def _delete(self) -> None:
        window, ids, names = self._window, self._ids, [each.name for each in self.browser.selected]

        def ask(users: list[str]) -> None:
            used = f"These scenarios cannot be played until you give them other designs: {_listed(users)}."
            notes = used if users else f"No scenario uses {'it' if len(ids) == 1 else 'them'}."
            question = f"Delete {_listed(names)}?\n\n{notes} Battles keep their own copy."
            window.safekeeping.delete(question, lambda held: held.delete_designs(ids), self.refresh)

        self._work(partial(shipyard.scenarios_using, self._library, ids), ask)

    def print_own(self) -> bool:
        def show(designs: list[AnyDesign]) -> None:
            print_designs(self._window, self._books.tables_to_print(designs), designs)

        if refusal := cannot_share_papers(self.browser.selected):
            self.say(refusal, "problem")
        elif self._ids:
            self._work(partial(shipyard.load_designs, self._library, self._ids), show)
        return bool(self._ids)

    def export_refusal(self) -> str | None:
        return None if self._ids else "No design is selected."

    def export(self) -> None:
        selected = self.browser.selected
        name = selected[0].name if len(selected) == 1 else "designs"
        ask_where_to_export(self._window, name, partial(shipyard.load_designs, self._library, self._ids))


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(f"“{name}”" for name in names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
