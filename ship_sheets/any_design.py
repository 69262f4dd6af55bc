"""A design of either family, as files and battles hold it."""

from typing import Annotated, Any

from ship_sheets.craft import Craft
from ship_sheets.design import Design

# Pydantic puts these into the place of an error, where they would mean nothing to a player.
FAMILY_TAGS = "<design>", "<craft>"


class _ByKind:
    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> dict[str, Any]:
        def family(value: object) -> str:
            kind = value.get("kind") if isinstance(value, dict) else getattr(value, "kind", None)
            return FAMILY_TAGS[kind == "craft"]

        choices = dict(zip(FAMILY_TAGS, map(handler.generate_schema, (Design, Craft)), strict=True))
        return {"type": "tagged-union", "choices": choices, "discriminator": family}


AnyDesign = Annotated[Design | Craft, _ByKind()]
