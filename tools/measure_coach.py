"""Measure how well the coach teaches. Run it as `python -m tools.measure_coach`."""

import argparse
from collections import Counter
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import correlation, mean, stdev
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tools.players import MODEL_PLAYER, STYLES, Advice, Player, Turn, as_tiles, openings, play
from tui_games import Game, twenty48
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, exponent_of, size_of, slide
from tui_games.twenty48.coach.advice import JUDGED_SIZES, label_for
from tui_games.twenty48.coach.batch import Boards, Indexes, Values
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE
from tui_games.twenty48.coach.home import corners_held
from tui_games.twenty48.coach.opinion import Opinion, opinions_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Spawn, Twenty48Rules

REVIEWED_GAMES = 30
REVIEWED_MOVES = 3000
ADVISED_GAMES = {
    3: {"novice": 500, "careful": 300},
    4: {"novice": 300, "careful": 100},
    5: {"novice": 40},
}
"""For each size of board, how many games each style plays with hints, and as many without."""
HINT_EVERY = 3
BIG_TILE = 64
"""Corners and new top tiles are looked at only on boards that have a tile this large."""
CALIBRATION_GAMES = {3: 3000, 4: 1000, 5: 200}
CALIBRATION_BOARDS = 30_000


class Recording(NamedTuple):
    """A model player's game: each board, and the move made on it."""

    boards: list[Tiles]
    moves: list[Move]


class Sample(NamedTuple):
    """One move of a model player's game, and whether that game went on to make the next tile."""

    tiles: Tiles
    move: Move
    came_true: bool


def people(folder: Path) -> None:
    """Compare hints with the moves in files of lines like `1200034000000a0b L`."""
    recording = _read_moves(folder)
    # Each list has True or False for every move to which its question applies.
    is_same = []
    is_declined = []
    is_flagged = []
    for opinion, played in zip(_opinions(recording.boards), recording.moves, strict=True):
        is_same.append(opinion.best is played)
        if max(opinion.tiles) < BIG_TILE:
            continue
        if making_moves := _moves_that_make_a_top_tile(opinion):
            is_declined.append(opinion.best not in making_moves)
        if _loses_corner_needlessly(opinion, played):
            is_flagged.append(label_for(opinion.loss(played)) is not None)
    print(f"the hint is the move made: {mean(is_same):.1%} of {len(is_same):,}")
    print(f"it declines a new top tile: {is_declined.count(True)} of {len(is_declined)}")
    flagged = is_flagged.count(True)
    print(f"needless losses of the corner that are flagged: {flagged} of {len(is_flagged)}")


def _read_moves(folder: Path) -> Recording:
    """Read the boards and moves of every file in a folder, as if they were one long game."""
    recording = Recording(boards=[], moves=[])
    for path in folder.iterdir():
        for line in path.read_text().splitlines():
            board, letter = line.split()
            recording.boards.append(parse_board(board))
            recording.moves.append(Move(letter))
    return recording


def _moves_that_make_a_top_tile(opinion: Opinion) -> list[Move]:
    moves = []
    for move in opinion.ranking:
        after, _ = slide(opinion.tiles, move)
        if max(after) > max(opinion.tiles):
            moves.append(move)
    return moves


def _loses_corner_needlessly(opinion: Opinion, played: Move) -> bool:
    """True if the move takes the largest tile out of a corner, when another would not have."""
    if not corners_held(opinion.tiles):
        return False
    keeping_moves = []
    for move in opinion.ranking:
        after, _ = slide(opinion.tiles, move)
        if corners_held(after):
            keeping_moves.append(move)
    return len(keeping_moves) > 0 and played not in keeping_moves


def reviews(size: int, chance: Generator) -> None:
    """Print the accuracy and flags of each style, and how closely accuracy follows the score."""
    all_scores = []
    all_accuracies = []
    kinds = Counter()
    for name, player in {**STYLES, "model": MODEL_PLAYER}.items():
        games = [_game(recording) for recording in _recordings(player, size, chance)]
        game_reviews = [twenty48.review(game) for game in games]
        scores = [game.state.score for game in games]
        accuracies = [review.accuracy for review in game_reviews]
        flags = mean(len(review.flagged) for review in game_reviews)
        unlucky_tiles = mean(len(review.luck) for review in game_reviews)
        print(
            f"{name}: score {mean(scores):,.0f}, accuracy {_with_error(accuracies)},"
            f" {flags:.1f} flags, {unlucky_tiles:.1f} unlucky tiles",
            flush=True,
        )
        all_scores.extend(scores)
        all_accuracies.extend(accuracies)
        for review in game_reviews:
            kinds.update(flag.kind for flag in review.flagged)
    agreement = _rank_correlation(all_scores, all_accuracies)
    print(f"rank correlation of accuracy with score: {agreement:.2f}")
    print(", ".join(f"{kind} {count / kinds.total():.0%}" for kind, count in kinds.most_common()))


def _recordings(player: Player, size: int, chance: Generator) -> list[Recording]:
    """Have a model player play some games, and return the start of each."""
    recordings = [Recording(boards=[], moves=[]) for _ in range(REVIEWED_GAMES)]
    turns = play(player, openings(size, REVIEWED_GAMES, chance), chance)
    for turn in islice(turns, REVIEWED_MOVES):
        for game, tiles, move in zip(turn.games, as_tiles(turn.boards), turn.moves, strict=True):
            recordings[game].boards.append(tiles)
            recordings[game].moves.append(DIRECTIONS[move])
    return recordings


