"""What each screen takes to open and to answer a key, on an empty store and a crowded one."""

from pathlib import Path
from statistics import median

from tools.benchmark import stores
from tools.benchmark.probes import Program, started
from tools.terminal import DOWN, LEFT, RIGHT, UP
from tui_games import twenty48

END, ENTER, CTRL_P, BACKSPACE = "\x1b[F", "\r", "\x10", "\x7f"
HIGH_SCORES, SETTINGS = END + LEFT + ENTER, END + ENTER
MENU_READY = "Settings.*Quit"
OPENINGS = (
    ("Levels", RIGHT * 4 + ENTER, "☆☆☆"),
    ("a level", RIGHT * 3 + ENTER, "MOVES"),
    ("Descent", RIGHT * 5 + ENTER, "OIL"),
    ("Editor", RIGHT * 6 + ENTER, "patroller"),
    ("Train", RIGHT * 2 + ENTER, "Keep the corner"),
    ("a lesson", RIGHT * 2 + ENTER + ENTER, "Moves used"),
    ("Today", END + LEFT * 2 + ENTER, "not played yet"),
    ("High scores", HIGH_SCORES, r"no games here|Board.*\b8 "),
    ("Settings", SETTINGS, "Animation"),
)
"""Each one's name, the keys that open it from the menu, and what it then shows."""
MOUSE_MOVES = tuple("".join(f"\x1b[<35;{x};{y}M" for x in range(10, 30)) for y in (8, 9))
KEYS = (
    ("the menu", "", (DOWN, UP)),
    ("Settings, down", SETTINGS, (DOWN,)),
    ("Settings, a value", SETTINGS + DOWN, (RIGHT,)),
    ("High scores, down", HIGH_SCORES + RIGHT, (DOWN,)),
    ("High scores, next list", HIGH_SCORES, (RIGHT, LEFT)),
    ("Ctrl+P, down", CTRL_P, (DOWN,)),
    ("Ctrl+P, a letter", CTRL_P, (*"maze", *BACKSPACE * 4)),
    ("t in 2048", ENTER, ("t",)),
    ("the mouse, 20 cells", ENTER, MOUSE_MOVES),
)
"""Each one's name, the keys that lead to it from the menu, and the keys that are timed."""
PRESSES = 16
RUNS, MOST_REVIEWED = 3, 13_000


def report(program: str, floor: Program, scratch: Path, crowded: Path) -> None:
    menus = [Program("menu", [program], MENU_READY, store=store) for store in (None, crowded)]
    report_keys(floor, menus)
    print("from the menu to a screen, ms: empty store, crowded store")
    for name, keys, shown in OPENINGS:
        waits = [median(_seconds(menu, keys, shown) for _ in range(RUNS)) for menu in menus]
        print(f"  {name:24}" + "".join(f"{1000 * wait:7.0f}" for wait in waits), flush=True)
    game = twenty48.new_game(seed=1)
    while game.history.cursor < MOST_REVIEWED and (move := twenty48.engine_move(game)):
        game = game.play(move)
    store = stores.store_of(scratch / "reviewed", game)
    playing = Program("2048", [program, "2048"], "Moves.*Quit", store=store)
    for part, shown in (("first screen", "Review · 2048"), ("whole", r"Key moment \d of \d")):
        seconds = _seconds(playing, "v", shown)
        print(f"review of {game.history.cursor:,} moves, {part}: {seconds:.2f} s")


def report_keys(floor: Program, menus: list[Program]) -> None:
    least = _cpu_per_key(floor, "", (DOWN,))
    print(f"processor time for a key, × the floor's {1000 * least:.1f} ms: empty store, crowded")
    for name, way_there, keys in KEYS:
        ratios = [_cpu_per_key(menu, way_there, keys) / least for menu in menus]
        print(f"  {name:24}" + "".join(f"{ratio:7.1f}" for ratio in ratios), flush=True)


def _cpu_per_key(program: Program, way_there: str, keys: tuple[str, ...]) -> float:
    with started(program) as run:
        run.terminal.send(way_there)
        run.rest()
        return run.cpu_per_key(keys * (PRESSES // len(keys)))


def _seconds(program: Program, keys: str, shown: str) -> float:
    with started(program) as run:
        return run.time_until(shown, keys)
