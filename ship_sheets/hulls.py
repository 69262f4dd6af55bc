"""A gallery of hull outlines: the starboard half, bow to stern."""

from ship_sheets.refit import read_track

Outline = tuple[tuple[int, int], ...]


def _outline(points: str) -> Outline:
    """From pairs of (across, distance from the bow)."""
    figures = read_track(points)
    return tuple((across, aft - 100) for across, aft in zip(figures[::2], figures[1::2], strict=True))


HULLS: dict[str, Outline] = {
    "Spearhead": _outline("0,0 30,40 44,96 74,112 86,84 92,178 62,186 50,160 30,170 22,198 0,198"),
    "Hammer": _outline("0,4 64,10 72,44 26,58 24,112 70,130 76,192 46,192 38,170 0,180"),
    "Lance": _outline("0,0 14,30 20,110 48,128 54,190 28,178 18,198 0,198"),
    "Trident": _outline("0,0 18,36 20,100 54,110 66,30 82,116 74,172 30,180 20,198 0,190"),
    "Wedge": _outline("0,0 20,16 88,170 60,186 34,176 26,196 0,196"),
    "Manta": _outline("0,26 14,14 28,44 98,112 90,134 36,138 10,160 4,200 0,200"),
    "Crescent": _outline("0,72 30,66 58,44 70,6 94,62 88,122 52,166 18,176 12,196 0,196"),
    "Beetle": _outline("0,22 16,4 30,34 58,56 70,110 58,164 66,192 30,182 0,194"),
    "Dart": _outline("0,0 14,56 18,106 74,160 74,186 20,170 12,194 0,184"),
    "Swift": _outline("0,10 14,44 18,104 86,66 92,92 34,152 44,192 0,176"),
    "Twin boom": _outline("0,40 20,58 24,92 46,92 50,8 72,8 78,192 50,192 46,140 0,148"),
    "Flat top": _outline("0,2 36,2 52,30 52,72 72,82 72,140 54,150 60,196 0,196"),
    "Hauler": _outline("0,2 22,8 26,36 56,40 56,86 30,88 30,96 56,98 56,146 26,150 40,196 0,196"),
    "Tanker": _outline("0,2 16,8 18,28 46,42 54,64 40,88 54,112 46,140 20,154 34,196 0,196"),
    "Pod": _outline("0,14 30,24 46,60 46,140 62,154 62,186 0,180"),
    "Bastion": _outline("0,0 22,4 26,42 52,54 84,34 98,62 66,86 66,114 98,138 84,166 52,146 26,158 22,196 0,200"),
}
