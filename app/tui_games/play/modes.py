"""The kinds of game. Each says what its games are called, how to share one, and what follows it.

Other code asks a game's `Mode`, and does not test for the kind. To add a kind, write its class
and list it in `_MODES`. A daily game has the mode of its kind, with a `day`.

To deal a game is to create it. A method's `last` is the game that the player is leaving. A level's
digest is a hash of its map, so levels with the same map have the same digest.
"""

import os
import shlex
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from tui_games.core import clock
from tui_games.core.chance import fresh_seed
from tui_games.core.errors import InputError
from tui_games.core.game import PRACTICE, TEST, Game
from tui_games.core.records import Record, best_of
from tui_games.maze import setup
from tui_games.maze.campaign import CAMPAIGN, CAMPAIGN_PACK, CHAPTERS, LAST_LEVEL, bundled_level
from tui_games.maze.descent import DescentGame
from tui_games.maze.formats.code import encode
from tui_games.maze.formats.packs import Pack, PackLevel
from tui_games.maze.grades import Grade
from tui_games.maze.rules import NAME, Kind, MazeGame
from tui_games.play import guided, mazes, one_attempt, puzzles
from tui_games.play.help import G
from tui_games.store.game_file import DESCENT, Summary
from tui_games.store.settings import SIZE
from tui_games.store.store import Store
from tui_games.twenty48 import rules as twenty48
from tui_games.twenty48.board import DEFAULT_SIZE
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import Twenty48Game


class Mode(Generic[G]):
    """A kind of game. `G` is the type of its games."""

    is_saved = True
    can_skip = False
    """True if the player is offered the `next` game even before winning this one."""
    deals_ahead = False
    """True if `next` is slow but caches its work, so that calling it early saves a wait later."""
    again_name = "Play again"
    """The label for playing again, once the game is over."""
    daily_name = "Daily"
    daily_arguments: tuple[str, ...] = ()
    """The command-line arguments that open today's game of this kind. Empty if it has none."""

    def __init__(self, day: str | None) -> None:
        self.day = day
        """The date of a daily game. None for any other game."""

    @property
    def one_attempt(self) -> bool:
        """True if only one attempt counts for the high scores, as in a daily game."""
        return self.day is not None

    def name(self, game: Summary) -> str:
        if self.day:
            return f"{self.daily_name} {self.day}"
        return game.leaderboard.title

    def title(self, game: Summary) -> str:
        """Return a game's name, followed by any reason that it is unranked, and any "copy" mark."""
        parts = [self.name(game)]
        if game.meta.unranked:
            parts.append(game.meta.why_unranked)
        if game.meta.is_copy:
            parts.append("copy")
        return " · ".join(parts)

    def arguments(self, game: G) -> list[str]:
        """Return the command-line arguments that deal this same game on any machine."""
        raise NotImplementedError

    def shared_arguments(self, game: G) -> list[str]:
        """Return the arguments for the command that the player shares with a friend.

        Today's daily game is shared with `--daily` rather than by its seed, so that it counts as
        the friend's daily game too.
        """
        if self.day == clock.today() and self.daily_arguments:
            return list(self.daily_arguments)
        return self.arguments(game)

    def command(self, game: G) -> str:
        return shlex.join(["tui-games", *self.shared_arguments(game)])

    def shows_seed(self, game: G) -> bool:
        """True if the seed is worth showing to the player."""
        return not self.day  # A daily game's seed is its date, which is already in its name.

    def best(self, store: Store, game: G) -> Record | None:
        """Return the high score that this game is compared with, if there is one."""
        return store.scores[game.rules.name].best(game.rules.leaderboard.key)

    def new(self, store: Store, last: G) -> G:
        """Return the game to start when the player asks for a new game."""
        raise NotImplementedError

    def again(self, store: Store, last: G) -> G:
        """Return the game to start when the player chooses Play again."""
        return self.new(store, last)

    def next_name(self, game: G) -> str:
        """Return the label for the game after a win, such as "Next level". Empty if none."""
        return ""

    def next(self, store: Store, last: G) -> G:
        """Return the game to start when the player goes on after a win."""
        return self.new(store, last)

    def praise(self, game: G) -> str:
        """Return a sentence on what a win completes, such as a chapter. Empty if nothing."""
        return ""


class Twenty48(Mode[Twenty48Game]):
    """A game of 2048."""

    daily_arguments = (twenty48.NAME, "--daily")

    def __init__(self, day: str | None) -> None:
        super().__init__(day)
        if day:
            self.again_name = "New game"

    def name(self, game: Summary) -> str:
        name = super().name(game)
        if guided.is_guided(game):
            return f"{name} · guided"
        return name

    def arguments(self, game: Twenty48Game) -> list[str]:
        rules = game.rules
        words = [twenty48.NAME, "--seed", str(rules.seed)]
        if rules.board:
            words += ["--board", format_board(rules.board)]
        elif rules.size != DEFAULT_SIZE:
            words += ["--size", str(rules.size)]
        return words

    def new(self, store: Store, last: Twenty48Game) -> Twenty48Game:
        """Deal a game on a board of the same size, and guided if the last one was."""
        game = new_2048(store, last.rules.size)
        return guided.with_coach(game, last.meta.coaching.level)


