"""A program in a real pseudo-terminal, for the tests and the benchmark. POSIX only."""

import os
import select
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

import pexpect
import pyte

UP = "\x1b[A"
DOWN = "\x1b[B"
RIGHT = "\x1b[C"
LEFT = "\x1b[D"
ARROWS = MappingProxyType({"U": UP, "D": DOWN, "L": LEFT, "R": RIGHT})
GIVE_UP_SECONDS = 60
"""A wait this long means that something is broken, however slow the machine."""
READ_BYTES = 65536


class Terminal:
    """Starts a program, types at it, and emulates the screen that it draws."""

    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], size: tuple[int, int] = (80, 24)
    ) -> None:
        columns, rows = size
        self.output = bytearray()
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._bytes_emulated = 0
        program, *arguments = command
        self.process = pexpect.spawn(program, arguments, env=dict(env), dimensions=(rows, columns))
        self.process.ptyproc.delayafterclose = 0  # By default, closing sleeps for a moment.
        os.set_blocking(self.process.child_fd, False)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill(signal.SIGKILL)
        self.wait_for_exit()
        self.process.close()

    @property
    def screen(self) -> pyte.Screen:
        """The screen as it is now. Emulation is slow, so it is put off until someone looks."""
        self._stream.feed(bytes(self.output[self._bytes_emulated :]))
        self._bytes_emulated = len(self.output)
        return self._screen

    @property
    def text(self) -> str:
        """The screen's text. pyte's own `display` is several times slower."""
        screen = self.screen
        lines = []
        for y in range(screen.lines):
            row = screen.buffer[y]
            characters = [row[x].data for x in range(screen.columns)]
            lines.append("".join(characters))
        return "\n".join(lines)

    def send(self, keys: str | bytes) -> None:
        """Type keys at the program. Return once they have all been written."""
        unsent = keys.encode() if isinstance(keys, str) else keys
        while unsent:
            try:
                bytes_sent = os.write(self.process.child_fd, unsent)
            except BlockingIOError:
                # The input buffer is full. The program may not empty it until its output is read.
                self.read(0.001)
            else:
                unsent = unsent[bytes_sent:]

    def read(self, timeout: float) -> int:
        """Wait up to `timeout` for output, and return how many bytes came."""
        readable, _, _ = select.select([self.process.child_fd], [], [], timeout)
        if not readable:
            return 0
        try:
            data = os.read(self.process.child_fd, READ_BYTES)
        except OSError:  # How Linux reports that the program has ended.
            return 0
        self.output += data
        return len(data)

    def settle(self, quiet: float = 0.2) -> None:
        """Read until nothing has come for `quiet` seconds."""
        while self.read(quiet):
            pass

    def wait_until(self, ready: Callable[[], object]) -> None:
        """Read output until `ready` returns something true."""
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not ready():
            if time.monotonic() > deadline:
                raise TimeoutError(f"gave up waiting; the screen shows:\n{self.text}")
            if self.read(0.05):
                self.read(0.005)  # A frame often comes in several pieces.

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self) -> int | None:
        """Wait for the program to end. Return its exit status, or None if a signal ended it."""
        self.wait_until(lambda: not self.process.isalive())
        self.settle(0)  # Read any output that is left.
        status: int | None = self.process.exitstatus
        return status

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)
