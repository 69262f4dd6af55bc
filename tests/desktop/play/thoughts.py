"""What the tests have a worker do. It imports this module, so nothing heavy belongs here."""

import os
import sys
import time

from desktop.play.worker import Worker

__all__ = ["Worker"]


def whereabouts(view, decision):
    return os.getpid(), set(sys.modules)


def break_down(view, decision):
    return 1 / 0


def brood(pipe):
    print("brooding", flush=True)
    time.sleep(60)
