"""Launch a program in a pseudo-terminal and measure it. Linux only, since this reads `/proc`."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from types import MappingProxyType
from typing import NamedTuple

import pyte

from tools.terminal import ARROWS, Terminal
from tui_games.store.store import Store

QUIET_SECONDS = 0.25
"""A program that sends nothing for this long has nothing to send."""
PAINTED_SECONDS = 0.12
"""After a key, a pause this long in the output means that its painting is over."""
GIVE_UP_SECONDS = 30
IDLE_SECONDS = 10
REPEAT_SECONDS = 0.03
"""How often a key repeats when it is held down."""
RESTING_CPU_SECONDS = 0.02
"""A program that uses no more than this in half a second is at rest."""
DRAW_RIGHT = "r"
"""In a program's moves, this letter stands for Shift+Right, which draws in the editor."""
SHIFT_RIGHT = "\x1b[1;2C"
KEYS = MappingProxyType({**ARROWS, ".": ".", DRAW_RIGHT: SHIFT_RIGHT})
"""What to send for each letter of a program's moves."""


class Program(NamedTuple):
    """A program to measure, and how to start it and play it."""

    name: str
    command: Sequence[str]
    ready: str
    """A pattern that matches the screen once its first frame is whole."""
    moves: str = "LDRU" * 200
    store: Path | None = None
    """A folder of saved games. Each run gets its own copy, so that every run starts alike."""
    size: tuple[int, int] = (80, 24)


class Arrival(NamedTuple):
    """The moment at which a piece of output came."""

    time: float
    output_length: int
    """How many bytes had come by then, since the launch."""


class Run:
    """One launch of a program, with `home` as its home folder.

    It notes when each piece of output comes and emulates the screen only afterwards, because
    emulation is slow enough to spoil the timings.
    """

    def __init__(self, program: Program, home: Path) -> None:
        self.program = program
        self._store = home / "store"
        env = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
        env["TERM"] = "xterm-256color"
        env["COLORTERM"] = "truecolor"
        env["HOME"] = str(home)
        env["TUI_GAMES_DATA_DIR"] = str(self._store)
        self._screen = pyte.Screen(*program.size)
        self._stream = pyte.ByteStream(self._screen)
        self._bytes_emulated = 0
        self.terminal = Terminal(program.command, env, program.size)
        self.launch_seconds = self.time_until(program.ready)

    def time_until(self, pattern: str, keys: str = "") -> float:
        """Send keys, and return the seconds until the screen first matched the pattern."""
        began = perf_counter()
        self.terminal.send(keys)
        while perf_counter() - began <= GIVE_UP_SECONDS:
            for arrival in self._read_until_quiet():
                screen = self._screen_after(arrival)
                if re.search(pattern, screen, re.DOTALL):
                    return arrival.time - began
        raise TimeoutError(f"never saw {pattern!r} in:\n{self.terminal.text}")

    def _read_until_quiet(self) -> list[Arrival]:
        """Read output until it pauses for `QUIET_SECONDS`, and return when each piece came."""
        arrivals = []
        while self.terminal.read(QUIET_SECONDS):
            arrivals.append(Arrival(perf_counter(), len(self.terminal.output)))
        return arrivals

    def _screen_after(self, arrival: Arrival) -> str:
        """Emulate the output up to the end of one piece, and return the screen's text."""
        new_output = self.terminal.output[self._bytes_emulated : arrival.output_length]
        self._stream.feed(bytes(new_output))
        self._bytes_emulated = arrival.output_length
        return "\n".join(self._screen.display)

    def time_keys(self, moves: str) -> tuple[float, float]:
        """Press a key for each move. Return the median seconds to first output, and median bytes.

        A key that brings no output, such as a move into a wall, is not counted.
        """
        waits = []
        sizes = []
        for move in moves:
            length_before = len(self.terminal.output)
            began = perf_counter()
            self.terminal.send(KEYS[move])
            if self.terminal.read(QUIET_SECONDS):
                waits.append(perf_counter() - began)
                self.terminal.settle(PAINTED_SECONDS)
                sizes.append(len(self.terminal.output) - length_before)
        return median(waits), median(sizes)

    def cpu_per_key(self, keys: Sequence[str]) -> float:
        """Press each key and wait for its painting. Return the mean processor seconds for a key."""
        cpu_before = self._cpu_seconds()
        for key in keys:
            self.terminal.send(key)
            self.terminal.read(QUIET_SECONDS)
            self.terminal.settle(PAINTED_SECONDS)
        return (self._cpu_seconds() - cpu_before) / len(keys)

    def wait_until_idle(self) -> None:
        """Wait until the program has finished what it does in the background."""
        while True:
            cpu_before = self._cpu_seconds()
            sleep(0.5)
            self.terminal.settle(0)
            if self._cpu_seconds() - cpu_before <= RESTING_CPU_SECONDS:
                return

    def longest_wait_for_save(self, moves: str) -> float:
        """Play 2048 as if keys were held down. Return the most seconds from a key to its save.

        Each pass of the loop sends a key if one is due, and then checks how many moves are on disk.
        """
        times_sent: list[float] = []
        next_key_due = 0.0
        moves_saved = 0
        longest = 0.0
        while moves_saved < len(moves):
            moves_sent = len(times_sent)
            if moves_sent < len(moves) and perf_counter() > next_key_due:
                self.terminal.send(KEYS[moves[moves_sent]])
                times_sent.append(perf_counter())
                next_key_due = perf_counter() + REPEAT_SECONDS
            self.terminal.read(0.005)
            if moves_saved < len(times_sent):
                oldest_unsaved_sent_at = times_sent[moves_saved]
                longest = max(longest, perf_counter() - oldest_unsaved_sent_at)
            moves_saved = self._moves_saved()
        return longest

    def _moves_saved(self) -> int:
        """Return how many moves of 2048 the program has written to its store."""
        game = Store(self._store, read_only=True).latest("2048")
        if game is None:
            return 0
        return game.moves

    def megabytes(self) -> float:
        """Return the memory that the program has in use."""
        _, resident_pages, *_ = (self._proc_folder / "statm").read_text().split()
        return int(resident_pages) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def measure_idle(self) -> tuple[int, float]:
        """Return the bytes sent, and the share of a core used, while nothing is pressed."""
        sleep(1)  # Let any earlier work finish first.
        self.terminal.settle()
        length_before = len(self.terminal.output)
        cpu_before = self._cpu_seconds()
        sleep(IDLE_SECONDS)
        self.terminal.settle(0)
        bytes_sent = len(self.terminal.output) - length_before
        cpu_used = self._cpu_seconds() - cpu_before
        return bytes_sent, cpu_used / IDLE_SECONDS

    def _cpu_seconds(self) -> float:
        """Return the processor time that the program's threads have used so far."""
        nanoseconds = 0
        for thread_folder in (self._proc_folder / "task").iterdir():
            time_running, *_ = (thread_folder / "schedstat").read_text().split()
            nanoseconds += int(time_running)
        return nanoseconds / 1e9

    @property
    def _proc_folder(self) -> Path:
        """Where Linux describes the program's process."""
        return Path(f"/proc/{self.terminal.process.pid}")


@contextmanager
def started(program: Program) -> Iterator[Run]:
    """Launch a program in a home folder of its own, and end it afterwards."""
    with tempfile.TemporaryDirectory() as home:
        if program.store:
            # Hard links are as safe as copies, since the store replaces files and never edits them.
            shutil.copytree(program.store, Path(home, "store"), copy_function=os.link)
        run = Run(program, Path(home))
        with run.terminal:
            yield run
