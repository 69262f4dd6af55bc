"""Maps and scenarios. A scenario names its map, so that one map can serve many."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import Engine, delete, func, select
from sqlalchemy.orm import Session

from desktop.database.connection import StorageError, transaction
from desktop.database.designs import store_design, stored_design
from desktop.database.models import ImageRow, MapRow, ScenarioRow
from desktop.database.seen import Seen
from desktop.database.table_sets import store_table_set
from desktop.exchange.codec import from_json, to_json
from desktop.scenario.editing import with_craft_stowed
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import RULE_FACTS
from desktop.scenario.scenario import Scenario
from desktop.scenario.tables import TableSet
from ship_sheets.any_design import AnyDesign


class Documents:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def maps(self, own_only: bool = False) -> list[Map]:
        """Every map, for listing: without its background picture. A scenario with no map has a blank, left out."""
        with transaction(self._engine) as session:
            rows = session.scalars(select(MapRow).where(~MapRow.stock | (not own_only)).order_by(MapRow.name))
            blanks = _blanks(session)
            return [_map(session, row, False) for row in rows if row.id not in blanks]

    def scenarios(self) -> list[Scenario]:
        """Every scenario, for listing: without its map's background picture."""
        with transaction(self._engine) as session:
            rows = session.scalars(select(ScenarioRow).order_by(ScenarioRow.stock.desc(), ScenarioRow.position))
            return [_scenario(session, row, False) for row in rows]

    def map(self, map_id: str) -> Map | None:
        with transaction(self._engine) as session:
            row = session.get(MapRow, map_id)
            return _map(session, row, True) if row else None

    def scenario(self, scenario_id: str) -> Scenario | None:
        with transaction(self._engine) as session:
            row = session.get(ScenarioRow, scenario_id)
            return _scenario(session, row, True) if row else None

    def ids(self, stock_only: bool = False) -> set[str]:
        """The ids of maps and scenarios. No map has a scenario's id, so that one id names one thing."""
        with transaction(self._engine) as session:
            queries = (select(row.id).where(row.stock | (not stock_only)) for row in (MapRow, ScenarioRow))
            return {found for query in queries for found in session.scalars(query)}

    def scenarios_on(self, map_id: str, besides: str = "") -> list[str]:
        """The names of the scenarios that use a map."""
        with transaction(self._engine) as session:
            return list(
                session.scalars(select(ScenarioRow.name).where(ScenarioRow.map_id == map_id, ScenarioRow.id != besides))
            )

    def save(
        self,
        maps: Iterable[Map] = (),
        scenarios: Iterable[Scenario] = (),
        designs: Iterable[AnyDesign] = (),
        table_sets: Iterable[TableSet] = (),
        over: Seen | None = None,
    ) -> None:
        """Store all of these or none, in place of any with the same ids. A scenario's own map must be stored too.

        With `over`, only what it has seen is replaced. It sees a scenario `apart_from_its_map`.
        """
        with transaction(self._engine) as session:
            store_belongings(session, designs, table_sets, over)
            for plan in maps:
                _refuse_stock(held := session.get(MapRow, plan.id))
                if over and held:
                    over.check(_map(session, held, True), plan)
                store_map(session, plan, stock=False)
            for scenario in scenarios:
                _refuse_stock(row := session.get(ScenarioRow, scenario.id))
                if over and row:
                    over.check(apart_from_its_map(_bare_scenario(row)), apart_from_its_map(scenario))
                store_scenario(session, scenario, stock=False)

    def delete(self, document_id: str) -> None:
        """Delete a scenario, which leaves its map; or a map that no scenario uses."""
        if users := self.scenarios_on(document_id):
            raise StorageError(f"This map is used by {', '.join(f'“{name}”' for name in users)}.")
        with transaction(self._engine) as session:
            blanks = _blanks(session)
            for row in (session.get(ScenarioRow, document_id), session.get(MapRow, document_id)):
                if row:
                    _refuse_stock(row)
                    session.delete(row)
            session.flush()
            session.execute(delete(MapRow).where(MapRow.id.in_(blanks - _blanks(session)), ~MapRow.stock))
            _forget_unused_images(session)


def apart_from_its_map(scenario: Scenario) -> Scenario:
    """All that is the scenario's own, as the editor opens it."""
    return with_craft_stowed(replace(scenario, map=Map(scenario.map.id)))


def store_belongings(
    session: Session, designs: Iterable[AnyDesign], table_sets: Iterable[TableSet], over: Seen | None
) -> None:
    """The designs and tables that come with a scenario or a plan."""
    for table_set in table_sets:
        store_table_set(session, table_set, over)
    for design in designs:
        if over:
            over.check(stored_design(session, design.id), design)
        store_design(session, design, stock=False)


def _blanks(session: Session) -> set[str]:
    """The ids of the empty maps that only stand in, for scenarios whose rules use none."""
    mapless = [rules for rules, facts in RULE_FACTS.items() if not facts.map_kind]
    users = select(ScenarioRow.map_id)
    stands_in = MapRow.id.in_(users), MapRow.id.not_in(users.where(ScenarioRow.rules.not_in(mapless)))
    rows = session.scalars(select(MapRow).where(*stands_in, MapRow.image_id.is_(None)))
    return {row.id for row in rows if not _map(session, row, False).things}


def _refuse_stock(row: MapRow | ScenarioRow | None) -> None:
    if row and row.stock:
        raise StorageError(f"“{row.name}” comes with Hexwake, and cannot be changed. Edit a copy.")


def store_map(session: Session, plan: Map, stock: bool) -> None:
    # The picture is stored apart, so that an edit does not write it again.
    image, image_id = plan.background, None
    if image:
        image_id = hashlib.sha256(image.image.encode()).hexdigest()
        if not session.scalar(select(ImageRow.id).where(ImageRow.id == image_id)):
            session.add(ImageRow(id=image_id, base64=image.image))
            session.flush()
        plan = replace(plan, background=replace(image, image=""))
    session.merge(MapRow(id=plan.id, name=plan.name, stock=stock, image_id=image_id, document=to_json(plan)))
    session.flush()
    _forget_unused_images(session)


def store_scenario(session: Session, scenario: Scenario, stock: bool) -> None:
    document = to_json(replace(scenario, map=Map()))
    del document["map"]
    row = session.get(ScenarioRow, scenario.id)
    position = row.position if row else (session.scalar(select(func.max(ScenarioRow.position))) or 0) + 1
    names = {"id": scenario.id, "name": scenario.name, "rules": scenario.rules, "map_id": scenario.map.id}
    session.merge(ScenarioRow(**names, stock=stock, position=position, document=document))


def _forget_unused_images(session: Session) -> None:
    used = select(MapRow.image_id).where(MapRow.image_id.is_not(None))
    session.execute(delete(ImageRow).where(ImageRow.id.not_in(used)))


def _map(session: Session, row: MapRow, with_picture: bool) -> Map:
    plan = from_json(Map, row.document, f"map {row.id}")
    image = session.get(ImageRow, row.image_id) if with_picture and row.image_id else None
    return replace(plan, background=replace(plan.background, image=image.base64) if image and plan.background else None)


def _bare_scenario(row: ScenarioRow) -> Scenario:
    return from_json(Scenario, row.document | {"map": {"id": row.map_id}}, f"scenario {row.id}")


def _scenario(session: Session, row: ScenarioRow, with_picture: bool) -> Scenario:
    return replace(_bare_scenario(row), map=_map(session, session.get_one(MapRow, row.map_id), with_picture))
