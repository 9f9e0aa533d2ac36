"""`tui-games level list`, `check` and `new`."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from glob import glob
from pathlib import Path
from typing import NoReturn

from tui_games.cli.output import FAILURE, print_error, print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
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
from tui_games.maze.rules import MazeRules
from tui_games.maze.setup import find_level, find_pack, read_entry
from tui_games.store.fields import Document
from tui_games.store.store import Store

LONGEST_CODE_PRINTED = 400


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
    paths = [path for pattern in options.levels for path in _expanded(pattern)]
    for name, read in (each for path in paths for each in _levels_named(path, own)):
        report: Document = {"name": name, "seed": options.seed}
        try:
            level, remarks = read()
        except InputError as error:
            print_error(str(error))
            report |= dict.fromkeys(("par", "solution", "code", "grade"))
            reports.append(report | {"idle": [], "problems": [str(error)]})
            status = FAILURE
            continue
        with progress_bar("solving"):
            found = check_level(level, options.seed)
        with progress_bar("trying other seeds"):
            odds = sample_seeds(level)
        with progress_bar("finding the difficulty"):
            grade, idle = appraise(level, found.seed, found.par)
        report |= {"grade": grade, "idle": None if idle is None else [*map(level.place, idle)]}
        report |= found._asdict() | {"problems": [*remarks, *found.problems]}
        reports.append(report | {"odds": odds and odds._asdict(), "code": encode(level)})
        if not options.json:
            _print_report(level, reports[-1])
    if options.json:
        print_json(reports)
    return status


def _levels_named(name: str, own: Path) -> list[tuple[str, Callable[[], LevelFile]]]:
    """Return a level, or each level of a pack: its name, and how to read it."""
    try:
        pack, only = find_pack(name, own)
    except InputError as error:
        return [(Path(name).stem, partial(_fail, error))]
    if pack is None:
        label = "code" if looks_like_code(name) else Path(name).stem
        return [(label, partial(find_level, name, own))]
    return [
        (entry.name, partial(read_entry, entry)) for entry in ([only] if only else pack.entries)
    ]


def _fail(error: InputError) -> NoReturn:
    raise error


def _expanded(pattern: str) -> list[str]:
    """The shells of Windows leave `*.txt` to the program."""
    return [pattern] if os.path.exists(pattern) else sorted(glob(pattern)) or [pattern]  # noqa: PTH207


def _print_report(level: Level, report: Document) -> None:
    rules = MazeRules(level, report["seed"], fog=False)
    size = f"{level.rows}×{level.columns}, {counted(len(level.snakes), 'snake')}"
    print(f"{printable(report['name'])}: {size}")
    print(rules.draw(rules.start()))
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
            line += f", in {odds['least_par']:,} to {odds['most_par']:,} moves at best"
        if runs := odds["explorer_runs"]:  # They may be too few for a percentage to be fair.
            wins = round(odds["explorer_wins"] * runs)
            line += f"; the computer won {wins} of {counted(runs, 'game')}"
        print(line)
    if len(report["code"]) <= LONGEST_CODE_PRINTED:
        print(f"code: {report['code']}")
    print("\n".join(f"problem: {problem}" for problem in report["problems"]) or "no problems")
