"""What the screen shows of a puzzle: the snakes' next steps, the new pieces, and a hint's idea."""

import pytest

from tests.support import level, played
from tests.tui.maze.test_screen import board_text
from tests.tui.support import game_of, press, running, screen_text, shows
from tui_games import maze
from tui_games.core.game import Game
from tui_games.maze.level import Level
from tui_games.maze.setup import level_rules, named_rules

PLATE = "O.OO..G$ H...O..O .OOOP=.O ....OO.. ........"
"""The hunter has to be left standing on the plate."""


def lit(picture, moves=""):
    return played(Game.begin(level_rules(Level(level(picture).grid, "Test", lit=True))), moves)


async def test_one_key_shows_lanes_and_a_hunters_next_steps_and_counts_as_no_help():
    async with running(lit("P....H.$ ........ ........ .>......")) as pilot:
        before = board_text(pilot)
        await press(pilot, "e")
        assert (board_text(pilot).count("-"), board_text(pilot).count("o")) == (7, 1)
        assert "right   ←" in screen_text(pilot)
        assert game_of(pilot).untouched
        await press(pilot, "e")
        assert board_text(pilot) == before


async def test_a_lit_level_has_no_seed_and_no_fog_key():
    async with running(lit(PLATE)) as pilot:
        assert not {"seed", "Fog"} & set(screen_text(pilot).split())
        assert "H!" in board_text(pilot)


@pytest.mark.parametrize(
    ("picture", "keys", "on_board", "said"),
    [
        ("P.......H $........", "right right", "H!", "A hunter wakes!"),
        ("P=.G$", "right", "P=", "The gate opens."),
        ("P=.G$", "right right", "G", "The gate shuts."),
        ("P@..$", "right right", "_", ""),
        ("PB.O$ .....", "right right", "B", "The crate will not go that way."),
        ("PB..< $OOOO", "right right", "B", "A snake is behind the crate."),
        ("..P.< $OOOO", "space", "Px", "waiting here is deadly"),
    ],
)
async def test_the_board_and_the_status_line_say_what_changed(picture, keys, on_board, said):
    async with running(lit(picture)) as pilot:
        await press(pilot, *keys.split())
        assert on_board in board_text(pilot)
        assert said in screen_text(pilot)


async def test_the_first_hint_frames_a_position_and_the_second_gives_the_step():
    async with running(Game.begin(named_rules("all-hands"))) as pilot:
        await press(pilot, "i")
        await shows(pilot, "in 5 moves:")
        assert all(letter in board_text(pilot) for letter in ">bhp")
        assert "↓" not in board_text(pilot)
        await press(pilot, "i")
        await shows(pilot, "↓ down")
        await press(pilot, "i")
        assert ("↓" in board_text(pilot), game_of(pilot).meta.hints) == (True, 2)


async def test_a_hint_and_the_hunters_next_steps_show_together():
    async with running(Game.begin(named_rules("double-act"))) as pilot:
        await press(pilot, "e", "i")
        assert all(part in screen_text(pilot) for part in ("press the", "from the top down"))


async def test_the_key_to_the_snakes_names_only_those_that_are_there_and_gives_the_tip_back():
    async with running(Game.begin(named_rules("metronome"))) as pilot:
        await press(pilot, "e")
        assert "a patrol" in screen_text(pilot)
        assert "hunter" not in screen_text(pilot)
        await press(pilot, "e")
        assert "if only in passing" in screen_text(pilot)


async def test_undos_and_hints_are_shown_whole():
    game = lit(PLATE).with_meta(undos=14, hints=24)
    async with running(game) as pilot:
        assert "14 undos, 24 hints" in screen_text(pilot)
        assert "…" not in screen_text(pilot)


@pytest.mark.parametrize(
    ("name", "offer", "following"),
    [("double-act", "Next level", "All hands"), ("all-hands", "Extra levels", "Snake pit")],
)
async def test_the_campaign_ends_before_its_extra_chapter(name, offer, following):
    game = Game.begin(named_rules(name))
    async with running(played(game, maze.solve(game))) as pilot:
        text = screen_text(pilot)
        assert (text.count(offer), "campaign!" in text) == (2, name == "all-hands")
        await press(pilot, "enter")
        await shows(pilot, f"Maze · {following}")


async def test_a_lost_position_gets_no_move_and_b_goes_back_to_the_last_win():
    async with running(lit("PB..$ .O.OO ...OO", "RR")) as pilot:
        await press(pilot, "i")
        assert "No win is left." in screen_text(pilot)
        assert pilot.app.screen.board.marks.step is None
        await press(pilot, "b")
        assert game_of(pilot).moves == ""
