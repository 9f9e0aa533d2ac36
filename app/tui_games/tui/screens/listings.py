"""The text of High scores: its two kinds of table, and the totals of one board size or level."""

from collections import Counter
from collections.abc import Sequence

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
from tui_games.tui.widgets.text import QUIET

Row = Entry | Summary
"""A high score, or a saved game."""
Cells = tuple[str, ...]
Listing = tuple[Cells, list[tuple[Row, Cells]]]
"""The headings of a table, and each row with its cells. The first column holds names."""

NUMBER_HEADINGS = ("Rank", "Score", "Largest tile", "Result", "Shortest")


def list_games(games: Sequence[Summary]) -> Listing:
    def cells(game: Summary) -> Cells:
        helped = not game.meta.unaided
        result = game.result and labels.result_text(game.leaderboard, game.result, helped=helped)
        state = "won" if game.meta.has_won else "over"
        played = f"{game.played:%Y-%m-%d}"
        return labels.game_name(game), result or "", state if game.over else "not finished", played

    return ("Game", "Result", "State", "Played"), [(game, cells(game)) for game in games]


def list_best(kind: str, tables: Sequence[list[Entry]], *, without_help: bool) -> Listing:
    headings = ("Board", "Rank", "Score", "Largest tile", "Help", "Date")
    if kind == maze.NAME:
        headings = ("Level", "Rank", "Result", "Shortest", "Help", "Date")
        tables = _in_campaign_order(tables)
    rows: list[tuple[Row, Cells]] = []
    for table in tables:
        best = listed(entry for entry in table if entry.record.unaided or not without_help)
        rows += [(entry, _entry_cells(rank, entry)) for rank, entry in enumerate(best, 1)]
    return headings, rows


def _in_campaign_order(tables: Sequence[list[Entry]]) -> list[list[Entry]]:
    """Put the campaign's levels first. The other tables keep the order that they had."""
    places = {bundled_level(name).title: place for place, name in enumerate(CAMPAIGN)}

    def place(table: list[Entry]) -> int:
        return places.get(table[0].record.leaderboard.title.removesuffix(" (no fog)"), len(places))

    return sorted(tables, key=place)


def _entry_cells(rank: int, entry: Entry) -> Cells:
    record = entry.record
    leaderboard, result = record.leaderboard, record.result
    name = leaderboard.title
    if entry.id.startswith("daily-"):
        name = f"Daily {name.removeprefix('Random ').lower()}"
    is_maze = leaderboard.fewest_wins or leaderboard == descent.LEADERBOARD
    detail = str((result.par if is_maze else result.badge) or "")
    help_used = labels.help_used(record) or "none"
    return name, str(rank), labels.record_text(record), detail, help_used, record.date


def totals(games: Sequence[Summary], leaderboard: Leaderboard, scores: Scores) -> Content:
    """Count the games of one table, leaving out those that do not count or have no move."""
    played, reached, is_descent = [], Counter[int](), leaderboard == descent.LEADERBOARD
    for game in {game.meta.id: game for game in reversed(games)}.values():
        records = (each for each in game.meta.records if each.leaderboard.key == leaderboard.key)
        counts_here = game.leaderboard.key == leaderboard.key and not game.meta.unranked
        if record := best_of(records):
            reached[record.result.value if is_descent else record.result.badge] += 1
        if record or (counts_here and (game.moves or game.meta.undos)):
            played.append(game)
    figures = [("Games played", f"{len(played):,}")]
    wins = [game.meta.has_won for game in played if game.over or game.meta.has_won]
    if wins and not is_descent:
        figures += [("Games finished", f"{len(wins):,}"), ("Games won", f"{sum(wins):,}")]
    if leaderboard.key in PUZZLE_TABLES:
        solved, shortest = scores.read(leaderboard.key).counts
        figures = [("Solved", f"{solved:,}"), ("Shortest way, without help", f"{shortest:,}")]
    for value, count in sorted(reached.items(), reverse=True):
        if is_descent:
            name = f"Cleared {counted(value, 'floor')}"
        elif leaderboard.fewest_wins:
            name = f"Won with {counted(value, 'star')}"
        else:
            name = f"Largest tile {value}"
        figures.append((name, counted(count, "game")))
    return Content("\n").join(Content.assemble((f"{name:18} ", QUIET), n) for name, n in figures)
