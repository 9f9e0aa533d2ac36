"""Measure how well the coach teaches. Run it as `python -m tools.measure_coach`."""

# The docstring above is shown by --help. These are the terms used below:
# - A model player is a program that plays 2048, and a style is one kind of model player.
# - The top tile is the largest on a board. The next tile is twice as large.
# - An opinion is what the coach thinks of each legal move on one board.
# - A flag is a move that the coach's review marks as bad.
# - `chance` is the random number generator.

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
    made_next_tile: bool


def compare_with_peoples_moves(folder: Path) -> None:
    """Compare hints with the moves in files of lines like `1200034000000a0b L`."""
    recording = _read_moves(folder)
    # Each list gets a True or False for every move that it applies to, so their lengths differ.
    hint_matches_move = []
    hint_skips_top_tile = []
    corner_loss_is_flagged = []
    for opinion, played in zip(_coach_opinions(recording.boards), recording.moves, strict=True):
        hint_matches_move.append(opinion.best is played)
        if max(opinion.tiles) < BIG_TILE:
            continue
        top_tile_moves = _moves_that_make_a_top_tile(opinion)
        if top_tile_moves:
            hint_skips_top_tile.append(opinion.best not in top_tile_moves)
        if _loses_corner_needlessly(opinion, played):
            label = label_for(opinion.loss(played))  # None if the move is too good to be flagged.
            corner_loss_is_flagged.append(label is not None)
    print(f"the hint is the move made: {mean(hint_matches_move):.1%} of {len(hint_matches_move):,}")
    skipped = hint_skips_top_tile.count(True)
    print(f"it declines a new top tile: {skipped} of {len(hint_skips_top_tile)}")
    flagged = corner_loss_is_flagged.count(True)
    corner_losses = len(corner_loss_is_flagged)
    print(f"needless losses of the corner that are flagged: {flagged} of {corner_losses}")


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
    """Return the legal moves that make a larger tile than any now on the board."""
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
    moves_keeping_corner = []
    for move in opinion.ranking:
        after, _ = slide(opinion.tiles, move)
        if corners_held(after):
            moves_keeping_corner.append(move)
    return len(moves_keeping_corner) > 0 and played not in moves_keeping_corner


def report_reviews(size: int, chance: Generator) -> None:
    """Print the accuracy and flags of each style, and how closely accuracy follows the score."""
    all_scores = []
    all_accuracies = []
    flags_by_kind = Counter()
    for name, player in {**STYLES, "model": MODEL_PLAYER}.items():
        games = [_game_from(recording) for recording in _record_games(player, size, chance)]
        game_reviews = [twenty48.review(game) for game in games]
        scores = [game.state.score for game in games]
        accuracies = [review.accuracy for review in game_reviews]
        flags = mean(len(review.flagged) for review in game_reviews)
        unlucky_tiles = mean(len(review.luck) for review in game_reviews)
        print(
            f"{name}: score {mean(scores):,.0f}, accuracy {_mean_with_error(accuracies)},"
            f" {flags:.1f} flags, {unlucky_tiles:.1f} unlucky tiles",
            flush=True,
        )
        all_scores.extend(scores)
        all_accuracies.extend(accuracies)
        for review in game_reviews:
            flags_by_kind.update(flag.kind for flag in review.flagged)
    agreement = _rank_correlation(all_scores, all_accuracies)
    print(f"rank correlation of accuracy with score: {agreement:.2f}")
    flag_count = flags_by_kind.total()
    shares = [f"{kind} {count / flag_count:.0%}" for kind, count in flags_by_kind.most_common()]
    print(", ".join(shares))


def _record_games(player: Player, size: int, chance: Generator) -> list[Recording]:
    """Have a model player play some games, and record up to `REVIEWED_MOVES` moves of each."""
    recordings = [Recording(boards=[], moves=[]) for _ in range(REVIEWED_GAMES)]
    turns = play(player, openings(size, REVIEWED_GAMES, chance), chance)
    for turn in islice(turns, REVIEWED_MOVES):
        # The games are played side by side, so a turn has one move for each unfinished game.
        for game, tiles, move in zip(turn.games, as_tiles(turn.boards), turn.moves, strict=True):
            recordings[game].boards.append(tiles)
            recordings[game].moves.append(DIRECTIONS[move])
    return recordings


def _game_from(recording: Recording) -> twenty48.Twenty48Game:
    """Turn a recording into a game that can be reviewed, by finding the new tile of each turn."""
    boards, moves = recording
    spawns = []
    for before, move, after in zip(boards, moves, boards[1:], strict=False):
        slid, _ = slide(before, move)
        # The next board differs from the slid board only in the cell that got the new tile.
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


