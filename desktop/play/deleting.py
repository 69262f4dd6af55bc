"""Deleting that can be undone. A thing is first written to the bin as an ordinary file, so restoring is importing."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from desktop.campaign.plan import Charter
from desktop.database.campaign_index import campaign_summaries, delete_campaign
from desktop.database.campaign_plans import Plans
from desktop.database.campaigns import Campaigns
from desktop.database.library import Library
from desktop.database.location import beside
from desktop.errors import Refusal
from desktop.exchange.battle_file import write_battle
from desktop.exchange.campaign_file import write_campaign, write_plan
from desktop.exchange.documents import OWN_ENDING, write_atomically
from desktop.exchange.library_files import TableFile, write_designs, write_map, write_scenario, write_tables
from desktop.play.importing import Imported, import_deleted
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import TableSet

_STAMP = "%Y-%m-%dT%H-%M-%S-%fZ"
_MOST_NAMED = 3


class CannotBeKept(Refusal):
    """The thing could not be put in the bin, as when it is damaged or the disk is full. It was not deleted."""


@dataclass(frozen=True)
class Deleted:
    path: Path
    when: datetime
    # Its kind and its name.
    label: str


class Bin:
    """With `keeps` off, what it deletes is gone for good."""

    def __init__(self, library: Library, keeps: bool = True) -> None:
        self._library, self._keeps, self.folder = library, keeps, beside(library.path, ".deleted")

    def contents(self) -> list[Deleted]:
        """The last deleted first."""
        found = []
        for path in self.folder.glob(f"*{OWN_ENDING}"):
            with suppress(ValueError, OSError):
                when = datetime.strptime(path.stem.partition("_")[0], _STAMP).replace(tzinfo=UTC)
                found.append(Deleted(path, when, _label_file(path).read_text(encoding="utf-8")))
        return sorted(found, key=lambda each: each.when, reverse=True)

    def restore(self, deleted: Deleted) -> Imported:
        """If its id has been taken meanwhile, it gets another."""
        restored = import_deleted(self._library, deleted.path)
        self.forget(deleted.path)
        return restored

    def forget(self, path: Path) -> None:
        try:
            for each in (path, _label_file(path)):
                each.unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"{path}: cannot be removed: {error.strerror}.") from None

    def delete_battle(self, battle_id: int) -> None:
        battles = self._library.battles

        def write(path: Path) -> str:
            write_battle(path, saved := battles.load(battle_id)[0])
            return f"Battle: {saved.name}"

        self._delete(write, lambda: battles.delete(battle_id))

    def delete_campaign(self, campaign_id: int) -> None:
        engine = self._library.engine

        def write(path: Path) -> str:
            write_campaign(path, Campaigns(engine).saved(campaign_id))
            return f"Campaign: {next(each.name for each in campaign_summaries(engine) if each.id == campaign_id)}"

        self._delete(write, lambda: delete_campaign(engine, campaign_id))

    def delete_document(self, document_id: str) -> None:
        """A scenario or a map. The designs and tables that it uses stay in the library, and so are left out."""
        documents = self._library.documents

        def write(path: Path) -> str | None:
            if scenario := documents.scenario(document_id):
                write_scenario(path, Setup(scenario, {}, {}))
                return f"Scenario: {scenario.name}"
            if plan := documents.map(document_id):
                write_map(path, plan)
                return f"Map: {plan.name}"
            return None

        self._delete(write, lambda: documents.delete(document_id))

    def delete_plan(self, plan_id: str) -> None:
        plans = Plans(self._library)

        def write(path: Path) -> str | None:
            if plan := plans.get(plan_id):
                write_plan(path, Charter(plan, {}, {}))
                return f"Campaign plan: {plan.name}"
            return None

        self._delete(write, lambda: plans.delete(plan_id))

    def delete_designs(self, ids: Sequence[str]) -> None:
        def write(path: Path) -> str:
            write_designs(path, designs := list(self._library.designs.find(ids).values()))
            more = len(designs) - _MOST_NAMED
            names = ", ".join(each.name for each in designs[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
            return f"Design{'s' * (len(designs) > 1)}: {names}"

        self._delete(write, lambda: self._library.designs.remove(ids))

    def delete_tables(self, table_set: TableSet) -> None:
        def write(path: Path) -> str:
            write_tables(path, TableFile(table_set.rules, table_set.tables, table_set.name, table_set.id))
            return f"Rule tables: {table_set.name}"

        self._delete(write, lambda: self._library.table_sets.delete(table_set.id))

    def _delete(self, write: Callable[[Path], str | None], delete: Callable[[], None]) -> None:
        """`write` gives the label, or None if the thing has gone already."""
        path = self.folder / f"{datetime.now(UTC).strftime(_STAMP)}_{secrets.token_hex(2)}{OWN_ENDING}"
        try:
            if self._keeps:
                self._keep(path, write)
            delete()
        except Refusal:
            with suppress(Refusal):
                self.forget(path)
            raise

    def _keep(self, path: Path, write: Callable[[Path], str | None]) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
            if label := write(path):
                write_atomically(_label_file(path), label.encode())
        except (Refusal, OSError) as cause:
            raise CannotBeKept(f"No copy of it could be kept, so it was not deleted. {cause}") from None


def _label_file(path: Path) -> Path:
    return path.with_suffix(".txt")
