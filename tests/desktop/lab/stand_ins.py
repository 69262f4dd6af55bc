"""Jobs for workers, and fights whose results a test decides. Workers import this, so it loads little."""

import os
import sys
import time

from desktop.lab.trials import Result


def misbehave(setup, trial):
    """As the trial's first level says."""
    match trial.levels[0]:
        case "raise":
            raise ZeroDivisionError("no dice")
        case "die":
            os._exit(9)
        case "hang":
            time.sleep(600)
    return sorted({"PySide6", "pyqtgraph", "sqlalchemy"} & set(sys.modules))


def rigged(chance):
    """Fights that the first side wins in exactly `chance(setup)` of every 20, and the last side in the rest."""

    def fight(setup, trials):
        first, *_, last = setup.scenario.sides
        for trial in trials:
            yield Result(trial, first.team if trial.number % 20 < round(20 * chance(setup)) else last.team, 3)

    return fight


def by_numbers(worth):
    """Each unit of the first side is worth so many of the second's."""

    def chance(setup):
        ours, theirs = (len(side.units) for side in setup.scenario.sides)
        return (worth * ours) ** 2 / ((worth * ours) ** 2 + theirs**2)

    return rigged(chance)
