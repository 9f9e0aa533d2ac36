from tests.support import saved, twenty48
from tests.tui.support import game_of, press, running, screen_text, settle
from tui_games import twenty48 as library
from tui_games.twenty48.board import slide


def lost_game():
    return twenty48("LURD" * 200, seed=3)


async def test_it_opens_at_the_turning_point_with_both_outcomes_side_by_side():
    game = lost_game()
    flag = library.review(game).turning_point
    async with running(game) as pilot:
        await press(pilot, "v")
        before = game.at(flag.index).state.tiles
        shown = [pilot.app.screen.query_one(f"#{name} Grid").tiles for name in ("played", "better")]
        assert shown == [slide(before, move)[0] for move in (flag.played, flag.best)]
        assert flag.reason in screen_text(pilot)
        assert f"Turning point: move {flag.index + 1}." in screen_text(pilot)


async def test_keys_step_and_jump_between_mistakes_and_a_click_on_the_chart_goes_there():
    game = lost_game()
    first, second, *_ = (flag.index for flag in library.review(game).flagged)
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
        await pilot.click(chart, offset=(chart.size.width // 2 + 2, 2))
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
        assert "playing on counts as a hint" in screen_text(pilot)
        await press(pilot, "enter", "escape", "escape")
        assert game_of(pilot).meta.hints == 1


async def test_a_large_board_is_replayed_without_marks():
    async with running(twenty48("LDRD" * 9, size=7)) as pilot:
        await press(pilot, "v", "home", "right")
        assert "gives no marks" in screen_text(pilot)
        assert ("Accuracy" in screen_text(pilot), game_of(pilot).moves) == (False, "L")


async def test_the_chart_names_each_tile_where_it_became_the_goal():
    game = twenty48("LDRD" * 5 + "U" + "LDRU" * 5, board="0,0,0,0/0,0,0,0/0,0,0,512/0,0,1024,512")
    made = next(turn for turn, state in enumerate(game.positions()) if state.won)
    async with running(game, size=(160, 45)) as pilot:
        await press(pilot, "v", "end")
        [row] = (row for row in screen_text(pilot).splitlines() if "▏to 2048" in row)
        start, width = row.index("▏to 2048"), pilot.app.screen.query_one("Chart").size.width - 5
        assert row.index("▏to 4096, with no slips") - start == made * width // len(game.moves)


async def test_a_hint_says_when_its_chances_are_for_play_with_no_slips():
    for top in (1024, 2048):
        async with running(twenty48(board=f"0,0,0,0/0,0,0,0/2,4,0,0/{top},8,2,0")) as pilot:
            await press(pilot, "i")
            assert f"Chance of {2 * top}" in screen_text(pilot)
            assert ("with no slips" in screen_text(pilot)) == (top == 2048)


async def test_the_boards_do_not_touch_in_a_wide_window():
    async with running(lost_game(), size=(200, 55)) as pilot:
        await press(pilot, "v")
        first, second, third = (grid.region for grid in pilot.app.screen.query("Outcome Grid"))
        assert min(second.x - first.right, third.x - second.right) >= 2
