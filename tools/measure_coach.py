"""Measure how well the coach teaches. Run it as `python -m tools.measure_coach`."""

import argparse
from collections import Counter
from itertools import islice
from statistics import mean, stdev

import numpy as np
from numpy.random import Generator

from tools.benchmark import coach as timings
from tools.players import (
    STYLES,
    Player,
    as_tiles,
    network_player,
    openings,
    play,
    reaches_next_tile,
)
from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import DEFAULT_SIZE, Tiles, exponent_of, slide
from tui_games.twenty48.coach.advice import JUDGED_SIZES
from tui_games.twenty48.coach.batch import Boards, Indexes, batch_of
from tui_games.twenty48.coach.layouts import ENGINES, HANDOVER_TILES, SLIP, TEACHERS, name_of
from tui_games.twenty48.coach.network import Layout
from tui_games.twenty48.coach.opinion import opinions_of
from tui_games.twenty48.coach.outcome import goal_of, is_cornered
from tui_games.twenty48.coach.review import review_moves

REVIEWED_GAMES, REVIEWED_MOVES = 40, 3000
ROLLOUTS = 40
WEAK_STYLES = ("random", "two keys", "greedy", "novice")
"""On 5×5, rollouts of the others take too long."""
ADVISED_GAMES, HINT_EVERY = 300, 3
BIG_TILE = 64
CALIBRATION_GAMES = {3: (2000, 30_000), 4: (1500, 1500), 5: (2000, 900)}
"""For the teacher's player and for the engine's, whose games are far longer. With fewer, the
rare chances are mostly noise."""
CALIBRATION_BOARDS = 50
"""About this many are judged from each game."""
HANDOVER_GAMES, HANDOVER_SLIPS = 400, (SLIP, 0.03, 0.0)


def reviews(size: int, chance: Generator) -> None:
    """Accuracy, and what the better moves of a game's five worst do for that same player."""
    kinds = Counter()
    players = {**STYLES, "teacher": network_player(TEACHERS[size], SLIP)}
    for name in WEAK_STYLES if size > DEFAULT_SIZE else players:
        player = players[name]
        games = _games(player, size, chance)
        found = [review_moves(boards, moves) for boards, moves, _ in games]
        worst = [
            (boards[flag.index], flag)
            for (boards, _, _), review in zip(games, found, strict=True)
            for flag in review.worst
        ]
        better = _chances_after([(tiles, flag.best) for tiles, flag in worst], player, chance)
        played = _chances_after([(tiles, flag.played) for tiles, flag in worst], player, chance)
        kinds.update(flag.kind for review in found for flag in review.flagged)
        print(
            f"{name}: score {mean(score for _, _, score in games):,.0f},"
            f" {mean(len(moves) for _, moves, _ in games):,.0f} moves,"
            f" accuracy {_with_error([review.accuracy for review in found])},"
            f" {mean(len(review.flagged) for review in found):.1f} flags,"
            f" better moves add {_with_error((100 * (better - played)).tolist())} points"
            f" to its own {played.mean():.0%}"
        )
    print(", ".join(f"{kind} {count / kinds.total():.0%}" for kind, count in kinds.most_common()))


def hints(size: int, chance: Generator) -> None:
    """What following hints does for the novice, and how often one undoes its corner."""

    def advice(turn: int, boards: Boards) -> Indexes | None:
        if turn % HINT_EVERY:
            return None
        return np.array([DIRECTIONS.index(each.best) for each in opinions_of(as_tiles(boards))])

    novice = STYLES["novice"]
    for title, options in (("alone", {}), ("with a hint every third move", {"advice": advice})):
        scores = np.zeros(ADVISED_GAMES)
        for turn in play(novice, openings(size, ADVISED_GAMES, chance), chance, **options):
            scores[turn.games] += turn.points
        print(f"novice {title}: score {_with_error(scores.tolist())}")
    boards = [tiles for boards, _, _ in _games(novice, size, chance) for tiles in boards]
    pulls = []
    for opinion in opinions_of([t for t in boards if max(t) >= BIG_TILE and is_cornered(t)]):
        keeps = {move: is_cornered(slide(opinion.tiles, move)[0]) for move in opinion.values}
        if any(keeps.values()) and not all(keeps.values()):
            pulls.append(not keeps[opinion.best])
    print(
        f"hints that pull its big tile from the corner, where that is a choice: {mean(pulls):.1%}"
    )


