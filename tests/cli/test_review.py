from tests.support import saved, twenty48
from tui_games import twenty48 as library
from tui_games.twenty48.notation import ruled_grid


def test_a_review_names_the_trouble_each_move_at_fault_and_shows_the_unlucky_tile(cli):
    saved(game := twenty48("LURD" * 200, seed=3))
    review, text = library.review(game), cli("review")[1]
    assert "Your largest tile was not in a corner" in text.splitlines()[1]
    for flag in review.moments:
        assert f"You moved {flag.played.word}, but {flag.best.word} was better." in text
        assert flag.reason in text
    assert review.luck
    for luck in review.luck:
        assert f"{ruled_grid(game.at(luck.index + 1).state.tiles)}\n{luck.reason}" in text
