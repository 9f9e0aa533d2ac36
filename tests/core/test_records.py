"""Which of its results a game keeps."""

from tui_games import twenty48


def played_on(game, moves):
    for _ in range(moves):
        game = game.play(game.legal_moves[0])
    return game


def test_a_better_result_with_help_leaves_the_best_without_help_standing():
    alone = played_on(twenty48.new_game(seed=1).with_meta(unranked=""), 20)
    helped = played_on(alone.hinted(), 20)
    assert helped.record.result.value > alone.record.result.value
    assert helped.meta.records == (alone.record, helped.record)
    assert [record.unaided for record in helped.meta.records] == [True, False]
