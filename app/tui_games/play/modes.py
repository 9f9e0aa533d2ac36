"""The kinds of game. Each says what its games are called, how to share one, and what follows it.

Other code asks a game's `Mode`, and does not test for the kind. To add a kind, write its class
and list it in `_MODES`. A daily game has the mode of its kind, with a `day`.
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
    """True if `next` is worth offering before a win."""
    deals_ahead = False
    """True if `next` is slow only once, and so is worth calling while the player thinks."""
    again_name = "Play again"
    """What the player is offered once the game is over."""
    daily_name = "Daily"
    daily_arguments: tuple[str, ...] = ()
    """What follows `tui-games` to open today's game of this kind, if there is one."""

    def __init__(self, day: str | None) -> None:
        self.day = day
        """The date whose daily game this is."""

    @property
    def one_attempt(self) -> bool:
        """True if only the first line of play counts, so that a copy of it is only practice."""
        return self.day is not None

    def name(self, game: Summary) -> str:
        if self.day:
            return f"{self.daily_name} {self.day}"
        return game.leaderboard.title

    def title(self, game: Summary) -> str:
        """Return a game's name, with why it does not count and whether it is a copy."""
        parts = [self.name(game)]
        if game.meta.unranked:
            parts.append(game.meta.why_unranked)
        if game.meta.is_copy:
            parts.append("copy")
        return " · ".join(parts)

    def arguments(self, game: G) -> list[str]:
        """Return what follows `tui-games` to deal the same game on any machine."""
        raise NotImplementedError

    def shared_arguments(self, game: G) -> list[str]:
        """Return what follows `tui-games` in the command that the player shares.

        On its own day a daily game is shared as one, so that it counts for a friend too.
        """
        if self.day == clock.today() and self.daily_arguments:
            return list(self.daily_arguments)
        return self.arguments(game)

    def command(self, game: G) -> str:
        return shlex.join(["tui-games", *self.shared_arguments(game)])

    def shows_seed(self, game: G) -> bool:
        return not self.day  # A daily game's seed is its date, which its name has.

    def best(self, store: Store, game: G) -> Record | None:
        """Return the stored result that this game is measured against."""
        return store.scores[game.rules.name].best(game.rules.leaderboard.key)

    def new(self, store: Store, last: G) -> G:
        """Deal what New starts."""
        raise NotImplementedError

    def again(self, store: Store, last: G) -> G:
        """Deal what Play again starts."""
        return self.new(store, last)

    def next_name(self, game: G) -> str:
        """Name what follows a win, if anything does."""
        return ""

    def next(self, store: Store, last: G) -> G:
        """Deal what follows a win."""
        return self.new(store, last)

    def praise(self, game: G) -> str:
        """Say what a win completes, if anything."""
        return ""


class Twenty48(Mode[Twenty48Game]):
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
    """One map, from a file, a code or a paste."""

    def level_arguments(self, game: MazeGame) -> list[str]:
        """Return the arguments that name the level. Here that is a code for its whole map."""
        return [encode(game.rules.level)]

    def arguments(self, game: MazeGame) -> list[str]:
        rules = game.rules
        words = [NAME, *self.level_arguments(game)]
        if rules.seed_matters:
            words += ["--seed", str(rules.seed)]
        if rules.fog_lifted:
            words.append("--no-fog")
        return words

    def shows_seed(self, game: MazeGame) -> bool:
        return super().shows_seed(game) and game.rules.seed_matters

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """Start the same level afresh. Its file is read again, since it may have been edited."""
        if last.meta.source and os.path.isfile(last.meta.source):
            return mazes.named_maze(store, last.meta.source)
        rules = setup.level_rules(last.rules.level, last.rules.origin)
        return mazes.new_maze(store, rules)


