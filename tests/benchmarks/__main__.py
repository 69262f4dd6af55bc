"""`python installer/run.py benchmark [NAME...]`. Each figure is a ratio within one run, or a peak."""

import sys
from importlib import import_module

NAMES = (
    "start_up",
    "storing",
    "memory",
    "balance",
    "lab",
    "thinking",
    "canvas",
    "panning",
    "picture",
    "search",
    "fleet",
    "dogfight",
    "chase",
    "power",
    "boarding",
    "campaign",
)

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"There is no benchmark {name!r}. They are: {', '.join(NAMES)}.")
    print(f"\n{name}")
    import_module(f"tests.benchmarks.{name}").main()
