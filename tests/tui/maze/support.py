from tests.maze.helpers import run_on
from tui_games.tui.look import Depth, Look
from tui_games.tui.maze.art import bricks
from tui_games.tui.maze.ghosts import cell_sprite
from tui_games.tui.themes import THEMES

LOOK = Look(THEMES[0], Depth.TRUE)
FIELD = " ".join(["." * 31] * 15 + ["." * 15 + "P" + "." * 15] + ["." * 31] * 14 + ["$" + "." * 30])
GUARDED = "P.....$ ..O^O.. ...O..."
"""The patroller steps into the top row and back, for ever."""


def lit(picture, moves=""):
    return run_on(picture, moves, lit=True)


def letters(scene):
    """Return a scene's whole map, two letters to a cell, with its walls blank."""
    rows = ([scene.at(y, x) for x in range(scene.columns)] for y in range(scene.rows))
    text = "\n".join("".join(cell_sprite(LOOK, tile, 1)[0][0] for tile in row) for row in rows)
    return text.replace(bricks(1)[0], "  ")


def board_text(pilot):
    return letters(pilot.app.screen.query_one("MazeBoard").scene())


def drawn(pilot, widget="MazeBoard"):
    board = pilot.app.screen.query_one(widget)
    return "\n".join(board.render_line(y).text for y in range(board.size.height))
