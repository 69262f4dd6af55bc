"""The families of design, and a design of any of them, as files and battles hold it."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

from ship_sheets.craft import Craft
from ship_sheets.design import Design, Kind
from ship_sheets.personal.trooper import Trooper
from ship_sheets.power_ship import PowerShip

Family = Literal["boxed", "craft", "power", "character"]
# For `isinstance`. Annotations take `AnyDesign`, which files can be read as.
SomeDesign = Design | Craft | PowerShip | Trooper


class FamilyFacts(NamedTuple):
    design: type[SomeDesign]
    # The values that the `kind` of its designs may have.
    kinds: tuple[str, ...]
    one: str
    many: str


FAMILIES: dict[Family, FamilyFacts] = {
    "boxed": FamilyFacts(Design, get_args(Kind), "an impulse design", "impulse designs"),
    "craft": FamilyFacts(Craft, ("craft",), "a D6 craft", "D6 craft"),
    "power": FamilyFacts(PowerShip, ("power",), "a power ship", "power ships"),
    "character": FamilyFacts(Trooper, ("character",), "a character", "characters"),
}
# Pydantic puts these into the place of an error, where they would mean nothing to a player.
FAMILY_TAGS = tuple(f"<{family}>" for family in FAMILIES)


def family_of(kind: object) -> Family:
    """
    >>> family_of("fighter"), family_of("character")
    ('boxed', 'character')
    """
    return next((family for family, facts in FAMILIES.items() if kind in facts.kinds), "boxed")


class _ByKind:
    def __get_pydantic_core_schema__(self, source: object, handler: Any) -> dict[str, Any]:
        kinds = [kind for facts in FAMILIES.values() for kind in facts.kinds]

        def tag(value: object) -> str | None:
            kind = value.get("kind") if isinstance(value, dict) else getattr(value, "kind", None)
            return f"<{family_of(kind)}>" if kind in kinds or not isinstance(value, dict) else None

        choices = {f"<{family}>": handler.generate_schema(facts.design) for family, facts in FAMILIES.items()}
        refusal = {"custom_error_type": "kind", "custom_error_message": f"its “kind” is one of: {', '.join(kinds)}"}
        return {"type": "tagged-union", "choices": choices, "discriminator": tag, **refusal}


AnyDesign = Annotated[SomeDesign, _ByKind()]
