"""Battles that are fought to try something out. Their names mark them, so the mark outlasts export and the bin."""

import re

PLAY_TEST, TEST_FLIGHT = " (play test)", " (test flight)"
# A lesson is in neither of Home's lists, so its mark is one that no player would give a scenario.
TUTORIAL = " (Hexwake tutorial)"
_LAB = re.compile(r" \(lab, seed \d+\)$")


def is_trial(name: str) -> bool:
    """
    >>> [is_trial(name) for name in ("Duel (play test)", "Duel (lab, seed 7)", "Duel (final)")]
    [True, True, False]
    """
    return name.endswith((PLAY_TEST, TEST_FLIGHT)) or bool(_LAB.search(name))


def is_lesson(name: str) -> bool:
    return name.endswith(TUTORIAL)
