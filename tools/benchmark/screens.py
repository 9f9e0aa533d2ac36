"""How long each screen takes to open, on an empty store and on a crowded one."""

from pathlib import Path
from statistics import median

from tools.benchmark import stores
from tools.benchmark.probes import Program, started
from tools.terminal import DOWN, LEFT, RIGHT
from tui_games import twenty48

END, ENTER = "\x1b[F", "\r"
MENU_READY = "Settings.*Quit"
OPENINGS = (
    ("Levels", DOWN + RIGHT + ENTER, "First steps"),
    ("a level", DOWN + ENTER, "MOVES"),
    ("Descent", DOWN + RIGHT * 2 + ENTER, "OIL"),
    ("Editor", DOWN + RIGHT * 3 + ENTER, "patroller"),
    ("Train", RIGHT * 2 + ENTER, "Keep the corner"),
    ("a lesson", RIGHT * 2 + ENTER + ENTER, "Moves left"),
    ("Today", END + LEFT * 2 + ENTER, "Puzzle +to play"),
    ("Records", END + LEFT + ENTER, r"Nothing here yet|Board.*\b8 "),
    ("Settings", END + ENTER, "Motion"),
)
"""Each one's name, the keys that open it from the menu, and what it then shows."""
RUNS, MOST_REVIEWED = 3, 13_000


def report(program: str, scratch: Path, crowded: Path) -> None:
    print("from the menu to a screen, ms: empty store, crowded store")
    for name, keys, shown in OPENINGS:
        menus = (Program("menu", [program], MENU_READY, store=store) for store in (None, crowded))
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


def _seconds(program: Program, keys: str, shown: str) -> float:
    with started(program) as run:
        return run.time_until(shown, keys)
