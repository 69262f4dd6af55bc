"""Where a computer faction sends its ships."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from random import Random

from desktop.campaign import orders
from desktop.campaign.orders import Order
from desktop.campaign.state import Ship
from desktop.campaign.view import KnownSystem, View
from desktop.scenario.sectors import distances

# In percent: the damage at which a ship makes for a shipyard, and the least strength for an attack.
_UNFIT = 35
_ODDS_WANTED = 85
_ODDS_AT_A_YARD = 170
# What it supposes that an unscouted system pays, and what a home or a shipyard is worth besides its income.
_GUESS, _HOME, _YARD = 15, 60, 15
# What a point of ships won or saved is worth, against a point of income.
_SHARE_OF_SHIPS = 0.2
_CHANCE_OF_ATTACK = 0.7
# A choice may look up to this many times as good as it is, so that an enemy cannot count on it.
_WHIM = 1.3


def movements(view: View, docked: Collection[str], random: Random) -> Iterator[Order]:
    staff, groups = _Staff(view, random), dict[tuple[str, str, bool], list[Ship]]()
    present: dict[str, list[Ship]] = {}
    for ship in view.ships.values():
        if not ship.aboard and view.depot.role(ship) != "base":
            present.setdefault(view.where(ship), []).append(ship)
    guards = staff.home_guards(present, docked)
    for system, ships in present.items():
        free = [ship for ship in ships if ship.id not in docked and ship.id not in guards]
        bound = staff.dispose(view.systems[system], free) | guards
        for ship in ships:
            key = system, bound.get(ship.id, system), view.depot.role(ship) == "merchant"
            groups.setdefault(key, []).append(ship)
    for (system, to, _), ships in groups.items():
        fleet = ships[0].fleet
        if {ship.id for ship in view.ships_of(fleet)} != {ship.id for ship in ships}:
            yield orders.Form(tuple(ship.id for ship in ships), to=to)
        elif to != system:
            yield orders.Move(fleet, to)


class _Staff:
    def __init__(self, view: View, random: Random) -> None:
        self.view, self.depot, self.random = view, view.depot, random
        systems, near = view.systems.values(), {each.id: each.neighbours for each in view.systems.values()}
        own = [each for each in systems if each.owner == view.faction]
        self.threats = {each.id: max(map(view.threat, each.contacts), default=0) for each in systems}
        self.raiders = {each.id: max((view.threat(c, "warship") for c in each.contacts), default=0) for each in systems}
        self.forts, self.building = Counter[str](), Counter[str]()
        for base in (ship for ship in view.ships.values() if self.depot.role(ship) == "base"):
            self.forts[view.where(base)] += self.depot.strength([base])
        for build in view.builds.values():
            self.building[build.system] += build.cost
        self.to_front = distances(near, (each.id for each in systems if each.owner != view.faction or each.contacts))
        rivals = {rival.name for rival in view.factions if not rival.out} - {view.faction}
        hostile = (each for each in systems if each.owner in rivals or (each.home_of in rivals and not each.seen_on))
        self.to_enemy = distances(near, (each.id for each in hostile))
        self.to_yard = distances(near, (each.id for each in own if each.shipyard))
        self.to_home = distances(near, (each.id for each in own if each.home_of))
        trading = {view.where(ship) for ship in view.ships.values() if self.depot.role(ship) == "merchant"}
        ports = {each.id for each in own if not each.home_of and not self._danger(each)}
        self.ports, self.to_port = ports, distances(near, sorted(ports - trading))
        # The systems that some of its ships are already bound for, with the strength that is going.
        self.sent: dict[str, int] = {}

    def home_guards(self, present: Mapping[str, list[Ship]], docked: Collection[str]) -> dict[str, str]:
        """A home with no base, and an enemy within a lane, has first call on the warships that can be there in time."""
        bound: dict[str, str] = {}
        for home in self.view.systems.values():
            if not home.home_of or home.owner != self.view.faction or self.forts[home.id] or not self._danger(home):
                continue
            near = [ship for system in home.neighbours for ship in present.get(system, ()) if ship.id not in docked]
            guard: list[Ship] = []
            for ships in (present.get(home.id, []), near):
                for ship in sorted(ships, key=lambda ship: -self._strength([ship])):
                    wanted = len(guard) < self.depot.figures.battle_line and self._strength(guard) < self._danger(home)
                    if wanted and self.depot.role(ship) == "warship" and ship.id not in bound:
                        guard.append(ship)
            bound |= {ship.id: home.id for ship in guard}
            self.sent[home.id] = self._strength(guard)
        return bound

    def dispose(self, here: KnownSystem, ships: list[Ship]) -> dict[str, str]:
        """Where each ship is to go."""
        depot, bound = self.depot, {}
        merchants = [ship for ship in ships if depot.role(ship) == "merchant"]
        for ship in merchants[here.id in self.ports :]:
            step = self._step(here, self.to_port, 0)
            exposed = self._danger(self.view.systems[step]) or not self.to_port
            bound[ship.id] = self._step(here, self.to_home, 0) if exposed else step
        fit = []
        for ship in (ship for ship in ships if depot.role(ship) == "warship"):
            if self.to_yard and (depot.damage(ship) >= _UNFIT or depot.crippled(ship)):
                bound[ship.id] = self._step(here, self.to_yard, 0)
            else:
                fit.append(ship)
        fit.sort(key=lambda ship: -self._strength([ship]))
        if not fit:
            return bound
        target = self._objective(here, fit)
        self.sent[target] = self.sent.get(target, 0) + self._strength(fit)
        # What the battle line can spare takes the empty systems round about.
        for near in self._by_worth(here):
            spare = len(fit) > 1 and self._strength(fit[:-1]) >= self._danger(self.view.systems[target])
            safe = not self.threats[near.id] and self._danger(near) <= self._strength(fit[-1:])
            if spare and safe and near.owner != self.view.faction and near.id not in self.sent:
                self.sent[near.id] = self._strength(fit[-1:])
                bound[fit.pop().id] = near.id
        return bound | {ship.id: target for ship in fit}

    def _strength(self, ships: list[Ship]) -> int:
        """Of those that would make the battle line, given the strongest first."""
        return self.depot.strength(self.view.with_craft(ships[: self.depot.figures.battle_line]))

    def _danger(self, system: KnownSystem) -> int:
        """The strongest enemy that could be there after the next move."""
        return max(self.raiders[near] for near in (system.id, *system.neighbours))

    def _worth(self, system: KnownSystem) -> int:
        income = _GUESS if system.income is None else system.income
        # What is taken from an enemy counts twice: it has less, too.
        prize = income * (1 + (system.owner not in (None, self.view.faction)))
        return prize + _HOME * bool(system.home_of) + _YARD * bool(system.shipyard)

    def _by_worth(self, here: KnownSystem) -> list[KnownSystem]:
        around = [self.view.systems[near] for near in here.neighbours]
        self.random.shuffle(around)
        return sorted(around, key=lambda near: 10 * self.to_enemy.get(near.id, 0) - self._worth(near))

    def _objective(self, here: KnownSystem, ships: list[Ship]) -> str:
        """Where it can win or save the most. With nothing to do within a lane, it closes on the enemy."""
        strength = self._strength(ships)
        around = self._by_worth(here)
        values = {system.id: self._value(system, strength) for system in (here, *around)}
        raiders = [near.id for near in around if self.raiders[near.id]]
        # An attack on the one fleet that threatens this system guards it too, since they would meet on the lane.
        if len(raiders) == 1 and values[raiders[0]] and here.owner == self.view.faction:
            values[raiders[0]] += values[here.id]
        best = max(values, key=lambda system: values[system] * self.random.uniform(1, _WHIM))
        if values[best]:
            return best
        if raiders and self._danger(here) * _ODDS_WANTED > strength * 100:
            return self._step(here, self.to_yard, strength)
        return self._step(here, self.to_enemy or self.to_front, strength)

    def _value(self, system: KnownSystem, strength: int) -> float:
        sent, threat, danger = self.sent.get(system.id, 0), self.threats[system.id], self._danger(system)
        own, strength = system.owner == self.view.faction, strength + sent + self.forts[system.id]
        covered = sent + self.forts[system.id] >= max(1, danger, threat)
        if not own and (system.shipyard or system.home_of):
            # New ships may be there by now, and an enemy does not give such a place up.
            threat = threat * _ODDS_AT_A_YARD // 100
        if covered or (own and not danger) or strength * 100 < threat * _ODDS_WANTED:
            return 0
        worth = self._worth(system) + self.building[system.id] * _SHARE_OF_SHIPS
        if own and not threat:
            # The enemy may go elsewhere, and may be too strong if it comes.
            return worth * _CHANCE_OF_ATTACK * (strength * 100 >= danger * _ODDS_WANTED or bool(system.home_of))
        return (worth + threat * _SHARE_OF_SHIPS) * min(1, strength / max(1, danger))

    def _step(self, here: KnownSystem, away: dict[str, int], strength: int) -> str:
        """One lane nearer, by a system that it is strong enough to enter."""
        safe = (near for near in (here.id, *here.neighbours) if self.threats[near] * _ODDS_WANTED <= strength * 100)
        return min(safe, key=lambda near: away.get(near, 0), default=here.id)
