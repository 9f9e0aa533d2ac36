import random
import unicodedata

import pytest

from tui_games import Game, InputError, twenty48
from tui_games.core.game import PRACTICE, SHARED
from tui_games.play.sharing import read_shared
from tui_games.twenty48 import vrs
from tui_games.twenty48.board import slide
from tui_games.twenty48.rules import Twenty48Rules
from tui_games.twenty48.vrs import DIGITS, looks_like_vrs, parse_vrs


def record(move, row, column, tile=0, time=1500):
    bits = "UDLR".index(move) | tile << 2 | column << 4 | row << 7 | time << 10
    return "".join(DIGITS[bits >> shift & 127] for shift in (14, 7, 0))


START = "4x4-1_" + record("U", 0, 0) + record("U", 0, 1, tile=1)


def recorded(size):
    """A random game, and the same as a replay."""
    chance, game = random.Random(size), twenty48.new_game(seed=size, size=size)
    cells = [cell for cell, tile in enumerate(game.state.tiles) if tile]
    records = [record("U", *divmod(cell, size)) for cell in cells]
    while not game.over and len(records) < 150:
        move = chance.choice(game.legal_moves)
        slid, game = slide(game.state.tiles, move)[0], game.play(move)
        [(cell, tile)] = set(enumerate(game.state.tiles)) - set(enumerate(slid))
        records.append(record(move, *divmod(cell, size), tile // 4, chance.randrange(2048)))
    return game, f"{size}x{size}-any_text_" + "".join(records)


def test_the_digits_are_those_of_the_format():
    assert len(set(DIGITS)) == 128
    assert [DIGITS.index(digit) for digit in "9aAÀÿ¤¾"] == [9, 10, 36, 62, 125, 126, 127]


def test_a_record_is_a_move_then_a_tile_by_column_and_row():
    game = parse_vrs("4x4-1_000" + "00k" + "02N")
    assert (game.moves, game.state.score) == ("D", 0)
    assert game.state.board == [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2], [2, 4, 0, 0]]


@pytest.mark.parametrize("size", [3, 4, 8])
def test_a_replay_passes_through_the_positions_of_its_game(size):
    game, text = recorded(size)
    imported = parse_vrs(text)
    assert list(imported.positions()) == list(game.positions())
    assert (imported.over, imported.meta.unranked) == (game.over, SHARED)
    assert imported.at(20).state == game.at(20).state


def test_a_replay_survives_being_mailed():
    game, text = recorded(4)
    mailed = unicodedata.normalize("NFD", f"{text[:70]}\r\n{text[70:]}\r\n")
    assert looks_like_vrs(mailed)
    assert parse_vrs(mailed).state == game.state


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("replay_4x4_abc", "older format"),
        ("3x4-1_000001", "3×4, which is not square"),
        ("2x2-1_00000g", "the sizes are 3 to 8"),
        ("4x4-1", "header is cut short"),
        ("4x4-1_000", "cut short at starting tile 2"),
        ("4x4-1_000000", "starting tile 2 .* lands on another"),
        (START + record("D", 0, 0) + "0", "cut short at move 2"),
        (START + record("L", 2, 2), r"move 1 \(L\) is impossible: it changes nothing"),
        (START + record("D", 0, 0) + record("R", 3, 3), "move 2 .* lands on another"),
        (START + record("D", 4, 0), "move 1 .* off the board"),
        (START + record("D", 0, 0, tile=2), "move 1 .* not a 2 or a 4"),
        (START + "0?0", r"move 1 has '\?'"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert looks_like_vrs(text)
    with pytest.raises(InputError, match=cause):
        parse_vrs(text)


def test_a_replay_past_the_limit_is_refused_unread():
    with pytest.raises(InputError, match="limit of 1,000,000 moves"):
        parse_vrs(START + "???" * (vrs.MAX_MOVES + 1))


@pytest.mark.parametrize("text", ['{"game": "2048"}', "2,2,0/0,0,0/0,0,0", ""])
def test_other_files_are_not_taken_for_replays(text):
    assert not looks_like_vrs(text)


def test_play_can_leave_the_script_without_covering_a_tile():
    imported = parse_vrs(recorded(4)[1])
    for cursor in range(imported.history.cursor + 1):
        game = imported.at(cursor)
        for move in game.legal_moves:
            assert sum(game.play(move).state.tiles) - sum(game.state.tiles) in (2, 4)


def test_practice_on_an_imported_game_needs_only_a_seed_and_a_board():
    imported = parse_vrs(recorded(4)[1])
    game = twenty48.practice(imported, 30)
    assert (game.state.tiles, game.meta.unranked) == (imported.at(30).state.tiles, PRACTICE)
    game = game.play(game.legal_moves[0])
    size, seed, board, _ = game.rules
    assert Game.begin(Twenty48Rules(size, seed, board), game.moves).state == game.state


def test_practice_on_a_seeded_game_is_a_new_game_with_the_same_tiles():
    original, _ = recorded(4)
    game = twenty48.practice(original, 30)
    assert (game.history.line, game.meta.unranked) == (original.moves[:30], PRACTICE)
    assert game.meta.id != original.meta.id
    assert game.play(original.moves[30]).state == original.at(31).state


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_replay_opens_as_downloaded_and_as_saved_from_text(size, encoding, tmp_path):
    game, text = recorded(size)
    (tmp_path / "game.vrs").write_bytes(text.encode(encoding))
    assert read_shared(tmp_path / "game.vrs").state == game.state


def test_the_seed_deals_a_recorded_tile_whose_cell_another_move_has_filled():
    start = parse_vrs(START + record("D", 0, 3)).at(0)
    seeded = Game.begin(start.rules._replace(spawns=None))
    assert start.play("D").state.board[0] == [0, 0, 0, 2]
    assert start.play("R").state.board[0][2:] == [2, 4]
    assert start.play("R").state == seeded.play("R").state
