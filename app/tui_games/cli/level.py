"""`tui-games level list`, `check` and `new`."""

import os
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from glob import glob
from pathlib import Path

from tui_games.cli.output import FAILURE, print_error, print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.parallel import parallel_map, worker_count
from tui_games.core.text import counted, printable
from tui_games.maze.campaign import CAMPAIGN_PACK
from tui_games.maze.check import appraise, check_level, sample_seeds
from tui_games.maze.formats.code import encode, looks_like_code
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import own_levels, own_packs
from tui_games.maze.formats.text import LevelFile, format_draft, format_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.generate.puzzles import deal
from tui_games.maze.level import GLYPHS, Level
from tui_games.maze.setup import find_level, find_pack, read_entry
from tui_games.maze.view import draw_framed
from tui_games.store.fields import Document
from tui_games.store.store import Store

LONGEST_CODE_PRINTED = 400

_Named = tuple[str, LevelFile | InputError]
"""A level's name, and the level or the reason why it cannot be loaded."""


def run(options: Namespace) -> int:
    return {"list": _list, "check": _check, "new": _new}[options.action](options)


def _list(options: Namespace) -> int:
    folder = Store(read_only=True).levels
    listed: list[Document] = [
        {"name": entry.name, "path": str(entry.path), "tip": entry.tip, "pack": CAMPAIGN_PACK.name}
        for entry in CAMPAIGN_PACK.entries
    ]
    headings = {len(listed): "My levels"}
    for name, path, level, error in own_levels(folder):
        listed.append(_listing(name, path, None, level, error))
    for name, pack in own_packs(folder).items():
        headings[len(listed)] = f"{pack.name}, by {pack.author}" if pack.author else pack.name
        for entry in pack.entries:
            listed.append(_listing(f"{name}:{entry.name}", entry.path, pack.name, *entry.outcome()))
    if options.json:
        print_json(listed)
        return 0
    width = max(len(each["name"]) for each in listed)
    for place, each in enumerate(listed):
        if place in headings:
            print(f"\n{headings[place]}")
        about = f"cannot be played: {each['error']}" if "error" in each else each["tip"]
        print(printable(f"{each['name']:{width}}  {about}").rstrip())
    return 0


def _listing(name: str, path: Path, pack: str | None, level: Level | None, error: str) -> Document:
    about = {"tip": level.tip} if level else {"error": error}
    return {"name": name, "path": str(path), **about, "pack": pack}


def _new(options: Namespace) -> int:
    seed = seed_or_fresh(options.seed)
    if options.puzzle and (options.mixed or options.snakes is not None):
        raise InputError("--puzzle chooses its own pieces, so only --seed goes with it")
    with progress_bar("making the level"):
        if options.puzzle:
            text = format_draft(Draft.of(deal(options.puzzle, seed).level))
        else:
            rows, columns = options.size
            made = generate(rows, columns, seed, options.snakes, mixed=bool(options.mixed))
            text = format_level(made.level)
    print(text, end="")
    return 0


def _check(options: Namespace) -> int:
    """Report on every level, and fail if any cannot be loaded."""
    reports, status, own = [], 0, Store(read_only=True).levels
    names = [name for pattern in options.levels for name in _expanded(pattern)]
    levels = [level for name in names for level in _read_levels(name, own)]
    with parallel_map(worker_count(len(levels))) as map_on_cores:
        results = map_on_cores(partial(_report, options.seed), levels)
        for _, file in levels:
            with progress_bar("checking"):
                reports.append(next(results))
            if isinstance(file, InputError):
                print_error(str(file))
                status = FAILURE
            elif not options.json:
                _print_report(file.level, reports[-1])
    if options.json:
        print_json(reports)
    return status


def _expanded(pattern: str) -> list[str]:
    """Return the files that a pattern such as `*.txt` names, since Windows leaves that to us."""
    return [pattern] if os.path.exists(pattern) else sorted(glob(pattern)) or [pattern]  # noqa: PTH207


def _read_levels(name: str, own: Path) -> Iterator[_Named]:
    """Yield a level, or each level of a pack."""
    label = "code" if looks_like_code(name) else Path(name).stem
    try:
        pack, only = find_pack(name, own)
        if pack is None:
            yield label, find_level(name, own)
            return
    except InputError as error:
        yield label, error
        return
    for entry in [only] if only else pack.entries:
        try:
            yield entry.name, read_entry(entry)
        except InputError as error:
            yield entry.name, error


def _report(seed: int | None, named: _Named) -> Document:
    name, file = named
    if isinstance(file, InputError):
        nothing = dict.fromkeys(("par", "solution", "code", "grade"))
        return {"name": name, "seed": seed, **nothing, "idle": [], "problems": [str(file)]}
    level, remarks = file
    found, odds = check_level(level, seed), sample_seeds(level)
    grade, idle = appraise(level, found.seed, found.par)
    return {
        "name": name,
        **found._asdict(),
        "problems": remarks + found.problems,
        "grade": grade,
        "idle": idle and [level.place(cell) for cell in idle],
        "odds": odds and odds._asdict(),
        "code": encode(level),
    }


def _print_report(level: Level, report: Document) -> None:
    size = f"{level.rows}×{level.columns}, {counted(len(level.snakes), 'snake')}"
    print(f"{printable(report['name'])}: {size}")
    print(draw_framed(level.grid))
    if report["par"]:
        on_seed = f" on seed {report['seed']}" if level.has_wanderers else ""
        print(f"shortest way{on_seed}: {counted(report['par'], 'move')}, {report['solution']}")
    if report["grade"]:
        print(f"difficulty: {report['grade']}")
    # Among wanderers, a piece that is idle on this seed may matter on the next.
    if report["idle"] and not level.has_wanderers:
        for row, column in report["idle"]:
            glyph = GLYPHS[level.grid[row][column]]
            place = f"row {row + 1}, column {column + 1}"
            print(f"not needed: the {glyph} at {place} does not change the shortest way")
    if odds := report["odds"]:
        line = f"of {counted(odds['seeds'], 'seed')}, {odds['winnable']:.0%} can be won"
        if odds["winnable"]:
            least, most = odds["least_par"], odds["most_par"]
            span = f"{least:,}" if least == most else f"{least:,} to {most:,}"
            line += f", in {span} moves at best"
        if runs := odds["explorer_runs"]:  # They may be too few for a percentage to be fair.
            wins = round(odds["explorer_wins"] * runs)
            line += f"; the computer won {wins} of {counted(runs, 'game')}"
        print(line)
    if len(report["code"]) <= LONGEST_CODE_PRINTED:
        print(f"code: {report['code']}")
    print("\n".join(f"problem: {problem}" for problem in report["problems"]) or "no problems")
