"""What `odds` is told, and what it prints."""

import re

from desktop.dice.odds import MOST_DICE, probability
from desktop.errors import Refusal
from ship_sheets.dice_code import DiceCode
from ui.cli.output import print_json


def print_odds(written: str, target: int, wild: bool, as_json: bool) -> None:
    if re.match(r"\s*[1-9][0-9]{4,}\s*[dD]", written):
        raise Refusal(f"{written}: odds are worked out for at most {MOST_DICE} dice.")
    try:
        code = DiceCode.read(written)
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    chance = probability(code, target, wild)
    if as_json:
        print_json({"probability": chance})
    else:
        print(
            f"{code} makes {target} or more {100 * chance:.6g}% of the time, with {'the' if wild else 'no'} wild die."
        )
