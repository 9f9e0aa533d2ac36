import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tui_games.core.errors import InputError
from tui_games.maze.formats.text import format_level, parse_level, read_level
from tui_games.maze.routes import shortest_route

GRID = [[3, 0, 1, 0], [0, 2, 1, 5], [0, 0, 0, 4]]
CLEAN = "3 4\n2\n3 0 1 0\n0 2 1 5\n0 0 0 4\n"
ROWS = CLEAN.split("\n", 2)[2]

SAME = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "blank lines and indents": "\n  " + CLEAN.replace("\n", "  \n\n  "),
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "zero-width spaces": CLEAN.replace(" ", " \u200b"),
    "full-width digits": CLEAN.translate({48 + n: 0xFF10 + n for n in range(10)}),
    "run together": "3 4\n2\n" + ROWS.replace(" ", ""),
    "run together, no count": "3 4\n" + ROWS.replace(" ", ""),
    "header on one line": "3 4 2\n" + ROWS,
    "header on three lines": "3\n4\n2\n" + ROWS,
    "header with an x": "3x4\n" + ROWS,
    "labelled header": "Rows: 3\nColumns: 4\nWalls: 2\n" + ROWS,
    "no header": ROWS,
    "no header, run together": ROWS.replace(" ", ""),
    "no header, with a title": "Cellar\n" + ROWS.replace(" ", ","),
    "no count": "3 4\n" + ROWS,
    "stale count": "3 4\n1000\n" + ROWS,
    "title": "Cellar, level 2\n=======\n" + CLEAN,
    "title that starts with a number": "2 ways in, 1 way out\n" + CLEAN,
    "title that is nearly a number": "L10\n" + CLEAN,
    "comments": "# mine\n3 4 # size\n2 // walls\n" + ROWS + "# end\n",
    "note below": CLEAN + "\nDrawn on 2031-05-17\n",
    "fenced": "```text\n" + CLEAN + "```\n",
    "csv": "3,4,,\n2,,,\n" + ROWS.replace(" ", ",") + ",,,\n",
    "csv with sep": "sep=;\n3;4;2;\n" + ROWS.replace(" ", ";"),
    "csv from column B": "".join(f",{line}\n" for line in CLEAN.replace(" ", ",").splitlines()),
    "quoted csv": "".join('"' + line.replace(" ", '","') + '"\n' for line in CLEAN.splitlines()),
    "decimals": CLEAN.replace(" ", ".0,").replace("\n", ".00\n"),
    "decimal commas": "3,0;4,0;;\n2,0;;;\n" + ROWS.replace(" ", ",0;").replace("\n", ",00\n"),
    "numpy": CLEAN.replace(" ", ".000e+00 ").replace("\n", ".000e+00\n"),
    "exponents": CLEAN.replace(" ", "E+00,"),
    "python lists": "3 4\n[" + ",\n".join(map(json.dumps, GRID)) + "]",
    "markdown table": "3 4\n|---|---|\n" + ROWS.replace(" ", " | "),
    "dos end of file": CLEAN + "\x1a",
}


def grid_of(file):
    return [list(row) for row in file.level.grid]


