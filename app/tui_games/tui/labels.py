"""How games, results and records are put into words."""

from tui_games.core.game import AnyGame, Metadata
from tui_games.core.records import Record
from tui_games.core.rules import Leaderboard, Result
from tui_games.core.text import counted
from tui_games.maze import descent
from tui_games.maze import rules as maze
from tui_games.maze.rules import MAX_STARS
from tui_games.play.modes import mode_of
from tui_games.store.game_file import Summary, summarise
from tui_games.twenty48.coach.advice import Flag, Review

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


def game_name(game: Summary) -> str:
    """Such as "4×4", "4×4 · practice" or "Daily 2031-05-17"."""
    return mode_of(game).title(game)


def help_used(used: Record | Metadata) -> str:
    counts = ((used.undos, "undo"), (used.hints, "hint"))
    listed = ", ".join(counted(*pair) for pair in counts if pair[0])
    return listed or ("helped" if used.helped else "")


def result_line(game: AnyGame, command: str) -> str:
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
    summary = summarise(game)
    return f"{title(rules.name)} {mode_of(summary).name(summary)}: {', '.join(parts)} | {command}"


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
