"""How games, results and records are put into words."""

from tui_games.core import clock
from tui_games.core.game import AnyGame, Metadata
from tui_games.core.records import Record
from tui_games.core.rules import Leaderboard, Result
from tui_games.core.text import counted
from tui_games.maze import descent
from tui_games.maze import rules as maze
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.maze.origin import Kind
from tui_games.maze.rules import MAX_STARS, MazeRules
from tui_games.twenty48.board import DEFAULT_SIZE
from tui_games.twenty48.coach.advice import Flag, Review
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import Twenty48Rules

MARKS = (("inaccuracy", "·"), ("mistake", "?"), ("blunder", "!"))
"""The coach's labels and their marks, mildest first."""
LUCK_MARK = "*"


def title(kind: str) -> str:
    return kind.capitalize()


def blurb(kind: str) -> str:
    if kind == maze.NAME:
        return "Find the treasure in the fog, and outwit the snakes."
    return "Slide the tiles, merge equal ones, and reach 2048."


def stars(count: int) -> str:
    return "".join("★" if star < count else "☆" for star in range(MAX_STARS))


def result_text(leaderboard: Leaderboard, result: Result) -> str:
    if leaderboard == descent.LEADERBOARD:
        return f"{counted(result.value, 'floor')}, {result.badge} oil"
    if leaderboard.fewest_wins:
        return f"{result.value:,} {stars(result.badge)}"
    return f"{result.value:,}"


def game_name(leaderboard: Leaderboard, meta: Metadata) -> str:
    """Such as "4×4", "4×4 practice" or "Daily 2031-05-17"."""
    name = f"Daily {meta.daily}" if meta.daily else leaderboard.title
    if meta.daily and leaderboard.key in PUZZLE_TABLES:
        name = f"Daily puzzle {meta.daily}"
    if meta.daily and leaderboard.key.endswith("-no-fog"):
        name += " (no fog)"
    return f"{name} · {meta.unranked}" if meta.unranked else name


def help_used(used: Record | Metadata) -> str:
    counts = ((used.undos, "undo"), (used.hints, "hint"))
    listed = ", ".join(counted(*pair) for pair in counts if pair[0])
    return listed or ("helped" if used.helped else "")


def result_line(game: AnyGame, level: str = "") -> str:
    """What a player copies: the result, the help that it took, and how to play the same game."""
    rules, meta = game.rules, game.meta
    result = rules.result(game.state)
    lost = f"lost after {counted(game.history.cursor, 'move')}"
    parts = [result_text(rules.leaderboard, result) if result else lost]
    parts += [counted(meta.undos, "undo"), counted(meta.hints, "hint")]
    if meta.helped:
        parts.append("helped")
    if meta.unranked:
        parts.append(meta.unranked)
    name = game_name(rules.leaderboard, meta._replace(unranked=""))
    return f"{title(rules.name)} {name}: {', '.join(parts)} | {command(game, level)}"


def command(game: AnyGame, level: str = "") -> str:
    """Return the command that deals the same game on any machine, in any shell."""
    if descent.is_descent(game):
        return f"tui-games maze --descent --seed {game.rules.seed}"
    rules: Twenty48Rules | MazeRules = game.rules
    if isinstance(rules, MazeRules):
        if rules.origin.kind is Kind.PUZZLE and game.meta.daily == clock.today():
            return "tui-games maze --puzzle --daily"  # So that it counts for a friend's streak.
        from tui_games.maze.command import level_argument  # It reads the campaign.

        line = f"tui-games maze {level or level_argument(rules)}"
        if rules.seed_matters:
            line += f" --seed {rules.seed}"
        return f"{line} --no-fog" if rules.fog_lifted else line
    line = f"tui-games 2048 --seed {rules.seed}"
    if rules.board:
        return f"{line} --board {format_board(rules.board)}"
    return line if rules.size == DEFAULT_SIZE else f"{line} --size {rules.size}"


def tally(review: Review) -> list[tuple[str, str, int]]:
    """Return each label, its mark, and how many moves earned it. Bad luck comes last."""
    counts = [(*pair, sum(flag.label == pair[0] for flag in review.flagged)) for pair in MARKS]
    return [*counts, ("unlucky", LUCK_MARK, len(review.luck))]


def marks(review: Review) -> dict[int, str]:
    """Return the marks by move. Those that matter most come last, and so win a shared place."""
    flags = [(flag.loss, flag.index, dict(MARKS)[flag.label]) for flag in review.flagged]
    luck = [(each.loss, each.index, LUCK_MARK) for each in review.luck]
    moments = {flag.index: str(number) for number, flag in enumerate(review.moments, 1)}
    return {
        index: mark for _, index, mark in sorted(flags + luck) if index not in moments
    } | moments


def lessons(review: Review) -> str:
    turn, kind = review.turning_point, review.commonest_mistake
    sentences = (
        turn and f"Turning point: move {turn.index + 1:,}.",
        kind and f"Commonest mistake: {kind}.",
    )
    return " ".join(filter(None, sentences))


def comparison(flag: Flag) -> str:
    return (
        f"Move {flag.index + 1:,}: you played {flag.played.arrow} {flag.played.word};"
        f" {flag.best.arrow} {flag.best.word} was better ({flag.label}, −{flag.loss:.0%})."
    )
