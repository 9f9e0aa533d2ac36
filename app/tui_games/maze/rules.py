"""The rules of a run: `turn.step`, and what the player sees, hears and earns."""

from enum import StrEnum
from typing import NamedTuple

from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.core.rules import Leaderboard, Result
from tui_games.maze.grades import Grade
from tui_games.maze.level import HUNTER, KEY, LANTERN, Level
from tui_games.maze.position import Bite, Position, Sighting
from tui_games.maze.sight import CellSet, sight
from tui_games.maze.snakes import is_awake
from tui_games.maze.turn import is_bump, step
from tui_games.maze.view import View

NAME = "maze"
UNTITLED = "Untitled level"
SIGHT, LANTERN_SIGHT = 3, 6
"""How far the player sees, without a lantern and with one."""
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
        return par * (self.three if stars == MAX_STARS else self.two) // 100

    def stars(self, moves: int, par: int | None) -> int:
        if par is None:
            return self.without_par
        return 1 + sum(moves <= self.moves_for(stars, par) for stars in range(2, MAX_STARS + 1))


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
    """A game that was won when this was three keeps its three."""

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
        if self.level.is_puzzle:
            bands = PUZZLE
        elif self.fog_lifted or self.level.lit:
            bands = WITHOUT_FOG
        else:
            bands = IN_FOG
        return bands._replace(without_par=self.stars_without_par)

    def draw(self, state: Position) -> str:
        return View(self.level, state, clear=not self.fog).as_text()

    def moves_for(self, stars: int) -> int | None:
        """Return the most moves that earn two stars, or three. None if there is no par."""
        return self.bands.moves_for(stars, self.par) if self.par else None

    def with_fog(self, fog: bool) -> "MazeRules":
        if self.level.lit:
            return self._replace(fog=False)
        return self._replace(fog=fog, fog_lifted=self.fog_lifted or not fog)

    def start(self) -> Position:
        level, nothing = self.level, CellSet()
        in_the_dark = Position(
            player=level.start,
            snakes=level.snakes,
            pieces=level.snake_pieces,
            turn=0,
            lantern=False,
            key=False,
            crates=level.crates,
            taken=nothing,
            won=False,
            bite=None,
            visible=nothing,
            seen=CellSet(level.glints),
            last_find=0,
            sightings=(None,) * len(level.snakes),
        )
        return self._look(in_the_dark)

    def play(self, state: Position, move: Move) -> Position | None:
        level, turn = self.level, state.turn + 1
        after = step(level, state.situation, level.steps[move], self.seed, turn)
        if after is None or state.over:
            return None
        player, snakes, pieces, key, crates, biter = after
        underfoot, taken, last_find = level.cells[player], state.taken, state.last_find
        if underfoot in (LANTERN, KEY) and player not in taken:
            taken, last_find = taken | CellSet([player]), turn
        bite = None
        if biter is not None:
            bite = Bite(snakes[biter], pieces[biter])
            snakes = (*snakes[:biter], player, *snakes[biter + 1 :])
        lantern, won = state.lantern or underfoot == LANTERN, player == level.treasure
        facts = (player, snakes, pieces, turn, lantern, key, crates, taken, won, bite)
        return self._look(Position(*facts, state.visible, state.seen, last_find, state.sightings))

    def legal_moves(self, state: Position) -> tuple[Move, ...]:
        level, now = self.level, state.situation
        steps = () if state.over else level.steps.items()
        return tuple(move for move, offset in steps if not is_bump(level, now, offset))

    def result(self, state: Position) -> Result | None:
        if not state.won:
            return None
        return Result(state.turn, self.bands.stars(state.turn, self.par), self.par)

    def hiss(self, state: Position) -> tuple[Move, ...]:
        """Return the one or two ways that lead toward the nearest unseen snake in earshot."""
        level = self.level
        unseen = (snake for number, snake in enumerate(state.snakes) if not state.shows(number))
        nearest = min(unseen, key=lambda snake: level.distance(snake, state.player), default=None)
        if not self.fog or nearest is None or level.distance(nearest, state.player) > HEARING:
            return ()
        row, column = level.place(state.player)
        to_row, to_column = level.place(nearest)
        return _bearing(to_row - row, to_column - column)

    def _look(self, state: Position) -> Position:
        """Bring a position up to date with what the player now sees and remembers."""
        level, player, turn, sightings = self.level, state.player, state.turn, state.sightings
        visible = sight(level, player, LANTERN_SIGHT if state.lantern else SIGHT)
        seen = state.seen | visible
        for number, snake in enumerate(state.snakes):
            piece = state.pieces[number]
            if piece == HUNTER and is_awake(level, snake, player):
                seen |= CellSet([snake])  # It shows through walls, and so does the floor under it.
            elif snake not in visible and not level.lit:
                continue
            now = Sighting(snake, turn, piece)
            sightings = (*sightings[:number], now, *sightings[number + 1 :])
        last_find = state.last_find if seen is state.seen else turn
        return state._replace(visible=visible, seen=seen, last_find=last_find, sightings=sightings)


MazeGame = Game[MazeRules, Position]


def _bearing(down: int, right: int) -> tuple[Move, ...]:
    """Return the nearest of eight directions: one move, or two for a diagonal."""
    moves = []
    if 2 * abs(down) >= abs(right):
        moves.append(Move.DOWN if down > 0 else Move.UP)
    if 2 * abs(right) >= abs(down):
        moves.append(Move.RIGHT if right > 0 else Move.LEFT)
    return tuple(moves)


def leaderboard_for(level: Level, fog: bool, *, generated: bool = False) -> Leaderboard:
    """Return a map's leaderboard. Generated mazes share one for each size."""
    key = level.digest
    title = level.title or UNTITLED
    if generated:
        key, title = f"random-{level.rows}x{level.columns}", f"Random {level.rows}×{level.columns}"
    if fog or level.lit:
        return Leaderboard(key, title, fewest_wins=True)
    return Leaderboard(f"{key}-no-fog", f"{title} (no fog)", fewest_wins=True)
