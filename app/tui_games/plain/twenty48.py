"""2048 in words: a game, and its review.

`tiles` is the board as one flat sequence, row by row, with 0 for an empty cell. A cell is an index
into it. In a guided game the coach "stops" a bad move, and asks before it is made.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tui_games.core.moves import Move
from tui_games.core.text import counted, listing
from tui_games.plain.session import Session
from tui_games.plain.words import sentences, spoken_duration
from tui_games.play import guided, stops
from tui_games.play.open_2048 import Open2048
from tui_games.play.owners import Owners
from tui_games.play.stopwatch import fastest_win_remark
from tui_games.twenty48 import Review
from tui_games.twenty48.board import Tiles, journeys, size_of, slide
from tui_games.twenty48.coach.summary import part_played, summary_of
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game


class Twenty48Session(Session[Open2048]):
    HELP = (
        "Type up, down, left or right to slide all the tiles. Two equal tiles that meet become one."
        f" Make {WINNING_TILE} to win. Row 1 is at the top, and column 1 is on the left."
        "\nLook reads the board and the score. Board, row 2 or score reads just that part."
        " You can also type undo, redo, hint, review, new, menu or quit."
    )

    def __init__(self, owners: Owners, owner: Open2048) -> None:
        super().__init__(owners, owner)
        self.commands["restart"] = self.commands["new"]
        self.commands["guided"] = lambda: self.reply(self.owner.guided_game())

    def introduction(self) -> str:
        heading = sentences(f"2048, {self.owner.title}", *self._about_the_coach(), self.glance())
        return f"{heading}\n{self.board()}"

    def look(self) -> str:
        return f"{self.board()}\n{self.glance()}"

    def board(self) -> str:
        return _board_in_words(self.owner.game.state.board)

    def row(self, number: int) -> str:
        return _row_in_words(number, self.owner.game.state.board[number - 1])

    def row_count(self) -> int:
        return self.owner.game.rules.size

    def score(self) -> str:
        best = self.owner.best
        largest_tile = max(self.owner.game.state.tiles)
        parts = [self.glance(), f"Largest tile {largest_tile}"]
        if self.owner.is_guided:
            parts.append(self._stops_so_far())
        parts.append(self.time_played())
        if best:
            parts.append(f"High score {best.result.value:,}")
        return sentences(*parts)

    def glance(self) -> str:
        game = self.owner.game
        score = f"Score {game.state.score:,} after {counted(game.history.cursor, 'move')}"
        if game.over:
            return sentences(score, "No tile can move. Type review, undo or new")
        return sentences(score)

    def stop_in_words(self, reason: str) -> str:
        """Say why the coach stopped a move, which cells it would mark, and which move is better."""
        game = self.owner.game
        grade = self.owner.stopped_grade  # The coach's judgement of the move that it stopped.
        assert grade
        has_new_corner = stops.corner_has_just_moved(game.meta.coaching)
        return sentences(
            reason,
            _cells_in_words(grade.cells, game.state.tiles),
            stops.corner_in_words(game) if has_new_corner else "",
            f"It is better to move {grade.best.word}",
            f"Type yes to move {grade.played.word} anyway",
            self._stops_so_far(),
        )

    def changes(self, move: Move) -> str:
        game = self.owner.game
        before = game.at(game.history.cursor - 1)
        just_won = game.won and not before.won
        parts = [
            move.word,
            _largest_tile_moved(before.state.tiles, move),
            *_merges(before.state.tiles, move),
            _new_tile(before.state.tiles, move, game.state.tiles),
        ]
        if just_won:
            parts.append(self._win_in_words())
        if game.over:
            parts.append("Game over")
            parts.extend(self._coach_report())
            parts.append(self.time_played())
            parts.append(self.glance())
        else:
            parts.append(self._full_board_warning())
            if just_won:
                parts.extend(self._coach_report())
        return sentences(*parts)

    def advice(self) -> str:
        hint = self.owner.hint
        assert hint
        cells = _cells_in_words(hint.cells, self.owner.game.state.tiles)
        return sentences(f"Hint: move {hint.move.word}", hint.reason, cells)

    def _about_the_coach(self) -> list[str]:
        """Say what the coach will do in this game, if it is on."""
        owner = self.owner
        if owner.coach == guided.OFF:
            return []
        if not owner.is_guided:
            return [guided.ONLY_HINTS]
        level = guided.LEVELS[owner.coach]
        return [level.name, level.meaning, stops.corner_in_words(owner.game)]

    def _stops_so_far(self) -> str:
        return f"{counted(stops.count(self.owner.game), 'stop')} so far"

    def _win_in_words(self) -> str:
        game = self.owner.game
        parts = ["You win!"]
        if game.meta.seconds_to_win is not None:
            parts.append(f"{WINNING_TILE} took {spoken_duration(game.meta.seconds_to_win)}")
            parts.append(fastest_win_remark(self.owner.store, game, spoken_duration))
        return sentences(*parts, "You can keep playing")

    def _coach_report(self) -> list[str]:
        """Say how a guided game has gone, and offer whichever level the coach suggests next."""
        owner = self.owner
        report = []
        if owner.is_guided:
            report = guided.report(owner.store, owner.game)
        if level := owner.level_offered():
            level_name = guided.LEVELS[level].name.lower()
            report.append(f"Type guided to start a {level_name}")
        return report

    def _full_board_warning(self) -> str:
        """Return a warning if the board is full, which is easy to miss by ear, or else ""."""
        if 0 in self.owner.game.state.tiles:
            return ""
        ways = [move.word for move in self.owner.game.legal_moves]
        return f"The board is full. You can move {listing(ways, 'or')}"


def review_in_words(game: Twenty48Game, review: Review, typed_number: str) -> str:
    """Read out a game's accuracy and all of its key moments.

    `typed_number` is whatever the player typed after `review`. If it is the number of a key moment,
    read only that moment, with its board.
    """
    if review.accuracy is None:
        return "The coach cannot judge this game. It is too short, or its board is too large."
    lines = [f"Your accuracy is {review.accuracy:.0f} out of 100. {summary_of(review)}"]
    for number, moment in enumerate(review.moments, 1):
        description = sentences(
            f"Moment {number}, at move {moment.index + 1:,}",
            part_played(review, moment),  # Such as "This lost the game".
            f"You moved {moment.played.word}, but {moment.best.word} was better",
            moment.reason,
        )
        if typed_number == str(number):
            before_move = game.at(moment.index).state
            cells = _cells_in_words(moment.cells, before_move.tiles)
            board = _board_in_words(before_move.board)
            return f"{sentences(description, cells)} This was the board:\n{board}"
        lines.append(description)
    if review.moments:
        lines.append("To hear the board at a moment, type review and its number.")
    return "\n".join(lines)


def _board_in_words(board: Sequence[Sequence[int]]) -> str:
    """Read each row that has a tile in it."""
    lines = []
    for number, row in enumerate(board, 1):
        if any(row):
            lines.append(_row_in_words(number, row))
    if len(lines) < len(board):
        lines.append("The rest is empty.")
    return "\n".join(lines)


def _row_in_words(number: int, row: Sequence[int]) -> str:
    """Read a row from left to right. If it is mostly empty, give only its tiles and columns."""
    empty_cells = row.count(0)
    if empty_cells == len(row):
        return f"Row {number} is empty."
    if empty_cells > len(row) / 2:
        parts = [f"{tile} at column {column}" for column, tile in enumerate(row, 1) if tile]
    else:
        parts = [str(tile) if tile else "empty" for tile in row]
    return f"Row {number}: {', '.join(parts)}."


def _place_in_words(cell: int, tiles: Tiles) -> str:
    row, column = divmod(cell, size_of(tiles))
    return f"row {row + 1}, column {column + 1}"


def _cells_in_words(cells: Sequence[int], tiles: Tiles) -> str:
    """Say which cells the screen would mark."""
    if not cells:
        return ""
    names = []
    for cell in cells:
        contents = str(tiles[cell]) if tiles[cell] else "empty cell"
        names.append(f"the {contents} at {_place_in_words(cell, tiles)}")
    return f"Marked: {'; '.join(names)}"


def _merges(tiles: Tiles, move: Move) -> list[str]:
    """Return a sentence for each size of tile that a move makes by merging, the largest first."""
    slid, _points = slide(tiles, move)
    # `journeys` gives the cell that each tile starts on and the cell that it ends on. A merge is a
    # cell at which two tiles arrive.
    arrivals = Counter(target for _source, target in journeys(tiles, move))
    places_by_tile: dict[int, list[str]] = defaultdict(list)
    for cell in sorted(arrivals):
        if arrivals[cell] == 2:
            merged_tile = slid[cell]
            places_by_tile[merged_tile].append(f"at {_place_in_words(cell, tiles)}")
    merges = []
    for tile in sorted(places_by_tile, reverse=True):
        places = ", and ".join(places_by_tile[tile])
        merges.append(f"Two {tile // 2}s made {tile} {places}")
    return merges


def _largest_tile_moved(tiles: Tiles, move: Move) -> str:
    """Say where a move takes the largest tile. Return "" if it stays, or ties for largest."""
    largest = max(tiles)
    if tiles.count(largest) > 1:
        return ""
    start = tiles.index(largest)
    destinations = dict(journeys(tiles, move))  # Where each tile ends, by the cell it starts on.
    end = destinations[start]
    if end == start:
        return ""
    return f"The {largest} slid to {_place_in_words(end, tiles)}"


def _new_tile(before: Tiles, move: Move, after: Tiles) -> str:
    """Say where the new tile appeared after a move.

    It is in the one cell where `after` differs from the result of only sliding the tiles.
    """
    slid, _points = slide(before, move)
    differing_cells = [cell for cell, tile in enumerate(after) if tile != slid[cell]]
    cell = differing_cells[0]
    return f"New {after[cell]} at {_place_in_words(cell, after)}"
