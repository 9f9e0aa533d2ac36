"""The text of High scores: its two kinds of table, and the totals of one board size or level."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content

from tui_games.core.records import Record, best_of
from tui_games.core.rules import Leaderboard
from tui_games.core.text import counted, duration
from tui_games.maze import rules as maze
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.editions import is_descent_table
from tui_games.maze.grades import PUZZLE_TABLES
from tui_games.store.game_file import Summary
from tui_games.store.scores import Scores
from tui_games.store.tables import Entry, listed
from tui_games.tui import labels
from tui_games.tui.widgets.text import QUIET, spread

Row = Entry | Summary
"""A high score, or a saved game."""
Cells = tuple[str, ...]

NUMBER_HEADINGS = ("Rank", "Score", "Largest tile", "Result", "Shortest")
TOTALS_WIDTH = 34
BEST_RESULTS = 3
"""The totals count the games that reached this many of the best tiles, floors or stars."""


class Listing(NamedTuple):
    """A table, whose first column holds names."""

    headings: Cells
    rows: Sequence[Row]
    cells: Callable[[int], Cells]
    """Puts the row with that index into words."""


NO_LISTING = Listing((), (), lambda index: ())


def list_games(games: Sequence[Summary]) -> Listing:
    headings = ("Game", "Result", "State", "Played")
    return Listing(headings, games, lambda index: _game_cells(games[index]))


def _game_cells(game: Summary) -> Cells:
    result = ""
    if game.result:
        result = labels.result_text(game.leaderboard, game.result, helped=not game.meta.unaided)
    state = "not finished"
    if game.over:
        state = "won" if game.meta.has_won else "over"
    return labels.game_name(game), result, state, f"{game.played:%Y-%m-%d}"


def list_best(kind: str, tables: Sequence[list[Entry]], *, without_help: bool) -> Listing:
    headings = ("Board", "Rank", "Score", "Largest tile", "Help", "Date")
    if kind == maze.NAME:
        headings = ("Level", "Rank", "Result", "Shortest", "Help", "Date")
        tables = _in_campaign_order(tables)
    entries: list[Entry] = []
    ranks: list[int] = []
    for table in tables:
        best = listed(entry for entry in table if entry.record.unaided or not without_help)
        entries += best
        ranks += range(1, len(best) + 1)
    return Listing(headings, entries, lambda index: _entry_cells(ranks[index], entries[index]))


def _in_campaign_order(tables: Sequence[list[Entry]]) -> list[list[Entry]]:
    """Put the campaign's levels first. The other tables keep the order that they had."""
    places = {bundled_level(name).title: place for place, name in enumerate(CAMPAIGN)}

    def place(table: list[Entry]) -> int:
        return places.get(table[0].record.leaderboard.title.removesuffix(" (no fog)"), len(places))

    return sorted(tables, key=place)


def _entry_cells(rank: int, entry: Entry) -> Cells:
    record = entry.record
    leaderboard = record.leaderboard
    result = record.result
    name = leaderboard.title
    if entry.id.startswith("daily-"):
        name = f"Daily {name.removeprefix('Random ').lower()}"
    if leaderboard.fewest_wins or is_descent_table(leaderboard):
        score = labels.record_text(record)
        detail = str(result.par or "")
    else:
        score = f"{result.value:,}"
        detail = str(result.badge or "")
    help_used = labels.help_used(record) or "none"
    return name, str(rank), score, detail, help_used, record.date


def totals(games: Sequence[Summary], leaderboard: Leaderboard, scores: Scores) -> Content:
    """Count the games of one table, leaving out those that do not count or have no move."""
    played = _played_on(leaderboard, games)
    figures = {"Games played": f"{len(played):,}"}
    if leaderboard.key in PUZZLE_TABLES:
        solved, shortest = scores.read_or_rebuild(leaderboard.key).counts
        figures = {"Solved": f"{solved:,}", "Shortest way, without help": f"{shortest:,}"}
    elif not is_descent_table(leaderboard):
        figures["Games won"] = f"{sum(game.meta.has_won for game in played):,}"
    fastest = scores.fastest_win(leaderboard.key)
    if fastest and fastest.seconds_to_win is not None:
        figures["Fastest win without help"] = duration(fastest.seconds_to_win)
    figures |= _best_results(leaderboard, played)
    lines = []
    for name, figure in figures.items():
        lines.append(spread(Content.styled(name, QUIET), Content(figure), TOTALS_WIDTH))
    return Content("\n").join(lines)


def _record_on(leaderboard: Leaderboard, game: Summary) -> Record | None:
    return best_of(each for each in game.meta.records if each.leaderboard.key == leaderboard.key)


def _played_on(leaderboard: Leaderboard, games: Sequence[Summary]) -> list[Summary]:
    """Return the games that count on a table. Of a game and its copies, that is the latest."""
    latest = {game.meta.id: game for game in reversed(games)}
    played = []
    for game in latest.values():
        counts_here = game.leaderboard.key == leaderboard.key and not game.meta.unranked
        has_begun = game.moves or game.meta.undos
        if (counts_here and has_begun) or _record_on(leaderboard, game):
            played.append(game)
    return played


def _best_results(leaderboard: Leaderboard, games: Sequence[Summary]) -> dict[str, str]:
    """Count the games that got as far as each of the best tiles or floors, or got the stars."""
    reached = Counter[int]()
    for game in games:
        if record := _record_on(leaderboard, game):
            result = record.result
            reached[result.value if is_descent_table(leaderboard) else result.badge] += 1
    figures = {}
    this_far = 0
    for value in sorted(reached, reverse=True)[:BEST_RESULTS]:
        this_far += reached[value]
        if is_descent_table(leaderboard):
            figures[f"Games that got to floor {value + 1}"] = f"{this_far:,}"
        elif leaderboard.fewest_wins:
            figures[f"Wins with {counted(value, 'star')}"] = f"{reached[value]:,}"
        else:
            figures[f"Games that made {value}"] = f"{this_far:,}"
    return figures
