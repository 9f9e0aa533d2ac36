"""Print medians, and their ratios to a bare Textual app measured in the same run."""

import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tools.benchmark import coach, commands, games, screens, search

PARTS = ("usual", "scale", "screens", "search", "coach", "commands")


def report(part: str, scratch: Path, runs: int) -> None:
    """Run one part of the benchmark. It may keep its stores and files in `scratch`."""
    match part:
        case "usual":
            games.report_usual(scratch, runs)
        case "scale":
            games.report_at_scale(scratch, runs)
        case "screens":
            screens.report(scratch)
        case "search":
            search.report()
        case "coach":
            coach.report()
        case "commands":
            commands.report(scratch)


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("--runs", type=int, default=11, help="launches to take the median of")
    parser.add_argument("parts", nargs="*", default=PARTS, metavar="PART", help=", ".join(PARTS))
    options = parser.parse_args()
    for part in options.parts:
        if part not in PARTS:
            parser.error(f"there is no part called {part}")
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.parts:
            report(part, Path(scratch), options.runs)


if __name__ == "__main__":
    main()
