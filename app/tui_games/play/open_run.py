"""What a player can do both in a level and in a descent, beyond what every game allows.

A run is a game of either kind. A descent is a series of floors, and a single level is treated as
one floor. A jam is a position in which pushed crates block every way to the treasure.

A hint is either a `Step`, which is the next move, or an `Idea`, which is a position to aim for some
moves ahead.
"""

from typing import NamedTuple, TypeVar

from tui_games import maze
from tui_games.core.moves import Move
from tui_games.maze import Idea, Step, travel
from tui_games.maze.descent import (
    DescentGame,
    is_descent,
    on_floor,
)
from tui_games.maze.hints.aim import Verdict
from tui_games.maze.jams import is_jammed
from tui_games.maze.level import Cell, Level
from tui_games.maze.rules import MazeGame
from tui_games.maze.sight import CellSet
from tui_games.maze.threats import is_needless_death
from tui_games.maze.view import View
from tui_games.play.help import Help
from tui_games.play.open_game import (
    GAME_OVER,
    Objection,
    OpenGame,
    action,
)
from tui_games.play.outcomes import Done, Outcome, Refused

Run = TypeVar("Run", bound=MazeGame | DescentGame)

DEADLY = "A snake would bite you there."
JAMMED = "You can't reach the treasure with the crate there."
NO_SNAKES = "There are no snakes here."
NO_SAFE_WAY = Refused("There is no safe way there.")


class _JamKey(NamedTuple):
    """What a search for a jam depends on. While this stays the same, so does the answer."""

    level: Level
    crates: tuple[Cell, ...]
    seen: CellSet | None
    """What the player has seen, or None if they know the whole map."""


def view_of(game: MazeGame | DescentGame) -> View:
    """Return what the player can see of a run."""
    floor = on_floor(game)
    return View(floor.rules.level, floor.state, clear=not floor.rules.fog)


class OpenRun(OpenGame[Run, Idea | Step]):
    """The base class for the owners of a level and of a descent, which change and save the game."""

    FOG_SWITCH = Help.FOG_SWITCH
    """The kind of help that turning the fog off is."""

    _last_without_jam: _JamKey | None = None
    """The key of the last search that found no jam, so that the same search is not repeated."""

    @property
    def floor(self) -> MazeGame:
        """The game or, in a descent, its present floor."""
        return on_floor(self.game)

    @property
    def cannot_move(self) -> bool:
        """True if the game is over, or a snake has bitten in a descent, which needs an undo."""
        return self.game.over or self.floor.over

    def jam_warning(self) -> str:
        """Return a warning if the crates have made a win impossible, or else an empty string.

        The warning does not count as help. On a level it uses only what the player has seen.
        """
        floor = self.floor
        level = floor.rules.level
        state = floor.state
        no_crate_has_moved = state.crates == level.crates
        if self.cannot_move or no_crate_has_moved:
            return ""
        # A descent warns even of a jam hidden by fog, since discovering it would use up the oil.
        sees_through_fog = is_descent(self.game) or not floor.rules.fog
        view = View(level, state, clear=sees_through_fog)
        knows_whole_map = view.clear or level.known
        seen = None if knows_whole_map else state.seen
        cache_key = _JamKey(level, state.crates, seen)
        is_known_to_have_no_jam = cache_key == self._last_without_jam
        if not is_known_to_have_no_jam and is_jammed(view):
            return JAMMED
        self._last_without_jam = cache_key
        return ""

    @property
    def verdict(self) -> Verdict | None:
        """Whether the player reached a hint's `Idea`. Always None here, but see `OpenMaze`."""
        return None

    def why_not(self, move: Move) -> str:
        if self.cannot_move:
            return "A snake bit you."
        return view_of(self.game).obstacle(move)

    def find_hint(self) -> Idea | Step | None:
        """Return a new hint, or None if there is nothing to add to the one already given.

        If a puzzle has an `Idea`, that comes first, and asking again gives a `Step`. Otherwise the
        only hint is a `Step`.
        """
        if isinstance(self.hint, Step):
            return None
        step = maze.hint(self.game)
        if step is None:
            return None
        is_first_hint = self.hint is None
        if is_first_hint and step.idea:
            return step.idea
        return step

    def rest_of(self, hint: Idea | Step, move: Move) -> Idea | Step | None:
        """Return the hint to show after `move`, or None if the hint should go.

        A step's `way` may hold several moves. While the player follows them, the remaining moves
        stay on screen.
        """
        if isinstance(hint, Idea) or move is not hint.move:
            return None
        moves_left = hint.way[1:]
        if not moves_left:
            return None
        return hint._replace(move=moves_left[0], way=moves_left)

    def computer_move(self) -> Move | None:
        # Pass only the floor. The hint then explores, and does not use a descent's paid hints.
        step = maze.hint(self.floor)
        if step is None or step.hopeless:
            return None
        return step.move

    def reason_to_stop(self, move: Move) -> Objection | None:
        """Object to a move if a snake in view would bite after it, and another move is safe."""
        if is_needless_death(view_of(self.game), move, self.game.legal_moves):
            return Objection(DEADLY, Help.DEADLY_STEP_STOP)
        return None

    @action
    def run(self, move: Move) -> Outcome:
        """Keep walking in one direction until there is a choice to make.

        If the player cannot run that way, treat it as an ordinary move, which may be refused.
        """
        if self.cannot_move:
            return self.move(move)
        floor = self.floor
        moves = travel.run(floor.rules, floor.state, move)
        if not moves:
            return self.move(move)
        return self._travel(moves)

    @action
    def explore(self) -> Outcome:
        """Walk toward ground that has not been seen, for as long as that is safe."""
        if self.cannot_move:
            return self._play(Move.WAIT)  # This move is refused, and the refusal says why.
        floor = self.floor
        moves = travel.explore(floor.rules, floor.state)
        if not moves:
            return Refused(travel.why_not_explore(floor.rules, floor.state))
        return self._travel(moves)

    @action
    def walk_to(self, cell: Cell) -> Outcome:
        if self.cannot_move:
            return NO_SAFE_WAY
        floor = self.floor
        moves = travel.walk_to(floor.rules, floor.state, cell)
        if not moves:
            return NO_SAFE_WAY
        return self._travel(moves)

    @action
    def toggle_fog(self) -> Outcome:
        if self.floor.rules.level.lit:
            return Refused("This level has no fog.")
        if self.cannot_move:
            return GAME_OVER
        return self.use(self.FOG_SWITCH)

    @action
    def study_snakes(self) -> Outcome:
        """Ask to see what the snakes in view will do. If this returns `Done`, it may be shown."""
        if not self.floor.state.snakes:
            return Refused(NO_SNAKES)
        return self.use(Help.THREAT_VIEW)

    def _travel(self, moves: list[Move]) -> Outcome:
        """Make some moves in turn, and stop early if one is refused or the player cannot go on.

        Also stop when the moves for a hint's `Idea` run out, so that the player sees the `verdict`
        on whether they reached it.
        """
        for move in moves:
            outcome = self._play(move)
            if self.cannot_move or not isinstance(outcome, Done):  # Oil may run out on the way.
                return outcome
            if self.verdict:
                break
        return Done()
