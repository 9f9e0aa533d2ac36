"""The rules of a run: `turn.step`, and what the player sees, hears and earns.

A "run" is one attempt at a level, and "par" is the fewest moves in which it can be won. A cell is
an index into the flat map. A "piece" is the number for what is on a cell, or for a kind of snake.
"""

from enum import StrEnum
from typing import NamedTuple

from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.core.rules import Leaderboard, Result
from tui_games.maze.grades import Grade
from tui_games.maze.level import HUNTER, KEY, LANTERN, Cell, Level
from tui_games.maze.position import Bite, Position, Sighting
from tui_games.maze.sight import CellSet, sight
from tui_games.maze.snakes import is_awake
from tui_games.maze.turn import is_bump, step
from tui_games.maze.view import View

NAME = "maze"
UNTITLED = "Untitled level"
SIGHT = 3
"""How far the player sees without a lantern."""
LANTERN_SIGHT = 6
HEARING = 5
"""A snake this near (Manhattan, through walls) is heard."""
MAX_STARS = 3


class Bands(NamedTuple):
    """The most moves that earn two and three stars, as a percentage of par. Any win earns one."""

    two: int
    three: int
    without_par: int = 1
    """The stars that a win earns when the level's par is not known."""

    def moves_for(self, stars: int, par: int) -> int:
        """Return the most moves that earn two stars, or three."""
        percentage = self.three if stars == MAX_STARS else self.two
        return par * percentage // 100

    def stars(self, moves: int, par: int | None) -> int:
        """Return the stars that a win in so many moves earns."""
        if par is None:
            return self.without_par
        for stars in (3, 2):
            if moves <= self.moves_for(stars, par):
                return stars
        return 1


# docs/measurements.md measures how these bands share the stars out.
IN_FOG = Bands(two=300, three=170)
WITHOUT_FOG = Bands(two=150, three=110)
PUZZLE = Bands(two=150, three=105)


class Kind(StrEnum):
    """What a level came from. Saved games hold these values."""

    UNNAMED = "unnamed"
    """A code, a paste, a shared game or the editor's drawing."""
    BUNDLED = "bundled"
    FILE = "file"
    PACK = "pack"
    PUZZLE = "puzzle"
    """A generated puzzle, whose `name` is its grade."""
    CLASSIC = "classic"
    MIXED = "mixed"


class Origin(NamedTuple):
    """Where a run's level came from, which decides how it is shared and what follows it."""

    kind: Kind = Kind.UNNAMED
    name: str = ""
    """The name of the bundled level, file or pack, or a puzzle's grade, or a random maze's size."""
    seed: int | None = None
    """The seed that generated the map. The run may be played on a different seed."""


NO_ORIGIN = Origin()


