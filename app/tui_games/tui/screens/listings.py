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
"""The text of one row, column by column."""

NUMBER_HEADINGS = ("Rank", "Score", "Largest tile", "Result", "Shortest")
"""The headings of the columns that are aligned to the right."""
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
    """Return the table of saved games."""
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
    """Return the high scores of 2048 or of the maze: the best of each table, one after another."""
    if kind == maze.NAME:
        headings = ("Level", "Rank", "Result", "Shortest", "Help", "Date")
        tables = _in_campaign_order(tables)
    else:
        headings = ("Board", "Rank", "Score", "Largest tile", "Help", "Date")
    entries: list[Entry] = []
    ranks: list[int] = []
    for table in tables:
        if without_help:
            table = [entry for entry in table if entry.record.unaided]
        for rank, entry in enumerate(listed(table), 1):
            entries.append(entry)
            ranks.append(rank)
    return Listing(headings, entries, lambda index: _entry_cells(ranks[index], entries[index]))


def _in_campaign_order(tables: Sequence[list[Entry]]) -> list[list[Entry]]:
    """Put the campaign's levels first. The other tables keep the order that they had."""
    place_by_title = {bundled_level(name).title: place for place, name in enumerate(CAMPAIGN)}
    after_the_campaign = len(place_by_title)

    def place_of(table: list[Entry]) -> int:
        leaderboard = table[0].record.leaderboard  # It is the same for every entry.
        level_title = leaderboard.title.removesuffix(" (no fog)")
        return place_by_title.get(level_title, after_the_campaign)

    return sorted(tables, key=place_of)


def _entry_cells(rank: int, entry: Entry) -> Cells:
    """Put a high score into words, for the columns that `list_best` names."""
    record = entry.record
    leaderboard = record.leaderboard
    name = leaderboard.title
    if entry.id.startswith("daily-"):
        name = "Daily " + name.removeprefix("Random ").lower()
    if leaderboard.fewest_wins or is_descent_table(leaderboard):
        score = labels.record_text(record)
        detail = _or_blank(record.result.par)  # The length of the shortest way.
    else:
        score = f"{record.result.value:,}"
        detail = _or_blank(record.result.badge)  # The largest tile.
    help_used = labels.help_used(record)
    if not help_used:
        help_used = "none"
    return name, str(rank), score, detail, help_used, record.date


def _or_blank(number: int | None) -> str:
    return str(number) if number else ""


def totals(games: Sequence[Summary], leaderboard: Leaderboard, scores: Scores) -> Content:
    """Return the lines that sum up one table: games played and won, and how far they got."""
    played = _played_on(leaderboard, games)
    figures = _game_counts(leaderboard, played, scores)
    fastest = scores.fastest_win(leaderboard.key)
    if fastest is not None and fastest.seconds_to_win is not None:
        figures["Fastest win without help"] = duration(fastest.seconds_to_win)
    figures.update(_best_results(leaderboard, played))
    lines = []
    for name, figure in figures.items():
        lines.append(spread(Content.styled(name, QUIET), Content(figure), TOTALS_WIDTH))
    return Content("\n").join(lines)


def _game_counts(
    leaderboard: Leaderboard, played: Sequence[Summary], scores: Scores
) -> dict[str, str]:
    """Return how many games were played and won, by the label of each figure."""
    if leaderboard.key in PUZZLE_TABLES:
        solved, shortest = scores.read_or_rebuild(leaderboard.key).counts
        return {"Solved": f"{solved:,}", "Shortest way, without help": f"{shortest:,}"}
    figures = {"Games played": f"{len(played):,}"}
    if not is_descent_table(leaderboard):  # A descent is never won.
        won = [game for game in played if game.meta.has_won]
        figures["Games won"] = f"{len(won):,}"
    return figures


def _record_on(leaderboard: Leaderboard, game: Summary) -> Record | None:
    """Return a game's best result on one table, if it has any there."""
    on_table = [record for record in game.meta.records if record.leaderboard.key == leaderboard.key]
    return best_of(on_table)


def _played_on(leaderboard: Leaderboard, games: Sequence[Summary]) -> list[Summary]:
    """Return the games that count on a table. Of a game and its copies, that is the latest."""
    # Copies share an id. `games` has the latest first, so it is entered last, and stays.
    latest_by_id = {game.meta.id: game for game in reversed(games)}
    played = []
    for game in latest_by_id.values():
        counts_here = game.leaderboard.key == leaderboard.key and not game.meta.unranked
        has_begun = game.moves > 0 or game.meta.undos > 0
        if (counts_here and has_begun) or _record_on(leaderboard, game):
            played.append(game)
    return played


def _best_results(leaderboard: Leaderboard, games: Sequence[Summary]) -> dict[str, str]:
    """Count the games that got as far as each of the best tiles or floors, or got the stars."""
    games_by_reach = _count_by_reach(leaderboard, games)
    best_reaches = sorted(games_by_reach, reverse=True)[:BEST_RESULTS]
    figures = {}
    at_least_this_far = 0
    for reach in best_reaches:
        at_least_this_far += games_by_reach[reach]
        if is_descent_table(leaderboard):
            figures[f"Games that got to floor {reach + 1}"] = f"{at_least_this_far:,}"
        elif leaderboard.fewest_wins:
            figures[f"Wins with {counted(reach, 'star')}"] = f"{games_by_reach[reach]:,}"
        else:
            figures[f"Games that made {reach}"] = f"{at_least_this_far:,}"
    return figures


def _count_by_reach(leaderboard: Leaderboard, games: Sequence[Summary]) -> Counter[int]:
    """Count games by how far they got: the floors cleared, the stars won or the largest tile."""
    counts: Counter[int] = Counter()
    for game in games:
        record = _record_on(leaderboard, game)
        if record is None:
            continue
        if is_descent_table(leaderboard):
            counts[record.result.value] += 1
        else:
            counts[record.result.badge] += 1
    return counts
