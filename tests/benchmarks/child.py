"""Running a measurement in a process of its own, with a library and preferences that are thrown away."""

import os
import subprocess
import sys
from pathlib import Path


def run(script, folder, *arguments):
    own = {"HEXWAKE_DATABASE": str(Path(folder, "hexwake.sqlite")), "XDG_CONFIG_HOME": str(folder)}
    platform = {} if os.environ.get("DISPLAY") or sys.platform != "linux" else {"QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | own | platform, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return [float(word) for word in done.stdout.split()]
