import random
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.maze.helpers import DECOY, drawn
from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.formats import code
from tui_games.maze.formats.code import decode, encode, find_codes, looks_like_code
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.range_coder import Model, Packer, Unpacker
from tui_games.maze.formats.text import parse_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.level import DOOR, FLOOR, KEY, LANTERN, PLAYER, SNAKES, TREASURE, WALL, Level

DECOY_CODE = "mz1ZTfzAAUACwG24Tpg-ZsQpBg2qnWlzCJ6lbM9CifM-rR5SG8XCz3kzR8u7SmB2LzfxiBTpTVl"


def test_a_code_means_the_same_level_for_ever():
    assert Draft.of(decode(DECOY_CODE)) == Draft.of(parse_level(DECOY).level)


def test_every_bundled_level_survives_as_one_plain_word():
    for level in map(bundled_level, CAMPAIGN):
        word = encode(level)
        assert re.fullmatch(r"[a-z][\w-]+", word, re.ASCII)
        assert looks_like_code(word)
        assert Draft.of(decode(word)) == Draft.of(level)


@pytest.mark.parametrize("seed", [None, 0, 255, MAX_SEED])
def test_a_code_holds_the_seed_and_any_script(seed):
    level = drawn("Pk.D$", title="洞穴 №2", tip="Ça va?", seed=seed, known=True)
    assert Draft.of(decode(encode(level))) == Draft.of(level)


def test_a_generated_15_by_25_level_fits_200_characters_with_its_words():
    for seed in range(3):
        grid = generate(15, 25, seed, mixed=True).level.grid
        level = Level(grid, "The long leash", CAMPAIGN["the-long-leash"], seed=999_999)
        assert len(encode(level)) < 200
        assert Draft.of(decode(encode(level))) == Draft.of(level)


def test_a_crowded_15_by_25_level_keeps_its_title_and_tip_whole():
    chance = random.Random(0)
    for _ in range(10):
        cells = chance.choices(SNAKES[:-1], k=100) + [LANTERN, KEY, DOOR] * 10
        cells += chance.choices([FLOOR, WALL], k=373 - len(cells))
        chance.shuffle(cells)
        cells = [PLAYER, TREASURE, *cells]
        rows = [cells[start : start + 25] for start in range(0, 375, 25)]
        level = Level(rows, "A crowded room", "洞穴 and words" * 16, MAX_SEED, True)
        assert Draft.of(decode(encode(level))) == Draft.of(level)


def test_every_cut_and_every_slip_is_refused_as_such():
    cuts = [DECOY_CODE[:length] for length in range(3, len(DECOY_CODE))]
    slips = [
        DECOY_CODE[:index] + slip + DECOY_CODE[index + 1 :]
        for index, right in enumerate(DECOY_CODE)
        for slip in ("", "A", "9", "_", right.swapcase(), right * 2)
        if slip != right
    ]
    for word in cuts + slips:
        assert looks_like_code(word)
        with pytest.raises(InputError, match="cut short or mistyped"):
            decode(word)


def test_a_code_that_was_wrapped_still_loads():
    wrapped = f" {DECOY_CODE[:30]}\r\n{DECOY_CODE[30:]}\n"
    assert looks_like_code(wrapped)
    assert decode(wrapped).title == "The decoy"


@pytest.mark.parametrize("word", ["first-steps", "mz1.txt", "mz1/level", "P..$", ""])
def test_a_name_does_not_look_like_a_code(word):
    assert not looks_like_code(word)


@pytest.mark.parametrize(
    ("side", "cause"),
    [(60_000, "past the size limit"), (10, "it has no player")],
)
def test_a_code_of_an_impossible_level_is_refused(side, cause):
    packer = Packer()
    packer.write([SNAKES[0]] * 1_000, Model(code._PIECE_WEIGHTS[1]))
    with pytest.raises(InputError, match=cause):
        decode(code._format_code(1, code._HEADER.pack(side, side, 0) + packer.finish()))


@given(st.lists(st.integers(0, 4) | st.just(4), max_size=400))
def test_packing_gives_back_what_went_in(symbols):
    packer = Packer()
    packer.write(symbols, Model([9, 3, 1, 1, 1]))
    assert list(Unpacker(packer.finish()).read(len(symbols), Model([9, 3, 1, 1, 1]))) == symbols


@pytest.mark.parametrize("form", ["`{}`", "({}).", "<{}>,", "**{}**!", "_{}_", "Try {}, it is fun"])
@pytest.mark.parametrize("wrap", ["", "\n", "\r\n> ", " │\n│ "])
def test_a_code_is_found_in_a_message(form, wrap):
    text = form.format(wrap.join(textwrap.wrap(DECOY_CODE, 20, break_on_hyphens=False)))
    assert list(find_codes(f"{text}\nand {text} too")) == [DECOY_CODE] * 2


def test_a_long_code_is_found_however_many_lines_it_takes():
    word = encode(generate(61, 61, 1).level)
    lines = [word[start : start + 16] for start in range(0, len(word), 16)]
    assert list(find_codes("\n".join(lines) + " enjoy")) == [word]
