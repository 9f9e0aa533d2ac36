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
    """Return "2048" or "Maze"."""
    return kind.capitalize()


def blurb(kind: str) -> str:
    """Describe 2048 or the maze to someone who has never played it."""
    if kind == maze.NAME:
        return "Find the treasure in the fog. Keep away from the snakes."
    return "Slide the tiles to merge equal numbers. Try to make 2048."


def stars(count: int, *, helped: bool = False, alone: int = 0) -> str:
    """Draw `count` stars won: ★ if won without help, or ✦ if won with help. Pad them with ☆.

    If the player was `helped`, but has also won without help, `alone` is how many stars that other
    win earned. That many of the stars are drawn as ★.
    """
    without_help = alone if helped else count
    only_with_help = count - without_help
    won = "★" * without_help + "✦" * only_with_help
    return won.ljust(MAX_STARS, "☆")


def sentence(words: str) -> str:
    """Give some words a capital letter and a full stop."""
    return f"{words[:1].upper()}{words[1:]}."


def result_text(leaderboard: Leaderboard, result: Result, *, helped: bool = False) -> str:
    """Put a result into words, in the units of its table.

    For example: "3 floors, 40 oil" for a descent, "18 moves ★★☆" for a maze, or "96 points" for
    2048. The meaning of `result.value` and `result.badge` depends on the kind of game.
    """
    if is_descent_table(leaderboard):
        floors = counted(result.value, "floor")
        oil_left = result.badge
        return f"{floors}, {oil_left} oil"
    if leaderboard.fewest_wins:  # A single maze, where the fewest moves win.
        moves = counted(result.value, "move")
        stars_won = stars(result.badge, helped=helped)
        return f"{moves} {stars_won}"
    return counted(result.value, "point")


def record_text(record: Record) -> str:
    return result_text(record.leaderboard, record.result, helped=not record.unaided)


def game_name(game: Summary) -> str:
    """Such as "4×4", "4×4 · practice" or "Daily 2031-05-17"."""
    return mode_of(game).title(game)


def help_used(used: Record | Metadata) -> str:
    """List the help that a game used, such as "2 undos, 1 hint".

    A "stop" is a bad move that was stopped before it was made. If the only help was of a kind that
    is not counted, return "with help". If there was no help, return "".
    """
    counts = {"undo": used.undos, "hint": used.hints, "stop": used.stops}
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    if parts:
        return ", ".join(parts)
    return "with help" if used.helped else ""


def result_line(game: AnyGame, command: str) -> str:
    """Return the line to copy and share: the result, the time, the help used and `command`.

    `command` is the command line that plays the same game.
    """
    summary = summarise(game)
    name = f"{title(game.rules.name)} {mode_of(summary).name(summary)}"
    facts = _result_facts(game, summary) + _time_and_help(game.meta)
    return f"{name}: {', '.join(facts)} | {command}"


def _result_facts(game: AnyGame, summary: Summary) -> list[str]:
    """Return phrases for a game's result or, if it has no result, for the moves it lasted."""
    result = game.rules.result(game.state)
    if result is None:
        return [f"lost after {counted(summary.moves, 'move')}"]
    facts = [result_text(game.rules.leaderboard, result, helped=not game.meta.unaided)]
    if game.rules.name == twenty48.NAME:
        facts.append(f"largest tile {result.badge}")
    return facts


def _time_and_help(meta: Metadata) -> list[str]:
    """Return phrases for the time played, the help used, and any reason for not counting."""
    facts = []
    if meta.seconds is not None:
        facts.append(f"time {duration(meta.seconds)}")
    facts.append(counted(meta.undos, "undo"))
    facts.append(counted(meta.hints, "hint"))
    if meta.stops:
        facts.append(counted(meta.stops, "stop"))
    if meta.helped:
        facts.append("with help")
    if meta.unranked:
        facts.append(meta.why_unranked)
    return facts
