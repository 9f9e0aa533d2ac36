"""What the explorer answers."""

from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.maze.level import Cell


class Idea(NamedTuple):
    """The next thing to achieve in a puzzle."""

    text: str
    cell: Cell
    """The cell that the text calls "here" or "this"."""
    plate: Cell | None = None
    """The one that it calls "the plate", if it does."""


class Milestone(NamedTuple):
    """How things stand a few moves along the way to an idea, or as it is achieved."""

    player: Cell
    hunters: tuple[Cell, ...]
    """Every cell that has one. Some may have met."""
    crates: tuple[Cell, ...]
    """Only those that have moved by then."""


class Step(NamedTuple):
    move: Move
    reason: str
    """Why, in at most 22 characters."""
    hopeless: bool = False
    """True if no win is left, or it has got nowhere for very long. The `move` is then no advice."""
    idea: Idea | None = None
    milestone: Milestone | None = None
    way: tuple[Move, ...] = ()
    """In a descent: the `move`, and the few that follow it."""


class Told(NamedTuple):
    """What hints have given so far. They go from the idea to its milestone to the step."""

    idea: Idea | None = None
    milestone: Cell | None = None

    def untold(self, step: Step) -> Idea | Milestone | None:
        """Return what to give before the step itself, if anything."""
        if step.idea != self.idea:
            return step.idea
        if step.milestone and step.milestone.player != self.milestone:
            return step.milestone
        return None

    def after(self, step: Step) -> "Told":
        match self.untold(step):
            case Idea() as idea:
                return Told(idea)
            case Milestone(player):
                return Told(self.idea, player)
        return self