def report_hints(size: int, chance: Generator) -> None:
    """Print how long each style's games last, alone and with a hint on every third move."""
    for name, game_count in ADVISED_GAMES[size].items():
        alone = _game_lengths(STYLES[name], size, game_count, chance, advice=None)
        advised = _game_lengths(STYLES[name], size, game_count, chance, advice=_occasional_hints)
        gain = mean(advised) / mean(alone)
        print(
            f"{name}: {_mean_with_error(alone)} moves alone,"
            f" {_mean_with_error(advised)} with hints, {gain:.2f}×",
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
    opinions = _coach_opinions(as_tiles(boards))
    return np.array([DIRECTIONS.index(opinion.best) for opinion in opinions])


def report_calibration(size: int, chance: Generator) -> None:
    """Check the coach's estimates of the chance of the next tile against real outcomes.

    Also print the share of the model player's games that reach each tile.
    """
    game_count = CALIBRATION_GAMES[size]
    turns = list(play(MODEL_PLAYER, openings(size, game_count, chance), chance))
    final_top_exponents = np.zeros(game_count)
    for turn in turns:  # Later turns overwrite earlier ones, which leaves each game's last.
        final_top_exponents[turn.games] = turn.after.max(axis=0)
    _print_calibration(_sample_moves(turns, final_top_exponents, chance), game_count)
    shares = []
    for top in np.unique(final_top_exponents):
        share = (final_top_exponents >= top).mean()
        shares.append(f"{2**top:.0f} in {share:.0%}")
    print(", ".join(shares))


def _sample_moves(
    turns: list[Turn], final_top_exponents: Values, chance: Generator
) -> list[Sample]:
    """Pick about `CALIBRATION_BOARDS` of the moves at random, each with its game's outcome.

    `final_top_exponents` has, for each game, the exponent of the largest tile at its end.
    """
    move_count = sum(len(turn.games) for turn in turns)
    share_to_keep = CALIBRATION_BOARDS / move_count
    samples = []
    for turn in turns:
        is_kept = chance.random(len(turn.games)) < share_to_keep
        boards = as_tiles(turn.boards[:, is_kept])
        for tiles, move, game in zip(boards, turn.moves[is_kept], turn.games[is_kept], strict=True):
            made_next_tile = final_top_exponents[game] > exponent_of(max(tiles))
            samples.append(Sample(tiles, DIRECTIONS[move], made_next_tile))
    return samples


def _print_calibration(samples: list[Sample], game_count: int) -> None:
    """Print how the coach's estimated chances of the next tile compare with what happened.

    The samples are grouped by estimate: 0 to 10%, 10 to 20%, and so on. For each group, print the
    mean estimate and the share of samples whose game did make the next tile.
    """
    opinions = _coach_opinions([sample.tiles for sample in samples])
    pairs = zip(opinions, samples, strict=True)
    chances = np.array([opinion.chances[sample.move] for opinion, sample in pairs])
    made_next_tile = np.array([sample.made_next_tile for sample in samples])
    tenths = np.minimum(chances * 10, 9).astype(int)  # A chance of 1 goes in the last tenth.
    groups = []
    worst_gap = 0.0
    for tenth in np.unique(tenths):
        is_in_group = tenths == tenth
        estimated = chances[is_in_group].mean()
        achieved = made_next_tile[is_in_group].mean()
        worst_gap = max(worst_gap, abs(estimated - achieved))
        groups.append(f"{estimated:.0%}→{achieved:.0%} ({is_in_group.sum():,})")
    print(f"{game_count:,} games: at worst {100 * worst_gap:.1f} points out")
    print(", ".join(groups))


def _coach_opinions(boards: list[Tiles]) -> list[Opinion]:
    """Return the coach's opinion of each board. It is asked about `BOARDS_AT_ONCE` at a time."""
    opinions = []
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        opinions.extend(opinions_of(boards[start : start + BOARDS_AT_ONCE]))
    return opinions


def _mean_with_error(figures: list[float]) -> str:
    """Return the mean and its standard error, such as "470 ± 11"."""
    standard_error = stdev(figures) / sqrt(len(figures))
    return f"{mean(figures):,.0f} ± {standard_error:,.0f}"


PARTS = {"hints": report_hints, "reviews": report_reviews, "calibration": report_calibration}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure_coach", description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all of them")
    parser.add_argument(
        "--people", type=Path, metavar="FOLDER", help=compare_with_peoples_moves.__doc__
    )
    parser.add_argument("--size", type=int, choices=JUDGED_SIZES, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.people:
        compare_with_peoples_moves(options.people)
        return
    names = options.part if options.part else list(PARTS)
    for name in names:
        print(f"{name}, {options.size}×{options.size}", flush=True)
        measure = PARTS[name]
        measure(options.size, np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
