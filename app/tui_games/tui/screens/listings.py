"""What Records shows, as text: its two kinds of table, and the totals of one leaderboard."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from tui_games.core.records import best_of
from tui_games.core.rules import Leaderboard
from tui_games.core.text import counted
from tui_games.maze import descent
from tui_games.maze import rules as maze
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.game_file import Summary
from tui_games.store.scores import Entry, Scores, listed
from tui_games.tui import labels
from tui_games.tui.charts import bar
from tui_games.tui.widgets.text import QUIET

Row = Entry | Summary

BAR_WIDTH = 14


class Listing(NamedTuple):
    headings: tuple[str, ...]
    rows: list[Row]
    lines: list[tuple[str, ...]]
    """The cells of each row."""
    name_column: int
    number_columns: tuple[int, ...]


def list_games(games: Sequence[Summary]) -> Listing:
    def line(game: Summary) -> tuple[str, ...]:
        helped = not game.meta.unaided
        result = (
            labels.result_text(game.leaderboard, game.result, helped=helped) if game.result else ""
        )
        state = ("won" if game.meta.has_won else "lost") if game.over else "open"
        if game.over and game.leaderboard == descent.LEADERBOARD:
            state = "over"
        return f"{game.played:%Y-%m-%d}", labels.game_name(game), result, state

    return Listing(("Played", "Game", "Result", "State"), [*games], [*map(line, games)], 1, (2,))


def list_best(kind: str, tables: Sequence[list[Entry]], *, unaided: bool) -> Listing:
    headings = ("Board", "#", "Score", "Tile", "Help", "Date")
    if kind == maze.NAME:
        headings = ("Level", "#", "Result", "Par", "Help", "Date")
        tables = _in_campaign_order(tables)
    shown = [
        listed(each for each in table if each.record.unaided or not unaided) for table in tables
    ]
    lines = [_entry_line(place, entry) for table in shown for place, entry in enumerate(table, 1)]
    return Listing(headings, [entry for table in shown for entry in table], lines, 0, (1, 2, 3))


def totals(games: Sequence[Summary], leaderboard: Leaderboard, scores: Scores) -> Content:
    """Games that set no record, or have no move, do not count."""
    played, badges, is_descent = [], Counter[int](), leaderboard == descent.LEADERBOARD
    for game in {game.meta.id: game for game in reversed(games)}.values():
        record = best_of(
            each for each in game.meta.records if each.leaderboard.key == leaderboard.key
        )
        ranked_here = game.leaderboard.key == leaderboard.key and not game.meta.unranked
        if record:
            badges[record.result.value if is_descent else record.result.badge] += 1
        if record or (ranked_here and (game.moves or game.meta.undos)):
            played.append(game)
    figures = [("Games played", f"{len(played):,}")]
    decided = [game.meta.has_won for game in played if game.over or game.meta.has_won]
    if decided and not is_descent:
        figures.append(("Win rate", f"{sum(decided) / len(decided):.0%}"))
    if leaderboard.key in PUZZLE_TABLES:
        solved, at_par = scores.read(leaderboard.key).counts
        figures = [("Solved", f"{solved:,}"), ("Par, unaided", f"{at_par:,}")]
    lines = [Content.assemble((f"{name:14}", QUIET), (value, "bold")) for name, value in figures]
    if is_descent:
        lines.append(Content.styled("Runs, by floors cleared", QUIET))
    for badge, count in sorted(badges.items(), reverse=True):
        name = labels.stars(badge) if leaderboard.fewest_wins else badge
        length = bar(count / max(badges.values()), BAR_WIDTH)
        lines.append(Content.assemble(f"{name:>6} ", (length, "$primary"), f" {count:,}"))
    return Content("\n").join(lines)


def _in_campaign_order(tables: Sequence[list[Entry]]) -> list[list[Entry]]:
    """The other tables follow, in the order that they had."""
    places = {bundled_level(name).title: place for place, name in enumerate(CAMPAIGN)}

    def place(table: list[Entry]) -> int:
        return places.get(table[0].record.leaderboard.title.removesuffix(" (no fog)"), len(places))

    return sorted(tables, key=place)


def _entry_line(place: int, entry: Entry) -> tuple[str, ...]:
    record = entry.record
    leaderboard, result = record.leaderboard, record.result
    name = leaderboard.title
    if entry.id.startswith("daily-"):
        name = f"Daily {name.removeprefix('Random ').lower()}"
    second = (result.par or "") if leaderboard.fewest_wins else result.badge
    first = labels.result_text(leaderboard, result, helped=not record.unaided)
    if leaderboard == descent.LEADERBOARD:
        first, second = f"{counted(result.value, 'floor')}, {result.badge} oil", ""
    return name, str(place), first, str(second), labels.help_used(record), record.date
