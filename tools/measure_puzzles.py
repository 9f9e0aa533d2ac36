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


def matches_recipe(level: Level, recipe: Recipe) -> bool:
    """True if the level has as many pieces, crates and plates as the recipe asks for."""
    piece_count = sum(level.cells.count(piece) for piece in (*SNAKES, CRATE, KEY))
    crates_in_recipe = recipe.pieces.count("B")  # A recipe lists pieces by their map letters.
    return (
        piece_count == len(recipe.pieces)
        and len(level.crates) == crates_in_recipe
        and len(level.plates) == recipe.plates
    )


def report_dealt(grade: Grade, seed_count: int) -> None:
    """Generate puzzles of a grade, check that each has that grade, and print figures for them.

    Each seed selects a recipe, which lists the pieces to use. If that recipe yields no puzzle, the
    generator falls back on the grade's first recipe. The output calls such a puzzle a stand-in.
    """
    recipes = BRIEFS[grade].recipes
    times = []
    pars = []
    map_hashes = set()
    stand_ins = 0
    for seed in range(seed_count):
        began = time.process_time()
        level, par = deal(grade, seed)
        times.append(time.process_time() - began)
        # The puzzle must have the right grade, and no idle piece that it could do without.
        assert appraise(level, seed, par) == Appraisal(grade, idle=[]), seed
        pars.append(par)
        map_hashes.add(level.digest)
        recipe_for_seed = recipes[seed % len(recipes)]
        if not matches_recipe(level, recipe_for_seed):
            stand_ins += 1
    percentile_95 = quantiles(times, n=20)[-1]
    print(
        f"{grade:7} par {min(pars)} to {max(pars)}, median {median(pars):.0f};"
        f" {len(map_hashes)} different maps, {stand_ins} stand-ins;"
        f" seconds: median {median(times):.2f}, 95% {percentile_95:.2f}, most {max(times):.2f}",
        flush=True,
    )


def report_bundled() -> None:
    """Print the grade of each puzzle in the campaign, chapter by chapter."""
    for chapter in CHAPTERS:
        levels = [bundled_level(name) for name in chapter.levels]
        grades = [measure(level).grade for level in levels if level.is_puzzle]
        if grades:
            print(f"{chapter.title}: {' '.join(grades)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="?", type=int, default=120)
    options = parser.parse_args()
    report_bundled()
    for grade in Grade:
        report_dealt(grade, options.seeds)


if __name__ == "__main__":
    main()
