"""Model players of the lessons. They know nothing of the coach, or of an exercise's goal.

All of them keep the corner, merge what they can, and lean toward the corner. One that follows a
lesson puts that lesson's idea first, as a score for the board after a slide.
"""

from functools import cache
from itertools import pairwise
from random import Random

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import legal_moves, slide_cells

CORNER = 12
WANDERER = (12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0)
HOMEWARD = (Move.DOWN, Move.LEFT)


def keeps_corner(cells):
    return cells[CORNER] == max(cells)


def chain(cells, length=16):
    return [cells[cell] for cell in WANDERER[:length]]


def is_full(row):
    return all(row) and all(a != b for a, b in pairwise(row))


def planned(score, moves):
    """The best score that more moves could reach without new tiles, and the sooner the better."""

    @cache
    def best(cells, left):
        following = (slide_cells(cells, move) for move in DIRECTIONS if left)
        return max([score(cells), *(best(each, left - 1) for each in following)])

    return lambda cells: [best(cells, left) for left in range(moves, -1, -1)]


def with_a_two(cells):
    return [cells[:at] + b"\1" + cells[at + 1 :] for at, tile in enumerate(cells) if not tile]


def after_next_move(score):
    """The average, over where a 2 may appear, of the best score that the next move can get."""

    @cache
    def average(cells):
        bests = [
            max((score(slide_cells(board, move)) for move in legal_moves(board)), default=0)
            for board in with_a_two(cells)
        ]
        return sum(bests) / len(bests)

    return average


def fills_home_row(cells):
    return is_full(cells[12:]), len(set(cells[12:]) - {0})


def holds_second_row(cells):
    return chain(cells, 5), is_full(cells[8:12]), chain(cells)


IDEAS = {
    "corner": keeps_corner,
    "home-row": planned(fills_home_row, 1),
    "chain": planned(lambda cells: chain(cells, 4), 1),
    "tail": planned(chain, 1),
    "collapse": planned(chain, 2),
    "forced-move": after_next_move(keeps_corner),
    "win-back": planned(keeps_corner, 3),
    "trapped": planned(lambda cells: chain(cells, 4), 2),
    "full-board": after_next_move(lambda cells: cells.count(0)),
    "after-2048": planned(holds_second_row, 1),
}


def follower(lesson):
    return lambda move, cells: (keeps_corner(cells), IDEAS[lesson](cells), *_habits(move, cells))


def ignorer(lesson):
    if lesson == "corner":
        return lambda move, cells: cells.count(0)
    return lambda move, cells: (keeps_corner(cells), *_habits(move, cells))


def success_rate(exercise, liking, tries, first_seed=0):
    wins, chance = 0, Random(first_seed)
    for seed in range(first_seed, first_seed + tries):
        game = exercise.start(seed)
        while not (ending := exercise.ending(game)):
            cells = game.state.cells
            likes = {move: liking(move, slide_cells(cells, move)) for move in game.legal_moves}
            game = game.play(max(likes, key=lambda move: (likes[move], chance.random())))
        wins += ending.won
    return wins / tries


def hint_rate(exercise, seeds):
    """The share of tries that are won by following every hint."""
    wins = 0
    for game in map(exercise.start, seeds):
        while not (ending := exercise.ending(game)):
            game = game.play(exercise.hint(game).move)
        wins += ending.won
    return wins / len(seeds)


def _habits(move, cells):
    return cells.count(0), move in HOMEWARD
