"""What line mode's menu reads out: the games, the levels, today's games and the high scores."""

from tui_games.core.records import Record, fastest_win
from tui_games.core.text import counted, listing
from tui_games.maze.campaign import CAMPAIGN_PACK, CHAPTERS, bundled_level
from tui_games.maze.editions import is_descent_table
from tui_games.maze.formats.packs import named_files
from tui_games.maze.grades import Grade
from tui_games.maze.rules import NAME as MAZE
from tui_games.plain.words import numbered_choice, sentences, spoken_duration
from tui_games.play import mazes, modes, one_attempt
from tui_games.store.store import KINDS, Store
from tui_games.store.tables import Entry, listed
from tui_games.twenty48.rules import NAME as TWENTY48


def choices(store: Store) -> str:
    """Return the text of the main menu."""
    lines = [
        _offer_game(store, TWENTY48, spoken_name="2048"),
        _offer_game(store, MAZE, spoken_name="the maze"),
        "Type levels to choose a maze, or today for the daily games.",
        "Type guided to play 2048 with a coach, or review to hear your mistakes.",
        "Type scores for the high scores, or quit to stop.",
    ]
    return "\n".join(lines)


def levels(store: Store) -> str:
    """Say how to choose each kind of maze."""
    own_levels = named_files(store.levels)
    return sentences(
        f"Type level and a number from 1 to {len(CAMPAIGN_PACK.entries)}, or a level's name",
        f"your own levels are {listing(own_levels)}" if own_levels else "",
        f"to hear names and stars, type chapter and a number from 1 to {len(CHAPTERS)}",
        f"for a maze puzzle, type puzzle and then {listing(Grade, 'or')}",
        "to play one floor after another until you have no oil, type descent",
    )


def chapter(store: Store, typed_number: str) -> str:
    """Read a chapter's title, and then each of its levels with the stars won there."""
    number = numbered_choice(typed_number, len(CHAPTERS))
    if number is None:
        return f"Type chapter and a number from 1 to {len(CHAPTERS)}."
    chosen = CHAPTERS[number - 1]
    lines = [sentences(chosen.title)]
    for level_number, entry in enumerate(CAMPAIGN_PACK.entries, 1):
        if entry.name in chosen.levels:
            lines.append(_level_and_stars(store, level_number, entry.name))
    return "\n".join(lines)


def today(store: Store) -> str:
    """Offer each daily game, with today's result and the player's streak of days."""
    lines = []
    for daily, standing in one_attempt.standings(store).items():
        name = "maze puzzle" if daily is one_attempt.Daily.PUZZLE else daily
        parts = [f"Type daily {daily} for today's {name}"]
        if standing.record:
            parts.append(f"your result is {_result(standing.record)}")
        elif standing.done:
            parts.append("it is over")
        if standing.streak:
            parts.append(f"{counted(standing.streak, 'day')} in a row")
        lines.append(sentences(*parts))
    return "\n".join(lines)


def high_scores(store: Store, open_key: str | None) -> str:
    """Read all of the open game's table, and then the best result of every other table.

    `open_key` is the key of the open game's table, or None if no game is open.
    """
    open_table: list[str] = []
    other_tables: list[str] = []
    for kind in KINDS:
        for table in store.scores[kind].tables():
            best = table[0].record
            name = f"{kind}, {best.leaderboard.title}"
            if best.leaderboard.key == open_key:
                open_table = [f"High scores for {name}", *_places(table)]
            else:
                other_tables.append(f"{name}: {_result(best)}")
    lines = [sentences(line) for line in open_table + other_tables]
    if not lines:
        return "There are no high scores yet."
    return "\n".join(lines)


def _offer_game(store: Store, kind: str, spoken_name: str) -> str:
    """Offer to continue the last game of a kind or, if there is none under way, to play one."""
    game = store.latest(kind)
    if game is None or game.over:
        return sentences(f"Type {kind} to play {spoken_name}")
    title = modes.mode_of(game).title(game)
    return sentences(f"Type {kind} to continue {spoken_name}: {title}")


def _level_and_stars(store: Store, number: int, name: str) -> str:
    level = bundled_level(name)
    heading = f"Level {number}, {level.title}"
    stars = mazes.stars_on(store, level)
    if not stars.best:
        return sentences(heading)
    won = counted(stars.best, "star")
    if stars.helped:
        won += ", with help"
    return sentences(heading, won)


def _places(table: list[Entry]) -> list[str]:
    """Return a line for each place in a table and, for 2048, a line for the fastest win."""
    lines = []
    for place, entry in enumerate(listed(table), 1):
        lines.append(f"Place {place}: {_result(entry.record)}")
    fastest = fastest_win(entry.record for entry in table)
    if fastest and fastest.seconds_to_win is not None:
        is_maze_table = fastest.leaderboard.fewest_wins
        if not is_maze_table:
            lines.append(f"Fastest win without help: {spoken_duration(fastest.seconds_to_win)}")
    return lines


def _result(record: Record) -> str:
    """Such as "1,024 points", "3 floors" or "12 moves, 3 stars, with help"."""
    result = record.result
    if record.leaderboard.fewest_wins:  # A maze: `value` is its moves, and `badge` its stars.
        words = f"{counted(result.value, 'move')}, {counted(result.badge, 'star')}"
    elif is_descent_table(record.leaderboard):
        words = counted(result.value, "floor")
    else:
        words = counted(result.value, "point")
    if not record.unaided:
        words += ", with help"
    return words
