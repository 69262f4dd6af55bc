"""Forms that are tied to the design being edited."""

from functools import partial
from typing import Any, Generic, TypeVar

from ui.editor.fields import Fields, Read, Write
from ui.shipyard.document import Document
from ui.widgets import tooltip

T = TypeVar("T", bound=Document[Any])


class DesignFields(Fields, Generic[T]):
    def __init__(self, document: T) -> None:
        super().__init__()
        self.document = document

    def tied(self, name: str, field: str) -> tuple[str, Read, Write]:
        return name, lambda: getattr(self.document.design, field), partial(self.document.set, name, field)

    def heading(self, text: str) -> None:
        self.note(lambda: text, "heading")

    def explain(self, tips: dict[str, str]) -> None:
        for name, tip in tips.items():
            self.controls[name].setToolTip(tooltip(tip))
