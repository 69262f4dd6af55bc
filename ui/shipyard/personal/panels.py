"""The character editor's plain forms: who a character is, what it can do, and its armour."""

from dataclasses import fields, replace
from functools import partial
from typing import Any

from desktop.play.trooper_review import capability_sum
from desktop.rules.boarding import catalogue
from ship_sheets.personal import trooper as limits
from ship_sheets.personal.gear import ATTACKS, BARE, CLASSES, REGIONS, Armour
from ship_sheets.personal.trooper import BODIES, Traits, Trooper
from ui.editor.fields import Options, Read, Write
from ui.sheets.damage_form import with_item
from ui.shipyard.fields import DesignFields
from ui.shipyard.personal.document import TrooperDocument

_LONGEST_NAME = 100


def _with_part(part: str, field: str, trooper: Trooper, value: object) -> Trooper:
    """Armour that is changed is the player's own, wherever it began."""
    changes = {field: value} | ({"origin": "house"} if part == "armour" else {})
    changed: Any = replace(getattr(trooper, part), **changes)
    return replace(trooper, **{part: changed})


class _TrooperFields(DesignFields[TrooperDocument]):
    def tied_part(self, name: str, part: str, field: str, merges: bool = False) -> tuple[str, Read, Write]:
        write = self.writer(name, partial(_with_part, part, field), merges)
        return name, lambda: getattr(getattr(self.document.design, part), field), write


class GeneralPanel(_TrooperFields):
    def __init__(self, document: TrooperDocument) -> None:
        super().__init__(document)
        for field in ("name", "fleet", "role"):
            self.text(*self.tied(field.title(), field))
        self.choice(*self.tied("Species", "species"), self._species)
        self.choice(*self.tied("Body", "body"), [(body.capitalize(), body) for body in BODIES])
        self.flag(*self.tied("Armsman", "armsman"))
        self.paragraph(*self.tied("Description", "description"))
        self.explain(
            {
                "Species": "It sets the percent of capability. Add a species in the rule tables",
                "Body": "It sets the hit locations. A solid body has none. Only a humanoid has five levels of wound",
                "Armsman": "Trained to fight hand to hand, which raises capability",
            }
        )

    def _species(self) -> Options:
        own = self.document.design.species
        known = (name for name in catalogue.species(self.document.tables) if name != own.casefold())
        return sorted((name[:1].upper() + name[1:], name) for name in (*known, own))


class AbilitiesPanel(_TrooperFields):
    def __init__(self, document: TrooperDocument) -> None:
        super().__init__(document)
        self.number(*self.tied("Damage Factor", "damage_factor"), (1, limits.MOST_DAMAGE_FACTOR))
        self.number(*self.tied("Gun expertise", "gun_expertise"), (0, limits.MOST_EXPERTISE))
        self.number(*self.tied("Melee expertise", "melee_expertise"), (0, limits.MOST_EXPERTISE))
        self.heading("Traits")
        for trait in fields(Traits):
            self.number(*self.tied_part(trait.name.title(), "traits", trait.name, True), (1, limits.MOST_TRAIT))
        self.heading("Hand-to-hand capability")
        self.note(lambda: capability_sum(document.book, document.design))
        self.explain({"Damage Factor": "The points of wounds that put it out of action"})


class ArmourPanel(_TrooperFields):
    def __init__(self, document: TrooperDocument) -> None:
        super().__init__(document)
        self.choice("Catalogue", self._listed_as, self.writer("Armour", self._wearing), self._on_offer)
        _, name, _ = self.tied_part("Name", "armour", "name")
        self.checked("Name", name, str, partial(_with_part, "armour", "name")).setMaxLength(_LONGEST_NAME)
        self.heading("Its class against")
        ends = {CLASSES[0]: ", the best", BARE: ", bare skin"}
        for attack in ATTACKS:
            self.choice(
                *self.tied_part(attack.capitalize(), "armour", attack), [(c + ends.get(c, ""), c) for c in CLASSES]
            )
        self.heading("It covers")
        for region in REGIONS:
            self.flag(
                region.capitalize(),
                partial(self._covers, region),
                self.writer("what it covers", partial(self._covering, region)),
            )
        self.when = lambda: document.design.body == "solid"
        self.note(lambda: "A solid body has no locations, so its armour has no gaps.")
        self.explain(
            {
                "Catalogue": "Start from armour of the rule tables, and change whatever you like",
                "Missile": "Bullets, thrown weapons and blasts",
            }
        )

    def _catalogue(self) -> dict[str, Armour]:
        return {Armour().name: Armour(), **catalogue.armours(self.document.tables)}

    def _listed_as(self) -> str | None:
        worn = self.document.design.armour
        return next(
            (name for name, each in self._catalogue().items() if replace(worn, origin=each.origin) == each), None
        )

    def _on_offer(self) -> Options:
        own = [("Your own", None)] * (self._listed_as() is None)
        return [*own, *((f"{name}  {each.code}", name) for name, each in self._catalogue().items())]

    def _wearing(self, trooper: Trooper, name: str | None) -> Trooper:
        return replace(trooper, armour=self._catalogue()[name]) if name else trooper

    def _covers(self, region: str) -> bool:
        return region in self.document.design.armour.covers

    def _covering(self, region: Any, trooper: Trooper, covered: bool) -> Trooper:
        wanted = with_item(trooper.armour.covers, region, covered)
        return _with_part("armour", "covers", trooper, tuple(each for each in REGIONS if each in wanted))
