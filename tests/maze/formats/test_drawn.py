import json
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.maze.helpers import DECOY, drawn
from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.text import (
    format_draft,
    format_level,
    parse_draft,
    parse_level,
    survives_saving,
)
from tui_games.maze.level import DOOR, TREASURE
from tui_games.maze.rules import MazeRules

GRID = drawn(".P.O.. ...... k^O.D. H~...$").grid
FRAMED = "********\n* P O  *\n*      *\n*k^O D *\n*H~   $*\n********\n"
PLAIN = " P O  \n      \nk^O D \nH~   $\n"
TRIMMED = " P O\n\nk^O D\nH~   $"

SAME = {
    "framed": FRAMED,
    "plain": PLAIN,
    "trimmed": TRIMMED,
    "hashes and dots": PLAIN.replace(" ", ".").replace("O", "#"),
    "trailing spaces": TRIMMED.replace("\n", "  \n") + "  ",
    "dots and trailing spaces": PLAIN.replace(" ", ".").replace("\n", " \n"),
    "indented": textwrap.indent(TRIMMED, "    "),
    "indented with tabs": textwrap.indent(PLAIN, "\t"),
    "indented with its header": textwrap.indent("4 6\n" + TRIMMED, "  "),
    "indented under its header": "4 6\n" + textwrap.indent(TRIMMED, "    "),
    "percent walls": PLAIN.replace("O", "%"),
    "generated, with trailing spaces": PLAIN.replace("O", "%").replace("\n", " \n"),
    "coloured": PLAIN.replace("O", "\x1b[1;32mO\x1b[0m"),
    "bars": PLAIN.replace("O", "|"),
    "box drawing": PLAIN.replace("O", "╬"),
    "underlined title": f"Cellar\n---\n{PLAIN}---\nThe end\n",
    "blocks": PLAIN.replace("O", "█"),
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "no-break spaces": PLAIN.replace(" ", "\u00a0"),
    "blank lines around": f"\n\n{PLAIN}\n\n",
    "under a header": "4 6\n2\n" + TRIMMED,
    "framed under a header": "4x6\n" + FRAMED,
    "indented frame": "  " + FRAMED.replace("\n", "  \n\n  "),
    "frame with a short row": FRAMED.replace("*      *", "**"),
    "fenced": f"```text\n{PLAIN}```\n",
    "notes": f"Cellar, level 2\n-----\n// mine\n{PLAIN}\nDrawn on a Tuesday\n",
    "level check": f"mine: 4×6, 3 snakes\n{FRAMED}par 9 on seed 4: RRDD\nno problems\n",
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_is_the_same_level(form):
    assert parse_level(SAME[form]).level.grid == GRID


@pytest.mark.parametrize("text", ["   \nP $\n   \n", "3 3\n\nP $\n\n"])
def test_a_first_or_last_row_may_be_all_floor(text):
    assert parse_level(text).level.grid == drawn("... P.$ ...").grid


@pytest.mark.parametrize("body", ["P $", "1 3\n3 0 5", "3 0 0 5"])
def test_options_stand_above_either_kind_of_map(body):
    level = parse_level(f"Title: No. #1 // two\ntip: Go 5 7\nSEED : 12\nmap: Known\n\n{body}").level
    assert (level.title, level.tip, level.seed, level.known) == (
        "No. #1 // two",
        "Go 5 7",
        12,
        True,
    )


def test_a_note_that_starts_like_an_option_does_not_stop_a_numeric_map():
    level, remarks = parse_level("map: cellar\n1 3\n3 0 5")
    assert level.title == "map: cellar"
    assert remarks == ["line 1: the map is lit, known or unknown, not 'cellar'"]


def test_what_the_game_draws_loads_again():
    level = parse_level(DECOY).level
    rules = MazeRules(level, 0, fog=False)
    assert parse_level(rules.draw(rules.start())).level.grid == level.grid
    assert parse_level(format_level(level)).level.digest == level.digest


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("###\n#A#\n#B#", "line 2: 'A' is not a piece. The pieces are: space or . floor"),
        ("XXXX\nP..$", "line 1: 'X' is not a piece"),
        ("P..\n\t.$", "line 2: '\\t' is not a piece"),
        ("P..\nsome words\n..$", "line 2: 's' is not a piece"),
        ("P.K.D$", "line 1: 'K' is not a piece"),
        ("P..\n.P$", "line 2: a second player (P)"),
        ("X,X,X\nX,P,$", "line 1: 'X' is not a piece. The pieces are:"),
        (FRAMED + FRAMED, "line 8: this is outside the map, and looks like a second level"),
        (FRAMED + "\nP.$", "line 8: this is outside the map"),
        ("3 0 5\n\n#P$#", "line 3: this is outside the map"),
        ("P.$\n\nP.$", "line 3: a second player (P)"),
        ("P..", "it has no treasure ($)"),
        ("P.\n.#\n#$", "line 3: there is no way to the treasure: walls cut it off"),
        ("PD$", "line 1: there is no way to the treasure: a door (D) needs a key (k)"),
        ("PD$k", "line 1: there is no way to the treasure: no key (k) can be reached"),
        ("P$HHHH", "it has 4 hunters (H), and the limit is 3"),
        ("3 3\nP..\n..$", "line 1: the level has 2 rows, not 3. If the size above"),
        (
            "2 2\nP.\n..$",
            "line 3: this row has 3 cells, not 2. If the size above the map is wrong",
        ),
        ("****\n*P$*\n", "line 1: the frame that starts here has no bottom edge"),
        ("map: knwon\nP$", "line 1: the map is lit, known or unknown"),
        ("seed: -1\nP$", "line 1: a seed is a whole number"),
        ("P$" + "." * 999, "1 × 1,001 cells is past the size limit"),
        ("P" + "\n" * 2_000 + "$", "2,001 × 1 cells is past the size limit"),
        ('{"grid": [[3, 5]', "it starts like a shared game, but its JSON is broken"),
        ('{"game": "2048", "board": [[2]]}', "it is not a shared maze game"),
        ('{"grid": [[3, 5], [0, 16]]}', "row 2 of its grid may hold only the numbers 0 to 15"),
        ('{"grid": [[3, 5]], "seed": "1"}', "its seed is not a whole number"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(text, cause):
    with pytest.raises(InputError) as refusal:
        parse_level(text)
    assert str(refusal.value).startswith(cause)


@st.composite
def drafts(draw):
    numeric = draw(st.booleans())
    columns, most = draw(st.integers(1, 5)), TREASURE if numeric else DOOR
    row = st.lists(st.integers(0, most) | st.just(0), min_size=columns, max_size=columns)
    words = st.text("ab 57#/*:,;P$é", max_size=12)
    return Draft(
        tuple(map(bytes, draw(st.lists(row, min_size=1, max_size=4)))),
        draw(words),
        draw(words),
        draw(st.none() | st.integers(0, MAX_SEED)),
        draw(st.booleans()),
        numeric,
    )


@settings(max_examples=100)
@given(drafts())
def test_any_draft_survives_its_file(draft):
    text = format_draft(draft)
    assert parse_draft(text) == draft
    assert survives_saving(text)


def test_a_numeric_draft_with_a_new_piece_is_saved_as_a_drawing():
    draft = Draft.of(drawn("Pk$"))._replace(numeric=True)
    assert format_draft(draft) == "*****\n*Pk$*\n*****\n"


def test_an_unfinished_draft_loads_and_says_what_is_missing():
    draft = parse_draft("3 0 0 0\n0 0 0 0")
    assert draft.numeric
    with pytest.raises(InputError, match=r"^it has no treasure \(\$\)$"):
        draft.level()


@pytest.mark.parametrize(
    ("text", "dropped"),
    [
        ("title: Cellar\r\n****\r\n*P$*\r\n****\r\n\r\n", False),
        ("3 0 0 5", False),
        ("3,0,0,5", True),
        ("####\n#P$#\n####", True),
        ("type octile\nheight 1\nwidth 3\nmap\nP@$", True),
        ("# mine\n1 3\n3 0 5", True),
        ("1 3\n3 0 5 // short", True),
        ("1 3\n3 0 5\nThe end", True),
        ("title: Cellar\nBy me\nP$", True),
        (DECOY + "Try the left\n", True),
        (json.dumps({"grid": [[3, 5]], "moves": "R"}), True),
    ],
)
def test_saving_is_known_to_drop_what_the_editor_does_not_write(text, dropped):
    assert survives_saving(text) != dropped


@settings(max_examples=300)
@given(
    st.sampled_from(list(SAME.values())), st.integers(0, 60), st.text("P$*#/1 2\n\tx", max_size=6)
)
def test_no_drawing_raises_anything_but_an_input_error(text, start, junk):
    with suppress(InputError):
        grid = parse_draft(text[:start] + junk + text[start + 3 * len(junk) :]).grid
        assert len(set(map(len, grid))) == 1


def test_a_maze_as_generators_print_it_has_walls():
    level = parse_level("+--+--+\n|P |  |\n+  +--+\n|    $|\n+-----+").level
    assert level.grid == drawn("OOOOOOO OP.O..O O..OOOO O....$O OOOOOOO").grid
    assert parse_draft("┌─┐\n│ │\n└─┘").grid == (b"\1\1\1", b"\1\0\1", b"\1\1\1")


def test_a_header_can_say_that_the_first_column_is_floor():
    assert parse_level("2 3\n P\n  $").level.grid == drawn(".P. ..$").grid


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("P.@.$\n..@..", "it has 2 lanterns (@) and no wall: if they are walls, draw them as #"),
        ("P.$\nmap: known", "line 2: options go above the map"),
    ],
)
def test_what_may_have_been_misread_is_a_remark(text, remark):
    assert parse_level(text).remarks == [remark]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("######\n#.$@ #\n######", "Sokoban"),
        ("; 1\n\n#####\n#@$.#\n#####\nTitle: Push it\n\n; 2\n\n######\n#*+$ #\n######", "Sokoban"),
        ("title Mine\n\nPlayer\nred\n.000.\n\nLEVELS\n\n#P.*O#", "PuzzleScript"),
    ],
)
def test_a_file_of_another_game_is_refused_as_that_even_in_the_editor(text, game):
    with pytest.raises(InputError, match=f"^it is a {game}"):
        parse_draft(text)


@pytest.mark.parametrize("text", ["#@$.\nP...", "#@$.P#", "#@..$#"])
def test_a_map_of_ours_is_not_taken_for_sokoban(text):
    assert parse_draft(text).grid
