"""A fight that is fair by construction: both sides have the same force, on a map that is the same from either end."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.scenario.maps import Area, Celestial, Map, Spot
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Placement, Scenario, Setup, Side
from desktop.space import shapes
from desktop.space.cells import Cells
from desktop.space.grid import Cell
from ship_sheets.any_design import AnyDesign
from ship_sheets.design import Design

PLAYER, COMPUTER = "Blue", "Gold"


class Pattern(NamedTuple):
    # A stock mirror match, whose map, starts and goals are used.
    scenario: str
    # How many units a side may have.
    sizes: tuple[int, ...]
    designs: tuple[str, ...]


_WARSHIPS = tuple(f"{fleet}-{hull}" for fleet in ("meridian", "harrow", "tessera") for hull in ("frigate", "cruiser"))
PATTERNS = {
    "impulse": (
        Pattern("fighter-duel", (1,), ("viper", "raider", "asp", "kestrel", "shard")),
        Pattern("cruiser-duel", (1,), _WARSHIPS),
    ),
    "dogfight": (
        Pattern("mirror-dogfight", (2, 3), ("d6-viper", "d6-raider", "shrike-interceptor", "lamprey-corsair")),
    ),
    "chase": (Pattern("mirror-chase", (1, 2), ("midge-interceptor", "tern-fighter")),),
    "power": (
        Pattern("even-match", (1,), ("comet-corvette", "umbra-destroyer", "zenith-cruiser", "corona-battlecruiser")),
    ),
    "boarding": (
        Pattern("derelict", (3, 4), ("marine", "marine-sergeant", "heavy-gunner", "master-at-arms", "ursoid-boarder")),
    ),
}


@dataclass(frozen=True)
class QuickBattles:
    """What they are made from. It is read once, so that drawing another takes no time."""

    scenarios: Mapping[str, Scenario]
    designs: Mapping[str, AnyDesign]

    @classmethod
    def of(cls, library: Library) -> "QuickBattles":
        patterns, stock = sum(PATTERNS.values(), ()), library.documents.ids(stock_only=True)
        found = (library.documents.scenario(each.scenario) for each in patterns if each.scenario in stock)
        designs = library.designs.find({design for each in patterns for design in each.designs})
        return cls({each.id: each for each in found if each}, designs)

    def draw(self, rules: str, seed: int) -> Setup:
        """For showing: it has no tables until `Library.setup_of` has been given its scenario."""
        random = Random(seed)
        if not (patterns := [each for each in PATTERNS[rules] if each.scenario in self.scenarios]):
            raise Refusal(f"The library has no stock mirror match for the {rules} rules.")
        pattern = random.choice(patterns)
        model = self.scenarios[pattern.scenario]
        force = [self.designs[random.choice(pattern.designs)] for _ in range(random.choice(pattern.sizes))]
        plan, where = _with_terrain(model, random)
        # Whatever it is worth to be the first side, a coin decides who has it.
        names = random.sample((PLAYER, COMPUTER), 2)
        sides = tuple(_manned(side, name, force) for side, name in zip(model.sides, names, strict=True))
        title = f"{force[0].name} duel" if len(force) == 1 else f"{len(force)} against {len(force)}"
        briefing = f"Both sides have the same force{where}."
        scenario = replace(model, id="quick-battle", name=f"Quick battle: {title}", map=plan, sides=sides)
        return Setup(replace(scenario, summary="", briefing=briefing), {each.id: each for each in force}, {})


def _manned(side: Side, name: str, force: list[AnyDesign]) -> Side:
    def unit(start: Placement, design: AnyDesign, number: int) -> Placement:
        speed = min(start.speed, design.top_speed) if isinstance(design, Design) else start.speed
        called = f"{name} {number}" if force[1:] else f"{name} {design.name.split()[0]}"
        return replace(start, name=called, design=design.id, speed=speed, squad=name if start.squad else "")

    units = tuple(unit(side.units[n], design, n + 1) for n, design in enumerate(force))
    return replace(side, name=name, units=units, colour=1 if name == PLAYER else 2)


def _with_terrain(model: Scenario, random: Random) -> tuple[Map, str]:
    """Two of a kind, each where the other would be if the map were turned half round. And words for the place."""
    plan, facts = model.map, facts_of(model.rules)
    if facts.map_kind is None or plan.indoors:
        return plan, ", on a deck that is the same from either end" * plan.indoors

    def opposite(cell: Cell) -> Cell:
        return plan.columns + 1 - cell[0], plan.rows + 1 - cell[1]

    # In the middle of the map's length, well clear of the starts.
    reach = plan.columns // 10
    cell = plan.columns // 2 + random.randint(-reach, reach), plan.rows // 2 - random.randint(3, plan.rows // 4)
    match random.choice(("open", "moons", "asteroids")):
        case "moons":
            spots: list[Spot] = [plan.spot_at(plan.grid.centre(each)) for each in (cell, opposite(cell))]
            moons = tuple(Celestial(f"moon-{n}", "moon", spot) for n, spot in enumerate(spots, 1))
            return replace(plan, bodies=moons), ", between two moons"
        case "asteroids":
            drift = shapes.disc(plan.grid, cell, plan.rows // 12)
            field = Area("asteroids", "asteroids", Cells.of([*drift, *map(opposite, drift)]), -3, 3)
            return replace(plan, areas=(*plan.areas, field)), ", between two drifts of asteroids"
    return plan, ", in open space"