@pytest.mark.parametrize("form", SAME)
def test_every_form_is_the_same_level(form, tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(SAME[form].encode())
    assert grid_of(read_level(path)) == GRID


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", [CLEAN, "Café cellar\r\n" + CLEAN, SAME["no-break spaces"]])
def test_every_encoding_is_the_same_level(encoding, text, tmp_path):
    path = tmp_path / "level.txt"
    path.write_bytes(text.encode(encoding))
    assert grid_of(read_level(path)) == GRID


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "there is no level in it"),
        ("just some words\n", "there is no level in it"),
        (ROWS.replace("0 0 0 4", "0 0 4"), "line 3: this row has 3 cells, not 4 like the first"),
        (ROWS.replace("3 0", "O 0"), "line 1: 'O' is not a cell"),
        (
            "4 3 1\n3 0 1\n0 0 5\n",
            "line 1: the level has 2 rows, not 4. If the size above",
        ),
        ("2 4\n3 0 1\n0 0 5\n", "line 2: this row has 3 cells, not 4. If the size above"),
        ("4 5\n1 1 P\n2 2 O\n", "line 2: this row has 3 cells, not 5. If the size above"),
        ("1 1 P\n2 2 O\n", "there is no level in it"),
        (CLEAN.replace("0 2 1 5", "2 1 5"), "line 4: this row has 3 cells, not 4"),
        (CLEAN.replace("0 2 1 5", "0 0 2 1 5"), "line 4: this row has 5 cells, not 4"),
        (CLEAN.replace("0 0 0 4\n", ""), "line 1: the level has 2 rows, not 3"),
        (CLEAN + "0 0 0 0\n", "line 6: the level has 4 rows, not 3"),
        ("3 4\n0000\n" + ROWS.replace(" ", ""), "line 5: the level has 4 rows, not 3"),
        (CLEAN.replace("0 2 1", "0 7 1"), "line 4: '7' is not a cell"),
        (CLEAN.replace("0 2 1", "0 10 1"), "line 4: '10' is not a cell"),
        (CLEAN.replace("0 2 1", "0 -1 1"), "line 4: '-1' is not a cell"),
        (CLEAN.replace("0 2 1", "0 1.5 1"), "line 4: '1.5' is not a cell"),
        (CLEAN.replace("0 2 1", "unknown 2 1"), "line 4: 'unknown' is not a cell"),
        (CLEAN.replace("0 2 1", "#N/A 2 1"), "line 4: '#N/A' is not a cell"),
        (CLEAN.replace("0 0 0 4", "O O O 4"), "line 5: 'O' is not a cell (the letter O"),
        (CLEAN.replace("3 0", "0 0"), "it has no player"),
        (CLEAN.replace("1 5", "1 0"), "it has no treasure"),
        (CLEAN.replace("0 4", "0 3"), "line 5: a second player"),
        (CLEAN.replace("0 0 0 4", "0 0 1 4"), "line 4: there is no way to the treasure"),
        ("900000 900000\n0\n3 5\n", "line 1: 900,000 × 900,000 cells is past the size limit"),
        ("0 0\n", "line 1: a level needs at least one row"),
        (
            "9 12 3\n1 4 3\n2 4 3\n",
            "line 2: this row has 3 cells, not 12. If the size above the map is wrong,"
            " you can leave it out. A list of positions is another format",
        ),
        ("1 103\n35" + "4" * 101, "it has 101 snakes, and the limit is 100"),
    ],
)
def test_a_refusal_names_the_file_the_cause_and_the_line(text, cause, tmp_path):
    path = tmp_path / "bad.txt"
    path.write_text(text)
    with pytest.raises(InputError) as refusal:
        read_level(path)
    assert str(refusal.value).startswith(f"{path}: {cause}")


def test_a_folder_a_picture_and_a_huge_file_are_refused(tmp_path):
    picture, huge = tmp_path / "map.png", tmp_path / "huge.txt"
    picture.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4)
    huge.write_bytes(b"0" * (16 * 1024 * 1024 + 1))
    for path, cause in ((tmp_path, "a folder"), (picture, "not a text file"), (huge, "16 MB")):
        with pytest.raises(InputError, match=cause):
            read_level(path)


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("2 1\n0\n3\n5", [[3], [5]]),
        ("2 1\n3\n5", [[3], [5]]),
        ("1 2\n35", [[3, 5]]),
        ("3 0 1\n0 0 5", [[3, 0, 1], [0, 0, 5]]),
        ("301\n005", [[3, 0, 1], [0, 0, 5]]),
    ],
)
def test_a_narrow_level_is_not_mistaken_for_its_wall_count(text, grid):
    assert grid_of(parse_level(text)) == grid


def test_a_stale_wall_count_is_a_remark():
    assert parse_level("3 4 7\n" + ROWS).remarks == ["it says that it has 7 walls, but it has 2"]
    assert parse_level(CLEAN).remarks == []


def test_a_title_loses_its_control_characters():
    assert parse_level("[b]Cellar\x1b]0;x\x07\n" + CLEAN).level.title == "[b]Cellar]0;x"


def test_a_level_is_written_plainly():
    assert format_level(parse_level(SAME["csv"]).level) == CLEAN


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(list(SAME.values())))
    start = draw(st.integers(0, len(text)))
    junk = draw(st.text("0123459 \n,.-x²٣") | st.text(max_size=4))
    return (text[:start] + junk + text[start + draw(st.integers(0, 8)) :]).encode()


@settings(max_examples=200)
@given(mangled() | st.binary())
def test_no_file_raises_anything_but_an_input_error(tmp_path, data):
    path = tmp_path / "any.txt"
    path.write_bytes(data)
    with suppress(InputError):
        assert shortest_route(read_level(path).level) > 0


@pytest.mark.parametrize("note", ["-- Den --", "== Den ==", "| Den |", "── Den ──", "k = key"])
def test_a_note_in_punctuation_that_is_also_a_piece_is_still_a_note(note):
    for text in (f"{note}\nP.#\n..$\n", f"P.#\n..$\n{note}\n"):
        assert grid_of(parse_level(text)) == [[3, 0, 1], [0, 0, 5]]