class EditorTest(Level):
    """A drawing, played from the editor."""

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

        It is the level with the same map or, if none has that any more, the one with its name.
        """
        try:
            pack, same_name = setup.find_pack(game.meta.source)
        except InputError:
            return None
        if pack is None or same_name is None:
            return None
        digest = game.rules.level.digest  # Two levels have the same digest if their maps match.
        level_there, _error = same_name.outcome()
        if level_there and level_there.digest == digest:
            return PlaceInPack(pack, same_name)
        for entry, level in pack.playable():
            if level.digest == digest:
                return PlaceInPack(pack, entry)
        return PlaceInPack(pack, same_name)

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        place = self.place(last)
        if place is None:
            return super().new(store, last)
        return mazes.pack_maze(store, place.pack, place.entry)

    def next_name(self, game: MazeGame) -> str:
        return "Next level" if self._following(game) else ""

    def next(self, store: Store, last: MazeGame) -> MazeGame:
        following = self._following(last)
        if following is None:
            return self.new(store, last)
        return mazes.pack_run(store, following.pack, following.entry)

    def _following(self, game: MazeGame) -> PlaceInPack | None:
        """Return the next level of the pack, passing over any that cannot be played."""
        place = self.place(game)
        if place is None:
            return None
        for entry, _level in place.pack.playable(after=place.entry):
            return PlaceInPack(place.pack, entry)
        return None


class InCampaign(InPack):
    """One of the levels that come with the game."""

    def place(self, game: MazeGame) -> PlaceInPack | None:
        """Find a run's level in the campaign. None if a later release has redrawn or removed it."""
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
    again_name = "New maze"

    def level_arguments(self, game: MazeGame) -> list[str]:
        origin = game.rules.origin
        level = game.rules.level
        words = ["--random", f"{level.rows}x{level.columns}"]
        if origin.kind is Kind.MIXED:
            words.append("--mixed")
        if origin.seed != game.rules.seed:
            words += ["--map-seed", str(origin.seed)]
        return words

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """Deal another map of the same kind and size.

        They all share a table of high scores, so a map that has been seen is not dealt again.
        """
        level = last.rules.level
        mixed = last.rules.origin.kind is Kind.MIXED
        rules = setup.random_rules(level.rows, level.columns, fresh_seed(), mixed=mixed)
        return mazes.new_maze(store, rules)

    def next_name(self, game: MazeGame) -> str:
        return self.again_name


class Puzzle(Level):
    """A generated maze puzzle. The name of its origin is its grade, such as `easy`."""

    deals_ahead = True
    daily_name = "Daily puzzle"
    daily_arguments = (NAME, "--puzzle", "--daily")

    def level_arguments(self, game: MazeGame) -> list[str]:
        return ["--puzzle", game.rules.origin.name]

    def best(self, store: Store, game: MazeGame) -> Record | None:
        """Return the best result on this very puzzle, not on all those that share its table."""
        runs = store.games[NAME].on_table(game.rules.leaderboard.key, game.rules.seed)
        records: list[Record] = []
        for run in runs:
            records += run.meta.records
        return best_of(records)

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """A solved puzzle is tried again, for a shorter win. An unsolved one is passed over."""
        if last.won:
            return self.again(store, last)
        return self.next(store, last)

    def again(self, store: Store, last: MazeGame) -> MazeGame:
        """A lost daily puzzle is undone to its start. Once it is won, another try is practice."""
        if self.day and not last.won:
            return last.undo(last.history.cursor)
        if self.day:
            return Game.begin(last.rules, unranked=PRACTICE)
        return puzzles.attempt(store, last.rules)

    def next_name(self, game: MazeGame) -> str:
        return "Next puzzle"

    def next(self, store: Store, last: MazeGame) -> MazeGame:
        """Deal the next unsolved puzzle of this grade. After a daily one, go on as Levels would."""
        grade = Grade(last.rules.origin.name)
        if self.day:
            return puzzles.puzzle_run(store, grade)
        return puzzles.first_unsolved(store, grade, last.rules.seed + 1)


class Descent(Mode[DescentGame]):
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
"""By a game's `origin`. Any other is a `Level`."""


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
