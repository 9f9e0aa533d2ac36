"""Ways to make levels and runs."""

from dataclasses import replace
from functools import cache

from tui_games import maze
from tui_games.core.game import Game
from tui_games.core.history import History
from tui_games.maze.descent import Descent, DescentRules
from tui_games.maze.editions import LATEST
from tui_games.maze.generate import Dice
from tui_games.maze.level import FLOOR, GLYPHS, PLAYER, TREASURE, WALL, Level
from tui_games.maze.routes import shortest_route
from tui_games.maze.rules import MazeGame, MazeRules

DECOY = """\
title: The decoy
tip: It will follow you. Lead it behind the wall.
map: known
*************
*P        O *
*  OO   O O *
*     O   D$*
*    kO  OO *
*   O H   O *
*************
"""

CORNERED = "OOOOO....$ OOOOO.OOOO .....P...H"
"""One step to the left can be made good. After a second, the hunter has the player shut in."""

new_puzzle = cache(maze.new_puzzle)
"""Dealing is slow, so tests that can use the same puzzle do."""


def drawn(picture: str, **options) -> Level:
    """Make a level from its glyphs, with `.` for floor and a space between rows."""
    rows = [row.replace(".", " ") for row in picture.split()]
    return Level([bytes(map(GLYPHS.index, row)) for row in rows], **options)


def run_on(
    picture: str, moves: str = "", *, seed: int = 1, fog: bool = True, **options
) -> MazeGame:
    game = Game.begin(MazeRules(drawn(picture, **options), seed).with_fog(fog))
    for move in moves:
        game = game.play(move)
    return game


def places(game: MazeGame, cells) -> list[tuple[int, int]]:
    return [game.rules.level.place(cell) for cell in cells]


def scattered(seed: int, glyphs: str) -> Level:
    """A small level with these pieces thrown in at random, and a route to its treasure."""
    dice = Dice(seed)
    while True:
        rows, columns = 3 + dice.below(3), 5 + dice.below(4)
        cells = bytearray(dice.pick([FLOOR, FLOOR, FLOOR, WALL]) for _ in range(rows * columns))
        pieces = [PLAYER, TREASURE, *map(GLYPHS.index, glyphs)]
        for cell, piece in zip(dice.sample(range(len(cells)), len(pieces)), pieces, strict=True):
            cells[cell] = piece
        level = Level([cells[row * columns :][:columns] for row in range(rows)])
        if shortest_route(level):
            return level


def descent_on(picture, oil, edition=LATEST):
    floor = MazeRules(drawn(picture, glint=True), 1)
    game = Game.begin(DescentRules(7, edition=edition))
    return replace(game, history=History((Descent(floor, floor.start(), oil),)))
