import json
import shlex
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.maze.helpers import DECOY, drawn
from tui_games import InputError, maze, twenty48
from tui_games.maze.descent import is_descent
from tui_games.maze.formats.code import encode
from tui_games.maze.formats.text import parse_level
from tui_games.play import pasted
from tui_games.play.my_levels import is_new_to_player, keep_level
from tui_games.play.my_packs import keep_pack
from tui_games.play.pasted import Edit, OfferPack, Play, Watch
from tui_games.play.sharing import shared_document

LEVEL = parse_level(DECOY).level
CODE = encode(LEVEL)
REPLAY = "4x4-1_À00À0kÐ2N"
MESSAGES = ["{}", "`{}`", "Try {}.", "({}), and tell me", "```sh\n{}\n```", "> **{}**!"]


def read_pasted(store, text):
    """Paste as a terminal does, with CR for each line end."""
    return pasted.read_pasted(store, text.replace("\r\n", "\n").replace("\n", "\r"))


@pytest.mark.parametrize("message", MESSAGES)
@pytest.mark.parametrize("level", [CODE, f"{CODE[:30]}\n{CODE[30:]}", "first-hiss"])
def test_a_command_deals_its_own_seed_and_fog(store, message, level):
    foggy = read_pasted(store, message.format(f"tui-games maze {level} --seed 41")).game
    assert (foggy.rules.seed, foggy.rules.fog) == (41, True)
    assert foggy.rules.level.title == ("First hiss" if level == "first-hiss" else "The decoy")
    clear = read_pasted(store, message.format(f"tui-games maze {level} --seed 41 --no-fog")).game
    assert (clear.rules.seed, clear.rules.fog) == (41, False)


@pytest.mark.parametrize("options", ["--seed=7 --size=5", "—seed 7 —size 5", "--seed\n7 --size 5"])
def test_a_result_line_of_2048_deals_the_same_game(store, options):
    game = read_pasted(store, f"2048 5×5: 900 points | tui-games 2048 {options}.").game
    assert game.state == twenty48.new_game(seed=7, size=5).state


def test_a_generated_maze_is_dealt_from_both_seeds(store):
    rules = read_pasted(
        store, "tui-games maze --random 9x13 --mixed --map-seed 3 --seed 4"
    ).game.rules
    assert (rules.origin.kind, rules.origin.seed, rules.seed, rules.level.rows) == (
        "mixed",
        3,
        4,
        9,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"tui-games maze {CODE} --seed 4x", "--seed: '4x' is not a whole number"),
        (f"tui-games maze {CODE} --seed", "--seed: expected one"),
        ("tui-games 2048 --size 12", "size"),
        ("tui-games 2048 --seed 1 --json", "has '--json'. Run it in your shell"),
        (CODE[:-3], "cut short or mistyped"),
        (f"{CODE}\n{CODE[:-3]}", "Code 2 of 2"),
        ("/no/such/level.txt", "no such file"),
        ("tui-games 2048 --seed 7 and then --size 5", "'--size' is apart from its command"),
        ("tui-games maze sentry --moves RR..", "has '--moves'"),
        ("tui-games maze --puzzle hrad --seed 1", "apart from its command"),
        ("tui-games maze --seed 5 is fun", "no such file or level"),
        ("hello there", "You can paste a level, a 2048 board"),
        ("Have you tried tui-games 2048's coach?", "You can paste a level"),
        ("tui-games maze.txt", "You can paste a level"),
        ("file://[x", "no such file"),
        pytest.param("`" * 20_000 + "x", "That cannot be opened", id="backticks"),
        ("#####\n#@$.#\n#####", "as a level: it is a Sokoban file"),
        (".", "That cannot be opened"),
    ],
)
def test_what_is_unclear_is_refused_and_never_guessed(store, text, cause):
    with pytest.raises(InputError, match=cause):
        read_pasted(store, text)


def test_a_level_is_offered_until_it_is_kept(store):
    assert is_new_to_player(store, read_pasted(store, f"[{CODE}]").game)
    keep_level(store, LEVEL)
    assert not is_new_to_player(store, read_pasted(store, DECOY).game)


def test_a_row_of_letters_is_not_taken_for_a_code(store):
    text = "OOk" * 14 + "\nP" + "." * 40 + "$\nPlay it with tui-games maze mine.txt"
    assert read_pasted(store, text).game.rules.level.columns == 42


