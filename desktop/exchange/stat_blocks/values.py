"""The values of fields. Each reader raises `ValueError` with words that follow the value."""

import re
from typing import NamedTuple

from ship_sheets.craft import LARGEST_CODE, LONGEST_RANGE, MOST_SPACE, CraftScale, FireArc
from ship_sheets.dice_code import NO_DICE, DiceCode

CODE = r"[0-9]{1,4} {0,2}d6?(?![^\W_])(?: {0,2}\+ {0,2}[0-9]{1,4}(?![0-9]))?"
NOTHING = r"(?:none|nil|no|zero|n/?a|unarmed|unshielded|[-–—]{1,3})(?![\w-])"
BANDS = r"[0-9]{1,4}(?: ?(?:[-–—−\u2010\u2011]|to) ?[0-9]{1,4})?"
RANGE = rf"(?<![0-9]){BANDS} ?/ ?{BANDS} ?/ ?{BANDS}(?![0-9])"
_ARCS: dict[str, FireArc] = {
    **dict.fromkeys(("front", "forward", "fore", "fwd", "bow", "nose"), "front"),
    **dict.fromkeys(("back", "rear", "aft", "stern", "tail"), "back"),
    **dict.fromkeys(("left", "port"), "left"),
    **dict.fromkeys(("right", "starboard"), "right"),
    **dict.fromkeys(("turret", "turrets", "turreted", "all", "360"), "turret"),
}
_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
ARC = rf"(?:{'|'.join(_ARCS)})\b"
COUNT = (
    rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,9}})(?![0-9])"
    rf"|(?:(?:{_TENS.replace(' ', '|')})[- ](?:{_UNITS.replace(' ', '|')})|{'|'.join(_NUMBERS)})\b"
)
LINKED = r"(?:(?:fire[- –]?)?link(?:ed)?|unlinked|not (?:fire[- ]?)?linked|(?:fire[sd]? )?separately)\b"
WEAPON_WORD = re.compile(
    r"laser|blaster|cannon|\bion\b|missile|torp|launcher|guns?\b|\bbatter(?:y|ies)|\bbeams?\b|projector|rocket|bombs?\b",
    re.IGNORECASE,
)
ANY_CODE = re.compile(rf"(?<![\w-]){CODE}", re.IGNORECASE)
_FOOTNOTE = " *†‡¹²³."


class Arcs(NamedTuple):
    arcs: tuple[FireArc, ...]
    spread: tuple[int, ...] = ()


def without_remark(text: str, value: str) -> tuple[str, str]:
    """The start of a text that matches a pattern, and the remark after it. No match gives no value.

    A second figure is a remark only in brackets, since otherwise either might be meant.
    """
    text = re.sub(r"^\[([^][]*+)\]", r"\1", text.strip())
    if not (found := re.match(value, text, re.IGNORECASE)):
        return "", ""
    remark = text[found.end() :].strip(_FOOTNOTE)
    outside = re.sub(r"\([^()]*+\)|\[[^][]*+\]", "", remark).strip(_FOOTNOTE)
    if re.search(r"[0-9?]|^[+/]|^[-–]\S|^or\b", outside) or text[found.end() :][:1].isalnum():
        return "", ""
    return found[0], "" if re.fullmatch("(?i)(?:space )?units?|su", remark) else remark


def read_code(text: str) -> tuple[DiceCode, str]:
    """
    >>> read_code("4 d + 2 (refitted)"), read_code("None")
    ((DiceCode(4, 2), '(refitted)'), (DiceCode(0, 0), ''))
    """
    value, remark = without_remark(text, rf"(?:\+ ?)?{CODE}|\+ ?[12]|0|{NOTHING}")
    if not value:
        raise ValueError("is not one dice code, like 3D or 4D+2")
    if value[0] == "+" and "d" not in value.lower():
        return DiceCode(0, int(value[-1])), remark
    value = value.lstrip("+ ")
    code = DiceCode.read(value.lower().replace("d6", "d")) if ANY_CODE.match(value) else NO_DICE
    if code.dice > LARGEST_CODE.dice or code.pips > LARGEST_CODE.pips:
        raise ValueError(f"is above the largest code, {LARGEST_CODE}")
    return code, remark


def read_skill(text: str) -> tuple[DiceCode, str]:
    """Crews vary, so a span of skill is taken at its first code.

    >>> read_skill("3D to 5D")
    (DiceCode(3, 0), 'to 5D')
    """
    span = re.fullmatch(rf"(?i)({CODE}) ?((?:[-–—]|to) ?{CODE})\.?", text)
    return (read_code(span[1])[0], span[2]) if span else read_code(text)


