"""Letting the explorer play a run by itself, to measure a level."""

from collections.abc import Iterator

from tui_games.maze.explorer.planner import suggest
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules


def explore(rules: MazeRules) -> Iterator[Position]:
    """Yield each position, from the start until the run is over or the explorer gives up."""
    state: Position | None = rules.start()
    while state:
        yield state
        step = suggest(rules, state)
        state = rules.play(state, step.move) if step and not step.hopeless else None
