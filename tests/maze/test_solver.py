"""The solver, against a search that knows nothing but `rules.play`."""

from collections import Counter

import pytest

from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze import solver
from tui_games.maze.generator.carving import Dice
from tui_games.maze.level import FLOOR, LANTERN, PLAYER, SNAKE, TREASURE, WALL, Level
from tui_games.maze.levels.text import row_from_digits
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import last_winnable_turn, solve

HORIZON = 200


def level_of(*rows: str) -> Level:
    return Level([row_from_digits(row) for row in rows])


def scattered(seed: int) -> MazeRules:
    """A small level with everything thrown in at random, and no walls cutting the treasure off."""
    dice = Dice(seed)
    while True:
        rows, columns = 2 + dice.below(4), 4 + dice.below(4)
        cells = bytearray(dice.pick([FLOOR, FLOOR, FLOOR, WALL]) for _ in range(rows * columns))
        things = [PLAYER, TREASURE, LANTERN, *[SNAKE] * (1 + dice.below(2))]
        for cell, thing in zip(dice.sample(range(len(cells)), len(things)), things, strict=True):
            cells[cell] = thing
        level = Level([bytes(cells[row * columns :][:columns]) for row in range(rows)])
        if level.shortest_route():
            return MazeRules(level, seed)


def brute_force(rules: MazeRules, state: Position) -> int | None:
    """Try every move from every place, turn after turn, and count the turns to the first win."""
    states = [state]
    for turns in range(HORIZON):
        if any(state.won for state in states):
            return turns
        after = (rules.play(state, move) for state in states for move in Move)
        alive = (state for state in after if state and (state.won or not state.over))
        states = list({state.player: state for state in alive}.values())
    return None


def stumble(rules: MazeRules, turns: int) -> list[Position]:
    dice = Dice(rules.seed)
    moves = "".join(dice.pick(list(Move)) for _ in range(turns))
    return list(Game.begin(rules, moves).positions())


def check(rules: MazeRules, state: Position, solution: str | None) -> None:
    assert (None if solution is None else len(solution)) == brute_force(rules, state)
    for letter in solution or "":
        after = rules.play(state, Move(letter))
        assert after
        state = after
    assert state.won == (solution is not None)


def test_par_matches_brute_force() -> None:
    kinds = Counter[str]()
    for seed in range(300):
        rules = scattered(seed)
        solution = solve(rules.level, seed)
        check(rules, rules.start(), solution)
        if solution is None:
            kinds["unwinnable"] += 1
        else:
            kinds["direct" if len(solution) == rules.level.shortest_route() else "delayed"] += 1
    assert min(kinds[kind] for kind in ("unwinnable", "direct", "delayed")) >= 20


def test_it_matches_brute_force_from_the_middle_of_a_run() -> None:
    for seed in range(300, 380):
        rules = scattered(seed)
        for state in stumble(rules, 6)[1:]:
            check(rules, state, solve(rules.level, seed, state))


def test_last_winnable_turn_matches_brute_force() -> None:
    answers = set()
    for seed in range(400, 480):
        rules = scattered(seed)
        states = stumble(rules, 12)
        winnable = [
            turn for turn, state in enumerate(states) if brute_force(rules, state) is not None
        ]
        answer = last_winnable_turn(rules.level, seed, states)
        assert answer == max(winnable, default=None)
        answers.add(answer)
    assert answers >= {None, 0, 1, 2, 3}


def test_a_level_without_snakes_is_won_by_the_shortest_route() -> None:
    assert solve(level_of("3015", "1000"), seed=0) == "RDRRU"


@pytest.mark.parametrize(
    "rows",
    [("30105",), ("3002425",)],
    ids=["walled off", "a snake that can never move"],
)
def test_it_gives_up_on_a_level_where_the_player_could_wait_for_ever(rows: tuple[str]) -> None:
    assert solve(level_of(*rows), seed=0) is None


def test_it_gives_up_when_its_effort_is_spent(monkeypatch) -> None:
    corridor = level_of("3" + "0" * 50 + "5")
    for effort, expected in ((20, None), (200, "R" * 51)):
        monkeypatch.setattr(solver, "MAX_EFFORT", effort)
        assert solve(corridor, seed=0) == expected


def test_it_waits_longer_for_a_snake_on_a_larger_map(monkeypatch) -> None:
    monkeypatch.setattr(solver, "PATIENCE", 5)
    guarded = ["300005", "111411", "111011", "111011"]
    assert solve(level_of(*guarded), seed=0) is None
    padded = level_of(*guarded, *["111111"] * 100)
    assert solve(padded, seed=0) == "." * 60 + "R.....RRRR"
