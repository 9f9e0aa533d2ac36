"""What the card beside the board says when a game of 2048 is won or lost.

In a guided game, the coach stops bad moves before they are made. Each such time is a "stop".
"""

from textual.content import Content

from tui_games.core.records import Record
from tui_games.core.text import duration
from tui_games.play import guided
from tui_games.play.stopwatch import fastest_win_remark
from tui_games.store.store import Store
from tui_games.tui.widgets.text import QUIET
from tui_games.twenty48 import Twenty48Game
from tui_games.twenty48.rules import WINNING_TILE

SEPARATOR = " · "
"""What stands between an ending's lines when they are all on the status line."""
UP_TO_COLON = "^[^:]*: "


def win_lines(store: Store, game: Twenty48Game) -> list[str]:
    """Return the card's lines for a game without the coach that has just made the winning tile."""
    lines = _time_to_win(game)
    if remark := fastest_win_remark(store, game):
        lines.append(remark)
    lines.append(f"Can you make {2 * WINNING_TILE}?")
    return lines


def game_over_lines(game: Twenty48Game, best: Record | None, accuracy: float | None) -> list[str]:
    """Return the card's lines for a game without the coach that has no moves left.

    `best` is the present high score. If this game has set a new one, `best` is its own record.
    """
    lines = _time_played(game)
    lines.append(f"Largest tile: {max(game.state.tiles)}")
    if accuracy is not None:
        lines.append(f"Accuracy: {accuracy:.0f}/100")
    is_best = best is not None and best.result == game.rules.result(game.state)
    counts_for_high_scores = not game.meta.unranked
    if is_best and counts_for_high_scores:
        lines.append("New high score!")
    return lines


def guided_lines(store: Store, game: Twenty48Game, *, just_won: bool) -> list[str]:
    """Return the card's lines for a guided game: its stops, its time, and what to learn from it.

    `just_won` is True if the last move made the winning tile. Otherwise the game is over.
    """
    report = [sentence.removesuffix(".") for sentence in guided.report(store, game)]
    stops_line, *advice = report
    if not just_won:
        return [stops_line, *_time_played(game), *advice]
    lines = [stops_line, *_time_to_win(game)]
    if game.meta.unaided:  # Only a win without any help is compared with the fastest wins.
        remark = fastest_win_remark(store, game)
        if remark:
            lines.append(remark)
    return lines + advice


def with_quiet_label(line: str) -> Content:
    """Dim the label of a line such as "Stops: 3", so that its figure stands out."""
    return Content(line).highlight_regex(UP_TO_COLON, style=QUIET)


def shortened(summary: str, width: int) -> str:
    """Drop whole parts from the end of an ending's one-line summary, until it fits in `width`."""
    parts = summary.split(SEPARATOR)
    while len(parts) > 1 and len(SEPARATOR.join(parts)) > width:
        parts.pop()
    return SEPARATOR.join(parts)


def _time_played(game: Twenty48Game) -> list[str]:
    """Return a line with the time played, or no line if the game was saved without its time."""
    if game.meta.seconds is None:
        return []
    return [f"Time: {duration(game.meta.seconds)}"]


def _time_to_win(game: Twenty48Game) -> list[str]:
    """Return a line with the time that the win took, or no line if that is not known."""
    if game.meta.seconds_to_win is None:
        return []
    return [f"{WINNING_TILE} took {duration(game.meta.seconds_to_win)}"]
