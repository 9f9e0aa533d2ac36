"""`tui-games show`."""

from argparse import Namespace

from tui_games import maze, twenty48
from tui_games.cli.output import open_store, print_json
from tui_games.core.game import AnyGame
from tui_games.core.records import best_of
from tui_games.maze.descent import DescentGame
from tui_games.maze.level import GLYPHS, Level
from tui_games.maze.rules import NAME as MAZE
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.maze.setup import with_par
from tui_games.plain.scenery import idea_in_words
from tui_games.play.open_run import view_of
from tui_games.play.opening import game_for
from tui_games.play.options import Request
from tui_games.play.sharing import shared_document
from tui_games.store.fields import Document
from tui_games.store.store import Store
from tui_games.twenty48 import Hint, Twenty48Game
from tui_games.twenty48.notation import score_and_grid

NO_HINT = "There is no hint, because the game is over."


def run(options: Namespace) -> int:
    store = open_store(read_only=True)
    game = game_for(Request.of(options), store)
    if options.kind == MAZE:
        if options.json:
            print_json(_maze_document(game, with_hint=options.hint))
        else:
            print(_maze_text(game, with_hint=options.hint))
        return 0
    high_score = _high_score(game, store)
    if options.json:
        print_json(_2048_document(game, high_score, with_hint=options.hint))
    else:
        print(_2048_text(game, high_score, with_hint=options.hint))
    return 0


def _high_score(game: Twenty48Game, store: Store) -> int:
    """Return the best score on a game's board size, counting the game itself."""
    stored_best = store.scores[game.rules.name].best(game.rules.leaderboard.key)
    record = best_of([stored_best, game.record])
    if record is None:
        return 0
    return record.result.value


def _2048_text(game: Twenty48Game, high_score: int, *, with_hint: bool) -> str:
    board = score_and_grid(game.state.tiles, game.state.score, high_score)
    if not with_hint:
        return board
    hint = twenty48.hint(game)
    if hint is None:
        return f"{board}\n{NO_HINT}"
    return f"{board}\nHint: {hint.move.word}. {hint.reason}"


def _2048_document(game: Twenty48Game, high_score: int, *, with_hint: bool) -> Document:
    document = shared_document(game, high_score)
    if with_hint:
        document |= _2048_hint_document(twenty48.hint(game), game.rules.size)
    return document


def _2048_hint_document(hint: Hint | None, size: int) -> Document:
    """Return a hint as JSON. A game that is over has none, but gets the same keys."""
    if hint is None:
        return {
            "hint": None,
            "reason": None,
            "goal": None,
            "chances": {},
            "line": "",
            "cells": None,
        }
    # A cell is an index into the board's tiles, counted row by row.
    rows_and_columns = [divmod(cell, size) for cell in hint.cells]
    return {
        "hint": hint.move,
        "reason": hint.reason,
        "goal": hint.goal,
        "chances": hint.chances,
        "line": hint.line,
        "cells": rows_and_columns,
    }


def _maze_text(game: MazeGame | DescentGame, *, with_hint: bool) -> str:
    if not with_hint:
        return str(game)
    return f"{game}\n{_maze_advice(game)}"


def _maze_advice(game: MazeGame | DescentGame) -> str:
    hint = maze.hint(game)
    if hint is None:
        return NO_HINT
    if hint.hopeless:
        return f"Hint: {hint.reason}"
    advice = f"Hint: {hint.move.word}, {hint.reason}"
    if hint.idea:
        return f"Plan: {idea_in_words(view_of(game), hint.idea)}\n{advice}"
    return advice


def _maze_document(game: AnyGame, *, with_hint: bool) -> Document:
    """Return a level or a descent as JSON. Find a level's shortest way first, if it is unknown."""
    hint = maze.hint(game) if with_hint else None  # A game that is over has no hint either.
    if isinstance(game.rules, MazeRules):
        game = game.with_rules(with_par(game.rules))
    document = shared_document(game)
    if with_hint:
        document["hint"] = hint.move if hint else None
        document["reason"] = hint.reason if hint else None
        document["idea"] = None
        if hint and hint.idea:  # An idea is a plan for a maze puzzle.
            document["idea"] = _idea_document(hint.idea, game.rules.level)
    return document


def _idea_document(idea: maze.Idea, level: Level) -> Document:
    """Return a maze puzzle's plan as JSON, with each cell as its row and column."""
    pieces = []
    for cell, piece in idea.pieces:
        pieces.append({"piece": GLYPHS[piece], "cell": level.place(cell)})
    return idea._asdict() | {"cell": level.place(idea.cell), "pieces": pieces}
