import pytest

from tests.support import saved, twenty48
from tests.tui.support import game_of, press, running, screen_text, settle, shows
from tui_games import twenty48 as library
from tui_games.tui.twenty48.marks import Marks
from tui_games.twenty48.board import slide


def lost_game():
    return twenty48("LURD" * 30, seed=106)


def words_in(pilot, panel):
    """The text that a panel shows, without its border and its line breaks."""
    region = pilot.app.screen.query_one(panel).content_region
    lines = screen_text(pilot).splitlines()[region.y : region.bottom]
    return " ".join(" ".join(line[region.x : region.right] for line in lines).split())


@pytest.mark.parametrize("window", [(80, 24), (200, 55)])
async def test_it_opens_at_a_key_moment_with_its_tiles_and_the_better_move_marked(window):
    game = lost_game()
    review = library.review(game)
    flag = review.turning_point or review.moments[0]
    async with running(game, size=window) as pilot:
        await press(pilot, "v")
        before = game.at(flag.index).state.tiles
        board = pilot.app.screen.query_one("#before Grid")
        assert (board.game.state.tiles, board.marks) == (before, Marks(flag.cells, flag.best))
        shown = [pilot.app.screen.query_one(f"#{name} Grid").tiles for name in ("played", "better")]
        assert shown == [slide(before, move)[0] for move in (flag.played, flag.best)]
        assert flag.reason in words_in(pilot, "#reason")
        assert "not in a corner" in review.summary
        assert review.summary in words_in(pilot, "#accuracy")
        assert f"Move {flag.index + 1} of {game.history.cursor}" in screen_text(pilot)


async def test_the_last_key_moment_is_the_move_that_lost_the_game():
    async with running(twenty48("D", board="8,16,128/16,32,64/32,8,0")) as pilot:
        await press(pilot, "v")
        assert "Key moment 1 of 1 · This lost the game" in screen_text(pilot)


async def test_the_chart_of_a_steady_game_does_not_start_at_nothing():
    async with running(twenty48("LDRD" * 20)) as pilot:
        await press(pilot, "v")
        assert "How good your board was" in screen_text(pilot)
        assert pilot.app.screen.query_one("Chart").series.bottom == 0.7


@pytest.mark.parametrize("window", [(80, 22), (200, 55)])
async def test_tiles_are_framed_and_the_key_names_only_marks_that_can_be_seen(window):
    async with running(twenty48("LURD" * 200, seed=3), size=window) as pilot:
        await press(pilot, "v")
        assert "┏" in words_in(pilot, "#before")
        _, axis = words_in(pilot, "Chart").split("└")
        key = pilot.app.screen.query_one("Chart").border_subtitle
        assert {entry[0] for entry in key.split("  ")} == set(axis) - {"─"}


async def test_keys_step_and_jump_between_key_moments_and_a_click_on_the_chart_goes_there():
    game = lost_game()
    first, second, *_ = (flag.index for flag in library.review(game).moments)
    async with running(game) as pilot:
        await press(pilot, "v")
        for key, cursor in (
            ("home", 0),
            ("n", first),
            ("n", second),
            ("b", first),
            ("left", first - 1),
        ):
            await pilot.press(key)
            assert game_of(pilot).history.cursor == cursor
        chart = pilot.app.screen.query_one("Chart")
        axis = len("better┤")
        await pilot.click(chart, offset=((chart.region.width + axis) // 2, 2))
        await settle(pilot)
        assert abs(game_of(pilot).history.cursor / game.history.cursor - 0.5) < 0.05


async def test_playing_on_returns_to_the_review_and_displaces_nothing(store):
    saved(game := lost_game())
    async with running() as pilot:
        await press(pilot, "enter", "v", "home", "n")
        cursor = game_of(pilot).history.cursor
        await press(pilot, "enter", "left", "right")
        assert game_of(pilot).moves[:cursor] == game.moves[:cursor]
        assert (game_of(pilot).meta.unranked, game_of(pilot).record) == ("practice", None)
        await press(pilot, "escape")
        assert (game_of(pilot).history.cursor, "Review" in screen_text(pilot)) == (cursor, True)
    resumed = store.resume("2048")
    assert (resumed.moves, resumed.meta.hints) == (game.moves, 0)


async def test_playing_on_counts_as_a_hint_while_the_game_is_not_over():
    async with running(twenty48("LDRD" * 5)) as pilot:
        await press(pilot, "v")
        assert "“Play from here” counts as using a hint" in screen_text(pilot)
        await press(pilot, "enter", "escape", "escape")
        assert game_of(pilot).meta.hints == 1


async def test_a_large_board_is_replayed_without_marks():
    async with running(twenty48("LDRD" * 9, size=7)) as pilot:
        await press(pilot, "v", "home", "right")
        assert "cannot grade" in screen_text(pilot)
        assert ("Accuracy" in screen_text(pilot), game_of(pilot).moves) == (False, "L")


async def test_an_unlucky_tile_is_on_the_board_beside_its_sentence():
    game = lost_game()
    luck = library.review(game).luck[0]
    async with running(game) as pilot:
        await press(pilot, "v")
        pilot.app.screen.go_to(luck.index)
        await settle(pilot)
        assert luck.reason in words_in(pilot, "#reason")
        board = pilot.app.screen.query_one("#before Grid")
        assert board.game.state.tiles == game.at(luck.index + 1).state.tiles
        assert board.marks.cells == (luck.cell,)


@pytest.mark.parametrize(
    ("board", "shown"),
    [
        ("0,0,0,0/0,0,0,0/2,4,16,0/512,128,64,4", False),
        ("2,4,2,4/4,2,4,32/8,16,32,64/512,128,8,0", True),
    ],
)
async def test_a_hint_shows_chances_only_when_they_differ(board, shown):
    async with running(twenty48(board=board)) as pilot:
        await press(pilot, "i")
        assert "Hint" in screen_text(pilot)
        assert ("Chance of 1024" in screen_text(pilot)) == shown
        assert ("for a good player" in screen_text(pilot)) == shown


async def test_a_sure_line_stays_on_show_while_it_is_followed():
    async with running(twenty48(board="0,0,2,0/2,4,0,2/16,16,32,64/1024,512,256,128")) as pilot:
        await press(pilot, "i")
        assert "→ → → ↓ ← ← ←" in screen_text(pilot)
        await press(pilot, "right", "right", "right")
        assert "│ ↓ ← ← ←" in screen_text(pilot)
        assert game_of(pilot).meta.hints == 1
        await press(pilot, "left")
        assert "make 2048" not in screen_text(pilot)


@pytest.mark.parametrize(("board", "window"), [(4, (121, 40)), (3, (142, 44)), (4, (200, 55))])
async def test_the_boards_are_of_one_size_and_do_not_touch(board, window):
    async with running(twenty48("LURD" * 3, size=board), size=window) as pilot:
        await press(pilot, "v")
        first, second, third = (grid.region for grid in pilot.app.screen.query("Grid"))
        assert first.size == second.size == third.size
        assert min(second.x - first.right, third.x - second.right) >= 2
        assert third.right <= window[0]


async def test_a_move_is_graded_while_the_rest_of_the_game_is_still_being_reviewed(
    endless_job, monkeypatch
):
    game = lost_game()
    flag = library.review(game).moments[0]
    monkeypatch.setattr("tui_games.tui.twenty48.review.review", endless_job)
    async with running(game) as pilot:
        await pilot.press("v")
        await shows(pilot, "checking your moves")
        pilot.app.screen.go_to(flag.index)
        await shows(pilot, f"Better: {flag.best.arrow} {flag.best.word}")
