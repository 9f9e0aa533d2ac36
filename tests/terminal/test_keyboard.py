from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_games.tui.terminal.keyboard import ESCAPE, Composed, Keyboard, Pasted, WithAlt

LEFT = "\x1b[D"


def keys(*arrivals):
    """`None` is a silence long enough to settle a lone ESC."""
    keyboard, found = Keyboard("utf-8"), []
    for data in arrivals:
        for piece in keyboard.give_up() if data is None else keyboard.feed(data):
            found += [piece] if not isinstance(piece, str) or piece[0] == ESCAPE else piece
    return found


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [
        ([b"\x1b[", None, None, b"D"], [LEFT]),
        ([b"\x1b", b"[D"], [LEFT]),
        ([b"\x1b", None, b"[D"], [ESCAPE, LEFT]),
        ([b"\x1b", None, b"d"], [ESCAPE, "d"]),
        ([b"\x1b\r\x1b\x1b[D"], [ESCAPE, "\r", ESCAPE, LEFT]),
        ([b"\xe9w\xe9\x1b[Da"], ["w", LEFT, "a"]),
        ([b"\x1b[M \xc8\x30w"], ["\x1b[<0;168;16M", "w"]),
        ([b"\x1b[[Aw"], ["\x1b[[A", "w"]),
        ([b"\x1b[", None, b"\x03"], ["\x03"]),
    ],
)
def test_late_and_stray_bytes_never_become_another_key(arrivals, expected):
    assert keys(*arrivals) == expected


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [
        ([b"\x1bb"], [WithAlt("b")]),
        ([b"\x1bq"], [WithAlt("q")]),
        (["\x1bц".encode()], [WithAlt("ц")]),
        ([b"\x1b\x1b[D" * 2], [WithAlt(LEFT)] * 2),
        ([b"on\x1b\x7fe"], ["o", "n", WithAlt("\x7f"), "e"]),
        ([b"\x1b", b"b"], [ESCAPE, "b"]),
        ([b"w\x1bq"], ["w", ESCAPE, "q"]),
        ([b"\x1b\x1b", None], [ESCAPE, ESCAPE]),
    ],
)
def test_alt_with_a_key_is_told_from_escape_and_then_a_key(arrivals, expected):
    assert keys(*arrivals) == expected


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ("1089;5", ["99;5"]),
        ("1089;69", ["99;69"]),
        ("1089;;1089", ["1089;;1089"]),
    ],
)
def test_under_kitty_ctrl_goes_by_the_place_of_the_key(sent, expected):
    assert keys(f"\x1b[{sent}u".encode()) == [f"\x1b[{each}u" for each in expected]


@pytest.mark.parametrize("word", ["你好", "sad", "цфыв", "a word of many letters"])
def test_a_word_from_an_input_method_is_text_and_not_keys(word):
    points = ":".join(str(ord(letter)) for letter in word)
    assert keys(f"\x1b[0;;{points}u".encode()) == [Composed(word)]


@given(st.lists(st.integers(0, 50)))
def test_it_does_not_matter_where_the_bytes_are_cut(cuts):
    data = f"w{LEFT}ц\x1bOA\x1b[200~P.\x1b$é\x1b[201~\x1b[1;2Aq".encode()
    edges = [0, *sorted(cuts), None]
    arrivals = (data[start:end] for start, end in pairwise(edges))
    assert keys(*arrivals) == ["w", LEFT, "ц", "\x1bOA", Pasted("P.\x1b$é"), "\x1b[1;2A", "q"]
