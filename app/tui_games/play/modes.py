"""The modes of play. Each says what its games are called, how to share one, and what follows it.

Other code asks a game's mode, and does not test for it. Practice is not a mode of its own: it is
any game that is marked as not counting.
"""

import os
import shlex
from types import MappingProxyType
from typing import Any, Generic

from tui_games.core import clock
from tui_games.core.chance import fresh_seed
from tui_games.core.game import PRACTICE, TEST, AnyGame, Game
from tui_games.core.records import Record, best_of
from tui_games.maze import setup
from tui_games.maze.campaign import CAMPAIGN_PACK, CHAPTERS, LAST_LEVEL
from tui_games.maze.descent import DescentGame
from tui_games.maze.formats.code import encode
from tui_games.maze.formats.packs import Pack, PackLevel
from tui_games.maze.grades import Grade
from tui_games.maze.origin import Kind
from tui_games.maze.rules import NAME, MazeGame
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
    one_attempt = False
    """True if a second line of play must not count."""
    is_saved = True
    again_name = "Play again"

    def name(self, game: Summary) -> str:
        return game.leaderboard.title

    def title(self, game: Summary) -> str:
        """Its name, and the reason why it does not count if there is one."""
        name, unranked = self.name(game), game.meta.unranked
        return f"{name} · {unranked}" if unranked else name

    def arguments(self, game: G) -> list[str]:
        """Return what follows `tui-games` to deal the same game on any machine."""
        raise NotImplementedError

    def command(self, game: G) -> str:
        return shlex.join(["tui-games", *self.arguments(game)])

    def shows_seed(self, game: G) -> bool:
        return True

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
        return self.new(store, last)

    def praise(self, game: G) -> str:
        """Say what a win completes, if anything."""
        return ""

    def before_deleting(self, store: Store, game: Summary) -> None:
        """Keep whatever must outlive a saved game."""


class Twenty48(Mode[Twenty48Game]):
    def arguments(self, game: Twenty48Game) -> list[str]:
        rules = game.rules
        words = [twenty48.NAME, "--seed", str(rules.seed)]
        if rules.board:
            return [*words, "--board", format_board(rules.board)]
        return words if rules.size == DEFAULT_SIZE else [*words, "--size", str(rules.size)]

    def new(self, store: Store, last: Twenty48Game) -> Twenty48Game:
        return new_2048(store)

    def again(self, store: Store, last: Twenty48Game) -> Twenty48Game:
        return guided.with_coach(new_2048(store, last.rules.size), last.meta.coaching.level)


class Level(Mode[MazeGame]):
    """One map, from a file, a code or a paste."""

    def level_arguments(self, game: MazeGame) -> list[str]:
        return [encode(game.rules.level)]

    def arguments(self, game: MazeGame) -> list[str]:
        rules, words = game.rules, [NAME, *self.level_arguments(game)]
        if rules.seed_matters:
            words += ["--seed", str(rules.seed)]
        return [*words, "--no-fog"] if rules.fog_lifted else words

    def shows_seed(self, game: MazeGame) -> bool:
        return game.rules.seed_matters

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """Its file is read again, since the player may be editing it."""
        if last.meta.source and os.path.isfile(last.meta.source):
            return mazes.named_maze(store, last.meta.source)
        return mazes.new_maze(store, setup.level_rules(last.rules.level, last.rules.origin))


class EditorTest(Level):
    """A drawing, played from the editor."""

    is_saved = False

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        return super().new(store, last).with_meta(unranked=TEST)


class InPack(Level):
    def place(self, game: MazeGame) -> tuple[Pack, PackLevel] | None:
        """Return its pack and its entry, unless it has been taken out since the run began."""
        return mazes.place_in_pack(game)

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        place = self.place(last)
        return mazes.pack_maze(store, *place) if place else super().new(store, last)

    def next_name(self, game: MazeGame) -> str:
        return "Next level" if self._following(game) else ""

    def next(self, store: Store, last: MazeGame) -> MazeGame:
        following = self._following(last)
        return mazes.pack_run(store, *following) if following else self.new(store, last)

    def _following(self, game: MazeGame) -> tuple[Pack, PackLevel] | None:
        """Return the next level of the pack, passing over any that cannot be played."""
        if place := self.place(game):
            pack, present = place
            for entry, _ in pack.playable(after=present):
                return pack, entry
        return None


class InCampaign(InPack):
    def place(self, game: MazeGame) -> tuple[Pack, PackLevel] | None:
        if not mazes.is_bundled(game.rules):
            return None
        return CAMPAIGN_PACK, CAMPAIGN_PACK.find(game.rules.origin.name)

    def level_arguments(self, game: MazeGame) -> list[str]:
        return [game.rules.origin.name] if self.place(game) else super().level_arguments(game)

    def next_name(self, game: MazeGame) -> str:
        is_last = game.rules.origin.name == LAST_LEVEL and self.place(game)
        return "Extra levels" if is_last else super().next_name(game)

    def praise(self, game: MazeGame) -> str:
        name = game.rules.origin.name if self.place(game) else ""
        if name == LAST_LEVEL:
            return "That ends the campaign!"
        ended = (chapter.title for chapter in CHAPTERS if chapter.levels[-1] == name)
        return next((f"That ends “{title}”!" for title in ended), "")


