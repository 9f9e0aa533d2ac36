"""Deleting a saved game, unless that would give a daily game a second attempt."""

from datetime import timedelta

from tui_games.core import clock
from tui_games.play.help import Question
from tui_games.play.open_game import Ask, Done, Outcome, Refused
from tui_games.store.store import Store

DELETE = Question("Delete this game?", "It cannot be brought back. Its high score stays listed.")


def delete_game(store: Store, kind: str, name: str) -> Outcome:
    game = store.games[kind].summary(name)
    if game is None:
        return Refused("That game has already been deleted.")
    # Yesterday is still today in some time zone.
    if (game.meta.daily or "") >= (clock.now() - timedelta(days=1)).date().isoformat():
        return Refused("A daily game can be deleted two days after its date.")

    def delete() -> Outcome:
        store.delete(kind, name)
        return Done()

    return Ask(DELETE, delete)
