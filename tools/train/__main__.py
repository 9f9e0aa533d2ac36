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
    """Train one network by its recipe, carrying on from its checkpoint if there is one."""
    recipe = RECIPES[layout]
    learner = Learner(layout, recipe.discount)
    checkpoint = CHECKPOINTS / f"{layout.name}-seed{seed}.npz"
    rounds_done = 0
    if checkpoint.exists():
        rounds_done = restore(checkpoint, learner)
    total_rounds = sum(phase.rounds for phase in recipe.phases)
    bar = progress.add_task(layout.name, total=total_rounds, completed=rounds_done)
    round_number = 0
    for phase in recipe.phases:
        for round_in_phase in range(phase.rounds):
            round_number += 1
            if round_number <= rounds_done:
                continue  # The checkpoint already includes this round.
            if phase.weights_to_keep and round_in_phase == 0:
                learner.prune(phase.weights_to_keep)
            this_round = Round(learner, phase, seed=(seed, round_number))
            reward = this_round.run(recipe.moves_per_round)
            save(checkpoint, learner, round_number)
            progress.console.log(f"round {round_number}: {reward:,.0f} points or moves a game")
            progress.advance(bar)
    return learner


def save(checkpoint: Path, learner: Learner, rounds_done: int) -> None:
    """Write a checkpoint, under another name at first so that an interruption cannot damage it."""
    checkpoint.parent.mkdir(exist_ok=True)
    unfinished = checkpoint.with_suffix(".part.npz")
    np.savez(unfinished, weights=learner.weights, errors=learner.errors, rounds_done=rounds_done)
    unfinished.replace(checkpoint)


def restore(checkpoint: Path, learner: Learner) -> int:
    """Load a checkpoint into the learner, and return how many rounds it has done."""
    with np.load(checkpoint) as saved:
        learner.weights[:] = saved["weights"]
        learner.errors[:] = saved["errors"]
        return int(saved["rounds_done"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    layouts = {layout.name: layout for layout in RECIPES}
    parser.add_argument("networks", nargs="+", choices=layouts)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with Progress() as progress:
        for name in options.networks:
            layout = layouts[name]
            learner = train(layout, options.seed, progress)
            save_weights(layout.path, learner.rounded_weights())


if __name__ == "__main__":
    main()
