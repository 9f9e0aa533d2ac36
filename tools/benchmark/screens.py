"""What each screen takes to open and to answer a key, on an empty store and a crowded one.

The crowded store holds thousands of saved games. `FLOOR` is a bare Textual app to compare with.
"""

from pathlib import Path
from statistics import median
from typing import NamedTuple

from tools.benchmark import stores
from tools.benchmark.probes import Program, started
from tools.benchmark.programs import FLOOR, GAME_READY, MENU, OURS
from tools.terminal import DOWN, LEFT, RIGHT, UP
from tui_games import twenty48

PRESSES = 16
RUNS = 3
MAX_REVIEWED_MOVES = 13_000

END = "\x1b[F"
ENTER = "\r"
CTRL_P = "\x10"
BACKSPACE = "\x7f"
TO_HIGH_SCORES = END + LEFT + ENTER
TO_SETTINGS = END + ENTER


class Opening(NamedTuple):
    """A screen whose opening is timed."""

    name: str
    keys: str
    """The keys that open it from the menu."""
    shown: str
    """A pattern that matches once it is open."""


class KeyProbe(NamedTuple):
    """Some keys whose cost is measured."""

    name: str
    keys_to_screen: str
    """The keys that lead from the menu to the screen on which `keys` are pressed."""
    keys: tuple[str, ...]


def _mouse_sweep(row: int) -> str:
    """Return what a terminal sends as the mouse crosses 20 cells of a row, with no button down."""
    return "".join(f"\x1b[<35;{column};{row}M" for column in range(10, 30))


OPENINGS = (
    Opening("Levels", RIGHT * 4 + ENTER, "☆☆☆"),
    Opening("a level", RIGHT * 3 + ENTER, "MOVES"),
    Opening("Descent", RIGHT * 5 + ENTER, "OIL"),
    Opening("Editor", RIGHT * 6 + ENTER, "patroller"),
    Opening("Train", RIGHT * 2 + ENTER, "Keep the corner"),
    Opening("a lesson", RIGHT * 2 + ENTER + ENTER, "Moves used"),
    Opening("Today", END + LEFT * 2 + ENTER, "not played yet"),
    Opening("High scores", TO_HIGH_SCORES, r"no games here|Board.*\b8 "),
    Opening("Settings", TO_SETTINGS, "Animation"),
)
KEY_PROBES = (
    KeyProbe("the menu", "", (DOWN, UP)),
    KeyProbe("Settings, down", TO_SETTINGS, (DOWN,)),
    KeyProbe("Settings, a value", TO_SETTINGS + DOWN, (RIGHT,)),
    KeyProbe("High scores, down", TO_HIGH_SCORES + RIGHT, (DOWN,)),
    KeyProbe("High scores, next list", TO_HIGH_SCORES, (RIGHT, LEFT)),
    KeyProbe("Ctrl+P, down", CTRL_P, (DOWN,)),
    KeyProbe("Ctrl+P, a letter", CTRL_P, tuple("maze" + BACKSPACE * 4)),
    KeyProbe("t in 2048", ENTER, ("t",)),
    KeyProbe("the mouse, 20 cells", ENTER, (_mouse_sweep(8), _mouse_sweep(9))),
)


def report(scratch: Path) -> None:
    menus = [MENU, MENU._replace(store=stores.crowded(scratch))]
    _report_keys(menus)
    _report_openings(menus)
    _report_review(scratch)


def _report_keys(menus: list[Program]) -> None:
    """Print the processor time for a key on each screen, as a multiple of the bare app's.

    `menus` has the app with an empty store and with a crowded store. Each gets a column.
    """
    floor_seconds = _cpu_per_key(FLOOR, KeyProbe("floor", keys_to_screen="", keys=(DOWN,)))
    floor_ms = 1000 * floor_seconds
    print(f"processor time for a key, × the floor's {floor_ms:.1f} ms: empty store, crowded")
    for probe in KEY_PROBES:
        line = f"  {probe.name:24}"
        for menu in menus:
            ratio = _cpu_per_key(menu, probe) / floor_seconds
            line += f"{ratio:7.1f}"
        print(line, flush=True)


def _report_openings(menus: list[Program]) -> None:
    """Print the time that each screen takes to open.

    `menus` has the app with an empty store and with a crowded store. Each gets a column.
    """
    print("from the menu to a screen, ms: empty store, crowded store")
    for opening in OPENINGS:
        line = f"  {opening.name:24}"
        for menu in menus:
            seconds = [_seconds_to_open(menu, opening) for _ in range(RUNS)]
            line += f"{1000 * median(seconds):7.0f}"
        print(line, flush=True)


def _report_review(scratch: Path) -> None:
    """Print how long the review of a long game takes to appear, and to finish."""
    game = twenty48.new_game(seed=1)
    while game.history.cursor < MAX_REVIEWED_MOVES and not game.over:
        game = game.play(twenty48.engine_move(game))
    store = stores.store_of(scratch / "reviewed", game)
    playing = Program("2048", [OURS, "2048"], GAME_READY, store=store)
    # The key "v" opens the review. Its key moments are shown once it has finished.
    first_screen = Opening("first screen", "v", "Review · 2048")
    finished = Opening("whole", "v", r"Key moment \d of \d")
    for opening in (first_screen, finished):
        seconds = _seconds_to_open(playing, opening)
        print(f"review of {game.history.cursor:,} moves, {opening.name}: {seconds:.2f} s")


def _cpu_per_key(program: Program, probe: KeyProbe) -> float:
    """Go to the probe's screen, press its keys over and over, and return the seconds for each."""
    repeats = PRESSES // len(probe.keys)
    with started(program) as run:
        run.terminal.send(probe.keys_to_screen)
        run.wait_until_idle()
        return run.cpu_per_key(probe.keys * repeats)


def _seconds_to_open(program: Program, opening: Opening) -> float:
    with started(program) as run:
        return run.time_until(opening.shown, opening.keys)