class GeneratedMaze(Level):
    again_name = "New maze"

    def level_arguments(self, game: MazeGame) -> list[str]:
        origin, level = game.rules.origin, game.rules.level
        words = ["--random", f"{level.rows}x{level.columns}"]
        if origin.kind is Kind.MIXED:
            words.append("--mixed")
        return words if origin.seed == game.rules.seed else [*words, "--map-seed", str(origin.seed)]

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """Its table is shared with other maps, so one that has been seen is not dealt again."""
        level, mixed = last.rules.level, last.rules.origin.kind is Kind.MIXED
        rules = setup.random_rules(level.rows, level.columns, fresh_seed(), mixed=mixed)
        return mazes.new_maze(store, rules)

    def next_name(self, game: MazeGame) -> str:
        return self.again_name


class Puzzle(Level):
    def level_arguments(self, game: MazeGame) -> list[str]:
        return ["--puzzle", game.rules.origin.name]

    def best(self, store: Store, game: MazeGame) -> Record | None:
        """A grade's puzzles share a table, but the moves of one say nothing of another."""
        runs = store.games[NAME].on_table(game.rules.leaderboard.key, game.rules.seed)
        return best_of(record for run in runs for record in run.meta.records)

    def new(self, store: Store, last: MazeGame) -> MazeGame:
        """A solved puzzle is tried again, for a shorter win. An unsolved one is passed over."""
        return self.again(store, last) if last.won else self.next(store, last)

    def again(self, store: Store, last: MazeGame) -> MazeGame:
        return puzzles.attempt(store, last.rules)

    def next_name(self, game: MazeGame) -> str:
        return "Next puzzle"

    def next(self, store: Store, last: MazeGame) -> MazeGame:
        return puzzles.first_unsolved(store, Grade(last.rules.origin.name), last.rules.seed + 1)

    def before_deleting(self, store: Store, game: Summary) -> None:
        puzzles.remember_help(store, game)


class Descent(Mode[DescentGame]):
    one_attempt = True
    again_name = "New descent"

    def arguments(self, game: DescentGame) -> list[str]:
        return [NAME, "--descent", "--seed", str(game.rules.seed)]

    def new(self, store: Store, last: DescentGame) -> DescentGame:
        return one_attempt.descent(store, fresh_seed())


class Daily(Mode[Any]):
    """What a game gains by being the day's. It is listed before the mode that it changes."""

    one_attempt = True
    daily_name = "Daily"
    daily_arguments: tuple[str, ...] = ()

    def name(self, game: Summary) -> str:
        return f"{self.daily_name} {game.meta.daily}"

    def arguments(self, game: AnyGame) -> list[str]:
        """On its own day it is shared as the daily game, so that it counts for a friend too."""
        if self.daily_arguments and game.meta.daily == clock.today():
            return [*self.daily_arguments]
        return super().arguments(game)

    def shows_seed(self, game: AnyGame) -> bool:
        return False  # Its seed is the date, which its name has.


class Daily2048(Daily, Twenty48):
    again_name = "New game"
    daily_arguments = (twenty48.NAME, "--daily")


class DailyDescent(Daily, Descent):
    daily_name = "Daily descent"
    daily_arguments = (NAME, "--daily")


class DailyPuzzle(Daily, Puzzle):
    daily_name = "Daily puzzle"
    daily_arguments = (NAME, "--puzzle", "--daily")

    def again(self, store: Store, last: MazeGame) -> MazeGame:
        """A lost one is undone to its start. Once it is won, another try is practice."""
        if last.won:
            return Game.begin(last.rules, unranked=PRACTICE)
        return last.undo(last.history.cursor)

    def next(self, store: Store, last: MazeGame) -> MazeGame:
        return puzzles.puzzle_run(store, Grade(last.rules.origin.name))


class DailyMaze(Daily, GeneratedMaze):
    """No new one is dealt, but players have them saved."""


_MODES = MappingProxyType[str, tuple[type[Mode[Any]], type[Mode[Any]]]](
    {
        twenty48.NAME: (Twenty48, Daily2048),
        DESCENT: (Descent, DailyDescent),
        Kind.PUZZLE: (Puzzle, DailyPuzzle),
        Kind.CLASSIC: (GeneratedMaze, DailyMaze),
        Kind.MIXED: (GeneratedMaze, DailyMaze),
        Kind.BUNDLED: (InCampaign, InCampaign),
        Kind.PACK: (InPack, InPack),
    }
)
"""By a game's `origin`: its mode, and its mode if it is a daily game."""


def mode_of(game: Summary) -> Mode[Any]:
    if game.meta.unranked == TEST:
        return EditorTest()
    ordinary, daily = _MODES.get(game.origin, (Level, Level))
    return daily() if game.meta.daily else ordinary()


def new_2048(store: Store, size: int | None = None) -> Twenty48Game:
    """Deal a game on a fresh seed. The size is by default the one in Settings."""
    return Game.begin(twenty48.new_rules(size or int(SIZE.read(store.settings.all())), None))
