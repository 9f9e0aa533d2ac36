"""The scene of a run: what the player knows of the map, with its light, dangers and hints.

A `Cell` is an index into the flattened map, and a `Place` is a row and a column. A `Tile` describes
what to draw in one cell, and its `shade` says how well that cell is lit. A "ghost" is a faint copy
of a piece, which shows where a hint wants that piece to stand.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tui_games.core.moves import BY_LETTER, Move
from tui_games.maze import level as pieces
from tui_games.maze.hints import Idea
from tui_games.maze.hints.aim import pieces_to_move
from tui_games.maze.level import FLOOR, GATE, KEY, LANTERN, PLATE, PLAYER, WALL, Cell
from tui_games.maze.position import Bite
from tui_games.maze.rules import LANTERN_SIGHT, SIGHT, MazeGame
from tui_games.maze.threats import threats
from tui_games.maze.view import MARK_TURNS, View
from tui_games.tui.maze.palette import BRIGHTEST, DAYLIGHT, DIMMEST, UNLIT
from tui_games.tui.maze.scene import Place
from tui_games.tui.maze.tiles import NAMES, NEXT_STEP, PATH_ACROSS, PATH_DOWN, Mark, Tile

_BITE_ARROWS = (
    "↘↓↙",
    "→!←",
    "↗↑↖",
)
"""The arrow from a biting snake to the player, laid out as the 3×3 cells round the player."""
_TRAIL_MARKS_ACROSS = 40
"""On a scaled-down map, a trail as long as the map's longer side gets about this many marks."""


class Marks(NamedTuple):
    """What the player has asked to be shown on the map."""

    step: Move | None = None
    """A hint's next move, which is drawn as an arrow."""
    idea: Idea | None = None
    """A hint's position to aim for, which is drawn in faint copies of the pieces."""
    snakes: bool = False
    """Whether to show what the snakes will do."""


NO_MARKS = Marks()


class Pointer(NamedTuple):
    """A label to show on the edge of the board, if its place is out of view."""

    place: Place
    piece: int
    """The label has this piece's colour."""
    words: str


