"""`tui-games level check`.

In a report, `par` is the length of the shortest way, `idle` is the pieces that the level could do
without, and `odds` is how a level with wanderers turns out over many seeds. A wanderer is a snake
that moves at random, so the seed decides its steps.
"""

import os
from argparse import Namespace
from functools import partial
from glob import glob
from pathlib import Path
from typing import NamedTuple

from tui_games.cli.output import FAILURE, print_error, print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.errors import InputError
from tui_games.core.parallel import parallel_map, worker_count
from tui_games.core.text import counted, printable
from tui_games.maze.check import appraise, check_level, sample_seeds
from tui_games.maze.formats.code import encode, looks_like_code
from tui_games.maze.formats.text import LevelFile
from tui_games.maze.level import GLYPHS, Level
from tui_games.maze.setup import find_level, find_pack, read_entry
from tui_games.maze.view import draw_framed
from tui_games.store.fields import Document
from tui_games.store.store import Store

LONGEST_CODE_PRINTED = 400


class _NamedLevel(NamedTuple):
    name: str
    file: LevelFile | InputError
    """What was read, or the reason why the level cannot be loaded."""


def run(options: Namespace) -> int:
    """Report on every level, and fail if any cannot be loaded."""
    my_levels = Store(read_only=True).levels
    levels = []
    for pattern in options.levels:
        for name in _expand_wildcards(pattern):
            levels.extend(_read_levels(name, my_levels))
    reports = []
    status = 0
    with parallel_map(worker_count(len(levels))) as map_on_cores:
        # The reports come in order, so each can be printed as soon as it is ready.
        coming_reports = map_on_cores(partial(_report, seed=options.seed), levels)
        for level in levels:
            with progress_bar("checking"):
                report = next(coming_reports)
            reports.append(report)
            if isinstance(level.file, InputError):
                print_error(str(level.file))
                status = FAILURE
            elif not options.json:
                _print_report(level.file.level, report)
    if options.json:
        print_json(reports)
    return status


def _expand_wildcards(pattern: str) -> list[str]:
    """Return the files that match a pattern such as `*.txt`. Windows shells do not do this."""
    if os.path.exists(pattern):
        return [pattern]
    files = sorted(glob(pattern))  # noqa: PTH207
    if not files:
        return [pattern]  # It may be a level's name or code.
    return files


def _read_levels(name: str, my_levels: Path) -> list[_NamedLevel]:
    """Read the level that the player has named or, if that is a pack, each of its levels.

    A name such as `PACK:LEVEL` chooses one entry of a pack. An error is returned in place of the
    level that it concerns, so that the other levels are still checked.
    """
    label = "code" if looks_like_code(name) else Path(name).stem
    try:
        pack, chosen_entry = find_pack(name, my_levels)
        if pack is None:
            return [_NamedLevel(label, find_level(name, my_levels))]
    except InputError as error:
        return [_NamedLevel(label, error)]
    entries = [chosen_entry] if chosen_entry else pack.entries
    levels = []
    for entry in entries:
        try:
            levels.append(_NamedLevel(entry.name, read_entry(entry)))
        except InputError as error:
            levels.append(_NamedLevel(entry.name, error))
    return levels


def _report(named: _NamedLevel, seed: int | None) -> Document:
    """Solve and measure a level, and return what `--json` prints about it."""
    if isinstance(named.file, InputError):
        return _report_on_failure(named.name, seed, named.file)
    level = named.file.level
    findings = check_level(level, seed)
    odds = sample_seeds(level)
    appraisal = appraise(level, findings.seed, findings.par)
    idle_places = None  # The row and column of each piece that the level could do without.
    if appraisal.idle is not None:
        idle_places = [level.place(cell) for cell in appraisal.idle]
    return {
        "name": named.name,
        **findings._asdict(),
        "problems": named.file.remarks + findings.problems,
        "grade": appraisal.grade,
        "idle": idle_places,
        "odds": odds._asdict() if odds else None,
        "code": encode(level),
    }


def _report_on_failure(name: str, seed: int | None, error: InputError) -> Document:
    return {
        "name": name,
        "seed": seed,
        "par": None,
        "solution": None,
        "code": None,
        "grade": None,
        "idle": [],
        "problems": [str(error)],
    }


def _print_report(level: Level, report: Document) -> None:
    snakes = counted(len(level.snakes), "snake")
    print(f"{printable(report['name'])}: {level.rows}×{level.columns}, {snakes}")
    print(draw_framed(level.grid))
    if report["par"]:
        on_seed = f" on seed {report['seed']}" if level.has_wanderers else ""
        print(f"shortest way{on_seed}: {counted(report['par'], 'move')}, {report['solution']}")
    if report["grade"]:
        print(f"difficulty: {report['grade']}")
    # If the level has wanderers, a piece that is not needed on this seed may matter on another.
    if report["idle"] and not level.has_wanderers:
        for row, column in report["idle"]:
            glyph = GLYPHS[level.grid[row][column]]
            place = f"row {row + 1}, column {column + 1}"
            print(f"not needed: the {glyph} at {place} does not change the shortest way")
    if report["odds"]:
        print(_odds_in_words(report["odds"]))
    if len(report["code"]) <= LONGEST_CODE_PRINTED:
        print(f"code: {report['code']}")
    for problem in report["problems"]:
        print(f"problem: {problem}")
    if not report["problems"]:
        print("no problems")


def _odds_in_words(odds: Document) -> str:
    """Say how a level with wanderers turned out on many seeds."""
    # The wording is "a win was found", because on the other seeds the solver may have given up.
    line = f"a win was found on {odds['winnable']:.0%} of {counted(odds['seeds'], 'seed')}"
    if odds["winnable"]:
        least = odds["least_par"]
        most = odds["most_par"]
        span = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        line += f", in {span} moves at best"
    games = odds["explorer_runs"]
    if games:
        # `explorer_wins` is a fraction. Print a count, since there may be very few games.
        wins = round(odds["explorer_wins"] * games)
        line += f"; the computer won {wins} of {counted(games, 'game')}"
    return line
