"""One measurement each, of any program. Linux only, for `/proc`."""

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
IDLE_SECONDS = 10
REPEAT_SECONDS = 0.03
KEYS = MappingProxyType({**ARROWS, ".": ".", "r": "\x1b[1;2C"})
"""What to send for each move. `r` is Shift+Right."""


class Program(NamedTuple):
    name: str
    command: Sequence[str]
    ready: str
    """A pattern that matches the screen once its first frame is whole."""
    moves: str = "LDRU" * 200
    store: Path | None = None
    """Copied for each run, so that every run starts alike."""
    size: tuple[int, int] = (80, 24)


class Run:
    """Notes when each piece of output comes, and emulates the screen only afterwards."""

    def __init__(self, program: Program, home: Path) -> None:
        env = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "HOME": str(home)}
        self._store = home / "store"
        env["TUI_GAMES_DATA_DIR"] = str(self._store)
        self._screen = pyte.Screen(*program.size)
        self._stream = pyte.ByteStream(self._screen)
        self._emulated = 0
        self.terminal = Terminal(program.command, env, program.size)
        self.launch = self.time_until(program.ready)

    def time_until(self, pattern: str, keys: str = "") -> float:
        """Send keys, and return the seconds until the screen matched."""
        began, output, found = perf_counter(), self.terminal.output, None
        self.terminal.send(keys)
        while found is None:
            if perf_counter() - began > 30:
                raise TimeoutError(f"never saw {pattern!r} in:\n{self.terminal.text}")
            arrivals = []
            while self.terminal.read(QUIET_SECONDS):
                arrivals.append((perf_counter(), len(output)))
            for when, length in arrivals:
                self._stream.feed(bytes(output[self._emulated : length]))
                self._emulated = length
                if found is None and re.search(pattern, "\n".join(self._screen.display), re.S):
                    found = when - began
        return found

    def keys(self, moves: str) -> tuple[float, float]:
        """Return the median seconds to a key's first output, and bytes for each key."""
        waits, sizes = [], []
        for move in moves:
            before, began = len(self.terminal.output), perf_counter()
            self.terminal.send(KEYS[move])
            if self.terminal.read(QUIET_SECONDS):
                waits.append(perf_counter() - began)
                self.terminal.settle(0.12)
                sizes.append(len(self.terminal.output) - before)
        return median(waits), median(sizes)

    def cpu_per_key(self, keys: Sequence[str]) -> float:
        """Return the mean processor seconds for a key, each given time to be painted."""
        used = self._cpu_seconds()
        for key in keys:
            self.terminal.send(key)
            self.terminal.read(QUIET_SECONDS)
            self.terminal.settle(0.12)
        return (self._cpu_seconds() - used) / len(keys)

    def rest(self) -> None:
        """Wait until the program has finished what it does in the background."""
        used = -1.0
        while self._cpu_seconds() - used > 0.02:
            used = self._cpu_seconds()
            sleep(0.5)
            self.terminal.settle(0)

    def longest_unsaved(self, moves: str) -> float:
        """Play 2048 as if keys were held down. Return the most seconds from a key to its save."""
        sent: list[float] = []
        longest, saved = 0.0, 0
        while saved < len(moves):
            if len(sent) < len(moves) and (not sent or perf_counter() > sent[-1] + REPEAT_SECONDS):
                self.terminal.send(KEYS[moves[len(sent)]])
                sent.append(perf_counter())
            self.terminal.read(0.005)
            if saved < len(sent):
                longest = max(longest, perf_counter() - sent[saved])
            game = Store(self._store, read_only=True).latest("2048")
            saved = game.moves if game else 0
        return longest

    def megabytes(self) -> float:
        return int(self._proc("statm").split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def idle(self) -> tuple[int, float]:
        """Return the bytes sent, and the share of a core used, while nothing is pressed."""
        sleep(1)
        self.terminal.settle()
        before, used = len(self.terminal.output), self._cpu_seconds()
        sleep(IDLE_SECONDS)
        self.terminal.settle(0)
        return len(self.terminal.output) - before, (self._cpu_seconds() - used) / IDLE_SECONDS

    def _cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.terminal.process.pid}/task").iterdir()
        return sum(int((path / "schedstat").read_text().split()[0]) for path in threads) / 1e9

    def _proc(self, name: str) -> str:
        return Path(f"/proc/{self.terminal.process.pid}/{name}").read_text()


@contextmanager
def started(program: Program) -> Iterator[Run]:
    with tempfile.TemporaryDirectory() as home:
        if program.store:
            # Links are enough, since the store replaces files and never edits them.
            shutil.copytree(program.store, Path(home, "store"), copy_function=os.link)
        run = Run(program, Path(home))
        with run.terminal:
            yield run
