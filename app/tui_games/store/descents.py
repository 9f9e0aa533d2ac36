"""Which descent a request to play leads to. Each seed has one attempt that counts."""

from tui_games.core.chance import seed_or_fresh
from tui_games.core.game import PRACTICE, Game
from tui_games.maze.descent import LEADERBOARD, DescentGame, DescentRules
from tui_games.maze.rules import NAME
from tui_games.store.game_file import Summary
from tui_games.store.store import Store
from tui_games.store.two_windows import DESCENT_ID


def descent(store: Store, seed: int | None = None) -> DescentGame:
    """Resume the run on a seed, or else start it. With no seed, the run is the one under way."""
    if seed is None and (latest := under_way(store)):
        seed = latest.seed
    seed = seed_or_fresh(seed)
    name = f"{DESCENT_ID}{seed}"
    saved = store.games[NAME].load(name)
    if saved and not saved.over:
        return saved
    # Once it is over, or has been deleted and left a record, the player knows its floors.
    if saved or any(entry.id == name for entry in store.scores[NAME].table(LEADERBOARD.key)):
        return Game.begin(DescentRules(seed), unranked=PRACTICE)
    return Game.begin(DescentRules(seed)).with_meta(id=name)


def under_way(store: Store) -> Summary | None:
    """Describe the run last played, unless it is over."""
    runs = store.games[NAME].on_tables({LEADERBOARD.key})
    latest = next((run for run in runs if run.name.startswith(DESCENT_ID)), None)
    return None if latest is None or latest.over else latest
