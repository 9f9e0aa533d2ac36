"""`tui-games show`."""

from argparse import Namespace

from tui_games import maze, twenty48
from tui_games.cli.output import open_store, print_json
from tui_games.core.game import AnyGame
from tui_games.core.records import best_of
from tui_games.maze.level import GLYPHS
from tui_games.maze.rules import NAME, MazeRules
from tui_games.maze.setup import with_par
from tui_games.plain.scenery import idea_in_words
from tui_games.play.open_run import view_of
from tui_games.play.opening import game_for
from tui_games.play.options import Request
from tui_games.play.sharing import shared_document
from tui_games.store.fields import Document
from tui_games.twenty48 import Hint
from tui_games.twenty48.notation import score_and_grid


def run(options: Namespace) -> int:
    store = open_store(read_only=True)
    game = game_for(Request.of(options), store)
    hint: maze.Step | Hint | None
    if options.kind == NAME:
        best, text, hint = 0, str(game), maze.hint(game) if options.hint else None
    else:
        record = best_of([store.scores[options.kind].best(game.rules.leaderboard.key), game.record])
        best = record.result.value if record else 0
        text = score_and_grid(game.state.tiles, game.state.score, best)
        hint = twenty48.hint(game) if options.hint else None
    if options.json:
        if isinstance(game.rules, MazeRules):
            game = game.with_rules(with_par(game.rules))
        document = shared_document(game, best)
        if options.hint:
            document |= {"hint": hint and hint.move, "reason": hint and hint.reason}
            document |= (
                {"idea": _idea(game, hint)} if options.kind == NAME else _chances(game, hint)
            )
        print_json(document)
        return 0
    print(text)
    if options.hint:
        print(_advice(game, hint))
    return 0


def _advice(game: AnyGame, hint: maze.Step | Hint | None) -> str:
    if hint is None:
        return "There is no hint, because the game is over."
    if isinstance(hint, Hint):
        return f"Hint: {hint.move.word}. {hint.reason}"
    if hint.hopeless:
        return f"Hint: {hint.reason}"
    advice = f"Hint: {hint.move.word}, {hint.reason}"
    if hint.idea:
        return f"Plan: {idea_in_words(view_of(game), hint.idea)}\n{advice}"
    return advice


def _idea(game: AnyGame, hint: object) -> Document | None:
    if not (isinstance(hint, maze.Step) and hint.idea):
        return None
    idea, place = hint.idea, game.rules.level.place
    pieces = [{"piece": GLYPHS[piece], "cell": place(cell)} for cell, piece in idea.pieces]
    return idea._asdict() | {"cell": place(idea.cell), "pieces": pieces}


def _chances(game: AnyGame, hint: object) -> Document:
    if not isinstance(hint, Hint):
        return {"goal": None, "chances": {}, "line": "", "cells": None}
    cells = [divmod(cell, game.rules.size) for cell in hint.cells]
    return {"goal": hint.goal, "chances": hint.chances, "line": hint.line, "cells": cells}