class Level(Mode[MazeGame]):
    """A run on one maze level, from a file, a code or a paste. Other levels' modes extend it."""

    def level_arguments(self, game: MazeGame) -> list[str]:
        """Return the arguments that name the level. Here that is a code for its whole map."""
        return [encode(game.rules.level)]

    def arguments(self, game: MazeGame) -> list[str]:
        rules = game.rules
        words = [NAME, *self.level_arguments(game)]
        if rules.seed_matters:
            words += ["--seed", str(rules.seed)]
        if rules.fog_lifted:  # The player has seen the whole map at some point in the run.
            words.append("--no-fog")
        return words

    def shows_seed(self, game: MazeGame) -> bool:
        return super().shows_seed(game) and game.rules.seed_matters

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """Start the same level afresh. Its file is read again, since it may have been edited."""
        level_file = last.meta.source
        if level_file and os.path.isfile(level_file):
            return mazes.named_maze(store, level_file)
        rules = setup.level_rules(last.rules.level, last.rules.origin)
        return mazes.new_maze(store, rules)


class EditorTest(Level):
    """A test run on the drawing in the editor. It is never saved, and does not count."""

    is_saved = False

    def shows_seed(self, game: MazeGame) -> bool:
        """True only if the level's author chose the seed."""
        return super().shows_seed(game) and game.rules.level.seed is not None

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        return super().new(store, last).with_meta(unranked=TEST)


class PlaceInPack(NamedTuple):
    pack: Pack
    entry: PackLevel


class InPack(Level):
    """A level of a pack, which leads on to the pack's next level."""

    can_skip = True

    def place(self, game: MazeGame) -> PlaceInPack | None:
        """Find a run's level in its pack, which may have been edited since the run began.

        Prefer the entry with the same name and the same map, then any entry with the same map, and
        lastly the entry with the same name. Return None if the pack or that name no longer exists.
        """
        try:
            pack, named_entry = setup.find_pack(game.meta.source)
        except InputError:
            return None
        if pack is None or named_entry is None:
            return None
        digest = game.rules.level.digest
        named_level, _error = named_entry.outcome()  # The level is None if it is unplayable.
        if named_level and named_level.digest == digest:
            return PlaceInPack(pack, named_entry)
        for entry, level in pack.playable():
            if level.digest == digest:
                return PlaceInPack(pack, entry)
        return PlaceInPack(pack, named_entry)

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """Start the level afresh as its pack now has it or, if it is gone, as the run has it."""
        place = self.place(last)
        if place is None:
            return super().new(store, last)
        return mazes.pack_maze(store, place.pack, place.entry)

    def next_name(self, game: MazeGame) -> str:
        return "Next level" if self._next_place(game) else ""

    def next(self, store: Store, last: MazeGame) -> MazeGame:
        """Resume or start the pack's next level. If there is none, start this level afresh."""
        next_place = self._next_place(last)
        if next_place is None:
            return self.new(store, last)
        return mazes.pack_run(store, next_place.pack, next_place.entry)

    def _next_place(self, game: MazeGame) -> PlaceInPack | None:
        """Return the first playable level after this run's level, or None if the pack has none."""
        place = self.place(game)
        if place is None:
            return None
        later_levels = place.pack.playable(after=place.entry)
        first_later = next(later_levels, None)
        if first_later is None:
            return None
        entry, _level = first_later
        return PlaceInPack(place.pack, entry)


class InCampaign(InPack):
    """One of the levels that come with the game."""

    def place(self, game: MazeGame) -> PlaceInPack | None:
        """Find a run's level in the campaign.

        Return None if the run is from an earlier release, and its level has since been redrawn or
        removed.
        """
        name = game.rules.origin.name
        if name in CAMPAIGN and bundled_level(name).digest == game.rules.level.digest:
            return PlaceInPack(CAMPAIGN_PACK, CAMPAIGN_PACK.find(name))
        return None

    def level_arguments(self, game: MazeGame) -> list[str]:
        """Return the level's name, or a code for its map if it is no longer in the campaign."""
        if self.place(game) is None:
            return super().level_arguments(game)
        return [game.rules.origin.name]

    def next_name(self, game: MazeGame) -> str:
        """Return the label for the next level. Extra levels follow the campaign's last one."""
        if game.rules.origin.name == LAST_LEVEL and self.place(game):
            return "Extra levels"
        return super().next_name(game)

    def praise(self, game: MazeGame) -> str:
        if self.place(game) is None:
            return ""
        name = game.rules.origin.name
        if name == LAST_LEVEL:
            return "That ends the campaign!"
        for chapter in CHAPTERS:
            if chapter.levels[-1] == name:
                return f"That ends “{chapter.title}”!"
        return ""


