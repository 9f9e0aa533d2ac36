"""A puzzle's first hint in words."""

from tui_games.core.moves import DIRECTIONS
from tui_games.core.text import counted
from tui_games.maze import Idea, MazeGame
from tui_games.maze.level import PATROL_UP, PATROLLERS, Cell, piece_name
from tui_games.plain.words import sentences


def idea_in_words(idea: Idea, game: MazeGame) -> str:
    """Give the plan and the position to aim for, counting places from where the player stands."""
    key = ", with the key" if idea.fetch_key else ""
    parts = [
        idea.text,
        f"Aim for this position in {counted(idea.moves, 'move')}",
        "Places are counted from where you stand now",
        f"You: {_place(game, idea.cell)}{key}",
    ]
    for cell, piece in idea.pieces:
        facing = f", facing {DIRECTIONS[piece - PATROL_UP].word}" if piece in PATROLLERS else ""
        parts.append(f"{piece_name(piece)}: {_place(game, cell)}{facing}")
    return sentences(*parts)


def _place(game: MazeGame, cell: Cell) -> str:
    """Such as "3 right and 1 down"."""
    (row, column), (to_row, to_column) = map(game.rules.level.place, (game.state.player, cell))
    legs = []
    if across := to_column - column:
        legs.append(f"{abs(across)} {'right' if across > 0 else 'left'}")
    if down := to_row - row:
        legs.append(f"{abs(down)} {'down' if down > 0 else 'up'}")
    return " and ".join(legs) or "on the cell where you stand now"
