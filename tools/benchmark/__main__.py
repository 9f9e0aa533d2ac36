"""Print medians, and their ratios to a bare Textual app measured in the same run."""

import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from tools.benchmark import coach, commands, screens, search, stores
from tools.benchmark.probes import Program, Run, started
from tools.terminal import ARROWS
from tui_games.maze import new_descent, solve
from tui_games.maze.formats.text import format_level
from tui_games.maze.setup import random_rules
from tui_games.store.store import KINDS
from tui_games.twenty48.coach.selfplay import play_games

OURS = str(Path(sys.executable).with_name("tui-games"))
FLOOR = Program("floor", [sys.executable, str(Path(__file__).with_name("floor.py"))], "Moves 0.*15")
STOCK = Program("floor with a footer", [*FLOOR.command, "footer"], "Moves 0.*15.*Quit")
PEERS = (
    ("tuinty-forpy-eight", "2048", "Score.*(╶─╮|╰─┤)"),
    ("term2048", "term2048", ""),  # Any output: now and then its first frame never arrives.
)
"""Each one's name on PyPI, its command, and what its first frame shows."""
GAME_READY, MAZE_READY = r"(SCORE|Score).*Moves.*Quit", r"(MOVES|Moves).*Quit"
KEYS, BURST = 40, 800


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("--runs", type=int, default=11, help="launches to take the median of")
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help="usual, scale, screens, search, coach or commands"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "usual": lambda: _usual(Path(scratch), options.runs),
            "scale": lambda: _scale(Path(scratch), options.runs),
            "screens": lambda: screens.report(OURS, FLOOR, Path(scratch), _crowded(Path(scratch))),
            "search": search.report,
            "coach": coach.report,
            "commands": lambda: commands.report(OURS, Path(scratch)),
        }
        for name in options.parts or parts:
            parts[name]()


def _usual(scratch: Path, runs: int) -> None:
    good_moves = play_games(4, [1], 2, lambda *_: None)[0].moves
    twenty48 = Program("2048", [OURS, "2048", "--seed", "1"], GAME_READY, good_moves)
    menu = Program("menu", [OURS], "Settings.*Quit")
    maze = Program("maze", [OURS, "maze"], MAZE_READY, "RL" * KEYS)
    long_game = _long_game(scratch, 20_000)
    editor = _editor(scratch, 200)
    large_maze = _large_maze(scratch, 512)
    peers = [
        Program(name, [path], ready)
        for name, command, ready in PEERS
        if (path := shutil.which(command))
    ]
    plain = [Program(f"{kind} --plain", [OURS, kind, "--plain"], "Type help") for kind in KINDS]
    _launches([FLOOR, STOCK, menu, twenty48, maze, *plain, long_game, large_maze, *peers], runs)
    sprites = Program(
        "maze, 200×55", [OURS, "maze", "first-steps"], MAZE_READY, "RL" * KEYS, size=(200, 55)
    )
    digits = twenty48._replace(name="2048, 200×55", size=(200, 55))
    route = solve(new_descent(5)) or ""
    descent = Program("descent", [OURS, "maze", "--descent", "--seed", "5"], "OIL.*Quit", route)
    _keys([FLOOR, twenty48, maze, descent, long_game, large_maze, editor, digits, sprites, *peers])

    def burst(run: Run, program: Program) -> float:
        keys = "".join(ARROWS[move] for move in program.moves[:BURST])
        return run.time_until(rf"Moves +{BURST}", keys)

    _compare(f"{BURST} keys at once, ms", [FLOOR, twenty48], burst, runs)
    with started(twenty48) as run:
        unsaved = run.longest_unsaved(good_moves[:100])
        print(f"longest from a key to its save: {1000 * unsaved:.0f} ms")
    for program in (FLOOR, menu, twenty48, maze):
        with started(program) as run:
            if program is not menu:
                run.keys(program.moves[:2])
            sent, share = run.idle()
            print(f"idle, {program.name}: {sent} bytes, {share:.2%} of a core")


def _scale(scratch: Path, runs: int) -> None:
    crowded = _crowded(scratch)
    menu = Program("menu, 5,000 games", [OURS], "Settings.*Quit", store=crowded)
    game = Program("2048, 5,000 games", [OURS, "2048", "--seed", "1"], GAME_READY, store=crowded)
    programs = [game, _long_game(scratch, 200_000), _large_maze(scratch, 1000)]
    _launches([FLOOR, menu, *programs], runs)
    _keys([FLOOR, *programs])


def _crowded(scratch: Path) -> Path:
    folder = scratch / "crowded"
    return folder if folder.exists() else stores.many_games(folder, 5000)


def _long_game(scratch: Path, moves: int) -> Program:
    store, more = stores.long_2048(scratch / f"long-{moves}", moves)
    return Program(f"8×8, {moves:,} moves", [OURS, "2048"], GAME_READY, more, store)


def _editor(scratch: Path, side: int) -> Program:
    """Each key moves the cursor and paints, on a map whose search takes longer than the pauses."""
    path = scratch / "edited.txt"
    path.write_text(format_level(random_rules(side, side, 1).level))
    command = [OURS, "level", "edit", str(path)]
    return Program(f"editor, {side}×{side}", command, "Editor.*Quit", "D" + "r" * KEYS)


def _large_maze(scratch: Path, side: int) -> Program:
    store, route = stores.large_maze(scratch / f"maze-{side}", side)
    return Program(f"maze, {side}×{side}", [OURS, "maze"], MAZE_READY, route, store)


def _launches(programs: Sequence[Program], runs: int) -> None:
    """Textual's footer fills in its keys after the first frame, so both moments are timed."""
    first = [each._replace(ready=each.ready.removesuffix(".*Quit")) for each in programs]
    _compare("launch to first frame, ms", first, lambda run, _: run.launch, runs)
    _compare("launch to the footer's keys, ms", programs, lambda run, _: run.launch, runs)


def _compare(
    heading: str, programs: Sequence[Program], measure: Callable[[Run, Program], float], runs: int
) -> None:
    seconds: dict[str, list[float]] = {program.name: [] for program in programs}
    for _ in range(runs):  # In turn, so that a busy moment slows them all alike.
        for program in programs:
            with started(program) as run:
                seconds[program.name].append(measure(run, program))
    _print(heading, {name: 1000 * median(times) for name, times in seconds.items()})


def _keys(programs: Sequence[Program]) -> None:
    waits, sizes, memory = {}, {}, {}
    for program in programs:
        with started(program) as run:
            wait, size = run.keys(program.moves[:KEYS])
            waits[program.name], sizes[program.name] = 1000 * wait, size / 1000
            memory[program.name] = run.megabytes()
    _print("key to first paint, ms", waits)
    _print("sent for each move, kB", sizes)
    _print("memory, MB", memory)


def _print(heading: str, figures: dict[str, float]) -> None:
    print(heading)
    for name, figure in figures.items():
        print(f"  {name:24}{figure:9.1f}{figure / figures[FLOOR.name]:7.2f} ×", flush=True)


if __name__ == "__main__":
    main()
