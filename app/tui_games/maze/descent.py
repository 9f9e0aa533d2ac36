"""The rules of the descent. Each floor is an ordinary level, and oil is all that is carried on."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tui_games.core.game import Game
from tui_games.core.history import History
from tui_games.core.moves import Aid, Move
from tui_games.core.rules import Leaderboard, Result
from tui_games.core.text import counted
from tui_games.maze.hints import Step
from tui_games.maze.level import LANTERN
from tui_games.maze.position import Position
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.sight import CellSet
from tui_games.maze.solver import solve

# What oil the player starts with, finds and pays. Saves are replayed, so these must never change.
STARTING_OIL = 90
FIRST_TREASURE_OIL, LESS_OIL_PER_FLOOR = 52, 2
LANTERN_OIL = 12
UNDO_OIL, HINT_OIL = 2, 3

HINT_MOVES = 6
"""How many moves a hint shows. A whole floor of hints costs a little more than exploring it."""

LEADERBOARD = Leaderboard("descent", "Descent")


class Cleared(NamedTuple):
    """How a floor went."""

    burnt: int
    """The oil that was spent on it."""
    par: int | None
    oil: int
    """What was left on reaching the treasure."""


@dataclass(frozen=True, slots=True)
class Descent:
    """One moment of a run."""

    floor: MazeRules
    position: Position
    oil: int
    burnt: int = 0
    """The oil spent on this floor."""
    cleared: tuple[Cleared, ...] = ()
    before: "Descent | None" = field(default=None, repr=False, compare=False)
    """Where an undo leads. There is no way back up a floor."""

    @property
    def number(self) -> int:
        """The floor that the player is on, from 1."""
        return len(self.cleared) + 1

    @property
    def won(self) -> bool:
        return False

    @property
    def over(self) -> bool:
        """True if the oil is gone, or a snake has bitten and the oil will not pay for an undo."""
        return self.oil <= (UNDO_OIL if self.position.strike else 0)


class DescentRules(NamedTuple):
    seed: int
    fog: bool = True

    @property
    def name(self) -> str:
        return NAME

    @property
    def leaderboard(self) -> Leaderboard:
        return LEADERBOARD

    @property
    def charges_for_aid(self) -> bool:
        return True

    def with_fog(self, fog: bool) -> "DescentRules":
        return self._replace(fog=fog)

    def after_showing(self, state: Descent) -> "DescentRules":
        return self

    def start(self) -> Descent:
        return self._arrive(STARTING_OIL, ())

    def play(self, state: Descent, move: Move | Aid) -> Descent | None:
        if state.over:
            return None
        if isinstance(move, Aid):
            return _undo(state) if move is Aid.UNDO else _hint(state)
        position = state.floor.play(state.position, move)
        if position is None:
            return None
        oil, burnt = state.oil - 1, state.burnt + 1
        if position.won:
            cleared = (*state.cleared, Cleared(burnt, state.floor.par, oil))
            return self._arrive(oil + treasure_oil(state.number), cleared)
        is_on_lantern = state.floor.level.cells[position.player] == LANTERN
        if is_on_lantern and position.player not in state.position.taken:
            oil += LANTERN_OIL
        return Descent(state.floor, position, oil, burnt, state.cleared, state)

    def legal_moves(self, state: Descent) -> tuple[Move, ...]:
        return () if state.over else state.floor.legal_moves(state.position)

    def result(self, state: Descent) -> Result | None:
        return Result(len(state.cleared), state.cleared[-1].oil) if state.cleared else None

    def draw(self, state: Descent) -> str:
        picture = state.floor.with_fog(self.fog).draw(state.position)
        return f"Floor {state.number}  Oil {state.oil}\n{picture}"

    def floor(self, number: int) -> MazeRules:
        """Deal a floor, counted from 1. Recent ones are cached."""
        from tui_games.maze.generate.floors import deal_floor  # Kept out of the launch.

        return deal_floor(self.seed, number)

    def _arrive(self, oil: int, cleared: tuple[Cleared, ...]) -> Descent:
        floor = self.floor(len(cleared) + 1)
        return Descent(floor, floor.start(), oil, cleared=cleared)


DescentGame = Game[DescentRules, Descent]


def treasure_oil(number: int) -> int:
    """Return what the treasure of a floor adds."""
    return max(0, FIRST_TREASURE_OIL - LESS_OIL_PER_FLOOR * (number - 1))


def is_descent(game: Game[Any, Any]) -> bool:
    return isinstance(game.rules, DescentRules)


def on_floor(game: MazeGame | DescentGame) -> MazeGame:
    """Return a descent's present floor as an ordinary game, to look at. Any other is unchanged."""
    if isinstance(game.rules, MazeRules):
        return game
    state, move = game.state, game.history.last_move
    assert isinstance(state, Descent)
    history = History((state.position,))
    if state.before and move:
        history = History((state.before.position,)).push(move, state.position)
    return Game(state.floor.with_fog(game.rules.fog), history, game.meta)


def why_not_undo(state: Descent) -> str:
    """Return why an undo is refused, or nothing if it is not."""
    if state.before is None:
        return "There is no way back up." if state.cleared else "Nothing to undo."
    if state.oil <= UNDO_OIL:
        return f"An undo costs {UNDO_OIL} oil. You do not have enough."
    return ""


def paid_hint(state: Descent) -> Step:
    """Return the start of a shortest way, through the fog, or else how far to go back for one."""
    undos = 0
    while not (moves := solve(state.floor.level, state.floor.seed, state.position)):
        assert state.before, "every floor can be won from its start"
        state, undos = state.before, undos + 1
    if undos:
        return Step(Move.WAIT, f"go back {counted(undos, 'move')}", hopeless=True)
    way = tuple(map(Move, moves[:HINT_MOVES]))
    return Step(way[0], "on the shortest way", way=way)


def _undo(state: Descent) -> Descent | None:
    if state.before is None or state.oil <= UNDO_OIL:
        return None
    # What has been seen stays seen, and a lantern that has been emptied cannot be emptied again.
    now, then = state.position, state.before.position
    emptied = CellSet(cell for cell in now.taken if state.floor.level.cells[cell] == LANTERN)
    position = then._replace(seen=now.seen, lantern=now.lantern, taken=then.taken | emptied)
    return _charged(replace(state, position=position, before=state.before.before), UNDO_OIL)


def _hint(state: Descent) -> Descent | None:
    return None if state.position.over or state.oil <= HINT_OIL else _charged(state, HINT_OIL)


def _charged(state: Descent, oil: int) -> Descent:
    return replace(state, oil=state.oil - oil, burnt=state.burnt + oil)
