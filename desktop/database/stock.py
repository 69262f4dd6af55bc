"""Keeping the library's stock designs, scenarios and tables equal to those that ship with this version."""

import hashlib

from sqlalchemy import Engine, delete, select

from desktop.database.connection import transaction
from desktop.database.designs import store_design
from desktop.database.documents import store_map, store_scenario
from desktop.database.models import DesignRow, MapRow, ScenarioRow, SettingRow, TableRow
from desktop.exchange.codec import to_json
from resources import stock_files


def restock(engine: Engine) -> None:
    """Does nothing while the stock is unchanged. What players have saved is never replaced."""
    files = [path for kind in ("ships", "scenarios", "tables") for path in stock_files(kind)]
    fingerprint = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    with transaction(engine) as session:
        if (stocked := session.get(SettingRow, "stock")) and stocked.value == fingerprint:
            return
    # Imported late: most starts read no file.
    from desktop.exchange.library_files import read_designs, read_scenario, read_tables

    with transaction(engine) as session:
        # Writing first takes the lock, so two first starts queue instead of failing.
        session.execute(delete(TableRow))
        session.execute(delete(DesignRow).where(DesignRow.stock))
        session.execute(delete(ScenarioRow).where(ScenarioRow.stock))
        own_designs, own_scenarios = (set(session.scalars(select(row.id))) for row in (DesignRow, ScenarioRow))
        for design in (design for path in stock_files("ships") for design in read_designs(path)):
            if design.id not in own_designs:
                store_design(session, design, stock=True)
        own_maps = set(session.scalars(select(MapRow.id).where(~MapRow.stock)))
        for scenario in (read_scenario(path).scenario for path in stock_files("scenarios")):
            if scenario.id not in own_scenarios and scenario.map.id not in own_maps:
                store_map(session, scenario.map, stock=True)
                store_scenario(session, scenario, stock=True)
        for file in map(read_tables, stock_files("tables")):
            for position, table in enumerate(file.tables):
                session.add(TableRow(rules=file.rules, id=table.id, position=position, document=to_json(table)))
        session.merge(SettingRow(key="stock", value=fingerprint))
