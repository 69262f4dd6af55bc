"""A character's sheet: the one drawing for the screen, paper and reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from math import ceil

from desktop.play.papers.body_diagram import body_diagram, wound_mark
from desktop.play.papers.card import box_rows, card_heading, figure_tile, plain_row, remark_rows
from desktop.play.papers.craft_marks import Inks, stacked, title
from desktop.play.papers.marks import Block, Mark, Shape, Tile, Words, rough_width
from desktop.rules.boarding.bodies import Location
from ship_sheets.personal.gear import ATTACKS, BANDS, BARE, CLASSES, NEVER, REGIONS, PersonalWeapon
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import WOUND_LEVELS, Injuries, Wound

# More rounds than this are written as a number.
MOST_ROUND_BOXES = 40
_TRAITS = ("Dex", "Agil", "Str", "Con", "IQ")
_FIGURE = 176


@dataclass(frozen=True)
class TrooperCard:
    trooper: Trooper
    # From the tables: its body's locations, and its percent to hit in melee and by stance at each of `BANDS`.
    locations: Mapping[str, Location]
    capability: int
    melee: int
    to_hit: Mapping[str, Sequence[int]]
    injuries: Injuries = field(default_factory=Injuries)
    # For a battle: by a weapon's name, the rounds that it has used and a word such as “dropped”.
    fired: Mapping[str, int] = field(default_factory=dict)
    weapon_states: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    # In the combat window the referee rolls the locations, and the weapons must be in view.
    weapons_first: bool = False

    def heading(self, width: float, inks: Inks) -> Block:
        return card_heading(self.trooper.name, self.trooper.points, kind_text(self.trooper), width, inks)

    def state_rows(self, width: float, inks: Inks, picture: float) -> list[Block]:
        trooper, injuries = self.trooper, self.injuries
        lost = min(injuries.points, trooper.damage_factor)
        return [
            self._figures(width, inks, max(picture, _FIGURE)),
            *remark_rows(self._remarks(), width, inks),
            stacked(
                [
                    title("Damage Factor", width, inks, "out of action at none"),
                    box_rows("", trooper.damage_factor, lost, width, inks),
                    _legend(width, inks),
                ]
            ),
            *(_wound_row(wound, width, inks) for wound in injuries.wounds),
            *(() if self.weapons_first else self._locations(width, inks)),
        ]

    def fitting_rows(self, width: float, inks: Inks) -> list[Block]:
        weapons = [self._weapon(weapon, width, inks) for weapon in self.trooper.weapons]
        head = title("Weapons", width, inks, "the least d10 that penetrates each class" * bool(weapons))
        first, *others = weapons or [plain_row("Unarmed", width, inks)]
        rows = [stacked([head, first]), *others]
        rows += [self._to_hit(width, inks)] * any(weapon.ranged for weapon in self.trooper.weapons)
        return [*rows, *(self._locations(width, inks) if self.weapons_first else ())]

    def summary(self) -> str:
        trooper = self.trooper
        parts = [
            f"Damage Factor {self.injuries.left(trooper)} of {trooper.damage_factor}",
            f"armour {trooper.armour.code}",
            *(f"{wound.level} wound to the {wound.location}" for wound in self.injuries.wounds),
        ]
        return f"{trooper.name}: {', '.join([*parts, *self._remarks()])}"

    def _remarks(self) -> Iterator[str]:
        trooper, injuries = self.trooper, self.injuries
        if injuries.out_of_action(trooper):
            yield "Dead" if injuries.dead(trooper) else "Out of action"
        elif "slowed" in injuries.effects:
            yield "Slowed"
        yield from self.notes

    def _armoured(self, location: Location) -> bool:
        return any(self.trooper.armour.against(attack, location.region) != BARE for attack in ATTACKS)

    def _figures(self, width: float, inks: Inks, height: float) -> Block:
        trooper, armour, left = self.trooper, self.trooper.armour, self.injuries.left(self.trooper)
        worst = {name: level for name in self.locations if (level := self.injuries.worst_at(name))}
        armoured = {name: self._armoured(location) for name, location in self.locations.items()}
        body = body_diagram(trooper.body, armoured, worst, height, inks)
        hurt, x = left < trooper.damage_factor, body.width + 12
        room, pitch = width - x, (height - 80) / 4
        figures = {
            "Damage Factor": f"{left} of {trooper.damage_factor}" if hurt else str(left),
            "Capability": str(self.capability),
            "Gun expertise": str(trooper.gun_expertise),
            "Melee expertise": f"{trooper.melee_expertise} ({self.melee}%)",
        }
        marks: list[Mark] = [body.at(0, 4)]
        for n, (name, figure) in enumerate(figures.items()):
            marks += figure_tile(name, figure, x, 4 + pitch * n, room, pitch, inks, hurt and not n)
        y = 4 + 4 * pitch
        marks += [
            _columns(dict(zip(_TRAITS, astuple(trooper.traits), strict=True)), room, inks).at(x, y + 1),
            Words(x + 1, y + 33, room - 2, 16, armour.name, 11.5, "left", True, inks.text),
            _columns({attack.capitalize(): armour.against(attack) for attack in ATTACKS}, room, inks).at(x, y + 50),
        ]
        return Block(width, height + 8, marks)

    def _locations(self, width: float, inks: Inks) -> Iterator[Block]:
        """Each with a mark for every wound to it, or room to pencil one in."""
        if self.trooper.body == "solid":
            return
        places, half = list(self.locations.values()), (width - 10) / 2
        down, covers = ceil(len(places) / 2), self.trooper.armour.covers
        partly = 0 < len(covers) < len(REGIONS)
        marks: list[Mark] = []
        for n, place in enumerate(places):
            x, y = n // down * (half + 10), n % down * 14.5
            wounds = [wound for wound in self.injuries.wounds if wound.location == place.name][-3:]
            faces = "–".join(map(str, dict.fromkeys((place.faces[0], place.faces[-1]))))
            name = place.name + "*" * (partly and not self._armoured(place))
            marks += [
                Words(x, y, 31, 14, faces, 10, "right", ink=inks.muted),
                Words(x + 36, y, half - 59 - 9 * len(wounds), 14, name, 11, "left", bool(wounds), inks.text),
                Words(x + half - 21, y, 21, 14, _signed(place.aim), 10, "right", ink=inks.muted),
                *(wound_mark(w.level, x + half - 26 - 9 * at, y + 7, 8, inks) for at, w in enumerate(wounds)),
                Shape([(x, y + 14.2), (x + half, y + 14.2)], pen=0.3, ink=inks.rule),
            ]
        aside = "d100, and the modifier to aim" + "; * bare" * partly
        yield stacked([title("Hit locations", width, inks, aside), Block(width, 14.5 * down + 2, marks)])

    def _weapon(self, weapon: PersonalWeapon, width: float, inks: Inks) -> Block:
        state, used = self.weapon_states.get(weapon.name, ""), self.fired.get(weapon.name, 0)
        rounds = weapon.rounds or 0
        aside = [f"{rounds - used} of {rounds} rounds"] * (rounds > MOST_ROUND_BOXES) + [state] * bool(state)
        room = min(width / 2, 1.1 * rough_width(", ".join(aside), 11))
        marks = [
            Words(0, 2, width - room - 4, 17, weapon.name, 12.5, "left", True, inks.text),
            Words(width - room, 2, room, 17, ", ".join(aside), 11, "right", ink=inks.warning if state else inks.muted),
            Words(0, 18, width, 15, weapon_text(weapon), 11, "left", ink=inks.muted),
        ]
        needs = {name: "–" if need == NEVER else need for name, need in zip(CLASSES, weapon.penetration, strict=True)}
        rows = [Block(width, 35, marks), _columns(needs, width, inks), Block(width, 3, [])]
        if 0 < rounds <= MOST_ROUND_BOXES:
            rows.append(box_rows("Rounds", rounds, used, width, inks, "round"))
        return stacked(rows)

    def _to_hit(self, width: float, inks: Inks) -> Block:
        left, pitch = 56, (width - 56) / len(BANDS)
        marks: list[Mark] = [
            Words(left + pitch * n, 0, pitch - 1, 14, band.capitalize(), 10, ink=inks.muted)
            for n, band in enumerate(BANDS)
        ]
        for line, (stance, percents) in enumerate(self.to_hit.items()):
            y = 15 + 18 * line
            marks += [
                Tile(0, y, width, 16, inks.panel),
                Words(4, y, left - 4, 16, stance.capitalize(), 11, "left", ink=inks.muted),
            ]
            marks += [
                Words(left + pitch * n, y, pitch, 16, str(each), 12, bold=True, ink=inks.text)
                for n, each in enumerate(percents)
            ]
        return stacked(
            [title("To hit", width, inks, "percent, with expertise"), Block(width, 15 + 18 * len(self.to_hit), marks)]
        )


def kind_text(trooper: Trooper) -> str:
    """
    >>> kind_text(Trooper("", "", 0, species="silicate", body="solid", armsman=True, role="guard"))
    'Silicate armsman · solid body · guard'
    """
    who = trooper.species[:1].upper() + trooper.species[1:] + " armsman" * trooper.armsman
    return " · ".join(
        filter(None, (who, f"{trooper.body} body" * (trooper.body != "humanoid"), trooper.fleet, trooper.role))
    )


def weapon_text(weapon: PersonalWeapon) -> str:
    """
    >>> weapon_text(PersonalWeapon("Rifle", "energy", (5,) * 11, 2, (4, 12, 24, 60, 150), shots=2))
    'Energy · wound +2 · 2 shots · 4/12/24/60/150 m'
    """
    reach = f"{'/'.join(map(str, weapon.ranges))} m" if weapon.ranged else "in melee" * (weapon.attack != "melee")
    parts = (
        weapon.attack.capitalize(),
        f"wound {_signed(weapon.wound_factor)}",
        f"{weapon.shots} shots" * (weapon.shots > 1),
    )
    return " · ".join(filter(None, (*parts, reach)))


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _columns(figures: Mapping[str, object], width: float, inks: Inks) -> Block:
    """Each figure under its name."""
    pitch, marks = (width + 2) / len(figures), list[Mark]()
    for n, (name, figure) in enumerate(figures.items()):
        marks += [
            Tile(pitch * n, 0, pitch - 2, 29, inks.panel),
            Words(pitch * n, 1, pitch - 2, 12, name, 9.5, ink=inks.muted),
            Words(pitch * n, 12, pitch - 2, 16, str(figure), 12.5, bold=True, ink=inks.text),
        ]
    return Block(width, 30, marks)


def _legend(width: float, inks: Inks) -> Block:
    lengths = [16 + rough_width(level, 10) for level in WOUND_LEVELS]
    x, marks = 0.0, list[Mark]()
    for level, length in zip(WOUND_LEVELS, lengths, strict=True):
        room = length * width / sum(lengths)
        marks += [
            wound_mark(level, x + 6, 8, 9, inks),
            Words(x + 14, 1, room - 14, 14, level, 10, "left", ink=inks.muted),
        ]
        x += room
    return Block(width, 17, marks)


def _wound_row(wound: Wound, width: float, inks: Inks) -> Block:
    words = ", ".join((f"{wound.location[:1].upper()}{wound.location[1:]}: {wound.level}", *wound.effects))
    marks: list[Mark] = [
        wound_mark(wound.level, 6, 8, 10, inks),
        Words(16, 0, width - 44, 16, words, 11.5, "left", ink=inks.text),
        Words(width - 26, 0, 26, 16, f"−{wound.points}", 11.5, "right", True, inks.danger),
    ]
    return Block(width, 16, marks)
