"""Puzzles: boards with one clearly best move, or a sure line. Importing this imports numpy."""

from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.chance import FRESH_SEEDS
from tui_games.core.game import Game
from tui_games.twenty48.board import DEFAULT_SIZE, Tiles, exponent_of
from tui_games.twenty48.coach.advice import Mistake, Review, label_for, worst_first
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.moments import EPISODE
from tui_games.twenty48.coach.opinion import Opinion, opinion_of, opinions_of
from tui_games.twenty48.coach.outcome import goal_of
from tui_games.twenty48.coach.reasons import contrast_with
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game, new_rules
from tui_games.twenty48.training.drill import Drill, Goal, snake

CLEAR_LEAD = 0.05
"""How much every move but the best must lose."""
FEWEST_MOVES = 3
"""With only two, half of all guesses would be right."""

EASIEST, PER_DOUBLING, PER_MOVE, PER_SURPRISE = 600, 70, 80, 200
"""A puzzle's rating rises with its largest tile, with its length, and for each habit of a
beginner that its answer goes against."""
SMALLEST_TOP, LARGEST_TOP, RATING_A_DOUBLING = 128, 8192, 150
LINK_CHANCE, SMALL_TILES, TILE_COUNTS = 0.7, (2, 2, 4, 4, 8, 16), (10, 15)

GAMES_AT_ONCE, SETTLING_MOVES, MOVES_A_GAME, SLIPS = 16, 3, 12, 0.3
"""Generated boards come from short games of a corner player who sometimes slips."""
BOARDS_SEARCHED, NEAR_ENOUGH = 250, 150


class Puzzle(NamedTuple):
    drill: Drill
    theme: Mistake
    """The kind of mistake that the next best move would be."""
    rating: int


def puzzle_of(opinion: Opinion) -> Puzzle:
    tiles, best, home = opinion.tiles, opinion.best, opinion.home
    line = opinion.lines.get(best, "")
    if len(line) > 1:
        # Only to win the game will a sure line leave the corner.
        keeps_corner = opinion.outcome(best).is_home and goal_of(tiles) != WINNING_TILE
        goal = Goal(len(line), make=(goal_of(tiles),), keep_corner=keeps_corner)
        theme = Mistake.MISSED_COLLAPSE
    else:
        right = "".join(move for move in opinion.ranking if not label_for(opinion.loss(move)))
        wrong = opinion.ranking[len(right) :]
        goal = Goal(1, answers=right)
        theme = contrast_with(opinion, wrong[0]).kind if wrong else Mistake.GENERAL
    return Puzzle(Drill(format_board(tiles), tiles, goal, home=home), theme, _rating(opinion, goal))


def is_puzzle(opinion: Opinion) -> bool:
    """True if one move is clearly best, or is the only start of the shortest sure line."""
    best, *others = opinion.ranking
    lengths = [len(line) for line in opinion.lines.values()]
    if len(opinion.lines.get(best, "")) > 1:
        return lengths.count(min(lengths)) == 1
    return bool(others) and opinion.loss(others[0]) >= CLEAR_LEAD


def from_review(game: Twenty48Game, review: Review) -> Iterator[Tiles]:
    """Yield the boards on which the player missed a clearly best move, worst first.

    Only one is taken from each part of the game, as the boards of one part look alike.
    """
    taken: list[int] = []
    for flag in worst_first(review.flagged):
        if any(abs(flag.index - index) <= EPISODE for index in taken):
            continue
        progress.report(1)
        opinion = opinion_of(game.at(flag.index).state.tiles)
        if opinion.best is flag.best and is_puzzle(opinion):
            taken.append(flag.index)
            yield opinion.tiles


def generate(
    seed: int, rating: int, home: Home = HOMES[0], themes: Collection[Mistake] = ()
) -> Puzzle:
    """Return a 4×4 puzzle near a rating. It is more likely to be on one of `themes`."""
    chance, nearest = Random(seed), dict[Mistake, Puzzle]()

    def distance(puzzle: Puzzle) -> int:
        return abs(puzzle.rating - rating)

    for seen, opinion in enumerate(_opinions(chance, rating, home)):
        if len(opinion.healths) >= FEWEST_MOVES and is_puzzle(opinion):
            puzzle = puzzle_of(opinion)
            if puzzle.theme is not Mistake.GENERAL:
                nearest[puzzle.theme] = min(puzzle, nearest.get(puzzle.theme, puzzle), key=distance)
        if nearest and seen >= BOARDS_SEARCHED:
            break
    # One from each theme, as sure lines would otherwise crowd out the rest.
    least = min(map(distance, nearest.values()))
    near = [puzzle for puzzle in nearest.values() if distance(puzzle) <= least + NEAR_ENOUGH]
    return chance.choice(near + [puzzle for puzzle in near if puzzle.theme in themes] * 2)


def _rating(opinion: Opinion, goal: Goal) -> int:
    best = opinion.outcome(opinion.best)
    most_room = max(opinion.outcome(move).empty_cells for move in opinion.healths)
    surprises = (best.move not in opinion.home, best.empty_cells < most_room, not best.is_home)
    doublings = exponent_of(max(opinion.tiles)) - exponent_of(SMALLEST_TOP)
    extra = PER_DOUBLING * doublings + PER_MOVE * (goal.moves - 1) + PER_SURPRISE * sum(surprises)
    return EASIEST + extra


def _opinions(chance: Random, rating: int, home: Home) -> Iterator[Opinion]:
    """Yield, without end, the coach's opinion of boards that a corner player might meet."""
    while True:
        games = [_tidy_game(chance, rating, home) for _ in range(GAMES_AT_ONCE)]
        for turn in range(MOVES_A_GAME):
            progress.report(turn / MOVES_A_GAME)
            opinions = opinions_of([game.state.tiles for game in games])
            if turn >= SETTLING_MOVES:
                yield from (each for each in opinions if _is_typical(each.tiles, home))
            moves = (
                chance.choice(each.ranking[:2]) if chance.random() < SLIPS else each.best
                for each in opinions
            )
            played = (game.play(move) for game, move in zip(games, moves, strict=True))
            if not (games := [game for game in played if not game.over]):
                break


def _tidy_game(chance: Random, rating: int, home: Home) -> Twenty48Game:
    """Start from a chain, with small tiles after it. A higher rating brings larger tiles."""
    doublings = round((rating - EASIEST) / RATING_A_DOUBLING) + chance.randint(-1, 1)
    top = min(SMALLEST_TOP << max(doublings, 0), LARGEST_TOP)
    links = (2**power for power in range(exponent_of(top) - 1, exponent_of(max(SMALL_TILES)), -1))
    chain = [top, *(tile for tile in links if chance.random() < LINK_CHANCE)]
    tiles = [*chain, *chance.choices(SMALL_TILES, k=DEFAULT_SIZE**2)][
        : chance.randint(*TILE_COUNTS)
    ]
    placed = dict(zip(snake(home, DEFAULT_SIZE**2), tiles, strict=False))
    board = tuple(placed.get(cell, 0) for cell in range(DEFAULT_SIZE**2))
    return Game.begin(new_rules(None, chance.randrange(FRESH_SEEDS), board))


def _is_typical(tiles: Tiles, home: Home) -> bool:
    return tiles[home.corner(len(tiles))] == max(tiles) <= LARGEST_TOP
