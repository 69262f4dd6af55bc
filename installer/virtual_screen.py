"""A real window on a screen that nobody sees, worked by keyboard."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

_PATIENCE = 120


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def wait_until(holds: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not (held := holds()) and time.monotonic() < deadline:
        time.sleep(0.3)
    expect(held, what)


class Screen:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment

    def _xdotool(self, *arguments: str) -> bool:
        return not subprocess.call(["xdotool", *arguments], env=self._environment, stdout=subprocess.DEVNULL)

    def wait_for(self, title: str, what: str) -> None:
        """Until a window's title matches. With no window manager, nothing else would give it the keyboard."""
        wait_until(lambda: self._xdotool("search", "--onlyvisible", "--name", title, "windowfocus", "--sync"), what)

    def press(self, *keys: str) -> None:
        self._xdotool("key", "--delay", "150", *keys)

    @contextmanager
    def showing(self, *command: str | Path) -> Iterator[None]:
        with _running(subprocess.Popen(command, env=self._environment, cwd=self._environment["HOME"])) as app:
            yield

            def has_quit() -> bool:
                self.press("ctrl+q")
                return app.poll() is not None

            wait_until(has_quit, "the window closes")
            expect(app.returncode == 0, "the app ends cleanly")


@contextmanager
def _running(process: "subprocess.Popen[bytes]") -> "Iterator[subprocess.Popen[bytes]]":
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def virtual_screen(environment: Mapping[str, str]) -> Iterator[Screen]:
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with _running(subprocess.Popen(command, pass_fds=[writing])), os.fdopen(reading) as pipe:
        os.close(writing)
        yield Screen({**environment, "DISPLAY": f":{pipe.readline().strip()}"})
