"""The text of the High scores screen: the high scores, the saved games, and the totals.

A `Leaderboard`, also called a table, ranks the games that can fairly be compared, such as those on
one board size or one level. A `Record` is a result that a game achieved on a table. A descent is a
game of one maze after another, and each of its mazes is called a floor.
"""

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
    """The headings and rows for a `ResultTable` to show. The first column holds names."""

    headings: Cells
    rows: Sequence[Row]
    cells: Callable[[int], Cells]
    """A function that takes the index of a row, and returns the text of its cells."""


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
        best_entries = listed(table)
        for rank, entry in enumerate(best_entries, start=1):
            entries.append(entry)
            ranks.append(rank)
    return Listing(headings, entries, lambda index: _entry_cells(ranks[index], entries[index]))


def _in_campaign_order(tables: Sequence[list[Entry]]) -> list[list[Entry]]:
    """Put the campaign's levels first. The other tables keep the order that they had."""
    place_by_title = {bundled_level(name).title: place for place, name in enumerate(CAMPAIGN)}
    after_the_campaign = len(place_by_title)

    def place_of(table: list[Entry]) -> int:
        leaderboard = table[0].record.leaderboard  # It is the same for every entry.
        # A level that was played without fog has a second table, which sorts with the first.
        level_title = leaderboard.title.removesuffix(" (no fog)")
        return place_by_title.get(level_title, after_the_campaign)

    return sorted(tables, key=place_of)


def _entry_cells(rank: int, entry: Entry) -> Cells:
    """Put a high score into words, for the columns that `list_best` names."""
    record = entry.record
    leaderboard = record.leaderboard
    name = leaderboard.title
    is_daily_game = entry.id.startswith("daily-")
    if is_daily_game:  # "4×4" becomes "Daily 4×4", and "Random 9×13" becomes "Daily 9×13".
        name = "Daily " + name.removeprefix("Random ").lower()
    is_single_maze = leaderboard.fewest_wins  # Only in a single maze do the fewest moves win.
    if is_single_maze or is_descent_table(leaderboard):
        score = labels.record_text(record)
        detail = _number_or_blank(record.result.par)  # The length of the shortest way.
    else:
        score = f"{record.result.value:,}"
        detail = _number_or_blank(record.result.badge)  # The largest tile.
    help_used = labels.help_used(record)
    if not help_used:
        help_used = "none"
    return name, str(rank), score, detail, help_used, record.date


def _number_or_blank(number: int | None) -> str:
    return str(number) if number else ""


def totals(games: Sequence[Summary], leaderboard: Leaderboard, scores: Scores) -> Content:
    """Return the lines that sum up one table: games played and won, and how far they got."""
    played = _games_that_count(leaderboard, games)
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
    """Return the numbers of games played and won, as a dictionary from label to figure.

    For a table of puzzles, return the numbers solved, and solved by the shortest way, instead.
    """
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


def _games_that_count(leaderboard: Leaderboard, games: Sequence[Summary]) -> list[Summary]:
    """Return the games to include in the totals for one leaderboard.

    A game is included if it has begun and is ranked on this leaderboard, or if it holds a record
    there. If a game has been saved as several copies, only the latest copy is considered.
    """
    # Copies of a game share an id. `games` is sorted latest first, so going through it in reverse
    # lets each later copy replace the earlier ones.
    latest_by_id = {game.meta.id: game for game in reversed(games)}
    played = []
    for game in latest_by_id.values():
        is_ranked_here = game.leaderboard.key == leaderboard.key and not game.meta.unranked
        # A game whose moves have all been undone has still begun.
        has_begun = game.moves > 0 or game.meta.undos > 0
        if is_ranked_here and has_begun:
            played.append(game)
        elif _record_on(leaderboard, game) is not None:
            # The game set a record here earlier, such as before it became unranked.
            played.append(game)
    return played


def _best_results(leaderboard: Leaderboard, games: Sequence[Summary]) -> dict[str, str]:
    """Return a label and a number of games for each of the best few achievements on a table.

    An achievement is a number of floors cleared, a number of stars, or a largest tile. The figure
    for a floor or a tile includes the games that went further. The figure for stars does not.
    """
    games_by_achievement = _count_by_achievement(leaderboard, games)
    best_achievements = sorted(games_by_achievement, reverse=True)[:BEST_RESULTS]
    figures = {}
    at_least_this_far = 0
    for achievement in best_achievements:
        at_least_this_far += games_by_achievement[achievement]
        if is_descent_table(leaderboard):
            floor_reached = achievement + 1  # The floor after the last one that was cleared.
            figures[f"Games that got to floor {floor_reached}"] = f"{at_least_this_far:,}"
        elif leaderboard.fewest_wins:  # A single maze, where the fewest moves win.
            wins = games_by_achievement[achievement]
            figures[f"Wins with {counted(achievement, 'star')}"] = f"{wins:,}"
        else:
            figures[f"Games that made {achievement}"] = f"{at_least_this_far:,}"
    return figures


def _count_by_achievement(leaderboard: Leaderboard, games: Sequence[Summary]) -> Counter[int]:
    """Count games by how far they got: the floors cleared, the stars won or the largest tile."""
    counts: Counter[int] = Counter()
    for game in games:
        record = _record_on(leaderboard, game)
        if record is None:
            continue
        if is_descent_table(leaderboard):
            counts[record.result.value] += 1  # The floors cleared.
        else:
            counts[record.result.badge] += 1  # The stars in a maze, or the largest tile in 2048.
    return counts
