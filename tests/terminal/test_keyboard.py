"""The reader of keys, with no process and no clock."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.events import Key, MouseEvent, Paste

from tui_games.tui.terminal.keyboard import Keyboard

SILENCE = None
PASTE, END = b"\x1b[200~", b"\x1b[201~"


def events(*arrivals):
    keyboard = Keyboard("utf-8")
    for data in arrivals:
        yield from keyboard.silence() if data is SILENCE else keyboard.feed(data)


def name(event):
    if isinstance(event, Key):
        return event.key
    if isinstance(event, Paste):
        return f"<{event.text}>"
    kind = type(event).__name__
    return f"{kind}@{event.x},{event.y}" if isinstance(event, MouseEvent) else kind


def keys(*arrivals):
    return " ".join(map(name, events(*arrivals)))


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [
        ([b"\x1b[", SILENCE, SILENCE, b"D"], "left"),
        ([b"\x1b[1;", SILENCE, b"2D"], "shift+left"),
        ([b"\x1b", b"[D"], "left"),
        ([b"\x1b", SILENCE, SILENCE, b"[D"], "escape left"),
        ([b"\x1b", SILENCE, b"OD"], "escape left"),
        ([b"\x1b", SILENCE, b"[<35;2", b";3M"], "escape MouseMove@1,2"),
        ([b"\x1b", SILENCE, b"[200~sad" + END], "escape <sad>"),
        ([b"\x1b", SILENCE, b"d"], "escape d"),
        ([b"\x1b\r\x1b\x1b[D"], "escape enter escape left"),
        ([b"\xe9w\xe9\x1b[Da\xff"], "w left a"),
        ([b"\x1b[M \xc8\x30w"], "MouseDown@167,15 w"),
        ([b"\x1b[[Aw"], "f1 w"),
        ([b"\x1b[?1;2cw"], "w"),
        ([b"\x1b[", SILENCE, b"\x03"], "ctrl+c"),
    ],
)
def test_late_and_stray_bytes_never_become_another_key(arrivals, expected):
    assert keys(*arrivals) == expected


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [
        ([b"\x1b", SILENCE, b"[", SILENCE, b"s"], "escape left_square_bracket s"),
        ([b"\x1b", SILENCE, b"[s"], "escape left_square_bracket s"),
        ([b"\x1b", SILENCE, b"O", b"s"], "escape O s"),
        ([b"\x1b[", SILENCE, b"s"], "s"),
        ([b"\x1b[", SILENCE, b"4", b"s"], "4 s"),
        ([b"\x1bO", SILENCE, b"s"], "s"),
    ],
)
def test_a_key_that_looks_like_the_start_of_a_sequence_swallows_no_other(arrivals, expected):
    assert keys(*arrivals) == expected


@pytest.mark.parametrize(
    ("arrivals", "expected"),
    [
        ([b"\x1bb"], "alt+b"),
        ([b"\x1bq"], "alt+q"),
        (["\x1bц".encode()], "alt+ц"),
        ([b"\x1b\x1b[D" * 2], "alt+left alt+left"),
        ([b"on\x1b\x7fe"], "o n ctrl+w e"),
        ([b"\x1b", b"b"], "escape b"),
        ([b"w\x1bq"], "w escape q"),
        ([b"\x1b\x1b", SILENCE], "escape escape"),
    ],
)
def test_alt_with_a_key_is_told_from_escape_and_then_a_key(arrivals, expected):
    assert keys(*arrivals) == expected


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (b"\x03", "ctrl+c"),
        (b"\x1b[99;5u", "ctrl+c"),
        (b"\x1b[D", "left"),
        (b"\x1b", "escape"),
        (b"q", "q"),
        (PASTE + b"again" + END, "<again>"),
    ],
)
def test_a_paste_with_no_end_swallows_no_later_key(later, expected):
    assert keys(PASTE + b"sad", SILENCE, later, SILENCE) == f"BrokenPaste {expected}"


@pytest.mark.parametrize("cut", [1, 20, -8, -6, -3])
def test_a_paste_that_a_slow_link_holds_up_is_still_one_paste(cut):
    rest = b"wasd" * 10 + END
    arrivals = PASTE + rest[:cut], SILENCE, rest[cut:][:15], rest[cut:][15:]
    assert keys(*arrivals) == f"<{'wasd' * 10}>"


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ("1489::99;5u", "ctrl+c"),  # Hebrew.
        ("1572::99;5u", "ctrl+c"),  # Arabic.
        ("3649::99;133u", "ctrl+c"),  # Thai, with Num Lock on.
        ("1489;5u", "ctrl+c"),  # From a terminal that does not report the key's place.
        ("1089;69u", "ctrl+c"),
        ("99::105;5u", "ctrl+c"),  # Dvorak goes by the letter.
        ("1089::99;;1089u", "\N{CYRILLIC SMALL LETTER ES}"),
        ("97:65;2;65u", "A"),
        ("47:63;2;63u", "question_mark"),
        ("97;1:1u", "a"),
        ("97;1:2;97u", "a"),
        ("97;1:3u", ""),  # A release.
        ("1;1:1D", "left"),
        ("3;2:1~", "shift+delete"),
        ("13u", "enter"),
        ("57409;129;46u", "full_stop"),
        ("57409u", "full_stop"),
        ("57413;129;43u", "plus"),
        ("57414u", "enter"),
        ("57403;129;52u", "4"),
        ("9999999u", ""),
        ("1:2:3:4u", ""),
    ],
)
def test_keys_under_the_kitty_protocol(sent, expected):
    assert keys(f"\x1b[{sent}w".encode()).split() == [*expected.split(), "w"]


@pytest.mark.parametrize("word", ["你好", "sad", "цфыв", "a word of many letters"])
def test_a_word_from_an_input_method_is_text_and_not_keys(word):
    points = ":".join(str(ord(letter)) for letter in word)
    found = [(key.key, key.character) for key in events(f"\x1b[0;;{points}u".encode())]
    assert found == [("composed", letter) for letter in word]


@given(st.lists(st.integers(0, 50)))
def test_it_does_not_matter_where_the_bytes_are_cut(cuts):
    data = "w\x1b[Dц\x1bOA\x1b[200~P.\x1b$é\x1b[201~\x1b[1;2Aq".encode()
    edges = [0, *sorted(cuts), None]
    arrivals = (data[start:end] for start, end in pairwise(edges))
    assert keys(*arrivals) == "w left ц up <P.\x1b$é> shift+up q"


FIELDS = st.lists(st.sampled_from([*"0159;;::<?", "48;", "200", "57409", "9999999"]), max_size=12)


@given(st.lists(st.tuples(FIELDS, st.sampled_from("u~ARMmt"))), st.binary())
def test_ctrl_c_works_after_any_bytes(sequences, noise):
    data = "".join(f"\x1b[{''.join(fields)}{end}" for fields, end in sequences).encode()
    assert keys(data, noise, b"...", SILENCE, b"\x03").endswith("ctrl+c")


@pytest.mark.parametrize(
    "path",
    [
        "'/home/me/Downloads/level.txt'",
        "'/home/me/one level.txt' '/home/me/café.txt' ",
        "/home/me/one\\ level.txt",
        "~/level.txt",
        "file:///home/me/level.txt",
        '"C:\\Users\\me\\level.txt"',
    ],
)
def test_a_path_that_is_typed_all_at_once_is_a_dropped_file(path):
    assert keys(path.encode()) == f"<{path}>"
    assert keys(b"\x1b[I" + path.encode() + b"\x1b[D") == f"AppFocus <{path}> left"


def test_keys_that_arrive_together_are_not_taken_for_a_path():
    assert keys(b"wasdwasd/wasd") == "w a s d w a s d slash w a s d"
    assert keys(b"////") == "slash slash slash slash"
    assert keys(b"/", b"t", b"m", b"p") == "slash t m p"
