"""How line mode reads what is typed or piped."""

import io
import random
import re
import subprocess
import sys

import pytest

from tests.plain.support import WAYS, game_of, session_for, session_on
from tests.support import maze, saved, twenty48
from tui_games.store.store import Store


def test_yes_does_not_answer_an_earlier_question(store):
    session = session_on(store, "map: lit\nP...$\nOOOvO")
    replies = [session.answer(word) for word in ("d", "d", "a", "yes")]
    assert (replies[-1], game_of(session).moves) == ("Nothing has changed.", "RL")


@pytest.mark.parametrize("word", ["dance", "left left", "\x1b[Z", "fog", "x" * 9999])
def test_an_unknown_word_gets_one_line_and_changes_nothing(talk, word):
    [line] = talk(f"{word}\n", "2048")
    assert ("not a command" in line, line.isprintable(), len(line) < 80) == (True,) * 3
    assert Store().resume("2048") is None


def test_the_players_own_letters_apply(talk, store):
    store.settings.set("keyboard", "AZERTY")
    store.settings.set("key.undo", "x")
    store.writer.flush()
    saved(maze("P...$", "RR"))
    assert [line[:5] for line in talk("q\nx\n", "maze")] == ["Left.", "Move "]


def test_cyrillic_letters_are_read_by_their_keys(talk):
    saved(maze("P...$", "RR"))
    assert [line[:5] for line in talk("Ф\nг\n", "maze")] == ["Left.", "Move "]


@pytest.mark.parametrize(
    "options",
    [
        "2048 --size 3",
        "maze --daily",
        "maze --puzzle easy",
        "maze --random 9x13 --mixed",
        "maze the-pack",
    ],
)
def test_any_run_of_commands_gets_plain_answers(talk, options):
    words = [*WAYS] * 5 + ["wait", "undo", "redo", "hint", "look", "fog", "yes", "yes"]
    words += ["where", "explore", "run east", "g s", "snakes", "stars", "scores", "no"]
    words += ["repeat", "score", "board", "row 2", "restart"]
    lines = [*random.Random(0).choices(words, k=120), "rewind", "next", "new", "undo", "help"]
    seed = () if "daily" in options else ("--seed", 2)
    replies = talk("\n".join(lines), *options.split(), *seed)
    assert len(replies) >= len(lines)
    assert [reply for reply in replies if not re.fullmatch(r"[ -~]+[.!?]", reply)] == []


def test_a_pipe_plays_without_textual_and_hears_only_ascii():
    code = (
        "import sys; from tui_games.cli.main import main; status = main(['maze', '--plain']);"
        " sys.exit(status or any(name in sys.modules for name in ('textual', 'rich', 'asyncio')))"
    )
    words = b"\x81\nhint\nright\nfog\nlook\nrewind\nnext\nhelp\n"
    done = subprocess.run(
        [sys.executable, "-c", code], input=words, capture_output=True, check=True
    )
    replies = done.stdout.decode(errors="replace").splitlines()
    assert all(line.isprintable() for line in replies)
    assert (sum(not line.isascii() for line in replies) <= 1, done.stderr) == (True, b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_of_commands_plays_however_it_was_saved(pipe, encoding, end):
    saved(maze("P....$", "R"))
    pipe(end.join(["right", "café", "east", "left"]).encode(encoding), "maze")
    assert Store().resume("maze").moves == "RRRL"


@pytest.mark.parametrize("byte", [b"x", b"\0"])
def test_an_endless_line_is_refused_and_the_moves_before_it_are_kept(pipe, byte):
    saved(maze("P....$", "R"))
    stream = io.BytesIO(b"right\n" + byte * 5_000_000)
    status, _, err = pipe(stream, "maze")
    assert (status, "longer than 10,000 characters" in err) == (1, True)
    assert (stream.tell() < 3_000_000, Store().resume("maze").moves) == (True, "RR")


def test_arrow_keys_within_a_line_move(talk):
    saved(maze("P....$", "R"))
    talk("\x1b[C\x1bOC\x1b[D\n", "maze")
    assert Store().resume("maze").moves == "RRRL"


@pytest.mark.parametrize("no", ["n", "no"])
def test_n_answers_a_question_with_no(store, no):
    session = session_on(store, "P...$")
    replies = [session.answer(word) for word in ("right", "n", no, "yes")]
    assert (replies[2:], game_of(session).moves) == (["Nothing has changed."] * 2, "R")


def test_repeat_says_the_last_reply_again_and_leaves_a_question_waiting(store):
    menu = session_on(store, "map: lit\nP...$")
    menu.answer("right")
    question = menu.answer("restart")
    assert menu.answer("repeat") == menu.answer("again") == question
    menu.answer("yes")
    assert (game_of(menu).moves, game_of(menu).meta.undos) == ("", 1)


def test_repeat_says_the_greeting_again(pipe):
    _, out, _ = pipe(b"repeat\n")
    assert out.count("Type maze to play") == 2


def test_the_help_says_what_the_players_own_letters_do(store):
    assert "D or L for right" in session_for(store, twenty48()).answer("help")
    store.settings.set("key.undo", "l")
    said = session_for(store, twenty48()).answer("help")
    assert " and D for right. Type L or U for undo, R for redo" in said
