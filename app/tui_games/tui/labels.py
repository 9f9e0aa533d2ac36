"""How games, results and records are put into words."""

from tui_games.core.game import AnyGame, Metadata
from tui_games.core.records import Record
from tui_games.core.rules import Leaderboard, Result
from tui_games.core.text import counted, duration
from tui_games.maze import rules as maze
from tui_games.maze.editions import is_descent_table
from tui_games.maze.rules import MAX_STARS
from tui_games.play.modes import mode_of
from tui_games.store.game_file import Summary, summarise
from tui_games.twenty48 import rules as twenty48


def title(kind: str) -> str:
    return kind.capitalize()


def blurb(kind: str) -> str:
    if kind == maze.NAME:
        return "Find the treasure in the fog. Keep away from the snakes."
    return "Slide the tiles to merge equal numbers. Try to make 2048."


def stars(count: int, *, helped: bool = False, alone: int = 0) -> str:
    """Draw stars: ★ if won without help, and ✦ with it. `alone` of them were also won without."""
    return ("★" * (alone if helped else count)).ljust(count, "✦").ljust(MAX_STARS, "☆")


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def result_text(leaderboard: Leaderboard, result: Result, *, helped: bool = False) -> str:
    if is_descent_table(leaderboard):
        return f"{counted(result.value, 'floor')}, {result.badge} oil"
    if leaderboard.fewest_wins:
        return f"{counted(result.value, 'move')} {stars(result.badge, helped=helped)}"
    return counted(result.value, "point")


def record_text(record: Record) -> str:
    return result_text(record.leaderboard, record.result, helped=not record.unaided)


def game_name(game: Summary) -> str:
    """Such as "4×4", "4×4 · practice" or "Daily 2031-05-17"."""
    return mode_of(game).title(game)


def help_used(used: Record | Metadata) -> str:
    counts = ((used.undos, "undo"), (used.hints, "hint"), (used.stops, "stop"))
    listed = ", ".join(counted(*pair) for pair in counts if pair[0])
    return listed or ("with help" if used.helped else "")


def result_line(game: AnyGame, command: str) -> str:
    """What a player copies: the result, the help that it took, and how to play the same game."""
    rules, meta = game.rules, game.meta
    result = rules.result(game.state)
    lost = f"lost after {counted(summarise(game).moves, 'move')}"
    parts = [result_text(rules.leaderboard, result, helped=not meta.unaided) if result else lost]
    if result and rules.name == twenty48.NAME:
        parts.append(f"largest tile {result.badge}")
    if meta.seconds is not None:
        parts.append(f"time {duration(meta.seconds)}")
    parts += [counted(meta.undos, "undo"), counted(meta.hints, "hint")]
    if meta.stops:
        parts.append(counted(meta.stops, "stop"))
    if meta.helped:
        parts.append("with help")
    if meta.unranked:
        parts.append(meta.why_unranked)
    summary = summarise(game)
    return f"{title(rules.name)} {mode_of(summary).name(summary)}: {', '.join(parts)} | {command}"