class GeneratedMaze(Level):
    """A run on a random maze."""

    again_name = "New maze"

    def level_arguments(self, game: MazeGame) -> list[str]:
        origin = game.rules.origin
        level = game.rules.level
        words = ["--random", f"{level.rows}x{level.columns}"]
        if origin.kind is Kind.MIXED:
            words.append("--mixed")
        if origin.seed != game.rules.seed:  # The map was generated from a seed of its own.
            words += ["--map-seed", str(origin.seed)]
        return words

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """Deal another map of the same kind and size.

        All such maps share one table of high scores, so replaying a known map would be unfair.
        """
        level = last.rules.level
        mixed = last.rules.origin.kind is Kind.MIXED
        rules = setup.random_rules(level.rows, level.columns, fresh_seed(), mixed=mixed)
        return mazes.new_maze(store, rules)

    def next_name(self, game: MazeGame) -> str:
        return self.again_name


class Puzzle(Level):
    """A generated maze puzzle. `rules.origin.name` is its grade of difficulty, such as `easy`.

    The puzzles of a grade are played in the order of their seeds.
    """

    deals_ahead = True
    daily_name = "Daily puzzle"
    daily_arguments = (NAME, "--puzzle", "--daily")

    def level_arguments(self, game: MazeGame) -> list[str]:
        return ["--puzzle", game.rules.origin.name]

    def best(self, store: Store, game: MazeGame) -> Record | None:
        """Return the best result on this one puzzle. Its table has every puzzle of its grade."""
        runs = store.games[NAME].on_table(game.rules.leaderboard.key, game.rules.seed)
        records: list[Record] = []
        for run in runs:
            records += run.meta.records
        return best_of(records)

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """After a win, restart the same puzzle to try for a shorter win. Otherwise skip it."""
        if last.won:
            return self.again(store, last)
        return self.next(store, last)

    def again(self, store: Store, last: MazeGame) -> MazeGame:
        """Return another try at the same puzzle.

        A daily puzzle has only one attempt. So until it is won, all its moves are undone instead,
        and once it is won, the new try is only practice.
        """
        if not self.day:
            return puzzles.attempt(store, last.rules)
        if last.won:
            return Game.begin(last.rules, unranked=PRACTICE)
        moves_made = last.history.cursor
        return last.undo(moves_made)

    def next_name(self, game: MazeGame) -> str:
        return "Next puzzle"

    def next(self, store: Store, last: MazeGame) -> MazeGame:
        """Deal the next unsolved puzzle of this grade.

        A daily puzzle is not part of the grade's order. So after one, go on from the ordinary
        puzzle of that grade that the player last played.
        """
        grade = Grade(last.rules.origin.name)
        if self.day:
            return puzzles.puzzle_run(store, grade)
        return puzzles.first_unsolved(store, grade, last.rules.seed + 1)


class Descent(Mode[DescentGame]):
    """A descent: one maze floor after another, until the oil runs out."""

    one_attempt = True
    again_name = "New descent"
    daily_name = "Daily descent"
    daily_arguments = (NAME, "--daily")

    def name(self, game: Summary) -> str:
        if self.day:
            return super().name(game)
        return "Descent"

    def arguments(self, game: DescentGame) -> list[str]:
        return [NAME, "--descent", "--seed", str(game.rules.seed)]

    def new(self, store: Store, last: DescentGame) -> DescentGame:
        return one_attempt.descent(store, fresh_seed())


_MODES = MappingProxyType[str, type[Mode[Any]]](
    {
        twenty48.NAME: Twenty48,
        DESCENT: Descent,
        Kind.PUZZLE: Puzzle,
        Kind.CLASSIC: GeneratedMaze,
        Kind.MIXED: GeneratedMaze,
        Kind.BUNDLED: InCampaign,
        Kind.PACK: InPack,
    }
)
"""The mode for each `origin` of a game. A game of any other origin has the mode `Level`."""


def mode_of(game: Summary) -> Mode[Any]:
    """Return the kind of game that this is."""
    if game.meta.unranked == TEST:
        return EditorTest(day=game.meta.daily)
    mode_class = _MODES.get(game.origin, Level)
    return mode_class(day=game.meta.daily)


def new_2048(store: Store, size: int | None = None) -> Twenty48Game:
    """Deal a game on a fresh seed. The size is by default the one in Settings."""
    if size is None:
        size = int(SIZE.read(store.settings.all()))
    rules = twenty48.new_rules(size, seed=None)
    return Game.begin(rules)
