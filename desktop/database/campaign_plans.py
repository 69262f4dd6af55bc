"""The plans that campaigns start from: the stock ones, and the player's own."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from desktop.campaign.plan import CHARACTERS, Barracks, Charter, Plan
from desktop.database.campaign_models import PlanRow
from desktop.database.connection import StorageError, transaction
from desktop.database.documents import store_belongings
from desktop.database.library import Library
from desktop.database.models import SettingRow
from desktop.database.seen import Seen
from desktop.exchange.campaign_file import read_plan
from desktop.exchange.codec import from_json, to_json
from desktop.scenario.tables import TableSet
from resources import stock_files
from ship_sheets.any_design import AnyDesign

_STOCK = "stock campaigns"


class Plans:
    """The stock is brought up to date here and not as the library opens, so that start-up does not wait for it."""

    def __init__(self, library: Library) -> None:
        self._library, self._engine = library, library.engine
        self._restock()

    def all(self) -> list[Plan]:
        """The stock ones first."""
        with transaction(self._engine) as session:
            return list(map(_plan, session.scalars(select(PlanRow).order_by(PlanRow.stock.desc(), PlanRow.name))))

    def get(self, plan_id: str) -> Plan | None:
        with transaction(self._engine) as session:
            row = session.get(PlanRow, plan_id)
            return _plan(row) if row else None

    def ids(self, stock_only: bool = False) -> set[str]:
        with transaction(self._engine) as session:
            return set(session.scalars(select(PlanRow.id).where(PlanRow.stock | (not stock_only))))

    def charter(self, plan: Plan, designs: Iterable[AnyDesign] = (), carried: TableSet | None = None) -> Charter:
        """A plan with the library's designs and tables, or with these. It is unchecked: see `plan_problems`."""
        used, library = plan.design_ids, self._library
        tables = library.tables(plan.rules)
        if plan.table_set is not None:
            own = carried or library.table_sets.get(plan.table_set)
            tables = own.over(tables) if own and own.rules == plan.rules else {}
        found = library.designs.find(used) | {each.id: each for each in designs if each.id in used}
        return Charter(plan, found, tables, self.barracks)

    @cached_property
    def barracks(self) -> Barracks:
        return Barracks.of(self._library.designs.find(list(CHARACTERS.values())), self._library.tables("boarding"))

    def save(
        self,
        plan: Plan,
        designs: Iterable[AnyDesign] = (),
        table_sets: Iterable[TableSet] = (),
        over: Seen | None = None,
    ) -> None:
        """Store a plan, finished or not, in place of any with its id, along with what an import brought for it."""
        with transaction(self._engine) as session:
            _refuse_stock(session, plan.id)
            if over and (row := session.get(PlanRow, plan.id)):
                over.check(_plan(row), plan)
            store_belongings(session, designs, table_sets, over)
            session.merge(_row(plan, stock=False))

    def delete(self, plan_id: str) -> None:
        """Campaigns that began from it go on."""
        with transaction(self._engine) as session:
            _refuse_stock(session, plan_id)
            session.execute(delete(PlanRow).where(PlanRow.id == plan_id))

    def _restock(self) -> None:
        files = stock_files("campaigns")
        fingerprint = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
        with transaction(self._engine) as session:
            if (stocked := session.get(SettingRow, _STOCK)) and stocked.value == fingerprint:
                return
        with transaction(self._engine) as session:
            session.execute(delete(PlanRow).where(PlanRow.stock))
            own = set(session.scalars(select(PlanRow.id)))
            plans = (read_plan(path).plan for path in files)
            session.add_all(_row(plan, stock=True) for plan in plans if plan.id not in own)
            session.merge(SettingRow(key=_STOCK, value=fingerprint))


def _refuse_stock(session: Session, plan_id: str) -> None:
    if (row := session.get(PlanRow, plan_id)) and row.stock:
        raise StorageError(f"“{row.name}” comes with Hexwake, and cannot be changed. Edit a copy.")


def _row(plan: Plan, stock: bool) -> PlanRow:
    return PlanRow(id=plan.id, name=plan.name, stock=stock, document=to_json(plan))


def _plan(row: PlanRow) -> Plan:
    return from_json(Plan, row.document, f"campaign plan {row.id}")
