"""A position and its goal. A lesson is a few of these."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.game import PRACTICE, Game
from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import Hint, MoveGrade
from tui_games.twenty48.coach.contrasts import LIKELY, name_of
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.opinion import opinion_of, opinions_of
from tui_games.twenty48.coach.outcome import Outcome, is_locked
from tui_games.twenty48.coach.reasons import grade_from, hint_from
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import Twenty48Game, new_rules

STEP, LEAST_GAIN = 32, 8
"""The goal of a player's own position is the next multiple of `STEP` that its tiles can add up to,
at least `LEAST_GAIN` away."""
SPARE_MOVES = 25
"""For merging the tiles, once enough of them have appeared."""
MOST_ROOM, LEAST_ROOM = 6, 3
"""On a crowded board the goal is to have some number of empty cells between these."""
TRIAL_SEEDS, USUALLY = range(16), 0.85
"""A goal is set only if the hints reach it in this share of these tries."""


class Goal(NamedTuple):
    """One thing to do within `moves`. If nothing is named, it is to last that long."""

    moves: int
    make: Tiles = ()
    """The largest tiles, anywhere on the board and largest first. Anything greater will do."""
    chain: Tiles = ()
    """The same, but in order from the home corner."""
    lock: bool = False
    """Fill the home row, with no pair in it."""
    room: int = 0
    """Have this many empty cells."""
    answers: str = ""
    """Start with one of these moves."""
    keep_corner: bool = False
    """The try is lost once the largest tile is out of the home corner."""
    avoid_forced: bool = False
    """The try is lost by inviting a forced move, even if the new tile is kind."""


class Ending(NamedTuple):
    won: bool
    reason: str


class Drill(NamedTuple):
    name: str
    """What its tries are stored under."""
    tiles: Tiles
    goal: Goal
    corner: int | None = None
    """The cell in which the coach is told that the player keeps the largest tile."""
    home: Home = HOMES[0]

    def start(self, seed: int | None = None, moves: str = "") -> Twenty48Game:
        """Begin a try. With no seed, its tiles are new."""
        return Game.begin(new_rules(None, seed, self.tiles), moves, unranked=PRACTICE)

    def hint(self, game: Twenty48Game) -> Hint:
        return hint_from(opinion_of(game.state.tiles, self.corner))

    def grade(self, game: Twenty48Game, move: str) -> MoveGrade:
        return grade_from(opinion_of(game.state.tiles, self.corner), Move(move))

    @property
    def task(self) -> str:
        """The goal, as a sentence."""
        goal, corner = self.goal, corner_name(self.home)
        if goal.answers:
            return "Find the best move."
        if goal.make:
            pairs = zip(goal.make, sorted(self.tiles, reverse=True), strict=False)
            there = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            task = f"Make {_listed(goal.make[there:])}"
        elif len(goal.chain) > 1:
            task = f"Grow the chain to {_listed(goal.chain)}, from the corner,"
        elif goal.chain and goal.chain[0] not in self.tiles:
            task = f"Make {goal.chain[0]} in the {corner}"
        elif goal.chain:
            task = f"Get the {goal.chain[0]} into the {corner}"
        elif goal.lock:
            task = f"Fill the {self.home.row_name}, with no pair in it,"
        elif goal.room:
            task = f"Get {goal.room} cells empty"
        elif goal.avoid_forced:
            return f"Make {goal.moves} moves without risking a forced move."
        else:
            return f"Keep the {max(self.tiles)} in its corner for {goal.moves} moves."
        return f"{task} within {counted(goal.moves, 'move')}."

    def ending(self, game: Twenty48Game) -> Ending | None:
        """Return how a try has ended, or None while it goes on."""
        goal, tiles, made = self.goal, game.state.tiles, game.history.cursor
        if goal.answers and made:
            if game.moves[0] in goal.answers:
                return Ending(True, "That is the move.")
            return Ending(False, f"The move is {name_of(Move(goal.answers[0]))}.")
        if goal.keep_corner and tiles[self.home.corner(len(tiles))] < max(tiles):
            return Ending(False, f"The {max(tiles)} has left its corner.")
        if goal.avoid_forced and self._invited_a_forced_move(game):
            return Ending(False, "One new tile could have forced you out of the corner.")
        if self._is_met(tiles, made):
            return Ending(True, f"You did it in {counted(made, 'move')}.")
        if game.over:
            return Ending(False, "Nothing can move.")
        return Ending(False, "You are out of moves.") if made >= goal.moves else None

    def _invited_a_forced_move(self, game: Twenty48Game) -> bool:
        """True if the last move ran that risk, and some other move was safe."""
        before = game.history.previous
        if before is None:
            return False
        outcomes = (
            Outcome(before.tiles, move, self.home) for move in game.rules.legal_moves(before)
        )
        safe = [
            each.move for each in outcomes if each.is_home and sum(each.forced.values()) < LIKELY
        ]
        return bool(safe) and game.history.last_move not in safe

    def _is_met(self, tiles: Tiles, made: int) -> bool:
        goal = self.goal
        if goal.make:
            return tuple(sorted(tiles, reverse=True)) >= goal.make
        if goal.chain:
            return tuple(tiles[cell] for cell in snake(self.home, len(tiles))) >= goal.chain
        if goal.lock:
            return is_locked(tiles, self.home)
        if goal.room:
            return tiles.count(0) >= goal.room
        return made >= goal.moves


def drill_of(tiles: Tiles, corner: int | None = None) -> Drill:
    """Give a position the hardest goal that its hints usually reach. It takes a moment."""
    name = format_board(tiles)
    for goal in _goals(tiles):
        drill = Drill(name, tiles, goal, corner)
        if not drill.ending(drill.start()) and coach_rate(drill, TRIAL_SEEDS) >= USUALLY:
            return drill
    opinion = opinion_of(tiles, corner)
    answers = "".join(move for move in opinion.ranking if opinion.is_as_good_as_best(move))
    return Drill(name, tiles, Goal(1, answers=answers), corner)


def coach_rate(drill: Drill, seeds: Sequence[int]) -> float:
    """Return the share of tries that are won by following every hint."""
    games, wins = [drill.start(seed) for seed in seeds], 0
    while games:
        progress.report(games[0].history.cursor / drill.goal.moves)
        opinions = opinions_of([game.state.tiles for game in games], [drill.corner] * len(games))
        played = [game.play(each.best) for game, each in zip(games, opinions, strict=True)]
        endings = list(map(drill.ending, played))
        wins += sum(ending.won for ending in endings if ending)
        games = [game for game, ending in zip(played, endings, strict=True) if not ending]
    return wins / len(seeds)


def _goals(tiles: Tiles) -> Iterator[Goal]:
    """Yield goals that are at most a few dozen moves away, the hardest first."""
    target = -(-(sum(tiles) + LEAST_GAIN) // STEP) * STEP
    make = tuple(2**bit for bit in reversed(range(target.bit_length())) if target >> bit & 1)
    for spare in (SPARE_MOVES, 2 * SPARE_MOVES):
        yield Goal((target - sum(tiles)) // 2 + spare, make)
    for room in range(MOST_ROOM, LEAST_ROOM - 1, -1):
        yield Goal(SPARE_MOVES, room=room)


def snake(home: Home, cells: int) -> list[int]:
    """The cells along the home row from the corner, then back along the next row, and so on."""
    rows = enumerate(home.rows(cells))
    return [cell for number, row in rows for cell in (reversed(row) if number % 2 else row)]


def turned_to(home: Home, tiles: Tiles) -> Tiles:
    """Turn a board whose home is the first of `HOMES`, the bottom row from the left."""
    moved = dict(zip(snake(home, len(tiles)), snake(HOMES[0], len(tiles)), strict=True))
    return tuple(tiles[moved[cell]] for cell in range(len(tiles)))


def corner_name(home: Home) -> str:
    height = "top" if Move.UP in home else "bottom"
    return f"{height} {'left' if Move.LEFT in home else 'right'} corner"


def _listed(tiles: Tiles) -> str:
    *others, last = map(str, tiles)
    return f"{', '.join(others)} and {last}" if others else last
