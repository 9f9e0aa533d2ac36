"""2048 in words: a game, and its review."""

from collections import Counter
from collections.abc import Sequence

from tui_games.core.moves import Move
from tui_games.core.text import counted, listing
from tui_games.plain.session import Session
from tui_games.plain.words import sentences
from tui_games.play import guided
from tui_games.play.open_2048 import Open2048
from tui_games.twenty48 import Review
from tui_games.twenty48.board import journeys, slide
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game


class Twenty48Session(Session[Open2048]):
    HELP = (
        "Type up, down, left or right to slide all the tiles. Two equal tiles that meet become one."
        f" Make {WINNING_TILE} to win. Row 1 is at the top, and column 1 is on the left."
        "\nLook reads the board. You can also type undo, redo, hint, review, new, menu or quit."
    )

    def look(self) -> str:
        coach = guided.RUNGS[self.owner.coach] if self.owner.is_guided else ()
        heading = sentences(f"2048, {self.owner.title}", *coach, self.glance())
        return f"{heading}\n{_board_in_words(self.owner.game.state.board)}"

    def glance(self) -> str:
        game = self.owner.game
        score = f"Score {game.state.score:,} after {counted(game.history.cursor, 'move')}"
        return sentences(score, "No tile can move. Type review, undo or new" if game.over else "")

    def move(self, move: Move) -> str:
        reply = super().move(move)
        stops = counted(self.owner.game.meta.coaching.times_held, "time")
        return f"The coach has stopped you {stops}. {reply}" if self.owner.held else reply

    def changes(self, move: Move) -> str:
        game = self.owner.game
        before = game.at(game.history.cursor - 1)
        slid, _ = slide(before.state.tiles, move)
        arrivals = Counter(target for _, target in journeys(before.state.tiles, move))
        made = Counter(slid[cell] for cell, tiles in arrivals.items() if tiles > 1)
        cell = next(cell for cell, tile in enumerate(game.state.tiles) if tile != slid[cell])
        row, column = divmod(cell, game.rules.size)
        just_won = game.won and not before.won
        return sentences(
            move.word,
            *(_merges(tile, made[tile]) for tile in sorted(made, reverse=True)),
            f"New {game.state.tiles[cell]} at row {row + 1}, column {column + 1}",
            "You win! You can keep playing" if just_won else "",
            "Game over" if game.over else self._full_board(),
            *(self._coach_report() if just_won or game.over else ()),
            self.glance() if game.over else "",
        )

    def advice(self) -> str:
        hint = self.owner.hint
        assert hint
        return sentences(f"Hint: {hint.move.word}", hint.reason)

    def _coach_report(self) -> list[str]:
        owner, offer = self.owner, self.owner.guided_offer()
        report = guided.report(owner.store, owner.game) if owner.is_guided else []
        return [*report, f"To try the {offer.lower()}, type guided" if offer else ""]

    def _full_board(self) -> str:
        """Warn that the board is full, which is easy to miss by ear."""
        if 0 in self.owner.game.state.tiles:
            return ""
        ways = listing((move.word for move in self.owner.game.legal_moves), "or")
        return f"The board is full. You can move {ways}"


def review_in_words(game: Twenty48Game, review: Review, number: str) -> str:
    """Give every key moment or, if `number` is that of one of them, that one with its board."""
    if review.accuracy is None:
        return "The coach cannot judge this game. It is too short, or its board is too large."
    lines = [f"Your accuracy is {review.accuracy:.0f} out of 100."]
    for place, flag in enumerate(review.moments, 1):
        played = f"You moved {flag.played.word}, but {flag.best.word} was better"
        lines.append(sentences(f"Moment {place}, at move {flag.index + 1:,}", played, flag.reason))
        if number == str(place):
            board = _board_in_words(game.at(flag.index).state.board)
            return f"{lines[-1]} This was the board:\n{board}"
    offer = "To hear the board at a moment, type review and its number."
    return "\n".join([*lines, offer if review.moments else "The coach found no mistakes."])


def _board_in_words(board: Sequence[Sequence[int]]) -> str:
    """Read each row from left to right. Of a row that is mostly empty, give only the tiles."""
    lines = []
    for number, row in enumerate(board, 1):
        tiles = [f"{tile} at column {column}" for column, tile in enumerate(row, 1) if tile]
        if 2 * len(tiles) >= len(row):
            tiles = [str(tile or "empty") for tile in row]
        if tiles:
            lines.append(f"Row {number}: {', '.join(tiles)}.")
    return "\n".join(lines if len(lines) == len(board) else [*lines, "The rest is empty."])


def _merges(tile: int, times: int) -> str:
    again = {1: "", 2: ", twice"}.get(times, f", {times} times")
    return f"Two {tile // 2}s made {tile}{again}"
