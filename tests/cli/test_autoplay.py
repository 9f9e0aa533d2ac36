from tests.support import twenty48


def test_autoplay_reports_games_that_replay(cli_json):
    report = cli_json("autoplay", "--size", 3, "--games", 2, "--seed", 4, "--depth", 1)
    assert [game["seed"] for game in report["games"]] == [4, 5]
    for game in report["games"]:
        state = twenty48(game["moves"], game["seed"], size=3).state
        assert (state.over, state.score, max(state.tiles)) == (
            True,
            game["score"],
            game["max_tile"],
        )