def read_rounds(text: str) -> tuple[int | None, str]:
    return (None, "") if re.fullmatch(r"(?i)(?:unlimited|infinite|∞|n/?a|[-–—])\.?", text) else read_count(text)


def read_space(text: str) -> tuple[int, str]:
    value, remark = without_remark(text, rf"[0-9]{{1,4}}|{NOTHING}|immobile|stationary")
    space = int(value) if value.isdigit() else 0
    if not value or space > MOST_SPACE or ANY_CODE.match(text):
        raise ValueError(f"is not one whole number from 0 to {MOST_SPACE}")
    return space, remark


def read_count(text: str) -> tuple[int, str]:
    """
    >>> read_count("Twenty-four"), read_count("1,200 droids")
    ((24, ''), (1200, 'droids'))
    """
    value, remark = without_remark(text, COUNT)
    if not value:
        raise ValueError("is not one number")
    return number(value), remark


def number(text: str) -> int:
    if text[0].isdigit():
        return int(text.replace(",", ""))
    return sum(_NUMBERS.get(word, 0) for word in re.split("[- ]", text.casefold()))


def read_range(text: str) -> tuple[tuple[int, int, int, int] | None, str]:
    """
    >>> [read_range(text)[0] for text in ("1–3/12/25", "1/3/7", "2-5/6-10/11-17")]
    [(1, 3, 12, 25), (1, 1, 3, 7), (2, 5, 10, 17)]
    """
    value, remark = without_remark(text, f"{RANGE}|{NOTHING}")
    if not value:
        raise ValueError("is not a range in space units, like 1-3/12/25")
    if not value[0].isdigit():
        return None, remark
    near, middle, far = ([int(n) for n in re.findall("[0-9]+", band)] for band in value.split("/"))
    least, short, medium, long = near[0] if near[1:] else 1, near[-1], middle[-1], far[-1]
    joined = middle[:-1] in ([], [short + 1]) and far[:-1] in ([], [medium + 1])
    if not (joined and least <= short <= medium <= long <= LONGEST_RANGE and short):
        raise ValueError(f"does not rise from short through medium to long, within 1 to {LONGEST_RANGE}")
    return (least, short, medium, long), remark


def read_arcs(text: str) -> tuple[Arcs, str]:
    """
    >>> read_arcs("2 front, 1 turret")[0]
    Arcs(arcs=('front', 'turret'), spread=(2, 1))
    """
    remarks = r"\((?![0-9]+\))[^()]*+\)"
    remark, text = " ".join(re.findall(remarks, text)), re.sub(remarks, " ", text.lower())
    text = re.sub(r"\b(?:and|arcs?|only|fixed|facing|dorsal|ventral|degrees|a?round)\b|(?<![a-z])x(?![a-z])", " ", text)
    words = re.findall(rf"{ARC}|{COUNT}|[^\W_]+|\?", text)
    arcs = [_ARCS[word] for word in words if word in _ARCS]
    counts = [number(word) for word in words if word not in _ARCS and re.fullmatch(COUNT, word)]
    shape = "".join("a" if word in _ARCS else "n" for word in words)
    if len(arcs) + len(counts) < len(words) or not re.fullmatch("a+|(na)+|(an)+", shape) or 0 in counts:
        raise ValueError("is not a list of arcs, like “front” or “2 left, 2 right, 1 turret”")
    each = tuple(dict.fromkeys(arcs))
    spread = tuple(sum(n for n, at in zip(counts, arcs, strict=True) if at == arc) for arc in each) if counts else ()
    return Arcs(each, spread), remark


def read_scale(text: str) -> tuple[CraftScale, str]:
    value, remark = without_remark(text, r"(?:(?:star[- ]?)?fighter|capit[ao]l(?: ship)?)(?:[- ]scale)?")
    if not value or re.search("fighter|capit", remark, re.IGNORECASE):
        raise ValueError("is not one of the scales that Hexwake plays: starfighter or capital")
    return "capital" if value[0] in "cC" else "starfighter", remark


def read_flag(text: str) -> tuple[bool, str]:
    """A feature that is only named is there."""
    value, remark = without_remark(text or "yes", f"(?:yes|y|true|fitted|[x✓✔])|{NOTHING}|false|n")
    if not value:
        raise ValueError("is neither yes nor no")
    return not re.fullmatch(f"{NOTHING}|false|n", value, re.IGNORECASE), remark
