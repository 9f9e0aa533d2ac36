"""Train networks and write them into the coach's package. Then run `tools.train.calibrate`."""

import argparse
from pathlib import Path

import numpy as np
from rich.progress import Progress

from tools.train.learner import Learner
from tools.train.practice import Round
from tools.train.recipes import RECIPES
from tools.train.weights import save_weights
from tui_games.twenty48.coach.network import Layout

CHECKPOINTS = Path("checkpoints")


def train(layout: Layout, seed: int, progress: Progress) -> Learner:
    recipe = RECIPES[layout]
    learner = Learner(layout, recipe.discount)
    checkpoint = CHECKPOINTS / f"{layout.name}-seed{seed}.npz"
    rounds = [(phase, step) for phase in recipe.phases for step in range(phase.rounds)]
    done = restore(checkpoint, learner) if checkpoint.exists() else 0
    bar = progress.add_task(layout.name, total=len(rounds), completed=done)
    for number, (phase, step) in enumerate(rounds[done:], start=done + 1):
        if phase.keep and step == 0:
            learner.prune(phase.keep)
        reward = Round(learner, phase, (seed, number)).run(recipe.moves_per_round)
        save(checkpoint, learner, number)
        progress.console.log(f"round {number}: {reward:,.0f} points or moves a game")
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
    layouts = {layout.name: layout for layout in RECIPES}
    parser.add_argument("networks", nargs="+", choices=layouts)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with Progress() as progress:
        for name in options.networks:
            learner = train(layouts[name], options.seed, progress)
            save_weights(layouts[name].path, learner.rounded_weights())


if __name__ == "__main__":
    main()