def _game(recording: Recording) -> twenty48.Twenty48Game:
    """Turn a recording into a game that can be reviewed, by finding the new tile of each turn."""
    boards, moves = recording
    spawns = []
    for before, move, after in zip(boards, moves, boards[1:], strict=False):
        slid, _ = slide(before, move)
        [new_cell] = [cell for cell, tile in enumerate(after) if tile != slid[cell]]
        spawns.append(Spawn(new_cell, is_four=after[new_cell] == 4))
    start = boards[0]
    rules = Twenty48Rules(size_of(start), seed=0, board=start, spawns=tuple(spawns))
    return Game.begin(rules, "".join(moves))


def _rank_correlation(first: list[float], second: list[float]) -> float:
    """Return how alike two lists are in their order, from -1 to 1."""
    # Sorting the indexes twice gives each figure's place in sorted order.
    first_ranks = np.array(first, float).argsort().argsort()
    second_ranks = np.array(second, float).argsort().argsort()
    return correlation(first_ranks.tolist(), second_ranks.tolist())


def hints(size: int, chance: Generator) -> None:
    """Print how many moves a game lasts, without and with a hint on every third one."""
    for name, game_count in ADVISED_GAMES[size].items():
        alone = _game_lengths(STYLES[name], size, game_count, chance, advice=None)
        advised = _game_lengths(STYLES[name], size, game_count, chance, advice=_occasional_hints)
        gain = mean(advised) / mean(alone)
        print(
            f"{name}: {_with_error(alone)} moves alone, {_with_error(advised)} with hints,"
            f" {gain:.2f}×",
            flush=True,
        )


def _game_lengths(
    player: Player, size: int, game_count: int, chance: Generator, advice: Advice | None
) -> list[float]:
    """Play some games, and return the number of moves in each."""
    lengths = np.zeros(game_count)
    for turn in play(player, openings(size, game_count, chance), chance, advice=advice):
        lengths[turn.games] += 1
    return lengths.tolist()


def _occasional_hints(turn_number: int, boards: Boards) -> Indexes | None:
    """Return the coach's move for each board on every third turn, and None on the others."""
    if turn_number % HINT_EVERY != 0:
        return None
    opinions = _opinions(as_tiles(boards))
    return np.array([DIRECTIONS.index(opinion.best) for opinion in opinions])


def calibration(size: int, chance: Generator) -> None:
    """Print how often the coach's chances of the next tile come true for the model player."""
    game_count = CALIBRATION_GAMES[size]
    turns = list(play(MODEL_PLAYER, openings(size, game_count, chance), chance))
    final_tops = np.zeros(game_count)  # The exponent of each game's largest tile at its end.
    for turn in turns:
        final_tops[turn.games] = turn.after.max(axis=0)
    _print_calibration(_samples(turns, final_tops, chance), game_count)
    shares = []
    for top in np.unique(final_tops):
        share = (final_tops >= top).mean()
        shares.append(f"{2**top:.0f} in {share:.0%}")
    print(", ".join(shares))


def _samples(turns: list[Turn], final_tops: Values, chance: Generator) -> list[Sample]:
    """Pick about `CALIBRATION_BOARDS` of the moves at random."""
    move_count = sum(len(turn.games) for turn in turns)
    share = CALIBRATION_BOARDS / move_count
    samples = []
    for turn in turns:
        is_kept = chance.random(len(turn.games)) < share
        boards = as_tiles(turn.boards[:, is_kept])
        for tiles, move, game in zip(boards, turn.moves[is_kept], turn.games[is_kept], strict=True):
            came_true = final_tops[game] > exponent_of(max(tiles))
            samples.append(Sample(tiles, DIRECTIONS[move], came_true))
    return samples


def _print_calibration(samples: list[Sample], game_count: int) -> None:
    """Group the chances given by tenths. Print each group's mean, and how often it came true."""
    opinions = _opinions([sample.tiles for sample in samples])
    pairs = zip(opinions, samples, strict=True)
    chances = np.array([opinion.chances[sample.move] for opinion, sample in pairs])
    came_true = np.array([sample.came_true for sample in samples])
    tenths = np.minimum(chances * 10, 9).astype(int)  # A chance of 1 goes in the last tenth.
    groups = []
    worst_gap = 0.0
    for tenth in np.unique(tenths):
        is_in_group = tenths == tenth
        given = chances[is_in_group].mean()
        achieved = came_true[is_in_group].mean()
        worst_gap = max(worst_gap, abs(given - achieved))
        groups.append(f"{given:.0%}→{achieved:.0%} ({is_in_group.sum():,})")
    print(f"{game_count:,} games: at worst {100 * worst_gap:.1f} points out")
    print(", ".join(groups))


def _opinions(boards: list[Tiles]) -> list[Opinion]:
    """Return the coach's opinion of each board, asking about only so many at a time."""
    opinions = []
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        opinions.extend(opinions_of(boards[start : start + BOARDS_AT_ONCE]))
    return opinions


def _with_error(figures: list[float]) -> str:
    """Return the mean and its standard error, such as "470 ± 11"."""
    standard_error = stdev(figures) / sqrt(len(figures))
    return f"{mean(figures):,.0f} ± {standard_error:,.0f}"


PARTS = {"hints": hints, "reviews": reviews, "calibration": calibration}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure_coach", description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all of them")
    parser.add_argument("--people", type=Path, metavar="FOLDER", help=people.__doc__)
    parser.add_argument("--size", type=int, choices=JUDGED_SIZES, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.people:
        people(options.people)
        return
    names = options.part if options.part else list(PARTS)
    for name in names:
        print(f"{name}, {options.size}×{options.size}", flush=True)
        measure = PARTS[name]
        measure(options.size, np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
