"""Hints and autoplay. A screen owns one of these, and hears from it by message."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any

from textual.dom import DOMNode
from textual.message import Message

from tui_games.core.game import AUTOPLAY, MAX_MOVES, AnyGame
from tui_games.core.moves import Move
from tui_games.tui.jobs import in_thread

PACES = (1, 2, 4, 8, 15, 30, 60, 250)
"""Moves a second, for autoplay and replays."""
DEFAULT_PACE = 4


def change_pace(pace: int, step: int) -> int:
    return PACES[min(max(PACES.index(pace) + step, 0), len(PACES) - 1)]


class Assistant:
    """Every message names the game that it is about. By the time it arrives, that may be stale."""

    @dataclass
    class Hinted(Message):
        about: AnyGame
        hint: Any

    @dataclass
    class Moved(Message):
        about: AnyGame
        game: AnyGame | None
        """None if there is no move worth making."""

    def __init__(
        self,
        owner: DOMNode,
        hint: Callable[[AnyGame], object],
        choose: Callable[[AnyGame], Move | None],
    ) -> None:
        self._owner, self._hint, self._choose = owner, hint, choose
        self.playing = False
        self.pace = DEFAULT_PACE
        self._asked_about: AnyGame | None = None

    def ask(self, game: AnyGame) -> None:
        """Start on a hint, unless one is on its way: holding the key must start one search."""
        if game is not self._asked_about:
            self._asked_about = game
            self._run(partial(self._advise, game))

    def start(self, game: AnyGame) -> None:
        self.playing, self._asked_about = True, None
        self._run(partial(self._play, game))

    def stop(self) -> None:
        self.playing = False
        self._owner.workers.cancel_group(self._owner, "assistant")

    def _run(self, work: Callable[[], Any]) -> None:
        self._owner.run_worker(work, group="assistant", exclusive=True)

    async def _advise(self, game: AnyGame) -> None:
        self._owner.post_message(self.Hinted(game, await in_thread(partial(self._hint, game))))

    async def _play(self, game: AnyGame) -> None:
        while not game.over:
            began = monotonic()
            move = await in_thread(partial(self._choose, game))
            if move is None or game.history.cursor >= MAX_MOVES:
                self._owner.post_message(self.Moved(game, None))
                return
            before, game = game, game.noting(unranked=game.meta.unranked or AUTOPLAY).play(move)
            self._owner.post_message(self.Moved(before, game))
            await asyncio.sleep(max(1 / self.pace - (monotonic() - began), 0))
