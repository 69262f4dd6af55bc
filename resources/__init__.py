"""Data that ships with Hexwake: rule tables, stock ships and scenarios, themes and icons."""

from pathlib import Path

FOLDER = Path(__file__).parent
# The wheel and the app carry a clone's `docs` in here.
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parent / "docs"


def stock_files(kind: str) -> list[Path]:
    """The JSON files of one kind (`ships`, `scenarios` or `tables`), in the same order on every platform."""
    return sorted((FOLDER / kind).glob("*.json"), key=lambda path: path.name)