class RunScene:
    """One position of a game, as tiles. A new one is made for each repaint."""

    def __init__(
        self, game: MazeGame, marks: Marks = NO_MARKS, light_reach: int | None = None
    ) -> None:
        """Work out the light and the special tiles, so that `at` can answer quickly.

        While a new light is being animated, `light_reach` is how many steps it has spread so far.
        """
        level = game.rules.level
        state = game.state
        self.rows = level.rows
        self.columns = level.columns
        self.focus = level.place(state.player)
        self.sight = LANTERN_SIGHT if state.lantern or state.won else SIGHT
        self._game = game
        self._level = level
        self._state = state
        self._light_reach = light_reach
        self._view = View(level, state, clear=state.won or not game.rules.fog)

        self._shades = self._shades_in_sight()
        # Beyond the player's sight, all floors share one shade and all walls share another.
        # A clear view has no fog, and a lit level is one that never had any.
        lantern_lights_all = state.lantern and self._view.clear and not level.lit
        self._floor_shade = DIMMEST if lantern_lights_all else UNLIT
        self._wall_shade = DAYLIGHT if level.lit or state.won else self._floor_shade

        self._route = set(self._trail()) if state.won else set()
        self._ghosts = pieces_to_move(marks.idea, self._view) if marks.idea else {}
        """The piece that a hint wants on each of these cells."""
        self._special_tiles: dict[Cell, Tile] = {}
        """The tiles of the few cells that do not just show what the level has there."""
        self._add_special_tiles(marks)

    # What the board asks.

    def at(self, row: int, column: int) -> Tile | None:
        """Return a cell's tile, or None for ground that the player has not seen."""
        level = self._level
        cell = level.cell(row, column)
        piece = level.cells[cell]
        reach = self._light_reach
        if reach is not None and level.distance(cell, self._state.player) > reach:
            return self._tile_before_the_light(cell)
        is_on_the_map = 0 <= row < self.rows and 0 <= column < self.columns
        if not is_on_the_map:  # It is the wall round the map.
            return Tile(WALL, self._shades.get(cell, self._wall_shade), Mark.EDGE)
        if cell in self._special_tiles:
            return self._special_tiles[cell]
        if not self._view.known(cell):
            return None
        # Nearly every cell is wall or bare floor, so these two skip the work of `_full_tile`.
        if piece == WALL:
            return Tile(WALL, self._shades.get(cell, self._wall_shade))
        if piece == FLOOR and cell not in self._route:
            return Tile(FLOOR, self._shades.get(cell, self._floor_shade))
        return self._full_tile(cell)

    def landmarks(self) -> Iterable[Place]:
        """Return the places that a scaled-down map must not lose, the most important last."""
        cells: list[Cell] = []
        spacing = max(self.rows, self.columns) // _TRAIL_MARKS_ACROSS
        if spacing > 0:  # The map is large, so add evenly spaced cells of the player's trail.
            trail_marks = set(self._trail()[::spacing])  # The trail may cross a cell many times.
            cells.extend(trail_marks)
        cells.extend(reversed(self._known_things()))  # The nearest matter most, so they go last.
        cells.extend(self._ghosts)
        cells.append(self._state.player)
        return [self._level.place(cell) for cell in cells]

    def dangers(self) -> list[Place]:
        """Return the places where a snake would bite."""
        return [self._level.place(cell) for cell in self._view.danger]

    def places_to_frame(self) -> list[Place]:
        """Return the places to keep in view: awake hunters, nearest first, and then any ghosts."""
        cells = sorted(self._view.awake, key=self._steps_from_player)
        cells.extend(self._ghosts)
        return [self._level.place(cell) for cell in cells]

    def pointers(self) -> list[Pointer]:
        """Return labels for the things that the player should know of, even when out of view.

        Those are a hint's ghosts, the snakes that are near, and the nearest of each other kind of
        piece. Keys are left out once the player has a key, and lanterns once they have a lantern.
        """
        if self._state.won:
            return []
        pointers = []
        for cell, piece in self._ghosts.items():
            whose = "your" if piece == PLAYER else f"{NAMES[piece]}'s"
            pointers.append(self._pointer_with_distance(cell, piece, f"{whose} place"))
        # An item's cell shows floor once the item has been taken, or the player if they are on it.
        kinds_to_skip = {FLOOR, PLAYER}
        if self._state.key:
            kinds_to_skip.add(KEY)
        if self._state.lantern:
            kinds_to_skip.add(LANTERN)
        for cell in self._known_things():
            piece = self._view.piece(cell)
            if piece in pieces.SNAKES:
                is_near = self._steps_from_player(cell) <= LANTERN_SIGHT
                if is_near:
                    pointers.append(self._pointer_with_distance(cell, piece, NAMES[piece]))
            elif piece not in kinds_to_skip:
                pointers.append(Pointer(self._level.place(cell), piece, NAMES[piece]))
                kinds_to_skip.add(piece)  # Any more of this kind are further away.
        return pointers

    # Where things are.

    def _pointer_with_distance(self, cell: Cell, piece: int, name: str) -> Pointer:
        steps = self._steps_from_player(cell)
        return Pointer(self._level.place(cell), piece, f"{name}, {steps} away")

    def _steps_from_player(self, cell: Cell) -> int:
        return self._level.distance(cell, self._state.player)

    def _known_things(self) -> list[Cell]:
        """Return the cells of the snakes and items that the player knows of, the nearest first."""
        level = self._level
        cells = {level.treasure}
        # The glints are the cells of the items that this level lets show through the fog.
        cells.update(level.glints, level.find(KEY), self._state.crates, self._view.snakes)
        cells_in_the_light = self._shades.keys()
        lanterns_in_sight = [cell for cell in cells_in_the_light if level.cells[cell] == LANTERN]
        cells.update(lanterns_in_sight)
        known_cells = [cell for cell in cells if self._view.known(cell)]
        return sorted(known_cells, key=self._steps_from_player)

    def _trail(self) -> list[Cell]:
        """Return the cells that the player has stood on, in order."""
        steps = self._level.steps
        cell = self._level.start
        trail = [cell]
        for letter in self._game.moves:
            cell += steps[BY_LETTER[letter]]
            trail.append(cell)
        return trail

    # Making tiles.

    def _shades_in_sight(self) -> dict[Cell, int]:
        """Return how brightly the player's light falls on each cell in sight."""
        shades: dict[Cell, int] = {}
        if self._level.lit:
            return shades
        for cell in self._state.visible:
            steps = self._level.distance(cell, self._state.player)
            # The light fades evenly with distance, down to the dimmest at the edge of sight. A cell
            # can be from 0 to `sight` steps away, which makes `sight + 1` distances.
            dimming = BRIGHTEST * steps // (self.sight + 1)
            shades[cell] = max(BRIGHTEST - dimming, DIMMEST)
        return shades

    def _tile_before_the_light(self, cell: Cell) -> Tile | None:
        """Return the tile of a cell that the spreading light has not reached yet.

        It is unlit wall or bare floor, with no piece on it, or None if the player has never seen
        it.
        """
        if cell not in self._state.seen:
            return None
        if self._level.cells[cell] == WALL:
            return Tile(WALL, UNLIT)
        return Tile(FLOOR, UNLIT)

    def _full_tile(self, cell: Cell) -> Tile:
        """Work out the tile of a known cell: what is on it now, and how it is marked."""
        view = self._view
        tile = self._unmarked_tile(cell)
        if tile.piece == pieces.HUNTER:
            mark = Mark.AWAKE if cell in view.awake else Mark.ASLEEP
            _, column = self._level.place(cell)
            _, player_column = self.focus
            return tile._replace(mark=mark, faces_left=player_column < column)
        if cell in view.danger and cell not in view.snakes:
            return tile._replace(mark=Mark.DANGER)
        if tile.piece == FLOOR and cell in view.last_seen and not self._state.over:
            turns_ago = view.last_seen[cell]
            return tile._replace(mark=Mark.LAST_SEEN, fade=turns_ago / MARK_TURNS)
        if cell in self._route:
            return tile._replace(mark=Mark.ROUTE)
        return tile

    def _unmarked_tile(self, cell: Cell) -> Tile:
        """Return the piece on a known cell, or the empty stand of one that has been taken."""
        view = self._view
        piece = view.piece(cell)
        shade = self._shades.get(cell, self._floor_shade)
        taken_item = view.emptied(cell)
        # An empty stand is shown because it is still in the way. A lantern's stand blocks snakes
        # and crates. A key's stand blocks only crates, so it is not shown in a level without any.
        if piece == FLOOR and taken_item:
            stand_is_in_the_way = taken_item == LANTERN or bool(self._state.crates)
            if stand_is_in_the_way:
                return Tile(taken_item, shade, spent=True)
        is_open_gate = piece == GATE and view.gates_open
        on_plate = piece != PLATE and view.fixture(cell) == PLATE
        return Tile(piece, shade, spent=is_open_gate, on_plate=on_plate)

    def _add_special_tiles(self, marks: Marks) -> None:
        """Fill `_special_tiles` with the moving pieces, the dangers, and what `marks` asks for."""
        state = self._state
        view = self._view
        for cell in (state.player, *state.crates, *view.snakes, *view.danger, *view.last_seen):
            if view.known(cell):
                self._special_tiles[cell] = self._tile_so_far(cell)
        if marks.snakes:
            self._add_threats()
        if marks.step and marks.step is not Move.WAIT:
            next_cell = state.player + self._level.steps[marks.step]
            self._decorate(next_cell, sign=marks.step.arrow)
        for cell, piece in self._ghosts.items():
            self._special_tiles[cell] = self._tile_so_far(cell)._replace(ghost=piece)
        if state.bite:
            self._add_bite(state.bite)

    def _tile_so_far(self, cell: Cell) -> Tile:
        """Return a cell's tile, with whatever has been put on it already."""
        if cell in self._special_tiles:
            return self._special_tiles[cell]
        return self._full_tile(cell)

    def _decorate(self, cell: Cell, mark: Mark | None = None, sign: str = "") -> None:
        """Put a mark or a sign on a cell, unless it is unseen or has a snake on it."""
        if not self._view.known(cell) or cell in self._view.snakes:
            return
        tile = self._tile_so_far(cell)
        if mark:
            tile = tile._replace(mark=mark)
        if sign:
            tile = tile._replace(sign=sign)
        self._special_tiles[cell] = tile

    def _add_threats(self) -> None:
        """Mark the hunters' range, the patrollers' paths, and where the snakes may step next."""
        shown = threats(self._view)
        cells_in_hunters_range = shown.waking
        for cell in cells_in_hunters_range - self._view.danger:  # A danger mark is not replaced.
            self._decorate(cell, mark=Mark.HUNT_AREA)
        for cell, patroller in shown.lanes.items():
            walks_across = patroller in (pieces.PATROL_LEFT, pieces.PATROL_RIGHT)
            self._decorate(cell, sign=PATH_ACROSS if walks_across else PATH_DOWN)
        # `replies` has the cells that a hunter may step to, and `wandering` has a wanderer's.
        for cell in (*shown.replies, *shown.wandering):
            self._decorate(cell, sign=NEXT_STEP)

    def _add_bite(self, bite: Bite) -> None:
        """Show the fallen player, and the snake where it came from, with an arrow between them."""
        snake_row, snake_column = self._level.place(bite.origin)
        player_row, player_column = self.focus
        rows_below = snake_row - player_row
        columns_to_the_right = snake_column - player_column
        # Both offsets are -1, 0 or 1, so adding 1 gives indexes from 0 to 2.
        arrow = _BITE_ARROWS[rows_below + 1][columns_to_the_right + 1]
        self._special_tiles[bite.origin] = Tile(bite.piece, BRIGHTEST, sign=arrow)
        self._special_tiles[self._state.player] = Tile(PLAYER, BRIGHTEST, Mark.BITTEN)
