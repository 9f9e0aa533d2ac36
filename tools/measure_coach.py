"""Measure how well the coach teaches. Run it as `python -m tools.measure_coach`."""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tools.players import MODEL_PLAYER, STYLES, Player, as_tiles, openings, play
from tui_games import Game, twenty48
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, exponent_of, size_of, slide
from tui_games.twenty48.coach.advice import JUDGED_SIZES, label_for
from tui_games.twenty48.coach.batch import Boards, Indexes
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE
from tui_games.twenty48.coach.home import corners_held
from tui_games.twenty48.coach.opinion import Opinion, opinions_of
from tui_games.twenty48.notation import parse_board
from tui_games.twenty48.rules import Spawn, Twenty48Rules

REVIEWED_GAMES, REVIEWED_MOVES = 30, 3000
ADVISED_GAMES = {
    3: {"novice": 500, "careful": 300},
    4: {"novice": 300, "careful": 100},
    5: {"novice": 40},
}
HINT_EVERY = 3
BIG_TILE = 64
CALIBRATION_GAMES = {3: 3000, 4: 1000, 5: 200}
CALIBRATION_BOARDS = 30_000


class Recording(NamedTuple):
    boards: list[Tiles]
    moves: list[Move]


def people(folder: Path) -> None:
    """Compare hints with the moves in files of lines like `1200034000000a0b L`."""
    lines = [line.split() for path in folder.iterdir() for line in path.read_text().splitlines()]
    opinions = _opinions([parse_board(board) for board, _ in lines])
    same, declined, flagged = [], [], []
    for opinion, (_, letter) in zip(opinions, lines, strict=True):
        tiles, played = opinion.tiles, Move(letter)
        same.append(opinion.best is played)
        after = {move: slide(tiles, move)[0] for move in opinion.healths}
        if max(tiles) < BIG_TILE:
            continue
        if making := [move for move in after if max(after[move]) > max(tiles)]:
            declined.append(opinion.best not in making)
        could_keep = corners_held(tiles) and any(map(corners_held, after.values()))
        if could_keep and not corners_held(after[played]):
            flagged.append(label_for(opinion.loss(played)) is not None)
    print(f"the hint is the move made: {mean(same):.1%} of {len(same):,}")
    print(f"it declines a new top tile: {sum(declined)} of {len(declined)}")
    print(f"needless losses of the corner that are flagged: {sum(flagged)} of {len(flagged)}")


def reviews(size: int, chance: Generator) -> None:
    """Accuracy and flags for each style, and how closely accuracy follows the score."""
    kinds, every = Counter(), []
    for name, player in {**STYLES, "model": MODEL_PLAYER}.items():
        games = list(map(_game, _recordings(player, size, chance)))
        found = list(map(twenty48.review, games))
        pairs = [(g.state.score, r.accuracy) for g, r in zip(games, found, strict=True)]
        every += pairs
        kinds.update(flag.kind for review in found for flag in review.flagged)
        print(
            f"{name}: score {mean(score for score, _ in pairs):,.0f},"
            f" accuracy {_with_error([accuracy for _, accuracy in pairs])},"
            f" {mean(len(review.flagged) for review in found):.1f} flags,"
            f" {mean(len(review.luck) for review in found):.1f} unlucky tiles",
            flush=True,
        )
    ranks = np.array(every).argsort(axis=0).argsort(axis=0)
    print(f"rank correlation of accuracy with score: {np.corrcoef(ranks.T)[0, 1]:.2f}")
    print(", ".join(f"{kind} {count / kinds.total():.0%}" for kind, count in kinds.most_common()))


def hints(size: int, chance: Generator) -> None:
    """How many moves a game lasts, without and with a hint on every third one."""

    def advice(turn: int, boards: Boards) -> Indexes | None:
        if turn % HINT_EVERY:
            return None
        return np.array([DIRECTIONS.index(each.best) for each in _opinions(as_tiles(boards))])

    for name, games in ADVISED_GAMES[size].items():
        lengths = np.zeros((2, games))
        for moves, options in zip(lengths, ({}, {"advice": advice}), strict=True):
            for turn in play(STYLES[name], openings(size, games, chance), chance, **options):
                moves[turn.games] += 1
        alone, advised = map(_with_error, lengths.tolist())
        gain = lengths[1].mean() / lengths[0].mean()
        print(f"{name}: {alone} moves alone, {advised} with hints, {gain:.2f}×", flush=True)


def calibration(size: int, chance: Generator) -> None:
    """In each tenth of the chance given: its mean, how often it came true, and the boards."""
    games = CALIBRATION_GAMES[size]
    turns, tops = list(play(MODEL_PLAYER, openings(size, games, chance), chance)), np.zeros(games)
    share, samples = CALIBRATION_BOARDS / sum(len(turn.games) for turn in turns), []
    for turn in turns:
        tops[turn.games] = turn.after.max(axis=0)
        kept = chance.random(len(turn.games)) < share
        boards = as_tiles(turn.boards[:, kept])
        samples += zip(boards, turn.moves[kept], turn.games[kept], strict=True)
    opinions = _opinions([tiles for tiles, _, _ in samples])
    said = np.array(
        [each.chances[DIRECTIONS[m]] for each, (_, m, _) in zip(opinions, samples, strict=True)]
    )
    came_true = np.array([tops[game] > exponent_of(max(tiles)) for tiles, _, game in samples])
    tenths = np.minimum(said * 10, 9).astype(int)
    rows = [
        (said[among].mean(), came_true[among].mean(), among.sum())
        for among in (tenths == tenth for tenth in np.unique(tenths))
    ]
    worst = 100 * max(abs(given - true) for given, true, _ in rows)
    print(f"{games:,} games: at worst {worst:.1f} points out")
    print(", ".join(f"{given:.0%}→{true:.0%} ({n:,})" for given, true, n in rows))
    print(", ".join(f"{2**top:.0f} in {(tops >= top).mean():.0%}" for top in np.unique(tops)))


def _opinions(boards: list[Tiles]) -> list[Opinion]:
    starts = range(0, len(boards), BOARDS_AT_ONCE)
    return [each for at in starts for each in opinions_of(boards[at : at + BOARDS_AT_ONCE])]


def _recordings(player: Player, size: int, chance: Generator) -> list[Recording]:
    games = [Recording([], []) for _ in range(REVIEWED_GAMES)]
    for turn in islice(play(player, openings(size, len(games), chance), chance), REVIEWED_MOVES):
        for game, tiles, move in zip(turn.games, as_tiles(turn.boards), turn.moves, strict=True):
            games[game].boards.append(tiles)
            games[game].moves.append(DIRECTIONS[move])
    return games


def _game(recording: Recording) -> twenty48.Twenty48Game:
    boards, spawns = recording.boards, []
    for before, move, result in zip(boards, recording.moves, boards[1:], strict=False):
        after, _ = slide(before, move)
        cell = next(cell for cell, tile in enumerate(result) if tile != after[cell])
        spawns.append(Spawn(cell, is_four=result[cell] == 4))
    rules = Twenty48Rules(size_of(boards[0]), 0, boards[0], tuple(spawns))
    return Game.begin(rules, "".join(recording.moves))


def _with_error(figures: list[float]) -> str:
    return f"{mean(figures):,.0f} ± {stdev(figures) / len(figures) ** 0.5:,.0f}"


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
    for part in options.part or PARTS:
        print(f"{part}, {options.size}×{options.size}", flush=True)
        PARTS[part](options.size, np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
