import string

from tests.store.test_damage import holds
from tests.support import saved, twenty48
from tui_games import twenty48 as library
from tui_games.plain.menu import Menu
from tui_games.twenty48.notation import parse_board, ruled_grid


def test_a_review_names_the_trouble_each_move_at_fault_and_shows_the_unlucky_tile(cli):
    saved(game := twenty48("LURD" * 200, seed=3))
    review, text = library.review(game), cli("review")[1]
    assert "Your largest tile was not in a corner" in text.splitlines()[1]
    for flag in review.moments:
        assert f"You moved {flag.played.word}, but {flag.best.word} was better." in text
        assert flag.reason in text
        grid = ruled_grid(game.at(flag.index).state.tiles, flag.cells)
        assert grid in text and grid.count("[") == len(flag.cells)
        assert parse_board(grid) == game.at(flag.index).state.tiles
    assert review.luck
    for luck in review.luck:
        grid = ruled_grid(game.at(luck.index + 1).state.tiles, [luck.cell])
        assert f"{grid}\n{luck.reason}" in text


def test_json_gives_the_losing_move_and_the_cells_of_a_reason(cli_json):
    board = "8,16,128/16,32,64/32,8,0"
    saved(twenty48("D", board=board))
    review = cli_json("review")
    assert (review["losing_move"], review["flagged"][0]["cells"]) == (0, [[1, 1], [2, 0]])
    hint = cli_json("show", "2048", "--board", "0,0,0/0,0,0/0,8,8", "--hint")
    assert hint["cells"] == [[2, 1], [2, 2]]


def test_line_mode_and_the_command_give_one_summary(cli, store):
    saved(game := twenty48("LURD" * 3, seed=3))
    review = library.review(game)
    assert review.flagged and not review.moments
    summary = cli("review")[1].splitlines()[1]
    assert "small mistake" in summary and summary in Menu(store).answer("review")


def test_review_reads_a_shared_file_or_the_last_game(cli, cli_json, tmp_path):
    game = twenty48("LURD" * 100)
    saved(game)
    shared = tmp_path / "shared.json"
    shared.write_text(cli("show", "2048", "--json")[1], encoding="utf-16")
    review = cli_json("review", shared)
    assert review == cli_json("review")
    assert review["flagged"]
    assert all(game.history.line[flag["index"]] == flag["played"] for flag in review["flagged"])
    assert all(flag["reason"] for flag in review["flagged"])
    assert (review["score"], review["moves"]) == (game.state.score, game.moves)
    assert cli("review")[1].count("was better") == len(review["moments"]) >= 3


def test_a_game_from_elsewhere_is_reviewed_and_a_broken_one_refused(cli, cli_json, tmp_path):
    def record(move, column, row):
        digits = string.digits + string.ascii_lowercase + string.ascii_uppercase
        number = move | column << 4 | row << 7
        return "0" + digits[number >> 7] + digits[number & 127]

    path = tmp_path / "game.vrs"
    whole = "4x4-1_" + record(0, 1, 0) + record(0, 3, 0) + record(2, 0, 3)
    path.write_text(whole)
    assert holds(cli_json("review", path), {"moves": "L", "score": 4})
    path.write_text(whole + record(2, 1, 1))
    assert "move 2" in cli("review", path)[2]
