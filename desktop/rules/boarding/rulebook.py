"""A battle's tables and options, read once into the shapes that the rules look things up in."""

from collections.abc import Mapping
from functools import lru_cache

from desktop.rules.boarding import catalogue
from desktop.rules.boarding.bodies import Anatomy
from desktop.rules.boarding.world import SECOND, World
from desktop.rules.common.fates import Scoring
from desktop.scenario.deck import Deck
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import Table
from ship_sheets.personal.trooper import Trooper

TURN_SECONDS = 6
LONGER_TURNS = {"one-minute turns": 60, "six-minute turns": 360, "one-hour turns": 3600}
OPTIONS = {
    "one-minute turns": "A turn lasts a minute",
    "six-minute turns": "A turn lasts six minutes",
    "one-hour turns": "A turn lasts an hour",
}

GUN_LEVEL, MELEE_BASE = "percent a level of gun expertise", "percent to hit in melee"
FUNCTIONS = "turn", "fire", "enter a vehicle", "leave a vehicle"
OTHER_FUNCTIONS = (
    *("open or shut a door", "force a locked door", "climb", "get down", "rise from kneeling", "rise from prone"),
    *("pick up a weapon", "break off"),
)
MODIFIERS = (
    *("fast target", "moving target", "kneeling target", "prone target", "low cover", "high cover"),
    *("target in melee", "firer walked", "firer ran", "badly wounded", "a level of melee expertise", "prone in melee"),
)


@lru_cache(maxsize=8)
def _anatomy(tables: tuple[Table, ...]) -> Anatomy:
    """Equal tables share one, and so the odds that have been worked out from it."""
    return Anatomy({table.id: table for table in tables})


class Rulebook:
    """All that needs only the tables."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        def figures(name: str) -> dict[str, int]:
            return {row[0]: int(row[1]) for row in tables[name].rows}

        self.gun_level, self.melee_base = (figures("basics")[name] for name in (GUN_LEVEL, MELEE_BASE))
        # Metres in six seconds.
        self.gaits = figures("gaits")
        # Tenths of a second.
        self.costs = {name: SECOND * n for name, n in (figures("functions") | figures("other-functions")).items()}
        # By stance, for each band.
        self.fire = {stance: tuple(map(int, row)) for stance, row in tables["fire"].by_row().items()}
        self.modifiers = figures("modifiers")
        self.species = catalogue.species(tables)
        self.unarmed = catalogue.weapons(tables)[catalogue.UNARMED]
        self.anatomy = _anatomy(tuple(tables.values()))
        levels = sorted(((int(least), name) for least, name in tables["victory-levels"].rows), reverse=True)
        self.scoring = Scoring(figures("victory-shares"), tuple(levels))

    def capability(self, trooper: Trooper) -> int:
        """Hand to hand: expertise + 2/5 of the five traits + 2, times the species' percent. A half rounds up."""
        armsman, other = self.species.get(trooper.species.strip().casefold(), self.species["other"])
        fifths = 5 * (trooper.melee_expertise + 2) + 2 * trooper.traits.total
        return (fifths * (armsman if trooper.armsman else other) + 250) // 500

    def chance_to_hit(self, trooper: Trooper, stance: str, band: int) -> int:
        """With a gun, before the modifiers of the moment. Band 0 is point-blank."""
        return self.fire[stance][band] + self.gun_level * trooper.gun_expertise


class Book(Rulebook):
    """With the scenario too."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.tables)
        self.scenario, self.map = setup.scenario, setup.scenario.map
        self.teams = {side.name: side.team for side in self.scenario.sides}
        seconds = max(LONGER_TURNS.get(option, TURN_SECONDS) for option in ("", *self.scenario.options))
        # Tenths of a second in a turn.
        self.budget = SECOND * seconds
        self._deck = Deck.of(self.map)
        self.doors = self._deck.plan.doors

    @classmethod
    def of(cls, setup: Setup) -> "Book":
        return setup.derived(cls)

    def deck(self, world: World) -> Deck:
        return self._deck.now(world.open_doors, world.vehicles)
