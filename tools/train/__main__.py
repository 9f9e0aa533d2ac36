"""Train one network and write it into the coach's package."""

import argparse
from pathlib import Path

import numpy as np
from rich.progress import Progress

from tools.train.learner import Learner
from tools.train.practice import Round
from tools.train.recipes import RECIPES
from tui_games.twenty48.coach.network import LAYOUTS
from tui_games.twenty48.coach.weights_file import save_weights, shipped_path

CHECKPOINTS = Path("checkpoints")


def train(size: int, seed: int, progress: Progress) -> Learner:
    recipe, learner = RECIPES[size], Learner(LAYOUTS[size])
    checkpoint = CHECKPOINTS / f"{size}x{size}-seed{seed}.npz"
    rounds = [(phase, step) for phase in recipe.phases for step in range(phase.rounds)]
    done = restore(checkpoint, learner) if checkpoint.exists() else 0
    bar = progress.add_task(f"{size}×{size}", total=len(rounds), completed=done)
    for number, (phase, step) in enumerate(rounds[done:], start=done + 1):
        if phase.keep and step == 0:
            learner.prune(phase.keep)
        score = Round(learner, phase, (seed, number)).run(recipe.moves_per_round)
        save(checkpoint, learner, number)
        progress.console.log(f"round {number}: mean score {score:,.0f} at depth 1")
        progress.advance(bar)
    return learner


def save(checkpoint: Path, learner: Learner, rounds_done: int) -> None:
    checkpoint.parent.mkdir(exist_ok=True)
    unfinished = checkpoint.with_suffix(".part.npz")
    np.savez(unfinished, weights=learner.weights, errors=learner.errors, rounds_done=rounds_done)
    unfinished.replace(checkpoint)


def restore(checkpoint: Path, learner: Learner) -> int:
    with np.load(checkpoint) as saved:
        learner.weights[:], learner.errors[:] = saved["weights"], saved["errors"]
        return int(saved["rounds_done"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("--size", type=int, choices=RECIPES, help="default: every size in turn")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with Progress() as progress:
        for size in [options.size] if options.size else RECIPES:
            learner = train(size, options.seed, progress)
            save_weights(shipped_path(size), learner.rounded_weights())


if __name__ == "__main__":
    main()
