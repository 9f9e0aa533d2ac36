"""The solver, against a search that knows nothing but `rules.play`."""

from collections import Counter

import pytest

from tests.maze.helpers import DECOY, drawn, scattered
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.formats.text import parse_level
from tui_games.maze.generate import Dice
from tui_games.maze.level import HUNTER
from tui_games.maze.position import Position
from tui_games.maze.routes import shortest_route
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.maze.solver import Effort, last_winnable_turn, search, solve

HORIZON = 200
"""How long brute force waits on a wanderer. Without one it tries every state there is."""
EFFORT = 60_000


def brute_force(rules: MazeRules, state: Position) -> int | None:
    """Try every move from every state, turn after turn, and count the turns to the first win."""
    states, tried, turns = [state], set(), 0
    while states and (turns < HORIZON or not rules.level.has_wanderers):
        if any(state.won for state in states):
            return turns
        if rules.level.has_wanderers:
            tried.clear()
        after = [rules.play(state, move) for state in states for move in Move]
        states, turns = [], turns + 1
        for state in after:
            if state and not state.bite and (facts := state.situation) not in tried:
                tried.add(facts)
                states.append(state)
    return None


def stumble(rules: MazeRules, turns: int) -> MazeGame:
    dice = Dice(rules.seed)
    return Game.begin(rules, "".join(dice.pick(list(Move)) for _ in range(turns)))


def check(rules: MazeRules, state: Position) -> str | None:
    solution, gave_up = search(rules.level, rules.seed, state, Effort(EFFORT))
    assert (None if solution is None else len(solution)) == brute_force(rules, state)
    assert rules.level.has_wanderers or not gave_up
    for letter in solution or "":
        state = rules.play(state, Move(letter))
    assert state.won == (solution is not None)
    return solution


@pytest.mark.parametrize(
    ("glyphs", "levels"),
    [("@~~", 80), (">v", 80), ("kkDDDD<", 150), ("kDDD~", 80), ("@H", 200), ("HH", 300),
     ("kDDD@H^", 150), ("@H~", 80), ("BH", 60), ("B=GGG>", 60), ("=GGGH", 80), ("BBB", 80)],
)  # fmt: skip
def test_par_matches_brute_force(glyphs, levels) -> None:
    kinds = Counter[str]()
    for seed in range(levels):
        rules = MazeRules(scattered(seed, glyphs), seed)
        if (solution := check(rules, rules.start())) is None:
            kinds["unwinnable"] += 1
        else:
            kinds["direct" if len(solution) == shortest_route(rules.level) else "delayed"] += 1
    assert min(kinds[kind] for kind in ("unwinnable", "direct", "delayed")) >= 3


@pytest.mark.parametrize("glyphs", ["@~", "kkkDDDD>", "kkkDDH^", "B=Gv"])
def test_it_matches_brute_force_from_the_middle_of_a_run(glyphs) -> None:
    for seed in range(300, 315):
        rules = MazeRules(scattered(seed, glyphs), seed)
        for state in list(stumble(rules, 6).positions())[1:]:
            check(rules, state)


@pytest.mark.parametrize("glyphs", ["@~~", "Hv"])
def test_last_winnable_turn_matches_brute_force(glyphs) -> None:
    answers = set()
    for seed in range(400, 450):
        game = stumble(MazeRules(scattered(seed, glyphs), seed), 12)
        turns = enumerate(game.positions())
        winnable = [turn for turn, state in turns if brute_force(game.rules, state) is not None]
        answers.add(answer := last_winnable_turn(game))
        assert answer == max(winnable, default=None)
    assert answers >= {None, 0, 1, 2}


def test_the_decoy_has_a_par_of_27_and_of_16_without_its_hunter() -> None:
    level = parse_level(DECOY).level
    assert HUNTER in level.snake_pieces
    assert len(solve(level, 0)) == 27
    assert len(solve(parse_level(DECOY.replace("H", " ")).level, 0)) == 16


def test_a_level_without_snakes_is_won_by_the_shortest_route() -> None:
    assert solve(drawn("P.O$ O..."), seed=0) == "RDRRU"


@pytest.mark.parametrize(
    ("picture", "gave_up"),
    [
        pytest.param("P.O.$", False, id="walled off"),
        pytest.param("P.O~.O$", False, id="walled off, with a wanderer"),
        pytest.param("PD$", False, id="no key"),
        pytest.param("P..@.>.@$", False, id="a patroller in the only corridor"),
        pytest.param("P..@.H.$", False, id="a hunter in the only corridor"),
        pytest.param("P..@~@$", True, id="a wanderer might always move on"),
    ],
)
def test_it_tells_cannot_be_won_from_gave_up(picture, gave_up) -> None:
    assert search(drawn(picture), seed=0) == (None, gave_up)


@pytest.mark.parametrize(("far_end", "enough"), [("O.", 200), ("OH", 5_000)])
def test_it_gives_up_when_its_effort_is_spent(far_end, enough) -> None:
    corridor = drawn("P" + "." * 50 + "$" + far_end)
    assert search(corridor, 0, effort=Effort(20)) == (None, True)
    assert search(corridor, 0, effort=Effort(enough)) == ("R" * 51, False)


def test_it_waits_longer_for_a_snake_on_a_larger_map(monkeypatch) -> None:
    monkeypatch.setattr("tui_games.maze.solver.PATIENCE", 5)
    guarded = "P....$ OOO~OO OOO.OO OOO.OO"
    assert solve(drawn(guarded), seed=0) is None
    assert solve(drawn(guarded + " OOOOOO" * 100), seed=0) == "." * 60 + "R.....RRRR"