def test_a_board_is_played_and_a_map_with_no_player_is_edited(store):
    assert read_pasted(store, "2,-,-/-,-,-/-,4,-").game.state.tiles[7] == 4
    opening = read_pasted(store, "+--+\n|  |\n+--+")
    assert isinstance(opening, Edit)
    assert opening.work.draft.grid[1] == b"\1\0\0\1"


def test_a_replay_is_watched_as_text_or_as_a_file(store, tmp_path):
    shared = json.dumps(shared_document(twenty48.new_game(seed=1).play("D")))
    (tmp_path / "a.vrs").write_bytes(REPLAY.encode("latin-1"))
    (tmp_path / "b.json").write_text(shared)
    for text in (REPLAY, f"```\n{REPLAY}\n```", shared, tmp_path / "a.vrs", tmp_path / "b.json"):
        opening = read_pasted(store, str(text))
        assert (type(opening), opening.game.moves) == (Watch, "D")


def test_a_dropped_file_opens_however_the_terminal_quotes_it(store, tmp_path):
    path = tmp_path / "my café.txt"
    path.write_text(DECOY)
    forms = [str(path), f'"{path}" ', path.as_uri() + "\r\n"]
    if sys.platform != "win32":
        forms += [shlex.quote(str(path)) + " ", str(path).replace(" ", "\\ ")]
    for form in forms:
        game = read_pasted(store, form).game
        assert (game.meta.source, game.rules.level.digest) == (str(path), LEVEL.digest)
        assert is_new_to_player(store, game)


def test_several_codes_are_a_pack_that_plays_once_it_is_kept(store):
    text = f"First {CODE}, then {encode(drawn('P.$', title='Short'))}."
    opening = read_pasted(store, text)
    assert isinstance(opening, OfferPack)
    assert [entry.name for entry in opening.pack.entries] == ["the-decoy", "short"]
    keep_pack(store, opening.pack)
    opening = read_pasted(store, text)
    assert (type(opening), opening.game.rules.level.title) == (Play, "The decoy")


def test_a_puzzle_and_a_descent_are_dealt_as_their_commands_deal_them(store):
    puzzle = read_pasted(store, "`tui-games maze --puzzle easy --seed 7`").game
    assert puzzle.rules.level.grid == maze.new_puzzle("easy", seed=7).rules.level.grid
    run = read_pasted(store, "Floor 3 | tui-games maze --descent --seed 5 --no-fog.").game
    assert (is_descent(run), run.rules.seed, run.rules.fog) == (True, 5, False)


@pytest.mark.parametrize(
    "text",
    [
        "tui-games 2048 --seed 7\n\nIt is better than --seed 9 --size 5",
        "tui-games 2048 --seed 7 is better than --seed 9",
        "Have you tried tui-games 2048?\n\nStart with tui-games 2048 --seed 7",
        "> tui-games 2048 --\n> seed 7",
        "tui-games 2048 --size 4 \\\n  --seed 7",
        "replay this: tui-games 2048 with --seed 7",
        "Hi\n---\ntui-games 2048 --seed 7\n---\nJo",
    ],
)
def test_the_words_around_a_command_do_not_change_its_game(store, text):
    assert read_pasted(store, text).game.state == twenty48.new_game(seed=7).state


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("tui-games maze --daily is fun", "descent"),
        ("tui-games maze --descent, go", "descent"),
        ("tui-games maze --seed 3 sentry", "Sentry"),
    ],
)
def test_prose_after_an_option_is_no_level_but_a_name_is(store, text, kind):
    game = read_pasted(store, text).game
    assert ("descent" if is_descent(game) else game.rules.level.title) == kind


def test_a_fenced_board_opens(store):
    assert read_pasted(store, "```text\n2 0 0\n0 0 0\n0 4 0\n```\n").game.state.tiles[7] == 4


FRAGMENTS = [
    *["tui-games ", "tui-games maze ", "tui-games 2048", " --seed ", " --board ", " --size", "--"],
    *["file://", "~", "/", ".txt", "[", "'s", '"', "`", "```", "\\", "\0", "\n", " ", "---\n", "7"],
    *["P.$", "#", "pack:", "title:", "mz2", CODE, REPLAY, "4x4-", '{"moves": "L"', '{"grid":', "}"],
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=8).map("".join))
@example("~\0/x")
@example("~nobody-at-all/x")
def test_any_text_gives_something_to_open_or_a_message(store, text):
    try:
        opening = read_pasted(store, text)
    except InputError as error:
        assert str(error)
    else:
        assert isinstance(opening, Play | Watch | Edit | OfferPack)
