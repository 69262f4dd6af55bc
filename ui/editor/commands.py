"""The Edit menu: what is done to the selection."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence

from desktop.play import sector_editing
from desktop.scenario import deck_editing, editing
from desktop.scenario.deck_things import Wall
from desktop.space.altitude import HIGHEST_LEVEL
from ui.editor import clipboard
from ui.editor.canvas import EditorCanvas
from ui.widgets import action, allow, literal, separator

Key = QKeySequence.StandardKey


class EditCommands:
    def __init__(self, canvas: EditorCanvas) -> None:
        self._canvas, document = canvas, canvas.document
        self._document, stack = document, document.undo_stack
        self.undo = action(canvas, "&Undo", partial(self._step, -1), Key.Undo)
        self.redo = action(canvas, "&Redo", partial(self._step, 1))
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        cut, copy, delete, *turning = self._need_selection = [
            action(canvas, "Cu&t", self._cut, Key.Cut),
            action(canvas, "&Copy", partial(clipboard.copy, document), Key.Copy),
            action(canvas, "&Delete", self._delete, "Del"),
            action(canvas, "Turn &left", partial(self._turn, -1), "["),
            action(canvas, "Turn r&ight", partial(self._turn, 1), "]"),
            action(canvas, "Rai&se", partial(self._raise, 1), "Shift+PgUp"),
            action(canvas, "Lo&wer", partial(self._raise, -1), "Shift+PgDown"),
        ]
        self._turning = turning
        paste = action(canvas, "&Paste", self._paste, Key.Paste)
        everything = action(canvas, "Select &all", self._select_all, Key.SelectAll)
        self.actions: list[QAction] = [self.undo, self.redo, separator(canvas), cut, copy, paste, delete, everything]
        self.actions += [separator(canvas), *turning]
        self.level_actions = [
            action(canvas, "Next level &up", partial(self._change_level, 1), "PgUp"),
            action(canvas, "Next level &down", partial(self._change_level, -1), "PgDown"),
        ]
        stack.indexChanged.connect(self._refresh)
        document.view_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        stack = self._document.undo_stack
        for each, verb, text in ((self.undo, "Undo", stack.undoText()), (self.redo, "Redo", stack.redoText())):
            each.setText(f"&{verb}: {literal(text)}" if text else f"&{verb}")
            each.setIconText(verb)
            allow(each, None if text else f"There is nothing to {verb.lower()}.")
        for each in self._need_selection:
            allow(each, None if self._document.selection else "Nothing is selected.")
        for each in (*self._turning, *self.level_actions):
            each.setVisible(bool(self._document.facts.map_kind) and not self._document.is_sector)
        for each in (*self._turning[2:], *self.level_actions) if self._document.scenario.map.is_deck else ():
            each.setVisible(False)

    def _select_all(self) -> None:
        document = self._document
        on_the_map = *document.things, *document.systems
        document.select(on_the_map if document.facts.map_kind else editing.sides_of(document.scenario))

    def _step(self, way: int) -> None:
        self._canvas.use(self._canvas.tool)
        self._document.undo_stack.setIndex(self._document.undo_stack.index() + way)

    def _cut(self) -> None:
        clipboard.copy(self._document)
        self._delete("Cut")

    def _delete(self, text: str = "Delete") -> None:
        self._canvas.use(self._canvas.tool)
        document = self._document
        cut, scenario = text == "Cut", document.scenario
        if document.is_sector:
            document.edit(text, lambda: sector_editing.without(scenario, document.selection))
            return
        # What is cut takes its craft along. What is deleted leaves them on the map.
        chosen = {thing.id for thing in deck_editing.with_their_doors(scenario.map, document.selected)}
        gone = editing.with_their_craft(scenario, chosen) if cut else chosen
        document.edit(text, editing.without(scenario, gone, keep_in_goals=cut))

    def _paste(self) -> None:
        canvas = self._canvas
        clipboard.paste(self._document, canvas.pointer_at(canvas.pointer or canvas.camera.frame.center()).spot)

    def _turn(self, way: int) -> None:
        plan, selected = self._document.scenario.map, self._document.selected
        step = 60 if plan.kind == "hex" else 90 if any(isinstance(thing, Wall) for thing in selected) else 15
        self._document.put("Turn", deck_editing.turned(plan, selected, way * step))

    def _raise(self, by: int) -> None:
        self._document.put("Change level", editing.raised(self._document.selected, by))

    def _change_level(self, by: int) -> None:
        self._document.set_layers(current=max(-HIGHEST_LEVEL, min(HIGHEST_LEVEL, self._document.layers.current + by)))
