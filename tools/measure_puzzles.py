"""Deal puzzles and check them: `python -m tools.measure_puzzles [SEEDS]`.

Only the times change from one run to the next.
"""

import argparse
import time
from statistics import median, quantiles

from tui_games.maze.campaign import CHAPTERS, bundled_level
from tui_games.maze.check import Appraisal, appraise
from tui_games.maze.generate.difficulty import measure
from tui_games.maze.generate.puzzles import deal
from tui_games.maze.generate.recipes import BRIEFS, Recipe
from tui_games.maze.grades import Grade
from tui_games.maze.level import CRATE, KEY, SNAKES, Level


def follows(level: Level, recipe: Recipe) -> bool:
    pieces = sum(level.cells.count(piece) for piece in (*SNAKES, CRATE, KEY))
    found = pieces, len(level.crates), len(level.plates)
    return found == (len(recipe.pieces), recipe.pieces.count("B"), recipe.plates)


def report(grade: Grade, seeds: int) -> None:
    times, pars, maps, stand_ins = [], [], set(), 0
    recipes = BRIEFS[grade].recipes
    for seed in range(seeds):
        began = time.process_time()
        level, par = deal(grade, seed)
        times.append(time.process_time() - began)
        assert appraise(level, seed, par) == Appraisal(grade, []), seed
        pars.append(par)
        maps.add(level.digest)
        stand_ins += not follows(level, recipes[seed % len(recipes)])
    print(
        f"{grade:7} par {min(pars)} to {max(pars)}, median {median(pars):.0f};"
        f" {len(maps)} different maps, {stand_ins} stand-ins; seconds: median {median(times):.2f},"
        f" 95% {quantiles(times, n=20)[-1]:.2f}, most {max(times):.2f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="?", type=int, default=120)
    seeds = parser.parse_args().seeds
    for chapter in CHAPTERS:
        levels = [level for level in map(bundled_level, chapter.levels) if level.is_puzzle]
        if levels:
            print(f"{chapter.title}: {' '.join(measure(level).grade for level in levels)}")
    for grade in Grade:
        report(grade, seeds)


if __name__ == "__main__":
    main()
