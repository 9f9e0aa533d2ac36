"""An exercise: a board, a goal, and advice that serves the goal.

A try is one attempt at an exercise. An opinion is the coach's rating of each legal move on a board,
and those ratings are called healths.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tui_games.core.game import PRACTICE, Game
from tui_games.core.moves import Move
from tui_games.core.text import counted, listing
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import INACCURACY, Hint, MoveGrade
from tui_games.twenty48.coach.opinion import LEAD_OVER_OTHERS, Opinion, opinion_of
from tui_games.twenty48.coach.outcome import goal_of
from tui_games.twenty48.coach.phrases import moving
from tui_games.twenty48.coach.reasons import grade_from, hint_from
from tui_games.twenty48.coach.worth import LEAST_HEALTH
from tui_games.twenty48.rules import Twenty48Game, new_rules
from tui_games.twenty48.training.goal import Goal

OUT_OF_REACH = "You cannot reach the goal from here."
REACHES_GOAL = "It reaches the goal."


class Ending(NamedTuple):
    won: bool
    reason: str


class _Advice(NamedTuple):
    """The coach's opinion of a board, adjusted to serve an exercise's goal."""

    opinion: Opinion
    winning: Sequence[Move] = ()
    """The moves that meet the goal at once."""
    harmful: Sequence[Move] = ()
    """The moves that make the goal less likely than the best one does."""
    hopeless: Sequence[Move] = ()
    """The moves after which the goal cannot be met."""


class Exercise(NamedTuple):
    """A board and a goal. Each attempt at it, with new tiles of its own, is called a try."""

    name: str
    """What its tries are stored under."""
    tiles: Tiles
    goal: Goal
    corner: int | None = None
    """The cell in which the coach is told that the player keeps the largest tile."""

    def start(self, seed: int | None = None, moves: str = "") -> Twenty48Game:
        """Begin a try. With no seed, its tiles are new."""
        rules = new_rules(size=None, seed=seed, board=self.tiles)
        return Game.begin(rules, moves, unranked=PRACTICE)

    def hint(self, game: Twenty48Game) -> Hint:
        """Return the best move for the goal, with the coach's reason for it.

        A plainer reason replaces the coach's if the move meets the goal, or if the goal is out of
        reach.
        """
        advice = self._advice(game)
        hint = hint_from(advice.opinion)
        if hint.move in advice.hopeless:
            return hint._replace(reason=OUT_OF_REACH, cells=())
        if advice.winning:  # If any move meets the goal, `_advice` has made such a move the best.
            return hint._replace(reason=REACHES_GOAL, cells=())
        return hint

    def grade(self, game: Twenty48Game, letter: str) -> MoveGrade | None:
        """Judge a move, given as its letter, by how it serves the goal.

        Return None if the try is lost after this move, but the move was not a mistake.
        """
        move = Move(letter)
        advice = self._advice(game)
        grade = grade_from(advice.opinion, move)
        ending = self.ending(game.play(move))
        if ending is not None and ending.won:
            return grade._replace(label=None, kind=None, reason=REACHES_GOAL, cells=())
        if move in advice.harmful:
            reason, cells = self._harm_done(game, move, advice)
            return grade._replace(reason=reason, cells=cells)
        is_lost = ending is not None or move in advice.hopeless  # A win has returned above.
        is_a_mistake = grade.label is not None
        if is_lost and not is_a_mistake:
            return None
        return grade

    def _harm_done(
        self, game: Twenty48Game, move: Move, advice: _Advice
    ) -> tuple[str, tuple[int, ...]]:
        """Return a sentence on how a move harms the goal, and the cells that it speaks of."""
        before = game.state.tiles
        after = game.play(move).state.tiles
        largest_cells = tuple(cell for cell, tile in enumerate(before) if tile == max(before))
        if self.goal.is_out_of_corner(after):
            return f"{moving(move)} takes the {max(after)} out of its corner.", largest_cells
        if move in self.goal.risky_moves(before):
            risk = f"may force you to take the {max(after)} out of its corner next"
            return f"{moving(move)} {risk}.", largest_cells
        if move in advice.hopeless:
            return f"{moving(move)} leaves no way to reach the goal.", ()
        return f"{moving(move)} makes the goal harder to reach.", ()

    @property
    def task(self) -> str:
        """The goal, as a sentence."""
        goal = self.goal
        if goal.answers:
            return "Find the best move."
        if goal.make:
            task = f"Make {_listed(_still_to_make(goal.make, self.tiles))}"
        elif goal.chain:
            task = _chain_task(goal, self.tiles)
        elif goal.lock:
            task = f"Fill the {goal.home.row_name}, with no equal tiles side by side"
        elif goal.room:
            task = f"Merge tiles until {goal.room} cells are empty"
        elif goal.avoid_forced:
            return f"Make {goal.moves} moves with no risk of being forced out of the corner."
        else:
            return f"Keep the {max(self.tiles)} in its corner for {goal.moves} moves."
        return f"{task}. You have {counted(goal.moves, 'move')}."

    def ending(self, game: Twenty48Game) -> Ending | None:
        """Return how a try has ended, or None while it goes on."""
        goal = self.goal
        tiles = game.state.tiles
        moves_made = game.history.cursor
        if goal.answers and moves_made:
            # The goal is to find a good first move. `answers` lists the good moves, best first.
            if game.moves[0] in goal.answers:
                return Ending(won=True, reason="You found a good move.")
            best = Move(goal.answers[0])
            return Ending(won=False, reason=f"It was best to move {best.word}.")
        if goal.is_out_of_corner(tiles):
            return Ending(won=False, reason=f"The {max(tiles)} is out of its corner.")
        before = game.history.previous
        # Only a goal with `avoid_forced` has risky moves. Playing one loses, whatever tile came.
        if before is not None and game.history.last_move in goal.risky_moves(before.tiles):
            return Ending(won=False, reason="One new tile could have forced you out of the corner.")
        if goal.is_met(tiles, moves_left=goal.moves - moves_made):
            return Ending(won=True, reason=f"You did it in {counted(moves_made, 'move')}.")
        if game.over:
            return Ending(won=False, reason="No tile can move.")
        if moves_made >= goal.moves:
            return Ending(won=False, reason="You have used all your moves.")
        return None

    def _advice(self, game: Twenty48Game) -> _Advice:
        """Return the coach's opinion of the board, adjusted to serve the goal.

        A move that meets the goal at once becomes the best, and moves that make the goal less
        likely are rated lower.
        """
        goal = self.goal
        tiles = game.state.tiles
        opinion = opinion_of(tiles, self.corner)
        if goal.answers:
            return _Advice(opinion)  # The goal is just to find the coach's own best move.
        moves_left = goal.moves - game.history.cursor
        chances = goal.chances(tiles, moves_left)
        # A move is harmful if it gives up enough of the best chance to count as a small mistake.
        least_good_chance = (1 - INACCURACY) * max(chances.values())
        harmful = [move for move in chances if chances[move] < least_good_chance]
        hopeless = [move for move in chances if chances[move] == 0]
        winning = [move for move in goal.winning_moves(tiles, moves_left) if move not in harmful]
        adjusted = opinion._replace(
            healths=_healths_for_goal(opinion, chances, harmful, winning),
            lines=_lines_to_goal(opinion, goal, moves_left),
        )
        return _Advice(adjusted, winning, harmful, hopeless)


def _healths_for_goal(
    opinion: Opinion, chances: dict[Move, float], harmful: list[Move], winning: list[Move]
) -> dict[Move, float]:
    """Return each move's health (how much the coach likes it), adjusted for the goal.

    A harmful move falls behind the best harmless one, in proportion to its chance of the goal.
    A winning move goes ahead of them all.
    """
    healths = dict(opinion.healths)
    harmless_healths = [healths[move] for move in healths if move not in harmful]
    best_health = max(LEAST_HEALTH, *harmless_healths)
    best_chance = max(chances.values())
    for move in harmful:
        ceiling = best_health * chances[move] / best_chance
        healths[move] = min(healths[move], ceiling)
    for move in winning:
        healths[move] = best_health * LEAD_OVER_OTHERS
    return healths


def _lines_to_goal(opinion: Opinion, goal: Goal, moves_left: int) -> dict[Move, str]:
    """Return those of the coach's sure lines that reach the goal within `moves_left` moves.

    A sure line is a run of moves that doubles the largest tile, whatever new tiles appear. So it
    helps only if that doubled tile is the whole goal.
    """
    wanted = goal.make if goal.make else goal.chain
    next_tile = goal_of(opinion.tiles)
    if wanted != (next_tile,):
        return {}
    return {move: line for move, line in opinion.lines.items() if len(line) <= moves_left}


def _still_to_make(wanted: Tiles, tiles: Tiles) -> Tiles:
    """Return the `wanted` tiles, without those at the start that the board already has.

    `wanted` is largest first. If it is (128, 64, 32), and the board's largest tiles are 128 and 16,
    the result is (64, 32).
    """
    already_made = 0
    for wanted_tile, tile in zip(wanted, sorted(tiles, reverse=True), strict=False):
        if tile != wanted_tile:
            break
        already_made += 1
    return wanted[already_made:]


def _chain_task(goal: Goal, tiles: Tiles) -> str:
    """Return the words for a goal that asks for tiles in order from the corner."""
    if len(goal.chain) > 1:
        return f"Get {_listed(goal.chain)} in order, starting from the corner"
    [tile] = goal.chain
    if tile in tiles:
        return f"Get the {tile} into the {goal.home.corner_name}"
    return f"Make {tile} in the {goal.home.corner_name}"


def _listed(tiles: Tiles) -> str:
    """Return the tiles as a list in words, such as "128, 64 and 32"."""
    return listing(str(tile) for tile in tiles)
