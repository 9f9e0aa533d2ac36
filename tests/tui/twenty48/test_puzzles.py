import pytest

from tests.support import twenty48
from tests.tui.support import press, running, screen_text
from tui_games import twenty48 as library
from tui_games.twenty48.coach.puzzles import generate, judge
from tui_games.twenty48.notation import format_board


@pytest.mark.parametrize("right", [True, False])
async def test_an_answer_is_judged_explained_and_counted_once(right, store):
    tiles = generate(1)
    store.puzzles.add([tiles])
    store.writer.flush()
    game = twenty48(board=format_board(tiles))
    move = next(move for move in game.legal_moves if (move is library.hint(game).move) == right)
    async with running() as pilot:
        await press(pilot, "right", "right", "right", "enter")
        assert "from one of your games" in screen_text(pilot)
        await press(pilot, move.word, move.word)
        assert ("Correct!" if right else "Not this time") in screen_text(pilot)
        said = f"You played {move.arrow} {move.word}. {judge(tiles, move).reason}"
        assert said in screen_text(pilot)
        await press(pilot, "enter")
        assert "made up by the coach" in screen_text(pilot)
        puzzles = pilot.app.store.puzzles
    assert (puzzles.score(), puzzles.waiting()) == ((right, 1), not right)
