"""The rules of the descent, which goes down floor after floor until the oil runs out.

Each floor is an ordinary level, and only the oil is carried from one floor to the next. A move
burns one oil. Undos and hints cost oil too, and are refused unless at least one oil would be left.
"""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tui_games.core.game import Game
from tui_games.core.history import History
from tui_games.core.moves import Aid, Move
from tui_games.core.rules import Leaderboard, Result
from tui_games.core.text import counted
from tui_games.maze.editions import LATEST, Edition
from tui_games.maze.hints import Step
from tui_games.maze.level import LANTERN
from tui_games.maze.outlook import Outlook, outlook_on
from tui_games.maze.position import Position
from tui_games.maze.routes import steps_left
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.sight import CellSet
from tui_games.maze.solver import solve

# Saves are replayed, so these prices must never change. The rest of the oil is in `editions.py`.
UNDO_OIL = 2
HINT_OIL = 3

HINT_MOVES = 6
"""How many moves a hint shows."""


class Cleared(NamedTuple):
    """How a floor went."""

    burnt: int
    """The oil that was spent on the floor, on moves, undos and hints."""
    par: int | None
    oil: int
    """The oil that was left on reaching the treasure."""
    found: int
    """The oil that the treasure added."""


@dataclass(frozen=True, slots=True)
class Descent:
    """One moment of a run."""

    floor: MazeRules
    """The rules of the present floor. Their `fog` is off once a lantern has lit the floor."""
    position: Position
    oil: int
    burnt: int = 0
    """The oil spent on this floor."""
    cleared: tuple[Cleared, ...] = ()
    before: "Descent | None" = field(default=None, repr=False, compare=False)
    """The moment to which an undo goes back. None at the start of each floor."""

    @property
    def number(self) -> int:
        """The floor that the player is on, from 1."""
        return len(self.cleared) + 1

    @property
    def won(self) -> bool:
        """A descent is never won: it goes on for as long as the oil lasts."""
        return False

    @property
    def over(self) -> bool:
        """True if the oil is gone, or a snake has bitten and the oil will not pay for an undo."""
        if self.position.bite:
            return self.oil <= UNDO_OIL  # An undo must leave at least one oil.
        return self.oil <= 0

    @property
    def outlook(self) -> Outlook:
        """What has been found out about whether this floor can still be won."""
        return outlook_on(self.floor.level, self.floor.seed)

    def trail(self) -> list[Position]:
        """Return the positions that undos can reach, from the floor's start to the present."""
        positions = []
        moment: Descent | None = self
        while moment:
            positions.append(moment.position)
            moment = moment.before
        positions.reverse()
        return positions


class DescentRules(NamedTuple):
    seed: int
    fog: bool = True
    edition: Edition = LATEST

    @property
    def name(self) -> str:
        return NAME

    @property
    def leaderboard(self) -> Leaderboard:
        return self.edition.leaderboard

    @property
    def charges_for_aid(self) -> bool:
        return True

    def with_fog(self, fog: bool) -> "DescentRules":
        return self._replace(fog=fog)

    def start(self) -> Descent:
        return self._start_next_floor(self.edition.starting_oil, cleared=())

    def play(self, state: Descent, move: Move | Aid) -> Descent | None:
        """Return the moment after a move, an undo or a hint, or None if that is not possible."""
        if state.over:
            return None
        if isinstance(move, Move):
            return self._step(state, move)
        if move is Aid.UNDO:
            return _undo(state)
        return _hint(state)

    def _step(self, state: Descent, move: Move) -> Descent | None:
        """Make a move, which burns one oil. Reaching the treasure leads down to the next floor."""
        floor = state.floor
        position = floor.play(state.position, move)
        if position is None:
            return None
        oil = state.oil - 1
        burnt = state.burnt + 1
        if position.won:
            oil_with_treasure = self.edition.refilled(oil, floor_number=state.number)
            this_floor = Cleared(burnt, floor.par, oil, found=oil_with_treasure - oil)
            return self._start_next_floor(oil_with_treasure, (*state.cleared, this_floor))
        is_on_lantern = floor.level.cells[position.player] == LANTERN
        if is_on_lantern and position.player not in state.position.taken:  # It is picked up now.
            oil += self.edition.lantern_oil
            if self.edition.lantern_lights_floor:
                floor = floor.with_fog(False)
        return Descent(floor, position, oil, burnt, state.cleared, before=state)

    def legal_moves(self, state: Descent) -> tuple[Move, ...]:
        if state.over:
            return ()
        return state.floor.legal_moves(state.position)

    def result(self, state: Descent) -> Result | None:
        """Return how many floors are cleared, and the oil left on reaching the last treasure."""
        if not state.cleared:
            return None
        last_floor = state.cleared[-1]
        return Result(value=len(state.cleared), badge=last_floor.oil)

    def draw(self, state: Descent) -> str:
        picture = self.as_shown(state).draw(state.position)
        return f"Floor {state.number}  Oil {state.oil}\n{picture}"

    def as_shown(self, state: Descent) -> MazeRules:
        """Return the present floor, with no fog if the player or the lantern has lifted it."""
        if self.fog:
            return state.floor
        return state.floor.with_fog(False)

    def floor(self, number: int) -> MazeRules:
        """Generate the floor with this number, counted from 1. Recent floors are cached."""
        return self.edition.deal_floor(self.seed, number)

    def _start_next_floor(self, oil: int, cleared: tuple[Cleared, ...]) -> Descent:
        """Return the first moment on the floor that comes after the `cleared` ones."""
        floor = self.floor(len(cleared) + 1)
        return Descent(floor, floor.start(), oil, cleared=cleared)


