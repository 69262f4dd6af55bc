"""Where a computer faction sends its ships."""

from collections.abc import Collection, Iterator
from random import Random

from desktop.campaign import orders
from desktop.campaign.orders import Order
from desktop.campaign.state import Ship
from desktop.campaign.view import KnownSystem, View
from desktop.scenario.sectors import distances

# In percent: the damage at which a ship makes for a shipyard, and the least strength for an attack.
_UNFIT = 35
_ODDS_WANTED = 85
# What it supposes that an unscouted system pays, and what a home or a shipyard is worth besides its income.
_GUESS, _HOME, _YARD = 15, 60, 15


def movements(view: View, docked: Collection[str], random: Random) -> Iterator[Order]:
    staff, groups = _Staff(view, random), dict[tuple[str, str, bool], list[Ship]]()
    present: dict[str, list[Ship]] = {}
    for ship in view.ships.values():
        if not ship.aboard and view.depot.role(ship) != "base":
            present.setdefault(view.where(ship), []).append(ship)
    for system, ships in present.items():
        bound = staff.dispose(view.systems[system], [ship for ship in ships if ship.id not in docked])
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
        self.to_front = distances(near, (each.id for each in systems if each.owner != view.faction or each.contacts))
        rivals = {rival.name for rival in view.factions if not rival.out} - {view.faction}
        hostile = (each for each in systems if each.owner in rivals or (each.home_of in rivals and not each.seen_on))
        self.to_enemy = distances(near, (each.id for each in hostile))
        self.to_yard = distances(near, (each.id for each in own if each.shipyard))
        trading = {view.where(ship) for ship in view.ships.values() if self.depot.role(ship) == "merchant"}
        ports = {each.id for each in own if not each.home_of and not self.threats[each.id]}
        self.ports, self.to_port = ports, distances(near, sorted(ports - trading))
        # The systems that some of its ships are already bound for, with the strength that is going.
        self.sent: dict[str, int] = {}

    def dispose(self, here: KnownSystem, ships: list[Ship]) -> dict[str, str]:
        """Where each ship is to go."""
        depot, bound = self.depot, {}
        merchants = [ship for ship in ships if depot.role(ship) == "merchant"]
        for ship in merchants[here.id in self.ports :]:
            bound[ship.id] = self._step(here, self.to_port, 0)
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
            if spare and near.owner != self.view.faction and not self.threats[near.id] and near.id not in self.sent:
                self.sent[near.id] = self._strength(fit[-1:])
                bound[fit.pop().id] = near.id
        return bound | {ship.id: target for ship in fit}

    def _strength(self, ships: list[Ship]) -> int:
        """Of those that would make the battle line, given the strongest first."""
        return self.depot.strength(self.view.with_craft(ships[: self.depot.figures.battle_line]))

    def _danger(self, system: KnownSystem) -> int:
        return max(self.threats[near] for near in (system.id, *system.neighbours))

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
        faction, strength = self.view.faction, self._strength(ships)

        def beats(threat: int) -> bool:
            return strength * 100 >= threat * _ODDS_WANTED

        around = self._by_worth(here)
        open_to_it = [near for near in around if beats(self.threats[near.id] - self.sent.get(near.id, 0))]
        home = next((each for each in (here, *around) if each.home_of == faction == each.owner), None)
        if home and self._danger(home) > self.sent.get(home.id, 0):
            return home.id
        if (self.threats[here.id] or here.owner != faction) and beats(self.threats[here.id]):
            return here.id
        wanted = [near for near in open_to_it if near.owner != faction or self.threats[near.id]]
        if fresh := [near for near in wanted if self.sent.get(near.id, 0) <= self._danger(near)]:
            return fresh[0].id
        if any(near.owner != faction for near in around) and not wanted and not self.threats[here.id]:
            # Too weak to go on: hold the line until more ships come up.
            return here.id
        return self._step(here, self.to_enemy or self.to_front, strength)

    def _step(self, here: KnownSystem, away: dict[str, int], strength: int) -> str:
        """One lane nearer, by a system that it is strong enough to enter."""
        safe = (near for near in (here.id, *here.neighbours) if self.threats[near] * _ODDS_WANTED <= strength * 100)
        return min(safe, key=lambda near: away.get(near, 0), default=here.id)
