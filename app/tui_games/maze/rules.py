"""The rules of a run: `turn.step`, and what the player sees, hears and earns."""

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
    """The stars for a win whose length there is no par to measure by."""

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
    """Which one of its kind: a bundled level's name, a file's without its folder, or a size."""
    seed: int | None = None
    """The seed that generated the map, which need not be the one that it is played on."""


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
        """True if a seed dealt the map, or moves its wanderers."""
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
        return self._look(in_the_dark)

    def play(self, state: Position, move: Move) -> Position | None:
        """Return the position after a move, or None if it is a bump or the run is over."""
        level = self.level
        turn = state.turn + 1
        after = step(level, state.situation, level.steps[move], self.seed, turn)
        if after is None or state.over:
            return None
        player, snakes, pieces, key, crates, biter = after
        underfoot = level.cells[player]
        taken = state.taken
        last_find = state.last_find
        if underfoot in (LANTERN, KEY) and player not in taken:
            taken |= CellSet([player])
            last_find = turn
        bite = None
        if biter is not None:
            bite = Bite(origin=snakes[biter], piece=pieces[biter])
            snakes = _with_snake_moved(snakes, biter, to=player)
        lantern = state.lantern or underfoot == LANTERN
        won = player == level.treasure
        # Every move comes this way, and passing the fields by name would be slower.
        before_looking = Position(
            player, snakes, pieces, turn, lantern, key, crates, taken, won, bite,
            state.visible, state.seen, last_find, state.sightings,
        )  # fmt: skip
        return self._look(before_looking)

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
        """Return the one or two ways that lead toward the nearest unseen snake in earshot."""
        level = self.level

        def distance_to(snake: Cell) -> int:
            return level.distance(snake, state.player)

        unseen = [snake for number, snake in enumerate(state.snakes) if not state.shows(number)]
        if not self.fog or not unseen:
            return ()
        nearest = min(unseen, key=distance_to)
        if distance_to(nearest) > HEARING:
            return ()
        row, column = level.place(state.player)
        snake_row, snake_column = level.place(nearest)
        return _bearing(down=snake_row - row, right=snake_column - column)

    def _look(self, state: Position) -> Position:
        """Bring a position up to date with what the player now sees and remembers."""
        level = self.level
        reach = LANTERN_SIGHT if state.lantern else SIGHT
        visible = sight(level, state.player, reach)
        seen = state.seen | visible
        sightings = list(state.sightings)
        for number, snake in enumerate(state.snakes):
            piece = state.pieces[number]
            is_hunting = piece == HUNTER and is_awake(level, snake, state.player)
            if is_hunting:
                seen |= CellSet([snake])  # It shows through walls, and so does the floor under it.
            if is_hunting or level.lit or snake in visible:
                sightings[number] = Sighting(snake, state.turn, piece)
        last_find = state.last_find
        if seen is not state.seen:  # A union of `CellSet`s is a new object only if it adds a cell.
            last_find = state.turn
        return state._replace(
            visible=visible, seen=seen, last_find=last_find, sightings=tuple(sightings)
        )


MazeGame = Game[MazeRules, Position]


def _with_snake_moved(snakes: tuple[Cell, ...], number: int, to: Cell) -> tuple[Cell, ...]:
    moved = list(snakes)
    moved[number] = to
    return tuple(moved)


def _bearing(down: int, right: int) -> tuple[Move, ...]:
    """Return which of eight directions leads to a cell so many rows down and columns right.

    That is one move, or two for a diagonal. A way counts if it is at least half of the other.
    """
    moves = []
    if 2 * abs(down) >= abs(right):
        moves.append(Move.DOWN if down > 0 else Move.UP)
    if 2 * abs(right) >= abs(down):
        moves.append(Move.RIGHT if right > 0 else Move.LEFT)
    return tuple(moves)


def leaderboard_for(level: Level, fog: bool, *, generated: bool = False) -> Leaderboard:
    """Return a map's leaderboard. Generated mazes share one for each size."""
    if generated:
        key = f"random-{level.rows}x{level.columns}"
        title = f"Random {level.rows}×{level.columns}"
    else:
        key = level.digest
        title = level.title if level.title else UNTITLED
    if fog or level.lit:
        return Leaderboard(key, title, fewest_wins=True)
    return Leaderboard(f"{key}-no-fog", f"{title} (no fog)", fewest_wins=True)