DescentGame = Game[DescentRules, Descent]


def is_descent(game: Game[Any, Any]) -> bool:
    return isinstance(game.rules, DescentRules)


def on_floor(game: MazeGame | DescentGame) -> MazeGame:
    """Return a descent's present floor as an ordinary maze game, for looking at and not playing.

    The floor's history holds at most the last move, which is all that a screen needs. A game that
    is not a descent is returned unchanged.
    """
    if isinstance(game.rules, MazeRules):
        return game
    state = game.state
    assert isinstance(state, Descent)
    last_move = game.history.last_move
    if state.before and last_move:
        history = History(recent=(state.before.position,))
        history = history.push(last_move, state.position)
    else:
        history = History(recent=(state.position,))
    return Game(game.rules.as_shown(state), history, game.meta)


def why_not_undo(state: Descent) -> str:
    """Return why an undo is refused, or "" if an undo is allowed."""
    if state.before is None:
        if state.cleared:
            return "There is no way back up."
        return "Nothing to undo."
    if state.oil <= UNDO_OIL:
        return f"An undo costs {UNDO_OIL} oil. You do not have enough."
    return ""


def is_short_of_oil(game: DescentGame, undos: int) -> bool:
    """True if the oil left after so many undos cannot reach the treasure, even with no snakes."""
    state = game.state
    oil = state.oil - undos * UNDO_OIL
    if oil <= 0:
        return True
    if not state.position.lantern:
        oil += game.rules.edition.lantern_oil  # The lantern might be picked up on the way.
    after_undos = state.trail()[-1 - undos]
    steps_to_treasure = steps_left(state.floor.level).given(has_key=after_undos.key)
    return oil < steps_to_treasure[after_undos.player]  # Each step burns one oil.


def paid_hint(state: Descent) -> Step:
    """Return a hint with the first moves of the shortest way to win, even through the fog.

    If the floor cannot be won from here, the hint says how many moves to undo instead.
    """
    floor = state.floor
    trail = state.trail()  # The positions on this floor, from its start to the present.
    undos = state.outlook.undos_back(trail)
    # `undos` comes from a quick search, and may be too few. Go further back until the full solver
    # finds a win. This ends, because every floor can be won from its start.
    while True:
        moves = solve(floor.level, floor.seed, trail[-1 - undos])
        if moves:
            break
        undos += 1
    if undos:
        return Step(Move.WAIT, f"go back {counted(undos, 'move')}", hopeless=True)
    way = tuple(Move(letter) for letter in moves[:HINT_MOVES])
    return Step(way[0], "on the shortest way", way=way)


def _undo(state: Descent) -> Descent | None:
    """Go back one move, and pay for it. Return None with no move to undo, or too little oil."""
    if state.before is None or state.oil <= UNDO_OIL:
        return None
    # What has been seen stays seen, and a lantern that has been emptied cannot be emptied again.
    present = state.position
    earlier = state.before.position
    cells = state.floor.level.cells
    emptied_lanterns = CellSet(cell for cell in present.taken if cells[cell] == LANTERN)
    position = earlier._replace(
        seen=present.seen, lantern=present.lantern, taken=earlier.taken | emptied_lanterns
    )
    undone = replace(state, position=position, before=state.before.before)
    return _charged(undone, UNDO_OIL)


def _hint(state: Descent) -> Descent | None:
    """Pay for a hint. None if the player has been bitten, or has too little oil."""
    if state.position.over or state.oil <= HINT_OIL:
        return None
    return _charged(state, HINT_OIL)


def _charged(state: Descent, price: int) -> Descent:
    """Return the same moment, with `price` taken from the oil and added to the oil spent."""
    return replace(state, oil=state.oil - price, burnt=state.burnt + price)
