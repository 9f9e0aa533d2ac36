"""What a game tells the app about itself. Importing this does not import Textual."""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple

from tui_games.core.chance import fresh_seed, seed_or_fresh
from tui_games.core.fields import Document, Fields
from tui_games.core.game import Game, Record
from tui_games.core.moves import Move
from tui_games.core.rules import Result, Rules, S

if TYPE_CHECKING:
    from tui_games.store.scores import Scores
    from tui_games.store.store import Store
    from tui_games.ui.play import PlayScreen
    from tui_games.ui.widgets.board import Board

Settings = Mapping[str, str]


class Setting(NamedTuple):
    key: str
    label: str
    values: tuple[str, ...]
    default: str

    def read(self, settings: Settings) -> str:
        value = settings.get(self.key, "")
        return value if value in self.values else self.default

    def step(self, settings: Settings, by: int) -> str:
        return self.values[(self.values.index(self.read(settings)) + by) % len(self.values)]


class Variant(NamedTuple):
    """One of the sizes or levels that a new game can be played on."""

    key: str
    label: str
    detail: str = ""
    about: str = ""


class Hint(NamedTuple):
    move: Move
    reason: str = ""
    ratings: Mapping[Move, float] | None = None
    """How good each possible move is, from 0 to 1."""
    risks: Mapping[Move, float] | None = None
    """The chance that each possible move loses at once."""


class GameKind(ABC, Generic[S]):
    """Subclass this, and list an instance in `games/registry.py`."""

    name: ClassVar[str]
    """Its command, and its folder in the store."""
    title: ClassVar[str]
    blurb: ClassVar[str]
    variant_label: ClassVar[str] = ""
    """What `variants` lists, such as "level". Empty if there is nothing to choose."""
    value_label: ClassVar[str] = "Score"
    badge_label: ClassVar[str] = "Badge"
    places: ClassVar[int] = 10
    """How many entries of each high-score table are shown."""
    settings: ClassVar[Sequence[Setting]] = ()

    # Making rules. These may be slow, and are run off the UI thread.

    @abstractmethod
    def deal_seeded(self, seed: int) -> Rules[S]:
        """Set up a game that depends on the seed alone."""

    @abstractmethod
    def read_rules(self, setup: Fields) -> Rules[S]:
        """Undo `Rules.setup`. Raise `InputError` if it makes no sense."""

    def deal(self, settings: Settings, variant: str | None = None) -> Rules[S]:
        """Set up a new game on a fresh seed."""
        return self.deal_seeded(fresh_seed())

    def daily(self, date: str) -> Game[S]:
        """Start a date's game. Its seed is the date's digits: 2031-05-17 gives 20310517."""
        return Game.begin(self.name, self.deal_seeded(int(date.replace("-", ""))), daily=date)

    def resume_or_deal(self, store: Store) -> Game[S]:
        return store.resume(self.name) or Game.begin(self.name, self.deal(store.settings))

    def sample(self, settings: Settings) -> Game[S]:
        """Return a game for the menu to show until one has been played."""
        return Game.begin(self.name, self.deal(settings))

    def variants(self, scores: Scores) -> list[Variant]:
        return []

    def hint(self, game: Game[S]) -> Hint | None:
        return None

    # Showing it.

    @abstractmethod
    def board(self) -> Board[S]:
        """Make the widget that draws it."""

    def screen(self) -> type[PlayScreen[S]]:
        from tui_games.ui.play import PlayScreen

        return PlayScreen

    def headline(self, game: Game[S]) -> int:
        """Return the number that is shown under `value_label` during play."""
        result = game.rules.result(game.state)
        return result.value if result else 0

    def facts(self, game: Game[S]) -> list[tuple[str, str]]:
        """Return the lesser figures for the side panel."""
        return [("Moves", f"{game.history.cursor:,}")]

    def badge(self, badge: int) -> str:
        return str(badge)

    def result_text(self, result: Result) -> str:
        return f"{result.value:,}"

    # The command line, and the file that players share.

    def add_options(self, parser: ArgumentParser) -> None:
        """Add any options beyond `--seed`, `--moves` and `--daily`. They default to None."""

    def from_options(self, options: Namespace, settings: Settings) -> Game[S]:
        """Start the game that the options describe, before any `--moves`."""
        return Game.begin(self.name, self.deal_seeded(seed_or_fresh(options.seed)))

    def command(self, game: Game[S]) -> str:
        """Return the command that deals the same game."""
        return f"tui-games {self.name} --seed {game.rules.seed}"

    def as_text(self, game: Game[S], best: Record | None) -> str:
        return str(game.state)

    def as_json(self, game: Game[S], best: Record | None) -> Document:
        """Return this game's own keys of `show --json`. `read_shared` must be able to read them."""
        return game.rules.setup()

    def read_shared(self, shared: Fields) -> Rules[S]:
        return self.read_rules(shared)
