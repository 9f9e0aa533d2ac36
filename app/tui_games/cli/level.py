"""`tui-games level list`, `check` and `new`."""

from argparse import Namespace
from pathlib import Path

from tui_games.cli.common import complain, print_json
from tui_games.cli.main import FAILURE
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.store.fields import Document
from tui_games.core.text import counted, printable
from tui_games.maze.levels.campaign import CAMPAIGN, path_of
from tui_games.maze.setup import find_level, find_win
from tui_games.maze.generator.classic import generate
from tui_games.maze.level import LANTERN, Level
from tui_games.maze.levels.text import format_level
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import strike_zone
from tui_games.maze.view import View


def run(options: Namespace) -> int:
    return {"list": _list, "check": _check, "new": _new}[options.action](options)


def _list(options: Namespace) -> int:
    if options.json:
        print_json([{"name": name, "path": str(path_of(name))} for name in CAMPAIGN])
    else:
        width = max(map(len, CAMPAIGN))
        print("\n".join(f"{name:{width}}  {idea}" for name, idea in CAMPAIGN.items()))
    return 0


def _new(options: Namespace) -> int:
    seed = seed_or_fresh(options.seed)
    rows, columns = options.size
    print(format_level(generate(rows, columns, seed, options.snakes).level), end="")
    return 0


def _check(options: Namespace) -> int:
    """Report on every level, and fail if any cannot be loaded."""
    reports, status = [], 0
    for name in options.levels:
        report: Document = {"name": Path(name).stem, "seed": options.seed}
        try:
            level, problems = find_level(name)
        except InputError as error:
            complain(str(error))
            reports.append(report | {"par": None, "solution": None, "problems": [str(error)]})
            status = FAILURE
            continue
        seed, solution = find_win(level, options.seed)
        if not solution:
            problems.append(f"no win was found on seed {seed}")
        problems += _design_problems(level)
        par = len(solution) if solution else None
        reports.append(
            report | {"seed": seed, "par": par, "solution": solution, "problems": problems}
        )
        if not options.json:
            _print_report(level, reports[-1])
    if options.json:
        print_json(reports)
    return status


def _design_problems(level: Level) -> list[str]:
    problems = []
    if level.start in strike_zone(level, level.snakes):
        problems.append("a snake starts beside the player")
    lanterns = set(level.find(LANTERN))
    if lanterns:
        for ring in level.rings(level.start):
            lanterns.difference_update(ring)
    if lanterns:
        problems.append(f"{counted(len(lanterns), 'lantern')} cannot be reached")
    return problems


def _print_report(level: Level, report: Document) -> None:
    rules = MazeRules(level, report["seed"], fog=False)
    size = f"{level.rows}×{level.columns}, {counted(len(level.snakes), 'snake')}"
    print(f"{printable(report['name'])}: {size}")
    print(View(rules, rules.start()).as_text())
    if report["par"]:
        print(f"par {report['par']} on seed {report['seed']}: {report['solution']}")
    print("\n".join(f"problem: {problem}" for problem in report["problems"]) or "no problems")
