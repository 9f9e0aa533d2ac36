"""Deleting a saved game, unless that would give a daily game a second attempt."""

from datetime import timedelta

from tui_games.core import clock
from tui_games.play.help import Question
from tui_games.play.outcomes import Ask, Done, Outcome, Refused
from tui_games.store.store import Store

DELETE = Question("Delete this game?", "It cannot be brought back. Its high score stays listed.")


def delete_game(store: Store, kind: str, name: str) -> Outcome:
    """Ask whether to delete a saved game, or say why it cannot be deleted."""
    game = store.games[kind].summary(name)
    if game is None:
        return Refused("That game has already been deleted.")
    if game.meta.daily and _may_still_be_played(game.meta.daily):
        return Refused("A daily game can be deleted two days after its date.")

    def delete() -> Outcome:
        store.delete(kind, name)
        return Done()

    return Ask(DELETE, go_ahead=delete)


def _may_still_be_played(day: str) -> bool:
    """True if a day is yesterday or later, since yesterday is still today in some time zone."""
    yesterday = clock.now().date() - timedelta(days=1)
    return day >= yesterday.isoformat()  # Dates written as YYYY-MM-DD compare as text.
