"""A puzzle's hint on screen: its faint copies of the pieces, and its answer."""

import pytest

from tests.support import played
from tests.tui.maze.support import LOOK, lit
from tests.tui.support import KEYS, game_of, press, running, screen_text
from tui_games import maze
from tui_games.maze.hints.aim import is_reached
from tui_games.maze.level import CRATE, FLOOR, HUNTER, PLAYER
from tui_games.play.open_run import view_of
from tui_games.tui.look import Depth, Look, contrast
from tui_games.tui.maze import notices
from tui_games.tui.maze.ghosts import cell_sprite
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.sprites import sprite
from tui_games.tui.maze.tiles import Mark, Tile
from tui_games.tui.themes import THEMES


async def play(pilot, moves):
    await press(pilot, *(KEYS[move] for move in moves))


async def test_a_hint_says_whether_its_position_was_reached_and_comes_back_with_an_undo():
    async with running(maze.new_game("the-snag")) as pilot:
        card = pilot.app.screen.view.card
        await press(pilot, "i")
        assert card.notice.summary.endswith("Get to this in 4 moves.")
        await play(pilot, "RRR.")
        assert "Not quite" in screen_text(pilot)
        await press(pilot, "u")
        assert card.notice.summary.endswith("Get to this in 1 move.")
        await play(pilot, "D")
        assert "Well done" in screen_text(pilot)
        await play(pilot, "D")
        assert card.notice is None
        assert game_of(pilot).meta.hints == 1


def test_the_players_cell_is_not_enough_if_the_hunter_is_elsewhere():
    game = maze.new_game("the-snag")
    idea = maze.hint(game).idea
    right = played(game, "RRRD").state
    wrong = played(game, "DRRR").state
    assert right.player == wrong.player == idea.cell
    assert is_reached(idea, right)
    assert not is_reached(idea, wrong)


@pytest.mark.parametrize(("start", "in_view"), [((3, 1), True), ((1, 30), False)])
async def test_a_far_mark_is_framed_or_else_pointed_at(start, in_view):
    rows = [["."] * 34 for _ in range(41)]
    rows[start[0]][start[1]] = "P"
    rows[3 if in_view else 38][32 if in_view else 30] = "$"
    async with running(lit(" ".join(map("".join, rows))), size=(80, 22)) as pilot:
        await press(pilot, "i")
        board = pilot.app.screen.board
        idea = board.marks.idea
        mark = board.camera.region_of(game_of(pilot).rules.level.place(idea.cell))
        assert idea.moves >= 9
        assert board.size.region.contains_region(mark) == in_view
        assert (f"your place, {idea.moves} away" in screen_text(pilot)) != in_view


def colours_of(picture):
    return {colour for _, styles in picture for style in styles for colour in style[:2] if colour}


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.INDEXED])
@pytest.mark.parametrize("piece", [PLAYER, HUNTER, CRATE])
def test_a_copy_is_fainter_than_its_piece_and_shows_on_a_danger_cell(piece, depth):
    badge = Mark.AWAKE if piece == HUNTER else Mark.NONE
    for theme in THEMES:
        look = Look(theme, depth)
        if not look.pixels or theme.ansi:
            continue
        floor = palette(look).floors[0]
        copy = cell_sprite(look, Tile(FLOOR, 0, ghost=piece), 2)
        faint = max(contrast(colour, floor) for colour in colours_of(copy))
        real = max(
            contrast(colour, floor) for colour in colours_of(sprite(look, Tile(piece, 0, badge), 2))
        )
        assert 1.5 < faint < min(0.7 * real, 2.7), theme.name
        on_danger = cell_sprite(look, Tile(FLOOR, 0, Mark.DANGER, ghost=piece), 2)
        assert on_danger[0] == copy[0]
        assert on_danger[1][0].endswith("x")


def test_a_copy_that_another_piece_hides_is_put_into_words():
    game = lit("P.....H$ ........")
    level = game.rules.level
    idea = maze.Idea("A plan", 6, level.cell(1, 3), ((level.start, HUNTER),), fetch_key=False)
    assert "A hunter ends where you are now." in notices.idea_notice(idea, view_of(game)).lines
    marked = cell_sprite(LOOK, Tile(PLAYER, 0, ghost=HUNTER), 2)
    assert marked[0][0].startswith("┏")
