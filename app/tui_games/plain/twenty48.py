"""2048 in words."""

from collections import Counter

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.plain.session import Session
from tui_games.plain.words import listing, row_and_column, sentences
from tui_games.play.open_2048 import Open2048
from tui_games.twenty48.board import journeys, slide
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game


class Twenty48Session(Session[Open2048]):
    RULES = (
        "A move slides every tile as far as it goes, and equal tiles that meet merge."
        f" Make {WINNING_TILE} to win. Row 1 is at the top, and column 1 on the left."
    )

    def look(self) -> str:
        game = self.owner.game
        heading = sentences(f"2048, {self.owner.title}", self.glance())
        rows = (
            f"Row {number}: {', '.join(str(tile or 'blank') for tile in row)}."
            for number, row in enumerate(game.state.board, 1)
        )
        return "\n".join([heading, *rows])

    def glance(self) -> str:
        game = self.owner.game
        score = f"Score {game.state.score:,} after {counted(game.history.cursor, 'move')}"
        return sentences(score, "Game over" if game.over else "")

    def changes(self, before: Twenty48Game, move: Move) -> str:
        game = self.owner.game
        slid, _ = slide(before.state.tiles, move)
        arrivals = Counter(target for _, target in journeys(before.state.tiles, move))
        made = Counter(slid[cell] for cell, tiles in arrivals.items() if tiles > 1)
        cell = next(cell for cell, tile in enumerate(game.state.tiles) if tile != slid[cell])
        return sentences(
            move.word,
            *(_merges(tile, made[tile]) for tile in sorted(made, reverse=True)),
            f"New {game.state.tiles[cell]} at {row_and_column(*divmod(cell, game.rules.size))}",
            "You win! Play on if you like" if game.won and not before.won else "",
            f"{self.glance()} Type new or undo" if game.over else self._squeeze(),
        )

    def advice(self) -> str:
        hint = self.owner.hint
        assert hint
        return sentences(f"Hint: {hint.move.word}", hint.reason)

    def _squeeze(self) -> str:
        """A full board is plain to the eye, and easy to miss by ear."""
        if 0 in self.owner.game.state.tiles:
            return ""
        return f"Board full: only {listing(move.word for move in self.owner.game.legal_moves)}"


def _merges(tile: int, times: int) -> str:
    again = {1: "", 2: ", twice"}.get(times, f", {times} times")
    return f"Two {tile // 2}s made {tile}{again}"
