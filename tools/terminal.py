"""A program in a real pseudo-terminal, for the tests and the benchmark. POSIX only."""

import os
import select
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType

import pexpect
import pyte

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ARROWS = MappingProxyType({"U": UP, "D": DOWN, "L": LEFT, "R": RIGHT})
GIVE_UP_SECONDS = 60
"""Only a fault takes this long, however slow the machine."""


class Terminal:
    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], size: tuple[int, int] = (80, 24)
    ) -> None:
        columns, rows = size
        self.output = bytearray()
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._drawn = 0
        self.process = pexpect.spawn(
            command[0], list(command[1:]), env=dict(env), dimensions=(rows, columns)
        )
        self.process.ptyproc.delayafterclose = 0
        os.set_blocking(self.process.child_fd, False)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill(signal.SIGKILL)
        self.wait_for_exit()
        self.process.close()

    @property
    def screen(self) -> pyte.Screen:
        """Emulation is slow, so it is put off until someone looks."""
        self._stream.feed(bytes(self.output[self._drawn :]))
        self._drawn = len(self.output)
        return self._screen

    @property
    def text(self) -> str:
        """The screen's text. pyte's own `display` is several times slower."""
        screen = self.screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return "\n".join("".join([row[x].data for x in range(screen.columns)]) for row in rows)

    def send(self, keys: str | bytes) -> None:
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            try:
                data = data[os.write(self.process.child_fd, data) :]
            except BlockingIOError:
                self.read(0.001)

    def read(self, timeout: float) -> int:
        """Wait up to `timeout` for output, and return how many bytes came."""
        if select.select([self.process.child_fd], [], [], timeout)[0]:
            with suppress(OSError):  # How Linux reports that the program has ended.
                data = os.read(self.process.child_fd, 1 << 16)
                self.output += data
                return len(data)
        return 0

    def settle(self, quiet: float = 0.2) -> None:
        """Read until nothing has come for `quiet` seconds."""
        while self.read(quiet):
            pass

    def wait_until(self, ready: Callable[[], object]) -> None:
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not ready():
            if time.monotonic() > deadline:
                raise TimeoutError(f"gave up waiting; the screen shows:\n{self.text}")
            if self.read(0.05):
                self.read(0.005)  # A frame often comes in several pieces.

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self) -> int | None:
        """Return the exit status, or None if a signal ended it."""
        self.wait_until(lambda: not self.process.isalive())
        self.settle(0)
        status: int | None = self.process.exitstatus
        return status

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)