class MazeRules(NamedTuple):
    level: Level
    seed: int
    par: int | None = None
    """The fewest moves that win on this seed, if the solver has found a win."""
    origin: Origin = NO_ORIGIN
    fog: bool = True
    fog_lifted: bool = False
    """True if the whole map has ever been shown."""
    stars_without_par: int = 1
    """The stars for a win with no par. An older release gave three, and its games keep them."""

    @property
    def name(self) -> str:
        return NAME

    @property
    def seed_matters(self) -> bool:
        """True if the map was generated from a seed, or has wanderers, which the seed moves."""
        return self.level.has_wanderers or self.origin.seed is not None

    @property
    def charges_for_aid(self) -> bool:
        return False

    @property
    def leaderboard(self) -> Leaderboard:
        if self.origin.kind is Kind.PUZZLE:
            return Grade(self.origin.name).leaderboard
        generated = self.origin.kind in (Kind.CLASSIC, Kind.MIXED)
        return leaderboard_for(self.level, fog=not self.fog_lifted, generated=generated)

    @property
    def bands(self) -> Bands:
        """The limits on moves for this run's stars. They are tighter when more is shown."""
        if self.level.is_puzzle:
            bands = PUZZLE
        elif self.fog_lifted or self.level.lit:
            bands = WITHOUT_FOG
        else:
            bands = IN_FOG
        return bands._replace(without_par=self.stars_without_par)

    def draw(self, state: Position) -> str:
        view = View(self.level, state, clear=not self.fog)
        return view.as_text()

    def moves_for(self, stars: int) -> int | None:
        """Return the most moves that earn two stars, or three. None if there is no par."""
        if not self.par:
            return None
        return self.bands.moves_for(stars, self.par)

    def with_fog(self, fog: bool) -> "MazeRules":
        """Turn the fog on or off, remembering if it was ever off. A lit level never has any."""
        if self.level.lit:
            return self._replace(fog=False)
        if fog:
            return self._replace(fog=True)
        return self._replace(fog=False, fog_lifted=True)

    def start(self) -> Position:
        level = self.level
        in_the_dark = Position(
            player=level.start,
            snakes=level.snakes,
            pieces=level.snake_pieces,
            turn=0,
            lantern=False,
            key=False,
            crates=level.crates,
            taken=CellSet(),
            won=False,
            bite=None,
            visible=CellSet(),
            seen=CellSet(level.glints),
            last_find=0,
            sightings=(None,) * len(level.snakes),
        )
        return self._after_looking(in_the_dark)

    def play(self, state: Position, move: Move) -> Position | None:
        """Return the position after a move. Return None if it is blocked or the run is over."""
        level = self.level
        turn = state.turn + 1
        after = step(level, state.situation, level.steps[move], self.seed, turn)
        if after is None or state.over:
            return None
        player, snakes, snake_pieces, has_key, crates, biter = after
        underfoot = level.cells[player]
        taken = state.taken  # The cells whose lantern or key has been picked up.
        last_find = state.last_find  # The last turn on which anything new was found.
        if underfoot in (LANTERN, KEY) and player not in taken:
            taken |= CellSet([player])
            last_find = turn
        bite = None
        if biter is not None:  # The snake with this index bites, and lands on the player.
            bite = Bite(origin=snakes[biter], piece=snake_pieces[biter])
            snakes = _with_snake_moved(snakes, biter, to=player)
        has_lantern = state.lantern or underfoot == LANTERN
        won = player == level.treasure
        # This runs for every move, so the fields are passed by position, which is faster.
        before_looking = Position(
            player, snakes, snake_pieces, turn, has_lantern, has_key, crates, taken, won, bite,
            state.visible, state.seen, last_find, state.sightings,
        )  # fmt: skip
        return self._after_looking(before_looking)

    def legal_moves(self, state: Position) -> tuple[Move, ...]:
        if state.over:
            return ()
        situation = state.situation
        moves = []
        for move, offset in self.level.steps.items():
            if not is_bump(self.level, situation, offset):
                moves.append(move)
        return tuple(moves)

    def result(self, state: Position) -> Result | None:
        """Return the moves and the stars of a win. Any other position has no result."""
        if not state.won:
            return None
        stars = self.bands.stars(state.turn, self.par)
        return Result(value=state.turn, badge=stars, par=self.par)

    def hiss(self, state: Position) -> tuple[Move, ...]:
        """Return the direction in which the player hears the nearest snake that the fog hides.

        The direction is one move, or two moves for a diagonal. It is empty if no snake is heard.
        """
        level = self.level

        def distance_to(snake: Cell) -> int:
            return level.distance(snake, state.player)

        unseen = [snake for index, snake in enumerate(state.snakes) if not state.shows(index)]
        if not self.fog or not unseen:
            return ()
        nearest = min(unseen, key=distance_to)
        if distance_to(nearest) > HEARING:
            return ()
        row, column = level.place(state.player)
        snake_row, snake_column = level.place(nearest)
        return _bearing(down=snake_row - row, right=snake_column - column)

    def _after_looking(self, state: Position) -> Position:
        """Return the position, updated with what the player can now see from where they stand.

        A snake is sighted if it is in sight, if it is an awake hunter, or if the level is lit.
        """
        level = self.level
        reach = LANTERN_SIGHT if state.lantern else SIGHT
        visible = sight(level, state.player, reach)
        seen = state.seen | visible
        sightings = list(state.sightings)
        for snake_index, snake in enumerate(state.snakes):
            piece = state.pieces[snake_index]
            is_hunting = piece == HUNTER and is_awake(level, snake, state.player)
            if is_hunting:
                seen |= CellSet([snake])  # An awake hunter, and its cell, show through walls.
            if is_hunting or level.lit or snake in visible:
                sightings[snake_index] = Sighting(snake, state.turn, piece)
        last_find = state.last_find
        # A union of `CellSet`s is a new object only if it adds a cell.
        has_seen_new_ground = seen is not state.seen
        if has_seen_new_ground:
            last_find = state.turn
        return state._replace(
            visible=visible, seen=seen, last_find=last_find, sightings=tuple(sightings)
        )


MazeGame = Game[MazeRules, Position]


def _with_snake_moved(snakes: tuple[Cell, ...], snake_index: int, to: Cell) -> tuple[Cell, ...]:
    moved = list(snakes)
    moved[snake_index] = to
    return tuple(moved)


def _bearing(down: int, right: int) -> tuple[Move, ...]:
    """Return the direction of a cell that is `down` rows below and `right` columns to the right.

    The direction is one move, or two moves for a diagonal. It is a diagonal when the shorter of the
    two distances is at least half of the longer.
    """
    moves = []
    if 2 * abs(down) >= abs(right):
        moves.append(Move.DOWN if down > 0 else Move.UP)
    if 2 * abs(right) >= abs(down):
        moves.append(Move.RIGHT if right > 0 else Move.LEFT)
    return tuple(moves)


def leaderboard_for(level: Level, fog: bool, *, generated: bool = False) -> Leaderboard:
    """Return a map's leaderboard. All generated mazes of one size share a leaderboard.

    Runs with the fog turned off have a separate leaderboard, unless the level never has fog.
    """
    if generated:
        key = f"random-{level.rows}x{level.columns}"
        title = f"Random {level.rows}×{level.columns}"
    else:
        key = level.digest
        title = level.title if level.title else UNTITLED
    if fog or level.lit:
        return Leaderboard(key, title, fewest_wins=True)
    return Leaderboard(f"{key}-no-fog", f"{title} (no fog)", fewest_wins=True)