def calibration(size: int, chance: Generator) -> None:
    """In each tenth of the chance given: its mean, how often it came true, and the boards."""
    for layout, games in zip((TEACHERS[size], ENGINES[size]), CALIBRATION_GAMES[size], strict=True):
        said, came_true = _forecasts(layout, games, chance)
        tenths = np.minimum(said * 10, 9).astype(int)
        rows = [
            (said[among].mean(), came_true[among].mean(), among.sum())
            for among in (tenths == tenth for tenth in np.unique(tenths))
        ]
        worst = 100 * max(abs(given - true) for given, true, _ in rows)
        print(f"{name_of(layout)}, {games:,} games: at worst {worst:.1f} points out")
        print("  " + ", ".join(f"{given:.0%}→{true:.0%} ({n:,})" for given, true, n in rows))


def handover(size: int, chance: Generator) -> None:
    """How often each network's moves lead from a tile, just made, to the next."""
    engine, handover = network_player(ENGINES[size], 0), exponent_of(HANDOVER_TILES[size])
    starts = openings(size, HANDOVER_GAMES, chance)
    for top in (handover - 1, handover):
        for turn in play(engine, starts.copy(), chance, top):
            starts[:, turn.games] = turn.after
        starts = starts[:, starts.max(axis=0) == top]
        goals = np.full(starts.shape[1], top + 1)
        for slip in HANDOVER_SLIPS:
            by_teacher, by_engine = (
                reaches_next_tile(network_player(layouts[size], slip), starts, goals, chance).mean()
                for layouts in (TEACHERS, ENGINES)
            )
            print(
                f"from {2**top}, {slip:.0%} slips: teacher {by_teacher:.0%}, engine {by_engine:.0%}"
            )


def _games(player: Player, size: int, chance: Generator) -> list[tuple[list[Tiles], str, int]]:
    """Return each game's boards, moves and score."""
    turns = [[] for _ in range(REVIEWED_GAMES)]
    for turn in islice(play(player, openings(size, len(turns), chance), chance), REVIEWED_MOVES):
        made = zip(as_tiles(turn.boards), turn.moves, turn.points.tolist(), strict=True)
        for game, (tiles, move, points) in zip(turn.games, made, strict=True):
            turns[game].append((tiles, DIRECTIONS[move], points))
    columns = (zip(*game, strict=True) for game in turns)
    return [(list(boards), "".join(moves), sum(points)) for boards, moves, points in columns]


def _chances_after(moves: list, player: Player, chance: Generator) -> np.ndarray:
    """The player's own chance of the next tile after each (board, move), by rollouts."""
    afterstates = batch_of([slide(tiles, move)[0] for tiles, move in moves], top=255)
    goals = np.array([exponent_of(goal_of(tiles)) for tiles, _ in moves])
    reached = reaches_next_tile(
        player, afterstates.repeat(ROLLOUTS, axis=1), goals.repeat(ROLLOUTS), chance
    )
    return reached.reshape(-1, ROLLOUTS).mean(axis=1)


def _forecasts(layout: Layout, games: int, chance: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return the chances given for moves of a network's own player, and which came true."""
    handover = exponent_of(HANDOVER_TILES[layout.size])
    first, goal = (0, handover) if layout in TEACHERS.values() else (handover, layout.top + 1)
    # A game makes about half as many moves as its last tile, and few reach the goal.
    share = min(4 * CALIBRATION_BOARDS / 2**goal, 1)
    player, tops = network_player(layout, layout.objective.slip), np.zeros(games, int)
    samples = []
    for turn in play(player, openings(layout.size, games, chance), chance, goal):
        tops[turn.games] = turn.after.max(axis=0)
        kept = (chance.random(len(turn.games)) < share) & (turn.boards.max(axis=0) >= first)
        boards = as_tiles(turn.boards[:, kept])
        samples += zip(boards, turn.moves[kept], turn.games[kept], strict=True)
    opinions = opinions_of([tiles for tiles, _, _ in samples])
    said = [each.chances[DIRECTIONS[m]] for each, (_, m, _) in zip(opinions, samples, strict=True)]
    return np.array(said), np.array([2 ** tops[game] > max(tiles) for tiles, _, game in samples])


def _with_error(figures: list[float]) -> str:
    return f"{mean(figures):,.1f} ± {stdev(figures) / len(figures) ** 0.5:,.1f}"


PARTS = {
    "reviews": reviews,
    "hints": hints,
    "calibration": calibration,
    "handover": handover,
    "times": lambda size, _: timings.report_size(size),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure_coach", description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="default: all of them")
    parser.add_argument("--size", type=int, choices=JUDGED_SIZES, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for part in options.part or PARTS:
        print(f"{part}, {options.size}×{options.size}", flush=True)
        PARTS[part](options.size, np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
