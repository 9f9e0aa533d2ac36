"""How long the games take to launch and to answer a key, and what they cost when left alone.

Each figure is compared with that of `FLOOR`, a bare Textual app. Stores and files are made in the
folder `scratch`, and `runs` is the number of launches to take the median of.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from tools.benchmark import programs, stores
from tools.benchmark.probes import Program, Run, started
from tools.benchmark.programs import FLOOR, FOOTER_READY, LARGE_WINDOW, MAZE, MENU, TIMED_KEYS
from tools.terminal import ARROWS

BURST = 800
"""How many keys are sent at once, as if they were pasted."""
HELD_KEYS = 100


def report_usual(scratch: Path, runs: int) -> None:
    """Measure the games as most players meet them, and a few of their larger cases."""
    twenty48 = programs.well_played_2048()
    large_maze = programs.large_maze(scratch, 512)
    games = [twenty48, MAZE, programs.long_2048(scratch, 20_000), large_maze]
    peers = programs.installed_peers()  # Other programs that play 2048.
    _report_launches(
        [FLOOR, programs.FLOOR_WITH_FOOTER, MENU, *games, *programs.LINE_MODES, *peers], runs
    )
    slow_levels = programs.slow_levels(scratch)
    _compare(
        "launch of a level that is slow to solve, ms", [FLOOR, *slow_levels], _launch_seconds, runs
    )

    in_large_window = [
        twenty48._replace(name="2048, 200×55", size=LARGE_WINDOW),
        programs.MAZE_IN_LARGE_WINDOW,
        large_maze._replace(name=f"{large_maze.name}, 200×55", size=LARGE_WINDOW),
    ]
    editor = programs.editor_stroke(scratch, 200)
    _report_keys([FLOOR, *games, programs.descent(), editor, *in_large_window, *peers])
    _compare(f"{BURST} keys at once, ms", [FLOOR, twenty48], _burst_seconds, runs)
    with started(twenty48) as run:
        seconds = run.longest_wait_for_save(twenty48.moves[:HELD_KEYS])
        print(f"longest from a key to its save: {1000 * seconds:.0f} ms")
    for program in (FLOOR, MENU, twenty48, MAZE):
        _report_idle(program)


def report_at_scale(scratch: Path, runs: int) -> None:
    """Measure with a crowded store, a very long game and the largest maze."""
    crowded = stores.crowded(scratch)
    menu = MENU._replace(name="menu, 5,000 games", store=crowded)
    games = [
        programs.NEW_2048._replace(name="2048, 5,000 games", store=crowded),
        programs.long_2048(scratch, 200_000),
        programs.large_maze(scratch, 1000),
    ]
    _report_launches([FLOOR, menu, *games], runs)
    _report_keys([FLOOR, *games])


def _report_launches(compared: Sequence[Program], runs: int) -> None:
    """Print the time from launch to each program's first frame, and to its footer's keys.

    The two can differ, because a footer may fill in its keys after the first frame.
    """
    to_first_frame = []
    for program in compared:
        # `ready` is the pattern on screen that ends the timing.
        pattern_without_footer = program.ready.removesuffix(FOOTER_READY)
        to_first_frame.append(program._replace(ready=pattern_without_footer))
    _compare("launch to first frame, ms", to_first_frame, _launch_seconds, runs)
    _compare("launch to the footer's keys, ms", compared, _launch_seconds, runs)


def _report_keys(compared: Sequence[Program]) -> None:
    """Print how soon each program answers a key, how much it sends, and its memory afterwards."""
    milliseconds = {}
    kilobytes = {}
    megabytes = {}
    for program in compared:
        with started(program) as run:
            seconds, bytes_sent = run.time_keys(program.moves[:TIMED_KEYS])
            milliseconds[program.name] = 1000 * seconds
            kilobytes[program.name] = bytes_sent / 1000
            megabytes[program.name] = run.megabytes()
    _print_table("key to first paint, ms", milliseconds)
    _print_table("sent for each move, kB", kilobytes)
    _print_table("memory, MB", megabytes)


def _report_idle(program: Program) -> None:
    """Print what a program costs while nothing is pressed. A game is given two moves first."""
    with started(program) as run:
        if program is not MENU:
            run.time_keys(program.moves[:2])
        bytes_sent, share_of_core = run.measure_idle()
        print(f"idle, {program.name}: {bytes_sent} bytes, {share_of_core:.2%} of a core")


def _launch_seconds(run: Run) -> float:
    return run.launch_seconds


def _burst_seconds(run: Run) -> float:
    """Send many moves at once, and return the seconds until the screen has counted them all."""
    keys = "".join(ARROWS[move] for move in run.program.moves[:BURST])
    return run.time_until(rf"Moves +{BURST}", keys)


def _compare(
    heading: str, compared: Sequence[Program], measure: Callable[[Run], float], runs: int
) -> None:
    """Start each program `runs` times, and print the median of the seconds that `measure` gives."""
    seconds: dict[str, list[float]] = {program.name: [] for program in compared}
    for _ in range(runs):  # The programs take turns, so that a busy moment slows them all alike.
        for program in compared:
            with started(program) as run:
                seconds[program.name].append(measure(run))
    milliseconds = {name: 1000 * median(times) for name, times in seconds.items()}
    _print_table(heading, milliseconds)


def _print_table(heading: str, figures: dict[str, float]) -> None:
    """Print each program's figure, and its ratio to the floor's."""
    print(heading)
    for name, figure in figures.items():
        ratio = figure / figures[FLOOR.name]
        print(f"  {name:24}{figure:9.1f}{ratio:7.2f} ×", flush=True)
