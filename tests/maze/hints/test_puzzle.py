"""What a puzzle's first hint says and shows."""

import random

import pytest

from tests.maze.helpers import new_puzzle, run_on
from tests.support import played
from tui_games import maze
from tui_games.maze.campaign import CAMPAIGN
from tui_games.maze.level import CRATE
from tui_games.maze.solver import last_winnable_turn, solve
from tui_games.maze.turn import Situation

EXPERT_11 = "OO$OOOO OOGOOOO H.....= .O.O.O. ...O.O. ..PO.O. .O.O.O. .....B."
EXPERT_12 = ".P..... .O.O.O. .O.O.O. .O.OHO. .O.O=O. ...=..H OGOOOOO O$OOOOO"


def shown_by(idea, game):
    """Build a situation from what the hint shows, and from nothing else but the key in hand."""
    snakes = [(cell, piece) for cell, piece in idea.pieces if piece != CRATE]
    return Situation(
        idea.cell,
        tuple(cell for cell, _ in snakes),
        bytes(piece for _, piece in snakes),
        game.state.key or idea.fetch_key,
        tuple(cell for cell, piece in idea.pieces if piece == CRATE),
    )


def reach_the_aim(game):
    """Check the first hint, and return the game at the position that it shows."""
    idea, level = maze.hint(game).idea, game.rules.level
    assert idea.cell != game.state.player
    shown, there = shown_by(idea, game), game
    for _ in range(idea.moves):
        there = there.play(maze.hint(there).move)
    assert there.state.player == shown.player
    if not there.won:
        state = there.state
        assert (state.key, state.crates) == (shown.key, shown.crates)
        assert {*zip(state.snakes, state.pieces, strict=True)} == {
            *zip(shown.snakes, shown.pieces, strict=True)
        }
        assert solve(level, 0, state._replace(snakes=shown.snakes, pieces=shown.pieces))
    return there


def check_first_hints(start):
    """Follow first hints to a win at par, then ask for one after a few random moves."""
    game = start
    while not game.over:
        game = reach_the_aim(game)
    assert (game.won, game.state.turn) == (True, start.rules.par)
    dice = random.Random(start.rules.par)
    game = game.at(dice.randrange(start.rules.par))
    for _ in range(3):
        if not game.over:
            game = game.play(dice.choice(sorted(game.legal_moves)))
    if not game.over and maze.solve(game):
        reach_the_aim(game)


def test_reaching_what_a_first_hint_shows_leaves_a_win_on_every_lit_level():
    games = [game for game in map(maze.new_game, CAMPAIGN) if game.rules.level.lit]
    puzzles = [game for game in games if not game.rules.level.has_wanderers]
    assert len(puzzles) >= 40
    for game in puzzles:
        check_first_hints(game)


@pytest.mark.parametrize(
    ("grade", "seed"), [("easy", 0), ("easy", 5), ("medium", 2), ("medium", 5), ("hard", 7)]
)
def test_reaching_what_a_first_hint_shows_leaves_a_win_on_generated_puzzles(grade, seed):
    check_first_hints(new_puzzle(grade, seed))


def test_a_hint_about_a_crate_also_says_where_the_player_and_the_hunter_must_be():
    game = run_on(EXPERT_11, lit=True)
    crate_in_place = played(game, "DD.RRUUUUURRDDDDDLLLLL")
    assert maze.solve(crate_in_place) is None
    while game.state.crates != crate_in_place.state.crates:
        game = reach_the_aim(game)
    assert maze.solve(game)


def test_a_hint_does_not_mark_the_players_own_cell_when_the_win_comes_back_to_it():
    game = run_on(EXPERT_12, "LDDDDDUUUUUR.R.RR", lit=True)
    assert maze.hint(game).idea.moves <= 10
    reach_the_aim(game)


def sentences_on(name):
    """Follow a level's first hints to its end, and return what they say."""
    game = maze.new_game(name)
    texts = []
    while not game.over:
        texts.append(maze.hint(game).idea.text)
        game = reach_the_aim(game)
    return texts


def test_the_hints_on_turnkey_are_about_timing():
    texts = sentences_on("turnkey")
    assert "Mind the patroller, and go to fetch the key" in texts
    assert "Wait in a safe place for the right moment" in texts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lay-by", "Wait in a safe place for the right moment"),
        ("locksmith", "You need no trick now: go to fetch the key"),
        ("shove", "Push a crate out of your way"),
        ("makeweight", "Get behind a crate and push it down on to the plate"),
        ("level-crossing", "Get behind a crate and push it left on to the plate"),
        ("two-by-two", "Push a crate aside, to use it later"),
        ("off-beat", "Use a crate to turn the patroller"),
        ("lobster-pot", "Use a crate to block the hunter"),
        ("light-sleeper", "Go the long way round"),
        ("horseshoe", "Make the hunter follow you before you go on"),
        ("the-hook", "Trap the hunter behind a wall"),
        ("the-pack", "Bring the hunters together on one cell"),
        ("keystone", "Use a crate to block the hunter"),
        ("sleeping-dog", "Make the hunter press the plate for you"),
    ],
)
def test_the_hints_name_a_levels_idea_when_they_come_to_it(name, text):
    assert text in sentences_on(name)


def test_the_position_to_aim_for_stays_the_same_as_the_player_nears_it():
    game, ideas = maze.new_game("carousel"), []
    for _ in range(4):
        step = maze.hint(game)
        ideas.append(step.idea)
        game = game.play(step.move)
    assert ideas == [ideas[0]._replace(moves=moves) for moves in (7, 6, 5, 4)]


def test_a_gate_that_a_patroller_opens_is_a_matter_of_timing():
    game = played(new_puzzle("medium", 5), "LLULDLDRRRURDD")
    assert maze.hint(game).idea.text == "Reach the gate while a snake is on the plate"


def test_in_fog_the_first_hint_is_the_step():
    game = maze.new_game("first-steps")
    assert maze.hint(game).idea is None


def test_a_run_with_no_win_left_says_so_and_can_be_rewound():
    game = maze.new_game("shove")
    for move in "RRRRR.L":
        game = game.play(move)
    assert not game.over
    hint = maze.hint(game)
    assert (hint.reason, hint.hopeless, hint.idea) == ("no win is left", True, None)
    assert last_winnable_turn(game) == 4
